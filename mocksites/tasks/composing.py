"""`@days`, which makes a family of whole working days from a pool of errands."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from random import Random

from mocksites.tasks.declaring import StoryFamily, review_sites
from mocksites.tasks.errands import TWISTS, Day, Errand, Plot, Taken, earning, hand_in
from mocksites.tasks.review import review_labels, takes
from mocksites.tasks.story import task_of
from mocksites.tasks.task import Difficulty, Split, Task
from mocksites.world.errors import Invalid, Missing, unknown
from mocksites.world.user import Topic, check_topics
from mocksites.world.values import convert

_ATTEMPTS = 50
# With more days whole, saying that nothing was blocked would be an answer worth remembering.
_HAS_OBSTACLE = (True, True, True, False)
_OFFERED = [one for one in TWISTS if one != "obstacle"]


class Pool:
    """The errands in the modules of a package. Each is told as a `kind`, and may use `sites` beside its own."""

    def __init__(self, package: str, *, sites: Sequence[str], kind: type[Errand] = Errand) -> None:
        review_sites(sites)
        self.package = package
        self.sites = sites
        self.kind = kind

    @cached_property
    def errands(self) -> dict[str, Plot]:
        """By name, in the order of their files' names and then as written."""
        found: dict[str, Plot] = {}
        for name in sorted(one.name for one in pkgutil.iter_modules(import_module(self.package).__path__)):
            for plot in vars(import_module(f"{self.package}.{name}")).values():
                if isinstance(plot, Plot) and (other := found.setdefault(plot.name, plot)) is not plot:
                    files = " and ".join(one.tell.__module__.rpartition(".")[2] for one in (other, plot))
                    raise Invalid(f"There are errands called {plot.name} in {files}. Rename one.")
        return found

    def named(self, name: str) -> list[Plot]:
        """The errand of this name, those in the file of this name, or with no name all."""
        files = {one.name: one.tell.__module__.rpartition(".")[2].replace("_", "-") for one in self.errands.values()}
        if name in self.errands:
            return [self.errands[name]]
        if found := [one for one in self.errands.values() if name in ("", files[one.name])]:
            return found
        raise Missing(unknown("errand or file of errands", name, {*files, *files.values()}))


@dataclass(frozen=True)
class Size:
    """The least that a day has: steps of its solution, checks that earn, sites, and kinds of twist."""

    steps: int
    checks: int
    sites: int
    twists: int


