"""Further answers that are kept beside a table's own: in another column, or in a note."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from mocksites.grading.cells import Comparison, shown
from mocksites.world.reading.dates import MONTH
from mocksites.world.reading.folding import fold
from mocksites.world.reading.stances import MAYBES

_ALTERNATIVE = re.compile(
    rf"^or\b|\b(alt|alternat\w+|{MAYBES}|possible|otherwise|guess|option (2|b))\b|\b(may|might|could)( also)? be$"
)
# Such a heading does not say what a bare value under it is, as "Books" or "Swapped with" does.
_VAGUE = re.compile(r"(notes?|comments?|remarks?|info|also|backup|fallback|second choice|col(umn)? ?\w)?")
_AGAIN = "2|b|v2|ii|2nd|second|other|another|also|else|backup|fallback|revised|corrected|final|actual|likely|probable"
_ANY_ANSWER = "answer|value|figure|amount|number|result|try|attempt|reading|opinion|estimate|version"
# What a heading may add to an answer's own, and still name the same thing.
_ONCE_MORE = re.compile(rf"({_AGAIN})( ({_ANY_ANSWER}))?|recount(ed)?|if (not|wrong|i .+|my .+)")
# These name a second answer to whatever was asked.
_SECOND_ANSWER = re.compile(
    rf"(another|backup|fallback|corrected|likely|probable) ({_ANY_ANSWER})|plan b|if (not|wrong)"
    r"|(2nd|second|other) (answer|value|figure|result|try|opinion)|(answer|try) (2|b)"
)
_HEDGE = re.compile(
    rf"\b(?:{MAYBES}|alternative(?:ly)?|otherwise|if not|or else|guess"
    r"|(?:may|might|could|can(?= also))(?: also| well| instead)? (?:be|have been|owe))[:,]? "
    r"(?=(?P<first>[a-z']+ )?(?P<second>[a-z']+ )?(?P<third>[a-z']+ )?)|(?:^|[(,:;-] ?)or "
)
_FIGURE = re.compile(rf"[-+$€£#]*\d|{MONTH} \d")
_LONGEST_NOTE = 2_000


def guess_beside(
    comparison: Comparison,
    headings: list[str],
    lines: list[list[Any]],
    key: int,
    answers: list[int],
    notes: Sequence[str],
) -> str | None:
    """Words for a guess that the table keeps in reserve, or None. `key` and `answers` are the places of its columns."""
    given = {place: {fold(shown(line[place])) for line in lines if place < len(line)} - {""} for place in answers}
    width = max([len(headings), *map(len, lines)])
    for place, heading in enumerate([*headings, *[""] * (width - len(headings))]):
        # A column with no heading on the left numbers the rows.
        if place in (key, *answers) or (not heading and place < max([key, *answers])):
            continue
        rivals_any = _VAGUE.fullmatch(heading) or _SECOND_ANSWER.fullmatch(heading)
        rivalled = [one for one in answers if rivals_any or _repeats(heading, headings[one])]
        pairs = ((line[one], line[place], one) for line in lines for one in rivalled if max(one, place) < len(line))
        if _ALTERNATIVE.search(heading) or any(_is_rival(comparison, a, b, given[one]) for a, b, one in pairs):
            return f"Its column {heading!r} offers other answers."
    values = tuple(value for values in given.values() for value in values if len(value) > 2)
    for note in dict.fromkeys(fold(note[:_LONGEST_NOTE]) for note in notes if note):
        for hedge in _HEDGE.finditer(note):
            # Up to three words may come before the value, as in "perhaps it is 12".
            starts = {hedge.end(), *map(hedge.end, ("first", "second", "third"))} - {-1}
            if any(_FIGURE.match(note, start) or note.startswith(values, start) for start in starts):
                return f"Beside it, {note[:80]!r} offers another answer."
    return None


def _repeats(heading: str, wanted: str) -> bool:
    return wanted in heading and bool(_ONCE_MORE.fullmatch(heading.replace(wanted, "", 1).strip(" (),")))


def _is_rival(comparison: Comparison, answer: Any, other: Any, given: set[str]) -> bool:
    """Whether a cell is a bare value of the answer's kind, and another one."""
    ours, theirs = fold(shown(answer)), fold(shown(other)).rstrip("?")
    if numbers := comparison.numbers(answer):
        return not theirs.startswith("#") and comparison.numbers(theirs) not in ([], numbers)
    if days := comparison.dates(ours):
        is_bare = not re.search(r"[a-z]{2}", re.sub(rf"{MONTH}|(?<=\d)(?:st|nd|rd|th)", "", theirs))
        return is_bare and comparison.dates(theirs) not in ([], days)
    return theirs != ours and theirs in given
