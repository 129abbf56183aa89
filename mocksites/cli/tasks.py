"""`mocksites tasks`, with `tasks show` and `tasks new`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Any

import click

from mocksites.cli._folders import tasks_option
from mocksites.cli._outline import outline
from mocksites.cli._output import json_option, print_json, print_table
from mocksites.cli._selection import with_selection, without_option
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.selection import Selection


@click.command("show")
@click.argument("name", metavar="TASK or PATH")
@click.option("--variant", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="[default: 0]")
@tasks_option
@json_option
def _show(name: str, variant: int, folders: list[str], as_json: bool) -> None:
    """Print a variant's instruction, set-up, events, checks and near misses. It needs no server."""
    family, *others = Catalogue(folders).select([name])
    if others:
        raise click.ClickException(f"{name!r} fits {len(others) + 1} tasks. Name one, such as {family.id}.")
    task = family.build(variant)
    if as_json:
        misses = [{"name": miss.name, "fails": miss.fails} for miss in task.near_misses]
        print_json({**family.describe(), "world": task.world(variant), "near_misses": misses})
    else:
        click.echo("\n".join([f"{family.id}  variant {variant}", *outline(task)]))


@click.command("new")
@click.argument("name", metavar="ID")
@click.option(
    "--into", type=click.Path(file_okay=False, path_type=Path), default="my-tasks", help="[default: my-tasks]"
)
@click.option("--yaml", "as_yaml", is_flag=True, help="Write one task in YAML, and not a family in Python.")
def _new(name: str, into: Path, as_yaml: bool) -> None:
    """Write a working task, with an id such as office/door-code, to make your own from."""
    from mocksites.cli.scaffold.tasks import write_task

    click.echo(f"wrote {write_task(name, into, '.yaml' if as_yaml else '.py')}\n\nNext:")
    for step in ("tasks show", "check"):
        click.echo(f"  mocksites {step} {name} --tasks {shlex.quote(str(into))}")


class _Tasks(click.Command):
    """A click group would take every first argument for a subcommand, and here most are tasks' ids."""

    commands = {"new": _new, "show": _show}

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        if args and (one := self.commands.get(args[0])):
            return one.make_context(f"{info_name} {one.name}", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


@click.command("tasks", cls=_Tasks)
@click.argument("names", nargs=-1, metavar="[TASK, PREFIX or PATH]...")
@tasks_option
@with_selection
@without_option
@json_option
def command(names: list[str], folders: list[str], selection: Selection, without: list[str], as_json: bool) -> None:
    """List the shipped tasks and your own. Exits 1 if a task file cannot be loaded.

    `mocksites tasks show TASK` prints one, and `mocksites tasks new ID` starts one of your own.
    """
    described = selection.of([family.describe() for family in Catalogue(folders).select(names)])
    tasks = [task for task in described if "error" not in task and set(without).isdisjoint(task["needs"])]
    if as_json:
        print_json({"tasks": tasks})
    else:
        rows = (
            (
                one["id"],
                " ".join(one["sites"]),
                one["split"],
                one["difficulty"],
                *map(" ".join, (one["tags"], one["needs"])),
            )
            for one in tasks
        )
        print_table(("id", "sites", "split", "difficulty", "tags", "needs"), rows, empty="No tasks.")
    if errors := [task["error"] for task in described if "error" in task]:
        raise click.ClickException("\n".join(errors))
