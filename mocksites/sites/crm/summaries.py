"""What a report comes to: its records, counted or added up in groups."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from mocksites.kit import Invalid, Reader, Record, unknown
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.items import Item, items
from mocksites.sites.crm.kinds import KINDS, Kind
from mocksites.sites.crm.narrowing import narrowed
from mocksites.sites.crm.wording import FORMATS, OPEN_STAGES

PIPELINE: Record = {
    "name": "Open pipeline by stage",
    "kind": "opportunities",
    "filters": {"stage": OPEN_STAGES},
    "groupBy": "stage",
    "measure": "total:amount",
}
_PLACES = ("campaign", "city", "state", "billingCity", "billingState")
_NONE = "(none)"
_MOST_MONTHS = 36
Number = int | Decimal


@dataclass(frozen=True)
class Summary:
    """`series` has a number for each group under each value of the second field, or under the `measure` alone.

    `totals` is the measure of each whole series. A snapshot has only `series`.
    """

    series: dict[str, dict[str, Number]]
    is_money: bool
    measure: str = ""
    group: str = ""
    totals: Sequence[Number] = ()
    count: int = 0

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(label for values in self.series.values() for label in values))

    def write(self, number: Number) -> str:
        return FORMATS.money(number) if self.is_money else FORMATS.number(number)

    def brief(self, number: Number) -> str:
        """For a chart, whose scale has no room for empty cents."""
        return self.write(number).removesuffix(".00")


def groupings(kind: Kind) -> dict[str, str]:
    return {
        field.name: f"{field.label} (month)" if field.is_time else field.label
        for field in kind.fields.values()
        if field.type in ("choice", "user", "link") or field.is_time or field.name in _PLACES
    }


def measures(kind: Kind) -> dict[str, str]:
    summed = [field for field in kind.fields.values() if field.type in ("money", "whole")]
    return {"count": f"Number of {kind.name}"} | {
        f"{way}:{field.name}": f"{way.capitalize()} {field.label.lower()}"
        for field in summed
        for way in ("total", "average")
    }


def summarize(world: Reader, report: Record) -> Summary:
    """Raises `Invalid` for a report that names what its kind does not have."""
    if report.get("series"):
        given = report["series"].items()
        series = {name: {label: _exact(one) for label, one in values.items()} for name, values in given}
        return Summary(series, bool(report.get("isMoney")))
    kind = KINDS[_known(report, "kind", KINDS)]
    group = kind.fields[_known(report, "groupBy", groupings(kind))]
    split = kind.fields[_known(report, "splitBy", groupings(kind))] if report.get("splitBy") else None
    measure = _known(report, "measure", measures(kind))
    found = narrowed(kind, items(world, kind), report.get("filters", {}))
    parts = _grouped(found, split) if split and found else {measures(kind)[measure]: found}
    labels = _grouped(found, group)
    series = {}
    for name, part in parts.items():
        groups = _grouped(part, group)
        series[name] = {label: _measured(measure, groups.get(label, [])) for label in labels}
    is_money = measure != "count" and kind.fields[measure.partition(":")[2]].type == "money"
    totals = [_measured(measure, part) for part in parts.values()]
    return Summary(series, is_money, measures(kind)[measure], group.label, totals, len(found))


def _known(report: Record, key: str, known: Iterable[str]) -> str:
    if (value := str(report.get(key, ""))) not in known:
        raise Invalid(unknown("choice", value, known), key)
    return value


def _exact(number: object) -> Number:
    return number if isinstance(number, int) else Decimal(str(number))


def _grouped(found: Iterable[Item], field: Field) -> dict[str, list[Item]]:
    """In the order of the field's choices, or else of its values."""
    groups = defaultdict(list)
    for item in found:
        value = str(item.shown(field.name) or "")
        groups[value[:7] if field.is_time else value].append(item)
    for month in _months_between([value for value in groups if value]) if field.is_time else ():
        groups.setdefault(month, [])

    def place(value: str) -> tuple[bool, int, str]:
        return not value, field.choices.index(value) if value in field.choices else len(field.choices), value.casefold()

    def label(value: str) -> str:
        return FORMATS.day(f"{value}-01", "MMM y") if value and field.is_time else value or _NONE

    return {label(value): groups[value] for value in sorted(groups, key=place)}


def _months_between(months: Sequence[str]) -> list[str]:
    """So that a chart shows a month with nothing in it. Over a long span there would be too many."""
    counts = [12 * int(month[:4]) + int(month[5:]) - 1 for month in months]
    span = range(min(counts, default=0), max(counts, default=0))
    return [f"{count // 12:04}-{count % 12 + 1:02}" for count in span] if len(span) <= _MOST_MONTHS else []


def _measured(measure: str, found: Sequence[Item]) -> Number:
    way, _, name = measure.partition(":")
    if way == "count":
        return len(found)
    numbers = [_exact(value) for item in found if (value := item.value(name)) is not None]
    if way == "total" or not numbers:
        return sum(numbers)
    return (Decimal(sum(numbers)) / len(numbers)).quantize(Decimal("0.01"), ROUND_HALF_UP)
