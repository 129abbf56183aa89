"""The flags that select tasks by tag, site, split, difficulty and need."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any

import click

from mocksites.kit.installed import installed_sites
from mocksites.tasks.selection import Selection
from mocksites.tasks.task import DIFFICULTIES, NEEDS, SPLITS
from mocksites.world.errors import unknown

Command = Callable[..., Any]


def some_of(noun: str, known: Sequence[str]) -> dict[str, Any]:
    """For an option that takes several names, with commas or by being given again."""

    def read(_context: click.Context, _parameter: click.Parameter, given: Sequence[str]) -> list[str]:
        names = {name.strip() for text in given for name in text.split(",")}
        for name in names - {*known}:
            raise click.BadParameter(unknown(noun, name, known))
        return [name for name in known if name in names]

    return {"multiple": True, "callback": read, "metavar": ",".join(known)}


without_option = click.option("--without", help="Leave out the tasks that need these.", **some_of("need", NEEDS))


def _option(
    noun: str, name: str, text: str, known: Callable[[], Collection[str]] | None = None
) -> Callable[[Command], Command]:
    def read(_context: click.Context, _parameter: click.Parameter, given: Sequence[str]) -> list[str]:
        names = [one.strip() for listed in given for one in listed.split(",")]
        for one in names:
            if known and one not in known():
                raise click.BadParameter(unknown(noun, one, known()))
        return names

    return click.option(f"--{noun}", name, multiple=True, callback=read, metavar=noun.upper(), help=text)


def with_selection(function: Command) -> Command:
    """Add the flags, and pass them on as `selection`."""

    @_option("tag", "tags", "Only tasks with this tag, or all of these.")
    @_option("site", "sites", "Only tasks that use this site, or all of these.", installed_sites)
    @_option("split", "splits", f"Only tasks of this split: {', '.join(SPLITS)}.", lambda: SPLITS)
    @_option("difficulty", "difficulties", f"Only tasks of these: {', '.join(DIFFICULTIES)}.", lambda: DIFFICULTIES)
    @functools.wraps(function)
    def selecting(**arguments: Any) -> Any:
        flags = {name: arguments.pop(name) for name in ("tags", "sites", "splits", "difficulties")}
        return function(selection=Selection(**flags), **arguments)

    return selecting
