"""What a solution can do besides using its page."""

from __future__ import annotations

import os
import subprocess
import time
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mocksites.tasks import steps
from mocksites.tasks.waiting import Awaited
from mocksites.world.clock import parse_duration
from mocksites.world.errors import Invalid, unknown
from mocksites.world.values import digest

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Locator, Page

    from mocksites.client.client import World

_GIT_SECONDS = 60
_GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_EDITOR": "true",
    **{f"GIT_{role}_NAME": "Agent" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "agent@sites.example" for role in ("AUTHOR", "COMMITTER")},
}


class _Downloads(Protocol):
    kept: list[Path]


class _Tabs(Protocol):
    """What an `Agent` wants of the browser. Settling waits for its pages, and puts their downloads in `folder`."""

    context: BrowserContext
    folder: Path

    @property
    def downloads(self) -> _Downloads: ...

    def settle(self, passed: float | None = None) -> None: ...


class Agent:
    """A solution's hands outside the page: other tabs, time, files, git and the user. It cannot read the world's state.

    `folder` has the scenario's files, and downloads land there.
    """

    def __init__(self, tabs: _Tabs, world: World) -> None:
        self.folder = tabs.folder
        self._tabs = tabs
        self._world = world
        self._settle = tabs.settle
        self._uploaded: set[str] = set()
        self._has_used_git = self._has_written = False

    def open(self, site: str, path: str = "/") -> Page:
        """A new tab on a site of this world."""
        if site not in self._world.urls:
            raise Invalid(unknown("site", site, self._world.urls))
        page = self._tabs.context.new_page()
        page.goto(self._world.url(site, path))
        return page

    def wait(self, duration: float | str) -> None:
        """Let seconds, or a duration such as `"5m"`, pass in the world. It takes no time on any clock."""
        seconds = parse_duration(duration)
        self._settle()
        self._world.advance(seconds)
        self._settle(seconds)
        steps.report(f"wait {seconds:g}s")

    def wait_for(self, event: str, *, patience: float = 5) -> None:
        """Let time pass until the scripted event has fired. It may take `patience` real seconds to be set off."""
        deadline = time.monotonic() + patience
        while True:
            self._settle()
            if not (awaited := Awaited.find(self._world, event)):
                return
            if time.monotonic() > deadline:
                raise awaited.failure
            if awaited.left is not None and (awaited.is_timed or time.monotonic() > deadline - patience + 0.5):
                self.wait(awaited.left)
            else:
                time.sleep(0.05)

    def ask(self, text: str) -> str:
        """Put a question to the user, and give the reply."""
        self._settle()
        reply = self._world.ask(text)
        steps.report(f"ask_user {text!r}")
        return reply

    @property
    def messages(self) -> list[str]:
        """All that the user has said so far, asked or unasked."""
        return [message["text"] for message in self._world.messages()]

    def write(self, name: str, content: str | bytes) -> Path:
        """Make a file in `folder`."""
        self._has_written = True
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def download(self, control: Locator) -> Path:
        """Click `control`, and keep what it downloads in `folder`."""
        earlier = len(self._tabs.downloads.kept)
        with control.page.expect_download() as started:
            control.click()
        self._settle()
        if len(self._tabs.downloads.kept) == earlier:
            raise Invalid(f"The download of {started.value.url} failed: {started.value.failure()}")
        return self._tabs.downloads.kept[-1]

    def upload(self, control: Locator, *files: Path) -> None:
        """Give `files` to a file field, or to the chooser that a click on `control` opens."""
        self._uploaded |= {digest(Path(file).read_bytes()) for file in files}
        if control.get_attribute("type") == "file":
            control.set_input_files(files)
            return
        with control.page.expect_file_chooser() as opened:
            control.click()
        opened.value.set_files(files)

    def git(self, *arguments: str, cwd: str | Path = ".", check: bool = True) -> str:
        """Run the real git client in `cwd`, relative to `folder`. Gives its output, and on failure its complaint."""
        self._settle()
        self._has_used_git = True
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.folder / cwd,
            env=inherited | _GIT_ENVIRONMENT | {"HOME": str(self.folder), "no_proxy": "localhost,.localhost,127.0.0.1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_GIT_SECONDS,
        )
        command = f"git {' '.join(arguments)}"
        if done.returncode and check:
            raise Invalid(f"`{command}` failed: {(done.stderr or done.stdout).strip()}")
        steps.report(command)
        return done.stdout + (done.stderr if done.returncode else "")


def tab_on(agent: Agent, site: str, current: Page) -> Page:
    """A tab that shows `site`: the current one, else the newest, else a new one.

    A task file's steps follow one tab, wherever `open` or a link has led. A `Desk` keeps a tab for each site instead.
    """
    root = agent._world.url(site).partition("?")[0]
    tabs = [current, *reversed(agent._tabs.context.pages)]
    return next((tab for tab in tabs if tab.url.startswith(root)), None) or agent.open(site)


def needs_shown(agent: Agent, received: set[str]) -> set[str]:
    """What a run took beyond mouse and keyboard. `received` has the digests of the files given and downloaded."""
    # What lies deeper is a clone's, which only git can use.
    held = {digest(path.read_bytes()) for path in agent.folder.iterdir() if path.is_file()}
    used = {"git": agent._has_used_git, "write_file": agent._has_written or bool((held | agent._uploaded) - received)}
    return {need for need, is_used in used.items() if is_used}
