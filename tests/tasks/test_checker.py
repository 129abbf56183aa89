"""Every proof that `mocksites check` gives can fail, shown with tasks and a site that are broken on purpose."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from mocksites.episodes.folders import EpisodeFolder
from tests.tasks.broken.sound import BREAKS

BROKEN = Path(__file__).parent / "broken"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def with_board(tmp_path_factory, mocksites, chromium):
    """Runs the command with the misbehaving site installed."""
    folder = tmp_path_factory.mktemp("installed")
    shutil.copy(BROKEN / "_board.py", folder / "board_site.py")
    (metadata := folder / "board_site-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: board-site\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[mocksites.sites]\nboard = board_site:site\n")
    search_path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    return lambda *arguments: mocksites(*arguments, PYTHONPATH=search_path)


@pytest.fixture(scope="module")
def problems(with_board):
    options = ("--variant", f"0-{len(BREAKS)}", "--workers", 2, "--timeout", 30, "--json")
    done = with_board("check", "--tasks", BROKEN, "sound", *options)
    assert done.returncode == 1, done.stderr
    return {result["variant"]: result["problems"] for result in json.loads(done.stdout)["results"]}


def test_the_sound_task_has_no_problem(problems):
    assert problems[0] == []


@pytest.mark.parametrize(("variant", "words"), list(enumerate(BREAKS, start=1)))
def test_each_break_is_reported(problems, variant, words):
    assert words in "\n".join(problems[variant])


def test_a_misspelt_field_and_open_data_are_reported(mocksites, server, tmp_path):
    (file := tmp_path / "gate.yaml").write_text("""
        instruction: Star the first message.
        expect:
          - {name: Starred, updated: {site: mail, table: emails, to: {starred: true}}}
          - {required: true, created: {site: mail, table: emails, where: {to: {contains: {mail: a}}}, count: 0}}
        solution: [{click: {role: button, name: Add star, exact: true, nth: 0}}]
    """)
    done = mocksites("check", file, "--json", "--server", server.url, "--token", server.token)
    [result] = json.loads(done.stdout)["results"]
    assert "where.to.contains.mail: Unknown field 'mail'. Did you mean 'email'?" in "".join(result["problems"])
    assert ["without the token" in one for one in result["warnings"]] == [True, False]


def test_out_keeps_each_run_and_its_export_regrades_with_no_server(with_board, tmp_path):
    done = with_board("check", BROKEN / "round_trip.py", "--out", tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Certified 1 of 1."), done.stdout + done.stderr
    miss, solution = EpisodeFolder.find(tmp_path)
    steps = solution.record().steps
    assert [step.action.split()[0] for step in steps[:4]] == ["start", "goto", "click", "git"]
    assert all((solution.path / step.screenshot).read_bytes().startswith(b"\x89PNG") for step in steps)
    assert zipfile.is_zipfile(solution.trace)
    assert (miss.record().role, miss.verdict()["status"]) == ("near-miss", "failed")

    regraded = with_board("grade", solution.path, "--json")
    assert (regraded.returncode, json.loads(regraded.stdout)) == (0, solution.verdict())
    regraded = with_board("grade", miss.export, "--answer", "Add prices")
    assert regraded.returncode == 1
    assert "FAIL Priced the milk" in regraded.stdout


@pytest.mark.parametrize("has_own_server", [False, True])
def test_a_missing_browser_is_said_once_with_the_remedy(mocksites, server, has_own_server):
    options = () if has_own_server else ("--server", server.url, "--token", server.token)
    done = mocksites("check", "mail/", *options, MOCKSITES_CHROMIUM="/absent")
    assert (done.returncode, done.stdout, done.stderr.count("playwright install chromium")) == (1, "", 1)
