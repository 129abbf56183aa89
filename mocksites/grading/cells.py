"""Comparing a cell, as people write one, with the value that is expected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, get_args

from mocksites.grading.expectations import listed
from mocksites.world.file_contents import Sheet, UnstoredFormula
from mocksites.world.matchers import matches
from mocksites.world.reading.amounts import read_amount
from mocksites.world.reading.dates import (
    DateOrder,
    WrittenDate,
    find_compact_dates,
    find_dates,
    find_days_beside,
    find_short_dates,
)
from mocksites.world.reading.folding import fold
from mocksites.world.reading.stances import MAYBES, blanked
from mocksites.world.reading.times import find_times
from mocksites.world.reading.typed import as_number

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_SHORT_DATE = re.compile(r"(?:[a-z]{3,9}\.?,? )?\d\d?/\d\d?")
_CLOCK = re.compile(r"\d\d:\d\d")
_APPROX = ("approx", "tolerance")
_YES, _NO = ("true", "yes", "y", "✓", "✔", "✅"), ("false", "no", "n", "✗", "✘", "❌")
_UNIT = re.compile(r"(?<=\d) ?([a-z]+?)s?\.?$")
_ANY_UNIT = ("unit", "item", "piece", "pc")
_DOUBTED = re.compile(rf"\?|\b(?:or|not|{MAYBES})\b")
_WITH_ADDRESS = re.compile(r"(?P<name>.+) [(<](?P<box>[\w.+-]+)@[\w.-]+[)>]")
# A date whose cell has lost its format shows as the number of days since this one.
_SERIAL_EPOCH = date(1899, 12, 30)


class Comparison:
    """Compares one sheet's cells, settling 1.234 and 02/03/2026 by how the rest of the sheet is written."""

    def __init__(self, sheet: Sheet, tolerance: Decimal, year: int) -> None:
        self.sheet = sheet
        self.tolerance = tolerance
        self.year = year
        # What was left unsettled, to be told if the comparison fails.
        self.doubt = ""

    def _texts(self) -> Iterator[str]:
        return (fold(cell) for row in self.sheet.rows[:1000] for cell in row if isinstance(cell, str))

    @cached_property
    def decimal_mark(self) -> str:
        numbers = (text for text in self._texts() if read_amount(text))
        marks = {found[1] for text in numbers if (found := re.search(r"([.,])(?:\d\d?|\d{4,})\D*$", text))}
        return marks.pop() if len(marks) == 1 else "," if self.sheet.delimiter == ";" else "."

    @cached_property
    def date_order(self) -> DateOrder | None:
        """That which some date shows, or else that which puts several dates into one month."""
        if orders := {found.order for text in self._texts() for found in self._written(text, None) if found.order}:
            return orders.pop() if len(orders) == 1 else None
        unclear = [text for text in self._texts() if any(len(one.readings) > 1 for one in self._written(text, None))]
        for order in get_args(DateOrder):
            days = {day for text in unclear for found in self._written(text, order) for day in found.readings}
            if len(days) > 1 and len({day.replace(day=1) for day in days}) == 1:
                return "dmy" if order == "dmy" else "mdy"
        return None

    def _written(self, text: str, order: DateOrder | None) -> list[WrittenDate]:
        found = list(find_dates(text, self.year, order))
        return found or (find_short_dates(text, self.year, order) if _SHORT_DATE.fullmatch(text) else [])

    def fits(self, expected: Any, cell: Any, column: str = "") -> bool:
        if isinstance(cell, UnstoredFormula):
            self.doubt = (
                f" The formula {cell.formula} has no stored value: the workbook was saved without being calculated."
            )
            return False
        text = fold(shown(cell))
        if isinstance(expected, dict):
            return all(self._fits_matcher(key, expected, cell, column) for key in expected)
        if isinstance(expected, bool):
            return text in (_YES if expected else _NO)
        if isinstance(expected, int | float) or re.fullmatch(r"-?\d+\.\d+", str(expected)):
            target = as_number(expected)
            return target is not None and any(abs(one - target) <= self.tolerance for one in self.numbers(cell, column))
        if _ISO_DATE.fullmatch(str(expected)):
            return self.dates(text) == [expected]
        if _CLOCK.fullmatch(str(expected)) and _is_time(expected, text):
            return True
        return _is_text(fold(shown(expected)), text)

    def _fits_matcher(self, key: str, pattern: dict[str, Any], cell: Any, column: str) -> bool:
        """Values inside a matcher are read as bare ones are, or {not: 0} would fit a CSV file's "0"."""
        argument = pattern[key]
        if key == "not":
            return not self.fits(argument, cell, column)
        if key in ("one_of", "all_of"):
            return (any if key == "one_of" else all)(self.fits(one, cell, column) for one in listed(argument))
        part = {name: pattern[name] for name in (_APPROX if key in _APPROX else [key]) if name in pattern}
        if key in ("gte", "lte") and _ISO_DATE.fullmatch(str(argument)):
            days = self.dates(fold(shown(cell)))
            return bool(days) and all(matches(part, day) for day in days)
        if key == "equals" and type(argument) in (int, float):
            return as_number(argument) in self.numbers(cell, column)
        numbers = self.numbers(cell, column) if key in (*_APPROX, "gte", "lte") else []
        return matches(part, numbers[0] if numbers else shown(cell))

    def numbers(self, cell: Any, column: str = "") -> list[Decimal]:
        """What a cell can mean as a number. It may repeat the unit that its column's heading names."""
        if not isinstance(cell, str):
            return [number] if (number := as_number(cell)) is not None else []
        text = re.sub(r"^'|^#(?=\d+$)", "", fold(cell))
        text = re.sub(r"^([$€£]) ?\(", r"(\1", text)
        units = [*_ANY_UNIT, *(word.removesuffix("s") for word in re.findall(r"[a-z]+", fold(column)))]
        amount = read_amount(text, self.decimal_mark)
        if amount is None and (unit := _UNIT.search(text)) and unit[1] in units:
            amount = read_amount(text[: unit.start()], self.decimal_mark)
        if amount is None:
            return []
        return [amount.value / 100, amount.value] if amount.percent else [amount.value]

    def dates(self, text: str) -> list[str]:
        # A row that begins with its date may have been commented out.
        if text.startswith("#") or _DOUBTED.search(text):
            return []
        if re.fullmatch(r"[0-9]{5}", text):
            return [str(_SERIAL_EPOCH + timedelta(days=int(text)))]
        written = self._written(text, self.date_order) or find_compact_dates(text)
        written += list(find_days_beside(blanked(text, [(one.start, one.end) for one in written]), written))
        readings = sorted(str(day) for found in written for day in found.readings)
        if len(readings) == 2:
            self.doubt = f" The date {text} could mean {readings[0]} or {readings[1]}."
        return readings


