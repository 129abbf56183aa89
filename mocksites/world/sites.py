"""What the core knows of a site: its tables, actions and seeds."""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import permutations
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mocksites.world.actions import Action
from mocksites.world.courtesies import Correction, Courtesy
from mocksites.world.document_checks import check_shape
from mocksites.world.errors import Invalid, unknown
from mocksites.world.journal import Change, Key
from mocksites.world.tables import Part, TableSpec
from mocksites.world.values import Record

if TYPE_CHECKING:
    from mocksites.world.handles import Reader

T = TypeVar("T")


@dataclass(frozen=True)
class Seeded:
    """A starting state. `blobs` are the contents that it names by `digest(content)`."""

    data: Record
    hidden: Record = field(default_factory=dict)
    blobs: Sequence[bytes] = ()


@dataclass(frozen=True)
class Adopted:
    """A state document with its instructions taken out: `events` as a scenario has them, and keys for `hidden`."""

    data: Record
    events: Sequence[Record] = ()
    hidden: Record = field(default_factory=dict)


class Derived(NamedTuple):
    """A change to something that is no record of a table, such as a file in a repository."""

    table: str
    id: Key
    before: Record | None
    after: Record | None


Recipe = Callable[[int], Seeded]
Check = Callable[[Record, Part], None]
Adopt = Callable[[Record], Adopted | None]
Expand = Callable[["Reader", "Reader", Sequence[Change]], Iterable[Derived]]
ReadFile = Callable[["Reader", Record], tuple[str, bytes] | None]
ReadTexts = Callable[["Reader", str, Record], Iterable[str]]


class SiteRules:
    """A site without its pages. `mocksites.kit.Site` documents the arguments."""

    def __init__(
        self,
        name: str,
        *,
        tables: ModuleType | Iterable[ModuleType | TableSpec],
        actions: ModuleType | Iterable[ModuleType | Action[..., Any]],
        seeds: Mapping[str, str | Recipe],
        check: Check | None = None,
        adopt: Adopt | None = None,
        adopted_keys: Iterable[str] = (),
        expand: Expand | None = None,
        derived: Iterable[TableSpec] = (),
        read_file: ReadFile | None = None,
        read_texts: ReadTexts | None = None,
        file_id_length: int = 32,
        courtesies: Iterable[Courtesy | Correction] = (),
    ) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
            raise ValueError(f"A site's name is part of a host name: lower-case letters, digits and '-', not {name!r}.")
        if "default" not in seeds:
            raise ValueError(f"The site {name} needs a seed called 'default'.")
        self.name = name
        self.tables = _by_name(_gather(tables, TableSpec), name)
        self.actions = _by_name(_gather(actions, Action), name)
        self.seeds = dict(seeds)
        self.adopt = adopt
        self.adopted_keys = frozenset(adopted_keys)
        self.expand = expand
        self.derived = _by_name(list(derived), name)
        if both := sorted(self.derived.keys() & self.tables.keys()):
            raise ValueError(f"In {name}, the table {both[0]} is both stored and derived.")
        self.read_file = read_file
        self.read_texts = read_texts
        self.file_id_length = file_id_length
        self.courtesies = tuple(courtesies)
        self._check = check
        for one, other in permutations(self.tables.values(), 2):
            if one.part == other.part and one.path == other.path[: len(one.path)]:
                raise ValueError(f"In {name}, the table {other.name} lies inside {one.name}.")

    def recipe(self, seed: str, path: str = "") -> Recipe:
        if (recipe := self.seeds.get(seed)) is None:
            raise Invalid(unknown(f"{self.name} seed", seed, self.seeds), path)
        found: Recipe = pkgutil.resolve_name(recipe) if isinstance(recipe, str) else recipe
        return found

    def check(self, document: Any, part: Part) -> None:
        """Refuse a `data` or `hidden` document that this site could not work with."""
        check_shape(document, [table for table in self.tables.values() if table.part == part], part)
        if self._check:
            try:
                self._check(document, part)
            except Invalid as error:
                raise error.under(part) from None


def _gather(sources: ModuleType | Iterable[Any], kind: type[T]) -> list[T]:
    found: list[T] = []
    listed: Iterable[Any] = [sources] if isinstance(sources, ModuleType) else sources
    for source in listed:
        if isinstance(source, ModuleType):
            found += [value for module in with_submodules(source) for value in vars(module).values()]
        else:
            found.append(source)
    return [value for value in found if isinstance(value, kind)]


def with_submodules(module: ModuleType) -> list[ModuleType]:
    inside = pkgutil.walk_packages(getattr(module, "__path__", []), f"{module.__name__}.")
    return [module, *(import_module(found.name) for found in inside)]


_Named = TypeVar("_Named", TableSpec, Action[..., Any])


def _by_name(members: list[_Named], site: str) -> dict[str, _Named]:
    named: dict[str, _Named] = {}
    for member in members:
        if named.setdefault(member.name, member) is not member:
            raise ValueError(f"The site {site} has two tables, or two actions, called {member.name!r}.")
    return named
