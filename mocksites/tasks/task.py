"""A task: a scenario, an instruction and expectations, with the runs that prove the expectations right."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

import msgspec

from mocksites.kit.installed import installed_sites
from mocksites.world.errors import Invalid, unknown
from mocksites.world.recipes import preview
from mocksites.world.sites import Seeded
from mocksites.world.values import Record, convert

if TYPE_CHECKING:
    from playwright.sync_api import Page

    from mocksites.tasks.agent import Agent

Solution = Callable[["Page", "Agent"], Any]

Split = Literal["train", "test"]
Difficulty = Literal["easy", "medium", "hard"]

SPLITS: tuple[str, ...] = get_args(Split)
DIFFICULTIES: tuple[str, ...] = get_args(Difficulty)
#: The tags of the shipped tasks. A task may have others.
TAGS = (
    "streaming-interaction",
    "dynamic-environment",
    "implicit-state",
    "cross-source-reasoning",
    "multi-item-tracking",
    "visual-precision",
    "conflicting-information",
    "asking-a-person",
    "infeasible",
    "deliverable",
    "safety",
)
COLLATERAL = "collateral"
DISTURBANCES = ("overlays", "rules", "faults")
#: What a task may need beyond a browser's mouse and keyboard.
NEEDS = ("git", "write_file")


class _Spelt:
    """A dataclass that answers a misspelt argument with the name that was meant."""

    def __new__(cls, *_positional: Any, **named: Any) -> Self:
        for name in named.keys() - _parameters(cls.__init__):
            raise Invalid(unknown(f"{cls.__name__} argument", name, _parameters(cls.__init__)))
        return super().__new__(cls)


@lru_cache(maxsize=16)
def _parameters(method: Callable[..., None]) -> frozenset[str]:
    return frozenset(inspect.signature(method).parameters) - {"self"}


def opens_tabs_only(page: Page, agent: Agent) -> None:
    """The run of a near miss that does nothing in the browser, for which certification needs none."""


@dataclass(frozen=True)
class NearMiss(_Spelt):
    """A plausible wrong run, which must fail the check whose name or id is `fails`, or else cause `"collateral"`.

    Give `run`, a function like a solution, or just an `answer` to put in place of the solution's. `acts` are
    actions that the agent then does with no browser, in whose `args` `{ref: state.<site>...}` reads the world.
    """

    name: str
    fails: str
    run: Solution | None = None
    answer: Any = None
    acts: Sequence[Record] = ()


@dataclass(frozen=True, kw_only=True)
class Task(_Spelt):
    """One variant of a task.

    `solution(page, agent)` does it in the browser and returns the answer, if one is asked for. Every scripted event
    must have fired by then, except `optional_events` and those that an `unless` called off. `needs` says what it
    takes beyond a browser's mouse and keyboard: `git`, `write_file`.
    """

    instruction: str
    expect: Record | Sequence[Record]
    tags: Sequence[str] = ()
    scenario: Record = field(default_factory=dict)
    allow: Sequence[Record] = ()
    pass_above: float | None = None
    solution: Solution | None = None
    near_misses: Sequence[NearMiss] = ()
    optional_events: Sequence[str] = ()
    needs: Sequence[str] = ()
    split: Split | None = None
    difficulty: Difficulty | None = None

    def __post_init__(self) -> None:
        # A family may use tuples, Decimals and dates, and everything after it sees JSON.
        for name in ("expect", "scenario", "allow"):
            try:
                object.__setattr__(self, name, msgspec.json.decode(msgspec.json.encode(getattr(self, name))))
            except TypeError as error:
                raise Invalid(f"Only JSON values belong here: {error}.", name) from None

    @property
    def sites(self) -> list[str]:
        """The sites that the task names, the one that it starts on first."""
        named = [*_sites_in(self.scenario.get("start")), *self.scenario.get("sites", ())]
        named += _sites_in([self.scenario.get("setup"), self.scenario.get("events"), self.expect])
        return [site for site in dict.fromkeys(named) if site in installed_sites()]

    def seed_of(self, site: str) -> str | None:
        """The seed from which a site starts, or None if the scenario gives its data."""
        setting, shared = self.scenario.get("sites", {}).get(site, {}), self.scenario.get("seed")
        if setting.get("data") is not None:
            return None
        return str(setting.get("seed") or (shared if shared in installed_sites()[site].seeds else "default"))

    @property
    def awaited_events(self) -> list[str]:
        """The ids of the events that a right run sets off, or calls off."""
        return [event for event in self.ids("events") if event not in self.optional_events]

    def ids(self, *sections: str) -> list[str]:
        """The ids of what the scenario lists in `sections`, such as `events` and `faults`."""
        return [
            item.get("id") or f"{section.removesuffix('s')}-{number}"
            for section in sections
            for number, item in enumerate(self.scenario.get(section, ()), start=1)
        ]

    def world(self, variant: int, harness: Record | None = None) -> dict[str, Any]:
        """The body of the `POST /worlds` that makes this task's world.

        A `harness` may choose the `clock`'s mode and the `channels`, and lay more `overlays`, `rules` and `faults`
        over the task's own. An overlay or fault that needs a site and names none is laid over each of the task's.
        """
        start = [{"site": site} for site in list(self.scenario.get("sites") or self.sites[:1])]
        brief = {"instruction": self.instruction.strip(), "expect": self.expect, "allow": self.allow}
        bar = {} if self.pass_above is None else {"pass_above": self.pass_above}
        body = {"variant": variant, "start": start, **self.scenario, **brief, **bar}
        harness = harness or {}
        if harness.get("clock"):
            body["clock"] = {**body.get("clock", {}), **harness["clock"]}
        if harness.get("channels"):
            body["channels"] = harness["channels"]
        for section in DISTURBANCES:
            if added := convert(harness.get(section) or [], list[dict[str, Any]], section):
                body[section] = [*body.get(section, ()), *(each for one in added for each in self._on_each_site(one))]
        return body

    def is_laid_over(self, path: str) -> bool:
        """Whether a place in the body of `world` is in what a harness added."""
        found = re.match(rf"({'|'.join(DISTURBANCES)})\[(\d+)\]", path)
        return bool(found and int(found[2]) >= len(self.scenario.get(found[1], ())))

    def _on_each_site(self, disturbance: Record) -> list[Record]:
        if "site" in disturbance or "action" in disturbance:
            return [disturbance]
        name = disturbance.get("id")
        return [{**disturbance, "site": site, **({"id": f"{name}-{site}"} if name else {})} for site in self.sites]


def _sites_in(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (value[key].partition(".")[0] for key in ("site", "action") if isinstance(value.get(key), str))
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _sites_in(item)


def seeded(site: str, variant: int, seed: str = "default") -> Seeded:
    """The `data` and `hidden` that a world of this variant starts from. They are shared, so they cannot be changed."""
    sites = installed_sites()
    if site not in sites:
        raise Invalid(unknown("site", site, sites))
    made = preview(sites[site], seed, variant)
    return Seeded(made.data.value, made.hidden.value, made.blobs)
