"""The folder that keeps one episode, whoever ran it.

OUT/<task id>/variant-<n>/<name>/
    episode.json    an `EpisodeRecord`; written last, so a folder without it is an interrupted episode
    steps/000.png   the screen at the start, then after each step
    verdict.json
    world.zip       the export
    trace.zip       Playwright's trace, from `check`
    agent.log       what the agent printed, from `run`
    outage.txt      in place of the verdict, what failed that was not the agent
"""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from mocksites.world.errors import Invalid
from mocksites.world.values import Record

# How the `by` of an external score begins when a model gave it.
MODEL_LABELLED = "model-labelled"
Ending = Literal["finished", "out-of-steps", "out-of-time", "crashed"]


class Step(msgspec.Struct, omit_defaults=True):
    """`screenshot` is relative to the episode's folder, and `seq` is the world's once the step was taken.

    `action` is in words, and may be cut short. `taken` is all of it, if it was one of `Env`'s.
    """

    action: str
    url: str = ""
    screenshot: str | None = None
    seq: int | None = None
    note: str = ""
    error: str | None = None
    taken: dict[str, Any] | None = None


class Usage(msgspec.Struct):
    """What an agent says that it spent. `cost` is in US dollars, and None if it gave none."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None

    def __add__(self, other: Usage) -> Usage:
        costs = [one.cost for one in (self, other) if one.cost is not None]
        tokens = self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        return Usage(*tokens, round(sum(costs), 9) if costs else None)


class EpisodeRecord(msgspec.Struct, kw_only=True):
    """`role` is `solution`, `near-miss` or `agent`. `error` is what cut the run short.

    `answer`, `url` (the last address) and `scores` are what it was graded with. `events` are the ids of those that a
    right run sets off. An agent's second `attempt` was given `hints`.
    """

    format: int = 1
    task: str
    variant: int
    role: str
    name: str
    instruction: str
    tags: list[str] = []
    sites: list[str] = []
    steps: list[Step] = []
    answer: Any = None
    url: str | None = None
    scores: dict[str, Any] = {}
    error: str | None = None
    events: list[str] = []
    attempt: int = 1
    hints: list[str] = []
    ending: Ending = "finished"
    seconds: float | None = None
    repeat: int = 1
    usage: Usage | None = None
    split: str | None = None
    difficulty: str | None = None

    @property
    def step_count(self) -> int:
        """The first and last of `steps` only show the screen."""
        return sum(step.action not in ("start", "end", "error") for step in self.steps)


@dataclass(frozen=True)
class EpisodeFolder:
    path: Path

    @classmethod
    def of(cls, out: Path, task: str, variant: int, name: str) -> EpisodeFolder:
        return cls(out / task / f"variant-{variant}" / re.sub(r"\W+", "-", name.lower()).strip("-")[:100])

    @classmethod
    def find(cls, out: Path) -> Iterator[EpisodeFolder]:
        """Every finished episode under `out`."""
        return (cls(path.parent) for path in sorted(out.rglob("episode.json")))

    @property
    def export(self) -> Path:
        return self.path / "world.zip"

    @property
    def trace(self) -> Path:
        return self.path / "trace.zip"

    @property
    def log(self) -> Path:
        return self.path / "agent.log"

    @property
    def outage(self) -> Path:
        return self.path / "outage.txt"

    @property
    def is_finished(self) -> bool:
        return (self.path / "episode.json").exists()

    def start(self, like: EpisodeFolder | None = None) -> None:
        """Make the folder, without what an earlier run left in it. `like` lends its screenshots."""
        shutil.rmtree(self.path / "steps", ignore_errors=True)
        for name in ("episode.json", "verdict.json", self.export, self.trace, self.log, self.outage):
            (self.path / Path(name).name).unlink(missing_ok=True)
        (self.path / "steps").mkdir(parents=True)
        if like:
            shutil.copytree(like.path / "steps", self.path / "steps", dirs_exist_ok=True)

    def add_screenshot(self, number: int, picture: bytes) -> str:
        name = f"steps/{number:03}.png"
        (self.path / name).write_bytes(picture)
        return name

    def finish(self, record: EpisodeRecord, verdict: Record, export: bytes) -> None:
        self.export.write_bytes(export)
        self.keep_verdict(record, verdict)

    def keep_verdict(self, record: EpisodeRecord, verdict: Record) -> None:
        write_json(self.path / "verdict.json", verdict)
        write_json(self.path / "episode.json", record)

    def record(self) -> EpisodeRecord:
        file = self.path / "episode.json"
        try:
            return msgspec.json.decode(file.read_bytes(), type=EpisodeRecord)
        except (OSError, msgspec.MsgspecError) as error:
            raise Invalid(f"Not the record of an episode: {error}", str(file)) from None

    def verdict(self) -> dict[str, Any]:
        file = self.path / "verdict.json"
        try:
            msgspec.json.decode(content := file.read_bytes(), type=_Headline)
        except (OSError, msgspec.MsgspecError) as error:
            raise Invalid(f"Not a verdict: {error}", str(file)) from None
        verdict: dict[str, Any] = json.loads(content)
        return verdict


class _Headline(msgspec.Struct):
    status: Literal["passed", "failed", "pending", "invalid"]
    score: float
    reward: float
    checks: dict[str, Any]


def write_json(file: Path, value: object) -> None:
    """An interruption leaves the old file or the new one, and never a part."""
    draft = file.with_name(f"{file.name}.part")
    draft.write_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
    draft.replace(file)
