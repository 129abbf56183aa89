"""The library of files, with previews."""

from flask import Blueprint, Response, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import (
    Attachment,
    Form,
    Listing,
    Refusal,
    act,
    attempt,
    current_world,
    download,
    draw_page,
    go,
    preview,
    served_as,
)
from mocksites.sites.crm.actions import files
from mocksites.sites.crm.fields import moment_of
from mocksites.sites.crm.state import FILES
from mocksites.sites.crm.views.frame import render_page

pages = Blueprint("files", __name__, url_prefix="/files")


@pages.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = Form(files.add_file, named="upload")
    if form.submit("File added."):
        return go(url_for(".index"))
    found = [(key, Attachment(record)) for key, record in current_world()[FILES].items()][::-1]
    found.sort(key=lambda pair: str(moment_of(pair[1].record.get("uploadDate")) or ""), reverse=True)
    return render_page("files", "files", listing=Listing(found, search=[lambda pair: pair[1].name]), upload=form)


@pages.get("/show/<path:key>")
def show(key: str) -> str:
    file = _find(key)
    content = file.content(current_world())
    sheets = preview(file.media_type, content) if content else []
    return render_page("file", "files", key=key, file=file, available=content is not None, sheets=sheets)


@pages.get("/download/<path:key>")
@served_as("api")
def save(key: str) -> Response:
    file = _find(key)
    return download(file.name, _content(file), file.media_type)


@pages.get("/picture/<path:key>")
@served_as("asset")
def picture(key: str) -> Response:
    if (file := _find(key)).kind != "picture":
        raise Refusal(f"{file.name} is not a picture.", status=404)
    return download(file.name, _content(file), file.media_type, inline=True)


@pages.get("/page/<int:page>/<path:key>")
@served_as("asset")
def scan(key: str, page: int) -> Response:
    """A PDF's page as it is drawn."""
    file = _find(key)
    if file.kind != "pdf" or (png := draw_page(_content(file), page)) is None:
        raise Refusal(f"That page of {file.name} cannot be shown.", status=404)
    return download(f"page-{page}.png", png, inline=True)


@pages.post("/delete/<path:key>")
def delete(key: str) -> ResponseReturnValue:
    with attempt("File deleted."):
        act(files.delete_file, key)
    return go(url_for(".index"))


def _find(key: str) -> Attachment:
    return Attachment(current_world()[FILES].require(key, "That file is no longer there."))


def _content(file: Attachment) -> bytes:
    if (content := file.content(current_world())) is None:
        raise Refusal(f"The content of {file.name} is not held here.", status=404)
    return content
