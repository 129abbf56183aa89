import random

import pytest
from playwright.sync_api import expect

REPLY = '<div><form action="/send"><textarea name="body" aria-label="Reply"></textarea></form></div>'


def rows(*numbers):
    items = (f'<li id="r{n}"><input type="checkbox" name="ids" value="{n}" aria-label="Row {n}"></li>' for n in numbers)
    return f'<ul id="rows" style="height: 60px; overflow: auto">{"".join(items)}</ul>'


def test_a_refresh_is_signed_and_names_its_world(stage):
    stage.open("<p>One</p>")
    stage.change("<p>Two</p>")
    expect(stage.page.locator("p")).to_have_text("Two")
    assert stage.refreshes == [("signed", "w1")]


def test_typing_survives_new_content_above_it(stage):
    stage.open(f"<div>First</div>{REPLY}")
    reply = stage.page.get_by_label("Reply")
    reply.fill("Held")
    reply.press("ArrowLeft")
    other = '<div><form action="/other"><textarea name="body" aria-label="Other"></textarea></form></div>'
    stage.change(f"<div>First</div><div>Second</div>{other}{REPLY}")
    stage.page.keyboard.type("lo worl")
    expect(reply).to_have_value("Hello world")
    expect(stage.page.get_by_label("Other")).to_have_value("")


def test_ticks_and_scroll_stay_with_their_rows(stage):
    stage.open(rows(*range(1, 12)))
    stage.page.get_by_label("Row 9").check()
    scrolled = stage.page.locator("#rows").evaluate("list => list.scrollTop")
    stage.change("<p>News</p>" + rows(*range(1, 5), 9, 6, 7, 8, 5, 10, 11, 12))
    assert stage.page.locator(":checked").evaluate_all("boxes => boxes.map(box => box.value)") == ["9"]
    expect(stage.page.get_by_label("Row 9")).to_be_focused()
    assert scrolled > 0
    assert stage.page.locator("#rows").evaluate("list => list.scrollTop") > 0


def test_untouched_controls_follow_the_server_and_touched_ones_do_not(stage):
    def form(value):
        options = "".join(f"<option {'selected' * (name == value)}>{name}</option>" for name in "abc")
        radios = "".join(f'<input type="radio" name="r" value="{n}" {"checked" * (n == value)}>' for n in "abc")
        pairs = (f'<input name="i{n}" value="{value}"><select name="s{n}">{options}</select>' for n in (1, 2))
        return f"<form>{''.join(pairs)}{radios}</form>"

    stage.open(form("a"))
    stage.page.fill("[name=i1]", "mine")
    stage.page.select_option("[name=s1]", "b")
    stage.page.check("[value=b][name=r]")
    stage.change(form("c"))
    sent = stage.page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    assert sent == {"i1": "mine", "s1": "b", "i2": "c", "s2": "c", "r": "b"}


def test_open_dialogs_and_what_scripts_own_are_kept(stage):
    def page(n):
        return f"""<p data-keep>{n}</p><b class="n{n}">{n}</b><button data-open-dialog="d">Open</button>
            <dialog id="d"><h2>Count {n}</h2></dialog>"""

    stage.open(page(1))
    stage.page.evaluate("document.querySelector('b').classList.add('mine')")
    stage.page.get_by_role("button", name="Open").click()
    stage.change(page(2))
    expect(stage.page.get_by_role("dialog", name="Count 2")).to_be_visible()
    expect(stage.page.locator("p")).to_have_text("1")
    expect(stage.page.locator("b")).to_have_class("mine n2")


def random_markup(chance, ids, depth=0):
    parts = []
    for _ in range(chance.randrange(5 - depth)):
        tag = chance.choice(["div", "section", "span", "text", "input"])
        key = f' id="{ids.pop()}"' if ids and chance.random() < 0.4 else ""
        if tag == "text":
            parts.append(chance.choice("abc"))
        elif tag == "input":
            parts.append(f'<input{key} name="{chance.choice("xy")}" value="{chance.choice("12")}">')
        else:
            parts.append(f'<{tag}{key} class="{chance.choice("pq")}">{random_markup(chance, ids, depth + 1)}</{tag}>')
    return "".join(parts)


def test_any_page_patches_into_any_other(stage):
    chance = random.Random(1)
    pages = [random_markup(chance, chance.sample("abcdefgh", 8)) for _ in range(400)]
    stage.open("")
    wrong = stage.page.evaluate(
        """async (pages) => {
            const { patchPage } = await import("/_kit/patch.js");
            document.body.replaceChildren();
            const parse = (html) => new DOMParser().parseFromString(`<body class="">${html}`, "text/html");
            return pages.filter((html, index) => {
                const inputs = document.querySelectorAll("input");
                inputs[index % (inputs.length + 1)]?.focus();
                patchPage(parse(html));
                return !document.body.isEqualNode(parse(html).body);
            });
        }""",
        pages,
    )
    assert wrong == []


def test_only_new_rows_are_announced(stage):
    old = '<p id="a" data-announce="Old mail">a</p>'
    stage.open(old)
    stage.change(f'<p id="b" data-announce="Mail from &lt;Jon&gt;">b</p>{old}')
    expect(stage.page.locator(".kit-toast")).to_have_text(["Mail from <Jon>"])


def test_polling_stands_in_for_the_socket(stage):
    stage.sockets = False
    stage.open("<p>One</p>")
    stage.change("<p>Two</p>")
    expect(stage.page.locator("p")).to_have_text("Two")


@pytest.mark.parametrize(("status", "words"), [(409, "moved to another session"), (410, "session has ended")])
def test_a_page_says_when_it_has_lost_its_world(stage, status, words):
    stage.open("<p>One</p>")
    stage.ending = status
    expect(stage.page.get_by_role("alert")).to_contain_text(words)


def test_a_page_without_a_signature_never_refreshes(stage):
    stage.signature = None
    stage.open("<p>One</p>")
    stage.page.evaluate("mocksites.refresh()")
    assert stage.refreshes == []


def test_countdowns_follow_the_worlds_clock(stage):
    markup = '<time data-countdown="2026-03-03T10:00:05Z"></time>'
    stage.open(markup)
    expect(stage.page.locator("time")).to_have_text("1d 01:00:05")
    stage.clock = {"now": "2026-03-03T09:59:00Z", "speed": 0}
    stage.change(markup)
    expect(stage.page.locator("time")).to_have_text("00:01:05")
    stage.clock["speed"] = 60
    stage.change(markup)
    stage.body = "<p>The sale is over</p>"
    expect(stage.page.get_by_text("The sale is over")).to_be_visible()
