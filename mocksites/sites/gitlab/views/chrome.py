"""What every template can ask: who is looking, what they may do, and how things are shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from flask import Blueprint
from markupsafe import Markup

from mocksites.kit import Reader, Record, current_world, local_url, resolve_links
from mocksites.sites.gitlab import access, emoji, markdown, namespaces, planning, state
from mocksites.sites.gitlab.records import today
from mocksites.sites.gitlab.remembering import of_this_world
from mocksites.sites.gitlab.views.folding import Gap, folded_replies, folded_threads
from mocksites.sites.gitlab.views.listing import asked, my_todos, sort_choices
from mocksites.sites.gitlab.views.routing import link_at, link_to, this_request

pages = Blueprint("chrome", __name__)


viewer = of_this_world(access.ACCOUNTS.user)


@of_this_world
def allowed(world: Reader, ability: str, source: Record) -> bool:
    return access.can(world, viewer(), ability, source)


def rows(table: str, /, **fields: Any) -> list[Record]:
    """For templates: `rows("STARS", project_id=7)`."""
    found: list[Record] = current_world()[getattr(state, table)].where(**fields)
    return found


def row(table: str, key: int | None) -> Record | None:
    found: Record | None = current_world()[getattr(state, table)].get(key)
    return found


def can_see(source: Record | None) -> bool:
    return source is not None and access.can_see(current_world(), viewer(), source)


@of_this_world
def waiting(world: Reader) -> dict[str, int]:
    """The numbers in the top bar: open issues and merge requests that wait for the viewer, and their to-dos."""
    user = access.require_actor(world)

    def count(kind: str, field: str) -> int:
        mine = world[planning.TABLES[kind]].cached(_open_by_person, field).get(user["id"], ())
        return sum(access.can_read(world, user, kind, each) for each in mine)

    return {
        "issues": count("Issue", "assignee_ids"),
        "assigned": count("MergeRequest", "assignee_ids"),
        "reviews": count("MergeRequest", "reviewer_ids"),
        "todos": len(my_todos("pending")),
    }


def _open_by_person(issuables: Iterable[Record], field: str) -> dict[int, list[Record]]:
    by_person: dict[int, list[Record]] = {}
    for issuable in issuables:
        for user_id in issuable[field] if issuable["state"] == "opened" else ():
            by_person.setdefault(user_id, []).append(issuable)
    return by_person


@of_this_world
def assignable(world: Reader, project: Record, kind: str, *kept: int) -> list[tuple[int, str]]:
    """As choices, all who can read the project's issues or merge requests: the viewer, its members, then the rest."""
    me = viewer()
    members = {member["user_id"] for member in access.all_members(world, project)} | set(kept)
    users = [
        user
        for user in world[state.USERS]
        if user["id"] in members or project["visibility"] != "private"
        if user["id"] in kept or (user["state"] == "active" and access.can(world, user, planning.READ[kind], project))
    ]
    users.sort(key=lambda user: (user != me, user["id"] not in members, user["name"]))
    return [(user["id"], f"{user['name']} (@{user['username']})") for user in users]


def notes_on(project: Record, noteable_type: str, key: int | str, system: bool = False) -> list[Record]:
    return planning.notes_on(current_world(), viewer(), project, noteable_type, key, system)


def to_html(
    text: str | None,
    project: Record | None = None,
    relative: Callable[[str, bool], str] | None = None,
    references: bool = True,
) -> Markup:
    text = resolve_links(text or "")
    return markdown.render(
        current_world(), text, project, root=this_request().script_root, relative=relative, references=references
    )


def ink(color: str) -> str:
    """Black or white, whichever is easier to read on `color`."""
    digits = color.lstrip("#")
    digits = "".join(digit * 2 for digit in digits) if len(digits) == 3 else digits
    channels = [int(digits[start : start + 2], 16) / 255 for start in (0, 2, 4)]
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels)
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#fff"


def _in_world(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: function(current_world(), *arguments)


def _as_viewer(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: function(current_world(), viewer(), *arguments)


GLOBALS: dict[str, Any] = {
    **{each.__name__: each for each in (allowed, rows, row, can_see, waiting, assignable)},
    **{
        each.__name__: each
        for each in (
            notes_on,
            link_at,
            link_to,
            local_url,
            asked,
            sort_choices,
            folded_threads,
            folded_replies,
        )
    },
    **{each.__name__: each for each in (planning.discussions, planning.kind_of, namespaces.is_project)},
    **{each.__name__: _in_world(each) for each in (namespaces.full_name, namespaces.groups_above, today)},
    **{each.__name__: _in_world(each) for each in (planning.labels_of, planning.reference)},
    **{each.__name__: of_this_world(each) for each in (planning.participant_ids, planning.milestones_of)},
    **{each.__name__: _as_viewer(each) for each in (planning.can_edit, planning.can_resolve, planning.is_subscribed)},
    "viewer": viewer,
    "member_role": _in_world(access.member_role),
    "person": _in_world(namespaces.user_or_ghost),
    "my_role": _as_viewer(access.role),
    "task_progress": markdown.task_progress,
    "ROLES": access.ROLES,
    "EMOJI": emoji.EMOJI,
    "NOUNS": planning.NOUNS,
}
FILTERS: dict[str, Any] = {
    "markdown": to_html,
    "ink": ink,
    "emoji": emoji.emoji,
    "working_time": planning.duration,
}


pages.record_once(lambda setup: setup.app.jinja_env.globals.update(GLOBALS))
pages.record_once(lambda setup: setup.app.jinja_env.filters.update(FILTERS))
pages.record_once(lambda setup: setup.app.jinja_env.tests.update(gap=lambda part: isinstance(part, Gap)))
