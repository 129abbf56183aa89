"""A workspace as one of its people sees it: their conversations, and the messages that they may read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from mocksites.kit import Reader, Record, Refusal, digest, text_of
from mocksites.sites.chat.history import History, Post, history_of
from mocksites.sites.chat.people import Member, People
from mocksites.sites.chat.state import CHANNELS, DMS, SAVED, TEAM, THREADS, ids_in, unread_in


def direct_id(user_ids: Iterable[str]) -> str:
    """The id of a new direct conversation. It depends only on its people, so that a task can know it beforehand."""
    return f"dm_{digest(' '.join(sorted(set(user_ids))).encode())[-8:]}"


@dataclass(frozen=True)
class Conversation:
    """A channel or a direct conversation. Its `record` is empty if the state has only its messages."""

    key: str
    kind: Literal["channel", "dm"]
    record: Record
    people: People

    def __getitem__(self, field: str) -> str:
        return text_of(self.record.get(field))

    @cached_property
    def member_ids(self) -> list[str]:
        field = "members" if self.kind == "channel" else "participants"
        if isinstance(self.record.get(field), list) and (self.kind == "channel" or self.record[field]):
            return ids_in(self.record, field)
        return [member.id for member in self.people] if self.kind == "channel" else [self.people.owner.id]

    @property
    def members(self) -> list[Member]:
        return sorted((self.people[key] for key in dict.fromkeys(self.member_ids)), key=lambda member: member.name)

    @cached_property
    def others(self) -> list[Member]:
        return [member for member in self.members if member.id != self.people.owner.id]

    @cached_property
    def name(self) -> str:
        if self.kind == "channel":
            return self["name"] or self.key
        return ", ".join(member.name for member in self.others) or f"{self.people.owner.name} (you)"

    @property
    def label(self) -> str:
        return f"#{self.name}" if self.kind == "channel" else self.name

    @property
    def is_private(self) -> bool:
        return self.kind == "dm" or bool(self.record.get("isPrivate"))

    @property
    def is_archived(self) -> bool:
        return bool(self.record.get("isArchived"))

    @property
    def is_general(self) -> bool:
        return self.kind == "channel" and self.name == "general"

    @property
    def is_joined(self) -> bool:
        return self.people.owner.id in self.member_ids

    @cached_property
    def pinned_ids(self) -> list[str]:
        return ids_in(self.record, "pinnedMessages", "messageId")


class Workspace:
    """`me` is who acts: the owner, unless an event or an evaluator names somebody else. Make one anew after a write."""

    def __init__(self, world: Reader) -> None:
        self.world = world
        self.people = People(world)
        self.me = self.people.owner if world.user is None else self.people.require(str(world.user))

    @property
    def name(self) -> str:
        return text_of(self.world[TEAM].get().get("workspaceName")) or "Workspace"

    @cached_property
    def history(self) -> History:
        return history_of(self.world)

    def find(self, key: str) -> Conversation | None:
        """Any conversation, whoever may see it."""
        if (channel := self.world[CHANNELS].get(key)) is not None:
            return Conversation(key, "channel", channel, self.people)
        if (direct := self.world[DMS].get(key)) is not None:
            return Conversation(key, "dm", direct, self.people)
        # Every workspace has somewhere to write.
        is_implied = key in self.history.timelines or (key == "general" and not len(self.world[CHANNELS]))
        return Conversation(key, "channel", {}, self.people) if is_implied else None

    @cached_property
    def conversations(self) -> dict[str, Conversation]:
        """Those that `me` may read."""
        stored = (key for table in (CHANNELS, DMS) for key, _ in self.world[table].items())
        found = map(self.find, dict.fromkeys([*stored, *self.history.timelines, "general"]))
        return {one.key: one for one in found if one and self._may_read(one)}

    @cached_property
    def channels(self) -> dict[str, Conversation]:
        """Those of `conversations`, in order of their names and by them."""
        channels = (one for one in self.conversations.values() if one.kind == "channel")
        return {one.name.lower(): one for one in sorted(channels, key=lambda one: one.name.lower())}

    def _may_read(self, conversation: Conversation) -> bool:
        return not conversation.is_private or self.me.id in conversation.member_ids

    def conversation(self, key: str) -> Conversation:
        if (found := self.find(key)) is None or not self._may_read(found):
            raise Refusal("There is no such conversation, or it is private.", status=404)
        return found

    def writable(self, key: str) -> Conversation:
        """The conversation, if `me` may write in it."""
        found = self.conversation(key)
        if found.is_archived:
            raise Refusal(f"{found.label} is archived, so nothing in it can change.", status=409)
        if self.me.id not in found.member_ids:
            raise Refusal(f"Join {found.label} first.", status=403)
        return found

    def post(self, key: str) -> Post:
        found = self.history.posts.get(key)
        if found is None or found.conversation_id not in self.conversations:
            raise Refusal("There is no such message. It may have been deleted.", status=404)
        return found

    def posts(self) -> list[Post]:
        """All that `me` may read, newest first."""
        readable = (post for post in self.history.posts.values() if post.conversation_id in self.conversations)
        return sorted((post for post in readable if not post.record.get("isDeleted")), key=lambda one: one.order)[::-1]

    def sender(self, post: Post) -> Member:
        return Member("", {"fullName": post.app}) if post.app else self.people[post.sender_id]

    def timeline(self, conversation: Conversation) -> list[Post]:
        return self.history.timelines.get(conversation.key, [])

    def replies(self, post: Post) -> list[Post]:
        return self.history.replies.get(post.key, [])

    def thread_id(self, parent: Post) -> str:
        """What the replies to a message have as their `threadId`."""
        replies = self.replies(parent)
        return text_of(replies[0].record.get("threadId")) if replies else parent.id

    def unread(self, conversation: Conversation) -> list[Post]:
        return self._latest_of_others(self.timeline(conversation), unread_in(conversation.record))

    def unread_replies(self, parent: Post) -> list[Post]:
        thread = self.world[THREADS].get(self.thread_id(parent)) or {}
        return self._latest_of_others(self.replies(parent), unread_in(thread))

    def _latest_of_others(self, posts: list[Post], count: int) -> list[Post]:
        return [post for post in posts if post.sender_id != self.people.owner.id][-count:] if count else []

    def followed_threads(self) -> list[Post]:
        """The first message of each thread that the owner is part of, by the latest reply, newest first."""
        parents = (self.history.posts[key] for key in self.history.replies)
        followed = [one for one in parents if one.conversation_id in self.conversations and self._follows(one)]
        return sorted(followed, key=lambda parent: self.replies(parent)[-1].order)[::-1]

    def _follows(self, parent: Post) -> bool:
        owner = self.people.owner.id
        return self.conversations[parent.conversation_id].kind == "dm" or any(
            post.sender_id == owner or owner in self.people.mentioned(post.content)
            for post in (parent, *self.replies(parent))
        )

    def is_pinned(self, post: Post) -> bool:
        return post.id in self.conversations[post.conversation_id].pinned_ids

    def is_saved(self, post: Post) -> bool:
        return post.key in self.world[SAVED]
