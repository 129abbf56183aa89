"""Writing, editing and deleting messages, and what can be put on one."""

from collections.abc import Sequence

from mocksites.kit import Line, Record, Refusal, Text, Writer, action, list_of
from mocksites.sites.chat import emoji as offered
from mocksites.sites.chat.history import Post, emoji_of
from mocksites.sites.chat.posting import add_message, attached, change, thread_start
from mocksites.sites.chat.records import Message, PostedMessage
from mocksites.sites.chat.state import MESSAGES, SAVED, THREADS, id_of
from mocksites.sites.chat.workspace import Conversation, Workspace

_MOST_FILES = 10


def check_content(content: str, files: Sequence[object]) -> None:
    if not content and not files:
        raise Refusal("Write a message, or attach a file.", status=422)
    if len(files) > _MOST_FILES:
        raise Refusal(f"A message can have at most {_MOST_FILES} files.", status=422)


@action(irreversible=True)
def post(
    world: Writer,
    conversation_id: str,
    content: Text = "",
    thread_id: str | None = None,
    files: list[str] | None = None,
    also_to_channel: bool = False,
) -> PostedMessage:
    """Send a message, or with `thread_id` a reply. `files` are the filenames of the world's files."""
    workspace = Workspace(world)
    conversation = workspace.writable(conversation_id)
    check_content(content, files or ())
    parent = thread_start(workspace, conversation, thread_id) if thread_id else None
    shown = {"alsoToChannel": True} if parent and also_to_channel else {}
    attachments = attached(world, files or ())
    world.note("Chat: sent message")
    return add_message(
        world, conversation, parent, senderId=workspace.me.id, content=content, attachments=attachments, **shown
    )


def _reach(world: Writer, message_id: str) -> tuple[Workspace, Conversation, Post]:
    workspace = Workspace(world)
    found = workspace.post(message_id)
    if found.record.get("isDeleted"):
        raise Refusal("That message has been deleted.", status=404)
    return workspace, workspace.writable(found.conversation_id), found


def _own(world: Writer, message_id: str, verb: str) -> tuple[Workspace, Conversation, Post]:
    workspace, conversation, found = _reach(world, message_id)
    if found.sender_id != workspace.me.id:
        raise Refusal(f"You can only {verb} your own messages.", status=403)
    return workspace, conversation, found


# Irreversible, so that a verdict reads the edited text in place of the first.
@action(irreversible=True)
def edit(world: Writer, message_id: str, content: Text = "") -> Message:
    """Change the text of one's own message."""
    workspace, _, found = _own(world, message_id, "edit")
    check_content(content, found.attachments)
    if content == found.content:
        return world[MESSAGES].require(found.key)
    return world[MESSAGES].update(
        found.key, content=content, mentions=workspace.people.mentioned(content), isEdited=True
    )


@action(irreversible=True)
def delete(world: Writer, message_id: str) -> Message:
    """Delete one's own message, and its pin. One that has replies leaves a note in its place."""
    workspace, conversation, found = _own(world, message_id, "delete")
    pin(world, found.key, pinned=False)
    # Emptied even if it then goes, so that a verdict finds it sent, but gives no credit for what it said.
    emptied = world[MESSAGES].update(found.key, content="", attachments=[], mentions=[], reactions=[], isDeleted=True)
    if workspace.replies(found):
        return emptied
    if found in (unread := workspace.unread(conversation)):
        change(world, conversation, unreadCount=len(unread) - 1)
    if found.parent and (key := workspace.thread_id(parent := workspace.post(found.parent))) in world[THREADS]:
        replies = [
            one for one in list_of(world[THREADS].require(key).get("replies")) if id_of(one, "messageId") != found.id
        ]
        left = [one for one in workspace.unread_replies(parent) if one is not found]
        world[THREADS].update(key, replies=replies, unreadCount=len(left))
    return world[MESSAGES].delete(found.key)


@action()
def react(world: Writer, message_id: str, emoji: Line, on: bool = True) -> Message:
    """Add one's reaction to a message, or take it off. `emoji` is a character, a name or a `:code:`."""
    workspace, _, found = _reach(world, message_id)
    character, me = offered.character(emoji), workspace.me.id
    if not offered.find(character) and character not in found.reactions:
        raise Refusal(f"There is no emoji {emoji!r}.", status=422)
    if (me in found.reactions.get(character, ())) == on:
        return world[MESSAGES].require(found.key)
    entries = list_of(found.record.get("reactions"))
    if character not in found.reactions:
        entries.append({"emoji": character, "users": []})
    reactions: list[Record] = []
    for entry in entries:
        if emoji_of(entry) != character:
            reactions.append(entry)
        elif users := [user for user in list_of(entry.get("users")) if id_of(user) != me] + [me] * on:
            reactions.append({**entry, "users": users})
    return world[MESSAGES].update(found.key, reactions=reactions)


@action()
def pin(world: Writer, message_id: str, pinned: bool = True) -> Message:
    """Pin a message to its conversation, for everybody in it, or unpin it."""
    workspace, conversation, found = _reach(world, message_id)
    if workspace.is_pinned(found) != pinned:
        others = [
            one for one in list_of(conversation.record.get("pinnedMessages")) if id_of(one, "messageId") != found.id
        ]
        change(world, conversation, pinnedMessages=others + [found.id] * pinned)
    return world[MESSAGES].require(found.key)


@action()
def save(world: Writer, message_id: str, saved: bool = True) -> Message:
    """Put a message among the owner's saved items, or take it out."""
    found = Workspace(world).post(message_id)
    if saved and found.key not in world[SAVED]:
        world[SAVED].add({"messageId": found.key})
    elif not saved and found.key in world[SAVED]:
        world[SAVED].delete(found.key)
    return world[MESSAGES].require(found.key)
