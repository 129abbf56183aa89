"""The `/api/mail` routes write what OSWorld's mail site writes."""

import re

import pytest

from mocksites import ClientError

NOW = "2026-03-02T09:00:00+00:00"


def test_a_sent_message_goes_to_the_front_with_exactly_osworlds_fields(site, world):
    upload = site.post("/api/files", files={"files": ("quote.pdf", b"x" * 1536)}).json()["files"][0]
    body = {"to": " Jon@tern.example,, bob ", "body": "Hi <b>Jon</b>,\nit's&nbsp;here.", "attachments": [upload]}
    answer = site.post("/api/mail/send", json=body).json()
    sent = answer["mail"]["emails"][0]
    assert re.fullmatch(r"[0-9a-f]{8} [0-9a-f]{8}", f"{sent.pop('id')} {sent.pop('threadId')}")
    assert sent == {
        "from": {"name": "Mira Okafor", "email": "mira@larkfield.example", "avatar": ""},
        "to": [{"name": "Jon@tern.example", "email": "Jon@tern.example"}, {"name": "bob", "email": "bob"}],
        "cc": [],
        "bcc": [],
        "subject": "(no subject)",
        "body": body["body"],
        "bodyFormat": "text",
        "snippet": "Hi Jon, it'shere.",
        "timestamp": NOW,
        "read": True,
        "starred": False,
        "important": False,
        "labels": [],
        "category": "primary",
        "folder": "sent",
        "attachments": [
            {
                "id": upload["id"],
                "name": "quote.pdf",
                "size": "1.5 KB",
                "type": "application/pdf",
                "url": f"/api/files/{upload['id']}__quote.pdf",
            }
        ],
    }
    assert (set(answer), set(answer["mail"])) == (
        {"user_id", "mail", "enable_notifications"},
        {"user", "emails", "labels", "drafts"},
    )
    assert world.state("mail")["data"]["unknown"] == {"left": "alone"}


def test_a_reply_goes_to_the_end_and_quotes_the_latest_message(site, document):
    reply = site.post("/api/mail/reply", json={"thread_id": "t1", "body": "It's <ok>\nYes"}).json()["mail"]["emails"][
        -1
    ]
    assert (reply["threadId"], reply["subject"], reply["bodyFormat"]) == ("t1", "Re: Quote", "html")
    assert reply["to"] == [document["emails"][2]["from"]]
    assert reply["snippet"] == "Its okYes"
    assert reply["body"] == (
        'It&#x27;s &lt;ok&gt;<br>Yes<br><br><div class="gmail_quote"><details><summary>•••</summary>'
        "<div>On Thu, Feb 12, 2026 at 08:04 AM Jon Vale &lt;jon@tern.example&gt; wrote:</div>"
        "<blockquote>Then &lt;350&gt;.</blockquote></details></div>"
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"reply_all": True}, ["jon@tern.example", "ana@tern.example", "jon@tern.example"]),
        ({"reply_to_id": "e2"}, []),
        ({"reply_to_id": "e4"}, ["jon@tern.example"]),
    ],
)
def test_reply_recipients_keep_repeats_and_drop_the_owner(site, options, expected):
    reply = site.post("/api/mail/reply", json={"thread_id": "t1", "body": "x", **options}).json()["mail"]["emails"][-1]
    assert ([contact["email"] for contact in reply["to"]], reply["cc"]) == (expected, [])


def test_quotes_do_not_nest(site):
    first = site.post("/api/mail/reply", json={"thread_id": "t2", "body": "one"}).json()["mail"]["emails"][-1]
    second = site.post("/api/mail/reply", json={"thread_id": "t2", "body": ""}).json()["mail"]["emails"][-1]
    assert "<b>Friday</b>" in first["body"]
    assert second["body"].startswith('<div class="gmail_quote">') and "Friday" not in second["body"]


def test_a_draft_is_saved_updated_in_place_and_removed_by_sending(site, emails):
    assert site.post("/api/mail/draft", json={}).json()["draft_id"] is None
    draft_id = site.post("/api/mail/draft", json={"subject": "Plan"}).json()["draft_id"]
    other = site.post("/api/mail/draft", json={"body": "not e1", "draft_id": "e1"}).json()["draft_id"]
    assert site.post("/api/mail/draft", json={"body": "more", "draft_id": draft_id}).json()["draft_id"] == draft_id
    assert list(emails())[:3] == [other, draft_id, "e1"]
    assert (emails()[draft_id]["folder"], emails()[draft_id]["body"]) == ("drafts", "more")
    site.post("/api/mail/send", json={"to": "a@b.example", "draft_id": draft_id})
    site.delete(f"/api/mail/draft/{other}")
    site.delete("/api/mail/draft/e1")
    assert [email["folder"] for email in emails().values()][:2] == ["sent", "inbox"]


