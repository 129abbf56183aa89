"""`mocksites export harbor`, and trials of what it writes in the real Harbor."""

import json
import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import msgspec
import pytest
import yaml
from click.testing import CliRunner

from mocksites.adapters.harbor import sidecar
from mocksites.cli import main
from mocksites.episodes.reports.episodes import read_run
from mocksites.world.errors import Invalid
from tests.adapters.environments import ROOT, programs_of, run
from tests.awaiting import finish

TASKS = ROOT / "tests/runs/tasks"


def export(out, *arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, ["export", "harbor", "--tasks", TASKS, "--out", out, *arguments])))
    assert result.exit_code == status, result.output
    return result.output


def job_in(folder):
    service = yaml.safe_load((folder / "environment/docker-compose.yaml").read_text())["services"]["mocksites"]
    return msgspec.json.decode(service["command"][-1], type=sidecar.Job)


@pytest.mark.slow
def test_harbor_takes_the_reward_from_beside_the_agent(reaching, tmp_path):
    export(tmp_path / "tasks", "desk/star", "--variant", "0-1", "--observe", "tree")
    flags = ["--path", tmp_path / "tasks", "--jobs-dir", tmp_path / "jobs", "--job-name", "first", "--quiet", "--yes"]
    flags += ["--env", "harbor_parts:Folders", "--agent", "harbor_parts:Starrer"]
    places = {"PYTHONPATH": str(Path(__file__).parent), "HOME": str(tmp_path)}
    run(programs_of("harbor") / "harbor", "run", *flags, cwd=tmp_path, **places, **reaching)

    trials = [json.loads(file.read_text()) for file in sorted((tmp_path / "jobs/first").glob("*/result.json"))]
    assert [trial["exception_info"] for trial in trials] == [None, None]
    rewards = [trial["verifier_result"]["rewards"] for trial in trials]
    assert [(reward["reward"], reward["passed"]) for reward in rewards] == [(1, 1), (0.75, 0)]
    assert [trial["agent_result"]["metadata"]["files"] for trial in trials] == [[], []]
    assert [kept.verdict["status"] for kept in read_run(tmp_path / "jobs/first").episodes] == ["passed", "failed"]


def test_a_task_holds_its_settings_and_nothing_that_is_expected(tmp_path):
    said = export(tmp_path, "desk/star", "gitlab/push-with-git", "--max-seconds", 90, "--max-steps", 7)
    assert "Left out gitlab/push-with-git" in said and "Wrote 1 task " in said and f"a copy of {TASKS}" in said
    [folder] = tmp_path.iterdir()
    settings = tomllib.loads((folder / "task.toml").read_text())
    assert (settings["agent"]["timeout_sec"], job_in(folder).plan.max_steps) == (90, 7)
    assert settings["metadata"] == {"task": "desk/star", "variant": 0, "sites": ["mail"], "tags": ["implicit-state"]}
    written = "".join(file.read_text() for file in folder.rglob("*") if file.is_file())
    assert "Star the message" in written and "Jon Vale" not in written and "Starred it" not in written
    assert "Expected a name" in export(tmp_path, "desk/star", "--image", "$HOME", status=2)


def test_compose_accepts_the_services(tmp_path):
    if not shutil.which("docker-compose") and not os.environ.get("CI"):
        pytest.skip("There is no docker-compose.")
    export(tmp_path, "desk/star")
    # Harbor lays the task's file over one like this.
    (tmp_path / "harbors.yaml").write_text("services: {main: {image: agent}}")
    files = ["--file", "harbors.yaml", "--file", "desk-star-0/environment/docker-compose.yaml"]
    services = yaml.safe_load(run("docker-compose", *files, "config", cwd=tmp_path))["services"]
    assert "mocksites" in services["main"]["depends_on"] and services["mocksites"]["image"] == "mocksites-harbor"
    assert not any(key in service for service in services.values() for key in ("ports", "volumes"))


def test_an_image_with_another_version_of_the_task_is_refused(tmp_path, monkeypatch):
    export(tmp_path, "desk/star")
    monkeypatch.setenv("MOCKSITES_TASKS", str(TASKS))
    changed = msgspec.structs.replace(job_in(tmp_path / "desk-star-0"), variant=1, host="127.0.0.1", folder=tmp_path)
    with pytest.raises(Invalid, match="another version"):
        finish(sidecar.serve(changed))


def test_an_episode_that_could_not_be_scored_gets_no_reward(tmp_path):
    export(tmp_path, "desk/star")
    (tmp_path / "failure.txt").write_text("The browser failed.")
    script = (tmp_path / "desk-star-0/tests/test.sh").read_text()
    script = script.replace("/episode/result", str(tmp_path)).replace("/logs/verifier", str(tmp_path / "logs"))
    (tmp_path / "logs").mkdir()
    ended = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, list((tmp_path / "logs").iterdir())) == (1, "The browser failed.", [])
