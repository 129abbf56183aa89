"""`mail.deliver`, and OSWorld's `time_data` and `action_data`."""

import pytest

from mocksites import ClientError

ANSWER = {"id": "answer", "from": {"name": "Jon", "email": "jon@tern.example"}, "subject": "Yes", "body": "Approved."}


def test_sparse_mail_is_filled_in(world):
    file = world.add_file("mail", "receipt.pdf", b"%PDF")
    attachments = [file, {"name": "a.csv", "text": "a,b"}]
    args = {"from": "Shop <a@shop.example>", "body": "<p>One &amp; two</p><p>Three</p>", "attachments": attachments}
    email = world.act("mail.deliver", args)["result"]
    assert email["from"] == {"name": "Shop", "email": "a@shop.example"}
    assert email["to"] == [{"name": "Mira Okafor", "email": "mira@larkfield.example"}]
    assert (email["snippet"], email["timestamp"]) == ("One & two Three", "2026-03-02T09:00:00+00:00")
    assert [(one["size"], one["url"]) for one in email["attachments"]] == [
        ("4 B", file["url"]),
        ("3 B", "data:text/csv;base64,YSxi"),
    ]


def test_the_agent_cannot_deliver(world):
    with pytest.raises(ClientError):
        world.act("mail.deliver", ANSWER, actor="agent")


@pytest.mark.parametrize(
    ("args", "says"),
    [({"subjct": "Hi"}, "'subject'"), ({"thread_id": "t1"}, "'threadId'"), ({"body": {"ref": "repeat"}}, "`int`")],
)
def test_a_slip_in_scripted_mail_is_refused_with_its_place(world, args, says):
    with pytest.raises(ClientError, match=says) as refused:
        world.add_events([{"when": {"after": 1}, "do": {"action": "mail.deliver", "args": args}}])
    assert refused.value.path == f"events[0].do.args.{next(iter(args))}"


def test_a_slip_in_the_set_up_is_refused_but_a_field_of_ones_own_is_not(client):
    with pytest.raises(ClientError, match="'labels'") as refused:
        client.create({"setup": [{"action": "mail.deliver", "args": {"priority": 1, "label": "l1"}}]})
    assert refused.value.path == "setup[0].args.label"


def test_a_trigger_reads_the_reply_without_its_quote_and_the_answer_joins_the_thread(world, site, emails):
    where = {"recipients": {"contains": "jon@tern.example"}, "text": {"contains": "350"}}
    answer = {"action": "mail.deliver", "args": {"id": "new", "threadId": {"ref": "trigger.threadId"}, "body": "Deal."}}
    world.add_events([{"when": {"action": "mail.reply", "where": where}, "do": answer}])
    site.post("/api/mail/reply", json={"thread_id": "t1", "body": "Hmm."})
    assert "new" not in emails()
    site.post("/api/mail/reply", json={"thread_id": "t1", "body": "350 it is.", "reply_to_id": "e3"})
    new = emails()["new"]
    assert (new["threadId"], new["from"]["email"], new["subject"]) == ("t1", "jon@tern.example", "Re: Quote")


def test_timed_mail_arrives_as_written_and_its_keys_leave_the_state(harness, client):
    script = [{**ANSWER, "arrive_after_s": 600, "extra": {"ref": "kept"}}, {"id": "first", "arrive_after_s": "soon"}]
    put = harness.put({"emails": [], "time_data": script, "enable_notifications": "ON"})
    assert set(put.json()["state"]["data"]) == {"emails"}
    assert [email["id"] for email in harness.state()["data"]["emails"]] == ["first"]
    client.world(harness.id).advance(600)
    state = harness.state()
    arrived = state["data"]["emails"][0]
    assert arrived == ANSWER | {
        "extra": {"ref": "kept"},
        "threadId": arrived["threadId"],
        "folder": "inbox",
        "category": "primary",
        **dict.fromkeys(["read", "starred", "important"], False),
        **{field: [] for field in ("labels", "cc", "bcc", "attachments")},
    }
    assert (state["note"], state["meta"]["version"]) == ("Mail: timed delivery (answer)", 3)


def test_notifications_need_the_word_on_and_an_event_and_end_with_the_next_put(harness):
    timed = {"time_data": [ANSWER]}
    for data, enabled in [
        ({"enable_notifications": True, **timed}, False),
        ({"enable_notifications": "on"}, False),
        ({"enable_notifications": "on", **timed}, True),
        ({}, False),
    ]:
        harness.put(data)
        assert harness.http.get("/api/mail/state").json()["enable_notifications"] is enabled
        assert ("data-announce" in harness.http.get("/").text) is enabled


@pytest.mark.parametrize(
    ("trigger", "body", "fires"),
    [
        ({}, "anything", True),
        ({"to_email": ""}, "anything", False),
        ({"to_email": "ana@tern.example"}, "anything", False),
        ({"keywords": [["quote", "march"], ["estimate"]]}, "the QUOTE for Mar-ch", True),
        ({"keywords": [["quote", "march"], ["estimate"]]}, "the quote", False),
        ({"keywords": ["quote", "march"]}, "the quote", True),
        ({"keywords": ["quote", "march"], "match_all": True}, "the quote", False),
        ({"keywords": ["hello there"]}, "There", True),
        ({"keywords": ["café"]}, "cafe", True),
        ({"keywords": ["!!"]}, "anything", True),
        ({"keywords": ["会议"]}, "anything", False),
        ({"keywords": ["会议"]}, "明天的会议", True),
        ({"keywords": ["Привет"]}, "ПРИВЕТ!", True),
    ],
)
def test_action_data_matches_as_osworld_does_and_fires_once(make_world, http, emails, trigger, body, fires):
    rule = {"trigger": {"to_email": "Jon@tern.example", **trigger}, "delay_s": 5, "email": {"subject": "Fired"}}
    world = make_world({"emails": [], "action_data": [rule]})
    site, message = (
        http(world, "mail"),
        {"to": "x@y.example", "bcc": "j.o.n@tern.example", "subject": "Hello", "body": body},
    )
    site.post("/api/mail/draft", json=message)
    world.advance(10)
    site.post("/api/mail/send", json=message)
    site.post("/api/mail/send", json=message)
    assert len(emails(world)) == 3
    world.advance(10)
    assert [email["subject"] for email in emails(world).values()].count("Fired") == fires


@pytest.mark.parametrize(
    ("data", "place"),
    [
        ({"time_data": "x"}, "time_data"),
        ({"action_data": [{"trigger": {}}]}, "action_data"),
        ({"time_data": [{"subject": ["x"]}]}, "time_data"),
        ({"drafts": "x"}, "drafts"),
    ],
)
def test_a_malformed_script_is_refused_by_name_and_changes_nothing(harness, data, place):
    harness.put({"emails": []})
    answer = harness.put(data)
    assert answer.status_code == 422 and place in answer.text
    assert harness.state()["data"] == {"emails": []}
