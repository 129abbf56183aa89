"""Making, joining and leaving channels, and opening direct conversations."""

import re
from typing import Annotated

from mocksites.kit import Line, Refusal, Writer, action, asking, check_fields, longest, optional, text_of
from mocksites.sites.chat.posting import change, timestamp
from mocksites.sites.chat.records import Channel, DirectConversation
from mocksites.sites.chat.state import CHANNELS, DMS
from mocksites.sites.chat.workspace import Conversation, Workspace, direct_id

Name = Annotated[Line, longest(80), asking("Give the channel a name.")]
Remark = Annotated[Line, longest(250), optional()]
_LARGEST_GROUP = 9


def _free_name(world: Writer, typed: str, own_key: str = "") -> str:
    """A channel's name is in lower case, with hyphens for spaces."""
    name = "-".join(typed.removeprefix("#").lower().split())
    check_fields(name=(bool(re.fullmatch(r"[\w-]+", name)), "Use only letters, numbers, hyphens and underscores."))
    taken = {key: text_of(record.get("name")) or key for key, record in world[CHANNELS].items()}
    taken |= {channel.key: channel.name for channel in Workspace(world).channels.values()}
    is_free = all(other.lower() != name for key, other in taken.items() if key != own_key)
    check_fields(name=(is_free, "A channel already has that name."))
    return name


def _channel(conversation: Conversation) -> Conversation:
    if conversation.kind != "channel":
        raise Refusal("That can only be done in a channel.", status=422)
    return conversation


def _seat(world: Writer, channel: Conversation, member_ids: list[str]) -> Channel:
    changed: Channel = change(world, channel, members=list(dict.fromkeys(member_ids)))
    return changed


@action()
def create_channel(
    world: Writer, name: Name, description: Remark = "", private: bool = False, members: list[str] | None = None
) -> Channel:
    """Make a channel, with oneself and `members` in it."""
    workspace, name = Workspace(world), _free_name(world, name)
    others = [workspace.people.require(key).id for key in members or ()]
    if (general := workspace.find("general")) and not general.record:
        change(world, general)
    return world[CHANNELS].add(
        {
            "channelId": f"{name}-{world.new_id()}" if workspace.find(name) else name,
            "name": name,
            "description": description,
            "topic": "",
            "isPrivate": private,
            "isStarred": False,
            "members": list(dict.fromkeys([workspace.me.id, *others])),
            "createdBy": workspace.me.id,
            "createdAt": timestamp(world.now),
            "pinnedMessages": [],
            "unreadCount": 0,
        }
    )


@action()
def update_channel(
    world: Writer,
    channel_id: str,
    name: Name | None = None,
    topic: Remark | None = None,
    description: Remark | None = None,
) -> Channel:
    """Set a channel's topic or description. Only whoever made it can rename it."""
    workspace = Workspace(world)
    channel = _channel(workspace.writable(channel_id))
    given = {"topic": topic, "description": description}
    fields = {field: text for field, text in given.items() if text is not None and text != channel[field]}
    if name not in (None, channel.name):
        _require_maker(workspace, channel, "rename it")
        fields["name"] = _free_name(world, name or "", channel.key)
    changed: Channel = change(world, channel, **fields)
    return changed


def may_manage(workspace: Workspace, channel: Conversation) -> bool:
    return not channel.is_general and channel["createdBy"] in ("", workspace.me.id)


def _require_maker(workspace: Workspace, channel: Conversation, deed: str) -> None:
    if not may_manage(workspace, channel):
        maker = workspace.people[channel["createdBy"]].name
        who = "Nobody" if channel.is_general else f"Only {maker}, who made {channel.label},"
        raise Refusal(f"{who} can {deed}.", status=403)


@action()
def archive_channel(world: Writer, channel_id: str, archived: bool = True) -> Channel:
    """Make one's own channel read-only, or bring it back."""
    workspace = Workspace(world)
    channel = _channel(workspace.conversation(channel_id))
    _require_maker(workspace, channel, "archive it" if archived else "bring it back")
    changed: Channel = change(world, channel, isArchived=archived)
    return changed


@action()
def join(world: Writer, channel_id: str) -> Channel:
    """Join a public channel."""
    workspace = Workspace(world)
    channel = _channel(workspace.conversation(channel_id))
    if channel.is_archived:
        raise Refusal(f"{channel.label} is archived.", status=409)
    return _seat(world, channel, [*channel.member_ids, workspace.me.id])


@action()
def leave(world: Writer, channel_id: str) -> Channel:
    """Leave a channel. There is no way back into a private one but to be added."""
    workspace = Workspace(world)
    channel = _channel(workspace.conversation(channel_id))
    if channel.is_general:
        raise Refusal("Nobody can leave #general.", status=403)
    return _seat(world, channel, [key for key in channel.member_ids if key != workspace.me.id])


@action()
def add_members(world: Writer, channel_id: str, user_ids: list[str]) -> Channel:
    """Add people to a channel that one is in."""
    workspace = Workspace(world)
    channel = _channel(workspace.writable(channel_id))
    check_fields(user_ids=(bool(user_ids), "Choose somebody to add."))
    return _seat(world, channel, [*channel.member_ids, *(workspace.people.require(key).id for key in user_ids)])


@action()
def remove_member(world: Writer, channel_id: str, user_id: str) -> Channel:
    """Take somebody out of one's own channel."""
    workspace = Workspace(world)
    channel = _channel(workspace.writable(channel_id))
    _require_maker(workspace, channel, "remove people from it")
    return _seat(world, channel, [key for key in channel.member_ids if key != user_id])


@action()
def star(world: Writer, conversation_id: str, starred: bool = True) -> None:
    """Keep a conversation at the top of the owner's sidebar, or stop."""
    change(world, Workspace(world).conversation(conversation_id), isStarred=starred)


@action()
def open_dm(world: Writer, user_ids: list[str]) -> DirectConversation:
    """The direct conversation between oneself and exactly these people, which is made if there is none."""
    workspace = Workspace(world)
    people = list(dict.fromkeys([workspace.me.id, *(workspace.people.require(key).id for key in user_ids)]))
    check_fields(user_ids=(bool(user_ids), "Choose somebody to write to."))
    check_fields(user_ids=(len(people) <= _LARGEST_GROUP, f"Make a channel for more than {_LARGEST_GROUP} people."))
    for found in workspace.conversations.values():
        if found.kind == "dm" and set(found.member_ids) == set(people):
            return {**world[DMS].require(found.key), "dmId": found.key}
    blank = {"lastMessage": "", "lastTime": timestamp(world.now), "unreadCount": 0}
    return world[DMS].add({"dmId": direct_id(people), "participants": people, **blank})
