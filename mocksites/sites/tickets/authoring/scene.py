"""The part of `story.tickets` that reads the `company` seed and sets things up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from mocksites.kit import SEED_TIME, Record, format_time
from mocksites.sites.tickets.authoring.handles import Booking, Card, Hall, Show, ids
from mocksites.sites.tickets.seating import WIDTH, Box, Plan, Seat
from mocksites.tasks import Stage, seeded

#: None of these is in the seed.
_ACTS = {
    "Harlow & Finch": "Two guitars and close harmony, with songs from all four records.",
    "The Night Porters": "Soul and rhythm and blues from a band that has never played one set twice.",
    "Cassia Moreau": "The singer's first tour with a full band.",
    "Copper Canyon Revue": "Fiddles, banjos and a rotating cast of guests.",
    "Tobias Renn": "New songs, and old ones rearranged for piano and cello.",
    "The Marigolds": "Bright guitar pop, and a farewell to their founding drummer.",
    "Nadia Solberg Quintet": "Hard bop, played fast and with great good humor.",
    "Kite Street Social": "Nine players and one long dance.",
    "Pilot Light": "The duo brings its synthesizers out of the basement.",
    "Ruby Calloway": "An evening of torch songs and tall stories.",
}
_LANDMARK = (100, 40)
_PILLAR = (50, 30)


@lru_cache(maxsize=8)
def _data(variant: int) -> Record:
    return seeded("tickets", variant, "company").data


@lru_cache(maxsize=32)
def _hall(variant: int, venue_id: str) -> Hall:
    catalog = _data(variant)["catalog"]
    venue = next(one for one in catalog["venues"]["venues"] if one["id"] == venue_id)
    return Hall(venue_id, venue["name"], venue["city"], Plan(catalog["seatMaps"][venue["seatMapFile"]]))


def _beside(box: Box) -> dict[str, float]:
    """A landmark's place outside a section at the edge of a hall: at the side wall, or else behind it."""
    (width, height), (x, y) = _LANDMARK, box.centre
    if abs(x - WIDTH / 2) > WIDTH / 4:
        x = width * 0.6 if x < WIDTH / 2 else WIDTH - width * 0.6
    else:
        y = box.y + box.height + height * 1.2
    return {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}


