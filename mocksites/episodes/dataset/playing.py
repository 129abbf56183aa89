"""Turning a solution, which is written for Playwright, into the actions of an `Env`."""

from __future__ import annotations

from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn, cast

import msgspec
from playwright.sync_api import Locator, Page

from mocksites.client.client import World
from mocksites.episodes.dataset.pages import Context, Tab, teach_expect
from mocksites.episodes.dataset.player import Move, Player, Unplayable
from mocksites.episodes.env.blocking import Env
from mocksites.tasks.agent import Agent
from mocksites.tasks.task import Solution
from mocksites.tasks.waiting import Awaited
from mocksites.world.clock import parse_duration
from mocksites.world.values import Record

#: A person does not know when a thing is due, and so waits for a round time and looks again.
_ROUND_SECONDS = (86_400, 3_600, 900, 300, 60, 15)
_MOST_IDLE_STEPS = 3
#: In a narrower window, the toolbar does not name the latest download.
_NAMES_DOWNLOADS = 640
_MOST_FILES_LOOKED_AT = 12


class _PlayingAgent(Agent):
    def __init__(self, player: Player, world: World) -> None:
        tabs = player.window.tabs
        context, folder = Context(tabs.context, player), player.window.folder.path
        ours = SimpleNamespace(context=context, folder=folder, downloads=tabs.downloads, settle=lambda *_: None)
        super().__init__(cast(Any, ours), world)
        self._player = player

    def wait(self, duration: float | str) -> None:
        self._player.do("wait", seconds=parse_duration(duration))

    def wait_for(self, event: str, *, patience: float = 5) -> None:
        idle = 0
        while awaited := Awaited.find(self._world, event):
            if (idle := idle + (awaited.left is None)) > _MOST_IDLE_STEPS:
                raise awaited.failure
            if seconds := next((seconds for seconds in _ROUND_SECONDS if seconds <= (awaited.left or 0)), None):
                self._player.do("wait", seconds=seconds)
            else:
                self._player.do("wait")

    def ask(self, text: str) -> str:
        self._player.do("ask_user", text=text)
        return next(one["text"] for one in reversed(self._world.messages()) if one["question"] is not None)

    def download(self, control: Locator) -> Path:
        """The solution reads the file in its own way. A person would open it."""
        player, kept = self._player, self._tabs.downloads.kept
        earlier = len(kept)
        control.click()
        player.wait_until(lambda: len(kept) > earlier, "a file has been downloaded")
        if player.size[0] >= _NAMES_DOWNLOADS:
            front = player.window.front.page
            player.click_frame("download")
            Tab(player.window.front.page, player).locator("body").inner_text()
            player.do("key", keys="ctrl+w")
            player.face(front)
        return kept[-1]

    def upload(self, control: Locator, *files: Path) -> None:
        control.set_input_files(files)

    def write(self, name: str, content: str | bytes) -> NoReturn:
        raise Unplayable("It writes a file, which takes more than the browser.")

    def git(self, *arguments: str, cwd: str | Path = ".", check: bool = True) -> NoReturn:
        raise Unplayable("It runs git, which takes more than the browser.")


def _look_at_files(player: Player) -> None:
    """A solution knows what the given files hold. A person would open them first, unless there is a heap of them."""
    if not 0 < len(names := player.window.folder.names()) <= _MOST_FILES_LOOKED_AT:
        return
    front = player.window.front.page
    player.click_frame("files")
    tab = Tab(player.window.front.page, player)
    for name in names:
        if name != names[0]:
            tab.go_back()
        tab.get_by_role("link").filter(has=tab.get_by_text(name, exact=True)).click()
        tab.locator("body").inner_text()
    tab.close()
    player.face(front)


def play(env: Env, scenario: Record, solution: Solution) -> list[Move]:
    """The moves of `solution` in a new episode of `env`, which ends with the last of them, its answer."""
    teach_expect()
    world = env.reset(scenario=scenario)[1]["world"]
    _look_at_files(player := Player(env))
    answer = solution(cast(Page, Tab(player.window.front.page, player)), _PlayingAgent(player, world))
    player.do("answer", **({} if answer is None else {"answer": msgspec.to_builtins(answer)}))
    return player.moves
