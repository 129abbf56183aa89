"""Lists of conversations: folders, labels and search results."""

import re
from datetime import UTC, date, datetime
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Listing, Refusal, current_world, url_with
from mocksites.sites.mail.mailbox import TABS, VIEWS, Conversation, mailbox_of
from mocksites.sites.mail.rows import Viewpoint
from mocksites.sites.mail.search import BadSearch, Search
from mocksites.sites.mail.state import owner
from mocksites.sites.mail.views.frame import acts_on_conversations, labels_of, render_page
from mocksites.sites.mail.wording import FORMATS

pages = Blueprint("lists", __name__)

PER_PAGE = 50
_SEARCH_FIELDS = ("from", "to", "subject", "has", "after", "before")


@pages.get("/")
def home() -> str:
    return folder("inbox")


@pages.get(f"/<any({', '.join(map(repr, VIEWS))}):view>")
def folder(view: str) -> str:
    tab = request.args.get("tab", "")
    tab = "" if view != "inbox" else tab if tab in TABS else "primary"
    conversations = mailbox_of(current_world()).view(view, tab)
    current = url_for(".folder", view=view)
    return _render(conversations, title=VIEWS[view].title, view=view, tab=tab, current=current)


@pages.get("/label/<path:label_id>")
def label(label_id: str) -> str:
    world = current_world()
    if (found := labels_of(world).get(label_id)) is None:
        raise Refusal("There is no such label. It may have been deleted.", status=404)
    current = url_for(".label", label_id=label_id)
    return _render(mailbox_of(world).labelled(label_id), title=found.name, view="label", current=current)


@pages.get("/search")
def search() -> ResponseReturnValue:
    query = request.args.get("q", "").strip()
    if any(field in request.args for field in _SEARCH_FIELDS):
        return redirect(url_for(".search", q=" ".join([*_operators(), query]).strip()))
    if not query:
        return redirect(url_for(".folder", view="inbox"))
    world = current_world()
    mailbox, problem, found = mailbox_of(world), "", []
    try:
        wanted = Search(query, world)
        found = list(filter(wanted.test, mailbox.newest_first))
        problem = "" if found else wanted.doubt
    except BadSearch as error:
        problem = str(error)
    return _render(mailbox.conversations(found), title="Search results", view="search", query=query, problem=problem)


def _operators() -> list[str]:
    """The search options dialog's fields, as they would be typed in the box."""
    values = {field: request.args.get(field, "").replace('"', "").strip() for field in _SEARCH_FIELDS}
    quoted = {field: f'"{value}"' if re.search(r"[\s(){}]", value) else value for field, value in values.items()}
    return [f"{field}:{value}" for field, value in quoted.items() if value]


def _render(conversations: list[Conversation], view: str, **context: Any) -> str:
    world, listing = current_world(), Listing(conversations, sizes=[PER_PAGE])
    viewpoint = Viewpoint(owner(world)["email"], acts_on_conversations(world), outgoing=view in ("sent", "drafts"))
    rows, labels = [conversation.row(viewpoint) for conversation in listing], labels_of(world)
    address = url_with(compose=None, check=None)
    back = None if view == "inbox" and "?" not in address else address
    lines = [
        (
            row,
            [labels[key] for key in row.label_ids if key in labels],
            url_with(compose=row.key, check=None) if row.opens_composer else None,
        )
        for row in rows
    ]
    held = list({key: None for row in rows for key in row.label_ids})
    today = world.now.astimezone(UTC).date()
    return render_page("list", listing=listing, rows=lines, held=held, back=back, today=today, view=view, **context)


@pages.app_template_filter()
def as_of(time: datetime, today: date) -> str:
    """`recent`, for a macro that must not read the clock."""
    # Many messages share a day, which is then written only once.
    return FORMATS.recent(time if time.date() == today else time.date(), today)
