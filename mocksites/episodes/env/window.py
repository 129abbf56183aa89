"""An episode's browser window: its tabs, which of them is in front, where they go, and what they show."""

from __future__ import annotations

import asyncio
import base64
import json
import re
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from typing import Any, TypedDict
from urllib.parse import urlsplit

from playwright.async_api import Error

from mocksites.episodes.browser.tabs import Tab, Tabs
from mocksites.episodes.env import addresses, own_pages, scripts
from mocksites.episodes.env.addresses import HOME
from mocksites.episodes.env.chooser import Choosers
from mocksites.episodes.env.field import Field
from mocksites.episodes.env.folder import Folder
from mocksites.episodes.env.frame import Frame, Label, Toolbar
from mocksites.world.errors import Invalid

_MOST_TABS = 20
_UNREACHED = """document.title = "Cannot be reached";
document.body.replaceChildren(Object.assign(document.createElement("p"), {innerText: %s}));
document.body.style = "margin: 18vh auto; max-width: 560px; font: 17px/1.6 Arial, sans-serif; overflow-wrap: anywhere";
"""
# The kit puts a random key in the address of a form's answer, which would make two runs of an episode look unlike.
_KITS_MARK = re.compile(r"[?&]_(?:sent|moved)=[\w-]+(?=#|$)")
#: By address. A site's icon is the same in every world.
_ICONS: dict[str, bytes | None] = {}


class TabInfo(TypedDict):
    title: str
    url: str
    active: bool


