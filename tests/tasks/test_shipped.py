"""Every shipped family makes a world in which idling scores 0, and a sample is certified. A release certifies all."""

import httpx
import pytest
from playwright.sync_api import expect

from mocksites import ClientError
from mocksites.episodes.certify.certification import Settings
from mocksites.episodes.certify.checker import Checker
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import Invalid
from tests import sample
from tests.tasks.shipped import (
    ERRANDS,
    FAMILIES,
    FOLDERS,
    LONG,
    certified_families,
    certified_variant,
    further_variants,
    idled_families,
)

LONG_TASK_STEPS = 60


def idle_verdicts(client, browsing, body):
    with client.create(body) as world:
        verdicts = [world.grade()]
        for tab in body["start"]:
            browsing.get(world.direct_url(tab["site"], tab.get("path", "/")))
        verdicts.append(world.grade())
        world.advance("1h")
        return [*verdicts, world.grade()]


def idle_problems(client, families, variant):
    problems = {}
    with httpx.Client(follow_redirects=True, trust_env=False, verify=False, timeout=120) as browsing:
        for family in families:
            try:
                verdicts = idle_verdicts(client, browsing, family.build(variant).world(variant))
            except (Invalid, ClientError) as error:
                problems[family.id] = f"It cannot be built: {error}"
                continue
            if faults := verdicts[-1]["faults"]:
                problems[family.id] = f"Doing nothing meets a server fault: {faults[0]['error']}"
            elif score := max(verdict["score"] for verdict in verdicts):
                problems[family.id] = f"Doing nothing scores {score}."
    return problems


# A test takes all families on one variant, since running that variant's seeds is much of the cost.
@pytest.mark.spread
@pytest.mark.parametrize("variant", [0, *(pytest.param(one, marks=pytest.mark.slow) for one in further_variants())])
def test_every_family_makes_a_world_in_which_idling_scores_nothing(client, variant):
    problems = idle_problems(client, idled_families(variant), variant)
    told = "\n".join(f"mocksites check {task} --variant {variant}\n  {problem}" for task, problem in problems.items())
    assert not problems, told


@pytest.mark.parametrize(("task", "variant"), [("shop/best-coupon", 112)])
def test_a_family_makes_do_with_a_seed_that_lacks_its_usual_material(client, task, variant):
    assert idle_problems(client, Catalogue().select([task]), variant) == {}


def test_a_family_that_breaks_or_rewards_idling_is_noticed(client, tmp_path):
    late = "events: [{when: {after: 30m}, do: {action: mail.deliver, args: {subject: Late}}}]"
    written = {
        "sound": (late, "answer: done"),
        "opened": (late, "page: {site: mail}"),
        "waited": (late, "state: {site: mail, path: '$.emails[0].subject', is: Late}"),
        "refused": ("setup: [{action: mail.reply, args: {thread_id: none, body: Hello}}]", "answer: done"),
    }
    for name, (script, check) in written.items():
        scenario = f"{{sites: {{mail: {{seed: empty}}}}, {script}}}"
        (tmp_path / f"{name}.yaml").write_text(f"instruction: Work.\nscenario: {scenario}\nexpect: {{{check}}}\n")
    (tmp_path / "unbuilt.py").write_text("def task(variant):\n    return next(iter([]))\n")
    problems = idle_problems(client, Catalogue().select([str(tmp_path)]), 0)
    assert {task: problem.partition(":")[0] for task, problem in problems.items()} == {
        **dict.fromkeys(["opened", "waited"], "Doing nothing scores 1.0."),
        **dict.fromkeys(["refused", "unbuilt"], "It cannot be built"),
    }


def test_the_sample_covers_every_folder_and_changes_with_the_commit(monkeypatch):
    drawn = []
    for commit in [*range(200), 0]:
        monkeypatch.setenv(sample.VARIABLE, str(commit))
        drawn.append(([family.id for family in certified_families()], further_variants()))
    assert all({task.partition("/")[0] for task in tasks} == set(FOLDERS) for tasks, _ in drawn)
    sampled, errands = {task for tasks, _ in drawn for task in tasks}, {one.id for one in ERRANDS}
    assert sampled - errands == {family.id for family in FAMILIES if family not in FOLDERS["day"]}
    assert len(sampled & errands) > 0.9 * len(errands)
    assert drawn[0] == drawn[-1] and drawn[0][0] != drawn[1][0] and drawn[0][1] != drawn[1][1]


@pytest.fixture(scope="module")
def checker(client, chromium):
    with Checker(client) as running:
        yield running
    expect.set_options(timeout=None)


@pytest.mark.slow
@pytest.mark.spread
@pytest.mark.parametrize("family", certified_families(), ids=lambda family: family.id)
def test_a_sampled_family_is_certified(checker, family):
    (certificate,) = checker.certify([(family, certified_variant())], Settings(timeout=30))
    again = f"mocksites check {family.id} --variant {certificate.variant}"
    assert not certificate.problems, "\n".join([again, *certificate.problems])
    assert certificate.steps >= LONG_TASK_STEPS or family.id not in LONG, again
