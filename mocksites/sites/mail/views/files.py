"""Previewing and downloading attachments."""

from flask import Blueprint, Response, request, url_for

from mocksites.kit import Attachment, Refusal, current_world, local_url, preview, served_as
from mocksites.sites.mail.mailbox import find_message
from mocksites.sites.mail.messages import Message
from mocksites.sites.mail.views.frame import render_page

pages = Blueprint("files", __name__, url_prefix="/attachment")


@pages.get("/preview/<int:number>/<path:key>")
def show(key: str, number: int) -> str:
    message, file = _find(key, number)
    content = file.content(current_world())
    return render_page(
        "preview",
        message=message,
        file=file,
        number=number,
        available=content is not None,
        sheets=preview(file.media_type, content) if content else [],
        back=local_url(request.args.get("back"), url_for("threads.show", thread_id=message.thread_id)),
    )


@pages.get("/download/<int:number>/<path:key>")
@served_as("api")
def save(key: str, number: int) -> Response:
    return _find(key, number)[1].send(current_world())


@pages.get("/picture/<int:number>/<path:key>")
@served_as("asset")
def picture(key: str, number: int) -> Response:
    _, file = _find(key, number)
    return (file.send_picture if file.kind == "picture" else file.send)(current_world())


@pages.get("/scan/<int:number>/<int:page>/<int:place>/<path:key>")
@served_as("asset")
def scan(key: str, number: int, page: int, place: int) -> Response:
    """A PDF's page as it is drawn, which is that page's first and only picture."""
    _, file = _find(key, number)
    if place != 1:
        raise Refusal(f"That page of {file.name} cannot be shown.", status=404)
    return file.send_page(current_world(), page)


def _find(key: str, number: int) -> tuple[Message, Attachment]:
    message = find_message(current_world(), key)
    if message is None or not 1 <= number <= len(message.attachments):
        raise Refusal("There is no such attachment. Its message may have been deleted.", status=404)
    return message, message.attachments[number - 1]
