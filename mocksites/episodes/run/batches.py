"""Many episodes at once, leaving out those that a folder already has."""

from __future__ import annotations

import queue
import shutil
import threading
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from mocksites.client.client import Client, ClientError
from mocksites.episodes.folders import EpisodeFolder
from mocksites.episodes.outages import Outage
from mocksites.episodes.run.attempts import CannotRun, Supervisor, hints_from
from mocksites.episodes.run.keeping import name_of
from mocksites.episodes.run.plans import Plan
from mocksites.release.tags import label
from mocksites.tasks.catalogue import Family
from mocksites.world.errors import Invalid, WorldError

# When this many in a row fail for a passing reason, it is not passing.
_MOST_OUTAGES = 5


class Job(NamedTuple):
    family: Family
    variant: int
    repeat: int = 1


@dataclass(frozen=True)
class Outcome:
    """The episodes that were just run for a task's variant. `problem` is why one could not be."""

    task: str
    variant: int
    episodes: list[EpisodeFolder]
    problem: str | None = None
    is_outage: bool = False


def until_outages_last(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    outages = 0
    for outcome in outcomes:
        yield outcome
        if (outages := outages + 1 if outcome.is_outage else 0) == _MOST_OUTAGES:
            raise CannotRun(f"{outages} in a row could not be scored. The same command resumes.")


@dataclass(frozen=True)
class Batch:
    out: Path
    plan: Plan
    second_try: bool = False
    redo_crashed: bool = False

    def refuse_another_release(self, served: Mapping[str, Any]) -> None:
        """A report would refuse the mixture, but only after the episodes were paid for."""
        for folder in EpisodeFolder.find(self.out):
            made_by = folder.verdict().get("provenance", {}).get("made_by")
            if made_by and made_by["digest"] != served["digest"]:
                message = f"Its episodes were run on mocksites {label(made_by)}, not {label(served)}."
                raise Invalid(f"{message} Use that one to resume, or another --out.", str(self.out))

    def is_done(self, job: Job) -> bool:
        return self._next(job) is None and not self._stale(job)

    def run(self, jobs: Sequence[Job], client: Client, workers: int) -> Generator[Outcome, None, None]:
        """An outcome for each job, as each is finished. Closing the iterator stops the agents."""
        waiting: queue.SimpleQueue[Job] = queue.SimpleQueue()
        done: queue.SimpleQueue[Outcome | BaseException] = queue.SimpleQueue()
        stopping = threading.Event()
        for job in jobs:
            waiting.put(job)

        def work(supervisor: Supervisor) -> None:
            try:
                with suppress(queue.Empty):
                    while not stopping.is_set():
                        done.put(self.finish(waiting.get_nowait(), supervisor))
            except BaseException as error:  # It is raised again in the thread that waits for outcomes.
                done.put(error)
            finally:
                supervisor.end(patience=10)

        supervisors = [Supervisor(client, self.plan) for _ in range(min(workers, len(jobs)))]
        threads = [threading.Thread(target=work, args=[one], daemon=True) for one in supervisors]
        try:
            for thread in threads:
                thread.start()
            for _ in jobs:
                if isinstance(outcome := done.get(), BaseException):
                    raise outcome
                yield outcome
        except BaseException:
            stopping.set()
            for supervisor in supervisors:
                supervisor.interrupt()
            raise
        finally:
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join(15)

    def _folders(self, job: Job) -> list[EpisodeFolder]:
        return [EpisodeFolder.of(self.out, job.family.id, job.variant, name_of(job.repeat, n)) for n in (1, 2)]

    def _stale(self, job: Job) -> list[EpisodeFolder]:
        """The first crashed attempt and what followed it, if they are to be run again."""
        kept = [folder for folder in self._folders(job) if folder.is_finished and self.redo_crashed]
        return list(dropwhile(lambda folder: folder.record().ending != "crashed", kept))

    def _next(self, job: Job) -> tuple[EpisodeFolder, int, list[str]] | None:
        """The folder, number and hints of the attempt that is due."""
        first, second = self._folders(job)
        if not first.is_finished:
            return first, 1, []
        if self.second_try and not second.is_finished and (verdict := first.verdict())["status"] == "failed":
            return second, 2, hints_from(verdict)
        return None

    def clear_stale(self, job: Job) -> list[EpisodeFolder]:
        """Remove the attempts that are to be run again, and give those that stand."""
        for folder in reversed(self._stale(job)):
            shutil.rmtree(folder.path)
        return [folder for folder in self._folders(job) if folder.is_finished]

    def finish(self, job: Job, supervisor: Supervisor) -> Outcome:
        """Run the attempts that a job still lacks."""
        family, variant, repeat = job
        episodes = []
        try:
            self.clear_stale(job)
            while due := self._next(job):
                supervisor.attempt(family, variant, repeat, *due)
                episodes.append(due[0])
        except Outage as outage:
            if outage.is_lasting:
                raise CannotRun(f"{outage}\nThe run has stopped, and this episode is not scored.") from None
            return Outcome(family.id, variant, episodes, str(outage), is_outage=True)
        except (WorldError, ClientError) as error:
            # With no server, or the wrong token, every other task would fail alike.
            if isinstance(error, ClientError) and error.status in (None, 401):
                raise
            return Outcome(family.id, variant, episodes, str(error))
        return Outcome(family.id, variant, episodes)
