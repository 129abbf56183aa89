"""The task, with the solver and the scorer that it comes with."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from mocksites.adapters._briefing import BROWSER, briefing
from mocksites.adapters._hosting import Names, choose, conclude, figures_of, hosting, most_turns, plan_of
from mocksites.adapters.inspect_ai.samples import SCREEN, Sitting
from mocksites.adapters.inspect_ai.tools import KEY, browser_tools, sitting, sittings
from mocksites.episodes.run.plans import Plan
from mocksites.tasks.catalogue import Family


@task
def tasks(
    tasks: Names = (),
    variants: Names = 0,
    tags: Names = (),
    split: Names = (),
    difficulty: Names = (),
    max_steps: int | None = None,
    keep: str | None = None,
) -> Task:
    """A sample for each variant of each task. `tasks` are ids, prefixes or paths, and by default all."""
    plan = plan_of(max_steps, ["screenshot"], SCREEN)
    chosen = choose(tasks, variants, tags, split, difficulty)
    families = {family.id: family for family, _ in chosen}
    about = {name: family.describe() for name, family in families.items()}
    # Building a variant takes time, so a sample gets its instruction only when it is run.
    samples = [
        Sample(
            id=f"{family.id}/{variant}",
            input=f"{family.id}, variant {variant}",
            metadata={"task": family.id, "variant": variant}
            | {key: value for key, value in about[family.id].items() if key != "id"},
        )
        for family, variant in chosen
    ]
    most_steps = max(plan.for_task(info["difficulty"]).max_steps for info in about.values())
    return Task(
        dataset=samples,
        setup=_begin(families, plan, keep),
        solver=browse(),
        scorer=verdict(),
        cleanup=_close,
        # A turn is the model's message, the tool's, and perhaps the news.
        message_limit=3 * most_turns(most_steps),
    )


def _begin(families: Mapping[str, Family], plan: Plan, keep: str | None) -> Solver:
    @solver
    def begin_episode() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            family, variant, held = families[state.metadata["task"]], state.metadata["variant"], AsyncExitStack()
            episode = await held.enter_async_context(hosting(family, variant, plan, keep))
            state.store.set(KEY, state.uuid)
            sittings[state.uuid] = seated = Sitting(episode, held)
            await asyncio.to_thread(seated.begin)
            instruction = briefing(episode.look()["instruction"])
            state.user_prompt.text = "\n".join([instruction, *seated.news()])
            state.messages.insert(0, ChatMessageSystem(content=BROWSER))
            return state

        return solve

    return begin_episode()


async def _close(state: TaskState) -> None:
    if seated := sittings.pop(state.uuid, None):
        await seated.held.aclose()


@solver
def browse() -> Solver:
    """Calls tools until the model replies without one."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.tools, seated = [*state.tools, *browser_tools()], sitting()
        # OpenAI's computer tool takes only a picture as its result, so the user's words need a message.
        seated.tells_news = True
        while True:
            state = await generate(state, tool_calls="single")
            if state.completed or seated.episode.is_over or state.output.empty or not state.output.message.tool_calls:
                return state
            if lines := seated.news():
                state.messages.append(ChatMessageUser(content="\n".join(lines)))

    return solve


@scorer(metrics={"*": [mean(), stderr(cluster="task")]})
def verdict() -> Scorer:
    """Ends the episode with the model's last reply as its answer. A score's metadata is the whole verdict."""

    async def score(state: TaskState, target: Target) -> Score:
        found = await asyncio.to_thread(conclude, sitting().episode, state.output.completion)
        return Score(
            value=figures_of(found), answer=state.output.completion, explanation=found["status"], metadata=found
        )

    return score
