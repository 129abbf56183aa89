"""Proving one variant of one task: that it can be solved, and that wrong runs fail."""

from __future__ import annotations

import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import httpx

from mocksites.client.client import Client, ClientError, World, http_options
from mocksites.episodes.browser.blocking import BlockingChromium
from mocksites.episodes.certify.canaries import Canaries
from mocksites.episodes.certify.files import file_mutants
from mocksites.episodes.certify.mutants import Mutator
from mocksites.episodes.certify.names import Names
from mocksites.episodes.certify.runs import Run, Runner
from mocksites.episodes.certify.side_acts import courtesies, stray_acts
from mocksites.episodes.certify.texts import TextMutator, stated_in, text_statements
from mocksites.episodes.certify.trials import Sightings, Trials
from mocksites.episodes.certify.tricks import leaves_of, right_answer, tricks
from mocksites.episodes.certify.weaknesses import weaknesses
from mocksites.episodes.folders import EpisodeFolder, EpisodeRecord
from mocksites.grading.verdicts import GradeRequest, failures, grade, nodes
from mocksites.kit.installed import installed_sites
from mocksites.tasks.catalogue import Family
from mocksites.tasks.task import COLLATERAL, NearMiss, Solution, Task, opens_tabs_only
from mocksites.world.archive import Archive
from mocksites.world.errors import Invalid, WorldError
from mocksites.world.limits import Limits
from mocksites.world.references import follow, follow_setup, split, split_baseline, substitute
from mocksites.world.values import Record

# Long enough for the events of any task that an agent is meant to finish.
_IDLE_SECONDS = 3_600
#: The variants whose answers a cheap trick remembers.
_REMEMBERED = range(6)


@dataclass
class Certificate:
    """`problems` is empty for a certified task. `steps` counts the solution's, and the rest what was tried.

    `warnings` are weaknesses that do not keep it from being certified.
    """

    task: str
    variant: int
    problems: list[str] = field(default_factory=list)
    steps: int = 0
    near_misses: int = 0
    mutants: int = 0
    seconds: float = 0.0
    tricks: int = 0
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Settings:
    """`timeout` is how long a solution may wait for a control. `screenshots` and traces are kept in `out`."""

    out: Path | None = None
    timeout: float = 15
    screenshots: bool = True


