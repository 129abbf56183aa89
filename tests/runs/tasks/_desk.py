"""One message to star. The tasks differ in a word, by which `agents.by_the_word` knows how to behave."""

from mocksites.tasks import Task

NOTICE = {"id": "n1", "threadId": "t1", "from": "Jon Vale <jon@tern.example>", "subject": "Room", "body": "Room 2."}
STARRED = {"site": "mail", "table": "emails", "where": {"id": "n1"}, "to": {"starred": True}}


def solve(page, agent=None):
    page.get_by_role("listitem").filter(has_text="Room").get_by_role("button", name="Star").click()
    return "Jon Vale"


def desk_task(word, *, checks=(), **scenario):
    return Task(
        instruction=f"Star the message and name its sender. <b>{word}</b>",
        tags=["implicit-state"],
        scenario={
            "sites": {"mail": {"seed": "empty"}},
            "setup": [{"action": "mail.deliver", "args": NOTICE}],
            **scenario,
        },
        expect=[
            {"name": "Starred it", "weight": 3, "hint": "The star is in the row.", "updated": STARRED},
            {"name": "Named the sender", "answer": {"text": "Jon Vale"}},
            *checks,
        ],
        solution=solve,
    )
