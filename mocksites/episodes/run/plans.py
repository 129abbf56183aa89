"""A run's settings, kept in its folder so that resuming cannot mix the episodes of two experiments."""

from __future__ import annotations

import fcntl
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import msgspec

from mocksites.episodes.browser.contexts import VIEWPORT
from mocksites.episodes.folders import EpisodeFolder, write_json
from mocksites.tasks.limits import HARD, USUAL
from mocksites.world.errors import Invalid
from mocksites.world.values import Record

#: The agent that runs a `--command`.
COMMAND_AGENT = "mocksites.adapters.command:agent"
TICK = 5
_VIEWPORT = VIEWPORT["width"], VIEWPORT["height"]
_SECRET = re.compile(r"(?:^|_)(?:key|apikey|token|secret|password)$", re.IGNORECASE)


class Plan(msgspec.Struct, frozen=True):
    """What is None or empty is left to the task, or to the kind of agent. `tick` is in seconds.

    A hard task has the limits `max_hard_steps` and `max_hard_seconds`, which by default are those of any other.
    """

    agent: str
    options: dict[str, str]
    max_steps: int
    max_seconds: int
    viewport: tuple[int, int] = _VIEWPORT
    clock: Literal["real", "manual"] | None = None
    tick: float | None = None
    channels: list[str] = []
    disturbances: dict[str, list[Any]] = {}
    observe: list[str] = []
    max_hard_steps: int = 0
    max_hard_seconds: int = 0

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "max_hard_steps", self.max_hard_steps or self.max_steps)
        msgspec.structs.force_setattr(self, "max_hard_seconds", self.max_hard_seconds or self.max_seconds)

    @classmethod
    def of(
        cls, agent: str, options: dict[str, str], max_steps: int | None, max_seconds: int | None, **settings: Any
    ) -> Plan:
        """A limit that is given holds for every task, and one that is None follows the task's difficulty."""
        settings |= {"max_hard_steps": max_steps or HARD.steps, "max_hard_seconds": max_seconds or HARD.seconds}
        return cls(agent, options, max_steps or USUAL.steps, max_seconds or USUAL.seconds, **settings)

    def for_task(self, difficulty: str | None) -> Plan:
        """With the limits of a task of that difficulty as its `max_steps` and `max_seconds`."""
        if difficulty != "hard":
            return self
        return msgspec.structs.replace(self, max_steps=self.max_hard_steps, max_seconds=self.max_hard_seconds)

    def limits(self) -> str:
        """In words."""
        usual, hard = (f"{one.max_steps:,} steps and {one.max_seconds:,} s" for one in (self, self.for_task("hard")))
        return usual if usual == hard else f"{usual} ({hard} for a hard task)"

    def paced(self) -> Plan:
        """With the manual clock that an `Env` has, unless another was asked for."""
        return msgspec.structs.replace(self, clock=self.clock or "manual")

    @property
    def step_seconds(self) -> float:
        """How far each step moves the world's clock."""
        return self.tick if self.tick is not None else TICK if self.clock == "manual" else 0

    @property
    def harness(self) -> Record:
        """What is laid over each task's world."""
        return {"clock": self.clock and {"mode": self.clock}, "channels": self.channels, **self.disturbances}

    def conditions(self) -> list[str]:
        """In words, the settings that change the episodes, where they are not the usual ones."""
        kinds = [item.get("kind", "rule") for items in self.disturbances.values() for item in items]
        given: dict[str, list[Any]] = {
            "viewport": [] if self.viewport == _VIEWPORT else ["{}×{}".format(*self.viewport)],
            "clock": [self.clock] if self.clock else [],
            "tick": [] if self.tick is None else [f"{self.tick:g} s"],
            "channels": self.channels,
            "disturbed by": kinds,
            "observing": self.observe,
        }
        return [f"{name} {', '.join(map(str, values))}" for name, values in given.items() if values]

    @classmethod
    def read(cls, out: Path) -> Plan | None:
        file = out / "run.json"
        try:
            return msgspec.json.decode(file.read_bytes(), type=cls) if file.exists() else None
        except msgspec.MsgspecError as error:
            raise Invalid(f"Not the settings of a run: {error}", str(file)) from None

    @contextmanager
    def claim(self, out: Path) -> Iterator[None]:
        """Hold `out` for this run. Raises Invalid if it is in use, or has episodes that were run otherwise."""
        out.mkdir(parents=True, exist_ok=True)
        with (out / ".lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Invalid("Another run is writing to this folder.", str(out)) from None
            # Reports show the options, and reports get shared.
            shown = {name: "(not kept)" if _SECRET.search(name) else value for name, value in self.options.items()}
            public = msgspec.structs.replace(self, options=shown)
            if any(EpisodeFolder.find(out)):
                public._must_match(Plan.read(out), out)
            write_json(out / "run.json", public)
            yield

    def _must_match(self, earlier: Plan | None, out: Path) -> None:
        if earlier is None:
            raise Invalid("It holds episodes that `mocksites run` did not put there. Give another --out.", str(out))
        for name, wanted in msgspec.structs.asdict(self).items():
            if (had := getattr(earlier, name)) != wanted:
                message = f"Its episodes were run with {name.replace('_', ' ')} {had!r}, not {wanted!r}."
                raise Invalid(f"{message} Give the same to resume, or another --out.", str(out))
