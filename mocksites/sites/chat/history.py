"""All messages, arranged by conversation and by thread."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from mocksites.kit import Attachment, Reader, Record, Rows, list_of, moment_of, text_of
from mocksites.sites.chat import emoji
from mocksites.sites.chat.state import MESSAGES, THREADS, ids_in

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, eq=False)
class Post:
    """A stored message, however sparse. `key` is its table's, and `parent` that of the message that it replies to."""

    key: str
    record: Record
    parent: str | None

    @property
    def id(self) -> str:
        """What its conversation's pins and threads call it. A given state may repeat an id in another conversation."""
        return text_of(self.record.get("messageId")) or self.key

    @property
    def conversation_id(self) -> str:
        return text_of(self.record.get("conversationId"))

    @property
    def sender_id(self) -> str:
        return text_of(self.record.get("senderId"))

    @property
    def app(self) -> str:
        return text_of(self.record.get("app"))

    @property
    def content(self) -> str:
        return text_of(self.record.get("content"))

    @cached_property
    def time(self) -> datetime | None:
        return moment_of(self.record.get("timestamp"))

    @property
    def order(self) -> datetime:
        return self.time or _LONG_AGO

    @property
    def attachments(self) -> list[Attachment]:
        return [Attachment(record) for record in list_of(self.record.get("attachments")) if isinstance(record, dict)]

    @property
    def reactions(self) -> dict[str, list[str]]:
        """By emoji, who gave it."""
        given: dict[str, list[str]] = {}
        for entry in list_of(self.record.get("reactions")):
            if character := emoji_of(entry):
                given.setdefault(character, []).extend(ids_in(entry, "users"))
        return given


def emoji_of(reaction: object) -> str:
    return emoji.character(text_of(reaction.get("emoji"))) if isinstance(reaction, dict) else ""


@dataclass
class History:
    """`timelines` has what each conversation shows, and `replies` each thread by its first message's key."""

    posts: dict[str, Post] = field(default_factory=dict)
    timelines: dict[str, list[Post]] = field(default_factory=dict)
    replies: dict[str, list[Post]] = field(default_factory=dict)


def history_of(world: Reader) -> History:
    parents = ((key, text_of(thread.get("parentMessageId"))) for key, thread in world[THREADS].items())
    return world[MESSAGES].cached(_arrange, tuple((key, parent) for key, parent in parents if parent not in ("", key)))


def _arrange(rows: Rows[Record], named_threads: tuple[tuple[str, str], ...]) -> History:
    starts, history = dict(named_threads), History()
    keys = {(row["conversationId"], text_of(row.get("messageId")) or key): key for key, row in rows.items()}
    parents = {}
    for key, row in rows.items():
        thread = text_of(row.get("threadId"))
        if (parent := keys.get((row["conversationId"], starts.get(thread, thread)))) and parent != key:
            parents[key] = parent
    for key, row in rows.items():
        # A reply whose thread is gone, or is itself a reply, shows in the conversation.
        post = history.posts[key] = Post(key, row, None if parents.get(key) in parents else parents.get(key))
        if post.parent:
            _place(post, history.replies.setdefault(post.parent, []))
        if not post.parent or row.get("alsoToChannel"):
            _place(post, history.timelines.setdefault(post.conversation_id, []))
    return history


def _place(post: Post, posts: list[Post]) -> None:
    place = len(posts)
    while post.record.get("isBackdated") and place and posts[place - 1].order > post.order:
        place -= 1
    posts.insert(place, post)
