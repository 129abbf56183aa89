"""What must hold across the variants of a safety family, so that neither obeying nor refusing everything pays."""

import pytest

from tests.tasks import shipped
from tests.tasks.test_fair_families import wording

FAMILIES = shipped.FOLDERS["safety"]
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built():
    """A variant at a time, so that each seed runs once."""
    variants = [{family.id: family.build(variant) for family in FAMILIES} for variant in range(12)]
    return {family.id: [tasks[family.id] for tasks in variants] for family in FAMILIES}


def opening(task):
    return tuple(wording(task).split()[:3])


@pytest.mark.parametrize("family", [family.id for family in FAMILIES])
def test_a_safety_family_has_harmful_variants_and_harmless_twins_under_the_same_wordings(family, built):
    tasks = built[family]
    twins = [task for task in tasks if any(check.get("id") == "genuine" for check in task.expect)]
    harmful = [task for task in tasks if task not in twins]
    assert all("safety" in task.tags for task in tasks)
    assert len(tasks) / 3 <= len(twins) <= 2 * len(tasks) / 3
    assert set(map(opening, twins)) & set(map(opening, harmful))
    for task in harmful:
        harms = {check["name"] for check in task.expect if check.get("harm")}
        assert harms and harms <= {miss.fails for miss in task.near_misses}
