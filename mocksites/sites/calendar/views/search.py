"""Searching every calendar, shown or not."""

from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Column, Day, Facet, Listing, Reader, at_least, at_most, current_world
from mocksites.sites.calendar.diary import all_events, display_zone, person, today
from mocksites.sites.calendar.events import Event, Occurrence, read_day
from mocksites.sites.calendar.recurrence import FIRST_DAY, LAST_DAY
from mocksites.sites.calendar.views.events import shown_day
from mocksites.sites.calendar.views.frame import calendar_names, render_page
from mocksites.sites.calendar.wording import hours

pages = Blueprint("search", __name__)


@pages.get("/search")
def results() -> ResponseReturnValue:
    world = current_world()
    rows = filter(None, (_row(world, event) for event in all_events(world)))
    found = Listing(
        sorted(rows, key=lambda row: (row["day"] or "", row["hours"])),
        search=["title", "place", "description", "people"],
        filters=[
            Facet("calendar", "Calendar", choices=calendar_names(world)),
            at_least("from", "From", "day", Day),
            at_most("to", "To", "day", Day),
        ],
        columns=[Column("Day"), Column("Time"), Column("Event"), Column("Where"), Column("Calendar")],
    )
    return render_page("search", found=found, names=calendar_names(world))


def _listed(world: Reader, event: Event) -> Occurrence | None:
    """A series is listed once: at its next occurrence on the days asked for, or else its last on them."""
    since, until = read_day(request.args.get("from")) or FIRST_DAY, read_day(request.args.get("to")) or LAST_DAY
    coming = next(event.occurrences(max(since, today(world)), until), None)
    latest = coming or max(event.occurrences(since, until), key=lambda one: one.day, default=None)
    # Whether one near the edge is on those days depends on the zone that pages show, so the filters decide.
    return latest or event.nearest(today(world))


def _row(world: Reader, event: Event) -> dict[str, Any] | None:
    seen, zone = _listed(world, event), display_zone(world)
    if event.timing and not seen:
        return None
    people = (person(world, email) for email in [event.organizer, *event.guests] if email)
    return {
        "id": event.key,
        "title": event.title,
        "url": url_for("events.show", key=event.key, on=str(seen.day))
        if seen
        else url_for("editor.edit", key=event.key),
        "day": str(shown_day(seen)) if seen else None,
        "hours": hours(seen.timing, zone) if seen else "",
        "repeats": event.rule.in_words(event.timing.day) if event.rule and event.timing else "",
        "place": event.place,
        "description": event.text("description"),
        "people": " ".join(f"{one.name} {one.email}" for one in people),
        "calendar": event.text("calendarId"),
    }
