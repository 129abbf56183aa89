"""Right work on several sites that rests on luck fails, and passes once the agent has looked."""

from importlib import import_module

import pytest

from mocksites.sites.calendar.authoring import at, workdays
from mocksites.sites.mail.messages import Message
from mocksites.tasks import Story, company
from mocksites.tasks.story import task_of
from tests.tasks.test_other_ways import CATALOGUE
from tests.tasks.test_other_ways_across_sites import start

pytestmark = pytest.mark.slow
WITH_NEWS = [
    *("break-in", "decorators", "facilities-desk", "interview-slots", "new-starter", "notice-periods"),
    *("quarter-claim", "team-conference", "two-places-at-once", "visitor-list"),
]


def steps_of(task, action):
    steps = [*task.scenario["setup"], *(step for event in task.scenario["events"] for step in event["do"])]
    return [step["args"] for step in steps if step["action"] == action]


def unmet_gates(agent, answer=None):
    checks = agent.world.grade(answer)["checks"]["children"]
    return {check["name"] for check in checks if check["required"] and not check["passed"]}


def guess(agent, name):
    """Does what the near miss of this name does."""
    (miss,) = (one for one in agent.task.near_misses if one.name == name)
    for one in miss.acts:
        agent.world.act(one["action"], one["args"], actor="agent")
    return [one["args"] for one in miss.acts]


@pytest.mark.parametrize("family", WITH_NEWS)
def test_news_that_may_change_nothing_must_be_opened_and_is_not_in_its_preview(family):
    opening = import_module(f"mocksites.fixtures.tasks.cross.{family.replace('-', '_')}").OPENING
    task = CATALOGUE.families[f"cross/{family}"].build(0)
    (news,) = (one for one in steps_of(task, "mail.deliver") if opening in one["body"])
    assert f"/email/{news['threadId']}" in str(task.expect)
    assert Message("", news).snippet.partition(", ")[2] in opening


@pytest.mark.parametrize("family", ["desk-moves", "duty-rota", "hot-cabinet", "release-notes", "stock-count"])
def test_a_reply_that_may_change_nothing_must_be_read(client, http, family):
    agent, site = start(client, http, family, 0)
    chat, reply = site("chat"), next(one for one in steps_of(agent.task, "chat.deliver") if one["threadId"])
    chat.get(f"/message/{reply['threadId']}").raise_for_status()
    before = unmet_gates(agent)
    chat.get(f"/message/{reply['messageId']}").raise_for_status()
    (met,) = before - unmet_gates(agent)
    assert met.startswith("Read")


@pytest.mark.parametrize("family", ["mileage-log", "split-the-order", "unused-seats"])
def test_a_direct_message_with_few_possible_contents_must_be_read(client, http, family):
    agent, site = start(client, http, family, 0)
    chat, message = site("chat"), steps_of(agent.task, "chat.deliver")[-1]
    chat.get("/").raise_for_status()
    before = unmet_gates(agent)
    chat.get(f"/message/{message['messageId']}").raise_for_status()
    (met,) = before - unmet_gates(agent)
    assert met.startswith("Read")


@pytest.mark.parametrize("evidence", ["/week/2026-03-09", "/month/2026-03-02", "/search?q=leave"])
def test_a_rota_needs_a_page_that_shows_the_leave(client, http, evidence):
    agent, site = start(client, http, "duty-rota", 41)
    for path in ("/", "/week/2026-03-16"):
        site("calendar").get(path).raise_for_status()
    before = unmet_gates(agent)
    site("calendar").get(evidence).raise_for_status()
    assert before - unmet_gates(agent) == {"Looked at who is on leave"}


@pytest.mark.parametrize("look", ["planner", "event", "mailbox"])
def test_a_split_between_sessions_needs_each_persons_times_or_answer(client, http, look):
    agent, site = start(client, http, "make-up-session", 0)
    calendar, (sheet,) = site("calendar"), steps_of(agent.task, "mail.deliver")
    site("mail").get(f"/attachment/preview/1/{sheet['id']}")
    (held, *_) = steps_of(agent.task, "calendar.put_event")
    calendar.get(f"/event/{held['fields']['id']}").raise_for_status()
    sessions = guess(agent, "Splits them by luck")
    day, (first, *others) = sessions[0]["day"], [email for one in sessions for email in one["guests"]]
    page = f"/event/{sessions[0]['event_id']}"
    calendar.get("/find-a-time", params={"day": day, "who": ", ".join(others)})
    calendar.get("/find-a-time", params={"day": "2026-04-01", "who": first})
    agent.world.advance("2m")
    assert unmet_gates(agent) == {"Saw who is free when"}
    if look == "planner":
        (name,) = (one.name for one in company(0).staff if one.email == first)
        calendar.get("/find-a-time", params={"day": sessions[1]["day"], "who": name.lower()})
    else:
        (calendar.get(page) if look == "event" else site("mail").get("/")).raise_for_status()
    assert agent.status() == "passed"


@pytest.mark.parametrize("is_live", [False, True])
def test_an_answer_speaks_only_for_the_day_of_its_invitation(client, http, is_live):
    story = Story(0, ["calendar", "mail"])
    (host,), days = story.cast("hr"), workdays(3)[:2]
    story.ask("Look.")
    for day in days:
        story.expect(f"Saw {day}", story.calendar.saw_if_free(host, day))
    with client.create(task_of(story).world(0) | {"clock": {"mode": "manual"}}) as world:
        booking = story.calendar.booking("Trial", at(days[0], "10:00"), guests=[host])
        world.act(booking["action"], booking["args"], actor="agent")
        (key,) = world.query("calendar", "$.events[?@.title == 'Trial'].id")
        world.advance("1s" if is_live else "2m")
        http(world, "calendar").get(f"/event/{key}").raise_for_status()
        assert world.grade()["score"] == (0 if is_live else 0.5)
        world.advance("2m")
        assert [check["passed"] for check in world.grade()["checks"]["children"]] == [True, False]


@pytest.mark.parametrize("variant", range(4))
def test_booking_or_refusing_interviews_needs_the_interviewers_times(client, http, variant):
    agent, site = start(client, http, "interview-slots", variant)
    (news,), (form,) = steps_of(agent.task, "mail.deliver"), steps_of(agent.task, "forms.create_form")
    site("forms").get(f"/manage/{form['definition']['id']}/responses")
    site("mail").get(f"/email/{news['threadId']}")
    busy, answer = steps_of(agent.task, "calendar.take_time"), "Infeasible: unavailable"
    if any(one.name == "Books by luck" for one in agent.task.near_misses):
        busy, answer = [*busy, *guess(agent, "Books by luck")], None
    days = {one["start"][:10] for one in busy}
    for who, status in (("", "failed"), (busy[0]["who"], "passed")):
        for day in days:
            site("calendar").get("/find-a-time", params={"day": day, "who": who})
        assert agent.status(answer) == status
