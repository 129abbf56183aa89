"""A small workspace in OSWorld's shape, and ways to reach it."""

import pytest

from tests.documents import fixtures_of


def said(key, sender, content, **fields):
    blank = {"timestamp": "2026-03-01T08:00:00.000000Z", "threadId": None, "reactions": [], "isEdited": False}
    return {"messageId": key, "senderId": sender, "content": content, **blank, **fields}


@pytest.fixture
def document():
    users = [("u1", "Mira Okafor"), ("u2", "Jon Vale"), ("u3", "Ana Ruiz"), ("u4", "Ana Holt")]
    everybody = [key for key, _ in users]
    teamchat = {
        "currentUser": {"userId": "u1", "fullName": "Mira Okafor"},
        "users": [{"userId": key, "fullName": name} for key, name in users],
        "channels": [
            {"channelId": "general", "name": "general", "members": everybody, "colour": "kept"},
            {"channelId": "ops", "name": "ops", "members": ["u2"], "createdBy": "u2"},
            {"channelId": "board", "name": "board", "members": ["u2"], "isPrivate": True},
        ],
        "dms": [{"dmId": "d1", "participants": ["u1", "u2"]}, {"dmId": "d2", "participants": ["u2", "u3"]}],
        "messages": {
            "general": [
                said("m1", "u2", "Lunch at noon?", custom={"kept": 1}),
                said("m2", "u3", "Make it one", threadId="t1"),
                said("m3", "u1", "The budget is in https://tern.example/plan", timestamp="2026-03-02T08:00:00Z"),
            ],
            "ops": [said("m4", "u2", "Deploy the budget tool", attachments=[{"name": "a.txt", "url": "data:,Hi"}])],
            "board": [said("m5", "u2", "Secret budget")],
            "d1": [],
            "d2": [said("m6", "u3", "Secret gossip")],
        },
        "threads": {"t1": {"threadId": "t1", "parentMessageId": "m1", "replies": ["m2"]}},
        "bookmarkedMessages": ["m4"],
        "callHistory": [1],
    }
    return {"teamchat": teamchat}


make_world, world, site = fixtures_of("chat")


@pytest.fixture
def stored(world):
    return lambda of=world: of.state("chat")["data"]["teamchat"]


@pytest.fixture
def do(world):
    """Runs an action as the agent, and gives its result."""
    return lambda action, **args: world.act(f"chat.{action}", args, actor="agent")["result"]


@pytest.fixture
def deliver(world):
    def arrive(content, where="general", sender="u2", **args):
        args |= {"conversation_id": where, "senderId": sender, "content": content}
        return world.act("chat.deliver", args)["result"]["messageId"]

    return arrive
