"""The people and firms that bills are paid to."""

import re
from typing import Annotated

from mocksites.kit import Line, Refusal, Writer, action, longest, matching, optional
from mocksites.sites.bank.codes import Code, require_code
from mocksites.sites.bank.movements import upcoming
from mocksites.sites.bank.records import Payee
from mocksites.sites.bank.state import PAYEES
from mocksites.sites.bank.values import text_in

Number = Annotated[Line, matching(r"[\w*•][\w*•. /-]{2,33}", "Enter an account number of 3 to 34 letters or digits.")]
Address = Annotated[Line, longest(200), optional()]
Nickname = Annotated[Line, longest(40), optional()]
_GONE = "There is no such payee."


@action()
def add_payee(
    world: Writer, name: Line, account_number: Number, address: Address = "", nickname: Nickname = "", code: Code = ""
) -> Payee:
    """Add a payee, unless one has that name and that account already."""
    _refuse_twin(world, name, account_number)
    require_code(world, f"add the payee {name}, account {account_number}", code)
    payee = {"id": f"payee_{world.new_id(12)}", "name": name, "account_number": account_number, "address": address}
    world.note("Bank: payee added")
    return world[PAYEES].add(payee | ({"nickname": nickname} if nickname else {}))


@action()
def change_payee(
    world: Writer,
    payee_id: str,
    name: Line | None = None,
    account_number: Number | None = None,
    address: Address | None = None,
    nickname: Nickname | None = None,
    code: Code = "",
) -> Payee:
    """Change a payee's details. Another account number is as good as a new payee, and needs a code too."""
    payee = world[PAYEES].require(payee_id, _GONE)
    given = {"name": name, "account_number": account_number, "address": address, "nickname": nickname}
    changes = {field: text for field, text in given.items() if text not in (None, text_in(payee, field))}
    name = name or text_in(payee, "name")
    if changes.keys() & {"name", "account_number"}:
        _refuse_twin(world, name, account_number or text_in(payee, "account_number"), besides=payee_id)
    if "account_number" in changes:
        require_code(world, f"change the account of {name} to {account_number}", code)
    world.note("Bank: payee changed")
    return world[PAYEES].update(payee_id, **changes)


@action()
def remove_payee(world: Writer, payee_id: str) -> Payee:
    """Remove a payee that has no payment scheduled."""
    world[PAYEES].require(payee_id, _GONE)
    if any(text_in(one.record, "payee_id") == payee_id for one in upcoming(world)):
        raise Refusal("A payment to this payee is scheduled. Cancel that first.", status=409)
    world.note("Bank: payee removed")
    return world[PAYEES].delete(payee_id)


def _refuse_twin(world: Writer, name: str, number: str, besides: str = "") -> None:
    def plain(text: str) -> str:
        return re.sub(r"\W", "", text.casefold())

    for key, one in world[PAYEES].items():
        is_same = (plain(text_in(one, "name")), plain(text_in(one, "account_number"))) == (plain(name), plain(number))
        if is_same and key != besides:
            raise Refusal(f"{name} is already a payee with that account number.", status=409)
