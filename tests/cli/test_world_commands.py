import json
import re
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mocksites import Client, ClientError
from mocksites.cli import main

SCENARIO = """\
clock: {start: 2026-03-02T09:00:00Z, mode: manual}
sites:
  mail: {data: {emails: [{id: e1, subject: "[red]Quote\\e[2J", starred: false}]}}
events:
  - id: late
    when: {after: 90s}
    do: {action: mail.deliver, args: {subject: Room 4}}
expect: {updated: {site: mail, table: emails, where: {id: e1}, to: {starred: true}}}
"""


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = CliRunner(env={"MOCKSITES_URL": server.url, "MOCKSITES_TOKEN": server.token})

    def run(*arguments, status=0, **options):
        result = runner.invoke(main, arguments, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


def test_an_episode_from_the_shell(run, tmp_path):
    label = f"shell={tmp_path}"
    world = run("world", "create", "-", "--label", label, input=SCENARIO).split()[0]
    assert world in run("world", "list", "--label", label)
    assert "[red]Quote\\x1b[2J" in run("world", "query", world, "mail", "$.emails[0].subject")

    run("world", "act", world, "mail.update", "{email_ids: [e1], updates: {starred: true}}", "--actor", "agent")
    assert "09:02:00" in run("world", "advance", world, "2m")
    assert "fired" in run("world", "events", world)
    assert "starred: false → true" in run("world", "changes", world, "--actor", "agent")
    assert run("world", "changes", world, "--at", "2") == "No changes.\n"
    assert "mail.deliver" in run("world", "journal", world)
    assert run("world", "state", world, "mail").splitlines()[1].split()[:2] == ["data.emails", "2"]
    assert run("world", "grade", world, "--json")["status"] == "passed"

    assert len(run("world", "fork", world, "--count", "2", "--json")["worlds"]) == 2
    run("world", "export", world, "--out", "saved.zip")
    run("world", "reset", world)
    assert run("world", "changes", world) == "No changes.\n"
    imported = run("world", "import", "saved.zip", "--json")["id"]
    assert len(run("world", "changes", imported, "--json")["changes"]) == 2

    assert run("world", "delete", "--label", label) == "Deleted 4 worlds.\n"
    assert "was deleted" in run("world", "journal", world, status=1)


def test_files_and_documents_from_the_shell(run, tmp_path):
    world = run("world", "create", "--json")["id"]
    (tmp_path / "state.json").write_text(run("seed", "mail", "--variant", "3"))
    stored = run("world", "state", world, "mail", "--put", "state.json", "--json")["data"]
    assert (
        stored
        == json.loads(run("seed", "mailhub", "--variant", "3"))["data"]
        != json.loads(run("seed", "mail"))["data"]
    )
    (tmp_path / "bare.json").write_text('{"emails": []}')
    assert "bare.json: It has neither" in run("world", "state", world, "mail", "--put", "bare.json", status=1)
    (file,) = run("world", "files", world, "--site", "mail", "--add", "state.json", "--json")["files"]
    assert run("world", "files", world, "--get", file["filename"]) == (tmp_path / "state.json").read_text()


def test_a_world_is_shown_with_its_start_tabs_and_whole_labels(run):
    shown = run("world", "create", "-", "--label", "padded=YQ==", input="start: [{site: mail, path: /sent}]")
    assert re.search(r"\(start\) +http://mail\.\S+/sent\?", shown)
    assert "padded=YQ==" in run("world", "list", "--label", "padded")


def test_the_client_forgives_slips_in_tokens_and_paths_or_names_them(server):
    with Client(server.url, f"{server.token}\n") as client, client.create() as world:
        assert world.url("mail", "sent") == world.url("mail", "/sent")
        assert world.direct_url("mail", "sent") == f"{world.direct_url('mail')}/sent"
        with pytest.raises(ClientError, match="Did you mean 'mail'"):
            world.url("mial")
    with pytest.raises(ClientError, match="token: It has a character"):
        Client(server.url, "“token”")


def test_a_fault_in_a_scenario_is_traced_to_its_line(run, tmp_path):
    (tmp_path / "scenario.yaml").write_text(SCENARIO.replace("mail.deliver", "mail.delivr"))
    assert run("world", "create", "scenario.yaml", status=1).startswith("Error: scenario.yaml:7: events[0].do.action")


def test_serve_says_when_its_port_is_taken(tmp_path, monkeypatch):
    monkeypatch.setenv("MOCKSITES_HOME", str(tmp_path))
    monkeypatch.delenv("MOCKSITES_TOKEN", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "mocksites", "serve", "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, "another --port" in ended.stderr, "Traceback" in ended.stderr) == (1, True, False)
    assert (tmp_path / "token").stat().st_mode & 0o777 == 0o600
