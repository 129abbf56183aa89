"""Signing in to the inspector.

A cookie alone would not do. Sites are also served on the bare address, under `/_w/`, so an agent's script can share
the inspector's origin and have the browser attach its cookies. Each sign-in therefore gets a random key in its
addresses, and a cookie for that path alone. A page that was not told the key has nothing to ask for, and an address
copied out of the browser is useless without the cookie.
"""

from __future__ import annotations

import secrets
from typing import Any

from flask import Blueprint, Response, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeTimedSerializer

from mocksites.server.service import service

_COOKIE = "mocksites_inspector"
_LINK_SECONDS = 86_400
_COOKIE_SECONDS = 30 * 86_400

door = Blueprint("inspector_door", __name__, url_prefix="/inspector", template_folder="templates")
pages = Blueprint("inspector", __name__, url_prefix="/inspector/<key>")


def sign_in_path(token: str) -> str:
    """An address that signs in for a day. It is printed, and so may end up in logs: it does not hold the token."""
    return f"/inspector?code={URLSafeTimedSerializer(token, 'inspector link').dumps(0)}"


def _signed(text: str, purpose: str, seconds: int) -> Any:
    try:
        return URLSafeTimedSerializer(service().settings.token, purpose).loads(text, max_age=seconds)
    except BadData:
        return None


@door.route("", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method == "POST":
        if not service().is_token(request.form.get("token", "").strip()):
            return _ask_for_token("That is not this server's token.")
    elif "code" not in request.args:
        return render_template("inspector/sign_in.html")
    elif _signed(request.args["code"], "inspector link", _LINK_SECONDS) is None:
        return _ask_for_token("That link has expired, or is another server's.")
    key = secrets.token_urlsafe(12)
    response = make_response(redirect(url_for("inspector.worlds", key=key), 303))
    proof = URLSafeTimedSerializer(service().settings.token, "inspector cookie").dumps(key)
    secure = request.is_secure
    response.set_cookie(_COOKIE, proof, _COOKIE_SECONDS, path=_root(key), secure=secure, httponly=True, samesite="Lax")
    return response


def _root(key: str) -> str:
    return f"{url_for('inspector_door.sign_in')}/{key}"


def _ask_for_token(problem: str) -> tuple[str, int]:
    return render_template("inspector/sign_in.html", problem=problem), 403


@pages.url_value_preprocessor
def _take_key(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.inspector_key = (values or {}).pop("key")


@pages.url_defaults
def _give_key(_endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("key", g.get("inspector_key"))


@pages.before_request
def _require_sign_in() -> ResponseReturnValue | None:
    if _signed(request.cookies.get(_COOKIE, ""), "inspector cookie", _COOKIE_SECONDS) != g.inspector_key:
        return _ask_for_token("This address belongs to another browser, or to a sign-in that has ended.")
    return None


@pages.post("/sign-out")
def sign_out() -> Response:
    response = make_response(redirect(url_for("inspector_door.sign_in"), 303))
    response.delete_cookie(_COOKIE, path=_root(g.inspector_key))
    return response


@door.after_request
@pages.after_request
def _keep_key_private(response: Response) -> Response:
    # No referrer also hides these addresses from `navigation.entries()` in a later page of the same tab.
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Frame-Options"] = "DENY"
    if request.is_secure or "Sec-Fetch-Site" in request.headers:
        # Elsewhere browsers ignore it, and say so in the console.
        response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    return response
