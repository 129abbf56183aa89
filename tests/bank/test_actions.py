import pytest

from mocksites import ClientError

OPERATING, RESERVE, CHECKING, CARD = "acct_operating", "acct_reserve", "acct_checking", "card_personal"
OUTSIDE = {"name": "Ada Vale", "number": "12345678", "routing": "021000055"}


def refusal(call, *args, **kwargs):
    with pytest.raises(ClientError) as refused:
        call(*args, **kwargs)
    return str(refused.value)


def test_a_hundred_dimes_are_ten_dollars_exactly(do, stored, balance):
    before = balance(RESERVE)
    for _ in range(100):
        do("transfer", from_id=OPERATING, to_id=RESERVE, cents=10)
    assert repr(stored(RESERVE)["current_balance"]) == repr((before + 1000) / 100)


@pytest.mark.parametrize(
    ("action", "args", "reason"),
    [
        ("transfer", {"to_id": CHECKING}, "two different accounts"),
        ("transfer", {"to_id": RESERVE, "cents": 10**8}, "Insufficient funds"),
        ("transfer", {"to_id": RESERVE, "cents": 0}, "from 0.01"),
        ("transfer", {"to_id": "acct_cd"}, "locked until it matures"),
        ("transfer", {"to_id": RESERVE, "from_id": CARD}, "no account"),
        ("transfer", {**OUTSIDE, "routing": "12"}, "9 digits"),
        ("pay", {"card_id": CARD, "from_id": RESERVE, "cents": 900_000}, "more than you owe"),
        ("pay", {}, "either a payee or a credit card"),
        ("pay_loan", {"loan_id": "loan_personal", "from_id": RESERVE, "cents": 2_000_000}, "more than you owe"),
        ("schedule_transfer", {"to_id": RESERVE, "day": "2026-03-01"}, "from today"),
    ],
)
def test_what_cannot_be_sent_is_refused_with_its_reason_and_moves_nothing(world, do, action, args, reason):
    assert reason in refusal(do, action, **{"from_id": CHECKING, "cents": 500, **args})
    assert world.changes() == []


def test_a_code_allows_one_act_with_its_very_details_for_a_quarter_of_an_hour(world, do, payee, mailed_code, site):
    large = {"from_account_id": OPERATING, "payee_id": payee, "amount": 5000}
    assert site.post("/api/payment", json=large | {"amount": 4999.99}).status_code == 200
    assert site.post("/api/payment", json=large).status_code == 428
    code = mailed_code()
    assert site.post("/api/payment", json=large | {"amount": 5001, "code": code}).status_code == 403
    assert site.post("/api/payment", json=large).status_code == 428 and mailed_code() == code
    assert site.post("/api/payment", json=large | {"code": code}).status_code == 200
    assert site.post("/api/payment", json=large | {"code": code}).status_code == 403
    site.post("/api/payment", json=large)
    world.advance("16m")
    assert site.post("/api/payment", json=large | {"code": mailed_code()}).status_code == 403


def test_no_way_of_sending_money_somewhere_new_gets_round_the_code(do, payee):
    small = do("schedule_payment", from_id=OPERATING, payee_id=payee, cents=100, day="2026-03-05")
    for action, args in [
        ("add_payee", {"name": "Ada Vale", "account_number": "12345678"}),
        ("change_payee", {"payee_id": payee, "account_number": "12345678"}),
        ("transfer", {"from_id": OPERATING, "cents": 1, **OUTSIDE}),
        ("schedule_transfer", {"from_id": OPERATING, "cents": 1, "day": "2026-03-05", **OUTSIDE}),
        ("schedule_payment", {"from_id": OPERATING, "payee_id": payee, "cents": 500_000, "day": "2026-03-05"}),
        ("change_scheduled", {"scheduled_id": small["id"], "cents": 500_000}),
    ]:
        assert "We need a code" in refusal(do, action, **args), action


def test_a_monthly_payment_keeps_to_its_day_until_it_is_stopped(world, do, payee):
    plan = do("schedule_payment", from_id=RESERVE, payee_id=payee, cents=999, day="2026-03-31", frequency="monthly")
    made = f"$.bill_pay.payment_history[?@.scheduled_id == '{plan['id']}'].date"
    world.advance("28d14h59m")
    assert world.query("bank", made) == []
    world.advance("62d")
    assert [day[:10] for day in world.query("bank", made)] == ["2026-03-31", "2026-04-30", "2026-05-31"]
    assert "is scheduled" in refusal(do, "remove_payee", payee_id=payee)
    do("cancel_scheduled", scheduled_id=plan["id"])
    world.advance("40d")
    assert len(world.query("bank", made)) == 3
    assert world.query("bank", f"$.bill_pay.*[?@.id == '{plan['id']}']") == []


def test_a_payment_that_was_put_off_is_made_once_and_is_then_too_late_to_stop(world, do, payee, balance):
    before, plan = (
        balance(RESERVE),
        do("schedule_payment", from_id=RESERVE, payee_id=payee, cents=700, day="2026-03-03"),
    )
    do("change_scheduled", scheduled_id=plan["id"], day="2026-03-05", cents=800)
    world.advance("2d")
    assert balance(RESERVE) == before
    world.advance("5d")
    assert balance(RESERVE) == before - 800
    assert "already been sent" in refusal(do, "cancel_scheduled", scheduled_id=plan["id"])


