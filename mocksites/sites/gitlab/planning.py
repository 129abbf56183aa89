"""Finding issues and merge requests, and the labels, milestones and comments that belong to them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Literal, overload

from mocksites.kit import Reader, Record, Table
from mocksites.sites.gitlab.access import actor, can, can_read, check
from mocksites.sites.gitlab.namespaces import groups_above, is_project
from mocksites.sites.gitlab.records import Id, as_number, found, invalid, not_found
from mocksites.sites.gitlab.remembering import remembered
from mocksites.sites.gitlab.state import (
    ISSUE_LINKS,
    ISSUES,
    LABELS,
    MERGE_REQUESTS,
    MILESTONES,
    NAMESPACES,
    NOTES,
    PROJECTS,
    SUBSCRIPTIONS,
    SYSTEM_NOTES,
)
from mocksites.sites.gitlab.state.issues import Issue, Label, Milestone
from mocksites.sites.gitlab.state.merge_requests import MergeRequest

Kind = Literal["Issue", "MergeRequest"]
TABLES: dict[str, Table[Any]] = {"Issue": ISSUES, "MergeRequest": MERGE_REQUESTS}
NOUNS = {"Issue": "issue", "MergeRequest": "merge request"}
SEGMENTS = {"Issue": "issues", "MergeRequest": "merge_requests"}
SIGILS = {"Issue": "#", "MergeRequest": "!"}
READ = {"Issue": "read_issue", "MergeRequest": "read_merge_request"}
ADMIN = {"Issue": "admin_issue", "MergeRequest": "admin_merge_request"}
OPPOSITE = {"relates_to": "relates_to", "blocks": "is_blocked_by", "is_blocked_by": "blocks"}
UNITS = {"mo": 576_000, "w": 144_000, "d": 28_800, "h": 3600, "m": 60, "s": 1}


def kind_of(issuable: Record) -> Kind:
    return "MergeRequest" if "source_branch" in issuable else "Issue"


@overload
def find_issuable(world: Reader, kind: Literal["Issue"], project: Record, iid: Id) -> Issue: ...
@overload
def find_issuable(world: Reader, kind: Literal["MergeRequest"], project: Record, iid: Id) -> MergeRequest: ...
@overload
def find_issuable(world: Reader, kind: str, project: Record, iid: Id) -> Record: ...
def find_issuable(world: Reader, kind: str, project: Record, iid: Id) -> Any:
    """An issue or merge request by its number in the project, if the actor may read it."""
    check(world, READ[kind], project)
    issuable = world[TABLES[kind]].first(project_id=project["id"], iid=as_number(iid))
    if issuable is None or not can_read(world, actor(world), kind, issuable):
        raise not_found(NOUNS[kind].title())
    return issuable


def readable(world: Reader, user: Record | None, kind: str, projects: Iterable[Record]) -> list[Record]:
    """The issues or merge requests of these projects that `user` may read."""
    return [issuable for project in projects for issuable in _readable_in(world, user, kind, project)]


@remembered
def _readable_in(world: Reader, user: Record | None, kind: str, project: Record) -> list[Record]:
    if not can(world, user, READ[kind], project):
        return []
    issuables = world[TABLES[kind]].where(project_id=project["id"])
    return [each for each in issuables if not each.get("confidential") or can_read(world, user, kind, each)]


def can_edit(world: Reader, user: Record | None, issuable: Record) -> bool:
    """Whether `user` may retitle, describe, close and reopen it. Authors and assignees may, whatever their role."""
    project = world[PROJECTS].require(issuable["project_id"])
    if can(world, user, ADMIN[kind_of(issuable)], project):
        return True
    involved = user is not None and user["id"] in (issuable["author_id"], *issuable["assignee_ids"])
    return involved and can(world, user, "comment", project)


def can_resolve(world: Reader, user: Record | None, project: Record, issuable: Record | None, first: Record) -> bool:
    """Whether `user` may resolve the thread that the note `first` began."""
    if user is None or not can(world, user, "comment", project):
        return False
    return user["id"] == first["author_id"] or (
        can_edit(world, user, issuable) if issuable else can(world, user, "push", project)
    )


def reference(world: Reader, issuable: Record, seen_from: int | None = None) -> str:
    """`#12` within the project whose id is `seen_from`, and `group/project#12` elsewhere."""
    short = f"{SIGILS[kind_of(issuable)]}{issuable['iid']}"
    if issuable["project_id"] == seen_from:
        return short
    return f"{world[PROJECTS].require(issuable['project_id'])['path_with_namespace']}{short}"


def issuable_path(world: Reader, issuable: Record) -> str:
    project = world[PROJECTS].require(issuable["project_id"])
    return f"/{project['path_with_namespace']}/-/{SEGMENTS[kind_of(issuable)]}/{issuable['iid']}"


def milestone_path(world: Reader, milestone: Record) -> str:
    if milestone["project_id"] is not None:
        home = world[PROJECTS].require(milestone["project_id"])["path_with_namespace"]
    else:
        home = f"groups/{world[NAMESPACES].require(milestone['group_id'])['full_path']}"
    return f"/{home}/-/milestones/{milestone['iid']}"


def owned_by(source: Record) -> dict[str, Any]:
    """The fields that give a label, milestone or board to a project or group."""
    if is_project(source):
        return {"project_id": source["id"], "group_id": None}
    return {"project_id": None, "group_id": source["id"]}


def _inherited(world: Reader, table: Table, source: Record) -> list[Record]:
    return [each for place in (source, *groups_above(world, source)) for each in _owned(world, table, place)]


@remembered
def _owned(world: Reader, table: Table, place: Record) -> list[Record]:
    return world[table].where(**owned_by(place))


@remembered
def labels_of(world: Reader, source: Record) -> dict[str, Record]:
    """The labels usable in a project or group, by name. Its own hide those of the groups above."""
    labels = {label["name"]: label for label in reversed(_inherited(world, LABELS, source))}
    return dict(sorted(labels.items(), key=lambda item: item[0].lower()))


def milestones_of(world: Reader, source: Record) -> list[Record]:
    """The milestones usable in a project or group, soonest due first."""
    return sorted(_inherited(world, MILESTONES, source), key=lambda each: (each["due_date"] or "9999", each["id"]))


def find_label(world: Reader, source: Record, label_id: Id) -> Label:
    """One of a project's or group's own labels, by id or name."""
    labels, owner = world[LABELS], owned_by(source)
    return found(labels.first(**owner, id=as_number(label_id)) or labels.first(**owner, name=str(label_id)), "Label")


def find_milestone(world: Reader, source: Record, milestone_id: int) -> Milestone:
    """One of a project's or group's own milestones."""
    return found(world[MILESTONES].first(id=milestone_id, **owned_by(source)), "Milestone")


def notes_on(
    world: Reader, user: Record | None, project: Record, noteable_type: str, noteable_id: Id, system: bool = False
) -> list[Record]:
    """The comments that `user` may read, oldest first. With `system`, the site's own notes too, marked `system`."""
    place = {"project_id": project["id"], "noteable_type": noteable_type, "noteable_id": noteable_id}
    notes: list[Record] = [
        note
        for note in world[NOTES].where(**place)
        if not note["internal"] or can(world, user, "read_confidential", project)
    ]
    if system:
        traces = world[SYSTEM_NOTES].where(**place)
        notes += [{**note, "system": True} for note in traces if not _names_hidden(world, user, note["event"])]
    return sorted(notes, key=lambda note: (note["created_at"], note["id"]))


