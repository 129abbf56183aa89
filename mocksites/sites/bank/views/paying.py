"""Payees, and the forms that send money: now, or on a later day."""

from typing import Any

from flask import request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Action, Column, Form, Listing, Record, Sort, act, attempt, current_world, go, go_back
from mocksites.sites.bank.accounts import find_card, today
from mocksites.sites.bank.actions import payees, payments, transfers
from mocksites.sites.bank.movements import Movement, made, upcoming
from mocksites.sites.bank.state import PAYEES
from mocksites.sites.bank.values import text_in
from mocksites.sites.bank.views.frame import account_choices, blueprint, render_page, submit_with_code
from mocksites.sites.bank.wording import FREQUENCIES

pages = blueprint("paying")
_PAYEE_FIELDS = ("name", "nickname", "account_number", "address")


def _payee(key: str) -> dict[str, str]:
    stored = current_world()[PAYEES].require(key, "There is no such payee. It may have been removed.")
    return {"id": key} | {field: text_in(stored, field) for field in _PAYEE_FIELDS}


def _to(payee_id: str, movements: list[Movement]) -> list[Movement]:
    return [one for one in movements if text_in(one.record, "payee_id") == payee_id]


def _send(
    page: str, kind: str, now: Action[..., Any], later: Action[..., Any], given: Record, **values: Any
) -> ResponseReturnValue:
    """One form for two actions: it schedules unless its day is today and it does not repeat."""
    world = current_world()
    is_now = (request.form.get("day", today(world)), request.form.get("frequency", "once")) == (today(world), "once")
    if sent := submit_with_code(now if is_now else later, **given):
        if is_now:
            return go(url_for("activity.receipt", kind=kind, key=sent["id"]), f"Your {kind} has been sent.")
        return go(url_for("activity.scheduled"), f"Your {kind} has been scheduled.")
    form = Form(later, {"day": today(world), "from_id": request.args.get("from")})
    return render_page(page, form=form, accounts=account_choices(world), frequencies=FREQUENCIES, **values)


@pages.route("/transfers", methods=["GET", "POST"])
def transfer() -> ResponseReturnValue:
    given = {"to_id": request.form.get("to_id", "")}
    return _send("transfer", "transfer", transfers.transfer, transfers.schedule_transfer, given)


@pages.route("/transfers/external", methods=["GET", "POST"])
def external() -> ResponseReturnValue:
    return _send("external", "transfer", transfers.transfer, transfers.schedule_transfer, {"to_id": None})


@pages.route("/cards/<key>/pay", methods=["GET", "POST"])
def pay_card(key: str) -> ResponseReturnValue:
    card, given = find_card(current_world(), key), {"card_id": key, "payee_id": None}
    return _send("pay_card", "payment", payments.pay, payments.schedule_payment, given, card=card)


@pages.route("/payees/<key>/pay", methods=["GET", "POST"])
def pay_bill(key: str) -> ResponseReturnValue:
    world, given = current_world(), {"payee_id": key, "card_id": None}
    known = {"payee": _payee(key), "paid": _to(key, made(world)), "waiting": _to(key, upcoming(world))}
    return _send("pay_bill", "payment", payments.pay, payments.schedule_payment, given, **known)


@pages.get("/payees")
def listed() -> str:
    world = current_world()
    listing = Listing(
        [_payee(key) for key, _ in world[PAYEES].items()],
        search=_PAYEE_FIELDS,
        sorts=[Sort("name", "Payee", "name")],
        columns=[Column("Payee", "name", sort="name"), *map(Column, ["Account", "Last payment", "Actions"])],
        sizes=(50,),
    )
    latest = {text_in(one.record, "payee_id"): one for one in reversed(made(world)) if one.status == "completed"}
    return render_page("payees", listing=listing, latest=latest)


@pages.route("/payees/new", methods=["GET", "POST"])
def add_payee() -> ResponseReturnValue:
    if added := submit_with_code(payees.add_payee):
        return go(url_for(".pay_bill", key=added["id"]), "The payee has been added.")
    return render_page("payee", form=Form(payees.add_payee), payee=None)


@pages.route("/payees/<key>/edit", methods=["GET", "POST"])
def change_payee(key: str) -> ResponseReturnValue:
    payee = _payee(key)
    if submit_with_code(payees.change_payee, payee_id=key):
        return go(url_for(".listed"), "The payee has been saved.")
    return render_page("payee", form=Form(payees.change_payee, payee), payee=payee)


@pages.post("/payees/<key>/remove")
def remove_payee(key: str) -> ResponseReturnValue:
    with attempt("The payee has been removed.") as tried:
        act(payees.remove_payee, key)
    return go_back() if tried.refusal and key in current_world()[PAYEES] else go(url_for(".listed"))
