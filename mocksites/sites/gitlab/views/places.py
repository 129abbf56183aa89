"""The address of a user, a group or a project, which only the state can tell apart."""

from __future__ import annotations

from urllib.parse import urlencode

from flask import redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from mocksites.kit import current_world
from mocksites.sites.gitlab.access import find_project
from mocksites.sites.gitlab.namespaces import namespace_at, project_at, user_or_ghost
from mocksites.sites.gitlab.views import groups, people, projects
from mocksites.sites.gitlab.views.code import project_home
from mocksites.sites.gitlab.views.routing import group_at, link_to, site_pages

pages = site_pages("places")

PROJECT_PAGES = {"edit": projects.settings, "activity": projects.activity}
# Old links, and agents who learnt from them, leave out the `/-/`.
UNSCOPED = {"issues", "merge_requests", "milestones", "labels", "tree", "blob", "raw", "commits", "commit", "wikis"}
UNSCOPED |= {"blame", "boards", "branches", "compare", "graphs", "jobs", "pipelines", "project_members", "tags"}


@pages.get("/<path:_path>")
def nowhere(_path: str) -> ResponseReturnValue:
    """A route of its own, so that a link to a missing page below `/-/` is not taken for one more project."""
    raise NotFound


@pages.get("/<place:path>")
def show(path: str) -> ResponseReturnValue:
    world = current_world()
    if project_at(world, path):
        return project_home(find_project(world, path))
    if namespace := namespace_at(world, path.removeprefix("groups/")):
        if namespace["kind"] == "user":
            return people.profile(user_or_ghost(world, namespace["owner_id"]))
        return groups.home(group_at(namespace["full_path"]))
    if project_at(world, path.removesuffix(".git")):
        return redirect(link_to(find_project(world, path.removesuffix(".git"))))
    parts = path.split("/")
    for length in range(2, min(len(parts), 24)):
        if project_at(world, home := "/".join(parts[:length])):
            project, rest = find_project(world, home), "/".join(parts[length:])
            if rest in PROJECT_PAGES:
                return PROJECT_PAGES[rest](project)
            if parts[length] in UNSCOPED:
                query = urlencode(list(request.args.items(multi=True)))
                return redirect(link_to(project, f"/-/{rest}") + (query and f"?{query}"))
    raise NotFound
