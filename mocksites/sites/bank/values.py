"""Reading and writing the fields of records, which in a given state may hold anything.

The state has amounts as JSON numbers in dollars. All arithmetic is on whole cents, and only its result is made such a
number again, which is exact below ninety trillion dollars.
"""

import re
from calendar import monthrange
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

from mocksites.kit import Line, Money, Record, between, list_of, longest, text_of

Amount = Annotated[Money, between(1, 10**9, "Enter an amount from 0.01 to 10,000,000.00.")]
Memo = Annotated[Line, longest(80)]
_NUMBER = re.compile(r"-?[0-9]{1,13}(\.[0-9]+)?(e-[0-9]{1,3})?")


def number_in(record: Record, field: str) -> Decimal:
    """0 for anything but a number of a sane size, or its text."""
    text = str(record.get(field))
    return Decimal(text) if _NUMBER.fullmatch(text) else Decimal(0)


def rounded(cents: Decimal) -> int:
    return int(cents.to_integral_value(ROUND_HALF_UP))


def cents_in(record: Record, field: str = "amount") -> int:
    return rounded(number_in(record, field) * 100)


def dollars(cents: int) -> float:
    """An amount as the state holds it."""
    return cents / 100


def text_in(record: Record, *fields: str) -> str:
    """The first of these fields that holds text or a number."""
    return next(filter(None, (text_of(record.get(field)) for field in fields)), "")


def day_in(record: Record, *fields: str) -> str:
    """The first of these fields that begins with a date, as `2026-03-02`, or ""."""
    for field in fields:
        try:
            return date.fromisoformat(text_in(record, field)[:10]).isoformat()
        except ValueError:
            continue
    return ""


def months_on(day: date, months: int, usual: int = 0) -> date:
    """That many months later: on the same day of the month, or the `usual` one, or else on the month's last."""
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(usual or day.day, monthrange(year, month + 1)[1]))


def records_in(record: Record, field: str) -> list[Record]:
    return [one for one in list_of(record.get(field)) if isinstance(one, dict)]


def stamp(moment: datetime) -> str:
    """A time as OSWorld's bank writes one: in UTC, with no offset."""
    return moment.replace(tzinfo=None).isoformat(timespec="seconds")
