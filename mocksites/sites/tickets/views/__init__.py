"""Houselights' pages, and the JSON routes that OSWorld's own page uses."""

from mocksites.sites.tickets.views import api, browsing, checkout, orders, seats

BLUEPRINTS = [browsing.pages, seats.pages, checkout.pages, orders.pages, api.routes]
