"""What every page's template can use: the header's contents, addresses of records, and the shop's wording."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from flask import Flask, current_app, g, render_template, request, url_for
from markupsafe import Markup
from werkzeug.local import LocalProxy

from mocksites.kit import Record, Rows, current_world, digest, world_id
from mocksites.sites.shop import aftercare, catalogue, invoices, wording
from mocksites.sites.shop.basket import units_in_cart
from mocksites.sites.shop.regions import STATES
from mocksites.sites.shop.state import ACCOUNT, CATEGORIES, COMPARISON, PRODUCTS, WISHLIST

demand_sign_in = ACCOUNT.gate("service.sign_in")


def page(template: str, /, **values: Any) -> str:
    """Render one of the shop's pages."""
    # Macros reach it through the global of the same name, which is slower.
    g.storefront = shop = Storefront()
    return render_template(f"shop/{template}.html", shop=shop, **values)


def product_url(product: Record, **query: Any) -> str:
    return url_for("browsing.lookup", path=product["slug"], **query)


def category_url(category: Record) -> str:
    return url_for("browsing.lookup", path=category["path"])


def picture_of(product: Record, color: str | None = None) -> dict[str, str]:
    """The arguments of `draw`. `color` counts only if the product is offered in it."""
    own = {key: value for key, value in product.get("picture", {}).items() if key in ("drawing", "color", "pattern")}
    offered = [
        v["label"] for option in product.get("options", ()) if option["name"] == "Color" for v in option["values"]
    ]
    if color and color in offered:
        own["color"] = color.lower()
    return {**own, "label": product.get("brand", "")}


def picture_url(product: Record, color: str | None = None) -> str:
    return _picture_url(url_for, world_id(), product, color)


def _picture_url(build: Callable[..., str], world: str, product: Record, color: str | None = None) -> str:
    # Browsers keep pictures, and another world may give this id to another product. The look must play no part.
    version = digest(f"{world} {product['sku']}".encode())[-10:]
    if color is None:
        # Without the version it is the same in every world, and so is built only once.
        return f"{build('products.picture', product_id=product['id'])}?v={version}"
    return build("products.picture", product_id=product["id"], v=version, color=color)


def _departments(categories: Rows, _root: str) -> Markup:
    """The header's menus, whose hundred links change only with the categories and the site's root."""
    template = current_app.jinja_env.get_template("shop/_departments.html")
    return Markup(template.render(below=lambda parent_id: categories.where(parent_id=parent_id)))


class Card(NamedTuple):
    """A product in a list, but for its picture. It holds plain values, so that its text can be remembered."""

    id: int
    name: str
    url: str
    cents: int
    was_cents: int | None
    percent_off: int | None
    rating: catalogue.Rating
    stock: int
    next_batch: Record | None
    has_options: bool
    is_wished: bool
    is_compared: bool


class Storefront:
    """The world as the page's frame and the product cards see it."""

    def __init__(self) -> None:
        self._world = world = current_world()
        self._url_for = current_app.url_for
        self.customer = ACCOUNT.user(world)
        self.prices = catalogue.Prices(world)
        self.cart_units = 0 if self.customer is None else sum(units_in_cart(world).values())
        self.wished = set() if self.customer is None else {wish["product_id"] for wish in world[WISHLIST]}
        self.compared = [entry["product_id"] for entry in world[COMPARISON] if entry["product_id"] in world[PRODUCTS]]
        self.return_days = aftercare.return_days(world)

    def departments(self) -> Markup:
        return self._world[CATEGORIES].cached(_departments, request.script_root)

    def product(self, product_id: int) -> Record | None:
        return self._world[PRODUCTS].get(product_id)

    def products(self, ids: list[int]) -> list[Record]:
        return [product for key in ids if (product := self.product(key))]

    def rating(self, product: Record) -> catalogue.Rating:
        return catalogue.rating_of(self._world, product)

    def cards(self, products: Iterable[Record]) -> list[tuple[Card, str]]:
        """Each with the address of its picture, which differs between worlds."""
        products, world = list(products), world_id()
        rated = zip(products, catalogue.ratings_of(self._world, products), strict=True)
        return [(self._card(one, rating), _picture_url(self._url_for, world, one)) for one, rating in rated]

    def _card(self, product: Record, rating: catalogue.Rating) -> Card:
        cents, was_cents, sale = self.prices.of(product)
        return Card(
            id=product["id"],
            name=product["name"],
            url=self._url_for("browsing.lookup", path=product["slug"]),
            cents=cents,
            was_cents=was_cents,
            percent_off=sale["percent_off"] if sale else None,
            rating=rating,
            stock=product["stock"],
            next_batch=product.get("next_batch"),
            has_options=bool(product.get("options")),
            is_wished=product["id"] in self.wished,
            is_compared=product["id"] in self.compared,
        )


def configure(app: Flask) -> None:
    app.jinja_env.filters.update(
        address_lines=wording.address_lines, card_name=wording.card_name, total_lines=wording.total_lines
    )
    app.jinja_env.globals.update(
        STATES=STATES,
        STATUSES=wording.STATUSES,
        can_cancel=aftercare.can_cancel,
        category_url=category_url,
        has_invoice=invoices.has_invoice,
        picture_url=picture_url,
        product_url=product_url,
        shop=LocalProxy(lambda: g.storefront),
    )
