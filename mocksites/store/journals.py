"""Journals in the database, and the snapshots that they add up to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Integer, bindparam, select

from mocksites.store import checkpoints
from mocksites.store.cache import Cache
from mocksites.store.database import Database
from mocksites.store.schema import checkpoints as checkpoint_table
from mocksites.store.schema import entries, worlds
from mocksites.world.errors import Gone
from mocksites.world.journal import Entry, decode_entry
from mocksites.world.library import Library
from mocksites.world.snapshot import Snapshot
from mocksites.world.values import encode

_BRANCH = select(worlds.c.number, worlds.c.parent, worlds.c.parent_seq).where(worlds.c.number == bindparam("world"))
_SPAN = (
    select(entries.c.seq, entries.c.body)
    .where(entries.c.world == bindparam("world"), entries.c.seq.between(bindparam("low"), bindparam("high")))
    .order_by(entries.c.seq)
)
_CHECKPOINT = (
    select(checkpoint_table.c.seq)
    .where(checkpoint_table.c.world == bindparam("world"), checkpoint_table.c.seq <= bindparam("seq", type_=Integer))
    .order_by(checkpoint_table.c.seq.desc())
    .limit(1)
)
_CHECKPOINT_BODY = select(checkpoint_table.c.body).where(
    checkpoint_table.c.world == bindparam("world"), checkpoint_table.c.seq == bindparam("seq")
)
_CHECKPOINT_EVERY = 256
_SNAPSHOT_BYTES = 4_000


class Branch(NamedTuple):
    """A world's own entries, which follow its parent's up to `parent_seq`."""

    number: int
    parent: int | None = None
    parent_seq: int = 0


class Held(NamedTuple):
    """A snapshot, how many entries lie between it and a checkpoint, and a guess at its size in memory."""

    snapshot: Snapshot
    depth: int
    size: int

    def then(self, snapshot: Snapshot, entry: Entry, body: bytes) -> Held:
        grows = entry.kind == "setup" or any(change.op == "created" for change in entry.changes)
        return Held(snapshot, self.depth + 1, self.size + (2 * len(body) if grows else 400 * len(entry.changes)))


_NOTHING = Held(Snapshot(), 0, _SNAPSHOT_BYTES)


class Journals:
    """An entry never changes, so a snapshot cached by world and seq is right in every process for good."""

    def __init__(self, database: Database, library: Library) -> None:
        self._database = database
        self._library = library
        self._cache = Cache[Held](library.limits.cache_bytes // 4)

    def lineage(self, branch: Branch, head: int) -> list[tuple[Branch, int]]:
        """The branches that hold a world's entries, oldest first, each with the last seq that counts."""
        line = [(branch, head)]
        while branch.parent is not None:
            head, branch = min(head, branch.parent_seq), self._parent(branch)
            line.append((branch, head))
        return line[::-1]

    def _parent(self, branch: Branch) -> Branch:
        for row in self._database.run(_BRANCH, world=branch.parent):
            return Branch(*row)
        raise Gone("This world has just been deleted.")

    def entries(self, branch: Branch, after: int, head: int) -> Iterator[Entry]:
        for owner, last in self.lineage(branch, head) if after < branch.parent_seq else [(branch, head)]:
            for _, body in self._database.run(_SPAN, world=owner.number, low=after + 1, high=last):
                yield decode_entry(body)

    def snapshot(self, branch: Branch, seq: int) -> Snapshot:
        return self._held(branch, seq).snapshot

    def _held(self, branch: Branch, seq: int) -> Held:
        if held := self._cache.get((branch.number, seq)):
            return held
        held, start, later = self._trace(branch, seq)
        for entry, body in reversed(later):
            held = held.then(held.snapshot.after(entry, self._library), entry, body)
        if start[0] == branch.number and start[1] not in _landmarks(held.snapshot) and len(later) < 16:
            self._cache.drop(start)
        return self._cache.put((branch.number, seq), held, held.size)

    def _trace(self, branch: Branch, seq: int | None) -> tuple[Held, tuple[int, int], list[tuple[Entry, bytes]]]:
        """Follow parents back to a snapshot that is cached or written out, collecting the entries on the way."""
        later: list[tuple[Entry, bytes]] = []
        bodies: dict[int, bytes] = {}
        checkpoint, batch = 0, 4
        while seq is not None:
            if held := self._cache.get((branch.number, seq)):
                return held, (branch.number, seq), later
            if seq <= branch.parent_seq:
                branch, bodies = self._parent(branch), {}
                continue
            if seq not in bodies:
                checkpoint = next(iter(self._database.run(_CHECKPOINT, world=branch.number, seq=seq)), [0])[0]
                bodies = dict(
                    self._database.run(_SPAN, world=branch.number, low=max(checkpoint, seq - batch), high=seq)
                )
                batch = min(batch * 4, 1024)
                if seq not in bodies:
                    raise Gone("This world has just been deleted.")
            if seq == checkpoint:
                for (body,) in self._database.run(_CHECKPOINT_BODY, world=branch.number, seq=seq):
                    return Held(checkpoints.unpack(body), 0, _SNAPSHOT_BYTES + 3 * len(body)), (0, 0), later
            later.append((decode_entry(bodies[seq]), bodies[seq]))
            seq = later[-1][0].parent
        return _NOTHING, (0, 0), later

    def write(self, branch: Branch, steps: Sequence[tuple[Entry, Snapshot]], source: Branch) -> list[Held]:
        """Store entries that follow one of `source`. Give the result to `remember` once they are committed."""
        written: dict[int, Held] = {}
        rows = []
        for entry, snapshot in steps:
            parent = _NOTHING if entry.parent is None else written.get(entry.parent) or self._held(source, entry.parent)
            rows.append({"world": branch.number, "seq": entry.seq, "body": (body := encode(entry))})
            held = parent.then(snapshot, entry, body)
            # Waiting longer for a larger snapshot keeps the cost of checkpoints constant per entry.
            if held.depth >= _CHECKPOINT_EVERY and held.depth >= checkpoints.count_members(snapshot):
                body = checkpoints.pack(snapshot)
                self._database.add(checkpoint_table, [{"world": branch.number, "seq": entry.seq, "body": body}])
                held = Held(snapshot, 0, _SNAPSHOT_BYTES + 3 * len(body))
            written[entry.seq] = held
        self._database.add(entries, rows)
        landmarks = {snapshot.seq, *_landmarks(snapshot)}
        return [held for seq, held in written.items() if seq in landmarks]

    def remember(self, branch: Branch, written: Sequence[Held], old_head: int = 0) -> None:
        if old_head not in _landmarks(written[-1].snapshot):
            self._cache.drop((branch.number, old_head))
        for held in written:
            self._cache.put((branch.number, held.snapshot.seq), held, held.size)


def _landmarks(snapshot: Snapshot) -> tuple[int, int]:
    """The earlier seqs that a reset or a grade will want."""
    return snapshot.baseline, snapshot.facts["prepared"]
