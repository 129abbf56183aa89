"""My Account: details, addresses, cards, reviews and the newsletter."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Refusal, act, current_world, local_url, toast
from mocksites.sites.shop.actions import account, feedback
from mocksites.sites.shop.state import ADDRESSES, CARDS, CUSTOMER, REVIEWS, SUBSCRIPTIONS
from mocksites.sites.shop.views.orders import newest_first
from mocksites.sites.shop.views.posting import attempt, demand_sign_in, go, page, typed, whole

pages = Blueprint("account", __name__)
pages.before_request(demand_sign_in)
_ADDRESS_FIELDS = ("first_name", "last_name", "company", "street1", "street2", "city", "state", "zip", "phone")


@pages.get("/customer/account/")
def overview() -> ResponseReturnValue:
    addresses = current_world()[ADDRESSES]
    return page("account/overview", orders=newest_first()[:5], addresses=addresses, subscribed=_subscribed())


@pages.route("/customer/account/edit/", methods=["GET", "POST"])
def details() -> ResponseReturnValue:
    if request.method == "GET":
        return page("account/details")
    try:
        if "new_password" in request.form:
            act(account.change_password, **typed("current_password", "new_password"))
        else:
            act(account.update_account, **typed("first_name", "last_name", "email"))
    except Refusal as refusal:
        return page("account/details", refusal)
    toast("You saved the account information.")
    return go(url_for(".overview"))


@pages.get("/customer/address/")
def addresses() -> ResponseReturnValue:
    return page("account/addresses", addresses=current_world()[ADDRESSES])


@pages.route("/customer/address/new/", methods=["GET", "POST"])
@pages.route("/customer/address/edit/id/<int:address_id>/", methods=["GET", "POST"])
def address(address_id: int | None = None) -> ResponseReturnValue:
    book = current_world()[ADDRESSES]
    saved = None if address_id is None else book.require(address_id, "That address is not in your address book.")
    if request.method == "GET":
        return page("account/address", address=saved)
    fields = typed(*_ADDRESS_FIELDS)
    fields.update({role: role in request.form for role in ("default_billing", "default_shipping")})
    try:
        saved = act(account.save_address, address_id=address_id, **fields)
    except Refusal as refusal:
        return page("account/address", refusal, address=saved)
    toast("You saved the address.")
    return _onward(".addresses", saved["id"])


@pages.post("/customer/address/delete/id/<int:address_id>/")
def delete_address(address_id: int) -> ResponseReturnValue:
    attempt(lambda: act(account.delete_address, address_id), "You deleted the address.")
    return go(url_for(".addresses"))


@pages.get("/vault/cards/listaction/")
def cards() -> ResponseReturnValue:
    world = current_world()
    return page("account/cards", cards=[(card, account.is_expired(world, card)) for card in world[CARDS]])


@pages.route("/vault/cards/new/", methods=["GET", "POST"])
def card() -> ResponseReturnValue:
    if request.method == "GET":
        return page("account/card")
    fields = typed("number", "holder", "security_code")
    try:
        saved = act(account.add_card, month=whole("month"), year=whole("year"), **fields)
    except Refusal as refusal:
        return page("account/card", refusal)
    toast("You saved the card.")
    return _onward(".cards", saved["id"])


@pages.post("/vault/cards/delete/id/<int:card_id>/")
def delete_card(card_id: int) -> ResponseReturnValue:
    attempt(lambda: act(account.delete_card, card_id), "You deleted the card.")
    return go(url_for(".cards"))


@pages.get("/review/customer/")
def reviews() -> ResponseReturnValue:
    return page("account/reviews", reviews=current_world()[REVIEWS].where(own=True)[::-1])


@pages.post("/review/customer/delete/id/<int:review_id>/")
def delete_review(review_id: int) -> ResponseReturnValue:
    attempt(lambda: act(feedback.delete_review, review_id), "You deleted the review.")
    return go(url_for(".reviews"))


@pages.route("/newsletter/manage/", methods=["GET", "POST"])
def newsletter() -> ResponseReturnValue:
    if request.method == "GET":
        return page("account/newsletter", subscribed=_subscribed())
    wanted = "subscribed" in request.form
    news = "You are subscribed to the newsletter." if wanted else "You are not subscribed to the newsletter."
    attempt(lambda: act(feedback.set_subscription, _email(), wanted), news)
    return go(url_for(".newsletter"))


def _email() -> str:
    return str(current_world()[CUSTOMER].get().get("email", "")).lower()


def _subscribed() -> bool:
    return _email() in current_world()[SUBSCRIPTIONS]


def _onward(endpoint: str, saved_id: int) -> ResponseReturnValue:
    """Back to the step of checkout that asked for a new address or card, with it chosen."""
    step = local_url(request.args.get("next"), "")
    return go(f"{step}?new={saved_id}" if step else url_for(endpoint))
