"""`mocksites new-site`."""

from __future__ import annotations

import shlex
from pathlib import Path

import click


@click.command("new-site")
@click.argument("name")
@click.option("--into", type=click.Path(path_type=Path), help="A new or empty folder.  [default: ./mocksites-NAME]")
@click.option("--shipped", is_flag=True, help="Add it to a checkout of mocksites: this folder, or that of --into.")
def command(name: str, into: Path | None, shipped: bool) -> None:
    """Write a working site, with a seed, a task and tests, to make your own from."""
    from mocksites.cli.scaffold import add_site, write_site

    folder = into or Path("." if shipped else f"mocksites-{name}")
    for path in add_site(name, folder) if shipped else write_site(name, folder):
        click.echo(f"wrote {path}")
    if shipped:
        # The first installs the new entry point.
        tests = f"scripts/test tests/{name.replace('-', '_')}"
        steps = [tests, ".venv/bin/python -m tests.reference", f".venv/bin/mocksites check {name}/"]
    else:
        steps = ["pip install -e '.[test]'", "pytest", "mocksites serve --tasks tasks"]
    entering = [] if folder == Path() else [f"cd {shlex.quote(str(folder))}"]
    click.echo("\nNext:\n" + "\n".join(f"  {step}" for step in (*entering, *steps)))
