"""Certifying many tasks, with one browser for each worker."""

from __future__ import annotations

import queue
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Self

from playwright.sync_api import Browser, Error, Playwright, expect, sync_playwright

from mocksites.client import Client, ClientError, World
from mocksites.tasks.catalogue import Family
from mocksites.tasks.certification import Certificate, Certification, Settings
from mocksites.tasks.chromium import launch_options
from mocksites.tasks.runs import world_hosts

_Job = tuple[Family, int, Settings, "queue.SimpleQueue[Certificate | BaseException]"]


class NoBrowser(OSError):
    """Chromium cannot be started, so no task can be checked."""


class Checker:
    """Each worker is a thread with its own Playwright, so a checker also works where one is running already."""

    def __init__(self, client: Client, workers: int = 1) -> None:
        self._client = client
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

    def certify(self, jobs: Sequence[tuple[Family, int]], settings: Settings) -> Iterator[Certificate]:
        """A certificate for each family and variant, as each is finished."""
        expect.set_options(timeout=1000 * settings.timeout)
        done: queue.SimpleQueue[Certificate | BaseException] = queue.SimpleQueue()
        for family, variant in jobs:
            self._jobs.put((family, variant, settings, done))
        for _ in jobs:
            if isinstance(outcome := done.get(), BaseException):
                raise outcome
            yield outcome

    def _work(self) -> None:
        with ExitStack() as stack:
            browser = _Chromium(stack)
            while job := self._jobs.get():
                family, variant, settings, done = job
                try:
                    done.put(Certification(family, variant, self._client, browser.open_for, settings).certify())
                except Error as error:
                    done.put(Certificate(family.id, variant, [f"The browser failed: {error.message}"]))
                except (ClientError, NoBrowser) as error:
                    done.put(error)
                except BaseException:  # Even a family's sys.exit must not take the other tasks' results with it.
                    done.put(Certificate(family.id, variant, [f"It could not be checked.\n{traceback.format_exc()}"]))


class _Chromium:
    """Started when it is first wanted, and again if it has crashed."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None

    def open_for(self, world: World) -> Browser:
        if self._playwright is None:
            self._playwright = self._stack.enter_context(sync_playwright())
        if self._browser is None or not self._browser.is_connected():
            options = launch_options()
            # An outside request is reported, and must not get out meanwhile.
            own = "".join(f", EXCLUDE {host}, EXCLUDE *.{host}" for host in sorted(world_hosts(world)))
            options["args"] = [*options.get("args", ()), f"--host-resolver-rules=MAP * ~NOTFOUND{own}"]
            try:
                self._browser = self._playwright.chromium.launch(**options)
            except Error as error:
                advice = "Install it with `python -m playwright install chromium`, or set MOCKSITES_CHROMIUM."
                raise NoBrowser(f"Chromium did not start: {error.message.splitlines()[0]}\n{advice}") from None
        return self._browser
