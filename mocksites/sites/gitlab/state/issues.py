"""Issues and what organises them. Merge requests share the labels, milestones and the fields marked below."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Table

# id, iid, project_id, title, author_id, created_at, updated_at
ISSUES = Table("issues", harmless=("updated_at", "closed_at", "closed_by_id"))
# The fields that a merge request has too, besides those above.
ISSUABLE_DEFAULTS: dict[str, Any] = {
    "description": "",
    "state": "opened",  # or closed; a merge request may be merged
    "labels": [],  # names, sorted
    "assignee_ids": [],
    "milestone_id": None,
    "closed_at": None,
    "closed_by_id": None,
    "discussion_locked": False,
    "time_estimate": 0,  # seconds
    "total_time_spent": 0,
}
ISSUE_DEFAULTS: dict[str, Any] = {
    **ISSUABLE_DEFAULTS,
    "due_date": None,
    "confidential": False,
    "issue_type": "issue",  # or incident, task
    "weight": None,
    "moved_to_id": None,
}

# id, name, color ("#d9534f"), and one of project_id and group_id. A group's labels serve every project below it.
LABELS = Table("labels")
LABEL_DEFAULTS: dict[str, Any] = {"project_id": None, "group_id": None, "description": "", "priority": None}

# id, iid, title, created_at, updated_at, and one of project_id and group_id
MILESTONES = Table("milestones", harmless=("updated_at",))
MILESTONE_DEFAULTS: dict[str, Any] = {
    "project_id": None,
    "group_id": None,
    "description": "",
    "state": "active",  # or closed
    "start_date": None,
    "due_date": None,
}

# id, name, project_id, group_id (one is null), lists: [{id, label_id}], in order, between Open and Closed
BOARDS = Table("boards")

# id, source_id, target_id (issues' ids), link_type ("relates_to" | "blocks": the source blocks the target), created_at
ISSUE_LINKS = Table("issue_links")
