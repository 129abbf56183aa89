"""What a story's steps, checks and solution pass to each other. Money is cents."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from mocksites.kit import SEED_TIME
from mocksites.sites.bank.values import months_on
from mocksites.sites.bank.wording import FORMATS

TODAY = SEED_TIME.date()


def money(cents: int) -> str:
    """`$1,234.50`."""
    return FORMATS.cents(cents)


def day_text(day: date) -> str:
    """`March 9`."""
    return FORMATS.day(day, "MMMM d")


@dataclass(frozen=True)
class Account:
    """An account or a credit card. As text, it is its `name`."""

    id: str
    name: str
    last4: str
    is_card: bool
    #: On a card. It is per cent a year, as the seed has it.
    rate: float = 0
    limit: int = 0

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Payee:
    id: str
    name: str
    number: str

    def __str__(self) -> str:
        return self.name


class Loan(NamedTuple):
    id: str
    name: str
    cents: int
    rate: float


class Transaction(NamedTuple):
    """`cents` is below zero for money that leaves."""

    id: str
    account: Account
    day: date
    cents: int
    description: str
    category: str
    reference: str


class Scheduled(NamedTuple):
    """A payment or a transfer. `day` is its next, and `to` the id of its payee or account."""

    id: str
    kind: str
    source: Account
    to: str
    cents: int
    day: date
    frequency: str
    memo: str

    def days(self, last: date) -> list[date]:
        """Each day on which it is made, up to and with `last`."""
        weekly = (self.day + timedelta(weeks=n) for n in range((last - self.day).days // 7 + 1))
        monthly = (months_on(self.day, n) for n in range((last - self.day).days // 28 + 1))
        found = {"weekly": weekly, "monthly": monthly}.get(self.frequency, [self.day])
        return [day for day in found if day <= last]


class Holding(NamedTuple):
    """`cost` and `price` are for one share."""

    symbol: str
    name: str
    shares: int
    cost: int
    price: int
