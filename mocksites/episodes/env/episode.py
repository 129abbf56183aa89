"""One episode: a world, a window on it, and the steps that pass between them."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NotRequired, TypedDict, TypeVar

from mocksites.client import shapes
from mocksites.client.awaited import AsyncWorld
from mocksites.client.client import ClientError
from mocksites.episodes.browser.tabs import Tabs
from mocksites.episodes.env import actions
from mocksites.episodes.env.actions import Action, as_data, describe, read_action
from mocksites.episodes.env.addresses import HOME
from mocksites.episodes.env.folder import Folder
from mocksites.episodes.env.hands import Hands
from mocksites.episodes.env.settings import Settings
from mocksites.episodes.env.window import TabInfo, Window
from mocksites.episodes.folders import Ending, EpisodeFolder, EpisodeRecord, Step
from mocksites.grading.verdicts import incidents_under
from mocksites.tasks import limits
from mocksites.world.errors import Invalid

T = TypeVar("T")
News = TypeVar("News", bound=shapes.News)
_LONGEST_NOTE = 4_000


class EnvError(RuntimeError):
    """The browser, the server or the task failed, so the episode has no reward."""


class Observation(TypedDict):
    """All that the agent may know. `messages` are all that the user has said, and `content` is a file just read."""

    instruction: str
    closing: str
    screenshot: NotRequired[bytes]
    tree: NotRequired[str]
    url: str
    tabs: list[TabInfo]
    files: list[str]
    content: str | None
    messages: list[str]
    error: str | None


class Transition(NamedTuple):
    observation: Observation
    reward: float
    terminated: bool
    truncated: bool


class Episode:
    """`record` grows with each step. With `keep`, that folder gets it, and a screenshot of each step.

    `moves` are what a fork does again: each step's action, or None if it was malformed.
    """

    def __init__(
        self,
        settings: Settings,
        world: AsyncWorld,
        record: EpisodeRecord,
        keep: EpisodeFolder | None,
        files: Path | None,
    ) -> None:
        self.world = world
        self.record = record
        self.keep = keep
        self.folder = Folder(files)
        self.first_seq = world.info["seq"]
        self.urls: list[str] = []
        self.moves: list[Action | None] = []
        self.earned = 0.0
        self.verdict: shapes.Verdict | None = None
        self.notes: list[str] = []
        self._settings = settings
        self._messages: list[str] = []
        self._heard = 0

    async def open(self, tabs: Tabs, urls: list[str]) -> None:
        settings, self.urls = self._settings, urls
        self.window = Window(tabs, self.folder, self.world.urls)
        self._hands = Hands(self.window, settings.size, has_frame=settings.frame)
        if self.world.folder:
            await self.world.fill_folder(self.folder.path)
        await self.window.open(urls)
        if unreached := [tab.unreached for tab in self.window.tabs.open if tab.unreached]:
            raise EnvError(f"The browser cannot reach {unreached[0]}. Check the server's WEBSITE_HOST_SUFFIX.")
        self._began = time.monotonic()

    async def start(self) -> Observation:
        if self.keep:
            self.keep.start()
        return await self._observe(Step("start"), await self.world.tick(0, after=self._heard))

    async def step(self, given: object) -> Transition:
        action, error, content = None, None, None
        try:
            action = read_action(given)
            if isinstance(action, actions.Answer):
                return await self.end("finished", action.answer)
            content = await self._perform(action)
        except Invalid as refusal:
            error = str(refusal)
        step = Step(describe(action), error=error, taken=as_data(action)) if action else Step("malformed", error=error)
        return await self._conclude(action, step, content)

    async def repeat(self, other: Episode) -> None:
        """Take the steps of an episode that began as this one did."""
        await self._pass_unseen(await self.world.tick(0, after=self._heard))
        for action in other.moves:
            if action:
                with suppress(Invalid):
                    await self._perform(action)
            await self._pass_unseen(await self._tick(action, self.world.tick))
        self.earned = other.earned

    async def end(self, ending: Ending, answer: Any = None) -> Transition:
        """Raises Invalid, and carries on, if the answer is more than can be graded."""
        record = self.record
        record.url = self._graded_url()
        last = await _refusable(self.world.step(0, answer, after=self._heard, url=record.url), "answer")
        record.answer, record.ending, record.seconds = answer, ending, round(time.monotonic() - self._began, 1)
        observation, verdict = await self._observe(Step("end"), last), last["verdict"]
        reward = self._gain(verdict, is_last=True)
        if self.keep:
            self.keep.finish(record, verdict, await self.world.export())
        self.verdict = verdict
        return Transition(observation, reward, ending == "finished", ending != "finished")

    async def _perform(self, action: Action) -> str | None:
        match action:
            case actions.ReadFile(name=name):
                return await asyncio.to_thread(self.folder.read, name)
            case actions.WriteFile():
                await asyncio.to_thread(self.folder.write, action)
            case actions.AskUser(text=text):
                await _refusable(self.world.ask(text), "ask_user")
            case actions.Wait() | actions.Answer():
                pass
            case _:
                await self._hands.perform(action)
        return None

    async def _conclude(self, action: Action | None, step: Step, content: str | None) -> Transition:
        if await self._is_last(number := len(self.moves) + 1):
            await self._observe(step, await self._tick(action, self.world.tick))
            self.record.error = f"It was stopped after {number:,} steps."
            ended = await self.end("out-of-steps")
            ended.observation["error"], ended.observation["content"] = step.error, content
            return ended
        if self._settings.rewards == "final":
            news = await self._tick(action, self.world.tick)
            return Transition(await self._observe(step, news, content), 0.0, False, False)
        graded = await self._tick(action, partial(self.world.step, url=self._graded_url(), view="agent"))
        observation = await self._observe(step, graded, content)
        return Transition(observation, self._gain(graded["verdict"], is_last=False), False, False)

    async def _is_last(self, number: int) -> bool:
        if self._settings.max_steps:
            return number >= self._settings.max_steps
        if number != limits.USUAL.steps:
            return number >= limits.HARD.steps
        # Only the server is sure to know the task. It is asked this late, so that no reset waits for it.
        tasks = await self.world.client.tasks() if self.world.info["task"] else []
        # An errand alone is listed under its family of days.
        names = (self.record.task, self.record.task.partition(":")[0])
        return not any(task["id"] in names and task["difficulty"] == "hard" for task in tasks)

    async def _tick(self, action: Action | None, tick: Callable[..., Awaitable[News]]) -> News:
        """Let the step's time pass, in the world and then in its pages."""
        self.moves.append(action)
        seconds = max(self._settings.tick or 0, action.seconds if isinstance(action, actions.Wait) else 0)
        news = await tick(seconds, after=self._heard)
        await self.window.pass_time(seconds, everywhere=news["happened"])
        return news

    async def _pass_unseen(self, news: shapes.News) -> None:
        self._hear(news)
        # Refs are numbered as trees are taken.
        if "tree" in self._settings.observe:
            await self.window.tree()

    def _hear(self, news: shapes.News) -> None:
        self._messages += [message["text"] for message in news["messages"]]
        self._heard = news["seq"]

    async def _observe(self, step: Step, news: shapes.News, content: str | None = None) -> Observation:
        self._hear(news)
        observe, window = self._settings.observe, self.window
        picture, tree = await asyncio.gather(
            _if("screenshot" in observe or bool(self.keep), self._picture), _if("tree" in observe, window.tree)
        )
        step.url, step.seq, step.note = window.url, news["seq"], "\n".join(self.notes)[:_LONGEST_NOTE]
        self.notes.clear()
        if self.keep and picture:
            step.screenshot = self.keep.add_screenshot(len(self.record.steps), picture)
        self.record.steps.append(step)
        observation: Observation = {
            "instruction": self.record.instruction,
            "closing": self.world.closing,
            "url": window.url,
            "tabs": window.listing(),
            "files": self.folder.names(),
            "content": content,
            "messages": list(self._messages),
            "error": step.error,
        }
        if picture and "screenshot" in observe:
            observation["screenshot"] = picture
        if tree is not None:
            observation["tree"] = tree
        return observation

    async def _picture(self) -> bytes:
        window = self.window
        if not self._settings.frame:
            return await window.tabs.picture(window.front)
        page, frame = await asyncio.gather(window.tabs.picture(window.front), window.frame(self._settings.size[0]))
        return frame.around(page)

    def _graded_url(self) -> str | None:
        """With none, the verdict takes the last page that the world served."""
        front = self.window.front
        return None if front.unreached or front.page.url.startswith((HOME, "about:")) else front.page.url

    def _gain(self, verdict: shapes.Verdict, *, is_last: bool) -> float:
        if verdict["status"] == "invalid":
            raise EnvError(f"One of the task's events crashed in {self.world.id}. The server's log has the cause.")
        if is_last and verdict["status"] == "failed" and (faults := list(incidents_under("faults", verdict))):
            raise EnvError(f"The server failed in {self.world.id}, which may be why the agent did: {faults[0]}")
        gained, self.earned = verdict["reward"] - self.earned, verdict["reward"]
        return float(gained)


async def _refusable(call: Awaitable[T], place: str) -> T:
    try:
        return await call
    except ClientError as error:
        if error.status not in (400, 413, 422):
            raise
        raise Invalid(error.detail, place) from None


async def _if(is_wanted: bool, make: Callable[[], Awaitable[T]]) -> T | None:
    return await make() if is_wanted else None
