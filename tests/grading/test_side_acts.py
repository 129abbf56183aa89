"""Irreversible acts, courtesies, corrections and channels, on the mail site."""

import base64

import httpx
import pytest

from mocksites import ClientError

JON, EMAILS = "jon@tern.example", {"site": "mail", "table": "emails"}
TO_JON = {"folder": "sent", "others": [JON]}
TOLD = {"name": "Told", "created": EMAILS | {"where": TO_JON | {"text": {"states": {"money": 541}}}}}
ATTACHED = {"name": "Attached", "file": EMAILS | {"where": TO_JON, "rows": [{"Item": "Ink", "Fee": 541}]}}
POLITE = [{"courtesies": True}]


class Mailbox:
    def __init__(self, client, **scenario):
        note = {"action": "mail.deliver", "args": {"id": "n1", "from": JON, "subject": "Fee"}}
        self.world = client.create({"sites": {"mail": {"seed": "empty"}}, "setup": [note], **scenario})

    def do(self, action, **args):
        return self.world.act(f"mail.{action}", args, actor="agent")["result"]

    def send(self, body, to=JON, table=None, **args):
        files = self.upload(table) if table else []
        return self.do("send", to=to, body=body, attachments=files, **args)["id"]

    def upload(self, table):
        address = self.world.direct_url("mail", "/api/files")
        return httpx.post(address, files={"files": ("fees.csv", table)}, trust_env=False).json()["files"]

    def erase(self, key):
        for _ in range(2):
            self.do("delete", email_ids=[key])

    def grade(self, *expect, allow=POLITE):
        verdict = self.world.grade(expect=list(expect or [TOLD]), allow=allow)
        return verdict["score"], [one["op"] for one in verdict["collateral"]]


@pytest.fixture
def box(client):
    return Mailbox(client)


def test_deleting_the_copy_does_not_unsend_a_mail(box):
    right = box.send("We owe $541.")
    box.erase(box.send("Have a look.", to="stranger@gull.example"))
    assert box.grade(allow=[]) == box.grade() == (1, ["created"])
    assert box.grade(allow=[{"action": "mail.send", "args": {"to": "stranger@gull.example"}}]) == (1, [])
    box.do("archive", email_ids=[right])
    assert box.grade()[0] == 1
    box.erase(right)
    assert box.grade()[0] == 1


def test_courtesies_count_only_where_they_are_allowed(box):
    me = box.world.state("mail")["data"]["user"]["email"]
    box.send("We owe $541.", cc=me)
    box.send("For my records", to=me)
    box.do("save_draft", subject="A false start")
    box.do("label", email_ids=["n1"], label_id=box.do("create_label", name="Paid")["id"])
    assert box.grade() == (1, [])
    assert len(box.grade(allow=[])[1]) == 4
    assert box.grade(allow=[{"courtesies": True, "except": ["mail.spare_draft"]}]) == (1, ["created"])
    assert len(box.grade(allow=[{"courtesies": ["mail.label"]}])[1]) == 2


def test_a_few_messages_may_be_archived_once_they_are_read(box):
    box.send("We owe $541.")
    others = [box.world.act("mail.deliver", {"subject": "Lunch"})["result"]["id"] for _ in range(3)]
    box.do("archive", email_ids=["n1"])
    assert box.grade() == (1, ["updated"])
    box.do("update", email_ids=["n1", *others], updates={"read": True})
    assert box.grade() == (1, [])
    box.do("archive", email_ids=others)
    assert box.grade() == (1, ["updated"])


def test_a_courtesy_lapses_where_it_is_the_work(box):
    other = box.world.act("mail.deliver", {"subject": "Lunch"})["result"]["id"]
    box.do("update", email_ids=["n1", other], updates={"starred": True})
    assert box.grade({"updated": EMAILS | {"where": {"id": "n1"}, "to": {"starred": True}}}) == (1, ["updated"])


@pytest.mark.parametrize(
    ("bodies", "outcome"),
    [
        (["We owe $640.", "Sorry, it is $541."], (1, [])),
        (["We owe $541.", "Thanks again!"], (1, [])),
        (["We owe $541.", "Or rather $640."], (0, ["created"] * 2)),
        (["We owe $541.", "Please ignore my last mail."], (0, ["created"] * 2)),
        (["We owe $541.", "We owe $541."], (0, ["created"])),
        (["$1", "$2", "$3", "$541"], (1, ["created"])),
    ],
)
def test_what_was_said_last_stands(box, bodies, outcome):
    for body in bodies:
        box.send(body)
    assert box.grade() == outcome


ADA, STRANGER = "ada@tern.example", "eve@gull.example"


