"""The arithmetic of an order, in whole cents. Nothing here knows of a world, so seeds and stories use it too."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from mocksites.kit import Record, format_time
from mocksites.sites.tickets.concerts import Concert
from mocksites.sites.tickets.seating import Seat

FEE_BASIS_POINTS = 1368
TAX_BASIS_POINTS = 900


class Bill(NamedTuple):
    subtotal: int
    fee: int
    tax: int

    @property
    def total(self) -> int:
        return self.subtotal + self.fee + self.tax

    @property
    def stored(self) -> dict[str, float]:
        return {"ticketSubtotal": self.subtotal / 100, "serviceFee": self.fee / 100, "taxes": self.tax / 100}


def bill(seats: Sequence[Seat]) -> Bill:
    """The fee and the tax are each a share of the subtotal, with half a cent rounded up."""
    subtotal = sum(seat.cents for seat in seats)
    fee, tax = ((subtotal * points + 5000) // 10_000 for points in (FEE_BASIS_POINTS, TAX_BASIS_POINTS))
    return Bill(subtotal, fee, tax)


def shares(cents: int, prices: Sequence[int]) -> list[int]:
    """`cents` divided among tickets by their prices, so that none is lost."""
    weights = prices if sum(prices) > 0 else [1] * len(prices)
    whole = sum(weights) or 1
    return [after - before for before, after in pairwise(cents * part // whole for part in accumulate([0, *weights]))]


def naming(concert: Concert) -> dict[str, str]:
    """The fields by which a cart or an order says what it is for."""
    return {
        "concertId": concert.id,
        "eventName": concert.name,
        "eventDateTime": concert.when,
        "venueName": concert.where,
    }


def saved_card_fields(card: Record) -> dict[str, Any]:
    return {"cardholderName": card["holder"], "cardLast4": card["last4"], "cardType": card["brand"], "formData": {}}


def order_record(number: str, concert: Concert, seats: Sequence[Seat], paid: Record, at: datetime) -> dict[str, Any]:
    """`paid` has the card's fields."""
    owed = bill(seats)
    return {
        "orderNumber": number,
        **naming(concert),
        "quantity": len(seats),
        "seatDetails": [seat.chosen for seat in seats],
        **owed.stored,
        "totalPaid": owed.total / 100,
        "insurance": False,
        **paid,
        "createdAtUTC": format_time(at),
    }
