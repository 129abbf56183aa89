import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mocksites.kit import as_csv
from mocksites.seeds.forms import default
from mocksites.sites.forms.definition import read_form
from mocksites.sites.forms.views import editor

MINE = {"owner": "mira@larkfield.example"}
JON = {"name": "=Jon", "email": "jon@tern.example"}
SIZE = {"id": "size", "type": "choice", "label": "Size", "options": ["Small", "Large"]}
WHY = {"id": "why", "type": "long_text", "label": "Why", "show_if": {"field": "size", "equals": "Large"}}


def receive(mira, **answers):
    return mira.world.act("forms.receive", {"form_id": "f", "respondent": JON, "answers": answers})["result"]["id"]


def test_a_received_answer_may_go_by_its_label(visit):
    mira = visit([SIZE | {"id": "q1"}])
    receive(mira, size="Small")
    assert mira.table("submissions")[0]["answers"] == {"q1": "Small"}


def test_a_new_form_does_not_take_the_claim_forms_address_by_its_title(visit):
    made = visit([SIZE]).world.act("forms.create_form", {"definition": {"title": "Accident and illness claim"}})
    assert made["result"]["id"] == "accident-and-illness-claim-2"


def test_a_form_is_built_published_and_filled_in(visit):
    mira = visit([SIZE])
    mira.open("/manage")
    mira.post({"title": "Café orders"})
    assert "Add a question before" in mira.http.post("/manage/cafe-orders/status", data={"status": "open"}).text
    questions = [
        ("", {"label": "Menu", "type": "dropdown", "options": "Hot\r\n\r\nCold "}),
        ("", {"label": "Drink", "type": "dropdown", "depends_on": "menu", "options": "Hot > Tea\nCold > Juice"}),
        ("", {"label": "Cups", "type": "group", "item": "Cup", "required": "on"}),
        ("?group=cups", {"label": "Price", "type": "money"}),
        ("", {"label": "Total", "type": "computed", "formula": "sum(cups.price)", "currency": "EUR"}),
    ]
    for query, controls in questions:
        mira.open(f"/manage/cafe-orders/question{query}")
        assert mira.post(controls).response.status_code == 200
    assert "Café orders" not in mira.open("/").text
    mira.http.post("/manage/cafe-orders/status", data={"status": "open"})
    mira.open("/forms/cafe-orders/fill")
    mira.answer(menu="Hot", drink="Tea", cups__0__price="2.5")
    mira.post()
    assert mira.table("submissions")[0]["answers"] == {
        "menu": "Hot",
        "drink": "Tea",
        "cups": [{"price": "2.50"}],
        "total": "2.50",
    }


def test_a_wrong_question_is_explained_beside_its_control_and_not_lost(visit):
    mira = visit([SIZE, WHY], **MINE)
    before = mira.table("forms")
    mira.open("/manage/f/question")
    screen = mira.post({"label": "Age", "type": "number", "min": "9", "max": "3"})
    assert "above the maximum" in screen.errors["min"]
    assert screen.value("label") == ["Age"]
    mira.open("/manage/f/questions/size")
    assert "“Why” relies on this" in mira.post({"options": "Small"}).text
    for change in ("remove question size", "down question size", "remove page p1"):
        assert "cannot be done" in mira.http.post("/manage/f/arrange", data={"do": change}).text
    mira.open("/manage/f/settings")
    assert list(mira.post({"closes_at": "soon", "summary": "Kept"}).errors) == ["closes_at"]
    assert (mira.screen.value("summary"), mira.table("forms")) == (["Kept"], before)


def test_questions_move_across_pages_and_answers_outlive_their_question(visit):
    mira = visit([SIZE, WHY], [], **MINE)
    reference = receive(mira, size="Large", why="Hungry")
    mira.http.post("/manage/f/arrange", data={"do": "down question why"})
    assert mira.world.query("forms", "$.forms[0].pages[1].fields[*].id") == ["why"]
    mira.http.post("/manage/f/arrange", data={"do": "remove page p2"})
    assert "Hungry" in mira.open(f"/manage/f/responses/{reference}").text
    assert "Hungry" in mira.http.get("/manage/f/responses.csv").text


@pytest.mark.parametrize("form", default(0).data["forms"], ids=lambda form: form["id"])
def test_saving_a_question_untouched_changes_nothing(form):
    before = read_form(form)

    def resaved(field, group=None):
        path = f"{group}.{field['id']}" if group else field["id"]
        posted = {key: str(value) for key, value in editor.controls(field).items() if value is not False}
        changes = editor.field_changes(posted, field, editor.subjects(before, path, None, group))
        inner = {"fields": [resaved(one, field["id"]) for one in field.get("fields", ())]}
        return {**field, **changes, **inner}

    pages = [{**page, "fields": [resaved(field) for field in page["fields"]]} for page in form["pages"]]
    assert read_form({**form, "pages": pages}) == before


