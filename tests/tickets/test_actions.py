"""Holds, waiting rooms, releases, orders and what becomes of them."""

from random import Random

import pytest

from mocksites import ClientError


def held(world):
    return world.query("tickets", "$.cart.selectedSeats[*].id")


def test_a_hold_runs_from_the_first_seat_and_keeps_others_off_until_it_ends(world, do, arrange, on_sale):
    do("choose_seat", concert_id="gig", seat_id="st_A1")
    world.advance("9m")
    do("choose_seat", concert_id="gig", seat_id="st_A2")
    assert arrange("take_seats", concert_id="gig", seat_ids=["st_A1", "st_B1"])["seatIds"] == ["st_B1"]
    world.advance("59s")
    assert held(world) == ["st_A1", "st_A2"]
    world.advance("1s")
    assert held(world) == [] and "st_A1" in on_sale()
    with pytest.raises(ClientError, match="Your hold ran out"):
        do("place_order", card_id="1", terms=True)


def test_the_end_of_an_earlier_hold_leaves_a_new_one_alone(world, do):
    do("hold_seats", concert_id="gig", seat_ids=["st_A1"])
    world.advance("9m")
    do("hold_seats", concert_id="second", seat_ids=["st_A2"])
    do("choose_seat", concert_id="gig", seat_id="st_A1", chosen=False)
    world.advance("9m")
    assert held(world) == ["st_A2"]


@pytest.mark.parametrize(
    ("fields", "seats", "complaint"),
    [
        ({}, ["st_C6"], "Stalls, row C, seat 6 is no longer available"),
        ({}, ["st_Z1"], "has no seat"),
        ({"ticketLimit": 1}, ["st_A1", "st_A2"], "limit of 1 ticket"),
        ({"onSaleAtUTC": "2026-03-02T10:00:00Z"}, ["st_A1"], "go on sale on Mar 2, 2026, 10:00 AM"),
        ({"salesEndAtUTC": "2026-03-02T09:00:00Z"}, ["st_A1"], "have ended"),
    ],
)
def test_a_seat_that_cannot_be_had_is_refused_with_the_reason(do, arrange, fields, seats, complaint):
    arrange("put_concert", concert={"id": "gig", **fields})
    with pytest.raises(ClientError, match=complaint):
        do("hold_seats", concert_id="gig", seat_ids=seats)


def test_seats_can_be_chosen_only_on_ones_turn_and_a_hold_outlasts_it(world, do, arrange, site):
    room = {"waitSeconds": 100, "turnSeconds": 60, "ahead": 1000}
    arrange("put_concert", concert={"id": "gig", "waitingRoom": room, "onSaleAtUTC": "2026-03-02T09:01:00Z"})
    assert site.get("/seats.html?concertId=gig").url.path.endswith("/queue.html")
    place = do("join_line", concert_id="gig")
    world.advance(135)
    assert do("join_line", concert_id="gig") == place
    assert "<b>250</b> people ahead" in site.get("/queue.html?concertId=gig").text
    assert site.get("/api/eventix/concerts/gig/availability").status_code == 409
    with pytest.raises(ClientError, match="only on your turn"):
        do("choose_seat", concert_id="gig", seat_id="st_A1")
    world.advance(85)
    assert "Your turn has ended" in site.get("/seats.html?concertId=gig").text
    do("join_line", concert_id="gig")
    world.advance(100)
    do("choose_seat", concert_id="gig", seat_id="st_A1")
    world.advance(120)
    do("choose_seat", concert_id="gig", seat_id="st_A2")
    assert do("place_order", card_id="1", terms=True)["quantity"] == 2


def test_batches_come_and_go_but_leave_what_is_held_or_bought(world, do, arrange, on_sale):
    arrange("put_concert", concert={"id": "gig"}, on_sale=[])
    timing = {"first_in": "1m", "every": "5m", "open_for": "2m", "rounds": 2}
    arrange("release_in_batches", concert_id="gig", batches=[["st_A1", "st_A2"], ["st_B1"]], **timing)
    assert on_sale() == []
    world.advance("1m")
    do("choose_seat", concert_id="gig", seat_id="st_A1")
    world.advance("2m")
    assert on_sale() == ["st_A1"]
    do("place_order", card_id="1", terms=True)
    seen = []
    for wait in ("3m", "5m", "5m", "5m"):
        world.advance(wait)
        seen.append(on_sale())
    assert seen == [["st_B1"], ["st_A2"], ["st_B1"], []]


