"""The tab strip and the toolbar: where their parts lie, and drawing them."""

from __future__ import annotations

import io
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from mocksites.episodes.env.field import Field
from mocksites.episodes.env.pictures import Band, mode_of, pack, stack

STRIP, TOOLBAR = 36, 44
HEIGHT = STRIP + TOOLBAR
Box = tuple[int, int, int, int]

# Dark, so that the row of zeros which `stack` needs is an ordinary border.
_DEEP, _BAR, _RULE = "#1d1f23", "#35383e", "#50545b"
_INK, _FAINT, _OFF = "#eceef1", "#b4b9c1", "#6d727a"
_ACCENT, _SELECTION, _CHIP = "#9cc0fa", "#3a5f9c", "#2c4a78"
_FONTS = ("LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf", "DejaVuSans.ttf")
_WIDEST_TAB, _CLOSABLE_TAB, _WIDEST_CHIP = 236, 84, 190
_SHARPNESS = 4
#: Lines on a grid of 16.
_SIGNS: dict[str, list[tuple[float, ...]]] = {
    "back": [(14, 8, 2, 8), (8, 2, 2, 8, 8, 14)],
    "forward": [(2, 8, 14, 8), (8, 2, 14, 8, 8, 14)],
    "reload": [(14, 2, 14, 6, 10, 6)],
    "close": [(4.5, 4.5, 11.5, 11.5), (11.5, 4.5, 4.5, 11.5)],
    "plus": [(8, 3, 8, 13), (3, 8, 13, 8)],
    "download": [(8, 2, 8, 10), (4.5, 6.5, 8, 10, 11.5, 6.5), (2.5, 11, 2.5, 14, 13.5, 14, 13.5, 11)],
    "folder": [(1.5, 3, 6, 3, 7.5, 5, 14.5, 5, 14.5, 13, 1.5, 13, 1.5, 3)],
    "page": [(3.5, 1.5, 9, 1.5, 12.5, 5, 12.5, 14.5, 3.5, 14.5, 3.5, 1.5), (9, 1.5, 9, 5, 12.5, 5)],
}


class Label(NamedTuple):
    """A tab's title, and its icon as a PNG of 16 pixels."""

    title: str
    icon: bytes | None


class Toolbar(NamedTuple):
    """`download` names the latest one."""

    address: str
    field: Field | None
    can_go_back: bool
    can_go_forward: bool
    download: str | None


class Frame(NamedTuple):
    width: int
    labels: tuple[Label, ...]
    front: int
    toolbar: Toolbar

    def around(self, page: bytes) -> bytes:
        """The screenshot of the whole window, from the page's."""
        mode = mode_of(page)
        return stack(
            [_strip(self.width, self.labels, self.front, mode), _toolbar(self.width, self.toolbar, mode)], page
        )

    def box_of(self, part: str, index: int = 0) -> Box:
        """Where a tab, or a part of the toolbar, is drawn."""
        if part == "tab":
            return _tab_boxes(self.width, len(self.labels))[index]
        left, top, right, bottom = _toolbar_boxes(self.width, self.toolbar.download)[part]
        return left, STRIP + top, right, STRIP + bottom

    def part_at(self, x: float, y: float) -> tuple[str, int] | None:
        """The name of what is drawn there, with a tab's index or the place in the address."""
        if y < STRIP:
            for index, box in enumerate(boxes := _tab_boxes(self.width, len(self.labels))):
                if box[0] <= x < box[2]:
                    return "close" if x >= box[2] - 30 and _is_closable(box, index == self.front) else "tab", index
            return ("new", 0) if 0 <= x - boxes[-1][2] < 36 else None
        for name, box in _toolbar_boxes(self.width, self.toolbar.download).items():
            if box[0] <= x < box[2]:
                field = self.toolbar.field
                return name, _place_at(field, box, x) if field and name == "address" else 0
        return None


