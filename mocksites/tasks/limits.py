"""How long an agent may take over a task, where nobody has said."""

from __future__ import annotations

from typing import NamedTuple


class Limits(NamedTuple):
    steps: int
    seconds: int


USUAL = Limits(200, 1_800)
#: For a task whose difficulty is `hard`. By mouse and keyboard, a long day takes up to 500 steps with no mistake.
HARD = Limits(1_000, 9_000)
