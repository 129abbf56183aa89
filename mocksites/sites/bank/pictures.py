"""Checks and price charts as PNG. What they show is in no text, so it must be read by eye."""

from __future__ import annotations

import io
import math
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from mocksites.sites.bank.wording import ACCENT, FORMATS

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont, ImageFont

CHECK_SIZE = (720, 310)
CHART_SIZE = (860, 420)
_INK, _PEN, _RULE = "#26302c", "#1c3a8a", "#8b9791"
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def spelt_out(number: int) -> str:
    """`one thousand two hundred forty-five`."""
    for size, name in ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            rest = f" {spelt_out(number % size)}" if number % size else ""
            return f"{spelt_out(number // size)} {name}{rest}"
    if number < 20:
        return _UNITS.split()[number]
    return _TENS[number // 10 - 2] + (f"-{spelt_out(number % 10)}" if number % 10 else "")


def check_front(drawer: str, payee: str, cents: int, day: str, number: int | str, memo: str, signer: str) -> bytes:
    """A check. Without a `signer` it is unsigned."""
    picture, pen = _canvas(CHECK_SIZE, "#eef4ea")
    pen.rectangle((6, 6, 713, 303), outline="#9db39a", width=3)
    printed = [(28, 44, drawer, 21), (28, 128, "Pay to the order of", 13), (444, 80, "Date", 13)]
    printed += [(640, 182, "Dollars", 13), (28, 244, "Memo", 13), (640, 42, str(number), 19), (530, 128, "$", 21)]
    for x, y, text, size in printed:
        _write(pen, (x, y), text, size, _INK, room=560)
    for left, right, y in ((480, 690, 85), (145, 515, 133), (28, 630, 187), (72, 340, 249), (420, 690, 249)):
        pen.line((left, y, right, y), _RULE)
    pen.rectangle((548, 102, 690, 137), "#ffffff", _RULE)
    words = f"{spelt_out(cents // 100).capitalize()} and {cents % 100:02}/100"
    written = [(490, 79, FORMATS.day(day) if day else "", 195), (155, 127, payee, 355), (36, 181, words, 585)]
    written += [(557, 128, FORMATS.cents(cents)[1:], 128), (80, 243, memo, 255), (436, 243, signer, 250)]
    for x, y, text, room in written:
        _write(pen, (x, y), text, 22, _PEN, room=room)
    _write(pen, (28, 286), f"|: 000417203 :|   {number}", 17, _INK)
    _write(pen, (420, 264), "Authorized signature", 11, _INK)
    return _png(picture)


def check_back(endorser: str, number: int | str) -> bytes:
    picture, pen = _canvas(CHECK_SIZE, "#f6f6f1")
    pen.rectangle((6, 6, 713, 303), outline="#c9c9bd", width=3)
    _write(pen, (28, 40), "Endorse here", 13, _INK)
    for y, text in ((84, endorser), (124, "For mobile deposit only")):
        _write(pen, (36, y - 6), text, 22, _PEN, room=380)
        pen.line((28, y, 420, y), _RULE)
    _write(pen, (28, 160), "Do not write, stamp or sign below this line", 12, _INK)
    _write(pen, (640, 286), str(number), 14, _INK)
    return _png(picture)


def price_chart(closes: Mapping[str, int]) -> bytes:
    """A line through prices in cents, by the first day of their month, on a scale with some ten rules."""
    picture, pen = _canvas(CHART_SIZE, "#ffffff")
    left, top, right, bottom = 76, 16, CHART_SIZE[0] - 16, CHART_SIZE[1] - 46
    lowest, highest = min(closes.values()), max(closes.values())
    rough = max((highest - lowest) / 11, 1)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    floor, ceiling = (lowest - 1) // step * step, (highest // step + 1) * step

    def height(cents: int) -> float:
        return float(bottom - (bottom - top) * (cents - floor) / (ceiling - floor))

    for mark in range(floor, ceiling + 1, step):
        pen.line((left, height(mark), right, height(mark)), "#d8ddd9")
        pen.text((left - 8, height(mark)), FORMATS.cents(mark), _INK, _font(14), anchor="rm")
    points = []
    for position, (month, cents) in enumerate(closes.items()):
        x = left + (right - left) * (position + 0.5) / len(closes)
        points.append((x, height(cents)))
        pen.line((x, top, x, bottom + 5), "#eceeea")
        pen.text((x, bottom + 22), FORMATS.day(month, "MMM"), _INK, _font(14), anchor="ms")
        pen.text((x, bottom + 38), month[:4], "#5a6560", _font(12), anchor="ms")
    pen.line(points, ACCENT, 3, "curve")
    for x, y in points:
        pen.ellipse((x - 4, y - 4, x + 4, y + 4), "#ffffff", ACCENT, 2)
    return _png(picture)


def _canvas(size: tuple[int, int], color: str) -> tuple[Image, ImageDraw]:
    # Imported late, since it would add to every start.
    import PIL.Image
    import PIL.ImageDraw

    picture = PIL.Image.new("RGB", size, color)
    return picture, PIL.ImageDraw.Draw(picture)


@cache
def _font(size: int) -> FreeTypeFont | ImageFont:
    import PIL.ImageFont

    return PIL.ImageFont.load_default(size)


def _write(pen: ImageDraw, place: tuple[int, int], text: str, size: int, color: str, room: int = 700) -> None:
    """One line, made smaller until it fits in `room`. The font has no accents, so letters go without them."""
    text = unicodedata.normalize("NFKD", " ".join(text[:160].split())).encode("ascii", "ignore").decode()
    while size > 9 and pen.textlength(text, _font(size)) > room:
        size -= 1
    pen.text(place, text, color, _font(size), anchor="ls")


def _png(picture: Image) -> bytes:
    out = io.BytesIO()
    picture.save(out, "PNG", compress_level=3)
    return out.getvalue()