class Certification:
    def __init__(
        self, family: Family, variant: int, client: Client, chromium: BlockingChromium, settings: Settings
    ) -> None:
        self._family = family
        self._variant = variant
        self._client = client
        self._chromium = chromium
        self._settings = settings
        self._result = Certificate(family.id, variant)
        self._sightings = Sightings()
        self._kept_worlds = ExitStack()
        self._opened: World | None = None

    def certify(self) -> Certificate:
        started = time.monotonic()
        try:
            self._certify(self._family.build(self._variant))
        except WorldError as error:
            self._problem(str(error))
        except ClientError as error:
            # With no server, or the wrong token, every other task would fail alike.
            if error.status in (None, 401):
                raise
            self._problem(f"The server answered {error.status}: {error}")
        self._result.seconds = round(time.monotonic() - started, 1)
        return self._result

    def _problem(self, headline: str, *details: str) -> None:
        self._result.problems.append("\n".join([headline, *details]))

    def _certify(self, task: Task) -> None:
        body = task.world(self._variant)
        with self._create(body) as world:
            if self._do_nothing(world, body["start"]):
                self._try_tricks(task, world)
        self._result.warnings += weaknesses(task, self._variant)
        if task.solution is None:
            self._problem("It has no solution, so nothing shows that it can be done.")
            return
        canaries = Canaries(task)
        with self._create(canaries.planted(body)) as solved:
            canaries.plant_in(solved)
            run = self._run(solved, task.solution, "solution", canaries)
            self._result.steps = max(len(run.steps) - 2, 0)
            if not self._solution_passes(task, solved, run, canaries.event):
                return
            self._check_needs(task, run.needs)
            checks = self._mutate(task, solved, run)
            with self._kept_worlds:
                for miss in task.near_misses:
                    self._try_near_miss(task, miss, solved, run)
        for name in self._sightings.never_failed(checks):
            self._problem(f"The check {name!r} never failed, so it may be unable to.", "Add a near miss that fails it.")
        if not task.near_misses:
            self._problem("It has no near miss, so nothing shows that a plausible mistake fails.")

    def _create(self, body: Record) -> World:
        try:
            return self._client.create(body, labels={"check": self._family.id})
        except ClientError as error:
            if error.status not in (413, 422):
                raise
            raise self._family.locate_refusal(Invalid(error.detail, error.path, unknown=error.unknown)) from None

    def _do_nothing(self, world: World, tabs: list[Record]) -> bool:
        """Whether that scores nothing."""
        verdicts = [world.grade()]
        # An idle agent still has its tabs open, which sets off events and starts a real clock.
        _open_tabs(world, tabs)
        verdicts.append(world.grade())
        world.advance(_IDLE_SECONDS)
        verdicts.append(world.grade())
        for verdict in verdicts:
            self._sightings.note(verdict["checks"])
        for name in dict.fromkeys(name for verdict in verdicts for name in verdict.get("violations", ())):
            self._problem(f"Doing nothing violates {name!r}.", "A harm says what must not be done. Use `required`.")
        if best := max(verdicts, key=lambda verdict: verdict["score"])["score"]:
            met = [
                node for one in verdicts for node in nodes(one["checks"]) if node["passed"] and "children" not in node
            ]
            names = dict.fromkeys(node["name"] for node in met if not node["required"])
            advice = "Make a check that holds from the start `required`, and add one that takes work."
            self._problem(f"Doing nothing scores {best:.2g}.", *(f"Met: {name}" for name in names), advice)
        return not best

    def _try_tricks(self, task: Task, idle: World) -> None:
        own = right_answer(task)
        others = [right_answer(other) for other in self._other_variants(task)] if own is not None else []
        for trick in tricks(own, others):
            self._result.tricks += 1
            verdict = idle.grade(trick.answer)
            if verdict["status"] == "passed" or (verdict["score"] and not trick.may_earn):
                self._problem(f"{trick.name} scores {verdict['score']:.2g} with no work done.", trick.advice)

    def _other_variants(self, task: Task) -> list[Task]:
        """Some of the family's other tasks. A file that is one task whatever the variant has none."""
        built = [self._family.build(variant) for variant in _REMEMBERED if variant != self._variant]
        return [other for other in built if other.world(0) != task.world(0)]

    def _stated_elsewhere(self, task: Task) -> dict[str, list[Any]]:
        """By a check's name, the texts that other variants want stated, where this one lists no rivals."""
        if all("among" in statement for statement in text_statements(task.expect)):
            return {}
        return stated_in(leaf for other in self._other_variants(task) for leaf in leaves_of(other.expect))

    def _folder(self, name: str) -> EpisodeFolder | None:
        out = self._settings.out
        return EpisodeFolder.of(out, self._family.id, self._variant, name) if out else None

    def _album(self, name: str) -> EpisodeFolder | None:
        """Where a run's screenshots and trace go, if they are kept."""
        return self._folder(name) if self._settings.screenshots else None

    def _run(self, world: World, solution: Solution, name: str, canaries: Canaries | None = None) -> Run:
        timeout, folder = self._settings.timeout, self._album(name)
        return Runner(self._chromium, world, timeout=timeout, folder=folder, canaries=canaries).run(solution)

    def _grade(self, task: Task, world: World, run: Run, name: str, *, fails: str | None = None) -> Record:
        """Grade a run, and keep it. Nothing here can score an `external` check, so each goes as the run intends."""
        verdict = world.grade(run.answer, url=run.url)
        outside = [node for node in nodes(verdict["checks"]) if node["kind"] == "external"]
        scores = {
            node.get("id") or node["name"]: float(fails not in (node["name"], node.get("id", ""))) for node in outside
        }
        if scores:
            verdict = world.grade(run.answer, url=run.url, scores=scores)
        self._sightings.note(verdict["checks"])
        if folder := self._folder(name):
            record = EpisodeRecord(
                task=self._family.id,
                variant=self._variant,
                role="near-miss" if fails else "solution",
                name=name,
                instruction=task.instruction.strip(),
                tags=list(task.tags),
                sites=task.sites,
                split=task.split,
                difficulty=task.difficulty,
                steps=run.steps,
                answer=run.answer,
                url=run.url,
                scores=scores,
                events=task.awaited_events,
                error=self._explain(run.error) if run.error else None,
            )
            if not self._album(name):
                folder.start()
            folder.finish(record, verdict, world.export())
        return verdict

    def _explain(self, error: Exception) -> str:
        lines = str(self._family.locate(error)).splitlines()
        callers = [line for line in lines[12:] if line.startswith("called from")]
        return "\n".join(line[:300] for line in lines[:12] + callers)

    def _evidence(self, run: Run, name: str) -> list[str]:
        folder = self._album(name)
        pictures = [step.screenshot for step in run.steps if step.screenshot]
        advice = f"For screenshots, {'leave out --no-screenshots' if self._settings.out else 'add --out DIR'}."
        picture = f"Screenshot: {folder.path / pictures[-1]}" if folder and pictures else advice
        return [f"Last page: {run.url}", picture]

    def _solution_passes(self, task: Task, world: World, run: Run, canary: str) -> bool:
        verdict = self._grade(task, world, run, "solution")
        for problem in run.problems:
            self._problem(problem)
        if run.error:
            cause = [self._explain(run.error), *(f"Not met yet: {line}" for line in failures(verdict)[:3])]
            self._problem("The solution stopped.", *cause, *self._evidence(run, "solution"))
            return False
        if verdict["status"] != "passed" or verdict["faults"]:
            headline = f"The solution's verdict is {verdict['status']}, with score {verdict['score']:.2g}."
            self._problem(headline, *failures(verdict), *self._evidence(run, "solution"))
        self._check_script_ran(task, world, canary)
        return bool(verdict["status"] == "passed")

    def _check_needs(self, task: Task, used: set[str]) -> None:
        if used == set(task.needs):
            return
        took, listed = " and ".join(sorted(used)) or "only mouse and keyboard", ", ".join(sorted(used))
        mismatch = f"The solution took {took}, and `needs` says otherwise. Make it [{listed}]."
        # Saying nothing was right for a task that is older than `needs`.
        (self._result.problems if task.needs else self._result.warnings).append(mismatch)

    def _check_script_ran(self, task: Task, world: World, canary: str) -> None:
        for event in world.events():
            is_called_off = event["code"] == "called_off"
            if not (event["fired"] or is_called_off or event["id"] in (canary, *task.optional_events)):
                advice = event["reason"] or "Let the solution wait for it, or list it in `optional_events`."
                self._problem(f"The event {event['id']!r} never fired for the solution.", advice)
        entries = [entry for entry in world.journal() if entry["args"].get("stage") != "started"]
        met = {entry["name"] if entry["kind"] == "disturbance" else entry.get("event") for entry in entries}
        for name in task.ids("rules", "faults"):
            if name not in met and name not in task.optional_events:
                self._problem(f"The solution never met {name!r}.", "Mend it, or list it in `optional_events`.")

    def _mutate(self, task: Task, world: World, run: Run) -> Record:
        """Try the mutants, and give the solution's checks."""
        live = world.grade(run.answer, url=run.url)
        limits = Limits.from_environment()
        episode = (
            Archive.unpack(world.export(), limits).episode(installed_sites(), limits).until(live["provenance"]["seq"])
        )
        if grade(episode, {"answer": run.answer, "url": run.url}, live["provenance"]["graded_by"]) != live:
            self._problem("Its export regrades to another verdict. Is the server of this release?")
        outside = [node for node in nodes(live["checks"]) if node["kind"] == "external"]
        request = GradeRequest(run.answer, run.url, scores={node.get("id") or node["name"]: 1 for node in outside})
        trials = Trials(episode, request, self._sightings)
        for name in Names(episode).unknown_in(trials.solved.expectations, task.scenario):
            self._problem(f"No record or action has a name that the task uses. {name}")
        texts = TextMutator(trials, self._stated_elsewhere(task))
        of_records, of_files = Mutator(trials, task.sites).mutants(), file_mutants(trials, texts)
        sides = chain(stray_acts(trials, task.sites), courtesies(trials, task.sites))
        for mutant in chain(of_records, texts.mutants(), of_files, sides):
            self._result.mutants += 1
            if mutant.problem:
                self._problem(mutant.problem, mutant.advice)
        return live["checks"]

    def _with_tabs_open(self, task: Task) -> World:
        """A world in which the agent has only opened its tabs. If nothing in it waits for the clock, a fork will do."""
        if self._opened is None:
            world = self._create(body := task.world(self._variant))
            _open_tabs(world, body["start"])
            if any(event["due"] for event in world.events()):
                return world
            self._opened = self._kept_worlds.enter_context(world)
        return self._opened.fork()[0]

    def _try_near_miss(self, task: Task, miss: NearMiss, solved: World, solution: Run) -> None:
        name = f"near miss: {miss.name}"
        self._result.near_misses += 1
        if miss.run is None:
            run = Run(solution.steps, solution.answer if miss.answer is None else miss.answer, solution.url)
            if (folder := self._album(name)) and (source := self._album("solution")):
                folder.start(like=source)
            with solved.fork()[0] as world:
                _act(world, miss, run)
                verdict = self._grade(task, world, run, name, fails=miss.fails)
        else:
            # Only its screenshots would take a browser.
            is_idle = miss.run is opens_tabs_only and not self._album(name)
            with self._with_tabs_open(task) if is_idle else self._create(task.world(self._variant)) as world:
                run = Run() if is_idle else self._run(world, miss.run, name)
                run.answer = run.answer if miss.answer is None else miss.answer
                _act(world, miss, run)
                verdict = self._grade(task, world, run, name, fails=miss.fails)
        failed = [node for node in nodes(verdict["checks"]) if not node["passed"]]
        names = [key for node in failed for key in (node["name"], node.get("id"))]
        if run.error:
            self._problem(f"The near miss {miss.name!r} stopped.", self._explain(run.error), *self._evidence(run, name))
        elif verdict["status"] != "failed":
            self._problem(f"The near miss {miss.name!r} is graded {verdict['status']}.", *self._evidence(run, name))
        elif miss.fails not in names + [COLLATERAL] * bool(verdict["collateral"]):
            self._problem(f"The near miss {miss.name!r} does not fail on {miss.fails!r}, but on:", *failures(verdict))
        for fault in verdict["faults"]:
            self._problem(f"The near miss {miss.name!r} met a server fault: {fault['name']}: {fault['error']}")


def _open_tabs(world: World, tabs: list[Record]) -> None:
    """Ask for each tab's page, as a browser would at the start."""
    for tab in tabs:
        address = world.direct_url(tab["site"], tab.get("path", "/"))
        httpx.get(address, timeout=120, follow_redirects=True, **http_options(address))


def _act(world: World, miss: NearMiss, run: Run) -> None:
    """Do a near miss's `acts` as the agent. One that cannot be done cuts the run short."""

    def look_up(reference: str) -> Any:
        if split(reference)[0] == "setup":
            return follow_setup(next(one["result"] for one in world.journal() if one["name"] == "results"), reference)
        site, rest = split_baseline(split(reference)[1], world.urls)
        return follow(world.state(site)["data"], rest, reference)

    try:
        for call in miss.acts:
            world.act(call["action"], substitute(call.get("args", {}), look_up), actor="agent", user=call.get("user"))
    except (ClientError, WorldError) as error:
        run.error = error
