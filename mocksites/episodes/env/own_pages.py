"""The browser's own pages: a new tab with the sites and the files, and a viewer for each file."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import jinja2

from mocksites.episodes.env.addresses import HOME
from mocksites.episodes.env.folder import Folder, kind_of
from mocksites.kit.installed import installed_sites
from mocksites.kit.previews import draw_page, file_kind, preview

_TEMPLATES = jinja2.Environment(
    loader=jinja2.ChoiceLoader([jinja2.PackageLoader("mocksites.episodes.env"), jinja2.PackageLoader("mocksites.kit")]),
    autoescape=True,
)
# The kit's preview asks for its styles in Flask's way.
_TEMPLATES.globals["url_for"] = lambda _endpoint, filename: f"/{filename}"
_POLICY = "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


def answer(url: str, sites: Mapping[str, str], folder: Folder) -> dict[str, Any]:
    """The answer to a request for one of them, as Chromium's protocol takes it."""
    sizes = {name: (folder.path / name).stat().st_size for name in folder.names()}
    match [unquote(part) for part in urlsplit(url).path.split("/")[1:]]:
        # By way of this, a page holds no world's id, and so is the same in every episode.
        case ["open", site] if site in sites:
            return {"responseCode": 302, "responseHeaders": [{"name": "Location", "value": sites[site]}]}
        case ["preview.css"]:
            return _reply("text/css", (files("mocksites.kit") / "static/preview.css").read_bytes())
        case ["files", name] if name in sizes:
            return _viewer(folder.find(name))
        case ["files", name, number] if name in sizes and number.isdecimal():
            return _reply("image/png", draw_page(folder.find(name).read_bytes(), int(number[:9])) or b"")
        case ["files", *_]:
            return _page("home.html", titles={}, files=sizes)
    # The server may have a site that is not installed here.
    titles = {site: installed_sites()[site].title if site in installed_sites() else site for site in sites}
    return _page("home.html", titles=titles, files=sizes)


def _viewer(path: Path) -> dict[str, Any]:
    kind, content = kind_of(path), path.read_bytes()
    picture = file_kind(kind) == "picture" and f"data:{kind};base64,{base64.b64encode(content).decode()}"
    drawn = f"/files/{quote(path.name, safe='')}/{{}}".format
    return _page("file.html", name=path.name, picture=picture, pages=preview(kind, content), drawn=drawn)


def _page(template: str, **values: Any) -> dict[str, Any]:
    text = _TEMPLATES.get_template(template).render(values, home=HOME)
    return _reply("text/html; charset=utf-8", text.encode(errors="replace"))


def _reply(kind: str, content: bytes) -> dict[str, Any]:
    headers = {"Content-Type": kind, "Content-Security-Policy": _POLICY, "Cache-Control": "no-store"}
    return {
        "responseCode": 200,
        "responseHeaders": [{"name": name, "value": value} for name, value in headers.items()],
        "body": base64.b64encode(content).decode(),
    }
