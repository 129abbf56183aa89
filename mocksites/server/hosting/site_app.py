"""A site's Flask application: each request is given its world before the site's view runs."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from flask import Blueprint, Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from mocksites.kit import Site
from mocksites.kit.links import quote_path
from mocksites.kit.serving import ENVIRON_KEY, WORLD_FIELD, Serving, this_app, this_request
from mocksites.kit.templating import install_formats
from mocksites.server.base_app import base_app
from mocksites.server.failures import explain, invalid_as_upstream
from mocksites.server.hosting import disturbing, live, marks, merging, sending
from mocksites.server.hosting.selection import PREFIX_KEY, remember, world_in_query
from mocksites.server.hosting.standing import chosen_world, has_standing_token, open_world
from mocksites.server.hosting.visitor import Visitor, current_visitor, has_control_token, query_without_world
from mocksites.server.process.logs import SITE_KEY
from mocksites.server.service import Service
from mocksites.world.errors import Conflict, Invalid, Outage, WorldError
from mocksites.world.journal import Actor

_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


def site_app(site: Site, shared: Service, core_routes: Iterable[Blueprint]) -> Flask:
    app = base_app(site.import_name, shared)
    app.extensions["mocksites.site"] = site
    app.config["SESSION_COOKIE_NAME"] = f"{site.name}_session"
    app.before_request(_admit)
    # Flask runs these from the last to the first.
    app.after_request(_remember_world)
    app.after_request(live.note_digest)
    app.after_request(live.redirect_refresh)
    app.after_request(sending.keep_outcome)
    app.after_request(disturbing.lose_reply)
    app.after_request(_keep_pages_from_pictures)
    app.register_error_handler(Exception, _answer_failure)
    install_formats(app, site.formats)
    if site.configure:
        site.configure(app)
    for blueprint in (*core_routes, disturbing.routes, *site.views):
        app.register_blueprint(blueprint)
    app.wsgi_app = marks.without_marks(app.wsgi_app)  # type: ignore[method-assign, assignment]
    return app


def current_site() -> Site:
    site: Site = this_app().extensions["mocksites.site"]
    return site


def _serving() -> Serving:
    asked = this_request()
    endpoint = asked.endpoint or ""
    if endpoint == "static" or endpoint.endswith(".static"):
        return "static"
    declared: Serving | None = getattr(this_app().view_functions.get(endpoint), "mocksites_serving", None)
    if declared:
        return declared
    if asked.path.startswith("/api/"):
        return "api"
    return "asset" if _asks_for_picture() else "page"


def _asks_for_picture() -> bool:
    asked = this_request()
    return asked.method == "GET" and asked.environ.get("HTTP_ACCEPT", "").startswith("image/")


def _keep_pages_from_pictures(response: Response) -> Response:
    """A request for a picture is no visit, so a script must not be able to read a page by posing as one."""
    if _asks_for_picture() and response.mimetype == "text/html" and response.status_code == 200:
        return Response("This address is a page, not a picture.", 406, mimetype="text/plain")
    return response


def _admit() -> ResponseReturnValue | None:
    asked = this_request()
    site = current_site()
    asked.environ[SITE_KEY] = site.name
    if (serving := _serving()) == "static":
        return None
    named = chosen_world(site)
    _check_page_world(named)
    if named is None and asked.url_rule is None:
        return None
    in_query = bool(world_in_query()) and PREFIX_KEY not in asked.environ
    actor: Actor = "evaluator" if has_control_token(site) or has_standing_token(site, named) else "agent"
    visitor = Visitor(site, open_world(site, named), serving, actor, opened=in_query or named is None)
    asked.environ[ENVIRON_KEY] = visitor
    if asked.method == "GET" and in_query and serving == "page":
        path, query = quote_path(asked.script_root + asked.path), query_without_world()
        return redirect(f"{path}?{query}" if query else path)
    if visitor.rehearsal:
        return None
    is_form = asked.method == "POST" and asked.mimetype in _FORM_TYPES and serving != "git"
    if known := sending.answer_repeat(visitor) if is_form else sending.show_answer(visitor):
        return known
    if actor == "agent" and serving != "asset":
        visitor.require_channel()
        if instead := disturbing.intercept(visitor):
            return instead
        if asked.method == "GET" and not visitor.is_refresh:
            visitor.record_visit()
    return merging.merge_form(visitor) if is_form else None


def _check_page_world(named: str | None) -> None:
    asked = this_request()
    claimed = asked.environ.get("HTTP_X_MOCKSITES_WORLD")
    if asked.blueprint == "live":
        claimed = asked.args.get("world")
    elif claimed is None and asked.mimetype in _FORM_TYPES:
        claimed = asked.form.get(WORLD_FIELD)
    if claimed is not None and claimed != named:
        raise Conflict("This page was opened in an earlier session, so nothing was changed. Reload it to carry on.")


def _remember_world(response: Response) -> Response:
    asked = this_request()
    visitor: Visitor | None = asked.environ.get(ENVIRON_KEY)
    if visitor and PREFIX_KEY not in asked.environ and (visitor.opened or not visitor.is_standing):
        is_page = visitor.serving == "page"
        if (is_page and visitor.opened) or (visitor.serving == "api" and response.status_code < 400):
            remember(response, visitor.site.name, visitor.world, opened=visitor.opened, is_page=is_page)
    return response


def _answer_failure(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException) and error.response is not None:
        return error
    failure = explain(error)
    if failure.status == 500 and ENVIRON_KEY in request.environ:
        with suppress(WorldError, Outage):
            current_visitor().record("error", f"{type(error).__name__}: {error}")
    if not request.path.startswith("/api/") and request.blueprint != "live":
        return failure.as_page()
    return invalid_as_upstream(error) if isinstance(error, Invalid) else failure.as_site_json()
