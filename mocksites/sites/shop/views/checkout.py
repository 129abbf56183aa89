"""Checkout in three steps: shipping, payment, review."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Refusal, act, current_world, toast
from mocksites.sites.shop.actions.account import is_expired
from mocksites.sites.shop.actions.checkout import choose_payment, choose_shipping, place_order, quote
from mocksites.sites.shop.basket import cart_lines, shipping_choices
from mocksites.sites.shop.state import ADDRESSES, CARDS, CHECKOUT, ORDERS
from mocksites.sites.shop.views.posting import complain, demand_sign_in, go, page, whole

pages = Blueprint("checkout", __name__, url_prefix="/checkout")
pages.before_request(demand_sign_in)


@pages.route("/", methods=["GET", "POST"])
def shipping() -> ResponseReturnValue:
    if request.method == "GET":
        return _step("shipping")
    try:
        act(choose_shipping, whole("address_id"), request.form.get("method", ""))
    except Refusal as refusal:
        return _step("shipping", refusal)
    return go(url_for(".payment"))


@pages.route("/payment/", methods=["GET", "POST"])
def payment() -> ResponseReturnValue:
    if request.method == "GET":
        return _step("payment")
    by_check = request.form.get("payment") == "check"
    try:
        act(choose_payment, "check" if by_check else whole("payment"), whole("billing_address_id"))
    except Refusal as refusal:
        return _step("payment", refusal)
    return go(url_for(".review"))


@pages.route("/review/", methods=["GET", "POST"])
def review() -> ResponseReturnValue:
    if request.method == "GET":
        return _step("review")
    try:
        order = act(place_order, request.form.get("token", ""), request.form.get("terms", ""))
    except Refusal as refusal:
        complain(refusal)
        return go(url_for(".payment" if refusal.status == 402 else ".review"))
    return go(url_for(".success", order_id=order["id"]))


@pages.get("/onepage/success/")
def success() -> ResponseReturnValue:
    order = current_world()[ORDERS].get(request.args.get("order_id"))
    return page("checkout/success", order=order) if order else go(url_for("cart.show"))


def _step(step: str, refusal: Refusal | None = None) -> ResponseReturnValue:
    world = current_world()
    lines, quoted = cart_lines(world), act(quote)
    order = quoted["order"]
    if not lines:
        if refusal:
            toast("Your cart is empty.", "error")
        return go(url_for("cart.show"))
    if step != "shipping" and not (order["shipping_method"] and order["shipping_address"]):
        return go(url_for(".shipping"))
    if step == "review" and not (order["payment"] and order["billing_address"]):
        return go(url_for(".payment"))
    return page(
        f"checkout/{step}",
        refusal,
        step=step,
        lines=lines,
        quote=quoted,
        checkout=world[CHECKOUT].get(),
        addresses=list(world[ADDRESSES]),
        methods=shipping_choices(world),
        cards=[(card, is_expired(world, card)) for card in world[CARDS]],
    )
