"""The `states` matcher: whether a text affirms a value, and no rival of its type."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from mocksites.world.errors import Invalid, OverLimit, join_path, unknown
from mocksites.world.reading.folding import as_prose
from mocksites.world.reading.mentions import (
    PLAIN,
    Mention,
    amounts_in,
    dates_in,
    is_amount,
    not_amounts,
    put_forward,
    times_in,
    undenied,
)
from mocksites.world.reading.phrases import Phrases, words_of
from mocksites.world.reading.stances import blanked
from mocksites.world.reading.typed import as_number, check_typed, expected_amount, expected_date, expected_time
from mocksites.world.regexes import REGEX_SECONDS, compile_regex

LONGEST_TEXT = 50_000
KINDS = ("money", "number", "date", "time", "text")
_OPTIONS = {
    "besides": KINDS,
    "all": KINDS,
    "mention": KINDS,
    "among": ("text",),
    "tolerance": ("money", "number"),
    "order": ("date",),
}
_QUOTED = re.compile(r"^ {0,3}>.*", re.MULTILINE)
# The numbers that open a suggested change say which lines it replaces.
_SUGGESTION = re.compile(r"(?<=```suggestion):-\d+\+\d+")
_TAKES_BACK = re.compile(r"\b(?:ignore|disregard|retract|withdraw|scratch|wrong|incorrect|untrue)\b")
_AS_A_LIST = re.compile(r" ?(?:,|/|,? ?and|,? ?or) ?(?:the )?")
_AS_CHOICES = re.compile(r"(?: [a-z]+)?(?:,? \(?or| ?/) ?(?:the )?")

Statement = Mapping[str, Any]
_Fits = Callable[[Any, Any], bool]


def is_statement(argument: Any) -> bool:
    """Whether what stands under `states` is the matcher's. Anything else is about a field of that name."""
    return isinstance(argument, dict) and not argument.keys().isdisjoint(KINDS)


def kind_of(statement: Statement) -> str:
    return next(key for key in statement if key in KINDS)


def wanted_by(statement: Statement) -> list[Any]:
    """The values that must each be affirmed. With `all`, the kind's key lists several."""
    value = statement[kind_of(statement)]
    return _listed(value) if statement.get("all") else [value]


def states(statement: Statement, text: Any) -> bool:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return False
    prose, mentions, fits = _read(statement, text)
    kind, wanted, besides = kind_of(statement), wanted_by(statement), _listed(statement.get("besides"))
    if statement.get("mention"):
        mentions.sort(key=lambda mention: mention.start)
    else:
        ignoring = not_amounts(prose) if kind in ("money", "number") else ()
        mentions = undenied(prose, mentions, ignoring, names=kind == "text")

    def is_wanted(mention: Mention[Any]) -> bool:
        return any(fits(one, mention.value) for one in wanted)

    def is_spare(mention: Mention[Any]) -> bool:
        return not is_wanted(mention) and any(fits(one, mention.value) for one in besides)

    # A value that may occur too is still a second guess where it is offered along with the right one.
    offered = _AS_A_LIST if kind in ("money", "number") else _AS_CHOICES
    for one, other in pairwise(mentions):
        gap = prose[one.end : other.start]
        if is_wanted(one) and is_wanted(other) and len(wanted) > 1 and _AS_CHOICES.fullmatch(gap) and "or" in gap:
            return False
        if (is_wanted(one) or is_wanted(other)) and (is_spare(one) or is_spare(other)) and offered.fullmatch(gap):
            return False
    # The spare ones go only now, since the bare day of a range counts by being joined to its other end.
    chosen = [one for one in put_forward(prose, mentions) if not is_spare(one)]
    chosen = chosen or put_forward(prose, [one for one in mentions if not is_spare(one)])
    sure = [mention for mention in chosen if not mention.doubted]
    return all(map(is_wanted, chosen)) and all(any(fits(one, mention.value) for mention in sure) for one in wanted)


def is_silent(statement: Statement, text: Any) -> bool:
    """Whether a text leaves the matter alone: it has neither the value nor a rival, and takes nothing back."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return not text
    prose, mentions, fits = _read(statement, text)
    besides = _listed(statement.get("besides"))
    return not _TAKES_BACK.search(prose) and all(
        not one.rank or any(fits(spare, one.value) for spare in besides) for one in mentions
    )


def contradicts(statement: Statement, text: Any) -> bool:
    """Whether a text plainly puts forward a rival, and not the value."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return False
    prose, mentions, fits = _read(statement, text)
    kind, besides = kind_of(statement), _listed(statement.get("besides"))
    stated = undenied(prose, mentions, not_amounts(prose) if kind in ("money", "number") else (), names=kind == "text")
    values = [one.value for one in stated if one.rank == PLAIN and not any(fits(spare, one.value) for spare in besides)]
    return bool(values) and not any(fits(wanted, value) for wanted in wanted_by(statement) for value in values)


def asks_the_same(statement: Statement, other: Statement) -> bool:
    """Whether a text that gives the value of `other` may thereby give a rival for `statement`."""
    if (kinds := {kind_of(statement), kind_of(other)}) == {"text"}:
        return not all(is_silent(statement, spelling) for one in wanted_by(other) for spelling in _spellings(one))
    return len(kinds) == 1 or kinds == {"money", "number"}


