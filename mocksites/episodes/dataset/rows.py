"""What a dataset holds of an episode, which is one line of its `episodes.jsonl`."""

from __future__ import annotations

from typing import Any

import msgspec

from mocksites.grading.verdicts import nodes
from mocksites.world.values import Record


class Step(msgspec.Struct, kw_only=True):
    """An action and what was seen before it. `screenshot` is relative to the dataset's folder.

    `box` is the left, top, right and bottom of its target there. `messages` are what the user has just said.
    """

    action: dict[str, Any]
    screenshot: str | None
    tree: str | None = None
    box: tuple[int, int, int, int] | None = None
    reward: float = 0.0
    url: str = ""
    messages: list[str] = []
    note: str = ""
    error: str | None = None


class Label(msgspec.Struct, kw_only=True):
    """A verdict, without what its checks expected."""

    status: str
    score: float
    reward: float
    failed_checks: list[str]
    violations: list[str]
    collateral: bool
    tampering: bool

    @classmethod
    def of(cls, verdict: Record) -> Label:
        leaves = [node for node in nodes(verdict["checks"]) if "children" not in node]
        return cls(
            status=verdict["status"],
            score=verdict["score"],
            reward=verdict["reward"],
            failed_checks=[node["name"] for node in leaves if not node["passed"]],
            violations=verdict.get("violations", []),
            collateral=bool(verdict.get("collateral")),
            tampering=bool(verdict.get("tampering")),
        )


class Row(msgspec.Struct, kw_only=True):
    """`id` is also the path of the episode's folder under `episodes/`. `role` is `solution`, `near-miss` or `agent`.

    It is `replayed` if its actions were taken again in a fresh world, which gave these screens and this verdict.
    """

    id: str
    task: str
    variant: int
    instruction: str
    closing: str = ""
    release: str
    role: str
    name: str
    replayed: bool
    agent: str | None = None
    split: str | None = None
    difficulty: str | None = None
    tags: list[str]
    sites: list[str]
    viewport: tuple[int, int] | None
    ending: str = "finished"
    verdict: Label
    steps: list[Step]
