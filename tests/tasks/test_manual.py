"""The examples in the quick start and the pages on tasks, expectations and queries do what the pages say."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mocksites.grading.answers.kinds import Question
from mocksites.grading.answers.leaf import miss_in_answer
from mocksites.grading.expectations import LEAVES
from mocksites.kit import matches
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.task import TAGS
from mocksites.world.datafiles import read_data
from mocksites.world.matchers import MATCHER_NAMES

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return next(DOCS.rglob(f"{name}.md")).read_text()


def blocks(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)
    assert found
    return found


def parsed(text):
    return read_data(text.encode(), Path("example.yaml")).value


@pytest.fixture
def run_python(server, monkeypatch):
    monkeypatch.setenv("MOCKSITES_URL", server.url)
    monkeypatch.setenv("MOCKSITES_TOKEN", server.token)

    def run(name):
        names = {}
        for block in blocks(name, "python"):
            exec(block, names)
        return names

    return run


@pytest.fixture
def project(tmp_path):
    """A folder with each example whose first line names a file."""
    for block in blocks("tasks", "python") + blocks("tasks", "yaml") + blocks("quick-start", "yaml"):
        file = tmp_path / block.splitlines()[0].removeprefix("# ")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(block)
    return tmp_path


def test_each_expectation_is_met_by_the_episode(run_python):
    names = run_python("expectations")
    verdicts = [names["world"].grade(**names["said"], **parsed(block)) for block in blocks("expectations", "yaml")]
    assert [verdict["checks"] for verdict in verdicts if verdict["score"] < 1] == []
    assert verdicts[0]["status"] == "passed"


def test_the_table_of_answers_is_true():
    rows = re.findall(r"^\| `(\{.*\})` \| (.*) \| (.*) \|$", page("answers"), re.MULTILINE)
    assert len(rows) > 10
    for spec, *columns in rows:
        right, wrong = (re.findall(r"`(.+?)`", column) for column in columns)
        if "states" in parsed(spec):
            assert [one for one in right + wrong if matches(parsed(spec), one)] == right
        else:
            assert [one for one in right + wrong if not miss_in_answer(parsed(spec), one, Question())] == right


def test_every_leaf_matcher_and_tag_is_described():
    assert [name for name in (*LEAVES, *MATCHER_NAMES) if not re.search(rf"[`#] ?{name}\b", page("expectations"))] == []
    assert [tag for tag in TAGS if f"`{tag}`" not in page("task-files")] == []


def test_each_query_finds_what_the_page_says(run_python):
    world = run_python("querying-state")["world"]
    rows = re.findall(r"^\| `(\$.*)` \| `(.*)` \|$", page("querying-state"), re.MULTILINE)
    assert rows
    assert [world.query("mail", path) for path, _ in rows] == [json.loads(found) for _, found in rows]


@pytest.mark.browser
@pytest.mark.slow
def test_the_example_tasks_are_certified(project, mocksites, server):
    options = ("--server", server.url, "--token", server.token, "--timeout", 30)
    done = mocksites("check", "--tasks", "my-tasks", "office/", *options, cwd=project)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["Certified 3 of 3."]), done.stdout + done.stderr


def test_the_quick_starts_agent_passes_its_task(project, client, page):
    names = {}
    exec(blocks("quick-start", "python")[0], names)
    with client.create(Catalogue([project / "my-tasks"]).get("office/parcel").build().world(0)) as world:
        page.goto(world.start_urls[0])
        with page.expect_response(lambda response: response.request.method == "POST" and world.grade()["score"] == 1):
            names["agent"](page, None)
        assert world.grade()["status"] == "passed"


@pytest.mark.browser
@pytest.mark.slow
def test_the_pytest_example_passes_in_a_project_of_its_own(project):
    (project / "conftest.py").write_text(
        "import pytest\n"
        "from mocksites.episodes.browser.launching import launch_options\n"
        "browser_type_launch_args = pytest.fixture(scope='session')(lambda: launch_options())\n"
    )
    (project / "test_worlds.py").write_text(
        "import pytest\n"
        "@pytest.mark.parametrize('run', [1, 2])\n"
        "def test_each_test_has_the_only_world(mocksites_client, mocksites_world, run):\n"
        "    assert [world.id for world in mocksites_client.worlds()] == [mocksites_world.id]\n"
    )
    command = [sys.executable, "-m", "pytest", "-q", "--strict-markers", "--mocksites-tasks", "my-tasks"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert "3 passed" in done.stdout, done.stdout + done.stderr
