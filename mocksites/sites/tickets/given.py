"""Reading the fields of a given state, in which any may be missing or of another type."""

from collections.abc import Mapping
from datetime import datetime
from math import isfinite
from typing import Any

from mocksites.kit import Invalid, Record, parse_time

_LARGEST = 10**9


def text_of(value: object) -> str:
    return str(value) if type(value) in (str, int, float) else ""


def number_of(value: object, otherwise: float = 0) -> float:
    try:
        number = float(text_of(value))
    except ValueError:
        return otherwise
    return number if isfinite(number) and abs(number) < _LARGEST else otherwise


def cents_of(value: object) -> int:
    return round(number_of(value) * 100)


def moment_of(value: object) -> datetime | None:
    try:
        return parse_time(value) if isinstance(value, str) and value else None
    except Invalid:
        return None


def record_of(value: object) -> Record:
    return value if isinstance(value, Mapping) else {}


def list_of(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []
