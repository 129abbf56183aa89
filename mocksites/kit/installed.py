"""The sites that are installed."""

from __future__ import annotations

from functools import cache
from importlib.metadata import entry_points

from mocksites.kit.site import Site


@cache
def installed_sites() -> dict[str, Site]:
    """By name, in alphabetical order. A site that cannot be loaded is an error, never skipped."""
    sites: dict[str, Site] = {}
    hosts: dict[str, str] = {}
    for point in sorted(entry_points(group="mocksites.sites"), key=lambda point: point.name):
        site = point.load()
        if not isinstance(site, Site):
            raise TypeError(f"The entry point {point.name} = {point.value} is not a mocksites.kit.Site.")
        for host in (site.name, *site.aliases, *site.sandboxes):
            if hosts.setdefault(host, point.value) != point.value:
                raise ValueError(f"Both {hosts[host]} and {point.value} want the host name {host!r}.")
        sites[site.name] = site
    return sites