def test_the_source_and_the_settings_survive_being_saved_untouched(visit):
    odd = {"id": "odd", "type": "choice", "label": "Odd: one?", "options": ["No", "007", "1.50", "14:30", "null", "😀"]}
    mira = visit([odd], closes_at="2026-04-01T17:00:30+02:00", description="Two\nlines\n", **MINE)
    before = mira.table("forms")
    for tab in ("source", "settings"):
        mira.open(f"/manage/f/{tab}")
        assert "saved." in mira.post().text
        assert mira.table("forms") == before


def test_an_import_names_the_line_of_its_fault_and_cannot_claim_to_be_current(visit):
    mira = visit([SIZE])
    mira.open("/manage/_import")
    text = "title: Poll\npages:\n  - id: one\n    fields:\n      - id: a\n        lable: A\n"
    screen = mira.post({"source": text})
    assert "Line 6: pages[0].fields[0].lable: Unknown key 'lable'. Did you mean 'label'?" in screen.text
    assert screen.value("source") == [text]
    mira.post(
        files={"file": ("poll.json", json.dumps({"title": "Poll", "current": True}, indent="\t").encode("utf-16"))}
    )
    assert mira.world.query("forms", "$.forms[?@.id == 'poll' && !@.current].owner") == [MINE["owner"]]


def test_someone_elses_form_and_responses_are_out_of_reach(visit):
    mira = visit([SIZE])
    reference = receive(mira, size="Small")
    before = mira.world.state("forms")["data"]
    tabs = ("", "/settings", "/source", "/summary", "/responses", f"/responses/{reference}", "/responses.csv")
    assert {mira.http.get(f"/manage/f{tab}").status_code for tab in tabs} == {403}
    posts = ("/delete", "/copy", "/arrange", "/question", "/source", f"/responses/{reference}")
    assert {mira.http.post(f"/manage/f{path}", data={"outcome": "accepted"}).status_code for path in posts} == {403}
    mira.http.post("/manage/f/status", data={"status": "closed"})
    mira.http.post(f"/submissions/{reference}/withdraw")
    theirs = (f"/submissions/{reference}", f"/submissions/{reference}/receipt.pdf", f"/forms/f/fill?amend={reference}")
    assert {mira.http.get(path).status_code for path in theirs} == {404}
    assert mira.world.state("forms")["data"] == before


def test_the_summary_counts_what_stands(visit):
    grid = {"id": "grid", "type": "grid", "label": "Grid", "rows": ["Food"], "options": ["Bad", "Good"]}
    rank = {"id": "rank", "type": "ranking", "label": "Rank", "options": ["x", "y"]}
    mira = visit([SIZE, {"id": "fee", "type": "money", "label": "Fee"}, grid, rank], **MINE)
    for size, fee, order in (("Small", "0.10", "yx"), ("Large", "0.20", "yx"), ("Large", "1", "xy")):
        receive(mira, size=size, fee=fee, grid={"Food": "Good"}, rank=list(order))
    own = mira.world.act("forms.submit", {"form_id": "f", "answers": {"size": "Small", "fee": 99}})["result"]
    mira.world.act("forms.withdraw", {"submission_id": own["id"]})
    screen = mira.open("/manage/f/summary")
    for figures in ("Small 1 33% Large 2 67%", "Total $1.30 Average $0.43", "y 1.33 average place x 1.67"):
        assert figures in screen.text
    assert "Bad: 0. Good: 3." in screen.response.text


def test_an_exported_answer_is_never_a_formula_and_numbers_stay_numbers(visit):
    change = {"id": "change", "type": "money", "label": "Change", "min": -9}
    mira = visit([{"id": "text", "type": "long_text", "label": "=Label"}, change], **MINE)
    texts = ["=1+1", "+1 202", "-2+3", "@SUM(A1)", "a\x07b", "#N/A", 'Zoë, "x"']
    for text in texts:
        receive(mira, text=text, change="-5.5")
    rows = list(csv.reader(io.StringIO(mira.http.get("/manage/f/responses.csv").content.decode("utf-8-sig"))))
    assert [row[5] for row in rows] == ["'=Label", "'=1+1", "'+1 202", "'-2+3", "'@SUM(A1)", "ab", "#N/A", 'Zoë, "x"']
    assert {(row[3], row[6]) for row in rows[1:]} == {("'=Jon", "-5.50")}
    sheet = openpyxl.load_workbook(io.BytesIO(mira.http.get("/manage/f/responses.xlsx").content)).active
    assert [cell.value for cell in sheet["F"]] == ["=Label", *(text.replace("\x07", "") for text in texts)]
    assert {cell.data_type for column in "DF" for cell in sheet[column]} == {"s"}
    assert sheet["G2"].value == -5.5


