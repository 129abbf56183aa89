"""A season of events in three towns, with their venues, seat maps and the seats that are left."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from mocksites.kit import SEED_TIME, Record, Seeded, read_data_file
from mocksites.sites.tickets.billing import order_record, saved_card_fields
from mocksites.sites.tickets.concerts import POSTER_COLORS, POSTER_MOTIFS, Concert
from mocksites.sites.tickets.seating import Plan

_PITCH = 24
_TIERS = (("#b4184f", "Premium"), ("#6d3fc0", "Standard"), ("#1d5fd1", "Standard"), ("#0d7c78", "Value"))
_VENUES = {
    "theater": ("Alcazar Theater", "Majestic Playhouse", "Rialto Theater", "Bijou Theater", "Lyric Playhouse"),
    "arena": ("Foundry Arena", "Millrace Arena", "Union Yards Arena", "Fairground Coliseum"),
    "hall": ("Whitcombe Hall", "Athenaeum Hall", "Corliss Concert Hall", "Founders Hall"),
    "club": ("The Copper Room", "The Blue Heron", "The Tannery", "The Low Note"),
}
_STREETS = ("Main Street", "Market Street", "Front Street", "Commerce Avenue", "Depot Square", "Broadway")
_HOURS = ("19:00", "19:30", "20:00")
ORDER_PREFIX = "HL-"


class Town(NamedTuple):
    name: str
    state: str


#: Where acts go on to. The first two that are not the user's own town are taken.
_TOUR = (Town("Portland", "OR"), Town("Denver", "CO"), Town("Chicago", "IL"))


@cache
def _material(name: str) -> Any:
    return read_data_file(Path(__file__).with_name(f"{name}.yaml")).value


@cache
def _seat_map(kind: str) -> Record:
    hall, sections = _material("halls")[kind], []
    flare = hall.get("flare", 0)
    for key, (name, x, y, rows, width, lowest, highest, tier) in hall["sections"].items():
        bounds = {"x": x, "y": y, "width": width * _PITCH + flare, "height": rows * _PITCH}
        shape = {"shape": "trapezoid", "trapezoidTop": width * _PITCH} if flare else {}
        sections.append(
            {"id": key, "displayName": name, "color": _TIERS[tier][0], "ticketType": _TIERS[tier][1], "bounds": bounds}
            | {"rows": rows, "seatsPerRow": width, "priceRange": {"min": lowest, "max": highest}, **shape}
            | {"dearestFirst": True, "numbering": hall["numbering"]}
        )
    return {
        "stage": {**dict(zip(("x", "y", "width", "height"), hall["stage"], strict=True)), "label": "STAGE"},
        "sections": sections,
        "landmarks": [
            {"label": label, "x": x, "y": y, "width": 100, "height": 40} for label, x, y in hall["landmarks"]
        ],
    }


@cache
def _plan(kind: str) -> Plan:
    return Plan(_seat_map(kind))


class Programme:
    """The variant decides the venues' names, who plays where and when, the posters, and which seats are left."""

    def __init__(self, variant: int, home: Town, name: str, email: str, cards: Sequence[Record]) -> None:
        self._chance = Random(f"tickets {variant}")
        self._towns = [home, *[town for town in _TOUR if town != home][:2]]
        self._account = {"name": name, "email": email, "orderPrefix": ORDER_PREFIX}
        self._cards = cards
        self._venues: dict[tuple[str, Town], Record] = {}
        for kind, names in _VENUES.items():
            for town, title in zip(self._towns, self._chance.sample(names, len(self._towns)), strict=True):
                self._venues[kind, town] = self._venue(kind, town, title)
        self._concerts: list[Record] = []
        self._available: dict[str, list[str]] = {}
        self._unavailable: dict[str, list[str]] = {}
        self._orders: list[Record] = []

    def _id(self) -> str:
        return f"{self._chance.getrandbits(32):08x}"

    def _venue(self, kind: str, town: Town, name: str) -> Record:
        key, plan = f"{kind}-{self._towns.index(town) + 1}", _plan(kind)
        return {
            "id": key,
            "name": name,
            "city": town.name,
            "state": town.state,
            "address": f"{self._chance.randrange(10, 900)} {self._chance.choice(_STREETS)}",
            "capacity": len(plan.seats),
            "seatMapFile": f"{key}.json",
            "sections": [section.name for section in plan.sections],
            "viewType": kind,
        }

    def fill(self) -> None:
        """Give each act a date in the user's town, and perhaps a second there or one elsewhere."""
        chance, looks = self._chance, list(product(POSTER_COLORS, POSTER_MOTIFS))
        chance.shuffle(looks)
        for category, written in _material("acts").items():
            for place, (name, show, description) in enumerate(written["acts"]):
                (color, motif), kind = looks.pop(), written["halls"][place % len(written["halls"])]
                act = {
                    "artistId": self._id(),
                    "artistName": name,
                    "eventName": f"{name}: {show}" if show else name,
                    "category": category,
                    "description": description,
                    "poster": {"color": color, "motif": motif},
                    "featured": chance.random() < 0.25,
                    "rating": chance.randint(41, 49) / 10,
                    "refundDays": chance.choice([None, 2, 7, 7, 14]),
                }
                first = chance.randint(4, 80)
                towns = [self._towns[0], *chance.sample(self._towns, chance.choice([0, 0, 1, 1, 2]))]
                for stop, town in enumerate(towns):
                    self._concert(act, self._venues[kind, town], first + 2 * stop)

    def _concert(self, act: Record, venue: Record, days_ahead: int) -> Record:
        chance, day = self._chance, (SEED_TIME + timedelta(days_ahead)).date().isoformat()
        hour = "14:00" if act["category"] == "Family" else chance.choice(_HOURS)
        concert = {
            **act,
            "id": self._id(),
            "venueId": venue["id"],
            "venueName": venue["name"],
            "city": venue["city"],
            "state": venue["state"],
            "date": day,
            "time": hour,
            "nearYou": venue["city"] == self._towns[0].name,
            "salesEndAtUTC": f"{day}T{hour}:00Z",
            "ticketLimit": 8,
        }
        self._concerts.append(concert)
        # Parties buy neighboring seats, so what is left comes in runs too.
        seats, left = list(_plan(venue["viewType"]).seats), set[int]()
        for _ in range(chance.choice([0, *range(16, 40)])):
            start = chance.randrange(len(seats))
            left.update(range(start, min(start + chance.randint(1, 7), len(seats))))
        self._available[concert["id"]] = [seats[place] for place in sorted(left)]
        return concert

    def book(self, card: Record, days_ago: int, days_ahead: int) -> None:
        """Add an order, placed that long ago, for a further date of some act in the user's town."""
        chance = self._chance
        like = chance.choice([one for one in self._concerts if one["nearYou"]])
        venue = next(one for one in self._venues.values() if one["id"] == like["venueId"])
        concert = self._concert({**like, "refundDays": 2}, venue, days_ahead)
        row = chance.choice(chance.choice(_plan(venue["viewType"]).sections).rows)
        seats, number = row[1 : chance.choice([3, 3, 5])], f"{ORDER_PREFIX}{chance.randrange(100_000, 1_000_000)}"
        placed = SEED_TIME - timedelta(days_ago, minutes=chance.randrange(600, 900))
        self._orders.append(
            order_record(number, Concert(concert["id"], concert), seats, saved_card_fields(card), placed)
        )
        self._unavailable[concert["id"]] = [seat.id for seat in seats]

    def seeded(self) -> Seeded:
        venues = list(self._venues.values())
        catalog = {
            "concerts": {"concerts": self._concerts},
            "venues": {"venues": venues},
            "cities": {"cities": [town._asdict() for town in self._towns]},
            "seatMaps": {one["seatMapFile"]: {"venueId": one["id"], **_seat_map(one["viewType"])} for one in venues},
        }
        return Seeded(
            {
                "catalog": catalog,
                "inventory": {
                    "availableSeatsByConcert": self._available,
                    "unavailableSeatsByConcert": self._unavailable,
                },
                "cart": {"items": [], "selectedSeats": [], "payment": None},
                "orders": self._orders,
                "preferences": {"currency": "USD"},
                "account": self._account,
                "cards": list(self._cards),
            }
        )
