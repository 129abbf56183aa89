"""Pictures for a story's people to send. They are PNG files, so no page or file gives their facts as text."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

Point = tuple[float, float]
_INK, _RULE, _PEN = "#1f2937", "#9ca3af", "#1d3fa8"
_FACES = {"plain": "notos", "bold": "notosbo", "pen": "notosit"}
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 80, 860, 70, 420
_TABLE_LEFT, _TABLE_TOP, _TABLE_BOTTOM = 40, 70, 500


class Picture:
    """880 by 520 pixels, which a preview shows whole in a window of 1280 by 800. Places count from the top left."""

    WIDTH, HEIGHT = 880, 520

    def __init__(self, title: str, paper: str = "#ffffff") -> None:
        from PIL import Image, ImageDraw  # Slow to import, and most tasks have no picture.

        self._image = Image.new("RGB", (self.WIDTH, self.HEIGHT), paper)
        self._draw = ImageDraw.Draw(self._image)
        self.text((40, 34), title, 22, face="bold", anchor="lm")

    def text(
        self, at: Point, words: object, size: int = 17, *, face: str = "plain", anchor: str = "mm", colour: str = ""
    ) -> None:
        """`face` is `plain`, `bold`, or `pen` for what is written in. `anchor` is Pillow's: `lm` sets it from `at`."""
        ink, align = colour or (_PEN if face == "pen" else _INK), "center" if anchor == "mm" else "left"
        self._draw.text(at, str(words), ink, _font(face, size), anchor, align=align)

    def box(self, at: Point, size: Point, fill: str, label: str = "") -> None:
        """`at` is its top left corner. A label may have several lines."""
        (left, top), (width, height) = at, size
        self._draw.rectangle((left, top, left + width, top + height), fill, "#64748b")
        self.text((left + width / 2, top + height / 2), label)

    def dot(self, at: Point, radius: float, fill: str) -> None:
        self._draw.ellipse((at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius), fill)

    def line(self, *points: Point, colour: str = _INK, width: int = 2) -> None:
        self._draw.line(points, colour, width, "curve")

    def key(self, colours: Mapping[str, str]) -> None:
        """Say along the bottom what each colour stands for."""
        left = 40.0
        for label, colour in colours.items():
            self.box((left, 485), (20, 20), colour)
            self.text((left + 28, 495), label, anchor="lm")
            left += 60 + _font("plain", 17).getlength(label)

    def table(self, widths: Mapping[str, int], rows: Sequence[Sequence[object]], *, printed: int = 1) -> None:
        """Rule a form with these headings, of which the first `printed` columns are typed and the rest written in.

        A tuple is a correction: all but its last value are struck out.
        """
        edges = list(accumulate(widths.values(), initial=_TABLE_LEFT))
        height = min((_TABLE_BOTTOM - _TABLE_TOP) // (len(rows) + 1), 48)
        bottom = _TABLE_TOP + height * (len(rows) + 1)
        for edge in edges:
            self.line((edge, _TABLE_TOP), (edge, bottom), colour=_RULE, width=1)
        for y in range(_TABLE_TOP, bottom + 1, height):
            self.line((edges[0], y), (edges[-1], y), colour=_RULE, width=1)
        for number, row in enumerate([list(widths), *rows]):
            for column, value in enumerate(row):
                face = "bold" if not number else "plain" if column < printed else "pen"
                self._enter((edges[column] + 12, _TABLE_TOP + height * (number + 0.5)), value, face)

    def chart(self, labels: Sequence[str], lines: Mapping[str, Sequence[float]], scale: range) -> None:
        """Draw a line of values for each colour, over a grid with a rule at each value of `scale`."""

        def place(number: int, value: float) -> Point:
            across, up = (number + 0.5) / len(labels), (value - scale[0]) / (scale[-1] - scale[0])
            return _PLOT_LEFT + across * (_PLOT_RIGHT - _PLOT_LEFT), _PLOT_BOTTOM - up * (_PLOT_BOTTOM - _PLOT_TOP)

        for value in scale:
            y = place(0, value)[1]
            self.line((_PLOT_LEFT, y), (_PLOT_RIGHT, y), colour=_RULE, width=1)
            self.text((_PLOT_LEFT - 10, y), value, anchor="rm")
        for number, label in enumerate(labels):
            x = place(number, 0)[0]
            self.line((x, _PLOT_TOP), (x, _PLOT_BOTTOM), colour="#e5e7eb", width=1)
            self.text((x, _PLOT_BOTTOM + 28), label, 15)
        for colour, values in lines.items():
            self.line(*(points := [place(*pair) for pair in enumerate(values)]), colour=colour, width=3)
            for point in points:
                self.dot(point, 5, colour)

    def png(self, tilt: float = 0) -> bytes:
        """The file. `tilt` turns it by so many degrees, as a scanner does."""
        from PIL import Image

        turned = self._image.rotate(tilt, Image.Resampling.BILINEAR, fillcolor="#6b7280") if tilt else self._image
        file = io.BytesIO()
        turned.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _enter(self, at: Point, value: object, face: str) -> None:
        (x, y), size = at, 21 if face == "pen" else 17
        *struck, last = value if isinstance(value, tuple) else (value,)
        for old in struck:
            width = _font(face, size).getlength(str(old))
            self.text((x, y), old, size, face=face, anchor="lm")
            self.line((x - 5, y + 4), (x + width + 5, y - 2), colour=_PEN, width=3)
            x += width + 20
        self.text((x, y), last, size, face=face, anchor="lm")


@cache
def _font(face: str, size: int) -> FreeTypeFont:
    """From a package, since the host's fonts differ."""
    import pymupdf_fonts
    from PIL import ImageFont

    return ImageFont.truetype(
        io.BytesIO(pymupdf_fonts.myfont(_FACES[face])), size, layout_engine=ImageFont.Layout.BASIC
    )
