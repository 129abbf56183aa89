"""Finding the answer in what an agent wrote without marking it."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from mocksites.world.reading.amounts import Amount
from mocksites.world.reading.dates import find_dates
from mocksites.world.reading.folding import as_prose, fold, tidy
from mocksites.world.reading.mentions import (
    BESIDE,
    PLAIN,
    WEAK,
    Mention,
    Value,
    amounts_in,
    not_amounts,
    put_forward,
    undenied,
)
from mocksites.world.reading.stances import DOUBT, DOUBTS, NEGATION, blanked
from mocksites.world.reading.typed import as_number

_NONE = re.compile(r"\W*(?:none|nothing|nobody|no[ -]one|there (?:are|is|were|was) (?:no|none))\b")
_UNSURE = re.compile(
    r"\b(?:could ?not|couldn't|cannot|can't|unable to|n't able to|not able to|failed to|did not|didn't) "
    r"(?:find(?! (?:any|other|more|another))|finish|determine|tell|verify|confirm|complete|work out|be done)\b"
    r"|\b(?:don't|do not) know\b|\bnot (?:sure|certain)\b|\b(?:a|my|best) guess\b|无法|不确定"
)
_CORRECTION = re.compile(
    r"\b(?:actually|correction|wait|wrong|incorrect|mistake|real|instead|or|maybe|perhaps)\b"
    # The other doubts are common in a closing remark, so they count only where they lead to a figure.
    rf"|\b(?:{DOUBTS})(?:,? (?:also|even|be|it|is|it's|about|more like))*,? [$€£]?\d"
)
_TOTAL = re.compile(r"(?:grand )?(?:total|sum|result)\b[^:=]{0,40}[:=]|total \|")
_ADDS_UP = re.compile(r"\b(?:total|totals|sum|altogether|in all|comes to|adds? up)\b|=")
_ITEM = re.compile(r"(?:[-•]|\d{1,3}[.)]) |\|")
_REMARK = re.compile(r"\((?=[^()]*(?:[a-z]{2}|\+))[^()]*\)")
_BRACKETS = re.compile(r"(?<=\S) \(([^()\n]{1,60})\)")
_DETAILS = re.compile(r"(?:[\0,; ]|\bon\b|\b\d+ (?:[a-z]+s|star)\b)+")
# A remark that starts so tells of the answer, where a bare name would be a second one.
_TELLS_OF = re.compile(
    r"(?!followed|tied|joined)[a-z]+ed (?:by|in|on|at) |(?:the )?[a-z]+ of |who |(?:[a-z]+ )?(?:[#!]\d|[0-9a-f]{7})"
    r"|already |because |(?:as |since )?it(?:'s| is| was| has| had) "
)
_GOES_ON = re.compile(r"[,;()&]|\b(?:and|also|too)\b")
_BREAKS_DOWN = re.compile(r"[^.;:]*(?::| -) (?:[a-z]+ )?\D?")
_OPENS = re.compile(r"[a-z ]{0,12}\(\D?")
_TIMES_OR_LESS = re.compile(r" ?[×x*−-]? ?\D?")
_SPREADS = re.compile(r" (?P<unit>[a-z]+),? (?:across|from|in|for) ")
_THINGS = re.compile(r" ([a-z]+s)\W*")
_ADJUSTMENT = r"(?:credit(?: note)?|discount|refund|deposit|fee|tax|shipping|postage)"
_ADJUSTS = re.compile(
    r"(?: (?:usd|dollars|in total|in all|total|owed|due))*,? (?:after|net of|including) "
    rf"(?:(?:applying|deducting|subtracting) )?(?:(?:the|an?|their|[a-z]+'s) )?(?P<named>{_ADJUSTMENT} of )?[$€£]?"
)
_ADJUSTED = re.compile(rf"(?P<named>(?: in| of)? {_ADJUSTMENT})?[.!]?")
_COMMON_WORDS = (
    "a an the i we you he she it they my our your his her its their this that these there is are was were be been"
    " has have had do did will of in on at to for from with by and as after so all total sum answer final result"
    " number count amount date day time price cost spent paid due dollars euros pounds order orders exactly only"
    " just about found done items monday tuesday wednesday thursday friday saturday sunday"
)
_ENGLISH = frozenset(_COMMON_WORDS.split())


def as_text(answer: Any) -> str:
    if isinstance(answer, float) and (number := as_number(answer)) is not None:
        return f"{number:f}"
    return answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)


def is_plain(words: str) -> bool:
    """Whether the words around a value neither doubt nor deny it."""
    return not DOUBT.search(fold(words)) and not NEGATION.search(fold(words))


def explains(remark: str) -> bool:
    """Whether a remark in brackets says one thing about the text before it, and does not doubt or add to that."""
    is_more = _GOES_ON.search(remark) or _CORRECTION.search(remark) or is_unsure(remark)
    return bool(_TELLS_OF.match(remark)) and is_plain(remark) and not is_more


def is_unsure(text: str) -> bool:
    """Whether the writer admits to not having found the answer, whatever values the text has."""
    return bool(_UNSURE.search(as_prose(text)))


def is_foreign(text: str, instruction: str) -> bool:
    """Whether a text has several words in our alphabet, and none of them is common English or from the question."""
    words = re.findall(r"\b[a-zß-ɏ]+\b", _REMARK.sub("", as_prose(text)))
    asked = {word[:5] for word in re.findall(r"[a-z]{3,}", fold(instruction))}
    return len(words) > 2 and not any(
        word in _ENGLISH or word[:5] in asked or word.endswith(("ing", "ed")) for word in words
    )


def without_details(text: str) -> str:
    """`text` less the brackets that hold only dates and counts, as in "Jon (4 stars, 2 May)". Those name no rival."""

    def kept(brackets: re.Match[str]) -> str:
        inside = fold(brackets[1])
        undated = blanked(inside, [(one.start, one.end) for one in find_dates(inside, 2000) if one.readings])
        return "" if _DETAILS.fullmatch(undated) else brackets[0]

    return _BRACKETS.sub(kept, text)


def conclusion(text: str) -> str | None:
    """The line that a longer answer sets apart: its one total, or else a bare first or last line."""
    lines = [line.strip(" #_") for line in tidy(text).splitlines() if line.strip()]
    totals = [line for line in lines if _TOTAL.match(fold(line).lstrip("| "))]
    bare = [line for line in lines if not _ITEM.match(line) and len(line.split()) <= 5 and not _is_sentence(line)]
    chosen = totals or [line for line in bare if len(bare) == 1 and line in (lines[0], lines[-1])]
    if len(lines) < 2 or len(chosen) != 1:
        return None
    later = lines[lines.index(chosen[0]) + 1 :]
    return None if _CORRECTION.search(as_prose("\n".join(later))) else chosen[0]


def _is_sentence(line: str) -> bool:
    return line.endswith(":") or (line.endswith((".", "!", "?")) and len(line.split()) > 2)


def amounts_offered(prose: str, instruction: str, *, money: bool) -> list[Mention[Amount]]:
    mentions = amounts_in(prose, instruction, money=money)
    if nothing := _NONE.match(prose):
        mentions.append(Mention(Amount(Decimal(0), *nothing.span()), *nothing.span(), WEAK))
    stated = undenied(prose, mentions, not_amounts(prose))
    if _is_broken_down(prose, stated) or _is_worked_out(prose, stated):
        return stated[:1]
    chosen = offered(prose, stated)
    if _is_spread(prose, chosen, instruction) or (money and _is_adjusted(prose, chosen)):
        return chosen[:1]
    total = max(chosen, key=lambda one: one.value.value, default=None)
    parts = [one.value.value for one in chosen if total and one.value.value != total.value.value]
    if total and len(parts) > 1 and sum(parts) == total.value.value and _ADDS_UP.search(prose):
        return [one for one in chosen if one.value.value == total.value.value]
    return chosen


def _is_broken_down(prose: str, stated: Sequence[Mention[Amount]]) -> bool:
    """Whether the first amount is followed by its parts and no other, as in "13 people: 6 drivers and 7 guests"."""
    if len(stated) < 3 or not stated[0].rank or not is_plain(prose) or _CORRECTION.search(prose):
        return False
    whole, *parts = stated
    adds_up = sum(one.value.value for one in parts) == whole.value.value
    return adds_up and bool(_BREAKS_DOWN.fullmatch(prose, whole.end, parts[0].start))


def _is_worked_out(prose: str, stated: Sequence[Mention[Amount]]) -> bool:
    """Whether the first amount is followed only by a product or a difference that gives it, as in "$90 (2 x $45)"."""
    if len(stated) != 3 or not stated[0].rank or not is_plain(prose) or _CORRECTION.search(prose):
        return False
    result, left, right = stated
    is_working = _OPENS.fullmatch(prose, result.end, left.start) and _TIMES_OR_LESS.fullmatch(
        prose, left.end, right.start
    )
    one, other = left.value.value, abs(right.value.value)
    return bool(is_working) and result.value.value in (one * other, one - other)


def _is_spread(prose: str, chosen: Sequence[Mention[Amount]], instruction: str) -> bool:
    """Whether an amount in the question's unit ends on a count of other things, as in "90 minutes in 2 meetings"."""
    if len(chosen) != 2 or not is_plain(prose) or _CORRECTION.search(prose):
        return False
    amount, count = chosen
    link, things = _SPREADS.fullmatch(prose, amount.end, count.start), _THINGS.fullmatch(prose, count.end)
    if not link or not things:
        return False
    is_asked = link["unit"] in re.findall(r"[a-z]+", instruction)
    return is_asked and link["unit"].removesuffix("s") != things[1].removesuffix("s")


def _is_adjusted(prose: str, chosen: Sequence[Mention[Amount]]) -> bool:
    """Whether an amount ends on what it already takes into account, as in "$90, after the $10 credit"."""
    if len(chosen) != 2 or not is_plain(prose) or _CORRECTION.search(prose):
        return False
    amount, adjustment = chosen
    link, rest = _ADJUSTS.fullmatch(prose, amount.end, adjustment.start), _ADJUSTED.fullmatch(prose, adjustment.end)
    return bool(link and rest and (link["named"] or rest["named"]))


def offered(prose: str, mentions: Sequence[Mention[Value]]) -> list[Mention[Value]]:
    """What `prose` puts forward, less what it adds in brackets to explain that."""
    remarks = [found.span() for found in _REMARK.finditer(prose) if not _CORRECTION.search(found[0])]
    outside = [one for one in mentions if not any(start < one.start < end for start, end in remarks)]
    best = max((one.rank for one in mentions), default=BESIDE)
    return put_forward(prose, outside if any(one.rank >= min(best, PLAIN) for one in outside) else mentions)
