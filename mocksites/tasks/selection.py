"""Choosing tasks by what is known of them without a variant."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mocksites.client.shapes import TaskInfo
from mocksites.tasks.task import TAGS
from mocksites.world.errors import Invalid, Missing, unknown

_MAX_RANGE = 10_000


@dataclass(frozen=True)
class Selection:
    """Tasks that have all of `tags` and `sites`, and one of `splits` and of `difficulties` where any are given."""

    tags: Sequence[str] = ()
    sites: Sequence[str] = ()
    splits: Sequence[str] = ()
    difficulties: Sequence[str] = ()

    def __bool__(self) -> bool:
        return any((self.tags, self.sites, self.splits, self.difficulties))

    def of(self, tasks: Sequence[TaskInfo]) -> list[TaskInfo]:
        """A task with a mistake is kept, since it might have fitted, and its mistake is then told."""
        known = {*TAGS, *(tag for task in tasks for tag in task["tags"])}
        for tag in self.tags:
            if tag not in known and not any("error" in task for task in tasks):
                raise Missing(unknown("tag", tag, known))
        return [task for task in tasks if "error" in task or self._fits(task)]

    def _fits(self, task: TaskInfo) -> bool:
        return (
            {*self.tags} <= {*task["tags"]}
            and {*self.sites} <= {*task["sites"]}
            and (not self.splits or task["split"] in self.splits)
            and (not self.difficulties or task["difficulty"] in self.difficulties)
        )


def read_variants(given: Iterable[str]) -> list[int]:
    """Each text is a number, or a range such as `0-4`."""
    variants: list[int] = []
    for text in given:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text)
        if not span or not 0 <= int(span[2] or span[1]) - int(span[1]) < _MAX_RANGE:
            raise Invalid(f"Expected a number, or a range of up to {_MAX_RANGE:,} such as 0-4; got {text!r}.")
        variants += range(int(span[1]), int(span[2] or span[1]) + 1)
    return variants
