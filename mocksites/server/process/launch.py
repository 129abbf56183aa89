"""Running the server under gunicorn, with gevent workers."""

from __future__ import annotations

import gc
import logging
import os
import socket
import sys

from gunicorn.app.base import BaseApplication
from gunicorn.http import message
from prometheus_client.multiprocess import mark_process_dead

from mocksites.kit.installed import installed_sites
from mocksites.release.identity import current_release, require_release
from mocksites.server.inspector.access import sign_in_path
from mocksites.server.process.logs import start_logging
from mocksites.server.process.worker import Worker
from mocksites.server.settings import Settings
from mocksites.store.database import open_database
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import Outage, WorldError

log = logging.getLogger("mocksites")
# Room for the longest JSONPath query, whose every character may take twelve bytes in an address.
_LONGEST_REQUEST_LINE = 50_000


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        self.settings = settings
        self._port = listener.getsockname()[1]
        self._descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        # Above this ceiling of its own, gunicorn offers only no limit at all.
        message.MAX_REQUEST_LINE = _LONGEST_REQUEST_LINE
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": self.settings.workers,
            "worker_class": Worker,
            "worker_connections": 10_000,
            "keepalive": 75,
            "timeout": 120,
            "graceful_timeout": 25,
            "limit_request_line": _LONGEST_REQUEST_LINE,
            "forwarded_allow_ips": "",
            "loglevel": "warning",
            "proc_name": "mocksites",
            "control_socket_disable": True,
            "on_starting": lambda _arbiter: start_logging(as_json=self.settings.logs_json),
            "child_exit": lambda _arbiter, worker: mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
            "when_ready": lambda _arbiter: _print_addresses(self.settings, self._port),
        }
        for name, value in options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)


def _print_addresses(settings: Settings, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    if settings.logs_json:
        # Logs are kept and shared, so they do not get the link that signs in to the inspector.
        log.info("mocksites is serving at http://%s", address)
        return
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
    try:
        settings = Settings.from_environment()
        require_release(os.environ.get("MOCKSITES_RELEASE"))
        Catalogue()  # A missing folder or a clash of ids is told now, and not by each worker.
        listener = _listen(settings)
        current_release(installed_sites())
        database = open_database(settings.database, settings.limits)
        database.migrate()
        database.close()
    except (WorldError, Outage, OSError) as error:
        sys.exit(f"Error: {error}")
    # What is loaded by now lasts for good, so the collector need not walk it in every worker.
    gc.freeze()
    # State holds no cycles, and by default the collector would run dozens of times while one document is parsed.
    # Survivors grow old at once: a collection cannot be paused, and the middle generation's would be ten times as long.
    gc.set_threshold(10_000, 0, 120)
    _Gunicorn(settings, listener).run()
