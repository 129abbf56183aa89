"""Merge requests, their changes and their approvals."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from flask import Response
from msgspec import Struct

from mocksites.kit import Action, Reader, Record, act, current_world, download
from mocksites.sites.gitlab import mergeability
from mocksites.sites.gitlab.access import can, check, find_project
from mocksites.sites.gitlab.actions import merge_requests as actions
from mocksites.sites.gitlab.actions import merging
from mocksites.sites.gitlab.actions.projects import update_project
from mocksites.sites.gitlab.api.authentication import viewer
from mocksites.sites.gitlab.api.commits import COMMIT, commit_entity, diff_entity, pipeline_summary
from mocksites.sites.gitlab.api.entities import Json, person
from mocksites.sites.gitlab.api.issuables import filtered, issuable_entity, save
from mocksites.sites.gitlab.api.issues import issue_entity
from mocksites.sites.gitlab.api.parameters import options, perform
from mocksites.sites.gitlab.api.responses import ACCEPTED, having, one_of, paged, pick
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.commanding import unopened
from mocksites.sites.gitlab.git import Commit, diffs, history
from mocksites.sites.gitlab.namespaces import is_project, projects_in
from mocksites.sites.gitlab.planning import find_milestone, readable
from mocksites.sites.gitlab.records import Id
from mocksites.sites.gitlab.repositories import open_repository
from mocksites.sites.gitlab.state import PROJECTS

_ONE = "/projects/<project>/merge_requests/<merge_request>"
_FIELDS = """source_branch target_branch source_project_id sha diff_refs squash force_remove_source_branch merged_at
    allow_collaboration merge_commit_sha squash_commit_sha merge_when_pipeline_succeeds"""


def merge_request_entity(request: Record) -> Json:
    world = current_world()
    status, conflicts = (
        mergeability.detailed_merge_status(world, request),
        bool(mergeability.conflicts_of(world, request)),
    )
    return (
        issuable_entity(request)
        | pick(request, _FIELDS)
        | {
            "target_project_id": request["project_id"],
            "reviewers": [person(each) for each in request["reviewer_ids"]],
            "merge_user": person(request["merge_user_id"]),
            "merged_by": person(request["merge_user_id"]),
            "draft": mergeability.is_draft(request),
            "work_in_progress": mergeability.is_draft(request),
            "detailed_merge_status": status,
            "merge_status": "cannot_be_merged" if conflicts or status == "commits_status" else "can_be_merged",
            "has_conflicts": conflicts,
            "blocking_discussions_resolved": "discussions_not_resolved" not in mergeability.blockers(world, request),
            "should_remove_source_branch": (request["auto_merge"] or {}).get("remove_source_branch"),
        }
    )


def _in_full(request: Record) -> Json:
    world = current_world()
    pipeline = mergeability.head_pipeline(world, request)
    home = world[PROJECTS].get(pipeline["project_id"]) if pipeline else None
    summary = pipeline_summary(home, pipeline) if home and can(world, viewer(), "read_code", home) else None
    return merge_request_entity(request) | {
        "changes_count": str(len(mergeability.changes_of(world, request))),
        "diverged_commits_count": mergeability.commits_behind(world, request),
        "head_pipeline": summary,
        "pipeline": summary,
        "merge_error": None,
        "rebase_in_progress": False,
        "user": {"can_merge": mergeability.can_merge(world, viewer(), request)},
    }


def _naming(request: Record) -> dict[str, int]:
    return {"project_id": request["project_id"], "merge_request_iid": request["iid"]}


class _Filter(Struct):
    source_branch: str | None = None
    target_branch: str | None = None
    wip: Literal["yes", "no"] | None = None
    draft: bool | None = None


def _requests(world: Reader, source: Record | None) -> list[Record]:
    """The merge requests of a project or group that the request asks for. Across the site, by default one's own."""
    if source and is_project(source):
        check(world, "read_merge_request", source)
    wanted = options(_Filter)
    draft = wanted.draft if wanted.wip is None else wanted.wip == "yes"
    projects: Iterable[Record] = projects_in(world, source) if source else world[PROJECTS]
    rows = readable(world, viewer(), "MergeRequest", projects)
    rows = having(rows, source_branch=wanted.source_branch, target_branch=wanted.target_branch)
    return filtered(
        (each for each in rows if draft in (None, mergeability.is_draft(each))), "all" if source else "created_by_me"
    )


