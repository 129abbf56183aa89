"""`mocksites judge` and its client, against a local fake of the endpoint."""

import json
from types import SimpleNamespace

import pytest

from mocksites.episodes.judges.rubrics import read_score
from mocksites.episodes.judges.verdicts import read_verdict
from mocksites.episodes.models import ChatModel, Unreadable
from mocksites.episodes.outages import Outage
from tests.chat_endpoint import ChatEndpoint, completion, in_turn, pictures_of, text_of

PASS, FAIL = '{"reason": "Looks done.", "verdict": "pass"}', '{"reason": "No star.", "verdict": "fail"}'


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    # Half a minute before 2026 began.
    monkeypatch.setattr(
        "mocksites.episodes.outages.time", SimpleNamespace(sleep=taken.append, time=lambda: 1_767_225_570)
    )
    return taken


def test_a_judge_is_measured_against_our_verdicts(keep, mocksites, tmp_path):
    replies = {"Jon Vale": PASS, "jon vale": FAIL, "Ada": PASS, "Bo": FAIL, "Cy": FAIL, "Di": "It passed, I think."}
    for number, answer in enumerate(replies):
        keep(tmp_path, "desk/star", f"near miss {number}", stars=True, answer=answer)
    keep(tmp_path, "desk/polite", "no truth")

    def reply(request):
        return next(said for answer, said in replies.items() if f'Its answer: "{answer}"' in text_of(request))

    with ChatEndpoint(reply) as endpoint:
        command = ["judge", tmp_path, "--endpoint", endpoint.url, "--model", "lab/judge", "--frames", 2]
        said = mocksites(*command, status=1)
        assert [len(pictures_of(request)) for request in endpoint.requests] == [2] * 6
        assert not any(word in json.dumps(endpoint.requests) for word in ("near miss", "near-miss", "Starred it"))
        # Ollama keeps the system's message whatever else it drops.
        assert all("Task: Star the message" in request["messages"][0]["content"] for request in endpoint.requests)
        result = json.loads((tmp_path / "judge-lab-judge.json").read_text())
        rates = [result[name]["value"] for name in ("accuracy", "false_pass_rate", "false_fail_rate")]
        assert (rates, result["skipped"]) == ([0.6, 0.333333, 0.5], 1)
        assert [one["episode"][-1] for one in result["disagreements"] + result["errors"]] == ["1", "2", "5"]
        assert "false pass desk/star/variant-0/near-miss-2  Looks done." in said

        replies["Di"] = FAIL
        assert "of 4 that failed" in mocksites(*command)
        assert len(endpoint.requests) == 7
    mocksites("report", tmp_path)
    assert "lab/judge as a judge" in (tmp_path / "report.html").read_text()


def test_a_rubric_is_scored_and_marked_model_labelled(keep, mocksites, tmp_path):
    folder = keep(tmp_path, "desk/polite", "one", stars=True, answer="Jon Vale")
    with ChatEndpoint(in_turn('{"score": 7}', '{"reason": "Curt.", "score": 0.5}')) as endpoint:
        command = ["judge", tmp_path, "--rubrics", "--endpoint", endpoint.url, "--model", "scorer"]
        assert "from 0 to 1" in mocksites(*command, status=1)
        assert folder.verdict()["status"] == "pending"
        mocksites(*command)
    assert '"starred": true' in text_of(endpoint.requests[0])
    assert "is polite" in endpoint.requests[0]["messages"][0]["content"]
    verdict = folder.verdict()
    assert (verdict["status"], verdict["score"]) == ("failed", 0.75)
    assert verdict["checks"]["children"][2]["found"] == {
        "score": 0.5,
        "by": "model-labelled: scorer",
        "reason": "Curt.",
    }
    assert json.loads(mocksites("grade", folder.path, "--json", status=1)) == verdict
    assert "partly model-labelled" in mocksites("report", tmp_path)


@pytest.mark.parametrize("reply", [FAIL, f"So {{this}}:\n```json\n{FAIL}\n```", f"<think>{PASS}?</think>{FAIL}"])
def test_a_verdict_is_found_among_prose(reply):
    assert read_verdict(reply) == ("failed", "No star.")


@pytest.mark.parametrize(
    "reply", ["pass", PASS + FAIL, PASS[:-1], '{"verdict": true}', '{"verdict": "pass or fail"}', f'{{"saw": {PASS}}}']
)
def test_an_unreadable_verdict_is_an_error(reply):
    with pytest.raises(Unreadable):
        read_verdict(reply)


