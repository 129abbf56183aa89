"""An order with what has become of its tickets, and the terms on which they can be given back."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from mocksites.kit import Reader, Record, list_of, moment_of, record_of, text_of
from mocksites.sites.tickets.billing import shares
from mocksites.sites.tickets.concerts import Concert, find_concert
from mocksites.sites.tickets.given import cents_of
from mocksites.sites.tickets.records import Refund, Transfer
from mocksites.sites.tickets.state import ORDERS, REFUNDS, TRANSFERS
from mocksites.sites.tickets.wording import FORMATS


class Ticket(NamedTuple):
    """`fee` and `tax` are its shares of the order's, in cents."""

    id: str
    seat: str
    cents: int
    fee: int
    tax: int
    refund: Refund | None
    transfer: Transfer | None

    @property
    def is_kept(self) -> bool:
        return not (self.refund or self.transfer)


class Purchase(NamedTuple):
    """`concert` is None if the catalogue no longer has it."""

    number: str
    record: Record
    concert: Concert | None
    tickets: list[Ticket]

    def cents(self, field: str) -> int:
        return cents_of(self.record.get(field))

    @property
    def name(self) -> str:
        return text_of(self.record.get("eventName")) or (self.concert.name if self.concert else "Tickets")

    @property
    def when(self) -> str:
        return self.concert.when if self.concert else text_of(self.record.get("eventDateTime"))

    @property
    def where(self) -> str:
        return self.concert.where if self.concert else text_of(self.record.get("venueName"))

    @property
    def placed(self) -> datetime | None:
        return moment_of(self.record.get("createdAtUTC"))

    @property
    def last4(self) -> str:
        return text_of(self.record.get("cardLast4"))

    @property
    def card(self) -> str:
        return f"{text_of(self.record.get('cardType')) or 'Card'} ending in {self.last4}" if self.last4 else ""

    @property
    def kept(self) -> list[Ticket]:
        """The tickets that are neither refunded nor passed on."""
        return [ticket for ticket in self.tickets if ticket.is_kept]

    @property
    def refunded(self) -> int:
        return sum(cents_of(ticket.refund["amount"]) for ticket in self.tickets if ticket.refund)

    @property
    def status(self) -> str:
        refunds = [bool(ticket.refund) for ticket in self.tickets]
        return "Confirmed" if not any(refunds) else "Refunded" if all(refunds) else "Partly refunded"

    @property
    def returns_fee(self) -> bool:
        is_upset = self.concert is not None and (self.concert.is_canceled or self.concert.moved_from is not None)
        return is_upset or bool(self.record.get("insurance"))

    def worth(self, ticket: Ticket) -> int:
        """What a refund of it comes to."""
        return ticket.cents + ticket.tax + (ticket.fee if self.returns_fee else 0)

    def transfer_obstacle(self, now: datetime) -> str:
        if self.concert and self.concert.is_canceled:
            return "This event has been canceled."
        if self.concert and self.concert.is_over(now):
            return "This event has taken place."
        return "" if self.kept else "None of this order's tickets is still yours."

    def refund_obstacle(self, now: datetime) -> str:
        if obstacle := self.transfer_obstacle(now):
            return obstacle
        if self.concert is None or (last := self.concert.last_refund_day) is None:
            return "The organizer does not allow refunds for this event."
        return refund_terms(self.concert, now) if now.date() > last else ""


def refund_terms(concert: Concert, now: datetime) -> str:
    if (last := concert.last_refund_day) is None:
        return "All sales are final: the organizer does not allow refunds."
    if now.date() > last:
        return f"The time for refunds ended on {FORMATS.day(last)}."
    if concert.moved_from:
        return f"As the date has changed, tickets are refunded in full until the end of {FORMATS.day(last)}."
    return f"Tickets can be refunded until the end of {FORMATS.day(last)}."


def _purchase(world: Reader, number: str, order: Record) -> Purchase:
    refunds = {one["seatId"]: one for one in world[REFUNDS].where(orderNumber=number)}
    transfers = {one["seatId"]: one for one in world[TRANSFERS].where(orderNumber=number)}
    seats = list_of(order.get("seatDetails"))
    prices = [max(cents_of(record_of(seat).get("price")), 0) for seat in seats]
    fees, taxes = (shares(max(cents_of(order.get(field)), 0), prices) for field in ("serviceFee", "taxes"))
    tickets = []
    for position, (seat, *amounts) in enumerate(zip(seats, prices, fees, taxes, strict=True), 1):
        key, (price, fee, tax) = text_of(record_of(seat).get("id")) or str(position), amounts
        label = _seat_label(seat) or f"Ticket {position}"
        tickets.append(Ticket(key, label, price, fee, tax, refunds.get(key), transfers.get(key)))
    return Purchase(number, order, find_concert(world, order.get("concertId")), tickets)


def _seat_label(seat: object) -> str:
    parts = (("", "section"), ("row ", "row"), ("seat ", "seatNumber"))
    said = [word + text for word, field in parts if (text := text_of(record_of(seat).get(field)))]
    return ", ".join(said) or text_of(seat)


def purchase_of(world: Reader, number: str) -> Purchase:
    return _purchase(world, number, world[ORDERS].require(number, "You have no such order."))


def all_purchases(world: Reader) -> list[Purchase]:
    """In the order in which they are stored."""
    return [_purchase(world, number, order) for number, order in world[ORDERS].items()]
