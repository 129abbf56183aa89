"""Merge requests and their reviews. Their comments are notes."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Table
from mocksites.sites.gitlab.state.issues import ISSUABLE_DEFAULTS

# id, iid, project_id (the target), source_project_id, source_branch, target_branch, title ("Draft: " marks a draft),
# author_id, created_at, updated_at, sha (the source branch's last commit), and diff_refs: {head_sha (the same),
# start_sha (the target branch at the last push), base_sha (their merge base)}. Its changes are those from base_sha
# to head_sha, and the target's repository holds those commits even when the source is a fork or is gone.
# Conflicts and whether it can be merged are worked out on reading.
MERGE_REQUESTS = Table(
    "merge_requests",
    harmless=(
        "updated_at",
        "closed_at",
        "closed_by_id",
        "sha",
        "diff_refs",
        "merged_at",
        "merge_user_id",
        "merge_commit_sha",
        "squash_commit_sha",
        "auto_merge",
    ),
)
MERGE_REQUEST_DEFAULTS: dict[str, Any] = {
    **ISSUABLE_DEFAULTS,
    "reviewer_ids": [],
    "squash": False,
    "force_remove_source_branch": False,
    "allow_collaboration": False,
    "merged_at": None,
    "merge_user_id": None,
    "merge_commit_sha": None,  # stays null after a fast-forward
    "squash_commit_sha": None,
    "merge_when_pipeline_succeeds": False,
    "auto_merge": None,  # while waiting for a pipeline: {user_id, merge_commit_message, squash_commit_message}
}

# id, project_id, merge_request_id, user_id, state ("approved" | "requested_changes" | "reviewed"), created_at.
# One for each person who has given a verdict.
REVIEWS = Table("reviews", harmless=("created_at",))

# id, project_id, merge_request_id, head_sha, start_sha, base_sha, created_at: one for each push. Seeds may leave it
# empty.
MERGE_REQUEST_VERSIONS = Table("merge_request_versions", harmless=True)
