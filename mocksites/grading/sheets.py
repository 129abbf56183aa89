"""Comparing a spreadsheet or CSV file with expected rows and cells."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from mocksites.grading.cells import Comparison, heading_of, shown
from mocksites.grading.guesses import guess_beside
from mocksites.world.file_contents import Sheet, Unreadable, UnstoredFormula, is_workbook, read_sheets, says_something
from mocksites.world.matchers import pair_off
from mocksites.world.reading.folding import fold

MAX_ROWS = 5_000
CELL_ADDRESS = re.compile(r"(?:'?(?P<sheet>.+?)'?!)?(?P<column>[A-Z]{1,3})(?P<row>[1-9]\d{0,6})")
_TOTAL = re.compile(r"((grand |sub ?)?totals?|sum( of)?|overall|altogether)( [a-z]+){0,3}( \((\d+ )?[a-z$ ]+\))?")
_NOTE = re.compile(r"(notes?|n\.?b\.?)(:|$)")
_UNITS = r"\$|us\$|usd|dollars|days|hours|miles|units|yyyy mm dd|hh:mm"
_QUALIFIER = re.compile(rf" ?[(\[](in )?({_UNITS})[)\]]$|,? (in )?(\$|usd|dollars)$| (number|no\.?|#|name)$")
_NO_HEADING = "\0"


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
    comparisons: dict[str | None, Comparison] = {}
    for address, expected in cells.items():
        parts = CELL_ADDRESS.fullmatch(address)
        assert parts is not None
        name = parts["sheet"] or sheet
        if name not in comparisons:
            comparisons[name] = Comparison(sheets_of(content, name)[0], tolerance, year)
        comparison = comparisons[name]
        column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(parts["column"])))
        try:
            cell = comparison.sheet.rows[int(parts["row"]) - 1][column - 1]
        except IndexError:
            cell = None
        if not comparison.fits(expected, cell):
            found = f"holds {shown(cell)!r}" if shown(cell) else "is empty"
            return f"Cell {address} {found}, not {expected!r}.{comparison.doubt}"
    return None


def _headings(row: list[Any], wanted: list[str]) -> list[str]:
    """A line's headings. “Total (USD)” or “Order number” stands for a wanted one that the line otherwise lacks."""
    written = [heading_of(cell) for cell in row]
    lacking = {*wanted} - {*written}
    return [bare if one not in wanted and (bare := _QUALIFIER.sub("", one)) in lacking else one for one in written]


def _total_label(line: list[Any]) -> dict[str, Any]:
    """A row's label as the total, under no heading, since it may stand in a column that nobody asked about."""
    return {_NO_HEADING: "total"} if any(_TOTAL.fullmatch(heading_of(cell)) for cell in line) else {}


def _is_total(comparison: Comparison, record: dict[str, Any], records: list[dict[str, Any]]) -> bool:
    """Whether a row is labelled as the total, and has nothing else but true sums of the other rows."""
    labels = [column for column, cell in record.items() if _TOTAL.fullmatch(heading_of(cell))]
    others = [other for other in records if other is not record]

    def adds_up(column: str) -> bool:
        total = sum((comparison.numbers(other[column], column) or [Decimal(0)])[0] for other in others)
        return isinstance(record[column], UnstoredFormula) or comparison.fits(float(total), record[column], column)

    filled = (name for name, cell in record.items() if name not in labels and says_something(cell))
    return bool(labels) and all(map(adds_up, filled))


def _is_note(record: dict[str, Any]) -> bool:
    """Whether a line is labelled as a note, or is a sentence that stands alone in a table of several columns."""
    texts = [fold(shown(cell)) for cell in record.values() if shown(cell)]
    is_sentence = len(record) > len(texts) == 1 and texts[0].endswith(".") and len(texts[0].split()) > 4
    return is_sentence or bool(_NOTE.match(texts[0]))


def _rival_lines(sheets: list[Sheet], table: Sheet, headings: list[str]) -> Iterator[list[Any]]:
    """What other sheets with the same headings add to a table, in its order of columns. Workings have other ones."""
    known = {tuple(shown(cell) for cell in line if shown(cell)) for line in table.rows}
    for sheet in (sheet for sheet in sheets if sheet is not table):
        for number, row in enumerate(sheet.rows[:100]):
            theirs = _headings(row, headings)
            if {*theirs, ""} == {*headings, ""}:
                for line in sheet.rows[number + 1 :]:
                    cells = dict(zip(theirs, line, strict=False))
                    moved = [cells.get(heading) if heading else None for heading in headings]
                    if tuple(shown(cell) for cell in moved if shown(cell)) not in known:
                        yield moved
                break


def _find_table(sheets: list[Sheet], columns: list[str]) -> tuple[Sheet, list[str], list[list[Any]]]:
    """The first line that has every column's heading, so that titles above it do no harm, and the lines under it."""
    wanted = [heading_of(column) for column in columns]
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
            return sheet, headings, [line for line in sheet.rows[number + 1 :] if _headings(line, wanted) != headings]
    raise Unreadable(f"It has no column headed {', '.join(map(repr, fewest))}.")


def _records(lines: list[list[Any]], places: dict[str, int]) -> list[dict[str, Any]]:
    records = ({name: line[at] if at < len(line) else None for name, at in places.items()} for line in lines)
    return [
        record | _total_label(line)
        for record, line in zip(records, lines, strict=True)
        if any(map(says_something, record.values()))
    ]


def mismatch_in_rows(
    sheets: list[Sheet],
    rows: list[dict[str, Any]],
    *,
    key: str | None,
    ordered: bool,
    other_rows: bool,
    tolerance: Decimal,
    year: int,
    prose: Sequence[str] = (),
) -> str | None:
    """Why the table does not consist of `rows`, each a mapping from column heading to value, or None.

    One with a `key` gives one answer for each, so it may keep no others beside it, or in the `prose` around it.
    """
    columns = list(dict.fromkeys(column for row in rows for column in row))
    table, headings, lines = _find_table(sheets, columns)
    places = {column: headings.index(heading_of(column)) for column in columns}
    lines += _rival_lines(sheets, table, headings) if key else ()
    records = _records(lines, places)
    if len(records) > MAX_ROWS:
        raise Unreadable(f"Its table is over the limit of {MAX_ROWS:,} rows.")
    comparison = Comparison(table, tolerance, year)
    if key:
        answers = [place for column, place in places.items() if column != key]
        body = [line for line in lines if any(not _is_note(record) for record in _records([line], places))]
        own = {(id(line), place) for line in body for place in places.values()}
        around = (line for sheet in sheets for line in sheet.rows)
        notes = [shown(cell) for line in around for at, cell in enumerate(line) if (id(line), at) not in own]
        if guess := guess_beside(comparison, headings, body, places[key], answers, [*notes, *prose]):
            return guess

    def fits(row: dict[str, Any], record: dict[str, Any]) -> bool:
        return all(comparison.fits(expected, record[column], column) for column, expected in row.items())

    pairs = pair_off(rows, records, fits)
    spare = [record for index, record in enumerate(records) if index not in pairs]
    while spare and spare[-1] is records[-1] and _is_note(spare[-1]):
        spare, records = spare[:-1], records[:-1]
    spare = spare[:-1] if spare and _is_total(comparison, spare[-1], records) else spare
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
    return repr({column: shown(cell)[:80] for column, cell in record.items() if column != _NO_HEADING})
