"""The shorter tasks that span sites."""

import re
from pathlib import Path

import pytest

from mocksites.episodes.certify.tricks import leaves_of
from mocksites.world.matchers import matches
from tests.tasks.shipped import FOLDERS, LONG

FAMILIES = {family.id.removeprefix("cross/"): family for family in FOLDERS["cross"] if family.id not in LONG}
PAGE = Path(__file__).parents[2] / "docs/reference/cross-site-tasks.md"
MARKS = {"deliverable": "D", "visual-precision": "V", "infeasible": "I"}


def test_the_reference_lists_each_with_its_sites_and_kind():
    rows = re.findall(r"^\| `([\w-]+)` \|.*\| (.+) \|([ DVI]*)\|$", PAGE.read_text().partition("## Shorter")[2], re.M)
    labels = {name: family.describe() for name, family in FAMILIES.items()}
    assert {name: (sites.split(", "), marks.split()) for name, sites, marks in rows} == {
        name: (one["sites"], [mark for tag, mark in MARKS.items() if tag in one["tags"]])
        for name, one in labels.items()
    }


@pytest.mark.slow
def test_each_spans_two_to_four_sites_and_has_four_to_twelve_checks():
    for name, family in FAMILIES.items():
        task = family.build(0)
        # A gate is one check, however many ways there are to meet it.
        checks = sum(1 if check.get("required") else len(list(leaves_of(check))) for check in task.expect)
        assert 2 <= len(task.sites) <= 4 and 4 <= checks <= 12, name


def test_release_notes_may_have_any_layout_but_each_issue_only_its_own_heading():
    task = FAMILIES["release-notes"].build(0)
    padded = task.near_misses[0].acts[0]["args"]["content"]
    notes = padded.rsplit("- ", 1)[0]
    patterns = [leaf["file"]["text"] for leaf in leaves_of(task.expect) if "file" in leaf]

    def faults(text):
        return sum(not matches(pattern, text) for pattern in patterns)

    first = notes.splitlines()[2]
    assert faults(notes) == faults(notes.replace("\n", "\r\n")) == 0
    assert faults("# Notes\n\n" + notes.replace("## New", "### New features").replace("## Fixed", "**Fixed:**")) == 0
    assert faults(re.sub(r"- (.*) \((#\d+)\)", r"* \2: \1.", notes)) == 0
    assert faults(padded) == faults(notes + first) == faults(notes.replace(first, "")) == 1
    assert faults(notes.replace("## Fixed", "")) == 1
