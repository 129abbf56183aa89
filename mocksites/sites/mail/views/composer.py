"""Writing mail: the docked window for a new message, and the box under a thread for a reply or a forward."""

from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import (
    Attachment,
    Form,
    Reader,
    Record,
    Refusal,
    act,
    attempt,
    convert,
    current_world,
    go,
    local_url,
    save_upload,
    served_as,
    toast,
)
from mocksites.sites.mail.actions import outgoing
from mocksites.sites.mail.addresses import Contact, format_recipients, parse_recipients
from mocksites.sites.mail.attachments import upload_record
from mocksites.sites.mail.mailbox import address_book, find_message
from mocksites.sites.mail.messages import Message
from mocksites.sites.mail.records import Answering
from mocksites.sites.mail.state import owner

pages = Blueprint("composer", __name__, url_prefix="/compose")

_ANSWERS = ("reply", "reply_all", "forward")
_SUGGESTIONS = 8


@dataclass(frozen=True)
class Composer:
    """The fields of a message being written. `mode` is `new`, or else how it answers `source`."""

    mode: str = "new"
    source: Message | None = None
    draft_id: str = ""
    to: str = ""
    cc: str = ""
    bcc: str = ""
    subject: str = ""
    body: str = ""
    attachments: list[Attachment] = field(default_factory=list)

    @property
    def problem(self) -> str:
        """Why it cannot be sent yet."""
        # What the message being answered gave as an address is taken on trust.
        known = [self.source.sender, *self.source.contacts("to", "cc")] if self.source else []
        for name, text in (("To", self.to), ("Cc", self.cc), ("Bcc", self.bcc)):
            for contact in parse_recipients(text):
                if not contact.deliverable and all(contact.name != other.name for other in known):
                    return f"“{contact}” in the {name} field is not an email address. Separate addresses with commas."
        return "" if parse_recipients(self.to) else "Add at least one recipient in the To field."

    def arguments(self) -> dict[str, Any]:
        """What sending, answering and saving all take."""
        files = [dict(file.record) for file in self.attachments]
        typed = {"to": self.to, "cc": self.cc, "bcc": self.bcc, "body": self.body}
        return {**typed, "attachments": files, "draft_id": self.draft_id or None}


class Unsaved(Exception):
    """A message that could be neither sent nor kept as a draft, and so must go back to its writer."""

    def __init__(self, composer: Composer, refusal: Refusal) -> None:
        self.composer, self.refusal = composer, refusal


def docked_composer(world: Reader) -> Composer | None:
    """`?compose=new` or `?compose=<draft id>` opens it over any page."""
    if "compose" not in request.args:
        return None
    draft = find_message(world, request.args["compose"])
    return _reopened(draft) if draft and draft.folder == "drafts" else Composer()


def inline_composer(world: Reader, thread: list[Message]) -> Composer | None:
    """`?reply=<id>`, `?reply_all=<id>` or `?forward=<id>` opens it, and so does an unfinished answer."""
    by_key = {message.key: message for message in thread}
    drafts = [one for one in reversed(thread) if one.folder == "drafts" and one.answering]
    asked = [(mode, request.args[mode]) for mode in _ANSWERS if mode in request.args]
    mode, key = next(iter(asked + [_answered(draft) for draft in drafts]), ("", ""))
    if mode not in _ANSWERS or key not in by_key:
        return None
    fresh = _answer(world, mode, by_key[key])
    if draft := next((one for one in drafts if _answered(one) == (mode, key)), None):
        return replace(_reopened(draft), mode=mode, source=fresh.source)
    # A forward is a message of its own, which must not take the place of a reply, nor a reply of it.
    draft = next((one for one in drafts if "forward" not in (mode, _answered(one)[0])), None)
    if draft is None:
        return fresh
    # Changing one's mind about whom to answer changes only the recipients that were filled in for one.
    old_mode, old_key = _answered(draft)
    old = _answer(world, old_mode, by_key[old_key]) if old_key in by_key else Composer()
    known = {one.email.lower() for text in (old.to, old.cc, fresh.to, fresh.cc) for one in parse_recipients(text)}
    to, cc = (
        format_recipients(
            parse_recipients(text) + [one for one in draft.contacts(name) if one.email.lower() not in known]
        )
        for name, text in (("to", fresh.to), ("cc", fresh.cc))
    )
    return replace(_reopened(draft), mode=mode, source=fresh.source, to=to, cc=cc)


def _answered(draft: Message) -> tuple[str, str]:
    """How a draft answers, and which message."""
    return str(draft.answering.get("mode")), str(draft.answering.get("id"))


def _reopened(draft: Message) -> Composer:
    to, cc, bcc = (format_recipients(draft.contacts(name)) for name in ("to", "cc", "bcc"))
    subject = "" if draft.subject == "(no subject)" else draft.subject
    return Composer("new", None, draft.key, to, cc, bcc, subject, draft.text, draft.attachments)


def _answer(world: Reader, mode: str, source: Message) -> Composer:
    if mode == "forward":
        return Composer(mode, source, attachments=source.attachments)
    to, cc = _usual_recipients(world, mode, source)
    # Answering one's own message means writing again to those who got it.
    return Composer(mode, source, to=to or format_recipients(source.contacts("to")), cc=cc)


