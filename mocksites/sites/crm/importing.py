"""Reading a file's rows as records: which column is which field, and what each cell means."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from mocksites.kit import Invalid, Reader, Refusal, Spreadsheet, Unreadable, read_table
from mocksites.sites.crm.duplicates import plain
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.items import choices_of, items, name_of, people
from mocksites.sites.crm.kinds import KINDS, Kind

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 2**20, 1_000, 60
FULL_NAME = Field("fullName", "Full name", aliases=("Name", "Contact", "Contact name"))
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum", re.IGNORECASE)


def targets(kind: Kind) -> dict[str, Field]:
    """The fields that a column can fill."""
    fields = [FULL_NAME] * ("lastName" in kind.fields) + kind.editable
    return {field.name: field for field in fields}


@cache
def _by_heading(kind: str) -> dict[str, str]:
    fields = targets(KINDS[kind]).values()
    aliases = {plain(alias): field.name for field in fields for alias in field.aliases}
    return aliases | {plain(name): field.name for field in fields for name in (field.name, field.label)}


def guess(kind: Kind, heading: str) -> str:
    """The field that a heading names, or "". A unit in brackets makes no difference."""
    return _by_heading(kind.name).get(plain(re.sub(r"[(\[].*[)\]]", "", heading[:200])), "")


def guessed_mapping(kind: Kind, table: Spreadsheet) -> list[str]:
    """A field or "" for each column. Of two that name one field, the first gets it."""
    names = [guess(kind, heading) for heading in table.headings]
    names = [name if name not in names[:place] else "" for place, name in enumerate(names)]
    if FULL_NAME.name in names and "firstName" in names and "lastName" not in names:
        return ["lastName" if name == FULL_NAME.name else name for name in names]
    return ["" if name == FULL_NAME.name and "lastName" in names else name for name in names]


def open_table(world: Reader, kind: Kind, filename: str) -> Spreadsheet:
    """The table in one of the world's files, or a refusal that says what is wrong with it."""
    content = world.files.read(filename)
    try:
        if len(content) > MOST_BYTES:
            raise Unreadable("It is over the limit of 1 MB. Split it.")
        table = read_table(content, lambda heading: guess(kind, heading))
        if not table.rows:
            raise Unreadable(f"It has no rows under the headings in row {table.heading_row}.")
        if len(table.rows) > MOST_ROWS:
            raise Unreadable(f"It has {len(table.rows):,} rows, and the limit is {MOST_ROWS:,}. Split it.")
        if len(table.headings) > MOST_COLUMNS:
            raise Unreadable(f"It has {len(table.headings):,} columns, and the limit is {MOST_COLUMNS}.")
    except Unreadable as error:
        reason = f"That file cannot be imported. {error}"
        raise Refusal(reason, status=422, fields={"file": reason}) from None
    return table


def texts_of(row: Sequence[Any]) -> list[str]:
    """A row as it can be shown, whatever its cells hold."""
    return [getattr(cell, "formula", None) or Spreadsheet.text(cell) for cell in row]


class Rows:
    """Makes the fields of a record from each row of `table`, whose columns are the fields in `mapping`."""

    def __init__(self, world: Reader, kind: Kind, table: Spreadsheet, mapping: Sequence[str]) -> None:
        self._world, self._kind, self._table = world, kind, table
        self._columns = {place: targets(kind)[name] for place, name in enumerate(mapping) if name}
        self._names: dict[str, dict[str, set[str]]] = {}
        self._last = max(table.rows)

    def fields(self, number: int) -> dict[str, Any]:
        """Blank cells are left out. Raises `Invalid` with all that is wrong in the row."""
        row = self._table.rows[number]
        self._check_shape(texts_of(row), number == self._last)
        values: dict[str, Any] = {}
        wrong = []
        for place, field in self._columns.items():
            cell = row[place] if place < len(row) else None
            try:
                if self._table.text(cell):
                    values |= self._read(field, cell)
            except Invalid as error:
                wrong.append(f"{field.label} “{texts_of([cell])[0][:60]}”: {error.message}")
        if wrong:
            raise Invalid(" ".join(wrong))
        return values

    def _check_shape(self, texts: list[str], is_last: bool) -> None:
        width, delimiter, filled = len(self._table.headings), self._table.delimiter, [text for text in texts if text]
        if any(texts[width:]):
            raise Invalid("It has more cells than there are headings. Put quotes around a text that holds a separator.")
        if delimiter and any(line.count(delimiter) >= max(width - 1, 2) for line in texts[-1].splitlines()[1:]):
            raise Invalid("A quotation mark is not closed, so it runs on into the rows below. None of them was read.")
        if delimiter and 1 < len(texts) < width and any(place >= len(texts) for place in self._columns) and is_last:
            raise Invalid("It has fewer cells than there are headings, so the file may have been cut short.")
        is_note = len(filled) == 1 and width > 2 and (is_last or (len(texts) == 1 and bool(delimiter)))
        if is_note or (filled and _TOTAL.fullmatch(filled[0])):
            raise Invalid("It looks like a total or a note, and not a record.")

    def _read(self, field: Field, cell: Any) -> dict[str, Any]:
        text = self._table.text(cell)
        if field is FULL_NAME:
            return _parted(text)
        value: object = text
        if field.is_number:
            if field.type == "money" and re.search(r"[€£¥₹]|\b(?!USD)[A-Z]{3}\b", text):
                raise Invalid("Amounts are in US dollars.")
            value = f"{self._table.number(cell).normalize():f}"
        elif field.type == "day":
            value = self._table.day(cell).isoformat()
        elif field.type in ("choice", "user", "link"):
            value = self._looked_up(field, text)
        elif field.type == "email" and (named := re.fullmatch(r"mailto:(.+)|[^<>]*<([^<>]+)>", text)):
            value = named[1] or named[2]
        field.clean(value)
        return {field.name: value}

    def _looked_up(self, field: Field, text: str) -> str:
        if field.name not in self._names:
            self._names[field.name] = defaultdict(set)
            for name, key in self._spellings(field):
                self._names[field.name][plain(name)].add(key)
        found = [*self._names[field.name][plain(text)]] if plain(text) else []
        if len(found) > 1:
            raise Invalid(f"{len(found)} records have this name. Merge or rename them first.")
        if not found and field.type == "choice":
            raise Invalid(f"Use one of {', '.join(choices_of(self._world, self._kind, field))}.")
        if not found:
            raise Invalid("Nobody here has this name." if field.type == "user" else "No record has this name.")
        return found[0]

    def _spellings(self, field: Field) -> list[tuple[object, str]]:
        if field.type == "choice":
            return [(choice, choice) for choice in choices_of(self._world, self._kind, field)]
        if field.type == "user":
            users = people(self._world).items()
            return [(name, key) for key, user in users for name in (name_of(user), user.get("email"), key)]
        found = [item for name in field.targets for item in items(self._world, KINDS[name])]
        return [(name, item.key) for item in found for name in (item.name, item.key)]


def _parted(name: str) -> dict[str, str]:
    """`Ada de Vries` or `de Vries, Ada`. Without a comma, all but the first word is the last name."""
    last, comma, first = name.partition(",")
    if not comma:
        first, _, last = name.partition(" ")
    if not (first.strip() and last.strip()):
        raise Invalid("Give a first and a last name.")
    return {"firstName": first.strip(), "lastName": last.strip()}
