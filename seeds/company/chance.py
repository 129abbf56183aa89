"""Chance and dates. Each entity draws from a stream of its own, so adding one moves no other."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from hashlib import blake2b
from random import Random
from typing import Any, TypeVar

from mocksites.kit import SEED_TIME

T = TypeVar("T")
TODAY = SEED_TIME.date()
_MIDNIGHT = SEED_TIME.replace(hour=0)


class _Stream(Random):
    """Draws that each take a single `random()`. Python's own take twice as long, for an evenness that no seed needs."""

    def _randbelow(self, bound: int) -> int:
        return int(self.random() * bound)

    def randint(self, a: int, b: int) -> int:
        return a + int(self.random() * (b - a + 1))

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def shuffle(self, x: list[Any]) -> None:  # type: ignore[override]
        # Each item's key is the next draw, with no Python function in between.
        x.sort(key=partial(next, iter(self.random, None)))


def stream(variant: int, key: str) -> Random:
    """The chance of one entity."""
    return _Stream(int.from_bytes(_digest(variant, key)))


def ranked(variant: int, purpose: str, keys: Iterable[str]) -> list[str]:
    """`keys` in an order of chance. Unlike a shuffle, a further key leaves the order of the others as it was."""
    return sorted(keys, key=lambda key: _digest(variant, f"{purpose} {key}"))


def _digest(variant: int, key: str) -> bytes:
    return blake2b(f"{variant} {key}".encode(), digest_size=8).digest()


def workday(days_ahead: int) -> date:
    """The day that far from today, or the nearest working day that is further off."""
    day = TODAY + timedelta(days=days_ahead)
    if (weekday := day.weekday()) < 5:
        return day
    return day + timedelta(days=7 - weekday if days_ahead > 0 else 4 - weekday)


def at_work(chance: Random, days_ago: int, earliest: int = 8, latest: int = 17) -> datetime:
    """A moment between two hours of a working day that is at least `days_ago` past."""
    return on_day(chance, (TODAY - workday(-days_ago)).days, earliest, latest)


def on_day(chance: Random, days_ago: int, earliest: int, latest: int) -> datetime:
    return _MIDNIGHT + timedelta(-days_ago, int(3600 * (earliest + (latest - earliest) * chance.random())))
