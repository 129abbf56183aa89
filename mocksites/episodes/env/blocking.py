"""`Env`: an `AsyncEnv` on an event loop in a thread, which all of a process's share."""

from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from mocksites.client.client import Client, World
from mocksites.episodes.env.awaited import AsyncEnv, Info, Result
from mocksites.episodes.env.episode import Observation
from mocksites.episodes.env.settings import Rewards, Viewport
from mocksites.episodes.folders import Ending

T = TypeVar("T")
#: By process, since a forked one has none of its parent's threads.
_loops: dict[int, asyncio.AbstractEventLoop] = {}
_starting = threading.Lock()


def _wait(work: Coroutine[Any, Any, T]) -> T:
    with _starting:
        if (loop := _loops.get(os.getpid())) is None:
            loop = _loops[os.getpid()] = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="mocksites-env", daemon=True).start()
    coming = asyncio.run_coroutine_threadsafe(work, loop)
    try:
        return coming.result()
    except KeyboardInterrupt:
        coming.cancel()
        raise


class Env:
    """Tasks as observations and actions, for an agent that sees screenshots or a tree of controls.

    `client` defaults to one of `MOCKSITES_URL`, else of a private server. The world's clock moves by `tick` at each
    step, or runs by itself if that is None. `disturbances` holds `overlays`, `rules` and `faults` to lay over every
    task. `viewport` is the screenshot's size, which includes a tab strip and a toolbar if there is a `frame`.
    `max_steps` is by default 200, or 1,000 for a hard task.

    The environments of a process share one Chromium, and different threads can step different ones at once.
    """

    def __init__(
        self,
        client: Client | None = None,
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
        self._awaited = AsyncEnv(
            client,
            observe=observe,
            viewport=viewport,
            tick=tick,
            max_steps=max_steps,
            rewards=rewards,
            disturbances=disturbances,
            channels=channels,
            frame=frame,
        )

    @property
    def folder(self) -> Path:
        """The agent's folder, which lasts as long as the episode's world."""
        return self._awaited.folder

    def reset(
        self,
        task: str | None = None,
        variant: int | None = None,
        *,
        scenario: Mapping[str, Any] | None = None,
        world: World | None = None,
        keep: str | os.PathLike[str] | None = None,
    ) -> tuple[Observation, Info]:
        """Begin an episode: of a task, of a scenario with `expect`, or in a fork of a world. The last one's is deleted.

        With `keep`, that folder gets the episode as `mocksites run` keeps one.
        """
        observation, info = _wait(self._awaited.reset(task, variant, scenario=scenario, world=world, keep=keep))
        return observation, _blocking(info)

    def step(self, action: Mapping[str, Any] | str) -> Result:
        """Gives the observation, the reward, whether the agent has answered, whether it was stopped, and the info.

        A malformed or impossible action is the observation's `error`. A fault that is not the agent's raises
        `EnvError` or `ClientError`, and only `reset` carries on from it.
        """
        result = _wait(self._awaited.step(action))
        return *result[:4], _blocking(result[4])

    def stop(self, ending: Ending = "out-of-time", error: str | None = None) -> Result:
        """End the episode with no answer, and grade it as it stands. Gives what `step` does.

        A kept episode records the `ending`, which may also be `out-of-steps`, `crashed` or `finished`, and the `error`.
        """
        result = _wait(self._awaited.stop(ending, error))
        return *result[:4], _blocking(result[4])

    def note(self, text: str) -> None:
        """Keep a thought with the next step, for the report."""
        self._awaited.note(text)

    def fork(self, count: int = 1) -> list[Self]:
        """Environments that carry on from this step, with its tabs, history, typing and files. Close each one."""
        forks = []
        for awaited in _wait(self._awaited.fork(count)):
            forks.append(fork := type(self).__new__(type(self)))
            fork._awaited = awaited
        return forks

    def close(self) -> None:
        """Delete the episode's world and folder. The last environment to close stops what they shared."""
        _wait(self._awaited.close())

    def _join(self, world: World, files: Path) -> Observation:
        return _wait(self._awaited._join(world, files))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def _blocking(info: Info) -> Info:
    return info | {"world": info["world"].blocking}
