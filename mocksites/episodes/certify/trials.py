"""Grading altered copies of the solution's episode, with no browser."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from mocksites.grading.evidence import Evidence
from mocksites.grading.scoring import Scored
from mocksites.grading.verdicts import Assessment, GradeRequest, assess, read_terms, weigh
from mocksites.world.changes import NetChange
from mocksites.world.episode import Episode
from mocksites.world.journal import Entry
from mocksites.world.line import Line
from mocksites.world.values import Record

#: Where a check is in its tree: the position of each node on the way down to it.
Place = tuple[int, ...]


@dataclass(frozen=True)
class Mutant:
    """An altered run. `problem` is what it shows to be wrong with the task, if anything, and `advice` the remedy."""

    problem: str | None
    advice: str

    @classmethod
    def wrong(cls, name: str, advice: str, survives: bool) -> Mutant:
        return cls(f"The solution still passes with {name}." if survives else None, advice)

    @classmethod
    def right(cls, name: str, advice: str, passes: bool) -> Mutant:
        return cls(None if passes else f"The solution no longer passes with {name}.", advice)


class Sightings:
    """Which of a task's checks have been seen to fail."""

    def __init__(self) -> None:
        self._failed: set[Place] = set()

    def note(self, checks: Record) -> None:
        self._failed |= {place for place, node in _placed(checks) if not node["passed"]}

    def never_failed(self, checks: Record) -> list[str]:
        """The names of the leaves and gates that nothing has made fail."""
        nodes = [(place, node) for place, node in _placed(checks) if "children" not in node or node["required"]]
        return [node["name"] for place, node in nodes if place not in self._failed]


def _placed(node: Record, place: Place = ()) -> Iterator[tuple[Place, Record]]:
    yield place, node
    for position, child in enumerate(node.get("children", ())):
        yield from _placed(child, (*place, position))


class _Altered(Evidence):
    """Evidence in which each text or file among `swaps` reads as another."""

    swaps: Mapping[Any, Any]

    def shown(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.shown(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.shown, value))
        return self.swaps.get(value, value) if isinstance(value, str | tuple) else value


class Trials:
    """`solved` is the solution's own assessment. Every trial is noted in `sightings`."""

    def __init__(self, episode: Episode, request: GradeRequest, sightings: Sightings) -> None:
        self.episode = episode
        self._request = request
        self._sightings = sightings
        self._terms = read_terms(request, episode.head, episode.library.sites)
        self.solved = assess(episode, request, self._terms)

    def passed_leaves(self, scored: Scored | None = None) -> Iterator[Scored]:
        scored = scored or self.solved.tree
        if not scored.children and scored.score == 1:
            yield scored
        for child in scored.children:
            yield from self.passed_leaves(child)

    def is_worse(self, trial: Assessment) -> bool:
        return trial.tree.score < self.solved.tree.score or not trial.is_met

    def with_entries(self, entries: Sequence[Entry], episode: Episode | None = None) -> Assessment:
        """The episode carried on by `entries`. `episode` stands in for it if they need another library."""
        start = episode or self.episode
        snapshots, head = {}, start.head
        for entry in entries:
            head = snapshots[entry.seq] = head.after(entry, start.library)
        longer = Episode(start.library, [*start.entries, *entries], lambda seq: snapshots.get(seq) or start.at(seq))
        # What was worked out from the solution's entries is kept, so only the new ones are read.
        longer.entries = self.episode.entries.then(entries)
        return self._noted(assess(longer, self._request, self._terms))

    def with_answer(self, answer: Any) -> Assessment:
        return self._noted(assess(self.episode, msgspec.structs.replace(self._request, answer=answer), self._terms))

    def with_changes(self, changes: list[NetChange]) -> Assessment:
        """With other net changes, which is the way to alter those that a site derives."""
        return self.with_swaps({}, changes)

    def with_swaps(self, swaps: Mapping[Any, Any], changes: list[NetChange] | None = None) -> Assessment:
        solved = self.solved.evidence
        altered = _Altered(self.episode, solved.instruction, solved.answer, solved.url)
        altered.swaps = swaps
        altered.all_changes = solved.all_changes if changes is None else changes
        if swaps:
            shown = altered.shown
            altered.changes = [
                replace(one, after=shown(one.after), as_done=shown(one.as_done)) for one in solved.changes
            ]
            altered.entries = Line(
                msgspec.structs.replace(entry, args=shown(entry.args), result=shown(entry.result))
                if entry.kind != "visit"
                else entry
                for entry in solved.entries
            )
        return self._noted(weigh(altered, *self._terms))

    def _noted(self, trial: Assessment) -> Assessment:
        self._sightings.note(trial.tree.describe())
        return trial
