"""Transfers and payments, made or scheduled, read in one way."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from mocksites.kit import Reader, Record, Refusal, Table, record_of
from mocksites.sites.bank.accounts import credit_cards, deposit_accounts
from mocksites.sites.bank.loans import all_loans
from mocksites.sites.bank.state import PAYEES, PAYMENT_HISTORY, SCHEDULED_PAYMENTS, SCHEDULED_TRANSFERS, TRANSFERS
from mocksites.sites.bank.values import cents_in, day_in, text_in
from mocksites.sites.bank.wording import FREQUENCIES, in_words

_WAITING = ("active", "pending", "scheduled")


@dataclass(frozen=True)
class Movement:
    """`source` and `destination` are in words."""

    key: str
    table: Table[Any]
    record: Record
    source: str
    destination: str

    @property
    def kind(self) -> str:
        return "transfer" if self.table in (TRANSFERS, SCHEDULED_TRANSFERS) else "payment"

    @property
    def cents(self) -> int:
        return cents_in(self.record)

    @property
    def day(self) -> str:
        """When it was made, or is next to be."""
        return day_in(self.record, "next_date", "scheduled_date", "date")

    @property
    def status(self) -> str:
        is_scheduled = self.table in (SCHEDULED_PAYMENTS, SCHEDULED_TRANSFERS)
        return text_in(self.record, "status") or ("active" if is_scheduled else "completed")

    @property
    def is_waiting(self) -> bool:
        return self.status in _WAITING

    @property
    def frequency(self) -> str:
        return text_in(self.record, "frequency") or "once"

    @property
    def repeats(self) -> str:
        return FREQUENCIES.get(self.frequency) or in_words(self.frequency)

    @property
    def memo(self) -> str:
        return text_in(self.record, "memo")

    @property
    def reference(self) -> str:
        return text_in(self.record, "reference_number")


def payee_label(payee: Record) -> str:
    name, last4 = text_in(payee, "name", "nickname") or "Payee", text_in(payee, "account_number")[-4:]
    return f"{name} …{last4}" if last4 else name


def _read(world: Reader, *tables: Table[Any]) -> list[Movement]:
    accounts = {one.id: one.label for one in deposit_accounts(world)}
    names = {
        "to_account_id": accounts,
        "payee_id": {key: payee_label(one) for key, one in world[PAYEES].items()},
        "credit_card_id": {one.id: one.label for one in credit_cards(world)},
        "loan_id": {one.key: one.label for one in all_loans(world)},
    }

    def destination(record: Record) -> str:
        known = (labels.get(text_in(record, field)) for field, labels in names.items())
        outside = record_of(record.get("external_account"))
        unlisted = payee_label(outside) if outside else text_in(record, "payee_name", "card_number")
        return next(filter(None, known), unlisted or "Another account")

    def source(record: Record) -> str:
        return accounts.get(text_in(record, "from_account_id")) or text_in(record, "from_account_name")

    return [
        Movement(key, table, record, source(record), destination(record))
        for table in tables
        for key, record in world[table].items()
    ]


def made(world: Reader) -> list[Movement]:
    """Newest first, without the history's copies of scheduled bills."""
    found = _read(world, TRANSFERS, PAYMENT_HISTORY)
    found = [one for one in found if not (one.is_waiting and one.key in world[SCHEDULED_PAYMENTS])]
    return sorted(found, key=lambda one: text_in(one.record, "date"))[::-1]


def upcoming(world: Reader) -> list[Movement]:
    """Soonest first."""
    waiting = (one for one in _read(world, SCHEDULED_TRANSFERS, SCHEDULED_PAYMENTS) if one.is_waiting)
    return sorted(waiting, key=lambda one: one.day)


def failed(world: Reader) -> list[Movement]:
    """The scheduled ones that were refused on their day."""
    return [one for one in _read(world, SCHEDULED_TRANSFERS, SCHEDULED_PAYMENTS) if one.status == "failed"]


def find_scheduled(world: Reader, key: str, kind: str = "") -> Movement:
    """One that still waits. `kind` tells a transfer from a payment of the same id."""
    for one in _read(world, SCHEDULED_TRANSFERS, SCHEDULED_PAYMENTS):
        if one.key == key and kind in ("", one.kind):
            if not one.is_waiting:
                fate = "has already been sent" if one.status == "completed" else "is no longer scheduled"
                raise Refusal(f"That {one.kind} {fate}, so it cannot be changed or canceled.", status=409)
            return one
    raise Refusal(f"There is no such scheduled {kind or 'payment or transfer'}.", status=404)
