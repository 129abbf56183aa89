"""Templates of files and licences."""

from __future__ import annotations

from flask import Response

from mocksites.kit import Reader
from mocksites.sites.gitlab.api.authentication import viewer
from mocksites.sites.gitlab.api.entities import Json
from mocksites.sites.gitlab.api.responses import paged
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.file_templates import file_templates
from mocksites.sites.gitlab.licenses import LICENSES
from mocksites.sites.gitlab.records import not_found

_KIND = "<any(dockerfiles,gitignores,gitlab_ci_ymls):kind>"


def _anywhere(tail: str) -> tuple[str, str]:
    return f"/templates/{tail}", f"/projects/<project>/templates/{tail}"


@route("GET", *_anywhere(_KIND))
def list_templates(kind: str) -> Response:
    return paged({"key": name, "name": name} for name in file_templates(kind))


@route("GET", *_anywhere(f"{_KIND}/<name>"))
def show_template(kind: str, name: str) -> Json:
    if name not in file_templates(kind):
        raise not_found("Template")
    return {"name": name, "content": file_templates(kind)[name]}


@route("GET", *_anywhere("licenses"))
def list_licenses(world: Reader) -> Response:
    return paged(show_license(world, key) for key in LICENSES)


@route("GET", *_anywhere("licenses/<key>"))
def show_license(world: Reader, key: str, *, fullname: str | None = None) -> Json:
    if (chosen := LICENSES.get(key.lower())) is None:
        raise not_found("License")
    holder = fullname or (user["name"] if (user := viewer()) else "[fullname]")
    about = {"key": chosen.key, "name": chosen.name, "html_url": chosen.url, "description": chosen.summary}
    return about | {"content": chosen.notice(holder, world.now.year)}
