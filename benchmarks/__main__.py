"""Runs the benchmarks, and prints their figures as a Markdown table."""

from __future__ import annotations

import click

from benchmarks import (
    cluster,
    crowds,
    episodes,
    footprint,
    lists,
    long_calls,
    long_worlds,
    seeds,
    state,
    stepping,
    variants,
    waits,
)

BENCHMARKS = {
    "variants": episodes.new_variants,
    "episodes": episodes.episode_rate,
    "postgres": episodes.on_postgres,
    "check": episodes.certifying,
    "disk": variants.disk,
    "memory": variants.memory,
    "drawing": variants.same_pages,
    "live": variants.live_variants,
    "waits": waits.longest_waits,
    "baseline": state.against_baseline,
    "sizes": state.across_sizes,
    "margins": state.beside_release,
    "shortcuts": state.fast_paths,
    "grades": long_worlds.grades,
    "events": long_worlds.due_events,
    "forks": long_worlds.many_forks,
    "calls": long_calls.waits_behind_calls,
    "lists": lists.list_pages,
    "seeds": seeds.company_seeds,
    "worlds": footprint.many_worlds,
    "pages": crowds.open_pages,
    "clients": crowds.many_clients,
    "start": footprint.start_up,
    "steps": stepping.side_by_side,
    "environments": stepping.many_environments,
    "cluster": cluster.worker_costs,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: list[str]) -> None:
    """Run the named benchmarks, or all of them."""
    click.echo("| Work | Measured | Target | |\n|---|---|---|---|")
    for name in names or BENCHMARKS:
        for figure in BENCHMARKS[name]():
            verdict = {True: "met", False: "**missed**", None: ""}[figure.is_met]
            click.echo(f"| {figure.work} | {figure.measured} | {figure.target} | {verdict} |")


if __name__ == "__main__":
    main()
