"""This package for code that holds Playwright's sync objects, as solutions and the agents of `run` do."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, cast

from playwright.sync_api import BrowserContext, Error, Page, sync_playwright

from mocksites.episodes.browser.calls import at_once
from mocksites.episodes.browser.chromium import Chromium
from mocksites.episodes.browser.contexts import reach_of_hosts
from mocksites.episodes.browser.tabs import Tabs

_PATIENCE_SECONDS = 10


class BlockingChromium:
    """A `Chromium` for one thread."""

    def __init__(self) -> None:
        self._chromium = Chromium(sync_playwright)

    def start(self) -> None:
        at_once(self._chromium.start())

    def new_context(self, hosts: Iterable[str]) -> BrowserContext:
        """A context that can reach `hosts` and their subdomains, and nothing else."""
        return cast(BrowserContext, at_once(self._chromium.new_context(reach_of_hosts(hosts))))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        at_once(self._chromium.close())


class BlockingTabs:
    """`Tabs` whose pages run in real time."""

    def __init__(self, context: BrowserContext, folder: Path) -> None:
        self.context = context
        self.folder = folder
        self._tabs = Tabs(cast(Any, context), folder, patience=_PATIENCE_SECONDS)
        self.downloads = self._tabs.downloads
        at_once(self._tabs.prepare())

    def start(self, urls: Iterable[str]) -> Page:
        return cast(Page, at_once(self._tabs.start(urls)).page)

    def settle(self, passed: float | None = None) -> None:
        # Whoever uses a page that has crashed is told so by Playwright.
        with suppress(Error):
            at_once(self._tabs.settle(passed=passed))

    def keep_downloads(self) -> None:
        """For a harness that waits for its pages in its own way."""
        at_once(self.downloads.keep())

    def close_frozen(self) -> None:
        """Close the pages whose scripts never end, for which settling would wait for ever."""
        for page in self.context.pages:
            try:
                page.wait_for_function("true", timeout=1000 * _PATIENCE_SECONDS)
            except Error:
                page.close()

    def picture(self, page: Page) -> bytes | None:
        with suppress(Error):
            return at_once(self._tabs.picture(self._tabs.of(cast(Any, page))))
        return None
