"""What rows and sidebars show of a record, as plain data, so that the macros which draw them read no world.

Those macros are remembered by their arguments. A summary holds no more than is shown, and so outlasts most changes.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from flask import Blueprint

from mocksites.kit import Reader, Record
from mocksites.sites.gitlab import planning
from mocksites.sites.gitlab.access import actor, can, can_see, member_role
from mocksites.sites.gitlab.markdown import task_progress
from mocksites.sites.gitlab.namespaces import full_name, groups_above, projects_in, user_or_ghost
from mocksites.sites.gitlab.notifications import target_path
from mocksites.sites.gitlab.records import today
from mocksites.sites.gitlab.remembering import of_this_world
from mocksites.sites.gitlab.state import AWARDS, MEMBERS, MILESTONES, NAMESPACES, NOTES, PROJECTS, STARS, WIKI_PAGES

pages = Blueprint("summaries", __name__)

_NAMING = ("id", "name", "username", "avatar", "kind", "path", "path_with_namespace", "full_path", "visibility")
_HEADLINE = ("id", "iid", "title", "state", "confidential", "moved_to_id", "due_date", "source_branch", "short_id")
#: More than any row shows of a comment or a description.
_EXCERPT = 300


def only(record: Record, fields: Iterable[str]) -> dict[str, Any]:
    return {field: record[field] for field in fields if field in record}


@of_this_world
def brief(_world: Reader, record: Record) -> Record:
    """Enough of a user, group or project for its name, its picture and its address."""
    return only(record, _NAMING)


@of_this_world
def briefs_of(world: Reader, *user_ids: int | None) -> list[Record]:
    return [brief(user_or_ghost(world, user_id)) for user_id in user_ids]


@of_this_world
def granted(world: Reader, source: Record, *abilities: str) -> list[str]:
    """Those of the abilities that the viewer has."""
    me = actor(world)
    return [ability for ability in abilities if can(world, me, ability, source)]


@of_this_world
def open_count(world: Reader, kind: str, source: Record) -> int:
    readable = planning.readable(world, actor(world), kind, projects_in(world, source))
    return [each["state"] for each in readable].count("opened")


@of_this_world
def trail_to(world: Reader, source: Record) -> list[Record]:
    """A project or group after the namespaces that hold it."""
    return [brief(each) for each in (*reversed(groups_above(world, source)), source)]


def _place(world: Reader, source: Record) -> Record:
    return {
        **brief(source),
        "description": source["description"][:_EXCERPT],
        "above": [each["name"] for each in reversed(groups_above(world, source))],
        "role": member_role(world, actor(world), source),
    }


@of_this_world
def project_summary(world: Reader, project: Record) -> Record:
    """A count of what the viewer may not read is None."""
    me, original = actor(world), world[PROJECTS].get(project["forked_from_id"])
    counts = {
        kind: open_count(kind, project) if can(world, me, ability, project) else None
        for kind, ability in planning.READ.items()
    }
    return {
        **_place(world, project),
        "archived": project["archived"],
        "is_fork": original is not None,
        "original": full_name(world, original) if original and can_see(world, me, original) else None,
        "stars": len(world[STARS].where(project_id=project["id"])),
        "forks": len(world[PROJECTS].where(forked_from_id=project["id"])),
        "open": counts,
    }


@of_this_world
def group_summary(world: Reader, group: Record) -> Record:
    me = actor(world)
    return {
        **_place(world, group),
        "subgroups": sum(can_see(world, me, each) for each in world[NAMESPACES].where(parent_id=group["id"])),
        "projects": sum(can_see(world, me, each) for each in world[PROJECTS].where(namespace_id=group["id"])),
        "members": len(world[MEMBERS].where(source_type="group", source_id=group["id"])),
    }


def _headline(world: Reader, target: Record) -> Record:
    """Of an issue, a merge request or a commit."""
    is_late = target.get("state") == "opened" and (target.get("due_date") or "9999") < today(world)
    return {**only(target, _HEADLINE), "path": target_path(world, target), "is_late": is_late}


@of_this_world
def labels_on(world: Reader, item: Record) -> Record:
    """An issue's or merge request's `labels`, and the `path` of the list that each of them narrows."""
    project = world[PROJECTS].require(item["project_id"])
    known = planning.labels_of(world, project) if item["labels"] else {}
    return {
        "labels": [only(known[name], ("name", "color", "description")) for name in item["labels"] if name in known],
        "path": f"/{project['path_with_namespace']}/-/{planning.SEGMENTS[planning.kind_of(item)]}",
    }


@of_this_world
def issuable_summary(world: Reader, item: Record, within: int | None) -> Record:
    """`within` is the id of the project whose page this is, if any."""
    kind, project = planning.kind_of(item), world[PROJECTS].require(item["project_id"])
    milestone, branch = world[MILESTONES].get(item["milestone_id"]), item.get("target_branch")
    return {
        **_headline(world, item),
        "kind": kind,
        "reference": planning.reference(world, item, within),
        "author": briefs_of(item["author_id"])[0],
        "assignees": briefs_of(*item["assignee_ids"]),
        "reviewers": briefs_of(*item.get("reviewer_ids", ())),
        "milestone": milestone and {"title": milestone["title"], "path": planning.milestone_path(world, milestone)},
        "unusual_target": branch if branch != project["default_branch"] else None,
        "labelling": labels_on(item),
        "tasks": task_progress(item["description"]),
        "comments": len(planning.notes_on(world, actor(world), project, kind, item["id"])),
        "votes": len(world[AWARDS].where(awardable_type=kind, awardable_id=item["id"], name="thumbsup")),
    }


def _event_target(world: Reader, event: Record, project: Record) -> Record | None:
    kind, key = event["target_type"], event["target_id"]
    if kind in planning.TABLES and (item := world[planning.TABLES[kind]].get(key)):
        reference = planning.reference(world, item, project["id"])
        return {"title": f"{reference} {item['title']}", "path": planning.issuable_path(world, item)}
    if kind == "Milestone" and (milestone := world[MILESTONES].get(key)):
        return {"title": milestone["title"], "path": planning.milestone_path(world, milestone)}
    if kind == "WikiPage" and (page := world[WIKI_PAGES].get(key)):
        return {"title": page["title"], "path": f"/{project['path_with_namespace']}/-/wikis/{page['slug']}"}
    return None


@of_this_world
def event_summary(world: Reader, event: Record) -> Record:
    project, note = world[PROJECTS].require(event["project_id"]), world[NOTES].get(event["note_id"])
    return {
        **only(event, ("id", "action_name", "push_data", "target_type", "target_title")),
        "author": briefs_of(event["author_id"])[0],
        "project": brief(project),
        "project_name": full_name(world, project),
        "target": _event_target(world, event, project),
        "note": note and {"id": note["id"], "body": note["body"][:_EXCERPT]},
    }


@of_this_world
def todo_summary(world: Reader, todo: Record, target: Record) -> Record:
    if todo["target_type"] == "Commit":
        reference = f"{world[PROJECTS].require(todo['project_id'])['path_with_namespace']}@{target['short_id']}"
    else:
        reference = planning.reference(world, target)
    return {
        **only(todo, ("id", "state", "action_name", "author_id", "user_id", "note_id", "target_type")),
        "body": todo["body"][:_EXCERPT],
        "author": briefs_of(todo["author_id"])[0],
        "target": _headline(world, target),
        "reference": reference,
    }


_OF_ROWS = (project_summary, group_summary, issuable_summary, event_summary, todo_summary)
GLOBALS = {each.__name__: each for each in (brief, briefs_of, granted, open_count, trail_to, labels_on, *_OF_ROWS)}
pages.record_once(lambda setup: setup.app.jinja_env.globals.update(GLOBALS))
