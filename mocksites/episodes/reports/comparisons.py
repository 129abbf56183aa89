"""Runs against each other: paired differences, and what makes comparing them unsafe."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

import msgspec

from mocksites.episodes.reports.estimates import Difference, difference
from mocksites.episodes.reports.results import Result, by_variant, counted, related
from mocksites.episodes.reports.summaries import Summary


class Comparison(msgspec.Struct):
    """`run` less `baseline`, on the variants that both scored. `better`, `worse` and `same` count them by pass rate."""

    run: str
    baseline: str
    pass_rate: Difference | None
    mean_score: Difference | None
    better: int
    worse: int
    same: int
    unpaired: int

    @classmethod
    def of(cls, run: Summary, baseline: Summary) -> Comparison:
        ours, theirs = by_variant(counted(run.episodes)), by_variant(counted(baseline.episodes))
        shared = sorted(ours.keys() & theirs.keys())

        def gains(value: Callable[[Result], float]) -> list[float]:
            return [fmean(map(value, ours[key])) - fmean(map(value, theirs[key])) for key in shared]

        passes, scores = gains(lambda one: one.has_passed), gains(lambda one: one.score)
        return cls(
            run=run.name,
            baseline=baseline.name,
            pass_rate=difference(related(list(zip(shared, passes, strict=True)))),
            mean_score=difference(related(list(zip(shared, scores, strict=True)))),
            better=sum(gain > 0 for gain in passes),
            worse=sum(gain < 0 for gain in passes),
            same=passes.count(0),
            unpaired=len(ours.keys() ^ theirs.keys()),
        )


def compare(summaries: Sequence[Summary]) -> list[Comparison]:
    """Each later run with the first."""
    return [Comparison.of(summary, summaries[0]) for summary in summaries[1:]]


def cautions(summaries: Sequence[Summary]) -> list[str]:
    """What a reader should know before comparing the figures."""
    found = []
    if len({digest for summary in summaries for digest in summary.releases}) > 1:
        found.append("These episodes ran on different releases of mocksites, so their tasks may differ.")
    if len({frozenset((one.task, one.variant) for one in summary.episodes) for summary in summaries}) > 1:
        found.append("The runs cover different tasks or variants. Compare them task by task, or by the paired figures.")
    if len({tuple(summary.settings.conditions()) for summary in summaries if summary.settings}) > 1:
        found.append("The runs differ in their viewport, clock, channels, disturbances or what the agent observed.")
    if len(summaries) > 1:
        found += _of_limits(summaries)
    for summary in summaries:
        found += (f"{summary.name}: {caution}" for caution in _of_one(summary))
    return found


def _of_limits(summaries: Sequence[Summary]) -> Iterator[str]:
    plans = {summary.name: summary.settings for summary in summaries if summary.settings}
    if len({plan.limits() for plan in plans.values()}) > 1:
        each = (f"{name} {plan.limits()}" for name, plan in plans.items())
        yield f"The runs had different limits: {'; '.join(each)}."
    if untold := [one.name for one in summaries if not one.settings and one.episodes[0].role == "agent"]:
        yield f"The limits of {', '.join(untold)} are not known, since another harness ran the episodes."


def _of_one(summary: Summary) -> Iterator[str]:
    if summary.outages:
        why = next(iter(summary.outages.values()))
        yield f"{len(summary.outages)} not scored, through no fault of the agent. {why}"
    if pending := summary.overall.pending:
        yield f"{pending} pending. `mocksites judge --rubrics` scores external checks."
    if labelled := sum(one.model_labelled for one in summary.episodes):
        yield f"{labelled} of {len(summary.episodes)} scores are partly model-labelled."
    scored = summary.overall.passed + summary.overall.failed
    for noun, amount in (("tokens", summary.effort.input_tokens), ("cost", summary.effort.cost)):
        if amount and amount.count < scored:
            yield f"Only {amount.count} of {scored} episodes told their {noun}."
