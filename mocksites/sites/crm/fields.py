"""A record's field: how its stored value is read, however sparse, and how a given one is checked."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

from mocksites.kit import (
    Day,
    Email,
    Invalid,
    Line,
    Money,
    Phone,
    Text,
    between,
    format_time,
    longest,
    moment_of,
    read_field,
)

Type = Literal["line", "text", "email", "phone", "choice", "money", "whole", "percent", "day", "moment", "user", "link"]
Value = str | int | float | None
_LARGEST = 10**12
_TYPES: dict[str, Any] = {
    "line": Annotated[Line, longest(255)],
    "text": Text,
    "email": Email,
    "phone": Phone,
    "money": Money,
    "whole": Annotated[int, between(0, None)],
    "percent": Annotated[int, between(0, 100)],
    "day": Day,
}
_CONTROLS = {"text": "textarea", "email": "email", "phone": "tel", "day": "date", "moment": "datetime-local"}


@dataclass(frozen=True)
class Field:
    """`targets` are the kinds that a link may lead to. A `fixed` field is the site's to set.

    `aliases` are further headings by which an import knows it.
    """

    name: str
    label: str
    type: Type = "line"
    _: KW_ONLY
    choices: tuple[str, ...] = ()
    required: bool = False
    default: Value = None
    targets: tuple[str, ...] = ()
    fixed: bool = False
    aliases: tuple[str, ...] = ()

    @property
    def is_number(self) -> bool:
        return self.type in ("money", "whole", "percent")

    @property
    def is_time(self) -> bool:
        return self.type in ("day", "moment")

    @property
    def blank(self) -> Value:
        """What is stored for no value."""
        return 0 if self.is_number else ""

    @property
    def parameter(self) -> str:
        """Its name in a list's address."""
        return self.name.removesuffix("Id")

    @property
    def control(self) -> str:
        return _CONTROLS.get(self.type, "text")

    def read(self, stored: object) -> Value:
        """A stored value as a number, a time in UTC or a text. None if it is blank or makes no sense."""
        if isinstance(stored, bool) or not isinstance(stored, str | int | float):
            return None
        if self.is_number:
            with suppress(ValueError, OverflowError):
                if abs(number := float(stored)) < _LARGEST and (number or self.type == "percent"):
                    return int(number) if number.is_integer() else number
            return None
        if self.is_time:
            moment = moment_of(stored)
            return moment.isoformat()[: 10 if self.type == "day" else 16] if moment else None
        return str(stored) or None

    def typed(self, stored: object) -> str:
        """What its control shows for a stored value."""
        value = self.read(stored)
        return "" if value is None else f"{value:.2f}" if self.type == "money" else str(value)

    def clean(self, given: object) -> Value:
        """What is stored for a number or a typed text. Choices and links are not looked up here. Raises `Invalid`."""
        if given is not None and (isinstance(given, bool) or not isinstance(given, str | int | float | Decimal)):
            raise Invalid("Give text or a number.")
        if not (text := "" if given is None else str(given).strip()):
            if self.required:
                raise Invalid("This field is required.")
            return self.blank
        if self.type == "moment" or (self.type == "day" and "T" in text):
            if (moment := moment_of(text)) is None:
                raise Invalid("Enter a date and a time such as 2026-03-31T09:30.")
            return format_time(moment) if self.type == "moment" else midnight(moment.date())
        value: Any = read_field(_TYPES.get(self.type, _TYPES["line"]), text)
        if self.type == "day":
            return midnight(value)
        if self.type == "money":
            value = value / 100 if value % 100 else value // 100
        cleaned: Value = value
        return cleaned


def midnight(day: object) -> str:
    """A day as it is stored."""
    return f"{day}T00:00:00.000Z"