def _names_hidden(world: Reader, user: Record | None, event: Record | None) -> bool:
    if not event or event.get("kind") != "reference":
        return False
    other = world[TABLES[event["type"]]].get(event.get("id")) if event.get("type") in TABLES else None
    return other is None or not can_read(world, user, event["type"], other)


def discussions(notes: Iterable[Record]) -> list[list[Record]]:
    """Notes gathered into threads, in the order that each began. A system note stands alone."""
    threads: dict[object, list[Record]] = {}
    for note in notes:
        threads.setdefault(note.get("discussion_id") or note["id"], []).append(note)
    return list(threads.values())


def participant_ids(world: Reader, issuable: Record) -> list[int]:
    notes = world[NOTES].where(noteable_type=kind_of(issuable), noteable_id=issuable["id"])
    people = [issuable["author_id"], *issuable["assignee_ids"], *issuable.get("reviewer_ids", ())]
    return list(dict.fromkeys(people + [note["author_id"] for note in notes if not note["internal"]]))


def is_subscribed(world: Reader, user: Record | None, issuable: Record) -> bool:
    """Participants are, until they say otherwise."""
    if user is None:
        return False
    said = world[SUBSCRIPTIONS].first(target_type=kind_of(issuable), target_id=issuable["id"], user_id=user["id"])
    return bool(said["subscribed"]) if said else user["id"] in participant_ids(world, issuable)


def far_end(world: Reader, issue: Record, link: Record) -> tuple[str, Record]:
    """What `issue` is to the other issue of a link, and that other."""
    if link["source_id"] == issue["id"]:
        return link["link_type"], world[ISSUES].require(link["target_id"])
    return OPPOSITE[link["link_type"]], world[ISSUES].require(link["source_id"])


def links_of(world: Reader, user: Record | None, issue: Record) -> list[tuple[Record, str, Record]]:
    """The issue's links that `user` may follow, oldest first, each with its `far_end`."""
    links = world[ISSUE_LINKS].where(source_id=issue["id"]) + world[ISSUE_LINKS].where(target_id=issue["id"])
    ends = [(link, *far_end(world, issue, link)) for link in sorted(links, key=lambda link: link["id"])]
    return [end for end in ends if can_read(world, user, "Issue", end[2])]


def seconds_in(field: str, text: str) -> int:
    """The working time that `1w 2d 3h` or `-30m` means. A bare number is hours."""
    text = text.replace(" ", "").lower()
    if not re.fullmatch(r"-?([0-9]{1,6}(\.[0-9]{1,6})?(mo|[wdhms]|$)){1,6}", text):
        raise invalid(field, "is not a duration such as 1d 4h 30m")
    parts = re.findall(r"([0-9.]+)(mo|[wdhms]?)", text)
    return round(sum(float(count) * UNITS[unit or "h"] for count, unit in parts)) * (-1 if text[0] == "-" else 1)


def duration(seconds: int) -> str:
    parts = []
    for unit, size in UNITS.items():
        count, seconds = divmod(seconds, size)
        parts += [f"{count}{unit}"] if count else []
    return " ".join(parts) or "0m"
