"""What the actions on events are given, checked and made into stored fields."""

from datetime import UTC, date, datetime, timedelta
from email.utils import parseaddr
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from mocksites.kit import Invalid, Reader, Refusal, is_email, longest, optional, text_of
from mocksites.kit import Line as _Line
from mocksites.kit import Text as _Text
from mocksites.sites.calendar.diary import display_zone, first_clash, today
from mocksites.sites.calendar.events import DAY, EARLIEST_REMINDER, LONGEST, Event, Timing, read_day
from mocksites.sites.calendar.records import Reminder
from mocksites.sites.calendar.state import CALENDARS, PEOPLE, ROOMS
from mocksites.sites.calendar.wording import color_of, when
from mocksites.sites.calendar.zones import instant, is_zone, midnight, zone_named

Words = Annotated[_Line, optional(), longest(200)]
Notes = Annotated[_Text, optional()]
Color = Annotated[_Line, optional(), longest(40)]
MOST_GUESTS, MOST_REMINDERS = 100, 5
#: How far ahead a series is held against a room's bookings.
_BOOKED_AHEAD = timedelta(days=365)


def known_zone(name: str, field: str) -> ZoneInfo:
    if not is_zone(name):
        raise Invalid(f"{name[:60]!r} is not a time zone. Give one such as Europe/Berlin.", field)
    return zone_named(name)


def _day(text: str, field: str) -> date:
    if (day := read_day(text)) is None:
        raise Invalid("Enter a date from 1900 to 2099, such as 2026-03-31.", field)
    return day


def _moment(text: str, zone: ZoneInfo, field: str) -> datetime:
    _day(text, field)
    try:
        given = datetime.fromisoformat(text if len(text) > len("2026-03-31") else "").replace(microsecond=0)
    except ValueError:
        raise Invalid("Give a time of day too, such as 09:30.", field) from None
    if given.tzinfo:
        return given.astimezone(UTC)
    moment = instant(given.date(), given.time(), zone)
    if moment.astimezone(zone).time() != given.time():
        raise Invalid(f"The clocks skip {given:%H:%M} on that day. Choose another time.", field)
    return moment


def timing_of(start: str | None, end: str | None, all_day: bool, zone: ZoneInfo, old: Timing | None = None) -> Timing:
    """A time without an offset is in `zone`. Whole days end with their last day. What is not given is as in `old`."""
    kept = old if old and old.all_day == all_day else None
    if start is None and kept is None:
        raise Invalid("Give the start.", "start")
    if all_day:
        zone = zone_named("UTC")
    if start is not None:
        opens = midnight(_day(start, "start"), zone) if all_day else _moment(start, zone, "start")
    elif kept:
        opens = kept.start
    if end is not None:
        closes = midnight(_day(end, "end") + DAY, zone) if all_day else _moment(end, zone, "end")
    else:
        closes = opens + (kept.end - kept.start if kept else DAY if all_day else timedelta(hours=1))
    timing = Timing(opens, closes, all_day, zone)
    if timing != old and closes <= opens:
        raise Invalid("The end must come after the start.", "end")
    if closes - opens > LONGEST:
        raise Invalid("An event can last a year at most.", "end")
    return timing


def addresses_of(world: Reader, guests: list[str]) -> list[str]:
    """Each guest is an address, `Name <address>`, or a name in the directory."""
    if len(guests) > MOST_GUESTS:
        raise Invalid(f"An event can have {MOST_GUESTS} guests at most.", "guests")
    by_name = {text_of(one.get("name")).casefold(): key for key, one in world[PEOPLE].items()}
    found = []
    for guest in filter(None, map(str.strip, guests)):
        address = by_name.get(guest.casefold()) or (parseaddr(guest[:400])[1] if "<" in guest else guest)
        if not is_email(address):
            raise Invalid(f"“{guest[:60]}” is not an email address, or a name in the directory.", "guests")
        found.append(address.lower())
    return list(dict.fromkeys(found))


def writable_calendar(world: Reader, key: str | None) -> str:
    """The calendar of this id, or else the default one. It is "" in a state that has no calendars."""
    writable = {name: one for name, one in world[CALENDARS].items() if not one.get("readOnly")}
    if not key:
        return min(writable, key=lambda name: not writable[name].get("isDefault"), default="")
    if key not in writable:
        raise Invalid("Choose one of your own calendars.", "calendar_id")
    return key


def check_color(color: str | None) -> None:
    if color and color_of(color) != color:
        raise Invalid("Give a color such as #2563eb.", "color")


def checked_fields(world: Reader, old: Event | None, **given: Any) -> dict[str, Any]:
    """The stored fields for those of an action's arguments that are given and differ from `old`."""
    was = old or Event("", {})
    current: dict[str, Any] = {"guests": was.guests, "reminders": was.reminders, "free": was.is_free}
    # A form gives a text back without the space around it, which is no change.
    current |= {name: was.text(name).replace("\r\n", "\n").strip() for name in ("title", "location", "description")}
    fields = {name: value for name, value in given.items() if value is not None}
    if "guests" in fields and fields["guests"] != was.guests:
        fields["guests"] = addresses_of(world, fields["guests"])
    if "reminders" in fields and sorted(map(str, fields["reminders"])) == sorted(map(str, was.reminders)):
        fields["reminders"] = was.reminders
    fields = {name: value for name, value in fields.items() if not old or value != current.get(name, was.text(name))}
    if "calendarId" in fields:
        fields["calendarId"] = writable_calendar(world, fields["calendarId"])
    if fields.get("room") and fields["room"] not in world[ROOMS]:
        raise Invalid(f"There is no room called “{fields['room'][:60]}”.", "room")
    check_color(fields.get("color"))
    reminders: list[Reminder] = fields.get("reminders", [])
    if len(reminders) > MOST_REMINDERS or not all(0 <= one["minutes"] <= EARLIEST_REMINDER for one in reminders):
        raise Invalid(f"Choose up to {MOST_REMINDERS} reminders, at most four weeks before.", "reminders")
    return fields


def hold_room(world: Reader, event: Event) -> None:
    """Refuse an event whose room is taken at any of its times."""
    if not (room := event.text("room")) or not event.timing:
        return
    since = max(today(world), event.timing.day)
    wanted = event.occurrences(since, since + _BOOKED_AHEAD) if event.rule else event.occurrences()
    if clash := first_clash(world, room, event, wanted):
        reason = f"{room} is taken: {when(clash.timing, display_zone(world))} ({clash.event.title})."
        raise Refusal(reason, status=409, fields={"room": reason})
