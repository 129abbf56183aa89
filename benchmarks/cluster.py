"""What a worker of `mocksites run --ray` costs, on a cluster of one node and a server on PostgreSQL. It needs Linux."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measuring import Figure
from benchmarks.released import processor_time
from benchmarks.stepping import TASK, held_by
from mocksites import LocalServer, observes
from tests.cluster.nodes import KEPT_IN, Nodes
from tests.postgres import Postgres
from tests.programs import until

WORKERS, STEPS = 4, 20


@observes("screenshot")
def agent(screen: Any, assignment: Any, signals: str) -> None:
    """Opens a conversation and goes back, over and over, and holds still before and after while it is measured."""

    def hold(stage: str) -> None:
        Path(signals, f"{stage}-{os.getpid()}").touch()
        while not Path(signals, stage).exists():
            time.sleep(0.5)

    for stage, steps in (("warm", 2), ("done", STEPS)):
        for step in range(steps):
            seen = screen.step({"type": "back"} if step % 2 else {"type": "click", "x": 800, "y": 212})
            assert seen["error"] is None
        hold(stage)


def worker_costs() -> Iterator[Figure]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(is_durable=True) as postgres,
        LocalServer(env={"MOCKSITES_DATABASE_URL": postgres.new_database()}) as server,
        Nodes() as nodes,
    ):
        nodes.add("head", WORKERS)
        node = nodes.raylets["head"]
        flags = ["--agent", "benchmarks.cluster:agent", "--send", "tests", "-o", f"signals={folder}"]
        flags += ["--variant", f"1-{WORKERS}", "--out", f"{folder}/out", "--ray", nodes.address, "--server", server.url]

        def times_at(stage: str) -> tuple[float, float]:
            until(lambda: len(list(Path(folder).glob(f"{stage}-*"))) == WORKERS or running.poll() is not None, 600)
            assert running.poll() is None
            return processor_time(node), processor_time(server.pid) + processor_time(postgres.pid)

        with subprocess.Popen(
            [sys.executable, "-m", "mocksites", "run", TASK, *flags],
            env=os.environ | KEPT_IN | {"MOCKSITES_TOKEN": server.token},
            stdout=subprocess.DEVNULL,
        ) as running:
            before = times_at("warm")
            Path(folder, "warm").touch()
            after, held = times_at("done"), held_by(node, 0)
            Path(folder, "done").touch()
        kept = sum(file.stat().st_size for file in Path(folder, "out").rglob("*.png"))
    browser, served = (1000 * (late - early) / (WORKERS * STEPS) for early, late in zip(before, after, strict=True))
    yield Figure("A worker's memory: Ray, Python, Playwright, Chromium and the agent", f"{held / WORKERS:.0f} MB")
    yield Figure("A step's processor time on the node", f"{browser:.0f} ms")
    yield Figure("The same on the server and its database", f"{served:.0f} ms")
    yield Figure("A step's screenshot in --out", f"{kept / (WORKERS * (STEPS + 3)) / 1000:.0f} KB")
