"""`mocksites check`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import click
import msgspec
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn
from rich.text import Text

from mocksites.cli._folders import tasks_option
from mocksites.cli._output import brief, json_option, print_json
from mocksites.client import Client
from mocksites.local import LocalServer
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.certification import Certificate, Settings
from mocksites.tasks.checker import Checker

_MAX_RANGE = 10_000


def _variants(_context: click.Context, _parameter: click.Parameter, given: list[str]) -> list[int]:
    variants: list[int] = []
    for text in given:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text)
        if not span or not 0 <= int(span[2] or span[1]) - int(span[1]) < _MAX_RANGE:
            raise click.BadParameter(
                f"Expected a number, or a range of up to {_MAX_RANGE:,} such as 0-4; got {text!r}."
            )
        variants += range(int(span[1]), int(span[2] or span[1]) + 1)
    return variants


@click.command("check")
@click.argument("names", nargs=-1, metavar="[TASK, PREFIX or FILE]...")
@tasks_option
@click.option("--variant", "variants", multiple=True, callback=_variants, metavar="N", help="Or 0-4.  [default: 0]")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Keep verdicts, screenshots and traces.")
@click.option("--workers", type=click.IntRange(1, 64), help="Browsers at once.  [default: half the cores, up to 8]")
@click.option("--timeout", type=click.FloatRange(0.1, 600), default=15, help="Seconds to wait for a control.")
@click.option("--server", metavar="URL", help="Use this server, and start none.")
@click.option("--token", help="That server's.  [default: MOCKSITES_TOKEN, else the local server's]")
@json_option
def command(
    names: list[str],
    folders: list[str],
    variants: list[int],
    out: Path | None,
    workers: int | None,
    timeout: float,
    server: str | None,
    token: str | None,
    as_json: bool,
) -> None:
    """Certify tasks: the solution passes in Chromium, wrong runs fail, and nothing hidden leaks."""
    # `--variant 0 1 2` leaves the last two among the names, where no task is called by a bare number.
    variants += [int(name) for name in names if variants and name.isdecimal()]
    names = [name for name in names if not (variants and name.isdecimal())]
    families = Catalogue(folders).select(names)
    jobs = [(family, variant) for variant in dict.fromkeys(variants or [0]) for family in families]
    workers = min(workers or min(max((os.cpu_count() or 1) // 2, 1), 8), len(jobs))
    if out:
        out.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if server:
            client = stack.enter_context(Client(server, token))
        else:
            local = stack.enter_context(LocalServer(workers=(workers + 3) // 4))
            client = local.client
            if out:
                stack.callback(_keep_log, local, out)
        checker = stack.enter_context(Checker(client, workers))
        certificates = _follow(checker.certify(jobs, Settings(out, timeout)), len(jobs), as_json)
    results = {"results": sorted(certificates, key=lambda one: (one.task, one.variant))}
    if out:
        (out / "check.json").write_bytes(msgspec.json.format(msgspec.json.encode(results)) + b"\n")
    if as_json:
        print_json(results)
    failed = [f"{one.task} ({one.variant})" for one in certificates if one.problems]
    summary = f"Certified {len(jobs) - len(failed)} of {len(jobs)}.{' Failed: ' if failed else ''}{', '.join(failed)}"
    click.echo(summary, err=as_json)
    sys.exit(1 if failed else 0)


def _keep_log(server: LocalServer, out: Path) -> None:
    (out / "server.log").write_text(server.log().replace(server.token, "<token>"), encoding="utf-8")


def _follow(certificates: Iterable[Certificate], total: int, to_stderr: bool) -> list[Certificate]:
    console = Console(stderr=to_stderr, soft_wrap=True)
    columns = SpinnerColumn(), "Certifying", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    finished = []
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("", total=total)
        for one in certificates:
            finished.append(one)
            progress.advance(bar)
            mark = ("FAIL", "bold red") if one.problems else ("ok  ", "green")
            tried = f"steps {one.steps}, near misses {one.near_misses}, mutants {one.mutants}, {one.seconds:g} s"
            console.print(Text.assemble(mark, f" {one.task}  variant {one.variant}  ", (tried, "dim")))
            for problem in one.problems:
                console.print(Text("     - " + "\n       ".join(brief(line, 800) for line in problem.splitlines())))
    return finished
