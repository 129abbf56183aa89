"""Handing jobs to a cluster's workers, and taking in what comes back.

Only this process writes to `--out`, and it takes one answer for each job. So a job whose worker is lost can be given
to another, and no episode is missed or kept twice.
"""

from __future__ import annotations

import logging
import os
import secrets
import socket
import sys
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

import msgspec
import ray
from ray.exceptions import RayError, RayTaskError

from mocksites.client.client import Client, ClientError
from mocksites.episodes.cluster.parcels import pack, pack_sources, unpack
from mocksites.episodes.cluster.worker import Briefing, ClusterError, SentJob, Worker
from mocksites.episodes.cluster.works import Result, Work
from mocksites.episodes.run.batches import Job
from mocksites.release.digests import package_digest
from mocksites.tasks.catalogue import SHIPPED

#: A job that takes this many workers with it is likely to be the cause.
_MOST_LOSSES = 3
_QUIET_SECONDS = 30
_ENDING_SECONDS = 20


@dataclass(frozen=True)
class Cluster:
    """A worker reserves `cpus`. Without `workers`, there are as many as fit. `tell` is given news of the cluster.

    Ray prints its own to standard output, unless that `is_reserved`.
    """

    address: str
    workers: int | None
    cpus: float
    tell: Callable[[str], None]
    is_reserved: bool = False

    def spread(
        self, work: Work[Result], jobs: Sequence[Job], client: Client, sent: Sequence[Path] = ()
    ) -> Generator[Result, None, None]:
        """What came of each job, once its files are in. `sent` are relative paths that the workers need too."""
        if not jobs:
            return
        roots = {job.family.root for job in jobs} - {SHIPPED}
        briefing = Briefing(
            work=work,
            url=client.url,
            token=client.token,
            label=f"cluster={secrets.token_hex(8)}",
            digest=package_digest("mocksites"),
            tasks={str(root): pack_sources(root, [root], work.out) for root in roots},
            files=pack_sources(Path(), sent, work.out),
        )
        with redirect_stdout(sys.stderr if self.is_reserved else sys.stdout), self._joined():
            room = self.workers or max(int(ray.cluster_resources().get("CPU", 0) / self.cpus), 1)
            crew = _Crew[Result](self, briefing, room)
            try:
                yield from crew.do(jobs)
            finally:
                crew.dismiss()
                with suppress(ClientError):
                    client.delete_worlds(briefing.label)

    @contextmanager
    def _joined(self) -> Iterator[None]:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            _knock(self.address)
            ray.init(self.address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, ValueError, ImportError, RuntimeError) as error:
            advice = "Run this on one of its nodes, with the address that `ray start` printed."
            raise ClusterError(f"Cannot join the Ray cluster at {self.address}: {error}\n{advice}") from None
        try:
            yield
        finally:
            ray.shutdown()


def _knock(address: str) -> None:
    """Ray itself would try for minutes before it said that nobody is there."""
    if address != "auto":
        host, _, port = address.rpartition("://")[2].rpartition(":")
        if not (host and port.isdecimal() and 0 < int(port) < 2**16):
            raise ValueError("Expected HOST:PORT, or auto.")
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()


class _Crew(Generic[Result]):
    """Up to `room` workers. Only one that has begun is given a job, so none waits for a node that may never come."""

    def __init__(self, cluster: Cluster, briefing: Briefing, room: int) -> None:
        self._cluster, self._room = cluster, room
        self._work: Work[Result] = briefing.work
        self._briefing = ray.put(briefing)
        self._kind = ray.remote(num_cpus=cluster.cpus, scheduling_strategy="SPREAD")(Worker)
        #: By the answer that is awaited: its worker, and the job unless the worker is still beginning.
        self._awaited: dict[Any, tuple[Any, Job | None]] = {}
        self._ending: dict[Any, Any] = {}
        self._waiting: deque[Job] = deque()
        self._losses: Counter[tuple[str, int, int] | None] = Counter()
        self._given_up: list[str] = []

    def do(self, jobs: Sequence[Job]) -> Iterator[Result]:
        self._waiting += jobs
        left = len(jobs)
        while left > len(self._given_up):
            while len(self._awaited) < min(self._room, left - len(self._given_up)):
                worker = self._kind.remote()
                self._awaited[worker.begin.remote(self._briefing)] = worker, None
            if (answer := self._next_answer()) is None:
                continue
            worker, job = self._awaited.pop(answer)
            try:
                given = ray.get(answer)
            except RayTaskError as error:
                self._ending[worker.end.remote()] = worker
                raise ClusterError(str(error.cause if isinstance(error.cause, ClusterError) else error)) from None
            except RayError as error:
                self._lose(worker, job, error)
                continue
            self._losses[None] = 0
            self._employ(worker)
            if job:
                left -= 1
                if self._work.out:
                    unpack(given[1], self._work.out)
                yield msgspec.convert(given[0], self._work.gives, dec_hook=lambda kind, text: kind(text))
        if self._given_up:
            lost = ", ".join(self._given_up)
            raise ClusterError(f"{_MOST_LOSSES} workers were lost on each of: {lost}. The same command tries again.")

    def dismiss(self) -> None:
        for worker, _ in self._awaited.values():
            ray.kill(worker)
        if self._ending:
            ray.wait(list(self._ending), num_returns=len(self._ending), timeout=_ENDING_SECONDS)

    def _next_answer(self) -> Any:
        ready, _ = ray.wait([*self._awaited, *self._ending], timeout=_QUIET_SECONDS)
        if not ready and not any(job for _, job in self._awaited.values()):
            self._cluster.tell(f"Waiting for a node with {self._cluster.cpus:g} CPU free.")
        if ready and ready[0] in self._ending:
            ray.kill(self._ending.pop(ready[0]))
            return None
        return ready[0] if ready else None

    def _employ(self, worker: Any) -> None:
        """With nothing left for it, its node is given back."""
        if not self._waiting:
            self._ending[worker.end.remote()] = worker
            return
        family, variant, repeat = job = self._waiting.popleft()
        root, path = None if family.root == SHIPPED else str(family.root), family.path.relative_to(family.root)
        files = pack(self._work.out or Path(), self._work.prepare(job))
        sent = SentJob(family.id, root, str(path), variant, repeat, files, family.errand)
        self._awaited[worker.do.remote(sent)] = worker, job

    def _lose(self, worker: Any, job: Job | None, error: Exception) -> None:
        # It may only be out of touch, and must not carry on.
        ray.kill(worker)
        key = job and (job.family.id, job.variant, job.repeat)
        self._losses[key] += 1
        if job is None:
            if self._losses[None] >= _MOST_LOSSES * self._room:
                raise ClusterError(f"No worker can begin. Is mocksites installed on every node?\n{error}")
            return
        name = f"{job.family.id} ({job.variant})"
        if self._losses[key] < _MOST_LOSSES:
            self._cluster.tell(f"The worker on {name} was lost. Another will do it.")
            self._waiting.appendleft(job)
        else:
            self._given_up.append(name)
