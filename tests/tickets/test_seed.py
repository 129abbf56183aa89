"""The seeds agree with the company, and the families' scenes with what their instructions say."""

import pytest

from mocksites import ClientError
from mocksites.sites.tickets.authoring import runs
from mocksites.sites.tickets.seating import Plan
from mocksites.tasks import company, seeded
from mocksites.tasks.catalogue import Catalogue


@pytest.mark.parametrize("variant", [0, 7, 2**31 - 1])
def test_the_company_seed_has_the_firms_user_town_and_cards(variant):
    firm, data = company(variant), seeded("tickets", variant, "company").data
    concerts, maps = data["catalog"]["concerts"]["concerts"], data["catalog"]["seatMaps"]
    assert (data["account"]["name"], data["account"]["email"]) == (firm.user.name, firm.user.email)
    assert [f"{card['brand']} ending in {card['last4']}" for card in data["cards"]] == list(map(str, firm.cards))
    assert {one["artistId"] for one in concerts if one["city"] == firm.address.city} == {
        one["artistId"] for one in concerts
    }
    assert len({tuple(one["poster"].values()) for one in concerts}) == len({one["artistId"] for one in concerts})
    assert max(order["createdAtUTC"] for order in data["orders"]) < firm.ledger[0].time.isoformat()
    seats = {one["venueId"]: Plan(one).seats for one in maps.values()}
    for one in concerts:
        assert set(data["inventory"]["availableSeatsByConcert"][one["id"]]) <= seats[one["venueId"]].keys()


def scenes(name, variants=range(24)):
    """For each variant: its rebuilt hall, the seats left for its first show, and those that it expects."""
    [family] = Catalogue().select([f"tickets/{name}"])
    for variant in variants:
        task = family.build(variant)
        rebuilt, show, *_ = (step["args"] for step in task.scenario["setup"])
        [check] = (one for one in task.expect if one["name"] == "Got the right seats")
        plan = Plan(rebuilt["seat_map"])
        yield plan, {plan.seats[key] for key in show["on_sale"]}, set(check["created"]["where"]["seatIds"]["exactly"])


def test_exactly_one_group_is_the_cheapest_that_is_side_by_side():
    for plan, left, wanted in scenes("side-by-side"):
        groups = (group for section in plan.sections for row in section.rows for group in runs(row, len(wanted)))
        best, *others = sorted((group for group in groups if left >= set(group)), key=lambda group: group[0].cents)
        assert {seat.id for seat in best} == wanted and all(group[0].cents > best[0].cents for group in others)


def test_the_seats_with_a_clear_view_are_beyond_doubt_and_not_simply_the_cheapest():
    for plan, left, wanted in scenes("clear-view"):
        clear = sorted((seat for seat in left if plan.clearance(seat) > 0), key=lambda seat: seat.cents)
        assert {seat.id for seat in clear[: len(wanted)]} == wanted
        assert clear[len(wanted)].cents > clear[len(wanted) - 1].cents > min(seat.cents for seat in left)
        assert min(abs(plan.clearance(seat)) for seat in left) > 10


def test_an_order_and_its_refund_reach_the_card_and_a_frozen_card_is_declined(client):
    world, last4 = client.create({"seed": "company", "variant": 1}), company(1).cards[1].last4
    card = f"$.credit_cards[?@.card_number == '{last4}']"
    world.act(
        "tickets.put_concert", {"concert": {"id": "gig", "venueId": "club-1", "date": "2026-04-01", "refundDays": 0}}
    )

    def do(action, **args):
        return world.act(action, args, actor="agent")["result"]

    def owed():
        return round(100 * world.query("bank", f"{card}.current_balance")[0])

    before, [card_id] = owed(), world.query("bank", f"{card}.id")
    do("tickets.hold_seats", concert_id="gig", seat_ids=["loft_A1"])
    do("bank.freeze_card", card_id=card_id, frozen=True)
    with pytest.raises(ClientError, match="it is frozen"):
        do("tickets.place_order", card_id="2", terms=True)
    do("bank.freeze_card", card_id=card_id, frozen=False)
    number = do("tickets.place_order", card_id="2", terms=True)["orderNumber"]
    assert owed() - before == 2200 + 301 + 198
    do("tickets.refund_tickets", order_number=number, seat_ids=["loft_A1"])
    assert owed() - before == 301
