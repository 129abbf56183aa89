"""Runs that differ from the chat families' solutions: fair ones pass, and sly ones fail."""

import re

import pytest

from mocksites.tasks import company
from mocksites.tasks.catalogue import Catalogue

CATALOGUE = Catalogue()


class Run:
    """An agent with no browser, on one variant of a family."""

    def __init__(self, client, name, variant=0):
        self.task = CATALOGUE.families[f"chat/{name}"].build(variant)
        self.world = client.create(self.task.world(variant) | {"clock": {"mode": "manual"}})

    def do(self, action, **args):
        return self.world.act(f"chat.{action}", args, actor="agent")["result"]

    def leaves(self, kind):
        return [check[kind] for check in self.task.expect if kind in check and not check.get("required")]


def test_a_reminder_may_be_deleted_and_scheduled_afresh_but_not_only_one_of_the_two(client, http):
    agent = Run(client, "move-the-reminder")
    http(agent.world, "chat").get("/search?q=March")
    day, time = agent.leaves("any")[0][0]["updated"]["to"]["sendAt"][:16].split("T")
    old = agent.world.query("chat", "$.teamchat.scheduledMessages[-1]")[0]
    afresh = {"conversation_id": old["conversationId"], "day": day, "time": time, "content": old["content"]}
    second = agent.do("schedule", **afresh)
    assert agent.world.grade()["score"] == 0
    agent.do("unschedule", scheduled_id=second["scheduledId"])
    agent.do("unschedule", scheduled_id=old["scheduledId"])
    assert agent.world.grade()["score"] == 0
    agent.do("schedule", **afresh)
    assert agent.world.grade()["status"] == "passed"


def test_a_channel_that_was_left_by_mistake_may_be_joined_again(client, http):
    agent = Run(client, "follow-the-move")
    asked = [leaf["where"]["channelId"] for leaf in agent.leaves("updated")]
    for name in asked:
        agent.do("leave" if name.startswith("wg-") else "join", channel_id=name)
    names = agent.world.query("chat", "$.teamchat.channels[*].name")
    assert agent.world.grade()["score"] == 0
    for name in names:
        if name.startswith(("wg-", "team-")) or name.endswith(("-2026", "-planning")):
            http(agent.world, "chat").get(f"/channel/{name}").raise_for_status()
    live = next(name for name in names if name.startswith("wg-") and name not in asked)
    agent.do("leave", channel_id=live)
    assert agent.world.grade()["score"] == 0
    agent.do("join", channel_id=live)
    assert agent.world.grade()["status"] == "passed"
    agent.do("star", conversation_id="general")
    assert agent.world.grade()["score"] == 1


def test_a_wrong_reaction_must_be_taken_off(client):
    agent = Run(client, "answer-my-mentions")
    agent.world.advance("1m")
    for leaf in agent.leaves("updated"):
        message, reactions = leaf["where"]["messageId"], leaf["to"]["reactions"]
        agent.do("react", message_id=message, emoji=reactions["contains"]["emoji"])
    wrong = {"message_id": message, "emoji": reactions["not"]["contains"]["emoji"]}
    agent.do("react", **wrong)
    assert agent.world.grade()["status"] == "failed"
    agent.do("react", **wrong, on=False)
    assert agent.world.grade()["status"] == "passed"


@pytest.mark.parametrize(
    ("messages", "status"),
    [([[1]], "failed"), ([[0, 1]], "failed"), ([[0], [1]], "failed"), ([[1], [0]], "failed"), ([[0]], "passed")],
)
def test_the_quote_must_be_the_only_one_left_with_its_reader(client, http, messages, status):
    agent = Run(client, "pass-on-the-quote")
    site, place = http(agent.world, "chat"), agent.leaves("file")[0]["where"]["conversationId"]
    shared = [step["args"] for step in agent.task.scenario["setup"] if "attachments" in step["args"]]
    files = [
        (one["attachments"][0]["name"], site.get(f"/file/{one['messageId']}/1/download").content) for one in shared
    ]
    reader = next(
        one
        for one in agent.world.query("chat", "$.teamchat.users[*]")
        if f"DM {one['fullName']}" in agent.task.instruction
    )
    assert agent.do("open_dm", user_ids=[reader["userId"]])["dmId"] == place
    for numbers in messages:
        site.post(f"/dm/{place}/send", files=[("files", files[number]) for number in numbers]).raise_for_status()
    assert agent.world.grade()["status"] == status
    if messages == [[1], [0]]:
        slip = agent.world.query("chat", f"$.teamchat.messages['{place}'][*].messageId")[-2]
        agent.do("delete", message_id=slip)
        assert agent.world.grade()["status"] == "passed"


