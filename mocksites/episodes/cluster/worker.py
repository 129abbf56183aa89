"""One of a cluster's workers, which Ray runs as an actor."""

from __future__ import annotations

import os
import shutil
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from mocksites.client.client import Client, ClientError, Json
from mocksites.episodes.cluster.parcels import Parcel, pack, unpack
from mocksites.episodes.cluster.works import Work
from mocksites.episodes.run.batches import Job
from mocksites.release.digests import package_digest, short
from mocksites.tasks.catalogue import SHIPPED, Family
from mocksites.world.errors import WorldError


class ClusterError(OSError):
    """The cluster cannot do the work."""


@dataclass(frozen=True)
class Briefing:
    """What every worker is told once.

    `tasks` are the user's folders of them, by their paths on the first machine, and `files` are for its working
    directory. `label` goes on each world, and `digest` is of the mocksites that it must have.
    """

    work: Work[Any]
    url: str
    token: str | None
    label: str
    digest: str
    tasks: dict[str, Parcel]
    files: Parcel


@dataclass(frozen=True)
class SentJob:
    """`root` is one of a briefing's `tasks`, or None for the shipped ones. `path` and `errand` are its family's."""

    task: str
    root: str | None
    path: str
    variant: int
    repeat: int
    files: Parcel
    errand: str = ""


class _LabellingClient(Client):
    """So that the worlds of a worker that is lost can be found and deleted."""

    label: str

    def _call(self, method: str, route: str, body: Json | None = None, /, **query: Any) -> Any:
        if (method, route) == ("POST", "/worlds") and body:
            body = {**body, "labels": [*body.get("labels", ()), self.label]}
        return super()._call(method, route, body, **query)


class Worker:
    def __init__(self) -> None:
        self._held = ExitStack()
        self._families: dict[str, Family] = {}

    def begin(self, briefing: Briefing) -> None:
        with _placed():
            if (own := package_digest("mocksites")) != briefing.digest:
                both = f"{short(own)}, and this command's is {short(briefing.digest)}"
                raise ClusterError(f"Its mocksites has the digest {both}. Install the same files on every node.")
            scratch = Path(self._held.enter_context(tempfile.TemporaryDirectory(prefix="mocksites-worker-"))).resolve()
            self._out, self._home = scratch / "out", briefing.work.out
            self._roots = {root: scratch / f"tasks-{number}-sent" for number, root in enumerate(briefing.tasks)}
            for root, parcel in briefing.tasks.items():
                unpack(parcel, self._roots[root])
            (directory := scratch / "directory").mkdir()
            unpack(briefing.files, directory)
            os.chdir(directory)
            client = self._held.enter_context(_LabellingClient(briefing.url, briefing.token))
            client.label = briefing.label
            try:
                client.release()
            except ClientError as error:
                raise ClusterError(f"{error}\nGive a --server that every node can reach.") from None
            self._do: Callable[[Job], Any] = self._held.enter_context(briefing.work.begin(client, self._out))

    def do(self, job: SentJob) -> tuple[Any, Parcel]:
        """What came of it, as plain data, and the files that it made."""
        shutil.rmtree(self._out, ignore_errors=True)
        unpack(job.files, self._out)
        root = SHIPPED if job.root is None else self._roots[job.root]
        family = self._families.setdefault(job.task, Family(job.task, root / job.path, root, job.errand))
        with _placed():
            result = self._do(Job(family, job.variant, job.repeat))
        made = pack(self._out, filter(Path.is_file, self._out.rglob("*")))
        fresh = {name: file for name, file in made.items() if name not in job.files}
        return self._as_at_home(msgspec.to_builtins(result, enc_hook=str)), fresh

    def end(self) -> None:
        self._held.close()

    def _as_at_home(self, value: Any) -> Any:
        """With the paths that its files have on the first machine, in messages too."""
        if isinstance(value, dict):
            return {key: self._as_at_home(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._as_at_home(item) for item in value]
        if isinstance(value, str):
            for theirs, ours in [(self._home, self._out), *self._roots.items()]:
                value = value.replace(str(ours), str(theirs))
        return value


@contextmanager
def _placed() -> Iterator[None]:
    try:
        yield
    except (WorldError, ClientError, OSError) as error:
        raise ClusterError(f"On the node {socket.gethostname()}: {error}") from None
