"""Asking the user, waiting for mail, a new tab and an upload. The variants after the first cannot be exported."""

from playwright.sync_api import expect

from mocksites.tasks import NearMiss, Task

NEWS = {"id": "n1", "threadId": "t1", "from": "Jon Vale <jon@tern.example>", "subject": "Room", "body": "Room 2."}


def solve(page, agent):
    to = agent.ask("To whom?").removesuffix(".")
    agent.wait_for("news")
    tab = agent.open("mail", "/email/t1")
    expect(tab.get_by_role("heading", name="Room", level=1)).to_be_visible()
    tab.get_by_role("link", name="Forward", exact=True).click()
    tab.get_by_label("To", exact=True).fill(to)
    agent.upload(tab.get_by_label("Attach files"), agent.folder / "note.txt")
    tab.get_by_role("button", name="Send").click()
    return "Jon Vale"


def task(variant):
    enclosing = {"folder": "sent", "attachments": {"contains": {"name": "note.txt"}}}
    sent = {"site": "mail", "table": "emails", "where": enclosing}
    deliver = {"action": "mail.deliver", "args": NEWS}
    return Task(
        instruction="Pass on the mail that comes, with my note, and name its sender.",
        scenario={
            "sites": {"mail": {"seed": "empty"}},
            "user": {"topics": [{"id": "who", "words": ["whom"], "reply": "ada@tern.example."}]},
            "files": [{"name": "note.txt", "text": "See below."}],
            "events": [{"id": "news", "when": {"after": "1h"}, "do": deliver}],
        },
        expect=[{"name": "Sent it", "created": sent}, {"name": "Named him", "answer": {"text": "Jon Vale"}}],
        solution=[solve, solve, lambda page, agent: "Jon Vale", lambda page, agent: page.evaluate("1")][variant],
        near_misses=[
            NearMiss("Only answers", "Sent it", lambda page, agent: "Jon Vale"),
            NearMiss("Goes round the pages", "Sent it", acts=[deliver]),
        ],
        needs=["git"] * (variant == 1),
        split="test",
    )