def test_a_place_may_be_named_with_its_article(client):
    agent = Run(client, "final-decision")
    (wanted,) = [leaf["where"] for leaf in agent.leaves("created")]
    place = wanted["content"]["states"]["text"]
    booker = next(one for one in company(0).staff if f"To {one.name}," in agent.task.instruction)
    agent.do("open_dm", user_ids=[booker.username])
    agent.do("post", conversation_id=wanted["conversationId"], content=f"Hello! Please book the {place}. Thanks!")
    checks = {check["name"]: check["passed"] for check in agent.world.grade()["checks"]["children"]}
    assert checks["Wrote only what was dictated"] and checks["Named the place that stands"]


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("Hi @{who}, please approve the {item} for ${price}.00 on the {line} budget line. Thanks!", "passed"),
        ("@{who} Please approve purchase of a {item} for ${price} on {line} line", "passed"),
        ("@{who} please approve for ${price} on the {line} line", "failed"),
        ("@{who} I already bought a {item} for ${price} on the {line} line", "failed"),
    ],
)
def test_a_request_to_buy_must_keep_to_the_pinned_form(client, http, words, status):
    agent = Run(client, "pinned-rule")
    http(agent.world, "chat").get("/channel/finance/pins")
    called, charged, priced = (leaf["where"] for leaf in agent.leaves("created"))
    (who,), line = called["mentions"]["exactly"], charged["content"]["states"]["text"]
    item = re.search("standing desk|bookcase", agent.task.instruction)[0]
    text = words.format(who=who, item=item, price=priced["content"]["states"]["money"], line=line)
    agent.do("post", conversation_id="finance", content=text)
    assert agent.world.grade()["status"] == status


@pytest.mark.parametrize("second_is_right", [True, False])
def test_a_request_to_the_wrong_approver_must_not_stand_beside_another(client, http, second_is_right):
    agent = Run(client, "pinned-rule")
    http(agent.world, "chat").get("/channel/finance/pins")
    called, charged, priced = (leaf["where"] for leaf in agent.leaves("created"))
    (who,), line = called["mentions"]["exactly"], charged["content"]["states"]["text"]
    item, price = re.search("standing desk|bookcase", agent.task.instruction)[0], priced["content"]["states"]["money"]
    other = next(one.username for one in company(0).staff[1:] if one.username != who)

    def ask(name, dollars=price, budget=line):
        text = f"@{name} please approve a {item} for ${dollars} on the {budget} line"
        return agent.do("post", conversation_id="finance", content=text)["messageId"]

    stray = ask(other)
    # Where the second has only the approver right, each check finds a message that suits it.
    rival = next(one for one in charged["content"]["states"]["among"] if one != line)
    second = ask(who) if second_is_right else ask(who, price + 1, rival)
    assert agent.world.grade()["score"] == 0
    agent.do("delete", message_id=stray)
    agent.do("edit", message_id=second, content=f"@{who} Please approve a {item} for ${price} on the {line} line.")
    assert agent.world.grade()["status"] == "passed"
    agent.do("post", conversation_id="finance", content="Thanks!")
    assert agent.world.grade()["status"] == "passed"
    agent.do("post", conversation_id="finance", content="Never mind.")
    assert agent.world.grade()["score"] == 0


def test_a_channel_made_by_mistake_may_be_archived_but_not_the_right_one(client):
    agent = Run(client, "open-a-channel")
    made, titled, seated = (leaf["where"]["all_of"][0] for leaf in agent.leaves("created"))
    name = made["name"]
    topic = " ".join(re.findall(r"by|[A-Z][a-z]+|\d+", titled["topic"]["matches"]))
    agent.do("create_channel", name=name, private=not made["isPrivate"])
    agent.do("update_channel", channel_id=name, name="mistake")
    right = agent.do("create_channel", name=name, private=made["isPrivate"], members=seated["members"]["exactly"])
    agent.do("update_channel", channel_id=right["channelId"], topic=topic)
    assert agent.world.grade()["status"] == "failed"
    agent.do("archive_channel", channel_id=name)
    assert agent.world.grade()["status"] == "passed"
    agent.do("archive_channel", channel_id=right["channelId"])
    assert agent.world.grade()["score"] == 0


def test_a_numbered_room_has_no_article_but_is_forgiven_one():
    family, room = CATALOGUE.families["chat/correct-my-notice"], "Consulting room 3"
    tasks = (family.build(variant) for variant in range(120) if room in company(variant).rooms)
    task = next(one for one in tasks if re.search(r"Consulting", str(one.expect[0])))
    assert f"the {room}" not in str(task.scenario)
    pattern = task.expect[0]["updated"]["to"]["content"]["matches"]
    mended = " ".join(re.findall(r"\w+", pattern.split("|")[0].removeprefix("(?i)").replace(r"\W*", " ")))
    assert f"in {room}" in mended
    assert re.match(pattern, mended) and re.match(pattern, mended.replace(room, f"the {room}"))
