"""A small venue in the shape of OSWorld's documents, and ways to reach it."""

import pytest

STALLS = {"id": "st", "displayName": "Stalls", "bounds": {"x": 450, "y": 300, "width": 300, "height": 150}}
STALLS |= {"rows": 3, "seatsPerRow": 6, "priceRange": {"min": 40, "max": 45}, "color": "#e67e22"}
GIG = {
    "id": "gig",
    "artistName": "Pilot Light",
    "eventName": "Pilot <b>Light</b>",
    "venueId": "v1",
    "venueName": "Lyric",
}
GIG |= {"city": "Tacoma", "state": "WA", "date": "2026-03-12", "time": "19:30", "category": "Rock", "extra": [1]}


@pytest.fixture
def document():
    catalog = {
        "concerts": {"concerts": [dict(GIG), {**GIG, "id": "second", "date": "2025-01-05", "city": "Austin"}]},
        "venues": {"venues": [{"id": "v1", "name": "Lyric", "seatMapFile": "lyric.json"}]},
        "seatMaps": {"lyric.json": {"stage": {"x": 450, "y": 50, "width": 300, "height": 80}, "sections": [STALLS]}},
    }
    inventory = {
        "availableSeatsByConcert": {"second": ["st_A1", "st_A2"]},
        "unavailableSeatsByConcert": {"gig": ["st_C6"]},
    }
    return {
        "catalog": catalog,
        "inventory": inventory,
        "cart": {"items": [], "mine": 1},
        "orders": [],
        "unknown": "kept",
    }


@pytest.fixture
def typed():
    """A new card, as somebody might type it."""
    card = {"cardName": "Ada Vale", "cardNumber": "5105 1051 0510 5100", "expDate": "8/2029", "cvv": "123"}
    address = {"address1": "1 Pier St", "city": "Tacoma", "state": "WA", "postalCode": "98402", "country": "US"}
    return {**card, **address, "phone": "253-555-0142"}


@pytest.fixture
def world(client, document):
    cards = [
        {"id": key, "brand": "Vela", "last4": last4, "month": 2, "year": year, "holder": "Ada Vale"}
        for key, last4, year in (("1", "4821", 2030), ("old", "1111", 2026))
    ]
    data = {**document, "cards": cards, "account": {"name": "Ada Vale", "email": "ada@tern.example"}}
    return client.create({"clock": {"mode": "manual"}, "sites": {"tickets": {"data": data}, "mail": {"seed": "empty"}}})


@pytest.fixture
def site(http, world):
    return http(world, "tickets")


@pytest.fixture
def do(world):
    """Run one of the shop's actions as the agent, and give its result."""
    return lambda action, /, **args: world.act(f"tickets.{action}", args, actor="agent")["result"]


@pytest.fixture
def arrange(world):
    """Run one as the scenario."""
    return lambda action, /, **args: world.act(f"tickets.{action}", args)["result"]


@pytest.fixture
def buy(do):
    def bought(*seats, **args):
        do("hold_seats", concert_id="gig", seat_ids=seats)
        return do("place_order", **{"card_id": "1", "terms": True, **args})

    return bought


@pytest.fixture
def on_sale(site):
    return lambda concert="gig": site.get(f"/api/eventix/concerts/{concert}/availability").json()["availableSeats"]
