"""The flags that say where episodes run: on this machine, or on a Ray cluster."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import click

from mocksites.cli._episodes import server_options

if TYPE_CHECKING:
    from mocksites.episodes.cluster.spreading import Cluster

_MOST_HERE, _MOST_ON_A_CLUSTER = 64, 100_000


def worker_options(function: Callable[..., None], *, every_core: bool = False) -> Callable[..., None]:
    """Add the flags and those of `serving`. Pass `cluster`, if one is named, and `workers` for this machine.

    By default half the cores are left for the agents, unless the command takes `every_core`.
    """
    share = "one for each core" if every_core else "half the cores"

    @click.option(
        "--workers",
        type=click.IntRange(1, _MOST_ON_A_CLUSTER),
        help=f"Browsers at once.  [default: {share}, up to 8; or as many as the cluster holds]",
    )
    @click.option("--ray", metavar="ADDRESS", help="Spread the episodes over this Ray cluster: HOST:PORT, or auto.")
    @click.option("--ray-cpus", type=click.FloatRange(0.01, 64), help="What each worker reserves there.  [default: 1]")
    @server_options
    @functools.wraps(function)
    def placed(workers: int | None, ray: str | None, ray_cpus: float | None, **arguments: Any) -> None:
        if ray is None and ray_cpus:
            raise click.UsageError("--ray-cpus is for --ray.")
        if ray is None and (workers or 0) > _MOST_HERE:
            raise click.BadParameter(
                f"One machine takes up to {_MOST_HERE}. For more, use --ray.", param_hint="--workers"
            )
        cluster = None if ray is None else _cluster(ray, workers, ray_cpus or 1, arguments.get("as_json", False))
        usual = _usable_cores() if every_core else max(_usable_cores() // 2, 1)
        here = min(workers or min(usual, 8), _MOST_HERE)
        function(workers=here, cluster=cluster, **arguments)

    return placed


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cluster(address: str, workers: int | None, cpus: float, as_json: bool) -> Cluster:
    if not find_spec("ray"):
        raise click.ClickException("--ray needs Ray. Install mocksites with its extra: pip install '/path/to/it[ray]'")
    from mocksites.episodes.cluster.spreading import Cluster

    return Cluster(address, workers, cpus, functools.partial(click.echo, err=True), is_reserved=as_json)
