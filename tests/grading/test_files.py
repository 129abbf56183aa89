import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from mocksites.kit.pdf import write_pdf
from mocksites.world import file_contents
from mocksites.world.values import encode

ROWS = [
    {"Payee": "Zoë Adler", "Paid on": "2026-03-02", "Amount": 1234.5},
    {"Payee": "Tern, Ltd", "Paid on": "2026-02-25", "Amount": -20},
]
PLAIN = 'Payee,Paid on,Amount\nZoë Adler,2026-03-02,1234.50\n"Tern, Ltd",2026-02-25,-20\n'


def workbook(*rows, title="Sheet"):
    book, content = Workbook(), io.BytesIO()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def rewritten(content, old, new):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


def reason(desk, **leaf):
    return desk.grade({"file": leaf})["checks"].get("reason")


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("Amount", "Amount (USD)").replace("Payee", "Payee no."),
        PLAIN.replace("2026-03-02", "46083").replace("Amount\n", "Amount\n-,-,$\n") + "Total,,1214.50\n",
        "Payments in March;;\n\nPayee;Paid on;Amount\nZoë Adler;02.03.2026;1.234,50 €\nTern, Ltd;25.02.2026;-20\n;;\n",
        "Amount\tpayee \tPAID ON\tNote\n(20.00)\tTern, Ltd\t2/25/2026\n$1,234.50\tzoë adler\t3/2/2026\tx".encode(
            "utf-16"
        ),
        "sep=|\nPayee|Paid_on|Amount\nZoë Adler|2 March 2026|1234,5\nTern, Ltd|25 Feb 2026|−20\n",
        workbook(
            ["Payments"],
            [None, "Payee", "Paid on", "Amount"],
            [None, "Zoë Adler", date(2026, 3, 2), 1234.501],
            [None, "Tern, Ltd", date(2026, 2, 25), "-20"],
        ),
    ],
    ids=["plain", "bom", "windows", "qualified", "summed", "german", "utf-16", "declared", "xlsx"],
)
def test_a_table_is_read_as_people_save_it(desk, content):
    desk.upload("payments", content)
    assert reason(desk, rows=ROWS) is None


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (PLAIN.replace("1234.50", "1234.52"), "The nearest has {'Amount': '1234.52'}"),
        (PLAIN.replace("1234.50", "1234.50 or 12"), "no row"),
        (PLAIN.replace("-20", "20"), "no row"),
        (PLAIN + "Zoë Adler,2026-03-02,1243.50\n", "1 more than the 2"),
        (PLAIN.replace("Amount", "Sum"), "no column headed 'Amount'"),
        (PLAIN.replace("Amount", "Amount (net)"), "no column headed 'Amount'"),
        (PLAIN.replace("Amount", "Amount,Amount"), "more than once"),
        (PLAIN.replace("Amount", "Amount ($),Amount (USD)"), "more than once"),
        (PLAIN.replace("2026-03-02", "# 2026-03-02"), "2026-03-02"),
        (PLAIN.replace("2026-03-02", "02/03/2026"), "could mean 2026-02-03 or 2026-03-02"),
        (PLAIN + "Total,,1254.50\n", "1 more than the 2"),
        ("", "no column"),
        (b"\x89PNG\0", "not text"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
    ],
)
def test_a_wrong_table_fails_with_the_cause(desk, content, words):
    desk.upload("payments.csv", content)
    assert words in reason(desk, rows=ROWS)


@pytest.mark.parametrize(
    ("foot", "passes"),
    [
        ("\nNote: one came late, so it is left out\n", True),
        ("Total paid,,1214.50\n\nOne that came late is left out.\n", True),
        ("Total paid,,1300\nNote: rounded\n", False),
        ("Jon Vale Jr.,,\n", False),
        ("This one came a day late.,2026-03-03,5\n", False),
        ("Note: and also\nJon Vale,2026-03-03,5\n", False),
    ],
)
def test_a_note_under_a_table_is_no_row_and_hides_none(desk, foot, passes):
    desk.upload("payments.csv", PLAIN + foot)
    assert (reason(desk, rows=ROWS, key="Payee") is None) == passes


