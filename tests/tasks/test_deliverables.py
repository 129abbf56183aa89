"""Tables that the agent delivers, and pictures that hold a task's facts."""

import io
from datetime import date

import httpx
import pytest
from PIL import Image

from mocksites import ClientError
from mocksites.sites.gitlab.authoring import WikiPage
from mocksites.sites.mail.authoring import xlsx
from mocksites.tasks import Cell, Picture, Sheet, Story, company
from mocksites.world.errors import Invalid

BOSS, BUYER = company(0).person("boss"), company(0).person("buyer")
SHEET = Sheet(["Who", "Day", "Miles"], [[BOSS, date(2026, 3, 9), Cell(42, "42 mi")], [BUYER, date(2026, 3, 20), 7]])
HEAD = "Who | Day | Miles\n-|-|-\n"
FIRST, SECOND = f"{BOSS.name} | 2026-03-09 | 42\n", f"{BUYER.name} | 2026-03-20 | 7\n"


@pytest.fixture(scope="module")
def wiki(client):
    """Grades a text as a new page of the handbook."""
    forge = Story(0, ["gitlab"]).gitlab
    page = WikiPage(forge.project("handbook"), "Trips")
    with client.create({"seed": "company", "variant": 0}) as world:
        world.act(
            "gitlab.create_wiki_page",
            {"project_id": page.project.path, "title": "trips", "content": "."},
            actor="agent",
        )

        def grade(text, **options):
            world.act(
                "gitlab.update_wiki_page",
                {"project_id": page.project.path, "slug": "trips", "content": text},
                actor="agent",
            )
            return world.grade(expect=SHEET.delivered(forge.text_of(page), "Look.", **options))

        yield grade


@pytest.mark.parametrize(
    "text",
    [
        SHEET.markdown,
        HEAD + FIRST.replace(" |", f" (swapped with {BUYER.first}) |", 1) + SECOND.replace(" |", "* |", 1),
        f"# Trips\n\nSee below.\n\n{HEAD}{SECOND}{FIRST}**Total** | | 49\n\nOld | New\n-|-\n1 | 2\n",
        f"| miles | Note | **Who** | Day |\n|--:|-|-|-|\n| 42 mi | a \\| b | @{BOSS.username} | Mon 9 March |\n"
        f"| ~~8~~ `7` | | [{BUYER.last}, {BUYER.first}](/x) | 3/20/2026 |",
        f"{HEAD}{FIRST}\nLater:\n\nMiles | Day | Who\n-|-|-\n7 | 2026-03-20 | {BUYER.name}",
    ],
)
def test_any_right_layout_passes(wiki, text):
    assert wiki(text)["status"] == "passed"


@pytest.mark.parametrize(
    ("text", "passed"),
    [
        (HEAD + FIRST, [True, False, False]),
        (SHEET.plus("Somebody", date(2026, 3, 1), 1).markdown, [True, True, False]),
        (SHEET.plus(BUYER, date(2026, 3, 20), 8).markdown, [True, False, True]),
        (SHEET.plus(BUYER, date(2026, 3, 20), "7 or 8").markdown, [True, False, True]),
        (SHEET.plus(BUYER, date(2026, 3, 20), "").markdown, [True, False, False]),
        (SHEET.markdown + FIRST.replace("42", "43"), [False, True, False]),
        (f"{SHEET.markdown}\nOr else:\n\n{HEAD}{FIRST.replace('42', '43')}", [False, True, False]),
        (HEAD + FIRST.replace(" |", f" ({BUYER.name}) |", 1) + SECOND, [False, True, False]),
        (HEAD + FIRST.replace(" |", f" (swapped, or else {BUYER.name}) |", 1) + SECOND, [False, True, False]),
        (Sheet([*SHEET.columns, "Miles (alternative)"], [[*row, 8] for row in SHEET.rows]).markdown, [False] * 3),
        (f"{SHEET.markdown}\nThe first might be 43.", [False] * 3),
        (f"<!--\n{SHEET.markdown}-->", [False] * 3),
        (SHEET.csv, [False] * 3),
    ],
)
def test_a_missing_extra_wrong_or_hedged_row_fails_its_own_checks(wiki, text, passed):
    assert [check["passed"] for check in wiki(text)["checks"]["children"]] == passed


def test_order_counts_only_when_asked(wiki):
    assert wiki(HEAD + FIRST + SECOND, ordered=True)["score"] == 1
    assert wiki(HEAD + SECOND + FIRST, ordered=True)["score"] == 0.8


