"""Patterns over JSON values, shared by event triggers and expectations.

A bare value means equality, a list matches element by element, and an object matches by subset. An object's keys
that name a matcher apply to the value itself; its other keys are fields, and a missing field never matches.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import regex

from mocksites.world.errors import Invalid, OverLimit, join_path
from mocksites.world.reading.folding import HAN, fold
from mocksites.world.reading.statements import check_statement, is_statement, states
from mocksites.world.reading.typed import as_number
from mocksites.world.regexes import REGEX_SECONDS, compile_regex

DEFAULT_TOLERANCE = Decimal("0.005")

# Chinese and Japanese put no space between words.
_LETTER = rf"[^\W{HAN}\u3040-\u30ff]"
_MAIL_ADDRESS = regex.compile(r"[\w.+'-]{1,64}@[\w.-]{1,255}")
# Left alone, these would be read as field names and quietly never match.
_MISNAMED = {
    **dict.fromkeys(["contain", "includes", "icontains"], "contains"),
    **dict.fromkeys(["equal", "eq"], "equals"),
    **dict.fromkeys(["oneof", "one-of", "oneOf", "any_of", "anyOf"], "one_of"),
    **dict.fromkeys(["allof", "all-of", "allOf"], "all_of"),
    **dict.fromkeys(["gt", "ge"], "gte"),
    **dict.fromkeys(["lt", "le"], "lte"),
}


def matches(pattern: Any, value: Any) -> bool:
    """Whether `value` fits `pattern`. Raises OverLimit if a regular expression runs out of time."""
    if isinstance(pattern, dict):
        if not pattern:
            return isinstance(value, dict)
        return all(_part_matches(pattern, key, value) for key in pattern)
    if isinstance(pattern, list | tuple):
        return isinstance(value, list | tuple) and len(pattern) == len(value) and all(map(matches, pattern, value))
    return _equals(pattern, value) or _is_same_address(pattern, value)


def _is_same_address(expected: Any, value: Any) -> bool:
    """Sites keep a mail address as it was typed, and it reaches the same person in any case."""
    if not (isinstance(expected, str) and isinstance(value, str) and "@" in expected):
        return False
    return expected.lower() == value.lower() and _MAIL_ADDRESS.fullmatch(expected) is not None


def _part_matches(pattern: dict[str, Any], key: str, value: Any) -> bool:
    if "approx" in pattern and key in ("approx", "tolerance"):
        return _approx(pattern["approx"], pattern.get("tolerance", DEFAULT_TOLERANCE), value)
    if key == "states" and is_statement(pattern[key]) and not isinstance(value, dict):
        return states(pattern[key], value)
    if key in _MATCHERS:
        return _MATCHERS[key](pattern[key], value)
    return isinstance(value, dict) and key in value and matches(pattern[key], value[key])


def _equals(expected: Any, value: Any) -> bool:
    if isinstance(expected, dict):
        same_keys = isinstance(value, dict) and expected.keys() == value.keys()
        return same_keys and all(_equals(item, value[key]) for key, item in expected.items())
    if isinstance(expected, list | tuple):
        return isinstance(value, list | tuple) and len(expected) == len(value) and all(map(_equals, expected, value))
    return isinstance(expected, bool) == isinstance(value, bool) and bool(expected == value)


def _as_phrase(value: Any) -> str | None:
    return fold(str(value)) if isinstance(value, str | int | float) and not isinstance(value, bool) else None


def _contains(part: Any, value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(matches(part, element) for element in value)
    phrase = _as_phrase(part)
    return isinstance(value, str) and phrase is not None and phrase in fold(value)


def _says(part: Any, value: Any) -> bool:
    phrase = _as_phrase(part)
    if not phrase or not isinstance(value, str):
        return False
    first, last = phrase[0], phrase[-1]
    before = rf"(?<!{_LETTER}|\d[.,:])" if first.isdigit() else rf"(?<!{_LETTER})" * bool(regex.match(_LETTER, first))
    after = rf"(?!{_LETTER}|[.,:]\d)" if last.isdigit() else rf"(?!{_LETTER})" * bool(regex.match(_LETTER, last))
    return regex.search(before + regex.escape(phrase) + after, fold(value)) is not None


def pair_off(wanted: Sequence[Any], found: Sequence[Any], fits: Callable[[Any, Any], bool]) -> dict[int, int]:
    """The largest pairing of `found` indexes to `wanted` indexes. A loose pattern gives way to a strict one."""
    candidates = [[index for index, item in enumerate(found) if fits(want, item)] for want in wanted]
    taken: dict[int, int] = {}

    def place(want: int, tried: set[int]) -> bool:
        for index in sorted(candidates[want], key=taken.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in taken or place(taken[index], tried):
                    taken[index] = want
                    return True
        return False

    for want in range(len(wanted)):
        place(want, set())
    return taken


def _exactly(patterns: Any, value: Any) -> bool:
    if not isinstance(patterns, list | tuple) or not isinstance(value, list | tuple) or len(patterns) != len(value):
        return False
    return len(pair_off(patterns, value, matches)) == len(value)


def _searches(source: Any, value: Any) -> bool:
    if not isinstance(source, str) or not isinstance(value, str):
        return False
    try:
        return compile_regex(source).search(value, timeout=REGEX_SECONDS) is not None
    except TimeoutError:
        raise OverLimit(f"The regular expression {source!r} ran over the limit of {REGEX_SECONDS:g} s.") from None


def _approx(expected: Any, tolerance: Any, value: Any) -> bool:
    target, margin, number = as_number(expected), as_number(tolerance), as_number(value)
    return target is not None and margin is not None and number is not None and abs(number - target) <= margin


def _as_instant(value: Any) -> datetime | None:
    try:
        instant = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    return instant if instant.tzinfo else instant.replace(tzinfo=UTC)


def _in_order(low: Any, high: Any) -> bool:
    readers: tuple[Callable[[Any], Any], ...] = (as_number, _as_instant)
    for read in readers:
        if (first := read(low)) is not None and (second := read(high)) is not None:
            return bool(first <= second)
    are_words = all(isinstance(side, str) and side and as_number(side) is None for side in (low, high))
    return are_words and not (_as_instant(low) or _as_instant(high)) and bool(low <= high)


def _each(patterns: Any) -> Sequence[Any]:
    # A reference that was meant to give a list may give a single value.
    return patterns if isinstance(patterns, list | tuple) else [patterns]


_MATCHERS: dict[str, Callable[[Any, Any], bool]] = {
    "equals": _equals,
    "contains": _contains,
    "says": _says,
    "all_of": lambda patterns, value: all(matches(pattern, value) for pattern in _each(patterns)),
    "one_of": lambda patterns, value: any(matches(pattern, value) for pattern in _each(patterns)),
    "exactly": _exactly,
    "matches": _searches,
    "not": lambda pattern, value: not matches(pattern, value),
    "gte": _in_order,
    "lte": lambda bound, value: _in_order(value, bound),
}
MATCHER_NAMES = frozenset({*_MATCHERS, "approx"})


def is_matcher(key: str, argument: Any) -> bool:
    """Whether a pattern's key is a matcher's name and not a field's. A record may have a field called `states`."""
    return key in MATCHER_NAMES or (key == "states" and is_statement(argument))


