"""Stored emails as pages and rules read them. Any field may be missing or of an odd type."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cached_property
from operator import attrgetter, itemgetter

from mocksites.kit import Attachment, Record
from mocksites.sites.mail import bodies
from mocksites.sites.mail.addresses import Contact, stored_contacts
from mocksites.sites.mail.records import Gist

LONG_AGO = datetime.min.replace(tzinfo=UTC)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _moment(timestamp: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(timestamp))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


class Message:
    """One email. What every list needs is read at once, and the rest when asked for.

    `arrival` counts the messages as they came into this world, and is 0 for those that it began with.
    """

    def __init__(self, key: str, record: Record, arrival: int = 0) -> None:
        self.key = key
        self.record = record
        self.arrival = arrival
        self.thread_id = _text(record.get("threadId")) or key
        self.folder = _text(record.get("folder")) or "inbox"
        self.time = _moment(record.get("timestamp"))
        #: For sorting, which compares numbers several times as fast as times.
        self.seconds = (self.time or LONG_AGO).timestamp()
        self.read = bool(record.get("read"))
        self.starred = bool(record.get("starred"))
        self.important = bool(record.get("important"))
        self.category = _text(record.get("category")) or "primary"
        labels = record.get("labels")
        self.label_ids = tuple(map(str, labels)) if isinstance(labels, list) else ()

    @property
    def subject(self) -> str:
        return _text(self.record.get("subject"))

    @property
    def body(self) -> str:
        return _text(self.record.get("body"))

    @property
    def is_html(self) -> bool:
        return bodies.is_html(self.body, self.record.get("bodyFormat"))

    @cached_property
    def sender(self) -> Contact:
        return Contact.read(self.record.get("from"))

    def entries(self, *fields: str) -> list[object]:
        """Those in some of `from`, `to`, `cc` and `bcc`, as they are stored."""
        return [entry for field in fields for entry in stored_contacts(self.record.get(field))]

    def contacts(self, *fields: str) -> list[Contact]:
        return list(map(Contact.read, self.entries(*fields)))

    @cached_property
    def recipients(self) -> dict[str, list[Contact]]:
        """By `to`, `cc` and `bcc`, where there are any."""
        return {field: contacts for field in ("to", "cc", "bcc") if (contacts := self.contacts(field))}

    def is_from(self, contact: Record) -> bool:
        return self.sender.email.lower() == str(contact["email"]).lower()

    @cached_property
    def text(self) -> str:
        """What the sender wrote, without markup or the quoted part."""
        return bodies.plain_text(bodies.without_quote(self.body), True).strip() if self.is_html else self.body

    @property
    def whole_text(self) -> str:
        """With what it quotes or forwards."""
        return bodies.plain_text(self.body, self.is_html).strip()

    @cached_property
    def searchable(self) -> str:
        names = [attachment.name for attachment in self.attachments]
        return " ".join(" ".join([self.subject, *self.sender, self.whole_text, *names]).casefold().split())

    @cached_property
    def snippet(self) -> str:
        stored = _text(self.record.get("snippet"))
        # The snippet stored for a reply has lost its apostrophes and the spaces at its line breaks.
        if stored and not (bodies.QUOTE_OPENING in self.body and stored == bodies.snippet(self.body)):
            return stored
        return " ".join((self.text or self.whole_text).split(maxsplit=100))[:100]

    @cached_property
    def gist(self) -> str:
        """The snippet, marked where it stops short of the text."""
        is_cut = len(" ".join(self.text.split())) > len(self.snippet)
        return f"{self.snippet.rstrip()}…" if is_cut else self.snippet

    @property
    def attachments(self) -> list[Attachment]:
        records = self.record.get("attachments")
        return [Attachment(one) for one in records if isinstance(one, Mapping)] if isinstance(records, list) else []

    @property
    def answering(self) -> Record:
        """For the draft of a reply or a forward, `{id, mode}` of the message that it answers."""
        answering = self.record.get("answering")
        return answering if isinstance(answering, Mapping) else {}

    def subject_after(self, prefix: str) -> str:
        """The subject of an answer, such as `Re: Quote`."""
        return self.subject if self.subject.lower().startswith(prefix.lower()) else f"{prefix} {self.subject}"

    def reply_recipients(self, own_address: str, *, everyone: bool) -> tuple[list[object], list[object]]:
        """The To and the Cc of an answer: stored contacts, copied whole, each once and without the owner."""
        seen = {own_address.lower()}

        def others(*fields: str) -> list[object]:
            found = []
            for entry in self.entries(*fields):
                if (address := Contact.read(entry).email.lower()) not in seen:
                    seen.add(address)
                    found.append(entry)
            return found

        return (others("from", "to"), others("cc")) if everyone else (others("from"), [])


def in_order(messages: Iterable[Message]) -> list[Message]:
    """Oldest first: by time, then by arrival. Mail that arrives with no time follows all that came before it."""
    arrived = sorted(messages, key=attrgetter("arrival"))
    if len(arrived) < 2:
        return arrived
    latest, timed = LONG_AGO, []
    for message in arrived:
        latest = max(latest, message.time or LONG_AGO)
        timed.append((message.time or (latest if message.arrival else LONG_AGO), message))
    return [message for _, message in sorted(timed, key=itemgetter(0))]


def computed_fields(record: Record) -> Gist:
    message = Message("", record)
    addresses = [contact.email.lower() for contact in message.contacts("to", "cc", "bcc")]
    recipients = list(dict.fromkeys(addresses))
    others = [address for address in recipients if address != message.sender.email.lower()]
    is_reply = message.subject.lower().startswith("re:")
    written = message.text if is_reply else f"{message.subject}\n\n{message.text}"
    return {"text": message.text, "written": written, "recipients": recipients, "others": others}
