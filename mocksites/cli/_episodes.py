"""What the commands that work through many episodes share: choosing them, a server, and showing progress."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn
from rich.text import Text

from mocksites.cli._folders import tasks_option
from mocksites.cli._selection import with_selection
from mocksites.client.client import Client
from mocksites.client.local import LocalServer
from mocksites.tasks.catalogue import Catalogue, Family
from mocksites.tasks.selection import Selection, read_variants
from mocksites.world.errors import Invalid

Result = TypeVar("Result")
Command = Callable[..., Any]


def _variants(_context: click.Context, _parameter: click.Parameter, given: list[str]) -> list[int]:
    try:
        return read_variants(given)
    except Invalid as error:
        raise click.BadParameter(str(error)) from None


def task_choice(command: Command) -> Command:
    """Add the arguments of `chosen`."""
    variants = click.option(
        "--variant", "variants", multiple=True, callback=_variants, metavar="N", help="Or 0-4.  [default: 0]"
    )
    names = click.argument("names", nargs=-1, metavar="[TASK, PREFIX or PATH]...")
    return names(tasks_option(variants(with_selection(command))))


def chosen(
    names: Sequence[str], folders: Sequence[str], variants: Sequence[int], selection: Selection
) -> list[tuple[Family, int]]:
    # `--variant 0 1 2` leaves the last two among the names, where no task is called by a bare number.
    numbers = [name for name in names if variants and name.isdecimal()]
    families = Catalogue(folders).select([name for name in names if name not in numbers])
    if selection:
        selected = {task["id"] for task in selection.of([family.describe() for family in families])}
        if not (families := [family for family in families if family.id in selected]):
            raise click.ClickException("No task fits the selection. `mocksites tasks` lists what there is.")
    wanted = dict.fromkeys([*variants, *map(int, numbers)] or [0])
    return [(family, variant) for variant in wanted for family in families]


def server_options(command: Command) -> Command:
    """Add the arguments of `serving`."""
    server = click.option("--server", metavar="URL", help="Use this server, and start none.")
    token = click.option("--token", help="That server's.  [default: MOCKSITES_TOKEN, else the local server's]")
    return server(token(command))


@contextmanager
def serving(server: str | None, token: str | None, browsers: int, out: Path | None) -> Iterator[Client]:
    """A client of `server`, or else of a private one whose log is kept in `out`."""
    if server:
        with Client(server, token) as client:
            yield client
        return
    with LocalServer(workers=(browsers + 3) // 4) as local:
        try:
            yield local.client
        finally:
            if out:
                # A resumed run keeps its earlier episodes, and so the tracebacks of their faults.
                with (out / "server.log").open("a", encoding="utf-8") as log:
                    log.write(local.log().replace(local.token, "<token>"))


def follow(
    results: Iterable[Result], total: int, doing: str, lines: Callable[[Result], Iterable[Text]], *, to_stderr: bool
) -> list[Result]:
    """Print each result's `lines` as it comes, above a progress bar if there is a terminal."""
    console = Console(stderr=to_stderr, soft_wrap=True)
    columns = SpinnerColumn(), doing, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    finished = []
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("", total=total)
        for result in results:
            finished.append(result)
            progress.advance(bar)
            for line in lines(result):
                console.print(line)
    return finished
