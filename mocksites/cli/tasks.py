"""`mocksites tasks`."""

from __future__ import annotations

import click

from mocksites.cli._folders import tasks_option
from mocksites.cli._output import json_option, print_json, print_table
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.task import TAGS


@click.command("tasks")
@click.argument("names", nargs=-1, metavar="[TASK, PREFIX or PATH]...")
@tasks_option
@click.option("--tag", "tags", multiple=True, type=click.Choice(TAGS), metavar="TAG", help="Only those with this tag.")
@json_option
def command(names: list[str], folders: list[str], tags: list[str], as_json: bool) -> None:
    """List the shipped tasks and your own. Exits 1 if a task file cannot be loaded."""
    described = [family.describe() for family in Catalogue(folders).select(names)]
    tasks = [task for task in described if "error" not in task and set(tags) <= set(task["tags"])]
    if as_json:
        print_json({"tasks": tasks})
    else:
        rows = ((task["id"], " ".join(task["sites"]), " ".join(task["tags"])) for task in tasks)
        print_table(("id", "sites", "tags"), rows, empty="No tasks.")
    if errors := [task["error"] for task in described if "error" in task]:
        raise click.ClickException("\n".join(errors))
