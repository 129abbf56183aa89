"""Previewing and downloading attachments."""

from flask import Blueprint, Response

from mocksites.kit import Attachment, Refusal, current_world, preview, served_as
from mocksites.sites.chat.views.frame import render_page, workspace

pages = Blueprint("files", __name__, url_prefix="/file/<key>/<int:number>")


@pages.get("")
def show(key: str, number: int) -> str:
    seen, file = workspace(), _find(key, number)
    post, content = seen.post(key), file.content(seen.world)
    sheets = preview(file.media_type, content) if content else []
    context = {"post": post, "file": file, "number": number, "available": content is not None, "sheets": sheets}
    return render_page("preview", seen, seen.conversation(post.conversation_id), **context)


@pages.get("/download")
@served_as("api")
def save(key: str, number: int) -> Response:
    return _find(key, number).send(current_world())


@pages.get("/picture")
@served_as("asset")
def picture(key: str, number: int) -> Response:
    return _find(key, number).send_picture(current_world())


@pages.get("/page/<int:page>")
@served_as("asset")
def scan(key: str, number: int, page: int) -> Response:
    return _find(key, number).send_page(current_world(), page)


def _find(key: str, number: int) -> Attachment:
    if not 1 <= number <= len(files := workspace().post(key).attachments):
        raise Refusal("That message has no such file.", status=404)
    return files[number - 1]
