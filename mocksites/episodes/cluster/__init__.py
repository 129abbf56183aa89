"""Spreading the episodes of `run`, `check` and `export dataset` over a Ray cluster, which shares no disk."""
