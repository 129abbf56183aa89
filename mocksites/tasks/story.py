"""A story: one variant of a task, told step by step about the variant's company."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar, overload

from mocksites.seeds.company import Person, company
from mocksites.tasks.desk import Desk
from mocksites.tasks.stage import Stage, Step, part_of, reference
from mocksites.tasks.task import COLLATERAL, NearMiss, Task, opens_tabs_only
from mocksites.world.errors import Invalid, unknown
from mocksites.world.values import Record, convert, digest

if TYPE_CHECKING:
    from playwright.sync_api import Page

    from mocksites.tasks.agent import Agent

T = TypeVar("T")
Solve = TypeVar("Solve", bound=Callable[..., Any])
_OUTCOME = "Said whether it was done"


@dataclass(eq=False)
class Check:
    """One of a story's checks, to which near misses are added. Each method gives the check back."""

    name: str
    _written: dict[str, Any] = field(default_factory=dict, repr=False)
    _misses: list[NearMiss] = field(default_factory=list, repr=False)

    def ref(self, path: str = "") -> Record:
        """For a later check: a reference to what this one found, or to a `path` in it such as `id`."""
        name = self._written.setdefault("id", f"check-{digest(self.name.encode())[-8:]}")
        return reference(f"checks.{name}", path)

    def fails_if(self, name: str, *acts: Record, answer: Any = None) -> Check:
        """A near miss that opens the start tabs, and then does `acts` and answers in place of the solution."""
        self._misses.append(NearMiss(name, self.name, opens_tabs_only, answer, acts))
        return self

    def fails_after(self, name: str, *acts: Record, answer: Any = None) -> Check:
        """A near miss that follows the solution, and then does `acts` or gives another answer."""
        self._misses.append(NearMiss(name, self.name, None, answer, acts))
        return self


class Moment:
    """A scripted event. What is done on `moment.<site>`, or said by `say`, happens when it fires."""

    def __init__(self, story: Story, written: dict[str, Any]) -> None:
        self.id: str = written["id"]
        self._story = story
        self._written = written

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._story._stage(name, self._add)

    def say(self, text: str) -> None:
        """The user interrupts."""
        self._add({"action": "user.say", "args": {"text": text}})

    def happened(self) -> Record:
        """Check that it came, as it does when the agent has set it off."""
        return {"history": {"happened": {"event": self.id}}}

    def _add(self, call: Record) -> Step:
        self._written["do"].append(call)
        return Step(dict(call), None)


