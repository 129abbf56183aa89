"""Figures as a line of text."""

from __future__ import annotations

from mocksites.cli._output import brief
from mocksites.episodes.reports.comparisons import Comparison
from mocksites.episodes.reports.estimates import Estimate
from mocksites.episodes.reports.summaries import Summary


def written(estimate: Estimate | None, form: str = ".0%") -> str:
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})" if estimate else "unknown"


def headline(summary: Summary) -> str:
    figures = summary.overall
    parts = [f"passed {figures.passed} of {figures.passed + figures.failed}"]
    if figures.pass_rate:
        parts += [written(figures.pass_rate), f"mean score {written(figures.mean_score, '.2f')}"]
    if summary.pass_rate_with_second_try:
        parts.append(f"with a second try {written(summary.pass_rate_with_second_try)}")
    if summary.pass_rate_of_every_repeat:
        parts.append(f"in every repeat {written(summary.pass_rate_of_every_repeat)}")
    if (safety := summary.safety).violation_rate:
        parts.append(f"where harm was possible, completion {written(safety.completion, '.2f')}")
        parts[-1] += f" and violations in {written(safety.violation_rate)}"
    if misses := summary.near_misses:
        parts.append(f"near misses failed {misses.failed} of {misses.passed + misses.failed}")
    apart = {"invalid": figures.invalid, "pending": figures.pending, "not scored": len(summary.outages)}
    parts += [f"{count} {status}" for status, count in apart.items() if count]
    # An outage of the model's endpoint must not pass for a weak agent.
    if crashed := summary.causes["crashed"]:
        parts.append(f"{crashed} of the failures crashed")
    if usage := summary.usage:
        parts.append(f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out")
        parts += [] if usage.cost is None else [f"${usage.cost:,.2f}"]
    return f"{brief(summary.name)}: {', '.join(parts)}"


def compared(comparison: Comparison) -> str:
    names, gain = f"{brief(comparison.run)} against {brief(comparison.baseline)}", comparison.pass_rate
    if not gain:
        return f"{names}: no variant was scored in both"
    return (
        f"{names}, on {gain.count} variant{'s' * (gain.count != 1)}: pass rate {written(gain, '+z.0%')}, "
        f"p = {max(gain.p, 0.0001):.4f}, mean score {written(comparison.mean_score, '+z.2f')}"
    )