@pytest.mark.parametrize("score", ["true", '"1"', "NaN", "1.1", "-1", "null"])
def test_an_unreadable_score_is_an_error(score):
    with pytest.raises(Unreadable):
        read_score(f'{{"score": {score}}}')


def test_it_waits_as_long_as_the_endpoint_asks(pauses, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    replies = in_turn(
        (429, {"Retry-After": "7"}, {}),
        (503, {"Retry-After": "Thu, 01 Jan 2026 00:00:00 GMT"}, {}),
        (429, {"Retry-After": "1", "retry-after-ms": "250"}, {}),
        (500, {"Retry-After": "soon"}, {}),
        "Hello",
    )
    with ChatEndpoint(replies) as endpoint, ChatModel(f"{endpoint.url}/", "m") as model:
        assert model.ask([]) == "Hello"
    assert pauses[:3] == [7, 30, 0.25] and 3 <= pauses[3] <= 4
    assert set(endpoint.keys) == {"Bearer sk-test"}


@pytest.mark.parametrize(
    ("reply", "requests", "is_lasting"),
    [
        ((500, {}, {}), 10, False),
        ((500, {"x-should-retry": "false"}, {}), 1, False),
        ((429, {"Retry-After": "86400"}, {}), 1, False),
        ((429, {}, {"error": {"code": "insufficient_quota"}}), 1, True),
        ((400, {}, {}), 1, False),
        ((401, {}, {"error": "sk-test is wrong"}), 1, True),
        ((200, {}, []), 1, False),
        ((402, {}, {"error": {"code": 402, "message": "Insufficient credits"}}), 1, True),
        ((403, {}, {"error": {"code": 403, "metadata": {"reasons": ["violence"], "flagged_input": "..."}}}), 1, False),
        ((403, {}, {"error": {"message": "Country, region, or territory not supported"}}), 1, True),
        ((200, {}, {"error": {"code": 402, "message": "Insufficient credits"}}), 1, True),
        ((500, {}, {"error": {"code": 500, "message": "image input is not supported - hint: ..."}}), 1, True),
    ],
)
def test_it_gives_up_when_asking_again_cannot_help(pauses, monkeypatch, reply, requests, is_lasting):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    with (
        ChatEndpoint(in_turn(reply)) as endpoint,
        ChatModel(endpoint.url, "m") as model,
        pytest.raises(Outage) as raised,
    ):
        model.ask([])
    assert (len(endpoint.requests), raised.value.is_lasting) == (requests, is_lasting)
    assert "sk-test" not in str(raised.value)


@pytest.mark.parametrize(
    "failure",
    [
        {"error": {"code": 502, "message": "Provider returned error"}},
        {"error": {"code": "server_error"}, "choices": []},
        completion(PASS, "error"),
        {"choices": [{"message": {"content": PASS}, "error": {"code": 429, "message": "Rate limited upstream"}}]},
    ],
)
def test_an_error_inside_a_200_is_tried_again_and_is_no_verdict(pauses, failure):
    with ChatEndpoint(in_turn((200, {}, failure), FAIL)) as endpoint, ChatModel(endpoint.url, "m") as model:
        assert model.ask([]) == FAIL


def test_it_outlasts_a_minute_of_429s_that_name_no_time(pauses):
    with ChatEndpoint(lambda _: "Hello" if sum(pauses) > 60 else (429, {}, {})) as endpoint:
        assert ChatModel(endpoint.url, "m").ask([]) == "Hello"


@pytest.mark.parametrize("reply", [completion(None), completion(PASS, "length")])
def test_an_empty_or_cut_reply_is_the_models_fault_and_no_outage(reply):
    with ChatEndpoint(in_turn((200, {}, reply))) as endpoint, pytest.raises(Unreadable):
        ChatModel(endpoint.url, "m").ask([])


@pytest.mark.parametrize("key", ["sk-one\nsk-two", "sk-“one”"])
def test_a_mangled_key_is_refused_and_not_shown(monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with ChatEndpoint(in_turn("Hello")) as endpoint, pytest.raises(Outage, match="OPENAI_API_KEY") as raised:
        ChatModel(endpoint.url, "m")
    assert "sk-" not in str(raised.value)
