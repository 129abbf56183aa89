"""The chat's tables. None is checked, because much of OSWorld's format is inferred."""

from mocksites.kit import Record, Single, Table, list_of, text_of
from mocksites.sites.chat import records

_MARKS = ("unreadCount", "newFrom")

TEAM = Single("workspace", record=records.Team, checked=False, path="teamchat.workspace")
# It repeats one of `users`, and a change is judged there.
OWNER = Single("current_user", record=records.User, checked=False, path="teamchat.currentUser", harmless=True)
USERS = Table("users", record=records.User, checked=False, path="teamchat.users", key="userId")
CHANNELS = Table(
    "channels", record=records.Channel, checked=False, path="teamchat.channels", key="channelId", harmless=_MARKS
)
DMS = Table(
    "dms",
    record=records.DirectConversation,
    checked=False,
    path="teamchat.dms",
    key="dmId",
    harmless={"created": True, "updated": (*_MARKS, "lastMessage", "lastTime")},
)
MESSAGES = Table(
    "messages",
    record=records.Message,
    checked=False,
    path="teamchat.messages",
    key="messageId",
    grouped_by="conversationId",
)
THREADS = Table(
    "threads", record=records.Thread, checked=False, path="teamchat.threads", key="threadId", shape="map", harmless=True
)
SAVED = Table(
    "saved",
    record=records.SavedItem,
    checked=False,
    path="teamchat.bookmarkedMessages",
    key="messageId",
    bare_keys=True,
)
SCHEDULED = Table(
    "scheduled", record=records.ScheduledMessage, checked=False, path="teamchat.scheduledMessages", key="scheduledId"
)


def id_of(entry: object, key: str = "userId") -> str:
    """The id in a list's entry, which may be the id itself or an object with it under `key`."""
    return text_of(entry.get(key)) or text_of(entry.get("id")) if isinstance(entry, dict) else str(entry)


def ids_in(record: Record, field: str, key: str = "userId") -> list[str]:
    return [id_of(entry, key) for entry in list_of(record.get(field))]


def unread_in(record: Record) -> int:
    count = record.get("unreadCount")
    return max(count, 0) if type(count) is int else 0
