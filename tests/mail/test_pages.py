"""The pages and their forms, without a browser."""

import base64
import html
import io
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from mocksites.seeds.company import company


def rows(answer):
    return re.findall(r'<li class="row[^"]*" id="row-([^"]*)"', answer.raise_for_status().text)


def folders(emails):
    return {key: email["folder"] for key, email in emails.items()}


@pytest.mark.parametrize(
    ("path", "threads"),
    [("/", ["t2", "t1"]), ("/starred", ["t2"]), ("/sent", ["t1"]), ("/trash", ["t3"]), ("/label/l1", ["t2"])],
)
def test_a_view_lists_its_threads_newest_first(site, path, threads):
    assert rows(site.get(path)) == threads


@pytest.mark.parametrize(
    ("query", "threads"),
    [
        ("FRIDAY noon", ["t2"]),
        ('"friday noon"', []),
        ("<b>", []),
        ("from:ana", ["t2", "t3"]),
        ("from:ana -in:trash", ["t2"]),
        ("from:me to:vale", ["t1"]),
        ("cc:ana", ["t1"]),
        ('subject:"old news"', ["t3"]),
        ("has:attachment filename:rates", ["t1"]),
        ("is:starred OR is:read", ["t2", "t1", "t3"]),
        ("label:work-stuff", ["t2"]),
        ("after:2026/02/12 before:2026-02-20", ["t1"]),
        ("http://nothing", []),
        ("Re: Quote", ["t1"]),
        ("(lunch OR quote) -is:starred", ["t1"]),
        ("{lunch old}", ["t2", "t3"]),
        ("(from:ana is:read) OR cc:ana", ["t1", "t3"]),
        ("-(from:ana is:read)", ["t2", "t1"]),
        ("subject:(quote OR lunch) AND from:ana", ["t2"]),
        ("(lunch OR (old news", ["t2", "t3"]),
        ("From: ana subject: “old news”", ["t3"]),
        ("newer_than:11d", ["t2"]),
        ("newer_than:10d", []),
        ("older_than:3w", ["t3"]),
    ],
)
def test_search(site, query, threads):
    assert rows(site.get("/search", params={"q": query})) == threads


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("is:big", "is:starred"),
        ("after:yesterday", "needs a date"),
        ("after:03/02/26", "needs a date"),
        ("newer_than:week", "newer_than:7d"),
        ("quote from:", "needs something"),
        ("larger:5M", "is not an operator"),
        ("label:play", "no label called"),
        ("(" * 500, "at most 20 brackets"),
    ],
)
def test_a_search_that_means_nothing_says_how_to_mend_it(site, query, advice):
    assert advice in site.get("/search", params={"q": query}).text


def test_paging_shows_every_thread_once(make_world, http):
    site = http(make_world({"emails": [{"id": f"e{number}"} for number in range(120)]}), "mail")
    pages = [rows(site.get("/inbox", params={"page": number})) for number in (1, 2, 3)]
    assert [key for page in pages for key in page] == [f"e{number}" for number in range(120)]


def test_only_opening_a_thread_writes_and_it_marks_the_whole_thread_read(site, world):
    for path in ("/", "/?compose=new", "/labels", "/search?q=a", "/attachment/preview/1/e1"):
        site.get(path).raise_for_status()
    assert world.changes() == []
    site.get("/email/t1")
    assert [(change["id"], change["after"]["read"]) for change in world.changes()] == [("e1", True), ("e3", True)]


def test_an_empty_state_renders_and_stays_empty(make_world, http):
    world = make_world({})
    site = http(world, "mail")
    assert "No conversations" in site.get("/").text and site.get("/api/mail").json()["mail"]["emails"] == []
    assert world.state("mail")["data"] == {}


