"""What the templates are given beyond the kit's."""

import zlib
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from flask import Flask
from markdown_it import MarkdownIt
from markupsafe import Markup

from mocksites.kit import current_world, parse_time, resolve_links

from .. import rights
from ..answers import Entry, wording
from ..answers.wording import is_rows, sections
from ..definition import Option
from ..definition.schema import ADDRESS_PARTS, CURRENCY_SIGNS, OPTIONAL_ADDRESS_PARTS, TYPES
from ..state import STATUS_NAMES
from .claims import is_claim_host

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


@lru_cache(maxsize=256)
def _rendered(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def _markdown(text: str) -> Markup:
    return _rendered(resolve_links(text))


@lru_cache(maxsize=256)
def _readable(accent: str) -> str:
    """The accent, darkened until it has enough contrast with white and with the pale backgrounds."""
    channels = [int(accent[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    while (
        sum(w * ((c + 0.055) / 1.055) ** 2.4 for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)) > 0.135
    ):
        channels = [channel * 0.95 for channel in channels]
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)


def _diary(entry: Entry) -> dict[date, list[Option]]:
    """The free slots, by day."""
    days: dict[date, list[Option]] = {}
    for option in sorted(entry.options, key=lambda option: option.value):
        if entry.places.get(option.value) != 0:
            days.setdefault(date.fromisoformat(option.value[:10]), []).append(option)
    return days


def _ranked(entry: Entry) -> list[Option]:
    places = {value: place for place, value in enumerate(entry.picked)}
    return sorted(entry.options, key=lambda option: places.get(option.value, len(places)))


def _fingerprint(options: Sequence[Option]) -> str:
    """Part of a control's id, so that a live update replaces the control when its options change."""
    return f"{zlib.crc32(repr([(option.value, option.label) for option in options]).encode()):x}"


def _as_text(typed: object, part: str | None = None) -> str:
    if part is not None:
        typed = typed.get(part) if isinstance(typed, Mapping) else None
    return str(typed) if type(typed) in (str, int, float) else ""


def install(app: Flask) -> None:
    app.jinja_env.filters.update(
        as_text=_as_text,
        bound=lambda bound: current_world().now.date().isoformat() if bound == "today" else bound,
        diary=_diary,
        fingerprint=_fingerprint,
        instant=parse_time,
        markdown=_markdown,
        ranked=_ranked,
        readable=_readable,
        status=rights.status_of,
    )
    app.jinja_env.globals.update(
        ADDRESS_PARTS=ADDRESS_PARTS,
        CURRENCY_SIGNS=CURRENCY_SIGNS,
        OPTIONAL_ADDRESS_PARTS=OPTIONAL_ADDRESS_PARTS,
        STATUS_NAMES=STATUS_NAMES,
        TYPES=TYPES,
        is_claim_host=is_claim_host,
        is_rows=is_rows,
        me=lambda: rights.me(current_world()),
        owns=lambda form: rights.owns(current_world(), form),
        respondent=lambda submission: rights.respondent(current_world(), submission),
        sections=sections,
        why_closed=lambda form: rights.why_closed(form, current_world().now),
        wording=wording,
    )
