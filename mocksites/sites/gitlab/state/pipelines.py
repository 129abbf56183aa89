"""Pipelines, their jobs, the rules that decide how jobs end, and what they have published."""

from __future__ import annotations

from typing import Any

from mocksites.kit import Table

# id, iid, project_id, ref, sha, created_at, updated_at,
# status ("pending" | "running" | "manual" | "success" | "failed" | "canceled" | "skipped")
PIPELINES = Table("pipelines", harmless=True)
PIPELINE_DEFAULTS: dict[str, Any] = {
    "source": "push",  # or web, api, merge_request_event, external
    "user_id": None,
    "tag": False,
    "before_sha": None,
    "merge_request_id": None,
    "variables": {},  # those given by whoever ran it
    "started_at": None,
    "finished_at": None,
    "yaml_errors": None,
}

# id, project_id, pipeline_id, name, stage, created_at, status (as a pipeline's, or "created")
JOBS = Table("jobs", harmless=True)
JOB_DEFAULTS: dict[str, Any] = {
    "stage_index": 0,
    "allow_failure": False,
    "user_id": None,  # who pushed, or else retried or played it
    "attempt": 1,
    "retried": False,  # a later attempt has taken its place
    "played": False,
    "variables": {},  # those given by whoever played it
    "definition": None,  # what ci/selection.py made of the CI file; a job without one never runs
    "started_at": None,
    "finished_at": None,
    "trace": "",
}

# The fields of `JobRule` in ci/simulation.py.
JOB_RULES = Table("job_rules", hidden=True, harmless=True)

# id (the project's), project_id, job_id, ref, sha, folder, created_at
PAGES_DEPLOYMENTS = Table("pages_deployments", harmless=True)
