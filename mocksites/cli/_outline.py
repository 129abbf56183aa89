"""One variant of a task, as `mocksites tasks show` prints it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from mocksites.cli._output import brief
from mocksites.grading.expectations import listed
from mocksites.tasks.task import Task
from mocksites.world.values import Record

_WIDTH = 2_000
_ABOUT_A_CHECK = ("name", "hint", "weight", "required", "harm", "id", "all", "any")


def outline(task: Task) -> Iterator[str]:
    labels = {"sites": task.sites, "tags": task.tags, "needs": task.needs}
    labels |= {"split": listed(task.split), "difficulty": listed(task.difficulty)}
    yield from (f"{name}: {', '.join(values)}" for name, values in labels.items() if values)
    sections = {
        "Instruction": [brief(line, _WIDTH) for line in task.instruction.strip().splitlines()],
        "Set-up": [_call(step) for step in task.scenario.get("setup", ())],
        "Events": [
            line
            for pair in zip(task.ids("events"), task.scenario.get("events", ()), strict=True)
            for line in _event(*pair)
        ],
        "Checks": [line for check in listed(task.expect) for line in _check(check)],
        "Allowed": [_short(entry) for entry in task.allow],
        "Near misses": [f"{brief(miss.name)}: fails {brief(miss.fails)}" for miss in task.near_misses],
    }
    for title, lines in sections.items():
        if lines:
            yield from ("", title, *(f"  {line}" for line in lines))


def _short(value: Any) -> str:
    """On one line, without the content of attached files."""
    return brief(re.sub(r"(data:[^;\"]*;base64,)[\w+/=]+", r"\1…", brief(value, 10**8)), _WIDTH)


def _call(call: Record) -> str:
    return f"{brief(call['action'])} {_short(call.get('args', {}))}"


def _event(name: str, event: Record) -> Iterator[str]:
    delay = f", {brief(event['delay'])} later" if event.get("delay") else ""
    yield f"{brief(name)}: when {_short(event['when'])}{delay}"
    yield from (f"  {_call(call)}" for call in listed(event["do"]))


def _check(check: Record) -> Iterator[str]:
    branch = next((kind for kind in ("all", "any") if kind in check), None)
    leaf = {key: value for key, value in check.items() if key not in _ABOUT_A_CHECK}
    notes = [
        "harm" if check.get("harm") else "gate" if check.get("required") else f"weight {check.get('weight', 1):g}",
        *([f"{branch} of"] if branch else []),
    ]
    yield f"{brief(check.get('name') or branch or next(iter(leaf)), _WIDTH)} ({', '.join(notes)})"
    if check.get("hint"):
        yield f"  hint: {brief(check['hint'], _WIDTH)}"
    yield from (f"  {key}: {_short(value)}" for key, value in leaf.items())
    yield from (f"  {line}" for child in (check[branch] if branch else ()) for line in _check(child))