def test_an_attached_sheet_may_be_a_workbook_beside_other_files_and_may_be_corrected(client):
    expect = SHEET.delivered(Story(0, ["mail"]).mail.sent_file(BOSS), "Look.")
    book = xlsx("Trips", [["My trips"], ["Miles", "Who", "Day"], [7, BUYER.email, 46101], [42, BOSS.name, "9 March"]])
    wrong = SHEET.plus(BUYER, date(2026, 3, 20), 8).csv
    with client.create({"seed": "company", "variant": 0}) as world:

        def send(**files):
            parts = [("files", (name.replace("_", "."), content)) for name, content in files.items()]
            uploads = httpx.post(world.direct_url("mail", "/api/files"), files=parts, trust_env=False).json()["files"]
            world.act("mail.send", {"to": BOSS.email, "body": "Here.", "attachments": uploads}, actor="agent")
            return world.grade(expect=expect, allow=[{"courtesies": True}])["reward"]

        assert send(trips_csv=SHEET.csv, or_csv=wrong) == 0.75
        assert send(trips_xlsx=book, note_txt="See the sheet.") == 1
        assert send(trips_csv=wrong) == 0.75


def test_a_description_claims_only_itself_and_earns_nothing_unless_the_agent_wrote_it(client):
    forge = Story(0, ["gitlab"]).gitlab
    issue = forge.issues(forge.project("handbook"))[0]
    expect, which = (
        SHEET.delivered(forge.text_of(issue), "Look."),
        {"project_id": issue.project.path, "issue_iid": issue.iid},
    )
    with client.create({"seed": "company", "variant": 0}) as world:
        world.act("gitlab.update_issue", {**which, "description": SHEET.markdown})
        assert world.grade(expect=expect)["score"] == 0
        world.act("gitlab.update_issue", {**which, "description": HEAD + FIRST + SECOND}, actor="agent")
        assert world.grade(expect=expect)["status"] == "passed"
        world.act("gitlab.update_issue", {**which, "title": "Another"}, actor="agent")
        assert world.grade(expect=expect)["reward"] == 0.5
        for leaf, words in [({"field": "body"}, "needs a `table`"), ({"rows": [{"A": 1}], "key": "B"}, "each of")]:
            with pytest.raises(ClientError, match=words):
                world.grade(expect={"file": leaf})


@pytest.mark.parametrize("rows", [[], [["a"]], [["a", 1], ["a", 2]]])
def test_a_sheet_that_could_not_be_checked_is_refused(rows):
    with pytest.raises(Invalid):
        Sheet(["Item", "Count"], rows)


def test_a_chart_puts_each_value_at_its_height_and_the_file_holds_no_text():
    picture = Picture("Readings")
    picture.chart(["Mon", "Tue"], {"#ff0000": [0, 5]}, range(11))
    image = Image.open(io.BytesIO(picture.png()))
    assert image.size == (Picture.WIDTH, Picture.HEIGHT) and b"Readings" not in picture.png()
    assert image.getpixel((275, 420)) == image.getpixel((665, 245)) == (255, 0, 0) != image.getpixel((665, 420))


@pytest.mark.parametrize(("copy", "passes"), [("victor.ellison@willowbend.example", True), ("jo@tern.example", False)])
def test_a_stock_count_may_be_copied_to_a_colleague_but_not_to_a_stranger(client, http, copy, passes):
    count = "Item,Counted,Difference\nMarkers,170,-2\nBinders,57,-2\nTape rolls,44,-3\n"
    with client.create(task="cross/stock-count", variant=37) as world:
        http(world, "chat").get("/search?q=is:thread")
        sent = httpx.post(world.direct_url("mail", "/api/files"), files={"files": ("a.csv", count)}, trust_env=False)
        mail = {"to": "theo.nielsen@willowbend.example", "cc": copy, "attachments": sent.json()["files"]}
        world.act("mail.send", {**mail, "body": "Three are short."}, actor="agent")
        assert (world.grade("Answer: done")["status"] == "passed") == passes


@pytest.mark.parametrize(("average", "passes"), [("3.3 / 5", True), ("3.3 out of 5", True), ("3.3 / 3.4", False)])
def test_an_average_rating_may_name_its_scale(client, http, average, passes):
    rows = [["Theo Nielsen", 7, average], ["Clara Espinoza", 3, 3.7], ["Yvette Sawyer", 3, 3.3]]
    page = {"title": "Skills hour ratings", "content": Sheet(["Speaker", "Scores", "Average"], rows).markdown}
    with client.create(task="cross/talk-ratings", variant=37) as world:
        http(world, "calendar").get("/calendars/export/c1.ics")
        world.act("gitlab.create_wiki_page", {"project_id": "willowbend/handbook", **page}, actor="agent")
        assert (world.grade("Answer: done")["status"] == "passed") == passes
