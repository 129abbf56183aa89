"""An episode from the side that holds the token: its fresh world, the record of its steps, and its verdict."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from mocksites.client.client import Client, ClientError, World
from mocksites.episodes.browser.chromium import NoBrowser
from mocksites.episodes.env.actions import as_data, describe, read_action
from mocksites.episodes.env.blocking import Env
from mocksites.episodes.env.episode import EnvError, Observation
from mocksites.episodes.folders import EpisodeFolder, EpisodeRecord, Step, Usage
from mocksites.episodes.outages import Outage
from mocksites.episodes.run.messages import Ended
from mocksites.episodes.run.plans import Plan
from mocksites.grading.verdicts import incidents_under
from mocksites.tasks.catalogue import Family
from mocksites.tasks.task import Task
from mocksites.world.errors import Invalid
from mocksites.world.values import Record

_HANDS_OFF = ("wait ", "ask_user ", "end")


def name_of(repeat: int, attempt: int) -> str:
    return f"attempt {attempt}" if repeat == 1 else f"repeat {repeat} attempt {attempt}"


class Setting:
    """What one agent's episodes share. `observe` is what it sees, if it is an agent of actions."""

    def __init__(self, client: Client, plan: Plan, observe: Sequence[str] | None) -> None:
        self.client, self.plan, self.observe = client, plan, observe
        # It starts no browser until it is used. The steps are counted elsewhere, and each is pictured.
        try:
            self.env = Env(
                client,
                observe={"screenshot", *(observe or ())},
                viewport=plan.viewport,
                tick=plan.step_seconds if plan.clock == "manual" else None,
                max_steps=plan.max_hard_steps + 1,
                rewards="final",
            )
        except ValueError as error:
            raise Outage(str(error), is_lasting=True) from None

    @contextmanager
    def episode(
        self, family: Family, variant: int, folder: EpisodeFolder, *, repeat: int, attempt: int, hints: list[str]
    ) -> Iterator[Episode]:
        """Its world is deleted afterwards. An Outage is noted in `folder`, in place of a verdict."""
        task = family.build(variant)
        record = EpisodeRecord(
            task=family.id,
            variant=variant,
            role="agent",
            name=name_of(repeat, attempt),
            instruction=task.instruction.strip(),
            tags=list(task.tags),
            sites=task.sites,
            split=task.split,
            difficulty=task.difficulty,
            events=task.awaited_events,
            attempt=attempt,
            hints=hints,
            repeat=repeat,
        )
        with (
            self._create(family, task, variant) as world,
            tempfile.TemporaryDirectory(prefix="mocksites-run-") as files,
        ):
            folder.start()
            world.fill_folder(files)
            try:
                yield Episode(self, world, record, folder, Path(files))
            except Outage as outage:
                folder.outage.write_text(f"{outage}\n", encoding="utf-8")
                raise

    def close(self) -> None:
        self.env.close()

    def _create(self, family: Family, task: Task, variant: int) -> World:
        try:
            return self.client.create(task.world(variant, self.plan.harness), labels={"run": family.id})
        except ClientError as error:
            if error.status not in (413, 422):
                raise
            if task.is_laid_over(error.path or ""):
                raise Invalid(error.detail, "--disturb") from None
            raise family.locate_refusal(Invalid(error.detail, error.path, unknown=error.unknown)) from None


@dataclass
class Episode:
    """`files` is the agent's folder."""

    _setting: Setting
    world: World
    record: EpisodeRecord
    folder: EpisodeFolder
    files: Path
    _is_elsewhere: bool = False
    _observation: dict[str, Any] | None = None
    _has_just_acted: bool = False

    @property
    def plan(self) -> Plan:
        return self._setting.plan.for_task(self.record.difficulty)

    @property
    def observe(self) -> Sequence[str] | None:
        return self._setting.observe

    def look(self) -> dict[str, Any]:
        """The latest observation. The first opens a browser."""
        if self._observation is None:
            with _browser_failing():
                self._take_in(self._setting.env._join(self.world, self.files), Step("start"))
        assert self._observation
        return self._observation

    def act(self, action: Any, note: str = "") -> dict[str, Any]:
        self.look()
        with _browser_failing():
            observation = self._setting.env.step(action)[0]
        self._take_in(observation, _step_of(action, note, observation["error"]))
        return self.look()

    def _take_in(self, observation: Observation, step: Step) -> None:
        step.url = observation["url"]
        self.keep(step, observation["screenshot"])
        self._observation, self._has_just_acted = dict(observation), True
        if "screenshot" not in (self.observe or ()):
            del self._observation["screenshot"]

    def keep(self, step: Step, picture: bytes | None) -> None:
        steps = self.record.steps
        if steps and step.action == "start":
            return
        self._has_just_acted = False
        # Pages that were visited while our tab stood still were visited in a browser of the agent's own.
        if steps and step.action.startswith(_HANDS_OFF) and step.url == steps[-1].url:
            entries = self.world.journal(after=steps[-1].seq or 0)
            self._is_elsewhere |= any((entry["kind"], entry.get("via")) == ("visit", "page") for entry in entries)
        else:
            self._is_elsewhere = False
        step.seq = self.world.seq
        if picture and not self._is_elsewhere:
            step.screenshot = self.folder.add_screenshot(len(steps), picture)
        steps.append(step)

    def spend(self, usage: Usage) -> None:
        self.record.usage = (self.record.usage or Usage()) + usage

    def finish(self, ended: Ended) -> None:
        record = self.record
        record.answer, record.ending, record.error = ended.answer, ended.ending, ended.error
        if self._has_just_acted:
            last, places = record.steps[-1], {urlsplit(url).netloc for url in self.world.urls.values()}
            record.steps.append(Step("end", last.url, last.screenshot, self.world.seq))
            # As in an `Env`, a tab that shows no site leaves it to the journal.
            self._is_elsewhere |= urlsplit(last.url).netloc not in places
        elif not record.steps:
            record.steps.append(Step("end", seq=self.world.seq))
            self._is_elsewhere = True
        # The last screenshot of a killed agent may be of a page that it had left. The journal knows better.
        is_known = record.steps and record.steps[-1].action == "end" and not self._is_elsewhere
        record.url = record.steps[-1].url if is_known else None
        verdict, export = self._grade(), self.world.export()
        if verdict["status"] == "failed" and (faults := list(incidents_under("faults", verdict))):
            self.folder.export.write_bytes(export)
            raise Outage(f"The server failed, which may be why the agent did: {faults[0]}")
        self.folder.finish(record, verdict, export)

    def _grade(self) -> Record:
        record = self.record
        try:
            return self.world.grade(record.answer, url=record.url)
        except ClientError as error:
            if error.status not in (400, 413, 422) or record.answer is None:
                raise
            record.answer, record.error = None, f"Its answer could not be graded: {error}"
            return self.world.grade(url=record.url)


def _step_of(given: Any, note: str, error: str | None) -> Step:
    try:
        action = read_action(given)
    except Invalid:
        return Step("malformed", note=note, error=error)
    return Step(describe(action), note=note, error=error, taken=as_data(action))


@contextmanager
def _browser_failing() -> Iterator[None]:
    try:
        yield
    except (EnvError, NoBrowser) as error:
        raise Outage(str(error), is_lasting=isinstance(error, NoBrowser)) from None
