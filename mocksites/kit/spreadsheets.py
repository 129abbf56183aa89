"""A table as people save one: its headings, its rows by their numbers, and its cells as text, numbers and days."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

from mocksites.world.errors import Invalid
from mocksites.world.file_contents import (
    Sheet,
    Unreadable,
    UnstoredFormula,
    csv_sheets,
    decode_text,
    read_sheets,
    says_something,
)
from mocksites.world.reading.amounts import read_amount
from mocksites.world.reading.dates import DateOrder, find_compact_dates, find_dates
from mocksites.world.reading.folding import fold

#: How far down a title and its notes may push the headings.
_HEADING_ROWS = 30
_LONGEST_VALUE = 100
# A date whose cell has lost its format shows as the number of days since this one.
_SERIAL_EPOCH = date(1899, 12, 30)
_GUARDED = re.compile(r"""^'(?=[=+\-@\d])|^="(.*)"$""")
_UNSEEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
_NOTHING = ("", "-", "--", "n/a", "#n/a", "null", "nan", "\\n")
_TIME = re.compile(r"([t ,]+\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?)?")
_WEEKDAY = re.compile(r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?")


@dataclass(frozen=True)
class Spreadsheet:
    """The `headings`, found in the row `heading_row`, and the `rows` under them by the numbers that a user sees.

    Rows that are blank, mere rules or the headings again are left out. A row may be shorter or longer than the
    headings. `decimal_mark` and `date_order` settle `1.234` and `02/03/2026`. Without them the rest of the table does.
    """

    headings: list[str]
    heading_row: int
    rows: dict[int, list[Any]]
    delimiter: str = ""
    decimal_mark: Literal[".", ","] | None = None
    date_order: DateOrder | None = None

    @staticmethod
    def text(cell: Any) -> str:
        """A cell as text, without what keeps a spreadsheet from taking it for a formula. `N/A` and such are blank."""
        if isinstance(cell, UnstoredFormula):
            raise Invalid(f"The formula {cell.formula} has no stored value. Save the workbook from a spreadsheet.")
        if isinstance(cell, datetime) and cell.time() == time():
            cell = cell.date()
        if isinstance(cell, float) and cell.is_integer():
            cell = int(cell)
        text = "" if cell is None else cell.isoformat() if isinstance(cell, date) else str(cell)
        text = _GUARDED.sub(r"\1", _UNSEEN.sub("", text).replace("\xa0", " ").strip())
        return "" if text.lower() in _NOTHING else text

    def number(self, cell: Any) -> Decimal:
        """A cell's number, without any sign of a currency or a percentage. Raises `Invalid`."""
        if type(cell) in (int, float):
            return Decimal(f"{cell:.15g}")
        text = fold(self.text(cell))
        readings = [amount.value for mark in self._decimal_marks if (amount := read_amount(text, mark))]
        if not readings:
            raise Invalid("This is not a number such as 1,250.50.")
        if len(set(readings)) == 1:
            return readings[0]
        if re.search(r"\de[+-]?\d", text):
            return min(readings, key=abs)
        if "," in text and self.delimiter != ";":
            return max(readings, key=abs)
        raise Invalid(f"This could mean {readings[0]} or {readings[1]}. Say which is the decimal mark.")

    def day(self, cell: Any) -> date:
        """A cell's date, without any time. Raises `Invalid`."""
        text = fold(self.text(cell))
        if re.fullmatch(r"[2-7][0-9]{4}", text):
            return _SERIAL_EPOCH + timedelta(days=int(text))
        written = [*find_dates(text[:_LONGEST_VALUE], 0, self._date_order)] or find_compact_dates(text[:_LONGEST_VALUE])
        is_whole = (
            len(written) == 1
            and _WEEKDAY.fullmatch(text, 0, written[0].start)
            and _TIME.fullmatch(text, written[0].end)
            # One that has no year is read as of the year 0, which becomes 2000.
            and (all(day.year != 2000 for day in written[0].readings) or "00" in text)
        )
        readings = sorted(written[0].readings) if is_whole else []
        if len(readings) == 2:
            raise Invalid(f"This could mean {readings[0]} or {readings[1]}. Say whether the day or the month is first.")
        if not readings:
            raise Invalid("This is not a date such as 2026-03-31.")
        return readings[0]

    def _values(self) -> Iterator[str]:
        cells = (cell for row in self.rows.values() for cell in row if isinstance(cell, str))
        return (fold(cell) for cell in cells if len(cell) <= _LONGEST_VALUE and re.search(r"\d[.,/-]\d", cell))

    @cached_property
    def _decimal_marks(self) -> str:
        numbers = (text for text in self._values() if read_amount(text))
        marks = {found[1] for text in numbers if (found := re.search(r"([.,])\d\d?\D*$", text))}
        return self.decimal_mark or (marks.pop() if len(marks) == 1 else ".,")

    @cached_property
    def _date_order(self) -> DateOrder | None:
        orders = {found.order for text in self._values() for found in find_dates(text, 0) if found.order}
        return self.date_order or (orders.pop() if len(orders) == 1 else None)


def read_table(content: bytes, is_heading: Callable[[str], object] = bool) -> Spreadsheet:
    """The table in a CSV file or a workbook. Raises `Unreadable`.

    Its headings are the first row, on any sheet, with the most texts that `is_heading` knows.
    """
    candidates = [
        (sheet, number, _texts(row))
        for sheet in _sheets(content)
        for number, row in enumerate(sheet.rows[:_HEADING_ROWS], 1)
        if any(map(says_something, row))
    ]
    if not candidates:
        raise Unreadable("It is empty.")

    def merit(candidate: tuple[Sheet, int, list[str]]) -> tuple[int, int]:
        known = sum(bool(text and is_heading(text)) for text in candidate[2])
        return known, 0 if known else sum(map(bool, candidate[2]))

    sheet, start, headings = max(candidates, key=merit)
    below = enumerate(sheet.rows[start:], start + 1)
    rows = {number: row for number, row in below if any(map(says_something, row)) and _texts(row) != headings}
    return Spreadsheet(headings, start, rows, sheet.delimiter)


def _sheets(content: bytes) -> list[Sheet]:
    try:
        return read_sheets(content)
    except Unreadable:
        text = decode_text(content)
        # A file of another kind has other control characters too, and no rows to speak of.
        rows = csv_sheets(text)[0].rows if "\0" in text and not _BINARY.search(text) else []
        for number, row in enumerate(rows, 1):
            if column := next((place for place, cell in enumerate(row, 1) if "\0" in cell), None):
                advice = "Take it out, or save the file again as CSV in UTF-8."
                raise Unreadable(f"Row {number}, column {column} has a NUL byte, which is not text. {advice}") from None
        raise


def _texts(row: list[Any]) -> list[str]:
    texts = [" ".join(Spreadsheet.text(cell).split()) if not isinstance(cell, UnstoredFormula) else "" for cell in row]
    while texts and not texts[-1]:
        texts.pop()
    return texts
