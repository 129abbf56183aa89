"""`AsyncEnv`: episodes one after another, each in a world and a browser context of its own."""

from __future__ import annotations

import asyncio
import copy
import os
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self, get_args

from playwright.async_api import Error, Page, ViewportSize

from mocksites.client.awaited import AsyncClient, AsyncWorld
from mocksites.client.client import Client, ClientError, World
from mocksites.episodes.browser.contexts import reach_of_sites
from mocksites.episodes.env import frame as frames
from mocksites.episodes.env.episode import EnvError, Episode, Observation, Transition
from mocksites.episodes.env.settings import Rewards, Settings, Viewport
from mocksites.episodes.env.sharing import SharedChromium, shared_chromium, usual_client
from mocksites.episodes.folders import Ending, EpisodeFolder, EpisodeRecord
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.task import DISTURBANCES
from mocksites.world.errors import Invalid, unknown

Info = dict[str, Any]
Result = tuple[Observation, float, bool, bool, Info]
_LONGEST_STEP_SECONDS = 300


class AsyncEnv:
    """As `Env`, awaited. The environments of one event loop share a Chromium, and can step at the same time."""

    def __init__(
        self,
        client: AsyncClient | Client | None = None,
        *,
        observe: Iterable[str] = ("screenshot",),
        viewport: Viewport = (1280, 800),
        tick: float | str | None = "5s",
        max_steps: int | None = None,
        rewards: Rewards = "dense",
        disturbances: Mapping[str, Sequence[Mapping[str, Any]]] | None = None,
        channels: Sequence[str] | None = None,
        frame: bool = True,
    ) -> None:
        self._settings = Settings.checked(observe, viewport, tick, max_steps, rewards, disturbances, channels, frame)
        if "tree" in self._settings.observe and not hasattr(Page, "aria_snapshot"):
            raise ValueError("observe: The tree needs Playwright 1.59 or later.")
        self._given = AsyncClient.around(client) if isinstance(client, Client) else client
        self._forget()

    def _forget(self) -> None:
        self._held: tuple[AsyncClient, SharedChromium] | None = None
        self._episode: Episode | None = None
        self._is_broken = False
        self._for_life, self._for_episode = AsyncExitStack(), AsyncExitStack()
        self._turn = asyncio.Lock()

    @property
    def folder(self) -> Path:
        """The agent's folder, which lasts as long as the episode's world."""
        return self._current().folder.path

    async def reset(
        self,
        task: str | None = None,
        variant: int | None = None,
        *,
        scenario: Mapping[str, Any] | None = None,
        world: AsyncWorld | World | None = None,
        keep: str | os.PathLike[str] | None = None,
    ) -> tuple[Observation, Info]:
        if [task, scenario, world].count(None) != 2:
            raise ValueError("Give exactly one of `task`, `scenario` and `world`.")
        async with self._working():
            client, _ = await self._hold()
            if world is not None:
                [made] = await (world if isinstance(world, AsyncWorld) else AsyncWorld(client, world)).fork()
            else:
                body = _laid_over(scenario or {}, self._settings.harness)
                made = await client.create(body, task=task, variant=variant, labels={"env": task or ""})
            variant = (scenario or {}).get("variant", 0) if variant is None else variant
            record = await asyncio.to_thread(_record, made, variant) if keep else _bare_record(made, variant)
            folder = EpisodeFolder(Path(keep)) if keep else None
            episode = await self._begin(made, record, folder, [made.resume_url] if made.resume_url else made.start_urls)
            if task is None:
                # Whether it can be graded at all.
                await made.grade(view="agent")
            return await episode.start(), self._info()

    async def step(self, action: Mapping[str, Any] | str) -> Result:
        async with self._going() as episode:
            return self._result(await episode.step(action))

    async def stop(self, ending: Ending = "out-of-time", error: str | None = None) -> Result:
        if ending not in get_args(Ending):
            raise ValueError(f"ending: {unknown('ending', ending, get_args(Ending))}")
        async with self._going() as episode:
            episode.record.error = None if error is None else str(error).encode(errors="replace").decode()
            return self._result(await episode.end(ending))

    def note(self, text: str) -> None:
        self._current().notes.append(str(text).encode(errors="replace").decode())

    async def fork(self, count: int = 1) -> list[Self]:
        if self._settings.tick is None:
            raise ValueError("Only steps that can be taken again can be forked, so not with `tick=None`.")
        async with self._turn:
            episode = self._unfinished()
            worlds = await episode.world.fork(at=episode.first_seq, count=count)
            story = await _story(episode)
            forks = [copy.copy(self) for _ in worlds]
            outcomes = await asyncio.gather(
                *(fork._take_after(episode, world, story) for fork, world in zip(forks, worlds, strict=True)),
                return_exceptions=True,
            )
        if failures := [outcome for outcome in outcomes if outcome is not None]:
            await asyncio.gather(*(fork.close() for fork in forks))
            raise failures[0]
        return forks

    async def close(self) -> None:
        async with self._turn:
            try:
                await self._for_episode.aclose()
            finally:
                await self._for_life.aclose()
                self._held = self._episode = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.close()

    async def _join(self, world: World, files: Path) -> Observation:
        """As `reset`, but in `world` itself and with `files` as the folder, for a harness that keeps the episode."""
        async with self._working():
            joined = AsyncWorld((await self._hold())[0], world)
            return await (await self._begin(joined, _bare_record(joined, 0), None, joined.start_urls, files)).start()

    async def _hold(self) -> tuple[AsyncClient, SharedChromium]:
        if not self._held:
            client = self._given or AsyncClient.around(await self._for_life.enter_async_context(usual_client()))
            self._held = client, await self._for_life.enter_async_context(shared_chromium())
        return self._held

    async def _begin(
        self,
        world: AsyncWorld,
        record: EpisodeRecord,
        keep: EpisodeFolder | None,
        urls: list[str],
        files: Path | None = None,
    ) -> Episode:
        settings, (_, chromium) = self._settings, await self._hold()
        is_again, self._is_broken = self._episode is not None, True
        earlier, self._for_episode = self._for_episode, AsyncExitStack()
        self._for_episode.push_async_callback(_delete, world)
        episode = self._episode = Episode(settings, world, record, keep, files)
        self._for_episode.callback(episode.folder.remove)
        # The last episode is cleared away while this one opens.
        self._for_episode.push_async_callback(asyncio.wait, [asyncio.create_task(earlier.aclose())])
        page: ViewportSize = {"width": settings.size[0], "height": settings.size[1] - frames.HEIGHT * settings.frame}
        reach, paced = reach_of_sites(world.urls), settings.tick is not None
        tabs = await chromium.take_tabs(reach, page, episode.folder.path, paced=paced, expects_more=is_again)
        self._for_episode.push_async_callback(chromium.close_context, tabs.context)
        await episode.open(tabs, urls)
        return episode

    async def _take_after(self, parent: Episode, world: AsyncWorld, story: list[Any]) -> None:
        self._forget()
        async with self._working(1 + len(parent.moves)):
            client, _ = await self._hold()
            world = AsyncWorld(client, World(client.blocking, world.info))
            urls = [url.replace(parent.world.id, world.id) for url in parent.urls]
            episode = await self._begin(world, copy.deepcopy(parent.record), None, urls)
            await episode.repeat(parent)
            if await _story(episode) != story:
                raise EnvError(
                    "The same steps led elsewhere, as when the world has been changed from outside. "
                    'To carry on from the world alone, use `reset(world=info["world"])` on another environment.'
                )

    @asynccontextmanager
    async def _going(self) -> AsyncIterator[Episode]:
        async with self._working(needs_episode=True):
            yield self._current()

    @asynccontextmanager
    async def _working(self, steps: int = 1, *, needs_episode: bool = False) -> AsyncIterator[None]:
        """One call at a time. Whatever cuts it short, even being cancelled, leaves no episode to carry on with."""
        async with self._turn:
            if needs_episode:
                self._unfinished()
                self._is_broken = True
            try:
                async with asyncio.timeout(steps * _LONGEST_STEP_SECONDS):
                    yield
            except TimeoutError:
                raise EnvError(f"The browser gave no answer in {steps * _LONGEST_STEP_SECONDS} s.") from None
            except Error as error:
                raise EnvError(f"The browser failed: {error.message}") from error
            self._is_broken = False

    def _current(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("There is no episode yet. Call `reset`.")
        return self._episode

    def _unfinished(self) -> Episode:
        episode = self._current()
        if self._is_broken or episode.verdict:
            raise RuntimeError(f"The episode has {'been cut short' if self._is_broken else 'ended'}. Call `reset`.")
        return episode

    def _info(self) -> Info:
        episode = self._current()
        return {"world": episode.world} | ({"verdict": episode.verdict} if episode.verdict else {})

    def _result(self, transition: Transition) -> Result:
        return *transition, self._info()


def _laid_over(scenario: Mapping[str, Any], harness: Mapping[str, Any]) -> dict[str, Any]:
    added = {key: [*scenario.get(key, ()), *harness[key]] for key in DISTURBANCES if key in harness}
    return {**scenario, **harness, **added, "clock": {**scenario.get("clock", {}), **harness["clock"]}}


def _bare_record(world: AsyncWorld, variant: int) -> EpisodeRecord:
    task, instruction = world.info["task"] or "scenario", world.instruction or ""
    return EpisodeRecord(task=task, variant=variant, role="agent", name="attempt 1", instruction=instruction)


def _record(world: AsyncWorld, variant: int) -> EpisodeRecord:
    """With what reports group by, if this process has the server's task too."""
    record = _bare_record(world, variant)
    with suppress(Invalid):
        task = Catalogue().get(record.task).build(variant)
        record.tags, record.sites, record.events = list(task.tags), task.sites, task.awaited_events
        record.split, record.difficulty = task.split, task.difficulty
    return record


async def _story(episode: Episode) -> list[Any]:
    """What has happened in the world, without what names it."""
    entries = await episode.world.journal(after=episode.first_seq)
    return [[entry.get(key) for key in ("time", "kind", "actor", "site", "name", "args", "error")] for entry in entries]


async def _delete(world: AsyncWorld) -> None:
    # A server that has gone is no reason to leave the browser open.
    with suppress(ClientError):
        await world.delete()
