"""An order's way from payment to the door, and back: cancellation, returns and refunds."""

from datetime import timedelta
from typing import Annotated

from mocksites.kit import (
    Record,
    Refusal,
    Text,
    Writer,
    action,
    check_fields,
    longest,
    optional,
    refund_card,
)
from mocksites.sites.shop import letters
from mocksites.sites.shop.aftercare import RETURN_REASONS, can_cancel, returnable_units, returned_units
from mocksites.sites.shop.billing import refund_for
from mocksites.sites.shop.invoices import invoice_name, write_invoice
from mocksites.sites.shop.records import Order, Return, Status
from mocksites.sites.shop.state import ACCOUNT, BACKORDERS, ORDERS, PRODUCTS, RETURNS, STORE
from mocksites.sites.shop.wording import BRAND, STATUSES, STEPS, day, item_name, money, stamp

_DAY = 86_400
_NO_ORDER = "There is no such order."


@action(agent=False)
def advance_order(world: Writer, order_id: int, only_if: Status | None = None) -> Order:
    """Take an order one step on: pending, paid, shipped, complete. Each step schedules the next and mails the news.

    With `only_if`, nothing happens unless the order still has that status.
    """
    order = world[ORDERS].require(order_id, _NO_ORDER)
    if only_if and order["status"] != only_if:
        return order
    match order["status"]:
        case "pending":
            return take_payment(world, order)
        case "paid" | "backordered":
            return _ship(world, order)
        case "shipped":
            letters.about_order(world, order, "was delivered", "Your parcel has been delivered. We hope you enjoy it.")
            return _move(world, order, "complete")
    raise Refusal(f"Order #{order['number']} is {order['status']} and goes no further.", status=409)


def take_payment(world: Writer, order: Order) -> Order:
    order = _move(world, order, "paid")
    late = [(wait["days"], item) for item in order["items"] if (wait := world[BACKORDERS].get(item["product_id"]))]
    if not late:
        return _then(world, order, world[STORE].get().get("seconds_to_ship", 7200))
    days = max(days for days, _ in late)
    names = " and ".join(item["name"] for _, item in late)
    news = f"{names} is on back-order. We expect to ship on {day(stamp(world.now + timedelta(days=days)))}."
    letters.about_order(world, order, "is delayed", news, "You can cancel the order for a full refund until it ships.")
    return _then(world, _move(world, order, "backordered", news), days * _DAY)


@action(irreversible=True)
def cancel_order(world: Writer, order_id: int) -> Order:
    """Cancel an order that has not shipped. Its items go back into stock, and what was paid is refunded."""
    ACCOUNT.require(world)
    order = world[ORDERS].require(order_id, _NO_ORDER)
    if not can_cancel(order):
        status = STATUSES[order["status"]].lower()
        raise Refusal(f"Order #{order['number']} is already {status}, so it cannot be canceled.", status=409)
    for item in order["items"]:
        if product := world[PRODUCTS].get(item["product_id"]):
            world[PRODUCTS].update(product["id"], stock=product["stock"] + item["quantity"])
    refund = f"We have refunded {money(order['total_cents'])} to your {order['payment']['label']}."
    outcome = "You have not been charged." if order["status"] == "pending" else refund
    if order["status"] != "pending":
        _refund(world, order, order["total_cents"])
    letters.about_order(world, order, "was canceled", f"Your order is canceled. {outcome}")
    world.note("Shop: order canceled")
    return _move(world, order, "canceled", f"{STEPS['canceled']}. {outcome}")


@action(irreversible=True)
def request_return(
    world: Writer,
    order_id: int,
    quantities: dict[str, Annotated[int, optional()]],
    reason: str,
    comment: Annotated[Text, longest(2000)] = "",
) -> Return:
    """Send items back. `quantities` maps an item's position in the order, from 0, to how many. Shipping is kept."""
    ACCOUNT.require(world)
    order = world[ORDERS].require(order_id, _NO_ORDER)
    allowed = {str(line): units for line, units in returnable_units(world, order).items()}
    if not allowed:
        raise Refusal(f"Nothing in order #{order['number']} can be returned.", status=409)
    possible = all(0 <= quantity <= allowed.get(line, 0) for line, quantity in quantities.items())
    advice = "Choose at least one item to return." if possible else "You cannot return that many."
    check_fields(
        quantities=(possible and any(quantities.values()), advice),
        reason=(reason in RETURN_REASONS, "Choose a reason."),
    )

    returned, bought = returned_units(world, order), order["items"]
    units = {int(line): quantity for line, quantity in quantities.items() if quantity}
    request = world[RETURNS].add(
        {
            "id": world[RETURNS].next_id(),
            "order_id": order_id,
            "items": [
                {"line": line, "product_id": bought[line]["product_id"], "name": item_name(bought[line]), "quantity": n}
                for line, n in sorted(units.items())
            ],
            "reason": reason,
            "comment": comment,
            "status": "requested",
            "refund_cents": sum(refund_for(bought[line], n, returned[line]) for line, n in units.items()),
            "requested_at": stamp(world.now),
        },
        front=True,
    )
    letters.about_order(
        world,
        order,
        f"has a return, RMA-{request['id']}",
        "\n".join(f"{item['quantity']} × {item['name']}" for item in request["items"]),
        f"Give the parcel and the number RMA-{request['id']} to any Swiftpost counter. "
        f"We will refund {money(request['refund_cents'])} when it reaches us.",
    )
    wait = world[STORE].get().get("seconds_to_refund", 3 * _DAY)
    world.schedule("shop.refund_return", {"return_id": request["id"]}, after=wait)
    world.note("Shop: return requested")
    return request


@action(agent=False)
def refund_return(world: Writer, return_id: int) -> Return:
    """Pay out a return, unless it has been paid, and mail the news."""
    request = world[RETURNS].require(return_id)
    if request["status"] == "refunded":
        return request
    order = world[ORDERS].require(request["order_id"], _NO_ORDER)
    news = f"We have refunded {money(request['refund_cents'])} to your {order['payment']['label']} for RMA-{return_id}."
    _refund(world, order, request["refund_cents"])
    letters.about_order(world, order, "has a refund", news)
    return world[RETURNS].update(return_id, status="refunded")


def _refund(world: Writer, order: Order, cents: int) -> None:
    # A given state may have anything here.
    if isinstance(last4 := order["payment"].get("last4"), str):
        refund_card(world, last4, cents, BRAND, order["number"])


def _ship(world: Writer, order: Order) -> Order:
    number = f"SP{world.random().randrange(10**11, 10**12)}"
    order = _move(world, world[ORDERS].update(order["id"], tracking_number=number), "shipped")
    invoice = world.files.add(invoice_name(order), write_invoice(order), "application/pdf")
    news = f"Your parcel is on its way with Swiftpost. Its tracking number is {number}. The invoice is attached."
    letters.about_order(world, order, "has shipped", news, attachments=[invoice])
    return _then(world, order, order["shipping_method"]["days"] * _DAY)


def _move(world: Writer, order: Record, status: Status, text: str | None = None) -> Order:
    step = {"time": stamp(world.now), "status": status, "text": text or STEPS[status]}
    return world[ORDERS].update(order["id"], status=status, history=[*order.get("history", ()), step])


def _then(world: Writer, order: Order, seconds: float) -> Order:
    world.schedule("shop.advance_order", {"order_id": order["id"], "only_if": order["status"]}, after=seconds)
    return order
