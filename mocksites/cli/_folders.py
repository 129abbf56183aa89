"""The flag that names a user's folders of tasks."""

from __future__ import annotations

import click

tasks_option = click.option(
    "--tasks",
    "folders",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="A folder of your own tasks. May be repeated.  [default: MOCKSITES_TASKS]",
)
