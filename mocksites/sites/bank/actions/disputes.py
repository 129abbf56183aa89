"""Asking for a charge back."""

from datetime import timedelta
from typing import Annotated

from mocksites.kit import Money, Reader, Record, Refusal, Text, Writer, action, asking, check_fields, longest, site_link
from mocksites.sites.bank.accounts import OWN, Entry, find_account
from mocksites.sites.bank.letters import write_to_customer
from mocksites.sites.bank.posting import post, reference_number
from mocksites.sites.bank.records import Dispute, Reason
from mocksites.sites.bank.state import DISPUTES
from mocksites.sites.bank.statements import DISPUTE_DAYS
from mocksites.sites.bank.values import cents_in, dollars, stamp, text_in
from mocksites.sites.bank.wording import FORMATS

DAYS_TO_DECIDE = 10


def dispute_of(world: Reader, entry: Entry) -> Record | None:
    """The one that stands against a transaction, if any."""
    found = world[DISPUTES].where(account_id=entry.account.key, transaction_id=entry.key)
    return next((one for one in found if one.get("status") != "withdrawn"), None)


def obstacle(world: Reader, entry: Entry) -> str:
    """Why a transaction cannot be disputed, or ""."""
    if entry.cents >= 0 or entry.category == OWN:
        return "Only money that was paid to somebody else can be disputed."
    if entry.is_pending:
        return "A pending charge can be disputed once it has posted."
    if dispute_of(world, entry):
        return "This charge has already been disputed."
    if entry.day and entry.day < (world.now.date() - timedelta(days=DISPUTE_DAYS)).isoformat():
        return f"This charge is more than {DISPUTE_DAYS} days old, so it can no longer be disputed."
    return ""


@action()
def open_dispute(
    world: Writer,
    account_id: str,
    transaction_id: str,
    reason: Annotated[Reason, asking("Choose a reason.")],
    right_cents: Money | None = None,
    details: Annotated[Text, longest(1000)] = "",
) -> Dispute:
    """Dispute a charge: all of it, or for `wrong_amount` what it is above `right_cents`."""
    entry = find_account(world, account_id).entry(transaction_id)
    if reason_against := obstacle(world, entry):
        raise Refusal(reason_against, status=409)
    cents = -entry.cents
    if reason == "wrong_amount":
        advice = f"Enter what it should have been, which is less than {FORMATS.cents(cents)}."
        check_fields(right_cents=(right_cents is not None and right_cents < cents, advice))
        cents -= right_cents or 0
    key = f"dispute_{world.new_id(12)}"
    world.schedule("bank.decide_dispute", {"dispute_id": key}, after=f"{DAYS_TO_DECIDE}d")
    world.note("Bank: dispute opened")
    return world[DISPUTES].add(
        {
            "id": key,
            "account_id": account_id,
            "transaction_id": transaction_id,
            "reason": reason,
            "amount": dollars(cents),
            "details": details,
            "date": stamp(world.now),
            "status": "open",
            "reference_number": reference_number(world, "DSP"),
        }
    )


@action()
def withdraw_dispute(world: Writer, dispute_id: str) -> Dispute:
    """Take back a dispute that has not been decided. Its charge can be disputed anew."""
    if world[DISPUTES].require(dispute_id, "There is no such dispute.").get("status") != "open":
        raise Refusal("That dispute is no longer open.", status=409)
    return world[DISPUTES].update(dispute_id, status="withdrawn")


@action(agent=False)
def decide_dispute(world: Writer, dispute_id: str, upheld: bool = True) -> Dispute:
    """Give the money back, or refuse to, and mail the news. Nothing happens unless the dispute is still open."""
    dispute = world[DISPUTES].require(dispute_id, "There is no such dispute.")
    if dispute.get("status") != "open":
        return dispute
    account, number = find_account(world, text_in(dispute, "account_id")), text_in(dispute, "reference_number")
    news = "We have looked into it, and the charge stands."
    if upheld:
        post(world, account, cents_in(dispute), "Dispute credit", "Refunds", reference=number)
        news = f"We have credited {FORMATS.cents(cents_in(dispute))} to {account.label}."
    write_to_customer(world, f"Your dispute {number} has been decided", news, site_link("bank", "/disputes"))
    return world[DISPUTES].update(dispute_id, status="upheld" if upheld else "denied")
