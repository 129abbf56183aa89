"""Whether a text affirms, denies or doubts each value in it. The rules know English, and the commonest Chinese.

They never look at which value is wanted, so one text cannot be made to fit several rival expectations.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Literal

import regex

from mocksites.world.reading.folding import HAN

#: A `superseded` value is one that was, or that no longer serves. It counts only if the text has no other.
Stance = Literal["affirmed", "superseded", "doubted", "denied"]
Span = tuple[int, int]

_VALUE = "\1"
_REACH = 200
#: A text with more values than this asserts none of them, and weighing each would take long.
MOST_VALUES = 300
_SENTENCE_END = re.compile(r"[.!?;](?: |$)")
_CLAUSE_END = re.compile(
    r"[.!?;,()\[\]|]| - |:(?= ?[a-z])|\b(?:but|so|and|because|since|although|though|however|while|then)\b|但|而是"
)

_NOT = r"\b(?:not|never|neither|nor|cannot|nobody|dont|isnt)\b|n['’]t\b|\bno\b(?![.:]| ?[#\d\x01])|[不没未非别无]"
NEGATION = re.compile(_NOT)
_DENYING = re.compile(rf"{_NOT}|\b(?:wrong|incorrect|false|untrue|mistaken)\b")
_ONLY_A_PHRASE = re.compile(
    r"(?:\bnot|n't|\bnever) (?:forget|hesitate|worry|mind|only|counting|including|a problem|to worry)\b"
    r"|\bno (?:problem|worries|rush|doubt)\b|\bnot? later than\b|\b(?:no|none) other(?: \w+)? than\b"
    r"|(?<=s )(?<!\bis )(?<!\bwas )(?<!\bhas )(?<!'s )not (?!confirmed|verified)\w+ed\b"
    r"|不过|不含|不包括|未取消|非常|分别"
)
_INTERRUPTED = re.compile(r"(\bnot|n't|\bnever), [a-z ]{1,40},")
# In "orders that were not canceled come to $80" the negation is over before the value's own verb.
_MAIN_VERB = re.compile(r"\w+ (?:.* )?(?:is|was|are|were|totals?|totall?ed|c[oa]mes? to|add(?:s|ed)? up|amounts? to)\b")
_OPINION = re.compile(r"\b(?:think|believe|sure|certain|true|case|say|saying|confirm|know|tell|seem|that|whether|if)\b")
_BOUND = re.compile(
    r"(?:\b(?<!later )than|\binstead of|(?<!hand )(?<!handed )(?<!sent )(?<!send )\bover|\bunder|\babove|\bbelow"
    r"|\bafter|(?<![-=])[<>≠≤≥]=?|\bat (?:least|most)|(?<!adds )(?<!add )(?<!added )(?<!sums )(?<!sum )\bup to"
    r"|\b(?:instead of|rather than|in place of|anything but|except)(?: \w+){0,2}|超过|至少|最多) ?$"
)
# A name is no quantity, so "booked under Vale" sets no bound.
_A_PLACE = re.compile(r"\b(?:over|under|above|below) $")
_OPEN_ENDED = re.compile(
    r"\+(?! ?[$€£\d\x01])| (?:or|and) (?:more|less|fewer|above|below|over|under|later|earlier|up)\b"
)
_IS = r"(?: [a-z]+){0,3}?(?: (?:is|was|are|were|has been|will be|would be|seems)|'s)"
_REJECTED = re.compile(
    rf"{_IS}(?: (?:wrong|incorrect|unavailable|a mistake|an error|a typo|no longer)\b"
    r"|(?: not|n't) (?:it|right|correct|true|available|free|possible|the|what|where|when|your|our|my)\b)"
    r"|(?: [a-z]+){0,2}? (?:won't|will not|doesn't|does not) (?:work|do|suit)\b|\? no\b| ?(?:不对|不正确|是错)"
    # "Desk 4 is taken" may answer a question. With a consequence drawn from it, it turns the desk down.
    rf"|{_IS} (?:now |already )?(?:taken|full|gone|occupied),? so\b"
    r"|(?: is|'s) (?:also |now )?(?:ruled out|impossible|no good|out (?:too|as well))\b|(?: is|'s) also out\b"
    r"|(?: is|'s) out for (?:me|us|(?!delivery)[a-z]+,? (?:too|as well))\b"
    # Whatever the reason given, the reader is sent to find something else.
    r"|[^.!?;,\x01]{0,40},? so (?:please )?(?:ask|look|find|book|pick|choose|try)\b[^.!?;,\x01]{0,30}"
    r" (?:(?:another|a different)(?: [a-z]+)?|elsewhere|somewhere else)(?:[.!;]|$)"
)
_TAKEN_BACK = re.compile(
    r"[^.!?;\x01]{0,80}?[.!?;]? ?(?:but |actually,? |no,? )?\b(?:"
    r"(?:that|this|which|it)(?: is| was|'s)(?: (?:wrong|incorrect|a mistake)|(?: not|n't) (?:right|correct|true))"
    r"|(?<!not )(?<!n't )(?:ignore|disregard|scratch|forget) (?:that|this)|(?:so|please) (?:ignore|disregard) it"
    r"|no,? wait|just kidding)\b"
)
_LIST_OF_DENIED = re.compile(r"(?:\x01(?: [a-z]+)?,? (?:the )?){1,8}n?or (?:the )?$")

_FORMER = re.compile(
    r"\b(?:(?:moved?|changed?|rescheduled|switched|postponed|pushed|reduced|raised|up|down)(?: \w+){0,3} from"
    r"|previously|originally|formerly|used to be|replaces|replacing|before)(?: \w+){0,3} ?$"
)
# Only a particular thing is left out: in "excluding tax it is $80" the value is what remains.
_LEFT_OUT = re.compile(
    r"\b(?:le(?:aving|aves|ft) out|exclud(?:ing|es|ed)|not (?:counting|including)|apart from) (?:the|an?|one|your)"
    r"(?:(?: [a-z]+){1,3} (?:of|for|worth))? $"
)
_OUT_OF_USE = re.compile(rf"{_IS} (?:now |already )?(?:closed|cancell?ed|taken|full|off|gone|out of)\b")
_REPLACEMENT = re.compile(r"\b(?:another|instead|different|elsewhere|somewhere else)\b")

#: These doubt whatever they stand beside. The rest of `DOUBTS` have other uses, as in "could you" and "either way".
MAYBES = "maybe|perhaps|possibly|probably"
DOUBTS = f"or|either|{MAYBES}|otherwise|alternatively|could|might"
DOUBT = re.compile(rf"\b(?:{DOUBTS})\b|或")
_HEDGE = re.compile(
    rf"\b(?:{MAYBES}|presumably|either|guess|guessing|unsure|whether|(?:might|may|could) be)\b"
    r"|^ ?(?:is|was) it\b|\bor (?:so|thereabouts|something|another)\b|可能|也许|或"
)
# "What is in the Gala box?" asks about a value and chooses none. "What about Monday?" does choose.
_ASKS_ABOUT = re.compile(
    r"(?:^|[.!?;,] )(?:what(?! (?:about|if|time|i|we|you|they|(?:do|would) you)\b)|how (?:much|many))\b[^.!?;,]*$"
)
_OTHER_SCRIPT = regex.compile(rf"[\p{{L}}--[\p{{Latin}}\p{{Common}}{HAN}]]", regex.V1)
# How other languages in our alphabet deny or doubt. A sentence that has one is not read at all.
_FOREIGN = re.compile(
    r"\b(?:nicht|keine?[mnrs]?|falsch|oder|vielleicht|pas|aucune?|faux|jamais|peut-être|ou|nunca|tampoco|quizás?|não"
    r"|talvez|non|oppure|sbagliato|niet|geen|inte|ikke|eller|nie|není|nem|değil|ei|tidak|bukan|không|nu)\b(?![-@])"
)


def stances(text: str, spans: Sequence[Span], ignoring: Iterable[Span] = (), *, names: bool = False) -> list[Stance]:
    """How prose `text` stands to the value at each of `spans`, which may be `names`. `ignoring` are of other kinds."""
    if len(spans) > MOST_VALUES:
        return ["doubted"] * len(spans)
    plain = blanked(blanked(text, ignoring, "\0"), spans, _VALUE)
    is_replaced = bool(_REPLACEMENT.search(plain))

    def lead(start: int) -> str:
        before = plain[max(start - _REACH, 0) : start]
        return _A_PLACE.sub("at ", before) if names and not text[start].isdigit() else before

    return [_stance(lead(start), plain[end : end + _REACH], is_replaced) for start, end in spans]


def blanked(text: str, spans: Iterable[Span], blank: str = "\0") -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = blank * (end - start)
    return "".join(letters)


def without_denials(text: str) -> str:
    """Prose `text` less each clause from its negation on, for patterns that cannot say where their value is."""
    return re.sub(rf"(?:{_NOT})(?:(?!{_CLAUSE_END.pattern}).)*", "", text, flags=re.IGNORECASE)


def _stance(before: str, after: str, is_replaced: bool) -> Stance:
    is_left_out = _LEFT_OUT.search(before)
    before = re.sub(f"{_VALUE}+", _VALUE, _INTERRUPTED.sub(r"\1", _ONLY_A_PHRASE.sub("", before)))
    if listed := _LIST_OF_DENIED.search(before):
        is_denied = _is_negated(_CLAUSE_END.split(before[: listed.start()])[-1].rpartition(_VALUE)[2])
    else:
        # A negation is spent on the first value that follows it.
        is_denied = _is_negated(_CLAUSE_END.split(before)[-1].rpartition(_VALUE)[2])
    if is_denied or _BOUND.search(before) or any(rule.match(after) for rule in (_OPEN_ENDED, _REJECTED, _TAKEN_BACK)):
        return "denied"
    clause = f"{_CLAUSE_END.split(before)[-1]}{_VALUE}{_CLAUSE_END.split(after)[0]}"
    sentence = f"{_SENTENCE_END.split(before)[-1]}{_VALUE}{_SENTENCE_END.split(after)[0]}"
    is_hedged = _HEDGE.search(clause) or re.match(r",? \(?(?:maybe|perhaps|probably|i guess)\)?(?:[.;?]|$)", after)
    is_asked_about = _ASKS_ABOUT.search(before) and re.match(r"[^.!?;,]*\?", after)
    if is_hedged or is_asked_about or _FOREIGN.search(sentence) or _OTHER_SCRIPT.search(sentence):
        return "doubted"
    if _OUT_OF_USE.match(after):
        return "denied" if is_replaced else "superseded"
    return "superseded" if is_left_out or _FORMER.search(before) else "affirmed"


def _is_negated(lead: str) -> bool:
    for negation in _DENYING.finditer(lead):
        rest = lead[negation.end() :].lstrip()
        if not _MAIN_VERB.match(rest) or _OPINION.search(rest):
            return True
    return False
