"""A document in the shape of OSWorld's `vaultbank`, and that site's routes."""

import re

import httpx
import pytest

from mocksites import ClientError

ROOT = "/api/vaultbank"
LINES = [
    {"id": "t1", "date": "2026-02-03T10:00:00", "description": "Inn <b>", "amount": 80.1, "type": "debit", "odd": 1},
    {"id": "t1", "date": "2026-02-02", "merchant_name": "Rail", "amount": 12, "type": "pending"},
    {"date": "soon", "amount": "x", "transaction_currency": "HKD", "transaction_amount": 99, "running_balance": None},
]
HELD = {"symbol": "ABC", "quantity": 2.5, "average_cost": 8, "current_price": 10.125, "sector": "Rail"}
DOCUMENT = {
    "accounts": [
        {"id": "1", "type": "checking", "current_balance": 1000.1, "available_balance": 988.1, "transactions": LINES},
        {
            "id": "2",
            "nickname": "Spare",
            "current_balance": 0.2,
            "statements": [{"period": "January 2026"}, {}],
            "x": 1,
        },
        {"type": ["?"], "transactions": "none", "status": "frozen"},
    ],
    "credit_cards": [{"id": "1", "card_number": "4321", "current_balance": 50, "credit_limit": 500}, {}],
    "loans": [{"id": "l1", "current_balance": 300, "payment_schedule": [{"amount": 5}]}, {"due_date": "9999-12-31"}],
    "investments": {
        "brokerage": {"cash_balance": 100, "holdings": [HELD, {}]},
        "retirement": [{"account_type": "401k"}],
    },
    "bill_pay": {
        "payees": [{"id": "p1", "name": "Gas Co", "account_number": "****9911"}, {"id": "p2", "address": {}}],
        "scheduled_payments": [{"id": "s1", "payee_id": "p1", "amount": 9, "next_date": "2020-01-01"}, {}],
        "payment_history": [{"amount": 4}],
    },
    "transfers": {"history": [{}], "scheduled": None},
    "user_profile": {
        "first_name": "Ada",
        "address": {"city": "Leeds", "country": "UK"},
        "security": {"recent_logins": [{}]},
    },
    "kept": {"by": "the task"},
}


@pytest.fixture
def world(make_world):
    return make_world(seed="default", sites={"bank": {"data": DOCUMENT}})


@pytest.fixture
def call(site, world):
    """Send a request that must succeed, and give the state afterwards."""

    def send(method, path, **body):
        answer = site.request(method, path, json=body)
        assert answer.status_code == 200, answer.text
        return world.state("bank")["data"]

    return send


def test_the_harness_reaches_it_under_upstream_s_name(client):
    address = httpx.URL(client.url)
    host = httpx.URL(client.create({}).url("bank")).netloc.decode().replace("bank", "vaultbank", 1)
    with httpx.Client(base_url=address, headers={"Host": host}, params={"cookie": "bank-run"}, trust_env=False) as own:
        assert own.put("/api/state", json={"data": DOCUMENT}).json()["state"]["data"] == DOCUMENT
        assert len(own.get(f"{ROOT}/dashboard").json()["data"]) == 8


@pytest.mark.parametrize("document", [DOCUMENT, {}], ids=["sparse", "blank"])
def test_every_page_shows_and_changes_nothing(make_world, http, document):
    world = make_world(seed="default", sites={"bank": {"data": document}})
    site, found, seen = http(world, "bank"), ["/"], set()
    while found:
        if (address := found.pop()) not in seen:
            seen.add(address)
            page = site.get(address)
            assert page.status_code == 200, address
            if "html" in page.headers["content-type"]:
                assert "Inn <b>" not in page.text
                found += re.findall(r'<a [^>]*href="([^"?]+(?:\?account=[^"&]+)?)"', page.text)
    world.advance("400d")
    assert len(seen) > 15 and world.state("bank")["data"] == document


def test_a_debit_is_one_whatever_its_sign(site):
    assert "-$80.10" in site.get("/accounts/1").text


def test_a_balance_that_is_no_number_is_refused_at_its_place(make_world):
    with pytest.raises(ClientError, match=r"accounts\[0\].current_balance"):
        make_world(sites={"bank": {"data": {"accounts": [{"current_balance": "lots"}]}}})


def test_a_transfer_writes_both_sides_and_its_record_and_keeps_the_rest(call):
    data = call("POST", "/api/transfer", from_account_id="1", to_account_id="2", amount=0.1, memo="Share")
    source, target, _ = data["accounts"]
    assert (source["current_balance"], source["available_balance"], target["current_balance"]) == (1000, 988, 0.3)
    assert [one["transactions"][0]["amount"] for one in (source, target)] == [-0.1, 0.1]
    made = data["transfers"]["history"][-1]
    assert re.fullmatch(r"transfer_[0-9a-f]{12} TXF\d{9}", f"{made.pop('id')} {made.pop('reference_number')}")
    parties = {"from_account_id": "1", "to_account_id": "2", "type": "internal", "date": "2026-03-02T09:00:00"}
    assert made == {**parties, "amount": 0.1, "status": "completed", "frequency": "once", "memo": "Share"}
    assert (source["transactions"][1:], target["x"], data["kept"]) == (LINES, 1, DOCUMENT["kept"])


