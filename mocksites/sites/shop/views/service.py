"""Pages open to every visitor: signing in, contact, help and the newsletter."""

from flask import Blueprint, jsonify, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Refusal, act, current_world, local_url, toast
from mocksites.sites.shop.actions import account, feedback
from mocksites.sites.shop.state import CONTACT_DRAFT, SHIPPING_METHODS
from mocksites.sites.shop.views.frame import signed_in
from mocksites.sites.shop.views.posting import attempt, go, go_back, page, typed

pages = Blueprint("service", __name__)
_CONTACT_FIELDS = ("name", "email", "phone", "message")


@pages.route("/customer/account/login/", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method == "POST":
        try:
            act(account.sign_in, **typed("email", "password"))
        except Refusal as refusal:
            return page("sign_in", refusal)
    elif not signed_in():
        return page("sign_in")
    return go(local_url(request.args.get("next"), url_for("account.overview")))


@pages.post("/customer/account/logout/")
def sign_out() -> ResponseReturnValue:
    attempt(lambda: act(account.sign_out), "You are signed out.")
    return go(url_for("browsing.home"))


@pages.route("/contact/", methods=["GET", "POST"])
def contact() -> ResponseReturnValue:
    draft = current_world()[CONTACT_DRAFT].get()
    if request.method == "GET":
        return page("contact", draft=draft)
    try:
        act(feedback.send_message, **typed(*_CONTACT_FIELDS))
    except Refusal as refusal:
        return page("contact", refusal, draft=draft)
    toast("Thanks for contacting us. We will answer within two working days.")
    return go(url_for(".contact"))


@pages.post("/contact/draft/")
def draft() -> ResponseReturnValue:
    try:
        act(feedback.save_contact_draft, **typed(*_CONTACT_FIELDS))
    except Refusal as refusal:
        return jsonify(detail=refusal.message), refusal.status
    return jsonify(status="Draft saved")


@pages.post("/newsletter/subscriber/new/")
def subscribe() -> ResponseReturnValue:
    attempt(lambda: act(feedback.set_subscription, **typed("email")), "Thank you for subscribing.")
    return go_back()


@pages.get("/help/")
def help_center() -> ResponseReturnValue:
    return page("help", methods=list(current_world()[SHIPPING_METHODS]))
