"""Whose request this is. The browser's sign-in counts for nothing here: only a token does."""

from __future__ import annotations

import re

from flask import Request, Response, g, request

from mocksites.kit import Record, Refusal, act, act_as, current_world, is_evaluator
from mocksites.sites.gitlab.access import ANONYMOUS, actor, require_actor
from mocksites.sites.gitlab.actions.accounts import authenticate
from mocksites.sites.gitlab.api.parameters import parameters
from mocksites.sites.gitlab.api.responses import answer, raw_path
from mocksites.sites.gitlab.namespaces import lookup_user
from mocksites.sites.gitlab.records import forbidden, not_found
from mocksites.sites.gitlab.state import ROOT_ID

# The paths that a narrower scope than `api` may read.
_READABLE = {
    "read_api": re.compile(r".*"),
    "read_user": re.compile(r"/(users?|version|metadata|events)(/.*)?"),
    "read_repository": re.compile(r"/projects/[^/]+/repository/files/.*"),
}


def presented_token(presenting: Request) -> str | None:
    """The token in a header, the query or a form, or the password that git sends."""
    authorization, query = presenting.authorization, presenting.values
    in_header = (authorization.token or authorization.password) if authorization else None
    return (
        presenting.headers.get("Private-Token") or query.get("private_token") or query.get("access_token") or in_header
    )


def identify() -> Response | None:
    """Act as the token's user, or the one whom `sudo` names. The result, if any, turns the request away."""
    act_as(ANONYMOUS)
    token = presented_token(request)
    if is_evaluator():
        grant: Record = {"user_id": ROOT_ID, "scopes": ["api", "sudo"], "token_id": None}
    elif token:
        grant = act(authenticate, secret=token)
    elif "Job-Token" in request.headers or parameters().get("sudo") or "Sudo" in request.headers:
        raise Refusal("No job is running, and sudo needs a token.", status=401)
    else:
        return None
    g.api_token_id = grant["token_id"]
    act_as(grant["user_id"])
    if not _allows(grant["scopes"]):
        return _insufficient("api")
    if sudo := parameters().get("sudo") or request.headers.get("Sudo"):
        if not caller()["is_admin"]:
            raise forbidden("Must be admin to use sudo")
        if "sudo" not in grant["scopes"]:
            return _insufficient("sudo")
        if (user := lookup_user(current_world(), str(sudo))) is None:
            raise not_found(f"User with ID or username '{sudo}'")
        act_as(user["id"])
        caller()
    return None


def _allows(scopes: list[str]) -> bool:
    path = raw_path()
    if "api" in scopes or path == "/personal_access_tokens/self":
        return True
    reading = request.method in ("GET", "HEAD")
    return reading and any(scope in scopes and paths.fullmatch(path) for scope, paths in _READABLE.items())


def _insufficient(scope: str) -> Response:
    description = "The request needs a token with a wider scope."
    return answer({"error": "insufficient_scope", "error_description": description, "scope": scope}, 403)


def caller() -> Record:
    """The user whose request this is; without one, 401."""
    return require_actor(current_world())


def viewer() -> Record | None:
    return actor(current_world())


def viewer_is_admin() -> bool:
    return bool((user := viewer()) and user["is_admin"])
