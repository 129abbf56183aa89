"""OSWorld's `insurance-claim`, held to its documented shape."""

import re

import httpx
import pytest

from tests.forms.conftest import Visitor

PERSON = {
    "insured-name": "Ada Vale",
    "id-number": "X1234567",
    "phone": "+1 202 555 0143",
    "accident-time": "2031-05-04",
}
PAYEE = {"payee-name": "Ada Vale", "payee-phone": "2025550143", "bank-card": "6222 0212 3456 789"}
USUAL = {"applicantType": "self", "payeeType": "self", "agreement": True}
USUAL |= {"id-type": "national-id", "common-severity": "minor", "account-relationship": "self"}
ILLNESS = {"accident-situation": "ordinary-illness", "illness-hospital": "Northbank", "illness-summary": "Flu"}
FEES = {"medication-fee": "120.5", "examination-fee": "80", "service-fee": "9.25"}
BILL = ("bill.pdf", b"%PDF-1.4", "application/pdf")


@pytest.fixture
def harness(client, request):
    """Upstream's harness, on upstream's host, with the state that upstream starts from."""
    host = httpx.URL(client.create({}).url("forms")).netloc.decode().replace("forms.", "insurance-claim.", 1)
    name = re.sub(r"\W", "", request.node.name)[-60:]
    options = {"headers": {"Host": host, "Cookie": f"user_id={name}"}, "trust_env": False, "timeout": 60}

    class Harness(httpx.Client):
        def send(self, request, **options):
            # httpx drops a cookie header when it follows a redirect by itself.
            answer = super().send(request, **options | {"follow_redirects": False})
            return self.get(answer.headers["Location"]) if answer.is_redirect else answer

    with Harness(base_url=client.url, **options) as opened:
        opened.put("/api/state", json={"data": {"current_claim": None, "submitted_claims": []}}).raise_for_status()
        yield opened


def data(harness):
    return harness.get("/api/state").json()["state"]["data"]


def by_id(form_data):
    return {key.replace("-", "_"): value for key, value in form_data.items()}


def test_the_three_steps_write_the_draft_and_the_claim_where_upstream_does(harness):
    visitor = Visitor(None, harness)
    assert "Claim details" in visitor.open("/").text and "All forms" not in visitor.screen.text
    visitor.answer("stay", accident_situation="traffic-accident")
    visitor.answer("stay", traffic_location="Pier St", accident_situation="ordinary-illness")
    visitor.answer("stay", **by_id(ILLNESS | PERSON), patientType="outpatient", agreement="on")
    visitor.answer(**by_id(FEES))
    first = {**USUAL, **PERSON, **ILLNESS, **FEES, "patientType": "outpatient", "outpatient-total": "209.75"}
    first |= {"incident": "ordinary-illness", "traffic-location": "Pier St"}
    draft = data(harness)["current_claim"]
    assert (draft["formData"], draft["uploadedFiles"], draft["currentStep"]) == (first, [], 2)

    assert visitor.open("/").response.url.path.endswith("/fill/payee")
    visitor.answer(**by_id(PAYEE) | {"bank_card": "622202123456789"})
    assert visitor.answer("submit").errors == {"documents": "Upload a file."}
    visitor.post(files={"a.documents": BILL}, do="submit")
    state = data(harness)
    [claim] = state["submitted_claims"]
    [file] = claim["uploadedFiles"]
    assert state["current_claim"] is None and claim["formData"] == first | PAYEE
    assert re.fullmatch(r"claim-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", claim["id"])
    assert claim["timestamp"] == claim["submittedAt"] and claim["timestamp"].endswith("Z")
    stored = f"{file['id']}__bill.pdf"
    named = {"id": file["id"], "name": "bill.pdf", "originalName": "bill.pdf", "filename": stored}
    assert file == {**named, "size": 8, "type": "application/pdf", "url": f"/api/files/{stored}"}
    assert harness.get(file["url"]).content == BILL[1]
    assert "Your reference is" in visitor.open("/success.html").text
    assert harness.put("/api/state", json={"data": state}).status_code == 200


@pytest.mark.parametrize(
    ("branch", "totals"),
    [
        ({"accident-situation": "common-accident", "common-service-fee": "5"}, {"common-total": "5.00"}),
        ({"accident-situation": "traffic-accident", "traffic-motor": "no", "traffic-police-report": "77"}, {}),
        ({**ILLNESS, "patientType": "inpatient", "inpatient-total": "1200"}, {}),
    ],
)
def test_the_routes_keep_a_draft_and_append_claims(harness, branch, totals):
    files = harness.post("/api/files", files={"files": BILL}).json()
    form_data = {**USUAL, **PERSON, **PAYEE, **branch, **totals, "incident": branch["accident-situation"]}
    body = {"formData": form_data, "uploadedFiles": files, "currentStep": 3}
    draft = harness.put("/api/claims/draft", json=body).json()["current_claim"]
    assert (draft["formData"], draft["currentStep"], draft["uploadedFiles"][0]["id"]) == (form_data, 3, files[0]["id"])
    for _ in range(2):
        harness.post("/api/claims", json=body).raise_for_status()
    workspace = harness.get("/api/claims/workspace").json()
    assert [claim["formData"] for claim in workspace["submitted_claims"]] == [form_data] * 2
    assert workspace["current_claim"] is None


def test_a_faulty_claim_is_refused_with_its_fields(harness):
    refused = harness.post("/api/claims", json={"formData": {**PERSON, "phone": "12"}})
    assert refused.status_code == 422 and all(name in refused.text for name in ("phone", "agreement", "documents"))
    assert "insured-name" in harness.put("/api/claims/draft", json={"formData": {"insured_nam": "Ada"}}).text
    assert data(harness) == {"current_claim": None, "submitted_claims": []}


def test_a_given_draft_is_taken_up_and_given_claims_are_kept(harness):
    draft = {"formData": PERSON | PAYEE | {"odd": []}, "uploadedFiles": [None], "currentStep": 2}
    harness.put("/api/state", json={"data": {"current_claim": draft, "submitted_claims": [{"id": "claim-0"}]}})
    visitor = Visitor(None, harness)
    assert visitor.open("/").value("a.payee_name") == ["Ada Vale"]
    visitor.answer("back", payee_name="Jon Vale")
    state = data(harness)
    assert state["current_claim"]["formData"] == USUAL | PERSON | PAYEE | {"payee-name": "Jon Vale", "agreement": False}
    assert state["submitted_claims"] == [{"id": "claim-0"}]


def test_the_directory_does_not_list_it_and_an_unasked_claim_is_no_courtesy(client, http):
    world = client.create({"sites": {"forms": {"seed": "empty"}}})
    forms = http(world, "forms")
    assert "Evergreen" not in forms.get("/").text
    files = forms.post("/api/files", files={"files": BILL}).json()
    form_data = {**USUAL, **PERSON, **PAYEE, "accident-situation": "traffic-accident"}
    forms.post("/api/claims", json={"formData": form_data, "uploadedFiles": files}).raise_for_status()
    assert "Claim for an accident or illness" in forms.get("/submissions").text
    verdict = world.grade("done", expect={"answer": {"infeasible": False}}, allow=[{"courtesies": True}])
    assert [change["table"] for change in verdict["collateral"]] == ["submissions"]
