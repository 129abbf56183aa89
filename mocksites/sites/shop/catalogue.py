"""Reading the catalogue: the menu, today's prices, and ratings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from mocksites.kit import Reader, Record, Rows
from mocksites.sites.shop import search
from mocksites.sites.shop.billing import share_of
from mocksites.sites.shop.records import Category
from mocksites.sites.shop.state import CATEGORIES, PRODUCTS, REVIEWS, SALES


class Offer(NamedTuple):
    """What a product costs now, what it cost before any reduction, and the sale that reduces it."""

    cents: int
    was_cents: int | None
    sale: Record | None


class Rating(NamedTuple):
    average: float
    votes: int


class Results(NamedTuple):
    """The products that match, best first; the words searched for, once respelled; whether they have all of them."""

    products: list[Record]
    words: str
    complete: bool


class Prices:
    """Every product's price at one moment. Where sales overlap, the deepest wins."""

    def __init__(self, world: Reader) -> None:
        self.sales = [sale for sale in world[SALES] if _time(sale["starts_at"]) <= world.now < _time(sale["ends_at"])]
        deepest_last = sorted(self.sales, key=lambda sale: sale["percent_off"])
        self._sale_of = {product_id: sale for sale in deepest_last for product_id in sale["product_ids"]}

    def of(self, product: Record) -> Offer:
        cents, listed = product["price_cents"], product.get("list_price_cents") or 0
        if sale := self._sale_of.get(product["id"]):
            return Offer(cents - share_of(cents, 100 * sale["percent_off"]), cents, sale)
        return Offer(cents, listed if listed > cents else None, None)

    def cents_by_id(self, products: list[Record]) -> dict[int, int]:
        return {one["id"]: self.of(one).cents if one["id"] in self._sale_of else one["price_cents"] for one in products}


def coming_sales(world: Reader) -> list[Record]:
    return sorted((sale for sale in world[SALES] if _time(sale["starts_at"]) > world.now), key=lambda s: s["starts_at"])


class _Opinions:
    """What one state of the reviews says of the products, each part worked out when it is first asked for."""

    def __init__(self, _reviews: Rows) -> None:
        self.ratings: dict[int, Rating] = {}
        self.best_loved: list[int] | None = None


def rating_of(world: Reader, product: Record) -> Rating:
    return ratings_of(world, [product])[0]


def ratings_of(world: Reader, products: list[Record]) -> list[Rating]:
    reviews = world[REVIEWS]
    known = reviews.cached(_Opinions).ratings
    for product in products:
        if product["id"] not in known:
            known[product["id"]] = _rating([review["rating"] for review in reviews.where(product_id=product["id"])])
    return [known[product["id"]] for product in products]


def _rating(stars: list[int]) -> Rating:
    # Halves round up, as a reader would round them.
    return Rating((sum(stars) * 20 + len(stars)) // (2 * len(stars)) / 10, len(stars)) if stars else Rating(0, 0)


def best_loved(world: Reader) -> list[int]:
    """The ids of the products with the most five-star reviews."""
    opinions = world[REVIEWS].cached(_Opinions)
    if opinions.best_loved is None:
        praised = Counter(review["product_id"] for review in world[REVIEWS] if review["rating"] == 5)
        opinions.best_loved = [key for key, _ in praised.most_common(40)]
    return opinions.best_loved


def children(world: Reader, category: Record | None) -> list[Category]:
    return world[CATEGORIES].where(parent_id=category["id"] if category else None)


def trail(world: Reader, category_id: int | None) -> list[Record]:
    """A category and those above it, the department first."""
    found: list[Record] = []
    while (category := world[CATEGORIES].get(category_id)) and category not in found:
        found.insert(0, category)
        category_id = category.get("parent_id")
    return found


def family(world: Reader, category: Record) -> list[int]:
    """The ids of a category and of all below it."""
    below, ids = world[CATEGORIES].cached(_by_parent), [category["id"]]
    for category_id in ids:
        if category_id in below:
            ids += [child for child in below[category_id] if child not in ids]
    return ids


def products_in(world: Reader, category: Record) -> Iterator[Record]:
    """The products of a category and of all below it."""
    products = world[PRODUCTS]
    return chain.from_iterable(products.where(category_id=category_id) for category_id in family(world, category))


def find(world: Reader, query: str) -> Results:
    products = world[PRODUCTS]
    shelved = products.cached(_by_category)
    shelves: dict[str, list[int]] = {}
    for category in world[CATEGORIES]:
        shelves.setdefault(category["name"], []).extend(shelved.get(category["id"], ()))
    index = products.cached(search.build_index)
    words = search.respell(query, index, shelves)
    scores, complete = search.rank(words, index, shelves)
    found = [products.require(product_id) for product_id in scores]
    # Of two equal matches, the shorter name is the closer one.
    return Results(sorted(found, key=lambda p: (-scores[p["id"]], len(p["name"]), p["name"])), words, complete)


def _by_parent(categories: Rows) -> dict[int | None, list[int]]:
    below = defaultdict(list)
    for category in categories:
        below[category.get("parent_id")].append(category["id"])
    return dict(below)


def _by_category(products: Rows) -> dict[int | None, list[int]]:
    shelved = defaultdict(list)
    for product in products:
        shelved[product.get("category_id")].append(product["id"])
    return dict(shelved)


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text)
