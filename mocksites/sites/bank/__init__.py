"""Northmere, a bank. Its state and JSON routes follow OSWorld's `vaultbank`."""

from mocksites.kit import OwnStorage, Site
from mocksites.sites.bank import actions, derived, state, views
from mocksites.sites.bank.courtesies import COURTESIES
from mocksites.sites.bank.wording import BRAND, FORMATS

site = Site(
    "bank",
    __name__,
    title=BRAND,
    description="A bank with accounts, cards, bills, loans and investments.",
    aliases=["vaultbank"],
    tables=state,
    actions=actions,
    views=views.BLUEPRINTS,
    seeds={
        "default": "mocksites.seeds.bank:default",
        "empty": "mocksites.seeds.bank:empty",
        "company": "mocksites.seeds.bank.company:seed",
    },
    courtesies=COURTESIES,
    formats=FORMATS,
    storage=OwnStorage(expand=derived.expand, derived=[derived.PAYMENTS, derived.TRADES]),
)
