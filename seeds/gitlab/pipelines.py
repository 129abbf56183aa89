"""The pipelines that recent commits had, simulated as new ones will be.

This runs after every other story and has its own source of chance, so it changes nothing else in a variant.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from random import Random
from typing import NamedTuple

from mocksites.kit import SEED_TIME, convert
from mocksites.seeds.gitlab.codebase import Codebase
from mocksites.seeds.gitlab.forge import Forge, Row
from mocksites.seeds.gitlab.project import Project
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.ci.config import Config, read_config
from mocksites.sites.gitlab.ci.document import CI_FILE
from mocksites.sites.gitlab.ci.progress import next_status, overall_status
from mocksites.sites.gitlab.ci.selection import Occasion, predefined_variables, select_jobs
from mocksites.sites.gitlab.ci.simulation import JobRule, simulate
from mocksites.sites.gitlab.git import Commit

RECENT_COMMITS = 12
OUTAGE = "Could not reach packages.branchyard.example: connection timed out"


class Push(NamedTuple):
    code: Codebase
    config: Config
    rules: list[JobRule]
    commit: Commit
    ref: str
    tag: bool = False


def add_pipelines(forge: Forge, projects: Sequence[Project], variant: int, commits: int = RECENT_COMMITS) -> None:
    chance, pushes = Random(f"gitlab pipelines:{variant}"), []
    for project in projects:
        if written := project.automation:
            code, rules = project.code, []
            for rule in written.rules:
                row = {"id": len(forge.rows(state.JOB_RULES)) + 1, "project_id": code.project["id"], **rule}
                forge.rows(state.JOB_RULES).append(row)
                rules.append(convert(row, JobRule))
            pushes += _pushes(code, _config(written.files[CI_FILE]), rules, commits)
    for push in sorted(pushes, key=lambda each: each.commit.committer.time):
        if push.commit.committer.time < SEED_TIME - timedelta(minutes=30):
            _add_pipeline(forge, push, chance)


@cache
def _config(text: str) -> Config:
    return read_config(text.encode(), lambda _path: None)


def _pushes(code: Codebase, config: Config, rules: list[JobRule], commits: int) -> list[Push]:
    assert code.head is not None
    forge, project = code.forge, code.project
    recent = [code.repository.commit(code.head)]
    while len(recent) < commits and (parent := recent[-1].first_parent):
        recent.append(code.repository.commit(parent))
    pushes = [Push(code, config, rules, commit, project["default_branch"]) for commit in recent]
    reached = {sha for commit in recent for sha in (commit.sha, *commit.parents[1:])}
    for request in forge.rows(state.MERGE_REQUESTS):
        if request["source_project_id"] == project["id"] and (
            request["sha"] in reached or request["state"] != "merged"
        ):
            pushes.append(Push(code, config, rules, code.repository.commit(request["sha"]), request["source_branch"]))
    for tag in forge.rows(state.TAGS):
        if tag["project_id"] == project["id"] and tag["sha"] in reached:
            pushes.append(Push(code, config, rules, code.repository.commit(tag["sha"]), tag["name"], tag=True))
    return pushes


def _add_pipeline(forge: Forge, push: Push, chance: Random) -> None:
    project, commit, calendar = push.code.project, push.commit, forge.calendar
    email = commit.committer.email
    user = next(each for each in forge.users.values() if each["email"] == email)
    calendar.now = commit.committer.time
    own = {"project_id": project["id"], "user_id": user["id"]}
    iid = 1 + sum(each["project_id"] == project["id"] for each in forge.rows(state.PIPELINES))
    pipeline = forge.add(
        state.PIPELINES, state.PIPELINE_DEFAULTS, **own, iid=iid, ref=push.ref, sha=commit.sha, tag=push.tag
    )
    occasion = Occasion(predefined_variables(project, pipeline, commit.message, user["username"]), {}, list)
    jobs = [
        forge.add(state.JOBS, state.JOB_DEFAULTS, **own, **fields, pipeline_id=pipeline["id"], status="created")
        for fields in select_jobs(push.config, occasion)
    ]
    # Now and then the first job meets an outage, and whoever pushed retries it.
    if chance.random() < 0.1:
        outage = JobRule(id=0, project_id=project["id"], command="*", failure=OUTAGE)
        _run(forge, push._replace(rules=[outage]), pipeline, occasion, jobs[:1], chance)
        first, jobs[0]["retried"] = {name: each for name, each in jobs[0].items() if name != "id"}, True
        calendar.now += timedelta(seconds=chance.randint(60, 600))
        jobs[0] = forge.add(state.JOBS, first, attempt=2, status="created")
    while turns := [(job, next_status(job, jobs)) for job in jobs if job["status"] == "created"]:
        for job, status in turns:
            job["status"] = status
        _run(forge, push, pipeline, occasion, [job for job in jobs if job["status"] == "pending"], chance)
    started = min(job["started_at"] for job in jobs if job["started_at"])
    pipeline |= {"status": overall_status(jobs), "started_at": started}
    pipeline |= {"finished_at": calendar.stamp(), "updated_at": calendar.stamp()}


def _run(forge: Forge, push: Push, pipeline: Row, occasion: Occasion, jobs: list[Row], chance: Random) -> None:
    """Run jobs side by side, and leave the calendar at the end of the slowest."""
    calendar = forge.calendar
    began = latest = calendar.now
    for job in jobs:
        variables = occasion.variables(job["definition"]["variables"])
        run = simulate(job, pipeline, push.rules, push.code.repository, variables)
        calendar.now = began + timedelta(seconds=chance.randint(1, 4))
        job["started_at"] = calendar.stamp()
        calendar.now += timedelta(seconds=run.seconds + chance.randint(0, 5))
        job |= {"status": "failed" if run.exit_code else "success", "finished_at": calendar.stamp()}
        job["trace"] = "\n".join([*run.opening, *run.lines, *run.closing, ""])
        latest = max(latest, calendar.now)
        if (folder := job["definition"]["publish"]) and not run.exit_code:
            _publish(forge, pipeline, job, folder)
    calendar.now = latest


def _publish(forge: Forge, pipeline: Row, job: Row, folder: str) -> None:
    deployments, project_id = forge.rows(state.PAGES_DEPLOYMENTS), pipeline["project_id"]
    deployments[:] = [each for each in deployments if each["id"] != project_id]
    source = {"job_id": job["id"], "ref": pipeline["ref"], "sha": pipeline["sha"], "folder": folder}
    forge.add(state.PAGES_DEPLOYMENTS, id=project_id, project_id=project_id, **source)
