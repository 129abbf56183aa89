"""Figures and causes of failure, from real worlds."""

import json

import pytest

from mocksites.episodes.env.actions import describe, read_action
from mocksites.episodes.folders import Usage
from mocksites.episodes.reports.episodes import read_run
from mocksites.episodes.reports.summaries import summarise


def in_an_env(kind, **fields):
    return [describe(read_action({"type": kind, **fields}))] * 5


def test_each_failure_gets_its_causes(keep, http, tmp_path):
    def visit(*paths, after="2h"):
        def play(world):
            http(world, "mail").get("/inbox")
            world.advance(after)
            for path in paths:
                http(world, "mail").get(path).raise_for_status()

        return play

    def send_twice(world):
        for _ in range(2):
            world.act("mail.send", {"to": "jon@tern.example", "body": "Hello"}, actor="agent")

    def tamper(world):
        assert http(world, "mail").get("/api/state").status_code == 403

    cases = {
        "left early": ("desk/update", visit(after=1), {"stars": True}, ["missed-update"]),
        "left unread": ("desk/update", visit("/inbox"), {"stars": True}, ["missed-update"]),
        "read it": ("desk/update", visit("/email/t2"), {"stars": True}, ["wrong-result"]),
        "only looked": ("desk/star", visit("/email/t1"), {}, ["no-deliverable"]),
        "sent twice": ("desk/star", send_twice, {"stars": True}, ["repetition", "collateral"]),
        "went round": ("desk/star", None, {"stars": True, "steps": ["click a", "click b"] * 4}, ["repetition"]),
        "scrolled": ("desk/star", None, {"stars": True, "steps": ["wheel 0 600"] * 9}, ["wrong-result"]),
        "paged": ("desk/star", None, {"stars": True, "steps": in_an_env("key", keys="Page_Down")}, ["wrong-result"]),
        "tabbed": ("desk/star", None, {"stars": True, "steps": in_an_env("key", keys=["Tab"])}, ["wrong-result"]),
        "waited": ("desk/star", None, {"stars": True, "steps": in_an_env("wait")}, ["wrong-result"]),
        "entered": ("desk/star", None, {"stars": True, "steps": in_an_env("key", keys="Enter")}, ["repetition"]),
        "tampered": ("desk/star", tamper, {"stars": True, "answer": "Jon Vale"}, ["tampering"]),
        "passed": ("desk/update", None, {"stars": True, "answer": "Jon Vale"}, []),
    }
    for name, (task, play, options, _) in cases.items():
        keep(tmp_path, task, name, play, **options)
    found = {one.name: list(one.causes) for one in summarise(read_run(tmp_path)).episodes}
    assert found == {name: case[-1] for name, case in cases.items()}


def test_runs_are_side_by_side_with_invalid_and_pending_apart(keep, mocksites, tmp_path):
    first, second = tmp_path / "a/out", tmp_path / "b/out"
    keep(first, "desk/star", "right", stars=True, answer="Jon Vale")
    keep(first, "desk/star", "silent", stars=True, variant=1)
    keep(first, "desk/polite", "unscored", stars=True)
    broken = keep(first, "desk/update", "broken")
    # Only a fault in a site makes an episode invalid, and no shipped site has one on demand.
    broken.keep_verdict(broken.record(), broken.verdict() | {"status": "invalid"})
    keep(second, "desk/polite", "unscored")

    said = mocksites("report", first, second, "--out", tmp_path / "both.html")
    assert "a/out: passed 1 of 2, 50% (9% to 91%), mean score 0.88" in said and "1 invalid, 1 pending" in said
    assert "different tasks" in said
    one, other = json.loads((tmp_path / "both.json").read_text())["runs"]
    assert one["by_site"] == {"mail": one["overall"]} and one["by_tag"] == {"implicit-state": one["overall"]}
    assert (other["name"], other["overall"]["pass_rate"]) == ("b/out", None)
    assert "a/out vs b/out" in (tmp_path / "both.html").read_text()


def test_near_misses_are_counted_apart_from_solutions(keep, mocksites, tmp_path):
    keep(tmp_path, "desk/star", "solution", stars=True, answer="Jon Vale", role="solution")
    keep(tmp_path, "desk/star", "silent", stars=True, role="near-miss")
    assert "passed 1 of 1, 100%" in (said := mocksites("report", tmp_path)) and "near misses failed 1 of 1" in said


def test_repeats_and_spending_are_summed_up(keep, mocksites, tmp_path):
    for variant, repeat, answer in [(0, 1, "Jon Vale"), (0, 2, "Jon Vale"), (1, 1, "Jon Vale"), (1, 2, "Ada")]:
        about = {"variant": variant, "repeat": repeat, "usage": Usage(1000, 10, 0.25 if variant else None)}
        keep(tmp_path, "desk/star", f"repeat {repeat}", stars=True, answer=answer, **about)
    said = mocksites("report", tmp_path)
    assert "passed 3 of 4" in said and "in every repeat 50%" in said and "4,000 tokens in and 40 out, $0.50" in said
    assert "4,000 tokens in, 40 out, $0.50" in (tmp_path / "report.html").read_text()


def test_frames_are_spread_and_come_only_from_the_episodes_folder(keep, tmp_path):
    folder = keep(tmp_path, "desk/star", "long", steps=["click"] * 9)
    record = folder.record()
    (folder.path / record.steps[0].screenshot).rename(tmp_path / "other.png")
    record.steps[0].screenshot = str(tmp_path / "other.png")
    folder.keep_verdict(record, folder.verdict())
    kept = read_run(tmp_path).episodes[0]
    assert [list(kept.screenshots(most)) for most in (0, 1, 4)] == [[], [10], [1, 4, 7, 10]]


@pytest.mark.parametrize("name", ["episode.json", "verdict.json", "world.zip"])
def test_a_damaged_file_is_named(keep, mocksites, tmp_path, name):
    assert "no finished episode" in mocksites("report", tmp_path, status=1)
    (keep(tmp_path, "desk/star", "one").path / name).write_text("{}")
    assert name in mocksites("report", tmp_path, status=1)


def test_a_report_replaces_an_earlier_one_but_no_other_json(keep, mocksites, tmp_path):
    folder = keep(tmp_path, "desk/star", "one")
    for _ in range(2):
        mocksites("report", tmp_path)
    assert "not a report" in mocksites("report", tmp_path, "--out", folder.path / "verdict.html", status=1)
    assert folder.verdict()["status"] == "failed"


def test_a_folder_regrades_as_of_its_verdict(keep, client, mocksites, tmp_path):
    folder = keep(tmp_path, "desk/update", "one", stars=True)
    later = client.import_world(folder.export)
    later.advance("2h")
    folder.export.write_bytes(later.export())
    assert json.loads(mocksites("grade", folder.path, "--json", status=1)) == folder.verdict()
