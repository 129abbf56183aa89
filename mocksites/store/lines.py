"""The entries that lead to a world's head, kept from one grade to the next."""

from __future__ import annotations

from collections.abc import Sequence

from mocksites.store.cache import Cache
from mocksites.store.journals import Branch, Journals
from mocksites.world.errors import Gone
from mocksites.world.journal import Entry, decode_entry
from mocksites.world.line import Line
from mocksites.world.pacing import give_way, paced
from mocksites.world.values import encode

#: Parsed, and with what a grade works out from it, an entry takes about this many bytes and this many times its JSON.
_ENTRY_BYTES, _PARSED = 300, 6


class Lines:
    """One line is kept for each world. An entry never changes, so that line is at worst old, and never wrong."""

    def __init__(self, journals: Journals, capacity: int) -> None:
        self._journals = journals
        self._capacity = capacity
        self._cache = Cache[Line](capacity, always_kept=0)

    def to_head(self, branch: Branch, head: int) -> Line:
        line = self.to(branch, head)
        if (size := line.tally("size", 0, _add_sizes)) <= self._capacity:
            self._cache.put(branch.number, line, size)
        else:
            self.forget(branch.number)
        return line

    def to(self, branch: Branch, seq: int) -> Line:
        """Follow parents back from `seq` until a line that is kept has the rest. What a reset undid is not parsed."""
        later: list[Entry] = []
        bodies: dict[int, bytes] = {}
        kept, batch = self._cache.get(branch.number), 4
        while not (kept and kept.holds(seq)):
            if seq <= branch.parent_seq:
                branch, bodies = self._journals.parent(branch), {}
                kept = self._cache.get(branch.number)
                continue
            if seq not in bodies:
                if later:
                    give_way()
                known = kept[-1].seq if kept and kept[-1].seq < seq else 0
                bodies, batch = self._journals.bodies(branch, max(known, seq - batch) + 1, seq), min(batch * 4, 1024)
                if seq not in bodies:
                    raise Gone("This world has just been deleted.")
            later.append(entry := decode_entry(bodies[seq]))
            if entry.parent is None:
                return Line(reversed(later))
            seq = entry.parent
        return kept.until(seq).then(later[::-1])

    def forget(self, world: int) -> None:
        self._cache.drop(world)


def _add_sizes(size: int, entries: Sequence[Entry]) -> int:
    return size + sum(_ENTRY_BYTES + _PARSED * len(encode(entry)) for entry in paced(entries))
