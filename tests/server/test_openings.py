"""A second world of a shipped task's variant is replayed from the first, and is the same."""

import pytest
from werkzeug.test import Client

from mocksites.kit.installed import installed_sites
from mocksites.server import service
from mocksites.server.dispatch import Dispatcher
from mocksites.server.settings import Settings
from mocksites.store.database import open_database
from tests.tasks.shipped import certified_families, certified_variant

TOKEN = "t" * 32


@pytest.fixture
def set_ups(monkeypatch):
    """The scenarios that have been run."""
    run, begin = [], service.begin
    monkeypatch.setattr(service, "begin", lambda turn, given, facts: run.append(given) or begin(turn, given, facts))
    return run


@pytest.fixture
def control(tmp_path):
    settings = Settings(f"sqlite:///{tmp_path}/worlds.sqlite3", TOKEN)
    open_database(settings.database).migrate()
    client = Client(Dispatcher(service.Service(settings, installed_sites())))

    def control(method, path, **body):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        answer = client.open(f"http://127.0.0.1/control/v1{path}", method=method, json=body or None, headers=headers)
        assert answer.status_code < 300, answer.text
        return answer

    return control


def after_a_day(control, **body):
    """The verdict and the export of a world in which only its events happened."""
    world = control("POST", "/worlds", **body).json["id"]
    verdict = control("POST", f"/worlds/{world}/step", advance="24h").json["verdict"]
    export = control("GET", f"/worlds/{world}/export").data
    control("DELETE", f"/worlds/{world}")
    return verdict["score"], verdict["status"], export


@pytest.mark.slow
def test_a_replayed_world_goes_on_and_exports_as_the_first_did(control, set_ups):
    families = certified_families()
    for family in families:
        body = {"task": family.id, "variant": certified_variant()}
        assert after_a_day(control, **body) == after_a_day(control, **body), family.id
    assert len(set_ups) == len(families)


def test_labels_are_each_worlds_own_and_anything_else_makes_another_world(control, set_ups):
    task = {"task": "mail/room-change", "variant": 4}
    labels = [control("POST", "/worlds", **task, labels={"try": n}).json["labels"] for n in (1, 2)]
    assert labels == [{"try": "1"}, {"try": "2"}] and len(set_ups) == 1
    control("POST", "/worlds", **task, clock={"mode": "manual"})
    control("POST", "/worlds", **task | {"variant": 5})
    assert set_ups[1]["clock"]["mode"] == "manual" and set_ups[2]["variant"] == 5


def test_a_mail_tasks_export_is_small(control):
    assert len(after_a_day(control, task="mail/room-change", variant=4)[-1]) < 100_000
