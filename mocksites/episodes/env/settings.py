"""What an environment is made with."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from mocksites.tasks.task import DISTURBANCES
from mocksites.world.clock import parse_duration
from mocksites.world.errors import Invalid, unknown
from mocksites.world.scenario import Channels
from mocksites.world.values import convert, freeze

Viewport = tuple[int, int] | Mapping[str, int]
Rewards = Literal["dense", "final"]
VIEWS = ("screenshot", "tree")
_SMALLEST, _LARGEST = 320, 4_096


@dataclass(frozen=True)
class Settings:
    """`tick` is None under a real clock, and `max_steps` if left to the task. `harness` is laid over each scenario."""

    observe: frozenset[str]
    size: tuple[int, int]
    tick: float | None
    max_steps: int | None
    rewards: Rewards
    harness: dict[str, Any]
    frame: bool

    @classmethod
    def checked(
        cls,
        observe: Iterable[str] | str,
        viewport: Viewport,
        tick: float | str | None,
        max_steps: int | None,
        rewards: Rewards,
        disturbances: Mapping[str, Sequence[Mapping[str, Any]]] | None,
        channels: Sequence[str] | None,
        frame: bool,
    ) -> Self:
        """Raises ValueError, which names the argument."""
        try:
            observed = frozenset([observe] if isinstance(observe, str) else observe)
            for name in observed.difference(VIEWS):
                raise Invalid(unknown("observation", name, VIEWS), "observe")
            if rewards not in ("dense", "final"):
                raise Invalid(unknown("kind", rewards, ("dense", "final")), "rewards")
            if max_steps is not None and convert(max_steps, int, "max_steps") < 1:
                raise Invalid("Give at least 1.", "max_steps")
            harness: dict[str, Any] = convert(disturbances or {}, dict[str, list[dict[str, Any]]], "disturbances")
            for name in harness.keys() - set(DISTURBANCES):
                raise Invalid(unknown("key", name, DISTURBANCES), "disturbances")
            harness["clock"] = {"mode": "real" if tick is None else "manual"}
            if channels is not None:
                harness["channels"] = convert(channels, Channels, "channels")
            seconds = None if tick is None else parse_duration(tick, "tick")
            return cls(observed, _size(viewport), seconds, max_steps, rewards, freeze(harness), frame)
        except Invalid as error:
            raise ValueError(str(error)) from None


def _size(viewport: Viewport) -> tuple[int, int]:
    given = (viewport.get("width"), viewport.get("height")) if isinstance(viewport, Mapping) else viewport
    size = convert(given, tuple[int, int], "viewport")
    if not all(_SMALLEST <= length <= _LARGEST for length in size):
        raise Invalid(f"Give a width and a height, each from {_SMALLEST} to {_LARGEST:,}.", "viewport")
    return size
