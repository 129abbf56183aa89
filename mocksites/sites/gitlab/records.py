"""Making and checking records: ids, times, and the refusals that the API words as GitLab does."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, TypeVar

from mocksites.kit import Formats, Reader, Record, Refusal, Table, Writer, is_email
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.state import COUNTERS
from mocksites.sites.gitlab.state.fields import Source as Source
from mocksites.sites.gitlab.state.fields import Visibility as Visibility

Id = int | str  # a number, or else a username or a full path
T = TypeVar("T")
R = TypeVar("R", bound=Record)
FORMATS = Formats(moments="MMM d, y 'at' HH:mm 'UTC'")


def iso(time: datetime) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ")


def stamp(world: Reader) -> str:
    return iso(world.now)


def today(world: Reader) -> str:
    return world.now.date().isoformat()


def new_id(world: Writer, table: Table, *sharing: Table) -> int:
    """An id that neither `table` nor the tables `sharing` its sequence has ever held."""
    return _advance(world, table.name, max(world[each].next_id() for each in (table, *sharing)))


def next_iid(world: Writer, table: Table, owner_id: int, owner: str = "project_id") -> int:
    """The next number of an issue, merge request, milestone or pipeline within its project."""
    used = max((record["iid"] for record in world[table].where(**{owner: owner_id})), default=0)
    prefix = "" if owner == "project_id" else "group-"
    return _advance(world, f"{table.name}:{prefix}{owner_id}", used + 1)


def _advance(world: Writer, counter: str, at_least: int) -> int:
    counters = world[COUNTERS]
    if last := counters.get(counter):
        value: int = max(last["value"] + 1, at_least)
        counters.update(counter, value=value)
        return value
    counters.add({"id": counter, "value": at_least})
    return at_least


def insert(world: Writer, table: Table[R], /, **fields: Any) -> R:
    """Add a record with a new id, created now."""
    return world[table].add({"id": new_id(world, table), **fields, "created_at": stamp(world)})


def delete_where(world: Writer, table: Table, /, **fields: Any) -> None:
    for record in list(world[table].where(**fields)):
        world[table].delete(record["id"])


def delete_everywhere(world: Writer, /, **fields: Any) -> None:
    """Delete the records that have these fields, whichever table holds them."""
    for name in state.__all__:
        if isinstance(table := getattr(state, name), Table):
            delete_where(world, table, **fields)


def given(**fields: Any) -> dict[str, Any]:
    """The fields that a caller set. In every update, None leaves a field alone."""
    return {name: value for name, value in fields.items() if value is not None}


def unique(values: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(values))


def as_number(value: object) -> int | None:
    """The integer that `value` is or spells, if any."""
    if isinstance(value, int):
        return value
    return int(value) if isinstance(value, str) and re.fullmatch(r"[0-9]{1,18}", value) else None


def not_found(what: str) -> Refusal:
    return Refusal(f"{what} Not Found", status=404)


def found(record: R | None, what: str) -> R:
    if record is None:
        raise not_found(what)
    return record


def forbidden(message: str = "You are not allowed to do that.") -> Refusal:
    return Refusal(message, status=403)


def invalid(field: str, problem: str, status: int = 400) -> Refusal:
    """A failed validation, such as `invalid("title", "can't be blank")`."""
    label = field.removesuffix("_ids").removesuffix("_id").replace("_", " ").capitalize()
    return Refusal(f"{label} {problem}.", status=status, fields={field: problem})


def checked_line(field: str, text: str, *, blank: bool = False, limit: int = 255) -> str:
    """`text` as one trimmed line."""
    text = re.sub(r"[\r\n\t\0]+", " ", text).strip()
    if not text and not blank:
        raise invalid(field, "can't be blank")
    if len(text) > limit:
        raise invalid(field, f"is too long (maximum is {limit} characters)")
    return text


def checked_text(field: str, text: str, *, blank: bool = True) -> str:
    """Markdown as typed, with the line ends that browsers send made plain."""
    text = text.replace("\r\n", "\n").rstrip()
    if not text and not blank:
        raise invalid(field, "can't be blank")
    if len(text) > 1_000_000:
        raise invalid(field, "is too long (maximum is 1000000 characters)")
    return text


def checked_date(field: str, text: str | None) -> str | None:
    """The day that a date or a full timestamp names. Empty text is no day."""
    if not text:
        return None
    try:
        return date.fromisoformat(re.split("[T ]", text.strip())[0]).isoformat()
    except ValueError:
        raise invalid(field, "is not a date such as 2026-03-31") from None


def checked_email(field: str, text: str) -> str:
    text = checked_line(field, text).lower()
    if not is_email(text, dotless=True):
        raise invalid(field, "is not an email address")
    return text


def checked_avatar(world: Reader, filename: str) -> str | None:
    """The stored name of an uploaded picture. Empty text is no picture."""
    if not filename:
        return None
    if not filename.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico")):
        raise invalid("avatar", "must be a PNG, JPEG, GIF, WebP, BMP or ICO picture")
    if world.files.get(filename) is None:
        raise invalid("avatar", "has not been uploaded")
    return filename
