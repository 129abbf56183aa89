"""The `created`, `updated`, `deleted` and `state` leaves."""

from __future__ import annotations

from typing import Any

from msgspec import UNSET

from mocksites.grading.evidence import Claim, Evidence, Finding, differences, mismatch, quoted
from mocksites.grading.expectations import RecordCheck, StateCheck, UpdateCheck, listed
from mocksites.world.changes import NetChange
from mocksites.world.journal import Op
from mocksites.world.jsonpath import find, is_singular
from mocksites.world.matchers import matches


def subject_of(change: NetChange) -> Any:
    """What `where` sees: a new record as it is now, any other as the agent found it."""
    return change.after if change.op == "created" else change.before


def check_records(op: Op, leaf: RecordCheck, evidence: Evidence) -> Finding:
    changes = evidence.changes_in(leaf.site, leaf.table)
    shortfalls = [(_shortfalls(leaf, change, evidence), change) for change in changes if change.op == op]
    fitting = [change for clauses, change in shortfalls if not clauses]
    records = [change.after or change.before for change in fitting]
    # Only as many are claimed as were asked for, so that one too many is collateral as well.
    asked = next((count for count in range(len(fitting), -1, -1) if matches(leaf.count, count)), len(fitting))
    fields = frozenset(leaf.to) if isinstance(leaf, UpdateCheck) else None
    finding = Finding(None, records, claims=[Claim(change, fields) for change in fitting[:asked]])
    if records:
        finding.value = records[0] if leaf.count == 1 else records
    if not matches(leaf.count, len(fitting)):
        finding.fault = f"The agent {op} {len(fitting)} such {leaf.table}; expected {quoted(leaf.count)}."
        others = [pair for pair in shortfalls if pair[0]]
        if others and asked == len(fitting) and leaf.count != 0:
            clauses, nearest = min(others, key=lambda pair: len(pair[0]))
            finding.fault += f" The nearest is {nearest.id}: {'; '.join(clauses[:4])}."
    return finding


def _shortfalls(leaf: RecordCheck, change: NetChange, evidence: Evidence) -> list[str]:
    clauses = list(differences(leaf.where, subject_of(change)))
    if isinstance(leaf, UpdateCheck):
        clauses += differences(leaf.to, change.after)
        if not clauses and (unearned := _unearned(leaf, change, evidence)):
            clauses.append(f"the agent was not the last to change {', '.join(unearned)}")
    return clauses


def _unearned(leaf: UpdateCheck, change: NetChange, evidence: Evidence) -> list[str]:
    """The fields of `to` that someone else set, or all of them if the agent changed none."""
    if not leaf.to.keys() & change.fields:
        return list(leaf.to)
    place = (change.site, change.table, change.id, "updated")
    others = [other for other in evidence.all_changes if (other.site, other.table, other.id, other.op) == place]
    return [name for other in others if other.actor != "agent" for name in other.fields if name in leaf.to]


def check_state(leaf: StateCheck, evidence: Evidence) -> Finding:
    values = [value for _, value in find(leaf.path, evidence.episode.document(leaf.site, leaf.part))]
    found = values[0] if len(values) == 1 else values
    fault = None
    if leaf.count is not None and not matches(leaf.count, len(values)):
        fault = f"The query finds {len(values)}; expected {quoted(leaf.count)}."
    elif leaf.pattern is not UNSET:
        if not is_singular(leaf.path) and _is_about_the_list(leaf.pattern, values):
            fault = mismatch("The list of matches", leaf.pattern, values)
        elif values:
            fault = next(filter(None, (mismatch("The match", leaf.pattern, value) for value in values)), None)
        else:
            fault = "The query finds nothing."
    return Finding(fault, found, found if values else None)


def _is_about_the_list(pattern: Any, values: list[Any]) -> bool:
    """Whether a pattern describes all of a query's matches together, rather than each of them."""
    only = values[0] if len(values) == 1 else None
    if isinstance(only, list) or not isinstance(pattern, dict):
        return isinstance(pattern, list) and not isinstance(only, list)
    if "exactly" in pattern or ("contains" in pattern and not isinstance(only, str)):
        return True
    inner = [pattern.get("not"), pattern.get("equals"), *listed(pattern.get("all_of")), *listed(pattern.get("one_of"))]
    return any(_is_about_the_list(part, values) for part in inner)
