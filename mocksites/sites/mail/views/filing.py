"""The buttons that flag, label, move and delete: on a row, on a selection, on a conversation and on one message."""

from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Invalid, act, convert, current_world, local_url, toast
from mocksites.sites.mail.actions import filing, labels, outgoing
from mocksites.sites.mail.mailbox import TABS, mailbox_of
from mocksites.sites.mail.messages import Message
from mocksites.sites.mail.state import owner
from mocksites.sites.mail.views.frame import acts_on_conversations, labels_of

pages = Blueprint("filing", __name__)


class Command(NamedTuple):
    """`reaches` picks the messages of a conversation that it applies to; without it, it applies to one message."""

    run: Callable[[list[str]], object]
    reaches: Callable[[Message], bool] | None = None
    outcome: str = ""
    leaves_thread: bool = False


def _setting(**flags: object) -> Callable[[list[str]], object]:
    return lambda keys: act(filing.update, keys, convert(flags, filing.Flags))


def _commands() -> dict[str, Command]:
    world = current_world()
    me, tidy = owner(world), acts_on_conversations(world)
    commands = {
        "star": Command(_setting(starred=True)),
        "unstar": Command(_setting(starred=False), lambda m: m.starred),
        "important": Command(_setting(important=True)),
        "unimportant": Command(_setting(important=False), lambda m: m.important),
        "read": Command(_setting(read=True), lambda m: not m.read, "marked as read"),
        "unread": Command(_setting(read=False), None, "marked as unread", True),
        # OSWorld's mail archives sent messages too, which takes them out of Sent.
        "archive": Command(
            lambda keys: act(filing.archive, keys), lambda m: m.folder == "inbox" or not tidy, "archived", True
        ),
        "spam": Command(_setting(folder="spam"), lambda m: not m.is_from(me), "reported as spam", True),
        "restore": Command(
            lambda keys: act(filing.restore, keys), lambda m: m.folder != "sent", "moved to Inbox", True
        ),
        "trash": Command(lambda keys: act(filing.delete, keys), lambda m: m.folder != "trash", "moved to Trash", True),
        "purge": Command(lambda keys: act(filing.delete, keys), lambda m: m.folder == "trash", "deleted forever", True),
    }
    for tab in TABS:
        move = _setting(folder="inbox", category=tab)
        commands[tab] = Command(move, lambda m: not m.is_from(me), f"moved to {tab.title()}", True)
    return commands


def _labelling(label_id: str, adding: bool) -> Command:
    if (label := labels_of(current_world()).get(label_id)) is None:
        raise Invalid("There is no such label. It may have been deleted.", "label")
    return Command(
        lambda keys: act(labels.label, keys, label_id, "add" if adding else "remove"),
        lambda message: (label_id in message.label_ids) != adding,
        f"added to “{label.name}”" if adding else f"removed from “{label.name}”",
    )


def _asked() -> tuple[str, Command, list[str]]:
    """A toolbar's button names a command for the ticked `ids`. A row's or a message's own is `command:id`."""
    form = request.form
    for name in ("add_label", "remove_label"):
        if name in form:
            return name, _labelling(form[name], name == "add_label"), form.getlist("ids")
    name, _, key = form.get("command", "").partition(":")
    if (command := _commands().get(name)) is None:
        raise Invalid(f"Unknown command {name!r}.", "command")
    return name, command, [key] if key else form.getlist("ids")


@pages.post("/file")
def file() -> ResponseReturnValue:
    world = current_world()
    mailbox, scope = mailbox_of(world), request.form.get("scope")
    name, command, keys = _asked()
    chosen = [mailbox.by_key[key] for key in keys if key in mailbox.by_key]
    whole = scope == "thread" or (scope == "list" and acts_on_conversations(world))
    drafts = [message for message in chosen if message.folder == "drafts"]
    if name == "trash" and drafts:
        for draft in drafts:
            act(outgoing.delete_draft, draft.key)
        chosen = [message for message in chosen if message not in drafts]
        toast("Draft discarded." if len(drafts) == 1 else f"{len(drafts)} drafts discarded.")
    reached = [key for message in chosen for key in _reach(command, message, mailbox.threads[message.thread_id], whole)]
    if reached:
        command.run(list(dict.fromkeys(reached)))
    if command.outcome and reached:
        noun = "conversation" if whole else "message"
        toast(f"{noun.title() if len(chosen) == 1 else f'{len(chosen)} {noun}s'} {command.outcome}.")
    elif command.outcome and not (name == "trash" and drafts):
        toast("Nothing needed changing." if chosen else "No conversations are selected.")
    if request.accept_mimetypes.best == "application/json":
        return {}
    gone = any(key not in mailbox_of(current_world()).by_key for key in reached) if name == "purge" else False
    leaving = scope != "list" and (gone or name == "unread" or (command.leaves_thread and scope == "thread"))
    return redirect(local_url(request.form.get("back" if leaving else "here"), url_for("lists.home")), 303)


def _reach(command: Command, message: Message, thread: list[Message], whole: bool) -> list[str]:
    if command.reaches is None:
        return [message.key]
    # A draft can be labelled and starred, but moving it would pass it off as mail that was sent.
    candidates = [
        one for one in (thread if whole else [message]) if one.folder != "drafts" or not command.leaves_thread
    ]
    return [one.key for one in candidates if command.reaches(one)]


@pages.post("/trash/empty")
def empty_trash() -> ResponseReturnValue:
    act(filing.empty_trash)
    toast("Trash emptied.")
    return redirect(url_for("lists.folder", view="trash"), 303)
