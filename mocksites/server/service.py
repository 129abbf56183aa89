"""What the applications of one worker share."""

from __future__ import annotations

import hmac
import threading
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

from flask import request

from mocksites.kit import Site
from mocksites.kit.serving import this_app, this_request
from mocksites.release.identity import current_release
from mocksites.server.settings import Settings
from mocksites.store.cache import Cache
from mocksites.store.database import open_database
from mocksites.store.world import Origin, StoredWorld
from mocksites.store.worlds import Worlds
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import Unauthorized
from mocksites.world.facts import Facts
from mocksites.world.openings import Opening
from mocksites.world.scenario import begin
from mocksites.world.turn import Turn
from mocksites.world.values import Record


class Service:
    def __init__(self, settings: Settings, sites: Mapping[str, Site]) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.sites = sites
        self.release = current_release(sites)
        self.tasks = Catalogue()
        self.worlds = Worlds(open_database(settings.database, settings.limits), sites, settings.limits)
        #: By its length, the last body of a `PUT /api/state`, with what was read from it.
        self.recent_puts = Cache[Any](self.limits.cache_bytes // 32, always_kept=0)
        #: How the worlds of the latest shipped tasks began, since a variant is often played several times.
        self.openings = Cache[Opening](self.limits.cache_bytes // 32, always_kept=0)
        #: Set when the worker is told to stop, so that open sockets and streams end instead of holding it up.
        self.stopping = threading.Event()

    def stop(self) -> None:
        self.stopping.set()
        self.worlds.database.wake_all()

    def is_token(self, presented: str | None) -> bool:
        return presented is not None and same_secret(presented, self.settings.token)

    def create_world(
        self,
        scenario: Record,
        facts: Facts | None = None,
        *,
        world_id: str | None = None,
        origin: Origin = "control",
        labels: Mapping[str, str] | None = None,
        then: Callable[[Turn], object] | None = None,
    ) -> StoredWorld:
        release = {"tag": self.release["tag"], "digest": self.release["digest"], "modified": self.release["modified"]}

        def make(turn: Turn) -> None:
            begin(turn, scenario, {"release": release, **(facts or {})})
            if then:
                then(turn)

        return self.worlds.create(make, world_id=world_id, origin=origin, labels=labels)

    def origin(self, site: str) -> str:
        """Where a site answers, for whoever made the current request."""
        return self.settings.suffix.origin(site, request.scheme, request.host)

    def opening_url(self, world_id: str, site: str, address: str = "/") -> str:
        """An address that puts a browser into a world."""
        world = quote(world_id, safe="")
        if self.settings.suffix.is_ip_address:
            return self.settings.suffix.origin(site, request.scheme, request.host, world) + address
        address, mark, fragment = address.partition("#")
        join = "&" if "?" in address else "?"
        return f"{self.origin(site)}{address}{join}cookie={world}{mark}{fragment}"


def service() -> Service:
    found: Service = this_app().extensions["mocksites"]
    return found


def bearer_token() -> str | None:
    scheme, _, token = this_request().environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def require_token() -> None:
    if not service().is_token(bearer_token()):
        raise Unauthorized("This needs the server's control token, as 'Authorization: Bearer <token>'.")


def same_secret(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))