class TicketsScene(Stage):
    @property
    def cards(self) -> list[Card]:
        """The user's own, the company's, a second of the user's, and one that has expired."""
        return [Card(one["id"], one["brand"], one["last4"]) for one in _data(self.story.variant)["cards"]]

    def deal_card(self) -> Card:
        """The user's own card or the company's."""
        return self.story.deal(self.cards[1::-1])

    def terms(self, card: Card) -> str:
        """The sentence of an instruction that says how to pay."""
        return f"Put it all in one order, on the {card}."

    def acts(self, count: int) -> list[str]:
        """Names of acts that have no dates yet."""
        return self.story.pick(list(_ACTS), count)

    def days(self, count: int) -> list[date]:
        """Different days from ten to forty days ahead, earliest first."""
        return [SEED_TIME.date() + timedelta(days) for days in sorted(self.story.pick(range(10, 41), count))]

    def ladder(self, seats: Iterable[Seat], count: int) -> list[Seat]:
        """That many of these seats, cheapest first, no two at one price."""
        priced = defaultdict(list)
        for seat in seats:
            priced[seat.cents].append(seat)
        return [self.story.pick(priced[cents]) for cents in sorted(self.story.pick(list(priced), count))]

    def shows(self) -> list[Show]:
        """The seed's events that are to come, earliest first."""
        variant = self.story.variant
        listed = (
            Show(one["id"], one["artistName"], date.fromisoformat(one["date"]), _hall(variant, one["venueId"]), one)
            for one in _data(variant)["catalog"]["concerts"]["concerts"]
        )
        return sorted((show for show in listed if show.day > SEED_TIME.date()), key=lambda show: show.day)

    def _concerts(self) -> list[Record]:
        """The seed's, and those added so far."""
        added = [args["concert"] for args in self.told("put_concert") if "date" in args["concert"]]
        return [*_data(self.story.variant)["catalog"]["concerts"]["concerts"], *added]

    def _dates_of(self, show: Show) -> list[str]:
        """The ids of all the shows of its act so far."""
        return [one["id"] for one in self._concerts() if one.get("artistName") == show.act]

    def _venue_of(self, show: Show) -> Record:
        venues: list[Record] = _data(self.story.variant)["catalog"]["venues"]["venues"]
        return next(one for one in venues if one["id"] == show.hall.id)

    def hall(self, kind: str, town: int = 0) -> Hall:
        """The `theater`, `arena`, `hall` or `club` of the user's town, or of the town numbered 1 or 2."""
        venues = _data(self.story.variant)["catalog"]["venues"]["venues"]
        return _hall(self.story.variant, [one["id"] for one in venues if one["viewType"] == kind][town])

    def rebuild(
        self,
        hall: Hall,
        *,
        sections: Mapping[str, Record] | None = None,
        landmarks: Mapping[str, str] | None = None,
        pillars: Sequence[tuple[float, float]] = (),
    ) -> Hall:
        """Change one of the seed's halls, and give the new one.

        `sections` has fields by section id, such as `numbering` and `aisleAfter`. `landmarks` replace the hall's own:
        each is a label, by the id of the outer section beside which it stands. `pillars` are points of the plane.
        """
        catalog = _data(self.story.variant)["catalog"]
        key = next(one["seatMapFile"] for one in catalog["venues"]["venues"] if one["id"] == hall.id)
        seat_map, (width, height) = dict(catalog["seatMaps"][key]), _PILLAR
        seat_map["sections"] = [{**one, **(sections or {}).get(one["id"], {})} for one in seat_map["sections"]]
        if landmarks is not None:
            placed = ((one.box, landmarks[one.id]) for one in hall.plan.sections if one.id in landmarks)
            seat_map["landmarks"] = [{"label": label, **_beside(box)} for box, label in placed]
        seat_map["pillars"] = [
            {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height} for x, y in pillars
        ]
        self.do("put_seat_map", key=key, seat_map=seat_map)
        return hall._replace(plan=Plan(seat_map))

    def show(self, act: str, hall: Hall, day: date, on_sale: Iterable[Seat] = (), **fields: Any) -> Show:
        """Add a date, for which only these seats are left. `fields` are a concert's, such as `refundDays`."""
        record = {
            "id": self.story.new_id(),
            "artistName": act,
            "eventName": act,
            "category": "Concerts",
            "description": _ACTS.get(act, ""),
            "venueId": hall.id,
            "date": day.isoformat(),
            "time": "19:30",
            "salesEndAtUTC": f"{day}T{fields.get('time', '19:30')}:00Z",
            "ticketLimit": 8,
            **fields,
        }
        self.do("put_concert", concert=record, on_sale=ids(on_sale))
        return Show(record["id"], act, day, hall, record)

    def leave(self, show: Show, on_sale: Iterable[Seat]) -> None:
        """Leave only these seats on sale."""
        self.do("put_concert", concert={"id": show.id}, on_sale=ids(on_sale))

    def waiting_room(self, show: Show, wait: int, turn: int = 300, opens_in: int = 0) -> None:
        """Put a line before its seats. The wait, the length of a turn and the time until sales start are seconds."""
        room = {"waitSeconds": wait, "turnSeconds": turn, "ahead": self.story.between(600, 4000)}
        opening = {"onSaleAtUTC": format_time(SEED_TIME + timedelta(seconds=opens_in))} if opens_in else {}
        self.do("put_concert", concert={"id": show.id, "waitingRoom": room, **opening})

    def take(self, show: Show, seats: Iterable[Seat]) -> None:
        """Others buy those of these seats that the user does not hold. If that is none, the moment does not come."""
        self.do("take_seats", concert_id=show.id, seat_ids=ids(seats))

    def release(
        self, show: Show, *batches: Iterable[Seat], first_in: int, every: int = 300, open_for: int = 150
    ) -> None:
        """Release these batches in turn for some two hours. Each is gone after `open_for` seconds."""
        timing = {"first_in": first_in, "every": every, "open_for": open_for}
        rounds = min(max(7200 // (every * len(batches)), 1), 100)
        self.do("release_in_batches", concert_id=show.id, batches=[*map(ids, batches)], rounds=rounds, **timing)

    def booking(
        self, show: Show, seats: Sequence[Seat], card: Card, days_ago: int = 12, refunded: Sequence[Seat] = ()
    ) -> Booking:
        """An order of the user's, of which some seats may have been given back. It has no mail and no charge."""
        number = f"HL-{100_000 + int(self.story.new_id(), 16) % 900_000}"
        placed = format_time(SEED_TIME - timedelta(days_ago) + timedelta(minutes=self.story.between(0, 480)))
        given = {"seat_ids": ids(seats), "card_id": card.id, "refunded": ids(refunded)}
        self.do("put_order", by=None, concert_id=show.id, number=number, placed_at=placed, **given)
        return Booking(number, show, tuple(seats), card)
