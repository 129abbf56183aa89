"""Carrying out a transfer or a payment, for the agent now or for a schedule on its day.

Each function checks all that could refuse it before it writes, so a schedule can catch the refusal and carry on.
"""

from datetime import datetime

from mocksites.kit import Record, Refusal, Writer, list_of, record_of
from mocksites.sites.bank.accounts import OWN, find_card, find_deposit_account
from mocksites.sites.bank.loans import find_loan
from mocksites.sites.bank.posting import post, reference_number, require_funds, require_open
from mocksites.sites.bank.records import Payment, Transfer
from mocksites.sites.bank.state import CARDS, LOANS, PAYEES, PAYMENT_HISTORY, TRANSFERS
from mocksites.sites.bank.values import cents_in, dollars, stamp, text_in
from mocksites.sites.bank.wording import FORMATS


def send_transfer(world: Writer, order: Record, when: datetime) -> Transfer:
    """`order` has the fields of a transfer that say from where, to where, how much and what for."""
    source, cents = find_deposit_account(world, text_in(order, "from_account_id")), cents_in(order)
    outside, noted = record_of(order.get("external_account")), _noted(order)
    target = None if outside else find_deposit_account(world, text_in(order, "to_account_id"))
    require_funds(world, source, cents)
    if target:
        require_open(world, target, "to_id")
        post(world, source, -cents, f"Transfer to {target.name}", OWN, when, **noted)
        post(world, target, cents, f"Transfer from {source.name}", OWN, when, **noted)
    else:
        post(world, source, -cents, f"Transfer to {text_in(outside, 'name')}", "Sent", when, **noted)
    world.note("Bank: transfer made")
    return world[TRANSFERS].add(_completed(world, order, "transfer", "TXF", when))


def send_payment(world: Writer, order: Record, when: datetime) -> Payment:
    """Likewise, to the payee, the card or the loan that `order` names."""
    source, cents = find_deposit_account(world, text_in(order, "from_account_id")), cents_in(order)
    require_funds(world, source, cents)
    if "credit_card_id" in order:
        name, category = _pay_off_card(world, text_in(order, "credit_card_id"), cents, source.name, when), OWN
    elif "loan_id" in order:
        name, category = _pay_off_loan(world, text_in(order, "loan_id"), cents, when), OWN
    else:
        payee = world[PAYEES].require(text_in(order, "payee_id"), "There is no such payee.")
        name, category = text_in(payee, "name", "nickname"), "Bills"
    post(world, source, -cents, f"Payment to {name}", category, when, **_noted(order))
    world.note("Bank: payment made")
    return world[PAYMENT_HISTORY].add(_completed(world, order, "payment", "PMT", when))


def _pay_off_card(world: Writer, key: str, cents: int, source: str, when: datetime) -> str:
    card = find_card(world, key)
    _refuse_more_than(card.balance, cents)
    post(world, card, cents, f"Payment from {source}", OWN, when)
    if minimum := cents_in(card.record, "minimum_payment"):
        world[CARDS].update(card.id, minimum_payment=dollars(max(minimum - cents, 0)))
    return card.label


def _pay_off_loan(world: Writer, key: str, cents: int, when: datetime) -> str:
    loan = find_loan(world, key)
    if not loan.can_be_paid:
        raise Refusal(f"{loan.label} takes no payments: it is {loan.status.replace('_', ' ')}.", status=409)
    _refuse_more_than(loan.balance, cents)
    paid = {"id": f"loanpay_{world.new_id(12)}", "date": stamp(when), "amount": dollars(cents)}
    history = [paid, *list_of(loan.record.get("payment_history"))]
    ended = {"status": "paid_off"} if cents == loan.balance else {}
    world[LOANS].update(key, current_balance=dollars(loan.balance - cents), payment_history=history, **ended)
    return loan.label


def _refuse_more_than(owed: int, cents: int) -> None:
    if cents > owed:
        advice = f"You owe {FORMATS.cents(max(owed, 0))}."
        raise Refusal("That is more than you owe.", status=409, fields={"cents": advice})


def _noted(order: Record) -> dict[str, str]:
    return {"reference": memo} if (memo := text_in(order, "memo")) else {}


def _completed(world: Writer, order: Record, kind: str, prefix: str, when: datetime) -> Record:
    made = {"date": stamp(when), "status": "completed", "reference_number": reference_number(world, prefix)}
    return {"id": f"{kind}_{world.new_id(12)}", "frequency": "once", **order, **made}
