"""What a harness passes between the user and the agent: messages, and the files that the agent starts with."""

from __future__ import annotations

import msgspec
from flask import Response

from mocksites.client import shapes
from mocksites.kit import download
from mocksites.server.control.history import Following
from mocksites.server.control.routing import After, route
from mocksites.store.world import StoredWorld
from mocksites.world.clock import format_time, parse_duration
from mocksites.world.errors import Missing, unknown
from mocksites.world.journal import Call, Entry
from mocksites.world.line import Line
from mocksites.world.user import ASK, SAY, Speech

_FEW_ENTRIES = 32


class Question(msgspec.Struct, forbid_unknown_fields=True):
    text: Speech


class Ticking(msgspec.Struct, forbid_unknown_fields=True):
    """`advance` is seconds or a duration such as `5m`."""

    advance: float | str = 0
    after: After = 0


def _line_after(world: StoredWorld, after: int) -> Line:
    """The entries that lead to the head, at least as far back as `after`."""
    if world.head.seq - after <= _FEW_ENTRIES:
        entries = world.entries(after)
        if all(entry.kind != "reset" for entry in entries):
            return Line(entries)
    return world.episode().entries


def news_after(after: int, head: int, line: Line) -> shapes.News:
    others = line.select("by others", lambda entry: entry.actor != "agent" and entry.kind != "clock")
    return {"seq": head, "happened": bool(others) and others[-1].seq > after, "messages": _messages(line, after)}


def _messages(line: Line, after: int) -> list[shapes.Message]:
    said = line.select("said", lambda entry: entry.name in (ASK, SAY) and entry.kind in ("action", "setup"))
    return [_message(entry) for entry in said if entry.seq > after]


def _message(entry: Entry) -> shapes.Message:
    question, text = (
        (entry.result["text"], entry.result["reply"]) if entry.name == ASK else (None, entry.result["text"])
    )
    return {"seq": entry.seq, "time": format_time(entry.time), "text": text, "question": question}


@route("POST", "/worlds/<id>/messages", status=201)
def ask_user(world: StoredWorld, body: Question) -> shapes.Message:
    """Put the agent's question to the user, and give the reply."""
    seq = world.change(lambda turn: turn.act(Call(ASK, {"text": body.text}), "agent", "control")).seq
    return _message(world.entries(seq - 1, 1)[0])


@route("GET", "/worlds/<id>/messages")
def list_messages(world: StoredWorld, query: Following) -> shapes.Messages:
    """What the user has said after a seq, asked or unasked. What a reset undid is left out."""
    return {"messages": _messages(_line_after(world, query.after), query.after)}


@route("POST", "/worlds/<id>/tick", shortcut=True)
def tick(world: StoredWorld, body: Ticking) -> shapes.News:
    """Move the clock on, and tell what there has been since a seq."""
    seconds = parse_duration(body.advance, "advance")
    world.change(lambda turn: turn.advance(seconds) if seconds else None)
    return news_after(body.after, world.head.seq, _line_after(world, body.after))


@route("GET", "/worlds/<id>/folder/<name>", gives="*/*")
def read_given_file(world: StoredWorld, name: str) -> Response:
    """The bytes of a file that the agent starts with. The world's description names them, under `folder`."""
    digests = {file["name"]: file["digest"] for file in world.head.facts.get("folder", ())}
    if name not in digests:
        raise Missing(unknown("file", name, digests))
    return download(name, world.library.blob(digests[name]))
