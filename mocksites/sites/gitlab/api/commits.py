"""Commits: their history, diffs, comments and statuses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from flask import Response

from mocksites.kit import Reader, Record, current_world
from mocksites.sites.gitlab.actions import commits as actions
from mocksites.sites.gitlab.actions import statuses
from mocksites.sites.gitlab.api.authentication import viewer
from mocksites.sites.gitlab.api.entities import Json, person
from mocksites.sites.gitlab.api.parameters import perform
from mocksites.sites.gitlab.api.responses import answer, having, moment, paged, pick, web_url
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.git import Commit, diffs, history
from mocksites.sites.gitlab.planning import notes_on
from mocksites.sites.gitlab.records import not_found
from mocksites.sites.gitlab.repositories import (
    branches_of,
    commit_record,
    find_commit,
    latest_pipeline,
    open_repository,
    resolve,
    tags_of,
)
from mocksites.sites.gitlab.state import JOBS, PIPELINES

COMMIT = "/projects/<project>/repository/commits/<commit>"


def commit_entity(project: Record, commit: Commit | str) -> Json:
    if isinstance(commit, str):
        commit = open_repository(current_world(), project).commit(commit)
    address = web_url(f"/{project['path_with_namespace']}/-/commit/{commit.sha}")
    return {**commit_record(project, commit), "web_url": address}


def diff_entity(diff: diffs.FileDiff) -> Json:
    return {
        "diff": "" if diff.too_large else diff.body().decode(errors="replace"),
        "old_path": diff.old_path,
        "new_path": diff.new_path,
        "a_mode": f"{diff.old.mode:o}" if diff.old else "0",
        "b_mode": f"{diff.new.mode:o}" if diff.new else "0",
        "new_file": diff.old is None,
        "renamed_file": diff.renamed,
        "deleted_file": diff.new is None,
        "too_large": diff.too_large,
    }


def pipeline_summary(project: Record, pipeline: Record | None) -> Json | None:
    if pipeline is None:
        return None
    address = web_url(f"/{project['path_with_namespace']}/-/pipelines/{pipeline['id']}")
    return pick(pipeline, "id iid project_id sha ref status source created_at updated_at") | {"web_url": address}


def _stats(world: Reader, project: Record, commit: Commit) -> Json:
    changes = diffs.commit_diff(open_repository(world, project), commit)
    additions, deletions = sum(each.additions for each in changes), sum(each.deletions for each in changes)
    return {"stats": {"additions": additions, "deletions": deletions, "total": additions + deletions}}


@route("GET", "/projects/<project>/repository/commits")
def list_commits(
    world: Reader,
    project: Record,
    *,
    ref_name: str = "",
    since: str | None = None,
    until: str | None = None,
    path: str = "",
    author: str = "",
    all: bool = False,
    first_parent: bool = False,
    with_stats: bool = False,
) -> Response:
    repository, (base, dots, name) = open_repository(world, project), ref_name.rpartition("..")
    head, excluded = resolve(world, project, name), resolve(world, project, base.rstrip(".")) if dots else None
    heads = [head.sha] if head and (excluded or not dots) else []
    if all:
        heads = sorted({ref["sha"] for ref in (*branches_of(world, project), *tags_of(world, project))})
    commits: Sequence[Commit] = history.log(repository, *heads, path=path.strip("/")) if heads else []
    unwanted = history.ancestors(repository, excluded.sha) if excluded else frozenset()
    line = {each.sha for sha in heads for each in history.first_parents(repository, sha)} if first_parent else None
    first, last = moment("since", since) if since else None, moment("until", until) if until else None
    commits = [
        each
        for each in commits
        if each.sha not in unwanted
        and (line is None or each.sha in line)
        and (first or each.committer.time) <= each.committer.time <= (last or each.committer.time)
        and author.casefold() in f"{each.author.name} <{each.author.email}>".casefold()
    ]
    return paged(
        commits, lambda each: commit_entity(project, each) | (_stats(world, project, each) if with_stats else {})
    )


@route("GET", COMMIT)
def show_commit(world: Reader, project: Record, commit: Commit) -> Json:
    pipeline = pipeline_summary(project, latest_pipeline(world, project["id"], commit.sha))
    status = {"last_pipeline": pipeline, "status": pipeline and pipeline["status"]}
    return commit_entity(project, commit) | _stats(world, project, commit) | status


@route("POST", "/projects/<project>/repository/commits")
def create_commit(project: Record) -> Json:
    sha, world = perform(actions.create_commit, project_id=project["id"])["id"], current_world()
    return show_commit(world, project, find_commit(world, project, sha))


@route("POST", f"{COMMIT}/<any(cherry_pick,revert):verb>")
def replay(project: Record, commit: Commit, verb: str) -> Response:
    action = actions.cherry_pick if verb == "cherry_pick" else actions.revert_commit
    made = perform(action, project_id=project["id"], sha=commit.sha)
    return answer(made) if "dry_run" in made else answer(commit_entity(project, made["id"]), 201)


@route("GET", f"{COMMIT}/diff")
def show_diff(world: Reader, project: Record, commit: Commit) -> Response:
    return paged(diffs.commit_diff(open_repository(world, project), commit), diff_entity)


@route("GET", f"{COMMIT}/refs")
def list_refs(
    world: Reader, project: Record, commit: Commit, *, type: Literal["all", "branch", "tag"] = "all"
) -> Response:
    repository = open_repository(world, project)
    return paged(
        {"type": kind, "name": ref["name"]}
        for kind, refs in (("branch", branches_of(world, project)), ("tag", tags_of(world, project)))
        for ref in refs
        if type in ("all", kind) and history.is_ancestor(repository, commit.sha, ref["sha"])
    )


@route("GET", f"{COMMIT}/sequence")
def count_ancestors(world: Reader, project: Record, commit: Commit) -> Json:
    return {"count": len(history.ancestors(open_repository(world, project), commit.sha))}


@route("GET", f"{COMMIT}/signature")
def show_signature() -> None:
    """Signatures are never verified, so every commit counts as unsigned."""
    raise not_found("Signature")


def _comment_entity(note: Record) -> Json:
    position = note["position"] or {}
    side = "new" if position.get("new_line") else "old" if position else None
    line = {"path": position.get("new_path"), "line": position.get(f"{side}_line"), "line_type": side}
    return {"note": note["body"], "author": person(note["author_id"]), "created_at": note["created_at"], **line}


@route("GET", f"{COMMIT}/comments")
def list_comments(world: Reader, project: Record, commit: Commit) -> Response:
    return paged(notes_on(world, viewer(), project, "Commit", commit.sha), _comment_entity)


@route("POST", f"{COMMIT}/comments")
def comment(
    project: Record, commit: Commit, *, note: str, line: int | None = None, line_type: Literal["new", "old"] = "new"
) -> Json:
    lines = {"new_line": None, "old_line": None, f"{line_type}_line": line}
    return _comment_entity(
        perform(actions.comment_on_commit, project_id=project["id"], sha=commit.sha, body=note, **lines)
    )


def _status_entity(job: Record) -> Json:
    pipeline = current_world()[PIPELINES].require(job["pipeline_id"])
    fields = "id name stage status allow_failure target_url description coverage pipeline_id"
    fields += " created_at started_at finished_at"
    return pick(job, fields) | pick(pipeline, "sha ref") | {"author": person(job["user_id"] or pipeline["user_id"])}


@route("GET", f"{COMMIT}/statuses")
def list_statuses(
    world: Reader,
    project: Record,
    commit: Commit,
    *,
    ref: str | None = None,
    name: str | None = None,
    stage: str | None = None,
) -> Response:
    pipelines = having(world[PIPELINES].where(project_id=project["id"], sha=commit.sha), ref=ref)
    jobs = [job for pipeline in pipelines for job in world[JOBS].where(pipeline_id=pipeline["id"], retried=False)]
    return paged(having(jobs, name=name, stage=stage), _status_entity)


@route("POST", "/projects/<project>/statuses/<commit>")
def set_status(project: Record, commit: Commit, *, name: str | None = None, context: str | None = None) -> Json:
    return _status_entity(
        perform(statuses.set_commit_status, project_id=project["id"], sha=commit.sha, name=name or context)
    )
