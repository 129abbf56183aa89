"""A project's wiki."""

from __future__ import annotations

import posixpath
from typing import Any, NamedTuple

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Record, act, current_world, go, or_show
from mocksites.sites.gitlab.access import check, require
from mocksites.sites.gitlab.actions import wiki as actions
from mocksites.sites.gitlab.records import found
from mocksites.sites.gitlab.state import WIKI_PAGES, WIKI_VERSIONS
from mocksites.sites.gitlab.views.forms import texts
from mocksites.sites.gitlab.views.routing import project_pages

pages = project_pages("wiki")


def _render(template: str, project: Record, **values: Any) -> str:
    check(current_world(), "read_wiki", project)
    everything = sorted(
        current_world()[WIKI_PAGES].where(project_id=project["id"]), key=lambda each: each["slug"].lower()
    )
    return render_template(f"gitlab/wiki/{template}.html", project=project, pages=everything, **values)


def _lookup(project: Record, slug: str) -> Record | None:
    everything = current_world()[WIKI_PAGES].where(project_id=project["id"])
    alike = [page for page in everything if page["slug"].lower() == slug.replace(" ", "-").lower()]
    return min(alike, key=lambda page: page["slug"] != slug, default=None)


def _versions(page: Record) -> list[Record]:
    return list(current_world()[WIKI_VERSIONS].where(project_id=page["project_id"], slug=page["slug"]))


@pages.get("/wikis/pages")
def index(project: Record) -> str:
    return _render("index", project)


class _RelativeLinks(NamedTuple):
    home: str
    folder: str

    def __call__(self, address: str, _is_image: bool) -> str:
        return self.home + posixpath.normpath(posixpath.join("/", self.folder, address)).removesuffix(".md")


@pages.get("/wikis", endpoint="home")
@pages.get("/wikis/<path:slug>")
def show(project: Record, slug: str = "home") -> ResponseReturnValue:
    if (page := _lookup(project, slug)) is None:
        return _render("missing", project, slug=slug), 200 if slug == "home" else 404

    relative = _RelativeLinks(url_for(".home", project=project), posixpath.dirname(page["slug"]))
    version = None
    if (version_id := request.args.get("version_id", type=int)) is not None:
        version = found(next((each for each in _versions(page) if each["id"] == version_id), None), "Version")
    return _render("show", project, page=page, version=version, relative=relative)


@pages.get("/wikis/<path:slug>/history")
def history(project: Record, slug: str) -> str:
    page = found(_lookup(project, slug), "Wiki Page")
    return _render("history", project, page=page, versions=_versions(page)[::-1])


@pages.get("/wikis/new")
@pages.get("/wikis/<path:slug>/edit")
def form(project: Record, slug: str | None = None) -> str:
    require(current_world(), "write_wiki", project)
    page = found(_lookup(project, slug), "Wiki Page") if slug else {"title": request.args.get("title", "")}
    return _render("form", project, page=page)


@pages.post("/wikis/new")
@pages.post("/wikis/<path:slug>/edit")
@or_show(form)
def save(project: Record, slug: str | None = None) -> ResponseReturnValue:
    fields = {"project_id": project["id"], **texts("title", "content", "message")}
    if slug is None:
        page = act(actions.create_wiki_page, **fields)
    else:
        page = act(actions.update_wiki_page, slug=found(_lookup(project, slug), "Wiki Page")["slug"], **fields)
    return go(url_for(".show", project=project, slug=page["slug"]), "The wiki page was successfully saved.")


@pages.post("/wikis/<path:slug>/delete")
def delete(project: Record, slug: str) -> ResponseReturnValue:
    act(actions.delete_wiki_page, project_id=project["id"], slug=slug)
    return go(url_for(".index", project=project), "The wiki page was successfully deleted.")
