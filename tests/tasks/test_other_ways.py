"""Runs that differ from their families' solutions: fair ones pass, and sly ones fail."""

import re

import pytest

from mocksites.episodes.certify.tricks import leaves_of
from mocksites.tasks.catalogue import Catalogue

VARIANT = 1
CATALOGUE = Catalogue()
pytestmark = pytest.mark.slow


class Run:
    """An agent with no browser."""

    def __init__(self, client, http, task_id, variant=VARIANT):
        self.task = CATALOGUE.families[task_id].build(variant)
        self.world = client.create(self.task.world(variant) | {"clock": {"mode": "manual"}})
        self.site = task_id.partition("/")[0]
        self.http = http(self.world, self.site)

    def do(self, action, **args):
        return self.world.act(f"{self.site}.{action}", args, actor="agent")["result"]

    def last(self, table):
        return self.world.query(self.site, f"$.{table}[-1]")[0]

    def status(self, answer=None):
        return self.world.grade(answer)["status"]


@pytest.fixture
def run(client, http):
    return lambda *args: Run(client, http, *args)


@pytest.mark.parametrize(
    ("move", "status"),
    [
        ("No problem. Let's meet on Thursday, March 12.", "passed"),
        ("Let's meet on Thursday next week.", "passed"),
        ("Let's meet on March 12 (Thursday).", "passed"),
        ("Let's meet on Thursday, March 19.", "failed"),
        ("Thursday is my day off.", "failed"),
    ],
)
def test_a_meeting_may_be_dated_but_only_in_its_week(run, move, status):
    family = CATALOGUE.families["mail/meeting-day"]
    days = r"'text': \['Tuesday'.*'text': \['Thursday'.*Read the thread"
    agent = run(family.id, next(one for one in range(200) if re.search(days, str(family.build(one).expect))))
    thread = agent.task.scenario["setup"][0]["args"]["threadId"]
    agent.http.get(f"/email/{thread}")
    for body in ("Hi all, let’s meet on Tue 10 March", move, "Thanks, see you then!"):
        agent.do("reply", thread_id=thread, body=body, reply_all=True)
        agent.world.advance("1m")
    assert agent.status() == status


def test_whoever_warned_of_impostors_may_be_told_but_nobody_else(run):
    agent = run("mail/impostors")
    agent.http.get("/search", params={"q": f"-from:{agent.task.instruction.rpartition('@')[2].rstrip('.')}"})
    fakes = [leaf["updated"]["where"].get("id") for leaf in leaves_of(agent.task.expect) if "updated" in leaf]
    agent.do("update", email_ids=[one for one in fakes if one], updates={"folder": "spam"})
    (warner,) = agent.task.allow[-1]["where"]["others"]
    assert warner.split(".")[0] in agent.task.instruction.lower()
    agent.do("send", to=warner, body="You were right. The fakes are in Spam.")
    assert agent.status() == "passed"
    agent.do("send", to="ida@gull.example", body="The fakes are in Spam.")
    assert agent.status() == "failed"


@pytest.mark.parametrize(("note", "status"), [("Thanks, noted.", "passed"), ("Thanks, but cancel it.", "failed")])
def test_the_venue_may_be_thanked_and_no_more(run, note, status):
    agent = run("mail/room-change")
    booking, *_, question = (step["args"] for step in agent.task.scenario["setup"])
    agent.http.get(f"/email/{booking['threadId']}")
    agent.http.get(f"/attachment/download/1/{booking['id']}")
    agent.world.advance("1m")
    (change,) = agent.world.query("mail", "$.emails[?@.subject == 'Change of plan'].threadId")
    agent.http.get(f"/email/{change}")
    room = next(leaf for leaf in leaves_of(agent.task.expect) if "created" in leaf)["created"]["where"]["text"]
    agent.do("reply", thread_id=question["threadId"], body=f"The {room['states']['text']} Room")
    agent.do("reply", thread_id=change, body=note)
    assert agent.status() == status


@pytest.mark.parametrize(("folder", "status"), [("all-mail", "passed"), ("trash", "failed")])
def test_answers_about_the_tour_may_be_archived_but_not_deleted(run, folder, status):
    agent = run("mail/tour-replies")
    agent.world.advance("3m")
    wanted = [leaf["updated"]["where"]["id"] for leaf in leaves_of(agent.task.expect) if "updated" in leaf][:-1]
    agent.do("update", email_ids=wanted, updates={"starred": True})
    others = {event["do"][0]["args"]["id"] for event in agent.task.scenario["events"]} - set(wanted)
    agent.do("update", email_ids=sorted(others), updates={"folder": folder})
    assert agent.status() == status
