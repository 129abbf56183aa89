"""Finding an event, and what every page has around it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request

from mocksites.kit import Day, Filter, Listing, Reader, at_least, at_most, current_world
from mocksites.sites.tickets import sales
from mocksites.sites.tickets.billing import FEE_BASIS_POINTS, TAX_BASIS_POINTS
from mocksites.sites.tickets.concerts import Concert, all_concerts, concert_of
from mocksites.sites.tickets.orders import refund_terms
from mocksites.sites.tickets.state import ACCOUNT

pages = Blueprint("browsing", __name__)
_FEATURED = 3


class Offer(NamedTuple):
    """One of an act's dates. `cheapest` is in cents, and None if no seat can be had."""

    concert: Concert
    closure: str
    left: int
    cheapest: int | None


@pages.app_context_processor
def frame() -> dict[str, Any]:
    world = current_world()
    rates = {"fee_percent": FEE_BASIS_POINTS / 100, "tax_percent": TAX_BASIS_POINTS / 100}
    return {"account": world[ACCOUNT].get(), "hold": sales.hold_of(world), "refund_terms": refund_terms, **rates}


def asked_concert() -> Concert:
    """The one that the address names."""
    return concert_of(current_world(), request.args.get("concertId"))


def _coming(world: Reader) -> list[Concert]:
    return [concert for concert in all_concerts(world) if not concert.is_over(world.now)]


def _in_town(text: str) -> tuple[str, Callable[[Concert], bool]]:
    return text, lambda concert: text.casefold() in (concert.town.casefold(), concert.text("city").casefold())


def _in_category(text: str) -> tuple[str, Callable[[Concert], bool]]:
    return text, lambda concert: text.casefold() in ("all", concert.text("category").casefold())


def _day(concert: Concert) -> str:
    return concert.day.isoformat() if concert.day else ""


@pages.get("/index.html")
@pages.get("/")
def home() -> str:
    concerts = _coming(current_world())
    towns = {concert.text("city"): concert.town for concert in concerts if concert.text("city")}
    listing = Listing(
        concerts,
        search=["name", "artist", "where", lambda concert: concert.text("category")],
        filters=[
            Filter("category", "Category", _in_category),
            Filter("location", "Location", _in_town, choices=dict(sorted(towns.items()))),
            at_least("from", "From", _day, Day),
            at_most("to", "To", _day, Day),
        ],
        sizes=(24,),
    )
    featured = {concert.act: concert for concert in reversed(concerts) if concert.record.get("featured")}
    return render_template(
        "tickets/home.html",
        listing=listing,
        categories=sorted({concert.text("category") for concert in concerts} - {""}),
        featured=sorted(featured.values(), key=lambda concert: concert.order)[:_FEATURED],
    )


def _offer(world: Reader, concert: Concert) -> Offer:
    closure = sales.closure(world, concert)
    prices = [] if closure else [seat.cents for seat in sales.unsold(world, concert).values()]
    return Offer(concert, closure, len(prices), min(prices, default=None))


@pages.get("/artist.html")
def artist() -> str:
    world, concert = current_world(), asked_concert()
    dates = [one for one in all_concerts(world) if one.act == concert.act]
    offers = [_offer(world, one) for one in dates if one.id == concert.id or not one.is_over(world.now)]
    return render_template("tickets/artist.html", concert=concert, offers=offers)


@pages.get("/help")
def guide() -> str:
    return render_template("tickets/help.html")
