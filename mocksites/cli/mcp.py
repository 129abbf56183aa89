"""`mocksites mcp`."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import click

from mocksites.adapters.mcp.lone import LoneEpisode
from mocksites.cli._episodes import server_options, serving
from mocksites.cli._folders import tasks_option
from mocksites.cli._plans import try_disturbances, with_plan
from mocksites.client.home import data_folder
from mocksites.episodes.run.keeping import Setting
from mocksites.episodes.run.plans import Plan
from mocksites.tasks.catalogue import Catalogue


@click.command("mcp")
@click.option("--task", "name", required=True, metavar="ID or PATH")
@click.option("--variant", type=click.IntRange(0, 999_999_999), default=0, show_default=True)
@tasks_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keeps the episode.  [default: episodes in the data folder]",
)
@click.option("--http", "port", type=click.IntRange(1, 65_535), metavar="PORT", help="In place of standard input.")
@click.option("--host", default="127.0.0.1", show_default=True, help="For --http.")
@click.option(
    "--patience",
    type=click.IntRange(1),
    default=600,
    show_default=True,
    help="For --http: an agent that is silent for this many seconds has left.",
)
@with_plan
@server_options
def command(
    name: str,
    variant: int,
    folders: list[str],
    out: Path | None,
    port: int | None,
    host: str,
    patience: int,
    plan_for: Callable[[str, dict[str, str]], Plan],
    server: str | None,
    token: str | None,
) -> None:
    """Offer one episode of a task as MCP tools, and keep it when the agent answers or leaves."""
    if not find_spec("mcp"):
        raise click.ClickException("This needs the extra `mcp`: pip install '/path/to/mocksites[mcp]'")
    from mocksites.adapters.mcp.tools import Tools
    from mocksites.adapters.mcp.transports import serve_stdio, serving_http

    family, *others = Catalogue(folders).select([name])
    if others:
        raise click.BadParameter(
            f"It names {len(others) + 1} tasks. Give one, such as {family.id}.", param_hint="--task"
        )
    plan, out = plan_for("mcp", {}).paced(), out or data_folder() / "episodes"
    out.mkdir(parents=True, exist_ok=True)
    views, has_left = plan.observe or ["screenshot"], threading.Event()
    with ExitStack() as held, ExitStack() as transport:
        client = cache(lambda: held.enter_context(serving(server, token, 1, out)))
        if plan.disturbances:
            try_disturbances(client())
        episode = LoneEpisode(lambda: Setting(client(), plan, views), family, variant, out, plan)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_signal: has_left.set())
        tools = Tools(episode, views).server()
        if port:
            url = transport.enter_context(
                serving_http(tools, host, port, lambda: has_left.set() if episode.folder else None)
            )
            click.echo(f"Serving {family.id}, variant {variant}, at {url}", err=True)
        else:
            serve_stdio(tools, has_left.set)
        # Over standard input it outlasts the episode, or the client would take it for broken and start another.
        while not (has_left.wait(0.2) or (episode.is_over and port)):
            episode.mind_time(patience if port else None)
        episode.leave()
        transport.close()
        episode.close()
    if episode.failure:
        raise click.ClickException(f"The episode is not scored. {episode.failure}")
    if episode.folder:
        # Some clients show their model what a server prints.
        verdict = f"{episode.folder.verdict()['status']}. " if port else ""
        click.echo(f"{verdict}The episode is kept in {episode.folder.path}", err=True)
