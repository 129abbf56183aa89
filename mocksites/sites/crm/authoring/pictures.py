"""Pictures for a story's files, as PNG. What they say lies in where things are, and in their colours."""

from collections.abc import Mapping, Sequence
from textwrap import fill

from mocksites.tasks import Picture

_NOTES = ("#fff3a3", "#ffd0dc", "#c9f0c2", "#c5e6ff")
_REGIONS = ("#f4b9a7", "#a9d3ec", "#c3e0a5", "#e9d28a", "#d3bce6")
#: Where the counties of each row meet.
_BORDERS = ((30, 190, 325, 500, 640), (55, 175, 350, 480, 655), (40, 210, 340, 505, 630))


def whiteboard(title: str, columns: Mapping[str, Sequence[str]]) -> bytes:
    """Up to five columns, each with up to eight sticky notes of two short lines."""
    picture, width = Picture(title, "#f7f8f6"), (Picture.WIDTH - 20) // len(columns)
    for place, (heading, notes) in enumerate(columns.items()):
        left, pitch = 10 + width * place, min(84, 410 // max(len(notes), 1))
        picture.text((left + width / 2, 80), heading, 18, face="pen")
        if place:
            picture.line((left - 1, 66), (left + 1, 508), colour="#1d3fa8")
        for row, note in enumerate(notes):
            middle, top = left + width / 2 + len(note) % 5 * 3 - 6, 102 + pitch * row
            picture.box((middle - 72, top), (144, pitch - 6), _NOTES[len(note) % len(_NOTES)])
            picture.text((middle, top + pitch / 2 - 3), fill(note, 16), 15)
    return picture.png(tilt=0.8)


def region_map(title: str, towns: Mapping[str, str]) -> bytes:
    """Up to twelve towns, each in a county of the colour that the legend gives to its value, of up to five."""
    picture, colours = Picture(title), dict(zip(sorted(set(towns.values())), _REGIONS, strict=False))
    for place, (town, value) in enumerate(towns.items()):
        row, column = divmod(place, 4)
        left, right, top = *_BORDERS[row][column : column + 2], 70 + 140 * row
        picture.box((left, top), (right - left, 140), colours[value])
        x, y = (left + right) / 2, top + 45 + place * 7 % 4 * 12
        picture.dot((x, y), 5, "#1f2937")
        picture.text((x, y + 21), town)
    for place, (value, colour) in enumerate(colours.items()):
        picture.box((670, 80 + 40 * place), (22, 22), colour)
        picture.text((700, 91 + 40 * place), value, 15, anchor="lm")
    return picture.png()
