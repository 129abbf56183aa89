"""The inspector: the control API's powers as web pages. Importing each module of views adds them to `pages`."""

from flask import Flask

from mocksites.server.inspector import access, listings, steering, tabs
from mocksites.server.inspector.display import FILTERS

__all__ = ["install_inspector", "listings", "steering", "tabs"]


def install_inspector(app: Flask) -> None:
    app.jinja_env.filters.update(FILTERS)
    app.register_blueprint(access.door)
    app.register_blueprint(access.pages)