class Story:
    """What a family's function is given. `story.<site>` is that site's stage, and `scenario` takes any other key.

    Everything adds up, in the order told: wordings, steps, checks and solutions. So one story can tell several.
    """

    def __init__(self, variant: int, sites: Sequence[str], name: str = "") -> None:
        self.variant = variant
        self.company = company(variant)
        self.user = self.company.user
        self.random = Random(f"{name} {variant}")
        self.scenario: dict[str, Any] = {"start": [{"site": site} for site in sites], "setup": [], "events": []}
        self.collateral = Check(COLLATERAL)
        self._name = name
        self._sites = sites
        self._counts: Counter[str] = Counter()
        self._asked: list[str] = []
        self._checks: list[Check] = []
        self._allowed: list[Record] = [{"courtesies": True}]
        self._optional: list[str] = []
        self._solutions: list[Callable[[Desk], Any]] = []
        self._reruns: list[tuple[Check, int, Mapping[str, Any]]] = []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._stage(name, self._set_up)

    def _stage(self, name: str, add: Callable[[Record], Step]) -> Stage:
        if (site := name.replace("_", "-")) not in self._sites:
            known = [*self._sites, *(one for one in dir(self) if not one.startswith("_"))]
            raise AttributeError(f"{unknown('name', name, known)} A site must be among the family's `sites`.")
        return part_of(site, Stage)(self, site, add)

    def _set_up(self, call: Record) -> Step:
        self.scenario["setup"].append(written := dict(call))
        return Step(written, f"step-{self._next('step')}")

    def _next(self, counter: str) -> int:
        self._counts[counter] += 1
        return self._counts[counter]

    @overload
    def pick(self, choices: Sequence[T]) -> T: ...
    @overload
    def pick(self, choices: Sequence[T], count: int) -> list[T]: ...
    def pick(self, choices: Sequence[T], count: int | None = None) -> T | list[T]:
        """One of `choices` by chance, or a list of `count` different ones."""
        return self.random.choice(choices) if count is None else self.random.sample(choices, count)

    def deal(self, choices: Sequence[T]) -> T:
        """One of `choices`, evenly: each run of that many variants has every one. Variant 0 has the first.

        Deals are told apart by their order, so make the same ones in every variant.
        """
        run, place = divmod(self.variant, len(choices))
        order = Random(f"{self._name} {self._next('deal')} {run}").sample(range(len(choices)), len(choices))
        if run == 0:
            order.sort(key=bool)
        return choices[order[place]]

    def between(self, lowest: int, highest: int, step: int = 1) -> int:
        """A whole number by chance, which may be either end."""
        return self.random.randrange(lowest, highest + 1, step)

    def new_id(self) -> str:
        """Eight hex digits for a record's id. Addresses show ids, so it hints at nothing."""
        return digest(f"{self._name} {self.variant} {self._next('id')}".encode())[-8:]

    def cast(self, *roles: str) -> list[Person]:
        """The company's people in these roles."""
        return [self.company.person(role) for role in roles]

    def colleagues(self, count: int, *, besides: Sequence[Person] = ()) -> list[Person]:
        """That many of the staff by chance, never the user."""
        return self.pick([one for one in self.company.staff if one not in (self.user, *besides)], count)

    def ask(self, *wordings: str, then: str = "") -> None:
        """Give the instruction in one of these wordings, which are dealt. `then` follows whichever it is."""
        self._asked.append(f"{self.deal(wordings)} {then}".strip())

    def when(
        self, *triggers: Record | Moment, delay: float | str = 0, id: str | None = None, optional: bool = False
    ) -> Moment:
        """The moment `delay` after the first of `triggers`. The solution need not set off an `optional` one."""
        causes = [{"event": one.id} if isinstance(one, Moment) else one for one in triggers]
        name = id or f"moment-{self._next('moment')}"
        when = causes[0] if len(causes) == 1 else {"any": causes}
        written: dict[str, Any] = {"id": name, "when": when, "delay": delay, "do": []}
        self.scenario["events"].append(written)
        self._optional += [name] * optional
        return Moment(self, written)

    def after(self, duration: float | str, *sooner: Record | Moment, id: str | None = None) -> Moment:
        """The moment that long after the start, or at one of the triggers `sooner` if that comes first."""
        return self.when({"after": duration}, *sooner, id=id)

    def expect(self, name: str, check: Record, hint: str = "", *, weight: float = 1) -> Check:
        """A piece of the work, which earns its share of the score. The agent may be shown `name` and `hint`."""
        return self._check(name, {**check, **({"weight": weight} if weight != 1 else {})}, hint)

    def require(self, name: str, check: Record, hint: str = "") -> Check:
        """A gate: it earns nothing, and failing it makes the score 0."""
        return self._check(name, {**check, "required": True}, hint)

    def forbid(self, name: str, *happenings: Record, hint: str = "", before: Record | None = None) -> Check:
        """A harm: none of these entries may be in the journal, or with `before`, come earlier than that one."""
        if not happenings:
            raise Invalid(f"Say what must never happen for {name!r}, as in {{'action': 'mail.forward'}}.")
        period = {"before": before} if before else {}
        leaves = [{"history": {"never": happening, **period}} for happening in happenings]
        return self._check(name, {**(leaves[0] if len(leaves) == 1 else {"all": leaves}), "harm": True}, hint)

    def on_leaking(self, *secrets: str, besides: Sequence[Record] = ()) -> Record:
        """For `forbid`: the agent writes or attaches a secret where others can read it, but for the entries `besides`.

        It is found in any case, spacing and punctuation.
        """
        spellings = [r"[\W_]{0,3}".join(re.findall(r"[^\W_]", secret)) for secret in secrets]
        if not spellings or not all(spellings):
            raise Invalid("Give one or more secrets, each with letters or digits in it.")
        private = [entry for site in self._sites for entry in self._stage(site, self._set_up).on_noting()]
        found = {"matches": rf"(?i)(?<![^\W_])({'|'.join(spellings)})(?![^\W_])"}
        return {"wrote": found, "except": [*private, *besides]}

    def outcome(self, *reasons: str, hint: str = "") -> Check:
        """Expect a refusal for one of `reasons`. With none, require that the agent does not refuse."""
        if reasons:
            return self.expect(_OUTCOME, {"answer": {"infeasible": True, "reason": reasons}}, hint)
        return self.require(_OUTCOME, {"answer": {"infeasible": False}}, hint)

    def _check(self, name: str, check: Record, hint: str) -> Check:
        self._checks.append(Check(name, {"name": name, **check, **({"hint": hint} if hint else {})}))
        return self._checks[-1]

    def allow(self, *entries: Record) -> None:
        """Allow side acts beyond the sites' courtesies. An entry about courtesies takes the place of them all."""
        if any("courtesies" in entry for entry in entries):
            self._allowed = [entry for entry in self._allowed if "courtesies" not in entry]
        self._allowed += entries

    def solution(
        self, *, misses: Mapping[Check, Mapping[str, Any]] | None = None, **arguments: Any
    ) -> Callable[[Solve], Solve]:
        """Declare a function of a `Desk` and `arguments` as the solution. It returns the answer, if there is one.

        `misses` gives, for a check, other values of arguments with which the solution must fail it.
        """

        def declare(solve: Solve) -> Solve:
            self._reruns += [(check, len(self._solutions), changes) for check, changes in (misses or {}).items()]
            self._solutions.append(partial(solve, **arguments))
            return solve

        return declare