@route("GET", "/merge_requests", "/<source>/merge_requests")
def list_requests(world: Reader, source: Record | None = None) -> Response:
    return paged(_requests(world, source), merge_request_entity)


@route("GET", "/<source>/milestones/<int:key>/merge_requests")
def list_planned(world: Reader, source: Record, key: int) -> Response:
    planned = having(_requests(world, source), milestone_id=find_milestone(world, source, key)["id"])
    return paged(planned, merge_request_entity)


@route("GET", f"{COMMIT}/merge_requests")
def list_bringing(world: Reader, project: Record, commit: Commit) -> Response:
    def brings(request: Record) -> bool:
        made = (request["merge_commit_sha"], request["squash_commit_sha"])
        return commit.sha in made or commit in mergeability.commits_of(world, request)

    return paged(filter(brings, _requests(world, project)), merge_request_entity)


@route("GET", "/projects/<project>/issues/<issue>/<any(closed_by,related_merge_requests):tie>")
def list_tied(world: Reader, project: Record, issue: Record, tie: str) -> Response:
    naming = [] if tie == "closed_by" else mergeability.requests_naming(world, viewer(), issue)

    def is_tied(request: Record) -> bool:
        return request in naming or issue in mergeability.closes_issues(world, viewer(), request)

    return paged(filter(is_tied, readable(world, viewer(), "MergeRequest", [project])), merge_request_entity)


@route("GET", _ONE)
def show_request(merge_request: Record) -> Json:
    return _in_full(merge_request)


@route("POST", "/projects/<project>/merge_requests")
def create_request(world: Reader, project: Record, *, target_project_id: Id | None = None) -> Json:
    request = unopened("MergeRequest", find_project(world, target_project_id or project["id"]))
    return _in_full(save(request, actions.create_merge_request, project_id=project["id"]))


@route("PUT", _ONE)
def update_request(merge_request: Record) -> Json:
    # Drafts are marked by their titles alone.
    return _in_full(save(merge_request, actions.update_merge_request, **_naming(merge_request), draft=None))


@route("DELETE", _ONE)
def delete_request(merge_request: Record) -> None:
    perform(actions.delete_merge_request, **_naming(merge_request))


@route("PUT", f"{_ONE}/merge")
def merge(merge_request: Record, *, auto_merge: bool = False, merge_when_pipeline_succeeds: bool = False) -> Json:
    waits = auto_merge or merge_when_pipeline_succeeds
    return _in_full(perform(merging.merge_merge_request, **_naming(merge_request), auto_merge=waits))


@route("POST", f"{_ONE}/cancel_merge_when_pipeline_succeeds")
def cancel_auto_merge(merge_request: Record) -> Json:
    perform(merging.cancel_auto_merge, **_naming(merge_request))
    return {"status": "success"}


@route("PUT", f"{_ONE}/rebase", status=202)
def rebase(merge_request: Record) -> Json:
    perform(merging.rebase_merge_request, **_naming(merge_request))
    return {"rebase_in_progress": False}


@route("GET", f"{_ONE}/merge_ref")
def merge_ref(merge_request: Record) -> Record:
    return perform(merging.merge_ref, **_naming(merge_request))


@route("GET", f"{_ONE}/commits")
def list_commits(world: Reader, project: Record, merge_request: Record) -> Response:
    return paged(mergeability.commits_of(world, merge_request), lambda commit: commit_entity(project, commit))


@route("GET", f"{_ONE}/changes")
def show_changes(world: Reader, merge_request: Record) -> Json:
    changes = [diff_entity(each) for each in mergeability.changes_of(world, merge_request)]
    return _in_full(merge_request) | {"changes": changes, "overflow": False}


