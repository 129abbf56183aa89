"""The whole mailbox in order: threads, and the lists that each view shows."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakValueDictionary

from mocksites.kit import Reader, Rows
from mocksites.sites.mail.addresses import Contact, stored_contacts
from mocksites.sites.mail.messages import Message, in_order
from mocksites.sites.mail.rows import Row, Viewpoint, row_of
from mocksites.sites.mail.state import EMAILS, USER


class View(NamedTuple):
    title: str
    icon: str
    shows: Callable[[Message], bool]


VIEWS = {
    "inbox": View("Inbox", "inbox", lambda message: message.folder == "inbox"),
    "starred": View("Starred", "star", lambda message: message.starred and message.folder != "trash"),
    "important": View("Important", "bookmark", lambda message: message.important and message.folder != "trash"),
    "sent": View("Sent", "send-horizontal", lambda message: message.folder == "sent"),
    "drafts": View("Drafts", "file", lambda message: message.folder == "drafts"),
    "all-mail": View("All Mail", "mails", lambda message: message.folder not in ("trash", "spam")),
    "spam": View("Spam", "octagon-alert", lambda message: message.folder == "spam"),
    "trash": View("Trash", "trash-2", lambda message: message.folder == "trash"),
}
BINS = ("spam", "trash")
TABS = {"primary": "inbox", "social": "users", "promotions": "tag", "updates": "info"}


@dataclass(slots=True)
class Conversation:
    """The `listed` messages of a thread that belong in a view, newest first."""

    listed: list[Message]
    thread: list[Message]
    _shown: tuple[Viewpoint, Row] | None = None

    def row(self, viewpoint: Viewpoint) -> Row:
        shown = self._shown
        if shown is None or shown[0] != viewpoint:
            shown = self._shown = viewpoint, row_of(self.listed, self.thread, viewpoint)
        return shown[1]


class Mailbox:
    """An index of the emails table. It is shared between worlds, so nothing may change it."""

    def __init__(self, rows: Rows) -> None:
        last_record = id(next(iter(deque(rows, maxlen=1)), None))
        self.by_key = _messages(rows, _NEWEST.get(last_record))
        stored = list(self.by_key.values())
        # Delivery adds at the front and may bring no timestamp, so undated mail ahead of all dated mail is the newest.
        undated_lead = next((place for place, message in enumerate(stored) if message.time), len(stored))
        dated = sorted(stored[undated_lead:], key=attrgetter("arrival"), reverse=True)
        dated.sort(key=attrgetter("seconds"), reverse=True)
        self.newest_first = stored[:undated_lead] + dated
        self.threads: dict[str, list[Message]] = {}
        for message in stored:
            self.threads.setdefault(message.thread_id, []).append(message)
        self._lists: dict[tuple[str, str], list[Conversation]] = {}
        _NEWEST[last_record] = self

    def thread(self, thread_id: str) -> list[Message]:
        """Oldest first."""
        return in_order(self.threads.get(thread_id, ()))

    def conversations(self, messages: Iterable[Message]) -> list[Conversation]:
        listed: dict[str, list[Message]] = {}
        for message in messages:
            listed.setdefault(message.thread_id, []).append(message)
        return [Conversation(found, self.threads[thread_id]) for thread_id, found in listed.items()]

    def view(self, name: str, tab: str = "") -> list[Conversation]:
        if (name, tab) not in self._lists:
            messages = filter(VIEWS[name].shows, self.newest_first)
            self._lists[name, tab] = self.conversations(one for one in messages if not tab or tab_of(one) == tab)
        return self._lists[name, tab]

    def labelled(self, label_id: str) -> list[Conversation]:
        if ("label", label_id) not in self._lists:
            messages = [one for one in self.newest_first if label_id in one.label_ids and one.folder != "trash"]
            self._lists["label", label_id] = self.conversations(messages)
        return self._lists["label", label_id]

    @cached_property
    def counts(self) -> Counter[tuple[str, str]]:
        """Conversations with unread mail by `("view", name)`, `("tab", name)` and `("label", id)`; and all drafts."""
        found = set()
        for message in self.newest_first:
            if message.folder == "drafts":
                found.add(("view", "drafts", message.key))
            elif not message.read and message.folder != "trash":
                found.update(("label", label_id, message.thread_id) for label_id in message.label_ids)
                if message.folder in ("inbox", "spam"):
                    found.add(("view", message.folder, message.thread_id))
                if message.folder == "inbox":
                    found.add(("tab", tab_of(message), message.thread_id))
        return Counter((kind, name) for kind, name, _ in found)

    @cached_property
    def correspondents(self) -> list[Contact]:
        """Everyone written to or heard from outside spam, most frequent first."""
        seen = Counter(
            contact
            for message in self.newest_first
            if message.folder not in ("spam", "drafts")
            for contact in (message.sender, *message.contacts("to", "cc", "bcc"))
            if contact.deliverable
        )
        book: dict[str, Contact] = {}
        for contact, _ in seen.most_common():
            known = book.get(contact.email.lower())
            if known is None or known.name == known.email:
                book[contact.email.lower()] = contact
        return list(book.values())


# By the `id` of its table's last record, which few writes touch. That finds the mailbox from before a write.
_NEWEST: WeakValueDictionary[int, Mailbox] = WeakValueDictionary()


def _messages(rows: Rows, earlier: Mailbox | None) -> dict[str, Message]:
    """Those whose records are the same as in `earlier` are taken over, with all that they have worked out."""
    known, messages = earlier.by_key if earlier else {}, {}
    for key, record in rows.items():
        message, arrival = known.get(key), rows.addition(key)
        if message is None or message.record is not record or message.arrival != arrival:
            message = Message(key, record, arrival)
        messages[key] = message
    return messages


def mailbox_of(world: Reader) -> Mailbox:
    return world[EMAILS].cached(Mailbox)


def address_book(world: Reader) -> list[Contact]:
    """The mailbox's correspondents, and then the rest of the owner's saved contacts."""
    book = {one.email.lower(): one for one in mailbox_of(world).correspondents}
    for saved in map(Contact.read, stored_contacts(world[USER].get().get("contacts"))):
        known = book.get(saved.email.lower())
        if saved.deliverable and (known is None or known.name == known.email):
            book[saved.email.lower()] = saved
    return list(book.values())


def find_message(world: Reader, key: str | None) -> Message | None:
    record = world[EMAILS].get(key)
    return None if record is None else Message(str(key), record, world[EMAILS].addition(str(key)))


def thread_messages(world: Reader, thread_id: str) -> list[Message]:
    """A thread, oldest first, found without reading the rest. A message with no `threadId` is its own thread."""
    records = world[EMAILS].where(threadId=thread_id)
    if thread_id.isascii() and thread_id.isdigit() and len(thread_id) < 19:
        records += world[EMAILS].where(threadId=int(thread_id))
    first = find_message(world, thread_id)
    unthreaded = [first] if first and first.record.get("threadId") in (None, "") else []
    keyed = ((str(record.get("id", "")), record) for record in records)
    return in_order(unthreaded + [Message(key, record, world[EMAILS].addition(key)) for key, record in keyed])


def tab_of(message: Message) -> str:
    return message.category if message.category in TABS else "primary"


def place_of(thread: Iterable[Message], opened_from: str = "") -> str:
    """The folder that a conversation counts as being in. Its messages may be in several, as may the list's."""
    folders = {message.folder for message in thread}
    likeliest = [opened_from] if opened_from in BINS else []
    return next((folder for folder in (*likeliest, "inbox", "all-mail", *BINS) if folder in folders), "sent")
