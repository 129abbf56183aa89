"""JSON values, times and changes in forms that a person can scan."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from mocksites.world.values import Record, encode, same

_LONGEST_JSON = 20_000
_TOKEN = re.compile(r'(?P<key>"(?:[^"\\]|\\.)*+"(?=:))|(?P<text>"(?:[^"\\]|\\.)*+"?)|(?P<plain>[\w.+-]+)')


class FieldChange(NamedTuple):
    """`before` and `after` each hold the value, or nothing where the field is absent."""

    name: str
    before: list[Any]
    after: list[Any]


def pretty(value: Any) -> Markup:
    """Indented, coloured JSON."""
    text = json.dumps(value, indent=2, ensure_ascii=False)
    parts, done, shown = [], 0, text[:_LONGEST_JSON]
    for token in _TOKEN.finditer(shown):
        parts += [shown[done : token.start()], Markup('<span class="{}">{}</span>').format(token.lastgroup, token[0])]
        done = token.end()
    rest = f"\n… and {len(text) - len(shown):,} more characters" if len(text) > len(shown) else ""
    return Markup('<pre class="json">{}{}</pre>').format(Markup().join(parts), escape(shown[done:] + rest))


def brief(value: Any, length: int = 140) -> str:
    """JSON on one line, cut short."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= length else f"{text[: length - 1]}…"


def is_large(value: Any) -> bool:
    return isinstance(value, dict | list) and (len(value) > 100 or len(encode(value)) > 3_000)


def size(value: Any) -> str:
    if not isinstance(value, dict | list):
        return ""
    return f"{len(value):,} {'key' if isinstance(value, dict) else 'item'}{'' if len(value) == 1 else 's'}"


def moment(time: str) -> str:
    return f"{datetime.fromisoformat(time):%Y-%m-%d %H:%M:%S}"


def jsonpath(steps: Sequence[str | int]) -> str:
    """The query that finds the value at these keys and indexes."""
    plain = re.compile(r"[A-Za-z_]\w*", re.ASCII)
    return "$" + "".join(f".{step}" if plain.fullmatch(str(step)) else f"[{brief(step, 10**6)}]" for step in steps)


def changed_fields(change: Record) -> list[FieldChange]:
    before, after = change["before"] or {}, change["after"] or {}
    names = change.get("fields") or dict.fromkeys([*before, *after])
    fields = [FieldChange(name, *([side[name]] if name in side else [] for side in (before, after))) for name in names]
    return [field for field in fields if not same(field.before, field.after)]


FILTERS: dict[str, Callable[..., Any]] = {
    one.__name__: one for one in (pretty, brief, size, moment, jsonpath, changed_fields)
}
