"""Money that passes between a site and the world's bank."""

from mocksites.world.errors import Refusal
from mocksites.world.handles import Writer

_REASONS = {"frozen": "it is frozen", "over_limit": "this would take it over its limit"}


class Declined(Refusal):
    """The bank's refusal of a charge. Its `reason` is `frozen` or `over_limit`."""

    def __init__(self, last4: str, reason: str) -> None:
        message = f"Your card ending in {last4} was declined because {_REASONS[reason]}. You have not been charged."
        super().__init__(message, status=402)
        self.reason = reason


def charge_card(
    world: Writer, last4: str, cents: int, merchant: str, reference: str = "", *, category: str = "Shopping"
) -> None:
    """Have a purchase appear on the card that ends in `last4` right after this action, or raise `Declined`.

    Nothing happens, and nothing is declined, unless the world has a bank that has connected such a card.
    """
    answer = _authorization(world, last4, cents)
    if answer in _REASONS:
        raise Declined(last4, answer)
    if answer:
        sale = {"last4": last4, "cents": cents, "merchant": merchant, "reference": reference, "category": category}
        world.notify("bank.charge_card", sale)


def refund_card(world: Writer, last4: str, cents: int, merchant: str, reference: str = "") -> None:
    """Have money go back to such a card, frozen or not."""
    if _authorization(world, last4, cents):
        world.notify("bank.refund_card", {"last4": last4, "cents": cents, "merchant": merchant, "reference": reference})


def pay_into_account(world: Writer, number: str, cents: int, payer: str, reference: str = "") -> None:
    """Have money arrive in the account with this whole `number`, and leave that of `payer` if it is at the bank too."""
    if _is_money(cents) and world.ask("bank.is_connected", {"number": number, "payer": payer}):
        world.notify("bank.clear_payment", {"number": number, "cents": cents, "payer": payer, "reference": reference})


def _authorization(world: Writer, last4: str, cents: int) -> str:
    answer = world.ask("bank.authorize", {"last4": last4, "cents": cents}) if _is_money(cents) else None
    return str(answer or "")


def _is_money(cents: int) -> bool:
    if type(cents) is not int or cents < 0:
        raise ValueError(f"An amount is whole cents from 0 up, not {cents!r}.")
    return cents > 0
