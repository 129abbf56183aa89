"""The making of a world, kept so that the next one like it need not run its set-up again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from mocksites.world.documents import Document
from mocksites.world.journal import Entry
from mocksites.world.turn import Turn
from mocksites.world.values import encode

_decode_entries = msgspec.json.Decoder(list[Entry]).decode


class Opening(NamedTuple):
    """A world's first entries and all that they name. Nothing in them depends on the host's time or the world's id.

    `documents` are those of the `blobs` that are state documents.
    """

    entries: bytes
    blobs: Mapping[str, bytes]
    documents: frozenset[str]
    recipes: frozenset[str]

    @classmethod
    def of(cls, turn: Turn) -> Opening:
        staged, entries = turn.library, encode([entry for entry, _ in turn.steps])
        return cls(entries, dict(staged.blobs), frozenset(staged.documents), frozenset(staged.recipes))

    def weight(self) -> int:
        """About how many bytes of memory it holds."""
        return 3_000 + len(self.entries) + sum(300 + len(blob) for blob in self.blobs.values())

    def replay(self, turn: Turn) -> None:
        """Make the same world in a turn that has done nothing yet."""
        staged = turn.library
        staged.blobs.update(self.blobs)
        staged.recipes.update(self.recipes)
        for name in self.documents:
            staged.documents[name] = staged.known(Document(self.blobs[name]))
        for entry in _decode_entries(self.entries):
            turn.head = turn.head.after(entry, staged)
            turn.steps.append((entry, turn.head))
