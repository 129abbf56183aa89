"""Issues and the links between them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from flask import Response
from msgspec import Struct

from mocksites.kit import Reader, Record, current_world
from mocksites.sites.gitlab.access import check, require_admin
from mocksites.sites.gitlab.actions import issues as actions
from mocksites.sites.gitlab.api.authentication import viewer
from mocksites.sites.gitlab.api.entities import Json
from mocksites.sites.gitlab.api.issuables import filtered, issuable_entity, save
from mocksites.sites.gitlab.api.parameters import options, parameters, perform
from mocksites.sites.gitlab.api.responses import having, one_of, paged, pick
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.commanding import unopened
from mocksites.sites.gitlab.namespaces import is_project, projects_in
from mocksites.sites.gitlab.planning import far_end, find_milestone, links_of, readable
from mocksites.sites.gitlab.records import found, today
from mocksites.sites.gitlab.state import ISSUES, PROJECTS


class _Filter(Struct):
    confidential: bool | None = None
    issue_type: actions.IssueType | None = None
    due_date: Literal["0", "any", "today", "overdue"] | None = None


def issue_entity(issue: Record) -> Json:
    own = pick(issue, "due_date confidential issue_type weight moved_to_id")
    return issuable_entity(issue) | own | {"type": issue["issue_type"].upper()}


def _issues(world: Reader, source: Record | None) -> list[Record]:
    """The issues of a project or group that the request asks for. Across the site, by default the caller's own."""
    if source and is_project(source):
        check(world, "read_issue", source)
    wanted, now = options(_Filter), today(world)
    projects: Iterable[Record] = projects_in(world, source) if source else world[PROJECTS]
    issues = readable(world, viewer(), "Issue", projects)
    issues = having(issues, confidential=wanted.confidential, issue_type=wanted.issue_type)

    def is_due(day: str | None) -> bool:
        cases = {None: True, "0": not day, "any": bool(day), "today": day == now, "overdue": bool(day and day < now)}
        return cases[wanted.due_date]

    return filtered((each for each in issues if is_due(each["due_date"])), "all" if source else "created_by_me")


@route("GET", "/issues", "/<source>/issues")
def list_issues(world: Reader, source: Record | None = None) -> Response:
    return paged(_issues(world, source), issue_entity)


@route("GET", "/<source>/milestones/<int:key>/issues")
def list_planned(world: Reader, source: Record, key: int) -> Response:
    return paged(having(_issues(world, source), milestone_id=find_milestone(world, source, key)["id"]), issue_entity)


@route("GET", "/issues_statistics", "/<source>/issues_statistics")
def count_issues(world: Reader, source: Record | None = None) -> Json:
    states = [issue["state"] for issue in _issues(world, source)]
    counts = {"all": len(states), "closed": states.count("closed"), "opened": states.count("opened")}
    return {"statistics": {"counts": counts}}


@route("GET", "/issues/<int:key>")
def show_any_issue(world: Reader, key: int) -> Json:
    require_admin(world)
    return issue_entity(found(world[ISSUES].get(key), "Issue"))


@route("GET", "/projects/<project>/issues/<issue>")
def show_issue(issue: Record) -> Json:
    return issue_entity(issue)


@route("POST", "/projects/<project>/issues")
def create_issue(project: Record) -> Json:
    return issue_entity(save(unopened("Issue", project), actions.create_issue, project_id=project["id"]))


def _naming(issue: Record) -> dict[str, int]:
    return {"project_id": issue["project_id"], "issue_iid": issue["iid"]}


@route("PUT", "/projects/<project>/issues/<issue>")
def update_issue(issue: Record) -> Json:
    cleared = {"due_date": ""} if parameters().get("due_date", True) is None else {}
    return issue_entity(save(issue, actions.update_issue, **_naming(issue), **cleared))


@route("DELETE", "/projects/<project>/issues/<issue>")
def delete_issue(issue: Record) -> None:
    perform(actions.delete_issue, **_naming(issue))


@route("POST", "/projects/<project>/issues/<issue>/move")
def move_issue(issue: Record) -> Json:
    return issue_entity(perform(actions.move_issue, **_naming(issue)))


def _links(world: Reader, issue: Record) -> list[Record]:
    return [link for link, _, _ in links_of(world, viewer(), issue)]


def _link_entity(issue: Record, link: Record) -> Json:
    link_type, other = far_end(current_world(), issue, link)
    ends = {"source_issue": issue_entity(issue), "target_issue": issue_entity(other)}
    return {"id": link["id"], **ends, "link_type": link_type}


@route("GET", "/projects/<project>/issues/<issue>/links")
def list_links(world: Reader, issue: Record) -> Response:
    def show(link: Record) -> Json:
        link_type, other = far_end(current_world(), issue, link)
        about = {"issue_link_id": link["id"], "link_type": link_type, "link_created_at": link["created_at"]}
        return issue_entity(other) | about

    return paged(_links(world, issue), show)


@route("POST", "/projects/<project>/issues/<issue>/links")
def link_issues(issue: Record) -> Json:
    return _link_entity(issue, perform(actions.link_issues, **_naming(issue)))


@route("GET", "/projects/<project>/issues/<issue>/links/<int:key>")
def show_link(world: Reader, issue: Record, key: int) -> Json:
    return _link_entity(issue, one_of(_links(world, issue), key, "Issue Link"))


@route("DELETE", "/projects/<project>/issues/<issue>/links/<int:key>", status=200)
def unlink_issues(world: Reader, issue: Record, key: int) -> Json:
    shown = show_link(world, issue, key)
    perform(actions.unlink_issues, **_naming(issue), issue_link_id=key)
    return shown
