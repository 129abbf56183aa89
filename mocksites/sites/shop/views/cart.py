"""The cart and the wish list."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Refusal, act, current_world, paginate, toast
from mocksites.sites.shop.actions import cart, coupons
from mocksites.sites.shop.actions.checkout import quote
from mocksites.sites.shop.basket import cart_lines
from mocksites.sites.shop.state import PRODUCTS, WISHLIST
from mocksites.sites.shop.views.frame import product_url
from mocksites.sites.shop.views.posting import attempt, complain, demand_sign_in, go, go_back, numbered, page, whole

pages = Blueprint("cart", __name__)
pages.before_request(demand_sign_in)


@pages.get("/checkout/cart/")
def show() -> ResponseReturnValue:
    return page("cart", lines=cart_lines(current_world()), quote=act(quote))


@pages.post("/checkout/cart/add/product/<int:product_id>/")
def add(product_id: int) -> ResponseReturnValue:
    product = current_world()[PRODUCTS].require(product_id, "That product is no longer sold.")
    names = [option["name"] for option in product.get("options", ())]
    options = {name: request.form.get(f"option.{name}", "")[:200] for name in names}
    try:
        act(cart.add_to_cart, product_id, whole("qty"), options)
    except Refusal as refusal:
        complain(refusal)
        choices = {f"option.{name}": value for name, value in options.items() if value}
        return go(product_url(product, qty=request.form.get("qty", "")[:12], **choices))
    toast(f"You added {product['name']} to your cart.")
    return go_back()


@pages.post("/checkout/cart/update/")
def update() -> ResponseReturnValue:
    quantities = numbered("qty.")
    if removed := request.form.get("remove"):
        attempt(lambda: act(cart.update_cart, {removed: 0}), "The item was removed.")
    elif "later" in request.form:
        attempt(lambda: act(cart.save_for_later, whole("later")), "The item was moved to your wish list.")
    elif "checkout" not in request.form:
        attempt(lambda: act(cart.update_cart, quantities), "Your cart was updated.")
    elif attempt(lambda: act(cart.update_cart, quantities), None):
        return go(url_for("checkout.shipping"))
    return go(url_for(".show"))


@pages.post("/checkout/cart/accept/")
def accept() -> ResponseReturnValue:
    attempt(lambda: act(cart.accept_prices, numbered("price.")), "You accepted the new prices.")
    return go_back()


@pages.post("/checkout/cart/coupon/")
def coupon() -> ResponseReturnValue:
    code = request.form.get("code", "")
    if "remove" in request.form:
        attempt(lambda: act(coupons.remove_coupon), "The discount code was removed.")
    elif not attempt(lambda: act(coupons.apply_coupon, code), "The discount code was applied."):
        return go(url_for(".show", code=code[:40]))
    return go(url_for(".show"))


@pages.get("/wishlist/")
def wishlist() -> ResponseReturnValue:
    world = current_world()
    products = [product for wish in world[WISHLIST] if (product := world[PRODUCTS].get(wish["product_id"]))]
    return page("wishlist", products=paginate(products, 12, "p"))


@pages.post("/wishlist/add/product/<int:product_id>/")
def wish(product_id: int) -> ResponseReturnValue:
    attempt(lambda: act(cart.add_to_wishlist, product_id), "Added to your wish list.")
    return go_back()


@pages.post("/wishlist/remove/product/<int:product_id>/")
def unwish(product_id: int) -> ResponseReturnValue:
    attempt(lambda: act(cart.remove_from_wishlist, product_id), "Removed from your wish list.")
    return go_back()