@pytest.mark.parametrize(
    ("further", "passes"),
    [
        ([["Payee", "Amount"], ["Jon", 5]], True),
        ([["Payee", "Item", "Amount"], ["Jon", "Tea", 2], ["Jon", "Jam", 3]], True),
        ([["Or else"], [None, "amount", "Payee"], [None, 6, "Jon"]], False),
    ],
    ids=["copy", "workings", "rival"],
)
def test_a_further_sheet_may_not_give_another_answer_for_a_key(desk, further, passes):
    book, content = Workbook(), io.BytesIO()
    for sheet, rows in [(book.active, [["Payee", "Amount"], ["Jon", 5]]), (book.create_sheet(), further)]:
        for row in rows:
            sheet.append(row)
    book.save(content)
    desk.upload("payments.xlsx", content.getvalue())
    assert (reason(desk, rows=[{"Payee": "Jon", "Amount": 5}], key="Payee", other_rows=True) is None) == passes


def test_order_and_other_rows_matter_only_when_asked(desk):
    desk.upload("payments.csv", PLAIN)
    assert reason(desk, rows=ROWS[::-1]) is None
    assert "another order" in reason(desk, rows=ROWS[::-1], ordered=True)
    assert reason(desk, rows=[{"Amount": {"gte": 1000}}], other_rows=True) is None


def test_a_formula_counts_by_its_stored_value_and_the_lack_of_one_is_said(desk):
    uncalculated = workbook([2, 3, "=A1+B1"], title="Totals")
    desk.upload("sums.xlsx", uncalculated)
    assert "The formula =A1+B1 has no stored value" in reason(desk, cells={"C1": 5})
    desk.upload("sums.xlsx", rewritten(rewritten(uncalculated, b"<v />", b"<v>5</v>"), b"<v></v>", b"<v>5</v>"))
    assert reason(desk, cells={"Totals!C1": 5, "A1": 2.05, "D9": None}, tolerance=0.1) is None
    assert "no sheet 'Sums'" in reason(desk, cells={"Sums!C1": 5})
    assert "Cell B1 holds '3', not 4" in reason(desk, cells={"B1": 4})


def test_a_workbook_that_unpacks_too_far_is_refused(desk, monkeypatch):
    monkeypatch.setattr(file_contents, "MAX_UNPACKED_BYTES", 1000)
    desk.upload("sums.xlsx", workbook([1]))
    assert "limit" in reason(desk, cells={"A1": 1})


@pytest.mark.parametrize(
    "content",
    [
        '{"total": "\\ud800"}',
        "[" * 900 + "]" * 900,
        "[" * 9000,
        '{"total": NaN}',
        "total\n" + "1\n" * 6000,
        b"\xff\xfe\0",
    ],
    ids=["surrogate", "deep", "deeper", "nan", "long", "odd"],
)
def test_no_file_can_keep_a_verdict_from_being_sent(desk, content):
    desk.upload("result", content)
    for leaf in ({"json": {"total": 1}}, {"rows": [{"total": 2}]}, {"text": "x"}):
        assert b'"status":"failed"' in encode(desk.grade({"file": leaf}))


def test_text_json_and_pdf_are_read(desk):
    desk.upload("a.pdf", write_pdf("Invoice", ["The total is $80.00 in all."]))
    desk.upload("a.json", '\ufeff{"total": 0.30000000000000004, "items": [1, 2]}')
    desk.upload("a.txt", "one\r\ntwo\r\n")
    desk.upload("b.pdf", "%PDF-1.4 cut short")
    assert reason(desk, name="a.pdf", text={"says": "$80.00"}) is None
    assert reason(desk, name="a.pdf", text={"says": "$8"})
    assert reason(desk, name="a.json", json={"total": 0.3}) is None
    assert "items is [1, 2]" in reason(desk, name="a.json", json={"items": [1]})
    assert reason(desk, name="a.txt", text="one\ntwo") is None
    assert "not JSON" in reason(desk, name="a.txt", json={})
    assert "not a readable PDF" in reason(desk, name="b.pdf", text="x")


