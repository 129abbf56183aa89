"""Starting states for the ticket shop: a season in and around Mira Okafor's town."""

from mocksites.kit import Seeded
from mocksites.seeds.tickets.programme import Programme, Town

_CARD = {"id": "1", "brand": "Vela", "last4": "4821", "month": 8, "year": 2031, "holder": "Mira Okafor"}


def _programme(variant: int) -> Programme:
    return Programme(variant, Town("Tacoma", "WA"), "Mira Okafor", "mira@larkfield.example", [_CARD])


def default(variant: int) -> Seeded:
    """Thirty acts, and three orders: one for an event that is over, and two for events to come."""
    programme = _programme(variant)
    programme.fill()
    for days_ago, days_ahead in ((70, -40), (21, 12), (6, 33)):
        programme.book(_CARD, days_ago, days_ahead)
    return programme.seeded()


def empty(variant: int) -> Seeded:
    """The same customer, card and venues, with no events."""
    return _programme(variant).seeded()
