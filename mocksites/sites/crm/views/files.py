"""The library of files, with previews."""

from flask import Blueprint, Response, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import (
    Attachment,
    Form,
    Listing,
    act,
    attempt,
    current_world,
    go,
    moment_of,
    preview,
    served_as,
)
from mocksites.sites.crm.actions import files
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
    return _find(key).send(current_world())


@pages.get("/picture/<path:key>")
@served_as("asset")
def picture(key: str) -> Response:
    return _find(key).send_picture(current_world())


@pages.get("/page/<int:page>/<path:key>")
@served_as("asset")
def scan(key: str, page: int) -> Response:
    return _find(key).send_page(current_world(), page)


@pages.post("/delete/<path:key>")
def delete(key: str) -> ResponseReturnValue:
    with attempt("File deleted."):
        act(files.delete_file, key)
    return go(url_for(".index"))


def _find(key: str) -> Attachment:
    return Attachment(current_world()[FILES].require(key, "That file is no longer there."))
