"""Paying what an accepted submission claims, where hidden state says that its form is paid."""

from datetime import datetime, timedelta
from decimal import Decimal, InvalidOperation

from mocksites.kit import Record, Writer, action, pay_into_account

from ..letters import write_of_payment
from ..rights import find_form, is_mine, status_of
from ..state import PAID_SUBMISSIONS, PAYOUTS, SUBMISSIONS

_TRANSFER_TAKES = timedelta(days=2)


def schedule_payout(world: Writer, submission: Record) -> None:
    """One that gives an account is paid in two days, and any other with the next wages."""
    if payout := world[PAYOUTS].get(submission["form_id"]):
        by_transfer = submission["answers"].get(payout["account_field"])
        wait = _TRANSFER_TAKES if by_transfer else _next(payout["payday"], world.now) - world.now
        world.schedule("forms.pay_out", {"submission_id": submission["id"]}, after=wait.total_seconds())


def _next(payday: int, now: datetime) -> datetime:
    month = now if now.day < payday else now.replace(day=28) + timedelta(days=4)
    return month.replace(day=payday, hour=6, minute=0, second=0, microsecond=0)


@action(agent=False)
def pay_out(world: Writer, submission_id: str) -> int:
    """Pay a submission that is still accepted, once, and give the cents that were paid."""
    submission = world[SUBMISSIONS].require(submission_id)
    payout = world[PAYOUTS].get(submission["form_id"])
    if payout is None or status_of(submission) != "accepted" or submission_id in world[PAID_SUBMISSIONS]:
        return 0
    usual = payout["usual_account"] if is_mine(world, submission) else ""
    account = str(submission["answers"].get(payout["account_field"]) or usual)
    cents = _cents(submission["answers"].get(payout["amount_field"]))
    if not account or cents <= 0:
        return 0
    world[PAID_SUBMISSIONS].add({"id": submission_id, "cents": cents})
    pay_into_account(world, account, cents, payout["payer"], submission_id)
    write_of_payment(world, find_form(world, submission["form_id"]), submission, cents)
    return cents


def _cents(amount: object) -> int:
    try:
        return int(Decimal(str(amount)) * 100)
    except (InvalidOperation, ValueError, OverflowError):
        return 0