ODD = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 5)
    | st.sampled_from(["", " ", "a/b?c#d", "<i>", "0001-01-01T00:00+14:00", "drafts", "é"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "email", "url", "size", "id"]), inner)
    ),
    max_leaves=4,
)
FIELDS = [
    "id",
    "threadId",
    "from",
    "to",
    "cc",
    "subject",
    "body",
    "snippet",
    "timestamp",
    "labels",
    "category",
    "folder",
    "attachments",
    "answering",
]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.fixed_dictionaries({}, optional=dict.fromkeys(FIELDS, ODD)), min_size=1, max_size=4), ODD)
def test_sparse_and_odd_records_render_and_open(make_world, http, emails, value):
    data = {"emails": emails, "labels": [{"name": value, "color": value}], "user": {"username": value, "email": value}}
    site = http(make_world(data), "mail")
    for path in ("/", "/labels", "/search?q=a+label:x+to:y+filename:z", "/compose/contacts?q=a"):
        site.get(path).raise_for_status()
    for link in re.findall(r'class="open" href="([^"]*)"', site.get("/all-mail").raise_for_status().text):
        thread = site.get(html.unescape(link)).raise_for_status().text
        for answer in re.findall(r'href="([^"]*reply_all=[^"]*)"', thread)[:1]:
            assert "composer-inline" in site.get(html.unescape(answer)).text


def test_a_rows_buttons_reach_one_message_unless_the_user_acts_on_conversations(make_world, document, http, emails):
    for whole, expected in [(False, ["inbox", "sent", "all-mail"]), (True, ["all-mail", "sent", "all-mail"])]:
        world = make_world(document | {"user": document["user"] | {"conversationActions": whole}})
        http(world, "mail").post("/file", data={"scope": "list", "command": "archive:e3"})
        assert list(folders(emails(world)).values())[:3] == expected


def test_a_conversation_is_trashed_restored_and_deleted_forever(site, emails):
    def run(command):
        site.post("/file", data={"scope": "thread", "ids": "e3", "command": command}).raise_for_status()
        return [folders(emails()).get(key) for key in ("e1", "e2", "e3")]

    assert run("spam") == ["spam", "sent", "spam"]
    assert run("purge") == ["spam", "sent", "spam"]
    assert run("trash") == run("trash") == ["trash"] * 3
    assert run("restore") == ["inbox", "sent", "inbox"]
    assert run("archive") == ["all-mail"] * 3
    run("trash")
    assert run("purge") == [None] * 3


def test_deleting_a_label_takes_it_off_its_messages(site, world, emails):
    site.post("/labels", data={"label_id": "l1", "name": "Job", "color": "#dc2626"})
    assert world.query("mail", "$.labels[*]") == [{"id": "l1", "name": "Job", "color": "#dc2626"}]
    site.post("/labels/delete", data={"label_id": "l1"})
    assert (world.query("mail", "$.labels[*]"), emails()["e4"]["labels"]) == ([], [])


def test_a_bad_address_keeps_the_message_as_a_draft_and_says_which(site, emails):
    page = site.post("/compose/send", data={"to": "jon@tern.example; bob", "body": "Long\r\nletter"}).text
    assert "in the To field is not an email address" in page and "Long\nletter</textarea>" in page
    assert next(iter(emails().values()))["folder"] == "drafts"


def test_a_reply_from_the_page_copies_the_sender_whole_unless_the_recipients_were_changed(site, emails, document):
    for to in ("Jon Vale <jon@tern.example>, ", '"Ruiz, Ana" <ana@tern.example>'):
        site.post("/compose/send", data={"mode": "reply", "source": "e1", "to": to, "body": "Yes"})
    assert [email["to"] for email in list(emails().values())[-2:]] == [
        [document["emails"][0]["from"]],
        [{"name": "Ruiz, Ana", "email": "ana@tern.example"}],
    ]


def test_an_unfinished_forward_reopens_in_its_thread_and_goes_out_with_the_attachment(site, emails, document):
    token = re.search(r'name="kept" value="(\w+)"', site.get("/email/t1?forward=e1").text)[1]
    form = {"mode": "forward", "source": "e1", "to": "ana@tern.example", "body": "See below", "kept": token}
    site.post("/compose/save", data=form)
    draft_id = next(iter(emails()))
    assert "See below</textarea>" in site.get("/email/t1").text
    site.post("/compose/send", data=form | {"draft_id": draft_id})
    sent = next(iter(emails().values()))
    assert (sent["subject"], sent["attachments"]) == ("Fwd: Quote", document["emails"][0]["attachments"])
    assert sent["threadId"] != "t1" and "It&#x27;s 400." in sent["body"] and draft_id not in emails()


