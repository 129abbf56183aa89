"""The browser in which episodes run."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from playwright.sync_api import Error, ViewportSize

from mocksites.episodes.browser.calls import got
from mocksites.episodes.browser.contexts import VIEWPORT
from mocksites.episodes.browser.launching import launch_options

if TYPE_CHECKING:
    from playwright.async_api import Browser, BrowserContext, BrowserType, Playwright

# What a context may not reach is sent to a proxy of this name, which is never even looked up.
_NOWHERE = "nowhere.invalid"
_FLAGS = (
    f"--host-resolver-rules=MAP {_NOWHERE} ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-smooth-scrolling",
    # Or the edges of a shape would differ by a shade with what had been drawn there before.
    "--disable-partial-raster",
)


class NoBrowser(OSError):
    """Chromium cannot be started, so no episode can run."""


class Chromium:
    """Started when first wanted, and again if it has crashed. `api` is `async_playwright` or `sync_playwright`."""

    def __init__(self, api: Callable[[], Any], flags: Iterable[str] = ()) -> None:
        self._api, self._flags = api, flags
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()

    async def new_context(self, reach: Iterable[str], viewport: ViewportSize = VIEWPORT) -> BrowserContext:
        """A context that can reach only `reach`, whose members read `host`, `.domain`, and either with `:port`."""
        options = _context_options(reach, viewport)
        async with self._starting:
            if self._browser:
                # Only a call shows for certain that it has gone. Playwright raises a plain Exception if its driver has.
                with suppress(Exception):
                    return await got(self._browser.new_context(**options))
                await self.close()
            return await got((await self._launch()).new_context(**options))

    async def start(self) -> None:
        """Start it before it is wanted."""
        async with self._starting:
            if not self._browser:
                await self._launch()

    async def close_context(self, context: BrowserContext) -> None:
        with suppress(Exception):
            await got(context.close())

    async def close(self) -> None:
        playwright, self._playwright, self._browser = self._playwright, None, None
        if playwright:
            with suppress(Exception):
                await got(playwright.stop())

    async def _launch(self) -> Browser:
        with _explained():
            self._browser = await got((await self._driver()).launch(**_launch_options(*self._flags)))
        return self._browser

    async def _driver(self) -> BrowserType:
        if self._playwright is None:
            self._playwright = await got(self._api().start())
        return self._playwright.chromium


def _launch_options(*flags: str) -> dict[str, Any]:
    # A new frame and compositor for each page of a site would add a tenth to Chromium's processor time.
    options = launch_options(without=["RenderDocument"])
    environment = {name: value for name, value in os.environ.items() if name != "MOCKSITES_TOKEN"}
    return options | {"args": [*options.get("args", ()), *_FLAGS, *flags], "env": environment}


def _context_options(reach: Iterable[str], viewport: ViewportSize) -> dict[str, Any]:
    # Unlike routing requests through Playwright, this costs nothing and leaves the cache on.
    proxy = {"server": f"http://{_NOWHERE}", "bypass": ",".join(["<-loopback>", *sorted(reach)])}
    return {"viewport": viewport, "locale": "en-US", "timezone_id": "UTC", "proxy": proxy}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Error as error:
        advice = "Install it with `python -m playwright install chromium`, or set MOCKSITES_CHROMIUM."
        raise NoBrowser(f"Chromium did not start: {error.message.splitlines()[0]}\n{advice}") from None
