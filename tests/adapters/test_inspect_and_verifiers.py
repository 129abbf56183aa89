"""The adapters with the real Inspect AI and verifiers, which share an environment."""

import json
import os
import re
from pathlib import Path

import pytest

from mocksites import EnvError
from mocksites.adapters._hosting import choose, conclude, hosting, plan_of
from mocksites.episodes.reports.episodes import read_run
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import WorldError
from tests.adapters.environments import PINS, ROOT, find_uv_bin, programs_of, run
from tests.awaiting import finish
from tests.chat_endpoint import ChatEndpoint, calling, completion, streamed

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def programs():
    return programs_of("inspect-verifiers")


@pytest.fixture
def star(client, page):
    """Where it is on Inspect's screen, whose top 80 pixels are the browser's own."""
    with client.create(Catalogue([ROOT / "tests/runs/tasks"]).get("desk/star").build(0).world(0)) as world:
        page.set_viewport_size({"width": 1366, "height": 768 - 80})
        page.goto(world.start_urls[0])
        box = page.get_by_role("button", name="Add star").bounding_box()
    return [round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2) + 80]


@pytest.mark.slow
def test_inspect_scores_its_mock_model_through_its_own_computer_tool(programs, reaching, star, tmp_path):
    script = HERE / "inspect_episodes.py"
    assert "as they should" in run(
        programs / "python", "-P", script, json.dumps(star), tmp_path, HOME=str(tmp_path), cwd=tmp_path, **reaching
    )
    solved, stopped, plan = read_run(tmp_path / "kept").episodes
    assert (solved.verdict["status"], solved.record.step_count) == ("passed", 1)
    assert (stopped.record.ending, stopped.record.step_count) == ("out-of-steps", 6)
    typing = [step.action.split()[0] for step in plan.record.steps[4:8]]
    assert typing == ["click", "type", "key", "goto"] and plan.record.url.endswith("/sent")


def model(request):
    """It stars the message. In variant 0 it then replies, and in variant 1 it gives the tool a wrong answer."""
    messages = request["messages"]
    match sum(message["role"] == "assistant" for message in messages):
        case 0:
            return streamed(calling("look", {}))
        case 1:
            text, picture = messages[-1]["content"]
            assert picture["image_url"]["url"].startswith("data:image/png;base64,iVBOR")
            return streamed(calling("click", {"ref": re.search(r'"Add star".*?\[ref=(\w+)', text["text"])[1]}))
    is_first = "<b>solve" in messages[1]["content"]
    return streamed(completion("Answer: Jon Vale") if is_first else calling("answer", {"answer": "Ada"}))


@pytest.mark.slow
def test_verifiers_rolls_out_the_task_set(programs, reaching, tmp_path):
    flags = ["--env.taskset.tasks", "desk/star", "--env.taskset.variants", "0-1", "--env.observe", "screenshot", "tree"]
    flags += ["--no-push", "--no-rich", "--output-dir", tmp_path / "out", "--env.keep", tmp_path / "kept"]
    # Its chat loop is a script that uv installs. With none on PATH, it would download one. Only a date can pin it.
    for_its_loop = {
        "PATH": f"{Path(find_uv_bin()).parent}{os.pathsep}{os.environ['PATH']}",
        "UV_CACHE_DIR": run(find_uv_bin(), "cache", "dir").strip(),
        "UV_PYTHON": str(programs / "python"),
        "UV_EXCLUDE_NEWER": (PINS / "date").read_text().strip(),
    }
    with ChatEndpoint(model) as endpoint:
        flags += ["--model", "fake", "--client.base-url", endpoint.url, "--client.api-key-var", "NO_SUCH_KEY"]
        command = programs / "vf-eval", "mocksites-verifiers", *flags
        said = run(*command, HOME=str(tmp_path), cwd=tmp_path, **for_its_loop, **reaching)

    [lines] = (tmp_path / "out").glob("*/traces.jsonl")
    traces = {one["task"]["data"]["id"]: one["traces"][0] for one in map(json.loads, lines.read_text().splitlines())}
    assert all(trace["ok"] for trace in traces.values()), said[-3000:]
    rewards = {name: trace["rewards"]["verdict"]["score"] for name, trace in traces.items()}
    assert rewards == {"desk/star/0": 1, "desk/star/1": 0.75}
    assert [traces[f"desk/star/{variant}"]["metrics"]["passed"] for variant in (0, 1)] == [1, 0]
    assert len(endpoint.requests) == 6, "The model is not asked again once it has answered"
    assert "bash" not in {tool["function"]["name"] for tool in endpoint.requests[0]["tools"]}
    assert [kept.record.answer for kept in read_run(tmp_path / "kept").episodes] == ["Answer: Jon Vale", "Ada"]


def test_tasks_are_chosen_as_on_the_command_line_but_without_those_that_need_git():
    chosen = choose("mail/room-change, gitlab/push-with-git", ["3-4", 3, 7], (), (), ())
    assert [(family.id, variant) for family, variant in chosen] == [("mail/room-change", n) for n in (3, 4, 7)]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"variants": "4-1"}, "a range"),
        ({"split": "tset"}, "test"),
        ({"tasks": "mial/"}, "mail"),
        ({"tasks": "gitlab/push-with-git"}, "needs no git"),
    ],
)
def test_a_wrong_choice_is_told(given, message):
    with pytest.raises(WorldError, match=message):
        choose(**{"tasks": "mail/room-change", "variants": 0, "tags": (), "split": (), "difficulty": ()} | given)


def test_an_episode_whose_server_fails_gets_no_verdict(server, monkeypatch):
    monkeypatch.setenv("MOCKSITES_URL", server.url)
    monkeypatch.setenv("MOCKSITES_TOKEN", "not-the-token")

    async def play():
        family = Catalogue([ROOT / "tests/runs/tasks"]).get("desk/star")
        async with hosting(family, 0, plan_of(5, [], (1280, 800)), None) as episode:
            conclude(episode, "Jon Vale")

    with pytest.raises(EnvError, match=r"not scored.*token"):
        finish(play())
