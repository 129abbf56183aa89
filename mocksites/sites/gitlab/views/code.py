"""Browsing a repository: the project's home page, folders, files, blame and downloads."""

from __future__ import annotations

import posixpath
import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Record, current_world, decode_text, download, media_type, paginate, served_as
from mocksites.sites.gitlab.access import actor, can
from mocksites.sites.gitlab.git import archives, history
from mocksites.sites.gitlab.git.blame import blame as trace_lines
from mocksites.sites.gitlab.git.objects import SUBMODULE, is_binary, is_large
from mocksites.sites.gitlab.highlighting import coloured_lines
from mocksites.sites.gitlab.licenses import LICENSE_FILE, recognise
from mocksites.sites.gitlab.records import not_found
from mocksites.sites.gitlab.repositories import TAG_REFS, branch_head, is_empty, open_repository, resolve
from mocksites.sites.gitlab.search import has_terms, search_terms
from mocksites.sites.gitlab.views.revisions import Spot, code_pages, locate

pages = code_pages("code")

BLAMED_LINES = 1000
README = re.compile(r"readme(\.(md|markdown|txt|rst))?", re.IGNORECASE)
SWITCHABLE = {
    "tree": "code.tree",
    "blob": "code.blob",
    "blame": "code.blame",
    "find_file": "code.find_file",
    "commits": "commits.history",
    "graphs": "commits.graphs",
}


def project_home(project: Record) -> ResponseReturnValue:
    world = current_world()
    if not can(world, actor(world), "read_code", project) or not branch_head(
        world, project["id"], project["default_branch"]
    ):
        return render_template("gitlab/code/empty.html", project=project, home=True)
    spot = locate(project, "")
    return render_template("gitlab/code/tree.html", home=True, facts=_facts(spot), **_folder(spot))


@pages.get("/tree", defaults={"ref_path": ""})
@pages.get("/tree/<path:ref_path>")
def tree(project: Record, ref_path: str) -> ResponseReturnValue:
    if is_empty(current_world(), project):
        return render_template("gitlab/code/empty.html", project=project)
    if not (spot := locate(project, ref_path)).entry.is_folder:
        return redirect(url_for("code.blob", project=project, ref_path=ref_path))
    return render_template("gitlab/code/tree.html", **_folder(spot))


def _folder(spot: Spot) -> dict[str, Any]:
    entries = spot.repository.tree(spot.entry.sha)
    names = sorted(entries, key=lambda name: (not entries[name].is_folder, name))
    readmes = [name for name in names if README.fullmatch(name) and entries[name].is_regular]
    readme = locate(spot.project, spot.at(posixpath.join(spot.path, readmes[0]))) if readmes else None
    return {
        "project": spot.project,
        "spot": spot,
        "entries": entries,
        "names": paginate(names, 200),
        "last_commits": history.last_commits(spot.repository, spot.commit.sha, spot.path),
        "last_commit": history.log(spot.repository, spot.commit.sha, path=spot.path)[0],
        "readme": readme and _view_of(readme),
        "formats": archives.FORMATS,
        "SUBMODULE": SUBMODULE,
    }


def _facts(spot: Spot) -> dict[str, Any]:
    entries = spot.repository.tree(spot.entry.sha)
    name = next((name for name in entries if LICENSE_FILE.fullmatch(name) and entries[name].is_regular), None)
    return {
        "commits": len(history.ancestors(spot.repository, spot.commit.sha)),
        "license_file": name,
        "license": name and recognise(decode_text(spot.repository.content(entries[name]))),
    }


def is_editable(content: bytes) -> bool:
    """Whether a file survives a text box unchanged."""
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return not is_binary(content) and not is_large(content)


def _view_of(spot: Spot) -> dict[str, Any]:
    """How to show a file. Its `kind` is image, binary, large, markdown or text."""
    content, plain = spot.repository.content(spot.entry), "plain" in request.args
    is_markdown, is_image = spot.name.lower().endswith((".md", ".markdown")), media_type(spot.name).startswith("image/")
    view = {"spot": spot, "size": len(content), "editable": is_editable(content) and spot.entry.is_regular}
    view["has_preview"] = (is_markdown or is_image) and not is_binary(content)
    if is_image and not (plain and view["has_preview"]):
        return {**view, "kind": "image"}
    if is_binary(content):
        return {**view, "kind": "binary"}
    if is_large(content):
        return {**view, "kind": "large"}
    if is_markdown and not plain:
        return {**view, "kind": "markdown", "text": decode_text(content), "relative": relative_links(spot)}
    return {**view, "kind": "text", "lines": coloured_lines(spot.repository, spot.path, spot.entry)}


