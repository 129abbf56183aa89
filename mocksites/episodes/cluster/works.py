"""What a cluster's worker does for each command. It does so as on one machine, but in a folder of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from mocksites.client.client import Client
from mocksites.episodes.certify.certification import Certificate, Settings
from mocksites.episodes.certify.checker import Checker
from mocksites.episodes.dataset import demonstrations
from mocksites.episodes.dataset.shelf import Played, Shelf
from mocksites.episodes.run.attempts import Supervisor
from mocksites.episodes.run.batches import Batch, Job, Outcome

Result = TypeVar("Result")


class Work(Generic[Result]):
    """`out` is where its files belong, if it keeps any, and `gives` is the type of what comes of a job."""

    out: Path | None
    gives: type[Result]

    def begin(self, client: Client, out: Path) -> AbstractContextManager[Callable[[Job], Result]]:
        """On a worker: what does a job, and leaves its files in `out`."""
        raise NotImplementedError

    def prepare(self, job: Job) -> list[Path]:
        """Before a job is sent: the files under `self.out` that it reads."""
        return []


@dataclass
class Running(Work[Outcome]):
    batch: Batch
    gives = Outcome

    def __post_init__(self) -> None:
        self.out = self.batch.out

    @contextmanager
    def begin(self, client: Client, out: Path) -> Iterator[Callable[[Job], Outcome]]:
        batch, supervisor = replace(self.batch, out=out), Supervisor(client, self.batch.plan)
        try:
            yield lambda job: batch.finish(job, supervisor)
        finally:
            supervisor.end(patience=10)

    def prepare(self, job: Job) -> list[Path]:
        # A second try has its hints from the first one's verdict.
        kept = self.batch.clear_stale(job)
        return [folder.path / name for folder in kept for name in ("episode.json", "verdict.json")]


@dataclass
class Checking(Work[Certificate]):
    settings: Settings
    gives = Certificate

    def __post_init__(self) -> None:
        self.out = self.settings.out

    @contextmanager
    def begin(self, client: Client, out: Path) -> Iterator[Callable[[Job], Certificate]]:
        settings = replace(self.settings, out=self.out and out)
        with Checker(client) as checker:
            yield lambda job: next(checker.certify([(job.family, job.variant)], settings))


@dataclass
class Demonstrating(Work[Played]):
    out: Path
    settings: demonstrations.Settings
    gives = Played

    @contextmanager
    def begin(self, client: Client, out: Path) -> Iterator[Callable[[Job], Played]]:
        with demonstrations.Demonstrator(client, Shelf(out), self.settings) as demonstrator:
            yield demonstrator.demonstrate
