"""`mocksites run` with agents that are async, have a browser of their own, or connect to ours."""

import json
import zipfile
from pathlib import Path

import pytest

from mocksites.episodes.folders import EpisodeFolder
from mocksites.episodes.reports.comparisons import cautions
from mocksites.episodes.reports.episodes import read_run
from mocksites.episodes.reports.summaries import summarise
from mocksites.episodes.run.gestures import begun_by
from mocksites.episodes.run.plans import Plan

WAYS = Path(__file__).with_name("ways.py")


def episode(out, variant, name="attempt 1"):
    return EpisodeFolder.of(out, "desk/sent", variant, name)


def actions(folder):
    return [step.action.split()[0] for step in folder.record().steps]


@pytest.fixture(scope="module")
def out(run_here, tmp_path_factory):
    out = tmp_path_factory.mktemp("ways")
    said = run_here(
        "desk/sent", "--agent", f"{WAYS}:plain", "--variant", "0-6", "--max-steps", 4, "--out", out, status=1
    )
    assert "passed 4 of 5" in said and "2 not scored" in said, said
    return out


@pytest.mark.slow
def test_an_agent_with_its_own_browser_is_graded_on_where_that_went(out):
    assert (episode(out, 0).verdict()["status"], episode(out, 0).record().url) == ("passed", None)
    assert [bool(step.screenshot) for step in episode(out, 0).record().steps] == [True, False, False]


def test_steps_over_cdp_are_counted_and_pictured_in_the_episodes_own_browser(out):
    folder = episode(out, 1)
    steps = folder.record().steps
    assert actions(folder) == ["start", "click", "type", "goto", "click", "end"]
    assert steps[2].action == "type 'Room'" and folder.record().answer == folder.record().url == steps[4].url
    assert len({(folder.path / step.screenshot).read_bytes() for step in steps[:5]}) >= 4


def test_an_agent_is_stopped_at_the_limit_on_steps_over_cdp(out):
    assert (episode(out, 2).record().ending, actions(episode(out, 2))[1:]) == ("out-of-steps", ["reload"] * 4 + ["end"])


def test_a_failure_of_the_endpoint_or_the_browser_is_not_scored(out):
    summary = summarise(read_run(out))
    assert list(summary.outages.values()) == ["The endpoint is down.", "Its browser crashed."]
    assert "2 not scored, through no fault of the agent" in cautions([summary])[0]


def test_a_page_works_from_any_thread_and_its_browser_may_be_closed(out):
    assert (episode(out, 5).record().answer, actions(episode(out, 5))) == (200, ["start", "click", "end"])
    assert episode(out, 6).verdict()["status"] == "passed"


@pytest.mark.slow
def test_an_async_agent_meets_the_settings_of_the_run(run_here, tmp_path):
    flags = ["--viewport", "900x600", "--clock", "manual", "--tick", 7, "--channels", "page", "--disturb", "banner"]
    said = run_here("desk/sent", "--agent", f"{WAYS}:awaited", "--repeats", 2, *flags, "--out", tmp_path)
    assert "passed 2 of 2" in said and "in every repeat 100%" in said and "200 tokens in and 14 out" in said, said
    folder = episode(tmp_path, 0, "repeat 2 attempt 1")
    assert folder.record().answer == ["The Sent one.", ["The Sent one.", "Any news?"], [900, 600], 196]
    assert actions(folder) == ["start", "ask_user", "click", "wait", "click", "end"]
    with zipfile.ZipFile(folder.export) as export:
        assert json.loads(export.read("journal.jsonl").splitlines()[-1])["time"] == "2026-03-02T10:00:21Z"
    assert Plan.read(tmp_path).conditions()[::4] == ["viewport 900×600", "disturbed by banner"]
    assert "viewport (900, 600), not (1280, 800)" in run_here("--agent", f"{WAYS}:awaited", "--out", tmp_path, status=1)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--viewport", "wide"], "Expected WIDTHxHEIGHT"),
        (["--tick", "soon"], "--tick"),
        (["--channels", "page,apl"], "Did you mean 'api'"),
        (["--command", "true"], "either --agent or --command"),
    ],
)
def test_a_bad_flag_is_named(mocksites, tmp_path, flags, complaint):
    assert complaint in mocksites("run", "--agent", "a:b", "--out", tmp_path, *flags, status=2)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("overlays:\n  - {kind: consent}\n  - {kind: pop-up}\n", "noise.yaml:3"),
        ("overlay: []", "Did you mean 'overlays'"),
        ("faults: latency", "a list of objects"),
    ],
)
def test_a_fault_in_the_disturbances_is_told_before_anything_runs(run_here, tmp_path, text, complaint):
    (file := tmp_path / "noise.yaml").write_text(text)
    assert complaint in run_here("desk/sent", "--agent", "a:b", "--disturb", file, "--out", tmp_path, status=1)


def mouse(kind, x=5, **more):
    return "Input.dispatchMouseEvent", {"type": f"mouse{kind}", "x": x, "y": 9, "button": "left", **more}


def key(kind, **more):
    return "Input.dispatchKeyEvent", {"type": kind, **more}


@pytest.mark.parametrize(
    ("commands", "steps"),
    [
        ([mouse("Moved"), mouse("Pressed"), mouse("Released")] * 2, ["click 5 9"] * 2),
        ([mouse("Pressed"), mouse("Released"), mouse("Pressed", clickCount=2), mouse("Released")], ["dblclick 5 9"]),
        ([mouse("Pressed"), mouse("Moved", 30), mouse("Released", 50)], ["drag 5 9 to 50 9"]),
        ([key("keyDown", key="a"), key("char", text="a"), key("keyUp", key="a")] * 2, ["type 'aa'"]),
        ([key("rawKeyDown", key="Control"), key("rawKeyDown", key="a", modifiers=2)], ["press 'Control+a'"]),
        ([key("keyDown", key="Enter", text="\r"), key("char", text="\r")] * 2, ["press 'Enter'"] * 2),
        ([("Runtime.evaluate", {}), ("Target.createTarget", {"url": "about:blank"})], []),
    ],
)
def test_commands_make_the_steps_that_a_person_would_count(commands, steps):
    made = []
    for command in commands:
        if not (made and made[-1].takes(*command)):
            made += filter(None, [begun_by(*command)])
    assert list(map(str, made)) == steps
