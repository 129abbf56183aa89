"""In a browser, a control hides its form's member of the same name. The kit must work whatever the names are."""

import pytest

MEMBERS = """() => {
    const names = ["data", "form"];
    for (const name in document.createElement("form")) names.push(name);
    return names;
}"""
# Playwright's own locators read these members too, so the page is driven by script.
CLICK = "id => document.getElementById(id).click()"
TYPE = """text => {
    const note = document.getElementById("note");
    note.value = text;
    note.dispatchEvent(new Event("input", { bubbles: true }));
}"""


@pytest.fixture
def form(stage):
    # The stage's pages name no site unless told to, and only those of a site give forms keys and keep their typing.
    stage.clock["site"] = "stage"
    controls = "".join(f'<input type="hidden" name="{name}" value="x">' for name in stage.page.evaluate(MEMBERS))

    def write(attributes="", inside=""):
        return f"""<form method="post" action="/send" {attributes}>{controls}{inside}
            <select name="tags" multiple><option>a</option></select>
            <textarea id="note" name="note" data-enter-sends></textarea><button id="send">Send</button></form>"""

    return write


def test_a_form_is_patched_moved_and_removed(stage, form):
    stage.open(form('id="f" class="old" lang="en"'))
    stage.page.evaluate(TYPE, "Mine")
    stage.change("<p>Above</p>" + form('id="f" class="new" title="New"', "<b>Inside</b>") + "<p>Below</p>")
    assert stage.page.evaluate("document.querySelectorAll('p + form.new[title]:not([lang]) > b').length") == 1
    stage.change("<div>" + form('id="f" class="new"') + "</div>")
    assert stage.page.evaluate("document.querySelector('div > form #note').value") == "Mine"
    stage.change(form())
    stage.change(form(inside="<i>Inside</i>"))
    assert stage.page.evaluate("document.querySelectorAll('form > i').length") == 1
    stage.change("<p>Gone</p>")
    assert stage.page.evaluate("document.forms.length") == 0


def test_a_form_in_a_menu_is_confirmed_and_sent_with_its_key(stage, form):
    stage.open("<details data-menu open><summary>More</summary>" + form('data-confirm="Sure?"') + "</details>")
    stage.page.evaluate(TYPE, "Mine")
    stage.page.evaluate(CLICK, "send")
    with stage.page.expect_navigation():
        stage.page.evaluate("document.querySelector('.kit-confirm .kit-primary').click()")
    [(_, sent)] = stage.posts
    assert (sent["note"], sent["matches"]) == (["Mine"], ["x"])
    assert {"_once", "_base"} <= sent.keys()


def test_a_form_saves_itself(stage, form):
    stage.open(form('data-autosave="/save"', '<span id="status" data-autosave-status></span>'))
    stage.page.evaluate(TYPE, "Mine")
    stage.page.wait_for_function("document.getElementById('status').textContent === 'Saved'")
    assert stage.page.evaluate("new FormData(document.forms[0]).get('draft')") == "d1"


def test_typing_is_kept_while_a_link_loads_the_page_again(stage, form):
    stage.open('<a id="again" href="/?again">Again</a>' + form())
    stage.page.evaluate(TYPE, "Mine")
    with stage.page.expect_navigation():
        stage.page.evaluate(CLICK, "again")
    assert stage.page.evaluate("document.getElementById('note').value") == "Mine"
