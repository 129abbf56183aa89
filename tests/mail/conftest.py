"""A small mailbox in OSWorld's shape, and ways to reach it."""

import httpx
import pytest

from tests.documents import fixtures_of

MIRA = {"name": "Mira Okafor", "email": "mira@larkfield.example"}
JON = {"name": "Jon Vale", "email": "jon@tern.example", "avatar": "j.png"}
ANA = {"name": "Ana Ruiz", "email": "ana@tern.example"}


@pytest.fixture
def document():
    def email(key, thread, sender, subject, body, day, **fields):
        flags = {"read": False, "starred": False, "important": False, "labels": [], "category": "primary"}
        heading = {"id": key, "threadId": thread, "from": sender, "to": [MIRA], "cc": [], "bcc": [], "subject": subject}
        stamp = f"2026-02-{day}T08:04:00+00:00"
        return heading | flags | {"body": body, "timestamp": stamp, "folder": "inbox", "attachments": []} | fields

    rates = {
        "id": "a1",
        "name": "rates.csv",
        "size": "20 B",
        "type": "csv",
        "url": "data:text/csv,Room;Rate%0AHall;400",
    }
    return {
        "user": {"userId": "u1", "username": "Mira Okafor", "email": MIRA["email"], "avatar": ""},
        "emails": [
            email("e1", "t1", JON, "Quote", "It's 400.\nOK?", 10, attachments=[rates], custom={"kept": 1}),
            email("e2", "t1", MIRA, "Re: Quote", "Too much.", 11, to=[JON], folder="sent", read=True),
            email("e3", "t1", JON, "Re: Quote", "Then <350>.", 12, cc=[ANA, JON]),
            email("e4", "t2", ANA, "Lunch", "<p>Noon on <b>Friday</b>?</p>", 20, starred=True, labels=["l1"]),
            email("e5", "t3", ANA, "Old news", "Bin me.", "01", folder="trash", read=True),
        ],
        "labels": [{"id": "l1", "name": "Work stuff", "color": "#2563eb"}],
        "drafts": [],
        "unknown": {"left": "alone"},
    }


make_world, world, site = fixtures_of("mail")


@pytest.fixture
def emails(world):
    """The stored emails by id, in order."""
    return lambda of=world: {email["id"]: email for email in of.state("mail")["data"]["emails"]}


class Harness:
    """OSWorld's harness: it holds the cookies of a first, cookie-less GET, and replays them."""

    def __init__(self, url):
        self.host = f"mailhub.mocksites.localhost:{httpx.URL(url).port}"
        self.http = httpx.Client(base_url=url, headers={"Host": self.host}, trust_env=False, verify=False)
        cookies = [header.partition(";")[0] for header in self.http.get("/api/state").headers.get_list("set-cookie")]
        self.http.headers["Cookie"] = "; ".join(cookies)
        self.id = dict(cookie.split("=", 1) for cookie in cookies)["user_id"]

    def put(self, data):
        return self.http.put("/api/state", json={"data": data})

    def state(self):
        return self.http.get("/api/state").raise_for_status().json()["state"]


@pytest.fixture
def harness(client):
    made = Harness(client.url)
    yield made
    made.http.close()
