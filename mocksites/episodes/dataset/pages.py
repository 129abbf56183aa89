"""Pages, their context and Playwright's `expect`, for a solution that is played by mouse and keyboard."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, ClassVar
from urllib.parse import urljoin

from playwright import async_api, sync_api
from playwright.async_api import BrowserContext, ElementHandle, Frame, Page

from mocksites.episodes.dataset.controls import Control, choose_files, listed
from mocksites.episodes.dataset.devices import Keyboard, Mouse
from mocksites.episodes.dataset.eyes import FINDING, READING, Eye, bare
from mocksites.episodes.dataset.player import Player, look

#: What a page does with a selector, as a locator does without.
_BY_SELECTOR = {
    *("click", "dblclick", "tap", "hover", "fill", "type", "press", "focus", "check", "uncheck", "set_checked"),
    *("select_option", "set_input_files", "inner_text", "inner_html", "text_content", "input_value", "get_attribute"),
}
_OF_A_DOCUMENT = ("page", "url", "name", "title", "content", "child_frames", "parent_frame")
# No real time need pass for an assertion, since none passes in the page.
_ASSERTION_MS = 1_000


class Document(Eye, of=(Frame,)):
    allowed: ClassVar[tuple[str, ...]] = (*FINDING, *READING, *_OF_A_DOCUMENT)

    def __getattr__(self, name: str) -> Any:
        if name in _BY_SELECTOR:
            return lambda selector, *args, **kwargs: getattr(self.locator(selector).first, name)(*args, **kwargs)
        return super().__getattr__(name)

    def drag_and_drop(self, source: str, target: str, **options: Any) -> None:
        self.locator(source).first.drag_to(self.locator(target).first, **options)

    def wait_for_selector(self, selector: str, **options: Any) -> Any:
        (control := self.locator(selector).first).wait_for(**options)
        return control

    def wait_for_url(self, url: Any, **_options: Any) -> None:
        def has_come() -> bool:
            try:
                look(self._thing.wait_for_url, url, timeout=_ASSERTION_MS)
            except async_api.TimeoutError:
                return False
            return True

        self._player.wait_until(has_come, f"the address is {url}")

    def wait_for_timeout(self, timeout: float) -> None:
        self._player.do("wait", seconds=timeout / 1000)

    def wait_for_load_state(self, *_state: Any, **_options: Any) -> None:
        """A step ends only when its page has loaded."""

    def expect_navigation(self, **_options: Any) -> AbstractContextManager[None]:
        return nullcontext()


class Tab(Document, of=(Page,)):
    allowed = (*Document.allowed, "context", "main_frame", "viewport_size", "opener", "expect_", "set_default_")
    _thing: Page

    @property
    def mouse(self) -> Mouse:
        return Mouse.of(self._thing, self._player)

    @property
    def keyboard(self) -> Keyboard:
        return Keyboard(self._thing, self._player)

    def bring_to_front(self) -> None:
        self._player.face(self._thing)

    def goto(self, url: str, **_options: Any) -> None:
        """A site goes by its name, and a page by its path, so that the steps serve on any server."""
        player, url = self._player, urljoin(self._thing.url, url)
        player.face(self._thing)
        roots = {site: address.partition("?") for site, address in player.window.sites.items()}
        site = next((site for site, (root, _, _) in roots.items() if url.startswith(root)), None)
        if site is None:
            self._enter(url)
            return
        root, _, naming = roots[site]
        path = (
            url.removeprefix(root).replace(f"&{naming}", "").replace(f"?{naming}", "") if naming else url[len(root) :]
        )
        if not path or not self._thing.url.startswith(root):
            self._enter(site)
        if path:
            self._enter(f"/{path}" if naming else url)

    def reload(self, **_options: Any) -> None:
        self._click_toolbar("reload")

    def go_back(self, **_options: Any) -> None:
        self._click_toolbar("back")

    def go_forward(self, **_options: Any) -> None:
        self._click_toolbar("forward")

    def close(self, **_options: Any) -> None:
        self.keyboard.press("ctrl+w")

    def on(self, event: str, _handler: Callable[..., Any]) -> None:
        """The browser accepts every dialog by itself, and nothing else can be listened for."""
        if event != "dialog":
            super().__getattr__("on")

    once = on

    def expect_file_chooser(self, **_options: Any) -> AbstractContextManager[SimpleNamespace]:
        chooser = SimpleNamespace(set_files=lambda files, **_: choose_files(self._player, listed(files)))
        return nullcontext(SimpleNamespace(value=chooser))

    def _click_toolbar(self, part: str) -> None:
        self._player.face(self._thing)
        self._player.click_frame(part)

    def _enter(self, address: str) -> None:
        if not (field := self._player.window.field) or field.purpose != "address":
            self._player.click_frame("address")
        self._player.do("type", text=f"{address}\n")

    def _before(self, name: str) -> None:
        if name in ("title", "content", "aria_snapshot", "is_visible", "is_hidden"):
            self._player.face(self._thing)


class Context(Eye, of=(BrowserContext,)):
    allowed = ("pages", "expect_page", "set_default_")

    def new_page(self) -> Tab:
        self._player.do("key", keys="ctrl+t")
        return Tab(self._player.window.front.page, self._player)


class _Handle(Eye, of=(ElementHandle,)):
    allowed = READING


class _Assertions:
    """Each is tried again after a step of waiting."""

    def __init__(self, actual: Eye, message: str | None) -> None:
        self._player: Player = actual._player
        self._actual = actual
        self._assertions = look(async_api.expect, bare(actual), message)

    def __getattr__(self, name: str) -> Callable[..., None]:
        return partial(self._assert, getattr(self._assertions, name))

    def _assert(self, assertion: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        failures: list[AssertionError] = []

        def holds() -> bool:
            try:
                look(assertion, *args, **kwargs | {"timeout": _ASSERTION_MS})
            except AssertionError as failure:
                failures.append(failure)
                return False
            return True

        thing = bare(self._actual)
        self._player.face(thing.page if isinstance(self._actual, Control) else thing)
        try:
            self._player.wait_until(holds, "the assertion holds")
        except async_api.TimeoutError:
            raise failures[-1] from None


@cache
def teach_expect() -> None:
    """Have Playwright's `expect`, which a solution has imported already, take these objects as well as its own."""
    kind: Any = type(sync_api.expect)
    plain = kind.__call__

    def call(self: object, actual: object, message: str | None = None) -> Any:
        return _Assertions(actual, message) if isinstance(actual, Eye) else plain(self, actual, message)

    kind.__call__ = call
