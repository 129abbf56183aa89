"""Milestones. Each action takes either `project_id` or `group_id`; `milestone_id` is an id, not an iid."""

from __future__ import annotations

from typing import Any, Literal

from mocksites.kit import Record, Writer, action
from mocksites.sites.gitlab.access import find_owner, require
from mocksites.sites.gitlab.activity import record_event
from mocksites.sites.gitlab.namespaces import groups_above, is_project
from mocksites.sites.gitlab.planning import TABLES, find_milestone, milestones_of, owned_by
from mocksites.sites.gitlab.records import (
    Id,
    checked_date,
    checked_line,
    checked_text,
    delete_where,
    given,
    insert,
    invalid,
    next_iid,
    stamp,
)
from mocksites.sites.gitlab.state import EVENTS, MILESTONES
from mocksites.sites.gitlab.state.issues import Milestone


def _checked(world: Writer, owner: Record, milestone: Record) -> dict[str, Any]:
    title = checked_line("title", milestone["title"])
    if any(each["title"] == title and each["id"] != milestone.get("id") for each in milestones_of(world, owner)):
        raise invalid("title", "is already being used for another group or project milestone")
    start, due = (checked_date(field, milestone[field]) for field in ("start_date", "due_date"))
    if start and due and due < start:
        raise invalid("due_date", "must not be before the start date")
    description = checked_text("description", milestone["description"])
    return {
        "title": title,
        "description": description,
        "start_date": start,
        "due_date": due,
        "updated_at": stamp(world),
    }


@action()
def create_milestone(
    world: Writer,
    title: str,
    description: str = "",
    start_date: str | None = None,
    due_date: str | None = None,
    project_id: Id | None = None,
    group_id: Id | None = None,
) -> Milestone:
    """Make a milestone in a project, or in a group for all of its projects."""
    owner = find_owner(world, project_id, group_id)
    user = require(world, "admin_milestone", owner)
    wanted = {"title": title, "description": description, "start_date": start_date, "due_date": due_date}
    iid = next_iid(world, MILESTONES, owner["id"], "project_id" if is_project(owner) else "group_id")
    milestone = insert(world, MILESTONES, iid=iid, **owned_by(owner), **_checked(world, owner, wanted), state="active")
    if is_project(owner):
        record_event(world, user, owner["id"], "opened", "Milestone", milestone)
    return milestone


@action()
def update_milestone(
    world: Writer,
    milestone_id: int,
    title: str | None = None,
    description: str | None = None,
    start_date: str | None = None,
    due_date: str | None = None,
    state_event: Literal["close", "activate"] | None = None,
    project_id: Id | None = None,
    group_id: Id | None = None,
) -> Milestone:
    """Edit, close or reopen a milestone."""
    owner = find_owner(world, project_id, group_id)
    require(world, "admin_milestone", owner)
    milestone = find_milestone(world, owner, milestone_id)
    changes = given(title=title, description=description, start_date=start_date, due_date=due_date)
    fields = _checked(world, owner, {**milestone, **changes})
    if state_event:
        fields["state"] = "closed" if state_event == "close" else "active"
    return world[MILESTONES].update(milestone_id, **fields)


@action()
def promote_milestone(world: Writer, project_id: Id, milestone_id: int) -> Milestone:
    """Hand a project's milestone to the group that holds the project."""
    project = find_owner(world, project_id, None)
    require(world, "admin_milestone", project)
    milestone = find_milestone(world, project, milestone_id)
    if (group := groups_above(world, project)[0])["kind"] != "group":
        raise invalid("milestone", "can be promoted only in a project that belongs to a group")
    require(world, "admin_milestone", group)
    fields = {**_checked(world, group, milestone), "iid": next_iid(world, MILESTONES, group["id"], "group_id")}
    delete_where(world, EVENTS, target_type="Milestone", target_id=milestone_id)
    return world[MILESTONES].update(milestone_id, **owned_by(group), **fields)


@action()
def delete_milestone(
    world: Writer, milestone_id: int, project_id: Id | None = None, group_id: Id | None = None
) -> Milestone:
    """Delete a milestone. Its issues and merge requests are left without one."""
    owner = find_owner(world, project_id, group_id)
    require(world, "admin_milestone", owner)
    milestone = find_milestone(world, owner, milestone_id)
    for table in TABLES.values():
        for issuable in list(world[table].where(milestone_id=milestone_id)):
            world[table].update(issuable["id"], milestone_id=None)
    delete_where(world, EVENTS, target_type="Milestone", target_id=milestone_id)
    world[MILESTONES].delete(milestone_id)
    return milestone
