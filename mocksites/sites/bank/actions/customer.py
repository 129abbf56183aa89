"""The customer's details, the names of accounts, freezing a card, and asking for a code."""

from datetime import timedelta
from typing import Annotated, Any

from mocksites.kit import (
    Email,
    Line,
    Phone,
    Record,
    Refusal,
    Writer,
    action,
    format_time,
    longest,
    optional,
    parse_time,
    record_of,
)
from mocksites.sites.bank.accounts import find_account
from mocksites.sites.bank.codes import MINUTES
from mocksites.sites.bank.letters import write_to_customer
from mocksites.sites.bank.records import Profile
from mocksites.sites.bank.state import ACCOUNTS, CARDS, CODES, PROFILE
from mocksites.sites.bank.values import text_in
from mocksites.sites.bank.wording import BRAND

Part = Annotated[Line, optional()]


@action()
def freeze_card(world: Writer, card_id: str, frozen: bool) -> Record:
    """Freeze or unfreeze a credit card, or by its account's id a debit card. A frozen card is declined in shops."""
    card = find_account(world, card_id)
    if card.status == "closed":
        raise Refusal(f"{card.label} is closed.", status=409)
    world[CARDS if card.is_card else ACCOUNTS].update(card.id, card_frozen=frozen)
    world.note(f"Bank: card {'frozen' if frozen else 'unfrozen'}")
    return {"id": card.id, "card_frozen": frozen}


@action()
def rename_account(world: Writer, account_id: str, nickname: Annotated[Line, longest(40)]) -> Record:
    """Give an account or a card another name."""
    account = find_account(world, account_id)
    world[CARDS if account.is_card else ACCOUNTS].update(account.id, nickname=nickname)
    return {"id": account.id, "nickname": nickname}


@action()
def change_profile(
    world: Writer,
    first_name: Line | None = None,
    last_name: Line | None = None,
    email: Email | None = None,
    phone: Annotated[Phone, optional()] | None = None,
    street: Part | None = None,
    city: Part | None = None,
    state: Part | None = None,
    zip: Part | None = None,
    paperless: bool | None = None,
    email_notifications: bool | None = None,
    sms_notifications: bool | None = None,
) -> Profile:
    """Change the details that are given."""
    profile = world[PROFILE].get()
    changes = _changed(profile, first_name=first_name, last_name=last_name, email=email, phone=phone)
    wishes = {
        "paperless": paperless,
        "email_notifications": email_notifications,
        "sms_notifications": sms_notifications,
    }
    parts: dict[str, Record] = {
        "address": {"street": street, "city": city, "state": state, "zip": zip},
        "communication_preferences": wishes,
    }
    for name, given in parts.items():
        if changed := _changed(record_of(profile.get(name)), **given):
            changes[name] = {**record_of(profile.get(name)), **changed}
    world.note("Bank: profile changed")
    return world[PROFILE].update(**changes) if changes else profile


def _changed(record: Record, **given: str | bool | None) -> dict[str, Any]:
    """Without what is as it was, so that a form's empty control adds no field to a sparse record."""

    def stored(field: str, value: object) -> object:
        return bool(record.get(field)) if isinstance(value, bool) else text_in(record, field)

    return {field: value for field, value in given.items() if value not in (None, stored(field, value))}


@action()
def send_code(world: Writer, purpose: Annotated[Line, longest(300)]) -> None:
    """Mail the code for an act that was refused without one. While a code holds, the same one is sent again."""
    sent = world[CODES].get(purpose)
    holds = sent is not None and parse_time(sent["expires_at"]) >= world.now
    code = sent["code"] if sent and holds else str(world.random().randrange(10**5, 10**6))
    if sent:
        world[CODES].delete(purpose)
    world[CODES].add({"id": purpose, "code": code, "expires_at": format_time(world.now + timedelta(minutes=MINUTES))})
    write_to_customer(
        world,
        f"Your {BRAND} security code",
        f"Your code is {code}. It lets us {purpose}, and holds for {MINUTES} minutes.",
        "Never give this code to anybody. We will not ask for it by phone or by email.",
    )