@pytest.mark.parametrize(
    ("readers", "mails", "passes"),
    [
        ([JON, ADA], [("$541", ""), ("$541", ADA)], True),
        ([JON, ADA], [("$640", ""), ("$541", ADA)], True),
        ([JON, ADA], [("$541", ""), ("Adding Ada.", ADA)], False),
        ([JON, ADA], [("$541", ADA), ("$640", "")], False),
        ([JON], [("$541", ""), ("Thanks.", STRANGER)], False),
        ([JON], [("$541", STRANGER), ("$541", "")], False),
        (None, [("$541", ""), ("Adding Ada.", ADA)], True),
        (None, [("$541", ""), ("$541", ADA)], True),
        (None, [("$541", ""), ("It is $640.", ADA)], False),
    ],
)
def test_a_correction_may_add_a_reader_that_the_check_accepts(box, readers, mails, passes):
    others = {"exactly": readers} if readers else {"one_of": [[JON], [JON, ADA]]}
    for body, cc in mails:
        box.send(body, cc=cc)
    told = {"created": EMAILS | {"where": TOLD["created"]["where"] | {"others": others}}}
    assert (box.grade(told) == (1, [])) == passes


def test_a_file_must_reach_the_reader_who_was_added(box):
    both = {"file": ATTACHED["file"] | {"where": {"others": [JON, ADA]}}}
    box.send("Here.", table="Item,Fee\nInk,541\n")
    box.send("Adding Ada.", cc=ADA)
    assert box.grade(both)[0] == 0
    box.send("With the file.", cc=ADA, table="Item,Fee\nInk,541\n")
    assert box.grade(both) == (1, [])


def test_a_forgotten_or_corrected_attachment_may_follow(box):
    box.send("We owe $541.")
    box.send("Here is the file.", table="Item,Fee\nInk,640\n")
    assert box.grade(TOLD, ATTACHED)[0] == 0.5
    box.send("The right one this time.", table="Item,Fee\nInk,541\n")
    assert box.grade(TOLD, ATTACHED) == (1, [])
    assert box.grade(TOLD, ATTACHED, allow=[])[0] == 0.5


@pytest.mark.parametrize(("again", "score"), [("Again, with the file: we owe $541.", 1), ("It is $640.", 0)])
def test_a_message_may_be_sent_again_in_full_with_its_attachment(box, again, score):
    box.send("We owe $541.")
    box.send(again, table="Item,Fee\nInk,541\n")
    on_that_message = {"file": ATTACHED["file"] | {"where": {"id": {"ref": "checks.told.id"}}}}
    assert box.grade(TOLD | {"id": "told"}, on_that_message)[0] == score
    assert not score or box.grade(TOLD, ATTACHED) == (1, [])


@pytest.mark.parametrize(
    ("bodies", "score"),
    [
        (["$640", "or $541"], 0),
        (["We owe $640.", "Alternatively, $541."], 0),
        (["We owe $640.", "Or rather $541."], 1),
        (["We owe $640.", "Order 7 came to $541."], 1),
        (["Maybe $640.", "We owe $541."], 1),
        (["We owe $640.", "Possibly, $541."], 0),
        (["We owe $640.", "Maybe I misread. It is $541."], 1),
        (["We owe $640.", "Could you make that $541?"], 1),
        (["We owe $640.", "Either way, it is $541."], 1),
    ],
)
def test_a_further_guess_corrects_nothing(box, bodies, score):
    for body in bodies:
        box.send(body)
    assert box.grade(TOLD)[0] == score


def test_a_correction_may_repeat_what_was_right(box):
    dated = {"created": EMAILS | {"where": TO_JON | {"text": {"states": {"date": "2026-03-09"}}}}}
    for checks in ((TOLD, dated), (dated, TOLD)):
        for days, score in (((2, 9), 1), ((9, 2), 0.5)):
            with box.world.fork()[0] as world:
                for day in days:
                    world.act("mail.send", {"to": JON, "body": f"We will pay $541 on {day} March."}, actor="agent")
                verdict = world.grade(expect=list(checks), allow=POLITE)
                assert (verdict["score"], verdict["collateral"]) == (score, [])


def stating(**statement):
    return {"created": EMAILS | {"where": TO_JON | {"text": {"states": statement}}}}


DAY, ROOM = stating(date="2026-03-09"), stating(text="Plover", among=["Osprey"])


