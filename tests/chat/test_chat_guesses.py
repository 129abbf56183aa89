"""The right deeds pass only with the pages that decide them, and only if no rival is left standing."""

import re

import pytest

from tests.chat.test_chat_tasks import Run


def passed(agent, name):
    return next(check["passed"] for check in agent.world.grade()["checks"]["children"] if check["name"] == name)


def test_a_conversation_s_newest_page_does_not_show_what_is_far_up_it(client, http):
    agent = Run(client, "pinned-rule")
    rules = agent.task.scenario["setup"][0]["args"]["messageId"]
    pages = {"/channel/finance": False, "/search?q=picnic": False, "/search?q=approve": True}
    pages |= {"/channel/finance/pins": True, f"/channel/finance?at={rules}": True}
    for page, is_shown in pages.items():
        agent.world.reset()
        assert ("Asking to buy" in http(agent.world, "chat").get(page).text) == is_shown, page
        assert passed(agent, "Read the rules") == is_shown, page


@pytest.mark.parametrize("mending", ["delete", "edit"])
def test_a_wrong_place_must_not_stand_beside_the_right_one(client, http, mending):
    agent = Run(client, "final-decision")
    decided = agent.task.scenario["setup"][0]["args"]
    http(agent.world, "chat").get(f"/channel/{decided['conversation_id']}/thread/{decided['messageId']}")
    acts = next(miss.acts for miss in agent.task.near_misses if miss.name == "Has two places booked")
    _, slip, _, right = (agent.world.act(act["action"], act["args"], actor="agent")["result"] for act in acts)
    assert agent.world.grade()["score"] == 0
    agent.do(mending, message_id=slip["messageId"], **({"content": "Hello!"} if mending == "edit" else {}))
    agent.do("post", conversation_id=right["conversationId"], content="Thanks!")
    assert agent.world.grade()["status"] == "passed"


def test_the_channels_that_stay_must_be_read_too(client, http):
    agent = Run(client, "follow-the-move")
    site = http(agent.world, "chat")
    for leaf in agent.leaves("updated"):
        site.get(f"/channel/{leaf['where']['channelId']}")
    assert not passed(agent, "Read what became of them")
    lead = re.search(r"\. ([^.?]+) runs them all", agent.task.instruction)[1]
    site.get("/search", params={"q": f'from:"{lead}"'})
    assert passed(agent, "Read what became of them")


@pytest.mark.parametrize(
    ("name", "gate", "page"),
    [
        ("clear-saved-items", "Read up on the rest", "/threads"),
        ("move-the-reminder", "Read the new time", "/search?q=March"),
    ],
)
def test_the_page_to_act_on_is_not_the_one_that_decides(client, http, name, gate, page):
    agent = Run(client, name)
    site = http(agent.world, "chat")
    for own in ("/", "/saved", "/scheduled"):
        site.get(own)
    assert not passed(agent, gate)
    site.get(page)
    assert passed(agent, gate)