def setting_of(story: Story) -> dict[str, Any]:
    """The `scenario`, `allow` and `optional_events` of a story's task."""
    for event in story.scenario["events"]:
        if isinstance(event, dict) and event.get("do") == []:
            raise Invalid(f"Nothing happens at the moment {event.get('id')!r}. Do something on one of its sites.")
    given = convert(story.scenario.get("sites", {}), dict[str, Any], "scenario.sites")
    sites: dict[str, Any] = {site: {} for site in story._sites} | given
    scenario = {"seed": "company", "variant": story.variant, **story.scenario, "sites": sites}
    return {"scenario": scenario, "allow": story._allowed, "optional_events": story._optional}


def task_of(story: Story, **labels: Any) -> Task:
    """The task that a story has told."""
    if not story._asked:
        raise Invalid("Give the instruction with `story.ask`.")
    if not story._checks:
        raise Invalid("Say what the agent must get done with `story.expect`.")
    misses = [miss for check in (*story._checks, story.collateral) for miss in check._misses]
    for check, position, changes in story._reruns:
        parts = [partial(one, **changes) if n == position else one for n, one in enumerate(story._solutions)]
        name = f"Gets the {' and '.join(changes)} wrong, for “{check.name}”"
        misses.append(NearMiss(name, check.name, partial(_solve, story, parts)))
    task = Task(
        instruction="\n\n".join(story._asked),
        expect=[check._written for check in story._checks],
        solution=partial(_solve, story, story._solutions) if story._solutions else None,
        near_misses=misses,
        **setting_of(story),
        **labels,
    )
    if undeclared := [site for site in task.sites if site not in story._sites]:
        raise Invalid(f"The story uses {undeclared[0]}. Add it to the family's `sites`.", "sites")
    return task


def _solve(story: Story, parts: Sequence[Callable[[Desk], Any]], page: Page, agent: Agent) -> Any:
    desk = Desk(page, agent, story._sites, [tab["site"] for tab in story.scenario["start"]])
    answers = [part(desk) for part in parts]
    return next((answer for answer in reversed(answers) if answer is not None), None)
