"""Pipelines, their jobs, and the Pages site that they publish."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Literal

from flask import Response
from msgspec import Struct

from mocksites.kit import Reader, Record, act, current_world
from mocksites.sites.gitlab import pipelines
from mocksites.sites.gitlab.access import actor, check, find_user, require
from mocksites.sites.gitlab.actions import pipelines as actions
from mocksites.sites.gitlab.api.commits import commit_entity, pipeline_summary
from mocksites.sites.gitlab.api.entities import Json, person
from mocksites.sites.gitlab.api.parameters import options
from mocksites.sites.gitlab.api.responses import Sort, during, having, ordered, paged, pick, web_url
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.api.runners import runner_entity
from mocksites.sites.gitlab.ci.simulation import runner_of
from mocksites.sites.gitlab.published import pages_url
from mocksites.sites.gitlab.records import found
from mocksites.sites.gitlab.repositories import find_commit, latest_pipeline, resolve
from mocksites.sites.gitlab.state import JOBS, PAGES_DEPLOYMENTS, PIPELINES, PROJECTS
from mocksites.sites.gitlab.state.pipelines import Status

_PIPELINE, _JOB = "/projects/<project>/pipelines/<int:pipeline_id>", "/projects/<project>/jobs/<int:job_id>"


class Variable(Struct):
    key: str
    value: str = ""


class _Origin(Struct):
    """Not a view's parameter, because routing gives that name to the project."""

    source: str | None = None


def _summary(pipeline: Record) -> Json:
    return pipeline_summary(current_world()[PROJECTS].require(pipeline["project_id"]), pipeline) or {}


def _pipeline_entity(pipeline: Record) -> Json:
    return {
        **_summary(pipeline),
        **pick(pipeline, "name tag yaml_errors started_at finished_at coverage"),
        "before_sha": pipeline["before_sha"] or "0" * 40,
        "user": person(pipeline["user_id"]),
        "duration": pipelines.duration(current_world(), pipeline) if pipeline["finished_at"] else None,
    }


def _job_entity(project: Record, job: Record) -> Json:
    world = current_world()
    pipeline = world[PIPELINES].require(job["pipeline_id"])
    commit = resolve(world, project, pipeline["sha"])
    return {
        **pick(job, "id name stage status allow_failure created_at started_at finished_at coverage"),
        **pick(pipeline, "ref tag"),
        **({"failure_reason": "script_failure"} if job["status"] == "failed" else {}),
        "duration": pipelines.duration(world, job),
        "user": person(job["user_id"]),
        "commit": commit and commit_entity(project, commit),
        "pipeline": _summary(pipeline),
        "artifacts": [],
        "runner": runner_entity(runner_of(job)) if job["definition"] and job["started_at"] else None,
        "web_url": web_url(f"/{project['path_with_namespace']}/-/jobs/{job['id']}"),
    }


def _by_key(variables: list[Variable] | None) -> dict[str, str]:
    return {each.key: each.value for each in variables or ()}


@route("GET", "/projects/<project>/pipelines")
def list_pipelines(
    world: Reader,
    project: Record,
    *,
    scope: Literal["running", "pending", "finished", "branches", "tags"] | None = None,
    status: Status | None = None,
    ref: str | None = None,
    sha: str | None = None,
    yaml_errors: bool = False,
    username: str | None = None,
    created_after: str | None = None,
    created_before: str | None = None,
    updated_after: str | None = None,
    updated_before: str | None = None,
    order_by: Literal["id", "status", "ref", "updated_at", "user_id"] = "id",
    sort: Sort = "desc",
) -> Response:
    check(world, "read_code", project)
    rows = pipelines.in_scope(pipelines.newest_first(world[PIPELINES].where(project_id=project["id"])), scope)
    user_id = find_user(world, username)["id"] if username else None
    rows = having(rows, status=status, source=options(_Origin).source, ref=ref, sha=sha, user_id=user_id)
    rows = during(during(rows, "created", created_after, created_before), "updated", updated_after, updated_before)
    return paged(ordered((each for each in rows if each["yaml_errors"] or not yaml_errors), order_by, sort), _summary)


@route("GET", "/projects/<project>/pipelines/latest")
def show_latest(world: Reader, project: Record, *, ref: str | None = None) -> Json:
    check(world, "read_code", project)
    latest = latest_pipeline(
        world, project["id"], find_commit(world, project, ref).sha, ref or project["default_branch"]
    )
    return _pipeline_entity(found(latest, "Pipeline"))


@route("GET", _PIPELINE)
def show_pipeline(world: Reader, project: Record, pipeline_id: int) -> Json:
    return _pipeline_entity(pipelines.find_pipeline(world, project, pipeline_id))