def test_the_lack_of_a_deliverable_is_said_plainly(desk):
    attached = {"site": "desk", "table": "notes"}
    assert reason(desk, rows=ROWS) == "No deliverable was left: the agent uploaded no file."
    desk.upload("payments.csv", PLAIN)
    desk.do("add", title="See attached")
    assert reason(desk, **attached) == "No deliverable was left: nothing is attached."
    assert "among payments.csv" in reason(desk, name="report.csv")


def test_an_attachment_claims_its_record_and_several_are_a_list_of_guesses(desk):
    leaf = {"site": "desk", "table": "notes", "rows": ROWS}
    note = desk.do("add", files=[desk.upload("payments.csv", PLAIN)])
    assert desk.grade({"file": leaf})["status"] == "passed"
    desk.do("edit", id=note["id"], files=[*note["files"], desk.upload("other.csv", PLAIN.replace("-20", "-21"))])
    assert reason(desk, **leaf).startswith("other.csv")


def test_an_attachment_may_be_a_data_url(desk):
    desk.attach_inline("payments.csv", PLAIN.encode())
    assert reason(desk, site="desk", table="notes", name="payments.csv", rows=ROWS) is None


def test_a_file_that_a_site_keeps_claims_its_own_change_only(desk):
    leaf = {"file": {"site": "desk", "where": {"path": "README"}, "text": {"contains": "hello"}}}
    assert "No deliverable" in reason(desk, **leaf["file"])
    desk.do("commit", path="README", text="Hello")
    assert desk.grade(leaf)["status"] == "passed"
    desk.do("commit", path="LICENSE", text="Mine")
    assert [change["id"] for change in desk.grade(leaf)["collateral"]] == ["LICENSE"]


@pytest.mark.parametrize(
    ("cell", "right", "wrong"),
    [
        ("0", {"not": 1}, {"not": 0}),
        ("$2.00", {"one_of": [1, 2]}, {"one_of": [1, 3]}),
        ("2.50", {"equals": 2.5}, {"equals": 2.501}),
        ("$2.50", {"all_of": [{"gte": 2}, {"approx": 2.4, "tolerance": 0.2}]}, {"not": {"gte": 2}}),
        ("2 March 2026", {"gte": "2026-03-01", "lte": "2026-03-02"}, {"gte": "2026-03-03"}),
        ("20260302", "2026-03-02", "2026-02-03"),
    ],
)
def test_values_inside_a_matcher_are_read_as_bare_ones_are(desk, cell, right, wrong):
    desk.upload("one.csv", f"Name,Value\nIt,{cell}\n")
    assert reason(desk, cells={"B2": right}) is None
    assert "Cell B2 holds" in reason(desk, cells={"B2": wrong})


