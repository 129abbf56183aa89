"""Certifying many tasks, with one browser for each worker."""

from __future__ import annotations

import queue
import threading
import traceback
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import Self

from playwright.sync_api import Error, expect

from mocksites.client.client import Client, ClientError
from mocksites.episodes.browser.blocking import BlockingChromium
from mocksites.episodes.browser.chromium import NoBrowser
from mocksites.episodes.certify.certification import Certificate, Certification, Settings
from mocksites.kit.installed import installed_sites
from mocksites.tasks.catalogue import Family
from mocksites.world.recipes import SEEDING

_Job = tuple[Family, int, Client, Settings, "queue.SimpleQueue[Certificate | BaseException]"]


class Checker:
    """Each worker is a thread with its own Playwright, so a checker also works where one is running already.

    With `early`, the workers get ready before they have work, as while a server starts. `client` may be set later.
    """

    def __init__(self, client: Client | None, workers: int = 1, *, early: bool = False) -> None:
        self.client = client
        self._is_early = early
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(workers)]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_details: object) -> None:
        with suppress(queue.Empty):
            while True:
                self._jobs.get_nowait()
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join(None if kind is None else 1)

    def certify(self, jobs: Sequence[tuple[Family, int]], settings: Settings) -> Generator[Certificate, None, None]:
        """A certificate for each family and variant, as each is finished."""
        assert self.client
        expect.set_options(timeout=1000 * settings.timeout)
        done: queue.SimpleQueue[Certificate | BaseException] = queue.SimpleQueue()
        for family, variant in jobs:
            self._jobs.put((family, variant, self.client, settings, done))
        for _ in jobs:
            if isinstance(outcome := done.get(), BaseException):
                raise outcome
            yield outcome

    def _work(self) -> None:
        with BlockingChromium() as chromium:
            if self._is_early:
                _get_ready(chromium)
            while job := self._jobs.get():
                family, variant, client, settings, done = job
                try:
                    done.put(Certification(family, variant, client, chromium, settings).certify())
                except Error as error:
                    done.put(Certificate(family.id, variant, [f"The browser failed: {error.message}"]))
                except (ClientError, NoBrowser) as error:
                    done.put(error)
                except BaseException:  # Even a family's sys.exit must not take the other tasks' results with it.
                    done.put(Certificate(family.id, variant, [f"It could not be checked.\n{traceback.format_exc()}"]))


def _get_ready(chromium: BlockingChromium) -> None:
    # What fails here fails again in a job, which reports it.
    with suppress(Exception):
        chromium.start()
        # Building a task imports the sites under this lock, and two threads must not do so at once.
        with SEEDING:
            installed_sites()
