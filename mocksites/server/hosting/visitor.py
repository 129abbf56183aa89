"""One request to a site: its world, who makes it, and what the kit may do for it."""

from __future__ import annotations

import hashlib
import hmac
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import quote, unquote, unquote_plus

from flask import request, url_for

from mocksites.kit import Site
from mocksites.kit.links import quote_path
from mocksites.kit.serving import ENVIRON_KEY, Serving, this_request
from mocksites.server.hosting import marks
from mocksites.server.hosting.rehearsal import REHEARSAL_KEY, Refused, Rehearsal
from mocksites.server.hosting.selection import PREFIX_KEY
from mocksites.server.process.logs import WORLD_KEY
from mocksites.server.service import bearer_token, same_secret, service
from mocksites.store.world import StoredWorld
from mocksites.world import disturbances
from mocksites.world.clock import format_time
from mocksites.world.errors import Forbidden, Invalid, Refusal
from mocksites.world.handles import Reader
from mocksites.world.journal import Actor, Call, Key, Kind, Via
from mocksites.world.library import Staging
from mocksites.world.turn import Outcome, Turn
from mocksites.world.values import Record

T = TypeVar("T")


def has_control_token(site: Site) -> bool:
    is_token = service().is_token
    return is_token(bearer_token()) or bool(site.credential and is_token(site.credential(this_request())))


def page_stamp(world: StoredWorld, site: str) -> str:
    """Changes whenever the site's open pages are out of date, and tells the agent nothing else."""
    return _sign(world, f"{world.head.site(site).revision} {world.head.facts.get('pulse')}")


def _sign(world: StoredWorld, text: str) -> str:
    return hmac.digest(world.row.secret.encode(), text.encode(), hashlib.sha256)[:12].hex()


def query_without_world() -> str:
    """The query string as it was sent, less `cookie`."""
    if not (query := this_request().query_string):
        return ""
    pairs = quote(query, safe="!$%&'()*+,/:;=?@[]^`{|}").split("&")
    return "&".join(pair for pair in pairs if pair and unquote_plus(pair.partition("=")[0]) != "cookie")


def _is_for_programs() -> bool:
    """Whether the request is on the `api` channel. Pages link to files under /api/, as OSWorld's documents do."""
    asked = this_request()
    return asked.path.startswith("/api/") and not (asked.method == "GET" and asked.path.startswith("/api/files/"))


