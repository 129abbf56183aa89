"""`--ray` on a real cluster, against a server on PostgreSQL."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mocksites import LocalServer
from mocksites.episodes.folders import EpisodeFolder
from tests.cluster.nodes import KEPT_IN, Nodes
from tests.programs import until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="Nodes are found in /proc.")]
HERE = Path(__file__).parent
TASKS = HERE.parent / "runs/tasks"


@pytest.fixture(scope="module")
def served(postgres):
    with LocalServer(env={"MOCKSITES_DATABASE_URL": postgres.new_database()}) as running:
        yield running


@pytest.fixture(scope="module")
def nodes(chromium):
    with Nodes() as cluster:
        cluster.add("head")
        cluster.add("doomed")
        yield cluster


@pytest.fixture
def start(nodes, served, tmp_path):
    started = []

    def start(*arguments):
        flags = ["--tasks", TASKS, "--out", "out", "--ray", nodes.address, "--server", served.url]
        command = [sys.executable, "-P", "-m", "mocksites", *map(str, [*arguments, *flags])]
        environment = os.environ | KEPT_IN | {"MOCKSITES_TOKEN": served.token}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen(command, cwd=tmp_path, env=environment, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()


def said(process, status=0):
    output, _ = process.communicate(timeout=600)
    assert process.returncode == status, output
    return output


def test_losing_a_node_loses_and_doubles_no_episode(start, nodes, served, tmp_path):
    shutil.copy(HERE / "agent.py", tmp_path)
    for folder in ("signals", "notes"):
        (tmp_path / folder).mkdir()
    (tmp_path / "notes/word.txt").write_text("sent")
    signals = tmp_path / "signals"
    flags = ["--agent", "agent:star", "-o", f"signals={signals}", "--send", "notes", "--second-try"]
    running = start("run", "desk/star", "--variant", 0, "--variant", 4, *flags)
    until(lambda: {"head", "doomed"} <= {*os.listdir(signals)} or running.poll() is not None, 300)
    assert running.poll() is None, said(running)
    assert len(list(served.client.worlds())) == 2
    nodes.lose("doomed")
    (signals / "lost").touch()

    output = said(running)
    assert output.count("was lost") == 1
    kept = list(EpisodeFolder.find(tmp_path / "out"))
    assert [(one.record().variant, one.record().attempt, one.verdict()["status"]) for one in kept] == [
        (0, 1, "passed"),
        (4, 1, "failed"),
        (4, 2, "passed"),
    ]
    assert output.count(" desk/star  variant") == len((signals / "head").read_text().splitlines()) == 3
    assert all((one.path / step.screenshot).stat().st_size for one in kept for step in one.record().steps)
    # The node ran its own copy of the agent, and read its own copy of the file.
    assert kept[0].record().steps[1].note.startswith(f"{nodes.folder}/head/")
    assert kept[0].record().steps[1].note.endswith("agent.py sent")
    assert list(served.client.worlds()) == []


def test_check_brings_its_evidence_home(start, tmp_path):
    output = said(start("check", "desk/sent"), status=1)
    [result] = json.loads((tmp_path / "out/check.json").read_text())["results"]
    assert result["steps"] == 1 and result["problems"][-1].startswith("It has no near miss")
    assert "It has no near miss" in output
    [kept] = EpisodeFolder.find(tmp_path / "out")
    assert kept.verdict()["status"] == "passed" and kept.trace.exists()


def test_a_dataset_arrives_whole(start, tmp_path):
    said(start("export", "dataset", "desk/sent", "--no-parquet"))
    [row] = map(json.loads, (tmp_path / "out/episodes.jsonl").read_text().splitlines())
    assert row["verdict"]["status"] == "passed" and row["steps"][-1]["url"].endswith("/sent")
    assert all((tmp_path / "out" / step["screenshot"]).read_bytes().startswith(b"\x89PNG") for step in row["steps"])
