"""The traces that actions leave: system notes in a discussion, and events in the activity feeds."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Record, Writer
from mocksites.sites.gitlab.planning import kind_of
from mocksites.sites.gitlab.records import insert, new_id, stamp
from mocksites.sites.gitlab.state import EVENT_DEFAULTS, EVENTS, NOTES, PROJECTS, SYSTEM_NOTES


def system_note(world: Writer, user: Record, issuable: Record, body: str, event: Record | None = None) -> Record:
    """Say in an issue's or merge request's discussion what `user` did. `body` is Markdown that follows their name."""
    return world[SYSTEM_NOTES].add(
        {
            "id": new_id(world, NOTES, SYSTEM_NOTES),
            "project_id": issuable["project_id"],
            "noteable_type": kind_of(issuable),
            "noteable_id": issuable["id"],
            "author_id": user["id"],
            "body": body,
            "event": event,
            "created_at": stamp(world),
        }
    )


def record_event(
    world: Writer,
    user: Record,
    project_id: int,
    action_name: str,
    target_type: str | None = None,
    target: Record | None = None,
    **fields: Any,
) -> Record:
    """Add to the activity feeds, and mark the project as active. `fields` are `note_id` or `push_data`."""
    if target is not None:
        fields |= {"target_id": target["id"], "target_iid": target.get("iid"), "target_title": target["title"]}
    world[PROJECTS].update(project_id, last_activity_at=stamp(world))
    fields = {**EVENT_DEFAULTS, "target_type": target_type, **fields}
    return insert(world, EVENTS, author_id=user["id"], project_id=project_id, action_name=action_name, **fields)
