"""The agent's changes that nobody asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from mocksites.grading.evidence import Claim, Evidence, abridged
from mocksites.grading.expectations import Allowance, listed
from mocksites.grading.records import subject_of
from mocksites.world.changes import NetChange
from mocksites.world.errors import OverLimit
from mocksites.world.matchers import matches

# Stands in for the fields of a creation or a deletion, which is excused whole or not at all.
_WHOLE = frozenset({""})


def find_collateral(evidence: Evidence, claims: Iterable[Claim], allow: Sequence[Allowance]) -> list[dict[str, Any]]:
    unexplained = {id(change): significant_parts(change, evidence) for change in evidence.changes}
    for change, fields in claims:
        unexplained[id(change)] -= unexplained[id(change)] if fields is None else fields
    # Those with no `max` go first, so that a limited one is not spent on what they excuse anyway.
    for allowance in sorted(allow, key=lambda allowance: (allowance.max is not None, not allowance.where)):
        excused = [
            (change, parts)
            for change in evidence.changes_in(allowance.site, allowance.table)
            if (parts := _excused(allowance, change, unexplained[id(change)]))
        ]
        for change, parts in excused[: allowance.max]:
            unexplained[id(change)] -= parts
    return [_describe(change, unexplained[id(change)]) for change in evidence.changes if unexplained[id(change)]]


def significant_parts(change: NetChange, evidence: Evidence) -> frozenset[str]:
    """The parts of a change that its site does not declare harmless."""
    table = evidence.episode.library.site(change.site).tables.get(change.table)
    if change.op == "updated":
        return frozenset(name for name in change.fields if not (table and table.is_harmless(name)))
    return frozenset() if table and table.is_harmless() else _WHOLE


def _excused(allowance: Allowance, change: NetChange, parts: frozenset[str]) -> frozenset[str]:
    is_narrowed = allowance.fields is not None or allowance.to is not None
    ops = ["updated"] if is_narrowed and not isinstance(allowance.op, list) else listed(allowance.op)
    try:
        if not parts or change.op not in (ops or [change.op]) or not matches(allowance.where, subject_of(change)):
            return frozenset()
        if change.op != "updated" or not is_narrowed:
            return parts
        fits = allowance.to is None or matches(allowance.to, change.after)
    except OverLimit:
        return frozenset()
    return parts & {*(allowance.fields or ()), *(allowance.to or ())} if fits else frozenset()


def _describe(change: NetChange, parts: frozenset[str]) -> dict[str, Any]:
    fields = [name for name in change.fields if name in parts] if change.op == "updated" else []
    before, after = (
        {name: record[name] for name in fields if name in record} if fields and record else record
        for record in (change.before, change.after)
    )
    place = {"site": change.site, "table": change.table, "id": change.id, "op": change.op, "fields": fields}
    return place | {"before": abridged(before), "after": abridged(after), "seq": change.seq}
