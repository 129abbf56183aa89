"""When a job's turn has come, and what a pipeline's jobs add up to."""

from __future__ import annotations

from collections.abc import Sequence

from mocksites.kit import Record

ACTIVE = ("created", "pending", "running")
FINISHED = ("success", "failed", "canceled", "skipped")


def holds_up(job: Record) -> bool:
    """Whether later jobs still wait for this one."""
    return job["status"] in ACTIVE or (job["status"] == "manual" and not job["allow_failure"])


def _spoils(job: Record) -> bool:
    return bool(job["status"] == "canceled" or (job["status"] == "failed" and not job["allow_failure"]))


def next_status(job: Record, jobs: Sequence[Record]) -> str:
    """What a `created` job becomes, given the latest attempt of each job in its pipeline."""
    needs, when = job["definition"]["needs"], job["definition"]["when"]
    if needs is None:
        before = [each for each in jobs if each["stage_index"] < job["stage_index"]]
    else:
        before = [each for each in jobs if each["name"] in needs and each["definition"]]
    if any(map(holds_up, before)):
        return "created"
    spoiled = any(map(_spoils, before))
    unmet = needs is not None and any(each["status"] in ("skipped", "manual") for each in before)
    if not {"always": True, "on_failure": spoiled}.get(when, not spoiled and not unmet):
        return "skipped"
    return "manual" if when == "manual" and not job["played"] else "pending"


def overall_status(jobs: Sequence[Record]) -> str:
    """The status of a pipeline or a stage."""
    statuses = {job["status"] for job in jobs}
    if statuses & {"pending", "running"}:
        return "running" if any(job["started_at"] for job in jobs) else "pending"
    if any(job["status"] == "manual" and holds_up(job) for job in jobs):
        return "manual"
    if "created" in statuses:
        return "created"
    if spoiled := {job["status"] for job in jobs if _spoils(job)}:
        return "failed" if "failed" in spoiled else "canceled"
    return "success" if statuses & {"success", "failed"} else "skipped"


def has_warnings(jobs: Sequence[Record]) -> bool:
    return any(job["status"] == "failed" and job["allow_failure"] for job in jobs)