@route("GET", f"{_ONE}/diffs")
def list_diffs(world: Reader, merge_request: Record) -> Response:
    return paged(mergeability.changes_of(world, merge_request), diff_entity)


@route("GET", f"{_ONE}/raw_diffs")
def read_diffs(world: Reader, merge_request: Record) -> Response:
    patch = mergeability.patch_of(world, merge_request)
    return download(f"{merge_request['iid']}.diff", patch, "text/plain", inline=True)


def _version_entity(request: Record, version: Record) -> Json:
    world = current_world()
    files = mergeability.changes_of(world, request, version)
    patch = diffs.patch(open_repository(world, mergeability.target_project(world, request)), files)
    size = {"state": "collected" if files else "empty", "real_size": str(len(files)) if files else None}
    shas = {f"{end}_commit_sha": version[f"{end}_sha"] for end in ("head", "base", "start")}
    return pick(version, "id merge_request_id created_at") | shas | size | {"patch_id_sha": diffs.patch_id(patch)}


@route("GET", f"{_ONE}/versions")
def list_versions(world: Reader, merge_request: Record) -> Response:
    return paged(mergeability.versions_of(world, merge_request), lambda each: _version_entity(merge_request, each))


@route("GET", f"{_ONE}/versions/<int:key>")
def show_version(world: Reader, project: Record, merge_request: Record, key: int) -> Json:
    version = one_of(mergeability.versions_of(world, merge_request), key, "Version")
    commits = history.commits_between(open_repository(world, project), version["start_sha"], version["head_sha"])
    return _version_entity(merge_request, version) | {
        "commits": [commit_entity(project, each) for each in commits],
        "diffs": [diff_entity(each) for each in mergeability.changes_of(world, merge_request, version)],
    }


@route("GET", f"{_ONE}/closes_issues")
def list_closed(world: Reader, merge_request: Record) -> Response:
    return paged(mergeability.closes_issues(world, viewer(), merge_request), issue_entity)


@route("GET", f"{_ONE}/reviewers")
def list_reviewers(world: Reader, merge_request: Record) -> Response:
    verdicts = {review["user_id"]: review["state"] for review in mergeability.reviews_of(world, merge_request)}
    return paged(
        {"user": person(each), "state": verdicts.get(each, "unreviewed")} for each in merge_request["reviewer_ids"]
    )


@route("GET", f"{_ONE}/approvals")
def show_approvals(project: Record, merge_request: Record) -> Json:
    world, user = current_world(), viewer()
    approvers = [review["user_id"] for review in mergeability.reviews_of(world, merge_request, "approved")]
    left, has_approved = mergeability.approvals_left(world, merge_request), bool(user and user["id"] in approvers)
    return pick(merge_request, "id iid project_id title description state created_at updated_at") | {
        "approved": not left and bool(approvers),
        "approvals_required": project["approvals_before_merge"],
        "approvals_left": left,
        "approved_by": [{"user": person(each)} for each in approvers],
        "user_has_approved": has_approved,
        "user_can_approve": not has_approved and mergeability.can_approve(world, user, merge_request),
    }


@route("POST", f"{_ONE}/<any(approve,unapprove):verb>")
def approve(project: Record, merge_request: Record, verb: str) -> Json:
    action: Action[..., Any] = actions.approve_merge_request if verb == "approve" else actions.unapprove_merge_request
    return show_approvals(project, perform(action, **_naming(merge_request)))


@route("PUT", f"{_ONE}/reset_approvals", status=202)
def reset_approvals(merge_request: Record) -> Json:
    perform(actions.reset_approvals, **_naming(merge_request))
    return ACCEPTED


@route("GET", "/projects/<project>/approvals")
def show_approval_settings(project: Record) -> Json:
    required = project["approvals_before_merge"]
    return {"approvals_before_merge": required, "merge_requests_author_approval": not required}


@route("POST", "/projects/<project>/approvals")
def update_approval_settings(project: Record, *, approvals_before_merge: int | None = None) -> Json:
    return show_approval_settings(act(update_project, project["id"], approvals_before_merge=approvals_before_merge))
