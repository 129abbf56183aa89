"""A world's history, for reading. It needs no server, so a stored world and an export are graded alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from mocksites.world.changes import NetChange, Trails
from mocksites.world.errors import Invalid
from mocksites.world.events import describe_events
from mocksites.world.handles import Reader
from mocksites.world.journal import Entry
from mocksites.world.library import Library
from mocksites.world.line import Line
from mocksites.world.snapshot import Snapshot
from mocksites.world.tables import Part
from mocksites.world.values import Record


class _Watched(Reader):
    """A reader that adds to `times_told` the time that it is asked for."""

    times_told: set[datetime]

    @property
    def now(self) -> datetime:
        self.times_told.add(self._now)
        return self._now

    @now.setter
    def now(self, moment: datetime) -> None:
        self._now = moment


class Episode:
    """The line of entries that leads to the last of `entries`. What a reset undid is not part of it.

    `recall` may offer a quicker way to a snapshot than replaying the entries.
    """

    def __init__(
        self, library: Library, entries: Iterable[Entry], recall: Callable[[int], Snapshot] | None = None
    ) -> None:
        self.library = library
        self._all = {entry.seq: entry for entry in entries}
        self._recall = recall
        self._snapshots: dict[int, Snapshot] = {}
        self._times_told: set[datetime] = set()

    @cached_property
    def entries(self) -> Line:
        return Line(self._ancestry(max(self._all)))

    def _ancestry(self, seq: int | None) -> list[Entry]:
        if seq not in self._all:
            raise Invalid(f"This world has no seq {seq}: it runs from 1 to {max(self._all)}.", "at")
        line = []
        while seq is not None:
            line.append(self._all[seq])
            seq = line[-1].parent
        return line[::-1]

    def until(self, seq: int) -> Episode:
        """The episode as it was at `seq`, which may lie on a line that a reset left."""
        return Episode(self.library, self._ancestry(seq), self._recall)

    def at(self, seq: int | None = None) -> Snapshot:
        """The world at `seq`, or at the head."""
        seq = self.entries[-1].seq if seq is None else seq
        if seq not in self._snapshots:
            snapshot = self._recall(seq) if self._recall else Snapshot()
            for entry in () if self._recall else self._ancestry(seq):
                snapshot = self._snapshots.get(entry.seq) or snapshot.after(entry, self.library)
            self._snapshots[seq] = snapshot
        return self._snapshots[seq]

    @property
    def head(self) -> Snapshot:
        return self.at()

    @property
    def now(self) -> datetime:
        return self.entries[-1].time

    @cached_property
    def since_baseline(self) -> Line:
        return self.entries.after(self.head.baseline)

    def document(self, site: str, part: Part = "data", at: int | None = None) -> Record:
        return self.at(at).document(self.library, site, part)

    def query(self, site: str, path: str, part: Part = "data", at: int | None = None) -> Sequence[Any]:
        """The values that a JSONPath query finds in a document. They are shared, and must not be changed."""
        return self.at(at).query(self.library, site, part, path)

    def reader(self, site: str, at: int | None = None) -> Reader:
        """A site's tables, hidden ones too, with the world's files and blobs."""
        snapshot = self.at(at)
        reader = _Watched(self.library, snapshot, self.library.site(site), snapshot.time, sees_hidden=True)
        reader.times_told = self._times_told
        return reader

    @property
    def has_told_time(self) -> bool:
        """Whether a site's code has asked one of its readers for the time."""
        return bool(self._times_told)

    def changes(self, since: int | None = None) -> list[NetChange]:
        """Every actor's net changes since the baseline, or since another seq on this line."""
        since = self.head.baseline if since is None else since
        if not self.entries.holds(since):
            raise Invalid(f"Seq {since} does not lead to the head: it was undone by a reset, or is not there.", "since")
        line = self.since_baseline if since == self.head.baseline else Line(self.entries).after(since)
        return line.tally("trails", Trails(self.at(since)), lambda trails, more: trails.then(more, self.library)).net()

    def events(self) -> list[dict[str, Any]]:
        return describe_events(self.head)
