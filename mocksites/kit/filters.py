"""The ways in which a query parameter narrows a listing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import UTC
from operator import ge, le
from typing import Any, Literal

from mocksites.world.clock import parse_time
from mocksites.world.errors import Invalid
from mocksites.world.field_types import FieldType

#: A field's name, or a function of the item.
Getter = str | Callable[[Any], Any]
Test = Callable[[Any], object]


def value_of(of: Getter, item: Any) -> Any:
    if callable(of):
        return of(item)
    return item.get(of) if isinstance(item, dict | Mapping) else getattr(item, of)


def day_of(when: object) -> str:
    """A day as it is, or a time's day in UTC."""
    return text if len(text := str(when)) <= 10 else parse_time(text).astimezone(UTC).date().isoformat()


@dataclass(frozen=True)
class Facet:
    """The parameter `name` picks items by a value that they have, or by one of a list of them.

    `of` is where that value is, if not in the field `name`. `choices` gives the values their labels and order; without
    it they are those that occur. With `several`, the parameter can be repeated, and an item needs `any` or `all` of
    them. `default` applies until the address says otherwise, or says `all`.
    """

    name: str
    label: str
    of: Getter | None = None
    _: KW_ONLY
    choices: Mapping[Any, str] | None = None
    several: Literal["any", "all"] | None = None
    default: str | None = None

    def values(self, item: Any) -> Iterable[str]:
        found = value_of(self.of or self.name, item)
        if isinstance(found, list | tuple | set | frozenset):
            return {str(one) for one in found if one is not None and one != ""}
        return set() if found is None or found == "" else {str(found)}

    def read(self, text: str) -> tuple[str, Test]:
        labels = {str(value): label for value, label in (self.choices or {}).items()}
        if self.choices is not None and text not in labels:
            raise Invalid(f"“{text[:60]}” is not one of the choices for {self.label}, so it was left out.")
        return labels.get(text, text), lambda item: text in self.values(item)


@dataclass(frozen=True)
class Filter:
    """The parameter `name` narrows the items by a rule of the site's own.

    `read(text)` gives the words for what was chosen and a test of an item, or raises `Invalid`. `choices` are the
    values on offer, with their labels. Without them the filter bar shows an input of the type `control`.
    """

    name: str
    label: str
    read: Callable[[str], tuple[str, Test]]
    _: KW_ONLY
    choices: Mapping[Any, str] | None = None
    control: str = "text"


def at_least(name: str, label: str, of: Getter, type: Any) -> Filter:
    """The lower end of a range of `Day`, `Money`, `int` or `float`. The end itself counts."""
    return _bound(name, label, of, FieldType.of(type), ge)


def at_most(name: str, label: str, of: Getter, type: Any) -> Filter:
    """The upper end of a range, likewise. A time counts as its day."""
    return _bound(name, label, of, FieldType.of(type), le)


def _bound(name: str, label: str, of: Getter, kind: FieldType, compare: Callable[[Any, Any], Any]) -> Filter:
    is_day = kind.kind == "day"

    def read(text: str) -> tuple[str, Test]:
        try:
            end = kind.clean(text) if is_day else kind.read(text)
        except Invalid as error:
            raise Invalid(f"{label}: “{text[:60]}” was left out. {error.message}") from None

        def test(item: Any) -> object:
            value = value_of(of, item)
            return value not in (None, "") and compare(day_of(value) if is_day else value, end)

        return f"{label}: {kind.write(end)}", test

    return Filter(name, label, read, control="date" if is_day else "text")
