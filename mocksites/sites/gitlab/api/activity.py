"""To-dos, subscriptions and events."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from flask import Response
from msgspec import Struct

from mocksites.kit import Reader, Record, current_world
from mocksites.sites.gitlab.access import can_see_profile
from mocksites.sites.gitlab.actions import issuables, todos
from mocksites.sites.gitlab.activity import readable_events
from mocksites.sites.gitlab.api.authentication import caller, viewer
from mocksites.sites.gitlab.api.commits import commit_entity
from mocksites.sites.gitlab.api.entities import Json, basic_project, person
from mocksites.sites.gitlab.api.issuables import target_of
from mocksites.sites.gitlab.api.issues import issue_entity
from mocksites.sites.gitlab.api.merge_requests import merge_request_entity
from mocksites.sites.gitlab.api.notes import note_entity
from mocksites.sites.gitlab.api.parameters import options, perform
from mocksites.sites.gitlab.api.responses import Sort, check_changes, having, moment, ordered, paged, pick
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.namespaces import user_or_ghost
from mocksites.sites.gitlab.notifications import todo_target, todos_of
from mocksites.sites.gitlab.planning import is_subscribed, kind_of
from mocksites.sites.gitlab.state import EVENTS, NOTES, PROJECTS, TODOS

# The words that the filters use, for what is stored.
_ACTIONS = {"opened": "created", "accepted": "merged", "deleted": "destroyed"}


def _entity(issuable: Record) -> Json:
    return issue_entity(issuable) if kind_of(issuable) == "Issue" else merge_request_entity(issuable)


def _todo_entity(todo: Record) -> Json:
    world = current_world()
    project, target = world[PROJECTS].require(todo["project_id"]), todo_target(world, viewer(), todo)
    if target:
        target = commit_entity(project, target["id"]) if todo["target_type"] == "Commit" else _entity(target)
    anchor = f"#note_{todo['note_id']}" if todo["note_id"] else ""
    return pick(todo, "id action_name target_type body state created_at updated_at") | {
        "project": basic_project(project),
        "author": person(todo["author_id"]),
        "target": target,
        "target_url": target and target["web_url"] + anchor,
    }


@route("GET", "/todos")
def list_todos(
    world: Reader,
    *,
    state: Literal["pending", "done"] = "pending",
    action: str | None = None,
    author_id: int | None = None,
    project_id: int | None = None,
    type: str | None = None,
) -> Response:
    own = (todo for todo, _ in todos_of(world, caller(), state))
    rows = having(own, action_name=action, author_id=author_id, project_id=project_id, target_type=type)
    return paged(ordered(rows, "id", "desc"), _todo_entity)


@route("POST", "/todos/<int:key>/mark_as_done")
def finish_todo(key: int) -> Json:
    return _todo_entity(perform(todos.mark_todos, todo_ids=[key], done=True)[0])


@route("POST", "/todos/mark_as_done")
def finish_todos() -> None:
    perform(todos.mark_todos, todo_ids=None, done=True)


@route("POST", "/projects/<project>/<issuable>/todo")
def add_todo(world: Reader, issuable: Record) -> Json:
    target = {"user_id": caller()["id"], "target_type": kind_of(issuable), "target_id": issuable["id"]}
    check_changes(world[TODOS].first(**target, action_name="marked", state="pending"), True)
    return _todo_entity(perform(todos.create_todo, **target_of(issuable)))


@route("POST", "/projects/<project>/<issuable>/<any(subscribe,unsubscribe):verb>")
def subscribe(world: Reader, issuable: Record, verb: str) -> Json:
    check_changes(is_subscribed(world, caller(), issuable), verb == "subscribe")
    return _entity(perform(issuables.subscribe, **target_of(issuable), subscribed=verb == "subscribe"))


class _Filter(Struct):
    action: str | None = None
    target_type: Literal["issue", "merge_request", "milestone", "note", "project", "wiki"] | None = None
    before: str | None = None
    after: str | None = None
    sort: Sort = "desc"


def _event_entity(event: Record) -> Json:
    world = current_world()
    fields = "id project_id action_name target_id target_iid target_type target_title author_id created_at"
    shown = pick(event, fields) | {"author": person(event["author_id"])}
    shown["author_username"] = user_or_ghost(world, event["author_id"])["username"]
    if note := world[NOTES].get(event["note_id"]):
        shown |= {"target_type": note["type"] or "Note", "target_id": note["id"], "note": note_entity(note)}
    return shown | (pick(event, "push_data") if event["push_data"] else {})


def _events(events: Iterable[Record]) -> Response:
    world, wanted = current_world(), options(_Filter)
    first = moment("after", wanted.after).date().isoformat() if wanted.after else ""
    last = moment("before", wanted.before).date().isoformat() if wanted.before else "9"

    def is_wanted(event: Record) -> bool:
        target = "note" if event["note_id"] else (event["target_type"] or "project").removesuffix("Page").lower()
        return (
            wanted.action in (None, _ACTIONS.get(event["action_name"], event["action_name"].split()[0]))
            and (wanted.target_type or target).replace("_", "") == target
            and first < event["created_at"][:10] < last
        )

    rows = readable_events(world, filter(is_wanted, events))
    return paged(ordered(rows, "created_at", wanted.sort), _event_entity)


@route("GET", "/events", "/users/<user>/events")
def list_user_events(world: Reader, user: Record | None = None, *, scope: str = "") -> Response:
    if user is None and scope == "all" and caller():
        return _events(world[EVENTS])
    user = user or caller()
    return _events(world[EVENTS].where(author_id=user["id"]) if can_see_profile(viewer(), user) else [])


@route("GET", "/projects/<project>/events")
def list_project_events(world: Reader, project: Record) -> Response:
    return _events(world[EVENTS].where(project_id=project["id"]))
