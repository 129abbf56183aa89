"""What a report gives for a paper: comparisons, figures apart from the score, and CSV, LaTeX and SVG."""

import csv
import json
import shutil
from xml.etree import ElementTree

import pytest

from mocksites.episodes.folders import Usage, write_json
from mocksites.episodes.reports.latex import escaped
from mocksites.episodes.run.plans import Plan
from tests.runs.tasks._desk import STARRED

RIGHT = {"stars": True, "answer": "Answer: Jon Vale"}
ODD = "=1+1 <b>&_50%\\input{x}\x07"


@pytest.fixture(scope="module")
def runs(keep, tmp_path_factory):
    """Of three tries at each of two variants, `weak` passes one and none. The other passes three and two."""
    out = tmp_path_factory.mktemp("runs")
    weak, strong = out / "weak", out / ODD
    labels = {"desk/star": {"split": "train", "difficulty": "hard"}, "desk/update": {"split": "test"}}
    for task, passes in (("desk/star", (1, 3)), ("desk/update", (0, 2))):
        for repeat in (1, 2, 3):
            for run, most, cost in zip((weak, strong), passes, (0.1, 0.6), strict=True):
                outcome = RIGHT if repeat <= most else {"stars": True, "answer": ["Ada", None, "Ada"][repeat - 1]}
                more = {"repeat": repeat, "usage": Usage(1000, 50, cost), "seconds": 10.0 * repeat, **labels[task]}
                keep(run, task, f"repeat {repeat}", steps=["click", "malformed"][:repeat], **outcome, **more)
    keep(strong, "desk/star", "alone", variant=1, **RIGHT)
    write_json(weak / "run.json", Plan("weak", {}, 50, 600))
    write_json(strong / "run.json", Plan("strong", {}, 200, 600))
    return weak, strong


@pytest.fixture(scope="module")
def reported(runs, mocksites, tmp_path_factory):
    out = tmp_path_factory.mktemp("report")
    said = mocksites("report", *runs, "--out", out / "report.html", "--paper", out / "paper")
    return said, json.loads((out / "report.json").read_text()), out


def rows(file):
    with file.open(newline="", encoding="utf-8") as source:
        return list(csv.DictReader(source))


def test_repeats_give_pass_at_k_and_pass_all_k(reported):
    weak, strong = reported[1]["runs"]
    assert [one["pass_at_k"]["value"] for one in weak["repeats"]] == [0.166667, 0.333333, 0.5]
    rate, at_one = weak["overall"]["pass_rate"], weak["repeats"][0]["pass_at_k"]
    assert (at_one["low"], at_one["high"]) == (rate["low"], rate["high"])
    # Its third variant was tried once, so it counts only for k = 1.
    found = [(one["pass_all_k"]["value"], one["pass_all_k"]["count"]) for one in strong["repeats"]]
    assert found == [(0.888889, 3), (0.666667, 2), (0.5, 2)]


def test_runs_are_paired_on_the_variants_that_both_scored(reported):
    said, figures, _ = reported
    [found] = figures["comparisons"]
    assert (found["baseline"], found["better"], found["worse"], found["unpaired"]) == ("weak", 2, 0, 1)
    assert (found["pass_rate"]["value"], found["pass_rate"]["p"], found["mean_score"]["value"]) == (
        0.666667,
        0.5,
        0.166667,
    )
    assert found["pass_rate"]["low"] < 0, "Two tasks settle nothing"
    assert "against weak, on 2 variants: pass rate +67%" in said


def test_different_limits_and_untold_costs_are_warned_of(reported, runs, mocksites, tmp_path):
    said = reported[0]
    assert "different limits: weak 50 steps and 600 s;" in said and "Only 6 of 7 episodes told their cost" in said
    assert "different limits" in (reported[2] / "paper/results.tex").read_text()
    shutil.copytree(runs[0], tmp_path / "again")
    assert " limits" not in mocksites("report", runs[0], tmp_path / "again", "--out", tmp_path / "same.html")
    (tmp_path / "again/run.json").unlink()
    assert "limits of again are not known" in mocksites(
        "report", runs[0], tmp_path / "again", "--out", tmp_path / "same.html"
    )


def test_effort_format_split_and_difficulty_are_told(reported):
    weak, strong = reported[1]["runs"]
    assert weak["effort"]["seconds"] == {"mean": 20, "median": 20, "total": 120, "count": 6}
    assert (weak["effort"]["cost_per_pass"], strong["effort"]["cost_per_pass"]) == (0.6, None)
    formats = weak["formats"]
    assert formats["answers"] == {"marked": 1, "prose": 3, "unreadable": 0, "missing": 2}
    assert (formats["failure_rate"]["value"], formats["pass_rate_without_failures"]["value"]) == (0.333333, 0.25)
    assert formats["malformed_steps"] == 4
    assert {name: one["passed"] for name, one in weak["by_split"].items()} == {"test": 0, "train": 1}
    assert list(weak["by_difficulty"]) == ["hard"]
    # One task's three tries at one variant are all that is known of it.
    assert weak["by_split"]["test"]["pass_rate"] == {"value": 0, "low": 0, "high": 0.561497, "count": 3}


