"""`mocksites seed`."""

from __future__ import annotations

import click

from mocksites.cli._output import print_json
from mocksites.world.errors import Invalid, unknown


@click.command("seed")
@click.argument("site")
@click.option("--seed", "name", default="default", show_default=True, help="Which of the site's seeds.")
@click.option("--variant", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@click.option("--hidden", is_flag=True, help="Include the hidden state.")
def command(site: str, name: str, variant: int, hidden: bool) -> None:
    """Print a site's starting state, as PUT /api/state takes it. Needs no server."""
    from mocksites.kit.installed import installed_sites

    sites = {host: found for found in installed_sites().values() for host in (found.name, *found.aliases)}
    if site not in sites:
        raise Invalid(unknown("site", site, sites))
    seeded = sites[site].recipe(name)(variant)
    print_json({"data": seeded.data, **({"hidden": seeded.hidden} if hidden else {})})
