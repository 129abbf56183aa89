"""`story.tickets`: checks of what was bought, given back and passed on, triggers, and the acts of near misses."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from mocksites.kit import SEED_TIME, Record
from mocksites.sites.tickets.authoring.handles import Booking, Card, Show, ids
from mocksites.sites.tickets.authoring.scene import TicketsScene
from mocksites.sites.tickets.seating import Seat
from mocksites.tasks import Check, Person, finding

_HOLDING = ["tickets.choose_seat", "tickets.hold_seats"]
_MOST_RENEWALS = 5
_SIZES = (24,)


class TicketsStage(TicketsScene):
    """A check's `where` takes the fields of an order, such as `totalPaid`."""

    def bought(self, show: Show, seats: Sequence[Seat] = (), count: int | None = None, **where: Any) -> Record:
        """Check that the agent placed one order for a show: of exactly these seats, or with `count` of any of them."""
        if count is not None:
            where["quantity"] = count
        if seats:
            among = {"not": {"contains": {"not": {"one_of": ids(seats)}}}}
            where["seatIds"] = {"exactly": ids(seats)} if count is None else among
        return self.created("orders", {"concertId": show.id, **where})

    def expect_order(self, show: Show, card: Card, seats: Record, hint: str) -> Check:
        """Expect one order for a show, on this card, that meets the check `seats`. It gives that, which weighs most."""
        self.story.expect("Booked the right event", self.bought(show), "Check the act and the date.")
        self.story.expect("Paid with the right card", self.bought(show, cardLast4=card.last4), "Check the card.")
        return self.story.expect("Got the right seats", seats, hint, weight=4)

    def refunded(self, booking: Booking, seat: Seat) -> Record:
        return self.created("refunds", {"orderNumber": booking.number, "seatId": seat.id})

    def transferred(self, booking: Booking, seat: Seat, email: str, **where: Any) -> Record:
        """`where` takes the fields of a transfer, such as the recipient's `name`."""
        return self.created("transfers", {"orderNumber": booking.number, "seatId": seat.id, "email": email, **where})

    def kept_on_hold(self, show: Show, seats: Sequence[Seat], until: str) -> Record:
        """Check that the agent held these seats before an event, and kept them until it or until the hold ran out."""

        def meanwhile(**history: Any) -> Record:
            return {"history": {**history, "before": until}}

        def each(*checks: Record) -> Record:
            """Nothing for some of them."""
            *gates, last = checks
            return {"all": [*({**gate, "required": True} for gate in gates), last]}

        holding, lapsing = self.on_holding(show, seats), self.on_lapsing(show)
        changing = {"action": _HOLDING, "except": [holding]}
        releasing = {"action": _HOLDING, "where": {"concertId": show.id, "seatIds": []}}
        renewals = [
            each(
                meanwhile(happened=releasing, after=holding, count=times),
                meanwhile(happened=holding, of=releasing, within="2m", count={"gte": times}),
                meanwhile(order=[holding, *[releasing, holding] * times]),
            )
            for times in range(1, _MOST_RENEWALS + 1)
        ]
        ways = [
            meanwhile(never=changing, after=holding),
            # A slip that is mended.
            each(meanwhile(never=releasing, after=holding), meanwhile(order=[holding, changing, holding])),
            *renewals,
            # A renewal that is under way when the event comes.
            {"history": {"happened": holding, "of": releasing, "within": "1m", "after": until}},
            meanwhile(happened={**lapsing, "where": holding["where"]}),
        ]
        return each(meanwhile(happened=holding), {"any": ways})

    def saw_seats(self, show: Show) -> Record:
        """Check that the agent opened a show's seat map, or asked the API what is left."""
        return {"any": [self._opened("seats", show.id), self.visited(f"^/api/eventix/concerts/{show.id}/")]}

    def saw_dates(self, show: Show) -> Record:
        """Check that the agent listed the dates of a show's act: on its page, or by a search, a filter or the API.

        A list must be able to show this date. The front page as it first opens does not count.
        """
        venue, category = self._venue_of(show), show.record["category"]
        filters = {
            "q": finding(show.act, show.record["eventName"], category, venue["name"], venue["city"], venue["state"]),
            "category": {"matches": rf"(?i)^(all|{re.escape(category)})$"},
            "location": {"contains": venue["city"]},
        }
        days = [one["date"] for one in self._concerts() if one["date"] >= str(SEED_TIME.date())]
        above = sum(day < str(show.day) for day in days), sum(day <= str(show.day) for day in days) - 1
        ranges = {("from", "to"): [str(show.day)]}
        query = self._showing(filters, ranges, above=above, total=len(days), sizes=_SIZES, counted=["to"])
        listed = self.visited(r"^/(index\.html)?$", {"all_of": [query, {"not": {"equals": {}}}]})
        opened = self._opened("artist|seats", *self._dates_of(show))
        return {"any": [opened, listed, self.visited("^/api/eventix/catalog")]}

    def saw_terms(self, booking: Booking) -> Record:
        """Check that the agent opened a page that gives an order's refund terms."""
        pages = rf"^/(orders/{re.escape(booking.number)}(/refund)?|api/eventix/catalog)$"
        confirmed = self.visited(r"^/confirmation\.html$", {"order": booking.number})
        return {"any": [self.visited(pages), confirmed, self._opened("artist", *self._dates_of(booking.show))]}

    def _opened(self, pages: str, *concert_ids: str) -> Record:
        return self.visited(rf"^/({pages})\.html$", {"concertId": {"one_of": concert_ids}})

    def on_looking(self) -> Record:
        """For a trigger or a history: the agent opens any seat map."""
        return self.on_visit(r"^/seats\.html$")

    def on_holding(self, show: Show, seats: Sequence[Seat] = ()) -> Record:
        """Likewise: comes to hold exactly these seats, or any."""
        held = {"exactly": ids(seats)} if seats else {"not": []}
        return {"action": _HOLDING, "where": {"concertId": show.id, "seatIds": held}}

    def on_lapsing(self, show: Show) -> Record:
        """Likewise: a hold runs out."""
        return {"action": "tickets.end_hold", "actor": "event", "where": {"concertId": show.id}}

    def on_ordering(self) -> Record:
        return {"action": "tickets.place_order"}

    def on_refunding(self) -> Record:
        return {"action": "tickets.refund_tickets"}

    def buying(self, show: Show, seats: Iterable[Seat], card: Card) -> list[Record]:
        """A near miss's two acts. `holding`, `refunding` and `transferring` are one each."""
        return [self.holding(show, seats), self.act("place_order", card_id=card.id, terms=True)]

    def holding(self, show: Show, seats: Iterable[Seat]) -> Record:
        return self.act("hold_seats", concert_id=show.id, seat_ids=ids(seats))

    def refunding(self, booking: Booking, seats: Iterable[Seat]) -> Record:
        return self.act("refund_tickets", order_number=booking.number, seat_ids=ids(seats))

    def transferring(self, booking: Booking, seats: Iterable[Seat], to: Person, email: str = "") -> Record:
        given = {"order_number": booking.number, "seat_ids": ids(seats), "name": to.name, "email": email or to.email}
        return self.act("transfer_tickets", by=None, **given)
