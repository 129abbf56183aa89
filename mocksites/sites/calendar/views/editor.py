"""The form in which an event is made or changed."""

import re
from datetime import date, timedelta
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Invalid, Reader, act, act_on_json, attempt, current_world, go, served_as, ticked
from mocksites.sites.calendar import wording
from mocksites.sites.calendar.actions.arguments import writable_calendar
from mocksites.sites.calendar.actions.events import change_event, create_event, delete_event
from mocksites.sites.calendar.diary import display_zone, event_at, obstacle, occurrence_at, person, series_of, today
from mocksites.sites.calendar.events import DAY, Event, Occurrence, Timing, read_day
from mocksites.sites.calendar.records import Reminder
from mocksites.sites.calendar.state import PEOPLE, ROOMS
from mocksites.sites.calendar.views import repeating
from mocksites.sites.calendar.views.events import shown_day
from mocksites.sites.calendar.views.frame import asked_view, period_url, render_page
from mocksites.sites.calendar.zones import zone_choices

pages = Blueprint("editor", __name__)
_TEXTS = ("title", "location", "room", "description", "color", "calendar_id", "time_zone")
_LEADS = [*(f"popup:{minutes}" for minutes in (0, 5, 10, 15, 30, 60, 120, 1440)), "email:10", "email:60", "email:1440"]
_SUGGESTIONS = 8


@pages.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    world = current_world()
    day, zone = read_day(request.args.get("start")) or today(world), display_zone(world)
    if request.method == "POST":
        with attempt("Event saved."):
            rule = repeating.rule_of(request.form, None, day, read_day(request.form.get("start")) or day)
            made = act_on_json(create_event, {**_arguments(), "rule": rule or ""})
            return go(period_url(asked_view(), shown_day(occurrence_at(current_world(), made["id"]))))
    hour = min(world.now.astimezone(zone).hour + 1, 22)
    usual = {"start": str(day), "end": str(day), "start_time": f"{hour:02}:00", "end_time": f"{hour + 1:02}:00"}
    usual |= {"time_zone": zone.key, "calendar_id": writable_calendar(world, None)}
    asked = {name: text for name in (*usual, *_TEXTS, "guests", "all_day") if (text := request.args.get(name))}
    values = {**usual, **asked, "reminders": ["popup:10"], **repeating.controls_of(None, day)}
    return _render(world, values, day, None)


@pages.route("/edit/<path:key>", methods=["GET", "POST"])
def edit(key: str) -> ResponseReturnValue:
    world = current_world()
    event = event_at(world, key)
    if event.timing is None:
        return _undated(event)
    seen, series = occurrence_at(world, key, request.args.get("on")), series_of(world, event)
    rule, met = (series.rule, series.timing.day) if series and series.timing else (None, seen.day)
    # A pattern is told by a day on which the series meets, and one that was changed apart may be on another.
    anchor = (read_day(event.text("originalDay")) if series else None) or seen.day
    if request.method == "POST":
        with attempt("Event saved."):
            day = read_day(request.form.get("start")) or seen.day
            asked = repeating.rule_of(request.form, rule, anchor, anchor + (day - seen.day))
            place = {"event_id": key, "day": str(seen.day), "scope": request.form.get("scope", "all")}
            act_on_json(change_event, {**place, **_arguments(), "rule": asked})
            return go(period_url(asked_view(), shown_day(seen) + (day - seen.day)))
    values = _values(world, seen) | repeating.controls_of(rule, anchor)
    return _render(world, values, shown_day(seen), seen, kept=rule.in_words(met) if rule else "")


def _undated(event: Event) -> ResponseReturnValue:
    """A given state's event whose start cannot be read can be read about and deleted."""
    if request.method == "POST":
        with attempt("Event deleted."):
            act(delete_event, event.key)
        return go(url_for("periods.home"))
    return render_page("undated", event=event)


@pages.get("/people")
@served_as("asset")
def suggest() -> list[dict[str, str]]:
    world, words = current_world(), request.args.get("q", "").casefold().split()
    people = (person(world, key) for key, _ in world[PEOPLE].items())
    found = [one for one in people if all(word in f"{one.name} {one.email}".casefold() for word in words)]
    return [{"value": one.email, "label": one.name, "detail": one.email} for one in found[:_SUGGESTIONS]]


def split_guests(text: str) -> list[str]:
    return [guest.strip() for guest in re.split(r"[,;\n]", text) if guest.strip()]


def _arguments() -> dict[str, Any]:
    """What the posted form says, for the controls that it has."""
    sent = request.form
    given: dict[str, Any] = {name: sent[name] for name in _TEXTS if name in sent}
    given |= {name: ticked(name) for name in ("all_day", "free") if name in sent}
    for name in ("start", "end"):
        if name in sent or request.endpoint == "editor.new":
            clock = "" if ticked("all_day") else sent.get(f"{name}_time", "")
            given[name] = f"{sent.get(name, '')}T{clock}".removesuffix("T")
    if "guests" in sent:
        given["guests"] = split_guests(sent["guests"])
    if "reminders" in sent:
        given["reminders"] = [_reminder(text) for text in sent.getlist("reminders") if text]
    return given


def _reminder(text: str) -> Reminder:
    if (found := re.fullmatch(r"(popup|email):([0-9]{1,6})", text)) is None:
        raise Invalid("Choose among the reminders that are listed.", "reminders")
    return {"type": "email" if found[1] == "email" else "popup", "minutes": int(found[2])}


def _values(world: Reader, seen: Occurrence) -> dict[str, Any]:
    event, timing = seen
    return {
        **{name: event.text(name) for name in _TEXTS},
        **_times(timing),
        "time_zone": (display_zone(world) if timing.all_day else timing.zone).key,
        "calendar_id": event.text("calendarId"),
        "guests": ", ".join(event.guests),
        "reminders": [f"{one['type']}:{one['minutes']}" for one in event.reminders],
        "free": event.is_free,
    }


def _times(timing: Timing) -> dict[str, Any]:
    start, end = timing.local, timing.end.astimezone(timing.zone)
    if timing.all_day:
        start, end = start + timedelta(hours=9), end - DAY + timedelta(hours=10)
    days = {"start": str(start.date()), "end": str(end.date())}
    return {**days, "start_time": f"{start:%H:%M}", "end_time": f"{end:%H:%M}", "all_day": timing.all_day}


def _render(world: Reader, values: dict[str, Any], day: date, seen: Occurrence | None, kept: str = "") -> str:
    # What an event has stays among the choices, so that saving the form changes only what the user changed.
    rooms = {key: f"{key} ({one['seats']} seats)" if "seats" in one else key for key, one in world[ROOMS].items()}
    leads = {text: wording.reminder_in_words(_reminder(text)) for text in [*_LEADS, *values["reminders"]]}
    zones = [display_zone(world), *([seen.timing.zone] if seen else [])]
    return render_page(
        "editor",
        day=day,
        view=asked_view(),
        values=values,
        seen=seen,
        obstacle=obstacle(world, seen.event) if seen else "",
        in_series=bool(kept),
        patterns=repeating.PATTERNS | ({repeating.KEPT: kept} if values["repeat"] == repeating.KEPT else {}),
        zones=zone_choices(seen.timing.start if seen else world.now, *zones),
        rooms=_including(rooms, seen and values["room"]),
        colors=_including(wording.COLORS, seen and values["color"]),
        leads=leads,
    )


def _including(choices: dict[str, str], value: str | None) -> dict[str, str]:
    return {**choices, value: choices.get(value, value)} if value else choices
