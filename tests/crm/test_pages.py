"""The pages, over HTTP."""

from decimal import Decimal

import pytest
from bs4 import BeautifulSoup

from mocksites.kit import read_sheets
from mocksites.kit.pdf import write_pdf
from mocksites.sites.crm.kinds import KINDS
from mocksites.sites.crm.summaries import groupings

ODD = {"status": "Nurturing", "createdDate": "soon", "ownerId": [], "amount": "1e999", "employees": {}, "phone": "n/a"}
ODD |= {"firstName": "<b>Jon", "name": 5, "closeDate": "2026-04-01T14:30:00Z", "accountId": "gone", "extra": {"a": 1}}
SPARSE = {name: [{**ODD, kind.key: "a/b"}, {kind.key: 7, "firstName": "<b>Jon"}, {}] for name, kind in KINDS.items()}
SPARSE |= {"chatterPosts": [{"postId": 1, "comments": [None, {}], "likes": 3}], "files": [{"fileId": "f"}]}
SPARSE |= {"dashboards": [{"dashboardId": "d", "chartType": "pie"}], "users": [{"userId": "u"}], "following": ["x"]}


def rows(page):
    assert page.status_code == 200
    found = BeautifulSoup(page.text, "html.parser").select("main tbody tr")
    return [[" ".join(cell.text.split()) for cell in row.select("td:not(.kit-select)")] for row in found]


def fields_of(page, form):
    """What a browser would send of a form that nobody has touched."""
    sent = {}
    for control in BeautifulSoup(page.text, "html.parser").find(id=form).select("[name]"):
        chosen = control.select_one("[selected]") or control.select_one("option") or control
        sent[control["name"]] = chosen.get("value", control.text.removeprefix("\n"))
    return sent


def test_a_sparse_document_shows_on_every_page_and_a_save_changes_only_what_was_typed(client, http):
    world = client.create({"sites": {"crm": {"data": SPARSE}}})
    site = http(world, "crm")
    paths = ["/", "/board", "/calendar", "/chatter", "/files", "/files/show/f", "/dashboards", "/dashboards/show/d"]
    paths += ["/reports", "/people", "/people/u", "/search?q=jon", "/convert/7", "/duplicates/leads"]
    paths += ["/merge/contacts?ids=7&ids=a/b", "/export/opportunities.xlsx"]
    forms = ("/{}", "/{}/a/b", "/{}/7?tab=history", "/edit/{}/a/b", "/reports/build/{}?groupBy=createdDate")
    for path in [*paths, *(form.format(name) for name in KINDS for form in forms)]:
        page = site.get(path)
        assert page.status_code == 200 and "<b>Jon" not in page.text, path
    typed = fields_of(site.get("/edit/opportunities/a/b"), "record") | {"nextStep": "Call", "stage": "Proposal"}
    typed["ownerId"] = "u"
    assert site.post("/edit/opportunities/a/b", data=typed).status_code == 200
    saved = world.query("crm", "$.opportunities[0]")[0]
    assert {name: saved[name] for name in ODD} == {**ODD, "ownerId": "u"} and saved["nextStep"] == "Call"


def test_a_bulk_edit_reaches_all_that_match_and_no_others(site, add, table):
    for size in range(1, 15):
        add("leads", employees=size)
    sent = {"ids_all": "1", "do": "edit", "rating": "Hot", "status": ""}
    page = site.post("/bulk/leads?employees_from=3&per_page=10", data=sent)
    assert "Updated 12 leads." in page.text and len(rows(page)) == 10
    assert [(one["rating"], one["status"]) for one in table("leads")] == [("Warm", "New")] * 2 + [("Hot", "New")] * 12


def test_a_refused_cell_comes_back_open_with_what_was_typed(site, add, table):
    key = add("opportunities", amount=5)
    page = site.post(f"/opportunities?edit=amount.{key}", data={"_form": "inline", "amount": "lots"})
    assert page.status_code == 422 and 'value="lots"' in page.text and "Enter an amount" in page.text
    site.post(f"/opportunities?edit=amount.{key}", data={"_form": "inline", "amount": "1,200"})
    assert table("opportunities")[0]["amount"] == 1200


def test_a_form_tells_namesakes_apart(site, add):
    for name in ("Tern", "Wren"):
        add("contacts", accountId=add("accounts", name=name))
    options = BeautifulSoup(site.get("/new/cases").text, "html.parser").select("[name=contactId] option")
    assert [one.text for one in options] == ["None", "Jon Vale (Tern)", "Jon Vale (Wren)"]


def test_a_saved_view_keeps_its_filters_and_columns(site, add):
    add("leads", city="Austin", rating="Hot"), add("leads", city="Tacoma")
    site.post("/leads?rating=Hot&cols=city&status=", data={"_form": "save-view", "name": "Hot towns"})
    link = BeautifulSoup(site.get("/leads").text, "html.parser").find("a", string="Hot towns")
    page = site.get(link["href"])
    assert rows(page) == [["Jon Vale", "Austin"]] and "<h1>Hot towns</h1>" in page.text
    assert '<table class="kit-table records"' in page.text


@pytest.mark.parametrize("group", groupings(KINDS["opportunities"]))
def test_a_report_adds_up_to_its_records_however_it_is_grouped(client, http, group):
    world = client.create()
    asked = {"groupBy": group, "splitBy": "type", "measure": "total:amount", "amount_from": "10,000"}
    content = http(world, "crm").get("/reports/build/opportunities.csv", params=asked).content
    total = sum(Decimal(cell) for row in read_sheets(content)[0].rows[1:] for cell in row[1:])
    assert total == sum(world.query("crm", "$.opportunities[?@.amount >= 10000].amount")) > 0


def test_a_report_is_saved_shown_on_a_dashboard_and_taken_off_it_when_deleted(site, do, add, table):
    add("opportunities", amount=10.1), add("opportunities", amount=20.2), add("opportunities", stage="Closed Lost")
    sent = {"do": "save", "name": "Mean", "groupBy": "stage", "measure": "average:amount", "stage": "Prospecting"}
    wrong = site.post("/reports/build/opportunities", data={**sent, "amount_from": "lots"})
    assert wrong.status_code == 422 and 'value="lots"' in wrong.text
    assert rows(site.post("/reports/build/opportunities", data=sent)) == [["Prospecting", "$15.15"], ["All", "$15.15"]]
    key = table("reports")[0]["reportId"]
    assert "$15.15" in site.post("/dashboards", data={"_form": "dashboard", "name": "Mine", "reportIds": key}).text
    do("delete_report", report_id=key)
    assert table("dashboards")[0]["reportIds"] == []


def test_a_file_is_sent_only_as_what_it_is(site, do):
    (upload,) = site.post("/api/files", files={"files": ("terms.pdf", content := write_pdf("Terms", ["Pay."]))}).json()
    key = do("add_file", file=upload["filename"])["fileId"]
    assert site.get(f"/files/download/{key}").content == content
    assert site.get(f"/files/page/1/{key}").content.startswith(b"\x89PNG")
    assert [site.get(f"/files/{way}/{key}").status_code for way in ("page/2", "picture")] == [404, 404]
