"""Payments and trades as grading sees them: a record for each time that money moved."""

from collections.abc import Iterator, Sequence

from mocksites.kit import Change, Derived, Reader, Table
from mocksites.sites.bank.records import MadePayment, MadeTrade
from mocksites.sites.bank.state import BROKERAGE, PAYMENT_HISTORY, RETIREMENT
from mocksites.sites.bank.values import cents_in, records_in

PAYMENTS = Table("payments", record=MadePayment)
TRADES = Table("trades", record=MadeTrade)


def expand(before: Reader, after: Reader, changes: Sequence[Change]) -> Iterator[Derived]:
    for change in changes:
        written = change.after or {}
        if change.table == PAYMENT_HISTORY.name and change.op == "created" and written.get("status") == "completed":
            yield Derived(PAYMENTS.name, change.id, None, {**written, "cents": cents_in(written)})
        elif change.table in (BROKERAGE.name, RETIREMENT.name):
            for trade in records_in(written, "trades")[:1]:
                yield Derived(TRADES.name, trade["id"], None, {**trade, "portfolio": str(change.id)})
