"""`mocksites export dataset`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.text import Text

from mocksites.cli._cluster import worker_options
from mocksites.cli._episodes import chosen, follow, serving, task_choice
from mocksites.cli._output import brief
from mocksites.cli._plans import viewport_option
from mocksites.client.client import Client
from mocksites.episodes.cluster.works import Demonstrating
from mocksites.episodes.dataset.demonstrations import SOLUTION, Settings, demonstrate
from mocksites.episodes.dataset.kept import Kept
from mocksites.episodes.dataset.shelf import Played, Shelf
from mocksites.episodes.folders import EpisodeFolder
from mocksites.episodes.run.batches import Job
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.selection import Selection

if TYPE_CHECKING:
    from mocksites.episodes.cluster.spreading import Cluster


@click.command("dataset")
@task_choice
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Give it again to resume.")
@click.option("--near-misses", is_flag=True, help="Play the tasks' wrong runs too, labelled as failed.")
@click.option(
    "--episodes",
    "kept_in",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take the episodes that `run` or `check` kept here. Tasks are then played only if some are chosen.",
)
@viewport_option
@click.option("--no-parquet", is_flag=True, help="Write none, which halves the disk that it takes.")
@worker_options
def command(
    names: list[str],
    folders: list[str],
    variants: list[int],
    selection: Selection,
    out: Path,
    near_misses: bool,
    kept_in: Sequence[Path],
    viewport: tuple[int, int],
    no_parquet: bool,
    workers: int,
    cluster: Cluster | None,
    server: str | None,
    token: str | None,
) -> None:
    """Write episodes to train on: solutions as mouse and keyboard actions, each replayed to a pass."""
    plays = names or variants or selection or near_misses or not kept_in
    jobs = [Job(*pair) for pair in chosen(names, folders, variants, selection)] if plays else []
    shelf, runs, failed = Shelf(out), [Kept(folder) for folder in kept_in], []
    with shelf.claim():
        try:
            _take(runs, shelf, Catalogue(folders))
            if jobs:
                with serving(server, token, min(workers, len(jobs)), out) as client:
                    failed = _play(jobs, client, shelf, Settings(viewport, near_misses), workers, cluster)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. The same command resumes.", err=True)
            sys.exit(130)
        finally:
            count = shelf.write_index()
        if count:
            _write_parquet(shelf, is_wanted=not no_parquet)
    click.echo(f"{out / 'episodes.jsonl'} has {count:,} episode{'s' * (count != 1)}.")
    if failed:
        raise click.ClickException(f"These could not be played: {', '.join(failed)}. The same command tries again.")
    if not count:
        raise click.ClickException("No episode could be written.")


def _play(
    jobs: list[Job], client: Client, shelf: Shelf, settings: Settings, workers: int, cluster: Cluster | None
) -> list[str]:
    """Gives the names of the variants that failed."""
    served, families = client.release()["digest"], {job.family.id: job.family for job in jobs}
    bases = {name: settings.basis(family, served) for name, family in families.items()}
    due = [job for job in jobs if not settings.is_done(shelf.played(job.family.id, job.variant), bases[job.family.id])]
    if len(due) < len(jobs):
        click.echo(f"Resuming: {len(jobs) - len(due)} of {len(jobs)} are done.")
    if cluster:
        playing = cluster.spread(Demonstrating(shelf.out, settings), due, client)
    else:
        playing = demonstrate(due, client, shelf, settings, max(min(workers, len(due)), 1))
    with closing(playing):
        finished = (shelf.finish(played, bases[played.task]) for played in playing)
        results = follow(finished, len(due), "Playing", _lines, to_stderr=False)
    return [f"{one.task} ({one.variant})" for one in results if one.failed]


def _lines(played: Played) -> Iterator[Text]:
    name = f" {played.task}  variant {played.variant}  "
    if reason := played.left_out.get(SOLUTION):
        yield Text.assemble(("FAIL    ", "bold red") if played.failed else ("left out", "yellow"), name)
        yield from (Text(f"         {brief(line, 400)}") for line in reason.splitlines()[:12])
        return
    misses = f", near misses {len(played.rows) - 1} and {len(played.left_out)} left out" * played.near_misses
    yield Text.assemble(("ok      ", "green"), name, (f"steps {played.steps}{misses}", "dim"))


def _take(runs: list[Kept], shelf: Shelf, catalogue: Catalogue) -> None:
    def lines(result: tuple[EpisodeFolder, str | None]) -> Iterator[Text]:
        if reason := result[1]:
            yield Text.assemble(("left out", "yellow"), f" {result[0].path}  ", (reason, "dim"))

    if total := sum(len(run.episodes) for run in runs):
        taken = ((episode, run.shelve(episode, shelf, catalogue)) for run in runs for episode in run.episodes)
        follow(taken, total, "Taking", lines, to_stderr=False)


def _write_parquet(shelf: Shelf, *, is_wanted: bool) -> None:
    if is_wanted and find_spec("pyarrow"):
        from mocksites.episodes.dataset.parquet import write_parquet

        write_parquet(shelf)
    elif (shelf.out / "data").exists():
        click.echo(f"The Parquet in {shelf.out / 'data'} is as it was, and may lack episodes.", err=True)
    elif is_wanted:
        click.echo("For Parquet too, install mocksites with its extra `dataset`, and run this again.", err=True)
