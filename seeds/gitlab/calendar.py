"""Playing many stories side by side, so that ids and issue numbers rise with time as they do on a real server."""

from __future__ import annotations

import heapq
from collections.abc import Generator
from datetime import datetime, timedelta
from itertools import count
from random import Random

import msgspec

from mocksites.kit import SEED_TIME

# A story yields the time at which it wants to go on.
Story = Generator[datetime, None, None]
# Multiplying these takes a fraction of the time of `timedelta(...)` or `replace(...)`.
_SECOND, _HOUR, _DAY = timedelta(seconds=1), timedelta(hours=1), timedelta(days=1)


class Calendar:
    def __init__(self, random: Random) -> None:
        self.now = SEED_TIME
        self._random = random
        self._waiting: list[tuple[datetime, int, Story]] = []
        self._order = count()
        self._stamped: datetime | None = None
        self._stamp = ""

    def start(self, story: Story, at: datetime | None = None) -> None:
        heapq.heappush(self._waiting, (max(at or self.now, self.now), next(self._order), story))

    def run(self) -> None:
        while self._waiting:
            self.now, _, story = heapq.heappop(self._waiting)
            if (resume := next(story, None)) is not None:
                self.start(story, resume)

    def stamp(self) -> str:
        if self._stamped is not self.now:
            # `isoformat` takes several times as long.
            self._stamped, self._stamp = self.now, f"{msgspec.to_builtins(self.now)[:19]}Z"
        return self._stamp

    def within(self, hours: float) -> datetime:
        """A moment in the coming hours. It never reaches the present, however often it is asked for."""
        room = min(hours * 3600, (SEED_TIME - self.now).total_seconds() / 3)
        return self.now + _SECOND * int(room * self._random.uniform(0.1, 1))

    def between(self, first: datetime, last: datetime) -> datetime:
        """A moment in the span, in working hours unless that would leave it."""
        moment = first + (last - first) * self._random.random()
        moment -= timedelta.resolution * moment.microsecond
        at_work = moment + _HOUR * (self._random.randint(8, 17) - moment.hour) - _DAY * max(0, moment.weekday() - 4)
        return at_work if first <= at_work <= last else moment

    def lately(self, days: int) -> datetime:
        return self.between(SEED_TIME - _DAY * days, SEED_TIME - _HOUR * 12)
