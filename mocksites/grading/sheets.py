"""Comparing a spreadsheet or CSV file with expected rows and cells."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from mocksites.grading.expectations import listed
from mocksites.world.file_contents import Sheet, Unreadable, UnstoredFormula, is_workbook, read_sheets
from mocksites.world.matchers import matches, pair_off
from mocksites.world.reading.amounts import read_amount
from mocksites.world.reading.dates import DateOrder, find_compact_dates, find_dates
from mocksites.world.reading.folding import fold
from mocksites.world.reading.typed import as_number

MAX_ROWS = 5_000
CELL_ADDRESS = re.compile(r"(?:'?(?P<sheet>.+?)'?!)?(?P<column>[A-Z]{1,3})(?P<row>[1-9]\d{0,6})")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_APPROX = ("approx", "tolerance")
_TOTAL = re.compile(r"(grand )?totals?( [a-z]+)?|sum")
_NOTE = re.compile(r"(notes?|n\.?b\.?)(:|$)")
_ALTERNATIVE = re.compile(r"^or\b|\b(alt|alternat\w+|maybe|perhaps|possibly|otherwise|guess|option (2|b))\b")
_QUALIFIER = re.compile(r" ?\((in )?(\$|usd|dollars)\)$| (number|no\.?|#)$")
_NO_HEADING = "\0"
# A date whose cell has lost its format shows as the number of days since this one.
_SERIAL_EPOCH = date(1899, 12, 30)


class _Comparison:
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
        orders = {found.order for text in self._texts() for found in find_dates(text, self.year) if found.order}
        return orders.pop() if len(orders) == 1 else None

    def fits(self, expected: Any, cell: Any) -> bool:
        if isinstance(cell, UnstoredFormula):
            self.doubt = (
                f" The formula {cell.formula} has no stored value: the workbook was saved without being calculated."
            )
            return False
        text = fold(_shown(cell))
        if isinstance(expected, dict):
            return all(self._fits_matcher(key, expected, cell) for key in expected)
        if isinstance(expected, bool):
            return text in (("true", "yes") if expected else ("false", "no"))
        if isinstance(expected, int | float) or re.fullmatch(r"-?\d+\.\d+", str(expected)):
            target = as_number(expected)
            return target is not None and any(abs(one - target) <= self.tolerance for one in self._numbers(cell))
        if _ISO_DATE.fullmatch(str(expected)):
            return self._dates(text) == [expected]
        return text == fold(_shown(expected))

    def _fits_matcher(self, key: str, pattern: dict[str, Any], cell: Any) -> bool:
        """Values inside a matcher are read as bare ones are, or {not: 0} would fit a CSV file's "0"."""
        argument = pattern[key]
        if key == "not":
            return not self.fits(argument, cell)
        if key in ("one_of", "all_of"):
            return (any if key == "one_of" else all)(self.fits(one, cell) for one in listed(argument))
        part = {name: pattern[name] for name in (_APPROX if key in _APPROX else [key]) if name in pattern}
        if key in ("gte", "lte") and _ISO_DATE.fullmatch(str(argument)):
            days = self._dates(fold(_shown(cell)))
            return bool(days) and all(matches(part, day) for day in days)
        if key == "equals" and type(argument) in (int, float):
            return as_number(argument) in self._numbers(cell)
        numbers = self._numbers(cell) if key in (*_APPROX, "gte", "lte") else []
        return matches(part, numbers[0] if numbers else _shown(cell))

    def is_total(self, record: dict[str, Any], records: list[dict[str, Any]]) -> bool:
        """Whether a row is labelled as the total, and has nothing else but true sums of the other rows."""
        labels = [column for column, cell in record.items() if _TOTAL.fullmatch(_heading(cell))]
        others = [other for other in records if other is not record]

        def adds_up(column: str) -> bool:
            total = sum((self._numbers(other[column]) or [Decimal(0)])[0] for other in others)
            return isinstance(record[column], UnstoredFormula) or self.fits(float(total), record[column])

        return bool(labels) and all(
            adds_up(name) for name, cell in record.items() if name not in labels and _shown(cell)
        )

    def _numbers(self, cell: Any) -> list[Decimal]:
        if not isinstance(cell, str):
            return [number] if (number := as_number(cell)) is not None else []
        amount = read_amount(fold(cell).removeprefix("'"), self.decimal_mark)
        if amount is None:
            return []
        return [amount.value / 100, amount.value] if amount.percent else [amount.value]

    def _dates(self, text: str) -> list[str]:
        if text.startswith("#"):  # A row that begins with its date has been commented out.
            return []
        if re.fullmatch(r"[0-9]{5}", text):
            return [str(_SERIAL_EPOCH + timedelta(days=int(text)))]
        written = list(find_dates(text, self.year, self.date_order)) or find_compact_dates(text)
        readings = sorted(str(day) for found in written for day in found.readings)
        if len(readings) == 2:
            self.doubt = f" The date {text} could mean {readings[0]} or {readings[1]}."
        return readings


