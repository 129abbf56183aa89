"""The folder that keeps one episode, whoever ran it.

OUT/<task id>/variant-<n>/<name>/
    episode.json    an `EpisodeRecord`; written last, so a folder without it is an interrupted episode
    steps/000.png   the screen at the start, then after each step
    verdict.json
    world.zip       the export
    trace.zip       Playwright's trace
"""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from mocksites.world.errors import Invalid
from mocksites.world.values import Record


class Step(msgspec.Struct, omit_defaults=True):
    """`screenshot` is relative to the episode's folder, and `seq` is the world's once the step was taken."""

    action: str
    url: str = ""
    screenshot: str | None = None
    seq: int | None = None


class EpisodeRecord(msgspec.Struct, kw_only=True):
    """`role` is `solution`, `near-miss` or `agent`. `error` is what cut the run short.

    `answer`, `url` (the last address) and `scores` are what it was graded with.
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

    def start(self, like: EpisodeFolder | None = None) -> None:
        """Make the folder, without what an earlier run left in it. `like` lends its screenshots."""
        shutil.rmtree(self.path / "steps", ignore_errors=True)
        for name in ("episode.json", "verdict.json", self.export.name, self.trace.name):
            (self.path / name).unlink(missing_ok=True)
        (self.path / "steps").mkdir(parents=True)
        if like:
            shutil.copytree(like.path / "steps", self.path / "steps", dirs_exist_ok=True)

    def add_screenshot(self, number: int, picture: bytes) -> str:
        name = f"steps/{number:03}.png"
        (self.path / name).write_bytes(picture)
        return name

    def finish(self, record: EpisodeRecord, verdict: Record, export: bytes) -> None:
        self.export.write_bytes(export)
        (self.path / "verdict.json").write_bytes(_readable(verdict))
        draft = self.path / "episode.json.part"
        draft.write_bytes(_readable(record))
        draft.replace(self.path / "episode.json")

    def record(self) -> EpisodeRecord:
        file = self.path / "episode.json"
        try:
            return msgspec.json.decode(file.read_bytes(), type=EpisodeRecord)
        except (OSError, msgspec.MsgspecError) as error:
            raise Invalid(f"Not the record of an episode: {error}", str(file)) from None

    def verdict(self) -> dict[str, Any]:
        verdict: dict[str, Any] = json.loads((self.path / "verdict.json").read_bytes())
        return verdict


def _readable(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
