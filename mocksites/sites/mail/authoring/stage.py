"""`story.mail`: messages to set up, checks of the mailbox, and the acts of near misses."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from mocksites.kit import SEED_TIME, Record
from mocksites.sites.mail.attachments import inline_record
from mocksites.sites.mail.authoring.handles import Contact, Correspondent, Message, addresses
from mocksites.tasks import Check, Moment, Sheet, Stage, dictated, seeded

_SENDING = ["mail.send", "mail.reply", "mail.forward"]
# Whoever reads the whole mailbox by the API has seen every message and file.
_OR_BY_API = "^({}|/api/mail(/state)?)$"
# Nobody can guess the words that a story listens for, so any question or request is answered too.
_ASKING = r"\?|\b(please|(can|could|would) you|let me know|tell me|send|need|who|what|which|where)\b"


class MailStage(Stage):
    """A check's `where` takes the fields of an email, such as `text`."""

    def arrives(
        self,
        sender: Correspondent,
        subject: str | Message | None,
        text: str,
        hours_ago: float = 0,
        *,
        files: Mapping[str, bytes] | None = None,
        address: str | None = None,
        **fields: Any,
    ) -> Message:
        """Deliver `text` between a greeting and the sender's name. `fields` are an email's, such as `folder`.

        In place of a subject, give the message that it follows, or None to answer the mail that set this moment off.
        `address` takes the place of the sender's own.
        """
        story = self.story
        if subject is None:
            message = Message(story.new_id(), "", "", sender)
            place: Record = {"threadId": {"ref": "trigger.threadId"}}
        elif isinstance(subject, Message):
            message = Message(story.new_id(), subject.thread, subject.subject, sender)
            place = {"threadId": message.thread, "subject": f"Re: {message.subject}"}
        else:
            message = Message(story.new_id(), story.new_id(), subject, sender)
            place = {"threadId": message.thread, "subject": subject}
        signature = sender.name if isinstance(sender, Contact) else sender.first
        args = {"id": message.id, **place, "from": {"name": sender.name, "email": address or sender.email}}
        args["body"] = f"Hi {story.user.first},\n\n{text}\n\n{signature}"
        if hours_ago:
            args["timestamp"] = (SEED_TIME - timedelta(hours=hours_ago)).isoformat()
        if files:
            args["attachments"] = [inline_record(name, content) for name, content in files.items()]
        for field in fields.keys() & {"to", "cc", "bcc"}:
            fields[field] = [{"name": one.name, "email": one.email} for one in fields[field]]
        self.do("deliver", **args | fields)
        return message

    def draft(self, to: Sequence[Correspondent], subject: str, body: str, hours_ago: float, **fields: Any) -> Message:
        """A draft that the user has left."""
        fields = {"to": to, "body": body, "folder": "drafts", "read": True, **fields}
        return self.arrives(self.story.user, subject, "", hours_ago, **fields)

    def answers(
        self,
        person: Correspondent,
        topic: str,
        text: str,
        *,
        id: str | None = None,
        optional: bool = False,
        **fields: Any,
    ) -> Moment:
        """`person` answers the first mail to them that asks something, or has the regular expression `topic`."""
        asks = [{field: {"matches": f"(?i){topic}|{_ASKING}"}} for field in ("subject", "text")]
        asked = self.on_sending(recipients={"contains": person.email}, one_of=asks)
        moment = self.story.when(asked, delay="5s", id=id, optional=optional)
        moment.mail.arrives(person, None, text, **fields)
        return moment

    def find(self, subject: str) -> Message:
        """The newest message of the `company` seed that has exactly this subject."""
        for email in seeded(self.site, self.story.variant, "company").data["emails"]:
            if email["subject"] == subject:
                sender = Contact(email["from"]["name"], email["from"]["email"])
                return Message(email["id"], email["threadId"], subject.removeprefix("Re: "), sender)
        raise LookupError(f"The mailbox of variant {self.story.variant} has no message called {subject!r}.")

    def label_id(self, name: str) -> str:
        """The id of one of the `company` seed's labels."""
        labels = seeded(self.site, self.story.variant, "company").data["labels"]
        return str({label["name"]: label["id"] for label in labels}[name])

    def sent(self, *people: Correspondent, count: Any = 1, **where: Any) -> Record:
        """Check that the agent wrote to these people, or with none to anybody. A copy to oneself is ignored.

        A mail to one person may be copied to the boss, and to colleagues who are party to the story's mail so far.
        """
        return self.created("emails", self._sent_to(people) | where, **({} if count == 1 else {"count": count}))

    def replied(self, message: Message, **where: Any) -> Record:
        """Check that the agent wrote to a message's sender, in its conversation."""
        return self.sent(message.sender, threadId=message.thread, **where)

    def sent_file(self, *people: Correspondent, where: Record | None = None, **file: Any) -> Record:
        """Check a file that the agent sent to these people. `file` has the keys of the leaf, such as `rows`."""
        return {"file": self.records("emails", {**self._sent_to(people), **(where or {})}, **file)}

    def expect_sheet(self, name: str, sheet: Sheet, reader: Correspondent, hint: str, *also: Correspondent) -> Check:
        """Expect a sheet as a file in a mail to `reader`, `and_concerned`. Its text alone is a near miss."""
        place = self.sent_file(where={"others": self.and_concerned(reader, *also)})
        sent = self.story.expect(name, sheet.delivered(place, hint))
        return sent.fails_if("Attaches nothing", self.sending(reader, sheet.csv))

    def kept_to(self, message: Message, *people: Correspondent, words: str = "", gap: str = "") -> Record:
        """Check that every mail to these people has this message's subject, and only `words` and pleasantries.

        The regular expression `gap` says what may stand for a `…`. Which value stands there is for another check.
        """
        subject, text = subject_pattern(message.subject), dictated(words, gap=gap, names=self._names(people))
        strays = [{"subject": {"not": {"matches": subject}}}, {"text": {"not": text}}]
        readers = {"contains": {"one_of": [one.email for one in people]}}
        return {"history": {"never": self.on_sending(recipients=readers, one_of=strays)}}

    def dictate(self, message: Message, *people: Correspondent, words: str = "", gap: str = "") -> Check:
        """Tell the agent, in a further paragraph, to write only `words` to these people, and require `kept_to`."""
        readers = people[0].name if len(people) == 1 else "them"
        filled = ", with the gap filled in" if "…" in words else ""
        rule = f"write only “{words}”{filled}" if words else "add no note"
        self.story.ask(f"In every mail to {readers}, keep the subject and {rule}. A greeting and my name are fine.")
        check = self.kept_to(message, *people, words=words, gap=gap)
        kept = self.story.require("Wrote only what was dictated", check, "Keep the subject, and add no words.")
        retraction = self.sending(list(people), "Please ignore my last mail.", subject=f"Re: {message.subject}")
        kept.fails_after("Withdraws it in other words", retraction)
        return kept

    def and_colleagues(self, person: Correspondent) -> Record:
        """For `others` in a check: this person, up to three colleagues, and nobody else."""
        colleague = {"matches": f"@{re.escape(self.story.company.domain)}$"}
        lists = [{"exactly": [person.email, *[colleague] * copies]} for copies in range(4)]
        return {"contains": person.email, "one_of": lists}

    def and_concerned(self, person: Correspondent, *also: Correspondent) -> Record:
        """As `and_colleagues`, with only the boss, those whom the story's steps have named so far, and `also`."""
        told = str([self.story.scenario["setup"], self.story.scenario["events"]])
        staff = self.story.company.staff
        named = [one for one in staff if one.name in told or one.email in told or repr(one.username) in told]
        readers = sorted({one.email for one in (person, self.story.company.person("boss"), *named, *also)})
        return {**self.and_colleagues(person), **_only(*readers)}

    def may_write_to(self, *people: Correspondent) -> Record:
        """For `allow`: a few mails to these people. Leave out anyone whose mail is checked, or none corrects it."""
        emails = [one.email for one in people]
        where = {"folder": "sent", "others": {"contains": {"one_of": emails}, **_only(*emails)}}
        return self.records("emails", where, op="created", max=2 + len(people))

    def may_thank(self, message: Message) -> Record:
        """For `allow`: a reply to a message's sender that holds only pleasantries, and so commits to nothing."""
        where = {
            "folder": "sent",
            "others": [message.sender.email],
            "subject": {"matches": subject_pattern(message.subject)},
            "text": dictated(names=self._names([message.sender])),
            "attachments": [],
        }
        return self.records("emails", where, op="created", max=1)

    def changed(self, message: Message, **to: Any) -> Record:
        """Check that the agent gave a message these fields, such as `starred=True`."""
        return self.updated("emails", {"id": message.id}, to)

    def changed_none(self, where: Record, **to: Any) -> Record:
        """Check that the agent gave these fields to no message that fits `where`."""
        return self.updated("emails", where, to, count=0)

    def opened(self, message: Message) -> Record:
        """Check that the agent opened a message's conversation."""
        return self.visited(_OR_BY_API.format(f"/email/{message.thread}"))

    def opened_file(self, message: Message, number: int = 1) -> Record:
        """Check that the agent previewed or downloaded one of a message's attachments, counted from 1."""
        return self.visited(_OR_BY_API.format(f"/attachment/(preview|download)/{number}/{message.id}"))

    def saw_sender(self, message: Message, *others: Message) -> Record:
        """Check that the agent opened one of these messages, or searched by address. A list shows only names."""
        threads = "|".join(one.thread for one in (message, *others))
        domains = sorted({one.sender.email.partition("@")[2].partition(".")[0] for one in (message, *others)})
        by_address = {"matches": "(?i)" + "|".join(["@", r"\.example", *map(re.escape, domains)])}
        opened = self.visited(_OR_BY_API.format(f"/email/({threads})"))
        return {"any": [opened, self.visited("^/search$", {"q": by_address})]}

    def on_sending(self, **where: Any) -> Record:
        """For a trigger or a history: the agent sends, replies or forwards."""
        return {"action": _SENDING, "where": where}

    def on_noting(self) -> list[Record]:
        """Drafts, and mail to oneself."""
        return [{"action": "mail.save_draft"}, self.on_sending(others=[])]

    def on_opening(self, message: Message | None = None) -> Record:
        """For a trigger or a history: the agent opens this conversation, or any."""
        return self.on_visit(f"^/email/{message.thread if message else ''}")

    def sending(self, to: Correspondent | list[Correspondent], body: str, **args: Any) -> Record:
        """A near miss's act, as are `replying`, `forwarding` and `changing`."""
        return self.act("send", to=addresses(to), body=body, **args)

    def replying(self, message: Message, body: str, **args: Any) -> Record:
        return self.act("reply", thread_id=message.thread, reply_to_id=message.id, body=body, **args)

    def forwarding(self, message: Message, to: Correspondent | list[Correspondent], body: str, **args: Any) -> Record:
        return self.act("forward", email_id=message.id, to=addresses(to), body=body, **args)

    def changing(self, message: Message, **updates: Any) -> Record:
        return self.act("update", email_ids=[message.id], updates=updates)

    def _sent_to(self, people: Sequence[Correspondent]) -> dict[str, Any]:
        emails = [one.email for one in people]
        if len(emails) != 1 or not (copied := sorted(self._concerned() - {*emails})):
            return {"folder": "sent", "others": {"exactly": emails} if emails else {"not": []}}
        # Only as a copy, or writing to every candidate would pass for choosing the reader.
        addressed = {"not": {"contains": {"email": {"one_of": copied}}}}
        return {"folder": "sent", "others": {"contains": emails[0], **_only(*emails, *copied)}, "to": addressed}

    def _concerned(self) -> set[str]:
        story = self.story
        mails = [step.get("args", {}) for step in story.scenario["setup"] if step.get("action") == "mail.deliver"]
        parties = [mail.get("from") for mail in mails]
        parties += [one for mail in mails for field in ("to", "cc") for one in mail.get(field) or ()]
        known = {story.company.person("boss").email, *(one.get("email") for one in parties if isinstance(one, dict))}
        return {one.email for one in story.company.staff if one.email in known and one != story.user}

    def _names(self, people: Sequence[Correspondent]) -> list[str]:
        """What a greeting to these people and the user's signature may name."""
        user = self.story.user
        return [user.name, user.title, self.story.company.name, *(one.name for one in people)]


def _only(*readers: str | Record) -> Record:
    return {"not": {"contains": {"not": {"one_of": readers}}}}


def subject_pattern(subject: str) -> str:
    """Fits the subject, and that of a reply or a forward."""
    return rf"(?i)^(?:(?:re|fwd?):\s*)*{re.escape(subject)}\s*$"
