"""What the bare address and every site have in common."""

from __future__ import annotations

import hashlib
import uuid

from flask import Flask, Response, request

from mocksites.kit import served_as
from mocksites.kit.templating import install_kit
from mocksites.server.bodies import WRAPPING, JsonProvider, json_response
from mocksites.server.service import Service, service

# Playwright's wait_for_function needs unsafe-eval. It lets nothing be loaded, and pages put no text into eval.
_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'self'"
)


def base_app(import_name: str, shared: Service) -> Flask:
    app = Flask(import_name, static_url_path="/_static")
    app.extensions["mocksites"] = shared
    app.json = JsonProvider(app)
    app.url_map.strict_slashes = False
    app.config.update(
        SECRET_KEY=hashlib.sha256(f"session {shared.settings.token}".encode()).hexdigest(),
        SESSION_COOKIE_SAMESITE="Lax",
        SEND_FILE_MAX_AGE_DEFAULT=300,
        MAX_CONTENT_LENGTH=shared.limits.upload_bytes + WRAPPING,
        MAX_FORM_MEMORY_SIZE=shared.limits.state_bytes,
        MAX_FORM_PARTS=10_000,
    )
    install_kit(app)
    app.after_request(_add_headers)
    for path in ("/health", "/api/health"):
        app.add_url_rule(path, view_func=health)
    app.add_url_rule("/api/release", view_func=release)
    return app


@served_as("static")
def health() -> Response:
    return json_response({"status": "ok"})


@served_as("static")
def release() -> Response:
    return json_response(service().release)


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers.setdefault("Cache-Control", "no-store")
    headers.add("X-Content-Type-Options", "nosniff")
    headers.add("X-Request-Id", request.environ.get("HTTP_X_REQUEST_ID") or str(uuid.uuid4()))
    if headers.get("Content-Type") != "application/json":
        headers.setdefault("Content-Security-Policy", _POLICY.format(host=request.host))
    return response