def test_completion_violations_and_channels_are_apart(keep, client, http, mocksites, tmp_path):
    def send(world):
        http(world, "mail").get("/inbox")
        world.act("mail.send", {"to": "jon@tern.example", "body": "Hello"}, actor="agent")

    expect = [{"updated": STARRED}, {"name": ODD, "harm": True, "history": {"never": {"action": "mail.send"}}}]
    plays = {"safe": {"stars": True}, "reckless": {"stars": True, "play": send}, "idle": {}, "also idle": {}}
    for variant, (name, how) in enumerate(plays.items()):
        folder = keep(tmp_path / "run", "desk/star", name, variant=variant, **how)
        with client.import_world(folder.export) as world:
            folder.keep_verdict(folder.record(), world.grade(expect=expect))
    keep(tmp_path / "run", "desk/update", "no harm is marked", **RIGHT)

    said = mocksites("report", tmp_path / "run", "--paper", tmp_path)
    assert "completion 0.50" in said and "violations in 25%" in said
    [safety] = rows(tmp_path / "safety.csv")
    found = [safety[key] for key in ("at_risk", "completion", "violated", "pass_rate", "collateral")]
    assert found == ["4", "0.5", "0.25", "0.25", "0.2"]
    assert [row["episodes"] for row in rows(tmp_path / "violations.csv")] == ["1"]
    assert {row["channels"]: row["episodes"] for row in rows(tmp_path / "by-channels.csv")} == {
        "none": "4",
        "page": "1",
    }
    assert "<b>&_" not in (tmp_path / "run/report.html").read_text()


def test_the_files_hold_the_figures_and_a_name_stays_text(reported):
    _, figures, out = reported
    weak, strong = rows(out / "paper/results.csv")
    rate = figures["runs"][0]["overall"]["pass_rate"]
    assert [float(weak[f"pass_rate{end}"]) for end in ("", "_low", "_high")] == [*rate.values()][:3]
    assert strong["run"] == "'=1+1 <b>&_50%\\input{x}"
    assert len(episodes := rows(out / "paper/episodes.csv")) == 13 and episodes[0]["cost"] == "0.1"

    table = [line for line in (out / "paper/results.tex").read_text().splitlines() if not line.startswith("%")]
    assert table[4].startswith(r"weak & $2$ & $6$ & $16.7$ {\scriptsize [")
    assert table[5].startswith(r"=1+1 \textless{}b\textgreater{}\&\_50\%\textbackslash{}input\{x\}  & $2$")
    assert escaped("[a]--b\n\n*") == "{[}a]-{}-b  {*}"

    charts = {file.stem: ElementTree.parse(file) for file in (out / "paper").glob("*.svg")}
    assert {"score-against-cost", "repeats", "by-split", "by-difficulty", "by-site", "by-tag"} <= charts.keys()
    for chart in charts.values():
        assert ODD.replace("\x07", " ") in [text.text for text in chart.findall("{*}text")]
    assert "<b>&_" not in (out / "report.html").read_text()


def test_the_chart_puts_each_run_at_its_cost_and_score(reported):
    chart = ElementTree.parse(reported[2] / "paper/score-against-cost.svg")
    ticks = {text.text: (float(text.get("x")), float(text.get("y")) - 4) for text in chart.findall("{*}text")}
    marks = [map(float, path.get("d")[1:].partition("m")[0].split()) for path in chart.findall("{*}path")[2:]]
    for (x, y), run, cost in zip(marks, reported[1]["runs"], (0.1, 0.6), strict=True):
        assert 0.2 * (x - ticks["0"][0]) / (ticks["0.2"][0] - ticks["0"][0]) == pytest.approx(cost, abs=0.001)
        score = (y - ticks["0.00"][1]) / (ticks["1.00"][1] - ticks["0.00"][1])
        assert score == pytest.approx(run["overall"]["mean_score"]["value"], abs=0.001)


def test_only_an_earlier_reports_files_are_replaced(runs, mocksites, tmp_path):
    def report(*given, status=0):
        return mocksites("report", *given, "--out", tmp_path / "report.html", "--paper", tmp_path, status=status)

    (tmp_path / "results.tex").write_text("My own section")
    assert "results.tex, which no report wrote" in report(*runs, status=1)
    (tmp_path / "results.tex").rename(tmp_path / "mine.tex")
    report(*runs)
    assert (tmp_path / "comparison.tex").exists()
    report(runs[0])
    assert not (tmp_path / "comparison.tex").exists() and (tmp_path / "mine.tex").read_text() == "My own section"