class Window:
    """`field` is the toolbar's while that has the focus."""

    front: Tab

    def __init__(self, tabs: Tabs, folder: Folder, sites: Mapping[str, str]) -> None:
        self.tabs = tabs
        self.choosers = Choosers(self.tabs, folder)
        self.field: Field | None = None
        self.folder = folder
        self.sites = sites
        self._tree = ""
        self._known: list[Tab] = []
        self._closed: list[str] = []
        #: The seconds that have passed in the world since each tab behind was last brought up to date.
        self._behind: dict[Tab, float] = {}
        self._showing_own: set[Tab] = set()
        self._explained: dict[Tab, int] = {}

    async def open(self, urls: list[str]) -> None:
        self.front = await self.tabs.start(urls)
        await self._adopt(follows=False)
        await asyncio.gather(*(self.tabs.send(tab, "Page.resetNavigationHistory") for tab in self._known))

    async def settle(self, *, scrolled: bool = False, follows: bool = True, defers: bool = False) -> None:
        """Wait for what the last input set off. If it `follows`, a tab that the page opened comes to the front."""
        await self.tabs.settle(
            [self.front] if not self.front.page.is_closed() else [], scrolled=scrolled, defers=defers
        )
        await self._adopt(follows=follows)
        if complaint := await self._explain(self.front):
            raise Invalid(complaint)
        await self.choosers.attend(self.front)

    async def pass_time(self, seconds: float, *, everywhere: bool) -> None:
        """Bring the tab in front up to date, or all. The others catch up when they come to the front."""
        for tab in self.tabs.open:
            self._behind[tab] = self._behind.get(tab, 0) + seconds
        for tab in self.tabs.open if everywhere else [self.front]:
            await self.tabs.settle([tab], passed=self._behind.pop(tab, 0))
        await self._adopt()
        await self._explain(self.front)

    async def go(self, text: str) -> None:
        await self._visit(self.front, addresses.resolve(text, self.url, self.sites))
        await self.settle()

    async def travel(self, by: int) -> None:
        """Go back or forward."""
        if not (await self._ways())[by > 0]:
            raise Invalid(f"There is no page to go {'forward' if by > 0 else 'back'} to.")
        page = self.front.page
        await self._navigate((page.go_forward if by > 0 else page.go_back)(wait_until="commit", timeout=0))
        await self.settle()

    async def reload(self) -> None:
        await self._navigate(self.front.page.reload(wait_until="commit", timeout=0))
        await self.settle()

    async def new_tab(self, text: str = HOME) -> None:
        url = addresses.resolve(text, self.url, self.sites)
        if len(self.tabs.open) >= _MOST_TABS:
            raise Invalid(f"At most {_MOST_TABS} tabs can be open. Close one first.")
        self.switch(tab := await self.tabs.new())
        await self._visit(tab, url)
        await self.tabs.settle([tab])
        await self.tabs.send(tab, "Page.resetNavigationHistory")
        await self.settle()

    async def reopen_tab(self) -> None:
        if not self._closed:
            raise Invalid("No tab has been closed.")
        await self.new_tab(self._closed.pop())

    def tab_at(self, index: int) -> Tab:
        if index >= len(tabs := self.tabs.open):
            raise Invalid(f"There is no tab with the index {index}. They run from 0 to {len(tabs) - 1}.")
        return tabs[index]

    def switch(self, tab: Tab) -> None:
        self.front, self.field = tab, None

    async def close_tab(self, tab: Tab) -> None:
        self._closed.append(_address(tab))
        await tab.page.close()
        await self._adopt()

    @property
    def url(self) -> str:
        return _address(self.front)

    def listing(self) -> list[TabInfo]:
        return [{"title": _title(tab), "url": _address(tab), "active": tab is self.front} for tab in self.tabs.open]

    async def tree(self) -> str:
        """The roles and names of what the tab in front holds."""
        self._tree = await self.front.page.aria_snapshot(mode="ai", timeout=0)
        return self._tree.encode(errors="replace").decode()

    async def has_ref(self, ref: str) -> bool:
        is_listed = re.fullmatch(r"(f\d+)?e\d+", ref) and f"[ref={ref}]" in self._tree
        try:
            return bool(is_listed and await self.front.page.locator(f"aria-ref={ref}").count())
        except Error as error:
            # A page's own text can spell a ref, in a frame that there is not.
            if "aria-ref" not in error.message:
                raise
            return False

    async def frame(self, width: int) -> Frame:
        tabs, kept = self.tabs.open, self.tabs.downloads.kept
        for tab in tabs:
            if tab.icon and tab.icon not in _ICONS:
                drawn = await self.tabs.evaluate(tab, scripts.call("icon", tab.icon))
                _ICONS[tab.icon] = base64.b64decode(drawn) if drawn else None
        labels = tuple(Label(_title(tab), _ICONS.get(tab.icon)) for tab in tabs)
        toolbar = Toolbar(addresses.shown(self.url), self.field, *await self._ways(), kept[-1].name if kept else None)
        return Frame(width, labels, tabs.index(self.front), toolbar)

    async def _ways(self) -> tuple[bool, bool]:
        history = await self.tabs.send(self.front, "Page.getNavigationHistory")
        return history["currentIndex"] > 0, history["currentIndex"] < len(history["entries"]) - 1

    async def _adopt(self, *, follows: bool = True) -> None:
        """Take in the tabs that have opened, and if the one in front has closed, choose another."""
        for tab in [tab for tab in self.tabs.open if tab not in self._known]:
            if len(self._known) >= _MOST_TABS and len(self.tabs.open) > _MOST_TABS:
                await tab.page.close()
                continue
            if follows and self.front in self._known:
                self.switch(tab)
            self._known.append(tab)
            await self._equip(tab)
        if self.front.page.is_closed():
            place = self._known.index(self.front)
            nearest = [*self._known[place:], *self._known[:place][::-1]]
            if following := next((tab for tab in nearest if not tab.page.is_closed()), None):
                self.switch(following)
            else:
                await self.new_tab()
        self._known = self.tabs.open

    async def _equip(self, tab: Tab) -> None:
        tab.page.on("dialog", lambda dialog: dialog.accept())
        await self.tabs.connect(tab)
        await self.choosers.listen(tab)
        # A tab that one of the browser's own pages opened has asked for its address before anybody could answer.
        if tab.unreached and tab.unreached.startswith(HOME):
            await self._visit(tab, tab.unreached)
            await self.tabs.settle([tab])

    async def _visit(self, tab: Tab, url: str) -> None:
        # Only now, since it slows every request of the tab.
        if url.startswith(HOME) and tab not in self._showing_own:
            self._showing_own.add(tab)
            session = await self.tabs.connect(tab)
            session.on("Fetch.requestPaused", lambda news: self._answer(tab, news))
            await self.tabs.send(tab, "Fetch.enable", patterns=[{"urlPattern": f"{HOME}*"}])
        await self.tabs.connect(tab)
        await self._navigate(tab.page.goto(url, wait_until="commit", timeout=0))

    async def _answer(self, tab: Tab, news: dict[str, Any]) -> None:
        answer = await asyncio.to_thread(own_pages.answer, news["request"]["url"], self.sites, self.folder)
        with suppress(Error):
            await self.tabs.send(tab, "Fetch.fulfillRequest", requestId=news["requestId"], **answer)

    async def _navigate(self, going: Awaitable[object]) -> None:
        self.field = None
        try:
            await going
        except Error as error:
            if "Download is starting" in error.message:
                self.tabs.expect_arrival()
            elif "invalid URL" in error.message:
                raise Invalid(f"That is not a web address. {addresses.advice(self.sites)}") from None
            # The page then says why, or stays as it was.
            elif not any(sign in error.message for sign in ("net::ERR_", "interrupted by another navigation")):
                raise

    async def _explain(self, tab: Tab) -> str | None:
        """Say once that a tab's address cannot be reached. Without a desktop, Chromium's own page for that is blank."""
        if not tab.unreached or self._explained.get(tab) == tab.documents:
            return None
        self._explained[tab] = tab.documents
        message = f"{tab.unreached[:200]} cannot be reached. {addresses.advice(self.sites)}"
        await self.tabs.evaluate(tab, _UNREACHED % json.dumps(message.replace(". This", ".\nThis")))
        return message


def _address(tab: Tab) -> str:
    return _KITS_MARK.sub("", tab.unreached or tab.page.url)


def _title(tab: Tab) -> str:
    return tab.title or urlsplit(_address(tab)).hostname or "New tab"
