"""A project's wiki. A page's slug is its title with hyphens for spaces; slashes in the title make folders."""

from __future__ import annotations

import re
from typing import Literal

from mocksites.kit import Reader, Record, Writer, action, parse_time
from mocksites.sites.gitlab.access import find_project, require
from mocksites.sites.gitlab.activity import record_event
from mocksites.sites.gitlab.records import (
    Id,
    checked_line,
    checked_text,
    delete_where,
    found,
    insert,
    invalid,
    iso,
    stamp,
)
from mocksites.sites.gitlab.state import EVENTS, WIKI_PAGES, WIKI_VERSIONS
from mocksites.sites.gitlab.state.projects import WikiPage

Format = Literal["markdown", "rdoc", "asciidoc", "org"]


def find_page(world: Reader, project: Record, slug: str) -> WikiPage:
    return found(world[WIKI_PAGES].first(project_id=project["id"], slug=slug), "Wiki Page")


def _named(world: Writer, project: Record, title: str, own: Record | None = None) -> dict[str, str]:
    parts = [part.strip() for part in checked_line("title", title).split("/") if part.strip()]
    slug = re.sub(r"\s+", "-", "/".join(parts))
    # These are the addresses of the wiki's own pages.
    if slug in ("", "new", "pages") or {".", "..", "-"} & set(parts) or slug.endswith(("/edit", "/history")):
        raise invalid("title", "is a reserved name")
    if world[WIKI_PAGES].first(project_id=project["id"], slug=slug) not in (None, own):
        raise invalid("title", "has already been taken")
    return {"slug": slug, "title": parts[-1]}


def _keep_version(world: Writer, user: Record, page: Record, verb: str, message: str) -> None:
    message = checked_line("message", message, blank=True) or f"{verb.removesuffix('d').title()} {page['title']}"
    kept = {field: page[field] for field in ("project_id", "slug", "title", "content", "author_id")}
    insert(world, WIKI_VERSIONS, **kept, message=message)
    record_event(world, user, page["project_id"], verb, "WikiPage", page)


@action()
def create_wiki_page(
    world: Writer, project_id: Id, title: str, content: str, format: Format = "markdown", message: str = ""
) -> WikiPage:
    """Write a new wiki page."""
    project = find_project(world, project_id)
    user = require(world, "write_wiki", project)
    fields = {
        **_named(world, project, title),
        "content": checked_text("content", content, blank=False),
        "format": format,
    }
    page = insert(world, WIKI_PAGES, project_id=project["id"], **fields, author_id=user["id"], updated_at=stamp(world))
    _keep_version(world, user, page, "created", message)
    return page


@action()
def update_wiki_page(
    world: Writer,
    project_id: Id,
    slug: str,
    title: str | None = None,
    content: str | None = None,
    format: Format | None = None,
    message: str = "",
) -> WikiPage:
    """Edit a wiki page. A new title moves it, with its history; one without slashes keeps its folder."""
    project = find_project(world, project_id)
    user = require(world, "write_wiki", project)
    page = find_page(world, project, slug)
    fields = {"format": format or page["format"], "author_id": user["id"], "updated_at": stamp(world)}
    if content is not None:
        fields["content"] = checked_text("content", content, blank=False)
    if title is not None and title != page["title"]:
        folder = "" if "/" in title else slug.rpartition("/")[0]
        fields |= _named(world, project, f"{folder}/{checked_line('title', title)}", page)
        for version in list(world[WIKI_VERSIONS].where(project_id=project["id"], slug=slug)):
            world[WIKI_VERSIONS].update(version["id"], slug=fields["slug"])
    page = world[WIKI_PAGES].update(page["id"], **fields)
    _keep_version(world, user, page, "updated", message)
    return page


@action(agent=False)
def backdate_wiki_page(world: Writer, project_id: Id, slug: str, written_at: str) -> WikiPage:
    """Date a wiki page, with its history and its activity so far, as of an earlier time."""
    project, moment = find_project(world, project_id), parse_time(written_at, "args.written_at")
    page = find_page(world, project, slug)
    if moment > world.now:
        raise invalid("written_at", f"must not be after the world's time, {stamp(world)}")
    for version in world[WIKI_VERSIONS].where(project_id=project["id"], slug=slug):
        world[WIKI_VERSIONS].update(version["id"], created_at=iso(moment))
    for event in world[EVENTS].where(target_type="WikiPage", target_id=page["id"]):
        world[EVENTS].update(event["id"], created_at=iso(moment))
    return world[WIKI_PAGES].update(page["id"], created_at=iso(moment), updated_at=iso(moment))


@action()
def delete_wiki_page(world: Writer, project_id: Id, slug: str) -> WikiPage:
    """Delete a wiki page and its history."""
    project = find_project(world, project_id)
    require(world, "write_wiki", project)
    page = find_page(world, project, slug)
    delete_where(world, WIKI_VERSIONS, project_id=project["id"], slug=slug)
    world[WIKI_PAGES].delete(page["id"])
    return page
