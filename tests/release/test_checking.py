"""Results, OSWorld's releases and other releases, held to a manifest of this checkout."""

import hashlib
import json
import re
import subprocess
from copy import deepcopy
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from mocksites.cli import main
from mocksites.cli.pinning import repository
from mocksites.cli.pinning.survey import survey
from mocksites.episodes.folders import EpisodeFolder, EpisodeRecord
from mocksites.kit.installed import installed_sites
from mocksites.release.components import component_digests
from mocksites.release.manifests import PinnedTask, known_tags, read_manifest, write_manifest

TAG = "v2001.02.03"


@pytest.fixture(autouse=True)
def manifest(tmp_path, monkeypatch):
    (tmp_path / "releases").mkdir()
    monkeypatch.setattr("mocksites.release.manifests.FOLDER", tmp_path / "releases")
    seeds = {"mail/default": ["a", "b"], "mail/empty": ["c", "c"], "shop/default": ["d", "e"]}
    tasks = {
        "mail/sort": PinnedTask(["mail"], ["mail/default"], ["f", "g"]),
        "mail/write": PinnedTask(["mail"], ["mail/empty"], ["h", "i"]),
        "shop/buy": PinnedTask(["shop"], ["shop/default"], ["j", "k"]),
    }
    write_manifest(made := replace(survey(TAG, 0), variants=2, seeds=seeds, tasks=tasks))
    return made


@pytest.fixture
def faults(release):
    """What `check` finds to differ, by component."""

    def check(*arguments):
        ended = release("check", "--quick", "--json", *arguments)
        rows = [row for row in json.loads(ended.output)["components"] if row["status"] == "differs"]
        assert ended.exit_code == bool(rows) and all(row["remedy"] for row in rows)
        return {row["component"]: row["detail"] for row in rows}

    return check


@pytest.mark.parametrize("command", ["create", "check", "diff"])
@pytest.mark.parametrize("tag", ["main", "latest", "2026.01.02", "v2026.1.2", "v2026.02.30", "v2026.01.02.0", "../x"])
def test_only_a_dated_tag_pins(release, command, tag):
    ended = release(command, tag)
    assert ended.exit_code == 1 and "a tag such as" in ended.output


def test_tags_sort_by_date_and_then_by_number(manifest):
    for tag in (f"{TAG}.10", "v2001.10.01", f"{TAG}.9"):
        write_manifest(replace(manifest, tag=tag))
    assert known_tags() == [TAG, f"{TAG}.9", f"{TAG}.10", "v2001.10.01"]


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 2}', b'{"tag": "\xff"}'])
def test_a_damaged_manifest_is_named(release, tmp_path, content):
    (tmp_path / f"releases/{TAG}.json").write_bytes(content)
    assert f"{TAG}.json: Not a release's manifest" in release("check").output


def test_each_file_is_in_its_component():
    names = ["world/a.py", "grading/a.py", "sites/a/views/b.py", "sites/a/static/b.css", "seeds/a/b.py", "cli/a.py"]
    found = [next(iter(component_digests({name: b""}))) for name in names]
    assert found == ["core", "grader", "site a code", "site a assets", "seed sources", "tools"]


@pytest.mark.parametrize("name", ["adapters/new.py", "episodes/reports/new.py", "client/new.py", "newcomer/a.py"])
def test_only_what_is_listed_is_core_though_the_first_manifests_took_all_the_rest(name):
    assert list(component_digests({name: b""})) == ["tools"]
    assert list(component_digests({name: b""}, 1)) == ["core"]


def test_the_first_release_still_agrees_with_its_own_files(monkeypatch):
    monkeypatch.setattr("mocksites.release.manifests.FOLDER", repository.ROOT / "releases")
    first = read_manifest(repository.ROOT / "releases/v2026.12.25.json")
    if not repository.commit_of(repository.ROOT, "f0f19ce"):
        pytest.skip("This clone lacks the release's commit.")
    assert first.grouping == 1 and repository.differences_at("f0f19ce", first) == []


@pytest.mark.parametrize(
    ("change", "reason", "tasks"),
    [
        (lambda new: new.files.update({"tools": "x", "task sources": "x"}), "", []),
        (lambda new: new.files.update({"site shop assets": "x"}), "site shop assets changed", ["shop/buy"]),
        (lambda new: new.files.update(grader="x"), "grader changed", ["mail/sort", "mail/write", "shop/buy"]),
        (lambda new: new.files.update(core="x"), "core changed", ["mail/sort", "mail/write", "shop/buy"]),
        (lambda new: new.seeds["mail/default"].insert(1, "x"), "seed mail/default changed in variant 1", ["mail/sort"]),
        (lambda new: new.tasks["shop/buy"].variants.reverse(), "the task changed in variants 0, 1", ["shop/buy"]),
        (lambda new: new.tasks.pop("mail/write"), f"only in {TAG}", ["mail/write"]),
    ],
)
def test_a_change_spoils_only_the_tasks_that_it_touches(release, manifest, change, reason, tasks):
    change(new := replace(deepcopy(manifest), tag=f"{TAG}.1"))
    path = write_manifest(new)
    found = json.loads(release("diff", TAG, new.tag, "--json").output)
    assert found["not_comparable"] == {task: [reason] for task in tasks}
    assert found["comparable"] == [task for task in manifest.tasks if task not in tasks]
    table = release("diff", TAG, path).output
    assert reason in table and f"{3 - len(tasks)} of 3 tasks are comparable" in table


def keep(client, out, answer):
    world = client.create({"sites": {"mail": {"seed": "empty"}}, "expect": {"answer": {"text": "Jon"}}})
    folder = EpisodeFolder.of(out, "desk/name", 0, answer)
    folder.start()
    verdict = world.grade(answer)
    world.act("mail.deliver", {"subject": "After the verdict", "body": "Hello"})
    record = EpisodeRecord(task="desk/name", variant=0, role="agent", name=answer, instruction="Who?", answer=answer)
    folder.finish(record, verdict, world.export())
    return folder


