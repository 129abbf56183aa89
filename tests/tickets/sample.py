"""What the benchmarks and the stored-release set try on this site."""

from mocksites.tasks import seeded

_DATA = seeded("tickets", 0, "default").data
_CONCERT, (_SEAT, *_) = next(one for one in _DATA["inventory"]["availableSeatsByConcert"].items() if one[1])

#: The tables that grow, each with the fields that a copy must have its own values of.
GROWING = {"catalog.concerts.concerts": ("id",), "orders": ("orderNumber",)}
LIST_PAGES = ("/", "/?q=tour", "/orders")
#: Actions that the agent runs on the default seed, and a page with a text that shows the result.
WORK = [
    ("tickets.hold_seats", {"concert_id": _CONCERT, "seat_ids": [_SEAT]}),
    ("tickets.place_order", {"card_id": "1", "terms": True, "number": "HL-100200"}),
]
SHOWN = ("/orders", "HL-100200")
