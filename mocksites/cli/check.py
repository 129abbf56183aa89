"""`mocksites check`."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.text import Text

from mocksites.cli._cluster import worker_options
from mocksites.cli._episodes import chosen, follow, serving, task_choice
from mocksites.cli._output import brief, json_option, print_json
from mocksites.episodes.certify.certification import Certificate, Settings
from mocksites.episodes.certify.checker import Checker
from mocksites.episodes.certify.results import Basis, Results
from mocksites.episodes.certify.shards import Shard
from mocksites.episodes.cluster.works import Checking
from mocksites.episodes.run.batches import Job
from mocksites.tasks.selection import Selection

if TYPE_CHECKING:
    from mocksites.episodes.cluster.spreading import Cluster


def _shard(_context: click.Context, _parameter: click.Parameter, given: str) -> Shard:
    try:
        return Shard.parse(given)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("check")
@task_choice
@click.option("--shard", default="1/1", callback=_shard, metavar="I/N", help="Take only the Ith of N equal shares.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep verdicts, screenshots and traces, and skip what is certified there already.",
)
@click.option("--no-screenshots", is_flag=True, help="Leave screenshots and traces out of --out, which is quicker.")
@click.option(
    "--timeout", type=click.FloatRange(0.1, 600), default=15, help="Seconds to wait for a control.  [default: 15]"
)
@partial(worker_options, every_core=True)
@json_option
def command(
    names: list[str],
    folders: list[str],
    variants: list[int],
    selection: Selection,
    shard: Shard,
    out: Path | None,
    no_screenshots: bool,
    workers: int,
    timeout: float,
    cluster: Cluster | None,
    server: str | None,
    token: str | None,
    as_json: bool,
) -> None:
    """Certify tasks: the solution passes in Chromium, wrong runs fail, and nothing hidden leaks."""
    jobs = shard.share_of(chosen(names, folders, variants, selection))
    workers = max(min(workers, len(jobs)), 1)
    settings = Settings(out, timeout, screenshots=not no_screenshots)
    if out:
        out.mkdir(parents=True, exist_ok=True)
    # At its default, the collector takes a tenth of this process's time.
    gc.set_threshold(20_000)
    try:
        # The browsers start beside the server, and end before it.
        with ExitStack() as held, Checker(None, 0 if cluster else workers, early=not server) as checker:
            client = checker.client = held.enter_context(serving(server, token, workers, out))
            results = out and Results(out, Basis((family for family, _ in jobs), client.release()["digest"]))
            keys = [(family.id, variant) for family, variant in jobs]
            kept = results.resume(keys, screenshots=settings.screenshots) if results else {}
            if kept:
                click.echo(f"Resuming: {len(kept)} of {len(jobs)} are certified already.", err=as_json)
            due = [(family, variant) for family, variant in jobs if (family.id, variant) not in kept]
            if cluster:
                checking = cluster.spread(Checking(settings), [Job(*pair) for pair in due], client)
            else:
                checking = checker.certify(due, settings)
            with closing(checking):
                certified = map(results.keep, checking) if results else checking
                certificates = [*kept.values(), *follow(certified, len(due), "Certifying", _lines, to_stderr=as_json)]
    except KeyboardInterrupt:
        if out:
            click.echo("\nInterrupted. The same command resumes.", err=True)
        raise
    if as_json:
        print_json({"results": sorted(certificates, key=lambda one: (one.task, one.variant))})
    failed = [f"{one.task} ({one.variant})" for one in certificates if one.problems]
    summary = f"Certified {len(jobs) - len(failed)} of {len(jobs)}.{' Failed: ' if failed else ''}{', '.join(failed)}"
    click.echo(summary, err=as_json)
    sys.exit(1 if failed else 0)


def _lines(one: Certificate) -> Iterator[Text]:
    mark = ("FAIL", "bold red") if one.problems else ("ok  ", "green")
    tried = f"steps {one.steps}, near misses {one.near_misses}, mutants {one.mutants}, tricks {one.tricks}"
    yield Text.assemble(mark, f" {one.task}  variant {one.variant}  ", (f"{tried}, {one.seconds:g} s", "dim"))
    for problem in one.problems:
        yield Text("     - " + "\n       ".join(brief(line, 800) for line in problem.splitlines()))
    for warning in one.warnings:
        yield Text.assemble(("     warning: ", "yellow"), warning)
