"""Reading a record and its corrections as one, so that only what the agent said last counts."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from mocksites.world.changes import NetChange
from mocksites.world.courtesies import Correction
from mocksites.world.matchers import matches
from mocksites.world.reading.stances import MAYBES
from mocksites.world.reading.statements import is_silent, is_statement
from mocksites.world.values import Record

# "Or rather" and "maybe I misread" take the earlier text back, and the rest only put another beside it.
_ALTERNATIVE = re.compile(
    rf"(?i)(?:<[^<>]*>|\W)*+(?:or(?! rather\b)|alternatively|otherwise|(?:{MAYBES})(?! (?:i|my|a)\b))\b"
)


@dataclass(frozen=True)
class Series:
    """New records on one matter, oldest first."""

    correction: Correction
    changes: list[NetChange]

    @property
    def excused(self) -> list[NetChange]:
        """Those that a leaf accounts for by claiming the series."""
        return self.changes[-1 - self.correction.max :]

    def heard(self, where: Record) -> list[NetChange]:
        """Those that count for a leaf. One with fewer readers than the last counts only if those will do."""
        matter, address = self.correction.matter, self.correction.address
        readers = {field: pattern for field, pattern in by_field(where).items() if field in address}
        last = matter(as_sent(self.changes[-1]))
        return [one for one in self.changes if matter(as_sent(one)) == last or matches(readers, as_sent(one))]

    def as_one(self, where: Record) -> Record:
        """The last record, with each field that `where` asks about taken from the last one that speaks to it."""
        records = [as_sent(change) for change in reversed(self.heard(where))]
        merged = dict(records[0])
        for field, pattern in by_field(where).items():
            # A reader who was added has read it, whoever the earlier ones went to.
            among = records if field not in self.correction.address else self._to_the_last_readers(records)
            values = [record[field] for record in among if field in record]
            if field in self.correction.content:
                spoken = _with_alternatives([value for value in values if not _is_silent(pattern, value)])
            else:
                spoken = [value for value in values if matches(pattern, value)]
            merged |= {field: spoken[0]} if spoken else {}
        return merged

    def _to_the_last_readers(self, records: list[Record]) -> list[Record]:
        return [one for one in records if self.correction.matter(one) == self.correction.matter(records[0])]


def find_series(
    changes: Sequence[NetChange], correction: Correction, is_open: Callable[[NetChange], bool]
) -> Iterator[Series]:
    """Each record that nothing accounts for joins the one on its matter before it, or else the one after."""
    groups: list[_Group] = []
    latest: dict[Hashable, list[NetChange]] = {}

    def may_join(earlier: list[NetChange], later: list[NetChange]) -> bool:
        return all(map(is_open, later)) or all(map(is_open, earlier))

    for change in sorted((one for one in changes if one.op == "created"), key=when_made):
        if (matter := correction.matter(as_sent(change))) is None:
            continue
        if matter not in latest or not may_join(latest[matter], [change]) or _offers_another(change, correction):
            latest[matter] = [change]
            groups.append(_Group(matter, latest[matter]))
        # The same again corrects nothing. It was sent twice.
        elif _content(change, correction) != _content(latest[matter][-1], correction):
            latest[matter].append(change)
    for position, wider in enumerate(groups if correction.address else ()):
        for narrower in reversed(groups[:position]):
            if narrower.is_widened_by(wider) and may_join(narrower.changes, wider.changes):
                wider.changes[:0], narrower.changes[:] = narrower.changes[:], []
                break
    return (Series(correction, group.changes) for group in groups if len(group.changes) > 1)


class _Group(NamedTuple):
    matter: Hashable
    changes: list[NetChange]

    def is_widened_by(self, other: _Group) -> bool:
        """Whether the other came after it, and went to all of its readers and more."""
        if not (self.changes and isinstance(self.matter, frozenset) and isinstance(other.matter, frozenset)):
            return False
        return self.matter < other.matter and when_made(self.changes[-1]) < when_made(other.changes[0])


def when_made(change: NetChange) -> tuple[int, ...]:
    return change.writes[:1]


def as_sent(change: NetChange) -> Record:
    return change.as_done or change.after or {}


def _content(change: NetChange, correction: Correction) -> list[Any]:
    return [(change.after or {}).get(field) for field in correction.content]


def _offers_another(change: NetChange, correction: Correction) -> bool:
    """Whether it brings a file with words such as "Or this". Two files cannot be read together, as two texts are."""
    content = _content(change, correction)
    has_files = any(isinstance(part, list) and any(isinstance(one, dict) for one in part) for part in content)
    return has_files and any(isinstance(part, str) and _ALTERNATIVE.match(part) for part in content)


def _with_alternatives(texts: list[Any]) -> list[Any]:
    """`texts`, latest first. One that only offers an alternative is read together with the one before it."""
    for count, text in enumerate(texts, 1):
        if not (isinstance(text, str) and _ALTERNATIVE.match(text)):
            return [" ".join(map(str, reversed(texts[:count]))), *texts[count:]] if count > 1 else texts
    return [" ".join(reversed(texts))] if texts else []


def by_field(where: Record) -> dict[str, Any]:
    parts = [where, *(by_field(part) for part in where.get("all_of", ()) if isinstance(part, dict))]
    fields = {field for part in parts for field in part if field != "all_of"}
    return {field: {"all_of": [part[field] for part in parts if field in part]} for field in fields}


def _is_silent(pattern: Any, value: Any) -> bool:
    """Only `states` can tell a text that leaves its matter alone from one that says something else."""
    if value in (None, "", []):
        return True
    if not isinstance(pattern, dict) or not pattern:
        return False
    return all(_is_silent_on(key, argument, value) for key, argument in pattern.items())


def _is_silent_on(matcher: str, argument: Any, value: Any) -> bool:
    if matcher == "states" and is_statement(argument):
        return is_silent(argument, value)
    if matcher == "not" and isinstance(argument, dict) and is_statement(argument.get("states")):
        return not matches(argument, value)
    return matcher in ("all_of", "one_of") and all(_is_silent(part, value) for part in argument)