def _usual_recipients(world: Reader, mode: str, source: Message) -> list[str]:
    """To and Cc, as they would be typed."""
    fields = source.reply_recipients(owner(world)["email"], everyone=mode == "reply_all")
    return [format_recipients(map(Contact.read, entries)) for entries in fields]


def _posted() -> Composer:
    world, form = current_world(), request.form
    source, draft = find_message(world, form.get("source")), find_message(world, form.get("draft_id"))
    carried = {file.token: file for message in (source, draft) if message for file in message.attachments}
    files = [carried[token] for token in form.getlist("kept") if token in carried]
    uploads = [*filter(None, map(world.files.get, form.getlist("uploaded"))), *_save_uploads()]
    files += [Attachment(upload_record(upload)) for upload in uploads]
    # If the message being answered has gone meanwhile, the words still go out, as a new message.
    mode = form.get("mode", "") if source and form.get("mode") in _ANSWERS else "new"
    to, cc, bcc, subject = (form.get(name, "") for name in ("to", "cc", "bcc", "subject"))
    body = form.get("body", "").replace("\r\n", "\n")
    return Composer(
        mode, source if mode != "new" else None, form.get("draft_id", ""), to, cc, bcc, subject, body, files
    )


def _save_uploads() -> list[Record]:
    return [save_upload(upload) for upload in request.files.getlist("files") if upload.filename]


def _save(composer: Composer) -> str:
    """The id of the draft, which is empty if there was nothing to save."""
    source, stored = composer.source, find_message(current_world(), composer.draft_id)
    # Only looking at a draft must not give it a new timestamp, which a verdict would count as a change.
    if stored and stored.folder == "drafts" and composer == _reopened(stored):
        return stored.key
    answering = convert({"id": source.key, "mode": composer.mode}, Answering) if source else None
    try:
        draft = act(outgoing.save_draft, subject=composer.subject, answering=answering, **composer.arguments())
    except Refusal as refusal:
        raise Unsaved(composer, refusal) from None
    return str(draft.get("id", composer.draft_id)) if draft else ""


def _send(composer: Composer) -> None:
    source, arguments = composer.source, composer.arguments()
    if source is None:
        act(outgoing.send, subject=composer.subject, **arguments)
    elif composer.mode == "forward":
        act(outgoing.forward, source.key, **arguments)
    else:
        usual, _ = _usual_recipients(current_world(), composer.mode, source)
        if parse_recipients(composer.to) == parse_recipients(usual):
            del arguments["to"]
        act(
            outgoing.reply,
            source.thread_id,
            reply_all=composer.mode == "reply_all",
            reply_to_id=source.key,
            **arguments,
        )


def _return_to(**query: str) -> ResponseReturnValue:
    path, _, rest = local_url(request.form.get("here"), url_for("lists.home")).partition("?")
    closing = ("check", *(_ANSWERS if request.form.get("source") else ["compose"]))
    pairs = [(name, value) for name, value in parse_qsl(rest) if name not in closing] + list(query.items())
    return go(f"{path}?{urlencode(pairs)}" if pairs else path)


@pages.post("/send")
def send() -> ResponseReturnValue:
    composer = _posted()
    if not composer.problem:
        with attempt("Message sent."):
            _send(composer)
            return _return_to()
    draft_id = _save(composer)
    reopen = {composer.mode: composer.source.key} if composer.source else {"compose": draft_id or "new"}
    return _return_to(**reopen, check="1")


@pages.post("/save")
def save() -> ResponseReturnValue:
    draft_id = _save(_posted())
    if request.accept_mimetypes.best == "application/json":
        return {"fields": {"draft_id": draft_id}, "status": "Draft saved" if draft_id else ""}
    if draft_id:
        toast("Draft saved.")
    return _return_to()


@pages.get("/send")
@pages.get("/save")
def leave_unsaved() -> ResponseReturnValue:
    """The page of an `Unsaved` message has these addresses, so its own links and forms lead back to them."""
    return redirect(url_for("lists.home", compose=request.args.get("compose")))


@pages.post("/discard")
def discard() -> ResponseReturnValue:
    if request.form.get("draft_id"):
        Form(outgoing.delete_draft).submit("Draft discarded.")
    return _return_to()


@pages.post("/upload")
def upload() -> str:
    """The chips for newly chosen files, to be added to the form."""
    uploads = [(Attachment(upload_record(file)), file["filename"]) for file in _save_uploads()]
    return render_template("mail/_uploads.html", uploads=uploads)


@pages.get("/contacts")
@served_as("asset")
def contacts() -> list[dict[str, str]]:
    words = request.args.get("q", "").casefold().split()
    book = address_book(current_world())
    found = [contact for contact in book if all(word in str(contact).casefold() for word in words)]
    # Those whose name or address starts so come before those that merely contain it.
    found.sort(
        key=lambda contact: (
            not any(part.casefold().startswith(tuple(words)) for part in (*contact.name.split(), contact.email))
        )
    )
    return [{"value": str(contact), "label": str(contact)} for contact in found[:_SUGGESTIONS]]
