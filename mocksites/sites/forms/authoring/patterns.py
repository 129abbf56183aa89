"""Patterns for answers and questions, which forgive whatever a form leaves to the person at the keyboard."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from mocksites.kit import Record, digest
from mocksites.tasks import just

_PHONE_MARKS = "[ ().+-]*"
_NATIONAL_DIGITS = 10
# What a question must not have unasked: a condition, or a limit that could turn an ordinary answer away.
_HINDRANCES: Record = {
    "show_if": {},
    "depends_on": {"matches": "."},
    "checks": {"contains": {}},
    "pattern": {"matches": "."},
    "min_length": {"gte": 4},
    "max_length": {"lte": 39},
    "min": {"gte": 2},
}


def asks(question: Record, **keys: Any) -> Record:
    """A question that the agent built as this one is written. `keys` are patterns that take the place of its own.

    The agent chooses ids, so a condition is only seen to be there, unless `show_if` or `shown_for` is among
    `keys`. A harmless limit that was not asked for, such as a minimum of 0, is forgiven.
    """
    pattern = {key: value for key, value in question.items() if key != "id"} | {"label": just(question["label"])}
    if "options" in question:
        pattern["options"] = {"exactly": [just(option) for option in question["options"]]}
    if "show_if" in question:
        pattern["show_if"] = {}
    unasked = [{key: hindrance} for key, hindrance in _HINDRANCES.items() if key not in pattern | keys]
    return pattern | {"not": {"one_of": unasked}} | keys


def answers_like(fields: Sequence[Record], answers: Record, blank: Sequence[str] = ()) -> Record:
    """The pattern for these answers to `fields`, and for none to those in `blank`. A pattern among them is kept."""
    by_id = {field["id"]: field for field in fields}
    pattern = {key: _answer_like(by_id.get(key, {"type": None}), value) for key, value in answers.items()}
    if blank:
        pattern["not"] = {"one_of": [{key: {"not": just("", "none", "no", "n/a")}} for key in blank]}
    return pattern


def _answer_like(field: Record, value: Any) -> Any:
    match field.get("type", "text"), value:
        case "text" | "long_text", str():
            return just(value)
        case "phone", str():
            digits = _PHONE_MARKS.join(re.findall(r"\d", value)[-_NATIONAL_DIGITS:])
            return {"matches": f"^[01 ().+-]*{digits}$"}
        case "file", bytes():
            return {"contains": {"digest": digest(value)}}
        case "checkboxes", [*chosen]:
            return {"exactly": chosen}
        case "address", Mapping():
            return {part: just(text) if isinstance(text, str) else text for part, text in value.items()}
        case "group", [*rows]:
            return {"exactly": [answers_like(field["fields"], row) for row in rows]}
        case "group", {"contains": row}:
            return {**value, "contains": answers_like(field["fields"], row)}
    return value
