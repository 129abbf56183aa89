"""Whatever is done, the bank neither makes nor loses a cent."""

from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from random import Random

import pytest

from mocksites import ClientError

ACCOUNTS = ["acct_operating", "acct_reserve", "acct_checking", "acct_savings", "acct_cd"]
CARDS = ["card_company", "card_personal"]


def cents(number):
    exact = Decimal(repr(number)) * 100
    assert exact == int(exact), f"{number!r} is not a whole number of cents"
    return int(exact)


def worth(data):
    """All that the user has, less all that they owe. Prices stand still, so trading does not change it."""
    portfolios = [data["investments"]["brokerage"], *data["investments"]["retirement"]]
    for one in portfolios:
        shares = sum(held["quantity"] * cents(held["current_price"]) for held in one["holdings"])
        assert cents(one["total_value"]) == cents(one["cash_balance"]) + shares and one["cash_balance"] >= 0
    held = [one["current_balance"] for one in data["accounts"]] + [one["total_value"] for one in portfolios]
    owed = [one["current_balance"] for one in (*data["credit_cards"], *data["loans"])]
    return sum(map(cents, held)) - sum(map(cents, owed))


def from_outside(data):
    """What came in less what went out, by the records of those dealings and not by any balance or line."""
    bills = [one for one in data["bill_pay"]["payment_history"] if "payee_id" in one and one["status"] == "completed"]
    sent = [one for one in data["transfers"]["history"] if one["type"] == "external"]
    received = [*data["mobile_deposits"], *(one for one in data["disputes"] if one["status"] == "upheld")]
    return sum(cents(one["amount"]) for one in received) - sum(cents(one["amount"]) for one in (*bills, *sent))


def check_lines(data):
    for account in data["accounts"]:
        lines = account["transactions"]
        assert account["available_balance"] == account["current_balance"] >= 0
        assert not lines or lines[0]["running_balance"] == account["current_balance"]
        for newer, older in pairwise(lines):
            assert cents(newer["running_balance"]) == cents(older["running_balance"]) + cents(newer["amount"])
            assert newer["date"] >= older["date"]
    for card in data["credit_cards"]:
        assert cents(card["current_balance"]) == -sum(cents(one["amount"]) for one in card["transactions"])
        assert cents(card["current_balance"]) + cents(card["available_credit"]) == cents(card["credit_limit"])


def any_act(chance, data, today):
    amount = {"cents": chance.randint(1, 10 ** chance.randint(1, 7))}
    source, target = {"from_id": chance.choice(ACCOUNTS), **amount}, {"to_id": chance.choice(ACCOUNTS)}
    later = {"day": str(today + timedelta(chance.randint(0, 9))), "frequency": chance.choice(["once", "weekly"])}
    outside = {"name": "Ada Vale", "number": "12345678", "routing": "021000055"}
    to = chance.choice(
        [{"payee_id": chance.choice(data["bill_pay"]["payees"])["id"]}, {"card_id": chance.choice(CARDS)}]
    )
    charge = {
        "account_id": CARDS[0],
        "transaction_id": chance.choice(data["credit_cards"][0]["transactions"][:20])["id"],
    }
    order = {"symbol": chance.choice(data["quotes"])["symbol"], "side": chance.choice(["buy", "sell"])}
    sale = {"last4": chance.choice(data["credit_cards"])["card_number"], "merchant": "Pomona", **amount}
    return chance.choice(
        [
            ("transfer", source | chance.choice([target, outside])),
            ("schedule_transfer", source | later | chance.choice([target, outside])),
            ("pay", source | to),
            ("schedule_payment", source | to | later),
            ("pay_loan", {**source, "loan_id": chance.choice(data["loans"])["id"]}),
            ("deposit_check", {"account_id": source["from_id"], "front": "a", "back": "b", **amount}),
            ("open_dispute", {**charge, "reason": "duplicate"}),
            (
                "trade",
                {"portfolio": chance.choice(["brokerage", "roth_ira"]), "quantity": chance.randint(1, 9), **order},
            ),
            ("charge_card", sale),
            ("refund_card", sale),
        ]
    )


@pytest.mark.parametrize("variant", range(3))
def test_money_is_conserved(make_world, variant):
    world, chance, today = (
        make_world(variant=variant, sites={"mail": {"seed": "empty"}}),
        Random(variant),
        date(2026, 3, 2),
    )
    start, done, by_card = world.state("bank")["data"], Counter(), 0
    own = worth(start) - from_outside(start)
    world.act("bank.start_timetable")
    for _ in range(8):
        for _ in range(15):
            name, args = any_act(chance, start, today)
            try:
                world.act(f"bank.{name}", args)
            except ClientError as refused:
                assert refused.status in (400, 409, 422)
                continue
            done[name] += 1
            by_card += {"charge_card": -1, "refund_card": 1}.get(name, 0) * args.get("cents", 0)
        world.advance("4d")
        today += timedelta(4)
        data = world.state("bank")["data"]
        assert worth(data) == own + from_outside(data) + by_card
        check_lines(data)
    assert len(done) == 10 and any("scheduled_id" in one for one in data["transfers"]["history"])
    assert [entry for entry in world.journal() if entry["kind"] == "error"] == []
