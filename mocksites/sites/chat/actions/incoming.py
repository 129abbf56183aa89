"""Messages that arrive: from a script, an evaluator or another site."""

from typing import Any, Literal

from mocksites.kit import Refusal, Writer, action, moment_of
from mocksites.sites.chat.posting import add_message, attached, change, thread_start
from mocksites.sites.chat.records import PostedMessage
from mocksites.sites.chat.state import CHANNELS, DMS, MESSAGES
from mocksites.sites.chat.workspace import Conversation, Workspace


@action(agent=False)
def deliver(
    world: Writer,
    /,
    conversation_id: str,
    senderId: str | int = "",
    content: str = "",
    threadId: str | None = None,
    messageId: str | int | None = None,
    timestamp: str | None = None,
    attachments: list[dict[str, Any] | str] | None = None,
    conversation_type: str | None = None,
    verbatim: bool = False,
    **fields: Any,
) -> PostedMessage:
    """Add anybody's message to any conversation, unread. Further fields of a message are stored as given.

    One with an earlier `timestamp` takes its place in the history, and a channel made since then is dated back to it.
    An attachment is a record, a filename of the world, or `{name, text}`. With `verbatim`, as for OSWorld's timed
    messages, it goes last whatever its timestamp, and a conversation or a thread that does not exist is no fault.
    """
    workspace = Workspace(world)
    if (conversation := workspace.find(conversation_id)) is None:
        if not verbatim:
            raise Refusal(f"There is no conversation {conversation_id!r}.", status=404)
        kind: Literal["channel", "dm"] = "channel" if conversation_type in (None, "channel") else "dm"
        participants = [workspace.people.owner.id, str(senderId)]
        record = world[DMS].add({"dmId": conversation_id, "participants": participants}) if kind == "dm" else {}
        conversation = Conversation(conversation_id, kind, record, workspace.people)
    try:
        parent = thread_start(workspace, conversation, threadId) if threadId else None
    except Refusal:
        if not verbatim:
            raise
        parent, fields["threadId"] = None, threadId
    fields.pop("conversationId", None)
    if messageId not in (None, "") and messageId not in world[MESSAGES]:
        fields["messageId"] = messageId
    if timestamp:
        fields["timestamp"] = timestamp
    if timestamp and not verbatim:
        if (sent := moment_of(fields.get("timestamp"))) is None:
            raise Refusal(f"The timestamp {timestamp!r} is not an ISO 8601 time.", status=422)
        fields |= {"isBackdated": True} if sent < world.now else {}
        if conversation.kind == "channel" and sent < (moment_of(conversation.record.get("createdAt")) or sent):
            change(world, conversation, createdAt=timestamp)
    fields |= {"senderId": str(senderId), "content": content, "attachments": attached(world, attachments or ())}
    return add_message(world, conversation, parent, **fields)


@action(agent=False)
def announce(world: Writer, app: str, channel: str, text: str) -> PostedMessage | None:
    """Post as an app in the channel of this name. Nothing happens if there is none, or if it is archived."""
    workspace = Workspace(world)
    keys = [key for key, _ in world[CHANNELS].items()] + list(workspace.conversations)
    for found in filter(None, map(workspace.find, keys)):
        if found.kind == "channel" and found.name.lower() == channel.lower() and not found.is_archived:
            return add_message(world, found, None, senderId="", app=app, content=text)
    return None