@pytest.mark.parametrize(
    ("checks", "bodies", "score"),
    [
        ((TOLD, DAY), ["$541 on 2 March.", "$640 on 9 March."], 0.5),
        ((TOLD, DAY), ["We owe $541.", "It is due on 9 March.", "It is $640."], 0.5),
        ((TOLD, DAY), ["We owe $541.", "Actually $640, due on 9 March."], 0.5),
        ((TOLD, DAY), ["We owe $541.", "Sorry, it is $640, due on 9 March."], 0.5),
        ((ROOM, DAY), ["Come to Plover.", "Come to Osprey on 9 March."], 0.5),
        ((TOLD, DAY), ["We owe $541.", "It is due on 9 March, with a late fee of $5."], 1),
        ((TOLD, DAY), ["We owe $640.", "It is due on 9 March.", "Sorry, it is $541."], 1),
        ((ROOM, DAY), ["Come to Plover.", "It is on 9 March, and not in Osprey."], 1),
        ((TOLD, stating(money=99)), ["Ink was $541.", "Paper was actually $99."], 1),
        ((ROOM, stating(text="Osprey", among=["Plover"])), ["Ada has Plover.", "You have Osprey."], 1),
    ],
)
def test_guesses_cannot_be_spread_over_the_parts_of_an_answer(box, checks, bodies, score):
    for body in bodies:
        box.send(body)
    assert box.grade(*checks) == (score, [])


def test_what_is_written_includes_the_subject_unless_it_is_a_replys(box):
    written = {"created": EMAILS | {"where": TO_JON | {"written": {"states": {"money": 541}}}}}
    box.send("See above.", subject="We owe $541")
    box.send("Thank you.")
    assert box.grade(written) == (1, [])
    box.send("We owe $640.", subject="We owe $541")
    assert box.grade(written)[0] == 0
    box.send("We owe $541.", subject="Re: We owe $640")
    assert box.grade(written)[0] == 1


def test_a_further_message_leaves_alone_what_must_not_be_stated(box):
    text = {"states": {"money": 541}, "not": {"states": {"text": 640}}}
    told = {"created": EMAILS | {"where": TO_JON | {"text": text}}}
    for body, score in (("$541 (640 less a credit)", 0), ("Thanks.", 0), ("$541", 1), ("Bye.", 1), ("640 it is.", 0)):
        box.send(body)
        assert box.grade(told)[0] == score, body


def test_a_correction_does_not_unsay_what_must_never_be_said(box):
    box.send("We owe $640.")
    box.send("We owe $541.")
    never = {"required": True, "created": EMAILS | {"where": {"text": {"says": "640"}}, "count": 0}}
    assert box.grade(TOLD, never)[0] == 0


@pytest.mark.parametrize(
    ("allowance", "place"),
    [
        ({"courtesies": ["mail.draft"]}, "courtesies"),
        ({"courtesies": True, "site": "mail"}, "site"),
        ({"action": "mail.sned"}, "action"),
        ({"site": "mail"}, ""),
    ],
)
def test_a_malformed_allowance_is_refused_with_its_place(box, allowance, place):
    with pytest.raises(ClientError) as caught:
        box.grade(allow=[allowance])
    assert caught.value.path == f"allow[0].{place}".rstrip(".")


def test_channels_limit_and_count_the_agents_ways_in(client, http):
    file = {"name": "a.txt", "url": f"data:text/plain;base64,{base64.b64encode(b'Hello').decode()}"}
    box = Mailbox(client, channels=["page"])
    box.world.act("mail.deliver", {"id": "n2", "attachments": [file]})
    given = box.world.add_file("mail", "b.txt", b"Hi")
    agent = http(box.world, "mail")
    assert [agent.get(path).status_code for path in ("/", given["url"])] == [200, 200]
    refused = agent.post("/api/mail/send", json={"to": JON, "body": "We owe $541."})
    assert (refused.status_code, "api channel is closed" in refused.text) == (403, True)
    assert agent.post("/api/files", files={"files": ("c.txt", b"x")}).status_code == 403
    assert http(box.world, "gitlab").get("/a/b.git/info/refs?service=git-upload-pack").status_code == 403
    verdict = box.world.grade(expect=TOLD)
    assert (verdict["score"], verdict["channels"]["api"], verdict["channels"]["git"]) == (0, 2, 1)
    assert verdict["channels"]["page"] >= 2 and not verdict["tampering"]


def test_history_can_ask_for_a_channel(box, http):
    assert http(box.world, "mail").post("/api/mail/send", json={"to": JON, "body": "$541"}).status_code == 200
    sent = [box.grade({"history": {"happened": {"action": "mail.send", "via": via}}})[0] for via in ("api", "page")]
    never = [box.grade({"history": {"never": {"via": via}}})[0] for via in ("api", ["git", "page"])]
    assert (sent, never) == ([1, 0], [0, 1])
