"""Wrenmail in Chromium."""

import httpx
from playwright.sync_api import expect

NEWS = {"from": "Jon Vale <jon@tern.example>", "subject": "Room change", "body": "Now room 4."}


def row(page, text):
    return page.get_by_role("list", name="Conversations").get_by_role("listitem").filter(has_text=text)


def send(page):
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("Message sent.")).to_be_visible()


def test_the_harness_seeds_a_mailbox_that_the_browser_works_in_but_cannot_read_as_state(page, harness, document):
    harness.put(document).raise_for_status()
    page.goto(f"http://{harness.host}/?cookie={harness.id}#/email/t2")
    page.get_by_role("link", name="Reply", exact=True).click()
    page.get_by_label("Message body").fill("Noon is fine.")
    send(page)

    state = harness.state()
    assert state["note"] == "Mail: reply sent" and len(state["data"]["emails"]) == 6
    assert state["data"]["emails"][-1]["snippet"] == "Noon is fine."
    for method in ("GET", "PUT", "PATCH", "DELETE"):
        script = "method => fetch('/api/state', {method, body: method[0] == 'P' ? '{}' : null}).then(r => r.status)"
        assert page.evaluate(script, method) == 403
    assert harness.state()["data"] == state["data"]


def test_ten_tabs_all_load_and_update(context, world):
    tabs = [context.new_page() for _ in range(10)]
    for tab in tabs:
        tab.goto(world.url("mail"))
    world.act("mail.deliver", NEWS)
    for tab in tabs:
        expect(row(tab, "Room change")).to_be_visible(timeout=20_000)


def test_a_browser_reused_for_a_second_world_does_not_touch_the_first(context, make_world, document, emails):
    first, second = make_world(document), make_world(document)
    stale, fresh = context.new_page(), context.new_page()
    stale.goto(first.url("mail"))
    fresh.goto(second.url("mail"))
    fresh.goto(str(httpx.URL(second.url("mail")).copy_with(query=None)))
    row(fresh, "Quote").get_by_role("button", name="Add star").click()
    expect(row(fresh, "Quote").get_by_role("button", name="Remove star")).to_be_visible()

    row(stale, "Lunch").hover()
    with stale.expect_response(lambda response: response.request.method == "POST") as refused:
        row(stale, "Lunch").get_by_role("button", name="Archive").click()
    assert refused.value.status == 409
    assert first.changes() == []
    assert [change["id"] for change in second.changes()] == ["e3"] and emails(second)["e3"]["starred"]


def test_mail_arrives_in_the_open_thread_without_disturbing_a_half_typed_reply(page, world, emails):
    page.goto(world.url("mail", "/email/t1?reply=e3"))
    body = page.get_by_label("Message body")
    body.press_sequentially("See you in room")
    for _ in " in room":
        body.press("ArrowLeft")
    world.act("mail.deliver", {**NEWS, "id": "news", "threadId": "t1"})

    expect(page.locator("#message-news .body")).to_be_visible()
    expect(page.locator("#message-e3 .body")).to_be_visible()
    expect(page.get_by_text("New mail from Jon Vale: Room change")).to_be_visible()
    page.keyboard.type(" there")
    expect(body).to_have_value("See you there in room")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    assert not emails()["news"]["read"]
    send(page)
    assert [email["folder"] for email in emails().values()].count("drafts") == 0
    assert list(emails().values())[-1]["snippet"] == "See you there in room"


def test_a_message_is_addressed_by_completion_saved_reopened_and_sent_with_its_file(page, world, emails):
    page.goto(world.url("mail"))
    page.keyboard.press("c")
    page.get_by_label("To", exact=True).press_sequentially("rui")
    page.get_by_role("option", name="Ana Ruiz").click()
    page.get_by_role("button", name="Add Bcc").click()
    page.keyboard.type("bob@tern.example")
    page.get_by_label("Subject", exact=True).fill("Notes")
    page.get_by_label("Subject", exact=True).press("Enter")
    files = [{"name": name, "mimeType": "text/plain", "buffer": b"hello"} for name in ("a b#1.txt", "wrong.txt")]
    page.get_by_label("Attach files", exact=True).set_input_files(files)
    page.get_by_role("button", name="Remove wrong.txt").click()
    page.get_by_role("button", name="Save and close").click()
    page.get_by_role("link", name="Drafts").click()
    row(page, "Notes").get_by_role("link").click()
    send(page)

    sent = next(iter(emails().values()))
    assert (sent["folder"], sent["to"]) == ("sent", [{"name": "Ana Ruiz", "email": "ana@tern.example"}])
    assert sent["bcc"][0]["email"] == "bob@tern.example" and len(emails()) == 6
    assert [(file["name"], world.read_file(file["url"])) for file in sent["attachments"]] == [("a b#1.txt", b"hello")]


