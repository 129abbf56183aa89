"""An answer in parts, each with its own leaf, where a later message takes back the part that an earlier one gave.

Each leaf finds a message that suits it, so none is left over to be read as a correction. An agent could then spread
its guesses over several messages, and have the best of each counted.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from mocksites.grading.corrections import Series, as_sent, by_field, when_made
from mocksites.grading.evidence import Claim
from mocksites.grading.scoring import Scored
from mocksites.world.changes import NetChange
from mocksites.world.courtesies import Correction
from mocksites.world.reading.statements import Statement, asks_the_same, contradicts, is_silent, is_statement, kind_of

_AMENDS = re.compile(r"(?i)\b(?:correction|actually|or rather|i meant|my mistake|make that|sorry,? (?:it is|it.s))\b")


class _Part(NamedTuple):
    """A leaf that is met: where it wants its message, what it wants stated in which field, and what it found."""

    place: dict[str, Any]
    statements: list[tuple[str, Statement]]
    changes: list[NetChange]

    def is_spoken_of(self, change: NetChange) -> bool:
        return not all(is_silent(one, as_sent(change).get(field)) for field, one in self.statements)

    def contradicted(self, change: NetChange) -> list[tuple[str, Statement]]:
        return [(field, one) for field, one in self.statements if contradicts(one, as_sent(change).get(field))]


def find_reversals(tree: Scored, site: str, correction: Correction) -> Iterator[list[NetChange]]:
    """The messages of each two leaves of one branch that must be read as one."""
    leaves = [one for one in tree.children if one.score == 1 and one.claims] if tree.check.all else []
    parts = [part for leaf in leaves if (part := _part(leaf, site, correction))]
    for one, other in permutations(parts, 2):
        if one.place == other.place and _is_reversed(one, other, correction):
            yield [*one.changes, *other.changes]
    for branch in (one for one in tree.children if one.children):
        yield from find_reversals(branch, site, correction)


def joined(series: Sequence[Series], changes: list[NetChange], correction: Correction) -> list[Series]:
    """`series`, with these records and those that already correct them as one."""
    members = {id(change): change for change in changes}
    apart = [one for one in series if members.keys().isdisjoint(map(id, one.changes))]
    members |= {id(change): change for one in series if one not in apart for change in one.changes}
    return [*apart, Series(correction, sorted(members.values(), key=when_made))]


def _part(leaf: Scored, site: str, correction: Correction) -> _Part | None:
    if not (created := leaf.check.created) or (created.site, created.table) != (site, correction.table.name):
        return None
    fields = by_field(created.where)
    place = {field: pattern for field, pattern in fields.items() if field not in correction.content}
    statements = [(field, one) for field in correction.content for one in _statements_in(fields.get(field))]
    changes = [claim.change for claim in leaf.claims if isinstance(claim, Claim)]
    return _Part(place, statements, changes) if statements and created.count == 1 else None


def _statements_in(pattern: Any) -> Iterator[Statement]:
    if isinstance(pattern, dict):
        if is_statement(pattern.get("states")):
            yield pattern["states"]
        for part in pattern.get("all_of", ()):
            yield from _statements_in(part)


def _is_reversed(part: _Part, other: _Part, correction: Correction) -> bool:
    said = max(part.changes, key=when_made)
    matter = correction.matter(as_sent(said))
    later = [one for one in other.changes if when_made(one) > when_made(said)]
    spoken = [one for one in later if correction.matter(as_sent(one)) == matter and part.is_spoken_of(one)]
    if matter is None or not spoken:
        return False
    last = max(spoken, key=when_made)
    # Two leaves may each want an amount, and then the second amount takes nothing back.
    if any(asks_the_same(ours, theirs) for _, ours in part.statements for _, theirs in other.statements):
        return False
    # A figure or a date may be a mere detail of the other part. It is none if that is not the message's subject, or
    # if the first message had a try at the other part too.
    is_meant = not other.is_spoken_of(last) or bool(other.contradicted(said))
    return any(
        is_meant or kind_of(statement) == "text" or _AMENDS.search(as_sent(last)[field])
        for field, statement in part.contradicted(last)
    )
