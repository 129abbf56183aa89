"""Pipelines: their list, one pipeline's graph, running one, and the Pages site that they publish."""

from __future__ import annotations

from contextlib import suppress
from itertools import zip_longest

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Reader, Record, act, current_world, go, or_show, paginate
from mocksites.sites.gitlab import pipelines
from mocksites.sites.gitlab.access import actor, can, require
from mocksites.sites.gitlab.actions import pipelines as actions
from mocksites.sites.gitlab.ci import progress
from mocksites.sites.gitlab.ci.config import Variable
from mocksites.sites.gitlab.ci.document import CI_FILE, ConfigError
from mocksites.sites.gitlab.ci.selection import texts
from mocksites.sites.gitlab.git import Commit
from mocksites.sites.gitlab.published import pages_url
from mocksites.sites.gitlab.records import found, invalid
from mocksites.sites.gitlab.remembering import of_this_world
from mocksites.sites.gitlab.repositories import latest_pipeline, open_repository, resolve, tag_ref
from mocksites.sites.gitlab.state import (
    BRANCHES,
    JOBS,
    MERGE_REQUESTS,
    PAGES_DEPLOYMENTS,
    PIPELINES,
    PROJECTS,
    TAGS,
    USERS,
)
from mocksites.sites.gitlab.views.merge_requests import find_request, render_tab
from mocksites.sites.gitlab.views.revisions import code_pages
from mocksites.sites.gitlab.views.routing import back
from mocksites.sites.gitlab.views.summaries import brief, briefs_of, only

pages = code_pages("pipelines")
STATUSES = {
    "success": "Passed",
    "failed": "Failed",
    "running": "Running",
    "pending": "Pending",
    "created": "Created",
    "manual": "Manual",
    "canceled": "Canceled",
    "skipped": "Skipped",
}
SOURCES = {"push": "Push", "web": "Web", "api": "API", "merge_request_event": "Merge request", "external": "External"}


def _listed(project: Record) -> list[Record]:
    world, asked = current_world(), request.args
    wanted: dict[str, object] = {name: asked[name] for name in ("status", "ref", "source") if asked.get(name)}
    if username := asked.get("username"):
        wanted["user_id"] = (world[USERS].first(username=username) or {"id": 0})["id"]
    own: list[Record] = list(world[PIPELINES].where(project_id=project["id"]))
    listed = pipelines.newest_first(each for each in own if all(each[name] == wanted[name] for name in wanted))
    return pipelines.in_scope(listed, asked.get("scope"))


@pages.get("/pipelines")
def index(project: Record) -> ResponseReturnValue:
    world = current_world()
    every = world[PIPELINES].where(project_id=project["id"])
    users = filter(None, map(world[USERS].get, {each["user_id"] for each in every}))
    return render_template(
        "gitlab/pipelines/index.html",
        project=project,
        page=paginate(_listed(project), 15),
        total=len(every),
        refs=sorted({each["ref"] for each in every}),
        users=sorted(users, key=lambda user: (user["name"], user["id"])),
    )


@pages.get("/pipelines/latest")
def latest(project: Record) -> ResponseReturnValue:
    on_branch = current_world()[PIPELINES].where(project_id=project["id"], ref=project["default_branch"])
    return _to(project, found(next(iter(pipelines.newest_first(on_branch)), None), "Pipeline"))


@pages.get("/pipelines/<int:pipeline_id>")
@pages.get("/pipelines/<int:pipeline_id>/<any(builds,failures):tab>")
def show(project: Record, pipeline_id: int, tab: str = "") -> ResponseReturnValue:
    world = current_world()
    pipeline = pipelines.find_pipeline(world, project, pipeline_id)
    attempts = world[JOBS].where(pipeline_id=pipeline_id)
    source = {"source_project_id": project["id"], "source_branch": pipeline["ref"]}
    requests = [each for each in world[MERGE_REQUESTS].where(**source) if pipeline in _pipelines_for(each)]
    return render_template(
        "gitlab/pipelines/show.html",
        project=project,
        pipeline=pipeline,
        current=tab,
        attempts=sorted(attempts, key=lambda job: (job["stage_index"], job["name"], -job["id"])),
        requests=requests,
    )


def _to(project: Record, pipeline: Record) -> ResponseReturnValue:
    return go(url_for("pipelines.show", project=project, pipeline_id=pipeline["id"]))


def _prompts(project: Record, ref: str) -> list[tuple[str, str, str]]:
    """The key, value and description of each variable that the CI file describes."""
    world = current_world()
    repository, commit = open_repository(world, project), resolve(world, project, ref)
    with suppress(ConfigError):
        if commit and (content := repository.read(commit.sha, CI_FILE)):
            variables = pipelines.config_at(world, actor(world), project, commit.sha, content).variables
            described = {
                key: each for key, each in variables.items() if isinstance(each, Variable) and each.description
            }
            return [(key, value, described[key].description) for key, value in texts(described).items()]
    return []


def _typed_pairs() -> list[tuple[str, str]]:
    return list(zip_longest(request.form.getlist("key"), request.form.getlist("value"), fillvalue=""))


def typed_variables() -> dict[str, str]:
    pairs = [(key.strip(), value) for key, value in _typed_pairs() if key.strip() or value]
    if len(dict(pairs)) < len(pairs):
        raise invalid("variables", "have a key twice")
    return dict(pairs)


