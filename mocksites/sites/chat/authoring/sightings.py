"""Which of the chat's pages, and which searches, show a message."""

import re
from collections.abc import Collection, Sequence
from datetime import date, timedelta

from mocksites.kit import SEED_TIME, Record
from mocksites.sites.chat.authoring.handles import Place
from mocksites.sites.chat.formatting import ADDRESS
from mocksites.tasks import Person, Story, finding

# What a search may add without being known to leave a message out.
_NARROWING = r"(?<!\S)-\S++|(?:before|after|on):\s*\S++"
#: How many of a thread's last replies the list of threads shows.
_LATEST = 2
#: A conversation opens with its last 30 messages. The rest is room for a few that the agent may delete.
FAR_UP = 33
#: The parameters of a conversation's other pages.
TURNED = {"one_of": [{name: {"matches": "."}} for name in ("at", "before", "after", "day")]}


def pages_with(message: Record, thread: Sequence[Record], place: Place, user: Person, *, is_far_up: bool) -> list[str]:
    """Regular expressions for their paths. `thread` is the message's own, from its first message on."""
    is_reply = bool(message.get("threadId"))
    timeline = f"{place.path}/thread/.*" if is_far_up else f"{place.path}(/thread/.*)?"
    pages = [f"{place.path}/thread/{message['threadId']}" if is_reply else timeline]
    if message.get("attachments"):
        pages.append(f"{place.path}/files")
    if _mentions(message, user, "channel", "here", "everyone"):
        pages.append("/mentions")
    is_followed = place.people or any(one.get("senderId") == user.username or _mentions(one, user) for one in thread)
    if is_followed and len(thread) > 1 and (not is_reply or message in thread[-_LATEST:]):
        pages.append("/threads")
    return pages


def searches_for(message: Record, place: Place, story: Story, marks: Collection[str]) -> Record:
    """A pattern for the searches that find it. `marks` are those of `pin`, `save` and `react` done to it since."""
    files = [file["name"] for file in message.get("attachments", ())]
    senders = [one for one in story.company.staff if one.username == message.get("senderId")]
    sender = [message.get("app", ""), *_names(senders), *["me"] * (story.user in senders)]
    kinds = {
        "has:file": files,
        "has:link": ADDRESS.search(message["content"]),
        r"has:(?:reaction|:\w+:)": message.get("reactions") or "react" in marks,
        "has:pin|is:pinned": "pin" in marks,
        "is:saved": "save" in marks,
        "is:dm": place.people,
        "is:thread": True,
    }
    operators = [
        _NARROWING,
        _operator("from", sender),
        _operator("in|with", _names(place.people)) if place.people else rf'in:\s*#?"?{re.escape(place.id)}',
        *(kind for kind, is_so in kinds.items() if is_so),
    ]
    return {**finding(message["content"], *files, operators=operators), "not": {"matches": _other_days(message)}}


def _other_days(message: Record) -> str:
    """A regular expression for a term whose days leave it out. The clock runs on, so today may be a later day."""
    start = SEED_TIME.date()
    day = date.fromisoformat(message["timestamp"][:10]) if message.get("timestamp") else start
    terms = [rf"before:\s*({_days(day + timedelta(1), -1)})", rf"on:\s*({_days(day, -1)})"]
    if message.get("timestamp"):
        terms += [rf"after:\s*({_days(day - timedelta(1), 1)})", rf"on:\s*({_days(day, 1)})"]
        for word, earliest in (("today", start), ("yesterday", start - timedelta(1))):
            terms += [rf"after:\s*{word}"] * (day <= earliest) + [rf"on:\s*{word}"] * (day < earliest)
    return rf"(?i)(?<!\S)({'|'.join(terms)})"


def _days(day: date, side: int) -> str:
    """A regular expression for the beginnings of the days after this one, or with a `side` of -1 before it."""
    digits, ways = f"{day:%Y%m%d}", []
    for place, digit in enumerate(digits):
        if beyond := "".join(str(one) for one in range(10) if (one - int(digit)) * side > 0):
            ways.append("[-/]?".join([*digits[:place], f"[{beyond}]"]))
    return "|".join(ways)


def _mentions(message: Record, user: Person, *groups: str) -> bool:
    names = [*_names([user]), user.first, *groups]
    return any(f"@{name}".casefold() in message["content"].casefold() for name in names)


def _names(people: Sequence[Person]) -> list[str]:
    return [name for one in people for name in (one.name, one.username)]


def _operator(names: str, values: Sequence[str]) -> str:
    """One of these operators, with the beginning of any word of the values, or with all of one."""
    words = {word for value in values for word in (value, *value.split())}
    # The longest first, so that a whole name is taken whole.
    beginnings = sorted({word[:end].lower() for word in words for end in range(1, len(word) + 1)}, reverse=True)
    return rf'(?:{names}):\s*[@"]*(?:{"|".join(map(re.escape, beginnings))})'