def is_reference(value: Any) -> bool:
    """Whether `value` is a `{ref: ...}` placeholder. A field called `ref` is matched as `{ref: {equals: ...}}`."""
    return isinstance(value, dict) and len(value) == 1 and isinstance(value.get("ref"), str)


def check_pattern(pattern: Any, path: str) -> None:
    """Raise Invalid, naming the place, if `pattern` misuses a matcher. References pass unresolved."""
    if isinstance(pattern, list | tuple):
        for index, element in enumerate(pattern):
            check_pattern(element, f"{path}[{index}]")
    if not isinstance(pattern, dict) or is_reference(pattern):
        return
    for key, argument in pattern.items():
        place = join_path(path, str(key))
        if key in _MISNAMED:
            raise Invalid(f"Unknown matcher {key!r}. Did you mean {_MISNAMED[key]!r}?", place)
        if key == "states" and is_statement(argument):
            check_statement(argument, place, is_reference)
        elif not is_reference(argument):
            _check_argument(key, argument, place, beside_approx="approx" in pattern)


def _check_argument(key: str, argument: Any, place: str, *, beside_approx: bool) -> None:
    if key in ("all_of", "one_of", "exactly") and not isinstance(argument, list | tuple):
        raise Invalid(f"`{key}` takes a list of patterns.", place)
    if key in ("all_of", "one_of") and not argument:
        raise Invalid(f"`{key}` needs at least one pattern.", place)
    if key == "approx" or (key == "tolerance" and beside_approx):
        number = as_number(argument)
        if number is None or (key == "tolerance" and number < 0):
            raise Invalid("Expected numbers, as in {approx: 12.5, tolerance: 0.1}.", place)
    if key in ("gte", "lte") and as_number(argument) is None and not isinstance(argument, str):
        raise Invalid(f"`{key}` takes a number, a date or a time.", place)
    if key == "says" and not _as_phrase(argument):
        raise Invalid("`says` takes a word or a phrase.", place)
    if key == "matches":
        if not isinstance(argument, str):
            raise Invalid("`matches` takes a regular expression as text.", place)
        try:
            compile_regex(argument)
        except Invalid as error:
            raise error.under(place) from None
    if key != "equals":
        check_pattern(argument, place)
