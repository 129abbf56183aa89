"""Projects: finding, making, forking, starring, moving, and uploads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from flask import Response
from msgspec import Struct

from mocksites.kit import Reader, Record, Refusal, act, act_as, current_world, download, save_upload, stage_blob
from mocksites.sites.gitlab.access import (
    OWNER,
    can_see,
    can_see_profile,
    find_project,
    member_role,
    require,
    require_admin,
)
from mocksites.sites.gitlab.actions import imports
from mocksites.sites.gitlab.actions import projects as actions
from mocksites.sites.gitlab.activity import contributed_to
from mocksites.sites.gitlab.api.authentication import caller, viewer
from mocksites.sites.gitlab.api.entities import Json, basic_project, full_project, person, with_attributes
from mocksites.sites.gitlab.api.parameters import (
    BadParameter,
    avatar_change,
    expected_by,
    options,
    parameters,
    perform,
    take,
    uploaded,
)
from mocksites.sites.gitlab.api.responses import (
    ACCEPTED,
    Sort,
    check_changes,
    during,
    having,
    ordered,
    paged,
    pick,
    searched,
)
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.imports import read_import
from mocksites.sites.gitlab.markdown import upload_record
from mocksites.sites.gitlab.namespaces import personal_namespace, projects_below, shared_with, starred_by
from mocksites.sites.gitlab.records import Id, Visibility, found
from mocksites.sites.gitlab.state import PROJECTS, STARS

_Access = Literal["disabled", "private", "enabled"]


class _Filter(Struct):
    search: str | None = None
    search_namespaces: bool = False
    archived: bool | None = None
    visibility: Visibility | None = None
    owned: bool = False
    membership: bool = False
    starred: bool = False
    min_access_level: int = 0
    topic: list[str] = []
    id_after: int = 0
    id_before: int | None = None
    last_activity_after: str | None = None
    last_activity_before: str | None = None
    with_issues_enabled: bool = False
    with_merge_requests_enabled: bool = False
    simple: bool = False
    order_by: Literal["id", "name", "path", "created_at", "updated_at", "last_activity_at", "star_count"] = "created_at"
    sort: Sort = "desc"


def _listed(projects: Iterable[Record]) -> Response:
    world, user, wanted = current_world(), viewer(), options(_Filter)
    least = OWNER if wanted.owned else wanted.min_access_level or wanted.membership
    starred = {star["project_id"] for star in world[STARS].where(user_id=user["id"])} if user else set()
    rows: list[Record] = [
        {**each, "updated_at": each["last_activity_at"], "star_count": len(world[STARS].where(project_id=each["id"]))}
        for each in with_attributes("project", having(projects, archived=wanted.archived, visibility=wanted.visibility))
        if can_see(world, user, each)
        and (not least or member_role(world, user, each) >= least)
        and (not wanted.starred or each["id"] in starred)
        and {topic.casefold() for topic in wanted.topic} <= {topic.casefold() for topic in each["topics"]}
        and wanted.id_after < each["id"] < (wanted.id_before or each["id"] + 1)
        and (each["issues_enabled"] or not wanted.with_issues_enabled)
        and (each["merge_requests_enabled"] or not wanted.with_merge_requests_enabled)
    ]
    path = "path_with_namespace" if wanted.search_namespaces or "/" in (wanted.search or "") else "path"
    rows = searched(rows, wanted.search, f"name {path} description")
    rows = during(rows, "last_activity", wanted.last_activity_after, wanted.last_activity_before)
    return paged(
        ordered(rows, wanted.order_by, wanted.sort), full_project if user and not wanted.simple else basic_project
    )


@route("GET", "/projects")
def list_projects(world: Reader) -> Response:
    return _listed(world[PROJECTS])


@route("GET", "/groups/<group>/projects")
def list_in_group(
    world: Reader, group: Record, *, include_subgroups: bool = False, with_shared: bool = True
) -> Response:
    own = projects_below(world, group) if include_subgroups else world[PROJECTS].where(namespace_id=group["id"])
    return _listed(own + [each for each in shared_with(world, group) if with_shared and each not in own])


@route("GET", "/groups/<group>/projects/shared")
def list_shared(world: Reader, group: Record) -> Response:
    return _listed(shared_with(world, group))


@route("GET", "/users/<user>/projects")
def list_personal(world: Reader, user: Record) -> Response:
    home = personal_namespace(world, user)
    return _listed(world[PROJECTS].where(namespace_id=home["id"]) if can_see_profile(viewer(), user) else [])


@route("GET", "/users/<user>/<any(starred,contributed):tie>_projects")
def list_tied(world: Reader, user: Record, tie: str) -> Response:
    projects = starred_by(world, user) if tie == "starred" else contributed_to(world, user)
    return _listed(projects if can_see_profile(viewer(), user) else [])


@route("GET", "/projects/<project>/forks")
def list_forks(world: Reader, project: Record) -> Response:
    return _listed(world[PROJECTS].where(forked_from_id=project["id"]))


@route("GET", "/projects/<project>")
def show_project(project: Record) -> Json:
    return full_project(project)


class _Synonyms(Struct):
    tag_list: list[str] | None = None
    issues_access_level: _Access | None = None
    merge_requests_access_level: _Access | None = None
    wiki_access_level: _Access | None = None


def _settings() -> dict[str, Any]:
    """The settings that the request gives, with GitLab's other names for them resolved."""
    settings = take(
        each for each in expected_by(actions.update_project.function) if each.name not in ("project_id", "avatar")
    )
    for name, value in take(expected_by(_Synonyms)).items():
        if name != "tag_list":
            settings[name.replace("access_level", "enabled")] = value != "disabled"
        elif "topics" not in parameters():
            settings["topics"] = value
    return settings


