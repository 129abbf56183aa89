"""Northmere's pages, and the JSON routes of OSWorld's bank."""

from mocksites.sites.bank.views import (
    accounts,
    activity,
    api,
    customer,
    disputes,
    investments,
    loans,
    overview,
    paying,
    statements,
)

_PAGES = (overview, accounts, statements, paying, activity, disputes, loans, investments, customer)
BLUEPRINTS = [*(module.pages for module in _PAGES), api.routes]
