"""Everything that passes between a browser context and the network, for certification to search."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, ConsoleMessage, Error, Page, Request, WebSocket

_READING_SECONDS = 10
# Chromium logs every 4xx, 5xx or lost reply. For a page or a call, that is the site saying no, or a scripted fault.
_FAILED_LOAD = re.compile(r"Failed to load resource: (?!.*status of 40[45])")
_SAYS_NO = ("document", "fetch", "xhr")
_SHARED, _KEPT = ("script", "stylesheet"), re.compile(r"max-age=[1-9]\d\d")
# Chromium neither ends a fetch nor shows its body until someone has read it, and a page need not.
_READ_EVERY_BODY = """{
  const plain = window.fetch;
  window.fetch = async (...given) => {
    const response = await plain(...given);
    response.clone().arrayBuffer().catch(() => {});
    return response;
  };
}"""


class Delivery(NamedTuple):
    url: str
    text: str


class Traffic:
    """`deliveries` is what the browser was sent. `hosts` are the world's own, and any other is outside."""

    def __init__(self, context: BrowserContext, hosts: Iterable[str]) -> None:
        self.deliveries: list[Delivery] = []
        self.errors: list[str] = []
        self.outside: list[str] = []
        self._context = context
        self._hosts = tuple(hosts)
        self._reading = 0
        self._kinds: dict[str, str] = {}
        self._cached: set[str] = set()
        context.add_init_script(_READ_EVERY_BODY)
        context.on("request", self._started)
        context.on("requestfinished", self._finished)
        context.on("console", self._logged)
        context.on("page", self._opened)

    def catch_up(self) -> None:
        """Wait until the bodies of the requests that have ended are among `deliveries`."""
        deadline = time.monotonic() + _READING_SECONDS
        while self._reading and self._context.pages and time.monotonic() < deadline:
            with suppress(Error):
                self._context.pages[-1].wait_for_timeout(5)

    def _started(self, request: Request) -> None:
        self._kinds[request.url] = request.resource_type
        self._note_address(request.url)

    def _note_address(self, url: str) -> None:
        host = urlsplit(url).hostname
        if host and not any(host == own or host.endswith(f".{own}") for own in self._hosts):
            self.outside.append(url)

    def _finished(self, request: Request) -> None:
        if request.url in self._cached:
            return
        self._reading += 1
        with suppress(Error):
            if response := request.response():
                self.deliveries.append(Delivery(request.url, f"{request.url} {(headers := response.all_headers())}"))
                # Each page has the same scripts and styles, from the browser's cache.
                if request.resource_type in _SHARED and _KEPT.search(headers.get("cache-control", "")):
                    self._cached.add(request.url)
                if request.redirected_to is None:
                    self.deliveries.append(Delivery(request.url, response.body().decode(errors="replace")))
        self._reading -= 1

    def _logged(self, message: ConsoleMessage) -> None:
        # A request's address has no fragment, though the console's has.
        url = message.location.get("url", "").partition("#")[0]
        if message.type == "error" and not (_FAILED_LOAD.match(message.text) and self._kinds.get(url) in _SAYS_NO):
            self.errors.append(f"{message.text} ({url})" if url else message.text)

    def _opened(self, page: Page) -> None:
        page.on("pageerror", lambda error: self.errors.append(f"{error.name}: {error.message} ({page.url})"))
        page.on("websocket", self._connected)

    def _connected(self, socket: WebSocket) -> None:
        self._note_address(socket.url)
        socket.on("framereceived", lambda frame: self.deliveries.append(Delivery(socket.url, str(frame))))
