"""The user's orders, their tickets, refunds and transfers."""

from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import (
    Column,
    Day,
    Facet,
    Form,
    Listing,
    Refusal,
    Sort,
    at_least,
    at_most,
    current_world,
    download,
    go,
    served_as,
)
from mocksites.sites.tickets.actions.aftercare import refund_tickets, transfer_tickets
from mocksites.sites.tickets.given import cents_of
from mocksites.sites.tickets.letters import tickets_file
from mocksites.sites.tickets.orders import Purchase, all_purchases, purchase_of
from mocksites.sites.tickets.records import Refund
from mocksites.sites.tickets.wording import FORMATS

pages = Blueprint("orders", __name__)
_STATUSES = ("Confirmed", "Partly refunded", "Refunded")


def _placed(purchase: Purchase) -> str | None:
    return purchase.placed.date().isoformat() if purchase.placed else None


def _event_day(purchase: Purchase) -> str | None:
    return purchase.concert.day.isoformat() if purchase.concert and purchase.concert.day else None


def _listing() -> Listing[Purchase]:
    return Listing(
        all_purchases(current_world()),
        key="number",
        search=["number", "name", "where"],
        filters=[
            Facet("card", "Card"),
            Facet("status", "Status", choices={status: status for status in _STATUSES}),
            at_least("from", "Ordered from", _placed, Day),
            at_most("to", "Ordered to", _placed, Day),
        ],
        sorts=[Sort("ordered", "Ordered", "placed", descending=True)],
        columns=[
            Column("Order", "number", link=lambda one: url_for(".order", number=one.number)),
            Column("Ordered", _placed, "day", sort="ordered"),
            Column("Event", "name"),
            Column("Event date", _event_day, "day", sort="event"),
            Column("Venue", "where", shown=False),
            Column("Tickets", lambda one: len(one.tickets), "number"),
            Column("Card", "card"),
            Column("Status", "status"),
            Column("Total", lambda one: one.cents("totalPaid"), "money", sort="total"),
            Column("Refunded", "refunded", "money", shown=False),
        ],
    )


@pages.get("/orders")
def history() -> str:
    return render_template("tickets/orders.html", listing=_listing())


@pages.get("/orders.<any(csv, xlsx):kind>")
@served_as("api")
def export(kind: str) -> Response:
    return _listing().export(f"orders.{kind}")


@pages.get("/orders/<number>")
def order(number: str) -> str:
    return render_template("tickets/order.html", purchase=purchase_of(current_world(), number))


@pages.get("/orders/<number>/tickets.pdf")
@served_as("api")
def printed(number: str) -> Response:
    if not (purchase := purchase_of(current_world(), number)).kept:
        raise Refusal("None of this order's tickets is still yours.", status=404)
    return download(*tickets_file(purchase))


def _refunded(refunds: list[Refund]) -> str:
    return f"{FORMATS.cents(sum(cents_of(one['amount']) for one in refunds))} is on its way back to your card."


@pages.route("/orders/<number>/refund", methods=["GET", "POST"])
def refund(number: str) -> ResponseReturnValue:
    form = Form(refund_tickets)
    if form.submit(_refunded, order_number=number):
        return go(url_for(".order", number=number))
    return render_template("tickets/refund.html", purchase=purchase_of(current_world(), number), form=form)


@pages.route("/orders/<number>/transfer", methods=["GET", "POST"])
def transfer(number: str) -> ResponseReturnValue:
    form = Form(transfer_tickets)
    if form.submit(
        lambda sent: f"Sent {FORMATS.plural(len(sent), 'ticket')} to {sent[0]['name']}.", order_number=number
    ):
        return go(url_for(".order", number=number))
    return render_template("tickets/transfer.html", purchase=purchase_of(current_world(), number), form=form)
