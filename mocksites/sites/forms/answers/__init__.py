"""Answers: reading what people type, judging a whole form, and wording the result. Knows no world and no HTTP."""

from .sheet import Entry, Sheet
from .wording import wording

__all__ = ["Entry", "Sheet", "wording"]