@route("POST", "/projects", "/projects/user/<user>")
def create_project(world: Reader, user: Record | None = None, *, import_url: str | None = None) -> Json:
    caller()
    settings = _settings()
    if not settings.get("name") and not settings.get("path"):
        raise BadParameter("name, path are missing, at least one parameter must be provided")
    if user:
        require_admin(world)
        act_as(user["id"])
    blank = {"initialize_with_readme": False, "template_name": None} if import_url else {}
    project = perform(actions.create_project, avatar=avatar_change(), topics=settings.get("topics"), **blank)
    at_creation = {each.name for each in expected_by(actions.create_project.function)}
    if later := {name: value for name, value in settings.items() if name not in at_creation}:
        project = act(actions.update_project, project_id=project["id"], **later)
    return full_project(_import(project, import_url) if import_url else project)


def _import(project: Record, url: str) -> Record:
    """The import ends before the answer does, so nobody polls in vain."""
    try:
        source = read_import(url)
        return act(imports.import_repository, project["id"], stage_blob(source.pack), source.refs, source.head)
    except Refusal as failure:
        return act(imports.fail_import, project["id"], failure.message)


@route("GET", "/projects/<project>/import")
def show_import(project: Record) -> Json:
    return pick(project, "id name path path_with_namespace created_at import_status import_error")


@route("PUT", "/projects/<project>")
def update_project(project: Record) -> Json:
    return full_project(
        perform(actions.update_project, project_id=project["id"], **_settings(), avatar=avatar_change())
    )


@route("DELETE", "/projects/<project>", status=202)
def delete_project(project: Record) -> Json:
    perform(actions.delete_project, project_id=project["id"])
    return ACCEPTED


@route("POST", "/projects/<project>/<any(archive,unarchive):verb>")
def archive(project: Record, verb: str) -> Json:
    return full_project(perform(actions.archive_project, project_id=project["id"], archived=verb == "archive"))


@route("PUT", "/projects/<project>/transfer")
def transfer(project: Record) -> Json:
    return full_project(perform(actions.transfer_project, project_id=project["id"]))


@route("POST", "/projects/<project>/fork")
def fork(
    project: Record, *, namespace: Id | None = None, namespace_id: int | None = None, namespace_path: str | None = None
) -> Json:
    home = namespace_id or namespace_path or namespace
    return full_project(perform(actions.fork_project, project_id=project["id"], namespace_id=home))


@route("POST", "/projects/<project>/fork/<origin>")
def relate_fork(world: Reader, project: Record, origin: str) -> Json:
    origin_id = find_project(world, origin)["id"]
    return full_project(perform(actions.set_fork_relation, project_id=project["id"], forked_from_id=origin_id))


@route("DELETE", "/projects/<project>/fork")
def detach_fork(project: Record) -> None:
    perform(actions.set_fork_relation, project_id=project["id"], forked_from_id=None)


@route("POST", "/projects/<project>/<any(star,unstar):verb>")
def star(world: Reader, project: Record, verb: str) -> Json:
    check_changes(world[STARS].first(user_id=caller()["id"], project_id=project["id"]), verb == "star")
    return full_project(
        perform(actions.star_project if verb == "star" else actions.unstar_project, project_id=project["id"])
    )


@route("GET", "/projects/<project>/starrers")
def list_starrers(world: Reader, project: Record) -> Response:
    stars = world[STARS].where(project_id=project["id"])
    return paged(stars, lambda each: {"starred_since": each["created_at"], "user": person(each["user_id"])})


@route("POST", "/projects/<project>/uploads")
def upload(world: Reader, project: Record) -> Json:
    require(world, "comment", project)
    file = save_upload(uploaded("file"))
    shown = upload_record(file)
    return {"id": file["order"], **shown, "full_path": f"/{project['path_with_namespace']}/-{shown['url']}"}


@route("GET", "/projects/<project>/uploads/<secret>/<name>")
def read_upload(world: Reader, secret: str, name: str) -> Response:
    file = found(world.files.get(f"{secret}__{name}"), "Upload")
    return download(name, world.files.read(file["filename"]), "application/octet-stream")
