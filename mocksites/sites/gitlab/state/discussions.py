"""Comments, reactions, to-dos and activity."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Table

# What people wrote: id, project_id, noteable_type ("Issue" | "MergeRequest" | "Commit" | "Snippet"), noteable_id (its
# id, not its iid; a commit's SHA), author_id, body, discussion_id (40 hex digits, shared by a thread's notes),
# created_at, updated_at
NOTES = Table("notes", harmless=("updated_at", "resolved_at", "resolved_by_id", "type"))
NOTE_DEFAULTS: dict[str, Any] = {
    "type": None,  # a lone comment; "DiscussionNote" in a thread; "DiffNote" in a thread on a line
    "internal": False,  # for Reporters and above only
    "resolved": False,  # the same on every note of a thread
    "resolved_by_id": None,
    "resolved_at": None,
    "position": None,  # of a DiffNote: {base_sha, start_sha, head_sha, old_path, new_path, old_line, new_line}
}

# What the site wrote ("assigned to @ana"). They follow from other changes, so they are kept apart and are harmless.
# id (from the same sequence as notes), project_id, noteable_type, noteable_id, author_id, body, created_at, and
# event: null, {kind: "label", action: "add" | "remove", label: name}, {kind: "milestone", action, milestone_id},
# {kind: "weight", weight}, {kind: "state", state}, or {kind: "reference", type, id} for a note that names another issue
# or merge request and is hidden from those who cannot read that one
SYSTEM_NOTES = Table("system_notes", harmless=True)

# id, project_id, awardable_type ("Issue" | "MergeRequest" | "Note" | "Snippet"), awardable_id, name ("thumbsup"),
# user_id, created_at
AWARDS = Table("award_emoji")

# id, project_id, target_type ("Issue" | "MergeRequest" | "Label"), target_id, user_id, subscribed
SUBSCRIPTIONS = Table("subscriptions")

# id, user_id, author_id, project_id, target_type ("Issue" | "MergeRequest" | "Commit"), target_id (a commit's SHA),
# action_name ("assigned" | "mentioned" | "directly_addressed" | "review_requested" | "marked" | "build_failed"), body,
# note_id (or null), state ("pending" | "done"), created_at, updated_at
TODOS = Table("todos", harmless=True)

# id, author_id, project_id, action_name ("created" | "opened" | "closed" | "reopened" | "accepted" | "approved" |
# "commented on" | "pushed to" | "pushed new" | "deleted" | "joined" | "left" | "updated"), created_at
EVENTS = Table("events", harmless=True)
EVENT_DEFAULTS: dict[str, Any] = {
    "target_type": None,  # "Issue", "MergeRequest", "Milestone" or "WikiPage"; for a comment, what it is on
    "target_id": None,
    "target_iid": None,
    "target_title": None,
    "note_id": None,
    "push_data": None,  # {action, ref, ref_type, commit_count, commit_from, commit_to, commit_title}
}