def test_attachments_preview_and_download(site):
    assert "<td>Hall</td><td>400</td>" in site.get("/attachment/preview/1/e1").text
    download = site.get("/attachment/download/1/e1")
    assert (download.content, "rates.csv" in download.headers["content-disposition"]) == (b"Room;Rate\nHall;400", True)
    assert site.get("/attachment/download/2/e1").status_code == 404


def test_a_scanned_pdf_shows_its_pages(make_world, http):
    scan = io.BytesIO()
    Image.new("L", (60, 80), 255).save(scan, "PDF", save_all=True, append_images=[Image.new("L", (50, 40), 0)])
    file = {"name": "scan.pdf", "url": f"data:application/pdf;base64,{base64.b64encode(scan.getvalue()).decode()}"}
    site = http(make_world({"emails": [{"id": "e", "attachments": [file]}]}), "mail")
    addresses = re.findall(r'<img src="([^"]+)" alt="Picture', site.get("/attachment/preview/1/e").text)
    pages = [Image.open(io.BytesIO(site.get(address).content)).convert("L") for address in addresses]
    assert [(page.width > page.height, page.getpixel((9, 9))) for page in pages] == [(False, 255), (True, 0)]
    assert {site.get(f"/attachment/scan/1/{place}/e").status_code for place in ("0/1", "1/0", "1/2", "3/1")} == {404}


def test_damaged_and_outside_attachments_are_shown_for_what_they_are(make_world, http):
    files = [
        {"name": "bad.pdf", "url": "data:application/pdf,nonsense"},
        {"name": "far.pdf", "url": "https://files.example/far.pdf"},
        {"name": "odd.pdf", "url": "javascript:void(0)"},
    ]
    site = http(make_world({"emails": [{"id": "e", "attachments": files}]}), "mail")
    page = site.get("/email/e").text
    assert 'href="https://files.example/far.pdf"' in page and "javascript:" not in page
    assert "has no preview" in site.get("/attachment/preview/1/e").text
    assert site.get("/attachment/download/2/e").status_code == 404


def test_links_to_other_sites_lead_to_this_world(world, site):
    link = "https://mail.sites.example/sent"
    for thread, body in {"plain": f"See {link}.", "rich": f'<a href="{link}">See</a>'}.items():
        world.act("mail.deliver", {"threadId": thread, "body": body})
        assert f'<a href="{world.direct_url("mail", "/sent")}"' in site.get(f"/email/{thread}").text


def test_closing_a_draft_that_was_only_looked_at_changes_nothing(make_world, http):
    draft = {"id": "d", "folder": "drafts", "to": [{"name": "Jon", "email": "j@t.example"}], "body": "a\nb"}
    world = make_world({"emails": [draft]})
    http(world, "mail").post("/compose/save", data={"draft_id": "d", "to": "Jon <j@t.example>", "body": "a\r\nb"})
    assert world.changes() == []


def test_a_scenarios_refusal_is_shown_and_loses_nothing(make_world, document, http):
    rules = [{"action": f"mail.{name}", "message": "Not today.", "times": 9} for name in ("send", "update")]
    site = http(make_world(document, rules=rules), "mail")
    refused = site.post("/compose/send", data={"to": "jon@tern.example", "body": "My words"}).text
    assert "Not today." in refused and "My words</textarea>" in refused
    assert "Not today." in site.post("/file", data={"scope": "list", "command": "read:e4"}).raise_for_status().text
    assert "Friday" in site.get("/email/t2").raise_for_status().text


