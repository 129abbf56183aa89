"""Versioned mock websites for testing and training computer-use agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mocksites.client import Client, ClientError, World
    from mocksites.local import LocalServer
    from mocksites.runs.assignment import Assignment

__all__ = ["Assignment", "Client", "ClientError", "LocalServer", "World"]
_HOMES = {"Assignment": "mocksites.runs.assignment", "LocalServer": "mocksites.local"}


def __getattr__(name: str) -> Any:
    # Imported late: the server must patch gevent before anything imports ssl, and the client does.
    if name not in __all__:
        raise AttributeError(f"module 'mocksites' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "mocksites.client")), name)
