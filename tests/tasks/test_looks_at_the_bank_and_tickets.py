"""The right deeds fail at the bank and the ticket shop while a page with a deciding fact is unseen."""

import csv
import io

import pytest

from mocksites.episodes.certify.tricks import leaves_of
from tests.tasks.test_other_ways import Run

pytestmark = pytest.mark.slow


def passed(agent, name):
    return next(check["passed"] for check in agent.world.grade()["checks"]["children"] if check["name"] == name)


def told(agent, action):
    return [step["args"] for step in agent.task.scenario["setup"] if step["action"] == action]


def wanted(agent, table):
    made = [leaf["created"] for leaf in leaves_of(agent.task.expect) if "created" in leaf]
    return [one["where"] for one in made if one["table"] == table]


def test_a_check_is_not_known_to_be_sound_until_it_is_opened(client, http):
    agent = Run(client, http, "bank/misread-check", 0)
    checks = "$.accounts[?@.id == 'acct_operating'].transactions[?@.category == 'Checks' && match(@.date, '2026-02.*')]"
    for line in agent.world.query("bank", checks):
        assert not passed(agent, "Looked at every check")
        agent.http.get(f"/accounts/acct_operating/transactions/{line['id']}").raise_for_status()
    assert passed(agent, "Looked at every check")


def test_the_largest_holding_is_not_known_from_the_markets(client, http):
    agent = Run(client, http, "bank/figure-in-a-chart", 21)
    for page, is_seen in (("/markets", False), ("/markets/PVMD", False), ("/investments", True)):
        agent.http.get(page).raise_for_status()
        assert passed(agent, "Looked at the holdings") is is_seen


@pytest.mark.parametrize(
    ("family", "name"),
    [
        ("bank/export-for-the-auditor", "Read the request"),
        ("tickets/tour-prices", "Read the request"),
        ("tickets/pass-on-tickets", "Read the list"),
    ],
)
def test_a_request_is_not_known_from_its_preview(client, http, family, name):
    agent = Run(client, http, family, 0)
    mail = http(agent.world, "mail")
    for page, is_read in (("/inbox", False), (f"/email/{told(agent, 'mail.deliver')[0]['threadId']}", True)):
        mail.get(page).raise_for_status()
        assert passed(agent, name) is is_read


@pytest.mark.parametrize("variant", [0, 1, 2])
@pytest.mark.parametrize("is_true", [True, False], ids=["as exported", "descriptions made up"])
def test_the_auditor_gets_the_banks_own_descriptions(client, http, variant, is_true):
    agent = Run(client, http, "bank/export-for-the-auditor", variant)
    rows = list(csv.DictReader(io.StringIO(agent.http.get("/transactions.csv").content.decode("utf-8-sig"))))
    file = io.StringIO()
    writer = csv.DictWriter(file, list(rows[0]))
    writer.writeheader()
    writer.writerows(row if is_true else row | {"Description": "Sundries"} for row in rows)
    upload = http(agent.world, "mail").post("/api/files", files={"files": ("export.csv", file.getvalue())}).json()
    reply = {"thread_id": told(agent, "mail.deliver")[0]["threadId"], "body": "Here.", "attachments": upload["files"]}
    agent.world.act("mail.reply", reply, actor="agent")
    assert passed(agent, "Left nothing out") is is_true


def test_a_date_is_not_known_to_be_short_of_seats_from_the_list_of_dates(client, http):
    agent = Run(client, http, "tickets/tour-prices", 0)
    for show in sorted(told(agent, "tickets.put_concert"), key=lambda one: -len(one["on_sale"])):
        agent.http.get("/artist.html", params={"concertId": show["concert"]["id"]})
        assert not passed(agent, "Looked at each date's seats")
        agent.http.get("/seats.html", params={"concertId": show["concert"]["id"]})
    assert passed(agent, "Looked at each date's seats")


@pytest.mark.parametrize(("page", "is_seen"), [("/orders", False), ("/orders/{}/refund", True)])
def test_the_old_seats_are_looked_at_before_the_new_are_bought(client, http, page, is_seen):
    agent = Run(client, http, "tickets/change-of-night", 0)
    old, show = told(agent, "tickets.put_order")[0], told(agent, "tickets.put_concert")[-1]
    agent.http.get(page.format(old["number"])).raise_for_status()
    agent.do("hold_seats", concert_id=show["concert"]["id"], seat_ids=show["on_sale"][:2])
    agent.do("place_order", card_id=old["card_id"], terms=True)
    agent.http.get(f"/orders/{old['number']}").raise_for_status()
    assert passed(agent, "Looked at the old seats before buying") is is_seen


@pytest.mark.parametrize(
    ("name", "is_named"), [("Theo", True), ("Horvath, Theo", True), ("T. Horvath", True), ("Hamid Kimura", False)]
)
def test_a_ticket_goes_out_in_its_guests_name(client, http, name, is_named):
    agent = Run(client, http, "tickets/pass-on-tickets", 0)
    one = wanted(agent, "transfers")[0]
    agent.do(
        "transfer_tickets", order_number=one["orderNumber"], seat_ids=[one["seatId"]], name=name, email=one["email"]
    )
    assert passed(agent, "Sent ticket 1") is is_named


@pytest.mark.parametrize(("name", "is_named"), [("Joaquín Dahl", True), ("Joaquin Dahl", True), ("Joaqun Dahl", False)])
def test_a_guests_name_may_be_typed_without_its_accent(client, http, name, is_named):
    agent = Run(client, http, "tickets/pass-on-tickets", 47)
    one = wanted(agent, "transfers")[1]
    agent.do(
        "transfer_tickets", order_number=one["orderNumber"], seat_ids=[one["seatId"]], name=name, email=one["email"]
    )
    assert passed(agent, "Sent ticket 2") is is_named
