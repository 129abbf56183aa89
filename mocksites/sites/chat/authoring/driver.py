"""`desk.chat`: what a person does in Rookery, as Playwright steps."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from mocksites.sites.chat import emoji
from mocksites.sites.chat.authoring.handles import Message, Place
from mocksites.tasks import Driver, Moment, Person

if TYPE_CHECKING:
    from playwright.sync_api import Locator


class ChatDriver(Driver):
    """Jobs that name no conversation act on the open one."""

    def open(self, place: Place | Person) -> None:
        """Go to a conversation: by the sidebar, or else by browsing channels or starting a new message."""
        people = place.people if isinstance(place, Place) else (place,)
        if isinstance(place, Place) and urlsplit(self.page.url).path.endswith(place.path):
            return
        if isinstance(place, Place) and (row := self._sidebar.locator(f'a[href$="{place.path}"]')).count():
            self.click(row)
        elif isinstance(place, Place) and not people:
            self._go("Browse channels")
            self.click(self.page.get_by_role("main").locator(f'a[href$="{place.path}"]'))
        else:
            self._go("New message")
            self._choose("To", people)
            self.press("Start conversation")

    def tab(self, name: str) -> str:
        """Open Messages, Pins, Files or Details, and give the page's text."""
        self.click(self.page.get_by_role("navigation", name="This conversation").get_by_role("link", name=name))
        return self.page.get_by_role("main").inner_text()

    def show(self, name: str) -> str:
        """Open Threads, Mentions, Saved, Scheduled or People, and give the page's text."""
        self.click(self._sidebar.locator(f'a[href$="/{name.lower()}"]').first)
        return self.page.get_by_role("main").inner_text()

    def search(self, query: str) -> list[str]:
        """The texts on the first page of results."""
        box = self.page.get_by_role("searchbox", name="Search messages")
        box.fill(query)
        with self.page.expect_navigation():
            box.press("Enter")
        return self.page.get_by_role("article").all_inner_texts()

    def message(self, message: Message) -> Locator:
        """A message on the screen. Its conversation, older pages and its thread are opened if need be."""
        found = self.page.locator(f'article[id$="-{message.id}"]').last
        if not found.count() and message.parent:
            self.thread(message)
        elif not found.count():
            self.open(message.place)
            older = self.page.get_by_role("link", name="Older messages")
            while not found.count() and older.count():
                self.click(older)
        return found

    def read(self, message: Message, *previews: str) -> str:
        """Find a message, look at the attachments named in `previews`, and give its text."""
        text = self.message(message).inner_text()
        for name in previews:
            self.click(self.message(message).get_by_role("link", name=f"Preview {name}"))
            self.click(self.page.get_by_role("link", name="Back to the message"))
        return text

    def thread(self, message: Message) -> list[str]:
        """Open the thread that a message is in or begins, and give its messages' texts."""
        if not urlsplit(self.page.url).path.endswith(f"/thread/{message.thread}"):
            parent = self.message(Message(message.thread, message.place, ""))
            self.click(self._hovered(parent).get_by_role("link", name="Reply in thread"))
        return self.page.get_by_role("region", name="Replies").get_by_role("article").all_inner_texts()

    def see(self, text: str) -> None:
        """Wait until a message on the page shows `text`."""
        self.page.get_by_role("article").get_by_text(text).last.wait_for()

    def download(self, message: Message, name: str) -> Path:
        return self.agent.download(self.message(message).get_by_role("link", name=f"Download {name}"))

    def post(self, place: Place | Person, text: str, files: Sequence[Path] = (), at: datetime | None = None) -> None:
        """Send a message, or schedule it for the time `at`."""
        self.open(place)
        self._send(self.page.get_by_role("form", name="New message"), text, files, at)

    def reply(self, message: Message, text: str, files: Sequence[Path] = (), at: datetime | None = None) -> None:
        self.thread(message)
        self._send(self.page.get_by_role("form", name="Reply"), text, files, at)

    def reschedule(self, text: str, at: datetime) -> None:
        """Give another time to the scheduled message that shows `text`."""
        self.show("Scheduled")
        self.click(self.page.get_by_role("article").filter(has_text=text).get_by_role("link", name="Edit"))
        self.page.get_by_label("Day").fill(f"{at:%Y-%m-%d}")
        self.page.get_by_label("Time (UTC)").fill(f"{at:%H:%M}")
        self.press("Save")

    def ask(self, person: Person, text: str, answer: Moment) -> str:
        """Write to a person, wait for their `answer`, and give it."""
        self.post(person, text)
        self.agent.wait_for(answer.id)
        last = self.page.get_by_role("article").last
        last.filter(has_not_text=text).wait_for()
        return last.inner_text()

    def react(self, message: Message, symbol: str) -> None:
        self.click(self._hovered(self.message(message)).get_by_role("link", name="Add reaction"))
        self.click(self.page.get_by_role("dialog").get_by_role("button", name=emoji.name(symbol), exact=True))

    def save(self, message: Message, saved: bool = True) -> None:
        button = "Save for later" if saved else "Remove from saved"
        self.click(self._hovered(self.message(message)).get_by_role("button", name=button))

    def pin(self, message: Message, pinned: bool = True) -> None:
        self.click(self._menu(message).get_by_role("button", name="Pin" if pinned else "Unpin", exact=True))

    def edit(self, message: Message, text: str) -> None:
        self.click(self._menu(message).get_by_role("link", name="Edit message"))
        self.page.get_by_role("textbox", name="Edit message").fill(text)
        self.press("Save")

    def delete(self, message: Message) -> None:
        self._menu(message).get_by_role("button", name="Delete message").click()
        self.press("Delete")

    def join(self, channel: Place) -> None:
        self.open(channel)
        self.press("Join channel")

    def leave(self, channel: Place) -> None:
        """Leave a public channel."""
        self._details(channel)
        self.press("Leave channel")

    def create_channel(self, name: str, members: Sequence[Person] = (), *, private: bool = False) -> None:
        self._go("Browse channels")
        self.click(self.page.get_by_role("link", name="Create channel"))
        self.page.get_by_label("Name", exact=True).fill(name)
        self.page.get_by_label("Make private").set_checked(private)
        self._choose("Add people", members)
        self.press("Create")

    def add_people(self, channel: Place, people: Sequence[Person]) -> None:
        self._details(channel)
        self._choose("Add people", people)
        self.press("Add")

    def remove_person(self, channel: Place, person: Person) -> None:
        self._details(channel)
        self.press(f"Remove {person.name}")

    def set_topic(self, channel: Place, topic: str) -> None:
        self._details(channel)
        self.page.get_by_label("Topic").fill(topic)
        self.press("Save changes")

    def profile(self, person: Person) -> str:
        """Open somebody's profile, and give its text."""
        self._go("People")
        self.click(self.page.get_by_role("main").get_by_role("link", name=person.name))
        return self.page.get_by_role("main").inner_text()

    def set_status(self, text: str, symbol: str = "") -> None:
        self.page.get_by_role("button", name="Account:").click()
        self.click(self.page.get_by_role("link", name="Set a status"))
        self.page.get_by_label("What is your status?").fill(text)
        self.page.get_by_label("Emoji").select_option(emoji.character(symbol))
        self.press("Save status")

    def press(self, button: str) -> None:
        """Press a button that leads to another page."""
        self.click(self.page.get_by_role("button", name=button, exact=True))

    @property
    def _sidebar(self) -> Locator:
        return self.page.get_by_role("navigation", name="Conversations")

    def _go(self, link: str) -> None:
        self.click(self._sidebar.get_by_role("link", name=link, exact=True))

    def _details(self, channel: Place) -> None:
        if not urlsplit(self.page.url).path.endswith(f"{channel.path}/details"):
            self.open(channel)
            self.tab("Details")

    def _choose(self, label: str, people: Sequence[Person]) -> None:
        self.page.get_by_label(label, exact=True).select_option([person.username for person in people])

    def _hovered(self, row: Locator) -> Locator:
        row.hover()
        return row

    def _menu(self, message: Message) -> Locator:
        row = self._hovered(self.message(message))
        row.get_by_role("button", name="More actions").click()
        return row

    def _send(self, composer: Locator, text: str, files: Sequence[Path], at: datetime | None) -> None:
        if files:
            self.agent.upload(composer.get_by_label("Attach files"), *files)
        composer.locator("textarea").fill(text)
        if at:
            composer.get_by_role("button", name="Schedule for later").click()
            composer.get_by_label("Day").fill(f"{at:%Y-%m-%d}")
            composer.get_by_label("Time (UTC)").fill(f"{at:%H:%M}")
        self.click(composer.get_by_role("button", name="Schedule message" if at else "Send", exact=True))
