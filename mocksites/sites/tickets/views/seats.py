"""The seat map with its list, and the waiting room before it."""

from datetime import datetime, timedelta
from functools import lru_cache
from math import ceil
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import json

from mocksites.kit import (
    Facet,
    Listing,
    Money,
    Sort,
    act,
    at_most,
    attempt,
    current_world,
    digest,
    go,
    go_back,
    parse_time,
    served_as,
)
from mocksites.sites.tickets import sales
from mocksites.sites.tickets.actions.seats import choose_seat, hold_seats, join_line, leave_line
from mocksites.sites.tickets.billing import bill
from mocksites.sites.tickets.concerts import plan_of
from mocksites.sites.tickets.records import Place
from mocksites.sites.tickets.seating import Plan, Seat
from mocksites.sites.tickets.state import PLACES
from mocksites.sites.tickets.views.browsing import asked_concert

pages = Blueprint("seats", __name__)
#: How often an open waiting room shows the line's progress.
_LINE_STEP = timedelta(seconds=10)


@lru_cache(maxsize=16)
def _drawing(plan: Plan) -> tuple[bytes, str]:
    """All that the map draws whatever is on sale, as JSON, with a name for that version of it."""
    sections = [
        {
            "id": section.id,
            "name": section.name,
            "color": section.color,
            "box": section.box._asdict(),
            "top": section.top,
            "rows": [
                {
                    "name": row[0].row,
                    "cents": row[0].cents,
                    "y": round(row[0].y, 1),
                    "seats": [[seat.number, round(seat.x, 1)] for seat in row],
                }
                for row in section.rows
            ],
        }
        for section in plan.sections
    ]
    boxes = {"landmarks": plan.landmarks, "pillars": plan.pillars}
    shapes = {name: [box._asdict() for box in listed] for name, listed in boxes.items()}
    content = json.encode({"stage": plan.stage._asdict(), "sections": sections, "shadows": [*plan.shadows()], **shapes})
    return content, digest(content)[-12:]


def _marks(plan: Plan, unsold: dict[str, Seat], held: list[Seat]) -> str:
    """A letter for each seat, in the drawing's order: `h` if it is held, `o` if it is on sale, and else `-`."""
    marks = dict.fromkeys(unsold, "o") | {seat.id: "h" for seat in held}
    return "".join(marks.get(seat.id, "-") for section in plan.sections for seat in section.seats)


def _listing(plan: Plan, unsold: dict[str, Seat]) -> Listing[Seat]:
    # By number and not by place: which seats are neighbors is for the map to show.
    seats = sorted(unsold.values(), key=lambda seat: (seat.section, seat.depth, seat.number))
    return Listing(
        seats,
        filters=[
            Facet("section", "Section", choices={section.name: section.name for section in plan.sections}),
            at_most("max", "Highest price", "cents", Money),
        ],
        sorts=[
            Sort("price", "Lowest price", "cents"),
            Sort("dearest", "Highest price", "cents", descending=True),
            Sort("stage", "Nearest the stage", plan.distance),
        ],
        sizes=(40,),
    )


@pages.get("/seats.html")
def seats() -> ResponseReturnValue:
    world, concert = current_world(), asked_concert()
    if sales.must_wait(world, concert):
        return redirect(url_for(".waiting_room", concertId=concert.id))
    plan, held, closure = plan_of(world, concert), sales.held_seats(world, concert), sales.closure(world, concert)
    unsold = {} if closure else sales.unsold(world, concert)
    prices = [row[0].cents // 100 for section in plan.sections for row in section.rows] or [0]
    return render_template(
        "tickets/seats.html",
        concert=concert,
        plan=plan,
        version=_drawing(plan)[1],
        marks=_marks(plan, unsold, held),
        listing=_listing(plan, unsold),
        prices=(min(prices), max(prices)),
        ticket_types={section.name: section.ticket_type for section in plan.sections},
        is_sold_out=not unsold,
        held=held,
        owed=bill(held),
        closure=closure,
        has_lapsed=sales.has_lapsed(world, concert),
        turn_ends=sales.turn_ends(world, concert),
    )


@pages.get("/seats/drawing")
@served_as("asset")
def drawing() -> Response:
    return Response(_drawing(plan_of(current_world(), asked_concert()))[0], mimetype="application/json")


@pages.post("/seats/choose")
def choose() -> ResponseReturnValue:
    """For the list's buttons, and for the map, which asks for JSON."""
    concert, is_added = asked_concert(), "add" in request.form
    seat_id = request.form.get("add" if is_added else "remove", "")
    with attempt() as tried:
        act(choose_seat, concert.id, seat_id, is_added)
    if request.accept_mimetypes.best == "application/json":
        return {"detail": tried.refusal.message if tried.refusal else ""}
    return go_back(fallback=url_for(".seats", concertId=concert.id))


@pages.post("/seats/release")
def release() -> ResponseReturnValue:
    concert = asked_concert()
    with attempt("Your seats have been released."):
        act(hold_seats, concert.id, [])
    return go(url_for(".seats", concertId=concert.id))


def _progress(place: Place, now: datetime) -> dict[str, Any]:
    start, turn = parse_time(place["movesFromUTC"]), parse_time(place["turnAtUTC"])
    done = min(max((now - start) / (turn - start), 0), 1) if turn > start else 0
    step = start + _LINE_STEP * (max(now - start, timedelta()) // _LINE_STEP + 1)
    return {"ahead": ceil(place["ahead"] * (1 - done)), "percent": round(100 * done), "turn": turn, "step": step}


@pages.get("/queue.html")
def waiting_room() -> ResponseReturnValue:
    world, concert = current_world(), asked_concert()
    place, turn_ends = world[PLACES].get(concert.id), sales.turn_ends(world, concert)
    if not (turn_ends or sales.must_wait(world, concert)):
        return redirect(url_for(".seats", concertId=concert.id))
    line = _progress(place, world.now) if place and not place["admitted"] else None
    return render_template(
        "tickets/queue.html",
        concert=concert,
        line=line,
        turn_ends=turn_ends,
        has_missed=bool(place) and not (line or turn_ends),
        has_lapsed=sales.has_lapsed(world, concert),
    )


@pages.post("/queue/<any(join, leave):move>")
def line_up(move: str) -> ResponseReturnValue:
    concert = asked_concert()
    with attempt():
        if move == "join":
            act(join_line, concert.id)
        else:
            act(leave_line, concert.id)
    return go(url_for(".waiting_room", concertId=concert.id))
