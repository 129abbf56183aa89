"""Finding products: the home page, categories, search and deals."""

from datetime import datetime
from itertools import islice
from operator import itemgetter

from flask import Blueprint, abort, jsonify, request
from flask.typing import ResponseReturnValue

from mocksites.kit import current_world, served_as
from mocksites.sites.shop import catalogue
from mocksites.sites.shop.state import CATEGORIES, COUPONS, PRODUCTS
from mocksites.sites.shop.views import listing, products
from mocksites.sites.shop.views.frame import page, product_url
from mocksites.sites.shop.wording import money

pages = Blueprint("browsing", __name__)


@pages.get("/")
def home() -> ResponseReturnValue:
    world = current_world()
    departments = [
        (department, next(catalogue.products_in(world, department), None))
        for department in catalogue.children(world, None)
    ]
    talked_about = (world[PRODUCTS].get(product_id) for product_id in catalogue.best_loved(world))
    popular = list(islice((product for product in talked_about if product and product["stock"]), 12))
    return page("home", departments=departments, popular=popular or list(islice(world[PRODUCTS], 12)))


@pages.get("/<path:path>.html/")
@pages.get("/<path:path>.html")
def lookup(path: str) -> ResponseReturnValue:
    """Products and categories share one form of address."""
    world = current_world()
    if product := world[PRODUCTS].first(slug=path):
        return products.show(product)
    category = world[CATEGORIES].first(path=path) or abort(404, "We could not find that product or category.")
    shelved = sorted(catalogue.products_in(world, category), key=itemgetter("id"))
    return listing.show(shelved, category, heading=category["name"], trail=catalogue.trail(world, category["id"])[:-1])


@pages.get("/catalogsearch/result/index/")
@pages.get("/catalogsearch/result/")
def search() -> ResponseReturnValue:
    world, query = current_world(), request.args.get("q", "").strip()
    found, words, complete = catalogue.find(world, query)
    heading = f"Search results for “{query}”" if query else "Search"
    return listing.show(found, None, heading=heading, query=query, words=words, partial=bool(found) and not complete)


@pages.get("/search/ajax/suggest/")
@served_as("asset")
def suggest() -> ResponseReturnValue:
    world = current_world()
    prices, found = catalogue.Prices(world), catalogue.find(world, request.args.get("q", "")).products
    return jsonify(
        [{"value": p["name"], "detail": money(prices.of(p).cents), "url": product_url(p)} for p in found[:6]]
    )


@pages.get("/deals/")
def deals() -> ResponseReturnValue:
    world = current_world()
    coupons = [
        coupon
        for coupon in world[COUPONS]
        if coupon.get("advertised")
        and not ((expiry := coupon.get("expires_at")) and datetime.fromisoformat(expiry) <= world.now)
    ]
    releases = [product for product in world[PRODUCTS] if product.get("next_batch") or product.get("limit")]
    return page("deals", coupons=coupons, coming=catalogue.coming_sales(world), releases=releases)
