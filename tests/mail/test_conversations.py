"""A conversation's order, its answers, and what filing it reaches."""

import html
import re

import pytest

ME, JON, ANA, BO = "mira@larkfield.example", "jon@tern.example", "ana@tern.example", "bo@tern.example"


@pytest.fixture
def opened(make_world, http):
    """A mailbox of one conversation, whose messages are each a minute after the one before."""

    def open_mailbox(*messages):
        emails = [
            {"id": f"m{n}", "threadId": "t", "from": JON, "to": ME, "timestamp": f"2026-02-01T08:0{n}:00Z", **fields}
            for n, fields in enumerate(messages)
        ]
        world = make_world({"user": {"email": ME, "conversationActions": True}, "emails": emails})
        return world, http(world, "mail")

    return open_mailbox


def bodies_in(page):
    return re.findall(r'<div class="body[^"]*">(\w+)', page.text)


def value_of(name, page):
    return html.unescape(re.search(rf'<input[^>]* name="{name}"[^>]* value="([^"]*)"', page.text)[1])


def test_messages_of_one_moment_keep_their_order_of_arrival(opened):
    world, site = opened({"body": "first"})
    for turn in "12":
        world.act("mail.reply", {"thread_id": "t", "body": f"question{turn}"}, actor="agent")
        world.act("mail.deliver", {"threadId": "t", "body": f"answer{turn}"})
        assert f"– answer{turn}" in site.get("/all-mail").text
    world.act("mail.deliver", {"threadId": "t", "from": JON, "body": "undated", "verbatim": True})
    last = world.act("mail.reply", {"thread_id": "t", "body": "last"}, actor="agent")["result"]
    assert "<blockquote>undated" in last["body"]
    assert bodies_in(site.get("/email/t")) == [
        "first",
        "question1",
        "answer1",
        "question2",
        "answer2",
        "undated",
        "last",
    ]


MIXED = [{"folder": "spam"}, {"folder": "trash"}, {"folder": "trash", "from": ME}]


@pytest.mark.parametrize("scope", ["list", "thread"])
@pytest.mark.parametrize(
    ("place", "command", "folders"),
    [
        ("spam", "archive", ["all-mail", "trash", "trash"]),
        ("trash", "archive", ["spam", "all-mail", "sent"]),
        ("spam", "restore", ["inbox", "trash", "trash"]),
        ("trash", "restore", ["spam", "inbox", "sent"]),
        ("trash", "social", ["spam", "inbox", "sent"]),
        ("trash", "spam", ["spam", "spam", "trash"]),
    ],
)
def test_a_move_takes_mail_only_out_of_the_bin_that_is_open(opened, scope, place, command, folders):
    world, site = opened(*MIXED)
    shown = "m0" if (scope, place) == ("list", "spam") else "m2"
    site.post("/file", data={"scope": scope, "ids": shown, "command": command, "back": f"{site.base_url.path}{place}"})
    assert world.query("mail", "$.emails[*].folder") == folders


@pytest.mark.parametrize(("command", "folder"), [("archive", "all-mail"), ("spam", "spam"), ("restore", "inbox")])
def test_a_move_from_the_inbox_leaves_the_bins_alone(opened, command, folder):
    world, site = opened(*MIXED, {"folder": "inbox"})
    site.post("/file", data={"scope": "list", "ids": "m3", "command": command})
    assert world.query("mail", "$.emails[*].folder") == ["spam", "trash", "trash", folder]


@pytest.mark.parametrize(
    ("path", "button", "left"), [("/all-mail", "Delete", "trash"), ("/drafts", "Discard draft", "inbox")]
)
def test_a_row_that_shows_a_draft_stands_for_its_conversation_except_in_drafts(opened, path, button, left):
    world, site = opened({"folder": "inbox"}, {"folder": "drafts", "from": ME})
    page = site.get(path)
    assert re.search(rf'value="trash:m1"[^>]* aria-label="{button}"', page.text)
    site.post("/file", data={"scope": "list", "command": "trash:m1", "here": value_of("here", page)})
    assert world.query("mail", "$.emails[*].folder") == [left]


