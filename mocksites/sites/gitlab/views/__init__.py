"""The site's pages, a module for each subject."""

import pkgutil
from importlib import import_module

from flask import Blueprint


def blueprints() -> list[Blueprint]:
    """Every blueprint that a module here holds."""
    modules = [import_module(module.name) for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
    found = [value for module in modules for value in vars(module).values() if type(value) is Blueprint]
    return list(dict.fromkeys(found))
