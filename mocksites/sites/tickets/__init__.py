"""Houselights, a ticket shop. Its state, page addresses and `/api/eventix` routes follow OSWorld's `eventix`."""

from mocksites.kit import Site
from mocksites.sites.tickets import actions, seating, state, views
from mocksites.sites.tickets.wording import BRAND, FORMATS

site = Site(
    "tickets",
    __name__,
    title=BRAND,
    description="A ticket shop with seat maps, holds, waiting rooms, transfers and refunds.",
    aliases=["eventix"],
    tables=state,
    actions=actions,
    views=views.BLUEPRINTS,
    seeds={
        "default": "mocksites.seeds.tickets:default",
        "empty": "mocksites.seeds.tickets:empty",
        "company": "mocksites.seeds.tickets.company:seed",
    },
    formats=FORMATS,
    check=seating.check_state,
)
