"""The JSON routes of OSWorld's bank, over the same actions as the pages."""

from decimal import Decimal
from typing import Any

from flask import request

from mocksites.kit import Action, Invalid, Record, Refusal, convert, current_world, world_id
from mocksites.sites.bank import state
from mocksites.sites.bank.accounts import credit_cards, today
from mocksites.sites.bank.actions import (
    borrowing,
    customer,
    deposits,
    investing,
    payees,
    payments,
    timetable,
    transfers,
)
from mocksites.sites.bank.values import cents_in
from mocksites.sites.bank.views.frame import act_with_code, blueprint

routes = blueprint("api")
_ROOT = "/api/vaultbank"
_PAYEE_FIELDS = ("name", "account_number", "address", "nickname", "code")


def _body() -> Record:
    body: Record = convert(request.get_json(force=True), dict[str, Any], "body")
    return body


def _taken(body: Record, *same: str, **renamed: str) -> dict[str, Any]:
    """An action's arguments from the members that a body gives. Any other is ignored, as upstream ignores it."""
    names = {name: name for name in same} | renamed
    return {name: body[member] for name, member in names.items() if body.get(member) is not None}


def _required(body: Record, member: str) -> Any:
    if body.get(member) is None:
        raise Invalid("This field is required.", f"body.{member}")
    return body[member]


def _cents(body: Record) -> int:
    cents = Decimal(str(convert(_required(body, "amount"), float, "body.amount"))) * 100
    if not cents.is_finite() or cents != cents.to_integral_value():
        raise Invalid("An amount has at most two decimal places.", "body.amount")
    return int(cents)


def _answer(name: str, action: Action[..., Any], args: Record) -> dict[str, Any]:
    return {"user_id": world_id(), name: act_with_code(action, args)}


def _send(name: str, now: Action[..., Any], later: Action[..., Any], body: Record, args: Record) -> dict[str, Any]:
    args = {
        **args,
        **_taken(body, "memo", "code"),
        "from_id": _required(body, "from_account_id"),
        "cents": _cents(body),
    }
    frequency = body.get("frequency") or "once"
    if frequency == "once" and not body.get("scheduled_date"):
        return _answer(name, now, args)
    day = convert(body.get("scheduled_date") or today(current_world()), str, "body.scheduled_date")[:10]
    return _answer(name, later, {**args, "day": day, "frequency": frequency})


def _repay(action: Action[..., Any], **debt: str) -> dict[str, Any]:
    """Upstream refuses these for want of funds with 409, and other payments with 400."""
    body = _body()
    try:
        return _answer("payment", action, {"from_id": _required(body, "account_id"), "cents": _cents(body), **debt})
    except Refusal as refusal:
        raise Refusal(refusal.message, status=409 if refusal.status == 400 else refusal.status) from None


@routes.get(f"{_ROOT}/dashboard")
def dashboard() -> dict[str, Any]:
    world = current_world()
    data = {
        "accounts": list(world[state.ACCOUNTS]),
        "credit_cards": list(world[state.CARDS]),
        "loans": list(world[state.LOANS]),
        "investments": {"brokerage": world[state.BROKERAGE].get(), "retirement": list(world[state.RETIREMENT])},
        "bill_pay": {
            "payees": list(world[state.PAYEES]),
            "scheduled_payments": list(world[state.SCHEDULED_PAYMENTS]),
            "payment_history": list(world[state.PAYMENT_HISTORY]),
        },
        "transfers": {"history": list(world[state.TRANSFERS]), "scheduled": list(world[state.SCHEDULED_TRANSFERS])},
        "mobile_deposits": list(world[state.DEPOSITS]),
        "user_profile": world[state.PROFILE].get(),
    }
    return {"user_id": world_id(), "data": data}