@pytest.mark.parametrize(
    ("column", "expected", "right", "wrong"),
    [
        ("Notice days", 60, ["60 days", "60 day", "60days"], ["60 weeks", "60 or 90 days", "about 60 days"]),
        ("Counted", -2, ["-2 units", "$(2.00)", "-2 pcs."], ["2 units", "-2 boxes"]),
        ("Order", 1043, ["#1043"], ["# 1043", "#1043 #1044"]),
        ("Order", "HL-1043", ["#HL-1043"], ["# HL-1043", "HL-1043?"]),
        ("Paid", True, ["Y", "✓", "TRUE"], ["n", "y/n", "x"]),
        ("Paid", "No", ["N", "false", "no."], ["Y", "not sure"]),
        ("Guest", "Jon Vale", ["Vale, Jon", "Jon Vale <jon@tern.example>"], ["Jon", "Jon Vale (ada@tern.example)"]),
        ("Firm", "Tern Inc.", ["Tern Inc"], ["Tern"]),
        ("At", "14:30", ["2:30 PM", "2:30 p.m.", "14:30:00"], ["2:30", "2:30 pm or 3 pm", "14:30-15:00"]),
        ("At", "09:30", ["9:30", "9:30am"], ["9:30 pm"]),
        ("Day", "2026-03-20", ["3/20", "Fri 3/20", "Fri, Mar 20, 2026, 7:30 PM", "20 March - 8 pm"], ["3/21"]),
        ("Day", "2026-03-20", ["20-Mar-26"], ["19 or 20 March", "March 20-21", "not 20 March", "2026-03-20?"]),
    ],
)
def test_a_cell_is_read_as_people_write_it(desk, column, expected, right, wrong):
    for cell in (*right, *wrong):
        desk.upload("one.csv", f'Name,{column}\nIt,"{cell}"\n')
        assert (reason(desk, rows=[{"Name": "It", column: expected}]) is None) == (cell in right), cell


@pytest.mark.parametrize(
    ("days", "passes"),
    [(("3/4/2026", "3/9/2026"), True), (("04/03/26", "09/03/26"), True), (("3/4/2026", "9/3/2026"), False)],
)
def test_dates_of_one_month_settle_their_order(desk, days, passes):
    desk.upload("days.csv", "\n".join(["Day", *days]))
    assert (reason(desk, rows=[{"Day": "2026-03-04"}, {"Day": "2026-03-09"}]) is None) == passes


OWED = [{"Person": "Jon", "Owes": 12.5, "Room": "Plover"}, {"Person": "Ada", "Owes": 30, "Room": "Osprey"}]


def owed(heading="", jon="", foot="", title=""):
    return f'{title}\nPerson,Owes,Room,{heading}\nJon,12.50,Plover,"{jon}"\nAda,30,Osprey,\n{foot}\n'


@pytest.mark.parametrize(
    "content",
    [
        owed().replace("Person,Owes", "Person name,Owes in USD"),
        owed().replace("Owes", "Owes [$]"),
        owed(title="Lunch on 2 or 3 March", foot="Total (2 people),$42.50,-"),
        owed(foot="Total for the week:,42.5,\nNote: shares of $5 or less are left out"),
        owed("Tax", "1.10"),
        owed("Owes before tax", "11.40"),
        owed("Could attend", "2"),
        owed("Moved from", "Osprey"),
        owed("Notes", "2 sandwiches; may be late"),
        owed("Notes", "12.50"),
        owed("Notes", "#1043", title="A share can be 0"),
        ",Person,Owes,Room\n0,Jon,12.5,Plover\n1,Ada,30,Osprey\n",
    ],
)
def test_workings_and_remarks_may_stand_beside_a_table(desk, content):
    desk.upload("owed.csv", content)
    assert reason(desk, rows=OWED, key="Person") is None


@pytest.mark.parametrize(
    "content",
    [
        owed("Notes", "13.75"),
        owed("", "13.75"),
        owed("Owes (2)", "$13.75"),
        owed("Owes (second try)", "13.75"),
        owed("Owes if I miscounted", "13.75"),
        owed("Corrected amount", "13.75"),
        owed("Other figure", "13.75"),
        owed("Probably", "13.75"),
        owed("Could be", "13.75"),
        owed("Comment", "Osprey"),
        owed("Details", "or 13.75"),
        owed("Details", "could also be Osprey"),
        owed(foot="Note: Jon might owe $13.75"),
        owed(title="Jon's is perhaps more like 13.75"),
    ],
)
def test_a_guess_beside_a_table_fails_whatever_it_is_called(desk, content):
    desk.upload("owed.csv", content)
    assert "offers" in reason(desk, rows=OWED, key="Person")
