"""An errand: a story that is one part of a day, beside others that it must not disturb."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from types import SimpleNamespace
from typing import Any, TypeVar, overload

from mocksites.seeds.company import Person
from mocksites.tasks.declaring import review_sites
from mocksites.tasks.desk import Desk
from mocksites.tasks.review import review_labels, takes
from mocksites.tasks.stage import Stage, Step
from mocksites.tasks.story import Check, Solve, Story
from mocksites.tasks.task import Split
from mocksites.world.errors import Invalid, unknown
from mocksites.world.user import ASK
from mocksites.world.values import Record, convert

T = TypeVar("T")
#: What an errand may bring to a day. It has a `handover` by coming `after` another, and declares the rest.
TWISTS = ("rule", "handover", "news", "question", "obstacle")
# These name things in the one scenario, so all errands count them together.
_SHARED_COUNTERS = ("step", "moment")


class Taken(Invalid):
    """Other errands have claimed all that one could use. The day is then composed afresh."""


@dataclass(frozen=True)
class Plot:
    """An errand's function, with what is known of it before it is told."""

    tell: Callable[..., None]
    sites: Sequence[str]
    steps: int
    split: Split
    twists: Sequence[str]
    after: Sequence[Plot]

    @property
    def name(self) -> str:
        return self.tell.__name__.replace("_", "-")


def errand(
    *, sites: Sequence[str], steps: int, split: Split = "train", twists: Sequence[str] = (), after: Sequence[Plot] = ()
) -> Callable[[Callable[..., None]], Plot]:
    """Declare an errand: a function of an `Errand`, and of the `facts` of each errand that it comes `after`.

    `steps` is the fewest that its solution takes, unless it is blocked.
    """
    review_sites(sites)
    review_labels((), (), split, None)
    if convert(steps, int, "steps") < 1:
        raise Invalid("Give the fewest steps that its solution takes, as `mocksites check` counts them.", "steps")
    declarable = [one for one in TWISTS if one != "handover"]
    for twist in convert(twists, list[str], "twists"):
        if twist not in declarable:
            raise Invalid(unknown("twist", twist, declarable), "twists")
    if not isinstance(after, list | tuple) or not all(isinstance(one, Plot) for one in after):
        raise Invalid("List the errands themselves, as in after=[buy_supplies].", "after")
    for earlier in after:
        if earlier.split != split:
            raise Invalid(f"{earlier.name} is a {earlier.split} errand, so no {split} day has it.", "after")
        if "obstacle" in earlier.twists:
            raise Invalid(f"{earlier.name} may be blocked, and would then hand nothing over.", "after")

    def declare(tell: Callable[..., None]) -> Plot:
        if not takes(tell, 1 + len(after)):
            arguments = ", ".join(["errand", *(one.tell.__name__ for one in after)])
            raise Invalid(f"Write it as `def {tell.__name__}({arguments})`, and not as an `async` function.")
        return Plot(tell, sites, steps, split, (*twists, *(["handover"] if after else [])), after)

    return declare


class Day(Story):
    """The story of a whole day. `errands` are those told so far, and `rules` the sentences that bind them."""

    def __init__(self, variant: int, sites: Sequence[str], name: str = "") -> None:
        super().__init__(variant, sites, name)
        self.errands: list[Errand] = []
        self.rules: list[str] = []
        self._claimed: list[object] = [self.user]
        self._followed: dict[object, Any] = {}
        self._used_sites: set[str] = set()

    def _stage(self, name: str, add: Callable[[Record], Step]) -> Stage:
        stage = super()._stage(name, add)
        self._used_sites.add(stage.site)
        return stage

    def unclaimed(self, choices: Sequence[T]) -> list[T]:
        return [one for one in choices if one not in self._claimed]

    def claim(self, choices: Sequence[T]) -> T:
        """One of `choices` by chance, which no errand has or will get."""
        return self._take(choices, 1, self.random)[0]

    def _take(self, choices: Sequence[T], count: int, random: Random) -> list[T]:
        if len(free := self.unclaimed(choices)) < count:
            raise Taken(f"It claims {count} of {len(choices)} choices, of which {len(free)} are unclaimed.")
        self._claimed += (taken := random.sample(free, count))
        return taken


