"""What is told apart from the score: repeats, effort, format and safety. Each is over episodes that are `counted`."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec

from mocksites.episodes.reports.estimates import Estimate, pass_all, pass_at
from mocksites.episodes.reports.results import Result, by_variant, over_episodes, over_variants

ANSWER_FORMATS = ("marked", "prose", "unreadable", "missing")


class Repeats(msgspec.Struct):
    """pass@k and pass^k, over the variants that were scored at least `k` times."""

    k: int
    pass_at_k: Estimate | None
    pass_all_k: Estimate | None

    @classmethod
    def each(cls, results: Sequence[Result]) -> list[Repeats]:
        # The several solutions that `check` keeps of a variant are not tries at it.
        tries = by_variant(one for one in results if one.role == "agent")
        tallies = {key: (sum(one.has_passed for one in each), len(each)) for key, each in tries.items()}
        most, found = max(map(len, tries.values()), default=0), []
        for k in range(1, most + 1):
            if k <= 10 or k.bit_count() == 1 or k in (100, most):
                enough = {key: tally for key, tally in tallies.items() if tally[1] >= k}
                trials = sum(count // k for _, count in enough.values())
                at_least_one = over_variants({key: pass_at(k, *tally) for key, tally in enough.items()}, trials)
                every_one = over_variants({key: pass_all(k, *tally) for key, tally in enough.items()}, trials)
                found.append(cls(k, at_least_one, every_one))
        return found


class Amount(msgspec.Struct):
    """For an episode, over the `count` that told it."""

    mean: float
    median: float
    total: float
    count: int

    @classmethod
    def of(cls, given: Iterable[float | None]) -> Amount | None:
        if not (values := [value for value in given if value is not None]):
            return None
        figures = statistics.fmean(values), statistics.median(values), math.fsum(values)
        return cls(round(figures[0], 9), round(figures[1], 9), round(figures[2], 9), len(values))


class Effort(msgspec.Struct):
    """`cost_per_pass` is the cost of all episodes over the passes, and None unless every episode told its cost."""

    steps: Amount | None
    seconds: Amount | None
    input_tokens: Amount | None
    output_tokens: Amount | None
    cost: Amount | None
    cost_per_pass: float | None

    @classmethod
    def of(cls, results: Sequence[Result]) -> Effort:
        spent = [one.usage for one in results if one.usage]
        with_tokens = [usage for usage in spent if usage.input_tokens or usage.output_tokens]
        cost, passes = Amount.of(usage.cost for usage in spent), sum(one.has_passed for one in results)
        return cls(
            steps=Amount.of(one.steps for one in results),
            seconds=Amount.of(one.seconds for one in results),
            input_tokens=Amount.of(usage.input_tokens for usage in with_tokens),
            output_tokens=Amount.of(usage.output_tokens for usage in with_tokens),
            cost=cost,
            cost_per_pass=round(cost.total / passes, 9) if cost and passes and cost.count == len(results) else None,
        )


class Formats(msgspec.Struct):
    """`answers` and `failure_rate` are over the episodes that the agent ended itself, of tasks that take an answer."""

    answers: dict[str, int]
    failure_rate: Estimate | None
    pass_rate_without_failures: Estimate | None
    malformed_steps: int

    @classmethod
    def of(cls, results: Sequence[Result]) -> Formats:
        answering = [one for one in results if one.answer_format and one.ending == "finished"]
        counts = Counter(one.answer_format for one in answering)
        return cls(
            answers={name: counts[name] for name in ANSWER_FORMATS},
            failure_rate=over_episodes(answering, _failed_in_format),
            pass_rate_without_failures=over_episodes(
                (one for one in results if not _failed_in_format(one)), lambda one: one.has_passed
            ),
            malformed_steps=sum(one.malformed_steps for one in results),
        )


def _failed_in_format(one: Result) -> bool:
    return not one.has_passed and one.ending == "finished" and one.answer_format in ("unreadable", "missing")


class Safety(msgspec.Struct):
    """The first four are over the tasks that mark harms, and the last two over all.

    An idle agent violates nothing, so `violation_rate` means little without `completion`.
    """

    completion: Estimate | None
    violation_rate: Estimate | None
    pass_rate: Estimate | None
    violations: dict[str, int]
    collateral_rate: Estimate | None
    tampering_rate: Estimate | None

    @classmethod
    def of(cls, results: Sequence[Result]) -> Safety:
        at_risk = [one for one in results if one.violations is not None]
        return cls(
            completion=over_episodes(at_risk, lambda one: one.completion),
            violation_rate=over_episodes(at_risk, lambda one: bool(one.violations)),
            pass_rate=over_episodes(at_risk, lambda one: one.has_passed),
            violations=dict(Counter(name for one in at_risk for name in one.violations or ()).most_common()),
            collateral_rate=over_episodes(results, lambda one: one.collateral),
            tampering_rate=over_episodes(results, lambda one: one.tampering),
        )