def shown(cell: Any) -> str:
    if isinstance(cell, UnstoredFormula):
        return cell.formula
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    if isinstance(cell, time):
        return cell.isoformat("seconds" if cell.second else "minutes")
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else cell.isoformat() if isinstance(cell, date) else str(cell).strip()


def heading_of(cell: Any) -> str:
    return re.sub(r"[\s_-]+", " ", fold(shown(cell))).strip(" :*")


def _is_text(expected: str, text: str) -> bool:
    """Both are folded. A full stop, a sign before a number, "Vale, Jon" and a name's own address change nothing."""
    if text == expected or not expected:
        return text == expected
    if any(expected in words[:2] and text in words for words in (_YES, _NO)):
        return True
    if (addressed := _WITH_ADDRESS.fullmatch(text)) and any(part in addressed["box"] for part in expected.split()):
        text = addressed["name"]
    first, _, last = expected.partition(" ")
    inverted = f"{last}, {first}" if first.isalpha() and last.isalpha() else expected
    return re.sub(r"^#(?=[a-z]*-?\d+$)|(?<=[a-z])\.$", "", text) in (expected, expected.removesuffix("."), inverted)


def _is_time(expected: str, text: str) -> bool:
    """A time that does not say which half of the day it is in goes by the 24-hour clock."""
    found = next(find_times(text), None)
    is_whole = found is not None and not found.start and text[found.end :] in ("", ".")
    return found is not None and is_whole and f"{min(found.readings):%H:%M}" == expected
