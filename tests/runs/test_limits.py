"""The limits on steps and time follow the task, unless they are given."""

import tomllib

import pytest
import yaml

from mocksites import Env
from mocksites.adapters._hosting import plan_of
from mocksites.adapters.mcp.lone import LoneEpisode
from mocksites.episodes.folders import EpisodeFolder
from mocksites.episodes.run import plans
from mocksites.episodes.run.plans import Plan
from mocksites.tasks import limits
from mocksites.tasks.catalogue import Catalogue
from tests.reference.catalogue import measured_steps

EASY, HARD = "mail/room-change", "forms/build-from-brief"


@pytest.fixture
def low_limits(monkeypatch):
    for module in (limits, plans):
        monkeypatch.setattr(module, "USUAL", limits.Limits(1, 600))
        monkeypatch.setattr(module, "HARD", limits.Limits(3, 900))


def test_every_shipped_task_may_take_well_over_twice_its_solutions_steps():
    plan, catalogue = Plan.of("a:b", {}, None, None), Catalogue()
    for task, steps in measured_steps().items():
        assert plan.for_task(catalogue.get(task).describe()["difficulty"]).max_steps > 2.5 * steps, task


def test_a_limit_that_is_given_holds_for_every_task():
    assert Plan.of("a:b", {}, 200, None).limits() == "200 steps and 1,800 s (200 steps and 9,000 s for a hard task)"
    assert Plan.of("a:b", {}, 7, 60).limits() == "7 steps and 60 s"


def test_the_settings_of_an_earlier_releases_run_had_one_limit_for_all(tmp_path):
    (tmp_path / "run.json").write_text('{"agent": "a:b", "options": {}, "max_steps": 200, "max_seconds": 1800}')
    assert Plan.read(tmp_path) == Plan.of("a:b", {}, 200, 1800)


def test_the_harnesses_give_a_hard_task_more(mocksites, tmp_path):
    plan, families = plan_of(None, [], (1280, 800)), Catalogue().select([EASY, HARD])
    assert [LoneEpisode(None, family, 0, tmp_path, plan).steps_left for family in families] == [200, 1000]
    mocksites("export", "harbor", EASY, HARD, "--out", tmp_path)
    written = [tomllib.loads(file.read_text()) for file in tmp_path.glob("*/task.toml")]
    assert {one["metadata"]["task"]: one["agent"]["timeout_sec"] for one in written} == {EASY: 1800, HARD: 9000}


@pytest.mark.slow
def test_an_env_goes_on_longer_in_a_hard_task_and_in_a_copy_of_its_world(client, chromium, low_limits):
    with Env(client, observe=[], rewards="final") as env:
        env.reset(EASY)
        assert env.step({"type": "wait"})[3]
        env.reset(world=client.create(task=HARD))
        assert [env.step({"type": "wait"})[3] for _ in range(3)] == [False, False, True]


@pytest.mark.slow
def test_a_run_goes_on_longer_in_a_hard_task(run_here, low_limits, tmp_path):
    (tasks := tmp_path / "tasks").mkdir()
    task = {"instruction": "Wait.", "scenario": {"sites": {"mail": {"seed": "empty"}}}, "expect": {"answer": "x"}}
    for difficulty in ("hard", "medium"):
        (tasks / f"wait-{difficulty}.yaml").write_text(yaml.safe_dump(task | {"difficulty": difficulty}))
    (agent := tmp_path / "waiter.py").write_text(
        "import mocksites\n"
        "@mocksites.observes('screenshot')\n"
        "def wait(screen, assignment):\n"
        "    while True: screen.step({'type': 'wait'})\n"
    )
    run_here("wait-", "--tasks", tasks, "--agent", f"{agent}:wait", "--out", tmp_path / "out")
    records = [folder.record() for folder in EpisodeFolder.find(tmp_path / "out")]
    assert [(one.step_count, one.ending) for one in records] == [(3, "out-of-steps"), (1, "out-of-steps")]
