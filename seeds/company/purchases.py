"""The user's cards, and what they have bought in the shop for the firm and for home."""

from __future__ import annotations

from datetime import timedelta
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from mocksites.seeds.company import material
from mocksites.seeds.company.chance import on_day, ranked, stream
from mocksites.seeds.company.entities import Card, Item, Order, Refund

if TYPE_CHECKING:
    from mocksites.seeds.company.firm import Company

SHOP = "Alderway"
#: The price in cents and the days of each way of shipping that orders have used.
SHIPPING = {"Flat Rate": (500, 5), "Express": (1295, 2), "Overnight": (2495, 1)}
_Status = Literal["pending", "shipped", "complete", "canceled"]
# The newest orders, each with the fewest and the most days since it was placed. No two orders share a day.
_RECENT: list[tuple[_Status, int, int]] = [
    ("pending", 1, 1),
    ("shipped", 2, 4),
    ("pending", 5, 7),
    ("canceled", 8, 11),
    ("complete", 12, 16),
    ("complete", 17, 24),
]
_OLDER, _DAYS_APART = 34, 12
# The shop's other products have none of these, so no name comes twice.
_LINES = ["Alto", "Banner", "Cairn", "Dune", "Fjord", "Gable", "Inlet", "Linden", "Mesa", "Quill", "Rowan", "Tarn"]
_DEAREST_FOR_HOME = 200


def cards(firm: Company) -> tuple[Card, ...]:
    chance = stream(firm.variant, "cards")
    issued = [("Vela", 2028), ("Monarch", 2027), ("Meridian", 2029), ("Vela", 2025)]
    return tuple(
        Card(brand, str(ending), chance.randint(1, 12), year, is_company=brand == "Monarch")
        for (brand, year), ending in zip(issued, chance.sample(range(1000, 10_000), len(issued)), strict=True)
    )


def orders(firm: Company) -> tuple[Order, ...]:
    """Each order has something that no other has. Groceries are bought again and again."""
    goods = material.goods()
    work_shelves = {*material.office().shelves, *material.trade(firm.trade).shelves}
    deck = ranked(firm.variant, "good", goods)
    staples = [product(firm.variant, key) for key in [key for key in deck if goods[key].is_food][:4]]
    for_work = [key for key in deck if goods[key].shelf in work_shelves]
    for_home = [
        key
        for key in deck
        if not (goods[key].is_food or goods[key].shelf in work_shelves or goods[key].dollars > _DEAREST_FOR_HOME)
    ]
    timeline = list(_RECENT)
    for number in range(_OLDER):
        days = 32 + _DAYS_APART * number
        timeline.append(("canceled" if number % 7 == 3 else "complete", days, days + _DAYS_APART - 1))
    newest, made = stream(firm.variant, "orders").randrange(41_000, 88_000), []
    for position, (status, fewest, most) in enumerate(timeline):
        chance = stream(firm.variant, f"order {position}")
        is_work, is_returned = (position + newest) % 2 == 0, position in (10, 21)
        first = product(firm.variant, (for_work if is_work else for_home)[position // 2])
        items = [first] if is_returned else _several([first, *chance.sample(staples, chance.randrange(3))], chance)
        number = newest - 400 * position - chance.randrange(380)
        order = _order(firm, number, status, chance.randint(fewest, most), items, is_work, chance)
        made.append(_returned(order, 7400 - position) if is_returned else order)
    return tuple(made)


# The shop's seed asks again for those that were ordered.
@lru_cache(maxsize=256)
def product(variant: int, key: str) -> Item:
    """One of a good, as this variant's shop names and prices it."""
    good, chance = material.goods()[key], stream(variant, f"good {key}")
    name = f"{good.brand} {chance.choice(_LINES)} {good.title}"
    # The last two digits keep the goods' codes apart.
    sku = f"{good.brand[:3].upper()}-{chance.randrange(1000, 10_000)}{list(material.goods()).index(key):02}"
    cents = round(good.dollars * (0.85 + 0.3 * chance.random())) * 100 + chance.choice([99, 99, 95, 49, 0])
    return Item(name, sku, good.shelf, 1, cents, not good.is_food)


def _several(items: list[Item], chance: Random) -> list[Item]:
    return [replace(item, quantity=chance.choice([1, 1, 2, 3])) if item.cents < 3000 else item for item in items]


def _order(
    firm: Company, number: int, status: _Status, age: int, items: list[Item], is_work: bool, chance: Random
) -> Order:
    recipient, address = firm.user, firm.address if is_work else firm.home
    if not is_work and chance.random() < 0.15:
        recipient, address = firm.person("sibling"), firm.siblings_home
    shipping = "Flat Rate" if status == "shipped" else chance.choices(list(SHIPPING), [8, 2, 1])[0]
    shipping_cents, days = SHIPPING[shipping]
    rate = next(town.tax_basis_points for town in material.office().towns if town.state == address.state)
    tax = (sum(item.cents * item.quantity for item in items if item.taxable) * rate + 5000) // 10_000
    placed = on_day(chance, age, 8, 21)
    shipped = placed + timedelta(hours=20) if status in ("shipped", "complete") else None
    return Order(
        number=f"{number:09}",
        placed=placed,
        status=status,
        items=tuple(items),
        recipient=recipient,
        address=address,
        card=None if status == "pending" else firm.cards[is_work],
        shipping=shipping,
        shipping_cents=shipping_cents,
        tax_cents=tax,
        total_cents=sum(item.cents * item.quantity for item in items) + shipping_cents + tax,
        shipped=shipped,
        delivered=shipped + timedelta(days=days) if shipped and status == "complete" else None,
        canceled=placed + timedelta(hours=1) if status == "canceled" else None,
        tracking_number=f"SP{chance.randrange(10**11, 10**12)}" if shipped else None,
    )


def _returned(order: Order, number: int) -> Order:
    assert order.delivered is not None
    requested = order.delivered + timedelta(days=3)
    refund = Refund(number, requested, requested + timedelta(days=3), order.total_cents - order.shipping_cents)
    return replace(order, refund=refund)
