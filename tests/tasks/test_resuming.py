"""`mocksites check` in shards, and again on the same folder."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from mocksites.cli import main
from mocksites.episodes.certify.certification import Certificate
from mocksites.episodes.certify.results import Basis, Results, read_results
from mocksites.episodes.certify.shards import Shard
from mocksites.tasks.catalogue import Catalogue
from tests.programs import until
from tests.tasks.shipped import FAMILIES

FAMILY = """
from pathlib import Path
from mocksites.tasks import NearMiss, Task
from ._steps import solve

def task(variant):
    return Task(
        instruction=(Path(__file__).parent / "_words.txt").read_text(),
        scenario={"sites": {"mail": {"seed": "empty"}}},
        expect={"name": "Said so", "answer": "plover"},
        solution=solve,
        near_misses=[NearMiss("says otherwise", "Said so", answer="no")],
    )
"""
STEPS = """
import os
from pathlib import Path
from .._answers import WORD

def solve(page, agent):
    if os.environ.get("HANG"):
        Path(os.environ["HANG"]).touch()
        page.wait_for_timeout(120_000)
    return WORD
"""


@pytest.fixture
def tasks(tmp_path):
    """`desk/a` and `desk/b`, and `hall/c` with steps of its own."""
    files = dict.fromkeys(["desk/a.py", "desk/b.py", "hall/c.py"], FAMILY)
    files |= {"desk/_steps.py": "from .. import _answers\ndef solve(page, agent): return _answers.WORD"}
    files |= {"hall/_steps.py": STEPS, "_answers.py": "WORD = 'plover'"}
    files |= dict.fromkeys(["desk/_words.txt", "hall/_words.txt"], "Name the bird.")
    for name, text in files.items():
        (path := tmp_path / "tasks" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "tasks"


def keys(jobs):
    return [(family.id, variant) for family, variant in jobs]


@given(st.sets(st.tuples(st.text("ab/", max_size=3), st.integers(0, 9))), st.integers(1, 12), st.randoms())
def test_shards_are_disjoint_cover_all_are_even_and_ignore_the_order_given(wanted, total, chance):
    jobs = [(SimpleNamespace(id=task), variant) for task, variant in sorted(wanted)]
    shards = [Shard(number + 1, total) for number in range(total)]
    shares = [keys(shard.share_of(jobs)) for shard in shards]
    assert sorted(key for share in shares for key in share) == sorted(wanted)
    assert max(map(len, shares)) - min(map(len, shares)) <= 1
    chance.shuffle(jobs)
    assert [sorted(keys(shard.share_of(jobs))) for shard in shards] == shares


@pytest.mark.parametrize("total", [2, 5, 7])
def test_each_shard_gets_its_part_of_the_long_tasks(total):
    jobs = [(family, variant) for variant in range(5) for family in FAMILIES]
    shares = [keys(Shard(number + 1, total).share_of(jobs)) for number in range(total)]
    counts = [sum(task.startswith("cross/") for task, _ in share) for share in shares]
    assert max(counts) - min(counts) <= 1 < min(counts)


@pytest.mark.parametrize(
    ("text", "words"),
    [("0/4", "from 1/4 to 4/4"), ("5/4", "no 5/4"), ("1/0", "cannot be 0")]
    + [(text, "Expected I/N") for text in ("2", "", "-1/4", "1/2/3", "1 of 4", "1/" + "9" * 5_000)],
    ids=lambda text: text[:12],
)
def test_a_shard_that_cannot_be_is_refused(text, words):
    ended = CliRunner().invoke(main, ["check", f"--shard={text}"])
    assert ended.exit_code == 2 and "--shard" in ended.output and words in ended.output


@pytest.mark.parametrize("content", [b"", b'{"results": [{"task": "a"}]}', b'{"results": "\xff"}', b"[]"])
def test_damaged_results_are_named_and_left_as_they_are(server, tmp_path, content):
    (file := tmp_path / "check.json").write_bytes(content)
    flags = ["--out", str(tmp_path), "--server", server.url, "--token", server.token]
    ended = CliRunner().invoke(main, ["check", "mail/room-change", *flags])
    assert (ended.exit_code, file.read_bytes()) == (1, content) and f"{file}: Not the results" in ended.output


def results_in(out, tasks, server=None):
    return Results(out, Basis(Catalogue([tasks]).select(["desk/", "hall/"]), server))


@pytest.mark.parametrize(
    ("edited", "still"),
    [
        ("desk/a.py", ["desk/b", "hall/c"]),
        ("desk/_steps.py", ["hall/c"]),
        ("desk/__init__.py", ["hall/c"]),
        ("hall/_words.txt", ["desk/a", "desk/b"]),
        ("_answers.py", []),
        ("desk/_unused.py", ["desk/a", "desk/b", "hall/c"]),
    ],
)
def test_an_edit_voids_the_certificates_of_the_tasks_that_it_reaches(tasks, tmp_path, edited, still):
    wanted, before = [("desk/a", 0), ("desk/b", 0), ("hall/c", 0)], results_in(tmp_path, tasks)
    for task, variant in wanted:
        (tmp_path / task / "variant-0").mkdir(parents=True)
        before.keep(Certificate(task, variant))
    with (tasks / edited).open("a") as file:
        file.write("  # Edited")
    assert [task for task, _ in results_in(tmp_path, tasks).resume(wanted)] == still
    assert [task for task, _ in read_results(tmp_path)] == still


def test_only_a_pass_by_the_same_code_whose_runs_are_kept_is_resumed(tasks, tmp_path, monkeypatch):
    old = {"task": "desk/a", "variant": 0, "problems": [], "steps": 1, "near_misses": 1, "mutants": 1, "seconds": 1.0}
    (tmp_path / "check.json").write_text(json.dumps({"results": [old, old | {"task": "other"}]}))
    results = results_in(tmp_path, tasks)
    results.keep(Certificate("desk/a", 1, ["It failed."]))
    results_in(tmp_path, tasks, server="sha256:other").keep(Certificate("desk/a", 2))
    with monkeypatch.context() as patch:
        patch.setattr("mocksites.episodes.certify.results.program_digest", lambda: "sha256:other")
        elsewhere = results_in(tmp_path, tasks, read_results(tmp_path)["desk/a", 1]["checked"]["server"])
    elsewhere.keep(Certificate("desk/a", 3))
    passed = results.keep(Certificate("desk/a", 4))
    results.keep(Certificate("desk/a", 5))
    for variant in range(5):
        (tmp_path / f"desk/a/variant-{variant}").mkdir(parents=True)
    assert results.resume([("desk/a", variant) for variant in range(7)]) == {("desk/a", 4): passed}
    assert read_results(tmp_path)["other", 0] == old | {"task": "other"}


def test_a_pass_that_was_kept_without_screenshots_is_not_resumed_when_they_are_wanted(tasks, tmp_path):
    wanted, results = [("desk/a", 0), ("desk/a", 1)], results_in(tmp_path, tasks)
    for task, variant in wanted:
        (tmp_path / task / f"variant-{variant}/solution").mkdir(parents=True)
        results.keep(Certificate(task, variant))
    (tmp_path / "desk/a/variant-1/solution/trace.zip").touch()
    assert list(results.resume(wanted, screenshots=False)) == wanted
    assert list(results.resume(wanted, screenshots=True)) == [("desk/a", 1)]


def test_writers_that_share_a_folder_lose_nothing_and_readers_see_it_whole(tasks, tmp_path):
    def write(variant):
        results_in(tmp_path, tasks).keep(Certificate("desk/a", variant))
        assert ("desk/a", variant) in read_results(tmp_path)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(60)))
    assert list(read_results(tmp_path)) == [("desk/a", variant) for variant in range(60)]


@pytest.fixture
def start_check(server, tasks, tmp_path, chromium):
    started = []

    def start(*arguments, **environment):
        flags = ["--tasks", tasks, "--out", tmp_path / "out", "--server", server.url, "--token", server.token]
        command = [sys.executable, "-m", "mocksites", "check", "desk/", "hall/", "--workers", "1", *flags, *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, env=os.environ | environment, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def checked(said):
    return [line.split()[:2] for line in said.splitlines() if line.startswith(("ok", "FAIL"))]


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_check_that_is_cut_short_keeps_what_it_did_and_resumes(start_check, tmp_path, ending):
    process = start_check(HANG=str(hanging := tmp_path / "hanging"))
    until(lambda: hanging.exists() and len(read_results(tmp_path / "out")) == 2)
    os.killpg(process.pid, ending)
    assert ("The same command resumes" in process.communicate(timeout=120)[1]) == (ending == signal.SIGINT)

    printed, said = (resumed := start_check("--json")).communicate(timeout=120)
    assert (resumed.returncode, checked(said)) == (0, [["ok", "hall/c"]]), said
    assert "2 of 3 are certified already" in said and "Certified 3 of 3." in said
    assert [result["task"] for result in json.loads(printed)["results"]] == ["desk/a", "desk/b", "hall/c"]


@pytest.mark.slow
def test_shards_share_a_folder_and_a_rerun_redoes_only_the_failure(start_check, tasks, tmp_path):
    (tasks / "desk/b.py").write_text(FAMILY.replace('answer="no"', 'answer="plover"'))
    shards = [start_check("--shard", shard) for shard in ("1/2", "2/2", "4/4")]
    said = [checked(shard.communicate(timeout=120)[0]) for shard in shards]
    assert said == [[["ok", "desk/a"], ["ok", "hall/c"]], [["FAIL", "desk/b"]], []]
    assert [shard.returncode for shard in shards] == [0, 1, 0]
    assert [bool(result["problems"]) for result in read_results(tmp_path / "out").values()] == [False, True, False]

    (tasks / "desk/b.py").write_text(FAMILY)
    assert checked(start_check().communicate(timeout=120)[0]) == [["ok", "desk/b"]]
    assert [result["problems"] for result in read_results(tmp_path / "out").values()] == [[]] * 3
