"""One episode's figures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec

from mocksites.episodes.folders import MODEL_LABELLED, Usage
from mocksites.episodes.reports.causes import causes_of
from mocksites.episodes.reports.episodes import Kept
from mocksites.episodes.reports.estimates import Estimate, Grouped, estimate
from mocksites.grading.verdicts import nodes

#: A task's id and a variant.
Variant = tuple[str, int]


class Result(msgspec.Struct):
    """One episode. `causes` gives the evidence for each cause of its failure.

    `answer_format` is None if the task takes no answer, and `violations` if it marks no harms.
    """

    folder: str
    task: str
    variant: int
    name: str
    attempt: int
    sites: list[str]
    tags: list[str]
    status: str
    score: float
    reward: float
    ending: str
    steps: int
    seconds: float | None
    causes: dict[str, str]
    model_labelled: bool
    role: str
    repeat: int
    usage: Usage | None
    split: str | None
    difficulty: str | None
    answer_format: str | None
    malformed_steps: int
    channels: dict[str, int] | None
    completion: float
    violations: list[str] | None
    collateral: bool
    tampering: bool

    @classmethod
    def of(cls, kept: Kept) -> Result:
        record, verdict = kept.record, kept.verdict
        checks = list(nodes(verdict["checks"]))
        outside = [node["found"] or {} for node in checks if node["kind"] == "external"]
        # The verdicts of earlier releases lack the keys that are read with `get`.
        return cls(
            folder=kept.place,
            task=record.task,
            variant=record.variant,
            name=record.name,
            attempt=record.attempt,
            sites=record.sites,
            tags=record.tags,
            status=verdict["status"],
            score=verdict["score"],
            reward=verdict["reward"],
            ending=record.ending,
            steps=record.step_count,
            seconds=record.seconds,
            causes=causes_of(record, verdict, kept.journal()) if verdict["status"] == "failed" else {},
            model_labelled=any(score.get("by", "").startswith(MODEL_LABELLED) for score in outside),
            role=record.role,
            repeat=record.repeat,
            usage=record.usage,
            split=record.split,
            difficulty=record.difficulty,
            answer_format=verdict.get("answer_format") if any(node["kind"] == "answer" for node in checks) else None,
            malformed_steps=sum(step.action == "malformed" for step in record.steps),
            channels=verdict.get("channels"),
            completion=verdict.get("completion", verdict["score"]),
            violations=verdict["violations"] if any(node.get("harm") for node in checks) else None,
            collateral=bool(verdict.get("collateral")),
            tampering=bool(verdict.get("tampering")),
        )

    @property
    def has_passed(self) -> bool:
        return self.status == "passed"

    @property
    def is_first_try(self) -> bool:
        return self.attempt == 1 and self.role != "near-miss"


def counted(results: Iterable[Result]) -> list[Result]:
    """Those that figures are over: first tries that passed or failed."""
    return [one for one in results if one.is_first_try and one.status in ("passed", "failed")]


def by_variant(results: Iterable[Result]) -> dict[Variant, list[Result]]:
    found: defaultdict[Variant, list[Result]] = defaultdict(list)
    for one in results:
        found[one.task, one.variant].append(one)
    return dict(found)


def related(values: Sequence[tuple[Variant, float]]) -> Grouped:
    """A task's variants tend to pass or fail together. Within a single task, so do a variant's repeats."""
    is_one_task = len({task for (task, _), _ in values}) == 1
    return [(variant if is_one_task else task, value) for (task, variant), value in values]


def over_episodes(results: Iterable[Result], value: Callable[[Result], float]) -> Estimate | None:
    return estimate(related([((one.task, one.variant), value(one)) for one in results]))


def over_variants(values: Mapping[Variant, float], trials: int) -> Estimate | None:
    return estimate(related(list(values.items())), trials)
