"""How a request to a site names its world, and how a browser is made to remember one."""

from __future__ import annotations

import uuid
from datetime import UTC, datetime
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from flask import Response, request
from werkzeug.http import dump_cookie

from mocksites.kit.serving import this_request
from mocksites.server.service import service
from mocksites.store.world import Origin, StoredWorld
from mocksites.store.worlds import CONTROL_PREFIX
from mocksites.world.clock import format_time
from mocksites.world.errors import Conflict, Invalid, Missing
from mocksites.world.journal import Effects
from mocksites.world.turn import Turn

#: Set by the dispatcher for an address under `/_w/<id>`.
PREFIX_KEY = "mocksites.world"
ID_COOKIE = "user_id"
_MAP_COOKIE = "mocksites_worlds"
_EVERY_SITE = "*"
# Max-Age and never Expires, because the clocks of agents' machines are often wrong.
_MONTH = 30 * 86_400
_LONGEST_ID = 500


def named_world(site: str, *, by_accident: bool = True) -> str | None:
    """Without `by_accident`, a world that the browser got by opening some site bare does not count."""
    asked = this_request()
    if named := asked.environ.get(PREFIX_KEY) or world_in_query():
        return str(named)
    remembered = _remembered()
    if not by_accident and not remembered.get(_EVERY_SITE, "").startswith(CONTROL_PREFIX):
        remembered.pop(_EVERY_SITE, None)
    return remembered.get(site) or remembered.get(_EVERY_SITE) or asked.cookies.get(ID_COOKIE) or None


def world_in_query() -> str | None:
    asked = this_request()
    return asked.args["cookie"] if asked.query_string and "cookie" in asked.args else None


def _remembered() -> dict[str, str]:
    return dict(_pairs(this_request().cookies.get(_MAP_COOKIE, "")))


@lru_cache(maxsize=1024)
def _pairs(cookie: str) -> list[tuple[str, str]]:
    return parse_qsl(cookie)


def find_or_make(world_id: str | None, origin_if_unnamed: Origin) -> StoredWorld:
    """The named world. As upstream does, no name or one never seen gets a new world of the default seeds."""
    if world_id is None:
        return _make(str(uuid.uuid4()), origin_if_unnamed)
    worlds = service().worlds
    try:
        return worlds.open(world_id)
    except Missing:
        if world_id.startswith(CONTROL_PREFIX):
            raise
    if len(world_id) > _LONGEST_ID or not world_id.isprintable():
        raise Invalid(f"A world's id is printable text of at most {_LONGEST_ID} characters.", ID_COOKIE)
    try:
        return _make(world_id, "chosen")
    except Conflict:
        return worlds.open(world_id)


def _make(world_id: str, origin: Origin) -> StoredWorld:
    if origin == "visit":
        return service().create_world({}, world_id=world_id, origin=origin)
    # OSWorld's evaluators compare the times that a site writes with their own clock.
    scenario = {"clock": {"start": format_time(datetime.now(UTC))}}
    return service().create_world(scenario, world_id=world_id, origin=origin, then=start_clock)


def start_clock(turn: Turn) -> None:
    effects = Effects(clock=turn.head.clock.set(turn.now, turn.wall))
    turn.append(turn.entry("setup", "evaluator", "api", name="start", effects=effects))


def remember(response: Response, site: str, world: StoredWorld, *, opened: bool, is_page: bool) -> None:
    """Set the cookies. `opened` means that the request named the world in its address, or had it made."""
    if opened or not is_page:
        set_cookie(response, ID_COOKIE, world.id)
    suffix = service().settings.suffix
    domain = None if suffix.is_ip_address else suffix.domain
    # Browsers share no cookie under a name without a dot, and an API client that has no map needs none.
    if not opened or (domain and "." not in domain) or not (is_page or _MAP_COOKIE in request.cookies):
        return
    remembered = _remembered()
    if world.row.origin == "control":
        remembered = {_EVERY_SITE: world.id}
    elif world.row.origin == "visit":
        remembered = {name: other for name, other in remembered.items() if name != site} | {_EVERY_SITE: world.id}
    else:
        remembered[site] = world.id
    set_cookie(response, _MAP_COOKIE, urlencode(remembered), domain=domain, httponly=True)


def set_cookie(
    response: Response,
    name: str,
    value: str,
    *,
    domain: str | None = None,
    httponly: bool = False,
    seconds: int = _MONTH,
) -> None:
    # Response.set_cookie would add Expires, which wins over Max-Age in some clients.
    cookie = dump_cookie(
        name,
        value,
        max_age=seconds,
        domain=domain,
        secure=request.is_secure,
        httponly=httponly,
        samesite="Lax",
        sync_expires=False,
    )
    response.headers.add("Set-Cookie", cookie)
