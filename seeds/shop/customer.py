"""The customer: who she is, where she lives, and what she has ordered."""

from datetime import datetime, timedelta
from random import Random

from mocksites.kit import SEED_TIME
from mocksites.seeds.shop.catalogue import Catalogue, Entry
from mocksites.sites.shop.aftercare import RETURN_REASONS
from mocksites.sites.shop.billing import bill, refund_for
from mocksites.sites.shop.wording import CHECK, STEPS, card_name, item_name, stamp

# The owner of the default mailbox, so that the shop's mail reaches her.
NAME = {"first_name": "Mira", "last_name": "Okafor"}
EMAIL = "mira@larkfield.example"
PASSWORD = "juniper-lantern-42"
ORDER_COUNT = 46

_STREETS = ["Alder Court", "Birchmont Road", "Calloway Street", "Dunmore Avenue", "Foxglove Lane", "Hartwell Drive"]
_CITIES = [
    ("Sacramento", "CA", "95814", "916"),
    ("Tacoma", "WA", "98402", "253"),
    ("Boulder", "CO", "80302", "303"),
    ("Madison", "WI", "53703", "608"),
    ("Austin", "TX", "78701", "512"),
    ("Pittsburgh", "PA", "15222", "412"),
]
# The newest orders, by age in days. Older ones are complete or canceled.
_RECENT = [(1.2, "pending"), (2.1, "shipped"), (6, "pending"), (9, "canceled"), (13, "complete"), (21, "complete")]


def address_book(random: Random) -> list[Entry]:
    """Home, the studio in the same city, and her brother's in another state."""
    here, away = random.sample(_CITIES, 2)
    places = [
        (here, {"street2": f"Apt {random.randint(2, 19)}B"}),
        (here, {"company": "Larkfield Studio", "street2": f"Suite {random.randint(2, 6)}00"}),
        (away, {"first_name": "Daniel"}),
    ]
    streets = random.sample(_STREETS, len(places))
    return [
        {
            "id": number,
            **NAME,
            "company": "",
            "street1": f"{random.randint(100, 4999)} {streets.pop()}",
            "street2": "",
            "city": city,
            "state": state,
            "zip": code,
            "phone": f"({area}) 555-01{random.randint(10, 99)}",
            **own,
        }
        for number, ((city, state, code, area), own) in enumerate(places, start=1)
    ]


def wallet(random: Random) -> list[Entry]:
    """Three cards in date and one that has expired."""
    endings = random.sample(range(1000, 10_000), 4)
    cards = [("Vela", 2028), ("Monarch", 2027), ("Meridian", 2029), ("Vela", 2025)]
    return [
        {
            "id": number,
            "brand": brand,
            "last4": str(endings.pop()),
            "holder": "Mira Okafor",
            "month": random.randint(1, 12),
            "year": year,
        }
        for number, (brand, year) in enumerate(cards, start=1)
    ]


def order_history(data: Entry, catalogue: Catalogue, backordered: set[int], random: Random) -> list[Entry]:
    """Sixteen months of orders, newest first. Groceries are bought again and again, at prices that drift."""
    older = sorted(random.sample(range(40, 490), ORDER_COUNT - len(_RECENT)))
    timeline = _RECENT + [(age, "canceled" if position % 7 == 3 else "complete") for position, age in enumerate(older)]
    goods = [p for p in catalogue.products if p["stock"] > 9 and p["price_cents"] < 20_000]
    goods = [product for product in goods if product["id"] not in backordered]
    staples = random.sample([product for product in goods if not product["taxable"]], 5)
    fresh = random.sample([product for product in goods if product["taxable"]], 3 * ORDER_COUNT)
    orders, order_id = [], random.randint(41_000, 88_000)
    for age, status in timeline:
        products = [fresh.pop() for _ in range(random.choice([1, 1, 2, 2, 3]))]
        products += random.sample(staples, random.choice([0, 0, 1, 2]))
        placed = SEED_TIME - timedelta(days=age) + timedelta(minutes=random.randint(0, 600))
        orders.append(_order(data, order_id, placed, status, [_line(p, age, random) for p in products], random))
        order_id -= random.randint(17, 400)
    return orders


def past_returns(orders: list[Entry], random: Random) -> list[Entry]:
    old = [order for order in orders[len(_RECENT) :] if order["status"] == "complete"]
    returns = []
    for number, order in enumerate(sorted(random.sample(old, 2), key=lambda order: order["id"]), start=7301):
        item = order["items"][0]
        returns.append(
            {
                "id": number,
                "order_id": order["id"],
                "items": [{"line": 0, "product_id": item["product_id"], "name": item_name(item), "quantity": 1}],
                "reason": random.choice(RETURN_REASONS[:2]),
                "comment": "",
                "status": "refunded",
                "refund_cents": refund_for(item, 1),
                "requested_at": stamp(datetime.fromisoformat(order["history"][-1]["time"]) + timedelta(days=3)),
            }
        )
    return returns[::-1]


def _line(product: Entry, age: float, random: Random) -> Entry:
    chosen = {option["name"]: random.choice(option["values"]) for option in product["options"]}
    since_risen = random.choice([0, 0, 50, 100]) if age > 90 else 0
    return {
        "product_id": product["id"],
        "sku": product["sku"],
        "name": product["name"],
        "options": {name: value["label"] for name, value in chosen.items()},
        "quantity": random.choice([1, 1, 2, 3]) if product["price_cents"] < 3000 else 1,
        "price_cents": product["price_cents"] - since_risen + sum(value["extra_cents"] for value in chosen.values()),
        "taxable": product["taxable"],
        "returnable": product["returnable"],
    }


def _order(data: Entry, order_id: int, placed: datetime, status: str, lines: list[Entry], random: Random) -> Entry:
    address = random.choices(data["addresses"], [6, 3, 1])[0]
    methods = data["shipping_methods"]
    method = methods[0] if status == "shipped" else random.choices(methods[:3], [8, 2, 1])[0]
    coupon = data["coupons"][0] if random.random() < 0.1 else None
    card = random.choice(data["cards"][:2])
    hours = {"pending": 0, "paid": 0, "canceled": 1, "shipped": 20, "complete": 20 + 24 * method["days"]}
    path = {
        "pending": ["pending"],
        "canceled": ["pending", "paid", "canceled"],
        "shipped": ["pending", "paid", "shipped"],
        "complete": ["pending", "paid", "shipped", "complete"],
    }[status]
    tax = data["store"]["tax_basis_points"][address["state"]]
    by_card = {"method": "card", "last4": card["last4"], "label": card_name(card)}
    return {
        "id": order_id,
        "number": f"{order_id:09}",
        "placed_at": stamp(placed),
        "status": status,
        **bill(lines, coupon=coupon, shipping_cents=method["price_cents"], tax_basis_points=tax),
        "coupon_code": coupon and coupon["code"],
        "shipping_method": method,
        "shipping_address": address,
        "billing_address": data["addresses"][0],
        "payment": CHECK if status == "pending" else by_card,
        "history": [
            {"time": stamp(placed + timedelta(hours=hours[step])), "status": step, "text": STEPS[step]} for step in path
        ],
        "tracking_number": f"SP{random.randrange(10**11, 10**12)}" if "shipped" in path else None,
    }
