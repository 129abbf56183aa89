"""One stored world, as a request works on it."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from sqlalchemy import bindparam, select, update

from mocksites.store.journals import Branch
from mocksites.store.lines import Lines
from mocksites.store.schema import labels, worlds
from mocksites.world.archive import Archive
from mocksites.world.episode import Episode
from mocksites.world.errors import Gone, Invalid, Refusal
from mocksites.world.journal import Entry
from mocksites.world.line import Line
from mocksites.world.pacing import give_way
from mocksites.world.recipes import unopened_recipes
from mocksites.world.snapshot import Snapshot
from mocksites.world.turn import Turn, TurnIsFull

if TYPE_CHECKING:
    from mocksites.store.worlds import Worlds

T = TypeVar("T")
#: Who named the world: the control API, `/api/state` for a caller without an id, the caller, a page opened bare,
#: or the site whose standing world it is.
Origin = Literal["control", "minted", "chosen", "visit", "standing"]

_TURN_ENTRIES = 100
_IS_LIVE = (worlds.c.number == bindparam("world")) & worlds.c.id.is_not(None)
_HEAD = select(worlds.c.head).where(_IS_LIVE)
_LOCKED_HEAD = _HEAD.with_for_update()
_MOVE_HEAD = (
    update(worlds)
    .where(_IS_LIVE, worlds.c.head == bindparam("old"))
    .values(head=bindparam("new"), used=bindparam("now"))
    .returning(worlds.c.head)
)
_LABELS = select(labels.c.name, labels.c.value).where(labels.c.world == bindparam("world")).order_by(labels.c.name)


class Row(NamedTuple):
    number: int
    id: str
    origin: Origin
    secret: str
    head: int
    parent: int | None
    parent_seq: int
    created: float
    used: float


class StoredWorld:
    """`head` is the world as this request last saw it."""

    def __init__(self, store: Worlds, row: Row, head: Snapshot | None = None) -> None:
        self._store = store
        self.row = row
        self.id = row.id
        self.library = store.library
        self.branch = Branch(row.number, row.parent, row.parent_seq)
        self.head = head or store.journals.snapshot(self.branch, row.head)

    def at(self, seq: int | None, path: str = "at") -> Snapshot:
        if seq is None or seq == self.head.seq:
            return self.head
        if not 1 <= seq <= self.head.seq:
            raise Invalid(f"This world has no seq {seq}: it runs from 1 to {self.head.seq}.", path)
        return self._store.journals.snapshot(self.branch, seq)

    def entries(self, after: int = 0, limit: int | None = None) -> list[Entry]:
        after = min(after, self.head.seq)
        last = self.head.seq if limit is None else min(self.head.seq, after + limit)
        return list(self._store.journals.entries(self.branch, after, last))

    def episode(self) -> Episode:
        return _StoredEpisode(self, self._store.lines, self._store.lines.to_head(self.branch, self.head.seq))

    def labels(self) -> dict[str, str]:
        return dict(self._store.database.run(_LABELS, world=self.row.number))

    def export(self) -> bytes:
        *ancestors, _ = (branch.number for branch, _ in self._store.journals.lineage(self.branch, self.head.seq))
        journal = self.entries()
        unopened = unopened_recipes(journal)
        blobs, recipes, deflated = self.library.gather(self.row.number, ancestors, journal, unopened)
        return Archive(journal, blobs, recipes, self.labels(), sorted(unopened), deflated).pack()

    def change(self, work: Callable[[Turn], T]) -> T:
        """Do `work` on the newest head, after what is due, and store its entries.

        A great many due events are stored a few at a time, so that neither the database nor the worker is held for
        long. If an `advance` brings them on, `work` is begun again after each part, so it must do nothing else.
        """
        lock, began = self._store.lock_for(self.row.number), self.head.seq
        waited = lock.locked()
        try:
            with lock:
                if waited:
                    self._reload(locked=False)
                began, wall = self.head.seq, time.time()
                turn, outcome = self._take_turn(work, wall, timedelta())
                while isinstance(outcome, TurnIsFull):
                    give_way()
                    turn, outcome = self._take_turn(work, wall, turn.advanced)
                while turn.is_full:
                    give_way()
                    turn, _ = self._take_turn(lambda turn: None, wall, timedelta())
        finally:
            if self.head.seq != began:
                self._store.database.announce(self.row.number)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def catch_up(self) -> None:
        if self.head.is_due(time.time()):
            self.change(lambda turn: None)

    def _take_turn(
        self, work: Callable[[Turn], T], wall: float, advanced: timedelta
    ) -> tuple[Turn, T | Refusal | TurnIsFull]:
        """The work is done outside any transaction, so a slow action holds up no other world.

        If another process moved the head meanwhile, it is done once more with the world locked.
        """
        journals = self._store.journals
        turn, outcome = self._plan(work, wall, advanced)
        if not turn.steps:
            return turn, outcome
        draft = journals.draft(turn.steps, self.branch)
        with self._store.database.transaction():
            if not self._claim(turn):
                self._reload(locked=True)
                turn, outcome = self._plan(work, wall, advanced)
                if not turn.steps:
                    return turn, outcome
                draft = journals.draft(turn.steps, self.branch)
                self._claim(turn)
            if turn.library.blobs or turn.library.recipes:
                self.library.keep(self.row.number, turn.library)
            journals.write(self.branch, draft)
        journals.remember(self.branch, draft, self.head.seq)
        self.head = turn.head
        return turn, outcome

    def _plan(
        self, work: Callable[[Turn], T], wall: float, advanced: timedelta
    ) -> tuple[Turn, T | Refusal | TurnIsFull]:
        turn = Turn(self.library, self.head, wall, self.at, _TURN_ENTRIES, advanced)
        outcome: T | Refusal
        try:
            turn.catch_up()
            outcome = work(turn)
        except TurnIsFull as full:
            return turn, full.with_traceback(None)
        except Refusal as refusal:
            outcome = refusal
        with suppress(TurnIsFull):
            turn.catch_up()
        return turn, outcome

    def _claim(self, turn: Turn) -> bool:
        moved = self._store.database.run(
            _MOVE_HEAD, world=self.row.number, old=self.head.seq, new=turn.head.seq, now=turn.wall
        )
        return bool(moved)

    def _reload(self, *, locked: bool) -> None:
        if not (rows := self._store.database.run(_LOCKED_HEAD if locked else _HEAD, world=self.row.number)):
            raise Gone(f"The world {self.id} has just been deleted.")
        self.head = self._store.journals.snapshot(self.branch, rows[0][0])


class _StoredEpisode(Episode):
    """It holds only its own line, and asks the store for any other."""

    def __init__(self, world: StoredWorld, lines: Lines, line: Line) -> None:
        super().__init__(world.library, (), world.at)
        self.entries = line
        self._world = world
        self._lines = lines

    def until(self, seq: int) -> Episode:
        return _StoredEpisode(self._world, self._lines, self._lines.to(self._world.branch, self._world.at(seq).seq))
