"""Namespaces, projects, and who belongs to them."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Table

# id, kind ("user" | "group"), name, path, full_path ("parent/child"), created_at. A group's id is its namespace's.
NAMESPACES = Table("namespaces")
NAMESPACE_DEFAULTS: dict[str, Any] = {
    "parent_id": None,
    "owner_id": None,  # the user, for kind "user"
    "description": "",
    "visibility": "public",  # or internal, private
    "avatar": None,
}

# id, name, path, namespace_id, path_with_namespace, creator_id, created_at, last_activity_at.
# Deleting a project deletes every record, in any table, whose `project_id` is its id.
PROJECTS = Table("projects", harmless=("last_activity_at",))
PROJECT_DEFAULTS: dict[str, Any] = {
    "description": "",
    "visibility": "private",
    "default_branch": "main",
    "topics": [],
    "archived": False,
    "forked_from_id": None,
    "avatar": None,
    "issues_enabled": True,
    "merge_requests_enabled": True,
    "wiki_enabled": True,
    "merge_method": "merge",  # or rebase_merge, ff
    "only_allow_merge_if_pipeline_succeeds": False,
    "only_allow_merge_if_all_discussions_are_resolved": False,
    "remove_source_branch_after_merge": True,
    "approvals_before_merge": 0,
    "import_status": "none",
    "import_error": None,
}

# id, source_type ("project" | "group"), source_id, user_id, access_level (10 Guest to 50 Owner), created_at.
# Only direct memberships are stored. The user whose namespace holds a project owns it without a record.
# Deleting a project or group deletes every record, in any table, whose `source_type` and `source_id` name it.
MEMBERS = Table("members")
MEMBER_DEFAULTS: dict[str, Any] = {"expires_at": None, "created_by_id": None}

# id, source_type, source_id, group_id (whose members get in), access_level (their highest role), expires_at, created_at
SHARES = Table("group_shares")

# id, source_type, source_id, invite_email, access_level, expires_at, created_by_id, created_at: for addresses
# that no user has yet
INVITATIONS = Table("invitations")

# id, user_id, project_id, created_at
STARS = Table("stars")

# id, project_id, slug ("guides/Getting-started"), title, content, format ("markdown"), author_id, created_at,
# updated_at
WIKI_PAGES = Table("wiki_pages", harmless=("updated_at", "author_id"))

# id, project_id, slug, title, content, message, author_id, created_at: one for every save of a wiki page
WIKI_VERSIONS = Table("wiki_versions", harmless=True)

# id ("notes", "issues:7"), value: the last id or per-project iid given out, so that none is used twice. Seeds may
# leave it empty.
COUNTERS = Table("counters", harmless=True)