class RelativeLinks(NamedTuple):
    """Turns a relative address in a Markdown file into that of the file or picture which it names."""

    project: str
    ref: str
    folder: str

    def __call__(self, address: str, is_image: bool) -> str:
        address, _, anchor = address.partition("#")
        path = posixpath.normpath(posixpath.join("/", self.folder, unquote(address.partition("?")[0]))).strip("/")
        endpoint = "code.picture" if is_image else "code.blob"
        return url_for(
            endpoint, project=self.project, ref_path=f"{self.ref}/{path}".rstrip("/"), _anchor=anchor or None
        )


def relative_links(spot: Spot) -> RelativeLinks:
    return RelativeLinks(spot.project["path_with_namespace"], spot.ref, spot.folder)


@pages.get("/blob/<path:ref_path>")
def blob(project: Record, ref_path: str) -> ResponseReturnValue:
    if (spot := locate(project, ref_path)).entry.is_folder:
        return redirect(url_for("code.tree", project=project, ref_path=ref_path))
    last_commit = history.log(spot.repository, spot.commit.sha, path=spot.path)[0]
    return render_template(
        "gitlab/code/blob.html", project=project, spot=spot, view=_view_of(spot), last_commit=last_commit
    )


def locate_file(project: Record, ref_path: str) -> tuple[Spot, bytes]:
    if (spot := locate(project, ref_path)).entry.is_folder:
        raise not_found("File")
    return spot, spot.repository.content(spot.entry)


@pages.get("/raw/<path:ref_path>")
def raw(project: Record, ref_path: str) -> ResponseReturnValue:
    spot, content = locate_file(project, ref_path)
    kind = media_type(spot.name) if is_binary(content) else "text/plain"
    inline = request.args.get("inline") != "false" and kind.startswith(("text/plain", "image/"))
    return download(spot.name, content, kind, inline=inline)


@pages.get("/download/<path:ref_path>")
@served_as("api")
def download_file(project: Record, ref_path: str) -> ResponseReturnValue:
    spot, content = locate_file(project, ref_path)
    return download(spot.name, content, "application/octet-stream")


@pages.get("/picture/<path:ref_path>")
@served_as("asset")
def picture(project: Record, ref_path: str) -> ResponseReturnValue:
    """A file shown inside a page. Unlike `raw`, fetching it is no visit."""
    spot, content = locate_file(project, ref_path)
    return download(spot.name, content, inline=media_type(spot.name).startswith("image/"))


@pages.get("/blame/<path:ref_path>")
def blame(project: Record, ref_path: str) -> ResponseReturnValue:
    spot, content = locate_file(project, ref_path)
    if is_binary(content) or is_large(content):
        return redirect(url_for("code.blob", project=project, ref_path=ref_path))
    lines = coloured_lines(spot.repository, spot.path, spot.entry)
    page = paginate(lines, BLAMED_LINES)
    stretches = trace_lines(spot.repository, spot.commit.sha, spot.path, slice(page.first - 1, page.last))
    return render_template(
        "gitlab/code/blame.html", project=project, spot=spot, stretches=stretches, lines=lines, page=page
    )


@pages.get("/find_file/<path:ref_path>")
def find_file(project: Record, ref_path: str) -> ResponseReturnValue:
    spot, terms = locate(project, ref_path), search_terms(request.args.get("search", ""))
    paths = [path for path in spot.repository.files(spot.commit.tree) if has_terms(terms, path)]
    return render_template("gitlab/code/find_file.html", project=project, spot=spot, paths=paginate(paths, 50))


@pages.get("/archive/<path:ref>/<name>")
@served_as("api")
def archive(project: Record, ref: str, name: str) -> ResponseReturnValue:
    world = current_world()
    format = next((each for each in archives.FORMATS if name.endswith(f".{each}")), None)
    ref = TAG_REFS + ref if request.args.get("ref_type") == "tags" and not ref.startswith(TAG_REFS) else ref
    if format is None or (commit := resolve(world, project, ref)) is None:
        raise not_found("Archive")
    folder = f"{project['path']}-{ref.removeprefix(TAG_REFS).replace('/', '-')}"
    path = request.args.get("path", "").strip("/")
    content = archives.archive(open_repository(world, project), commit, format, folder=folder, path=path)
    return download(f"{folder}.{format}", content, archives.FORMATS[format])


@pages.get("/refs/switch")
def switch(project: Record) -> ResponseReturnValue:
    """Show the same page for another branch or tag, or its top folder if the path is not there."""
    world, ref, path = current_world(), request.args.get("ref", ""), request.args.get("path", "")
    endpoint = SWITCHABLE.get(request.args.get("destination", ""), "code.tree")
    if (commit := resolve(world, project, ref)) is None:
        raise not_found("Branch, Tag or Commit")
    if open_repository(world, project).entry(commit.sha, path) is None:
        endpoint, path = "code.tree", ""
    return redirect(url_for(endpoint, project=project, ref_path=f"{ref or 'HEAD'}/{path}".rstrip("/")))
