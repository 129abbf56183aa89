"""A project's wiki."""

from __future__ import annotations

from urllib.parse import unquote

from flask import Response, request

from mocksites.kit import Reader, Record
from mocksites.sites.gitlab.access import check, require
from mocksites.sites.gitlab.actions import wiki as actions
from mocksites.sites.gitlab.api.entities import Json
from mocksites.sites.gitlab.api.parameters import perform
from mocksites.sites.gitlab.api.projects import upload
from mocksites.sites.gitlab.api.responses import answer, ordered, pick
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.markdown import render
from mocksites.sites.gitlab.state import WIKI_PAGES


def _shown(page: Record) -> Json:
    return pick(page, "slug title format content") | {"encoding": "UTF-8"}


@route("GET", "/projects/<project>/wikis")
def list_pages(world: Reader, project: Record, *, with_content: bool = False) -> Response:
    """GitLab does not page this list."""
    check(world, "read_wiki", project)
    pages = ordered(world[WIKI_PAGES].where(project_id=project["id"]), "slug", "asc")
    return answer([_shown(page) if with_content else pick(page, "slug title format") for page in pages])


@route("GET", "/projects/<project>/wikis/<slug>")
def show_page(world: Reader, project: Record, slug: str, *, render_html: bool = False) -> Json:
    check(world, "read_wiki", project)
    shown = _shown(actions.find_page(world, project, slug))
    if render_html:
        shown["content"] = str(render(world, shown["content"], project, root=request.url_root.rstrip("/")))
    return shown


@route("POST", "/projects/<project>/wikis")
def create_page(project: Record) -> Json:
    return _shown(perform(actions.create_wiki_page, project_id=project["id"]))


@route("PUT", "/projects/<project>/wikis/<slug>")
def update_page(project: Record, slug: str) -> Json:
    return _shown(perform(actions.update_wiki_page, project_id=project["id"], slug=slug))


@route("DELETE", "/projects/<project>/wikis/<slug>")
def delete_page(project: Record, slug: str) -> None:
    perform(actions.delete_wiki_page, project_id=project["id"], slug=slug)


@route("POST", "/projects/<project>/wikis/attachments")
def attach(world: Reader, project: Record) -> Json:
    require(world, "write_wiki", project)
    file = upload(world, project)
    path = file["url"].removeprefix("/")
    link = {"url": path, "markdown": file["markdown"].replace(f"({file['url']})", f"({path})")}
    return {"file_name": unquote(path.rpartition("/")[2]), "file_path": path, "branch": "main", "link": link}