@routes.post("/api/transfer")
def transfer() -> dict[str, Any]:
    body = _body()
    if (kind := body.get("transfer_type") or "internal") == "internal":
        args = {"to_id": _required(body, "to_account_id")}
    elif kind == "external":
        args = _taken(body, name="external_account_name", number="external_account_number")
        args |= _taken(body, routing="external_routing_number", kind="external_account_type")
    else:
        raise Invalid("Expected internal or external.", "body.transfer_type")
    return _send("transfer", transfers.transfer, transfers.schedule_transfer, body, args)


@routes.post("/api/payment")
def payment() -> dict[str, Any]:
    body = _body()
    if (kind := body.get("payment_type") or "bill") not in ("bill", "credit_card"):
        raise Invalid("Expected bill or credit_card.", "body.payment_type")
    name, member = ("payee_id", "payee_id") if kind == "bill" else ("card_id", "credit_card_id")
    return _send("payment", payments.pay, payments.schedule_payment, body, {name: _required(body, member)})


@routes.delete(f"{_ROOT}/<any(transfer, payment):kind>s/<key>")
def cancel(kind: str, key: str) -> dict[str, Any]:
    return _answer(kind, timetable.cancel_scheduled, {"scheduled_id": key, "kind": kind})


@routes.post(f"{_ROOT}/payees")
def add_payee() -> dict[str, Any]:
    return _answer("payee", payees.add_payee, _taken(_body(), *_PAYEE_FIELDS))


@routes.patch(f"{_ROOT}/payees/<key>")
def change_payee(key: str) -> dict[str, Any]:
    return _answer("payee", payees.change_payee, {"payee_id": key, **_taken(_body(), *_PAYEE_FIELDS)})


@routes.delete(f"{_ROOT}/payees/<key>")
def remove_payee(key: str) -> dict[str, Any]:
    return _answer("payee", payees.remove_payee, {"payee_id": key})


@routes.put(f"{_ROOT}/cards/<key>/freeze")
def freeze(key: str) -> dict[str, Any]:
    # A credit card may have the same id as an account, and is then the one that is meant.
    card = next((one.key for one in credit_cards(current_world()) if one.id == key), key)
    return _answer("card", customer.freeze_card, {"card_id": card, "frozen": _required(_body(), "frozen")})


@routes.post(f"{_ROOT}/cards/<key>/payments")
def pay_card(key: str) -> dict[str, Any]:
    return _repay(payments.pay, card_id=key)


@routes.post(f"{_ROOT}/loans")
def apply_for_loan() -> dict[str, Any]:
    body = _body()
    args = {"kind": _required(body, "loan_type"), "cents": _cents(body), "months": _required(body, "term_months")}
    return _answer("loan", borrowing.apply_for_loan, args)


@routes.post(f"{_ROOT}/loans/<key>/payments")
def pay_loan(key: str) -> dict[str, Any]:
    return _repay(payments.pay_loan, loan_id=key)


@routes.post(f"{_ROOT}/investments/<key>/trades")
def trade(key: str) -> dict[str, Any]:
    body = _body()
    args = {"portfolio": key, "side": _required(body, "trade_type"), **_taken(body, "symbol", "quantity")}
    price = {} if body.get("price") is None else {"price_cents": cents_in(body, "price")}
    return _answer("trade", investing.trade, args | price)


@routes.post(f"{_ROOT}/mobile-deposits")
def deposit() -> dict[str, Any]:
    body = _body()
    sides = {"front": _required(body, "front_image"), "back": _required(body, "back_image")}
    return _answer("deposit", deposits.deposit_check, {"cents": _cents(body), **_taken(body, "account_id"), **sides})


@routes.patch(f"{_ROOT}/profile")
def profile() -> dict[str, Any]:
    body = _body()
    args = _taken(body, "first_name", "last_name", "email", "phone")
    parts = {
        "address": ("street", "city", "state", "zip"),
        "communication_preferences": ("paperless", "email_notifications", "sms_notifications"),
    }
    for member, fields in parts.items():
        args |= _taken(convert(body.get(member) or {}, dict[str, Any], f"body.{member}"), *fields)
    return _answer("user_profile", customer.change_profile, args)
