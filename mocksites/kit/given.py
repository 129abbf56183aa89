"""Reading the fields of a table that is not `checked`, in which any may be missing or of another type."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from mocksites.world.values import Record


def text_of(value: object) -> str:
    """Text or a number as text, and anything else as ""."""
    return str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def list_of(value: object) -> list[Any]:
    """A copy of a list, and anything else as an empty one."""
    return list(value) if isinstance(value, list | tuple) else []


def record_of(value: object) -> Record:
    """An object as it is, and anything else as an empty one."""
    return value if isinstance(value, Mapping) else {}


def moment_of(value: object) -> datetime | None:
    """ISO 8601 text as a time in UTC, and anything else as None. Without an offset, it is in UTC."""
    try:
        moment = datetime.fromisoformat(value.strip() if isinstance(value, str) else "")
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
