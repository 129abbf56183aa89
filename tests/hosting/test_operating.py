"""Logs, metrics, forwarded headers, stopping, and `mocksites doctor`."""

import json
import os
import signal
import socket
import sqlite3
from contextlib import closing

import httpx
import pytest
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from mocksites import LocalServer
from mocksites.cli import main
from tests.programs import free_port, until, workers

FORWARDED = {"Host": "mail.mocksites.localhost", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    env = {"MOCKSITES_LOG": "json", "MOCKSITES_TRUSTED_PROXIES": "127.0.0.0/8"}
    home = tmp_path_factory.mktemp("home")
    with LocalServer(workers=2, home=home, env=env) as running:
        running.database = home / "worlds.sqlite3"
        yield running


def doctor(url, token, *flags):
    result = CliRunner().invoke(
        main, ["doctor", "--server", url, "--token", token, "--json", *flags], catch_exceptions=False
    )
    return result.exit_code, {check["check"]: check["remedy"] for check in json.loads(result.stdout)["checks"]}


def test_forwarded_headers_count_only_from_a_named_proxy(server, hosted):
    assert "Secure" not in httpx.get(f"{server.url}/api/state", headers=FORWARDED).headers["set-cookie"]
    assert "Secure" in httpx.get(f"{hosted.url}/api/state", headers=FORWARDED).headers["set-cookie"]


def test_each_request_is_logged_with_its_ids_and_no_secret(hosted):
    world = hosted.client.create()
    httpx.get(world.direct_url("mail", f"/inbox?private_token={hosted.token}"), headers={"X-Request-Id": "r-17"})
    world.advance(1)
    lines = [json.loads(line) for line in hosted.log().splitlines()]
    page, step = (line for line in lines if line.get("world") == world.id)
    assert (page["request_id"], page["site"], page["status"]) == ("r-17", "mail", 200)
    assert step["route"] == "/control/v1/worlds/<id>/clock"
    assert hosted.token not in hosted.log()
    assert "inspector?code" not in hosted.log()


def test_metrics_need_the_token_and_add_up_over_workers(hosted):
    hosted.client.create()
    for _ in range(20):
        httpx.get(f"{hosted.url}/health", headers={"Host": "forms.mocksites.localhost"}, verify=False)
    assert httpx.get(f"{hosted.url}/metrics").status_code == 401
    text = httpx.get(f"{hosted.url}/metrics", headers={"Authorization": f"Bearer {hosted.token}"}).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(sample.name, sample.labels.get("site")): sample.value for sample in samples}
    assert values["mocksites_request_seconds_count", "forms"] == 20
    assert values["mocksites_worlds", None] == len(list(hosted.client.worlds()))


def test_a_backup_taken_while_serving_restores_and_a_stop_finishes_its_requests(hosted, tmp_path):
    world = hosted.client.create()
    world.act("mail.deliver", {"subject": "Kept"})
    with closing(sqlite3.connect(hosted.database)) as live:
        live.execute("VACUUM INTO ?", [str(tmp_path / "worlds.sqlite3")])

    with LocalServer(home=tmp_path) as restored:
        twin = restored.client.world(world.id)
        assert twin.state("mail") == world.state("mail")

        stream, body = twin.stream(after=twin.seq - 1), b'{"data": {"late": true}}'
        next(stream)
        with socket.create_connection(("127.0.0.1", httpx.URL(restored.url).port), timeout=60) as slow:
            head = "PUT /api/state HTTP/1.1\r\nHost: mail.mocksites.localhost\r\nExpect: 100-continue\r\n"
            slow.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode())
            assert b" 100 " in slow.recv(100)
            os.kill(restored.pid, signal.SIGTERM)
            assert list(stream) == []
            slow.sendall(body)
            assert slow.recv(100).startswith(b"HTTP/1.1 200")
        until(lambda: not workers(restored))
        assert "Traceback" not in restored.log()


def test_the_doctor_names_what_is_wrong_and_how_to_mend_it(server):
    status, remedies = doctor(f"http://127.0.0.1:{free_port()}", "x")
    assert (status, "mocksites serve" in remedies["server"]) == (1, True)
    status, remedies = doctor(server.url, "wrong")
    assert (status, remedies["database"], "MOCKSITES_TOKEN" in remedies["token"]) == (1, None, True)
    assert doctor(server.url, server.token, "--no-browser") == (
        0,
        dict.fromkeys(["server", "database", "token", "dns", "sites", "tls"]),
    )
