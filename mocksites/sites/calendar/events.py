"""Stored events as pages and rules read them. Any field may be missing or of an odd type."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from mocksites.kit import Invalid, Record, list_of, record_of, text_of
from mocksites.sites.calendar.records import Reminder
from mocksites.sites.calendar.recurrence import FIRST_DAY, LAST_DAY, Rule, read_rule
from mocksites.sites.calendar.zones import instant, midnight, zone_named

DAY = timedelta(days=1)
LONGEST = timedelta(days=366)
EARLIEST_REMINDER = 4 * 7 * 24 * 60
ANSWERS = ("accepted", "tentative", "declined")


def read_day(value: object) -> date | None:
    """The day with which a text begins, if it is one that a calendar shows."""
    try:
        day = date.fromisoformat(str(value)[:10])
    except ValueError:
        return None
    return day if FIRST_DAY <= day <= LAST_DAY else None


def _address(guest: object) -> str:
    return text_of(guest.get("email") if isinstance(guest, dict) else guest).strip().lower()


class Timing(NamedTuple):
    """When something takes place, in UTC. Whole days run from midnight to midnight there, and have UTC as `zone`."""

    start: datetime
    end: datetime
    all_day: bool
    zone: ZoneInfo

    @property
    def local(self) -> datetime:
        return self.start.astimezone(self.zone)

    @property
    def day(self) -> date:
        return self.local.date()

    def on(self, day: date) -> Timing:
        """At the same time by the zone's clock, and as long, on another day."""
        start = self.start if day == self.day else instant(day, self.local.time(), self.zone)
        return Timing(start, start + (self.end - self.start), self.all_day, self.zone)

    def bounds(self, zone: ZoneInfo) -> tuple[datetime, datetime]:
        """Its start and end for somebody in `zone`, where whole days are that zone's own."""
        if self.all_day:
            return midnight(self.start.date(), zone), midnight(self.end.date(), zone)
        return self.start, self.end

    def stored(self) -> dict[str, Any]:
        start, end = (f"{moment:%Y-%m-%dT%H:%M:%S}.000Z" for moment in (self.start, self.end))
        return {"start": start, "end": end, "allDay": self.all_day, "timeZone": self.zone.key}


class Event:
    """A record of `events` or of `busy`. One without a readable start has no `timing`, and so no occurrences."""

    def __init__(self, key: str, record: Record) -> None:
        self.key = key
        self.record = record

    def text(self, field: str) -> str:
        return text_of(self.record.get(field))

    @cached_property
    def title(self) -> str:
        return self.text("title").strip() or "(No title)"

    @property
    def place(self) -> str:
        """Its room and its location."""
        return ", ".join(dict.fromkeys(filter(None, [self.text("room"), self.text("location")])))

    @property
    def uid(self) -> str:
        return self.text("uid") or f"{self.key}@daywell.example"

    @cached_property
    def timing(self) -> Timing | None:
        zone = zone_named(self.record.get("timeZone"))
        if (first := read_day(self.record.get("start"))) is None:
            return None
        if self.record.get("allDay") is True:
            zone, last = zone_named("UTC"), read_day(self.record.get("end")) or first
            # Some programs end a day at 23:59:59, and not at the next midnight.
            last += DAY * (self.text("end")[11:13] == "23")
            start = midnight(first, zone)
            return Timing(start, start + min(max(last - first, DAY), LONGEST), True, zone)
        start = self._moment("start", zone) or midnight(first, zone)
        end = self._moment("end", zone) or start + timedelta(hours=1)
        return Timing(start, min(max(start, end), start + LONGEST), False, zone)

    def _moment(self, field: str, zone: ZoneInfo) -> datetime | None:
        try:
            moment = datetime.fromisoformat(self.text(field))
            return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
        except (ValueError, OverflowError):
            return None

    @cached_property
    def rule(self) -> Rule | None:
        if self.timing and (self.text("rrule") or self.text("recurring") not in ("", "none")):
            with suppress(Invalid):
                return read_rule(self.text("rrule") or f"FREQ={self.text('recurring')}", self.timing.local)
        return None

    @cached_property
    def exceptions(self) -> frozenset[date]:
        return frozenset(filter(None, map(read_day, list_of(self.record.get("exceptions")))))

    @cached_property
    def organizer(self) -> str:
        """An address, or empty for the user."""
        return _address(self.record.get("organizer"))

    @cached_property
    def guests(self) -> list[str]:
        addresses = map(_address, list_of(self.record.get("guests")))
        return [one for one in dict.fromkeys(addresses) if one and one != self.organizer]

    @cached_property
    def responses(self) -> dict[str, str]:
        pairs = record_of(self.record.get("responses")).items()
        return {email.lower(): answer for email, answer in pairs if answer in ANSWERS}

    @cached_property
    def reminders(self) -> list[Reminder]:
        given = map(record_of, list_of(self.record.get("reminders")))
        return [
            {"type": "email" if one.get("type") == "email" else "popup", "minutes": one["minutes"]}
            for one in given
            if type(one.get("minutes")) is int and 0 <= one["minutes"] <= EARLIEST_REMINDER
        ]

    @property
    def is_free(self) -> bool:
        return self.record.get("free") is True

    def occurrences(self, since: date = FIRST_DAY, until: date = LAST_DAY) -> Iterator[Occurrence]:
        """Those that start from `since` to `until`, by the days of its own zone."""
        if (timing := self.timing) is None or self.text("status") == "cancelled":
            return
        if self.rule is None:
            if since <= timing.day <= until:
                yield Occurrence(self, timing)
            return
        days = self.rule.days(timing.day, since, until)
        yield from (Occurrence(self, timing.on(day)) for day in days if day not in self.exceptions)

    def during(self, start: datetime, end: datetime, zone: ZoneInfo) -> Iterator[Occurrence]:
        """Those that overlap a stretch of time, for somebody in `zone`."""
        if self.timing:
            since = (start - (self.timing.end - self.timing.start) - DAY).date()
            for occurrence in self.occurrences(since, (end + DAY).date()):
                opens, closes = occurrence.timing.bounds(zone)
                if opens < end and (closes > start or opens == start):
                    yield occurrence

    def nearest(self, today: date) -> Occurrence | None:
        """The next occurrence, or else the last."""
        return next(self.occurrences(today), None) or max(self.occurrences(), key=lambda one: one.day, default=None)


class Occurrence(NamedTuple):
    event: Event
    timing: Timing

    @property
    def day(self) -> date:
        """In the event's own zone. It tells the occurrences of a series apart."""
        return self.timing.day
