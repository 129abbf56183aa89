"""Repositories, their refs, and the releases made from them."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Table

# id and project_id (the same number), packs: the digests of the blobs that hold its git objects, oldest first.
# The packs together hold everything that any object in them refers to. A project without a record has no commits.
REPOSITORIES = Table("repositories", harmless=True)

# id (see `ref_id`), project_id, name, sha. Moving a branch is harmless in itself: what it did to the branch's files
# is reported in the derived table `files`.
BRANCHES = Table("branches", harmless=("sha",))

# id (see `ref_id`), project_id, name, sha (the commit), target (an annotated tag's own object, else the commit),
# message ("" for a lightweight tag)
TAGS = Table("tags")

# id, project_id, name (`*` matches any text)
PROTECTED_BRANCHES = Table("protected_branches")
PROTECTED_BRANCH_DEFAULTS: dict[str, Any] = {
    "push_access_level": 40,  # the lowest role that may; 0 for no one
    "merge_access_level": 40,
    "unprotect_access_level": 40,
    "allow_force_push": False,
}

# id, project_id, name (`*` matches any text), create_access_level
PROTECTED_TAGS = Table("protected_tags")

# id, project_id, tag_name, name, author_id, created_at, released_at
RELEASES = Table("releases")
RELEASE_DEFAULTS: dict[str, Any] = {
    "description": "",
    "milestone_ids": [],
    "links": [],  # {id, name, url, link_type: "other" | "runbook" | "image" | "package", direct_asset_path}
}


def ref_id(project_id: int, name: str) -> str:
    """The key of a branch or tag: `7:main`."""
    return f"{project_id}:{name}"
