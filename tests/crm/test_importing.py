"""Importing files as people save them."""

import io
from datetime import date

import pytest
from openpyxl import Workbook

DEALS = [
    ("Roof, north", 1250.5, "2026-03-31T00:00:00.000Z", "Proposal"),
    ("Café", 12000, "2026-04-02T00:00:00.000Z", "Closed Won"),
]


def workbook():
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Deals")
    for row in (
        ["Deal", "Value", "Closes", "Stage"],
        ["Roof, north", 1250.5, date(2026, 3, 31), "Proposal"],
        ["Café", 12000, 46114, "Closed Won"],
    ):
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.fixture
def run(site, do):
    def imported(kind, content, **options):
        (upload,) = site.post("/api/files", files={"files": ("list.csv", content)}).json()
        job = do("start_import", kind=kind, file=upload["filename"])
        return do("run_import", import_id=job["importId"], **options)

    return imported


def reasons(job):
    return {one["row"]: one["reason"] for one in job["refused"]}


@pytest.mark.parametrize(
    "content",
    [
        'Name,Amount,Close date,Stage\n"Roof, north",1250.50,2026-03-31,Proposal\n'
        "Café,12000,2026-04-02,Closed Won".encode(),
        "Deals;;\r\n\r\nNAME;Amount (USD);close_date;Stage;\r\nRoof, north;1.250,50;31.03.2026;proposal;\r\n;;;;\r\n"
        "Café;12.000;02.04.2026;closed won;\r\n".encode("cp1252"),
        "Stage\tDeal\tValue\tCloses\nProposal\tRoof, north\t$1,250.50\t3/31/26\n"
        "Closed Won\t Café \t$12,000\t4/2/26\n".encode("utf-16"),
        workbook(),
    ],
    ids=["plain", "continental", "unicode text", "workbook"],
)
def test_a_table_is_the_same_however_it_was_saved(run, table, content):
    assert run("opportunities", content)["refused"] == []
    assert [(one["name"], one["amount"], one["closeDate"], one["stage"]) for one in table("opportunities")] == DEALS


def test_each_refused_row_is_named_with_its_cause_and_the_rest_go_in(run, add, table, site):
    add("leads", email="jon@tern.example")
    lines = [
        "Our visitors",
        "Name,Company,Email,Rating",
        '"de Vries, Ada",Wren,Ada <ADA@wren.example>,hot',
        "Bo Lind,,bo@wren.example,",
        "Cy Moss,Wren,cy.wren.example,Tepid",
        "Jon Vale,Tern,JON@tern.example,",
        "Ada Again,Wren,ada@wren.example,",
        "Di Nash,Wren, Inc.,di@wren.example,Hot",
        "Exported on Monday",
    ]
    job = run("leads", "\n".join(lines))
    said = {4: "Company: This field is required", 5: "Email “cy.wren.example”", 6: "“Jon Vale” has this email"}
    said |= {7: "Row 3 has the same email", 8: "more cells", 9: "a note"}
    assert reasons(job).keys() == said.keys() and all(said[row] in reason for row, reason in reasons(job).items())
    assert "Rating “Tepid”: Use one of Hot" in reasons(job)[5]
    assert [(one["lastName"], one["email"], one["rating"]) for one in table("leads")[1:]] == [
        ("de Vries", "ada@wren.example", "Hot")
    ]
    mended = site.get(f"/import/{job['importId']}/refused.csv").text.replace("Bo Lind,,", "Bo Lind,Wren,")
    assert len(run("leads", mended)["created"]) == 1


def test_what_could_mean_two_things_is_refused_until_the_user_says(run, table):
    content = "Name;Amount;Close date\nRoof;1.250;02/03/2026"
    (reason,) = reasons(run("opportunities", content)).values()
    assert "1.250 or 1250" in reason and "2026-02-03 or 2026-03-02" in reason
    run("opportunities", content, decimal_mark=",", date_order="dmy")
    assert [(one["amount"], one["closeDate"][:10]) for one in table("opportunities")] == [(1250, "2026-03-02")]


def test_an_update_leaves_the_fields_of_blank_cells_alone(run, add, table):
    add("leads", email="jon@tern.example", title="Buyer")
    run("leads", "Email,Title,Status\njon@tern.example,,Working", existing="update")
    assert [(one["title"], one["status"]) for one in table("leads")] == [("Buyer", "Working")]


def test_an_export_comes_back_as_it_was(run, do, add, table, site):
    key = add("leads", company="=Tern", phone="+1 916 555 0100", revenue=10.5)
    (before,) = table("leads")
    content = site.get("/export/leads.csv", params={"cols": ["company", "phone", "revenue", "ownerId"]}).content
    do("delete", kind="leads", ids=[key])
    run("leads", content)
    assert {**table("leads")[0], "leadId": key} == before


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "It is empty"),
        (b"%PDF-1.4", "It is a PDF"),
        (b"Name\n", "no rows"),
        (b"Name\n" + b"x\n" * 1001, "1,001 rows"),
        (b'Name,Notes\nTern,"Two\nlines"\nWren,Call\0 back\n', "Row 3, column 2 has a NUL byte"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "It is not text, a PDF or an xlsx workbook"),
    ],
    ids=["empty", "pdf", "headings", "long", "nul", "picture"],
)
def test_a_file_that_is_no_table_is_refused_beside_its_field(site, table, content, said):
    page = site.post("/import", data={"kind": "accounts"}, files={"file": ("list.csv", content)})
    assert page.status_code == 422 and said in page.text and table("imports") == []
