"""Patterns for what the agent writes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from mocksites.world.values import Record

_LONGEST_WORD = 24
_WEEKDAYS = [
    ["Monday", "Mon"],
    ["Tuesday", "Tue", "Tues"],
    ["Wednesday", "Wed"],
    ["Thursday", "Thu", "Thur", "Thurs"],
    ["Friday", "Fri"],
    ["Saturday"],
    ["Sunday"],
]


def states(text: Any = None, **statement: Any) -> Record:
    """The `states` matcher, as in `states("Plover", among=ROOMS)` or `states(money=541)`."""
    return {"states": statement if text is None else {"text": text, **statement}}


def just(*spellings: str) -> Record:
    """A field that holds one of these and nothing more, in any case, spacing and punctuation.

    The accent of a Latin letter may be left off.
    """
    choices = (r"\W*".join(re.findall(r"\w+", spelling)) or re.escape(spelling) for spelling in spellings)
    pattern = "".join(map(_or_unaccented, "|".join(choices)))
    return {"matches": rf"(?i)^\W*({pattern})\W*$"}


def _or_unaccented(letter: str) -> str:
    plain = unicodedata.normalize("NFD", letter)[0]
    return f"[{letter}{plain}]" if plain != letter and plain.isascii() and plain.isalpha() else letter


def finding(*texts: str, operators: Sequence[str] = ()) -> Record:
    """A search that can find these texts: each of its words begins one of theirs.

    `operators` are regular expressions for further terms that it may have, such as `from:ana`.
    """
    words = {word.lower() for text in texts for word in re.findall(r"\w+", text)}
    beginnings = map(_beginnings, sorted(words))
    return {"matches": rf"(?i)^(?:\W*(?:{'|'.join([*operators, *beginnings])})(?!\w))++\W*$"}


def _beginnings(word: str) -> str:
    # Groups cannot be nested as deep as a key or a hash is long.
    start = word[:_LONGEST_WORD]
    return "(?:".join(start) + r"\w*" * (start != word) + ")?" * (len(start) - 1)


def states_weekday(day: date, *, besides: Sequence[date] = (), any_week: bool = False) -> Record:
    """Text that affirms this day's weekday, and no other working day but those of `besides`.

    It need give no date. Unless `any_week`, it must not date the day a week early or late.
    """
    spared = {"besides": [_WEEKDAYS[other.weekday()] for other in besides]} if besides else {}
    named = states(_WEEKDAYS[day.weekday()], among=_WEEKDAYS[:5], **spared)
    week = [str(day + timedelta(days - day.weekday())) for days in range(5)]
    misdated = [{"not": states(date=str(day + timedelta(weeks=weeks)), besides=week)} for weeks in (-1, 1)]
    return named if any_week else {**named, "all_of": misdated}
