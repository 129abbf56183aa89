"""What other sites ask of the bank, through the kit's `charge_card`, `refund_card` and `pay_into_account`."""

from typing import Literal

from mocksites.kit import Record, Refusal, Writer, action
from mocksites.sites.bank.accounts import Account, credit_cards, deposit_accounts
from mocksites.sites.bank.posting import post
from mocksites.sites.bank.state import CONNECTED_ACCOUNTS, CONNECTED_CARDS


def _card(world: Writer, last4: str) -> Account | None:
    link = world[CONNECTED_CARDS].get(last4)
    return next((card for card in credit_cards(world) if card.id == link["card_id"]), None) if link else None


def _required_card(world: Writer, last4: str) -> Account:
    if (card := _card(world, last4)) is None:
        raise Refusal(f"No card that ends in {last4} is connected.", status=404)
    return card


def _account(world: Writer, link: Record | None) -> Account | None:
    return next((one for one in deposit_accounts(world) if one.id == link["account_id"]), None) if link else None


@action(agent=False, read_only=True)
def authorize(world: Writer, last4: str, cents: int) -> Literal["", "approved", "frozen", "over_limit"]:
    """Whether a card may be charged, or "" if it is not connected."""
    if (card := _card(world, last4)) is None:
        return ""
    if card.is_frozen or card.status != "active":
        return "frozen"
    return "approved" if cents <= card.available else "over_limit"


@action(agent=False)
def charge_card(
    world: Writer, last4: str, cents: int, merchant: str, reference: str = "", category: str = "Shopping"
) -> Record:
    """Post a purchase that has been authorized."""
    return post(world, _required_card(world, last4), -cents, merchant, category, merchant=merchant, reference=reference)


@action(agent=False)
def refund_card(world: Writer, last4: str, cents: int, merchant: str, reference: str = "") -> Record:
    """Post a merchant's refund."""
    card = _required_card(world, last4)
    return post(world, card, cents, f"{merchant} refund", "Refunds", merchant=merchant, reference=reference)


@action(agent=False, read_only=True)
def is_connected(world: Writer, number: str, payer: str) -> bool:
    """Whether either end of a payment is an account here."""
    links = world[CONNECTED_ACCOUNTS]
    return bool(_account(world, links.get(number)) or _account(world, links.first(holder=payer)))


@action(agent=False)
def clear_payment(world: Writer, number: str, cents: int, payer: str, reference: str = "") -> None:
    """Post a payment that another site has made, at whichever of its ends are here."""
    link = world[CONNECTED_ACCOUNTS].get(number)
    if source := _account(world, world[CONNECTED_ACCOUNTS].first(holder=payer)):
        name = link["holder"] if link else f"account …{number[-4:]}"
        post(world, source, -cents, f"Payment to {name}", "Expenses", reference=reference)
    if target := _account(world, link):
        post(world, target, cents, payer, "Income", reference=reference)
