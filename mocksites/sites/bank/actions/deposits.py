"""Paying in a check by its pictures."""

from typing import Annotated

from mocksites.kit import Money, Refusal, Upload, Writer, action, asking, between, check_fields, file_kind
from mocksites.sites.bank.accounts import find_deposit_account
from mocksites.sites.bank.actions.transfers import AccountId
from mocksites.sites.bank.posting import post, reference_number, require_open
from mocksites.sites.bank.records import Deposit
from mocksites.sites.bank.state import DEPOSITS
from mocksites.sites.bank.values import dollars, stamp

Picture = Annotated[Upload, asking("Choose a picture.")]
_PICTURES_ONLY = "Choose a picture, such as a PNG or JPEG file."


@action(irreversible=True)
def deposit_check(
    world: Writer,
    account_id: AccountId,
    cents: Annotated[Money, between(1, 2_500_000, "Enter an amount from 0.01 to 25,000.00.")],
    front: Picture,
    back: Picture,
) -> Deposit:
    """Credit a check at once. A side is one of the world's files or, as OSWorld's route has it, only a name."""
    require_open(world, account := find_deposit_account(world, account_id), "account_id")
    first, second = world.files.get(front), world.files.get(back)
    check_fields(
        front=(not first or file_kind(first["type"]) == "picture", _PICTURES_ONLY),
        back=(not second or file_kind(second["type"]) == "picture", _PICTURES_ONLY),
    )
    if first and second:
        check_fields(back=(first["digest"] != second["digest"], "This is the same picture as the front."))
    if first and world[DEPOSITS].first(front_digest=first["digest"]):
        raise Refusal("This check has already been deposited.", status=409)
    number = reference_number(world, "DEP")
    post(world, account, cents, "Mobile deposit", "Deposits", reference=number)
    world.note("Bank: check deposited")
    return world[DEPOSITS].add(
        {
            "id": f"deposit_{world.new_id(12)}",
            "account_id": account_id,
            "amount": dollars(cents),
            "front_image": first["name"] if first else front[:255],
            "back_image": second["name"] if second else back[:255],
            **({"front_digest": first["digest"]} if first else {}),
            **({"back_digest": second["digest"]} if second else {}),
            "date": stamp(world.now),
            "status": "completed",
            "reference_number": number,
        }
    )
