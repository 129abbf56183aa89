"""The flags that say how `run` and `mcp` set an episode up."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from mocksites.cli._data_files import read_document
from mocksites.cli._selection import some_of
from mocksites.client.client import Client
from mocksites.episodes.env.settings import VIEWS
from mocksites.episodes.run.plans import TICK, Plan
from mocksites.kit.installed import installed_sites
from mocksites.tasks.limits import HARD, USUAL
from mocksites.tasks.task import DISTURBANCES
from mocksites.world.clock import parse_duration
from mocksites.world.errors import Invalid, unknown

_READY_MADE: dict[str, dict[str, list[Any]]] = {
    **{kind: {"overlays": [{"kind": kind}]} for kind in ("banner", "consent", "modal", "popup")},
    **{kind: {"faults": [{"kind": kind}]} for kind in ("error_page", "sign_out")},
    "latency": {"faults": [{"kind": "latency", "wait": ["500ms", "2s"]}]},
}
_LEAST_SIDE, _MOST_SIDE = 320, 4096
_LIMIT = "Per episode. By default {}, or {} for a hard task."


def _viewport(_context: click.Context, _parameter: click.Parameter, given: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*([0-9]{1,5})\s*[x×*,]\s*([0-9]{1,5})\s*", given, re.IGNORECASE)
    if not sides or not all(_LEAST_SIDE <= int(side) <= _MOST_SIDE for side in sides.groups()):
        raise click.BadParameter(f"Expected WIDTHxHEIGHT, each from {_LEAST_SIDE} to {_MOST_SIDE}; got {given!r}.")
    return int(sides[1]), int(sides[2])


viewport_option = click.option(
    "--viewport", default="1280x800", show_default=True, callback=_viewport, metavar="WIDTHxHEIGHT"
)


def _tick(_context: click.Context, _parameter: click.Parameter, given: str | None) -> float | None:
    try:
        return None if given is None else parse_duration(float(given) if re.fullmatch(r"\d*\.?\d+", given) else given)
    except Invalid as error:
        raise click.BadParameter(str(error)) from None


def _disturbances(given: Sequence[str]) -> dict[str, list[Any]]:
    laid: dict[str, list[Any]] = {}
    for name in given:
        if name not in _READY_MADE and not Path(name).is_file():
            raise Invalid(f"There is no file {name}, and it is none of {', '.join(_READY_MADE)}.", "--disturb")
        for section, items in (_READY_MADE.get(name) or _read(name)).items():
            laid[section] = [*laid.get(section, ()), *items]
    return laid


def _read(name: str) -> dict[str, list[Any]]:
    with open(name, "rb") as source, read_document(source) as document:
        for section, items in document.items():
            if section not in DISTURBANCES:
                raise Invalid(unknown("key", section, DISTURBANCES), name)
            if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
                raise Invalid(f"`{section}` is a list of objects.", name)
        return document


def try_disturbances(client: Client) -> None:
    """Have the server check each file of `--disturb`, so that a fault in one is told once, with its line."""
    site = next(iter(installed_sites()))
    for name in click.get_current_context().params["disturb"]:
        if name not in _READY_MADE:
            with open(name, "rb") as source, read_document(source) as document:
                placed = {
                    section: [item if "action" in item else {"site": site, **item} for item in items]
                    for section, items in document.items()
                }
                client.create(placed).delete()


def with_plan(function: Callable[..., None]) -> Callable[..., None]:
    """Add the flags, and pass `plan_for`, which makes a `Plan` of an agent and its options."""

    @click.option("--max-steps", type=click.IntRange(1, 10_000), help=_LIMIT.format(USUAL.steps, HARD.steps))
    @click.option("--max-seconds", type=click.IntRange(1, 604_800), help=_LIMIT.format(USUAL.seconds, HARD.seconds))
    @click.option("--observe", help="What an agent of actions sees.", **some_of("view", VIEWS))
    @viewport_option
    @click.option("--clock", type=click.Choice(["real", "manual"]), help="In place of the task's own.")
    @click.option(
        "--tick", callback=_tick, metavar="DURATION", help=f"Of the manual clock, at each step.  [default: {TICK}s]"
    )
    @click.option("--channels", help="The agent's only ways in.", **some_of("channel", ("page", "api", "git")))
    @click.option("--disturb", multiple=True, metavar="KIND or FILE", help=f"A kind is {', '.join(_READY_MADE)}.")
    @functools.wraps(function)
    def planned(disturb: Sequence[str], **arguments: Any) -> None:
        names = ("max_steps", "max_seconds", "observe", "viewport", "clock", "tick", "channels")
        settings = {name: arguments.pop(name) for name in names}
        if settings["tick"] is not None:
            if settings["clock"] == "real":
                raise click.UsageError("--tick is for the manual clock.")
            settings["clock"] = "manual"
        function(plan_for=functools.partial(Plan.of, disturbances=_disturbances(disturb), **settings), **arguments)

    return planned
