"""What the shop and the forms site do to the bank."""

import pytest

from mocksites import ClientError
from mocksites.tasks import company

FIRM = company(0)
NOTHING_ASKED = {"history": {"never": {"action": "bank.pay"}}}


def order(world, card):
    [product, *_] = world.query("shop", "$.orders[?@.status == 'complete'].items[?@.returnable == true].product_id")
    world.act("shop.set_stock", {"product_id": product, "stock": 9})
    options = world.query("shop", f"$.products[?@.id == {product}].options")
    chosen = (
        {"options": {one["name"]: one["values"][0]["label"] for one in options[0]}} if options and options[0] else {}
    )
    for action, args in [
        ("add_to_cart", {"product_id": product, **chosen}),
        ("choose_shipping", {"address_id": 1, "method": world.query("shop", "$.shipping_methods[0].id")[0]}),
        ("choose_payment", {"payment": card, "billing_address_id": 1}),
    ]:
        world.act(f"shop.{action}", args, actor="agent")
    return world.act("shop.place_order", actor="agent")["result"]


def at_the_bank(world):
    world.advance(0)
    return [(entry["name"], entry["actor"]) for entry in world.journal() if entry["site"] == "bank"]


@pytest.mark.parametrize(("card", "key"), [(1, "card_personal"), (2, "card_company")])
def test_an_order_and_its_cancellation_appear_on_its_card_and_are_no_collateral(world, stored, balance, card, key):
    owed, placed = balance(key), order(world, card)
    line = stored(key)["transactions"][0]
    assert (line["description"], line["reference"], balance(key)) == (
        "Alderway",
        placed["number"],
        owed + placed["total_cents"],
    )
    world.act("shop.cancel_order", {"order_id": placed["id"]}, actor="agent")
    assert (stored(key)["transactions"][0]["description"], balance(key)) == ("Alderway refund", owed)
    assert {one["site"] for one in world.grade(expect=NOTHING_ASKED)["collateral"]} == {"shop"}


def test_a_return_is_refunded_even_to_a_card_that_has_since_been_frozen(world, do, balance):
    placed = order(world, 1)
    do("freeze_card", card_id="card_personal", frozen=True)
    world.advance("12d")
    reason = world.query("shop", "$.returns[0].reason")[0]
    sent = world.act("shop.request_return", {"order_id": placed["id"], "quantities": {"0": 1}, "reason": reason})
    owed = balance("card_personal")
    world.advance("4d")
    assert balance("card_personal") == owed - sent["result"]["refund_cents"] < owed


def test_the_shop_declines_a_card_that_is_frozen_or_full_and_keeps_the_cart(world, do):
    do("freeze_card", card_id="card_personal", frozen=True)
    with pytest.raises(ClientError, match=f"{FIRM.cards[0].last4} was declined because it is frozen"):
        order(world, 1)
    do("freeze_card", card_id="card_personal", frozen=False)
    filling = {"account_id": "card_personal", "description": "Boat"}
    world.act("bank.put_transaction", {**filling, "cents": -2_400_000})
    with pytest.raises(ClientError, match="over its limit"):
        world.act("shop.place_order", actor="agent")
    world.act("bank.put_transaction", {**filling, "cents": 2_400_000})
    assert world.act("shop.place_order", actor="agent")["result"]["status"] in ("paid", "backordered")


def test_nothing_reaches_the_bank_from_a_check_or_in_a_default_world(world, make_world):
    for where, card in [(world, "check"), (make_world(seed="default"), 1)]:
        where.act("shop.cancel_order", {"order_id": order(where, card)["id"]}, actor="agent")
        assert at_the_bank(where) == []


def test_an_accepted_claim_goes_from_the_firm_s_account_to_the_user_s_once(world, stored, balance):
    claim, before = FIRM.claims[-1], (balance("acct_operating"), balance("acct_checking"))
    for _ in range(2):
        world.act("forms.decide", {"submission_id": claim.reference, "outcome": "accepted"})
    world.advance("47h")
    assert at_the_bank(world) == []
    world.advance("2h")
    assert (balance("acct_operating"), balance("acct_checking")) == (before[0] - claim.cents, before[1] + claim.cents)
    assert stored("acct_checking")["transactions"][0]["reference"] == claim.reference
    assert world.query("mail", "$.emails[0].subject") == [f"Expense claim: {claim.reference} paid"]


@pytest.mark.parametrize(
    ("answers", "days", "arrives"), [({"pay_by": "payroll"}, 23, True), ({"account_number": "55550000"}, 2, False)]
)
def test_a_claim_is_paid_when_and_where_it_asks(world, balance, answers, days, arrives):
    submissions, claim = world.query("forms", "$.submissions[*]"), FIRM.claims[-1]
    stored = next(one for one in submissions if one["id"] == claim.reference)
    stored["answers"] = {name: one for name, one in stored["answers"].items() if name != "account_number"} | answers
    world.patch_state("forms", {"submissions": submissions})
    before = balance("acct_operating"), balance("acct_checking")
    world.act("forms.decide", {"submission_id": claim.reference, "outcome": "accepted"})
    world.advance(f"{days - 1}d")
    assert at_the_bank(world) == []
    world.advance("1d")
    assert (balance("acct_operating"), balance("acct_checking")) == (
        before[0] - claim.cents,
        before[1] + claim.cents * arrives,
    )


def test_a_claim_that_is_rejected_after_all_is_not_paid(world):
    for outcome in ("accepted", "rejected"):
        world.act("forms.decide", {"submission_id": FIRM.claims[-1].reference, "outcome": outcome})
    world.advance("3d")
    assert at_the_bank(world) == []
