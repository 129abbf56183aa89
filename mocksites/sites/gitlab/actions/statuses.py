"""Commit statuses: results that an outside system reports. Each is a job in the commit's `external` pipeline."""

from __future__ import annotations

from typing import Literal

from mocksites.kit import Record, Writer, action
from mocksites.sites.gitlab.access import require
from mocksites.sites.gitlab.actions.merging import run_auto_merges
from mocksites.sites.gitlab.ci.progress import ACTIVE
from mocksites.sites.gitlab.git import history
from mocksites.sites.gitlab.protection import branch_rules, can_merge_into
from mocksites.sites.gitlab.records import Id, checked_line, forbidden, given, insert, next_iid, not_found, stamp
from mocksites.sites.gitlab.repositories import branches_of, find_code, find_commit, open_repository
from mocksites.sites.gitlab.state import JOB_DEFAULTS, JOBS, PIPELINE_DEFAULTS, PIPELINES

# The first of these that any job has is the pipeline's status.
_PRECEDENCE = ("running", "pending", "failed", "canceled", "success", "skipped")


def _branch_with(world: Writer, project: Record, sha: str) -> str:
    repository = open_repository(world, project)
    for branch in sorted(branches_of(world, project), key=lambda each: each["name"] != project["default_branch"]):
        if history.is_ancestor(repository, sha, branch["sha"]):
            return str(branch["name"])
    raise not_found("References for commit")


@action()
def set_commit_status(
    world: Writer,
    project_id: Id,
    sha: str,
    state: Literal["pending", "running", "success", "failed", "canceled", "skipped"],
    name: str = "default",
    ref: str | None = None,
    target_url: str | None = None,
    description: str | None = None,
    coverage: float | None = None,
) -> Record:
    """Report a check's state for a commit, replacing the last report of that name. Answers with the job."""
    project = find_code(world, project_id)
    user, sha, now = require(world, "push", project), find_commit(world, project, sha).sha, stamp(world)
    ref = ref or _branch_with(world, project, sha)
    if branch_rules(world, project, ref) and not can_merge_into(world, user, project, ref):
        raise forbidden(f"You are not allowed to report on the protected branch {ref}.")
    place = {"project_id": project["id"], "sha": sha, "ref": ref, "source": "external"}
    if (pipeline := world[PIPELINES].first(**place)) is None:
        own = {"iid": next_iid(world, PIPELINES, project["id"]), "user_id": user["id"], "started_at": now}
        pipeline = insert(world, PIPELINES, **PIPELINE_DEFAULTS | place | own)
    check = {"project_id": project["id"], "pipeline_id": pipeline["id"], "name": checked_line("name", name)}
    job = world[JOBS].first(**check) or insert(
        world, JOBS, **JOB_DEFAULTS | check | {"started_at": now}, stage="external"
    )
    details = given(target_url=target_url, description=description, coverage=coverage)
    job = world[JOBS].update(job["id"], status=state, finished_at=None if state in ACTIVE else now, **details)

    states = {each["status"] for each in world[JOBS].where(pipeline_id=pipeline["id"])}
    status = next(each for each in _PRECEDENCE if each in states)
    world[PIPELINES].update(
        pipeline["id"], status=status, updated_at=now, finished_at=None if status in ACTIVE else now
    )
    if status not in ACTIVE:
        run_auto_merges(world, sha)
    return job
