"""State that someone wrote by hand: what it must hold, and the defaults that it may leave out."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date, datetime
from typing import Any, NamedTuple

from mocksites.kit import Adopted, Invalid, Record, Table, convert
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.ci.progress import ACTIVE, FINISHED
from mocksites.sites.gitlab.ci.simulation import JobRule


class Shape(NamedTuple):
    table: Table
    required: str
    defaults: Record = {}


_ISSUABLE = "iid project_id title author_id created_at updated_at"
_GRANT = "source_type source_id access_level created_at"
_NOTE = "project_id noteable_type noteable_id author_id body created_at"
_TODO = "user_id author_id project_id target_type target_id action_name body state created_at updated_at"
SHAPES = (
    Shape(state.USERS, "username name email created_at", state.USER_DEFAULTS),
    Shape(state.FOLLOWS, "user_id followed_id"),
    Shape(state.TOKENS, "user_id name scopes created_at", state.TOKEN_DEFAULTS),
    Shape(state.NAMESPACES, "kind name path full_path created_at", state.NAMESPACE_DEFAULTS),
    Shape(
        state.PROJECTS,
        "name path namespace_id path_with_namespace creator_id created_at last_activity_at",
        state.PROJECT_DEFAULTS,
    ),
    Shape(state.MEMBERS, f"{_GRANT} user_id", state.MEMBER_DEFAULTS),
    Shape(state.SHARES, f"{_GRANT} group_id", {"expires_at": None}),
    Shape(state.INVITATIONS, f"{_GRANT} invite_email", state.MEMBER_DEFAULTS),
    Shape(state.STARS, "user_id project_id created_at"),
    Shape(state.WIKI_PAGES, "project_id slug title content author_id created_at updated_at", {"format": "markdown"}),
    Shape(state.ISSUES, _ISSUABLE, state.ISSUE_DEFAULTS),
    Shape(
        state.MERGE_REQUESTS,
        f"{_ISSUABLE} source_project_id source_branch target_branch sha diff_refs",
        state.MERGE_REQUEST_DEFAULTS,
    ),
    Shape(state.LABELS, "name color", state.LABEL_DEFAULTS),
    Shape(state.MILESTONES, "iid title created_at updated_at", state.MILESTONE_DEFAULTS),
    Shape(state.BOARDS, "name", {"project_id": None, "group_id": None, "lists": []}),
    Shape(state.ISSUE_LINKS, "source_id target_id link_type"),
    Shape(state.NOTES, f"{_NOTE} discussion_id updated_at", state.NOTE_DEFAULTS),
    Shape(state.SYSTEM_NOTES, _NOTE, {"event": None}),
    Shape(state.TODOS, _TODO, {"note_id": None}),
    Shape(state.EVENTS, "author_id project_id action_name created_at", state.EVENT_DEFAULTS),
    Shape(state.PIPELINES, "iid project_id ref sha status created_at updated_at", state.PIPELINE_DEFAULTS),
    Shape(state.JOBS, "project_id pipeline_id name stage status created_at", state.JOB_DEFAULTS),
    Shape(state.PAGES_DEPLOYMENTS, "project_id job_id ref sha folder created_at"),
)
# Authors and assignees are not here: the pages show a ghost for a user who is gone.
REFERENCES = {
    "project_id": state.PROJECTS,
    "namespace_id": state.NAMESPACES,
    "parent_id": state.NAMESPACES,
    "group_id": state.NAMESPACES,
    "milestone_id": state.MILESTONES,
    "pipeline_id": state.PIPELINES,
    "user_id": state.USERS,
    "followed_id": state.USERS,
    "owner_id": state.USERS,
}
Rule = tuple[Callable[[Any], object], str]


def _one_of(*values: object) -> Rule:
    return lambda value: value in values, f"one of {', '.join(map(str, values))}"


def _list_of(kind: type, words: str) -> Rule:
    return lambda value: isinstance(value, list | tuple) and all(isinstance(each, kind) for each in value), words


NUMBER: Rule = (lambda value: type(value) is int, "a whole number")
TEXT: Rule = (lambda value: isinstance(value, str), "text")
TIME: Rule = (datetime.fromisoformat, "a time such as 2026-03-02T09:00:00Z")
DAY: Rule = (date.fromisoformat, "a date such as 2026-03-02")
RULES: dict[str, Rule] = {
    **dict.fromkeys(("id", "iid", "target_iid", "weight", "priority"), NUMBER),
    **dict.fromkeys(("start_date", "due_date", "expires_at"), DAY),
    **dict.fromkeys(("labels", "topics", "scopes"), _list_of(str, "a list of texts")),
    **dict.fromkeys(("assignee_ids", "reviewer_ids"), _list_of(int, "a list of user ids")),
    **dict.fromkeys(
        ("status", "position", "event", "push_data", "diff_refs", "auto_merge", "variables", "definition"),
        (lambda value: isinstance(value, dict), "an object"),
    ),
    "lists": _list_of(dict, "a list of objects"),
    "discussion_id": TEXT,
    **dict.fromkeys(("noteable_id", "todos.target_id"), (lambda value: isinstance(value, int | str), "an id or a SHA")),
    "color": (re.compile(r"#([0-9a-fA-F]{3}){1,2}").fullmatch, "a colour such as #6699cc"),
    "visibility": _one_of("private", "internal", "public"),
    "access_level": _one_of(10, 20, 30, 40, 50),
    "source_type": _one_of("project", "group"),
    "kind": _one_of("user", "group"),
    "link_type": _one_of("relates_to", "blocks"),
    "issues.state": _one_of("opened", "closed"),
    "merge_requests.state": _one_of("opened", "closed", "merged"),
    "milestones.state": _one_of("active", "closed"),
    **dict.fromkeys(("pipelines.status", "jobs.status"), _one_of(*ACTIVE, "manual", *FINISHED)),
    "todos.target_type": _one_of("Issue", "MergeRequest", "Commit"),
}


def _rule(shape: Shape, field: str) -> Rule:
    if rule := RULES.get(f"{shape.table.name}.{field}") or RULES.get(field):
        return rule
    if isinstance(default := shape.defaults.get(field), bool):
        return lambda value: isinstance(value, bool), "true or false"
    return NUMBER if field.endswith("_id") or isinstance(default, int) else TIME if field.endswith("_at") else TEXT


def _holds(rule: Rule, value: object) -> bool:
    try:
        return bool(rule[0](value))
    except (TypeError, ValueError):
        return False


def check(document: Record, part: str) -> None:
    """Refuse records that lack a field, hold the wrong kind of value, or point at something that is not there."""
    if part != "data":
        for index, record in enumerate(document.get(state.JOB_RULES.name) or ()):
            convert(record, JobRule, f"job_rules[{index}]").check(f"job_rules[{index}]")
        return
    tables = {shape.table: document.get(shape.table.name) or () for shape in SHAPES}
    ids = {
        table: {each.get("id") for each in records if type(each.get("id")) is int} for table, records in tables.items()
    }
    for shape in SHAPES:
        rules = {field: _rule(shape, field) for field in ("id", *shape.required.split(), *shape.defaults)}
        for index, record in enumerate(tables[shape.table]):
            for field, rule in rules.items():
                value, path = record.get(field, shape.defaults.get(field)), f"{shape.table.name}[{index}].{field}"
                if value is None and shape.defaults.get(field, "") is None:
                    continue
                if not _holds(rule, value):
                    raise Invalid(f"Expected {rule[1]}." if field in record else "This field is required.", path)
                if field in REFERENCES and value not in ids[REFERENCES[field]]:
                    raise Invalid(f"There is no {value} in {REFERENCES[field].name}.", path)
    housed = {namespace.get("owner_id") for namespace in tables[state.NAMESPACES] if namespace["kind"] == "user"}
    for index, user in enumerate(tables[state.USERS]):
        if user["id"] not in housed:
            raise Invalid("Every user needs a namespace of kind 'user' with their id as owner_id.", f"users[{index}]")


def adopt(data: Record) -> Adopted | None:
    """Fill in the defaults that records left out."""
    filled = {}
    for table, _, defaults in SHAPES:
        records = data.get(table.name) or ()
        if any(defaults.keys() - record.keys() for record in records):
            filled[table.name] = [{**defaults, **record} for record in records]
    return Adopted({**data, **filled}) if filled else None
