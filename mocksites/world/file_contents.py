"""Reading a file's bytes as text, JSON or sheets. The kind comes from the content, since names lie."""

from __future__ import annotations

import codecs
import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

MAX_UNPACKED_BYTES = 32 * 2**20
MAX_CELLS = 500_000
MAX_PDF_PAGES = 200
MAX_PDF_DRAWING_BYTES = 2 * 2**20

_DELIMITERS = ",;\t|"
# Beautiful Soup takes an empty result for a failure.
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Unreadable(Exception):
    """The file cannot be read in the way that is asked for. The message says why, for a verdict or a page."""


@dataclass(frozen=True)
class UnstoredFormula:
    """A formula in a workbook that was written by a library and never calculated."""

    formula: str


@dataclass(frozen=True)
class Sheet:
    """A workbook's sheet, or the rows of a CSV file as one `delimiter` parts them."""

    name: str
    rows: list[list[Any]]
    delimiter: str = ""


def says_something(cell: Any) -> bool:
    """False for a blank, a rule of dashes or a unit's sign."""
    return cell is not None and any(character.isalnum() for character in str(cell))


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def _is_pdf(content: bytes) -> bool:
    return content.lstrip().startswith(b"%PDF-")


def decode_text(content: bytes) -> str:
    """Bytes as text: in the encoding that a byte-order mark names, else UTF-8, else as Western Windows saves it.

    Line endings are kept. Latin-1 takes any bytes, so nothing is left to a guess that could differ between machines.
    """
    from bs4 import UnicodeDammit  # Slow to import, and most episodes read no file.

    if content in _EMPTY_FILES:
        return ""
    return str(UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup)


def read_text(content: bytes) -> str:
    """The text of a PDF, an xlsx workbook or a text file, with `\\n` between lines. Raises `Unreadable`."""
    if _is_pdf(content):
        return _pdf_text(content)
    if is_workbook(content):
        rows = [row for sheet in _workbook(content) for row in sheet.rows]
        return "\n".join("\t".join(str(cell) for cell in row if cell is not None) for row in rows)
    return _plain_text(content)


def read_json(content: bytes) -> Any:
    try:
        return json.loads(_plain_text(content))
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"It is not JSON: {error}.") from None


def read_sheets(content: bytes) -> list[Sheet]:
    """A workbook's sheets, or a CSV file as each delimiter would part it, likeliest first."""
    if is_workbook(content):
        return _workbook(content)
    if _is_pdf(content):
        raise Unreadable("It is a PDF, not a spreadsheet.")
    return csv_sheets(_plain_text(content))


def csv_sheets(text: str) -> list[Sheet]:
    text, delimiters = _with_newlines(text), _DELIMITERS
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, delimiters = text[declared.end() :], declared[1]
    if sum(map(text.count, "\n" + delimiters)) > MAX_CELLS:
        raise Unreadable(f"It is over the limit of {MAX_CELLS:,} cells.")
    try:
        sheets = [
            Sheet("", list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)), mark)
            for mark in delimiters
        ]
    except (csv.Error, ValueError) as error:
        raise Unreadable(f"It is not CSV: {error}.") from None
    # On a tie the comma loses, as it may be the decimal mark.
    return sorted(sheets, key=lambda sheet: (-sum(len(row) > 1 for row in sheet.rows), sheet.delimiter == ","))


def _plain_text(content: bytes) -> str:
    if "\0" in (text := decode_text(content)):
        raise Unreadable("It is not text, a PDF or an xlsx workbook.")
    return _with_newlines(text)


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def pdf_pages(content: bytes, chosen: slice = slice(None)) -> Sequence[Any]:
    """The chosen pages as pypdf reads them, once they are known to be within the limits."""
    from pypdf import PdfReader  # Slow to import, and most episodes read no file.

    pages = PdfReader(io.BytesIO(content)).pages[chosen]
    if len(pages) > MAX_PDF_PAGES:
        raise Unreadable(f"It is over the limit of {MAX_PDF_PAGES} pages.")
    # A few packed bytes can hold minutes' worth of drawing commands.
    sizes = (len(drawing.get_data()) for page in pages if (drawing := page.get_contents()) is not None)
    if any(total > MAX_PDF_DRAWING_BYTES for total in accumulate(sizes)):
        raise Unreadable(f"Its pages unpack to more than the limit of {MAX_PDF_DRAWING_BYTES // 2**20} MB.")
    return pages


def _pdf_text(content: bytes) -> str:
    try:
        return "\n".join(page.extract_text() for page in pdf_pages(content))
    except Unreadable:
        raise
    except Exception as error:  # The agent chose these bytes, and a parser can fail on them in any way.
        raise Unreadable(f"It is not a readable PDF: {error}.") from None


def open_workbook(content: bytes, *, stored: bool = True) -> Any:
    """The workbook as openpyxl reads it, with the `stored` results of its formulas or else the formulas."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Unreadable(f"It unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
    return load_workbook(io.BytesIO(content), read_only=True, data_only=stored)


def _workbook(content: bytes) -> list[Sheet]:
    try:
        stored, written = _cells(content, stored=True), _cells(content, stored=False)
    except Unreadable:
        raise
    except Exception as error:  # As for a PDF.
        raise Unreadable(f"It is not a readable xlsx workbook: {error}.") from None
    return [
        Sheet(name, [list(map(_value, *pair)) for pair in zip(rows, written[name], strict=True)])
        for name, rows in stored.items()
    ]


def _value(stored: Any, written: Any) -> Any:
    # A calculated formula whose result is empty text has the type "str".
    if stored.value is None and written.data_type == "f" and stored.data_type != "str":
        return UnstoredFormula(str(getattr(written.value, "text", written.value)))
    return stored.value


def _cells(content: bytes, *, stored: bool) -> dict[str, list[tuple[Any, ...]]]:
    sheets: dict[str, list[tuple[Any, ...]]] = {}
    count = 0
    with warnings.catch_warnings(action="ignore"):
        for sheet in open_workbook(content, stored=stored).worksheets:
            sheet.reset_dimensions()  # Writers often declare them wrongly.
            rows = sheets[sheet.title] = []
            for row in sheet.iter_rows(min_row=1, min_col=1):
                count += len(row) + 1
                if count > MAX_CELLS:
                    raise Unreadable(f"It is over the limit of {MAX_CELLS:,} cells.")
                rows.append(row)
    return sheets