def _shown(cell: Any) -> str:
    if isinstance(cell, UnstoredFormula):
        return cell.formula
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    if isinstance(cell, time):
        return cell.isoformat("seconds" if cell.second else "minutes")
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else cell.isoformat() if isinstance(cell, date) else str(cell).strip()


def _says_something(cell: Any) -> bool:
    """False for a blank, a rule of dashes or a unit's sign."""
    return any(character.isalnum() for character in _shown(cell))


# Each step's grade, and each mutant in certification, reads the same file again.
_read_small = lru_cache(maxsize=4)(read_sheets)
_SMALL_BYTES = 16_000


def sheets_of(content: bytes, name: str | None) -> list[Sheet]:
    sheets = _read_small(content) if len(content) <= _SMALL_BYTES else read_sheets(content)
    if name is None or not is_workbook(content):
        return sheets
    if named := [sheet for sheet in sheets if fold(sheet.name) == fold(name)]:
        return named
    raise Unreadable(f"It has no sheet {name!r}, only {', '.join(repr(sheet.name) for sheet in sheets)}.")


def mismatch_in_cells(
    content: bytes, cells: dict[str, Any], *, sheet: str | None, tolerance: Decimal, year: int
) -> str | None:
    """Why the cells at addresses such as B2 or Totals!B2 are not as expected, or None."""
    comparisons: dict[str | None, _Comparison] = {}
    for address, expected in cells.items():
        parts = CELL_ADDRESS.fullmatch(address)
        assert parts is not None
        name = parts["sheet"] or sheet
        if name not in comparisons:
            comparisons[name] = _Comparison(sheets_of(content, name)[0], tolerance, year)
        comparison = comparisons[name]
        column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(parts["column"])))
        try:
            cell = comparison.sheet.rows[int(parts["row"]) - 1][column - 1]
        except IndexError:
            cell = None
        if not comparison.fits(expected, cell):
            found = f"holds {_shown(cell)!r}" if _shown(cell) else "is empty"
            return f"Cell {address} {found}, not {expected!r}.{comparison.doubt}"
    return None


def _heading(cell: Any) -> str:
    return re.sub(r"[\s_-]+", " ", fold(_shown(cell))).strip(" :*")


def _headings(row: list[Any], wanted: list[str]) -> list[str]:
    """A line's headings. “Total (USD)” or “Order number” stands for a wanted one that the line otherwise lacks."""
    written = [_heading(cell) for cell in row]
    lacking = {*wanted} - {*written}
    return [bare if one not in wanted and (bare := _QUALIFIER.sub("", one)) in lacking else one for one in written]


def _total_label(line: list[Any]) -> dict[str, Any]:
    """A row's label as the total, under no heading, since it may stand in a column that nobody asked about."""
    return {_NO_HEADING: "total"} if any(_TOTAL.fullmatch(_heading(cell)) for cell in line) else {}


def _is_note(record: dict[str, Any]) -> bool:
    """Whether a line is labelled as a note, or is a sentence that stands alone in a table of several columns."""
    texts = [fold(_shown(cell)) for cell in record.values() if _shown(cell)]
    is_sentence = len(record) > len(texts) == 1 and texts[0].endswith(".") and len(texts[0].split()) > 4
    return is_sentence or bool(_NOTE.match(texts[0]))