class Errand(Story):
    """What an errand's function is given: a story with chance of its own, told in its day's scenario.

    Its gates bar this errand alone. `facts` is what later errands are given, and a solution may add to it.
    `is_blocked` is true if it is the day's one errand that cannot be done.
    """

    def __init__(self, day: Day, plot: Plot, sites: Sequence[str], *, is_blocked: bool) -> None:
        super().__init__(day.variant, sites, plot.name)
        self.random = Random(day.random.getrandbits(64))
        self.scenario, self._allowed, self._optional = day.scenario, day._allowed, day._optional
        self.name = plot.name
        self.title = plot.name.replace("-", " ").capitalize()
        self.hint = ""
        self.facts = SimpleNamespace()
        self.is_blocked = is_blocked
        self._day = day
        self._plot = plot
        self._twists: set[str] = set()

    def _stage(self, name: str, add: Callable[[Record], Step]) -> Stage:
        stage = super()._stage(name, add)
        self._day._used_sites.add(stage.site)
        return stage

    def _next(self, counter: str) -> int:
        if counter == "moment":
            self._twists.add("news")
        return self._day._next(counter) if counter in _SHARED_COUNTERS else super()._next(counter)

    def unclaimed(self, choices: Sequence[T]) -> list[T]:
        return self._day.unclaimed(choices)

    @overload
    def claim(self, choices: Sequence[T]) -> T: ...
    @overload
    def claim(self, choices: Sequence[T], count: int) -> list[T]: ...
    def claim(self, choices: Sequence[T], count: int | None = None) -> T | list[T]:
        """As `pick`, but what it gives is this errand's alone: a person, a shelf, a date, a record."""
        taken = self._day._take(choices, 1 if count is None else count, self.random)
        return taken[0] if count is None else taken

    def cast(self, *roles: str) -> list[Person]:
        return [self.claim([person]) for person in super().cast(*roles)]

    def colleagues(self, count: int, *, besides: Sequence[Person] = ()) -> list[Person]:
        return self.claim([one for one in self.company.staff if one not in besides], count)

    def follow(self, rule: Callable[[Day], tuple[str, T]]) -> T:
        """Be bound by a standing rule. It gives a sentence and a value, and is called once a day."""
        self._twists.add("rule")
        if rule not in self._day._followed:
            sentence, self._day._followed[rule] = rule(self._day)
            self._day.rules.append(sentence)
        value: T = self._day._followed[rule]
        return value

    def user_knows(self, words: Sequence[str], reply: str) -> Record:
        """The user gives `reply` to a question with one of `words`. Gives the check that the agent asked it."""
        self._twists.add("question")
        user = self.scenario.setdefault("user", {})
        topic = f"{self.name}-{self._next('topic')}"
        user.setdefault("topics", []).append({"id": topic, "words": list(words), "reply": reply})
        return {"history": {"happened": {"action": ASK, "where": {"topic": topic}}}}

    def does(self, steps: Callable[[Desk], object]) -> None:
        """Add to the solution. Unlike with `solution`, what `steps` returns is no answer."""

        @self.solution()
        def solve(desk: Desk) -> None:
            steps(desk)

    def finish(self) -> None:
        """Called after the errand's function, for a subclass to add what all its errands end with."""

    def ask(self, *wordings: str, then: str = "") -> None:
        raise Invalid("An errand adds nothing to the instruction. Put its request where the agent will find it.")

    def allow(self, *entries: Record) -> None:
        if any("courtesies" in entry for entry in entries):
            raise Invalid("Courtesies hold for the whole day, so an errand cannot change them.")
        super().allow(*entries)

    def solution(
        self, *, misses: Mapping[Check, Mapping[str, Any]] | None = None, **arguments: Any
    ) -> Callable[[Solve], Solve]:
        if misses:
            raise Invalid("Each of `misses` would play the whole day again. Use `fails_if` or `fails_after`.")
        return super().solution(**arguments)

    def _check(self, name: str, check: Record, hint: str) -> Check:
        return super()._check(f"{self.title}: {name}", check, hint)


def earning(story: Story) -> list[Record]:
    """A story's checks that are no gates, as written."""
    return [one._written for one in story._checks if not (one._written.get("required") or one._written.get("harm"))]


def hand_in(told: Errand) -> None:
    """Make a told errand's checks one branch of its day's, with their near misses."""
    if not earning(told):
        raise Invalid(f"Say what the agent must get done in {told.name} with `expect`.")
    if not told._solutions:
        raise Invalid(f"Give {told.name} a solution, with `does` or `solution`.")
    unused = {*told._plot.twists} - {"handover", "obstacle", *told._twists}
    if unused and not told.is_blocked:
        raise Invalid(f"{told.name} lists {min(unused)!r} among its `twists`, and variant {told.variant} has none.")
    branch = {"separate": True, "all": [one._written for one in told._checks]}
    weight = sum(one.get("weight", 1) for one in earning(told))
    whole = told._day.expect(told.title, branch, told.hint, weight=weight)
    for source, target in (*((one, whole) for one in told._checks), (told.collateral, told._day.collateral)):
        target._misses += [replace(miss, name=f"{told.title}: {miss.name}") for miss in source._misses]
