"""Releases, each made from a tag, and the links to their assets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from mocksites.kit import Record, Refusal, Writer, action
from mocksites.sites.gitlab.access import find_project, require
from mocksites.sites.gitlab.actions.branches import create_tag
from mocksites.sites.gitlab.planning import milestones_of
from mocksites.sites.gitlab.protection import tag_obstacle
from mocksites.sites.gitlab.records import (
    Id,
    checked_line,
    checked_text,
    forbidden,
    found,
    given,
    insert,
    invalid,
    iso,
    stamp,
)
from mocksites.sites.gitlab.state import RELEASE_DEFAULTS, RELEASES, TAGS, ref_id
from mocksites.sites.gitlab.state.repositories import LinkType, Release, ReleaseLink


class AssetLink(msgspec.Struct):
    name: str
    url: str
    link_type: LinkType = "other"
    direct_asset_path: str | None = None


def _releaser(world: Writer, project_id: Id, tag_name: str) -> tuple[Record, Record]:
    project = find_project(world, project_id)
    user = require(world, "release", project)
    if obstacle := tag_obstacle(world, user, project, tag_name, exists=False):
        raise forbidden(obstacle)
    return user, project


def _own_release(world: Writer, project_id: Id, tag_name: str) -> Release:
    _, project = _releaser(world, project_id, tag_name)
    return found(world[RELEASES].first(project_id=project["id"], tag_name=tag_name), "Release")


def _moment(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text.strip())
        return iso(moment.astimezone(UTC) if moment.tzinfo else moment).zfill(20)
    except (ValueError, OverflowError):
        raise invalid("released_at", "is not a date or a time such as 2026-03-31T09:00:00Z") from None


def _milestone_ids(world: Writer, project: Record, titles: list[str]) -> list[int]:
    known = {milestone["title"]: milestone["id"] for milestone in milestones_of(world, project)}
    if unknown := [title for title in titles if title and title not in known]:
        raise Refusal(f"Milestone(s) not found: {', '.join(unknown)}")
    return sorted({known[title] for title in titles if title})


def _checked_links(world: Writer, links: Sequence[Record]) -> list[dict[str, Any]]:
    """The links, each well formed, distinct and numbered."""
    last = max((link["id"] for release in world[RELEASES] for link in release["links"]), default=0)
    checked: list[dict[str, Any]] = []
    for number, link in enumerate(links, last + 1):
        link = {"id": number, **link, "name": checked_line("name", link["name"]), "url": link["url"].strip()}
        if not re.fullmatch(r"(https?|ftp)://[^\s/]\S*", link["url"]):
            raise invalid("url", "must start with http://, https:// or ftp://")
        for field in ("name", "url"):
            if any(link[field] == other[field] for other in checked):
                raise invalid(field, "has already been taken by another link")
        checked.append(link)
    return checked


@action()
def create_release(
    world: Writer,
    project_id: Id,
    tag_name: str,
    name: str | None = None,
    description: str = "",
    ref: str | None = None,
    tag_message: str = "",
    milestones: list[str] | None = None,
    released_at: str | None = None,
    links: list[AssetLink] | None = None,
) -> Release:
    """Publish a release. A tag that does not exist yet is made from `ref`. Milestones are given by title."""
    user, project = _releaser(world, project_id, tag_name)
    if world[RELEASES].first(project_id=project["id"], tag_name=tag_name):
        raise Refusal("Release already exists", status=409)
    if ref_id(project["id"], tag_name) not in world[TAGS]:
        if not ref:
            raise Refusal("Ref is not specified", status=422)
        create_tag(world, project_id, tag_name, ref, tag_message)
    fields = {**RELEASE_DEFAULTS, "name": tag_name, "author_id": user["id"], "released_at": stamp(world)}
    insert(world, RELEASES, project_id=project["id"], tag_name=tag_name, **fields)
    return update_release(world, project_id, tag_name, name, description, milestones, released_at, links)


@action()
def update_release(
    world: Writer,
    project_id: Id,
    tag_name: str,
    name: str | None = None,
    description: str | None = None,
    milestones: list[str] | None = None,
    released_at: str | None = None,
    links: list[AssetLink] | None = None,
) -> Release:
    """Change a release. `links` replaces all of its links."""
    release, project = _own_release(world, project_id, tag_name), find_project(world, project_id)
    fields: dict[str, Any] = {"released_at": _moment(released_at)} if released_at else {}
    if name is not None:
        fields["name"] = checked_line("name", name, blank=True) or tag_name
    if description is not None:
        fields["description"] = checked_text("description", description)
    if milestones is not None:
        fields["milestone_ids"] = _milestone_ids(world, project, milestones)
    if links is not None:
        kept = {link["url"]: link for link in release["links"]}
        wanted = [{**kept.get(link.url, {}), **msgspec.to_builtins(link)} for link in links]
        fields["links"] = _checked_links(world, wanted)
    return world[RELEASES].update(release["id"], **fields)


@action()
def delete_release(world: Writer, project_id: Id, tag_name: str) -> Release:
    """Delete a release. Its tag stays."""
    release = _own_release(world, project_id, tag_name)
    world[RELEASES].delete(release["id"])
    return release


@action()
def create_release_link(
    world: Writer,
    project_id: Id,
    tag_name: str,
    name: str,
    url: str,
    link_type: LinkType = "other",
    direct_asset_path: str | None = None,
) -> Record:
    """Add a link to a release's assets, and answer with the link."""
    release, link = _own_release(world, project_id, tag_name), AssetLink(name, url, link_type, direct_asset_path)
    links = _checked_links(world, [*release["links"], msgspec.to_builtins(link)])
    world[RELEASES].update(release["id"], links=links)
    return links[-1]


def _find_link(release: Release, link_id: int) -> ReleaseLink:
    return found(next((link for link in release["links"] if link["id"] == link_id), None), "Link")


@action()
def update_release_link(
    world: Writer,
    project_id: Id,
    tag_name: str,
    link_id: int,
    name: str | None = None,
    url: str | None = None,
    link_type: LinkType | None = None,
    direct_asset_path: str | None = None,
) -> ReleaseLink:
    """Change one of a release's links, and answer with it."""
    release = _own_release(world, project_id, tag_name)
    changes = given(name=name, url=url, link_type=link_type, direct_asset_path=direct_asset_path)
    links = [{**link, **changes} if link["id"] == link_id else link for link in release["links"]]
    return _find_link(world[RELEASES].update(release["id"], links=_checked_links(world, links)), link_id)


@action()
def delete_release_link(world: Writer, project_id: Id, tag_name: str, link_id: int) -> ReleaseLink:
    """Remove one of a release's links."""
    release = _own_release(world, project_id, tag_name)
    link = _find_link(release, link_id)
    world[RELEASES].update(release["id"], links=[each for each in release["links"] if each["id"] != link_id])
    return link