def test_scheduled_items_are_written_where_upstream_has_them_and_can_be_removed(call):
    outside = {"external_account_name": "Jon", "external_account_number": "99887766", "transfer_type": "external"}
    later = {"from_account_id": "1", "amount": 5, "scheduled_date": "2026-04-01"}
    call("POST", "/api/transfer", **later, **outside, external_routing_number="021000055")
    data = call("POST", "/api/payment", **later, payment_type="bill", payee_id="p1", frequency="monthly")
    [transfer], bill = data["transfers"]["scheduled"], data["bill_pay"]["scheduled_payments"][-1]
    assert (transfer["status"], transfer["external_account"]["account_number"]) == ("pending", "7766")
    assert bill == data["bill_pay"]["payment_history"][-1] and data["accounts"] == DOCUMENT["accounts"]
    assert (bill["status"], bill["next_date"], bill["payee_name"]) == ("active", "2026-04-01", "Gas Co")
    call("DELETE", f"{ROOT}/transfers/{transfer['id']}")
    data = call("DELETE", f"{ROOT}/payments/{bill['id']}")
    assert (data["transfers"]["scheduled"], data["bill_pay"]) == ([], DOCUMENT["bill_pay"])


def test_the_other_routes_write_what_upstream_s_do(call):
    added = call("POST", f"{ROOT}/payees", name="Water", account_number="5566", address="1 Quay")["bill_pay"]["payees"][
        -1
    ]
    assert call("PATCH", f"{ROOT}/payees/{added['id']}", nickname="Tap")["bill_pay"]["payees"][-1] == added | {
        "nickname": "Tap"
    }
    assert call("DELETE", f"{ROOT}/payees/{added['id']}")["bill_pay"] == DOCUMENT["bill_pay"]
    assert call("PUT", f"{ROOT}/cards/1/freeze", frozen=True)["credit_cards"][0]["card_frozen"] is True
    card = call("POST", f"{ROOT}/cards/1/payments", account_id="1", amount=20)["credit_cards"][0]
    assert (card["current_balance"], card["available_credit"], card["transactions"][0]["type"]) == (30, 470, "credit")
    loan = call("POST", f"{ROOT}/loans/l1/payments", account_id="1", amount=100)["loans"][0]
    assert (loan["current_balance"], loan["payment_history"][0]["amount"]) == (200, 100)
    loan = call("POST", f"{ROOT}/loans", loan_type="mortgage", amount=200_000, term_months=360)["loans"][-1]
    assert (loan["status"], loan["interest_rate"], loan["monthly_payment"]) == ("in_application", 6.25, 1231.44)
    call("POST", f"{ROOT}/investments/brokerage/trades", symbol="NEW", trade_type="buy", quantity=2, price=7.5)
    data = call(
        "POST", f"{ROOT}/investments/brokerage/trades", symbol="ABC", trade_type="sell", quantity=2, price=10.125
    )
    held = data["investments"]["brokerage"]
    assert (held["cash_balance"], held["total_value"], held["holdings"][0]["sector"]) == (105.25, 125.31, "Rail")
    data = call("POST", f"{ROOT}/mobile-deposits", account_id="1", amount=9.9, front_image="f.png", back_image="b.png")
    assert (data["accounts"][0]["current_balance"], data["mobile_deposits"][0]["front_image"]) == (890, "f.png")
    profile = call("PATCH", f"{ROOT}/profile", address={"city": "York"}, security={})["user_profile"]
    assert profile == DOCUMENT["user_profile"] | {"address": {"city": "York", "country": "UK"}}


@pytest.mark.parametrize(
    ("request_line", "body", "status"),
    [
        ("POST /api/transfer", {"from_account_id": "1", "to_account_id": "2", "amount": 989}, 400),
        ("POST /api/payment", {"from_account_id": "1", "payee_id": "p1", "amount": 989}, 400),
        (f"POST {ROOT}/cards/1/payments", {"account_id": "2", "amount": 1}, 409),
        (f"POST {ROOT}/cards/1/payments", {"account_id": "1", "amount": 51}, 409),
        (f"POST {ROOT}/loans/l1/payments", {"account_id": "2", "amount": 1}, 409),
        (f"DELETE {ROOT}/payees/p1", {}, 409),
        (f"DELETE {ROOT}/transfers/s1", {}, 404),
        ("POST /api/transfer", {"from_account_id": "1", "to_account_id": "2", "amount": 1.005}, 422),
        ("POST /api/transfer", {"from_account_id": "1", "to_account_id": "2", "amount": -1}, 422),
        ("POST /api/transfer", {"from_account_id": "1", "to_account_id": "2", "amount": 1e300}, 422),
        ("POST /api/transfer", {"from_account_id": "1", "amount": 1}, 422),
        ("POST /api/payment", [], 422),
    ],
)
def test_a_refusal_has_upstream_s_status_and_changes_nothing(site, world, request_line, body, status):
    assert site.request(*request_line.split(), json=body).status_code == status
    assert world.state("bank")["data"] == DOCUMENT
