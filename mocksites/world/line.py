"""A line of entries, which remembers what has been worked out from it, so that a longer one need not start over."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from mocksites.world.journal import Entry
from mocksites.world.values import digest

T = TypeVar("T")
_MOST_TALLIES = 100


class Line(tuple[Entry, ...]):
    """Entries, oldest first.

    What is remembered passes only to a line that begins with the very same entries, and neither it nor the entries
    are ever changed. So any number of requests may share a line, and forgetting is always safe.
    """

    def __init__(self, _entries: Iterable[Entry] = (), /) -> None:
        #: By key, how many entries have been counted and what they came to. The latest to be used is last.
        self._tallies: dict[str, tuple[int, Any]] = {}
        self._tail: tuple[int, Line] | None = None
        #: For grading's own use: what the latest grade of this line, or of a beginning of it, found.
        self.graded: Any = None

    def then(self, entries: Sequence[Entry]) -> Line:
        if not entries:
            return self
        longer = Line(self + tuple(entries))
        longer._tallies, longer._tail, longer.graded = self._tallies.copy(), self._tail, self.graded
        return longer

    def count_until(self, seq: int) -> int:
        """How many of the entries have this seq or a lower one."""
        return bisect_right(self, seq, key=attrgetter("seq"))

    def holds(self, seq: int) -> bool:
        return (count := self.count_until(seq)) > 0 and self[count - 1].seq == seq

    def until(self, seq: int) -> Line:
        count = self.count_until(seq)
        return self if count == len(self) else Line(self[:count])

    def after(self, seq: int) -> Line:
        """The entries after `seq`. That line is remembered, with its own tallies, until another seq is asked for."""
        kept = self._tail
        tail = kept[1] if kept and kept[0] == seq else Line()
        tail = tail.then(self[self.count_until(seq) + len(tail) :])
        self._tail = (seq, tail)
        return tail

    def tally(self, key: str, start: T, add: Callable[[T, Sequence[Entry]], T]) -> T:
        """`add(start, entries)`, where `add` may be given the entries in several parts and must change nothing.

        The same `key` must always come with the same `start` and `add`.
        """
        value: T
        counted, value = self._tallies.get(key, (0, start))
        if counted < len(self):
            value = add(value, self[counted:])
        tallies = self._tallies
        tallies.pop(key, None)
        tallies[key] = (len(self), value)
        if len(tallies) > _MOST_TALLIES:
            tallies.pop(next(iter(tallies.copy())), None)
        return value

    def select(self, key: object, fits: Callable[[Entry], bool]) -> tuple[Entry, ...]:
        """The entries that fit. The `repr` of `key` must spell out all that `fits` depends on, but for the entry."""
        none: tuple[Entry, ...] = ()
        name = f"select {key}" if isinstance(key, str) else digest(repr(key).encode())
        return self.tally(name, none, lambda found, more: found + tuple(filter(fits, more)))
