"""The making of a world, kept so that the next one like it need not run its set-up again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mocksites.world.documents import Document
from mocksites.world.journal import Entry
from mocksites.world.snapshot import Snapshot
from mocksites.world.turn import Turn
from mocksites.world.values import encode

#: With its snapshot, an entry takes about this many bytes and this many times its JSON.
_ENTRY_BYTES, _PARSED = 1_500, 4


class Opening(NamedTuple):
    """A world's first entries and all that they name. Nothing in them depends on the host's time or the world's id.

    Its worlds share the snapshots, as forks do, and so whatever pages and checks have worked out from them.
    `documents` are those of the `blobs` that are state documents.
    """

    steps: Sequence[tuple[Entry, Snapshot]]
    blobs: Mapping[str, bytes]
    documents: frozenset[str]
    recipes: frozenset[str]

    @classmethod
    def of(cls, turn: Turn) -> Opening:
        staged = turn.library
        return cls(tuple(turn.steps), dict(staged.blobs), frozenset(staged.documents), frozenset(staged.recipes))

    def weight(self) -> int:
        """About how many bytes of memory it holds."""
        entries = sum(_ENTRY_BYTES + _PARSED * len(encode(entry)) for entry, _ in self.steps)
        return 3_000 + entries + sum(300 + len(blob) for blob in self.blobs.values())

    def replay(self, turn: Turn) -> None:
        """Make the same world in a turn that has done nothing yet."""
        staged = turn.library
        staged.blobs.update(self.blobs)
        staged.recipes.update(self.recipes)
        for name in self.documents:
            staged.documents[name] = staged.known(Document(self.blobs[name]))
        turn.steps += self.steps
        turn.head = self.steps[-1][1]