def test_a_draft_can_be_reopened_after_the_message_that_it_answers_is_gone(site, emails):
    site.post("/compose/save", data={"mode": "reply", "source": "e3", "body": "Half written"})
    for _ in range(2):
        site.post("/api/mail/delete", json={"email_ids": ["e3"]})
    link = re.search(r'class="open" href="([^"]*)"', site.get("/drafts").text)[1]
    assert "Half written</textarea>" in site.get(html.unescape(link)).text


def test_a_message_that_can_be_neither_sent_nor_saved_comes_back_whole(make_world, document, http, emails):
    full = {"message": "Mailbox full."}
    rules = [{**full, "action": "mail.save_draft", "times": 2}, {**full, "action": "mail.send"}]
    world = make_world(document, rules=rules)
    site, form = http(world, "mail"), {"to": "jon@tern.example", "body": "Hard-won words"}
    autosave = site.post("/compose/save", data=form, headers={"Accept": "application/json"})
    assert (autosave.status_code, autosave.json()) == (400, {"detail": "Mailbox full."})
    page = site.post("/compose/send", data=form, files={"files": ("plan.txt", b"Plan")}).text
    assert "Mailbox full." in page and "Hard-won words</textarea>" in page
    again = {**form, "uploaded": re.findall(r'name="uploaded" value="([^"]+)"', page)}
    again["here"] = re.search(r'name="here" value="([^"]+)"', page)[1]
    assert "Message sent." in site.post("/compose/send", data=again).text
    assert [file["name"] for file in next(iter(emails(world).values()))["attachments"]] == ["plan.txt"]


def test_worlds_that_share_a_mailbox_each_see_only_their_own_writes(world, http):
    starred, plain = world.fork(count=2)
    assert rows(http(plain, "mail").get("/starred")) == ["t2"]
    starred.act("mail.update", {"email_ids": starred.query("mail", "$.emails[*].id"), "updates": {"starred": True}})
    assert rows(http(starred, "mail").get("/starred")) == ["t2", "t1"]
    plain.act("mail.deliver", {"subject": "News"})
    assert rows(http(plain, "mail").get("/starred")) == ["t2"]


@pytest.mark.parametrize("junk", [[], [7, None, {"name": "Ida Nowhere"}, {"name": "Jon", "email": "JON@tern.example"}]])
def test_saved_contacts_are_suggested_after_correspondents(make_world, http, document, junk):
    document["user"]["contacts"] = [{"name": "Ida Gull", "email": "ida@tern.example"}, *junk]
    suggested = http(make_world(document), "mail").get("/compose/contacts?q=tern").json()
    assert [one["value"].split(" <")[0] for one in suggested] == ["Jon Vale", "Ana Ruiz", "Ida Gull"]


def test_the_company_mailbox_suggests_each_of_its_people(client, http):
    firm = company(0)
    with client.create({"sites": {"mail": {"seed": "company"}}}) as world:
        site = http(world, "mail")
        for person in firm.people:
            suggested = site.get("/compose/contacts", params={"q": person.name}).json()
            assert f"{person.name} <{person.email}>" in [one["value"] for one in suggested]


def test_a_row_that_was_shown_before_follows_the_day_the_labels_and_the_owner(http, make_world, document):
    document["emails"][3] |= {"id": '<e&"4>', "timestamp": "2026-03-02T08:04:00+00:00"}

    def row(day, **changes):
        world = make_world(document | changes, clock={"mode": "manual", "start": f"{day}T09:00:00Z"})
        page = http(world, "mail").get("/starred").raise_for_status().text
        return page.partition('id="row-t2"')[2].partition("</li>")[0]

    first = row("2026-03-02")
    assert ">8:04 AM<" in first and "Work stuff" in first and ">Ana Ruiz<" in first
    assert 'value="unstar:&lt;e&amp;&#34;4&gt;"' in first and 'value="archive:&lt;e&amp;&#34;4&gt;"' in first
    assert ">Mar 2<" in row("2026-03-03")
    assert ">Mar 2, 2026<" in row("2027-01-01")
    assert "Play" in row("2026-03-02", labels=[{"id": "l1", "name": "Play"}])
    assert ">To: Mira Okafor<" in row("2026-03-02", user={"email": "ana@tern.example"})