def _rival_lines(sheets: list[Sheet], table: Sheet, headings: list[str]) -> Iterator[list[Any]]:
    """What other sheets with the same headings add to a table, in its order of columns. Workings have other ones."""
    known = {tuple(_shown(cell) for cell in line if _shown(cell)) for line in table.rows}
    for sheet in (sheet for sheet in sheets if sheet is not table):
        for number, row in enumerate(sheet.rows[:100]):
            theirs = _headings(row, headings)
            if {*theirs, ""} == {*headings, ""}:
                for line in sheet.rows[number + 1 :]:
                    cells = dict(zip(theirs, line, strict=False))
                    moved = [cells.get(heading) if heading else None for heading in headings]
                    if tuple(_shown(cell) for cell in moved if _shown(cell)) not in known:
                        yield moved
                break


def _find_table(sheets: list[Sheet], columns: list[str], *, keyed: bool) -> tuple[Sheet, list[dict[str, Any]]]:
    """The rows under the first line that has every column's heading, so that titles above it do no harm.

    A `keyed` table gives one answer for each key, so it may keep no others in a further column or sheet.
    """
    wanted = [_heading(column) for column in columns]
    fewest = columns
    for sheet in sheets:
        for number, row in enumerate(sheet.rows[:100]):
            headings = _headings(row, wanted)
            absent = [column for column, heading in zip(columns, wanted, strict=True) if heading not in headings]
            fewest = min(fewest, absent, key=len)
            if absent:
                continue
            if repeated := [heading for heading in wanted if headings.count(heading) > 1]:
                raise Unreadable(f"It has the column {repeated[0]!r} more than once.")
            places = {column: headings.index(heading) for column, heading in zip(columns, wanted, strict=True)}
            lines = [line for line in sheet.rows[number + 1 :] if _headings(line, wanted) != headings]
            if keyed:
                if hedges := [one for one in headings if one not in wanted and _ALTERNATIVE.search(one)]:
                    raise Unreadable(f"Its column {hedges[0]!r} offers other answers.")
                lines += _rival_lines(sheets, sheet, headings)
            records = [{name: line[at] if at < len(line) else None for name, at in places.items()} for line in lines]
            return sheet, [
                record | _total_label(line)
                for record, line in zip(records, lines, strict=True)
                if any(map(_says_something, record.values()))
            ]
    raise Unreadable(f"It has no column headed {', '.join(map(repr, fewest))}.")


def mismatch_in_rows(
    sheets: list[Sheet],
    rows: list[dict[str, Any]],
    *,
    key: str | None,
    ordered: bool,
    other_rows: bool,
    tolerance: Decimal,
    year: int,
) -> str | None:
    """Why the table does not consist of `rows`, each a mapping from column heading to value, or None."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    table, records = _find_table(sheets, columns, keyed=bool(key))
    if len(records) > MAX_ROWS:
        raise Unreadable(f"Its table is over the limit of {MAX_ROWS:,} rows.")
    comparison = _Comparison(table, tolerance, year)

    def fits(row: dict[str, Any], record: dict[str, Any]) -> bool:
        return all(comparison.fits(expected, record[column]) for column, expected in row.items())

    pairs = pair_off(rows, records, fits)
    spare = [record for index, record in enumerate(records) if index not in pairs]
    while spare and spare[-1] is records[-1] and _is_note(spare[-1]):
        spare, records = spare[:-1], records[:-1]
    spare = spare[:-1] if spare and comparison.is_total(spare[-1], records) else spare
    for index, row in enumerate(rows):
        if index not in pairs.values():
            nearest = max(spare, key=lambda one: sum(fits({name: row[name]}, one) for name in row), default=None)
            comparison.doubt = ""
            wrong = {name: nearest[name] for name in row if not fits({name: row[name]}, nearest)} if nearest else {}
            return f"It has no row {row!r}.{f' The nearest has {_row(wrong)}.' if wrong else ''}{comparison.doubt}"
    if spare and not other_rows:
        return f"It has {len(spare)} more than the {len(rows)} expected rows, such as {_row(spare[0])}."
    if key and (rival := next((one for one in spare if any(fits({key: row[key]}, one) for row in rows)), None)):
        return f"It has a second row for the same {key}: {_row(rival)}."
    remaining = iter(records)
    if ordered and not all(any(fits(row, record) for record in remaining) for row in rows):
        return "It has the right rows in another order."
    return None


def _row(record: dict[str, Any]) -> str:
    return repr({column: _shown(cell)[:80] for column, cell in record.items() if column != _NO_HEADING})