@pages.get("/pipelines/new")
def new(project: Record) -> ResponseReturnValue:
    require(current_world(), "push", project)
    ref = request.values.get("ref") or project["default_branch"]
    return render_template("gitlab/pipelines/new.html", project=project, ref=ref, prompts=_prompts(project, ref))


@pages.post("/pipelines/new")
@or_show(new)
def create(project: Record) -> ResponseReturnValue:
    ref = request.form.get("ref", "")
    return _to(project, act(actions.create_pipeline, project["id"], ref, typed_variables(), "web"))


@pages.post("/pipelines/<int:pipeline_id>/retry")
def retry(project: Record, pipeline_id: int) -> ResponseReturnValue:
    act(actions.retry_pipeline, project["id"], pipeline_id)
    return back(url_for("pipelines.show", project=project, pipeline_id=pipeline_id))


@pages.post("/pipelines/<int:pipeline_id>/cancel")
def cancel(project: Record, pipeline_id: int) -> ResponseReturnValue:
    act(actions.cancel_pipeline, project["id"], pipeline_id)
    return back(url_for("pipelines.show", project=project, pipeline_id=pipeline_id))


@pages.post("/pipelines/<int:pipeline_id>/delete")
def delete(project: Record, pipeline_id: int) -> ResponseReturnValue:
    act(actions.delete_pipeline, project["id"], pipeline_id)
    return go(url_for("pipelines.index", project=project), f"Deleted pipeline #{pipeline_id}.")


@pages.get("/merge_requests/<int:iid>/pipelines")
def of_request(project: Record, iid: int) -> ResponseReturnValue:
    item = find_request(project, iid)
    return render_tab("pipelines", project, item, page=paginate(_pipelines_for(item), 15))


@pages.get("/pages")
def site(project: Record) -> ResponseReturnValue:
    deployment = current_world()[PAGES_DEPLOYMENTS].get(project["id"])
    return render_template(
        "gitlab/pipelines/pages.html", project=project, deployment=deployment, url=pages_url(project)
    )


@pages.post("/pages/delete")
def unpublish(project: Record) -> ResponseReturnValue:
    act(actions.unpublish_pages, project["id"])
    return go(url_for("pipelines.site", project=project), "The site is no longer published.")


def _pipelines_for(item: Record) -> list[Record]:
    return pipelines.pipelines_for(current_world(), actor(current_world()), item)


@of_this_world
def _commit_of(world: Reader, pipeline: Record) -> Commit | None:
    return resolve(world, world[PROJECTS].require(pipeline["project_id"]), pipeline["sha"])


@of_this_world
def _pipeline_summary(world: Reader, pipeline: Record) -> Record:
    """What a list shows of a pipeline, but for its jobs and its times. `ref_path` is None once its ref is deleted."""
    project, name = world[PROJECTS].require(pipeline["project_id"]), pipeline["ref"]
    place = {"project_id": project["id"], "name": name}
    branch = world[BRANCHES].first(**place)
    tag = tag_ref(world, project, name) if pipeline["tag"] and world[TAGS].first(**place) else None
    is_at_head = branch is not None and branch["sha"] == pipeline["sha"]
    return {
        **only(pipeline, ("id", "sha", "ref", "tag", "status", "source", "yaml_errors")),
        "project": brief(project),
        "creators": briefs_of(pipeline["user_id"]),
        "is_readable": can(world, actor(world), "read_code", project),
        "ref_path": tag if pipeline["tag"] else branch and name,
        "is_latest": is_at_head and latest_pipeline(world, project["id"], pipeline["sha"], name) == pipeline,
    }


@of_this_world
def _job_summary(world: Reader, job: Record) -> Record:
    """A job without its log, and with no more of its definition than whether it has one."""
    return {
        **only(job, ("id", "name", "stage", "status", "allow_failure", "retried", "started_at")),
        "project": brief(world[PROJECTS].require(job["project_id"])),
        "definition": bool(job["definition"]),
    }


@of_this_world
def _job_summaries(world: Reader, pipeline: Record) -> list[Record]:
    return [_job_summary(job) for job in pipelines.jobs_of(world, pipeline)]


@of_this_world
def _may_run(world: Reader, pipeline: Record) -> bool:
    return pipelines.can_run(world, actor(world), world[PROJECTS].require(pipeline["project_id"]), pipeline)


def _elapsed(record: Record) -> str:
    """`00:01:05`, or nothing before a pipeline or job has started."""
    seconds = pipelines.duration(current_world(), record)
    return "" if seconds is None else f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


GLOBALS = {
    **{each.__name__: each for each in (pipelines.stages_of, pipelines.to_retry, pipelines.to_cancel)},
    **{each.__name__: each for each in (pipelines.is_retryable, pipelines.is_cancelable, pipelines.is_playable)},
    **{each.__name__: each for each in (progress.overall_status, progress.has_warnings)},
    **{each.__name__[1:]: each for each in (_pipelines_for, _commit_of, _may_run, _elapsed, _typed_pairs)},
    **{each.__name__[1:]: each for each in (_pipeline_summary, _job_summary, _job_summaries)},
    "jobs_of": lambda pipeline: pipelines.jobs_of(current_world(), pipeline),
    "CI_STATUSES": STATUSES,
    "CI_SOURCES": SOURCES,
}
pages.record_once(lambda setup: setup.app.jinja_env.globals.update(GLOBALS))
