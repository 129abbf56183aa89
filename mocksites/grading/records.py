"""The `created`, `updated`, `deleted` and `state` leaves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import UNSET

from mocksites.grading.corrections import Series
from mocksites.grading.evidence import Claim, Evidence, Finding, differences, mismatch, quoted
from mocksites.grading.expectations import RecordCheck, StateCheck, UpdateCheck, listed
from mocksites.world.changes import NetChange
from mocksites.world.journal import Op
from mocksites.world.jsonpath import is_singular
from mocksites.world.matchers import matches
from mocksites.world.values import Record


def subject_of(change: NetChange) -> Any:
    """What `where` sees: a new record as it is now, any other as the agent found it."""
    return change.after if change.op == "created" else change.before


def versions_of(change: NetChange) -> list[Any]:
    """The subject, and what an irreversible act made of it, since filing a sent mail does not unsend it."""
    return [subject_of(change), change.as_done] if change.as_done else [subject_of(change)]


class Candidate(NamedTuple):
    """What a leaf may count as one record: a change, or a series whose `change` is its last."""

    change: NetChange
    versions: list[Any]
    members: list[NetChange]
    excused: list[NetChange]

    def fits(self, where: Record) -> bool:
        return any(matches(where, version) for version in self.versions)


def candidates(changes: list[NetChange], where: Record, series: Sequence[Series]) -> Iterator[Candidate]:
    joined = {id(member): one for one in series for member in one.changes}
    for change in changes:
        if (one := joined.get(id(change))) is None:
            yield Candidate(change, versions_of(change), [change], [change])
        elif change is one.changes[-1]:
            yield Candidate(change, [one.as_one(where)], one.heard(where), one.excused)


def check_records(op: Op, leaf: RecordCheck, evidence: Evidence) -> Finding:
    changes = [change for change in evidence.changes_in(leaf.site, leaf.table) if change.op == op]
    # A check that something was never said is not met by correcting it.
    series = () if matches(leaf.count, 0) else evidence.series
    judged = [(_fits(leaf, one, evidence), one) for one in candidates(changes, leaf.where, series)]
    fitting = [one for fits, one in judged if fits]
    records = [one.versions[0] if op == "created" else one.change.after or one.change.before for one in fitting]
    # Only as many are claimed as were asked for, so that one too many is collateral as well.
    asked = next((count for count in range(len(fitting), -1, -1) if matches(leaf.count, count)), len(fitting))
    if 0 < asked < len(fitting):
        evidence.surplus |= {id(one.change) for one in fitting[asked:]}
    fields = frozenset(leaf.to) if isinstance(leaf, UpdateCheck) else None
    finding = Finding(
        None, records, claims=[Claim(change, fields) for one in fitting[:asked] for change in one.excused]
    )
    if records:
        finding.value = records[0] if leaf.count == 1 else records
    if not matches(leaf.count, len(fitting)):
        finding.reason = f"The agent {op} {len(fitting)} such {leaf.table}; expected {quoted(leaf.count)}."
        others = [one for fits, one in judged if not fits]
        if others and asked == len(fitting) and leaf.count != 0:
            clauses, nearest = min(
                ((_shortfalls(leaf, one, evidence), one) for one in others), key=lambda pair: len(pair[0])
            )
            finding.reason += f" The nearest is {nearest.change.id}: {'; '.join(clauses[:4])}."
    return finding


def _fits(leaf: RecordCheck, candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it has no `_shortfalls`, which cost far more to put into words."""
    if not candidate.fits(leaf.where):
        return False
    change = candidate.change
    return not isinstance(leaf, UpdateCheck) or (
        matches(leaf.to, change.after) and not _unearned(leaf, change, evidence)
    )


def _shortfalls(leaf: RecordCheck, candidate: Candidate, evidence: Evidence) -> list[str]:
    clauses = min((list(differences(leaf.where, version)) for version in candidate.versions), key=len)
    if isinstance(leaf, UpdateCheck):
        clauses += differences(leaf.to, candidate.change.after)
        if not clauses and (unearned := _unearned(leaf, candidate.change, evidence)):
            clauses.append(f"the agent was not the last to change {', '.join(unearned)}")
    return clauses


def _unearned(leaf: UpdateCheck, change: NetChange, evidence: Evidence) -> list[str]:
    """The fields of `to` that someone else set, or all of them if the agent changed none."""
    if not leaf.to.keys() & change.fields:
        return list(leaf.to)
    others = evidence.updates_by_others.get((change.site, change.table, change.id), ())
    return [name for name in others if name in leaf.to]


def check_state(leaf: StateCheck, evidence: Evidence) -> Finding:
    values = [evidence.shown(value) for value in evidence.episode.query(leaf.site, leaf.path, leaf.part)]
    found = values[0] if len(values) == 1 else values
    reason = None
    if leaf.count is not None and not matches(leaf.count, len(values)):
        reason = f"The query finds {len(values)}; expected {quoted(leaf.count)}."
    elif leaf.pattern is not UNSET:
        if not is_singular(leaf.path) and _is_about_the_list(leaf.pattern, values):
            reason = mismatch("The list of matches", leaf.pattern, values)
        elif values:
            reason = next(filter(None, (mismatch("The match", leaf.pattern, value) for value in values)), None)
        else:
            reason = "The query finds nothing."
    return Finding(reason, found, found if values else None)


def _is_about_the_list(pattern: Any, values: list[Any]) -> bool:
    """Whether a pattern describes all of a query's matches together, rather than each of them."""
    only = values[0] if len(values) == 1 else None
    if isinstance(only, list) or not isinstance(pattern, dict):
        return isinstance(pattern, list) and not isinstance(only, list)
    if "exactly" in pattern or ("contains" in pattern and not isinstance(only, str)):
        return True
    inner = [pattern.get("not"), pattern.get("equals"), *listed(pattern.get("all_of")), *listed(pattern.get("one_of"))]
    return any(_is_about_the_list(part, values) for part in inner)
