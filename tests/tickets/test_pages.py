"""The pages and OSWorld's routes, over HTTP."""

import re

import pytest
from bs4 import BeautifulSoup

from mocksites.kit import read_sheets, read_text


def texts(page, selector):
    return [" ".join(one.text.split()) for one in BeautifulSoup(page.text, "html.parser").select(selector)]


@pytest.fixture
def upstream(client, http, document):
    """A world that has only what OSWorld's documents have."""
    world = client.create({"clock": {"mode": "manual"}, "sites": {"tickets": {"data": document}}})
    return world, http(world, "tickets")


def test_events_are_found_at_upstreams_addresses_whatever_their_date(site):
    assert texts(site.get("/index.html?category=rock&location=Austin"), ".shelf strong") == ["Pilot <b>Light</b>"]
    assert texts(site.get("/index.html?location=Tacoma, WA&q=lyric"), "main h2") == ["1 event"]
    assert "No events found" in site.get("/?from=2027-01-01").text
    assert texts(site.get("/artist.html?concertId=gig"), ".price") == ["From $40.00 before fees and tax"] * 2
    assert site.get("/artist.html?concertId=none").status_code == site.get("/seats.html").status_code == 404


def test_the_list_narrows_and_sorts_the_seats_on_sale(site):
    def listed(query):
        return [one["data-seat"] for one in BeautifulSoup(site.get(query).text, "html.parser").select("#list li")]

    assert listed("/seats.html?concertId=second") == ["st_A1", "st_A2"]
    assert len(listed("/seats.html?concertId=gig&max=43&section=Stalls")) == 12
    assert listed("/seats.html?concertId=gig&sort=dearest")[4:6] == ["st_C5", "st_B1"]
    assert sorted(listed("/seats.html?concertId=gig&sort=stage")[:2]) == ["st_A1", "st_A2"]


def test_buying_on_the_pages_writes_what_upstreams_evaluators_read(upstream, typed):
    world, site = upstream
    for seat in ("st_B1", "st_B3"):
        site.post("/seats/choose?concertId=gig", data={"add": seat})
    fields = {f"details.{name}": text for name, text in typed.items()} | {"insurance": "1", "terms": "1"}
    site.post("/payment/draft", data=fields)
    [cart] = world.query("tickets", "$.cart")
    seats = [{"id": f"st_B{n}", "section": "Stalls", "row": "B", "seatNumber": n, "price": 43} for n in (1, 3)]
    event = {"concertId": "gig", "eventName": "Pilot <b>Light</b>", "venueName": "Lyric, Tacoma, WA", "quantity": 2}
    tidied = {"cardNumber": "5105105105105100", "expDate": "08/29", "phone": "(253) 555-0142", "address2": ""}
    card = {"cardholderName": "Ada Vale", "cardLast4": "5100", "cardType": "Mastercard", "insurance": True}
    card["formData"] = typed | tidied
    sums = {"seatDetails": seats, "ticketSubtotal": 86, "serviceFee": 11.76, "taxes": 7.74}
    summary = {**event, **sums, "eventDate": "2026-03-12", "pricePerTicket": 43, "total": 105.5, "currency": "USD"}
    assert cart | event | {"selectedSeats": seats, "totalPrice": 86} == cart
    assert cart["payment"] | card == cart["payment"] and cart["checkout"]["termsAgreed"]
    assert cart["checkout"]["orderSummary"] | summary == cart["checkout"]["orderSummary"]

    assert site.post("/payment.html", data=fields).url.path.endswith("/confirmation.html")
    [data] = world.query("tickets", "$")
    [order] = data["orders"]
    assert order | event | card | sums | {"totalPaid": 105.5} == order
    assert (
        re.fullmatch(r"TM-2025-\d{6}", order["orderNumber"])
        and order["orderNumber"] in site.get("/confirmation.html").text
    )
    assert data["cart"] == {"items": [], "selectedSeats": [], "payment": None, "mine": 1}
    assert data["inventory"]["unavailableSeatsByConcert"] == {"gig": ["st_C6", "st_B1", "st_B3"]}
    assert data["unknown"] == "kept" and data["catalog"]["concerts"]["concerts"][0]["extra"] == [1]


def test_a_faulty_card_comes_back_as_typed_and_a_lapsed_hold_leads_to_the_seats(world, site, do, typed):
    do("hold_seats", concert_id="gig", seat_ids=["st_A1"])
    fields = {f"details.{name}": text for name, text in (typed | {"cvv": "1"}).items()} | {"card_id": "", "terms": "1"}
    refused = site.post("/payment.html", data=fields)
    assert refused.status_code == 422 and 'value="5105 1051 0510 5100"' in refused.text
    assert texts(refused, ".kit-field-error") == ["Enter the 3 or 4 digits of the security code."]
    site.post("/payment/draft", data=fields)
    world.advance("10m")
    late = site.post("/payment.html", data={"card_id": "1", "terms": "1"})
    assert late.url.path.endswith("/seats.html") and "nothing was bought" in late.text
    do("hold_seats", concert_id="gig", seat_ids=["st_A2"])
    assert 'value="1 Pier St"' in site.get("/payment.html").text


