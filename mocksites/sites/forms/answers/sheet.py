"""A form with someone's answers on it: which fields show, what each is worth, and what is wrong."""

from __future__ import annotations

import dataclasses
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any

from ..definition import Field, Form, Option, Page
from ..definition.conditions import holds
from ..definition.formulas import calculate, rounded
from ..definition.values import Unacceptable, is_blank, number_value, read

# How many places of a field's option others hold, given the answer that the field depends on.
Taken = Callable[[str, str | None, str], int]

_MISSING = {
    **dict.fromkeys(("choice", "dropdown", "scale"), "Choose an answer."),
    "checkboxes": "Choose at least one.",
    "slot": "Choose a time.",
    "grid": "Answer every row.",
    "address": "Enter the address.",
    "file": "Upload a file.",
    "signature": "Sign here to continue.",
    "consent": "Tick this box to continue.",
}


@dataclasses.dataclass
class Entry:
    """One field as it stands. In a group's row, `path` reads like `items.0.amount`."""

    field: Field
    path: str
    typed: Any
    value: Any = None
    error: str = ""
    options: Sequence[Option] = ()
    places: dict[str, int] = dataclasses.field(default_factory=dict)
    rows: list[Scope] = dataclasses.field(default_factory=list)
    row_name: str = ""

    @property
    def title(self) -> str:
        """Its label, after the name of its row if it is in one: `Expense 2, Amount`."""
        return f"{self.row_name}, {self.field.label}" if self.row_name else self.field.label

    @property
    def picked(self) -> list[str]:
        """What was typed, as a list of options."""
        return [str(item) for item in (self.typed if isinstance(self.typed, list | tuple) else [self.typed])]

    @property
    def lost(self) -> Option | None:
        """A chosen option that has no place left."""
        return next((o for o in self.options if self.places.get(o.value) == 0 and o.value in self.picked), None)


class Scope:
    """The entries that a condition or formula can see: those of its own row first, then the form's."""

    def __init__(self, today: str, outer: Scope | None = None) -> None:
        self.entries: dict[str, Entry] = {}
        self._today = today
        self._visible: Mapping[str, Entry] = self.entries if outer is None else ChainMap(self.entries, outer.entries)

    @property
    def answers(self) -> dict[str, Any]:
        return {key: entry.value for key, entry in self.entries.items() if entry.value is not None}

    def values(self, reference: str) -> list[Any]:
        if reference == "today":
            return [self._today]
        head, _, part = reference.partition(".")
        entry = self._visible.get(head)
        if entry is None or entry.value is None:
            return []
        if part and entry.field.type == "group":
            return [value for row in entry.rows for value in row.values(part)]
        if part:
            return [entry.value[part]] if isinstance(entry.value, Mapping) and part in entry.value else []
        return list(entry.value) if isinstance(entry.value, list) else [entry.value]

    def prices(self, reference: str) -> list[Decimal]:
        head, _, part = reference.partition(".")
        if part:
            return [price for row in self.rows(head) for price in row.prices(part)]
        chosen = self.values(head)
        options = self._visible[head].options if chosen else ()
        return [Decimal(str(option.price)) for option in options if option.value in chosen and option.price]

    def rows(self, reference: str) -> list[Any]:
        return self._visible[reference].rows if reference in self._visible else []


