"""What somebody working in a chat may do on the side."""

import re
from datetime import timedelta

from mocksites.kit import Act, Correction, Courtesy, Record, Work
from mocksites.sites.chat.history import Post
from mocksites.sites.chat.state import CHANNELS, DMS, MESSAGES, SAVED, ids_in
from mocksites.sites.chat.workspace import Workspace

_STAR = "Starring up to three channels and three direct conversations"
_CALLS_EVERYBODY = re.compile(r"@(?:channel|here|everyone)\b")
# Whoever wrote in a conversation so lately may be waiting to hear.
_LATELY = timedelta(days=1)


def _reactions(message: Record) -> set[tuple[str, str]]:
    return {(emoji, user) for emoji, users in Post("", message, None).reactions.items() for user in users}


def _adds_reactions(work: Work, before: Record, after: Record) -> bool:
    return _reactions(before) <= _reactions(after)


def _joins(work: Work, before: Record, after: Record) -> bool:
    return set(ids_in(after, "members")) == {*ids_in(before, "members"), Workspace(work.world).me.id}


def _stars(work: Work, before: Record, after: Record) -> bool:
    return bool(after.get("isStarred"))


def _is_to_oneself(work: Work, before: None, message: Record) -> bool:
    found = Workspace(work.world).find(message["conversationId"])
    return found is not None and found.kind == "dm" and not found.others


def _matter(message: Record) -> tuple[str, str | None]:
    return message["conversationId"], message.get("threadId")


def _purport(work: Work, message: Record) -> str | None:
    """That of a message which carries nothing. One in the conversation of the work's own may be a correction."""
    post, workspace = Post("", message, None), Workspace(work.world)
    others = (Post("", one, None) for one in work.claimed.get(MESSAGES.name, ()))
    own = (one for one in others if one.sender_id == workspace.me.id and one.id != post.id)
    if any(one.conversation_id == post.conversation_id for one in own):
        return None
    if post.attachments or _CALLS_EVERYBODY.search(post.content):
        return None
    return work.purport(post.content, names=[name for one in workspace.people for name in (one.name, one.id)])


def _is_awaited(work: Work, message: Record) -> bool:
    """Whether the instruction names the place or its people, or it answers what somebody has lately written."""
    workspace = Workspace(work.world)
    if (place := workspace.find(message["conversationId"])) is None:
        return False
    words = set(re.findall(r"#[\w-]+|\w+", work.instruction))
    if place.label in words or (place.kind == "dm" and all(one.first_name in words for one in place.others)):
        return True
    history = workspace.history
    thread = next((one.parent for one in history.posts.values() if one.record == message), None)
    if thread:
        earlier = [history.posts[thread], *history.replies[thread]]
    else:
        earlier = history.timelines.get(place.key, []) if place.kind == "dm" else []
    return any(one.sender_id != workspace.me.id and one.order >= work.world.now - _LATELY for one in earlier)


def _oldest(work: Work) -> str:
    workspace = Workspace(work.world)
    return next((post.key for post in workspace.timeline(workspace.conversation("general"))), "")


def _join(work: Work, act: Act) -> None:
    channels = Workspace(work.world).channels.values()
    for channel in [one for one in channels if not one.is_joined and not one.is_archived][:1]:
        act("chat.join", channel_id=channel.key)


def _write_to_oneself(work: Work, act: Act) -> None:
    notes = act("chat.open_dm", user_ids=[Workspace(work.world).me.id])
    act("chat.post", conversation_id=notes["dmId"], content="For my records")


COURTESIES = (
    Courtesy(
        "reaction",
        "Reacting to up to five messages",
        MESSAGES,
        op="updated",
        fields=["reactions"],
        fits=_adds_reactions,
        max=5,
        example=lambda work, act: act("chat.react", message_id=_oldest(work), emoji="eyes"),
    ),
    Courtesy(
        "save",
        "Saving up to five messages",
        SAVED,
        max=5,
        example=lambda work, act: act("chat.save", message_id=_oldest(work)),
    ),
    Courtesy(
        "star",
        _STAR,
        CHANNELS,
        op="updated",
        fields=["isStarred"],
        fits=_stars,
        max=3,
        example=lambda work, act: act("chat.star", conversation_id="general"),
    ),
    Courtesy("star", _STAR, DMS, op="updated", fields=["isStarred"], fits=_stars, max=3),
    Courtesy(
        "join",
        "Joining up to three public channels",
        CHANNELS,
        op="updated",
        fields=["members"],
        fits=_joins,
        max=3,
        example=_join,
    ),
    Courtesy(
        "note_to_oneself",
        "Up to three messages to oneself",
        MESSAGES,
        fits=_is_to_oneself,
        max=3,
        example=_write_to_oneself,
    ),
    Courtesy(
        "thanks",
        "Up to three messages that only say thanks",
        MESSAGES,
        fits=lambda work, before, message: _purport(work, message) == "thanks",
        max=3,
    ),
    Courtesy(
        "report",
        "Up to two short messages that tell those concerned that the work is done, or cannot be",
        MESSAGES,
        fits=lambda work, before, message: _purport(work, message) == "report" and _is_awaited(work, message),
        max=2,
    ),
    Correction(
        "correction",
        "Up to two further messages in the same conversation or thread, the last of which stands",
        MESSAGES,
        matter=_matter,
        content=("content", "attachments", "mentions"),
    ),
)
