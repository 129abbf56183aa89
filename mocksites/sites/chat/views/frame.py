"""What surrounds every page: the sidebar with its unread marks, and notices of what is meant for the owner."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from flask import Blueprint, render_template, url_for
from markupsafe import Markup

from mocksites.kit import current_world, resolve_links
from mocksites.sites.chat import emoji, formatting
from mocksites.sites.chat.history import Post
from mocksites.sites.chat.people import Member
from mocksites.sites.chat.state import SCHEDULED
from mocksites.sites.chat.wording import FORMATS
from mocksites.sites.chat.workspace import Conversation, Workspace

pages = Blueprint("frame", __name__)
#: The start of a conversation's addresses.
PLACE = "/<any(channel, dm):kind>/<key>"
_NOTICES = 5


class Entry(NamedTuple):
    """A row of the sidebar. `calls` are its unread messages that are meant for the owner."""

    conversation: Conversation
    is_unread: bool
    calls: list[Post]


def workspace() -> Workspace:
    return Workspace(current_world())


@pages.app_template_global()
def place_url(conversation: Conversation, view: str = "conversations.show", **values: Any) -> str:
    return url_for(view, kind=conversation.kind, key=conversation.key, **values)


@pages.app_template_global()
def profile_url(member: Member) -> str:
    return url_for("people.show", key=member.id)


@pages.app_template_global()
def post_url(post: Post, conversation: Conversation, **values: Any) -> str:
    """Where a message shows among its neighbours."""
    if post.parent:
        return place_url(conversation, "conversations.thread", parent_key=post.parent, reply=post.key, **values)
    return place_url(conversation, at=post.key, **values)


@pages.app_template_filter()
def formatted(text: str, seen: Workspace) -> Markup:
    return formatting.render(resolve_links(text), formatting.Setting(seen, profile_url, place_url))


@pages.app_template_filter()
def day_name(moment: datetime, now: datetime) -> str:
    near = {now.date(): "Today", now.date() - timedelta(days=1): "Yesterday"}
    return near.get(moment.date()) or FORMATS.day(moment, "EEEE, MMMM d" if moment.year == now.year else "MMMM d, y")


pages.record_once(lambda setup: setup.app.jinja_env.globals.update(emoji=emoji))


def _entry(seen: Workspace, conversation: Conversation) -> Entry:
    unread = seen.unread(conversation)
    calls = [post for post in unread if conversation.kind == "dm" or seen.people.calls_owner(post.content)]
    return Entry(conversation, bool(unread), calls)


def render_page(template: str, seen: Workspace, here: Conversation | None = None, **context: Any) -> str:
    """`here` is the conversation that the page is about, which is in the sidebar even if the owner is not in it."""
    key = here.key if here else None
    channels = [one for one in seen.channels.values() if (one.is_joined and not one.is_archived) or one.key == key]
    direct = [one for one in seen.conversations.values() if one.kind == "dm"]
    # By name, so that no row moves from under the pointer when a message arrives.
    entries = [_entry(seen, one) for one in (*channels, *sorted(direct, key=lambda one: one.name.casefold()))]
    sections: dict[str, list[Entry]] = {"starred": [], "channel": [], "dm": []}
    for entry in entries:
        sections["starred" if entry.conversation.record.get("isStarred") else entry.conversation.kind].append(entry)
    replies = [reply for parent in seen.followed_threads() for reply in seen.unread_replies(parent)]
    calls_elsewhere = [post for entry in entries if entry.conversation.key != key for post in entry.calls]
    thread = context.get("parent")
    calls = calls_elsewhere + [reply for reply in replies if not thread or reply.parent != thread.key]
    return render_template(
        f"chat/{template}.html",
        ws=seen,
        here=here,
        sections=sections,
        unread_direct=[post for post in calls_elsewhere if seen.conversations[post.conversation_id].kind == "dm"],
        unread_replies=len(replies),
        waiting=len(seen.world[SCHEDULED].where(senderId=seen.me.id)),
        arrivals=sorted(dict.fromkeys(calls), key=lambda post: post.order)[-_NOTICES:],
        **context,
    )
