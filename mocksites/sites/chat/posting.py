"""Adding a message, with all that follows from it in its conversation and its thread."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, cast

from mocksites.kit import Attachment, Record, Refusal, Writer, list_of, moment_of, text_of
from mocksites.sites.chat.history import Post
from mocksites.sites.chat.records import PostedMessage
from mocksites.sites.chat.state import CHANNELS, DMS, MESSAGES, THREADS, ids_in, unread_in
from mocksites.sites.chat.workspace import Conversation, Workspace


def timestamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def change(world: Writer, conversation: Conversation, **fields: Any) -> Any:
    """Set a conversation's fields. A channel that the state only implies gets its record now."""
    if conversation.kind == "dm":
        return world[DMS].update(conversation.key, **fields)
    if conversation.key in world[CHANNELS]:
        return world[CHANNELS].update(conversation.key, **fields)
    return world[CHANNELS].add({"channelId": conversation.key, "name": conversation.key, **fields})


def attached(world: Writer, files: Iterable[Record | str]) -> list[Record]:
    """Attachments' records, from the filenames of the world's files, from `{name, text}`, or as they are given."""
    records: list[Record] = []
    for given in files:
        if not isinstance(given, str):
            is_text = isinstance(given.get("text"), str)
            name = text_of(given.get("name")) or "attachment.txt"
            records.append(Attachment.inline(name, given["text"].encode()).record if is_text else given)
        elif file := world.files.get(given):
            records.append({name: file[name] for name in ("id", "name", "filename", "size", "type", "url")})
        else:
            raise Refusal(f"There is no file {given!r} to attach.", status=422)
    return records


def thread_start(workspace: Workspace, conversation: Conversation, thread_id: str) -> Post:
    """The first message of a thread, which is named by its own id or by that of any of its messages."""
    posts = workspace.history.posts
    named = text_of((workspace.world[THREADS].get(thread_id) or {}).get("parentMessageId"))
    for post in (posts.get(thread_id), posts.get(named)):
        if post and post.conversation_id == conversation.key:
            return posts[post.parent] if post.parent else post
    raise Refusal(f"There is no such thread in {conversation.label}. It may have been deleted.", status=404)


def add_message(world: Writer, conversation: Conversation, parent: Post | None, **fields: Any) -> PostedMessage:
    """`fields` are the message's, of which `senderId` and `content` are needed."""
    workspace = Workspace(world)
    record = {
        "messageId": world.new_id(),
        "conversationId": conversation.key,
        "timestamp": timestamp(world.now),
        "threadId": parent and workspace.thread_id(parent),
        "reactions": [],
        "isEdited": False,
        "attachments": [],
        "mentions": workspace.people.mentioned(fields["content"]),
        **fields,
    }
    addressees = [*ids_in(record, "mentions"), *(conversation.member_ids if conversation.kind == "dm" else ())]
    if parent:
        addressees += [post.sender_id for post in (parent, *workspace.replies(parent))]
        _note_reply(world, workspace, conversation, parent, record)
    if conversation.record and (not parent or record.get("alsoToChannel")):
        _note_message(world, workspace, conversation, record)
    stored = world[MESSAGES].add(record)
    others = [key for key in dict.fromkeys(addressees) if key and key != record["senderId"]]
    return cast("PostedMessage", {**stored, "conversationType": conversation.kind, "addressees": others})


def _note_message(world: Writer, workspace: Workspace, conversation: Conversation, record: Record) -> None:
    is_own = record["senderId"] == workspace.people.owner.id
    if record.get("isBackdated") and (timeline := workspace.timeline(conversation)):
        sent, unread = moment_of(record.get("timestamp")) or world.now, workspace.unread(conversation)
        if sent < timeline[-1].order:
            if unread and not is_own and sent >= unread[0].order:
                change(world, conversation, unreadCount=len(unread) + 1)
            return
    if conversation.kind == "dm":
        change(world, conversation, lastMessage=record["content"], lastTime=record["timestamp"])
    if not is_own:
        change(world, conversation, unreadCount=unread_in(conversation.record) + 1)
    # What the owner scheduled goes out while they are elsewhere.
    elif (world.actor != "event") and (unread_in(conversation.record) or conversation["newFrom"]):
        change(world, conversation, unreadCount=0, newFrom=None)


def _note_reply(world: Writer, workspace: Workspace, conversation: Conversation, parent: Post, record: Record) -> None:
    key = record["threadId"]
    if key not in world[THREADS]:
        place = {"channelId": None, "dmId": None, f"{conversation.kind}Id": conversation.key}
        earlier = [post.id for post in workspace.replies(parent)]
        world[THREADS].add({"threadId": key, "parentMessageId": parent.id, **place, "replies": earlier}, key=key)
    thread = world[THREADS].require(key)
    followers = [*ids_in(thread, "followers"), parent.sender_id, record["senderId"], *ids_in(record, "mentions")]
    world[THREADS].update(
        key,
        replies=[*list_of(thread.get("replies")), record["messageId"]],
        followers=list(filter(None, dict.fromkeys(followers))),
        unreadCount=0 if record["senderId"] == workspace.people.owner.id else unread_in(thread) + 1,
    )