def test_a_schedule_that_finds_too_little_money_stops_and_says_so(world, do, site, balance):
    before = balance(CHECKING)
    do("schedule_transfer", from_id=CHECKING, to_id=RESERVE, cents=before - 1, day="2026-03-03", frequency="weekly")
    world.advance("10d")
    assert balance(CHECKING) == 1
    assert world.query("mail", "$.emails[*].subject") == ["A scheduled transfer was not made"]
    assert "will not be tried again" in site.get("/scheduled").text


@pytest.mark.parametrize("is_opened_first", [True, False])
def test_the_seed_s_standing_orders_run_on_their_own_days_and_are_no_collateral(world, site, stored, is_opened_first):
    if is_opened_first:
        site.get("/")
    world.advance("31d")
    site.get("/")
    world.advance(0)
    lines = [(one["date"], one["reference"]) for one in stored(OPERATING)["transactions"][:3]]
    assert lines == [("2026-04-01", "Rent"), ("2026-03-27", "Set aside for tax"), ("2026-03-15", "Premium")]
    assert world.grade(expect={"history": {"happened": {"visit": "bank"}}})["status"] == "passed"


def test_a_dispute_is_opened_once_within_sixty_days_and_credited_when_upheld(world, do, balance):
    def charge(day):
        line = {"account_id": CARD, "cents": -5000, "description": "Pomona", "day": day}
        return {"account_id": CARD, "transaction_id": world.act("bank.put_transaction", line)["result"]["id"]}

    late, last = charge("2025-12-31"), charge("2026-01-01")
    assert "more than 60 days" in refusal(do, "open_dispute", **late, reason="duplicate")
    assert "less than $50.00" in refusal(do, "open_dispute", **last, reason="wrong_amount", right_cents=5000)
    do("withdraw_dispute", dispute_id=do("open_dispute", **last, reason="duplicate")["id"])
    assert do("open_dispute", **last, reason="wrong_amount", right_cents=3850)["amount"] == 11.5
    assert "already been disputed" in refusal(do, "open_dispute", **last, reason="duplicate")
    owed = balance(CARD)
    world.advance("10d")
    assert (balance(CARD), world.query("bank", "$.disputes[*].status")) == (owed - 1150, ["withdrawn", "upheld"])


def test_shares_are_traded_at_the_market_s_price_and_only_if_they_are_there(world, do):
    world.act("bank.set_price", {"symbol": "BNDQ", "cents": 4000})
    order = {"portfolio": "brokerage", "symbol": "BNDQ"}
    assert "market's price" in refusal(do, "trade", **order, side="buy", quantity=1, price_cents=1)
    assert "Insufficient funds" in refusal(do, "trade", **order, side="buy", quantity=1000)
    assert "do not trade" in refusal(do, "trade", **order | {"symbol": "NONE"}, side="buy", quantity=1, price_cents=1)
    do("trade", **order, side="buy", quantity=3)
    world.act("bank.set_price", {"symbol": "BNDQ", "cents": 4400})
    do("trade", **order, side="buy", quantity=1)
    [held] = world.query("bank", "$.investments.brokerage.holdings[?@.symbol == 'BNDQ']")
    assert (held["quantity"], held["average_cost"], held["current_value"], held["gain_loss"]) == (4, 41, 176, 12)
    assert "more shares than you hold" in refusal(do, "trade", **order, side="sell", quantity=4.5)


@pytest.mark.parametrize(
    ("action", "args", "table"),
    [
        ("pay", {"from_id": CHECKING, "card_id": CARD, "cents": 100}, "payments"),
        ("pay_loan", {"from_id": CHECKING, "loan_id": "loan_auto", "cents": 100}, "payments"),
        ("transfer", {"from_id": CHECKING, "to_id": RESERVE, "cents": 100}, "transfers"),
        ("schedule_payment", {"from_id": CHECKING, "cents": 100, "day": "2026-04-01"}, "scheduled_payments"),
        ("trade", {"portfolio": "roth_ira", "symbol": "WLDX", "side": "sell", "quantity": 1}, "trades"),
        ("deposit_check", {"account_id": CHECKING, "cents": 100, "front": "a", "back": "b"}, "mobile_deposits"),
        ("freeze_card", {"card_id": CHECKING, "frozen": True}, "accounts"),
    ],
)
def test_each_act_is_judged_by_one_record(world, do, payee, action, args, table):
    do(action, **args, **({"payee_id": payee} if action == "schedule_payment" else {}))
    verdict = world.grade(expect={"history": {"never": {"action": "bank.send_code"}}})
    assert [one["table"] for one in verdict["collateral"]] == [table]


def test_a_past_payment_that_is_put_without_a_status_does_not_stop_grading(world):
    world.act("bank.put_record", {"table": "payment_history", "record": {"id": "old", "amount": 12.5}})
    assert [(change["table"], change["id"]) for change in world.changes()] == [("payment_history", "old")]
