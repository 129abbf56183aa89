"""The faults of a task that show without running it."""

from __future__ import annotations

from collections.abc import Sequence

from mocksites.grading.validation import read_expectations
from mocksites.kit.installed import installed_sites
from mocksites.tasks.task import COLLATERAL, TAGS, NearMiss, Task
from mocksites.world.errors import Invalid, unknown
from mocksites.world.scenario import Scenario
from mocksites.world.values import convert


def review(task: Task) -> None:
    """Raise Invalid at the first fault. Those of a scenario's actions show when its world is made."""
    if not isinstance(task.instruction, str) or not task.instruction.strip():
        raise Invalid("Say what the agent is to do.", "instruction")
    for position, tag in enumerate(convert(task.tags, list[str], "tags")):
        if tag not in TAGS:
            raise Invalid(unknown("tag", tag, TAGS), f"tags[{position}]")
    convert(task.scenario, Scenario, "scenario")
    events = task.ids("events", "overlays", "rules", "faults")
    for position, event in enumerate(convert(task.optional_events, list[str], "optional_events")):
        if event not in events:
            raise Invalid(unknown("event", event, events), f"optional_events[{position}]")
    checks = list(read_expectations(task.world(0), installed_sites(), events).expect.walk())
    if not task.sites:
        raise Invalid("Say where the agent begins, as in start: [{site: mail}].", "scenario")
    if task.solution is not None and not callable(task.solution):
        raise Invalid("Expected a function, as in solution=solve.", "solution")
    names = [name for check in checks for name in (check.name, check.id) if name]
    _review_near_misses(task.near_misses, [*names, COLLATERAL])


def _review_near_misses(near_misses: Sequence[NearMiss], checks: list[str]) -> None:
    if not isinstance(near_misses, list | tuple) or not all(isinstance(miss, NearMiss) for miss in near_misses):
        raise Invalid("Expected a list of NearMiss.", "near_misses")
    for position, miss in enumerate(near_misses):
        place = f"near_misses[{position}]"
        if miss.fails not in checks:
            raise Invalid(unknown("check", miss.fails, checks), f"{place}.fails")
        if checks.count(miss.fails) > 1:
            raise Invalid(f"Several checks are called {miss.fails!r}. Name them apart.", f"{place}.fails")
        if not callable(miss.run) and (miss.run is not None or miss.answer is None):
            raise Invalid("Say what this near miss does, or give the `answer` that it gets wrong.", place)
        if any(miss.name == earlier.name for earlier in near_misses[:position]):
            raise Invalid(f"There is already a near miss called {miss.name!r}.", f"{place}.name")
