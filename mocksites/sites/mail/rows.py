"""A conversation as its line in a list shows it."""

from datetime import datetime
from typing import NamedTuple

from mocksites.sites.mail.messages import Message, in_order


class Viewpoint(NamedTuple):
    """Whose list it is, whether its buttons reach `whole` conversations, and whether it is one of `outgoing` mail."""

    address: str
    whole: bool
    outgoing: bool


class Row(NamedTuple):
    """Plain values, so that its text can be remembered. Those up to `time` are the newest listed message's."""

    key: str
    thread_id: str
    folder: str
    subject: str
    snippet: str
    time: datetime | None
    who: str
    size: int
    unread: bool
    starred: bool
    important: bool
    has_draft: bool
    is_only_draft: bool
    opens_composer: bool
    has_files: bool
    label_ids: list[str]


def row_of(listed: list[Message], thread: list[Message], viewpoint: Viewpoint) -> Row:
    """`listed` are those of the thread's messages that belong in the list, newest first."""
    newest = listed[0]
    is_draft = newest.folder == "drafts"
    sent = [one for one in thread if one.folder != "drafts"]
    flagged = listed if viewpoint.whole else [newest]
    return Row(
        key=newest.key,
        thread_id=newest.thread_id,
        folder=newest.folder,
        subject=newest.subject or "(no subject)",
        snippet=newest.snippet,
        time=newest.time,
        who=_who(newest, [] if viewpoint.outgoing else in_order(sent), viewpoint.address),
        size=len(sent),
        unread=not all(message.read for message in listed),
        starred=any(message.starred for message in flagged),
        important=any(message.important for message in flagged),
        has_draft=len(sent) < len(thread),
        is_only_draft=is_draft and (viewpoint.outgoing or not viewpoint.whole or not sent),
        opens_composer=is_draft and not any(one.key == newest.answering.get("id") for one in sent),
        has_files=any(message.attachments for message in thread),
        label_ids=list({key: None for message in listed for key in message.label_ids}),
    )


def _who(newest: Message, thread: list[Message], own_address: str) -> str:
    """Those who wrote in `thread` or, if only the owner did, those who were written to."""
    own_address = own_address.lower()
    others = [None if one.sender.email.lower() == own_address else one.sender for one in thread]
    if not any(others):
        names = ", ".join(contact.name for contact in newest.contacts("to", "cc", "bcc"))
        return f"To: {names}" if names else ""
    senders = list(dict.fromkeys([sender.name.strip() if sender else "me" for sender in others]))
    if len(senders) == 1:
        return senders[0] or "(unknown sender)"
    return ", ".join(name.split()[0] for name in senders if name)
