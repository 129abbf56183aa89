"""What environments share, each while any of them holds it: a private server, and one Chromium to an event loop."""

from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from playwright.async_api import ViewportSize, async_playwright

from mocksites.client.client import Client
from mocksites.client.local import LocalServer
from mocksites.episodes.browser.chromium import Chromium
from mocksites.episodes.browser.tabs import Tabs

T = TypeVar("T")
# Making a context occupies the browser's main thread, which the episode that is opening needs for its first requests.
# This is a time and not an event: waiting for that page to load would leave the spare unready for a reset that follows
# at once, and would slow the first step instead. A wrong guess costs only speed.
_HEAD_START_SECONDS = 0.08
# Longer than the longest latency that a scenario can script.
_PATIENCE_SECONDS = 90


@dataclass
class _Held(Generic[T]):
    thing: T
    holders: int = 0


class SharedChromium(Chromium):
    """It can have the next episode's first tab ready, since starting a page's process is a fifth of a reset."""

    def __init__(self) -> None:
        super().__init__(async_playwright)
        self._spare: tuple[Hashable, asyncio.Task[Tabs | None]] | None = None

    async def take_tabs(
        self, reach: set[str], viewport: ViewportSize, folder: Path, *, paced: bool, expects_more: bool
    ) -> Tabs:
        """Those of a context that no episode has used: one blank tab. Downloads go to `folder`."""
        kind, make = (frozenset(reach), *viewport.values(), paced), partial(self._new_tabs, reach, viewport, paced)
        spare, self._spare = self._spare, None
        if expects_more:
            self._spare = kind, asyncio.create_task(_ahead(make, folder))
        if spare and (tabs := await spare[1]):
            if spare[0] == kind and tabs.open:
                # It was made before this episode had a folder, and is blank, so it has downloaded nothing.
                tabs.downloads.folder = folder
                return tabs
            await self.close_context(tabs.context)
        return await make(folder)

    async def _new_tabs(self, reach: set[str], viewport: ViewportSize, paced: bool, folder: Path) -> Tabs:
        async with AsyncExitStack() as on_failure:
            context = await self.new_context(reach, viewport)
            on_failure.push_async_callback(self.close_context, context)
            tabs = Tabs(context, folder, patience=_PATIENCE_SECONDS, paced=paced)
            await tabs.prepare()
            await tabs.connect(await tabs.new())
            on_failure.pop_all()
        return tabs

    async def retire(self) -> None:
        if self._spare:
            await self._spare[1]
        await self.close()


async def _ahead(make: Callable[[Path], Awaitable[Tabs]], folder: Path) -> Tabs | None:
    await asyncio.sleep(_HEAD_START_SECONDS)
    # Whoever then makes them in the plain way meets the same failure, and can report it.
    with suppress(Exception):
        return await make(folder)
    return None


_chromiums: dict[Hashable, _Held[SharedChromium]] = {}
_servers: dict[Hashable, _Held[LocalServer]] = {}
_server_lock = threading.Lock()


@asynccontextmanager
async def shared_chromium() -> AsyncIterator[SharedChromium]:
    key = os.getpid(), asyncio.get_running_loop()
    held = _chromiums.setdefault(key, _Held(SharedChromium()))
    held.holders += 1
    try:
        yield held.thing
    finally:
        held.holders -= 1
        if not held.holders:
            await _chromiums.pop(key).thing.retire()


@asynccontextmanager
async def usual_client() -> AsyncIterator[Client]:
    """Of the server at `MOCKSITES_URL`, else of a private one."""
    if os.environ.get("MOCKSITES_URL"):
        with Client() as client:
            yield client
        return
    key = os.getpid(), os.environ.get("MOCKSITES_TASKS")
    server = await asyncio.to_thread(_hold_server, key)
    try:
        yield server.client
    finally:
        await asyncio.to_thread(_release_server, key)


def _hold_server(key: Hashable) -> LocalServer:
    with _server_lock:
        if key not in _servers:
            _servers[key] = _Held(LocalServer(workers=min(max((os.cpu_count() or 1) // 4, 1), 8)).start())
        _servers[key].holders += 1
        return _servers[key].thing


def _release_server(key: Hashable) -> None:
    with _server_lock:
        _servers[key].holders -= 1
        if not _servers[key].holders:
            _servers.pop(key).thing.stop()
