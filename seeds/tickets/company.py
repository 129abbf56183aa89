"""The `company` seed: what is on in the town of the variant's firm."""

from mocksites.kit import Seeded
from mocksites.seeds.company import company
from mocksites.seeds.tickets.programme import Programme, Town


def seed(variant: int) -> Seeded:
    """The user has the company's cards, and three old orders.

    Those were paid with the card that has since expired, and are older than anything in the ledger or the mailbox.
    """
    firm = company(variant)
    cards = [
        {"id": str(number), "brand": card.brand, "last4": card.last4, "month": card.month, "year": card.year}
        | {"holder": firm.name if card.is_company else firm.user.name}
        for number, card in enumerate(firm.cards, start=1)
    ]
    programme = Programme(variant, Town(firm.address.city, firm.address.state), firm.user.name, firm.user.email, cards)
    programme.fill()
    for days_ago in (680, 590, 520):
        programme.book(cards[-1], days_ago, 25 - days_ago)
    return programme.seeded()