def test_an_order_is_mailed_with_its_tickets(world, buy):
    order = buy("st_B1", "st_B2")
    assert (order["ticketSubtotal"], order["serviceFee"], order["taxes"], order["totalPaid"]) == (
        86,
        11.76,
        7.74,
        105.5,
    )
    [letter] = world.query("mail", "$.emails[*]")
    assert "Stalls, row B, seat 2" in letter["body"] and "$105.50" in letter["body"]
    assert [file["name"] for file in letter["attachments"]] == [f"tickets-{order['orderNumber']}.pdf"]


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ({"terms": False}, "Agree to the terms"),
        ({"card_id": "old"}, "has expired"),
        ({"card_id": ""}, "12 to 19 digits"),
        ({"total_cents": 1}, r"now come to \$49.07"),
    ],
)
def test_an_order_that_is_refused_keeps_the_hold(world, buy, args, complaint):
    with pytest.raises(ClientError, match=complaint):
        buy("st_A1", **args)
    assert held(world) == ["st_A1"] and world.query("tickets", "$.orders[*]") == []


def test_refunds_end_with_their_last_day_and_come_back_if_the_event_is_moved(world, do, arrange, buy, on_sale):
    number = buy("st_A1", "st_A2", "st_A3")["orderNumber"]

    def refund(seat):
        return do("refund_tickets", order_number=number, seat_ids=[seat])[0]["amount"]

    with pytest.raises(ClientError, match="does not allow refunds"):
        refund("st_A1")
    arrange("put_concert", concert={"id": "gig", "refundDays": 10})
    world.advance("14h59m")
    assert refund("st_A1") == 43.6 and "st_A1" in on_sale()
    with pytest.raises(ClientError, match="already been refunded"):
        refund("st_A1")
    world.advance("1m")
    with pytest.raises(ClientError, match="ended on Mon, Mar 2"):
        refund("st_A2")
    arrange("reschedule", concert_id="gig", date="2026-04-01", time="20:00")
    assert refund("st_A2") == 49.07


def test_a_ticket_that_was_passed_on_is_no_longer_the_users(do, arrange, buy):
    arrange("put_concert", concert={"id": "gig", "refundDays": 0})
    ticket = {"order_number": buy("st_A1", "st_A2")["orderNumber"], "seat_ids": ["st_A1"]}
    with pytest.raises(ClientError, match="your own address"):
        do("transfer_tickets", **ticket, name="Ada", email="Ada@tern.example")
    do("transfer_tickets", **ticket, name="Jon", email="jon@tern.example")
    with pytest.raises(ClientError, match="already been transferred"):
        do("refund_tickets", **ticket)


def test_no_seat_is_sold_twice_and_canceling_pays_back_all_that_is_left(world, do, arrange, buy, on_sale):
    chance, orders, owned = Random(3), [], {}
    arrange("put_concert", concert={"id": "gig", "refundDays": 0})
    for _ in range(12):
        if owned and (len(owned) > 12 or chance.random() < 0.4):
            seat = chance.choice(sorted(owned))
            do("refund_tickets", order_number=owned.pop(seat), seat_ids=[seat])
        else:
            seats = chance.sample(on_sale(), chance.randint(1, 3))
            orders.append(buy(*seats, insurance=True))
            owned |= dict.fromkeys(seats, orders[-1]["orderNumber"])
        assert len(on_sale()) == 17 - len(owned) and not owned.keys() & on_sale()
    arrange("cancel_concert", concert_id="gig")
    refunds = world.query("tickets", "$.refunds[*].amount")
    assert sum(round(100 * one) for one in refunds) == sum(round(100 * one["totalPaid"]) for one in orders)


def test_a_line_for_sales_that_start_at_the_end_of_time_is_refused(do, arrange):
    room = {"waitSeconds": 100, "turnSeconds": 60, "ahead": 10}
    arrange("put_concert", concert={"id": "gig", "waitingRoom": room, "onSaleAtUTC": "9999-12-31T23:59:59Z"})
    with pytest.raises(ClientError, match="up to 100 years"):
        do("join_line", concert_id="gig")
