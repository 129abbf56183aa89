"""Finding and loading tasks: those that ship with mocksites, and those in a user's folders."""

from __future__ import annotations

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType

from mocksites.client.shapes import TaskInfo
from mocksites.store.cache import Cache
from mocksites.tasks.composing import DayFamily
from mocksites.tasks.declaring import StoryFamily
from mocksites.tasks.locating import located
from mocksites.tasks.review import review, takes
from mocksites.tasks.task import Task
from mocksites.tasks.written import read_task
from mocksites.tasks.written_story import Labels, labels_of, told
from mocksites.world.datafiles import read_data_file
from mocksites.world.errors import Invalid, Missing, unknown
from mocksites.world.recipes import SEEDING
from mocksites.world.scenario import OPEN_VARIANT
from mocksites.world.values import encode

SHIPPED = Path(__file__).parent.parent / "fixtures" / "tasks"
VARIABLE = "MOCKSITES_TASKS"
_SUFFIXES = (".py", ".yaml", ".yml", ".json")
# Anybody can read the data of the open variant, so a shipped family makes that one from other data.
_INSTEAD_OF_OPEN = 1_000_000_007
# A solution may hold on to whole seeds, so few tasks are kept with theirs. Without, a task is as large as it looks.
_WHOLE = Cache[Task](16)
_UNSOLVED = Cache[Task](16 * 2**20)


@dataclass
class Family:
    """A task file. Its id is its path in the folder, without the suffix and with `-` for `_`.

    With an `errand`, it is that one of a family of days, alone.
    """

    id: str
    path: Path
    root: Path
    errand: str = ""
    _key: object = field(default_factory=object, repr=False, compare=False)

    @property
    def is_shipped(self) -> bool:
        return self.root == SHIPPED

    def build(self, variant: int = 0) -> Task:
        """The task for `variant`. Raises Invalid, with `file:line` as its place, for any mistake in the file."""
        with SEEDING:
            return _WHOLE.get((self._key, variant)) or _WHOLE.put((self._key, variant), self._build(variant), 1)

    def unsolved(self, variant: int = 0) -> Task:
        """As `build`, but without the solution and near misses, for which a server has no use."""
        if task := _UNSOLVED.get(key := (self._key, variant)):
            return task
        with SEEDING:
            # The tests review the shipped families, and a world checks its own scenario and expectations anyway.
            task = _UNSOLVED.get(key) or self._build(variant, reviewed=not self.is_shipped)
            task = replace(task, solution=None, near_misses=())
            return _UNSOLVED.put(key, task, 5_000 + 5 * len(encode([task.scenario, task.expect, task.allow])))

    def describe(self) -> TaskInfo:
        """What tasks are selected by. A story declares it, and any other family is built to find it out."""
        info: TaskInfo = {"id": self.id, "sites": [], "tags": [], "needs": [], "split": None, "difficulty": None}
        try:
            known = self._declared() or self.unsolved()
        except Invalid as error:
            return {**info, "error": str(error)}
        info.update({"sites": list(known.sites), "tags": list(known.tags), "needs": list(known.needs)})
        return {**info, "split": known.split, "difficulty": known.difficulty}

    def errands(self, name: str) -> list[Family]:
        """The errands of its pool that `name` gives, each as a family of its own."""
        if not isinstance(story := self._declared(), DayFamily):
            raise Missing(f"{self.id} is no family of days, so it has no errands to name after the colon.")
        return [Family(f"{self.id}:{one.name}", self.path, self.root, one.name) for one in story.pool.named(name)]

    def _story(self, module: ModuleType) -> StoryFamily | None:
        story = _story_in(module)
        return story.alone(story.pool.errands[self.errand]) if self.errand and isinstance(story, DayFamily) else story

    def _declared(self) -> StoryFamily | Labels | None:
        file = None if self.path.suffix == ".py" else read_data_file(self.path)
        try:
            with SEEDING:
                return labels_of(file.value) if file else self._story(self._module())
        except Exception as error:  # Importing it runs the user's code.
            raise self.locate(error) from error

    def _build(self, variant: int, *, reviewed: bool = True) -> Task:
        file = None if self.path.suffix == ".py" else read_data_file(self.path)
        try:
            task = self._read(file.value, variant) if file else self._call(variant)
            if reviewed:
                review(task)
        except Exception as error:  # A family is the user's code, and can fail in any way.
            raise self.locate(error) from error
        return task

    def _read(self, value: object, variant: int) -> Task:
        if isinstance(value, dict) and (labels := labels_of(value)):
            value = told(value, labels, variant, self.path.stem)
        return read_task(value, self.path.parent)

    def _module(self) -> ModuleType:
        package = f"mocksites_tasks_{hashlib.sha256(bytes(self.root)).hexdigest()[:12]}"
        if self.is_shipped:
            package = "mocksites.fixtures.tasks"
        elif package not in sys.modules:
            # A package of its own lets a folder's tasks share steps by relative import, and clash with nothing.
            sys.modules[package] = ModuleType(package)
            sys.modules[package].__path__ = [str(self.root)]
        invalidate_caches()
        return import_module(".".join([package, *self.path.relative_to(self.root).with_suffix("").parts]))

    def _call(self, variant: int) -> Task:
        if story := self._story(module := self._module()):
            return story(variant)
        if not callable(make := getattr(module, "task", None)):
            raise Invalid("A family defines `task(variant)` or a `@family`. Start the name of any other file with '_'.")
        if not takes(make, 1):
            raise Invalid("Write it as `def task(variant)`, even if every variant is the same.", "task")
        is_moved = self.is_shipped and variant == OPEN_VARIANT
        if not isinstance(task := make(_INSTEAD_OF_OPEN if is_moved else variant), Task):
            raise Invalid(f"`task(variant)` must return a Task, not {type(task).__name__}.", "task")
        return _seeded_by(task, _INSTEAD_OF_OPEN) if is_moved else task

    def locate(self, error: Exception) -> Invalid:
        """`error` with the file and line that caused it as its place."""
        return located(error, self.path, self.root)

    def locate_refusal(self, error: Invalid) -> Invalid:
        """As `locate`, for a fault that `POST /worlds` found, whose body has the scenario's keys at the top."""
        is_brief = re.match(r"expect|allow|pass_above|instruction", error.path)
        return self.locate(error.under("" if is_brief else "scenario"))


