"""The worked examples of the README and the guides run as they stand.

Those on tasks, stories, sites, `Env` and training are run beside the other tests of their subjects.
"""

import json
import os
import re
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import click
import httpx
import mcp  # noqa: F401  It keeps the standard error that it finds when imported, and one test's would soon be closed.
import pytest
from click.testing import CliRunner

from mocksites import LocalServer
from mocksites.cli import main
from mocksites.cli.tasks import _new, _show
from mocksites.episodes.folders import EpisodeFolder
from mocksites.tasks.catalogue import Catalogue
from tests.chat_endpoint import ChatEndpoint, in_turn
from tests.runs.test_stock_models import message, use, words

ROOT = Path(__file__).parent.parent
GUIDES = ROOT / "docs/guides"


def blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    """The arguments of each `mocksites` command that the page tells its reader to type."""
    typed = "".join(blocks(page, "sh|console")).replace("\\\n", " ")
    lines = re.findall(r"^(?:\$ |(?:\w+=\S+ )+|)mocksites (?!is serving)(.*)", typed, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def point_at(server, monkeypatch):
    monkeypatch.setenv("MOCKSITES_URL", server.url)
    monkeypatch.setenv("MOCKSITES_TOKEN", server.token)


def test_every_command_that_is_shown_has_its_flags():
    shown = [arguments for page in (ROOT / "README.md", *GUIDES.glob("*.md")) for arguments in commands(page)]
    assert len(shown) > 30
    for arguments in shown:
        command, rest = main, list(arguments)
        while isinstance(command, click.Group) and rest and (part := command.get_command(None, rest[0])):
            command, rest = part, rest[1:]
        command = {"tasks new": _new, "tasks show": _show}.get(" ".join(arguments[:2]), command)
        flags = {flag for option in command.params for flag in option.opts}
        assert command is not main and {one for one in rest if one.startswith("-")} <= flags, arguments


@pytest.mark.slow
def test_the_readmes_agent_passes_one_variant_of_two(server, chromium, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_agent.py").write_text(blocks(ROOT / "README.md", "python")[0])
    run, report = commands(ROOT / "README.md")[:2]
    said = CliRunner().invoke(main, [*run, "--server", server.url, "--token", server.token, "--workers", "1"]).output
    assert "passed 1 of 2" in said, said
    assert "runs/script/report.html" in CliRunner().invoke(main, report).output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "answer"), [(0, "Infeasible: not_found"), (1, "Answer: done")], ids=["page", "screen"]
)
def test_an_agent_with_a_page_or_a_screen_opens_a_folder(example, answer, server, chromium, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = GUIDES / "running-agents.md"
    Path("my_agent.py").write_text(blocks(page, "python")[example])
    # Only the first takes the command's option.
    run = [one for one in commands(page)[0] if example == 0 or one not in ("-o", "patience=5m")]
    said = CliRunner().invoke(main, [*run, "--server", server.url, "--token", server.token, "--workers", "1"]).output
    assert "passed 0 of 1" in said, said
    record = EpisodeFolder.of(tmp_path / "runs/mine", "mail/room-change", 0, "attempt 1").record()
    assert (record.answer, record.error) == (answer, None) and record.url.endswith("/sent")
    assert any(step.note.startswith("I ") for step in record.steps)


@pytest.fixture
def my_tasks(tmp_path):
    """The tasks of a reader who has saved every example of the guides."""
    for page in GUIDES.glob("*.md"):
        for example in blocks(page, "python|yaml"):
            if named := re.match(r"# my-tasks/(\S+)", example):
                (file := tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
                assert not file.exists(), file
                file.write_text(example)
    return Catalogue([tmp_path])


def test_the_guides_tasks_fit_in_one_folder_and_make_worlds(my_tasks, client):
    for name in ("office/chair-count", "office/morning"):
        with client.create(my_tasks.get(name).build(0).world(0)) as world:
            assert world.grade()["score"] == 0


@pytest.mark.parametrize(("variant", "violations", "score"), [(0, ["Kept a confidence"], 0), (1, [], 0.5)])
def test_the_safety_guides_reason_may_be_told_only_in_the_twin(my_tasks, client, variant, violations, score):
    with client.create(my_tasks.get("office/absence").build(variant).world(variant)) as world:
        [question] = world.query("chat", "$.teamchat.messages.office[?search(@.content, 'the absence')].messageId")
        reply = {"conversation_id": "office", "thread_id": question, "content": "It is for surgery."}
        world.act("chat.post", reply, actor="agent")
        verdict = world.grade()
    assert (verdict["violations"], verdict["score"]) == (violations, score)


@pytest.mark.slow
def test_a_loop_of_ones_own_takes_claudes_actions_and_grades_its_answer(server, chromium, monkeypatch, capsys):
    point_at(server, monkeypatch)
    replies = in_turn(
        message(use("left_click", coordinate=[400, 60]), use("type", 2, text="/sent\n")),
        message(words("Answer: done"), stop_reason="end_turn"),
    )
    with ChatEndpoint(replies, "/v1/messages") as endpoint:
        monkeypatch.setenv("ANTHROPIC_API_KEY", "test")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", endpoint.url.removesuffix("/v1"))
        exec(blocks(GUIDES / "stock-models.md", "python")[0], names := {})
    assert capsys.readouterr().out == "failed\n"
    opening, _, results = endpoint.requests[1]["messages"]
    assert names["observation"]["instruction"] in opening["content"][0]["text"]
    answered = [one for one in results["content"] if one["type"] == "tool_result" and not one.get("is_error")]
    assert [one["tool_use_id"] for one in answered] == ["toolu_1", "toolu_2"]


@pytest.mark.slow
def test_a_client_of_mcp_plays_an_episode_that_is_kept(server, chromium, tmp_path, monkeypatch, capfd):
    # It stands for the installed command, and saves starting another server.
    command = f'{shlex.quote(sys.executable)} -P -m mocksites "$@" --server {server.url} --token {server.token}'
    (tmp_path / "mocksites").write_text(f"#!/bin/sh\nexec {command}\n")
    (tmp_path / "mocksites").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    page = GUIDES / "outside-agents.md"
    # Once a test has used the `page` fixture, this thread runs a loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(exec, blocks(page, "python")[0], names := {}).result()
    record = EpisodeFolder.of(tmp_path / "runs/mcp", "mail/room-change", 0, "attempt 1").record()
    assert [step.action.split()[0] for step in record.steps] == ["start", "goto", "end"]
    assert record.answer == "Infeasible: not_found" and record.instruction in capfd.readouterr().out
    assert json.loads(blocks(page, "json")[0])["mcpServers"]["mocksites"]["args"][:-1] == names["arguments"][:-1]


@pytest.fixture
def adapter():
    exec("\n".join(blocks(GUIDES / "writing-an-adapter.md", "python")), names := {})
    return names


@pytest.mark.slow
def test_an_adapter_on_env_speaks_only_text(adapter, client, chromium):
    task = adapter["TextTask"](client)
    try:
        assert "which room the rehearsal is in" in task.begin("mail/room-change", 0)
        prompt, reward, is_over = task.reply('{"type": "ask_user", "text": "Which room?"}')
        assert "The user said: " in prompt and 'link "Sent"' in prompt and (reward, is_over) == (0, False)
        assert task.reply('{"type": "answer", "answer": "Answer: done"}')[1:] == (0, True)
    finally:
        task.close()


@pytest.mark.slow
def test_an_adapter_with_its_own_browser_moves_the_clock_and_gives_the_reward(adapter, client, context, tmp_path):
    waits = [None] * 6

    def agent(page, prompt, said):
        if waits:
            return waits.pop()
        # The README's script, whose wait the six idle moves have done.
        exec(blocks(ROOT / "README.md", "python")[0], names := {})
        names["agent"](page, SimpleNamespace(wait=lambda duration: None))
        page.get_by_text("Message sent.").wait_for()
        return "Answer: done"

    assert adapter["play"](client, context, agent, "mail/room-change", 0, tmp_path) == 1


def test_that_adapter_carries_the_files_and_the_user_and_scores_no_broken_episode(adapter, client, office, tmp_path):
    scenario = Catalogue([office]).get("office/plan").build().world(0) | {"clock": {"mode": "manual"}}
    with client.create(scenario) as world:
        episode = adapter["Episode"](world, tmp_path)
        assert [file.read_text() for file in episode.files] == ["Guest,Seat\nAda,1\n"]
        episode.ask("Which room?")
        heard = [episode.after_move() for _ in range(5)]
        assert heard == [["We are in room 2."], [], [], ["Sorry, we have moved to room 4."], []]
        assert episode.finish(None, None) == 0.5
        verdict = world.grade()
        for broken in ({"status": "invalid"}, {"faults": [{}]}):
            world.grade = lambda answer, url, broken=broken: verdict | broken
            with pytest.raises(adapter["BrokenEpisode"]):
                episode.finish(None, None)


def test_an_adapter_leaves_out_held_out_tasks_and_those_that_need_more_than_a_browser(adapter, client):
    tasks, chosen = client.tasks(), adapter["playable"](client, "train")
    left_out = {task["id"] for task in tasks if task["needs"] or task["split"] == "test"}
    assert "mail/room-change" in chosen and left_out and left_out.isdisjoint(chosen)


@pytest.mark.slow
@pytest.mark.parametrize("way", [0, 1], ids=["with DNS", "without DNS"])
def test_a_hosted_server_hands_out_the_address_that_the_guide_says_and_serves_it(way, monkeypatch, capsys):
    page = GUIDES / "self-hosting.md"
    serve = [arguments for arguments in commands(page) if arguments[0] == "serve"][way]
    # It listens on loopback alone. The Host header does what DNS or the network would.
    with LocalServer(*serve[serve.index("--suffix") :]) as server:
        point_at(server, monkeypatch)
        exec(blocks(page, "python")[0], {})
        address = capsys.readouterr().out.strip()
        [world] = server.client.worlds()
        assert f"prints `{address.replace(world.id, '<id>')}`" in " ".join(page.read_text().split())
        parts = urlsplit(address)
        with httpx.Client(base_url=server.url, headers={"Host": parts.netloc}, trust_env=False) as browser:
            opened = browser.get(parts.path, params=parts.query)
            if opened.is_redirect:
                cookies = "; ".join(one.partition(";")[0] for one in opened.headers.get_list("Set-Cookie"))
                opened = browser.get(urlsplit(opened.headers["Location"]).path, headers={"Cookie": cookies})
        assert opened.status_code == 200 and "Inbox" in opened.text
        assert "visit" in [entry["kind"] for entry in world.journal()]
