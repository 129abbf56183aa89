"""Starting states for the bank: the money of Mira Okafor, who runs a design studio's office."""

from mocksites.kit import Seeded
from mocksites.seeds.bank import household
from mocksites.seeds.bank.books import Books

_ADDRESS = {"street": "48 Quince Street", "city": "Larkfield", "state": "OR", "zip": "97035"}


def _books(variant: int) -> Books:
    books = Books(variant)
    card = {"card_number": books.digits(4), "cardholder_name": "Mira Okafor", "expiration_date": "08/29"}
    household.open_accounts(books, books.digits(4), card)
    return books


def _seeded(books: Books, **more: object) -> Seeded:
    profile = household.profile("Mira", "Okafor", "mira@larkfield.example", "555-0142", _ADDRESS)
    return Seeded({**books.document(), **more, "user_profile": profile})


def default(variant: int) -> Seeded:
    """Three accounts, a card, two loans and investments. Nothing is scheduled, since the clock may be the host's."""
    books = _books(variant)
    household.live(books, "Larkfield Studio", "Larkfield, OR", standing_orders=False)
    return _seeded(books, **household.investments(books))


def empty(variant: int) -> Seeded:
    """The same accounts and card, with opening balances and no history."""
    return _seeded(_books(variant))
