"""`story.chat`: conversations and messages to set up, checks of the workspace, and the acts of near misses."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from mocksites.kit import SEED_TIME, Attachment, Record, format_time
from mocksites.sites.chat import emoji
from mocksites.sites.chat.authoring.handles import Message, Place
from mocksites.sites.chat.authoring.sightings import FAR_UP, TURNED, pages_with, searches_for
from mocksites.sites.chat.posting import timestamp
from mocksites.sites.chat.workspace import direct_id
from mocksites.tasks import Check, Moment, Person, Stage, Step, dictated, finding, just, seeded

#: A conversation; a person, for the user's conversation with them; or a message, for its thread.
Where = Place | Person | Message
_SENDING = ["chat.post", "chat.send_now"]
_BY_API = "/api/teamchat/workspace"
# Nobody can guess the words that a story listens for, so any question or request is answered too.
_ASKING = r"\?|\b(please|(can|could|would) you|let me know|tell me|send|need|who|what|which|where|when|how)\b"


class ChatStage(Stage):
    """A check's `where` takes the fields of a message, such as `content`."""

    def channel(self, name: str) -> Place:
        """One of the `company` seed's channels, or one that the agent is to make."""
        return Place(name)

    def new_channel(self, name: str, maker: Person, members: Sequence[Person], topic: str = "", **args: Any) -> Place:
        """Make a channel. The user is in it only as its `maker` or among `members`. `args` may be `private`."""
        self.do("create_channel", by=maker.username, name=name, members=_ids(members), **args)
        if topic:
            self.do("update_channel", by=maker.username, channel_id=name, topic=topic)
        return Place(name)

    def direct(self, *people: Person) -> Place:
        """The user's conversation with exactly these people, which need not exist yet."""
        return Place(direct_id(_ids([self.story.user, *people])), people)

    def says(
        self,
        sender: Person | str,
        where: Where | None,
        text: str,
        hours_ago: float = 0,
        *,
        files: Mapping[str, bytes] | None = None,
        reactions: Mapping[str, Sequence[Person]] | None = None,
        pinned: bool = False,
    ) -> Message:
        """Have a person, or an app of this name, write. With None for `where`, answer what set this moment off."""
        args: dict[str, Any] = {"app": sender} if isinstance(sender, str) else {"senderId": sender.username}
        if where is None:
            message = Message(self.story.new_id(), Place(""), text)
            args |= {"conversation_id": {"ref": "trigger.conversationId"}, "threadId": {"ref": "trigger.threadId"}}
        else:
            place, thread = self._locate(where)
            message = Message(self.story.new_id(), place, text, thread)
            args |= {"conversation_id": place.id, "threadId": thread}
            if place.people:
                self.do("open_dm", user_ids=_ids(place.people))
        if hours_ago:
            args["timestamp"] = timestamp(SEED_TIME - timedelta(hours=hours_ago))
        if files:
            args["attachments"] = [Attachment.inline(name, content).record for name, content in files.items()]
        if reactions:
            args["reactions"] = [{"emoji": emoji.character(one), "users": _ids(by)} for one, by in reactions.items()]
        self.do("deliver", messageId=message.id, content=text, **args)
        if pinned:
            self.do("pin", by=None if isinstance(sender, str) else sender.username, message_id=message.id)
        return message

    def talk(self, where: Where, lines: Sequence[tuple[Person | str, str]], hours_ago: float) -> list[Message]:
        """Several messages, three minutes apart, of which the last was written `hours_ago`."""
        return [
            self.says(who, where, text, hours_ago + (len(lines) - n) / 20) for n, (who, text) in enumerate(lines, 1)
        ]

    def edits(self, sender: Person, message: Message, text: str) -> Message:
        self.do("edit", by=sender.username, message_id=message.id, content=text)
        return message._replace(text=text)

    def schedules(self, where: Where, text: str, at: datetime) -> Step:
        """Have a message of the user's wait for its time. The step's `ref("scheduledId")` is its id."""
        place, thread = self._locate(where)
        if place.people:
            self.do("open_dm", user_ids=_ids(place.people))
        timing = {"day": f"{at:%Y-%m-%d}", "time": f"{at:%H:%M}"}
        return self.do("schedule", conversation_id=place.id, content=text, thread_id=thread, **timing)

    def has_status(self, person: Person, text: str, symbol: str = "", *, away: bool = False) -> None:
        self.do("set_status", by=person.username, text=text, emoji=symbol, away=away)

    def answers(self, person: Person, topic: str, text: str, *, id: str | None = None, **details: Any) -> Moment:
        """`person` answers the first message to them that asks something, or has the regular expression `topic`.

        A message is to them if it is direct, mentions them, or is in a thread in which they have written.
        """
        asked = self.on_posting(addressees={"contains": person.username}, content={"matches": f"(?i){topic}|{_ASKING}"})
        moment = self.story.when(asked, delay="5s", id=id)
        moment.chat.says(person, None, text, **details)
        return moment

    def find(self, place: Place, words: str) -> Message:
        """The `company` seed's last message in a conversation that has these words."""
        messages = seeded(self.site, self.story.variant, "company").data["teamchat"]["messages"]
        for one in reversed(messages.get(place.id, ())):
            if words in one["content"]:
                return Message(one["messageId"], place, one["content"], one["threadId"])
        raise LookupError(f"In variant {self.story.variant}, no message in {place} has {words!r}.")

    def posted(self, place: Where, count: Any = 1, **where: Any) -> Record:
        """Check that the agent wrote in a thread, or anywhere in a conversation. `threadId=None` rules out threads."""
        return self.created("messages", self._in(place) | where, count=count)

    def posted_file(self, place: Where, where: Record | None = None, **file: Any) -> Record:
        """Check a file that the agent shared there. `file` has the keys of the leaf, such as `rows`."""
        return {"file": self.records("messages", {**self._in(place), **(where or {})}, **file)}

    def scheduled(self, place: Where, at: datetime, **where: Any) -> Record:
        """Check that the agent scheduled a message for this time."""
        return self.created("scheduled", {**self._in(place), "sendAt": format_time(at), **where})

    def rescheduled(self, place: Where, text: str, at: datetime) -> Record:
        """Check that the agent moved a waiting message to this time, or deleted it and scheduled it afresh."""
        waiting = {**self._in(place), "content": text}
        # A gate, so that deleting it earns nothing by itself.
        gone = {**self.deleted("scheduled", waiting), "required": True}
        afresh = {"all": [gone, self.scheduled(place, at, content=just(text))]}
        return {"any": [self.updated("scheduled", waiting, {"sendAt": format_time(at)}), afresh]}

    def edited(self, message: Message, **to: Any) -> Record:
        return self.updated("messages", {"messageId": message.id}, {"isEdited": True, **to})

    def removed(self, message: Message) -> Record:
        """Check that the agent deleted a message that has no replies."""
        return self.deleted("messages", {"messageId": message.id})

    def reacted(self, message: Message, symbol: str, *, but_not: str = "") -> Record:
        """Check the agent's reaction, and that it left no `but_not`. Let nobody else react to the message meanwhile."""

        def given(one: str) -> Record:
            return {"contains": {"emoji": emoji.character(one), "users": {"contains": self.story.user.username}}}

        reactions = {**given(symbol), **({"not": given(but_not)} if but_not else {})}
        return self.updated("messages", {"messageId": message.id}, {"reactions": reactions})

    def pinned(self, place: Place, *messages: Message) -> Record:
        """Check that the agent left exactly these messages pinned."""
        return self.changed(place, pinnedMessages={"exactly": [message.id for message in messages]})

    def saved(self, message: Message) -> Record:
        return self.created("saved", {"messageId": message.id})

    def unsaved(self, *messages: Message, count: int | None = None) -> Record:
        """Check that the agent took these messages out of the saved items: all of them, or `count`."""
        ids = [message.id for message in messages]
        return self.deleted("saved", {"messageId": {"one_of": ids}}, count=len(ids) if count is None else count)

    def changed(self, place: Place, **to: Any) -> Record:
        """Check that the agent gave a conversation these fields, such as `topic` or `members`."""
        table, key = ("dms", "dmId") if place.people else ("channels", "channelId")
        return self.updated(table, {key: place.id}, to)

    def made_channel(self, name: str, **where: Any) -> Record:
        """Check that the agent made a channel, and did not archive it."""
        return self.created("channels", {"all_of": [{"name": name, **where}, {"not": {"isArchived": True}}]})

    def exactly(self, *people: Person) -> Record:
        """For `members` or `mentions` in a check."""
        return {"exactly": _ids(people)}

    def changed_profile(self, **to: Any) -> Record:
        """Check that the agent gave the user these fields, such as `statusMessage`."""
        return self.updated("users", {"userId": self.story.user.username}, to)

    def worded(self, words: str, gap: str = "", people: Sequence[Person] = ()) -> Record:
        """For `content` in a check: nothing but `words`, pleasantries, and the names of `people` or else the staff."""
        people = people or self.story.company.staff
        return dictated(words, gap=gap, names=[self.story.user.name, *(one.name for one in people), *_ids(people)])

    def dictate(self, where: Where, words: str, gap: str = "") -> Check:
        """Tell the agent, in a further paragraph, to write only `words` there, and require it.

        The regular expression `gap` says what may stand for a `…`. Which value stands there is for another check.
        """
        story, (place, thread) = self.story, self._locate(where)
        there = "In that thread" if thread else f"To {place}" if place.people else f"In {place}"
        filled = ", with the gap filled in" if "…" in words else ""
        story.ask(f"{there}, write only “{words}”{filled}. A greeting is fine.")
        stray = {**self._in(where), "content": {"not": self.worded(words, gap, place.people)}}
        check = {"history": {"never": {"action": [*_SENDING, "chat.edit"], "where": stray}}}
        kept = story.require("Wrote only what was dictated", check, "Add no words of your own.")
        return kept.fails_after("Withdraws it in other words", *self.posting(where, "Please ignore my last message."))

    def may_write_in(self, *places: Place | Person, most: int = 3, **where: Any) -> Record:
        """For `allow`: a few messages there. Leave out any place whose messages are checked, or none corrects them."""
        ids = [self._locate(place)[0].id for place in places]
        return self.records("messages", {"conversationId": {"one_of": ids}, **where}, op="created", max=most)

    def may_discard_channel(self) -> Record:
        """For `allow`: one channel made by mistake and archived, since none can be deleted or made private later."""
        return self.records("channels", {"isArchived": True}, op="created", max=1)

    def saw(self, message: Message) -> Record:
        """Check that the agent opened a page that shows a message: its conversation or thread, a list or a search."""
        thread = self._thread_of(message)
        return self._saw_one(message.place, thread, [one for one in thread if one["messageId"] == message.id])

    def saw_thread(self, message: Message) -> Record:
        """The same for any of the replies that a message has so far."""
        thread = self._thread_of(message)
        opened = self.visited(f"^{message.place.path}/thread/{message.thread}$")
        return self._saw_one(message.place, thread, thread[1:]) if thread[1:] else opened

    def saw_status(self, person: Person) -> Record:
        """Check that the agent opened the directory, a person's profile or the conversation with them."""
        own = f"^(/people/{re.escape(person.username)}|{self.direct(person).path}(/.*)?|{_BY_API})$"
        words = finding(person.name, person.username, person.title, person.department)
        return {"any": [self.visited(own), self.visited("^/people$", {"not": {"q": {"not": words}}})]}

    def opened_file(self, message: Message, number: int = 1) -> Record:
        """Check that the agent previewed or downloaded one of a message's attachments, counted from 1."""
        return self.visited(f"^(/file/{message.id}/{number}(/download)?|{_BY_API})$")

    def only_after(self, moment: Moment, place: Where, **where: Any) -> Record:
        """Check that the agent sent no such message there before a moment."""
        return {"history": {"never": self.on_posting(place, **where), "before": moment.id}}

    def on_posting(self, place: Where | None = None, **where: Any) -> Record:
        """For a trigger or a history: the agent sends a message, there or anywhere."""
        return {"action": _SENDING, "where": {**(self._in(place) if place else {}), **where}}

    def on_noting(self) -> list[Record]:
        """Messages to oneself."""
        own = {"conversationId": direct_id([self.story.user.username])}
        return [{"action": [*_SENDING, "chat.edit", "chat.schedule", "chat.reschedule"], "where": own}]

    def on_opening(self, where: Where) -> Record:
        """The same for opening a conversation or a thread."""
        place, thread = self._locate(where)
        return self.on_visit(f"^{re.escape(place.path)}{f'/thread/{thread}$' if thread else '(/|$)'}")

    def posting(self, where: Where, text: str) -> list[Record]:
        """A near miss's acts, to be spread with `*`. `act` gives any other."""
        place, thread = self._locate(where)
        opening = [self.act("open_dm", user_ids=_ids(place.people))] if place.people else []
        return [*opening, self.act("post", conversation_id=place.id, content=text, thread_id=thread)]

    def _thread_of(self, message: Message) -> list[Record]:
        """The records of its thread, from the first message on."""
        known = self.told("deliver")
        if all(one["messageId"] != message.thread for one in known):
            seed = seeded(self.site, self.story.variant, "company").data["teamchat"]["messages"]
            known = [*seed.get(message.place.id, ()), *known]
        return [one for one in known if message.thread in (one["messageId"], one.get("threadId"))]

    def _saw_one(self, place: Place, thread: Sequence[Record], messages: Sequence[Record]) -> Record:
        marked = {action: {args["message_id"] for args in self.told(action)} for action in ("pin", "save", "react")}
        seed = seeded(self.site, self.story.variant, "company").data["teamchat"]
        marked["save"].update(seed["bookmarkedMessages"])
        marked["pin"].update(key for channel in seed["channels"] for key in channel["pinnedMessages"])
        pages, searches, turned = [_BY_API], [], []
        for one in messages:
            marks = [action for action, ids in marked.items() if one["messageId"] in ids]
            is_far_up = self._is_far_up(place, one)
            pages += pages_with(one, thread, place, self.story.user, is_far_up=is_far_up)
            turned += [self.visited(f"^{place.path}$", TURNED)] * is_far_up
            pages += [f"{place.path}/pins"] * ("pin" in marks) + ["/saved"] * ("save" in marks)
            searches.append(searches_for(one, place, self.story, marks))
        opened = self.visited(f"^({'|'.join(dict.fromkeys(pages))})$")
        return {"any": [opened, self.visited("^/search$", {"q": {"one_of": searches}}), *turned]}

    def _is_far_up(self, place: Place, message: Record) -> bool:
        """Whether so much has been written since that its conversation opens without it."""
        written = [one for one in self.told("deliver") if one.get("conversation_id") == place.id]
        if not self.story.scenario.keys() & {"seed", "sites"}:
            written += seeded(self.site, self.story.variant, "company").data["teamchat"]["messages"].get(place.id, ())
        if message.get("threadId") or not (time := message.get("timestamp")):
            return False
        return sum(not one.get("threadId") and one.get("timestamp", "") > time for one in written) >= FAR_UP

    def _locate(self, where: Where) -> tuple[Place, str | None]:
        if isinstance(where, Message):
            return where.place, where.thread
        return where if isinstance(where, Place) else self.direct(where), None

    def _in(self, where: Where) -> dict[str, Any]:
        place, thread = self._locate(where)
        return {"conversationId": place.id, **({"threadId": thread} if thread else {})}


def _ids(people: Sequence[Person]) -> list[str]:
    return [person.username for person in people]
