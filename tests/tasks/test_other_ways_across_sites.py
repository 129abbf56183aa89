"""Runs on several sites that differ from their families' solutions."""

import pytest

from tests.tasks.test_other_ways import Run


def act(agent, action, **args):
    return agent.world.act(action, args, actor="agent")["result"]


def start(client, http, family, variant):
    """A run, and its browser for each site."""

    def open_site(world, site):
        return None if site == "cross" else http(world, site)

    agent = Run(client, open_site, f"cross/{family}", variant)
    return agent, lambda site: open_site(agent.world, site)


@pytest.mark.parametrize("evidence", ["/week/2026-03-16", "/agenda/2026-03-02", "/month/2026-03-02", "/search?q=Meal"])
def test_giving_up_a_night_out_needs_a_page_that_shows_the_night(client, http, evidence):
    agent, site = start(client, http, "night-on-the-road", 41)
    site("tickets").get("/?q=Cassia Moreau")
    for path in ("/day/2026-03-02", "/week/2026-03-09", "/month/2026-02-02", "/agenda/2026-03-30", "/search?q=Trip"):
        site("calendar").get(path)
    site("calendar").get("/search?q=Dinner")
    assert agent.status("Infeasible: unavailable") == "failed"
    site("calendar").get(evidence)
    assert agent.status("Infeasible: unavailable") == "passed"


@pytest.mark.parametrize(
    ("copied", "status"), [("nasser.galvez@clearsky.example", "passed"), ("jerome@draytonapartments.example", "failed")]
)
def test_notice_days_may_have_their_unit_and_be_copied_within_the_firm(client, http, copied, status):
    agent, site = start(client, http, "notice-periods", 41)
    table = """Account,Notice days,Last day
Drayton Apartments,60 days,2026-04-07
Wexton Metalworks,60 calendar days,2026-05-08
Salhaven Apartments,60,2026-04-23
Kirkhaven Farms,90 days,2026-05-19
"""
    (thread,) = agent.world.query("mail", "$.emails[?search(@.body, 'proposed a notice period')].threadId")
    site("mail").get(f"/email/{thread}")
    site("calendar").get("/search?q=shutdown")
    for contract in agent.world.query("crm", "$.files[?search(@.name, 'contract')].fileId"):
        site("crm").get(f"/files/show/{contract}")
    message = {"to": "leon.rinaldi@clearsky.example", "cc": copied, "subject": "Notice"}
    sent = site("mail").post("/compose/send", data=message, files={"files": ("notice.csv", table)})
    assert "Message sent" in sent.text
    assert agent.status() == status


def test_a_standing_order_may_get_a_new_memo_with_its_new_rent(client, http):
    agent, site = start(client, http, "rent-review", 41)
    (order,) = agent.world.query("bank", "$..scheduled_payments[?@.memo == 'Rent, unit 16']")
    for letter in agent.world.query("mail", "$.emails[?search(@.subject, 'unit 16')].id"):
        site("mail").get(f"/attachment/download/1/{letter}")
    act(agent, "bank.change_scheduled", scheduled_id=order["id"], cents=243_000, memo="Unit 16, as reviewed")
    act(agent, "bank.pay", from_id="acct_operating", payee_id=order["payee_id"], cents=243_000)
    assert agent.status() == "passed"


def test_shows_in_the_calendar_may_be_given_their_venue(client, http):
    agent, site = start(client, http, "shows-in-the-diary", 41)
    site("tickets").get("/orders")
    site("calendar").get("/agenda/2026-03-10")
    site("calendar").get("/month/2026-04-01")
    moved = {"start": "2026-03-19T19:10:00Z", "end": "2026-03-19T20:40:00Z"}
    for title, change in {"The Marigolds": moved, "Cassia Moreau": {}}.items():
        (event,) = agent.world.query("calendar", f"$.events[?@.title == '{title}'].id")
        act(agent, "calendar.change_event", event_id=event, location="Lyric Playhouse", **change)
    missing = {"start": "2026-03-18T18:20:00Z", "end": "2026-03-18T19:50:00Z"}
    act(agent, "calendar.create_event", title="Kite Street Social", location="Lyric Playhouse", **missing)
    assert agent.status() == "passed"
