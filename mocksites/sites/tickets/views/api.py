"""`/api/eventix`: the routes that OSWorld's own page uses."""

from typing import Any

from flask import Blueprint, request

from mocksites.kit import Invalid, Record, Refusal, act, convert, current_world, record_of, text_of, world_id
from mocksites.sites.tickets import sales
from mocksites.sites.tickets.actions.checkout import place_order, save_payment
from mocksites.sites.tickets.actions.seats import hold_seats
from mocksites.sites.tickets.billing import naming
from mocksites.sites.tickets.concerts import concert_of, plan_of
from mocksites.sites.tickets.given import cents_of
from mocksites.sites.tickets.payment import FIELDS
from mocksites.sites.tickets.state import CART, CITIES, CONCERTS, SEAT_MAPS, VENUES

routes = Blueprint("api", __name__, url_prefix="/api/eventix")


def _body() -> dict[str, Any]:
    return convert(request.get_json(force=True), dict[str, Any], "body")


def _answer(**parts: Any) -> dict[str, Any]:
    return {"user_id": world_id(), **parts}


@routes.get("/catalog")
def catalog() -> dict[str, Any]:
    world = current_world()
    lists = {table.name: {table.name: list(world[table])} for table in (CONCERTS, VENUES, CITIES)}
    return _answer(catalog={**lists, "seatMaps": dict(world[SEAT_MAPS].items())})


@routes.get("/concerts/<concert_id>/availability")
def availability(concert_id: str) -> dict[str, Any]:
    world = current_world()
    concert = concert_of(world, concert_id)
    if sales.must_wait(world, concert):
        raise Refusal("Seats for this event are shown only on your turn in the waiting room.", status=409)
    unsold = [] if sales.closure(world, concert) else list(sales.unsold(world, concert))
    return _answer(concertId=concert.id, availableSeats=unsold, unavailableSeats=sales.unavailable(world, concert))


@routes.put("/cart")
def cart() -> dict[str, Any]:
    body, world = _body(), current_world()
    concert = concert_of(world, body.get("concertId"))
    chosen = convert(body.get("selectedSeats"), list[dict[str, Any]], "body.selectedSeats")
    seats = plan_of(world, concert).seats
    for field in ("eventName", "venueName"):
        if body.get(field, (ours := naming(concert)[field])) != ours:
            raise Invalid(f"The catalog has “{ours}”.", f"body.{field}")
    for position, given in enumerate(chosen):
        if (seat := seats.get(text_of(given.get("id")))) is None:
            raise Invalid("This event has no such seat.", f"body.selectedSeats[{position}].id")
        if wrong := [name for name, ours in seat.chosen.items() if given.get(name, ours) != ours]:
            raise Invalid(
                f"The catalog has {dict(seat.chosen)[wrong[0]]}.", f"body.selectedSeats[{position}].{wrong[0]}"
            )
    act(hold_seats, concert.id, [text_of(given["id"]) for given in chosen])
    return _answer(cart=current_world()[CART].get())


def _payment_form(payment: object = None, checkout: object = None) -> dict[str, Any]:
    """The arguments for the cart's payment form, with these parts of a cart laid over it."""
    stored = current_world()[CART].get()
    paid: Record = {**record_of(stored.get("payment")), **record_of(payment)}
    agreed: Record = {**record_of(stored.get("checkout")), **record_of(checkout)}
    details = {name: text_of(record_of(paid.get("formData")).get(name)) for name in FIELDS}
    is_typed = "cardId" not in record_of(payment) and record_of(payment).get("formData")
    card_id = "" if is_typed else text_of(paid.get("cardId"))
    choices = {"insurance": paid.get("insurance") is True, "terms": agreed.get("termsAgreed") is True}
    return {"card_id": card_id, "details": details, **choices}


@routes.put("/cart/checkout")
def checkout() -> dict[str, Any]:
    body = _body()
    parts = [convert(body.get(name) or {}, dict[str, Any], f"body.{name}") for name in ("payment", "checkout")]
    return _answer(cart=act(save_payment, **_payment_form(*parts)))


@routes.post("/concerts/<concert_id>/holds")
def holds(concert_id: str) -> dict[str, Any]:
    body, world = _body(), current_world()
    held = [seat.id for seat in sales.held_seats(world, concert_of(world, concert_id))]
    wanted = convert(body.get("seatIds", body.get("seat_ids", held)), list[str], "body.seatIds")
    return _answer(**act(hold_seats, concert_id, [*held, *wanted]))


@routes.post("/orders")
def orders() -> dict[str, Any]:
    body = _body()
    form = _payment_form(body)
    if not form["terms"]:
        raise Refusal("Agree to the terms of sale to place the order.", status=409)
    total = cents_of(body["totalPaid"]) if "totalPaid" in body else None
    return _answer(order=act(place_order, **form, total_cents=total, number=text_of(body.get("orderNumber"))))