def test_results_must_be_of_the_release_and_regrade_to_their_verdicts(client, faults, manifest, tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    right, wrong = keep(client, one, "Jon"), keep(client, two, "Mira")
    assert faults("--results", one, two) == faults("--results", one, two, TAG) == {}
    assert faults("--results", tmp_path / "releases") == {f"results {tmp_path}/releases": "no episodes"}

    wrong.keep_verdict(wrong.record(), wrong.verdict() | {"status": "passed"})
    right.export.write_bytes(b"cut short")
    found = faults("--results", one, two)
    assert "stored passed with score 0.0, regrades failed" in found[f"episode {wrong.path}"]
    assert "damaged" in found[f"episode {right.path}"]

    write_manifest(replace(manifest, tag=f"{TAG}.1", digest="sha256:0"))
    assert "1 of 1 graded by" in faults("--results", two)[f"results {two}"]


def test_a_report_mixes_releases_only_when_told_to(client, tmp_path):
    out = tmp_path / "out"
    _, other = keep(client, out, "Jon"), keep(client, out, "Mira")
    verdict = other.verdict()
    verdict["provenance"]["made_by"] = {"tag": TAG, "digest": "sha256:0", "modified": False}
    other.keep_verdict(other.record(), verdict)
    refused = CliRunner().invoke(main, ["report", str(out)])
    assert refused.exit_code == 1 and f"{TAG} (such as {other.path})" in refused.output
    assert not (out / "report.html").exists()
    mixed = CliRunner().invoke(main, ["report", str(out), "--mix-releases"])
    assert mixed.exit_code == 0 and "different releases" in mixed.output


def upstream_hosts():
    """Those that the docs list as served, and as not."""
    page = (Path(__file__).parents[2] / "docs/reference/osworld.md").read_text(encoding="utf-8")
    tables = page.partition("\n## ")[0].split("| Not served |")
    return [re.findall(r"`([\w.-]+)`", " ".join(re.findall(r"(?m)^\|([^|]+)", table))) for table in tables]


def test_the_docs_say_of_each_of_upstreams_hosts_whether_it_is_served():
    served, others = upstream_hosts()
    ours = {host for site in installed_sites().values() for host in (site.name, *site.aliases)}
    assert len({*served, *others}) == len(served) + len(others) == 25
    assert ours & {*served, *others} == set(served)


def test_an_osworld_release_is_held_to_its_harness_tasks_and_sites(faults, release, server, tmp_path, monkeypatch):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=t@a.example"]
        subprocess.run(["git", *identity, *arguments], cwd=harness, check=True, capture_output=True)

    def check(**changes):
        path.write_text(json.dumps(benchmark | changes))
        found = faults("--osworld", path)
        # The shared server is not the release that this test made up.
        assert all(f"http://{site}.{suffix} is " in found.pop(f"OSWorld site {site}") for site in upstream_hosts()[0])
        return found

    harness, suffix = tmp_path / "harness", f"mocksites.localhost:{httpx.URL(server.url).port}"
    tasks, path = harness / "evaluation_examples/task_class", harness / "benchmark_releases/june.json"
    for folder in (tasks / "manifests", path.parent):
        folder.mkdir(parents=True)
    (harness / "run.py").write_text("pass")
    for command in (["init"], ["add", "."], ["commit", "-m", "Harness"], ["tag", "v2026.06.24"]):
        git(*command)
    files = {f"task_00{number}.py": {"sha256": hashlib.sha256(b"pass").hexdigest(), "size": 4} for number in (1, 2)}
    for name in files:
        (tasks / name).write_text("pass")
    (tasks / "manifests/hashes.json").write_bytes(hashes := json.dumps({"files": files}).encode())
    pin = {"repository": "Task-Web/OSWorld-web", "tag": "v2026.06.24"}
    listing = {
        "path": "manifests/hashes.json",
        "sha256": f"sha256:{hashlib.sha256(hashes).hexdigest()}",
        "task_count": 2,
    }
    benchmark = {"schema_version": 1, "release": "june", "task_hash_manifest": pin | listing}
    benchmark |= dict.fromkeys(("osworld_code", "website_code", "tasks"), pin)

    monkeypatch.setenv("WEBSITE_HOST_SUFFIX", suffix)
    assert check() == {}
    assert check(tasks={"tag": "main"}) == {"OSWorld manifest": "tasks is main"}
    assert list(check(website_code=pin | {"tag": "v2030.01.01"})) == ["OSWorld websites"]
    assert "another digest" in check(task_hash_manifest=listing | {"sha256": "0"})["OSWorld task hashes"]
    assert check(task_hash_manifest=listing | {"task_count": 3}) == {"OSWorld task hashes": "2 tasks, expected 3 tasks"}
    (tasks / "task_001.py").rename(tasks / "task_003.py")
    for file in (tasks / "task_002.py", harness / "run.py"):
        file.write_text("edited")
    assert check() == {
        "OSWorld harness": "v2026.06.24, with changes to: run.py",
        "OSWorld task_001.py": "missing",
        "OSWorld task_002.py": "its content has another hash",
        "OSWorld task_003.py": "not in the release",
    }
    git("commit", "-am", "Later")
    assert "not at v2026.06.24" in check()["OSWorld harness"]

    monkeypatch.delenv("WEBSITE_HOST_SUFFIX")
    assert faults("--osworld", path)["OSWorld sites"] == "their address is unknown"
    assert "run.py: Not an OSWorld release manifest" in release("check", "--osworld", harness / "run.py").output
