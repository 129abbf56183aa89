"""A run's figures. These structures are the report's JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

import msgspec

from mocksites.episodes.folders import Usage
from mocksites.episodes.reports.agreement import Agreement
from mocksites.episodes.reports.causes import CAUSES
from mocksites.episodes.reports.episodes import Run
from mocksites.episodes.reports.estimates import Estimate
from mocksites.episodes.reports.measures import Effort, Formats, Repeats, Safety
from mocksites.episodes.reports.results import Result, counted, over_episodes
from mocksites.episodes.run.plans import Plan


class Figures(msgspec.Struct):
    """Over first tries. The estimates leave out `invalid` and `pending` episodes."""

    passed: int
    failed: int
    invalid: int
    pending: int
    pass_rate: Estimate | None
    mean_score: Estimate | None
    mean_reward: Estimate | None


class Summary(msgspec.Struct):
    """`causes` counts failed first tries, of which one may have several. `releases` are digests.

    Near misses are meant to fail, so they are in no other figure. `outages` says why each folder has no verdict.
    """

    name: str
    settings: Plan | None
    releases: list[str]
    overall: Figures
    pass_rate_with_second_try: Estimate | None
    by_site: dict[str, Figures]
    by_tag: dict[str, Figures]
    causes: dict[str, int]
    judges: list[Agreement]
    episodes: list[Result]
    near_misses: Figures | None
    pass_rate_of_every_repeat: Estimate | None
    usage: Usage | None
    outages: dict[str, str]
    by_split: dict[str, Figures]
    by_difficulty: dict[str, Figures]
    by_channels: dict[str, Figures]
    repeats: list[Repeats]
    effort: Effort
    formats: Formats
    safety: Safety


def summarise(run: Run) -> Summary:
    results = [Result.of(kept) for kept in run.episodes]
    misses = [one for one in results if one.role == "near-miss"]
    first, scored = [one for one in results if one.is_first_try], counted(results)
    spent = [one.usage for one in results if one.usage]
    again = {(one.task, one.variant, one.repeat): one.has_passed for one in results if one.attempt > 1}
    either = over_episodes(scored, lambda one: one.has_passed or again.get((one.task, one.variant, one.repeat), False))
    counts = Counter(cause for one in first for cause in one.causes)
    repeats = Repeats.each(scored)
    return Summary(
        name=run.name,
        settings=run.plan,
        releases=sorted(run.releases()),
        overall=_figures(first),
        pass_rate_with_second_try=either if again else None,
        by_site=_grouped(first, lambda one: one.sites),
        by_tag=_grouped(first, lambda one: one.tags),
        causes={cause: counts[cause] for cause in CAUSES},
        judges=Agreement.find(run.path),
        episodes=results,
        near_misses=_figures(misses) if misses else None,
        pass_rate_of_every_repeat=repeats[-1].pass_all_k if len(repeats) > 1 else None,
        usage=sum(spent, Usage()) if spent else None,
        outages=run.outages(),
        by_split=_grouped(first, lambda one: [one.split] if one.split else []),
        by_difficulty=_grouped(first, lambda one: [one.difficulty] if one.difficulty else []),
        by_channels=_grouped(first, _channels),
        repeats=repeats,
        effort=Effort.of(scored),
        formats=Formats.of(scored),
        safety=Safety.of(scored),
    )


def _channels(one: Result) -> list[str]:
    """One name for all that it used, so that an episode that also used an API is apart from those that did not."""
    if one.channels is None:
        return []
    return ["+".join(name for name, requests in one.channels.items() if requests) or "none"]


def _figures(results: Sequence[Result]) -> Figures:
    counts = Counter(one.status for one in results)
    scored = [one for one in results if one.status in ("passed", "failed")]
    return Figures(
        passed=counts["passed"],
        failed=counts["failed"],
        invalid=counts["invalid"],
        pending=counts["pending"],
        pass_rate=over_episodes(scored, lambda one: one.has_passed),
        mean_score=over_episodes(scored, lambda one: one.score),
        mean_reward=over_episodes(scored, lambda one: one.reward),
    )


def _grouped(results: Sequence[Result], groups: Callable[[Result], list[str]]) -> dict[str, Figures]:
    names = sorted({name for one in results for name in groups(one)})
    return {name: _figures([one for one in results if name in groups(one)]) for name in names}
