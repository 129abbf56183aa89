"""`mocksites run`."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.text import Text

from mocksites.cli._cluster import worker_options
from mocksites.cli._episodes import chosen, follow, serving, task_choice
from mocksites.cli._output import brief, json_option, print_json
from mocksites.cli._plans import try_disturbances, with_plan
from mocksites.cli._results import headline
from mocksites.cli._selection import without_option
from mocksites.cli._verdicts import colour_of
from mocksites.client.shapes import Release
from mocksites.episodes.cluster.works import Running
from mocksites.episodes.folders import EpisodeFolder
from mocksites.episodes.reports.episodes import read_run
from mocksites.episodes.reports.summaries import summarise
from mocksites.episodes.run.batches import Batch, Job, Outcome, until_outages_last
from mocksites.episodes.run.loading import split_name
from mocksites.episodes.run.plans import COMMAND_AGENT, Plan
from mocksites.release.digests import package_digest
from mocksites.release.identity import current_label
from mocksites.release.tags import label
from mocksites.tasks.catalogue import Family
from mocksites.tasks.selection import Selection
from mocksites.world.errors import Invalid

if TYPE_CHECKING:
    from mocksites.episodes.cluster.spreading import Cluster


def _options(_context: click.Context, _parameter: click.Parameter, given: list[str]) -> dict[str, str]:
    options = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals or not name.replace("-", "_").isidentifier():
            raise click.BadParameter(f"Expected NAME=VALUE, as in model=small; got {text!r}.")
        options[name.replace("-", "_")] = value
    return options


@click.command("run")
@click.option("--agent", metavar="MODULE:CALLABLE", help="Called with (page, assignment).")
@click.option("--command", "program", metavar="SHELL", help="Or a program that is run for each episode.")
@click.option(
    "-o", "--option", "options", multiple=True, callback=_options, metavar="NAME=VALUE", help="For the agent."
)
@task_choice
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Give it again to resume.")
@without_option
@click.option("--repeats", type=click.IntRange(1, 1000), default=1, show_default=True, help="Episodes for a variant.")
@with_plan
@click.option("--second-try", is_flag=True, help="After a failure, try again in a fresh world with its hints.")
@click.option("--redo-crashed", is_flag=True, help="When resuming, run crashed episodes again.")
@click.option(
    "--send",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="With --ray, a file or folder under this directory that the agent needs there.",
)
@worker_options
@json_option
def command(
    agent: str | None,
    program: str | None,
    options: dict[str, str],
    names: list[str],
    folders: list[str],
    variants: list[int],
    selection: Selection,
    out: Path,
    without: list[str],
    repeats: int,
    plan_for: Callable[[str, dict[str, str]], Plan],
    second_try: bool,
    redo_crashed: bool,
    send: Sequence[Path],
    workers: int,
    cluster: Cluster | None,
    server: str | None,
    token: str | None,
    as_json: bool,
) -> None:
    """Run an agent on tasks, and keep each episode. Exits 0 if every one got a verdict, passed or not."""
    plan = plan_for(*_named(agent, program, options))
    if send and not cluster:
        raise click.UsageError("--send is for --ray.")
    sent = _to_send(send, agent)
    wanted = [pair for pair in chosen(names, folders, variants, selection) if not _needs_any(*pair, without)]
    if not wanted:
        raise click.ClickException(f"Every one of these tasks needs {' or '.join(without)}.")
    jobs = [Job(family, variant, repeat) for repeat in range(1, repeats + 1) for family, variant in wanted]
    batch = Batch(out, plan, second_try, redo_crashed)
    outcomes: list[Outcome] = []
    with batch.plan.claim(out):
        due = [job for job in jobs if not batch.is_done(job)]
        if len(due) < len(jobs):
            click.echo(f"Resuming: {len(jobs) - len(due)} of {len(jobs)} are done.", err=as_json)
        try:
            if due:
                with (
                    serving(server, token, min(workers, len(due)), out) as client,
                    closing(
                        cluster.spread(Running(batch), due, client, sent)
                        if cluster
                        else batch.run(due, client, workers)
                    ) as running,
                ):
                    batch.refuse_another_release(served := client.release())
                    _warn_unless_installed(served)
                    try_disturbances(client)
                    outcomes = follow(until_outages_last(running), len(due), "Running", _lines, to_stderr=as_json)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. The same command resumes.", err=True)
            sys.exit(130)
    if any(EpisodeFolder.find(out)):
        summary = summarise(read_run(out))
        if as_json:
            print_json(summary)
        click.echo(f"{headline(summary)}\nSee why: mocksites report {shlex.quote(str(out))}", err=as_json)
    if unrun := sum(outcome.problem is not None for outcome in outcomes):
        raise click.ClickException(f"{unrun} could not be run or scored. The same command tries them again.")


def _named(agent: str | None, program: str | None, options: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The callable to load, and its options."""
    if agent and program is None:
        split_name(agent)
        return agent, options
    if agent or not (program or "").strip():
        raise click.UsageError("Give either --agent or --command.")
    if options:
        raise click.UsageError("--option is for --agent. A --command takes its own flags.")
    return COMMAND_AGENT, {"command": str(program)}


def _to_send(given: Sequence[Path], agent: str | None) -> list[Path]:
    """With the agent's own file or package, if it is found by way of the working directory."""
    paths = [Path(os.path.relpath(path)) for path in given]
    if outside := [path for path in paths if ".." in path.parts]:
        raise click.BadParameter(f"{outside[0]} is not under the working directory.", param_hint="--send")
    module = split_name(agent)[0] if agent else ""
    top = module.partition(".")[0]
    own = [Path(module)] if module.endswith(".py") else [Path(top), Path(f"{top}.py")] * (top not in ("", "mocksites"))
    return paths + [path for path in own if path.exists() and not path.is_absolute() and ".." not in path.parts]


def _needs_any(family: Family, variant: int, needs: list[str]) -> bool:
    with suppress(Invalid):  # Running it tells what is wrong with it.
        return any(need in family.build(variant).needs for need in needs)
    return False


def _warn_unless_installed(served: Release) -> None:
    """Tasks are built here, from this installation's seeds, and so can expect what another release's worlds lack."""
    if served["digest"] != package_digest("mocksites"):
        releases = f"The server is {label(served)}, but the tasks come from {current_label()}."
        click.echo(f"{releases} Right runs may fail where their seeds differ.", err=True)


def _lines(outcome: Outcome) -> Iterator[Text]:
    name = f" {outcome.task}  variant {outcome.variant}  "
    for folder in outcome.episodes:
        record, verdict = folder.record(), folder.verdict()
        mark = (f"{verdict['status']:7}", colour_of(verdict))
        again = f"repeat {record.repeat}, " * (record.repeat > 1) + "second try, " * (record.attempt > 1)
        effort = f"{again}score {verdict['score']:.2g}, steps {record.step_count}, {record.seconds:g} s"
        yield Text.assemble(mark, name, (effort, "dim"))
        if record.error:
            yield Text(f"        {brief(record.error.splitlines()[0], 400)}")
    if outcome.problem:
        yield Text.assemble(("not scored" if outcome.is_outage else "not run", "bold red"), name)
        yield from (Text(f"        {brief(line, 400)}") for line in outcome.problem.splitlines())