def test_reply_all_keeps_cc_in_cc_and_names_nobody_twice(opened):
    world, site = opened({"to": f"{ME.upper()}, {BO}", "cc": f"{ANA}, {JON}"})
    page = site.get("/email/t?reply_all=m0")
    typed = {name: value_of(name, page) for name in ("to", "cc")}
    assert typed == {"to": f"{JON}, {BO}", "cc": ANA}
    site.post("/compose/send", data={"mode": "reply_all", "source": "m0", **typed})
    site.post("/compose/send", data={"mode": "reply_all", "source": "m0", **typed, "cc": ""})
    world.act("mail.reply", {"thread_id": "t", "reply_to_id": "m0", "body": "", "reply_all": True})
    sent = [
        [[one["email"] for one in email[field]] for field in typed] for email in world.query("mail", "$.emails[1:]")
    ]
    assert sent == [[[JON, BO], [ANA]], [[JON, BO], []], [[JON, BO], [ANA]]]


def test_an_answer_to_ones_own_message_goes_to_those_who_got_it(opened):
    world, _ = opened({"to": ME})
    for _ in range(2):
        sent = world.act("mail.reply", {"thread_id": "t", "body": "Any news?"})["result"]
        assert [one["email"] for one in sent["to"]] == [JON]


def test_changing_back_to_reply_drops_only_those_who_were_filled_in(opened):
    _, site = opened({"cc": ANA})
    site.post("/compose/save", data={"mode": "reply_all", "source": "m0", "to": JON, "cc": f"{ANA}, {BO}"})
    page = site.get("/email/t?reply=m0")
    assert (value_of("to", page), value_of("cc", page)) == (JON, BO)


@pytest.mark.parametrize(("to", "offered"), [("team@tern.example", True), (ME, False)])
def test_mail_to_a_list_offers_reply_all(opened, to, offered):
    _, site = opened({"to": to})
    assert ('data-shortcut="a"' in site.get("/email/t").text) is offered


def test_a_forward_shows_what_it_carries_in_the_list_and_when_forwarded_again(opened):
    world, site = opened({"body": "The gate code is 4471."})
    sent = world.act("mail.forward", {"email_id": "m0", "to": ANA})["result"]
    assert "– ---------- Forwarded message" in site.get("/sent").text
    page = site.get(f"/email/{sent['threadId']}?forward={sent['id']}").text
    assert "4471" in re.search(r'aria-label="Forwarded message">(.*?)</div>', page, re.DOTALL)[1]


def test_a_snippet_leaves_out_the_title(opened):
    world, site = opened({"body": "<html><head><title>Layout</title></head><body><p>It is here.</p></body></html>"})
    assert "– It is here." in site.get("/").text and "row-t" not in site.get("/search?q=layout").text
    assert world.act("mail.deliver", {"body": "<title>Layout</title><p>Hi</p>"})["result"]["snippet"] == "Hi"


@pytest.mark.parametrize(("body", "ending"), [("It is fine. " * 12, "It i…"), ("It is fine.", "It is fine.")])
def test_a_folded_message_shows_whether_it_has_more_to_say(opened, body, ending):
    world, site = opened({"body": body})
    page = site.get(f"/email/{world.query('mail', '$.emails[0].threadId')[0]}").text
    assert re.search(r'class="gist[^>]*>(.*?)<', page)[1].endswith(ending)


def test_two_labels_cannot_be_given_one_name(site, world):
    assert "already have a label called “Work stuff”" in site.post("/labels", data={"name": "work  STUFF"}).text
    other = world.act("mail.create_label", {"name": "Home"})["result"]["id"]
    assert "already have" in site.post("/labels", data={"label_id": other, "name": "Work stuff"}).text
    site.post("/labels", data={"label_id": other, "name": "HOME"})
    assert world.query("mail", "$.labels[*].name") == ["Work stuff", "HOME"]
