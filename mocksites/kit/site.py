"""A site: its rules, its pages, and how it is found."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from types import ModuleType
from typing import Any, TypedDict, TypeVar, Unpack

from flask import Blueprint, Flask, Request

from mocksites.kit.formats import Formats
from mocksites.world.actions import Action
from mocksites.world.courtesies import Correction, Courtesy
from mocksites.world.sites import Adopt, Check, Expand, ReadFile, ReadTexts, Recipe, SiteRules
from mocksites.world.tables import TableSpec
from mocksites.world.values import Record

Credential = Callable[[Request], str | None]
ListFiles = Callable[[str, Sequence[Record], bool], Any]


@dataclass(frozen=True, kw_only=True)
class StateApi:
    """How a site's `/api/state` and `/api/files` differ from the usual, so as to match another program's.

    `adopt(data)` takes instructions out of a state document and returns them as `Adopted`, or None if it has none.
    `adopted_keys` are the keys that it sets in `hidden`; a later `PUT /api/state` without instructions removes them.
    `keeps_files` keeps files through `DELETE /api/state`. `list_files(world_id, records, uploaded)` makes the answer to
    an upload or a listing from the world's own records, oldest first.
    """

    adopt: Adopt | None = None
    adopted_keys: Iterable[str] = ()
    file_id_length: int = 32
    keeps_files: bool = False
    list_files: ListFiles | None = None


@dataclass(frozen=True, kw_only=True)
class OwnStorage:
    """What a site keeps in its own way, such as the files of a repository, made known to grading.

    `expand(before, after, changes)` yields a `Derived` for each change that an entry implies but no table shows.
    `derived` declares the tables that these name, for the sake of their fields. They are not among the site's `tables`.
    `read_file(world, where)` gives the name and bytes of such a file, or None.
    `read_texts(world, action, args)` yields the texts that an action stored there, for a `history` with `wrote`.
    """

    expand: Expand | None = None
    derived: Iterable[TableSpec] = ()
    read_file: ReadFile | None = None
    read_texts: ReadTexts | None = None


@dataclass(frozen=True, kw_only=True)
class Hosting:
    """Further ways in which a site is reached.

    `sandboxes` maps other host names to views that serve what the site's users publish. Those pages may run scripts,
    but get no cookies and reach nothing outside their host and world. Link to them with `sandbox_url`.

    `credential(request)` gives the token that a request presents, if not as `Authorization: Bearer`. A request with
    the control token acts as the evaluator.

    `standing_token` names an environment variable. While it is set, requests that name no world share one standing
    world, made from `standing_seed`, in which the variable's value acts as the control token does.
    """

    sandboxes: Mapping[str, Sequence[Blueprint]] | None = None
    credential: Credential | None = None
    standing_token: str | None = None
    standing_seed: str = "default"


class _Ungrouped(TypedDict, total=False):
    adopt: Adopt | None
    adopted_keys: Iterable[str]
    file_id_length: int
    keeps_files: bool
    list_files: ListFiles | None
    expand: Expand | None
    derived: Iterable[TableSpec]
    read_file: ReadFile | None
    sandboxes: Mapping[str, Sequence[Blueprint]] | None
    credential: Credential | None
    standing_token: str | None
    standing_seed: str


_Group = TypeVar("_Group", StateApi, OwnStorage, Hosting)


def _completed(group: _Group, ungrouped: dict[str, Any]) -> _Group:
    """`group` with those of its fields that were given by themselves, which are taken out of `ungrouped`."""
    return replace(group, **{one.name: ungrouped.pop(one.name) for one in fields(group) if one.name in ungrouped})


class Site(SiteRules):
    """Everything that makes a site. Name it in the entry point group `mocksites.sites` and it is served.

    `import_name` is the package's `__name__`; its `templates` and `static` folders are the site's. `tables` and
    `actions` are the objects, or modules and packages to collect them from. `seeds` maps names, `default` among them,
    to recipes or to `"module:function"`. `aliases` are further host names. `courtesies` are the side acts that no
    reasonable person minds. `formats` are behind the templates' filters.

    `check(document, part)` raises `Invalid(message, path)` for a `data` or `hidden` document that has the tables'
    shapes and is still wrong. `configure(app)` adds converters, filters and the like to the site's Flask application.

    Few sites need `state_api`, `storage` or `hosting`. Each of their fields may also be given here by itself.
    """

    def __init__(
        self,
        name: str,
        import_name: str,
        *,
        title: str,
        tables: ModuleType | Iterable[ModuleType | TableSpec],
        actions: ModuleType | Iterable[ModuleType | Action[..., Any]],
        views: Iterable[Blueprint],
        seeds: Mapping[str, str | Recipe],
        description: str = "",
        courtesies: Iterable[Courtesy | Correction] = (),
        aliases: Iterable[str] = (),
        formats: Formats | None = None,
        check: Check | None = None,
        configure: Callable[[Flask], None] | None = None,
        state_api: StateApi | None = None,
        storage: OwnStorage | None = None,
        hosting: Hosting | None = None,
        **ungrouped: Unpack[_Ungrouped],
    ) -> None:
        rest = dict(ungrouped)
        state_api = _completed(state_api or StateApi(), rest)
        storage = _completed(storage or OwnStorage(), rest)
        hosting = _completed(hosting or Hosting(), rest)
        if rest:
            raise TypeError(f"Site() got an unexpected keyword argument {next(iter(rest))!r}")
        super().__init__(
            name,
            tables=tables,
            actions=actions,
            seeds=seeds,
            check=check,
            adopt=state_api.adopt,
            adopted_keys=state_api.adopted_keys,
            expand=storage.expand,
            derived=storage.derived,
            read_file=storage.read_file,
            read_texts=storage.read_texts,
            file_id_length=state_api.file_id_length,
            courtesies=courtesies,
        )
        self.import_name = import_name
        self.title = title
        self.description = description
        self.aliases = tuple(aliases)
        self.views = tuple(views)
        self.formats = formats or Formats()
        self.configure = configure
        self.sandboxes = dict(hosting.sandboxes or {})
        self.credential = hosting.credential
        self.standing_token = hosting.standing_token
        self.standing_seed = hosting.standing_seed
        self.keeps_files = state_api.keeps_files
        self.list_files = state_api.list_files
