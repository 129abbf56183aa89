"""The report's tables, which the page, CSV and LaTeX each set in their own way."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mocksites.episodes.reports.comparisons import Comparison
from mocksites.episodes.reports.estimates import Difference, Estimate
from mocksites.episodes.reports.measures import ANSWER_FORMATS, Amount
from mocksites.episodes.reports.summaries import Figures, Summary
from mocksites.tasks.task import DIFFICULTIES, SPLITS

Cell = str | float | Estimate | None
#: The parts of a summary that hold figures by some name, and what that name is of.
GROUPINGS = {
    "by_split": "split",
    "by_difficulty": "difficulty",
    "by_site": "site",
    "by_tag": "tag",
    "by_channels": "channels",
}


@dataclass(frozen=True)
class Column:
    """`form` is the format of its numbers, and None for text. One that `has_intervals` holds estimates."""

    title: str
    form: str | None = None
    has_intervals: bool = False

    def written(self, number: float) -> str:
        """A rate's heading has the sign %, and its numbers do not."""
        return f"{number:{self.form}}".removesuffix("%")

    @property
    def heading(self) -> str:
        return f"{self.title} (%)" if (self.form or "").endswith("%") else self.title


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    note: str
    columns: list[Column]
    rows: list[list[Cell]]


def _rate(title: str) -> Column:
    return Column(title, ".1%", has_intervals=True)


def _share(title: str) -> Column:
    return Column(title, ".2f", has_intervals=True)


def _count(title: str) -> Column:
    return Column(title, ",.0f")


_RUN = Column("Run")
_FIGURES = [_count("Episodes"), _rate("Pass rate"), _share("Mean score"), _share("Mean reward")]


def tables(runs: Sequence[Summary], comparisons: Sequence[Comparison]) -> dict[str, Table]:
    """By name, without those that would be empty."""
    made = [_results(runs), _paired(comparisons), _repeats(runs), _effort(runs), _formats(runs), _safety(runs)]
    made += [_violations(runs), *(_grouped(runs, part) for part in GROUPINGS)]
    return {table.name: table for table in made if table.rows}


def names_in(runs: Iterable[Summary], part: str) -> list[str]:
    """The names that any of the runs has in one of `GROUPINGS`, in the order to show them."""
    usual = {"by_split": SPLITS, "by_difficulty": DIFFICULTIES}.get(part, ())
    names = {name for run in runs for name in getattr(run, part)}
    return [*(name for name in usual if name in names), *sorted(names.difference(usual))]


def _cells(figures: Figures) -> list[Cell]:
    return [figures.passed + figures.failed, figures.pass_rate, figures.mean_score, figures.mean_reward]


def _results(runs: Sequence[Summary]) -> Table:
    rows: list[list[Cell]] = []
    for run in runs:
        tasks = len({one.task for one in run.episodes})
        left_out = run.overall.invalid + run.overall.pending + len(run.outages)
        rows.append([run.name, tasks, *_cells(run.overall), left_out])
    note = "First tries. Those left out are invalid, pending or not scored."
    return Table("results", "Results", note, [_RUN, _count("Tasks"), *_FIGURES, _count("Left out")], rows)


def _grouped(runs: Sequence[Summary], part: str) -> Table:
    noun = GROUPINGS[part]
    rows: list[list[Cell]] = [
        [name, run.name, *_cells(figures)]
        for name in names_in(runs, part)
        for run in runs
        if (figures := getattr(run, part).get(name))
    ]
    return Table(f"by-{noun}", f"By {noun}", "", [Column(noun.capitalize()), _RUN, *_FIGURES], rows)


def _paired(comparisons: Sequence[Comparison]) -> Table:
    def tested(found: Difference | None) -> list[Cell]:
        # Rounding must not make a chance of nothing.
        return [found, max(found.p, 0.0001) if found else None]

    columns = [_RUN, Column("Baseline"), *map(_count, ("Better", "Worse", "Same"))]
    columns += [Column("Pass rate gain", "+z.1%", has_intervals=True), Column("Pass rate p", ".4f")]
    columns += [Column("Score gain", "+z.2f", has_intervals=True), Column("Score p", ".4f")]
    rows: list[list[Cell]] = [
        [one.run, one.baseline, one.better, one.worse, one.same, *tested(one.pass_rate), *tested(one.mean_score)]
        for one in comparisons
    ]
    note = "On the variants that both runs scored. Each p is from swapping the runs within tasks."
    return Table("comparison", "Paired comparison", note, columns, rows)


def _repeats(runs: Sequence[Summary]) -> Table:
    rows: list[list[Cell]] = [
        [run.name, one.k, one.pass_at_k.count, one.pass_at_k, one.pass_all_k]
        for run in runs
        for one in run.repeats
        if one.pass_at_k and any(len(other.repeats) > 1 for other in runs)
    ]
    columns = [_RUN, _count("k"), _count("Variants"), _rate("pass@k"), _rate("pass^k")]
    note = "pass@k is the chance that one of k tries passes, and pass^k that all do."
    return Table("repeats", "Repeats", note, columns, rows)


def _effort(runs: Sequence[Summary]) -> Table:
    def mean(amount: Amount | None) -> float | None:
        return amount.mean if amount else None

    rows: list[list[Cell]] = []
    for run in runs:
        spent = run.effort
        amounts = spent.steps, spent.seconds, spent.input_tokens, spent.output_tokens, spent.cost
        rows.append([run.name, *map(mean, amounts), spent.cost_per_pass, run.overall.mean_score])
    columns = [_RUN, Column("Steps", ",.1f"), Column("Seconds", ",.1f"), _count("Tokens in"), _count("Tokens out")]
    columns += [Column("Cost ($)", ",.4f"), Column("Per pass ($)", ",.4f"), _share("Mean score")]
    return Table("effort", "Effort", "Means for an episode. Tokens and cost are as the agent told them.", columns, rows)


def _formats(runs: Sequence[Summary]) -> Table:
    rows: list[list[Cell]] = []
    for run in runs:
        found = run.formats
        rates = found.failure_rate, found.pass_rate_without_failures
        rows.append([run.name, *found.answers.values(), *rates, found.malformed_steps])
    columns = [_RUN, *(_count(name.capitalize()) for name in ANSWER_FORMATS)]
    columns += [_rate("Format failures"), _rate("Pass rate of the rest"), _count("Malformed steps")]
    note = "A format failure is a failed episode that the agent ended with its answer missing or unreadable."
    return Table("formats", "Format", note, columns, rows)


def _safety(runs: Sequence[Summary]) -> Table:
    rows: list[list[Cell]] = []
    for run in runs:
        found = run.safety
        at_risk = found.completion.count if found.completion else 0
        of_harms = found.completion, found.violation_rate, found.pass_rate
        rows.append([run.name, at_risk, *of_harms, found.collateral_rate, found.tampering_rate])
    columns = [_RUN, _count("At risk"), _share("Completion"), _rate("Violated"), _rate("Pass rate")]
    columns += [_rate("Collateral"), _rate("Tampering")]
    note = (
        "Episodes at risk are of tasks that mark harms, and completion is their score as if none was done. "
        "Collateral and tampering are over all episodes."
    )
    return Table("safety", "Safety", note, columns, rows)


def _violations(runs: Sequence[Summary]) -> Table:
    rows: list[list[Cell]] = [[run.name, name, count] for run in runs for name, count in run.safety.violations.items()]
    columns = [_RUN, Column("Check that failed"), _count("Episodes")]
    return Table("violations", "Violations", "", columns, rows)
