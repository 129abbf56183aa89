"""The search box: words, "exact phrases", operators such as `from:jon`, `-` to exclude, and `OR`."""

import re
from collections.abc import Callable, Iterable
from datetime import date

from mocksites.kit import Record
from mocksites.sites.mail.addresses import Contact
from mocksites.sites.mail.mailbox import TABS, VIEWS
from mocksites.sites.mail.messages import Message

Test = Callable[[Message], bool]

_TERM = re.compile(r'(-(?=\S))?(?:([A-Za-z]+):(?=\S))?(?:"([^"]*)"|(\S+))')
_CHOICES: dict[str, dict[str, Test]] = {
    "has": {"attachment": lambda message: bool(message.attachments)},
    "is": {
        "starred": lambda message: message.starred,
        "important": lambda message: message.important,
        "unread": lambda message: not message.read,
        "read": lambda message: message.read,
    },
    "in": {
        **{name: view.shows for name, view in VIEWS.items()},
        "archive": lambda message: message.folder == "all-mail",
        "anywhere": lambda message: True,
    },
}


class BadSearch(ValueError):
    """A query that cannot mean anything. Its text says how to mend it."""


def compile_search(query: str, labels: Iterable[Record], own_address: str) -> Test:
    """A test that is true of the messages that have every term of `query`. Raises `BadSearch`."""
    labels = list(labels)
    groups: list[list[Test]] = []
    joining = False
    for term in _TERM.finditer(query):
        if term[0] == "OR" and groups:
            joining = True
            continue
        excluded, operator = term[1], (term[2] or "").lower()
        value = " ".join((term[3] or term[4] or "").casefold().split())
        test = _operator(operator, value, labels, own_address) or _words(f"{operator}:{value}" if operator else value)
        if not joining:
            groups.append([])
        groups[-1].append(_negated(test) if excluded else test)
        joining = False
    return lambda message: all(any(test(message) for test in group) for group in groups)


def _negated(test: Test) -> Test:
    return lambda message: not test(message)


def _words(phrase: str) -> Test:
    return lambda message: phrase in message.searchable


def _operator(operator: str, value: str, labels: list[Record], own_address: str) -> Test | None:
    def names(contacts: Iterable[Contact]) -> bool:
        if value == "me":
            return any(contact.email.lower() == own_address.lower() for contact in contacts)
        return any(value in f"{contact.name} <{contact.email}>".casefold() for contact in contacts)

    match operator:
        case "from":
            return lambda message: names([message.sender])
        case "to" | "cc" | "bcc":
            return lambda message: names(message.contacts(operator))
        case "subject":
            return lambda message: value in message.subject.casefold()
        case "filename":
            return lambda message: any(value in file.name.casefold() for file in message.attachments)
        case "label":
            wanted = {str(label.get("id")) for label in labels if _slug(str(label.get("name"))) == _slug(value)}
            return lambda message: not wanted.isdisjoint(message.label_ids)
        case "category":
            _require_choice(operator, value, TABS)
            return lambda message: message.category == value
        case "has" | "is" | "in":
            _require_choice(operator, value, _CHOICES[operator])
            return _CHOICES[operator][value]
        case "after" | "before":
            day = _day(operator, value)
            return lambda message: message.time is not None and (message.time.date() >= day) == (operator == "after")
    return None


def _slug(name: str) -> str:
    return name.casefold().replace(" ", "-")


def _require_choice(operator: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        raise BadSearch(f"“{operator}:{value}” is not a search. Try {', '.join(f'{operator}:{c}' for c in choices)}.")


def _day(operator: str, value: str) -> date:
    try:
        year, month, day = map(int, re.split(r"[-/]", value))
        return date(year, month, day)
    except (ValueError, OverflowError):
        raise BadSearch(f"“{operator}:{value}” needs a date, as in {operator}:2026/02/14.") from None
