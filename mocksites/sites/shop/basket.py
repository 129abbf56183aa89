"""The cart as it stands at this moment, with whatever has changed since it was filled."""

from collections import Counter
from dataclasses import dataclass

from mocksites.kit import Reader, Record
from mocksites.sites.shop.catalogue import Prices
from mocksites.sites.shop.state import CART, PRODUCTS, SHIPPING_METHODS
from mocksites.sites.shop.wording import money


@dataclass(frozen=True)
class CartLine:
    """A cart item with its price now. The item's own `price_cents` is the last one that the customer accepted."""

    item: Record
    product: Record
    price_cents: int
    on_sale: bool
    shortage: str | None

    @property
    def total_cents(self) -> int:
        return self.price_cents * int(self.item["quantity"])

    @property
    def price_change(self) -> str | None:
        before = self.item["price_cents"]
        if before == self.price_cents:
            return None
        direction = "gone up" if self.price_cents > before else "come down"
        return f"The price of {self.product['name']} has {direction} from {money(before)} to {money(self.price_cents)}."


def cart_lines(world: Reader) -> list[CartLine]:
    """An item whose product has left the catalogue is left out."""
    prices, wanted = Prices(world), units_in_cart(world)
    lines = []
    for item in world[CART]:
        if product := world[PRODUCTS].get(item["product_id"]):
            offer = prices.of(product)
            price = offer.cents + extra_cents(product, item.get("options", {}))
            lines.append(
                CartLine(item, product, price, bool(offer.was_cents), shortage(product, wanted[product["id"]]))
            )
    return lines


def units_in_cart(world: Reader) -> Counter[int]:
    """Units by product: its colours and sizes share one stock."""
    units: Counter[int] = Counter()
    for item in world[CART]:
        units[item["product_id"]] += item["quantity"]
    return units


def extra_cents(product: Record, chosen: Record) -> int:
    return sum(
        value.get("extra_cents", 0)
        for option in product.get("options", ())
        for value in option["values"]
        if chosen.get(option["name"]) == value["label"]
    )


def shortage(product: Record, quantity: int) -> str | None:
    """Why so many cannot be bought, if they cannot."""
    if product["stock"] <= 0:
        return f"{product['name']} is out of stock."
    if (limit := product.get("limit")) and quantity > limit:
        return f"{product['name']} is limited to {limit} per order."
    if quantity > product["stock"]:
        return f"Only {product['stock']} left of {product['name']}."
    return None


def shipping_choices(world: Reader) -> list[Record]:
    subtotal = sum(line.total_cents for line in cart_lines(world))
    return [method for method in world[SHIPPING_METHODS] if subtotal >= method.get("min_subtotal_cents", 0)]
