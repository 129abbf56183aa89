"""Wrenmail's pages, and the JSON routes that OSWorld's own page uses."""

from mocksites.sites.mail.views import api, composer, files, filing, frame, labels, lists, threads

BLUEPRINTS = [
    frame.pages,
    lists.pages,
    threads.pages,
    filing.pages,
    composer.pages,
    files.pages,
    labels.pages,
    api.routes,
]
