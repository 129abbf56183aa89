"""Categories and products, built from the written vocabulary.

Each file in `vocabulary/` is a department of aisles, and each aisle lists kinds of product. A kind's first
specification is ordered from cheap to dear. Its `finish` says how a product's look is known: `choice` offers colours by
name, `pattern` comes in one design that only the picture shows, and the default is one unnamed colour.
"""

import itertools
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from mocksites.seeds.company import material
from mocksites.sites.shop.pictures import COLORS, PATTERNS

PER_KIND = 19
Entry = dict[str, Any]

_LINES = """Arden Aster Atlas Avalon Beacon Brio Cadence Cove Crest Delta Drift Echo Everyday Fable Field Grove Haven
Heritage Horizon Juno Kite Lark Meridian Metro Mistral Nomad Nova Orbit Pioneer Prairie Quest Rally Ridge Roam Signature
Solace Summit Terra Tempo Vale Venture Vista Willow Zephyr""".split()  # noqa: SIM905
_PANTRY_LINES = ["Reserve", "Classic", "Organic", "Small Batch", "Select", "Heritage", "Everyday", "Estate"]
# Far enough apart that nobody could argue over which is which in a picture.
_PATTERN_COLORS = ["red", "yellow", "green", "blue", "purple", "black"]
_DESIGNS = list(itertools.product(_PATTERN_COLORS, PATTERNS))
_COLORS = list(COLORS)
_WORD = re.compile(r"[a-z0-9]+")
_ORIGINS = ["Portugal", "Vietnam", "Mexico", "Taiwan", "India", "Poland", "United States"]


@dataclass
class Catalogue:
    categories: list[Entry] = field(default_factory=list)
    products: list[Entry] = field(default_factory=list)
    kinds: dict[int, Entry] = field(default_factory=dict)  # The vocabulary of each bottom-level category.

    def add_category(self, name: str, parent: Entry | None = None) -> Entry:
        path = f"{parent['path']}/{slug(name)}" if parent else slug(name)
        category = {"id": len(self.categories) + 1, "name": name, "path": path, "parent_id": parent and parent["id"]}
        self.categories.append(category)
        return category

    def shelf(self, name: str) -> list[Entry]:
        return [product for product in self.products if self.kinds[product["category_id"]]["name"] == name]


def slug(name: str) -> str:
    return "-".join(_WORD.findall(name.lower().replace("'", "")))


def stock_shelves(random: Random) -> Catalogue:
    catalogue = fill_shelves(random, PER_KIND)
    # Ids and codes are dealt last and at random, so that neither gives away a product's look or its siblings.
    random.shuffle(catalogue.products)
    number_products(catalogue, random.sample(range(100_000, 1_000_000), len(catalogue.products)))
    return catalogue


def fill_shelves(random: Random, per_kind: int) -> Catalogue:
    """Every category, with products that have no id or code yet."""
    catalogue = Catalogue()
    for department in _departments():
        top = catalogue.add_category(department["name"])
        for aisle in department["aisles"]:
            middle = catalogue.add_category(aisle["name"], top)
            for kind in aisle["kinds"]:
                category = catalogue.add_category(kind["name"], middle)
                catalogue.kinds[category["id"]] = kind
                for product in _range_of(kind, aisle["brands"], department["name"], per_kind, random):
                    product["category_id"] = category["id"]
                    catalogue.products.append(product)
    return catalogue


def number_products(catalogue: Catalogue, codes: list[int]) -> None:
    """Give the products ids in their order, and a code to each that has none."""
    catalogue.products = [
        {"id": number, "sku": f"{product['brand'][:3].upper()}-{code}", "slug": slug(product["name"]), **product}
        for number, (product, code) in enumerate(zip(catalogue.products, codes, strict=True), start=1)
    ]


@cache
def _departments() -> list[Entry]:
    return [material.read(file) for file in sorted(Path(__file__).with_name("vocabulary").glob("*.yaml"))]


def _range_of(kind: Entry, brands: list[str], department: str, count: int, random: Random) -> list[Entry]:
    """A kind's products. They come in families of look-alikes, which differ in size or in design alone."""
    food = department == "Grocery"
    durable = not food and kind["price"][1] > 40
    patterned = kind.get("finish") == "pattern"
    sizing, sizes = next(iter(kind["specs"].items()))
    series = list(itertools.product(brands, _PANTRY_LINES if food else _LINES))
    designs = list(_DESIGNS)
    random.shuffle(series)
    random.shuffle(designs)
    design_numbers = random.sample(range(11, 99), count)

    products: list[Entry] = []
    while len(products) < count:
        brand, line = series.pop()
        specs = {name: random.choice(values) for name, values in kind["specs"].items()}
        quality, color, origin = random.random(), random.choice(_COLORS), random.choice(_ORIGINS)
        if patterned:
            family = [specs[sizing]] * random.choice([2, 3, 4])
        else:
            family = random.sample(sizes, min(len(sizes), random.choice([1, 1, 2, 3])))
        for position, size in enumerate(family[: count - len(products)]):
            own = {**specs, sizing: size}
            title = kind["title"].format_map(own)
            # A size that the title leaves out must be read on the product's page; only a model name tells them apart.
            model = "" if f"{{{sizing}}}" in kind["title"] else ["", " Plus", " Pro"][position]
            name = f"{brand} {line}{model} {title}"
            picture = {"drawing": kind["drawing"], "color": color, "pattern": "plain"}
            if patterned:
                name += f", Design {design_numbers.pop()}"
                picture["color"], picture["pattern"] = designs.pop()
            options = _options(kind, color, random)
            prices = _prices(kind, sizes.index(size) / (len(sizes) - 1), quality, random)
            few, plenty, luck = random.randint(2, 9), random.randint(12, 180), 20 * random.random()
            products.append(
                {
                    "name": name,
                    "brand": brand,
                    **prices,
                    "stock": 0 if luck < 1 else few if luck < 3 else plenty,
                    "description": f"From the {line} range by {brand}. {kind['pitch']}",
                    "specs": {**own, "Packed in" if food else "Made in": "United States" if food else origin}
                    | ({"Guarantee": f"{1 + round(quality * 2)}-year"} if durable else {}),
                    "options": options,
                    "picture": picture,
                    "taxable": not food,
                    "returnable": not food,
                }
            )
    return products


def _prices(kind: Entry, size: float, quality: float, random: Random) -> Entry:
    low, high = kind["price"]
    position = 0.62 * size + 0.3 * quality + 0.08 * random.random()
    cents = int(low * (high / low) ** position) * 100 + random.choice([99, 99, 99, 95, 49, 79, 50, 29, 0])
    marked_down = random.random() < 0.12
    return {"price_cents": cents, "list_price_cents": cents * 5 // 400 * 100 + 199 if marked_down else None}


def _options(kind: Entry, color: str, random: Random) -> list[Entry]:
    offered = dict(kind.get("options", {}))
    if kind.get("finish") == "choice":
        others = random.sample([other for other in COLORS if other != color], random.randint(1, 3))
        offered = {"Color": {name.title(): 0 for name in [color, *others]}, **offered}
    return [
        {"name": name, "values": [{"label": label, "extra_cents": 100 * extra} for label, extra in values.items()]}
        for name, values in offered.items()
    ]
