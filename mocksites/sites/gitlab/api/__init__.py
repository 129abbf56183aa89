"""GitLab's REST API under `/api/v4`, as thin views over the site's actions. Each module here adds its own routes."""

from __future__ import annotations

import pkgutil
from functools import cache
from importlib import import_module

from flask import Blueprint, Response

from mocksites.kit import Invalid, Refusal, served_as
from mocksites.sites.gitlab.api.authentication import identify
from mocksites.sites.gitlab.api.parameters import BadParameter, OrderedRequest
from mocksites.sites.gitlab.api.responses import PREFIX, answer, refused
from mocksites.sites.gitlab.api.routing import dispatch

routes = Blueprint("api", __name__)
routes.record_once(lambda setup: setattr(setup.app, "request_class", OrderedRequest))
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]


@cache
def load_routes() -> None:
    """Import the views. It waits for the first request, since most servers never get one."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        import_module(module.name)


@routes.get("/-/<any(health,liveness,readiness):_check>")
@served_as("static")
def probe(_check: str) -> Response:
    return answer({"status": "ok"})


@routes.route(f"{PREFIX}/", methods=METHODS, strict_slashes=False)
@routes.route(f"{PREFIX}/<path:path>", methods=METHODS, merge_slashes=False)
def serve(path: str = "") -> Response:
    load_routes()
    try:
        return identify() or dispatch()
    except BadParameter as error:
        return answer({"error": str(error)}, 400)
    except Invalid as error:
        return answer({"error": f"{error.path.removeprefix('args.')} is invalid: {error.message}"}, 400)
    except Refusal as refusal:
        return refused(refusal)
