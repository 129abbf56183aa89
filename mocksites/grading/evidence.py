"""What leaves look at, and what they report."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from mocksites.grading.corrections import Series
from mocksites.grading.expectations import Happening
from mocksites.world.changes import NetChange, is_irreversible
from mocksites.world.clock import format_time
from mocksites.world.episode import Episode
from mocksites.world.errors import join_path
from mocksites.world.journal import Entry, Key
from mocksites.world.line import Line
from mocksites.world.matchers import is_matcher, matches

_LONGEST_TEXT = 300
_LONGEST_LIST = 20


class Claim(NamedTuple):
    """A change that a leaf asked for: the whole of it, or only these `fields` of an update."""

    change: NetChange
    fields: frozenset[str] | None = None


@dataclass
class Finding:
    """A leaf's result. `reason` says why it failed, and `value` is what `checks.<id>` then stands for."""

    reason: str | None
    found: Any = None
    value: Any = None
    claims: Sequence[Claim | Entry] = ()


@dataclass
class Evidence:
    """Leaves look at an episode only through this, so that certification can show them an altered one."""

    episode: Episode
    instruction: str = ""
    answer: Any = None
    url: str | None = None
    #: The records that correct each other, once it is known which of them no leaf asked for.
    series: Sequence[Series] = ()
    #: Changes that a leaf found beyond its count, by identity. They may be corrections, whatever else claims them.
    surplus: set[int] = field(default_factory=set)
    #: Set by a leaf that could not tell what the answer meant.
    is_unreadable: bool = False
    #: What leaves have looked for in the journal. No other visit can alter what they found.
    sought: list[Happening] = field(default_factory=list)
    #: Set by a leaf whose finding any visit may alter.
    is_of_the_moment: bool = False

    @cached_property
    def entries(self) -> Line:
        return self.episode.since_baseline

    def is_irreversible(self, entry: Entry) -> bool:
        return is_irreversible(entry, self.episode.library)

    def shown(self, value: Any) -> Any:
        """What a leaf sees of a value that it found in the state, or of a file's bytes."""
        return value

    @cached_property
    def all_changes(self) -> list[NetChange]:
        return self.episode.changes()

    @cached_property
    def changes(self) -> list[NetChange]:
        """The agent's net changes, with the fields that their tables compute."""
        own = [change for change in self.all_changes if change.actor == "agent"]
        return [self._completed(change) for change in own]

    def _completed(self, change: NetChange) -> NetChange:
        table = self.episode.library.site(change.site).tables.get(change.table)
        return change.completed(table.computed) if table and table.computed else change

    def changes_in(self, site: str, table: str) -> list[NetChange]:
        return list(self._by_table.get((site, table), ()))

    @cached_property
    def _by_table(self) -> dict[tuple[str, str], list[NetChange]]:
        found: dict[tuple[str, str], list[NetChange]] = {}
        for change in self.changes:
            found.setdefault((change.site, change.table), []).append(change)
        return found

    @cached_property
    def updates_by_others(self) -> dict[tuple[str, str, Key], list[str]]:
        """By site, table and id, the fields that somebody other than the agent was the last to change."""
        found: dict[tuple[str, str, Key], list[str]] = {}
        for change in self.all_changes:
            if change.op == "updated" and change.actor != "agent":
                found.setdefault((change.site, change.table, change.id), []).extend(change.fields)
        return found


def summary(entry: Entry) -> dict[str, Any]:
    return {"seq": entry.seq, "time": format_time(entry.time), "actor": entry.actor, "name": entry.name}


def abridged(value: Any) -> Any:
    """`value` at a size fit for a verdict."""
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{value[:_LONGEST_TEXT]}…"
    if isinstance(value, Entry):
        return abridged(summary(value))
    if isinstance(value, dict):
        return {key: abridged(item) for key, item in list(value.items())[: 5 * _LONGEST_LIST]}
    if isinstance(value, list):
        more = [f"… and {len(value) - _LONGEST_LIST} more"] if len(value) > _LONGEST_LIST else []
        return [abridged(item) for item in value[:_LONGEST_LIST]] + more
    return value


def quoted(value: Any) -> str:
    text = json.dumps(abridged(value), ensure_ascii=False)
    return text if len(text) <= 200 else f"{text[:199]}…"


def differences(pattern: Any, value: Any, path: str = "") -> Iterator[str]:
    """Each way in which `value` does not fit `pattern`, as a clause."""
    if matches(pattern, value):
        return
    if not (isinstance(pattern, dict) and pattern and isinstance(value, dict)):
        wanted = "which does not fit" if isinstance(pattern, dict) else "not"
        yield f"{path or 'it'} is {quoted(value)}, {wanted} {quoted(pattern)}"
        return
    for key, part in pattern.items():
        if key == "all_of" and isinstance(part, list):
            for one in part:
                yield from differences(one, value, path)
        elif is_matcher(key, part):
            if not matches({key: part}, value):
                yield f"{path or 'it'} does not fit {quoted({key: part})}"
        elif key in value:
            yield from differences(part, value[key], join_path(path, key))
        else:
            yield f"{join_path(path, key)} is missing"


def mismatch(subject: str, pattern: Any, value: Any) -> str | None:
    """A sentence on why `value` does not fit, or None if it does."""
    clauses = list(differences(pattern, value))
    return f"{subject}: {'; '.join(clauses[:4])}." if clauses else None
