"""Search across the site, a group or a project."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Literal

from flask import Response

from mocksites.kit import Reader, Record
from mocksites.sites.gitlab import state as tables
from mocksites.sites.gitlab.access import all_members, can, can_see
from mocksites.sites.gitlab.api.authentication import caller
from mocksites.sites.gitlab.api.commits import commit_entity
from mocksites.sites.gitlab.api.entities import Json, basic_project, basic_user
from mocksites.sites.gitlab.api.issues import issue_entity
from mocksites.sites.gitlab.api.merge_requests import merge_request_entity
from mocksites.sites.gitlab.api.notes import note_entity
from mocksites.sites.gitlab.api.planning import milestone_entity
from mocksites.sites.gitlab.api.responses import having, ordered, paged, searched
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.api.snippets import readable_snippets, snippet_entity
from mocksites.sites.gitlab.api.users import find_users
from mocksites.sites.gitlab.git import history
from mocksites.sites.gitlab.git.objects import is_binary
from mocksites.sites.gitlab.namespaces import projects_in
from mocksites.sites.gitlab.planning import TABLES, notes_on, readable
from mocksites.sites.gitlab.repositories import open_repository, resolve

Scope = Literal[
    "projects",
    "issues",
    "merge_requests",
    "milestones",
    "notes",
    "snippet_titles",
    "users",
    "wiki_blobs",
    "commits",
    "blobs",
]


@route("GET", "/search", "/<source>/search", "/<source>/-/search")
def find(
    world: Reader,
    source: Record | None = None,
    *,
    scope: Scope,
    search: str,
    state: Literal["all", "opened", "closed", "merged"] = "all",
    confidential: bool | None = None,
    ref: str = "",
) -> Response:
    user = caller()
    projects = [
        each
        for each in (projects_in(world, source) if source else world[tables.PROJECTS])
        if can_see(world, user, each)
    ]

    def newest(rows: list[Record], fields: str) -> list[Record]:
        return ordered(searched(rows, search, fields), "created_at", "desc")

    def allowing(ability: str) -> list[Record]:
        return [project for project in projects if can(world, user, ability, project)]

    match scope:
        case "projects":
            return paged(newest(projects, "name path_with_namespace description"), basic_project)
        case "issues" | "merge_requests":
            kind, show = ("Issue", issue_entity) if scope == "issues" else ("MergeRequest", merge_request_entity)
            rows = having(
                readable(world, user, kind, projects),
                state=None if state == "all" else state,
                confidential=confidential,
            )
            return paged(newest(rows, "title description"), show)
        case "milestones":
            rows = [each for project in projects for each in world[tables.MILESTONES].where(project_id=project["id"])]
            return paged(newest(rows, "title description"), milestone_entity)
        case "notes":
            rows = [
                note
                for project in projects
                for kind in TABLES
                for issuable in readable(world, user, kind, [project])
                for note in notes_on(world, user, project, kind, issuable["id"])
            ]
            return paged(newest(rows, "body"), note_entity)
        case "snippet_titles":
            return paged(newest(readable_snippets(world), "title description"), snippet_entity)
        case "users":
            ids = {member["user_id"] for member in all_members(world, source)} if source else None
            return paged(
                find_users([each for each in world[tables.USERS] if ids is None or each["id"] in ids], search),
                basic_user,
            )
        case "wiki_blobs":
            pages = [
                each
                for project in allowing("read_wiki")
                for each in world[tables.WIKI_PAGES].where(project_id=project["id"])
            ]
            return paged(
                hit
                for page in pages
                for hit in _hits(page["project_id"], "main", f"{page['slug']}.md", page["content"], search)
            )
        case "commits":
            return paged(hit for project in allowing("read_code") for hit in _commits(world, project, ref, search))
        case "blobs":
            return paged(hit for project in allowing("read_code") for hit in _blobs(world, project, ref, search))


def _commits(world: Reader, project: Record, ref: str, search: str) -> Iterator[Json]:
    head = resolve(world, project, ref)
    for commit in history.log(open_repository(world, project), head.sha) if head else ():
        if search.casefold() in commit.message.casefold():
            yield commit_entity(project, commit)


def _blobs(world: Reader, project: Record, ref: str, search: str) -> Iterator[Json]:
    head, repository = resolve(world, project, ref), open_repository(world, project)
    for path, entry in repository.files(head.tree).items() if head else ():
        if not is_binary(content := repository.content(entry)):
            yield from _hits(
                project["id"], ref or project["default_branch"], path, content.decode(errors="replace"), search
            )


def _hits(project_id: int, ref: str, path: str, text: str, search: str) -> Iterator[Json]:
    """The file's first match with two lines on either side, or its beginning if only its name matches."""
    lines, wanted = text.splitlines(keepends=True), search.casefold()
    number = next(
        (n for n, line in enumerate(lines) if wanted in line.casefold()), 0 if wanted in path.casefold() else None
    )
    if number is not None:
        start = max(0, number - 2)
        names = {"basename": posixpath.splitext(path)[0], "path": path, "filename": path, "ref": ref}
        yield {**names, "data": "".join(lines[start : number + 3]), "startline": start + 1, "project_id": project_id}
