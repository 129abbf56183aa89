"""The payment page and the confirmation."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, act_on_json, attempt, current_world, go, record_of, text_of, toast
from mocksites.sites.tickets import sales
from mocksites.sites.tickets.actions.checkout import place_order, save_payment
from mocksites.sites.tickets.billing import bill
from mocksites.sites.tickets.concerts import find_concert
from mocksites.sites.tickets.orders import purchase_of
from mocksites.sites.tickets.payment import FIELDS, has_expired
from mocksites.sites.tickets.state import CARDS, CART, ORDERS

pages = Blueprint("checkout", __name__)


@pages.route("/payment.html", methods=["GET", "POST"])
def payment() -> ResponseReturnValue:
    form = Form(place_order, only=["card_id", "details", "insurance", "terms", "total_cents"])
    if form.submit():
        return go(url_for(".confirmation", order=form.result["orderNumber"]))
    world = current_world()
    hold, cart = sales.hold_of(world), world[CART].get()
    if hold is None:
        if concert := find_concert(world, cart.get("concertId")):
            return redirect(url_for("seats.seats", concertId=concert.id), 303)
        if request.method == "GET":
            toast("You are not holding any seats.")
        return redirect(url_for("orders.history" if len(world[ORDERS]) else "browsing.home"), 303)
    saved, cards = record_of(cart.get("payment")), list(world[CARDS])
    expired = [card["id"] for card in cards if has_expired(card["month"], card["year"], world.now.date())]
    usual = "" if saved else next((card["id"] for card in cards if card["id"] not in expired), "")
    details = {name: text_of(record_of(saved.get("formData")).get(name)) for name in FIELDS}
    return render_template(
        "tickets/payment.html",
        form=form,
        owed=bill(hold.seats),
        cards=cards,
        expired=expired,
        card_id=text_of(saved.get("cardId", usual)),
        details=details | {"country": details["country"] or "United States"},
        is_insured=bool(saved.get("insurance")),
        has_agreed=bool(record_of(cart.get("checkout")).get("termsAgreed")),
    )


@pages.post("/payment/draft")
def draft() -> dict[str, str]:
    with attempt() as tried:
        act_on_json(save_payment, Form(save_payment).arguments())
    return {"detail": tried.refusal.message} if tried.refusal else {}


@pages.get("/confirmation.html")
def confirmation() -> ResponseReturnValue:
    """Of the order that the address names, or else of the last."""
    world = current_world()
    number = request.args.get("order") or next(reversed([key for key, _ in world[ORDERS].items()]), None)
    if number is None:
        return redirect(url_for("orders.history"))
    return render_template("tickets/order.html", purchase=purchase_of(world, number), is_new=True)
