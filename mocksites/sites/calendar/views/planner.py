"""Finding a time: the free and busy times of people and rooms, side by side."""

from datetime import date, time
from itertools import pairwise
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from mocksites.kit import Invalid, Reader, current_world, text_of, url_with
from mocksites.sites.calendar.actions.arguments import addresses_of
from mocksites.sites.calendar.diary import Colleague, commitments, display_zone, during, my_address, person, today
from mocksites.sites.calendar.events import DAY, read_day
from mocksites.sites.calendar.layout import MINUTES, arrange, minute_of
from mocksites.sites.calendar.recurrence import FIRST_DAY, LAST_DAY
from mocksites.sites.calendar.state import ROOMS
from mocksites.sites.calendar.views.editor import split_guests
from mocksites.sites.calendar.views.frame import chip_of, render_page
from mocksites.sites.calendar.views.grid import Column, present, rulers
from mocksites.sites.calendar.wording import FORMATS
from mocksites.sites.calendar.zones import city, instant, midnight, offset

pages = Blueprint("planner", __name__)
_MOST_PEOPLE = 12


@pages.get("/find-a-time")
def people() -> ResponseReturnValue:
    world = current_world()
    day, emails, problems = read_day(request.args.get("day")) or today(world), [my_address(world)], []
    asked = split_guests(request.args.get("who", ""))
    for guest in asked[:_MOST_PEOPLE]:
        try:
            emails += addresses_of(world, [guest])
        except Invalid as error:
            problems.append(error.message)
    if len(asked) > _MOST_PEOPLE:
        problems.append(f"Only the first {_MOST_PEOPLE} people are shown.")
    emails = list(dict.fromkeys(emails))
    columns = [_person(world, person(world, email), day) for email in emails]
    return _render(world, day, columns, guests=", ".join(emails[1:]), problems=problems)


@pages.get("/rooms")
def rooms() -> ResponseReturnValue:
    world = current_world()
    day, columns = read_day(request.args.get("day")) or today(world), []
    for name, room in world[ROOMS].items():
        seats = f"{room['seats']} seats" if "seats" in room else ""
        columns.append(_column(world, name, day, name, [seats, text_of(room.get("equipment"))]))
    return _render(world, day, columns, of_rooms=True)


def _column(world: Reader, who: str, day: date, name: str, details: list[str]) -> Column:
    zone = display_zone(world)
    taken = during(commitments(world, who), midnight(day, zone), midnight(day + DAY, zone), zone)
    blocks = [(block, chip_of(world, block.occurrence, zone)) for block in arrange(taken, day, zone)]
    return Column(day, blocks, now=present(world, day), name=name, details=list(filter(None, details)))


def _person(world: Reader, one: Colleague, day: date) -> Column:
    if not one.is_known:
        return Column(day, [], name=one.name, details=["Their calendar is not shared with you"])
    zone = display_zone(world)
    there = f"{city(one.zone)} ({offset(one.zone, instant(day, time(12), zone))})"
    column = _column(
        world, one.email, day, one.name, [there, f"Works {one.hours[0]:%H:%M} – {one.hours[1]:%H:%M} there"]
    )
    shifts = one.shifts(midnight(day, zone), midnight(day + DAY, zone))
    edges = [0, *(minute_of(moment, day, zone) for shift in shifts for moment in shift), MINUTES]
    column.closed = [(top, bottom) for top, bottom in list(pairwise(edges))[::2] if top < bottom]
    return column


def _render(world: Reader, day: date, columns: list[Column], **values: Any) -> str:
    values |= {"heading": FORMATS.day(day), "previous": day - DAY, "following": day + DAY}
    values["day_url"] = lambda other: url_with(day=min(max(other, FIRST_DAY), LAST_DAY))
    return render_page("planner", day=day, columns=columns, rulers=rulers(world, day), **values)
