"""Making rows of a task's solution and near misses: each is played once to find its actions, and then replayed."""

from __future__ import annotations

import errno
import queue
import tempfile
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from mocksites.client.client import Client, ClientError
from mocksites.episodes.browser.chromium import NoBrowser
from mocksites.episodes.certify.sources import source_digest
from mocksites.episodes.dataset.player import MOST_STEPS, Move, Unplayable
from mocksites.episodes.dataset.playing import play
from mocksites.episodes.dataset.rows import Label, Row, Step
from mocksites.episodes.dataset.shelf import Played, Shelf, id_of
from mocksites.episodes.env.blocking import Env
from mocksites.episodes.run.batches import Job
from mocksites.grading.verdicts import failures
from mocksites.release.digests import package_digest
from mocksites.release.tags import label
from mocksites.tasks.catalogue import Family
from mocksites.tasks.task import NearMiss, Task
from mocksites.world.values import Record, digest, encode

SOLUTION = "solution"


@dataclass(frozen=True)
class Settings:
    viewport: tuple[int, int] = (1280, 800)
    near_misses: bool = False

    def basis(self, family: Family, server: str) -> str:
        """A digest of all that a family's rows come from. `server` is that of the mocksites that serves."""
        return digest(encode([package_digest("mocksites"), server, source_digest(family), self.viewport]))

    def is_done(self, played: Played | None, basis: str) -> bool:
        return bool(played and played.basis == basis and not played.failed and played.near_misses >= self.near_misses)


class _NeedsJudge(Unplayable):
    pass


class Demonstrator:
    """Plays one variant at a time, and puts its rows on `shelf`."""

    def __init__(self, client: Client, shelf: Shelf, settings: Settings) -> None:
        self._client, self._shelf, self._settings = client, shelf, settings
        self._is_closed = False
        size, steps = settings.viewport, MOST_STEPS + 1
        # The solution has eyes of its own, so the first time needs no pictures.
        self._blind = Env(client, observe=[], viewport=size, max_steps=steps, rewards="final")
        self._seeing = Env(client, observe=["screenshot", "tree"], viewport=size, max_steps=steps)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._is_closed = True
        try:
            self._blind.close()
        finally:
            self._seeing.close()

    def demonstrate(self, job: Job) -> Played:
        """Raises only what would stop every other task too."""
        played = Played(job.family.id, job.variant, near_misses=self._settings.near_misses)
        try:
            task = job.family.build(job.variant)
            if task.needs or not task.solution:
                lack = f"It needs {' and '.join(task.needs)}." if task.needs else "It has no solution."
                played.left_out[SOLUTION] = lack
                return played
            moves = play(self._open(self._blind), task.world(job.variant), task.solution)
            played.rows.append(self._replay(job, task, moves, None))
            played.steps = len(moves)
        except Exception as error:  # A solution is the user's code.
            played.left_out[SOLUTION] = _reason(error, job.family)
            played.failed = not isinstance(error, _NeedsJudge)
            return played
        for miss in task.near_misses if self._settings.near_misses else ():
            try:
                played.rows.append(self._replay(job, task, self._moves_of(miss, job, task, moves), miss))
            except Exception as error:  # So is a near miss.
                played.left_out[f"near miss: {miss.name}"] = _reason(error, job.family)
        return played

    def _open(self, env: Env) -> Env:
        """An `Env` that another thread has closed would start a browser again."""
        if self._is_closed:
            raise Unplayable("The export was interrupted.")
        return env

    def _moves_of(self, miss: NearMiss, job: Job, task: Task, solution: list[Move]) -> list[Move]:
        if miss.acts:
            raise Unplayable("It acts with no browser, so no screenshot would show its mistake.")
        *moves, last = play(self._open(self._blind), task.world(job.variant), miss.run) if miss.run else solution
        return [
            *moves,
            last if miss.answer is None else last._replace(action={"type": "answer", "answer": miss.answer}),
        ]

    def _replay(self, job: Job, task: Task, moves: list[Move], miss: NearMiss | None) -> str:
        """Take the actions alone, in a fresh world. If that ends as it should, keep the row and give its id."""
        seen, info = self._open(self._seeing).reset(scenario=task.world(job.variant))
        steps, pictures, heard = [], {}, 0
        with tempfile.TemporaryDirectory(prefix="mocksites-replay-") as scratch:
            for number, move in enumerate(moves):
                if seen["url"] != move.url or seen["error"]:
                    stray = seen["error"] or f"It was at {seen['url']}, and not {move.url}."
                    raise Unplayable(f"Its replay went another way by step {number + 1}. {stray}")
                pictures[number] = Path(scratch, f"{number}.png")
                pictures[number].write_bytes(seen["screenshot"])
                step = Step(action=move.action, screenshot=None, tree=seen["tree"], box=move.box, url=seen["url"])
                step.messages, heard = seen["messages"][heard:], len(seen["messages"])
                seen, step.reward, _, _, info = self._seeing.step(move.action)
                steps.append(step)
            _require(info["verdict"], "failed" if miss else "passed")
            name = f"near miss: {miss.name}" if miss else SOLUTION
            row = Row(
                id=id_of(job.family.id, job.variant, name),
                task=job.family.id,
                variant=job.variant,
                instruction=seen["instruction"],
                closing=seen["closing"],
                release=label(self._client.release()),
                role="near-miss" if miss else SOLUTION,
                name=name,
                replayed=True,
                split=task.split,
                difficulty=task.difficulty,
                tags=list(task.tags),
                sites=task.sites,
                viewport=self._settings.viewport,
                verdict=Label.of(info["verdict"]),
                steps=steps,
            )
            self._shelf.put(row, pictures)
        return row.id


def _require(verdict: Record, status: str) -> None:
    if verdict["status"] == "pending":
        raise _NeedsJudge("It has a check that only an outside judge can score.")
    if verdict["status"] != status:
        raise Unplayable("\n".join([f"By mouse and keyboard it is graded {verdict['status']}.", *failures(verdict)]))


def _reason(error: Exception, family: Family) -> str:
    # With no browser, no server, the wrong token or a full disk, every other task would fail alike.
    if isinstance(error, NoBrowser) or (isinstance(error, ClientError) and error.status in (None, 401)):
        raise error
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        raise error
    return str(error) if isinstance(error, Unplayable) else str(family.locate(error))


def demonstrate(
    jobs: Sequence[Job], client: Client, shelf: Shelf, settings: Settings, workers: int
) -> Generator[Played, None, None]:
    """What came of each job, as each is finished. The workers share one Chromium."""
    idle: queue.SimpleQueue[Demonstrator] = queue.SimpleQueue()

    def work(job: Job) -> Played:
        demonstrator = idle.get()
        try:
            return demonstrator.demonstrate(job)
        finally:
            idle.put(demonstrator)

    # Closing the demonstrators first is what cuts their episodes short.
    with ThreadPoolExecutor(workers) as pool, ExitStack() as demonstrators:
        for _ in range(workers):
            idle.put(demonstrators.enter_context(Demonstrator(client, shelf, settings)))
        try:
            yield from (future.result() for future in as_completed([pool.submit(work, job) for job in jobs]))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