@route("GET", f"{_PIPELINE}/variables")
def list_variables(world: Reader, project: Record, pipeline_id: int) -> Response:
    variables = pipelines.find_pipeline(world, project, pipeline_id)["variables"]
    require(world, "push", project)
    return paged({"key": key, "value": value, "variable_type": "env_var"} for key, value in variables.items())


@route("POST", "/projects/<project>/pipeline")
def create_pipeline(project: Record, *, ref: str, variables: list[Variable] | None = None) -> Json:
    return _pipeline_entity(act(actions.create_pipeline, project["id"], ref, _by_key(variables)))


@route("POST", f"{_PIPELINE}/retry")
def retry_pipeline(project: Record, pipeline_id: int) -> Json:
    return _pipeline_entity(act(actions.retry_pipeline, project["id"], pipeline_id))


@route("POST", f"{_PIPELINE}/cancel", status=200)
def cancel_pipeline(project: Record, pipeline_id: int) -> Json:
    return _pipeline_entity(act(actions.cancel_pipeline, project["id"], pipeline_id))


@route("DELETE", _PIPELINE)
def delete_pipeline(project: Record, pipeline_id: int) -> None:
    act(actions.delete_pipeline, project["id"], pipeline_id)


@route("GET", "/projects/<project>/merge_requests/<merge_request>/pipelines")
def list_request_pipelines(world: Reader, merge_request: Record) -> Response:
    return paged(pipelines.pipelines_for(world, actor(world), merge_request), _summary)


@route("POST", "/projects/<project>/merge_requests/<merge_request>/pipelines", status=200)
def create_request_pipeline(project: Record, merge_request: Record) -> Json:
    return _pipeline_entity(act(actions.create_merge_request_pipeline, project["id"], merge_request["iid"]))


def _paged_jobs(project: Record, jobs: Sequence[Record], scope: list[Status] | None) -> Response:
    # Commit statuses are kept as jobs, but GitLab lists them only as statuses.
    listed = (job for job in jobs if not pipelines.is_reported(job) and (not scope or job["status"] in scope))
    return paged(pipelines.newest_first(listed), partial(_job_entity, project))


@route("GET", "/projects/<project>/jobs")
def list_jobs(world: Reader, project: Record, *, scope: list[Status] | None = None) -> Response:
    check(world, "read_code", project)
    return _paged_jobs(project, world[JOBS].where(project_id=project["id"]), scope)


@route("GET", f"{_PIPELINE}/jobs")
def list_pipeline_jobs(
    world: Reader,
    project: Record,
    pipeline_id: int,
    *,
    scope: list[Status] | None = None,
    include_retried: bool = False,
) -> Response:
    pipeline = pipelines.find_pipeline(world, project, pipeline_id)
    jobs = world[JOBS].where(pipeline_id=pipeline_id) if include_retried else pipelines.jobs_of(world, pipeline)
    return _paged_jobs(project, jobs, scope)


@route("GET", _JOB)
def show_job(world: Reader, project: Record, job_id: int) -> Json:
    return _job_entity(project, pipelines.find_job(world, project, job_id))


@route("GET", f"{_JOB}/trace")
def show_trace(world: Reader, project: Record, job_id: int) -> Response:
    return Response(pipelines.find_job(world, project, job_id)["trace"], mimetype="text/plain")


@route("POST", f"{_JOB}/retry")
def retry_job(project: Record, job_id: int) -> Json:
    return _job_entity(project, act(actions.retry_job, project["id"], job_id))


@route("POST", f"{_JOB}/cancel")
def cancel_job(project: Record, job_id: int) -> Json:
    return _job_entity(project, act(actions.cancel_job, project["id"], job_id))


@route("POST", f"{_JOB}/play", status=200)
def play_job(project: Record, job_id: int, *, job_variables_attributes: list[Variable] | None = None) -> Json:
    return _job_entity(project, act(actions.play_job, project["id"], job_id, _by_key(job_variables_attributes)))


@route("GET", "/projects/<project>/pages")
def show_pages(world: Reader, project: Record) -> Json:
    require(world, "admin_project", project)
    deployment, url = found(world[PAGES_DEPLOYMENTS].get(project["id"]), "Pages"), pages_url(project)
    about = {"created_at": deployment["created_at"], "url": url, "root_directory": deployment["folder"]}
    return {"url": url, "is_unique_domain_enabled": False, "force_https": False, "deployments": [about]}


@route("DELETE", "/projects/<project>/pages")
def unpublish_pages(project: Record) -> None:
    act(actions.unpublish_pages, project["id"])
