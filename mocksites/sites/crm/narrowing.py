"""The filters that a kind's fields give its list and its reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial

from mocksites.kit import Day, Facet, Filter, Invalid, Money, at_least, at_most, unknown
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.items import Item
from mocksites.sites.crm.kinds import KINDS, Kind

_SEARCHED = ("company", "title", "campaign", "city", "state", "billingCity", "billingState", "accountId", "relatedToId")
_UNFILTERED = ("startDateTime", "endDateTime", "modifiedDate", "probability")


def cell(field: Field, item: Item) -> object:
    """A field's value as the kit's columns and filters take it, which is in cents for money."""
    value = item.shown(field.name)
    return round(float(value) * 100) if field.type == "money" and value is not None else value


def filters_of(kind: Kind) -> dict[str, Facet | Filter]:
    """By their parameters: choices and users by name, then parts of a text, then the two ends of each range."""
    return _filters(kind.name)


@cache
def _filters(name: str) -> dict[str, Facet | Filter]:
    fields = [field for field in KINDS[name].fields.values() if field.name not in _UNFILTERED]
    found: list[Facet | Filter] = [
        Facet(field.parameter, field.label, partial(cell, field), several="any")
        for field in fields
        if field.type in ("choice", "user")
    ]
    found += [
        Filter(field.parameter, f"{field.label} contains", partial(_containing, field))
        for field in fields
        if field.name in _SEARCHED
    ]
    for field in (field for field in fields if field.is_number or field.is_time):
        scale = Day if field.is_time else Money if field.type == "money" else int
        found.append(at_least(f"{field.name}_from", f"{field.label} from", partial(cell, field), scale))
        found.append(at_most(f"{field.name}_to", f"{field.label} to", partial(cell, field), scale))
    return {one.name: one for one in found}


def _containing(field: Field, text: str) -> tuple[str, Callable[[Item], bool]]:
    return f"{field.label}: {text[:60]}", lambda item: text.casefold() in str(item.shown(field.name) or "").casefold()


def narrowed(kind: Kind, found: Iterable[Item], chosen: Mapping[str, Sequence[str]]) -> list[Item]:
    """The items that pass a report's filters. Raises `Invalid`, whose path is the filter's parameter."""
    filters, kept = filters_of(kind), list(found)
    for name, texts in chosen.items():
        if name not in filters:
            raise Invalid(unknown("filter", name, filters), name)
        try:
            tests = [filters[name].read(text)[1] for text in texts]
        except Invalid as error:
            raise Invalid(error.message, name) from None
        kept = [item for item in kept if not tests or any(test(item) for test in tests)]
    return kept
