import httpx
import pytest

ANSWERS = {
    "full_name": "Mira Okafor",
    "email": "mira@larkfield.example",
    "team_size": "6-10",
    "target_date": "2026-04-01",
    "focus": "automation",
}
ROUTE = "/api/forms/current/submissions"


def body(**changes):
    answers = [{"field_id": key, "value": value} for key, value in {**ANSWERS, **changes}.items()]
    return {"submitted_at": "2026-03-02T08:10:00Z", "answers": answers}


@pytest.fixture
def harness(client, request):
    host = httpx.URL(client.create({}).url("forms")).netloc.decode().replace("forms.", "formcraft.", 1)
    options = {"headers": {"Host": host}, "params": {"cookie": request.node.name}, "trust_env": False, "timeout": 60}
    with httpx.Client(base_url=client.url, **options) as opened:
        yield opened


def data(harness):
    return harness.get("/api/state").json()["state"]["data"]


@pytest.mark.parametrize("state", [None, {"other": {"kept": 1}}], ids=["seed", "bare"])
def test_the_default_form_takes_upstreams_five_answers(harness, state):
    harness.put("/api/state", json={"data": state}) if state else harness.get("/api/state")
    current = harness.get("/api/forms/current")
    assert [field["id"] for field in current.json()["form"]["pages"][0]["fields"]] == list(ANSWERS)
    assert "kept" not in current.text
    for name in ("Jon Vale", "Mira Okafor"):
        assert harness.post(ROUTE, json=body(full_name=name)).status_code == 200
    after = data(harness)
    assert after["form_response"]["answers"] == ANSWERS
    assert after["form_response"]["submitted_at"] == "2026-03-02T08:10:00Z"
    assert after.get("other") == (state or {}).get("other")


def test_the_default_form_takes_a_name_alone(harness):
    assert harness.post(ROUTE, json=body() | {"answers": body()["answers"][:1]}).status_code == 200
    assert data(harness)["form_response"]["answers"] == {"full_name": "Mira Okafor"}


def test_a_wrong_submission_is_a_4xx_that_names_the_cause(harness):
    data(harness)
    for wrong, cause in [
        (body(email="nobody"), "email: Enter an email"),
        (body(focis="x"), "Did you mean 'focus'"),
        ({"answers": {"full_name": "Mira"}}, "answers"),
        ({"answers": body()["answers"] * 2}, "answered twice"),
    ]:
        reply = harness.post(ROUTE, json=wrong)
        assert (reply.status_code, cause in reply.text) == (422, True)
    assert harness.post(ROUTE, content=b"{").status_code == 422
    assert "form_response" not in data(harness)


def test_the_page_writes_the_same_place_and_a_file_must_really_exist(visit):
    mira = visit([{"id": "name", "label": "Name"}, {"id": "scan", "type": "file", "label": "Scan"}], review=False)
    invented = {"field_id": "scan", "value": [{"name": "a.pdf", "filename": "a.pdf", "size": 1}]}
    assert mira.http.post(ROUTE, json={"answers": [invented]}).status_code == 422
    mira.open("/forms/f/fill")
    mira.answer("submit", name="Mira")
    assert mira.table("form_response")["answers"] == {"name": "Mira"}
