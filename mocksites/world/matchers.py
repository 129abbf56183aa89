"""Patterns over JSON values, shared by event triggers and expectations.

A bare value means equality, a list matches element by element, and an object matches by subset. An object's keys
that name a matcher apply to the value itself; its other keys are fields, and a missing field never matches.
"""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

import regex

from mocksites.world.errors import Invalid, OverLimit, join_path

REGEX_SECONDS = 1.0
# The `regex` package unrolls counted repeats while compiling, where its timeout does not reach.
MAX_REGEX_SIZE = 50_000
DEFAULT_TOLERANCE = Decimal("0.005")

_DECIMAL = regex.compile(r"-?[0-9]{1,100}(\.[0-9]{1,100})?")
_MAIL_ADDRESS = regex.compile(r"[\w.+'-]{1,64}@[\w.-]{1,255}")
_REGEX_TOKEN = regex.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\{\s*(\d+)[\d,\s]*\}|.", regex.DOTALL)
_TYPOGRAPHY = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "‐": "-", "–": "-", "—": "-", "−": "-"})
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
    if key in _MATCHERS:
        return _MATCHERS[key](pattern[key], value)
    return isinstance(value, dict) and key in value and matches(pattern[key], value[key])


def fold(text: str) -> str:
    """`text` without the differences that a reader ignores: case, runs of white space, kinds of quote and dash."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).casefold().split())


def as_number(value: Any) -> Decimal | None:
    """A finite number, or text such as "12.50" in which sites keep exact amounts."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | Decimal):
        return Decimal(value)
    if isinstance(value, float):
        return Decimal(repr(value)) if math.isfinite(value) else None
    return Decimal(value) if isinstance(value, str) and _DECIMAL.fullmatch(value) else None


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
    before = r"(?<!\w|\d[.,:])" if phrase[0].isdigit() else r"(?<!\w)" if phrase[0].isalnum() else ""
    after = r"(?!\w|[.,:]\d)" if phrase[-1].isdigit() else r"(?!\w)" if phrase[-1].isalnum() else ""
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


@lru_cache(maxsize=512)
def compile_regex(source: str) -> regex.Pattern[str]:
    """Compile a user's regular expression, or raise Invalid. Run it with `timeout=REGEX_SECONDS`."""
    sizes, last = [0], 0
    for token in _REGEX_TOKEN.finditer(source[:MAX_REGEX_SIZE]):
        if token[0] == "(":
            sizes.append(0)
            continue
        if token[1]:
            grown = last * max(int(token[1][:9]), 1)
            sizes[-1] += grown - last
            last = grown
        elif not token[0].isspace():
            last = sizes.pop() if token[0] == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
        if sizes[-1] > MAX_REGEX_SIZE:
            break
    if max(sum(sizes), len(source)) > MAX_REGEX_SIZE:
        raise Invalid(f"This regular expression is over the limit of {MAX_REGEX_SIZE:,} parts, repeats included.")
    try:
        return regex.compile(source)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise Invalid(f"Not a regular expression: {error}.") from None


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
        if not is_reference(argument):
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