def test_upstreams_routes_buy_a_seat_and_refuse_what_it_refuses(upstream, typed):
    world, site = upstream

    def cart(seat, **more):
        return site.put("/api/eventix/cart", json={"concertId": "second", "selectedSeats": [{"id": seat, **more}]})

    def order(number):
        return site.post("/api/eventix/orders", json={"orderNumber": number}).status_code

    assert site.get("/api/eventix/catalog").json()["catalog"]["seatMaps"].keys() == {"lyric.json"}
    assert (order("TM-2025-1"), cart("st_B1").status_code, cart("st_A1", price=1).status_code) == (409, 409, 422)
    for seat, statuses in (("st_A1", [409, 200]), ("st_A2", [409, 409])):
        assert cart(seat, price=40, row="A").json()["cart"]["quantity"] == 1
        site.put("/api/eventix/cart/checkout", json={"payment": {"formData": typed}})
        unticked = order("TM-2025-1")
        site.put("/api/eventix/cart/checkout", json={"checkout": {"termsAgreed": True}})
        assert site.post("/api/eventix/concerts/second/holds", json={"seatIds": [seat]}).json()["seatIds"] == [seat]
        assert [unticked, order("TM-2025-1")] == statuses
    assert world.query("tickets", "$.orders[*].totalPaid") == [49.07]
    assert site.put("/api/eventix/cart", json=[]).status_code == 422


def test_orders_are_exported_and_printed_without_the_tickets_that_are_gone(site, do, arrange, buy):
    arrange("put_concert", concert={"id": "gig", "refundDays": 0})
    number, _ = buy("st_A1", "st_A2")["orderNumber"], buy("st_B1")
    assert "$43.60 is on its way back" in site.post(f"/orders/{number}/refund", data={"seat_ids": "st_A1"}).text
    heading, row = read_sheets(site.get("/orders.csv?status=Partly refunded").content)[0].rows
    exported = dict(zip(heading, row, strict=True))
    assert (exported["Order"], exported["Total"], exported["Refunded"]) == (number, "98.14", "43.60")
    printed = read_text(site.get(f"/orders/{number}/tickets.pdf").content)
    assert "row A, seat 2" in printed and "seat 1" not in printed
    assert "Choose at least one ticket" in site.post(f"/orders/{number}/refund", data={"seat_ids": ""}).text


ODD = {
    "catalog": {
        "concerts": {
            "concerts": [{"id": 7, "venueId": "v", "date": 3, "time": [], "poster": 1, "refundDays": "x"}, {}]
        },
        "seatMaps": {"m": {"venueId": "v", "stage": None, "sections": [None, {"rows": "2", "seatsPerRow": 1}]}},
    },
    "inventory": {"availableSeatsByConcert": None, "unavailableSeatsByConcert": {"7": [None]}},
    "cart": {"concertId": 7, "selectedSeats": [{"id": "section2_A1"}, 4], "payment": {"formData": []}, "checkout": 2},
    "orders": [{"orderNumber": "A1", "concertId": 7, "seatDetails": ["Box 2", {}], "totalPaid": "9.5"}, {}],
}


@pytest.mark.parametrize("data", [{}, ODD])
def test_a_sparse_or_odd_state_shows_every_page(client, http, data):
    site = http(client.create({"sites": {"tickets": {"data": data}}}), "tickets")
    paths = ["/", "/help", "/orders", "/orders.xlsx", "/payment.html", "/confirmation.html", "/api/eventix/catalog"]
    if data:
        paths += [f"/{page}?concertId=7" for page in ("artist.html", "seats.html", "queue.html", "seats/drawing")]
        paths += [f"/orders/A1{page}" for page in ("", "/refund", "/transfer", "/tickets.pdf")]
    assert {path: site.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)


def test_an_event_shows_that_it_is_not_yet_on_sale_has_moved_or_is_canceled(site, arrange, buy):
    number = buy("st_A1")["orderNumber"]
    changes = {
        "New date": ("reschedule", {"concert_id": "gig", "date": "2026-04-01", "time": "20:00"}),
        "On sale soon": ("put_concert", {"concert": {"id": "gig", "onSaleAtUTC": "2026-03-02T10:00:00Z"}}),
        "Canceled": ("cancel_concert", {"concert_id": "gig"}),
    }
    for badge, (action, args) in changes.items():
        arrange(action, **args)
        for path in ("/", "/artist.html?concertId=gig", f"/orders/{number}"):
            assert texts(site.get(path), ".kit-badge") == [badge]
        assert bool(texts(site.get("/seats.html?concertId=gig"), "#list li")) == (badge == "New date")


def test_no_page_offers_refunds_once_their_time_is_up(world, site, arrange, do):
    arrange("put_concert", concert={"id": "gig", "refundDays": 10})
    assert "can be refunded until the end of Mon, Mar 2" in site.get("/artist.html?concertId=gig").text
    world.advance("24h")
    do("hold_seats", concert_id="gig", seat_ids=["st_A1"])
    for path in ("/artist.html?concertId=gig", "/payment.html"):
        assert "The time for refunds ended on Mon, Mar 2" in site.get(path).text
