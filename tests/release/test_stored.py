"""What each release wrote keeps opening whole. `storing.py` wrote the sets, and says what is in one."""

import gzip
import json
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from mocksites import ClientError, LocalServer
from mocksites.cli import main
from mocksites.cli.pinning.repository import check_tag
from mocksites.release.manifests import known_tags, manifest_of
from mocksites.tasks.catalogue import Catalogue
from tests.release import storing
from tests.release.storing import STORED, carry_on, lasting

TAGS = sorted(folder.name for folder in STORED.glob("v*"))


@pytest.fixture(scope="module", params=TAGS)
def folder(request):
    return STORED / request.param


@pytest.fixture(scope="module")
def expected(folder):
    return json.loads(gzip.decompress((folder / "expected.json.gz").read_bytes()))


@pytest.fixture(scope="module")
def upgraded(folder, tmp_path_factory):
    """A client of today's server on a copy of the database, whose worlds have been idle since the release."""
    home = tmp_path_factory.mktemp("upgraded")
    (home / "worlds.sqlite3").write_bytes(gzip.decompress((folder / "worlds.sqlite3.gz").read_bytes()))
    with LocalServer("--tasks", str(folder / "tasks"), home=home, env={"MOCKSITES_MAX_IDLE_SECONDS": "1e10"}) as server:
        yield server.client


def observed(world, expected, seqs=()):
    return storing.observe(world, seqs, expected["answer"], sites=sorted(expected["pages"]))


def without_additions(found, kept):
    """`found` without the fields that answers have gained since."""
    if isinstance(found, dict) and isinstance(kept, dict):
        return {key: without_additions(found[key], kept[key]) for key in kept if key in found}
    if isinstance(found, list) and isinstance(kept, list) and len(found) == len(kept):
        return list(map(without_additions, found, kept))
    return found


def documents(states):
    """As text, since the order of keys is kept too."""
    return [json.dumps([state["data"], state["hidden"]]) for sites in states for state in sites.values()]


def assert_alike(found, kept, parts):
    assert documents(found["states"]) == documents(kept["states"])
    for part in parts:
        assert without_additions(found[part], kept[part]) == kept[part], part


def assert_usable(world, expected, http, clone):
    for site, (path, text) in expected["pages"].items():
        assert text in http(world, site).get(path).raise_for_status().text
    address = world.direct_url("gitlab", f"/{expected['project']}.git")
    subprocess.run(["git", "-c", "transfer.fsckObjects=true", "clone", "--quiet", address, clone], check=True)
    subprocess.run(["git", "-C", clone, "cat-file", "-e", f"{expected['commit']}:rooms.txt"], check=True)
    happened = carry_on(world)
    assert set(expected["afterwards"]) <= set(happened)
    assert [entry for entry in happened if entry.startswith("error")] == []


@pytest.mark.parametrize("name", ["first", "fork", "waiting"])
def test_a_stored_world_says_what_it_did(upgraded, expected, name):
    kept = expected["worlds"][expected[name]]
    found = observed(upgraded.world(expected[name]), expected, [] if name == "waiting" else expected["seqs"])
    assert_alike(found, kept, kept)


def test_stored_worlds_keep_their_labels_and_endings(upgraded, expected):
    assert {expected["first"], expected["fork"]} <= {world.id for world in upgraded.worlds("kept=first")}
    with pytest.raises(ClientError, match="was deleted"):
        upgraded.world(expected["deleted"])


def test_a_stored_world_can_be_forked_carried_on_and_reset(upgraded, expected, http, tmp_path):
    world = upgraded.world(expected["first"]).fork()[0]
    assert_usable(world, expected, http, tmp_path / "clone")
    world.reset()
    baseline = expected["worlds"][expected["first"]]["states"][-1:]
    assert documents(observed(world, expected)["states"]) == documents(baseline)


def test_a_stored_export_imports_whole(client, folder, expected, http, tmp_path):
    world, kept = client.import_world(folder / "world.zip"), expected["worlds"][expected["first"]]
    found = observed(world, expected, expected["seqs"])
    # Importing is an entry of its own.
    found["journal"] = found["journal"][: len(kept["journal"])]
    assert_alike(found, kept, ["journal", "changes", "events", "clock", "files", "verdict"])
    assert_usable(world, expected, http, tmp_path / "clone")


def test_a_stored_fork_exports_whole(upgraded, client, expected, http, tmp_path):
    fork = upgraded.world(expected["first"]).fork()[0].fork()[0]
    copy = client.import_world(fork.export())
    found, kept = (documents(observed(one, expected, expected["seqs"])["states"]) for one in (copy, fork))
    assert found == kept
    assert_usable(copy, expected, http, tmp_path / "clone")


def test_a_stored_episode_regrades_and_is_reported(folder, expected, tmp_path):
    shutil.copytree(folder, copy := tmp_path / "episode")
    verdict = lasting(json.loads(CliRunner().invoke(main, ["grade", str(copy), "--json"]).output))
    kept = expected["worlds"][expected["first"]]["verdict"]
    assert without_additions(verdict, kept) == kept
    assert "passed 1 of 1" in CliRunner().invoke(main, ["report", str(tmp_path)], catch_exceptions=False).output


def test_a_stored_task_file_loads_and_can_be_passed(upgraded, folder):
    task = Catalogue([folder / "tasks"]).get("room").build()
    assert task.solution and len(task.near_misses) == 2
    world = upgraded.create(task="room")
    world.act("mail.reply", {"thread_id": "room", "body": "See you in room 4."}, actor="agent")
    assert [world.grade(answer)["score"] for answer in ("Room 4", "Room 2")] == [1, 0.5]


def test_every_release_has_a_set_and_a_manifest_that_is_as_it_was_tagged():
    assert TAGS and set(known_tags()) <= set(TAGS)
    assert [finding for tag in known_tags() if (finding := check_tag(manifest_of(tag))).status == "differs"] == []


@pytest.mark.slow
def test_the_next_releases_set_can_be_written_and_used(client, http, tmp_path):
    storing.write(tmp_path)
    written = json.loads(gzip.decompress((tmp_path / "expected.json.gz").read_bytes()))
    assert_usable(client.import_world(tmp_path / "world.zip"), written, http, tmp_path / "clone")


def test_a_released_set_is_never_rewritten(monkeypatch):
    monkeypatch.setattr(storing, "known_tags", lambda: TAGS)
    monkeypatch.setattr(storing, "write", lambda folder: pytest.fail("It began to write."))
    with pytest.raises(SystemExit, match="never rewritten"):
        storing.store(TAGS[0])