def _tab_boxes(width: int, count: int) -> list[Box]:
    each = min(_WIDEST_TAB, (width - 56) // count)
    return [(8 + index * each, 5, 8 + (index + 1) * each, STRIP) for index in range(count)]


def _is_closable(box: Box, is_front: bool) -> bool:
    return box[2] - box[0] >= (48 if is_front else _CLOSABLE_TAB)


def _toolbar_boxes(width: int, download: str | None) -> dict[str, Box]:
    boxes = {name: (6 + 36 * n, 6, 42 + 36 * n, 38) for n, name in enumerate(("back", "forward", "reload"))}
    boxes["files"] = (width - 82, 6, width - 8, 38)
    end = width - 88
    if download and width >= 640:
        boxes["download"] = (end - min(_WIDEST_CHIP, 46 + round(_font(13).getlength(download))), 8, end, 36)
        end = boxes["download"][0] - 8
    return boxes | {"address": (120, 6, end, 38)}


@lru_cache(256)
def _strip(width: int, labels: tuple[Label, ...], front: int, mode: str) -> Band:
    image = Image.new("RGB", (width, STRIP), _DEEP)
    pen, boxes = ImageDraw.Draw(image), _tab_boxes(width, len(labels))
    for index, (label, box) in enumerate(zip(labels, boxes, strict=True)):
        left, top, right, _ = box
        if index == front:
            _round(image, (left, top, right, STRIP + 10), 9, _BAR)
        elif index + 1 != front:
            pen.line((right - 1, 13, right - 1, 28), _RULE)
        if label.icon:
            icon = Image.open(io.BytesIO(label.icon)).convert("RGBA")
            image.paste(icon, (left + 10, 13), icon)
        else:
            _sign(image, "page", left + 10, 13, _FAINT)
        if is_closable := _is_closable(box, index == front):
            _sign(image, "close", right - 24, 13, _FAINT)
        title = _fitted(label.title, 13, right - left - (62 if is_closable else 40))
        pen.text((left + 34, 21), title, _INK if index == front else _FAINT, _font(13), "lm")
    _sign(image, "plus", boxes[-1][2] + 10, 13, _INK)
    return pack(image.convert(mode))


@lru_cache(256)
def _toolbar(width: int, toolbar: Toolbar, mode: str) -> Band:
    image = Image.new("RGB", (width, TOOLBAR), _BAR)
    pen, boxes = ImageDraw.Draw(image), _toolbar_boxes(width, toolbar.download)
    for name, is_on in (("back", toolbar.can_go_back), ("forward", toolbar.can_go_forward), ("reload", True)):
        _sign(image, name, boxes[name][0] + 10, 14, _INK if is_on else _OFF)
    _sign(image, "folder", boxes["files"][0] + 10, 14, _INK)
    pen.text((boxes["files"][0] + 33, 22), "Files", _INK, _font(13), "lm")
    if toolbar.download and (chip := boxes.get("download")):
        _round(image, chip, 14, _CHIP)
        _sign(image, "download", chip[0] + 10, 14, _INK)
        pen.text((chip[0] + 32, 22), _fitted(toolbar.download, 13, _WIDEST_CHIP - 44), _INK, _font(13), "lm")
    left, top, right, bottom = box = boxes["address"]
    _round(image, box, 16, _ACCENT if toolbar.field else _DEEP)
    if toolbar.field:
        _round(image, (left + 2, top + 2, right - 2, bottom - 2), 14, _DEEP)
        _draw_field(image, toolbar.field, box)
    else:
        text = _fitted(toolbar.address or "Type an address", 14, right - left - 32)
        pen.text((left + 16, 22), text, _INK if toolbar.address else _FAINT, _font(14), "lm")
    image = image.convert(mode)
    image.paste((0,) * len(mode), (0, TOOLBAR - 1, width, TOOLBAR))
    return pack(image)


def _text_span(field: Field, box: Box) -> tuple[int, int, float]:
    """Where the text's room begins and ends, and how far it is scrolled to show the caret."""
    left, right = box[0] + 16, box[2] - 16 - (round(_font(13).getlength(field.note)) + 12 if field.note else 0)
    left += 44 if field.purpose == "find" else 0
    right = max(right, left + 8)
    return left, right, max(_font(14).getlength(field.text[: field.caret]) - (right - left) + 2, 0)


def _place_at(field: Field, box: Box, x: float) -> int:
    left, _, scrolled = _text_span(field, box)
    reached = left - scrolled
    for place, letter in enumerate(field.text):
        if reached + (wide := _font(14).getlength(letter)) / 2 > x:
            return place
        reached += wide
    return len(field.text)


def _draw_field(image: Image.Image, field: Field, box: Box) -> None:
    left, right, scrolled = _text_span(field, box)
    line = Image.new("RGB", (right - left, 22), _DEEP)
    pen, font = ImageDraw.Draw(line), _font(14)
    start, end = (font.getlength(field.text[:place]) - scrolled for place in field.span)
    if field.selected:
        pen.rectangle((start, 2, end, 20), _SELECTION)
    hint = "Type an address" if field.purpose == "address" else ""
    pen.text((-scrolled, 11), field.text or hint, _INK if field.text else _FAINT, font, "lm")
    if not field.selected:
        pen.line((end, 3, end, 19), _INK)
    image.paste(line, (left, 11))
    pen = ImageDraw.Draw(image)
    pen.text((box[0] + 16, 22), "Find:" if field.purpose == "find" else "", _ACCENT, font, "lm")
    pen.text((box[2] - 16, 22), field.note, _FAINT, _font(13), "rm")


def _fitted(text: str, size: int, room: int) -> str:
    text, font = " ".join(text[: max(room, 0)].split()), _font(size)
    if not text or font.getlength(text) <= room:
        return text
    text = text[: int(len(text) * room / font.getlength(text)) + 8]
    while text and font.getlength(f"{text}…") > room:
        text = text[:-1]
    return text and f"{text}…"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    return ImageFont.truetype(str(files("reportlab") / "fonts/Vera.ttf"), size, layout_engine=ImageFont.Layout.BASIC)


def _round(image: Image.Image, box: Box, radius: int, colour: str) -> None:
    image.paste(colour, box[:2], _rounded(max(box[2] - box[0], 1), box[3] - box[1], radius))


def _sign(image: Image.Image, name: str, left: int, top: int, colour: str) -> None:
    image.paste(colour, (left, top), _stencil(name))


# Pillow draws shapes with jagged edges, so they are drawn large and made smaller.
@lru_cache(256)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _SHARPNESS, height * _SHARPNESS))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _SHARPNESS, 255)
    return mask.reduce(_SHARPNESS)


@cache
def _stencil(name: str) -> Image.Image:
    mask = Image.new("L", (16 * _SHARPNESS,) * 2)
    pen = ImageDraw.Draw(mask)
    for line in _SIGNS[name]:
        pen.line([_SHARPNESS * length for length in line], 255, 7, "curve")
    if name == "reload":
        pen.arc([_SHARPNESS * length for length in (1.2, 1.2, 14.8, 14.8)], 20, 335, 255, 7)
    return mask.reduce(_SHARPNESS)