class Visitor:
    """The server's side of `mocksites.kit.serving.Visitor`."""

    def __init__(self, site: Site, world: StoredWorld, serving: Serving, actor: Actor, *, opened: bool) -> None:
        asked = this_request()
        self.site = site
        self.world = world
        self.world_id = asked.environ[WORLD_KEY] = world.id
        self.serving = serving
        self.actor = actor
        self.opened = opened
        self.is_standing = world.row.origin == "standing"
        self.user: Key | None = None
        self.via: Via = "git" if serving == "git" else "api" if _is_for_programs() else "page"
        self.rehearsal: Rehearsal | None = asked.environ.get(REHEARSAL_KEY)
        #: The key of the form that this request sends, or whose answer it shows again.
        self.sent_key = self.rehearsal.key if self.rehearsal else None
        signature = asked.environ.get("HTTP_X_MOCKSITES_REFRESH") or marks.mark(marks.MOVED)
        is_signed = signature is not None and asked.method == "GET" and same_secret(signature, self._signature)
        self.is_refresh = is_signed or self.rehearsal is not None
        #: The seq of this request's last write, and the refusals that it has met.
        self.wrote: int | None = None
        self.refusals: list[Refused] = []
        #: The scripted fault, if any, that is to take the place of this request's answer.
        self.lost_reply: Record | None = None
        self._staged = Staging(world.library)
        self._reader: Reader | None = None

    @cached_property
    def _address(self) -> tuple[str, str]:
        return quote_path(this_request().path), query_without_world()

    @property
    def address(self) -> str:
        """The path from the site's root, and the query."""
        return "?".join(filter(None, self._address))

    @property
    def _signature(self) -> str:
        return self.signature_of(self.address + (f" {self.sent_key}" if self.sent_key else ""))

    def signature_of(self, address: str) -> str:
        """What makes a request for an address, from the site's root, a refresh."""
        path, _, query = address.partition("?")
        # Servers and sites may each add or drop a slash at the end.
        return _sign(self.world, f"refresh {self.site.name} {unquote(path).rstrip('/')}?{unquote(query)}")

    def change(self, work: Callable[[Turn], T]) -> T:
        if self.rehearsal:
            raise self.rehearsal.refuse()
        self._reader = None
        return self.world.change(work)

    def reopen(self) -> None:
        self.world, self._reader = service().worlds.open(self.world_id), None

    def record_visit(self) -> None:
        # A standing world outlives many episodes, whose visits alone would fill its journal.
        if self.is_standing:
            return
        if not self.change(
            lambda turn: turn.visit(self.site.name, *self._address, self.via, is_download=self.serving == "api")
        ):
            self.is_refresh = True

    def require_channel(self) -> None:
        """Refuse the agent's request if the scenario has closed its way in."""
        channels = self.world.head.facts.get("channels")
        if self.actor == "agent" and channels and self.via not in channels:
            message = f"The {self.via} channel is closed in this world. Use {' or '.join(channels)}."
            self.record("refusal", message)
            raise Forbidden(message)

    def record(self, kind: Kind, message: str) -> None:
        """Journal something that went wrong with this request: `tamper`, a `refusal`, or a server `error`."""
        name = f"{request.method} {self._address[0]}"
        self.change(
            lambda turn: turn.append(turn.entry(kind, self.actor, self.via, self.site.name, name, error=message))
        )

    def reader(self) -> Reader:
        if self._reader is None or self._reader.user != self.user:
            head = self.world.head
            self._reader = Reader(self._staged, head, self.site, head.now(time.time()), user=self.user)
        return self._reader

    def act(self, call: Call) -> Any:
        reads_only = self.world.library.action(call.action)[1].read_only
        if self.rehearsal and not reads_only:
            raise self.rehearsal.refuse(call.action)

        def work(turn: Turn) -> tuple[Outcome, Record | None]:
            turn.library.blobs |= self._staged.blobs
            fault = disturbances.for_call(turn.head, "lost_reply", call) if self.actor == "agent" else None
            outcome = turn.act(call, self.actor, self.via)
            if not fault or self.lost_reply:
                return outcome, self.lost_reply
            turn.meet(fault, self.site.name, self.via, stage="struck", action=call.action)
            return outcome, fault

        self._reader = None
        try:
            outcome, self.lost_reply = self.world.change(work)
        except (Refusal, Invalid) as error:
            self.refusals += [] if reads_only else [Refused.of(call.action, error)]
            raise
        self.wrote = self.wrote if reads_only else outcome.seq
        return outcome.result

    def add_file(self, name: str, content: bytes, type: str | None) -> Record:
        record = self.change(lambda turn: turn.add_file(self.site.name, name, content, type, self.actor, self.via))
        self.wrote = self.world.head.seq
        return record

    def stage_blob(self, content: bytes) -> str:
        return self._staged.add_blob(content)

    def site_url(self, site: str, *, cookieless: bool = False) -> str:
        prefix = f"/_w/{quote(self.world_id, safe='')}"
        if request.script_root.count("/") > 2:
            return f"{request.scheme}://{request.host}{prefix}/{site}"
        if site == self.site.name:
            origin = f"{request.scheme}://{request.host}"
            cookieless = cookieless and not self.is_standing
        else:
            origin = service().origin(site)
            # Only a world that the browser follows on every site can be reached there by a plain link.
            shares_cookies = "." in service().settings.suffix.domain
            cookieless = cookieless or not shares_cookies or self.world.row.origin not in ("control", "visit")
        return origin + prefix if cookieless or PREFIX_KEY in request.environ else origin

    def live(self) -> dict[str, Any] | None:
        clock = self.world.head.clock
        return {
            "world": self.world_id,
            "site": self.site.name,
            "url": url_for("live.channel", world=self.world_id),
            "stamp": page_stamp(self.world, self.site.name),
            "signature": self._signature if this_request().method == "GET" or self.sent_key else None,
            "now": format_time(self.reader().now),
            "speed": 0 if clock.since is None else clock.speed,
        }


def current_visitor() -> Visitor:
    found: Visitor = this_request().environ[ENVIRON_KEY]
    return found
