"""Mail that arrives: from a script, an evaluator or another site."""

from typing import Any

from mocksites.kit import Attachment, Record, Refusal, Writer, action
from mocksites.sites.mail.addresses import Contact, stored_contacts
from mocksites.sites.mail.attachments import inline_record, upload_record
from mocksites.sites.mail.mailbox import thread_messages
from mocksites.sites.mail.messages import Message
from mocksites.sites.mail.records import Email
from mocksites.sites.mail.state import DELIVERY, EMAILS, owner

Contacts = list[dict[str, Any] | str] | dict[str, Any] | str | None

_POSTMASTER = Contact("Wrenmail", "no-reply@wrenmail.example")


@action(agent=False)
def deliver(
    world: Writer,
    /,
    from_: dict[str, Any] | str | None = None,
    to: Contacts = None,
    cc: Contacts = None,
    bcc: Contacts = None,
    subject: str | None = None,
    body: str | None = None,
    attachments: list[dict[str, Any]] | None = None,
    labels: list[str] | None = None,
    threadId: Any = None,
    verbatim: bool = False,
    **fields: Any,
) -> Email:
    """Put an email at the front of the mailbox, unread and in the inbox unless its fields say otherwise.

    Any field of an email may be given, and the rest are filled in. With the `threadId` of an existing thread, the
    sender and subject default to those of an answer. An attachment is a record, a file of the world, or `{name, text}`.
    With `verbatim`, as for OSWorld's scripted mail, only ids, flags, folder, category and empty lists are filled in.
    """
    named: dict[str, Any] = {"from": from_, "to": to, "cc": cc, "bcc": bcc, "subject": subject, "body": body}
    named |= {"attachments": attachments, "labels": labels, "threadId": threadId}
    email: dict[str, Any] = {
        "id": world.new_id(),
        "threadId": world.new_id(),
        "folder": "inbox",
        "category": "primary",
        **dict.fromkeys(("read", "starred", "important"), False),
        **dict.fromkeys(("labels", "cc", "bcc", "attachments"), ()),
        **{name: value for name, value in (named | fields).items() if value is not None},
    }
    if type(email["id"]) not in (str, int) or email["id"] == "" or email["id"] in world[EMAILS]:
        email["id"] = world.new_id()
    stored = world[EMAILS].add(email if verbatim else _completed(world, email), front=True)
    world.note(f"Mail: timed delivery ({stored['id']})")
    return stored


@action(read_only=True)
def notifications(world: Writer) -> bool | None:
    """Whether an OSWorld document with scripted mail turned notices of new mail on. Null if there was none."""
    enabled: bool | None = world[DELIVERY].get().get("notifications")
    return enabled


def _completed(world: Writer, email: dict[str, Any]) -> Record:
    me = owner(world)
    thread = [message for message in thread_messages(world, str(email["threadId"])) if message.folder != "drafts"]
    latest = thread[-1] if thread else None
    others = [one for one in (latest.sender, *latest.contacts("to")) if one.email != me["email"]] if latest else []
    email = {
        "from": next(iter(others), _POSTMASTER)._asdict(),
        "to": [{"name": me["name"], "email": me["email"]}],
        "subject": latest.subject_after("Re:") if latest else "(no subject)",
        "body": "",
        "timestamp": world.now.isoformat(),
        **email,
        "attachments": [_attachment(world, record) for record in email["attachments"]],
    }
    email["from"] = _contact(email["from"])
    for field in ("to", "cc", "bcc"):
        email[field] = [_contact(entry) for entry in stored_contacts(email[field])]
    return {"snippet": Message("", email).snippet, **email}


def _contact(entry: object) -> Record:
    return {**(entry if isinstance(entry, dict) else {}), **Contact.read(entry)._asdict()}


def _attachment(world: Writer, record: Record) -> Record:
    if isinstance(record.get("text"), str):
        return inline_record(str(record.get("name") or "attachment.txt"), record["text"].encode())
    if file := world.files.get(str(record.get("filename") or record.get("url"))):
        return upload_record(file)
    if "url" not in record:
        raise Refusal("An attachment needs a url, its text, or the filename of one of the world's files.", status=422)
    attachment = Attachment(record)
    if (content := attachment.content(world)) is None:
        return record
    return {**inline_record(attachment.name, content), **record}