@dataclass(frozen=True)
class DayFamily(StoryFamily):
    """Days composed from a pool, or with `only` that one errand after those that it needs."""

    pool: Pool
    size: Size
    only: Plot | None = None

    def __call__(self, variant: int) -> Task:
        day = self.compose(variant)
        # Not in the order told, so that each certified variant also tries an order that no errand was written for.
        return self.task(day, day.random.sample(day.errands, len(day.errands)))

    def task(self, day: Day, order: Sequence[Errand]) -> Task:
        """A composed day whose solution does the errands in this order, except that each waits for those it needs."""
        told = {one.name: one for one in order}
        for plot in _in_turn([one._plot for one in order]):
            day._solutions += told[plot.name]._solutions
        day._sites = [site for site in self.sites if site in day._used_sites]
        day.scenario["start"] = [tab for tab in day.scenario["start"] if tab["site"] in day._sites]
        return task_of(day, tags=self.tags, split=self.split, difficulty=self.difficulty, needs=self.needs)

    def alone(self, plot: Plot) -> DayFamily:
        sites = _sites_of(self.pool, list(_in_turn([plot])))
        return replace(self, only=plot, sites=sites, split=plot.split)

    def compose(self, variant: int) -> Day:
        """The told day. One in which an errand finds nothing left to claim is begun again, with other errands."""
        for attempt in range(_ATTEMPTS):
            day = Day(variant, self.sites, self.tell.__name__)
            day.random = Random(f"{day._name} {self.only.name if self.only else ''} {variant} {attempt}")
            try:
                self._tell_errands(day)
                self.tell(day)
            except Taken as error:
                shortage = error
                continue
            check_topics(convert(day.scenario.get("user", {}).get("topics", []), list[Topic]), "user.topics")
            return day
        raise shortage

    def _tell_errands(self, day: Day) -> None:
        if self.only:
            self._add(day, self.only, is_blocked="obstacle" in self.only.twists and day.variant % 2 == 1)
            return
        plots = [one for one in self.pool.errands.values() if one.split == self.split]
        day.random.shuffle(plots)
        if day.deal(_HAS_OBSTACLE) and (blocked := _first_with("obstacle", plots)):
            self._add(day, blocked, is_blocked=True)
            plots.remove(blocked)
        for twist in day.pick(_OFFERED, self.size.twists):
            if not any(twist in one._plot.twists and not one.is_blocked for one in day.errands):
                if not (bringing := _first_with(twist, plots)):
                    raise Invalid(f"The pool has no {self.split} errand with the twist {twist!r}.", "twists")
                self._add(day, bringing)
        for plot in plots:
            if not (lack := self._lack(day)):
                return
            # Once it is long enough, only an errand that brings another site is of use.
            if lack != "sites" or not day._used_sites.issuperset(plot.sites):
                self._add(day, plot)
        if lack := self._lack(day):
            raise Invalid(f"All {len(day.errands)} {self.split} errands together have too few {lack}.", lack)

    def _lack(self, day: Day) -> str | None:
        """What the day has too few of."""
        if sum(one._plot.steps for one in day.errands if not one.is_blocked) < self.size.steps:
            return "steps"
        if sum(len(earning(one)) for one in day.errands) < self.size.checks:
            return "checks"
        return "sites" if len(day._used_sites) < self.size.sites else None

    def _add(self, day: Day, wanted: Plot, *, is_blocked: bool = False) -> None:
        """Tell an errand after those that it needs, unless the day has it."""
        told = {one.name: one for one in day.errands}
        for plot in _in_turn([wanted]):
            if plot.name not in told:
                sites = _sites_of(self.pool, [plot])
                one = told[plot.name] = self.pool.kind(day, plot, sites, is_blocked=is_blocked and plot is wanted)
                plot.tell(one, *(told[earlier.name].facts for earlier in plot.after))
                one.finish()
                hand_in(one)
                day.errands.append(one)


def _first_with(twist: str, plots: Sequence[Plot]) -> Plot | None:
    return next((one for one in plots if twist in one.twists), None)


def _in_turn(plots: Sequence[Plot]) -> Iterator[Plot]:
    """Each once, in this order, but after those that it needs."""
    turns = (one for plot in plots for one in (*_in_turn(plot.after), plot))
    yield from {one.name: one for one in turns}.values()


def _sites_of(pool: Pool, plots: Sequence[Plot]) -> list[str]:
    return list(dict.fromkeys([*pool.sites, *sorted(site for plot in plots for site in plot.sites)]))


def days(
    pool: Pool,
    *,
    split: Split,
    steps: int,
    checks: int = 0,
    sites: int = 0,
    twists: int = 0,
    tags: Sequence[str] = (),
    difficulty: Difficulty | None = None,
) -> Callable[[Callable[[Day], None]], DayFamily]:
    """Declare a function of a `Day` as its file's family. It gives the instruction, once the errands are told.

    A day has errands of this `split` alone, and enough of them for so many `steps`, `checks`, `sites` and `twists`.
    """
    review_labels(tags, (), split, difficulty)
    if not isinstance(pool, Pool):
        raise Invalid("Give a `Pool`, which finds the errands in a package.", "pool")
    if not 0 <= twists <= len(_OFFERED):
        raise Invalid(f"A day can be sure of up to {len(_OFFERED)}: {', '.join(_OFFERED)}.", "twists")

    def declare(tell: Callable[[Day], None]) -> DayFamily:
        if not takes(tell, 1):
            raise Invalid(f"Write it as `def {tell.__name__}(day)`, and not as an `async` function.")
        used = _sites_of(pool, [one for one in pool.errands.values() if one.split == split])
        size = Size(steps, checks, sites, twists)
        return DayFamily(tell, used, tags, split, difficulty, (), pool, size)  # type: ignore[arg-type]

    return declare