def test_the_keyboard_moves_through_the_list_and_files_mail(page, world, emails):
    page.goto(world.url("mail"))
    for key in "jjs":
        page.keyboard.press(key)
    expect(row(page, "Quote").get_by_role("button", name="Remove star")).to_be_visible()
    for key in "ke":
        page.keyboard.press(key)
    expect(page.get_by_text("Message archived.")).to_be_visible()
    assert (emails()["e3"]["starred"], emails()["e4"]["folder"]) == (True, "all-mail")


def test_a_label_created_from_a_selection_goes_on_it_and_can_be_taken_off(page, world, emails):
    def open_label_menu():
        row(page, "Quote").get_by_role("checkbox").check()
        page.get_by_role("button", name="Labels", exact=True).click()

    page.goto(world.url("mail"))
    open_label_menu()
    expect(page.get_by_role("button", name="Remove “")).to_have_count(0)
    page.get_by_role("button", name="Create new", exact=True).click()
    page.get_by_label("Label name").fill("work stuff")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_text("You already have a label called “Work stuff”.")).to_be_visible()
    expect(page.get_by_label("Label name")).to_have_value("work stuff")
    page.get_by_label("Label name").fill("Venues")
    page.get_by_role("button", name="Create", exact=True).click()
    expect(row(page, "Quote")).to_contain_text("Venues")
    page.wait_for_load_state()
    open_label_menu()
    page.get_by_role("button", name="Remove “Venues”").click()
    expect(page.get_by_text("removed from “Venues”")).to_be_visible()
    assert emails()["e3"]["labels"] == []


def test_a_refused_name_is_shown_in_its_dialog_and_can_be_mended(page, world):
    world.act("mail.create_label", {"name": "Home"})
    page.goto(world.url("mail", "/labels"))
    page.get_by_role("button", name="Edit Home").click()
    for name, answer in [("Work stuff", "You already have a label called"), ("House", "The label “House” was saved.")]:
        page.get_by_role("dialog").get_by_label("Label name").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_text(answer)).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def sent(world):
    return [email for email in world.query("mail", "$.emails[?@.folder == 'sent']") if email["id"] != "e2"]


def test_a_slow_message_that_is_sent_twice_goes_once(page, make_world, document):
    slow = {"kind": "latency", "site": "mail", "path": "/compose/send", "wait": "1s"}
    world = make_world(document, faults=[slow])
    page.goto(world.url("mail", "/email/t1?reply=e3"))
    page.get_by_label("Message body").fill("Agreed.")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    # Playwright would wait for the first navigation before it pressed the keys again.
    keys = "new KeyboardEvent('keydown', {key: 'Enter', ctrlKey: true})"
    page.evaluate(f"for (const ms of [0, 300]) setTimeout(() => dispatchEvent({keys}), ms)")
    expect(page.get_by_text("Message sent.")).to_be_visible()
    assert len(sent(world)) == 1


def test_a_reply_keeps_all_that_is_in_it_through_reply_all_and_a_forward(page, world):
    def answer_by(link):
        page.locator("#message-e3").get_by_role("button", name="Message options").click()
        with page.expect_navigation():
            page.locator("#message-e3").get_by_role("link", name=link).click()

    page.goto(world.url("mail", "/email/t1?reply=e3"))
    page.get_by_label("Attach files").last.set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"})
    expect(page.get_by_role("button", name="Remove a.txt")).to_be_visible()
    page.get_by_role("button", name="Add Bcc").click()
    page.get_by_label("Bcc", exact=True).fill("boss@tern.example")
    page.get_by_label("Message body").fill("Agreed.")
    answer_by("Reply all")
    page.get_by_label("Message body").fill("Agreed, all.")
    answer_by("Forward")
    page.get_by_label("To", exact=True).fill("bo@tern.example")
    for _ in range(2):
        with page.expect_navigation():
            page.get_by_role("button", name="Send").click()

    forward, reply = sent(world)
    assert (forward["subject"], forward["bcc"], reply["snippet"]) == ("Fwd: Re: Quote", [], "Agreed, all.")
    assert {one["email"] for one in reply["to"] + reply["cc"]} == {"jon@tern.example", "ana@tern.example"}
    assert [reply["bcc"][0]["email"], reply["attachments"][0]["name"]] == ["boss@tern.example", "a.txt"]


