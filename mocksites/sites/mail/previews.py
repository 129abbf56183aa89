"""An attachment as text, tables or pictures, since a browser that an agent drives has no viewer for it."""

import csv
import io
import zipfile
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

MAX_PAGES, MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 20, 500, 40, 200_000
_MAX_UNPACKED_BYTES = 20_000_000
_MAX_PICTURES, _MAX_PIXELS, _SHOWN_PIXELS = 8, 20_000_000, (1600, 2400)


@dataclass(frozen=True)
class Page:
    """A page of text with a number of `pictures`, or a sheet of rows."""

    title: str = ""
    text: str = ""
    rows: list[list[str]] = field(default_factory=list)
    shortened: bool = False
    pictures: int = 0


def preview(kind: str, content: bytes) -> list[Page]:
    """The pages to show for a file of an `Attachment.kind`. There are none if it cannot be read."""
    readers = {"pdf": _pdf, "sheet": _workbook, "csv": _csv, "text": _text}
    try:
        return readers[kind](content) if kind in readers else []
    except Exception:  # the parsers raise all sorts for a damaged file
        return []


def _decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def _text(content: bytes) -> list[Page]:
    text = _decoded(content)
    return [Page(text=text[:MAX_CHARACTERS], shortened=len(text) > MAX_CHARACTERS)]


def _grid(title: str, rows: list[list[str]]) -> Page:
    width = max((number for row in rows for number, cell in enumerate(row, 1) if cell), default=0)
    shown = min(width, MAX_COLUMNS)
    padded = [(row + [""] * shown)[:shown] for row in rows[:MAX_ROWS]]
    return Page(title, rows=padded, shortened=len(rows) > MAX_ROWS or width > MAX_COLUMNS)


def _csv(content: bytes) -> list[Page]:
    text = _decoded(content)
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    return [_grid("", list(islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), MAX_ROWS + 1)))]


def _workbook(content: bytes) -> list[Page]:
    import openpyxl  # slow to import, and most episodes never need it

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
            return []
    pages = []
    for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets[:MAX_PAGES]:
        rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True), MAX_ROWS + 1)
        pages.append(_grid(sheet.title, [["" if cell is None else str(cell) for cell in row] for row in rows]))
    return pages


def _pdf(content: bytes) -> list[Page]:
    import pypdf  # slow to import, and most episodes never need it

    pages = pypdf.PdfReader(io.BytesIO(content)).pages
    return [
        Page(
            f"Page {number} of {len(pages)}",
            page.extract_text(extraction_mode="layout")[:MAX_CHARACTERS] if "/Contents" in page else "",
            shortened=number == MAX_PAGES < len(pages),
            pictures=len(_picture_names(page)),
        )
        for number, page in enumerate(islice(pages, MAX_PAGES), 1)
    ]


def _picture_names(page: Any) -> list[str]:
    """Those of a PDF page's own pictures that are small enough to decode."""
    resources = page["/Resources"] if "/Resources" in page else {}  # noqa: SIM401 (only indexing follows references)
    if "/XObject" not in resources:
        return []
    found = {name: reference.get_object() for name, reference in resources["/XObject"].items()}
    pictures = {name: one for name, one in found.items() if one.get("/Subtype") == "/Image"}
    return [name for name, one in pictures.items() if one["/Width"] * one["/Height"] <= _MAX_PIXELS][:_MAX_PICTURES]


def pdf_picture(content: bytes, page_number: int, number: int) -> bytes | None:
    """A picture of a PDF's page as PNG, if it can be read. Both are counted from 1."""
    import pypdf

    if not (1 <= page_number <= MAX_PAGES and number >= 1):
        return None
    out = io.BytesIO()
    try:
        page = pypdf.PdfReader(io.BytesIO(content)).pages[page_number - 1]
        picture = page.images[_picture_names(page)[number - 1]].image
        if picture is None or picture.width * picture.height > _MAX_PIXELS:
            return None
        picture.thumbnail(_SHOWN_PIXELS)
        picture.convert("RGBA").save(out, "PNG", compress_level=1)
    except Exception:  # as in `preview`
        return None
    return out.getvalue()