class Sheet:
    """Judges `typed`, the answers as they were entered, in one pass from the first field to the last.

    Whatever was typed into a field that is hidden now is ignored: it is in no answer, total or condition.
    """

    def __init__(self, form: Form, typed: Mapping[str, Any], now: datetime, taken: Taken | None = None) -> None:
        self.form = form
        self.scope = Scope(now.date().isoformat())
        self.pages: list[tuple[Page, list[Entry]]] = []
        self._now = now
        self._taken = taken
        for page in form.pages:
            if page.show_if is None or holds(page.show_if, self.scope):
                entries = self._enter_all(page.fields, typed, self.scope, "")
                if entries or page.description or not page.fields:
                    self.pages.append((page, entries))

    @property
    def answers(self) -> dict[str, Any]:
        return self.scope.answers

    def entries(self, page_id: str | None = None) -> Iterator[Entry]:
        """Every field that shows, on one page or all, with those in the rows of groups."""
        for page, entries in self.pages:
            for entry in entries if page_id in (None, page.id) else ():
                yield entry
                yield from (inner for row in entry.rows for inner in row.entries.values())

    def entry(self, path: str) -> Entry | None:
        return next((entry for entry in self.entries() if entry.path == path), None)

    def errors(self, page_id: str | None = None) -> dict[str, str]:
        return {entry.path: entry.error for entry in self.entries(page_id) if entry.error}

    def first_unfinished(self) -> Page | None:
        return next((page for page, _ in self.pages if self.errors(page.id)), None)

    def _enter_all(self, fields: Sequence[Field], typed: Mapping[str, Any], scope: Scope, prefix: str) -> list[Entry]:
        entries = []
        for field in fields:
            if field.show_if is None or holds(field.show_if, scope):
                entry = Entry(field, prefix + field.id, typed.get(field.id, field.default))
                try:
                    self._judge(entry, scope)
                except Unacceptable as fault:
                    entry.error = str(fault)
                scope.entries[field.id] = entry
                entry.error = entry.error or next((c.message for c in field.checks if holds(c.if_, scope)), "")
                entries.append(entry)
        return entries

    def _judge(self, entry: Entry, scope: Scope) -> None:
        field = entry.field
        if field.type == "note":
            return
        if field.type == "computed":
            entry.value = _total(field, calculate(field.formula, scope))
            return
        if field.type == "group":
            self._judge_rows(entry, scope)
            return

        parent = next(iter(scope.values(field.depends_on)), None) if field.depends_on else None
        entry.options = field.options_under(parent)
        entry.places = self._places(entry, parent)
        if field.depends_on:
            entry.typed = _still_offered(entry)
        if is_blank(entry.typed):
            entry.value = False if field.type == "consent" else None
            # A required list with nothing in it would be a dead end; an empty diary, though, must stop a booking.
            if field.required and (entry.options or not field.depends_on or field.type == "slot"):
                raise Unacceptable(_MISSING.get(field.type, "This question needs an answer."))
            return
        entry.value = read(field, entry.typed, entry.options, self._now.date())
        if lost := entry.lost:
            gone = "The time you chose is no longer available" if field.type == "slot" else f"{lost.text} is full"
            raise Unacceptable(f"{gone}. Choose another.")

    def _judge_rows(self, entry: Entry, scope: Scope) -> None:
        field = entry.field
        given = [] if entry.typed is None else entry.typed
        if not isinstance(given, list | tuple) or not all(isinstance(row, Mapping) for row in given):
            raise Unacceptable("Expected a list of rows.")
        most = field.span[1]
        padded: list[Mapping[str, Any]] = [*given, *({} for _ in range(field.fewest_rows - len(given)))]
        for index, typed in enumerate(padded[: most + 1]):
            row = Scope(self._now.date().isoformat(), scope)
            for inner in self._enter_all(field.fields, typed, row, f"{entry.path}.{index}."):
                inner.row_name = f"{field.item} {index + 1}"
            entry.rows.append(row)
        entry.value = [row.answers for row in entry.rows] or None
        if len(given) > most:
            raise Unacceptable(f"Add at most {most}.")

    def _places(self, entry: Entry, parent: str | None) -> dict[str, int]:
        """The places left in each option that has a limit. Without `taken`, nothing is limited."""
        places: dict[str, int] = {}
        if not (self._taken and entry.options):
            return places
        is_slot = entry.field.type == "slot"
        now = self._now.strftime("%Y-%m-%dT%H:%M")
        for option in entry.options:
            capacity = 1 if is_slot and option.capacity is None else option.capacity
            if is_slot and option.value <= now:
                places[option.value] = 0
            elif capacity is not None:
                places[option.value] = max(0, capacity - self._taken(entry.field.id, parent, option.value))
        return places


def _still_offered(entry: Entry) -> Any:
    """Forget a choice that belongs to another answer of the field that this one depends on."""
    offered = [option.value for option in entry.options]
    stale = [option.value for option in entry.field.every_option if option.value not in offered]
    if isinstance(entry.typed, list | tuple):
        return [item for item in entry.typed if item not in stale]
    return None if entry.typed in stale else entry.typed


def _total(field: Field, result: Decimal | None) -> str | int | float | None:
    if result is None:
        return None
    if field.currency:
        return str(rounded(result, 2))
    return number_value(rounded(result, 2 if field.decimals is None else field.decimals))
