"""What surrounds every page: folders with their counts, labels, the docked composer and notices of new mail."""

import re
from itertools import islice
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from mocksites.kit import Reader, Rows, act, current_world
from mocksites.sites.mail.actions.incoming import notifications
from mocksites.sites.mail.actions.labels import DEFAULT_COLOR
from mocksites.sites.mail.mailbox import BINS, TABS, VIEWS, mailbox_of
from mocksites.sites.mail.messages import Message
from mocksites.sites.mail.state import LABELS, USER, owner
from mocksites.sites.mail.views.composer import Unsaved, docked_composer

pages = Blueprint("frame", __name__)

COLORS = {
    DEFAULT_COLOR: "Gray",
    "#dc2626": "Red",
    "#d97706": "Orange",
    "#16a34a": "Green",
    "#0d9488": "Teal",
    "#2563eb": "Blue",
    "#9333ea": "Purple",
    "#db2777": "Pink",
}
_NOTICES = 5
_CONSTANTS = {
    "COLORS": COLORS,
    "TABS": TABS,
    "VIEWS": VIEWS,
    "PUT_AWAY": ("all-mail", *BINS),
    "FOREVER": {"data_confirm": "Delete forever? This cannot be undone.", "data_confirm_label": "Delete"},
}
pages.record_once(lambda setup: setup.app.jinja_env.globals.update(_CONSTANTS))


class Label(NamedTuple):
    id: str
    name: str
    color: str


def labels_of(world: Reader) -> dict[str, Label]:
    """By id. Callers must not alter it."""
    return world[LABELS].cached(_labels)


def _labels(rows: Rows) -> dict[str, Label]:
    """A colour goes into a style attribute, so anything but a plain one is replaced."""
    labels = {}
    for key, record in rows.items():
        plain = re.fullmatch(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+", color := str(record.get("color") or ""))
        labels[key] = Label(key, str(record.get("name") or key), color if plain else DEFAULT_COLOR)
    return labels


def acts_on_conversations(world: Reader) -> bool:
    """Whether a row's buttons reach its whole conversation. In OSWorld's mail they reach only the message shown."""
    return bool(world[USER].get().get("conversationActions"))


@pages.app_template_global()
def list_at(address: str) -> str:
    """The name of the folder or view that an address shows, if it shows one."""
    name = address.partition("?")[0].removeprefix(request.script_root).strip("/")
    return name if name in VIEWS else ""


def render_page(template: str, **context: Any) -> str:
    world = current_world()
    mailbox, me = mailbox_of(world), owner(world)
    # Mail arrives at the front of the table, whatever its timestamp.
    received = (message for message in mailbox.by_key.values() if not message.is_from(me))
    return render_template(
        f"mail/{template}.html",
        me=me,
        counts=mailbox.counts,
        labels=labels_of(world),
        docked=docked_composer(world),
        arrivals=[] if act(notifications) is False else list(map(_notice, islice(received, _NOTICES))),
        **context,
    )


def _notice(message: Message) -> tuple[str, str]:
    """Its key, and what to announce if an open page has not seen that key before."""
    if message.folder != "inbox" or message.read:
        return message.key, ""
    sender, subject = message.sender.name or "an unknown sender", message.subject or "(no subject)"
    return message.key, f"New mail from {sender}: {subject}"


@pages.app_errorhandler(Unsaved)
def show_unsaved(unsaved: Unsaved) -> ResponseReturnValue:
    composer, refusal = unsaved.composer, unsaved.refusal
    if request.accept_mimetypes.best == "application/json":
        return {"detail": refusal.message}, refusal.status
    uploaded = {file.url for file in composer.attachments if current_world().files.get(file.url)}
    return render_page("unsaved", composer=composer, uploaded=uploaded, reason=refusal.message), refusal.status
