"""Telling people what needs them: to-dos for anyone, and mail for the user who owns the world's mailbox."""

from __future__ import annotations

from collections.abc import Iterable

from mocksites.kit import Record, Writer, site_link
from mocksites.sites.gitlab.access import can, can_read
from mocksites.sites.gitlab.activity import note_about
from mocksites.sites.gitlab.markdown import mentions, referenced
from mocksites.sites.gitlab.planning import NOUNS, SIGILS, issuable_path, kind_of, reference
from mocksites.sites.gitlab.records import insert, stamp
from mocksites.sites.gitlab.state import PROJECTS, SESSION, SUBSCRIPTIONS, SYSTEM_NOTES, TODOS, USERS

SENDER = "notifications@branchyard.example"
REASONS = {
    "assigned": "assigned you to",
    "mentioned": "mentioned you on",
    "directly_addressed": "mentioned you on",
    "review_requested": "requested your review of",
    "reviewed": "reviewed",
    "approved": "approved",
    "requested_changes": "requested changes to",
    "commented": "commented on",
    "build_failed": "ran a pipeline that failed for",
}


def add_todo(
    world: Writer, author: Record, user_id: int, issuable: Record, action_name: str, note: Record | None = None
) -> Record:
    return insert(
        world,
        TODOS,
        user_id=user_id,
        author_id=author["id"],
        project_id=issuable["project_id"],
        target_type=kind_of(issuable),
        target_id=issuable["id"],
        action_name=action_name,
        body=note["body"] if note else issuable["title"],
        note_id=note["id"] if note else None,
        state="pending",
        updated_at=stamp(world),
    )


def settle_todos(world: Writer, user: Record, issuable: Record) -> None:
    """Acting on something is doing one's to-dos for it."""
    target = {"target_type": kind_of(issuable), "target_id": issuable["id"]}
    for todo in list(world[TODOS].where(user_id=user["id"], state="pending", **target)):
        world[TODOS].update(todo["id"], state="done", updated_at=stamp(world))


def notify(
    world: Writer, author: Record, user_ids: Iterable[int], issuable: Record, reason: str, note: Record | None = None
) -> None:
    """Give a to-do, for one of the `REASONS`, to each of these users who may read the issue or merge request."""
    for user_id in user_ids:
        if _may_hear(world, user_id, issuable, note):
            add_todo(world, author, user_id, issuable, reason, note)
            send_mail(world, author, user_id, issuable, reason, note)


def _may_hear(world: Writer, user_id: int, issuable: Record, note: Record | None) -> bool:
    user = world[USERS].get(user_id)
    if user is None or not can_read(world, user, kind_of(issuable), issuable):
        return False
    project = world[PROJECTS].require(issuable["project_id"])
    return not (note and note["internal"]) or can(world, user, "read_confidential", project)


def send_mail(
    world: Writer, author: Record, user_id: int, issuable: Record, reason: str, note: Record | None = None
) -> None:
    """Mail the user if theirs is the world's mailbox. Nobody is mailed about their own doing."""
    if user_id == author["id"] or user_id != world[SESSION].get().get("mailbox_user_id"):
        return
    project, kind = world[PROJECTS].require(issuable["project_id"]), kind_of(issuable)
    number = f"{SIGILS[kind]}{issuable['iid']}"
    link = site_link("gitlab", issuable_path(world, issuable) + (f"#note_{note['id']}" if note else ""))
    paragraphs = [
        f"{author['name']} {REASONS[reason]} {NOUNS[kind]} {reference(world, issuable)}: {issuable['title']}",
        note["body"] if note else issuable["description"],
        f"View it on Branchyard: {link}",
    ]
    mail = {
        "from": {"name": f"{author['name']} (@{author['username']})", "email": SENDER},
        "subject": f"{project['name']} | {issuable['title']} ({number})",
        "body": "\n\n".join(filter(None, paragraphs)),
    }
    world.notify("mail.deliver", mail)


def announce(
    world: Writer, author: Record, issuable: Record, text: str, was: str = "", note: Record | None = None
) -> None:
    """Tell the people whom `text` newly mentions, and leave a trace on what it newly refers to.

    `was` is the text before an edit. A new comment is also mailed to those who subscribed.
    """
    already = {user["id"] for user in mentions(world, was)} | {author["id"]}
    told = [user for user in mentions(world, text) if user["id"] not in already]
    for user in told:
        addressed = text.lstrip().lower().startswith(f"@{user['username'].lower()}")
        notify(world, author, [user["id"]], issuable, "directly_addressed" if addressed else "mentioned", note)
    if note and not was:
        target = {"target_type": kind_of(issuable), "target_id": issuable["id"]}
        for subscription in world[SUBSCRIPTIONS].where(subscribed=True, **target):
            user_id = subscription["user_id"]
            if all(user["id"] != user_id for user in told) and _may_hear(world, user_id, issuable, note):
                send_mail(world, author, user_id, issuable, "commented", note)
    if not (note and note["internal"]):
        _cross_reference(world, author, issuable, text)


def _cross_reference(world: Writer, author: Record, issuable: Record, text: str) -> None:
    project = world[PROJECTS].require(issuable["project_id"])
    words = f"mentioned in {NOUNS[kind_of(issuable)]}"
    for other in referenced(world, author, project, text):
        body = f"{words} {reference(world, issuable, other['project_id'])}"
        traces = world[SYSTEM_NOTES].where(noteable_type=kind_of(other), noteable_id=other["id"])
        if (kind_of(other), other["id"]) != (kind_of(issuable), issuable["id"]) and all(
            trace["body"] != body for trace in traces
        ):
            note_about(world, author, other, words, issuable)