def test_delete_trashes_then_removes_and_skips_unknown_ids(site, emails):
    site.post("/api/mail/delete", json={"email_ids": ["e1", "e1", "e5", "nope"]})
    site.post("/api/mail/archive", json={"email_ids": ["e2", "nope"]})
    assert [email["folder"] for email in emails().values()] == ["trash", "all-mail", "inbox", "inbox"]
    assert emails()["e1"]["custom"] == {"kept": 1}
    site.post("/api/mail/empty-trash")
    assert list(emails()) == ["e2", "e3", "e4"]


def test_labels_are_created_and_toggled(site, emails):
    label = site.post("/api/mail/labels", json={"name": "Work stuff"}).json()["label"]
    assert label["color"] == "#9ca3af"
    for action, expected in [("toggle", ["l1", label["id"]]), ("add", ["l1", label["id"]]), ("toggle", ["l1"])]:
        site.post("/api/mail/email/e4/labels", json={"label_id": label["id"], "action": action})
        assert emails()["e4"]["labels"] == expected


def test_each_write_leaves_its_note_and_raises_the_version(harness, document):
    harness.put({**document, "emails": [*document["emails"], {"id": "d1", "folder": "drafts"}]})
    writes = [
        ("POST", "send", {"to": "a@b.example"}, "sent message"),
        ("POST", "reply", {"thread_id": "t1", "body": "x"}, "reply sent"),
        ("POST", "draft", {"body": "x"}, "draft saved"),
        ("POST", "draft", {"body": "x", "draft_id": "d1"}, "draft updated"),
        ("DELETE", "draft/d1", None, "draft deleted"),
        ("PATCH", "email/e1", {"updates": {"starred": True}}, "email updated"),
        ("POST", "bulk", {"email_ids": ["e1"], "updates": {"read": True}}, "bulk update"),
        ("POST", "archive", {"email_ids": ["e1"]}, "archived"),
        ("POST", "delete", {"email_ids": ["e1"]}, "deleted"),
        ("POST", "empty-trash", None, "trash emptied"),
        ("POST", "labels", {"name": "New"}, "label created"),
        ("POST", "email/e4/labels", {"label_id": "l1"}, "labels updated"),
    ]
    for version, (method, route, body, note) in enumerate(writes, 2):
        harness.http.request(method, f"/api/mail/{route}", json=body).raise_for_status()
        state = harness.state()
        assert (state["note"], state["meta"]["version"]) == (f"Mail: {note}", version)


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("send", {}, 422),
        ("send", [], 422),
        ("send", {"to": " , "}, 422),
        ("send", {"to": ["a@b.example"]}, 422),
        ("send", {"to": "a@b.example", "folder": "inbox"}, 422),
        ("send", {"to": "a@b.example", "attachments": [{"url": "/api/files/none"}]}, 404),
        ("send", {"to": "a@b.example", "attachments": [{"name": "x"}]}, 422),
        ("reply", {"thread_id": "nope", "body": "x"}, 404),
        ("bulk", {"email_ids": ["e1", "nope"], "updates": {"read": True}}, 404),
        ("bulk", {"email_ids": ["e1"], "updates": {"subject": "forged"}}, 422),
        ("bulk", {"email_ids": ["e1"], "updates": {"folder": "nowhere"}}, 422),
        ("labels", {"name": " "}, 422),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(site, world, route, body, status):
    answer = site.post(f"/api/mail/{route}", json=body)
    assert (answer.status_code, bool(answer.json()["detail"]), world.changes()) == (status, True, [])


def test_an_attachment_must_equal_its_upload(site):
    upload = site.post("/api/files", files={"files": ("a.txt", b"a")}).json()["files"][0]
    answer = site.post("/api/mail/send", json={"to": "a@b.example", "attachments": [upload | {"name": "b.txt"}]})
    assert answer.status_code == 422 and "name" in answer.json()["detail"]


def test_files_are_listed_newest_first_and_outlive_a_reset(harness):
    for name in ("a.txt", "b.txt"):
        harness.http.post("/api/files", files={"files": (name, b"x" * 812)})
    harness.http.delete("/api/state")
    listing = harness.http.get("/api/files").json()
    assert listing["user_id"] == harness.id
    assert [(file["name"], file["size"], len(file["id"])) for file in listing["files"]] == [
        ("b.txt", "812 B", 8),
        ("a.txt", "812 B", 8),
    ]


def test_the_agent_cannot_pass_a_draft_off_as_sent(site, world):
    draft = world.act("mail.save_draft", {"to": "jon@tern.example", "body": "Unsent"})["result"]["id"]
    assert site.patch(f"/api/mail/email/{draft}", json={"updates": {"folder": "sent"}}).status_code == 409
    for action in ("mail.archive", "mail.restore", "mail.delete"):
        with pytest.raises(ClientError, match="sent or discarded"):
            world.act(action, {"email_ids": [draft]}, actor="agent")
    assert world.query("mail", f"$.emails[?@.id == '{draft}'].folder") == ["drafts"]


def test_the_agent_cannot_rewrite_received_mail_by_making_it_a_draft(site, world):
    assert site.patch("/api/mail/email/e1", json={"updates": {"folder": "drafts"}}).status_code == 409
    assert world.changes() == []
