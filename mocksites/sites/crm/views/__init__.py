"""Leadwick's pages, and the JSON routes that OSWorld's own page uses."""

from mocksites.sites.crm.views import api, dashboards, feed, files, home, imports, lists, merging, records, reports

BLUEPRINTS = [
    home.pages,
    lists.pages,
    records.pages,
    merging.pages,
    imports.pages,
    reports.pages,
    dashboards.pages,
    feed.pages,
    files.pages,
    api.routes,
]
