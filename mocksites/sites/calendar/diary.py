"""Questions about a world's calendar: who is who, what takes place, and who is busy."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from mocksites.kit import Correspondent, Reader, Record, Refusal, Rows, text_of
from mocksites.sites.calendar.events import DAY, Event, Occurrence, read_day
from mocksites.sites.calendar.state import BUSY, CALENDARS, EVENTS, PEOPLE, SETTINGS, USER
from mocksites.sites.calendar.zones import instant, zone_named

GONE = "This event no longer exists."


class Colleague(NamedTuple):
    """Anybody with an address. Only of one who `is_known` are the free and busy times to be had."""

    email: str
    name: str
    title: str
    zone: ZoneInfo
    hours: tuple[time, time]
    is_known: bool

    @property
    def correspondent(self) -> Correspondent:
        return Correspondent(self.name, self.email)

    def shifts(self, start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
        """Their working hours on the days around a stretch of time."""
        days = (start.date() + DAY * n for n in range(-1, (end - start).days + 3))
        opens, closes = self.hours
        return [(instant(day, opens, self.zone), instant(day, closes, self.zone)) for day in days if day.weekday() < 5]

    def is_at_work(self, start: datetime, end: datetime) -> bool:
        return any(opens <= start and end <= closes for opens, closes in self.shifts(start, end))


def my_address(world: Reader) -> str:
    return text_of(world[USER].get().get("email")).lower() or "me@daywell.example"


def person(world: Reader, email: str) -> Colleague:
    entry: Record = world[PEOPLE].get(email) or {}
    is_me = email == my_address(world)
    name = text_of((is_me and world[USER].get().get("username")) or entry.get("name")) or email
    zone = zone_named(entry["timeZone"]) if "timeZone" in entry else display_zone(world)
    hours = _clock(entry.get("workStart"), time(9)), _clock(entry.get("workEnd"), time(17))
    is_known = is_me or (bool(entry) and not entry.get("external"))
    return Colleague(email, name, text_of(entry.get("title")), zone, hours, is_known)


def _clock(value: object, usual: time) -> time:
    try:
        return time.fromisoformat(str(value)).replace(tzinfo=None)
    except ValueError:
        return usual


def display_zone(world: Reader) -> ZoneInfo:
    return zone_named(world[SETTINGS].get().get("timeZone"))


def today(world: Reader) -> date:
    return world.now.astimezone(display_zone(world)).date()


def _read(rows: Rows[Record]) -> dict[str, Event]:
    return {key: Event(key, record) for key, record in rows.items()}


def all_events(world: Reader) -> Iterable[Event]:
    return world[EVENTS].cached(_read).values()


def event_at(world: Reader, key: str) -> Event:
    return Event(key, world[EVENTS].require(key, GONE))


def occurrence_at(world: Reader, key: str, day: str | None = None) -> Occurrence:
    """An event, or the occurrence of a series on `day`, which is its first unless given."""
    event = event_at(world, key)
    if event.rule and day:
        found = next(event.occurrences(wanted, wanted), None) if (wanted := read_day(day)) else None
    else:
        found = next(event.occurrences(), None)
    if found is None:
        raise Refusal(f"This event does not take place on {day[:10]}." if event.rule and day else GONE, status=404)
    return found


def series_of(world: Reader, event: Event) -> Event | None:
    """The event itself if it repeats, or the series apart from which it was changed."""
    if event.rule:
        return event
    key = event.text("seriesId")
    series = event_at(world, key) if key in world[EVENTS] and read_day(event.text("originalDay")) else None
    return series if series and series.rule else None


def changed_apart(world: Reader, series: Event) -> list[Event]:
    return [event for event in all_events(world) if event.text("seriesId") == series.key and not event.rule]


def is_mine(world: Reader, event: Event) -> bool:
    return event.organizer in ("", my_address(world))


def organizer_of(world: Reader, event: Event) -> Colleague:
    return person(world, event.organizer or my_address(world))


def calendar_of(world: Reader, event: Event) -> Record:
    return world[CALENDARS].get(event.text("calendarId")) or {}


def obstacle(world: Reader, event: Event) -> str:
    """Why the user may not change an event, or "" if they may."""
    if calendar_of(world, event).get("readOnly"):
        return "This calendar is read-only."
    return "" if is_mine(world, event) else f"Only the organizer, {organizer_of(world, event).name}, can change it."


def during(events: Iterable[Event], start: datetime, end: datetime, zone: ZoneInfo) -> list[Occurrence]:
    """The occurrences in a stretch of time: whole days first, then by start, and the longer first."""
    found = (occurrence for event in events for occurrence in event.during(start, end, zone))
    return sorted(found, key=lambda one: (not one.timing.all_day, one.timing.start, one.timing.start - one.timing.end))


def takes_up(event: Event, who: str, me: str) -> bool:
    """Whether an event of the user `me` takes the time of a person, by their address, or of a room, by its name."""
    takes_part = who in (me, event.organizer, *event.guests)
    return who == event.text("room") or (takes_part and not event.is_free and event.responses.get(who) != "declined")


def commitments(world: Reader, who: str) -> list[Event]:
    """All that takes up the time of a person or a room."""
    me = my_address(world)
    elsewhere = [event for event in world[BUSY].cached(_read).values() if event.text("who") == who]
    return [*elsewhere, *(event for event in all_events(world) if takes_up(event, who, me))]


def first_clash(world: Reader, who: str, event: Event, wanted: Iterable[Occurrence]) -> Occurrence | None:
    """The first of `who`'s other commitments that overlaps one of these occurrences of `event`."""
    others = [other for other in commitments(world, who) if other.key != event.key]
    zone = display_zone(world)
    clashes = (during(others, *occurrence.timing.bounds(zone), zone) for occurrence in wanted)
    return next((found[0] for found in clashes if found), None)
