"""`desk.mail`: what a person does in Wrenmail, as Playwright steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mocksites.sites.mail.authoring.handles import Correspondent, Message, addresses
from mocksites.tasks import Driver, Moment

if TYPE_CHECKING:
    from playwright.sync_api import Locator


class MailDriver(Driver):
    """A conversation is named by a `Message`, or by its subject. Jobs that name none act on the open one."""

    def search(self, query: str) -> None:
        box = self.page.get_by_role("searchbox", name="Search mail")
        box.fill(query)
        with self.page.expect_navigation():
            box.press("Enter")

    def row(self, message: Message | str) -> Locator:
        """A conversation's row in a list, which is searched for unless it is on the screen."""
        rows = self.page.get_by_role("list", name="Conversations").get_by_role("listitem")
        if isinstance(message, str):
            row = rows.filter(has_text=message)
        else:
            row = rows.filter(has=self.page.locator(f'a[href*="/email/{message.thread}"]'))
        if not row.count():
            self.search(f'subject:"{_subject(message)}"')
        return row.first

    def read(self, message: Message | str, *previews: str) -> str:
        """Open a conversation, look at the attachments named in `previews`, and give its last message's text."""
        self.row(message).get_by_role("link").click()
        self.page.get_by_role("heading", name=_subject(message), level=1).wait_for()
        self.page.wait_for_load_state()
        text = self.page.get_by_role("article").last.inner_text()
        for name in previews:
            self.page.get_by_role("link", name=f"Preview {name}").click()
            self.page.get_by_role("link", name="Back to the message").click()
        return text

    def see(self, text: str) -> None:
        """Wait until the open conversation's last message shows `text`."""
        self.page.get_by_role("article").last.get_by_text(text).last.wait_for()

    def download(self, name: str) -> Path:
        return self.agent.download(self.page.get_by_role("link", name=f"Download {name}"))

    def write(
        self, to: Correspondent | list[Correspondent], subject: str, text: str, files: Sequence[Path] = ()
    ) -> None:
        composer = self._begin("Compose", text, addresses(to))
        composer.get_by_label("Subject").fill(subject)
        self._send(composer, files)

    def ask(self, person: Correspondent, subject: str, text: str, answer: Moment) -> str:
        """Write a question, wait for its `answer`, and open that."""
        self.write(person, subject, text)
        self.agent.wait_for(answer.id)
        return self.read(subject)

    def reply(self, text: str, files: Sequence[Path] = (), *, everyone: bool = False) -> None:
        self._send(self._begin("Reply all" if everyone else "Reply", text), files)

    def forward(self, to: Correspondent | list[Correspondent], text: str, files: Sequence[Path] = ()) -> None:
        self._send(self._begin("Forward", text, addresses(to)), files)

    def send_draft(self, words: str, edit: Callable[[str], str] = str) -> None:
        """Open the draft whose row shows `words`, put its text through `edit`, and send it."""
        with self.page.expect_navigation():
            self.page.get_by_role("link", name="Drafts").click()
        self.row(words).get_by_role("link").click()
        composer = self.page.get_by_role("form", name="New message")
        body = composer.get_by_label("Message body")
        body.fill(edit(body.input_value()))
        self._send(composer)

    def star(self, message: Message | str) -> None:
        row = self.row(message)
        row.get_by_role("button", name="Add star").click()
        row.get_by_role("button", name="Remove star").wait_for()

    def press(self, button: str) -> None:
        """Press a button that leads to another page, such as Archive or Report spam."""
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def erase(self, message: Message | str) -> None:
        """Move a conversation to the trash, and delete it there for good."""
        self.read(message)
        self.press("Delete")
        self.read(message)
        self.page.get_by_role("button", name="Delete forever").click()
        with self.page.expect_navigation():
            self.page.get_by_role("dialog").get_by_role("button", name="Delete", exact=True).click()

    def create_label(self, name: str) -> None:
        self.page.get_by_role("button", name="Create new label").click()
        self.page.get_by_label("Label name").fill(name)
        self.press("Create")

    def label_all(self, query: str, name: str) -> None:
        """Put a label on the first page of what a search finds."""
        self.search(query)
        self.page.get_by_label("Select all").check()
        self.page.get_by_role("button", name="Labels", exact=True).click()
        self.press(name)

    def _begin(self, how: str, text: str, to: str = "") -> Locator:
        self.page.get_by_role("link", name=how, exact=True).click()
        composer = self.page.get_by_role("form", name="New message" if how == "Compose" else how)
        if to:
            composer.get_by_label("To", exact=True).fill(to)
        composer.get_by_label("Message body").fill(text)
        return composer

    def _send(self, composer: Locator, files: Sequence[Path] = ()) -> None:
        if files:
            self.agent.upload(composer.get_by_label("Attach files"), *files)
        composer.get_by_role("button", name="Send").click()
        self.page.get_by_text("Message sent.").wait_for()
        self.page.wait_for_load_state()


def _subject(message: Message | str) -> str:
    return message if isinstance(message, str) else message.subject
