"""Memory, disk and start-up. These read `/proc`, so they need Linux."""

from __future__ import annotations

import json
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Connection, Figure, bearer, starring
from mocksites import LocalServer

WORLDS = 10_000
MB = 1_000_000


def memory(server: LocalServer) -> float:
    """The master and its workers together, with each shared page counted once."""
    processes = [server.pid, *Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()]
    sizes = (re.findall(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M) for pid in processes)
    return sum(int(size[0]) for size in sizes) * 1024 / MB


def disk(home: str) -> float:
    return sum(file.stat().st_size for file in Path(home).glob("worlds.sqlite3*")) / MB


def many_worlds() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home, LocalServer(home=home, workers=2) as server:
        email = server.client.create().query("mail", "$.emails[?@.starred == false].id")[0]
        seeded = disk(home)
        for _ in range(WORLDS // 100):
            # New connections, so that both workers hold worlds.
            control = Connection(server.url, bearer(server))
            for _ in range(100):
                world = json.loads(control.ask("POST", "/control/v1/worlds", {}))["id"]
                control.ask("POST", f"/control/v1/worlds/{world}/actions", starring(email, True))
        held, written = memory(server), disk(home) - seeded
    work = f"{WORLDS:,} live worlds, each changed once"
    yield Figure(f"{work}: memory of master and two workers", f"{held:.0f} MB", "under 300 MB", held < 300)
    yield Figure(f"{work}: disk beyond the seed", f"{written:.0f} MB", "under 100 MB", written < 100)


def start_up() -> Iterator[Figure]:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        with LocalServer(workers=2) as server:
            Connection(server.url, {"Host": "mail.mocksites.localhost"}).ask("GET", "/inbox")
            times.append(time.perf_counter() - start)
    median = statistics.median(times)
    yield Figure(
        "`mocksites serve` to the first mail page, on an empty data folder", f"{median:.1f} s", "under 3 s", median < 3
    )
