"""Formcraft: any form, described as data."""

from mocksites.kit import Site

from . import actions, state
from .claim_form import CLAIM_HOST
from .courtesies import COURTESIES
from .definition.spelling import FORMATS
from .views import api, builder, claims, directory, fill, formatting, portal, responses, settings, submissions

site = Site(
    "forms",
    __name__,
    title="Formcraft",
    description="Portals for claims, applications, bookings and surveys, and a builder for more.",
    aliases=["formcraft", CLAIM_HOST],
    tables=state,
    actions=actions,
    courtesies=COURTESIES,
    views=[one.pages for one in (directory, portal, fill, submissions, builder, settings, responses, api, claims)],
    seeds={
        "default": "mocksites.seeds.forms:default",
        "empty": "mocksites.seeds.forms:empty",
        "company": "mocksites.seeds.forms.company:seed",
    },
    check=state.check,
    formats=FORMATS,
    configure=formatting.install,
)
