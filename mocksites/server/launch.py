"""Running the server under gunicorn, with gevent workers."""

from __future__ import annotations

import gc
import logging
import os
import random
import signal
import socket
import sys
import time
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.workers.ggevent import GeventWorker

from mocksites.kit.installed import installed_sites
from mocksites.release.identity import current_release, require_release
from mocksites.server.dispatch import Dispatcher
from mocksites.server.inspector.access import sign_in_path
from mocksites.server.service import Service
from mocksites.server.settings import Settings
from mocksites.store.database import open_database
from mocksites.store.sweep import sweep
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import Outage, WorldError

log = logging.getLogger("mocksites")
_TLS_HANDSHAKE = b"\x16"


class Worker(GeventWorker):  # type: ignore[misc]
    yield_by = 0.0

    def run(self) -> None:
        gevent.spawn(_keep_sweeping, self.wsgi.service)
        if parent := os.environ.get("MOCKSITES_PARENT"):
            gevent.spawn(self._follow_parent, int(parent))
        super().run()

    def handle(self, listener: Any, client: socket.socket, address: Any) -> None:
        # OSWorld's harness tries HTTPS first. Read as HTTP, its handshake would keep it waiting for seconds.
        try:
            client.settimeout(self.cfg.keepalive)
            is_http = client.recv(1, socket.MSG_PEEK) not in (b"", _TLS_HANDSHAKE)
        except OSError:
            is_http = False
        if is_http:
            super().handle(listener, client, address)
        else:
            client.close()

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        if hasattr(self, "wsgi"):
            gevent.spawn(self.wsgi.service.stop)

    def handle_quit(self, sig: int, frame: Any) -> None:
        gevent.spawn(self._quit)

    def _quit(self) -> None:
        """Leave at once. What was acknowledged is stored, and an ordinary exit would wait for every open socket."""
        try:
            if hasattr(self, "wsgi"):
                self.wsgi.service.worlds.database.close()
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


def _yield_to_others(worker: Worker, _request: Any, _environ: Any, _response: Any) -> None:
    # Without this, a busy connection is never interrupted and starves the worker's others.
    if time.monotonic() > worker.yield_by:
        gevent.sleep(1e-6)
        worker.yield_by = time.monotonic() + 0.002


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        self._settings = settings
        self._port = listener.getsockname()[1]
        self._descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": self._settings.workers,
            "worker_class": Worker,
            "worker_connections": 10_000,
            "keepalive": 75,
            "timeout": 120,
            "graceful_timeout": 5,
            "limit_request_line": 8190,
            "forwarded_allow_ips": "",
            "loglevel": "warning",
            "proc_name": "mocksites",
            "control_socket_disable": True,
            "post_request": _yield_to_others,
            "when_ready": lambda _arbiter: _print_addresses(self._settings, self._port),
        }
        for name, value in options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Dispatcher:
        return Dispatcher(Service(self._settings, installed_sites()))


def _print_addresses(settings: Settings, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    rows = [(name, f"{settings.suffix.origin(name, 'http', address)}/") for name in installed_sites()]
    rows.append(("control API", f"http://{address}/control/v1/openapi.json"))
    rows.append(("inspector", f"http://{address}{sign_in_path(settings.token)}"))
    lines = [f"mocksites is serving at http://{address}", *(f"  {name:<12} {url}" for name, url in rows)]
    print("\n".join(lines), flush=True)


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise OSError(
            f"Cannot listen on {settings.host}:{settings.port}: {cause}. Try another --port or --host."
        ) from None


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        settings = Settings.from_environment()
        require_release(os.environ.get("MOCKSITES_RELEASE"))
        Catalogue()  # A missing folder or a clash of ids is told now, and not by each worker.
        listener = _listen(settings)
        current_release(installed_sites())
        database = open_database(settings.database)
        database.migrate()
        database.close()
    except (WorldError, Outage, OSError) as error:
        sys.exit(f"Error: {error}")
    # What is loaded by now lasts for good, so the collector need not walk it in every worker.
    gc.freeze()
    _Gunicorn(settings, listener).run()
