"""`mocksites export dataset`, and what it writes in the real `datasets` and Harbor."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mocksites import Env
from mocksites.cli import main
from mocksites.episodes.dataset.shelf import Shelf
from mocksites.tasks.catalogue import Catalogue
from tests.adapters.environments import programs_of, run

TASKS = Path(__file__).with_name("tasks")


@pytest.fixture(scope="module")
def export(server):
    def export(out, *arguments, status=0):
        flags = ["--tasks", TASKS, "--out", out, "--server", server.url, "--token", server.token, "--workers", 1]
        result = CliRunner().invoke(main, list(map(str, ["export", "dataset", *arguments, *flags])))
        assert result.exit_code == status, (result.output, result.exception)
        return result.output

    return export


def rows_in(out):
    return [json.loads(line) for line in (out / "episodes.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def made(export, client, tmp_path_factory, chromium):
    """A dataset of a near miss, a solution, and the episode that an `Env` kept of that solution's actions."""
    out, kept = tmp_path_factory.mktemp("dataset"), tmp_path_factory.mktemp("kept")
    output = export(out, "post/note", "--variant", "0-3", "--near-misses", status=1)
    miss, solution = rows_in(out)
    with Env(client) as env:
        env.reset(scenario=Catalogue([TASKS]).get("post/note").build(0).world(0), keep=kept / "one")
        for step in solution["steps"]:
            env.step(step["action"])
    export(out, "--episodes", kept)
    return {"out": out, "kept": kept, "output": output, "miss": miss, "solution": solution}


@pytest.mark.slow
def test_a_solution_becomes_a_persons_actions(made):
    row = made["solution"]
    assert (row["task"], row["variant"], row["split"], row["verdict"]["status"]) == ("post/note", 0, "test", "passed")
    assert row["instruction"].startswith("Pass on") and row["release"].startswith("v2")
    actions = [step["action"] for step in row["steps"]]
    assert {action["type"] for action in actions} == {"ask_user", "wait", "key", "type", "click", "answer"}
    # Nothing names this server, so the actions serve on any.
    assert [one["text"] for one in actions if one["type"] == "type"] == ["mail\n", "/email/t1\n", "ada@tern.example"]
    assert "See below." in row["steps"][2]["tree"]
    heard = [(number, step["messages"]) for number, step in enumerate(row["steps"]) if step["messages"]]
    assert heard == [(actions.index({"type": "ask_user", "text": "To whom?"}) + 1, ["ada@tern.example."])]
    assert [step["reward"] for step in row["steps"] if step["reward"]] == [0.5, 0.5]
    for step in row["steps"]:
        assert (made["out"] / step["screenshot"]).read_bytes().startswith(b"\x89PNG") and step["tree"]
        if step["action"]["type"] == "click":
            left, top, right, bottom = step["box"]
            assert left <= step["action"]["x"] <= right and top <= step["action"]["y"] <= bottom


def test_what_cannot_be_shown_is_left_out_and_named(made):
    reasons = {
        (one["variant"], one["name"]): one["reason"] for one in json.loads((made["out"] / "left-out.json").read_text())
    }
    assert reasons.pop((0, "near miss: Goes round the pages")).startswith("It acts with no browser")
    assert reasons.pop((1, "solution")) == "It needs git."
    assert reasons.pop((2, "solution")).startswith("By mouse and keyboard it is graded failed.\nSent it")
    assert reasons == {(3, "solution"): "Page.evaluate has no counterpart in mouse and keyboard."}
    assert "It needs git." in made["output"] and "could not be played: post/note (2), post/note (3)." in made["output"]


def test_near_misses_and_kept_episodes_are_labelled_by_their_verdicts(made):
    miss = made["miss"]
    assert (miss["role"], miss["verdict"]["status"]) == ("near-miss", "failed")
    assert miss["verdict"]["failed_checks"] == ["Sent it"]
    [kept] = [row for row in rows_in(made["out"]) if row["role"] == "agent"]
    assert (kept["verdict"]["status"], kept["replayed"], kept["steps"][-1]["reward"]) == ("passed", False, 1)
    for ours, theirs in zip(kept["steps"], made["solution"]["steps"], strict=True):
        assert (ours["action"], ours["url"]) == (theirs["action"], theirs["url"])
        assert (made["out"] / ours["screenshot"]).read_bytes() == (made["out"] / theirs["screenshot"]).read_bytes()


def test_resuming_repeats_nothing_but_what_is_missing(made, export, tmp_path):
    shutil.copytree(made["out"], out := tmp_path / "copy")
    before = rows_in(out)
    assert "2 of 2 are done" in export(out, "post/note", "--variant", "0-1", "--episodes", made["kept"], "--no-parquet")
    assert rows_in(out) == before
    (out / "episodes" / made["miss"]["id"] / "row.json").unlink()
    assert Shelf(out).played("post/note", 0) is None and Shelf(out).played("post/note", 1)


@pytest.mark.slow
def test_datasets_loads_it(made, tmp_path):
    program = """
import datasets, json, sys
loaded = datasets.load_dataset(sys.argv[1])
step = loaded["test"].filter(lambda role: role == "solution", input_columns="role")[-2]
print(json.dumps([loaded.num_rows, step["screenshot"].size, step["box"], json.loads(step["action"]), step["status"]]))
"""
    steps = made["solution"]["steps"]
    sizes = {"train": len(steps), "test": len(steps) + len(made["miss"]["steps"])}
    loaded = json.loads(run(sys.executable, "-c", program, made["out"], HF_HOME=str(tmp_path)))
    assert loaded == [sizes, [1280, 800], steps[-2]["box"], steps[-2]["action"], "passed"]


@pytest.mark.slow
def test_harbor_validates_the_trajectories_and_finds_their_pictures(made):
    program = """
import sys
from harbor.models.trajectories import Trajectory
from harbor.utils.trajectory_validator import TrajectoryValidator
for file in sys.argv[1:]:
    assert (validator := TrajectoryValidator()).validate(file), validator.get_errors()
    read = Trajectory.model_validate_json(open(file).read())
    print(read.has_multimodal_content(), read.steps[-1].tool_calls[0].arguments["answer"])
"""
    files = made["out"].rglob("trajectory.json")
    assert run(programs_of("harbor") / "python", "-c", program, *files) == "True Jon Vale\n" * 3


def test_a_folder_of_something_else_is_neither_written_over_nor_taken(export, tmp_path):
    (tmp_path / "README.md").write_text("Mine.")
    assert "neither empty nor a dataset" in export(tmp_path, "post/note", status=1)
    assert "It holds no episodes" in export(tmp_path / "out", "--episodes", tmp_path, status=1)
    assert [file.name for file in tmp_path.iterdir()] == ["README.md"]
    with Shelf(tmp_path / "out").claim():
        assert "Another export is writing" in export(tmp_path / "out", "post/note", status=1)
