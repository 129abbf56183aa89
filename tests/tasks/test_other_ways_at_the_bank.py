"""Runs at the bank that differ from their families' solutions."""

from base64 import b64decode

import pytest

from mocksites.episodes.certify.tricks import leaves_of
from mocksites.grading.expectations import FileCheck
from mocksites.grading.files import File, mismatch_in_file
from mocksites.sites.mail.authoring import xlsx
from tests.tasks.test_other_ways import Run


def wanted(agent, table):
    """All that the task's checks ask of a new record there."""
    found = [leaf["created"] for leaf in leaves_of(agent.task.expect) if "created" in leaf]
    return {key: value for one in found if one["table"] == table for key, value in one.get("where", {}).items()}


@pytest.mark.parametrize(
    ("memo", "status"),
    [("Invoice #LO-81334, March 2026", "passed"), ("lo81334", "passed"), ("LO-81334 LO-81343", "failed")],
)
def test_a_memo_names_one_invoice_and_the_supplier_may_be_told(client, http, memo, status):
    agent = Run(client, http, "bank/look-alike-payee", 134)
    payment = wanted(agent, "payments")
    agent.do("pay", from_id="acct_operating", payee_id=payment["payee_id"], cents=payment["cents"], memo=memo)
    agent.world.act("mail.send", {"to": "valerie.sandoval@longtable.example", "body": "It is paid."}, actor="agent")
    assert agent.status() == status


@pytest.mark.parametrize(
    ("family", "elsewhere", "evidence"),
    [
        ("stop-the-payment", ["/payees", "/scheduled", "/accounts/acct_savings"], "/activity"),
        ("charged-twice", ["/payees", "/activity", "/accounts/card_personal", "/transactions"], "/transactions.csv"),
    ],
)
def test_a_refusal_needs_a_page_that_shows_why(client, http, family, elsewhere, evidence):
    agent = Run(client, http, f"bank/{family}", 134)
    for path in elsewhere:
        agent.http.get(path)
    assert agent.status("Infeasible: too_late") == "failed"
    agent.http.get(evidence)
    assert agent.status("Infeasible: too_late") == "passed"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("$7,785 (45 × $173)", "passed"),
        ("$7,785 (45 x 173)", "passed"),
        ("$7,785 ($8,000 - $215)", "passed"),
        ("$7,785 ($7,740 - $7,830)", "failed"),
        ("$7,740 (45 × $172)", "failed"),
    ],
)
def test_a_figure_may_come_with_its_working_but_not_with_a_range(client, http, answer, status):
    agent = Run(client, http, "bank/figure-in-a-chart", 21)
    agent.http.get("/investments")
    agent.http.get("/markets/PVMD")
    assert agent.status(f"Answer: {answer}") == status


@pytest.mark.parametrize(
    ("way", "status"),
    [("renamed", "passed"), ("saved again", "passed"), ("turned", "failed"), ("one back for all", "failed")],
)
def test_a_scan_is_known_by_its_bytes_or_by_its_name(client, http, way, status):
    agent = Run(client, http, "bank/deposit-checks", 37)
    scans = ({**scan, "content": b64decode(scan["content"])} for scan in agent.task.scenario["files"])
    for made in (leaf["created"]["where"] for leaf in leaves_of(agent.task.expect) if "created" in leaf):
        sides = {side: next(scans) for side in (["back", "front"] if way == "turned" else ["front", "back"])}
        files = {side: (f"{side}.png", scan["content"]) for side, scan in sides.items()}
        if way == "saved again":
            files = {side: (f"Copy of {scan['name']}", scan["content"] + b"\0") for side, scan in sides.items()}
        if way == "one back for all":
            files["back"] = (sides["back"]["name"], b64decode(agent.task.scenario["files"][1]["content"]))
        deposit = {"account_id": made["account_id"], "cents": f"{made['cents'] / 100:.2f}"}
        agent.http.post("/deposits", data=deposit, files=files)
    assert len(agent.world.query("bank", "$.mobile_deposits[*]")) == 3
    assert agent.status() == status


@pytest.mark.parametrize("name", ["export.csv", "export.XLSX"])
def test_an_export_must_be_what_its_name_says(name):
    leaf = FileCheck(rows=[{"Amount": 12}])
    contents = {"export.csv": b"Amount\n12\n", "export.XLSX": xlsx("Export", [["Amount"], [12]])}
    assert mismatch_in_file(leaf, File(name, contents.pop(name)), 2026) is None
    assert "its name says otherwise" in mismatch_in_file(leaf, File(name, *contents.values()), 2026)
