"""A list of products, by Magento's query parameters."""

import math
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from mocksites.kit import Facet, Filter, Invalid, Listing, Reader, Record, Sort, current_world, url_with
from mocksites.sites.shop.catalogue import Prices, children, family, rating_of
from mocksites.sites.shop.records import Category
from mocksites.sites.shop.state import CATEGORIES
from mocksites.sites.shop.views.frame import category_url, page
from mocksites.sites.shop.wording import money

_NAMES = {"sort": "product_list_order", "direction": "product_list_dir", "size": "product_list_limit", "page": "p"}
_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})?"
_BANDS = ("0-9.99", "10-24.99", "25-49.99", "50-99.99", "100-249.99", "250-499.99", "500-")
Reading = tuple[str, Callable[[Record], object]]


def show(products: list[Record], category: Record | None, **values: Any) -> ResponseReturnValue:
    """The page for a category's `products`, or for a search's, which come best first and sort downwards."""
    if "price_from" in request.args or "price_to" in request.args:
        ends = "-".join(re.sub(r"[$,\s]", "", request.args.get(end, "")) for end in ("price_from", "price_to"))
        return redirect(url_with(price=None if ends == "-" else ends, price_from=None, price_to=None, p=None))

    world, down = current_world(), category is None
    cost = Prices(world).cents_by_id(products)
    shelves = children(world, category) if category else _commonest_shelves(world, products)
    shelf_names = {shelf["id"]: shelf["name"] for shelf in shelves}
    bands = {band: _range(band)[0] for band in _BANDS}
    stars = {least: f"{least} stars & up" for least in (4, 3)}
    listing = Listing(
        products,
        filters=[
            Filter("cat", "Category", lambda text: _shelved(world, text), choices=shelf_names),
            Filter("price", "Price", lambda text: _priced(cost, text), choices=bands),
            Facet("brand", "Brand"),
            Filter("rating", "Customer rating", lambda text: _rated(world, text), choices=stars),
            Filter(
                "in_stock", "Availability", lambda _: ("In stock", lambda p: p["stock"]), choices={1: "In stock only"}
            ),
        ],
        sorts=[
            Sort("relevance", "Relevance", descending=True) if down else Sort("position", "Featured"),
            Sort("name", "Name", "name", descending=down),
            Sort("price", "Price", lambda product: cost[product["id"]], descending=down),
            Sort("rating", "Rating", lambda product: rating_of(world, product), descending=down),
        ],
        sizes=(12, 24, 36),
        names=_NAMES,
    )
    # Below a category, a shelf has a page of its own, which the other filters go along to.
    _, mark, query = listing.url(cat=None).partition("?")
    pages = {str(shelf["id"]): category_url(shelf) + mark + query for shelf in shelves if category}
    return page("listing", listing=listing, shelf_urls=pages, **values)


def _commonest_shelves(world: Reader, products: list[Record]) -> list[Category]:
    commonest = Counter(product.get("category_id") for product in products).most_common(10)
    return [shelf for key, _ in commonest if (shelf := world[CATEGORIES].get(key))]


def _shelved(world: Reader, text: str) -> Reading:
    if (category := world[CATEGORIES].get(text)) is None:
        raise Invalid(f"There is no category “{text[:60]}”.")
    inside = set(family(world, category))
    return category["name"], lambda product: product.get("category_id") in inside


def _priced(cost: dict[int, int], text: str) -> Reading:
    label, low, high = _range(text)
    return label, lambda product: low <= cost[product["id"]] <= high


@lru_cache(maxsize=64)
def _range(text: str) -> tuple[str, int, float]:
    """The words for `low-high` in dollars, and its ends in cents. Both ends count, and either may be left out."""
    if not (found := re.fullmatch(f"{_AMOUNT}-{_AMOUNT}", text)):
        raise Invalid(f"“{text[:60]}” is not a price range. Enter amounts such as 10 and 24.99.")
    low, high = 100 * Decimal(found[1] or 0), 100 * Decimal(found[2] or "Infinity")
    label = f"{money(int(low))} – {money(int(high))}" if found[2] else f"{money(int(low))} and above"
    return label, math.ceil(low), math.floor(high) if found[2] else math.inf


def _rated(world: Reader, text: str) -> Reading:
    if text not in ("1", "2", "3", "4", "5"):
        raise Invalid(f"“{text[:60]}” is not a rating. Choose from 1 to 5 stars.")
    return f"{text} stars & up", lambda product: rating_of(world, product).average >= int(text)
