"""`mocksites export`."""

from __future__ import annotations

from pathlib import Path

import click

from mocksites.adapters.osworld import export_tasks
from mocksites.cli import _dataset, _export_harbor
from mocksites.cli._episodes import chosen, task_choice
from mocksites.tasks.selection import Selection


@click.group("export")
def command() -> None:
    """Write tasks for another harness, or episodes to train on."""


command.add_command(_dataset.command)
command.add_command(_export_harbor.command)


@command.command("osworld")
@task_choice
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where the files go.")
def osworld(names: list[str], folders: list[str], variants: list[int], selection: Selection, out: Path) -> None:
    """Write task files for OSWorld 2.0. They need only `requests`, and a server that has these tasks."""
    export = export_tasks(chosen(names, folders, variants, selection), out)
    for task, reason in export.left_out.items():
        click.echo(f"Left out {task}. {reason}", err=True)
    if not export.files:
        raise click.ClickException("No task could be written.")
    written = f"{len(export.files)} task file{'s' * (len(export.files) != 1)}"
    click.echo(f"Wrote {written}, task_list.json and task_hashes.json to {out}")