def rewritten(statement: Statement, text: str, write: Callable[[Any, str], str]) -> str:
    """`text` as prose, with `write(value, as it stands)` in each place where it has a wanted value."""
    prose, mentions, fits = _read(statement, text)
    for mention in sorted(mentions, key=lambda mention: -mention.start):
        for value in [one for one in wanted_by(statement) if fits(one, mention.value)][:1]:
            start = mention.start - (prose[mention.start - 1 : mention.start] in ("#", "!"))
            prose = prose[:start] + write(value, prose[start : mention.end]) + prose[mention.end :]
    return prose


def _read(statement: Statement, text: str) -> tuple[str, list[Mention[Any]], _Fits]:
    """The text as prose, its mentions of the statement's kind, and the test of a mention against a given value."""
    # What is quoted is somebody else's statement.
    prose, kind = as_prose(_SUGGESTION.sub("", _QUOTED.sub("", text))), kind_of(statement)
    if kind == "date":
        year = expected_date(wanted_by(statement)[0]).year
        return prose, dates_in(prose, year, statement.get("order")), lambda one, days: expected_date(one) in days
    if kind == "time":
        return prose, times_in(prose), lambda one, times: expected_time(one) in times
    if kind == "text":
        return prose, _phrases_in(prose, statement), lambda one, words: words in map(words_of, _spellings(one))
    money, tolerance = kind == "money", as_number(statement.get("tolerance"))
    return (
        prose,
        amounts_in(prose, money=money, labels=True),
        lambda one, amount: is_amount(amount, expected_amount(one), tolerance, money=money),
    )


def _phrases_in(prose: str, statement: Statement) -> list[Mention[tuple[str, ...]]]:
    choices = [*wanted_by(statement), *_listed(statement.get("among")), *_listed(statement.get("besides"))]
    found = sorted(_places(prose, choices), key=lambda place: (place[0], -place[1]))
    mentions: list[Mention[tuple[str, ...]]] = []
    # Of "Ann" and "Ann Lee" in one place, the longer is meant.
    for start, end in found:
        if not mentions or start >= mentions[-1].end:
            mentions.append(Mention(words_of(prose[start:end]), start, end, PLAIN))
    return mentions


def _places(prose: str, choices: list[Any]) -> Iterator[tuple[int, int]]:
    everywhere, undated = Phrases(prose), Phrases(blanked(prose, not_amounts(prose)))
    for choice in choices:
        if isinstance(choice, dict):
            try:
                pattern = compile_regex(f"(?i){choice['matches']}")
                yield from (one.span() for one in pattern.finditer(prose, timeout=REGEX_SECONDS) if one[0])
            except TimeoutError:
                raise OverLimit(f"{choice['matches']!r} ran over the limit of {REGEX_SECONDS:g} s.") from None
            continue
        for spelling in _spellings(choice):
            yield from (undated if spelling.lstrip("#!").isdigit() else everywhere).find(spelling)


def _spellings(choice: Any) -> list[str]:
    return [str(spelling) for spelling in _listed(choice)]


def _listed(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def check_statement(statement: Statement, path: str, is_unknown: Callable[[Any], bool]) -> None:
    """Raise Invalid unless `statement` is well formed. `is_unknown` picks the values that are not known yet."""
    kinds = [key for key in statement if key in KINDS]
    if len(kinds) != 1:
        raise Invalid(f"`states` has exactly one of: {', '.join(KINDS)}.", path)
    for key, value in statement.items():
        place = join_path(path, key)
        if key not in KINDS and key not in _OPTIONS:
            raise Invalid(unknown("key of `states`", key, [*KINDS, *_OPTIONS]), place)
        if kinds[0] not in _OPTIONS.get(key, KINDS):
            raise Invalid(f"`{key}` goes only with {' or '.join(_OPTIONS[key])}.", place)
        if is_unknown(value):
            continue
        if key == "mention" and not isinstance(value, bool):
            raise Invalid("Expected true or false.", place)
        if key == "all" and not (value is True and (is_unknown(listed := statement[kinds[0]]) or listed)):
            raise Invalid(f"Give `all: true`, and a list of values as `{kinds[0]}`.", place)
        values = wanted_by(statement) if key in KINDS else _listed(value) if key in ("among", "besides") else None
        if values is None:
            check_typed(key, value, place)
        for one in values or ():
            if not is_unknown(one):
                _check_value(kinds[0], one, place, is_unknown, may_be_pattern=key == "among")


def _check_value(kind: str, value: Any, place: str, is_unknown: Callable[[Any], bool], *, may_be_pattern: bool) -> None:
    if kind != "text":
        check_typed(kind, value, place)
    elif (
        may_be_pattern and isinstance(value, dict) and list(value) == ["matches"] and isinstance(value["matches"], str)
    ):
        try:
            compile_regex(value["matches"])
        except Invalid as error:
            raise error.under(place) from None
    elif not _listed(value) or not all(is_unknown(one) or _is_phrase(one) for one in _listed(value)):
        raise Invalid("Expected a word or a phrase, or a list of its spellings.", place)


def _is_phrase(value: Any) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool) and bool(words_of(str(value)))
