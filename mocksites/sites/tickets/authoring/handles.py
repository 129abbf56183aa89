"""The venues, events, cards and orders that a story's steps, checks and solution pass to each other."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from mocksites.kit import Record
from mocksites.sites.tickets.billing import bill
from mocksites.sites.tickets.concerts import Concert
from mocksites.sites.tickets.seating import Plan, Seat, Section


class Card(NamedTuple):
    id: str
    brand: str
    last4: str

    def __str__(self) -> str:
        return f"{self.brand} ending in {self.last4}"


class Hall(NamedTuple):
    """A venue. Each of its `sections` has an `id`, a `name`, `seats`, and `rows` that run from left to right."""

    id: str
    name: str
    city: str
    plan: Plan

    @property
    def sections(self) -> dict[str, Section]:
        return {section.id: section for section in self.plan.sections}

    @property
    def seats(self) -> list[Seat]:
        return list(self.plan.seats.values())

    def clearance(self, seat: Seat) -> float:
        """How far a seat is from any pillar's shadow, where seats are 24 apart. Inside one, it is negative."""
        return self.plan.clearance(seat)


class Show(NamedTuple):
    """One date of an act. `record` is its concert as it was set up."""

    id: str
    act: str
    day: date
    hall: Hall
    record: Record

    def __str__(self) -> str:
        return f"{self.act} on {self.date}"

    @property
    def date(self) -> str:
        return f"{self.day:%B} {self.day.day}"

    @property
    def when(self) -> str:
        """As pages write it."""
        return Concert(self.id, self.record).when


class Booking(NamedTuple):
    """An order that the user placed earlier."""

    number: str
    show: Show
    seats: tuple[Seat, ...]
    card: Card

    @property
    def cents(self) -> int:
        return total_cents(self.seats)


def total_cents(seats: Sequence[Seat]) -> int:
    """What one order of these seats costs, with the fee and the tax."""
    return bill(seats).total


def runs(row: Sequence[Seat], size: int) -> list[Sequence[Seat]]:
    """Each group of that many seats that are side by side in a row, with no aisle between."""
    groups = (row[first : first + size] for first in range(len(row) - size + 1))
    return [group for group in groups if group[-1].place - group[0].place == size - 1]


def ids(seats: Iterable[Seat]) -> list[str]:
    return [seat.id for seat in seats]