def test_the_last_words_typed_outlast_an_error_page(page, make_world, document):
    failing = {"kind": "error_page", "site": "mail", "path": "/compose/send", "method": "POST"}
    world = make_world(document, faults=[failing])
    page.goto(world.url("mail", "/inbox?compose=new"))
    page.get_by_label("To", exact=True).fill("bo@tern.example")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.get_by_label("Message body").fill("Last words")
    page.keyboard.press("Control+Enter")
    with page.expect_navigation(url="**/inbox?compose=*"):
        page.get_by_role("link", name="Go back").click()
    send(page)
    assert [(email["to"][0]["email"], email["body"]) for email in sent(world)] == [("bo@tern.example", "Last words")]


def test_a_selection_outlasts_another_rows_button(page, world):
    page.goto(world.url("mail"))
    page.get_by_label("Select Lunch").check()
    row(page, "Quote").hover()
    with page.expect_navigation():
        row(page, "Quote").get_by_role("button", name="Archive").click()
    expect(page.get_by_label("Select Lunch")).to_be_checked()


DESIGNED = """<!doctype html><html><head><title>Unseen</title><style>
  .row td { border-bottom: 2px dotted #c00; letter-spacing: 1px } .flag { background: #fe9; opacity: 0.8 }
</style></head><body bgcolor="#eef" style="margin: 0; font: 15px Arial"><center>
<table width="400" cellpadding="6" cellspacing="0" bgcolor="#ffffff" title="table">
  <tr class="row" valign="top"><td width="120" height="50" title="cell">
  <font color="green" size="5" title="font">Due</font></td>
  <td align="right"><small class="flag" title="small">Friday</small>
  <blockquote title="quote">Soon</blockquote></td></tr>
</table></center>
<a href="https://tern.example/pay" title="button"
   style="display: inline-block; width: 90px; border-color: #275; border-style: solid; border-width: 12px 20px">Pay</a>
<div title="hidden" style="max-height: 0; overflow: hidden; width: 9px">Preheader</div></body></html>"""
LOOKS = """() => Object.fromEntries([...(document.querySelector('.body') ?? document).querySelectorAll('[title]')].map(
  (one) => [one.title, ['width', 'height', 'color', 'background-color', 'border', 'border-bottom', 'margin', 'font',
    'opacity', 'letter-spacing', 'vertical-align', 'text-decoration', 'box-sizing'].map(
    (name) => getComputedStyle(one).getPropertyValue(name).replace(/^0px \\d{3}.*/, 'centred'))]))"""


def test_html_mail_looks_as_it_does_in_a_plain_browser(page, world):
    page.set_content(DESIGNED)
    plain = page.evaluate(LOOKS)
    world.act("mail.deliver", {"threadId": "designed", "body": DESIGNED})
    page.goto(world.url("mail", "/email/designed"))
    assert len(plain) == 7 and page.evaluate(LOOKS) == plain


def test_html_mail_cannot_cover_the_page(page, world):
    cover = '<p>Hello</p><div style="position: fixed; inset: 0; z-index: 99999; background: red"></div>'
    world.act("mail.deliver", {"threadId": "cover", "body": cover})
    page.goto(world.url("mail", "/email/cover"))
    page.get_by_role("link", name="Reply", exact=True).click(timeout=10_000)


def test_no_page_scrolls_sideways_on_a_phone(page, world):
    page.set_viewport_size({"width": 390, "height": 720})
    for path in ("/labels", "/email/t1?reply_all=e3", "/attachment/preview/1/e1", "/?compose=new", "/trash"):
        page.goto(world.url("mail", path))
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path
    page.get_by_label("Select all").check()
    page.get_by_role("button", name="Labels", exact=True).click()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert row(page, "Old news").locator(".words").bounding_box()["width"] > 150


def test_a_refresh_folds_none_of_the_messages_that_were_unread_on_opening(page, world):
    for number in range(3):
        world.act("mail.deliver", NEWS | {"id": f"r{number}", "threadId": "rooms", "body": f"Now room {number}."})
    page.goto(world.url("mail", "/email/rooms"))
    world.act("mail.deliver", NEWS | {"id": "r3", "threadId": "rooms", "body": "Now room 3."})
    expect(page.locator("article > details[open]")).to_have_count(4, timeout=20_000)
