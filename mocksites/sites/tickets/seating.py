"""A seat map's seats, which are derived and never stored: their ids, numbers, prices and places in the plane."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from math import atan2, dist, floor, remainder, tau
from string import ascii_uppercase
from typing import NamedTuple

from mocksites.kit import Invalid, Record, join_path, list_of, record_of, text_of
from mocksites.sites.tickets.given import number_of
from mocksites.sites.tickets.records import ChosenSeat

WIDTH, HEIGHT = 1200, 900
MOST_SEATS = 60_000
_USUAL_COLOR = "#5b6ee1"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    label: str = ""

    @classmethod
    def read(cls, given: object) -> Box:
        record = record_of(given)
        x, y, width, height = (number_of(record.get(side)) for side in ("x", "y", "width", "height"))
        return cls(x, y, width, height, text_of(record.get("label")))

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class Seat(NamedTuple):
    """`depth` counts rows from the front and `place` positions from the left, from 0. An aisle takes up a position."""

    id: str
    section: str
    row: str
    number: int
    cents: int
    depth: int
    place: int
    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.section}, row {self.row}, seat {self.number}"

    @property
    def chosen(self) -> ChosenSeat:
        """As a cart or an order has it."""
        price = self.cents // 100
        return {"id": self.id, "section": self.section, "row": self.row, "seatNumber": self.number, "price": price}


class Section(NamedTuple):
    """`top` is the width of its front edge, and each of its `rows` runs from left to right."""

    id: str
    name: str
    color: str
    ticket_type: str
    box: Box
    top: float
    rows: tuple[tuple[Seat, ...], ...]

    @property
    def seats(self) -> list[Seat]:
        return [seat for row in self.rows for seat in row]


class Plan:
    """A seat map, worked out. It is shared, so do not change it."""

    def __init__(self, seat_map: Record) -> None:
        self.stage = Box.read(seat_map.get("stage"))
        self.landmarks = [Box.read(one) for one in list_of(seat_map.get("landmarks"))]
        self.pillars = [Box.read(one) for one in list_of(seat_map.get("pillars"))]
        self.sections = [_section(record_of(one), n) for n, one in enumerate(list_of(seat_map.get("sections")), 1)]

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.id: seat for section in self.sections for seat in section.seats}

    def distance(self, seat: Seat) -> float:
        """From the middle of the stage."""
        return dist((seat.x, seat.y), self.stage.centre)

    def shadows(self) -> Iterator[tuple[float, float, float]]:
        """For each pillar, as seen from the middle of the stage: its direction, half its angle and its distance."""
        for pillar in self.pillars:
            away = dist(pillar.centre, self.stage.centre)
            yield self._direction(*pillar.centre), atan2(pillar.width / 2, away), away

    def clearance(self, seat: Seat) -> float:
        """How far a seat lies outside the nearest pillar's shadow. Inside one, it is negative."""
        reach, direction = self.distance(seat), self._direction(seat.x, seat.y)
        margins = (
            max((abs(remainder(direction - middle, tau)) - half) * reach, away - reach)
            for middle, half, away in self.shadows()
        )
        return min(margins, default=WIDTH)

    def _direction(self, x: float, y: float) -> float:
        return atan2(y - self.stage.centre[1], x - self.stage.centre[0])


def seat_numbers(count: int, numbering: str) -> list[int]:
    """Those of a row, from left to right."""
    numbers = list(range(1, count + 1))
    if numbering == "left_to_right":
        return numbers
    return numbers[::-1] if numbering == "right_to_left" else numbers[::2][::-1] + numbers[1::2]


def row_name(depth: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, letter = divmod(depth, len(ascii_uppercase))
    return (row_name(before - 1) if before else "") + ascii_uppercase[letter]


def row_price(section: Record, depth: int) -> float:
    """Before it is rounded to whole dollars."""
    prices, last = record_of(section.get("priceRange")), _size(section)[0] - 1
    lowest = max(number_of(prices.get("min")), 0)
    highest = max(number_of(prices.get("max"), lowest), 0)
    step = last - depth if section.get("dearestFirst") else depth
    return lowest + (highest - lowest) * step / max(last, 1)


def _size(section: Record) -> tuple[int, int]:
    rows, width = (max(int(number_of(section.get(name))), 0) for name in ("rows", "seatsPerRow"))
    return (rows, width) if rows and width else (0, 0)


def _section(record: Record, position: int) -> Section:
    key = text_of(record.get("id")) or f"section{position}"
    name, box, (depths, count) = (
        text_of(record.get("displayName")) or key,
        Box.read(record.get("bounds")),
        _size(record),
    )
    top = number_of(record.get("trapezoidTop")) if record.get("shape") == "trapezoid" else 0
    top = box.width if top <= 0 else top * box.width if top <= 1 else top
    aisle = int(number_of(record.get("aisleAfter")))
    places = [place + (0 < aisle <= place) for place in range(count)]
    numbers = seat_numbers(count, text_of(record.get("numbering")))
    rows = []
    for depth in range(depths):
        row, down = row_name(depth), (depth + 0.5) / depths
        width, y = top + (box.width - top) * down, box.y + box.height * down
        left, pitch = box.centre[0] - width / 2, width / (places[-1] + 1)
        cents = 100 * floor(row_price(record, depth) + 0.5)
        rows.append(
            tuple(
                Seat(f"{key}_{row}{number}", name, row, number, cents, depth, place, left + pitch * (place + 0.5), y)
                for place, number in zip(places, numbers, strict=True)
            )
        )
    color = text_of(record.get("color"))
    color = color if re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", color) else _USUAL_COLOR
    return Section(key, name, color, text_of(record.get("ticketType")), box, top, tuple(rows))


def check_size(seat_map: Record, path: str) -> None:
    sizes = (_size(record_of(section)) for section in list_of(seat_map.get("sections")))
    if (count := sum(rows * width for rows, width in sizes)) > MOST_SEATS:
        raise Invalid(f"A seat map may have {MOST_SEATS:,} seats, and this has {count:,}.", join_path(path, "sections"))


def check_state(document: Record, part: str) -> None:
    for key, seat_map in record_of(record_of(document.get("catalog")).get("seatMaps")).items():
        check_size(record_of(seat_map), f"catalog.seatMaps.{key}")
