"""What the shipped families cover, and how they are split and ranked."""

from collections import Counter

import pytest

from tests.reference.catalogue import difficulty_by_rule, measured_steps
from tests.tasks import shipped


@pytest.fixture(scope="module")
def infos():
    return [family.describe() for family in shipped.FAMILIES]


def test_there_are_enough_of_each_kind(infos):
    tags = Counter(tag for info in infos for tag in info["tags"])
    assert len(infos) >= 200 and len(shipped.FOLDERS["cross"]) >= 40
    assert tags["deliverable"] >= 15 and tags["visual-precision"] >= 20 and tags["safety"] >= 20


def test_about_a_fifth_is_held_out_in_each_folder_on_each_site_and_with_each_tag(infos):
    counts = Counter(
        (group, info["split"])
        # Each length of day has a family in each split.
        for info in infos
        if not info["id"].startswith("day/")
        for group in ("all", f"{info['id'].partition('/')[0]}/", *info["sites"], *info["tags"])
    )
    sizes = {group: counts[group, "test"] + counts[group, "train"] for group, _ in counts}
    shares = {group: counts[group, "test"] / size for group, size in sizes.items() if size >= 10}
    assert {group: share for group, share in shares.items() if not 0.14 <= share <= 0.26} == {}


def test_difficulty_follows_the_rule(infos):
    steps = measured_steps()
    advice = "Run `mocksites check ID --json > checked.json`, and then `python -m tests.reference checked.json`."
    assert [info["id"] for info in infos if info["id"] not in steps] == [], advice
    ruled = {info["id"]: (difficulty_by_rule(info, steps[info["id"]]), info["difficulty"]) for info in infos}
    assert {family: wanted for family, (wanted, declared) in ruled.items() if wanted != declared} == {}
