"""The user's calendars, their settings, and files brought into them."""

from typing import Annotated, Literal

from mocksites.kit import (
    Invalid,
    Line,
    Reader,
    Refusal,
    Upload,
    Writer,
    action,
    check_fields,
    longest,
    matching,
    optional,
    text_of,
)
from mocksites.sites.calendar import ical
from mocksites.sites.calendar.actions.arguments import Color, check_color, known_zone, writable_calendar
from mocksites.sites.calendar.actions.reminders import set_alarm
from mocksites.sites.calendar.diary import all_events, changed_apart, display_zone, event_at
from mocksites.sites.calendar.records import Calendar, Opening, Settings
from mocksites.sites.calendar.state import CALENDARS, EVENTS, OPENING, SETTINGS
from mocksites.sites.calendar.wording import COLORS

Name = Annotated[Line, longest(60)]
Channel = Annotated[Line, optional(), matching(r"#?[\w.-]{1,80}", "Give a channel's name, such as #general.")]
_GONE = "This calendar no longer exists."


def _check_name(world: Writer, name: str, key: str = "") -> None:
    taken = {text_of(one.get("name")).casefold() for other, one in world[CALENDARS].items() if other != key}
    check_fields(name=(name.casefold() not in taken, "You already have a calendar of this name."))


def spare_color(world: Reader) -> str:
    """The first of the colors that the fewest calendars have."""
    return min(COLORS, key=[one.get("color") for _, one in world[CALENDARS].items()].count)


@action()
def create_calendar(world: Writer, name: Name, color: Color = "", channel: Channel = "") -> Calendar:
    """Add a calendar. Changes to its events are posted to its `channel` of the world's chat, if it has one."""
    _check_name(world, name)
    check_color(color)
    color = color or spare_color(world)
    calendar = {"id": world.new_id(), "name": name, "color": color, "channel": channel.removeprefix("#")}
    world.note("Calendar: calendar created")
    return world[CALENDARS].add({**calendar, "visible": True, "isDefault": False})


@action()
def change_calendar(
    world: Writer,
    calendar_id: str,
    name: Name | None = None,
    color: Color | None = None,
    channel: Channel | None = None,
) -> Calendar:
    """Change what is given of a calendar's name, color and channel."""
    old = world[CALENDARS].require(calendar_id, _GONE)
    given = {"name": name, "color": color or None, "channel": channel and channel.removeprefix("#")}
    fields = {field: value for field, value in given.items() if value not in (None, text_of(old.get(field)))}
    check_color(fields.get("color"))
    if name and "name" in fields:
        _check_name(world, name, calendar_id)
    world.note("Calendar: calendar updated")
    return world[CALENDARS].update(calendar_id, **fields)


@action()
def show_calendar(world: Writer, calendar_id: str, visible: bool | None = None) -> Calendar:
    """Show or hide a calendar's events. Without `visible`, do whichever changes it."""
    is_shown = world[CALENDARS].require(calendar_id, _GONE).get("visible") is not False
    world.note("Calendar: visibility changed")
    return world[CALENDARS].update(calendar_id, visible=not is_shown if visible is None else visible)


@action()
def delete_calendar(world: Writer, calendar_id: str) -> None:
    """Delete a calendar and its events, of which nobody is told. The default calendar stays."""
    if world[CALENDARS].require(calendar_id, _GONE).get("isDefault"):
        raise Refusal("Your main calendar cannot be deleted.", status=409)
    for event in all_events(world):
        if event.text("calendarId") == calendar_id:
            world[EVENTS].delete(event.key)
    world[CALENDARS].delete(calendar_id)
    world.note("Calendar: calendar deleted")


@action()
def change_settings(
    world: Writer,
    time_zone: str | None = None,
    second_time_zone: str | None = None,
    week_start: Literal[0, 1] | None = None,
) -> Settings:
    """Choose the zones that pages show, and whether weeks begin on Sunday (0) or Monday (1). No event moves."""
    if time_zone is not None:
        known_zone(time_zone, "time_zone")
    if second_time_zone:
        known_zone(second_time_zone, "second_time_zone")
    given = {"timeZone": time_zone, "secondTimeZone": second_time_zone, "weekStart": week_start}
    world.note("Calendar: settings changed")
    return world[SETTINGS].update(**{name: value for name, value in given.items() if value is not None})


@action()
def import_file(world: Writer, file: Upload, calendar_id: str = "") -> int:
    """Bring an iCalendar file's events into a calendar, all or none, and return how many. Nobody is invited.

    An event that the calendar already has under the same UID is replaced. Rooms are not booked by a file.
    """
    key = writable_calendar(world, calendar_id)
    entries = ical.read(world.files.read(file), display_zone(world))
    own = [event for event in all_events(world) if event.text("calendarId") == key]
    # Worlds of one scenario give out the same ids, so a UID that came with a file goes before one made of an id.
    known = {event.uid: event for event in sorted(own, key=lambda event: bool(event.text("uid")))}
    stored: dict[str, str] = {}
    for uid, fields, replaces in sorted(entries, key=lambda entry: entry.replaces is not None):
        room = known[uid].text("room") if uid in known and known[uid].text("room") == fields["room"] else ""
        location = fields["location"] or ("" if room else fields["room"])
        fields = {**fields, "calendarId": key, "room": room, "location": location}
        series = event_at(world, stored[uid]) if uid in stored else known.get(uid) if replaces else None
        if replaces and series and series.rule and series.timing:
            day = ical.day_in(replaces, series.timing.zone)
            _drop(world, [one.key for one in changed_apart(world, series) if one.text("originalDay") == str(day)])
            world[EVENTS].update(series.key, exceptions=sorted(map(str, series.exceptions | {day})))
            event_id = world.new_id()
            world[EVENTS].add({"id": event_id, **fields, "seriesId": series.key, "originalDay": str(day)})
        elif replaces:
            event_id = known[name].key if (name := f"{uid} {replaces}") in known else world.new_id()
            _put(world, event_id, {**fields, "uid": name})
        elif series:
            raise Invalid(f"Two of the file's events have the UID {uid[:80]}.", "file")
        else:
            event_id = stored[uid] = known[uid].key if uid in known else world.new_id()
            _drop(world, [one.key for one in changed_apart(world, known[uid])] if uid in known else [])
            _put(world, event_id, {**fields, "uid": uid})
        set_alarm(world, event_at(world, event_id))
    world.note("Calendar: file imported")
    return len(entries)


def _drop(world: Writer, keys: list[str]) -> None:
    for key in keys:
        world[EVENTS].delete(key)


def _put(world: Writer, key: str, fields: dict[str, object]) -> None:
    if old := world[EVENTS].get(key):
        kept = {name: value for name, value in old.items() if name not in ("rrule", "exceptions")}
        world[EVENTS].replace(key, kept | fields)
    else:
        world[EVENTS].add({"id": key, **fields})


@action(read_only=True)
def opening(world: Writer) -> Opening:
    """The view and the day at which a given state asked to be opened."""
    return world[OPENING].get()
