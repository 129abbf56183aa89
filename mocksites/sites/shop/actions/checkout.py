"""From cart to order: shipping, payment, and the purchase itself."""

import json
from typing import Annotated, Any, Literal

from mocksites.kit import (
    Record,
    Refusal,
    Writer,
    action,
    asking,
    charge_card,
    check_fields,
    digest,
)
from mocksites.sites.shop import letters
from mocksites.sites.shop.actions.account import is_expired
from mocksites.sites.shop.actions.coupons import coupon_problem
from mocksites.sites.shop.actions.fulfilment import take_payment
from mocksites.sites.shop.basket import CartLine, cart_lines, shipping_choices
from mocksites.sites.shop.billing import bill
from mocksites.sites.shop.records import Checkout, Order
from mocksites.sites.shop.state import (
    ACCOUNT,
    ADDRESSES,
    CARDS,
    CART,
    CHECKOUT,
    COUPONS,
    DECLINED_CARDS,
    ORDERS,
    PRODUCTS,
    STORE,
)
from mocksites.sites.shop.wording import BRAND, CHECK, STEPS, card_name, stamp

_NO_ADDRESS = "Choose a shipping address."
_NO_PAYMENT = "Choose a card that has not expired, or pay by check."
_NO_BILLING = "Choose a billing address."


@action()
def choose_shipping(world: Writer, address_id: Annotated[int, asking(_NO_ADDRESS)], method: str) -> Checkout:
    """Checkout, step one. Starts an attempt, whose `token` can place one order."""
    ACCOUNT.require(world)
    check_fields(
        address_id=(address_id in world[ADDRESSES], _NO_ADDRESS),
        method=(method in [choice["id"] for choice in shipping_choices(world)], "Choose a shipping method."),
    )
    token = world[CHECKOUT].get().get("token") or world.new_id(16)
    return world[CHECKOUT].update(token=token, shipping_address_id=address_id, shipping_method=method)


@action()
def choose_payment(
    world: Writer,
    payment: Annotated[int | Literal["check"], asking(_NO_PAYMENT)],
    billing_address_id: Annotated[int, asking(_NO_BILLING)],
) -> Checkout:
    """Checkout, step two. `payment` is a saved card's id, or `check`, which leaves the order pending."""
    ACCOUNT.require(world)
    check_fields(
        payment=(_payment(world, payment), _NO_PAYMENT),
        billing_address_id=(billing_address_id in world[ADDRESSES], _NO_BILLING),
    )
    return world[CHECKOUT].update(payment=payment, billing_address_id=billing_address_id)


@action(read_only=True)
def quote(world: Writer) -> Record:
    """The order that the cart would become now. `terms` is a digest of all of it; choices not yet made are null."""
    checkout = world[CHECKOUT].get()
    code = checkout.get("coupon_code")
    problem = coupon_problem(world, code) if code else None
    method = next((m for m in shipping_choices(world) if m["id"] == checkout.get("shipping_method")), None)
    address = world[ADDRESSES].get(checkout.get("shipping_address_id"))
    order = {
        **bill(
            [_item(line) for line in cart_lines(world)],
            coupon=None if problem else world[COUPONS].get(code),
            shipping_cents=method["price_cents"] if method else 0,
            tax_basis_points=world[STORE].get().get("tax_basis_points", {}).get(address["state"] if address else "", 0),
        ),
        "coupon_code": code,
        "shipping_method": method,
        "shipping_address": address,
        "billing_address": world[ADDRESSES].get(checkout.get("billing_address_id")),
        "payment": _payment(world, checkout.get("payment")),
    }
    terms = digest(json.dumps(order, sort_keys=True).encode())[-16:]
    return {"order": order, "terms": terms, "coupon_problem": problem}


@action(irreversible=True)
def place_order(world: Writer, token: str | None = None, terms: str | None = None) -> Order:
    """Buy the cart, and return the order.

    Prices, stock and the coupon are checked now, and `terms` against the quote's. A `token` that has placed an order
    returns that order again, so a double click or a replayed form buys once.
    """
    ACCOUNT.require(world)
    if token and (placed := world[ORDERS].first(checkout_token=token)):
        return placed
    order = _confirmed(world, token, terms)
    if order["payment"].get("last4") in world[DECLINED_CARDS]:
        raise Refusal(f"Your {order['payment']['label']} was declined. You have not been charged.", status=402)

    for item in order["items"]:
        stock = world[PRODUCTS].require(item["product_id"])["stock"]
        world[PRODUCTS].update(item["product_id"], stock=stock - item["quantity"])
    for key, _ in list(world[CART].items()):
        world[CART].delete(key)
    order_id, now = world[ORDERS].next_id(), stamp(world.now)
    placed = world[ORDERS].add(
        {
            "id": order_id,
            "number": f"{order_id:09}",
            "placed_at": now,
            "status": "pending",
            **order,
            "history": [{"time": now, "status": "pending", "text": STEPS["pending"]}],
            "tracking_number": None,
            "checkout_token": world[CHECKOUT].get().get("token"),
        },
        front=True,
    )
    if last4 := order["payment"].get("last4"):
        charge_card(world, last4, placed["total_cents"], BRAND, placed["number"])
    world[CHECKOUT].replace({})
    world.note("Shop: order placed")
    letters.confirm(world, placed)
    return take_payment(world, placed) if order["payment"]["method"] == "card" else placed


def _confirmed(world: Writer, token: str | None, terms: str | None) -> Record:
    """The order to place, once nothing about it could surprise the customer."""
    lines, quoted = cart_lines(world), quote(world)
    order: Record = quoted["order"]
    if not lines:
        raise Refusal("Your cart is empty.", status=409)
    problems = [line.shortage or line.price_change for line in lines] + [quoted["coupon_problem"]]
    if not all(order[choice] for choice in ("shipping_method", "shipping_address", "billing_address", "payment")):
        problems.append("Please choose shipping and payment again.")
    stale = token not in (None, world[CHECKOUT].get().get("token")) or terms not in (None, quoted["terms"])
    if stale and not any(problems):
        problems.append("It has changed since this page was shown. Please check it again.")
    if any(problems):
        raise Refusal(" ".join(["Your order was not placed.", *dict.fromkeys(filter(None, problems))]), status=409)
    return order


def _item(line: CartLine) -> dict[str, Any]:
    return {
        "product_id": line.product["id"],
        "sku": line.product["sku"],
        "name": line.product["name"],
        "options": line.item.get("options", {}),
        "quantity": line.item["quantity"],
        "price_cents": line.price_cents,
        "taxable": line.product.get("taxable", True),
        "returnable": line.product.get("returnable", True),
    }


def _payment(world: Writer, payment: int | str | None) -> Record | None:
    if payment == "check":
        return CHECK
    if (card := world[CARDS].get(payment)) and not is_expired(world, card):
        return {"method": "card", "last4": card["last4"], "label": card_name(card)}
    return None
