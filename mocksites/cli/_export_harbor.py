"""`mocksites export harbor`."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

import click

from mocksites.adapters.harbor.export import export_tasks
from mocksites.cli._episodes import chosen, serving, task_choice
from mocksites.cli._plans import try_disturbances, with_plan
from mocksites.episodes.run.plans import Plan
from mocksites.tasks.catalogue import SHIPPED
from mocksites.tasks.selection import Selection


@click.command("harbor")
@task_choice
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where the folders go.")
@click.option("--image", default="mocksites-harbor", show_default=True, help="Built from deploy/harbor.Dockerfile.")
@with_plan
def command(
    names: list[str],
    folders: list[str],
    variants: list[int],
    selection: Selection,
    out: Path,
    image: str,
    plan_for: Callable[[str, dict[str, str]], Plan],
) -> None:
    """Write tasks for Harbor. The agent gets MCP tools, and each task is run and graded in a container beside it."""
    if not re.fullmatch(r"[a-z0-9][\w./:@-]*", image, re.ASCII):
        raise click.BadParameter(f"Expected a name such as mocksites-harbor:1; got {image!r}.", param_hint="--image")
    jobs = chosen(names, folders, variants, selection)
    with_git = {family.id for family, variant in jobs if "git" in family.build(variant).needs}
    for task in sorted(with_git):
        click.echo(f"Left out {task}. It needs git, and the agent's container cannot reach the sites.", err=True)
    if not (jobs := [job for job in jobs if job[0].id not in with_git]):
        raise click.ClickException("No task could be written.")
    plan = plan_for("harbor", {}).paced()
    if plan.disturbances:
        with serving(None, None, 1, None) as client:
            try_disturbances(client)
    written = export_tasks(jobs, plan, image, out)
    click.echo(f"Wrote {len(written)} task{'s' * (len(written) != 1)} to {out}")
    if own := sorted({str(family.root) for family, _ in jobs if family.root != SHIPPED}):
        click.echo(f"The image {image} must have a copy of {', '.join(own)} in its MOCKSITES_TASKS.", err=True)
