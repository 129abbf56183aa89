import csv
import io
import re
from datetime import date
from decimal import Decimal

import pytest

from mocksites.kit import read_sheets, read_text
from mocksites.sites.bank.authoring import check_pictures
from mocksites.sites.bank.pictures import spelt_out
from mocksites.sites.bank.values import cents_in

OPERATING = "acct_operating"


def test_a_form_pays_today_and_schedules_for_any_other_day_or_for_several(site, world, payee, balance):
    before, form = (
        balance(OPERATING),
        {"from_id": OPERATING, "cents": "$1,204.5", "day": "2026-03-02", "frequency": "once"},
    )
    assert re.search(r"\$1,204\.50 to .*PMT\d{9}", site.post(f"/payees/{payee}/pay", data=form).text, re.DOTALL)
    assert site.post(f"/payees/{payee}/pay", data=form | {"day": "2026-03-03"}).url.path.endswith("/scheduled")
    assert balance(OPERATING) == before - 120_450
    site.post(f"/payees/{payee}/pay", data=form | {"frequency": "weekly"})
    assert balance(OPERATING) == before - 2 * 120_450
    assert world.query("bank", "$.bill_pay.scheduled_payments[-2:].next_date") == ["2026-03-03", "2026-03-09"]


def test_a_form_that_needs_a_code_mails_it_and_keeps_what_was_typed(site, world, mailed_code):
    form = {"name": "Ada <Vale>", "account_number": "12345678", "address": "1 Quay"}
    assert 'name="code"' not in site.get("/payees/new").text
    asked = site.post("/payees/new", data=form)
    assert 'name="code"' in asked.text and 'value="Ada &lt;Vale&gt;"' in asked.text
    assert "not accepted" in site.post("/payees/new", data=form | {"code": "1"}).text
    assert "Pay Ada &lt;Vale&gt;" in site.post("/payees/new", data=form | {"code": mailed_code()}).text
    assert len(world.query("mail", "$.emails[*]")) == 1


def test_a_transfer_between_accounts_without_one_to_go_to_asks_for_it(site):
    assert "Choose an account." in site.post("/transfers", data={"from_id": OPERATING, "cents": "5"}).text


@pytest.mark.parametrize("path", ["/payees/{payee}/edit", "/profile", "/scheduled/payment/{rent}"])
def test_saving_a_form_as_it_opened_changes_nothing(site, world, payee, path):
    path = path.format(payee=payee, rent=world.query("bank", "$.bill_pay.scheduled_payments[0].id")[0])
    page = site.get(path).text.partition('<form method="post"')[2]
    inputs = [one for one in re.findall(r"<input[^>]*>", page) if "checkbox" not in one or "checked" in one]
    fields = dict(reversed([re.search(r'name="(\w+)"[^>]*value="([^"]*)"', one).groups() for one in inputs]))
    assert site.post(path, data={name: text.replace("&amp;", "&") for name, text in fields.items()}).history
    assert {change["table"] for change in world.changes()} == {"timetable"}


def test_an_export_has_every_match_and_no_other(site, stored):
    lines = [one for one in stored(OPERATING)["transactions"] if "2026-01-01" <= one["date"] <= "2026-01-31"]
    wanted = [cents_in(one) for one in lines if cents_in(one) <= -100_000]
    query = {"from": "2026-01-01", "to": "2026-01-31", "direction": "out", "min": "1,000"}
    text = site.get(f"/accounts/{OPERATING}/transactions.csv", params=query).content.decode("utf-8-sig")
    assert [100 * Decimal(row["Amount"]) for row in csv.DictReader(io.StringIO(text))] == wanted != []
    [sheet] = read_sheets(site.get("/transactions.xlsx", params=query | {"account": OPERATING}).content)
    assert len(sheet.rows) == len(wanted) + 1


@pytest.mark.parametrize("key", [OPERATING, "card_company"])
def test_a_statement_opens_where_the_last_closed_and_never_changes(site, do, stored, key):
    def read(month):
        text = read_text(site.get(f"/statements/{key}/{month}/download").content)
        return text, re.findall(r"(?:Opening|Closing) balance(?: owed)?\s+(\S+)", text)

    (_, january), (text, february) = read("2026-01"), read("2026-02")
    assert january[1] == february[0] != february[1]
    lines = [one for one in stored(key)["transactions"] if one["date"].startswith("2026-02")]
    assert all(f"{abs(one['amount']):,.2f}" in text for one in lines)
    assert key != OPERATING or february[1] == f"${lines[0]['running_balance']:,.2f}"
    do("pay", from_id=OPERATING, card_id="card_company", cents=100)
    assert read("2026-02")[0] == text and site.get(f"/statements/{key}/2026-03").status_code == 404


def test_what_a_check_or_a_chart_shows_is_in_no_text(site, world):
    [check], closes = world.query("bank", "$.checks[0]"), world.query("bank", "$.quotes[0].closes.*")
    page = f"/accounts/{OPERATING}/transactions/{check['id']}"
    texts = "".join(site.get(path).text for path in (page, "/markets/WLDX", "/api/vaultbank/dashboard"))
    assert check["payee"].split()[0] not in texts and "closes" not in texts and f"${closes[3]:.2f}" not in texts
    assert all(site.get(path).content.startswith(b"\x89PNG") for path in (f"{page}/check.png", "/charts/WLDX.png"))


def test_a_check_needs_two_pictures_and_is_taken_once(site, balance):
    sides, before = check_pictures("Ada", "Jon", 1250, date(2026, 3, 1), 7), balance(OPERATING)

    def deposit(**other):
        files = {name: (f"{name}.png", content) for name, content in sides.items()} | other
        return site.post("/deposits", data={"account_id": OPERATING, "cents": "12.50"}, files=files).text

    assert "such as a PNG" in deposit(back=("back.txt", b"hello"))
    assert "same picture" in deposit(back=("again.png", sides["front"]))
    assert "front.png, back.png" in deposit()
    assert "already been deposited" in deposit() and balance(OPERATING) == before + 1250


def test_amounts_are_spelt_as_on_a_check():
    assert [spelt_out(number) for number in (0, 19, 40, 1205, 2_000_099)] == [
        "zero",
        "nineteen",
        "forty",
        "one thousand two hundred five",
        "two million ninety-nine",
    ]
