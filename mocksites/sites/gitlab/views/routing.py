"""How an address finds its project or group, and what a page does when it is turned down.

Namespaces nest to any depth. No segment of their paths starts with "-", so `/-/` always ends one.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from flask import Blueprint, Flask, Request, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound
from werkzeug.routing import BaseConverter

from mocksites.kit import Invalid, Record, Refusal, current_world, go, local_url, toast, url_with
from mocksites.sites.gitlab.access import actor, find_group, find_project
from mocksites.sites.gitlab.namespaces import full_path, is_project, namespace_at, project_at
from mocksites.sites.gitlab.notifications import target_path
from mocksites.sites.gitlab.planning import milestone_path
from mocksites.sites.gitlab.records import found

#: What `request` stands for. A page builds hundreds of links, and the proxy costs more than the rest of one.
this_request: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]
_quoted = lru_cache(maxsize=4096)(quote)


class PlaceConverter(BaseConverter):
    regex = r"[^/-][^/]*(?:/[^/-][^/]*)*"
    part_isolating = False
    weight = 150  # tried before a plain `path`

    def to_url(self, value: Any) -> str:
        return super().to_url(value if isinstance(value, str) else full_path(value))


def configure(app: Flask) -> None:
    """Teach the application nested paths, and to take a page's address with or without a slash at its end."""
    app.url_map.converters["place"] = PlaceConverter
    app.jinja_env.globals["url_for"] = _spelling_places(app)
    serve = app.wsgi_app

    def without_slash(environ: dict[str, Any], start_response: Any) -> Any:
        if not (path := environ.get("PATH_INFO", "")).startswith("/api/"):
            environ["PATH_INFO"] = path.rstrip("/") or "/"
        return serve(environ, start_response)

    app.wsgi_app = without_slash  # type: ignore[method-assign]


def _spelling_places(app: Flask) -> Callable[..., str]:
    """`url_for` for templates. The application remembers an address only if its parts are text or numbers."""

    def address(endpoint: str, /, **values: Any) -> str:
        if isinstance(project := values.get("project"), dict):
            values["project"] = project["path_with_namespace"]
        return app.url_for(endpoint, **values)

    return address


def site_pages(name: str, url_prefix: str | None = None) -> Blueprint:
    """A blueprint whose refusals become the sign-in page, an error page, or a message on the page before."""
    pages = Blueprint(name, __name__, url_prefix=url_prefix)
    for error in (Refusal, Invalid, NotFound):
        pages.register_error_handler(error, _turned_down)
    return pages


def project_pages(name: str) -> Blueprint:
    """Pages under `/<project>/-`. Views are given, and `url_for` takes, the record as `project`."""
    return _resolving(site_pages(name, "/<place:project>/-"), "project", _project)


def group_pages(name: str) -> Blueprint:
    """Pages under `/groups/<group>/-`, with the record as `group`."""
    return _resolving(site_pages(name, "/groups/<place:group>/-"), "group", group_at)


def owner_pages(name: str) -> Blueprint:
    """Pages that projects and groups both have, with either's record as `owner`."""

    def find(path: str) -> Record:
        return group_at(path.removeprefix("groups/")) if path.startswith("groups/") else _project(path)

    def spell(_endpoint: str, values: dict[str, Any]) -> None:
        if not isinstance(values.get("owner", ""), str):
            values["owner"] = _pages_path(values["owner"])

    pages = _resolving(site_pages(name, "/<place:owner>/-"), "owner", find)
    pages.url_defaults(spell)
    return pages


def _project(path: str) -> Record:
    world = current_world()
    return find_project(world, found(project_at(world, path), "Project")["id"])


def group_at(path: str) -> Record:
    world = current_world()
    return find_group(world, found(namespace_at(world, path), "Group")["id"])


def _pages_path(owner: Record) -> str:
    return full_path(owner) if is_project(owner) else f"groups/{full_path(owner)}"


def _resolving(pages: Blueprint, name: str, find: Callable[[str], Record]) -> Blueprint:
    @pages.before_request
    def resolve() -> None:
        if request.view_args is not None:
            request.view_args[name] = find(request.view_args[name])

    return pages


def link_to(record: Record, rest: str = "") -> str:
    """The address of a user, group, project, issue, merge request, commit or milestone, or of `rest` below it."""
    if "username" in record:
        path = f"/{record['username']}"
    elif "assignee_ids" in record or "parent_ids" in record:
        path = target_path(current_world(), record)
    elif "start_date" in record:
        path = milestone_path(current_world(), record)
    else:
        path = f"/{_pages_path(record) if rest else full_path(record)}"
    return link_at(path + rest)


def link_at(path: str) -> str:
    """The address of a path from the site's root."""
    return this_request().script_root + _quoted(path)


def _page_before() -> str:
    """The referrer, unless it is an address that only takes forms, as that of a refused form shown again may be."""
    address = local_url(request.referrer, "")
    path, routes = unquote(address.partition("?")[0].removeprefix(request.script_root)), current_app.url_map.bind("")
    takes_forms_only = routes.test(path, "POST") and routes.match(path, "GET")[0].startswith("places.")
    return "" if takes_forms_only else address


def back(fallback: str | None = None, anchor: str = "") -> ResponseReturnValue:
    """Return to the page that sent this form."""
    address = _page_before() or fallback or url_for("dashboard.home")
    return go(f"{address}#{anchor}" if anchor else address)


def _turned_down(error: Exception) -> ResponseReturnValue:
    status = getattr(error, "status", 404)
    message = error.message if isinstance(error, Refusal | Invalid) else ""
    if status == 401 or (status in (403, 404) and actor(current_world()) is None and _is_hidden()):
        wanted = url_with() if request.method != "POST" else _page_before() or None
        return go(url_for("sessions.new", redirect_to=wanted))
    if request.method == "POST" and _page_before() and status != 404:
        toast(message, "error")
        return back()
    return render_template("gitlab/error.html", status=status, message=message), status


def _is_hidden() -> bool:
    """Whether signing in might help. Within a project that was found, what is absent is just absent."""
    return not any(isinstance(value, dict) for value in (request.view_args or {}).values())
