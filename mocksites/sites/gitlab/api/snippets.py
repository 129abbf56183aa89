"""Snippets."""

from __future__ import annotations

from typing import Any

from flask import Response

from mocksites.kit import Reader, Record, download
from mocksites.sites.gitlab.actions import snippets as actions
from mocksites.sites.gitlab.api.authentication import caller, viewer
from mocksites.sites.gitlab.api.entities import Json, person
from mocksites.sites.gitlab.api.parameters import BadParameter, perform
from mocksites.sites.gitlab.api.responses import PREFIX, during, encoded, having, ordered, paged, pick, web_url
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.records import found
from mocksites.sites.gitlab.state import SNIPPETS

_ONE = ("/snippets/<int:snippet>", "/projects/<project>/snippets/<int:snippet>")


def snippet_entity(snippet: Record) -> Json:
    """Snippets have no pages, so their addresses are the API's."""
    address = f"{PREFIX}/snippets/{snippet['id']}"
    files = [
        {"path": file["path"], "raw_url": web_url(f"{address}/files/main/") + encoded(file["path"]) + "/raw"}
        for file in snippet["files"]
    ]
    shown = pick(snippet, "id project_id title description visibility created_at updated_at")
    links = {"web_url": web_url(f"{address}/raw"), "raw_url": web_url(f"{address}/raw")}
    return shown | links | {"author": person(snippet["author_id"]), "file_name": files[0]["path"], "files": files}


def readable_snippets(world: Reader, **fields: Any) -> list[Record]:
    snippets = [each for each in having(world[SNIPPETS], **fields) if actions.can_read_snippet(world, viewer(), each)]
    return ordered(snippets, "created_at", "desc")


@route("GET", "/snippets", "/snippets/<any(all,public):scope>", "/projects/<project>/snippets")
def list_snippets(
    world: Reader,
    project: Record | None = None,
    scope: str | None = None,
    *,
    created_after: str | None = None,
    created_before: str | None = None,
) -> Response:
    if project:
        snippets = readable_snippets(world, project_id=project["id"])
    elif scope == "public":
        snippets = [each for each in readable_snippets(world, visibility="public") if not each["project_id"]]
    else:
        snippets = readable_snippets(world, author_id=None if scope else caller()["id"])
    return paged(during(snippets, "created", created_after, created_before), snippet_entity)


@route("POST", "/snippets", "/projects/<project>/snippets")
def create_snippet(project: Record | None = None, *, file_name: str | None = None, content: str | None = None) -> Json:
    single = {}
    if content is not None:
        if file_name is None:
            raise BadParameter("file_name is missing")
        single["files"] = [{"file_path": file_name, "content": content}]
    return snippet_entity(perform(actions.create_snippet, project_id=project and project["id"], **single))


@route("GET", *_ONE)
def show_snippet(snippet: Record) -> Json:
    return snippet_entity(snippet)


@route("PUT", *_ONE)
def update_snippet(snippet: Record, *, file_name: str | None = None, content: str | None = None) -> Json:
    single = {}
    if file_name is not None or content is not None:
        if len(snippet["files"]) > 1:
            raise BadParameter("To update a snippet with several files, use the files parameter")
        old = snippet["files"][0]["path"]
        verb = "update" if file_name in (None, old) else "move"
        single["files"] = [{"action": verb, "previous_path": old, "file_path": file_name or old, "content": content}]
    return snippet_entity(perform(actions.update_snippet, snippet_id=snippet["id"], **single))


@route("DELETE", *_ONE)
def delete_snippet(snippet: Record) -> None:
    perform(actions.delete_snippet, snippet_id=snippet["id"])


@route("GET", *(f"{one}{tail}/raw" for one in _ONE for tail in ("", "/files/<ref>/<path>")))
def read_snippet(snippet: Record, path: str | None = None) -> Response:
    file = found(next((each for each in snippet["files"] if path in (None, each["path"])), None), "File")
    return download(file["path"], file["content"].encode(), "text/plain", inline=True)
