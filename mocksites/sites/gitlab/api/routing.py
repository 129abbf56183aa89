"""The API's routes, matched against the raw request target.

A view's positional parameters come from its path, and its keyword-only ones from the request. These names in a path
stand for records that the caller may see:

- `<project>`, `<group>`, `<user>`;
- `<source>`: `projects/:id` and `groups/:id`;
- `<issue>`, `<merge_request>` and `<commit>`, after a `<project>`, and `<int:snippet>`;
- `<issuable>`: `issues/:iid` and `merge_requests/:iid`.

A view may also ask for `world`, and for `noteable`: whichever of these can be commented on. Paths under a project's
`/repository/` need the right to read its code.

A view returns JSON, None for 204, or a response. The status is 201 for POST and otherwise 200, unless given.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, get_type_hints
from urllib.parse import unquote

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.routing import Map, Rule

from mocksites.kit import Record, current_world
from mocksites.sites.gitlab.access import check, find_group, find_project, find_user
from mocksites.sites.gitlab.actions.snippets import find_snippet
from mocksites.sites.gitlab.api.parameters import Expected, expected_by, take
from mocksites.sites.gitlab.api.responses import answer, raw_path
from mocksites.sites.gitlab.planning import find_issuable
from mocksites.sites.gitlab.records import Id
from mocksites.sites.gitlab.repositories import find_commit

View = TypeVar("View", bound=Callable[..., Any])

_CHOICES = {
    "source": {"projects": "project", "groups": "group"},
    "issuable": {"issues": "issue", "merge_requests": "merge_request"},
}
_FINDERS = {"project": find_project, "group": find_group, "user": find_user}
_ISSUABLES = {"issue": "Issue", "merge_request": "MergeRequest"}

ROUTES = Map(strict_slashes=False, merge_slashes=False)


class Noteable(NamedTuple):
    """Something that is commented on. Its notes store `id`, and actions name it by `key`."""

    project: Record
    type: str
    id: Id
    key: Id

    @property
    def arguments(self) -> dict[str, Any]:
        return {"project_id": self.project["id"], "noteable_type": self.type, "noteable_id": self.key}


@dataclass(frozen=True)
class _Endpoint:
    view: Callable[..., Any]
    status: int
    reads_code: bool

    @cached_property
    def names(self) -> dict[str, inspect.Parameter]:
        return {name.removesuffix("_"): each for name, each in inspect.signature(self.view).parameters.items()}

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.view)

    @cached_property
    def options(self) -> list[Expected]:
        return list(expected_by(self.view, keywords_only=True))

    def serve(self, segments: dict[str, Any]) -> Response:
        values = {name: unquote(each) if isinstance(each, str) else each for name, each in segments.items()}
        _resolve(values, self.reads_code)
        for name, value in take(self.options).items():
            values[name] = msgspec.convert(value, self.hints[self.names[name].name])
        result = self.view(**{each.name: values[name] for name, each in self.names.items() if name in values})
        if isinstance(result, Response):
            return result
        return Response(status=204) if result is None else answer(result, self.status)


def _resolve(values: dict[str, Any], reads_code: bool) -> None:
    """Replace the names in a path by what they stand for."""
    world = values["world"] = current_world()
    for name, find in _FINDERS.items():
        if name in values:
            values[name] = find(world, values[name])
    project: Any = values.get("project")
    if reads_code:
        check(world, "read_code", project)
    for name, kind in _ISSUABLES.items():
        if name in values:
            issuable = values[name] = find_issuable(world, kind, project, values[name])
            values["noteable"] = Noteable(project, kind, issuable["id"], issuable["iid"])
    if "snippet" in values:
        snippet = values["snippet"] = find_snippet(world, values["snippet"], project)
        values["noteable"] = Noteable(project, "Snippet", snippet["id"], snippet["id"])
    if "commit" in values:
        commit = values["commit"] = find_commit(world, project, values["commit"])
        values["noteable"] = Noteable(project, "Commit", commit.sha, commit.sha)
    for general, choices in _CHOICES.items():
        for name in values.keys() & choices.values():
            values[general] = values[name]


def _spellings(path: str) -> Iterator[str]:
    for general, choices in _CHOICES.items():
        if f"<{general}>" in path:
            for segment, name in choices.items():
                yield from _spellings(path.replace(f"<{general}>", f"{segment}/<{name}>"))
            return
    yield path


def route(method: str, *paths: str, status: int | None = None) -> Callable[[View], View]:
    def register(view: View) -> View:
        for path in paths:
            reads_code = "/repository/" in path or "<commit>" in path
            endpoint = _Endpoint(view, status or (201 if method == "POST" else 200), reads_code)
            for spelling in _spellings(path):
                ROUTES.add(_Rule(spelling, methods=[method], endpoint=endpoint))
        return view

    return register


class _Rule(Rule):
    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        # Werkzeug compiles Python code to build each rule's URL, which would add half a second to every start.
        return _never_built


def _never_built(*_args: object, **_kwargs: object) -> tuple[str, str]:
    raise LookupError("API routes are only matched.")


def dispatch() -> Response:
    try:
        endpoint, segments = ROUTES.bind("").match(raw_path(), request.method)
    except MethodNotAllowed:
        return answer({"error": "405 Not Allowed"}, 405)
    except HTTPException:
        return answer({"error": "404 Not Found"}, 404)
    served: Response = endpoint.serve(dict(segments))
    return served
