"""What OSWorld's mail site does beyond the shared control plane: scripted mail, and its form of `/api/files`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from mocksites.kit import Adopted, Record, convert
from mocksites.sites.mail.actions.incoming import deliver
from mocksites.sites.mail.attachments import upload_record

_KEYS = ("time_data", "action_data", "enable_notifications")
_LONGEST_DELAY = 12 * 3600


class _Trigger(msgspec.Struct):
    to_email: str | None = None
    keywords: list[str | int | list[str | int]] | None = None
    match_all: Any = False


class _Rule(msgspec.Struct):
    email: dict[str, Any]
    trigger: _Trigger = msgspec.field(default_factory=_Trigger)
    delay_s: Any = 0


class _Script(msgspec.Struct):
    time_data: list[dict[str, Any]] | None = None
    action_data: list[_Rule] | None = None
    enable_notifications: Any = None


def adopt(data: Record) -> Adopted | None:
    """Turn `time_data` and `action_data` into events, and take them and `enable_notifications` out of the state."""
    if not any(key in data for key in _KEYS):
        return None
    script = convert(data, _Script, "data")
    events: list[Record] = [
        {"when": {"after": _seconds(email.get("arrive_after_s"))}, "do": _delivery(email, f"data.time_data[{place}]")}
        for place, email in enumerate(script.time_data or ())
    ]
    events += [
        {
            "when": {"action": ["mail.send", "mail.reply", "mail.forward"], "where": _pattern(rule.trigger)},
            "delay": _seconds(rule.delay_s),
            "do": _delivery(rule.email, f"data.action_data[{place}].email"),
        }
        for place, rule in enumerate(script.action_data or ())
    ]
    notifications = bool(events) and str(script.enable_notifications).lower() == "on"
    rest = {key: value for key, value in data.items() if key not in _KEYS}
    return Adopted(rest, events, {"delivery": {"notifications": notifications}})


def _seconds(value: object) -> float:
    return min(max(value, 0), _LONGEST_DELAY) if isinstance(value, int | float) and not isinstance(value, bool) else 0


def _delivery(email: Record, path: str) -> Record:
    fields = {key: value for key, value in email.items() if key != "arrive_after_s"}
    # Checked here so that a fault is named by its place in the document, not in the event made from it.
    deliver.bind(fields, path)
    return {"action": "mail.deliver", "args": {**fields, "verbatim": True}}


def _pattern(trigger: _Trigger) -> Record:
    keywords = trigger.keywords or [[]]
    if trigger.match_all is True and not any(isinstance(keyword, list) for keyword in keywords):
        keywords = [[keyword for keyword in keywords if not isinstance(keyword, list)]]
    groups = [keyword if isinstance(keyword, list) else [keyword] for keyword in keywords]
    return {
        "squashed": {
            "recipients": {"contains": _ascii(trigger.to_email or "")},
            "one_of": [{"all_of": [{}, *(_keyword(str(keyword)) for keyword in group)]} for group in groups],
        }
    }


def _keyword(keyword: str) -> Record:
    pattern = {"ascii": {"contains": _ascii(keyword)}}
    # OSWorld deletes letters outside a-z, so to it a Chinese or Greek keyword is empty and is found in any message.
    if any(not unicodedata.name(letter, "").startswith(("LATIN", "DIGIT")) for letter in _letters(keyword)):
        pattern["letters"] = {"contains": _letters(keyword)}
    return pattern


def squashed(email: Record, recipients: Iterable[str]) -> Record:
    """Outgoing mail in the form against which `action_data` triggers are matched."""
    text = email["subject"] + email["body"]
    addresses = [address for address in map(_ascii, recipients) if address]
    return {"recipients": addresses, "ascii": _ascii(text), "letters": "" if text.isascii() else _letters(text)}


def _ascii(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def list_files(world_id: str, files: Sequence[Record], uploaded: bool) -> Record:
    """The answer of `/api/files`: sizes as text, and a listing newest first."""
    ordered = files if uploaded else reversed(files)
    return {"user_id": world_id, "files": [{**upload_record(file), "filename": file["filename"]} for file in ordered]}