@given(st.lists(st.text("=+-@a1 ,;\t\r\n\"'\x00", max_size=8), min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_no_csv_cell_starts_a_formula_whichever_separator_the_reader_assumes(answers, separator):
    text = as_csv([["EXP-1", *answers]]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


def test_the_builder_joins_tests_and_keeps_those_that_it_cannot_express(visit):
    count = {"id": "count", "type": "number", "label": "Count"}
    large, doubled = WHY["show_if"], {"formula": "count * 2", "gt": 9}
    mira = visit([SIZE, count, {**WHY, "show_if": {"all": [large, doubled]}}], **MINE)

    def saved(controls):
        mira.open("/manage/f/questions/why")
        assert mira.post(controls).response.status_code == 200
        return mira.table("forms")[0]["pages"][0]["fields"][2].get("show_if")

    few = {"field": "count", "lt": 2}
    third = {"show_if.3.field": "count", "show_if.3.operator": "lt", "show_if.3.value": "2"}
    assert saved({**third, "show_if.join": "any"}) == {"any": [large, doubled, few]}
    assert saved({"show_if.2.field": ""}) == {"any": [large, few]}
    mira.open("/manage/f/questions/why")
    screen = mira.post({"show_if.2.value": ""})
    assert "Enter the answer" in screen.errors["show_if"] and screen.value("show_if.join") == ["any"]
    assert saved({"show_if.2.field": ""}) == large
    assert saved({"show_if.field": ""}) is None


def test_the_longest_formula_can_be_worked_out(visit):
    mira = visit([{"id": "total", "type": "computed", "label": "Total", "formula": "-" * 398 + "7"}])
    assert "Total 7" in mira.open("/forms/f/fill").text


def test_a_new_question_never_takes_a_removed_ones_answers(visit):
    rows = {
        "id": "cups",
        "type": "group",
        "label": "Cups",
        "fields": [{"id": "a", "label": "A"}, {"id": "b", "label": "B"}],
    }
    mira = visit([SIZE, {"id": "note", "label": "Note"}, rows], **MINE)
    receive(mira, size="Small", cups=[{"b": "old"}])
    mira.world.act("forms.save_draft", {"form_id": "f", "answers": {"note": "unsent"}})
    for path, label, place in (("size", "Size", {}), ("note", "Note", {}), ("cups.b", "B", {"group_id": "cups"})):
        mira.world.act("forms.remove_field", {"form_id": "f", "field_id": path})
        added = mira.world.act("forms.add_field", {"form_id": "f", "field": {"label": label}, **place})["result"]
        assert added["id"] == f"{label.lower()}_2"


def test_conditions_lists_defaults_and_rules_follow_a_renamed_option(visit):
    size = SIZE | {"default": "Large", "options": ["Small", {"value": "Large", "price": 3}]}
    lid = {"id": "lid", "type": "dropdown", "label": "Lid", "depends_on": "size", "options_by": {"Large": ["Flat"]}}
    other = {
        "id": "other",
        "label": "Other",
        "checks": [{"if": {"field": "other", "equals": "Large"}, "message": "No"}],
    }
    rule = {"when": {"not": {"field": "size", "one_of": ["Large"]}}, "outcome": "rejected"}
    mira = visit([size, WHY, lid, other], rules=[rule], **MINE)
    receive(mira, size="Large")
    mira.open("/manage/f/questions/size")
    assert mira.post({"options": "Small\nLarger\nVast"}).response.status_code == 200
    fields = mira.table("forms")[0]["pages"][0]["fields"]
    assert (fields[0]["options"], fields[0]["default"]) == (
        ["Small", {"value": "Larger", "price": 3}, "Vast"],
        "Larger",
    )
    assert (fields[1]["show_if"]["equals"], list(fields[2]["options_by"]), fields[3]) == ("Larger", ["Larger"], other)
    assert mira.world.state("forms")["hidden"]["rules"][0]["when"]["not"]["one_of"] == ["Larger"]
    assert mira.table("submissions")[0]["answers"] == {"size": "Large"}
    mira.open("/manage/f/questions/size")
    assert "Not saved" in mira.post({"options": "Small\nVast"}).text


def test_renaming_reaches_into_rows_and_grids_and_frees_no_seats(visit):
    grid = {"id": "grid", "type": "grid", "label": "Grid", "rows": ["Food"], "options": ["Bad", "Good"]}
    seats = {"id": "talk", "type": "choice", "label": "Talk", "options": [{"value": "Keynote", "capacity": 1}]}
    rows = {"id": "cups", "type": "group", "label": "Cups", "fields": [SIZE, WHY]}
    tests = [{"field": "grid.Food", "equals": "Bad"}, {"field": "cups", "any_row": WHY["show_if"]}]
    mira = visit([grid, seats, rows, {"id": "more", "label": "More", "show_if": {"any": tests}}], **MINE)
    receive(mira, talk="Keynote")
    edits = {
        "grid": {"rows": "Meals", "options": "Poor\nGood"},
        "cups.size": {"options": "Small\nBig"},
        "talk": {"options": "Opening"},
    }
    for path, controls in edits.items():
        mira.open(f"/manage/f/questions/{path}")
        assert mira.post(controls).response.status_code == 200
    fields, big = mira.table("forms")[0]["pages"][0]["fields"], {"field": "size", "equals": "Big"}
    assert fields[3]["show_if"]["any"] == [{"field": "grid.Meals", "equals": "Poor"}, {"field": "cups", "any_row": big}]
    assert fields[2]["fields"][1]["show_if"] == big
    assert fields[1]["options"] == [{"value": "Keynote", "label": "Opening", "capacity": 1}]
