"""The tasks as a task set of verifiers, whose id is `mocksites-verifiers`. It needs the extra `verifiers`."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack
from functools import cached_property
from pathlib import Path
from typing import Literal

import verifiers.v1 as vf
from verifiers.v1.mcp import SharedToolServer

from mocksites.adapters._briefing import BROWSER, briefing
from mocksites.adapters._hosting import choose, conclude, figures_of, hosting, listed, most_turns, plan_of
from mocksites.adapters.mcp.lone import LoneEpisode
from mocksites.adapters.mcp.tools import Tools
from mocksites.adapters.mcp.transports import serving_http
from mocksites.episodes.env.sharing import usual_client
from mocksites.tasks.catalogue import Catalogue, Family

__all__ = ["MocksitesEnv", "MocksitesTaskset"]


class MocksitesData(vf.TaskData):
    """Nothing here tells what is expected."""

    task: str
    variant: int


class MocksitesTask(vf.Task[MocksitesData]):
    """`episode` is that of one rollout, for which the environment makes a copy of the task."""

    episode: LoneEpisode | None = None
    most_turns = 0

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        if self.episode is None:
            raise RuntimeError("These tasks get their browser from their own environment. Leave out --env.id.")

    @vf.stop
    async def episode_over(self, trace: vf.Trace) -> bool:
        return bool(self.episode and self.episode.is_over) or trace.num_turns >= self.most_turns

    @vf.reward
    async def verdict(self, trace: vf.Trace, runtime: vf.Runtime) -> float:
        """It asks for the `runtime` so that a replay, which has no episode either, leaves it as it was."""
        assert self.episode
        trace.info["verdict"] = await asyncio.to_thread(conclude, self.episode, trace.last_reply)
        figures = figures_of(trace.info["verdict"])
        reward = figures.pop("reward")
        trace.record_metrics(figures)
        return reward


class MocksitesTasksetConfig(vf.TasksetConfig):
    tasks: list[str] = []
    """Ids or prefixes. The default is all."""
    variants: list[str | int] = [0]
    """Numbers, or ranges such as 0-99."""
    tags: list[str] = []
    split: list[str] = []
    difficulty: list[str] = []


class MocksitesTaskset(vf.Taskset[MocksitesTask, MocksitesTasksetConfig]):
    def load(self) -> Iterator[MocksitesTask]:
        config = self.config
        for family, variant in choose(config.tasks, config.variants, config.tags, config.split, config.difficulty):
            data = MocksitesData(
                id=f"{family.id}/{variant}",
                name=family.id,
                system_prompt=f"{BROWSER} Begin with the tool look.",
                prompt=briefing(family.unsolved(variant).instruction.strip()),
                task=family.id,
                variant=variant,
            )
            yield MocksitesTask(data, config.task)


class MocksitesEnvConfig(vf.EnvConfig):
    # The usual harness has a shell, with which a model on this machine could read the tasks.
    agent: vf.AgentConfig = vf.AgentConfig(harness={"id": "null"}, runtime=vf.SubprocessConfig())
    observe: list[Literal["screenshot", "tree"]] = ["screenshot"]
    viewport: tuple[int, int] = (1280, 800)
    max_steps: int | None = None
    keep: Path | None = None
    """A folder for the episodes, which `mocksites report` reads."""


class MocksitesEnv(vf.Env[MocksitesEnvConfig]):
    """Each rollout gets the tools of `mocksites mcp`. All of a process's share one Chromium and one server."""

    def __init__(self, config: MocksitesEnvConfig) -> None:
        super().__init__(config)
        self._plan = plan_of(config.max_steps, config.observe or ["screenshot"], config.viewport)
        self._held = AsyncExitStack()

    @cached_property
    def _families(self) -> dict[str, Family]:
        return {family.id: family for family in Catalogue().select(listed(self.config.taskset.tasks))}

    async def start(self) -> None:
        # So that a private server does not stop between two rollouts.
        await self._held.enter_async_context(usual_client())

    async def stop(self) -> None:
        await self._held.aclose()

    async def run(self, task: MocksitesTask, agents: vf.Agents) -> None:
        family, plan = self._families[task.data.task], self._plan
        async with hosting(family, task.data.variant, plan, self.config.keep) as episode:
            task = task.with_data()
            task.episode, task.most_turns = episode, most_turns(episode.steps_left)
            serving = ExitStack()
            url = serving.enter_context(serving_http(Tools(episode, plan.observe).server()))
            try:
                # Under the empty name, the tools keep their own.
                await agents.agent.run(task, tools={"": SharedToolServer(url, local=True)})
            finally:
                await asyncio.to_thread(serving.close)
