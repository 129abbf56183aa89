"""A concert as pages and actions read it, however sparse its record."""

from __future__ import annotations

import zlib
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from mocksites.kit import Reader, Record, Refusal, Rows, moment_of, record_of, text_of
from mocksites.sites.tickets.given import number_of
from mocksites.sites.tickets.seating import Plan
from mocksites.sites.tickets.state import CONCERTS, SEAT_MAPS, VENUES
from mocksites.sites.tickets.wording import FORMATS

POSTER_COLORS = {
    "red": "#c1121f",
    "orange": "#ee7c0b",
    "green": "#1b7f3b",
    "blue": "#1560d4",
    "purple": "#7428b8",
    "black": "#17171a",
}
POSTER_MOTIFS = ("moon", "anchor", "bird", "crown", "umbrella", "rocket")


class Concert(NamedTuple):
    id: str
    record: Record

    def text(self, field: str) -> str:
        return text_of(self.record.get(field))

    def moment(self, field: str) -> datetime | None:
        return moment_of(self.record.get(field))

    @property
    def name(self) -> str:
        return self.text("eventName") or self.text("artistName") or "Untitled event"

    @property
    def artist(self) -> str:
        return self.text("artistName") or self.name

    @property
    def act(self) -> str:
        """What it shares with the act's other dates."""
        return self.text("artistId") or self.artist

    @property
    def town(self) -> str:
        return ", ".join(filter(None, [self.text("city"), self.text("state")]))

    @property
    def where(self) -> str:
        return ", ".join(filter(None, [self.text("venueName"), self.town]))

    @property
    def day(self) -> date | None:
        return _day_of(self.text("date"))

    @property
    def moved_from(self) -> date | None:
        return _day_of(self.text("movedFrom"))

    @property
    def hour(self) -> str:
        try:
            return FORMATS.time(datetime.combine(date(2000, 1, 1), time.fromisoformat(self.text("time"))))
        except ValueError:
            return self.text("time")

    @property
    def when(self) -> str:
        day = FORMATS.day(self.day) if self.day else self.text("date") or "Date to be announced"
        return " · ".join(filter(None, [day, self.hour]))

    @property
    def order(self) -> tuple[date, str, str]:
        """Its place in a list by date."""
        return self.day or date.max, self.text("time"), self.name

    @property
    def poster(self) -> tuple[str, str]:
        """Its color and its motif."""
        given, chance = record_of(self.record.get("poster")), zlib.crc32(self.artist.encode(errors="replace"))
        colors, motif = list(POSTER_COLORS.values()), text_of(given.get("motif"))
        color = POSTER_COLORS.get(text_of(given.get("color")), colors[chance % len(colors)])
        return color, motif if motif in POSTER_MOTIFS else POSTER_MOTIFS[chance // len(colors) % len(POSTER_MOTIFS)]

    @property
    def is_canceled(self) -> bool:
        return bool(self.record.get("canceled"))

    @property
    def hold_seconds(self) -> int:
        return max(int(number_of(self.record.get("holdSeconds"), 600)), 1)

    @property
    def ticket_limit(self) -> int:
        return max(int(number_of(self.record.get("ticketLimit"), 20)), 1)

    @property
    def waiting_room(self) -> Record:
        return record_of(self.record.get("waitingRoom"))

    @property
    def last_refund_day(self) -> date | None:
        """None if its sales are final."""
        days = 0 if self.moved_from else int(number_of(self.record.get("refundDays"), -1))
        return self.day - timedelta(days) if self.day and 0 <= days < self.day.toordinal() else None

    def is_over(self, now: datetime) -> bool:
        return (end := self.moment("salesEndAtUTC")) is not None and end <= now

    def opens_after(self, now: datetime) -> datetime | None:
        """When its sales start, if that is still to come."""
        return start if (start := self.moment("onSaleAtUTC")) and start > now else None

    def releases_after(self, now: datetime) -> datetime | None:
        return release if (release := self.moment("nextReleaseAtUTC")) and release > now else None


def _day_of(text: str) -> date | None:
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        return None


def _by_date(rows: Rows) -> list[Concert]:
    return sorted((Concert(key, record) for key, record in rows.items()), key=lambda concert: concert.order)


def all_concerts(world: Reader) -> list[Concert]:
    """Earliest first."""
    return world[CONCERTS].cached(_by_date)


def find_concert(world: Reader, key: object) -> Concert | None:
    record = world[CONCERTS].get(text_of(key))
    return None if record is None else Concert(text_of(key), record)


def concert_of(world: Reader, key: object) -> Concert:
    if (concert := find_concert(world, key)) is None:
        raise Refusal("We have no such event.", status=404)
    return concert


def _plan(rows: Rows, key: str) -> Plan:
    return Plan(rows.get(key) or {})


def plan_of(world: Reader, concert: Concert) -> Plan:
    """Its venue's seats. There are none if the venue or its map is missing."""
    venue, maps = concert.text("venueId"), world[SEAT_MAPS]
    key = text_of(record_of(world[VENUES].get(venue)).get("seatMapFile"))
    if key not in maps:
        key = next((name for name, one in maps.items() if venue and text_of(one.get("venueId")) == venue), "")
    return maps.cached(_plan, key)
