"""Paying for the seats that are held."""

import re
from typing import Any

from mocksites.kit import Refusal, Writer, action, charge_card, check_fields, format_time, text_of
from mocksites.sites.tickets import letters, payment, sales
from mocksites.sites.tickets.actions.seats import check_on_sale, leave_line
from mocksites.sites.tickets.billing import bill, naming, order_record, saved_card_fields
from mocksites.sites.tickets.orders import purchase_of
from mocksites.sites.tickets.records import Cart, Order
from mocksites.sites.tickets.state import ACCOUNT, CARDS, CART, ORDERS, PREFERENCES
from mocksites.sites.tickets.wording import BRAND, FORMATS


def _hold(world: Writer) -> sales.Hold:
    if (hold := sales.hold_of(world)) is None:
        has_lapsed = world[CART].get().get("lapsed")
        raise Refusal("Your hold ran out, so nothing was bought." if has_lapsed else "No seats are held.", status=409)
    return hold


def _card_fields(world: Writer, card_id: str, details: dict[str, str] | None) -> dict[str, Any]:
    if card_id:
        return saved_card_fields(world[CARDS].require(card_id, "You have no such saved card."))
    return payment.new_card_fields(details or {})


@action()
def save_payment(
    world: Writer,
    card_id: str = "",
    details: dict[str, str] | None = None,
    insurance: bool = False,
    terms: bool = False,
) -> Cart:
    """Keep the payment form as it stands, however unfinished. `details` are those of a new card."""
    concert, seats, _ = _hold(world)
    owed, stamp = bill(seats), {"updatedAtUTC": format_time(world.now)}
    summary = {
        **naming(concert),
        "eventDate": concert.text("date"),
        "quantity": len(seats),
        "seatDetails": [seat.chosen for seat in seats],
        "pricePerTicket": round(owed.subtotal / len(seats)) / 100,
        **owed.stored,
        "total": owed.total / 100,
        "currency": text_of(world[PREFERENCES].get().get("currency")) or "USD",
    }
    # What was typed for a new card outlasts a look at a saved one.
    typed = payment.new_card_fields(details or {})["formData"]
    paid = {**_card_fields(world, card_id, details), "formData": typed, "cardId": card_id}
    return world[CART].update(
        payment={**paid, "insurance": insurance, **stamp},
        checkout={"termsAgreed": terms, **stamp, "orderSummary": summary},
    )


def new_order_number(world: Writer) -> str:
    chance, prefix = world.random(), world[ACCOUNT].get().get("orderPrefix", "TM-2025-")
    while (number := f"{prefix}{chance.randrange(100_000, 1_000_000)}") in world[ORDERS]:
        pass
    return number


@action(irreversible=True)
def place_order(
    world: Writer,
    card_id: str = "",
    details: dict[str, str] | None = None,
    insurance: bool = False,
    terms: bool = False,
    total_cents: int | None = None,
    number: str = "",
) -> Order:
    """Buy the held seats with a saved card or a new one, and mail the tickets.

    It is refused if they no longer come to `total_cents`. `number` is for a client that numbers its own orders.
    """
    concert, seats, _ = _hold(world)
    check_on_sale(world, concert, seats)
    paid, total, today = _card_fields(world, card_id, details), bill(seats).total, world.now.date()
    if card := world[CARDS].get(card_id):
        checks: dict[str, Any] = {
            "card_id": (not payment.has_expired(card["month"], card["year"], today), "This card has expired.")
        }
    else:
        # OSWorld's events and cards are dated without regard to the world's clock.
        checks = payment.new_card_checks(paid["formData"], today if concert.moment("salesEndAtUTC") else None)
    check_fields(**checks, terms=(terms, "Agree to the terms of sale to place the order."))
    if total_cents not in (None, total):
        raise Refusal(f"Your seats have changed, and now come to {FORMATS.cents(total)}. Check them.", status=409)
    if number and not re.fullmatch(r"[\w-]{1,40}", number, re.ASCII):
        raise Refusal("An order number has up to 40 letters, digits and hyphens.", status=422)
    number = number or new_order_number(world)
    order = world[ORDERS].add(order_record(number, concert, seats, {**paid, "insurance": insurance}, world.now))
    charge_card(world, paid["cardLast4"], total, BRAND, number, category="Entertainment")
    sales.take_off_sale(world, concert, [seat.id for seat in seats])
    unknown = {name: one for name, one in world[CART].get().items() if name not in Cart.__annotations__}
    world[CART].replace({"items": [], "selectedSeats": [], "payment": None, **unknown})
    leave_line(world, concert.id)
    letters.mail_tickets(world, purchase_of(world, number))
    world.note(f"Placed order {number}")
    return order
