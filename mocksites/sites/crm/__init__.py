"""Leadwick, a CRM. Its state, `/api/crm` routes and page addresses follow OSWorld's `cloudcrm`."""

from mocksites.kit import Site
from mocksites.sites.crm import actions, state, views
from mocksites.sites.crm.courtesies import COURTESIES
from mocksites.sites.crm.wording import FORMATS

site = Site(
    "crm",
    __name__,
    title="Leadwick",
    description="A CRM with bulk editing, merging, imports, a pipeline board and reports.",
    aliases=["cloudcrm"],
    tables=state,
    actions=actions,
    views=views.BLUEPRINTS,
    seeds={
        "default": "mocksites.seeds.crm:default",
        "empty": "mocksites.seeds.crm:empty",
        "company": "mocksites.seeds.crm.company:seed",
    },
    courtesies=COURTESIES,
    formats=FORMATS,
)
