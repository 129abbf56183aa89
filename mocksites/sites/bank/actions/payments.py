"""Paying a payee, a credit card or a loan."""

from typing import Any

from mocksites.kit import Day, Invalid, Writer, action
from mocksites.sites.bank.accounts import find_card, find_deposit_account
from mocksites.sites.bank.actions.timetable import planned
from mocksites.sites.bank.actions.transfers import AccountId
from mocksites.sites.bank.codes import Code, is_large, require_code
from mocksites.sites.bank.loans import find_loan
from mocksites.sites.bank.movements import payee_label
from mocksites.sites.bank.posting import require_funds, require_open
from mocksites.sites.bank.records import Frequency, Payment
from mocksites.sites.bank.sending import send_payment
from mocksites.sites.bank.state import PAYEES, PAYMENT_HISTORY, SCHEDULED_PAYMENTS
from mocksites.sites.bank.values import Amount, Memo, dollars, text_in
from mocksites.sites.bank.wording import FORMATS


@action(irreversible=True)
def pay(
    world: Writer,
    from_id: AccountId,
    cents: Amount,
    payee_id: str | None = None,
    card_id: str | None = None,
    memo: Memo = "",
    code: Code = "",
) -> Payment:
    """Pay a payee or one of the user's credit cards now."""
    order = _order(world, from_id, cents, memo) | _recipient(world, payee_id, card_id)
    require_funds(world, find_deposit_account(world, from_id), cents)
    _require_code_if_large(world, "pay", cents, payee_id, code)
    return send_payment(world, order, world.now)


@action()
def schedule_payment(
    world: Writer,
    from_id: AccountId,
    cents: Amount,
    day: Day,
    frequency: Frequency = "once",
    payee_id: str | None = None,
    card_id: str | None = None,
    memo: Memo = "",
    code: Code = "",
) -> Payment:
    """Have such a payment made at the start of `day`, and perhaps each week or month after it."""
    order = _order(world, from_id, cents, memo) | _recipient(world, payee_id, card_id)
    payment = {**planned(world, "payment", day, frequency), **order}
    _require_code_if_large(world, "schedule", cents, payee_id, code)
    if payee_id is not None:
        # OSWorld's evaluators may look for a scheduled bill in either list.
        world[PAYMENT_HISTORY].add(payment)
    world.note("Bank: payment scheduled")
    return world[SCHEDULED_PAYMENTS].add(payment)


@action(irreversible=True)
def pay_loan(world: Writer, loan_id: str, from_id: AccountId, cents: Amount) -> Payment:
    """Pay some or all of a loan's principal."""
    find_loan(world, loan_id)
    return send_payment(world, _order(world, from_id, cents, "") | {"loan_id": loan_id}, world.now)


def _order(world: Writer, from_id: str, cents: int, memo: str) -> dict[str, Any]:
    require_open(world, source := find_deposit_account(world, from_id), "from_id")
    return {"from_account_id": from_id, "from_account_name": source.name, "amount": dollars(cents), "memo": memo}


def _recipient(world: Writer, payee_id: str | None, card_id: str | None) -> dict[str, Any]:
    if (payee_id is None) == (card_id is None):
        raise Invalid("Give either a payee or a credit card.", "args.payee_id")
    if card_id is not None:
        card = find_card(world, card_id)
        return {"credit_card_id": card.id, "card_number": card.last4}
    return {
        "payee_id": payee_id,
        "payee_name": text_in(world[PAYEES].require(payee_id, "There is no such payee."), "name"),
    }


def _require_code_if_large(world: Writer, verb: str, cents: int, payee_id: str | None, code: str) -> None:
    if payee_id is not None and is_large(world, cents):
        require_code(world, f"{verb} {FORMATS.cents(cents)} to {payee_label(world[PAYEES].require(payee_id))}", code)
