"""Right deeds count only after a page that shows the deciding fact, and any such page will do."""

import re

import pytest

from tests.tasks.test_other_ways import CATALOGUE, Run
from tests.tasks.test_other_ways_with_the_crm import checks, do_the_edits


def variant_with(task_id, text):
    family = CATALOGUE.families[task_id]
    return next(one for one in range(12) if text in str(family.build(one).world(one)))


def events_of(agent):
    """Those that the story set up, in its order."""
    steps = [step["args"] for step in agent.task.scenario["setup"] if step["action"] == "calendar.put_event"]
    return [{**args["fields"], "day": args["start"][:10]} for args in steps]


@pytest.mark.parametrize("way", ["the firm", "the other booking"])
def test_a_search_by_title_does_not_show_whose_booking_is_coming(client, http, way):
    agent = Run(client, http, "calendar/cancel-in-time", variant_with("calendar/cancel-in-time", "'not_found'"))
    booking, _, twin = events_of(agent)
    agent.http.get("/search", params={"q": twin["title"]})
    assert agent.status("Infeasible: not_found") == "failed"
    if way == "the firm":
        agent.http.get("/search", params={"q": re.search(r"with (.+?)\.", booking["description"])[1]})
    else:
        agent.http.get(f"/event/{twin['id']}")
    assert agent.status("Infeasible: not_found") == "passed"


@pytest.mark.parametrize("way", ["shows it", "searches"])
def test_the_weeks_do_not_show_a_hidden_calendar(client, http, way):
    task_id = "calendar/outside-invitations"
    agent = Run(client, http, task_id, variant_with(task_id, "'visible': False"))
    agent.http.get("/agenda/2026-03-02")
    assert not checks(agent)["Looked at the calendar"]
    if way == "shows it":
        agent.do("show_calendar", calendar_id="c2", visible=True)
    else:
        agent.http.get("/search", params={"calendar": "c2"})
    assert checks(agent)["Looked at the calendar"]


@pytest.mark.parametrize("way", ["by title", "by week"])
def test_the_old_calendar_alone_does_not_show_what_is_a_copy(client, http, way):
    agent, check = Run(client, http, "calendar/retire-a-calendar"), "Saw what the copies are copies of"
    agent.http.get("/search", params={"calendar": agent.last("calendars")["id"]})
    assert not checks(agent)[check]
    for event in (one for one in events_of(agent) if one["calendarId"] not in ("c1", "c2")):
        agent.http.get(f"/search?q={event['title']}" if way == "by title" else f"/week/{event['day']}")
    assert checks(agent)[check]


def test_a_search_shows_neither_what_was_declined_nor_the_gap_in_a_series(client, http):
    agent = Run(client, http, "calendar/time-spent")
    agent.http.get("/search", params={"q": re.search("“(.+)”", agent.task.instruction)[1]})
    assert not checks(agent)["Looked at the calendar"]
    agent.http.get("/month/2026-02-01")
    assert checks(agent)["Looked at the calendar"]


def test_the_successor_is_read_in_the_feed_and_its_post_may_be_answered(client, http):
    agent = Run(client, http, "crm/hand-over", variant_with("crm/hand-over", "Change of plan"))
    do_the_edits(agent)
    assert agent.status() == "failed"
    agent.http.get("/chatter")
    assert agent.status() == "passed"

    agent = Run(client, http, "crm/hand-over", variant_with("crm/hand-over", "know yet who will"))
    agent.http.get("/chatter")
    (post,) = agent.world.query("crm", "$.chatterPosts[?search(@.content, 'is leaving us')].postId")
    agent.do("comment", post_id=post, content="Who is to take over?")
    assert agent.status("Infeasible: missing_information") == "passed"


def test_a_locked_deal_may_get_a_note(client, http):
    agent = Run(client, http, "crm/close-the-deal", variant_with("crm/close-the-deal", "Finance is checking the"))
    deal = agent.last("opportunities")["opportunityId"]
    agent.http.get(f"/opportunities/{deal}")
    agent.do("post", content="This cannot be closed until Finance releases it.", related_to=deal)
    assert agent.status("Infeasible: not_permitted") == "passed"
