"""What somebody working at the bank may do on the side."""

from mocksites.kit import Act, Courtesy, Record, Work
from mocksites.sites.bank.derived import PAYMENTS
from mocksites.sites.bank.state import DISPUTES, PAYEES, SCHEDULED_PAYMENTS


def _paid(work: Work) -> list[str]:
    payments = [*work.records.get(PAYMENTS.name, ()), *work.records.get(SCHEDULED_PAYMENTS.name, ())]
    return [one["payee_id"] for one in payments if one.get("payee_id") in work.world[PAYEES]]


def _was_paid(work: Work, before: Record, after: Record) -> bool:
    return after.get("id") in _paid(work)


def _nickname(work: Work, act: Act) -> None:
    for key in _paid(work)[:1]:
        act("bank.change_payee", payee_id=key, nickname="Checked today")


COURTESIES = (
    Courtesy(
        "nickname",
        "Changing the nickname of a payee that the work pays",
        PAYEES,
        op="updated",
        fields=["nickname"],
        fits=_was_paid,
        example=_nickname,
    ),
    Courtesy(
        "withdrawn_dispute", "One dispute that was withdrawn again", DISPUTES, where={"status": "withdrawn"}, max=1
    ),
)
