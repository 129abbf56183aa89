"""The gunicorn worker: gevent's, with fair turns, a limit on stalling, a prompt exit, and the sweep."""

from __future__ import annotations

import logging
import os
import random
import signal
import socket
import time
from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker

from mocksites.kit.installed import installed_sites
from mocksites.server.dispatch import Dispatcher
from mocksites.server.process.answers import answer_in_one_packet
from mocksites.server.process.compression import compressed
from mocksites.server.process.metrics import monitored
from mocksites.server.process.pausing import Pausing
from mocksites.server.process.proxies import behind_proxies
from mocksites.server.service import Service
from mocksites.store.sweep import sweep
from mocksites.world.errors import Outage

log = logging.getLogger("mocksites")
_TLS_HANDSHAKE = b"\x16"
_TURN_SECONDS = 0.005
_DISCARDED_BYTES = 256 * 1024


class Worker(GeventWorker):  # type: ignore[misc]
    _service: Service | None = None
    _busy = 0
    _turn_ends = 0.0

    def load_wsgi(self) -> None:
        settings = self.app.settings
        answer_in_one_packet()
        # gunicorn reads some thirty settings for each request, and each takes three calls unless it is an attribute.
        for name in self.cfg.settings.keys() - dir(self.cfg):
            object.__setattr__(self.cfg, name, getattr(self.cfg, name))
        self._service = Service(settings, installed_sites())
        packages = [site.import_name for site in self._service.sites.values()]
        app = Pausing(Dispatcher(self._service), settings.limits, packages)
        app.start()
        self.wsgi = monitored(behind_proxies(compressed(app), settings.trusted_proxies))
        gevent.spawn(_keep_sweeping, self._service)
        if parent := os.environ.get("MOCKSITES_PARENT"):
            gevent.spawn(self._follow_parent, int(parent))

    def handle(self, listener: Any, client: socket.socket, address: Any) -> None:
        # OSWorld's harness tries HTTPS first. Read as HTTP, its handshake would keep it waiting for seconds.
        try:
            client.settimeout(self.app.settings.limits.stall_seconds)
            is_http = client.recv(1, socket.MSG_PEEK) not in (b"", _TLS_HANDSHAKE)
        except OSError:
            is_http = False
        if is_http:
            super().handle(listener, client, address)
        else:
            client.close()

    def handle_request(self, listener: Any, request: Any, client: socket.socket, address: Any) -> None:
        self._busy += 1
        client.settimeout(self.app.settings.limits.stall_seconds)
        try:
            super().handle_request(listener, request, client, address)
        except TimeoutError:
            # This is how gunicorn is told to close a connection without a word.
            raise StopIteration from None
        finally:
            self._busy -= 1
        self._discard(request.body)
        client.settimeout(None)
        # Without this, a busy connection is never interrupted and starves the worker's others.
        if time.monotonic() > self._turn_ends:
            gevent.sleep(1e-6)
            self._turn_ends = time.monotonic() + _TURN_SECONDS

    def _discard(self, body: Any) -> None:
        """Read what a refusal left unread, since most clients hear no answer until they have sent it all.

        gunicorn would do so a kilobyte at a time, without a break, and for as long as the client goes on.
        """
        deadline = time.monotonic() + self.app.settings.limits.stall_seconds
        try:
            while body.read(_DISCARDED_BYTES):
                if time.monotonic() > deadline:
                    raise StopIteration
                gevent.sleep(1e-6)
        except OSError:
            raise StopIteration from None

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def handle_quit(self, sig: int, frame: Any) -> None:
        gevent.spawn(self._quit)

    def _drain(self) -> None:
        """Finish the requests under way. gunicorn alone would also wait for every idle connection."""
        if self._service:
            self._service.stop()
        # gunicorn takes up to a second to stop accepting.
        time.sleep(1.1)
        while self._busy:
            time.sleep(0.05)
        self._quit()

    def _quit(self) -> None:
        """Leave at once. What was acknowledged is stored, and an ordinary exit would wait for every open socket."""
        try:
            if self._service:
                self._service.worlds.database.close()
        finally:
            os._exit(0)

    def _follow_parent(self, parent: int) -> None:
        """A `LocalServer` ends with the program that started it, even if that is killed."""
        while True:
            time.sleep(2)
            try:
                os.kill(parent, 0)
            except ProcessLookupError:
                os.kill(self.ppid, signal.SIGINT)


def _keep_sweeping(service: Service) -> None:
    while True:
        time.sleep(min(60.0, service.limits.idle_seconds / 2) * random.uniform(0.5, 1.5))
        try:
            sweep(service.worlds)
        except Outage as error:
            log.warning("The sweep will be tried again: %s", error)
        except Exception:
            log.exception("The sweep crashed")
