"""What somebody working at the bank may do on the side."""

from mocksites.kit import Act, Courtesy, Record, Work
from mocksites.sites.bank.derived import PAYMENTS
from mocksites.sites.bank.state import DISPUTES, PAYEES, SCHEDULED_PAYMENTS, SCHEDULED_TRANSFERS

_MEMO = "A remark on the work, added to the memo of a scheduled payment or transfer that the work changed"


def _paid(work: Work) -> list[str]:
    payments = [*work.records.get(PAYMENTS.name, ()), *work.records.get(SCHEDULED_PAYMENTS.name, ())]
    return [one["payee_id"] for one in payments if one.get("payee_id") in work.world[PAYEES]]


def _was_paid(work: Work, before: Record, after: Record) -> bool:
    return after.get("id") in _paid(work)


def _adds_to_the_memo(work: Work, before: Record, after: Record) -> bool:
    """The old words must stay, since a payee may go by them."""
    old, new = (str(one.get("memo") or "") for one in (before, after))
    is_claimed = any(after in work.claimed.get(table.name, ()) for table in (SCHEDULED_PAYMENTS, SCHEDULED_TRANSFERS))
    return is_claimed and old in new and work.purport(new.replace(old, "", 1)) is not None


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
    Courtesy("memo", _MEMO, SCHEDULED_PAYMENTS, op="updated", fields=["memo"], fits=_adds_to_the_memo),
    Courtesy("memo", _MEMO, SCHEDULED_TRANSFERS, op="updated", fields=["memo"], fits=_adds_to_the_memo),
    Courtesy(
        "withdrawn_dispute", "One dispute that was withdrawn again", DISPUTES, where={"status": "withdrawn"}, max=1
    ),
)
