"""Seats and sums, with no server."""

from random import Random

import pytest

from mocksites.kit import Invalid
from mocksites.sites.tickets import site
from mocksites.sites.tickets.billing import bill, shares
from mocksites.sites.tickets.seating import Plan, row_name, seat_numbers


def plan(**section):
    usual = {"id": "s", "bounds": {"x": 0, "y": 200, "width": 1200, "height": 90}, "rows": 3, "seatsPerRow": 6}
    return Plan({"stage": {"x": 500, "y": 0, "width": 200, "height": 40}, "sections": [usual | section]})


def test_numbers_fan_out_from_the_middle_unless_a_section_says_otherwise():
    assert seat_numbers(7, "") == [7, 5, 3, 1, 2, 4, 6]
    assert seat_numbers(3, "right_to_left") == [3, 2, 1]
    assert [seat.id for seat in plan(numbering="left_to_right").sections[0].rows[1][:2]] == ["s_B1", "s_B2"]
    assert [row_name(depth) for depth in (0, 25, 26, 53)] == ["A", "Z", "AA", "BB"]


def test_prices_run_evenly_through_the_rows_and_round_half_up():
    prices = {"priceRange": {"min": 40, "max": 45}}
    assert [row[0].cents for row in plan(**prices).sections[0].rows] == [4000, 4300, 4500]
    assert [row[0].cents for row in plan(**prices, dearestFirst=True).sections[0].rows] == [4500, 4300, 4000]
    assert bill(plan(**prices).sections[0].rows[1][:3]) == (12900, 1765, 1161)


def test_every_seat_has_an_id_of_its_own_and_lies_in_its_section():
    chance = Random(1)
    for _ in range(100):
        rows, width = chance.randint(1, 30), chance.randint(1, 12)
        shape = chance.choice([{}, {"shape": "trapezoid", "trapezoidTop": chance.choice([0.6, 500])}])
        made = plan(rows=rows, seatsPerRow=width, aisleAfter=chance.randint(0, 13), **shape)
        assert len(made.seats) == rows * width
        for row in made.sections[0].rows:
            across = [seat.x for seat in row]
            assert across == sorted(set(across)) and across[0] > 0 and across[-1] < 1200 and 200 < row[0].y < 290


def test_a_pillar_hides_the_stage_only_from_behind_it():
    seat_map = {"stage": {"x": 500, "y": 0, "width": 200, "height": 40}}
    section = {"id": "s", "bounds": {"x": 450, "y": 100, "width": 300, "height": 400}, "rows": 2, "seatsPerRow": 3}
    made = Plan(seat_map | {"sections": [section], "pillars": [{"x": 580, "y": 290, "width": 40, "height": 20}]})
    assert [seat.id for seat in made.seats.values() if made.clearance(seat) < 0] == ["s_B1"]


def test_shares_lose_no_cent():
    chance = Random(2)
    for _ in range(300):
        prices, cents = (
            [chance.choice([0, 100, 4300, 16600]) for _ in range(chance.randint(1, 8))],
            chance.randrange(9999),
        )
        parts = shares(cents, prices)
        assert sum(parts) == cents and min(parts) >= 0 and len(parts) == len(prices)


def test_a_map_with_too_many_seats_is_refused_with_its_place():
    huge = {"catalog": {"seatMaps": {"big": {"sections": [{"rows": 10**6, "seatsPerRow": 10**6}]}}}}
    with pytest.raises(Invalid, match=r"data\.catalog\.seatMaps\.big\.sections.*60,000"):
        site.check(huge, "data")
