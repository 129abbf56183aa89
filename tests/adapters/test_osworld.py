"""Exported task files, run against a stand-in for OSWorld 2.0's harness, which is not on PyPI."""

import hashlib
import json
import runpy
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from mocksites import LocalServer
from mocksites.cli import main

TASKS = str(Path(__file__).parent.parent / "runs" / "tasks")
STAR = ("mail.update", {"email_ids": ["n1"], "updates": {"starred": True}})


@pytest.fixture(scope="module")
def server():
    with LocalServer("--tasks", TASKS) as running:
        yield running


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("osworld")
    result = CliRunner().invoke(main, ["export", "osworld", "--tasks", TASKS, "desk/", "--out", str(out)])
    assert result.exit_code == 0 and "Left out desk/polite" in result.output, result.output
    return out


class Desktop:
    """The set-up controller and the environment in one."""

    def __init__(self):
        self.steps, self.files, self.action_history = [], {}, []
        self.controller = SimpleNamespace(get_file=self.files.get)

    def setup(self, config, use_proxy=False):
        self.steps += config
        return True


@pytest.fixture
def task(out, server, monkeypatch):
    monkeypatch.setenv("MOCKSITES_URL", server.url)
    monkeypatch.setenv("MOCKSITES_TOKEN", server.token)
    monkeypatch.setitem(sys.modules, "desktop_env.task_base", SimpleNamespace(BaseTask=type("BaseTask", (dict,), {})))
    return runpy.run_path(out / "task_mocksites_desk_update_0.py")["TASK_CLASS"]()


def test_a_task_opens_its_tabs_and_gives_partial_scores(task, server):
    task.setup(desktop := Desktop())
    world = server.client.world(task.world_id)
    assert desktop.steps[-1] == {"type": "chrome_open_tabs", "parameters": {"urls_to_open": world.start_urls}}
    assert task.instruction.startswith(world.instruction)

    world.act(*STAR, actor="agent")
    result = task.evaluate(desktop)
    parts = [(one["description"], one["score"], one["weight"]) for one in result["partial_scores"].values()]
    assert parts[:3] == [("Starred it", 1, 0.75), ("Named the sender", 0, 0.25), ("Kept the trash", 1, 0)]
    assert (result["score"], sum(weight for *_, weight in parts)) == (0.75, 1)

    desktop.files["/home/user/answer.txt"] = b"Jon Vale\n"
    assert task.evaluate(desktop)["score"] == 1
    world.act("mail.send", {"to": "jon@tern.example", "body": "Unasked"}, actor="agent")
    result = task.evaluate(desktop)
    assert (result["score"], result["partial_scores"]["no_collateral"]["score"]) == (0.5, 0)


def test_giving_up_says_that_the_task_is_infeasible(task, server):
    (desktop := Desktop()).action_history.append("FAIL")
    answer = task.evaluate.__globals__["answer_of"](desktop)
    assert server.client.create().grade(answer, expect={"answer": {"infeasible": True}})["status"] == "passed"


def test_trouble_raises_and_never_scores_zero(task, server, monkeypatch):
    task.setup(desktop := Desktop())
    with pytest.raises(RuntimeError, match="never reached the sites"):
        task.evaluate(desktop)
    with monkeypatch.context() as pinned, pytest.raises(RuntimeError, match=r"MOCKSITES_RELEASE is v2001\.02\.03"):
        pinned.setenv("MOCKSITES_RELEASE", "v2001.02.03")
        task.evaluate(desktop)
    server.client.world(task.world_id).delete()
    with pytest.raises(RuntimeError, match="answered 410"):
        task.evaluate(desktop)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("MOCKSITES_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        for step in (task.setup, task.evaluate):
            with pytest.raises(RuntimeError, match="No answer from a mocksites server"):
                step(desktop)


def test_the_files_need_only_requests_and_match_their_hashes(out):
    hashes = json.loads((out / "task_hashes.json").read_text())["files"]
    assert list(hashes) == ["task_mocksites_desk_star_0.py", "task_mocksites_desk_update_0.py"]
    for name, listed in hashes.items():
        content = (out / name).read_bytes()
        assert listed == {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
        imported = [line.split()[1] for line in content.splitlines() if line.startswith((b"import ", b"from "))]
        assert imported == [b"os", b"requests", b"desktop_env.task_base"] and b"Jon Vale" not in content
