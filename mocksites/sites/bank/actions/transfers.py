"""Moving money to another of the user's accounts, or to somebody at another bank."""

import re
from typing import Annotated, Any, Literal

from mocksites.kit import Day, Line, Writer, action, asking, check_fields
from mocksites.sites.bank.accounts import find_deposit_account
from mocksites.sites.bank.actions.timetable import planned
from mocksites.sites.bank.codes import Code, require_code
from mocksites.sites.bank.posting import require_funds, require_open
from mocksites.sites.bank.records import Frequency, Transfer
from mocksites.sites.bank.sending import send_transfer
from mocksites.sites.bank.state import SCHEDULED_TRANSFERS
from mocksites.sites.bank.values import Amount, Memo, dollars
from mocksites.sites.bank.wording import FORMATS

AccountId = Annotated[str, asking("Choose an account.")]
Kind = Literal["checking", "savings"]


@action(irreversible=True)
def transfer(
    world: Writer,
    from_id: AccountId,
    cents: Amount,
    to_id: AccountId | None = None,
    name: Line = "",
    number: Line = "",
    routing: Line = "",
    kind: Kind = "checking",
    memo: Memo = "",
    code: Code = "",
) -> Transfer:
    """Move money now: to the account `to_id`, or without it to the one at another bank that the next four describe."""
    order = _order(world, from_id, cents, to_id, name, number, routing, kind, memo)
    require_funds(world, find_deposit_account(world, from_id), cents)
    if to_id is None:
        require_code(world, f"send {FORMATS.cents(cents)} to {name}, account {number}", code)
    return send_transfer(world, order, world.now)


@action()
def schedule_transfer(
    world: Writer,
    from_id: AccountId,
    cents: Amount,
    day: Day,
    frequency: Frequency = "once",
    to_id: AccountId | None = None,
    name: Line = "",
    number: Line = "",
    routing: Line = "",
    kind: Kind = "checking",
    memo: Memo = "",
    code: Code = "",
) -> Transfer:
    """Have such a transfer made at the start of `day`, and perhaps each week or month after it."""
    order = _order(world, from_id, cents, to_id, name, number, routing, kind, memo)
    plan = planned(world, "transfer", day, frequency)
    if to_id is None:
        require_code(world, f"schedule {FORMATS.cents(cents)} to {name}, account {number}", code)
    world.note("Bank: transfer scheduled")
    return world[SCHEDULED_TRANSFERS].add({**plan, **order})


def _order(
    world: Writer,
    from_id: str,
    cents: int,
    to_id: str | None,
    name: str,
    number: str,
    routing: str,
    kind: str,
    memo: str,
) -> dict[str, Any]:
    require_open(world, find_deposit_account(world, from_id), "from_id")
    order = {"from_account_id": from_id, "amount": dollars(cents), "memo": memo}
    if to_id is not None:
        check_fields(to_id=(to_id != from_id, "Choose two different accounts."))
        require_open(world, find_deposit_account(world, to_id), "to_id")
        return {**order, "type": "internal", "to_account_id": to_id}
    number, routing = (re.sub("[ -]", "", digits) for digits in (number, routing))
    check_fields(
        name=(name, "Enter the recipient's name."),
        number=(re.fullmatch("[0-9]{4,17}", number), "Enter an account number of 4 to 17 digits."),
        routing=(re.fullmatch("[0-9]{9}", routing), "Enter a routing number of 9 digits."),
    )
    outside = {"name": name, "account_number": number[-4:], "routing_number": routing, "account_type": kind}
    return {**order, "type": "external", "external_account": outside}
