"""A dataset's folder.

OUT/
    episodes.jsonl                      a `Row` on each line
    left-out.json                       what could not be taken, and why
    data/<split>-00000.parquet          a row for each step, with its screenshot
    README.md                           the card from which `datasets` finds those
    episodes/<task id>/variant-<n>/
        played.json                     a `Played`; written last, so a variant without it is played again
        <name>/000.png, row.json, trajectory.json
"""

from __future__ import annotations

import fcntl
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from mocksites.episodes.dataset.atif import trajectory
from mocksites.episodes.dataset.rows import Row
from mocksites.episodes.folders import EpisodeFolder, write_json
from mocksites.world.errors import Invalid

T = TypeVar("T")
_LOCK = ".dataset.lock"


class Played(msgspec.Struct):
    """What came of a task's variant: the ids of its rows, and by name why others were left out.

    It has `failed` if its solution should have given a row and did not. `basis` is what it was played from.
    """

    task: str
    variant: int
    rows: list[str] = []
    left_out: dict[str, str] = {}
    failed: bool = False
    steps: int = 0
    near_misses: bool = False
    basis: str = ""


def id_of(task: str, variant: int, name: str) -> str:
    return EpisodeFolder.of(Path(), task, variant, name).path.as_posix()


@dataclass(frozen=True)
class Shelf:
    out: Path

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Raises Invalid if the folder is in use, or holds something else, which would be written over."""
        self.out.mkdir(parents=True, exist_ok=True)
        if any(self.out.iterdir()) and not any((self.out / name).exists() for name in (_LOCK, "left-out.json")):
            raise Invalid("It is neither empty nor a dataset. Give another --out.", str(self.out))
        with (self.out / _LOCK).open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Invalid("Another export is writing to this folder.", str(self.out)) from None
            yield

    def folder(self, row_id: str) -> Path:
        return self.out / "episodes" / row_id

    def has(self, row_id: str) -> bool:
        return (self.folder(row_id) / "row.json").exists()

    def row(self, row_id: str) -> Row | None:
        return _read(self.folder(row_id) / "row.json", Row) if self.has(row_id) else None

    def put(self, row: Row, pictures: Mapping[int, Path]) -> None:
        """Keep a row, in place of any of its id. `pictures` are its screenshots, by the number of their step."""
        shutil.rmtree(folder := self.folder(row.id), ignore_errors=True)
        folder.mkdir(parents=True)
        for number, picture in pictures.items():
            shutil.copyfile(picture, kept := folder / f"{number:03}.png")
            row.steps[number].screenshot = kept.relative_to(self.out).as_posix()
        write_json(folder / "trajectory.json", trajectory(row))
        write_json(folder / "row.json", row)

    def played(self, task: str, variant: int) -> Played | None:
        file = self._record_of(task, variant)
        played = _read(file, Played) if file.exists() else None
        return played if played and all(map(self.has, played.rows)) else None

    def finish(self, played: Played, basis: str) -> Played:
        """Record a variant whose rows are here, and drop those that it had before and has no longer."""
        file = self._record_of(played.task, played.variant)
        for row_id in {*(_read(file, Played).rows if file.exists() else ())} - {*played.rows}:
            shutil.rmtree(self.folder(row_id), ignore_errors=True)
        file.parent.mkdir(parents=True, exist_ok=True)
        played.basis = basis
        write_json(file, played)
        return played

    def rows(self) -> Iterator[Row]:
        return (_read(file, Row) for file in sorted((self.out / "episodes").rglob("row.json")))

    def write_index(self) -> int:
        """Write `episodes.jsonl` and `left-out.json` from the folders, and give the number of episodes."""
        count = 0
        with (draft := self.out / "episodes.jsonl.part").open("wb") as lines:
            for row in self.rows():
                lines.write(msgspec.json.encode(row) + b"\n")
                count += 1
        draft.replace(self.out / "episodes.jsonl")
        variants = (_read(file, Played) for file in sorted((self.out / "episodes").rglob("played.json")))
        left_out = [
            {"task": one.task, "variant": one.variant, "name": name, "reason": reason}
            for one in variants
            for name, reason in one.left_out.items()
        ]
        write_json(self.out / "left-out.json", left_out)
        return count

    def _record_of(self, task: str, variant: int) -> Path:
        return self.folder(task) / f"variant-{variant}" / "played.json"


def _read(file: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(file.read_bytes(), type=kind)
    except msgspec.MsgspecError as error:
        raise Invalid(f"It is damaged: {error}. Remove its folder, and that is exported again.", str(file)) from None
