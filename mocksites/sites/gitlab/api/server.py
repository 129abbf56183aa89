"""The server itself: its version, settings and statistics, and rendering Markdown."""

from __future__ import annotations

from flask import request

from mocksites.kit import Reader
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.access import find_project, require_admin
from mocksites.sites.gitlab.actions import settings
from mocksites.sites.gitlab.api.authentication import caller
from mocksites.sites.gitlab.api.entities import Json
from mocksites.sites.gitlab.api.parameters import expected_by, perform, take
from mocksites.sites.gitlab.api.responses import having
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.markdown import render

# The release of GitLab whose API documentation this follows. Clients choose features by it.
VERSION = "18.9.0"


@route("GET", "/version", "/metadata")
def show_version() -> Json:
    caller()
    return {"version": VERSION, "revision": "mocksites", "enterprise": False}


@route("GET", "/application/settings")
def show_settings(world: Reader) -> Json:
    require_admin(world)
    return {"id": 1, **settings.current_settings(world)}


@route("PUT", "/application/settings")
def update_settings() -> Json:
    return {"id": 1, **perform(settings.update_settings, settings=take(expected_by(settings.Settings)))}


@route("GET", "/application/statistics")
def show_statistics(world: Reader) -> Json:
    require_admin(world)
    tables = (state.ISSUES, state.MERGE_REQUESTS, state.NOTES, state.SNIPPETS, state.SSH_KEYS, state.MILESTONES)
    counts = {table.name: len(world[table]) for table in (*tables, state.USERS, state.PROJECTS)}
    counts["groups"] = len(world[state.NAMESPACES].where(kind="group"))
    counts["forks"] = sum(bool(project["forked_from_id"]) for project in world[state.PROJECTS])
    counts["active_users"] = len(having(world[state.USERS], state="active"))
    return {name: f"{count:,}" for name, count in counts.items()}


@route("POST", "/markdown")
def render_markdown(world: Reader, *, text: str, gfm: bool = False, project: str | None = None) -> Json:
    caller()
    context = find_project(world, project) if project else None
    return {"html": str(render(world, text, context, root=request.url_root.rstrip("/"), references=gfm))}