def _story_in(module: ModuleType) -> StoryFamily | None:
    """The family that a module declares. One that it imports, to tell it within its own, does not count."""
    stories = [one for one in vars(module).values() if isinstance(one, StoryFamily)]
    own = [one for one in stories if one.tell.__module__ == module.__name__]
    if len(own) > 1:
        raise Invalid(f"A file holds one family. Move `{own[1].tell.__name__}` to a file of its own.")
    return next(iter(own), None)


def _seeded_by(task: Task, variant: int) -> Task:
    given = task.scenario.get("sites", {})
    sites = {
        site: {"variant": variant} | given.get(site, {}) for site in task.sites if "data" not in given.get(site, {})
    }
    return replace(task, scenario={**task.scenario, "start": task.world(variant)["start"], "sites": given | sites})


class Catalogue:
    """The shipped tasks and those in `folders`, or else in the folders that `MOCKSITES_TASKS` lists."""

    def __init__(self, folders: Iterable[str | Path] = ()) -> None:
        given = list(folders) or filter(None, os.environ.get(VARIABLE, "").split(os.pathsep))
        self.folders = list(dict.fromkeys(Path(folder).resolve() for folder in given))
        self.families: dict[str, Family] = {}
        self._errands: dict[str, Family] = {}
        for folder in self.folders:
            if not folder.is_dir():
                raise Invalid("There is no such folder of tasks.", str(folder))
        for root in (SHIPPED, *self.folders):
            for family in _families_in(root):
                _keep(family, self.families)
        self.families = dict(sorted(self.families.items()))

    def get(self, task_id: str) -> Family:
        """The family of this id, which may be that of one errand alone."""
        days, _, errand = task_id.partition(":")
        if errand and days in self.families and task_id not in self._errands:
            with suppress(Missing):
                for one in self.families[days].errands(""):
                    self._errands.setdefault(one.id, one)
        if not (family := self.families.get(task_id) or self._errands.get(task_id)):
            raise Invalid(unknown("task", task_id, [*self.families, *(self._errands if errand else ())]), "task")
        return family

    def select(self, names: Sequence[str]) -> list[Family]:
        """The tasks that `names` give by id, prefix, file or folder; all of them if there are no names.

        After the id of a family of days, a colon and the name of an errand or its file give errands alone.
        """
        chosen: dict[str, Family] = {}
        for name in names or [""]:
            exact = [self.families[name]] if name in self.families else []
            prefixed = [one for one in self.families.values() if one.id.startswith(name)]
            days, colon, errand = name.partition(":")
            errands = self.families[days].errands(errand) if colon and days in self.families else []
            found = exact or errands or prefixed or self._at(Path(name).resolve())
            if not found:
                prefixes = {task_id.partition("/")[0] for task_id in self.families}
                advice = "" if self.folders else " For tasks of your own, name their folder with --tasks."
                raise Missing(unknown("task or prefix", name, {*self.families, *prefixes}) + advice)
            for family in found:
                _keep(family, chosen)
        return list(chosen.values())

    def _at(self, path: Path) -> list[Family]:
        """The tasks in a file or folder. Those outside the catalogue take their ids from there."""
        if not path.exists():
            return []
        if known := [one for one in self.families.values() if one.path.resolve().is_relative_to(path)]:
            return known
        return list(_families_in(path)) if path.is_dir() else [Family(path.stem.replace("_", "-"), path, path.parent)]


def _families_in(root: Path) -> Iterator[Family]:
    for path in sorted(root.rglob("*")):
        relative = path.relative_to(root)
        if path.suffix in _SUFFIXES and not any(part.startswith(("_", ".")) for part in relative.parts):
            yield Family(relative.with_suffix("").as_posix().replace("_", "-"), path, root)


def _keep(family: Family, families: dict[str, Family]) -> None:
    if not (other := families.setdefault(family.id, family)).path.samefile(family.path):
        raise Invalid(f"Its id, {family.id}, is already that of {other.path}. Rename one.", str(family.path))
