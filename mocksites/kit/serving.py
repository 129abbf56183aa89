"""What a view can do with the world of the request that it serves."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, ParamSpec, Protocol, TypeVar

from flask import Flask, Request, current_app, flash, g, request
from markupsafe import Markup
from werkzeug.datastructures import FileStorage

from mocksites.kit.site import Site
from mocksites.world.actions import Action
from mocksites.world.handles import Reader
from mocksites.world.journal import Actor, Call, Key
from mocksites.world.values import Record, freeze

P = ParamSpec("P")
R = TypeVar("R")
View = TypeVar("View", bound=Callable[..., Any])
Serving = Literal["page", "api", "git", "asset", "static"]

ENVIRON_KEY = "mocksites.visitor"
WORLD_FIELD = "_world"
#: Set in a request that has shown an error as a toast.
COMPLAINED_KEY = "mocksites.complained"
#: What `request` stands for. A page asks hundreds of times, and going through the proxy costs many times as much.
this_request: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]
this_app: Callable[[], Flask] = current_app._get_current_object  # type: ignore[attr-defined]
#: What `g` stands for.
these_globals: Callable[[], Any] = g._get_current_object


class Visitor(Protocol):
    """The server's side of one request to a site."""

    site: Site
    user: Key | None
    is_refresh: bool
    world_id: str
    actor: Actor

    def reader(self) -> Reader: ...
    def act(self, call: Call) -> Any: ...
    def add_file(self, name: str, content: bytes, type: str | None) -> Record: ...
    def stage_blob(self, content: bytes) -> str: ...
    def site_url(self, site: str, *, cookieless: bool = False) -> str: ...
    def live(self) -> dict[str, Any] | None: ...


def visitor() -> Visitor:
    found: Visitor = this_request().environ[ENVIRON_KEY]
    return found


def current_world() -> Reader:
    """The site's tables in this request's world, without the hidden ones. Ask again after `act`."""
    return visitor().reader()


def world_id() -> str:
    return visitor().world_id


def world_field() -> Markup:
    """What tells the server, of a form that is posted, in which world its page was opened."""
    current: Visitor | None = this_request().environ.get(ENVIRON_KEY)
    return _field_naming(current.world_id) if current else Markup()


@lru_cache(maxsize=64)
def _field_naming(world: str) -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(WORLD_FIELD, world)


def act(action: Action[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """Run one of the site's actions and return its result, once it is stored.

    Raises `Refusal` if the site's rules say no, and `Invalid` for arguments of the wrong type. Uncaught, either
    becomes an error page, or under `/api/` a JSON `detail`.
    """
    result: R = act_on_json(action, action.to_json(args, kwargs))
    return result


def act_on_json(action: Action[..., R], args: Record) -> R:
    """`act`, with the arguments as a request's JSON body gives them."""
    current = visitor()
    if current.site.actions.get(action.name) is not action:
        raise LookupError(f"{action.name} is not among the actions of {current.site.name}.")
    result: R = current.act(Call(f"{current.site.name}.{action.name}", freeze(args), current.user))
    return result


def act_as(user: Key | None) -> None:
    """Name the site's user who acts in the rest of this request. Actions see it as `world.user`."""
    visitor().user = user


def is_evaluator() -> bool:
    """Whether the request carries the control token, and so acts as the site's administrator."""
    return visitor().actor == "evaluator"


def is_refresh() -> bool:
    """Whether an open page is only bringing itself up to date. A view must not act on being opened then."""
    return visitor().is_refresh


def served_as(serving: Serving) -> Callable[[View], View]:
    """Say what a view serves, where that is not a page. Routes under `/api/` are `api` already.

    Reads of `api` and `git` views are visits, but never the agent's last address: use `api` for downloads.
    An `asset` (a picture, a list of suggestions) is no visit. A `static` view has no world at all.
    """

    def mark(view: View) -> View:
        view.mocksites_serving = serving  # type: ignore[attr-defined]
        return view

    return mark


def save_upload(upload: FileStorage) -> Record:
    """Keep an uploaded file in the world. Actions find it again by `world.files.get(record["filename"])`."""
    return visitor().add_file(upload.filename or "", upload.read(), upload.mimetype or None)


def stage_blob(content: bytes) -> str:
    """The digest by which this request's actions can get `content`. It is stored with the next one that succeeds."""
    return visitor().stage_blob(content)


def toast(text: str, kind: Literal["info", "error"] = "info") -> None:
    """Show a short message on the next page. A live refresh leads to none, and so shows nothing."""
    if "X-Mocksites-Refresh" in request.headers:
        return
    if kind == "error":
        request.environ[COMPLAINED_KEY] = True
    # It travels in a cookie, and browsers drop one that is too long.
    flash(text if len(text) <= 300 else f"{text[:299]}…", kind)
