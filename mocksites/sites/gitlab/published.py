"""Pages: the folder that a project's last successful `pages` job published, served on a sandboxed host."""

from __future__ import annotations

from urllib.parse import quote

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from mocksites.kit import Reader, Record, Refusal, current_world, media_type, sandbox_url
from mocksites.sites.gitlab.access import actor, can_see
from mocksites.sites.gitlab.namespaces import project_at
from mocksites.sites.gitlab.repositories import open_repository
from mocksites.sites.gitlab.state import PAGES_DEPLOYMENTS

HOST = "pages"
files = Blueprint("published", __name__)


def pages_url(project: Record) -> str:
    return sandbox_url(HOST, quote(f"/{project['path_with_namespace']}/"))


def _find(world: Reader, address: str) -> tuple[Record, Record, list[str]]:
    """The project whose site an address is in, its deployment, and the rest of the address."""
    steps = address.split("/")
    for length in range(2, min(len(steps), 32) + 1):
        project = project_at(world, "/".join(steps[:length]))
        if project and can_see(world, actor(world), project) and project["id"] in world[PAGES_DEPLOYMENTS]:
            return project, world[PAGES_DEPLOYMENTS].require(project["id"]), steps[length:]
    raise Refusal("No site is published here, or you may not see it.", status=404)


@files.get("/<path:address>")
def serve(address: str) -> ResponseReturnValue:
    world = current_world()
    project, deployment, steps = _find(world, address)
    repository, path = open_repository(world, project), "/".join(filter(None, steps))

    def answer(name: str, status: int = 200) -> Response | None:
        entry = repository.entry(deployment["sha"], f"{deployment['folder']}/{name.lstrip('/')}")
        if entry is None or not entry.is_regular:
            return None
        return Response(repository.content(entry), status, mimetype=media_type(name))

    if index := answer(f"{path}/index.html"):
        # Without the slash, the page's relative links would start one folder too high.
        return index if address.endswith("/") else redirect(quote(f"{request.script_root}/{address}/"))
    if page := answer(path) or answer(f"{path}.html") or answer("404.html", 404):
        return page
    raise Refusal("This site has no such page.", status=404)
