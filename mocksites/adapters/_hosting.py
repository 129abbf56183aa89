"""What the harnesses that run their own agents share: choosing tasks, holding an episode, and its figures."""

from __future__ import annotations

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from mocksites.adapters.mcp.lone import LoneEpisode
from mocksites.episodes.env.episode import EnvError
from mocksites.episodes.env.sharing import usual_client
from mocksites.episodes.run.keeping import Setting
from mocksites.episodes.run.line import Over
from mocksites.episodes.run.plans import Plan
from mocksites.tasks.catalogue import Catalogue, Family
from mocksites.tasks.selection import Selection, read_variants
from mocksites.tasks.task import DIFFICULTIES, SPLITS
from mocksites.world.errors import Invalid, unknown
from mocksites.world.values import Record

#: As each harness's command line may give a list: one value, several with commas, or a list.
Names = str | int | Iterable[str | int]


def choose(tasks: Names, variants: Names, tags: Names, split: Names, difficulty: Names) -> list[tuple[Family, int]]:
    """Without the tasks that need git, for which these harnesses are given no tool."""
    for noun, given, known in (("split", split, SPLITS), ("difficulty", difficulty, DIFFICULTIES)):
        for name in {*listed(given)} - {*known}:
            raise Invalid(unknown(noun, name, known), noun)
    numbers = dict.fromkeys(read_variants(listed(variants)) or [0])
    families = {family.id: family for family in Catalogue().select(listed(tasks))}
    selection = Selection(tags=listed(tags), splits=listed(split), difficulties=listed(difficulty))
    fitting = selection.of([family.describe() for family in families.values()])
    if not (playable := [families[task["id"]] for task in fitting if "git" not in task["needs"]]):
        raise Invalid("No task fits that needs no git. `mocksites tasks` lists what there is.")
    return [(family, variant) for variant in numbers for family in playable]


def listed(given: Names) -> list[str]:
    texts = [given] if isinstance(given, str | int) else given
    return [name.strip() for text in texts for name in str(text).split(",") if name.strip()]


def plan_of(max_steps: int | None, observe: Iterable[str], viewport: tuple[int, int]) -> Plan:
    """Time is the harness's to limit, so the plan's own limit is never looked at."""
    if max_steps is not None and (not isinstance(max_steps, int) or max_steps < 1):
        raise Invalid(f"Give a whole number, at least 1; got {max_steps!r}.", "max_steps")
    return Plan.of("", {}, max_steps, None, viewport=viewport, observe=list(observe)).paced()


def most_turns(max_steps: int) -> int:
    """Looking takes no step, so a model that only looks needs a limit of its own."""
    return 3 * max_steps + 10


@asynccontextmanager
async def hosting(
    family: Family, variant: int, plan: Plan, keep: str | os.PathLike[str] | None
) -> AsyncIterator[LoneEpisode]:
    """An episode on the server at `MOCKSITES_URL`, else on a private one. It is kept under `keep`, if that is given."""
    async with usual_client() as client:
        with tempfile.TemporaryDirectory(prefix="mocksites-episode-") as scratch:
            out, views = Path(keep or scratch), plan.observe or ["screenshot"]
            episode = await asyncio.to_thread(
                LoneEpisode, lambda: Setting(client, plan, views), family, variant, out, plan
            )
            try:
                yield episode
            finally:
                await asyncio.to_thread(episode.close)


def conclude(episode: LoneEpisode, answer: str | None = None) -> Record:
    """The verdict. `answer` counts unless the episode is already over. Raises EnvError if it cannot be scored."""
    with suppress(Over):
        episode.step({"type": "answer", "answer": answer or None})
    if episode.failure or not episode.folder:
        raise EnvError(f"The episode is not scored. {episode.failure}") from episode.failure
    verdict = episode.folder.verdict()
    if verdict["status"] == "invalid":
        raise EnvError("The episode is not scored. One of the task's events crashed.")
    return verdict


def figures_of(verdict: Record) -> dict[str, float]:
    return {
        "reward": verdict["reward"],
        "passed": float(verdict["status"] == "passed"),
        "score": verdict["score"],
        "completion": verdict["completion"],
        "violated": float(bool(verdict["violations"])),
    }
