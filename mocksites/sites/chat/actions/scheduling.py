"""Messages that wait for their time, by the world's clock."""

from datetime import datetime, timedelta

from mocksites.kit import (
    Day,
    Record,
    Refusal,
    Text,
    TimeOfDay,
    Writer,
    action,
    check_fields,
    format_time,
    list_of,
    moment_of,
    parse_time,
    text_of,
)
from mocksites.sites.chat.actions.messages import check_content
from mocksites.sites.chat.posting import add_message, attached, thread_start
from mocksites.sites.chat.records import PostedMessage, ScheduledMessage
from mocksites.sites.chat.state import SCHEDULED
from mocksites.sites.chat.workspace import Workspace

_FURTHEST = timedelta(days=120)


def _set_for(world: Writer, scheduled_id: str, day: str, time: str) -> str:
    moment: datetime = parse_time(f"{day}T{time}:00Z")
    check_fields(
        time=(moment > world.now, "Choose a time that is still to come."),
        day=(moment - world.now <= _FURTHEST, f"Choose a day within {_FURTHEST.days} days."),
    )
    world.schedule("chat.send_due", {"scheduled_id": scheduled_id}, after=(moment - world.now).total_seconds())
    return format_time(moment)


def _waiting(world: Writer, scheduled_id: str) -> ScheduledMessage:
    found = world[SCHEDULED].get(scheduled_id)
    if found is None or text_of(found.get("senderId")) != Workspace(world).me.id:
        raise Refusal("That message is no longer scheduled. It has been sent or deleted.", status=404)
    return found


@action()
def schedule(
    world: Writer,
    conversation_id: str,
    day: Day,
    time: TimeOfDay,
    content: Text = "",
    thread_id: str | None = None,
    files: list[str] | None = None,
) -> ScheduledMessage:
    """Have a message sent later. `day` and `time` are in UTC, as all the site's times are."""
    workspace = Workspace(world)
    conversation, key = workspace.writable(conversation_id), world.new_id()
    check_content(content, files or ())
    return world[SCHEDULED].add(
        {
            "scheduledId": key,
            "conversationId": conversation.key,
            "threadId": thread_start(workspace, conversation, thread_id).key if thread_id else None,
            "senderId": workspace.me.id,
            "content": content,
            "attachments": attached(world, files or ()),
            "sendAt": _set_for(world, key, day, time),
        }
    )


@action()
def reschedule(world: Writer, scheduled_id: str, day: Day, time: TimeOfDay, content: Text = "") -> ScheduledMessage:
    """Give a scheduled message this time and this text."""
    check_content(content, list_of(_waiting(world, scheduled_id).get("attachments")))
    return world[SCHEDULED].update(scheduled_id, content=content, sendAt=_set_for(world, scheduled_id, day, time))


@action()
def unschedule(world: Writer, scheduled_id: str) -> ScheduledMessage:
    """Delete a scheduled message."""
    _waiting(world, scheduled_id)
    return world[SCHEDULED].delete(scheduled_id)


@action(irreversible=True)
def send_now(world: Writer, scheduled_id: str) -> PostedMessage:
    """Send a scheduled message at once."""
    return _send(world, scheduled_id, _waiting(world, scheduled_id))


@action(agent=False)
def send_due(world: Writer, scheduled_id: str) -> PostedMessage | None:
    """Send a scheduled message, unless it has since been deleted or put off."""
    waiting = world[SCHEDULED].get(scheduled_id)
    if waiting is None or (moment_of(waiting.get("sendAt")) or world.now) > world.now:
        return None
    world.user = text_of(waiting.get("senderId"))
    return _send(world, scheduled_id, waiting)


def _send(world: Writer, scheduled_id: str, waiting: Record) -> PostedMessage:
    workspace = Workspace(world)
    conversation, thread = workspace.writable(text_of(waiting.get("conversationId"))), text_of(waiting.get("threadId"))
    parent = thread_start(workspace, conversation, thread) if thread else None
    world[SCHEDULED].delete(scheduled_id)
    fields = {"content": text_of(waiting.get("content")), "attachments": list_of(waiting.get("attachments"))}
    return add_message(world, conversation, parent, senderId=workspace.me.id, **fields)
