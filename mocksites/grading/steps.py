"""Grading at every step of an episode, where most steps only open a page and move the clock."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mocksites.grading.expectations import Expectations, Happening
from mocksites.grading.history import fits
from mocksites.grading.verdicts import GradeOptions, Outcome, Terms, Verdict, assess, judge, outcome_of, write_verdict
from mocksites.world.episode import Episode
from mocksites.world.errors import WorldError
from mocksites.world.journal import Entry
from mocksites.world.values import Record


class _Earlier(NamedTuple):
    """What the checks came to over a line's first `length` entries, and what they looked for.

    It holds nothing of the episode, since the line holds it.
    """

    outcome: Outcome
    expectations: Expectations
    length: int
    baseline: int
    year: int
    sought: Sequence[Happening]

    def stands(self, episode: Episode, expectations: Expectations) -> bool:
        is_alike = (self.baseline, self.year) == (episode.head.baseline, episode.now.year)
        if expectations is not self.expectations or not is_alike:
            return False
        try:
            return not any(self._minds(entry, episode) for entry in episode.entries[self.length :])
        except WorldError:
            return False

    def _minds(self, entry: Entry, episode: Episode) -> bool:
        return entry.kind not in ("visit", "clock") or any(fits(one, entry, episode) for one in self.sought)


def judge_step(episode: Episode, request: GradeOptions, terms: Terms, release: Record) -> Verdict:
    """As `judge`, but the checks are not run again while nothing has happened that they could notice.

    Such verdicts share their parts, which must not be changed.
    """
    if request.answer is not None or request.scores:
        return judge(episode, request, terms, release)
    line = episode.entries
    earlier: _Earlier | None = line.graded
    if earlier and earlier.stands(episode, terms.expectations):
        line.graded = earlier._replace(length=len(line))
        return write_verdict(episode, request, earlier.outcome, release)
    assessment = assess(episode, request, terms)
    outcome, evidence = outcome_of(assessment), assessment.evidence
    fresh = _Earlier(outcome, terms.expectations, len(line), episode.head.baseline, episode.now.year, evidence.sought)
    line.graded = None if evidence.is_of_the_moment or episode.has_told_time else fresh
    return write_verdict(episode, request, outcome, release)
