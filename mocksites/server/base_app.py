"""What the bare address and every site have in common."""

from __future__ import annotations

import hashlib

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from mocksites.kit import served_as
from mocksites.kit.rendering import QuickFlask
from mocksites.kit.serving import this_request
from mocksites.kit.templating import install_kit
from mocksites.server.bodies import WRAPPING, JsonProvider, json_response
from mocksites.server.process.logs import ROUTE_KEY
from mocksites.server.service import Service, service


class _Sessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # Most requests bring none, and building the serializer is a tenth of a small request's cost.
        if self.get_cookie_name(app) not in request.environ.get("HTTP_COOKIE", ""):
            return self.session_class()
        return super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def base_app(import_name: str, shared: Service) -> Flask:
    app = QuickFlask(import_name, static_url_path="/_static")
    app.extensions["mocksites"] = shared
    app.json = JsonProvider(app)
    app.session_interface = _Sessions()
    app.url_map.strict_slashes = False
    app.config.update(
        SECRET_KEY=hashlib.sha256(f"session {shared.settings.token}".encode()).hexdigest(),
        SESSION_COOKIE_SAMESITE="Lax",
        SEND_FILE_MAX_AGE_DEFAULT=300,
        MAX_CONTENT_LENGTH=shared.limits.upload_bytes + WRAPPING,
        MAX_FORM_MEMORY_SIZE=shared.limits.state_bytes,
        MAX_FORM_PARTS=10_000,
    )
    app.before_request(_note_route)
    install_kit(app)
    for path in ("/health", "/api/health"):
        app.add_url_rule(path, view_func=health)
    app.add_url_rule("/api/release", view_func=release)
    return app


def _note_route() -> None:
    asked = this_request()
    asked.environ[ROUTE_KEY] = asked.url_rule and asked.url_rule.rule


@served_as("static")
def health() -> Response:
    return json_response({"status": "ok"})


@served_as("static")
def release() -> Response:
    return json_response(service().release)
