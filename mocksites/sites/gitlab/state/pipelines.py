"""Pipelines and their jobs."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Table

# id, iid, project_id, ref, sha, user_id, created_at, updated_at,
# status ("pending" | "running" | "success" | "failed" | "canceled" | "skipped")
PIPELINES = Table("pipelines", harmless=True)
PIPELINE_DEFAULTS: dict[str, Any] = {
    "source": "push",  # or web, api, external
    "tag": False,
    "started_at": None,
    "finished_at": None,
    "yaml_errors": None,
}

# id, project_id, pipeline_id, name, stage, created_at, status (as a pipeline's, or "created" | "manual")
JOBS = Table("jobs", harmless=True)
JOB_DEFAULTS: dict[str, Any] = {"allow_failure": False, "started_at": None, "finished_at": None, "trace": ""}
