"""Reading the numbers of a given state, in which any may be missing or of another type."""

from math import isfinite

from mocksites.kit import text_of

_LARGEST = 10**9


def number_of(value: object, otherwise: float = 0) -> float:
    try:
        number = float(text_of(value))
    except ValueError:
        return otherwise
    return number if isfinite(number) and abs(number) < _LARGEST else otherwise


def cents_of(value: object) -> int:
    return round(number_of(value) * 100)
