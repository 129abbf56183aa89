"""Browsing and making channels, and a conversation's details."""

from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Facet, Form, Listing, Refusal, act, attempt, go, go_back, moment_of
from mocksites.sites.chat.actions import conversations as actions
from mocksites.sites.chat.views.frame import PLACE, place_url, render_page, workspace
from mocksites.sites.chat.workspace import Conversation

pages = Blueprint("channels", __name__)
_STANDINGS = {"joined": "My channels", "other": "Other channels", "archived": "Archived"}


def _standing(channel: Conversation) -> str:
    return "archived" if channel.is_archived else "joined" if channel.is_joined else "other"


@pages.get("/channels")
def browse() -> str:
    seen = workspace()
    channels = Listing(
        list(seen.channels.values()),
        search=[lambda one: f"{one.label} {one['topic']} {one['description']}"],
        filters=[Facet("show", "Channel", _standing, choices=_STANDINGS)],
        key=lambda one: one.key,
    )
    return render_page("channels", seen, channels=channels)


@pages.route("/channels/new", methods=["GET", "POST"])
def create() -> ResponseReturnValue:
    form = Form(actions.create_channel)
    if form.submit():
        return go(url_for("conversations.show", kind="channel", key=form.result["channelId"]))
    return render_page("new_channel", workspace(), form=form)


@pages.route(f"{PLACE}/details", methods=["GET", "POST"])
def details(kind: str, key: str) -> ResponseReturnValue:
    seen = workspace()
    conversation = seen.conversation(key)
    saved = {"name": conversation.name, "topic": conversation["topic"], "description": conversation["description"]}
    about, adding = Form(actions.update_channel, saved, named="about"), Form(actions.add_members, named="adding")
    if about.submit("The channel has been updated.", channel_id=key) or adding.submit("Added.", channel_id=key):
        return go(place_url(conversation, ".details"))
    context: dict[str, Any] = {
        "outsiders": [one for one in seen.people if one.id not in conversation.member_ids],
        "may_manage": conversation.kind == "channel" and actions.may_manage(seen, conversation),
        "created": moment_of(conversation.record.get("createdAt")),
    }
    return render_page("details", seen, conversation, tab="details", about=about, adding=adding, **context)


@pages.post(f"{PLACE}/command")
def command(kind: str, key: str) -> ResponseReturnValue:
    verb, _, user_id = request.form.get("command", "").partition(":")
    with attempt():
        conversation = workspace().conversation(key)
        if verb in ("star", "unstar"):
            act(actions.star, key, verb == "star")
        elif verb in ("archive", "unarchive"):
            act(actions.archive_channel, key, verb == "archive")
        elif verb == "remove":
            act(actions.remove_member, key, user_id)
        elif verb == "join":
            act(actions.join, key)
            return go_back(f"You have joined {conversation.label}.")
        elif verb == "leave":
            act(actions.leave, key)
            return go(url_for(".browse"), f"You have left {conversation.label}.")
        else:
            raise Refusal("Choose what to do with the conversation.", status=422)
    return go_back()
