"""Filtering, sorting and paging a list of products, all from the query string."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from mocksites.kit import Record, current_world, paginate, url_with
from mocksites.sites.shop.catalogue import Prices, rating_of
from mocksites.sites.shop.views.posting import page
from mocksites.sites.shop.wording import money

PAGE_SIZES = (12, 24, 36)
_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})?"
_BANDS = [(0, 10), (10, 25), (25, 50), (50, 100), (100, 250), (250, 500), (500, None)]

PriceRange = tuple[Decimal, Decimal | None]
#: A narrower category to offer: its name, its address and its products.
Shelf = tuple[str, str, list[Record]]


def show(products: list[Record], shelves: list[Shelf], *, searched: bool = False, **values: Any) -> ResponseReturnValue:
    """The page for `products`, which come best first. A search sorts downwards unless told otherwise."""
    if "price_from" in request.args or "price_to" in request.args:
        ends = "-".join(re.sub(r"[$,\s]", "", request.args.get(end, "")) for end in ("price_from", "price_to"))
        return redirect(url_with(price=None if ends == "-" else ends, price_from=None, price_to=None, p=None))

    world = current_world()
    prices = Prices(world)
    cost = {product["id"]: prices.of(product).cents for product in products}
    price_range, brand = _price_range(request.args.get("price", "")), request.args.get("brand")
    stars = request.args.get("rating", 0, type=int)
    applied = {}
    if price_range:
        products = [product for product in products if _within(cost[product["id"]], price_range)]
        applied["price"] = _range_label(price_range)
    if brand:
        products = [product for product in products if product.get("brand") == brand]
        applied["brand"] = brand
    if 1 <= stars <= 5:
        products = [product for product in products if rating_of(world, product).average >= stars]
        applied["rating"] = f"{stars} stars & up"
    if request.args.get("in_stock"):
        products = [product for product in products if product["stock"] > 0]
        applied["in_stock"] = "In stock"

    keys: dict[str, Callable[[Record], Any]] = {
        "name": lambda product: product["name"].casefold(),
        "price": lambda product: cost[product["id"]],
        "rating": lambda product: rating_of(world, product),
    }
    natural, usual = ("relevance", "desc") if searched else ("position", "asc")
    order, direction = _one_of("product_list_order", natural, *keys), _one_of("product_list_dir", usual, "asc", "desc")
    if order in keys:
        products = sorted(products, key=keys[order], reverse=direction == "desc")
    elif direction != usual:
        products = products[::-1]
    size = int(_one_of("product_list_limit", *map(str, PAGE_SIZES)))
    shown = {product["id"] for product in products}
    counted = [(name, address, sum(p["id"] in shown for p in shelved)) for name, address, shelved in shelves]
    return page(
        "listing",
        shelves=[shelf for shelf in counted if shelf[2]],
        products=paginate(products, size, "p"),
        orders=[natural, *keys],
        order=order,
        direction=direction,
        size=size,
        sizes=PAGE_SIZES,
        applied=applied,
        bad_price=bool(request.args.get("price")) and not price_range,
        bands=_bands([cost[product["id"]] for product in products]),
        brands=sorted(Counter(product["brand"] for product in products if product.get("brand")).items()),
        **values,
    )


def _one_of(parameter: str, default: str, *others: str) -> str:
    return value if (value := request.args.get(parameter, "")) in others else default


def _price_range(text: str) -> PriceRange | None:
    """`low-high` in dollars, as cents. Both ends count, and either may be left out."""
    if not (found := re.fullmatch(f"{_AMOUNT}-{_AMOUNT}", text)):
        return None
    return 100 * Decimal(found[1] or 0), 100 * Decimal(found[2]) if found[2] else None


def _within(cents: int, price_range: PriceRange) -> bool:
    low, high = price_range
    return low <= cents and (high is None or cents <= high)


def _range_label(price_range: PriceRange) -> str:
    low, high = price_range
    return f"{money(int(low))} and above" if high is None else f"{money(int(low))} – {money(int(high))}"


def _bands(costs: list[int]) -> list[tuple[str, str, int]]:
    """The ready-made ranges that hold any product: parameter, label and count."""
    bands = []
    for low, high in _BANDS:
        price_range = Decimal(100 * low), Decimal(100 * high - 1) if high else None
        if count := sum(_within(cents, price_range) for cents in costs):
            bands.append((f"{low}-{high - 1}.99" if high else f"{low}-", _range_label(price_range), count))
    return bands
