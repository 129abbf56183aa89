"""What only a scenario or an evaluator does: putting records in place."""

from datetime import UTC, datetime
from typing import Any

from mocksites.kit import Day, Invalid, Record, Writer, action, unknown
from mocksites.sites.bank.accounts import find_account
from mocksites.sites.bank.actions.timetable import put_on_the_clock
from mocksites.sites.bank.posting import post
from mocksites.sites.bank.state import (
    CARDS,
    CHECKS,
    LOANS,
    PAYEES,
    PAYMENT_HISTORY,
    SCHEDULED_PAYMENTS,
    SCHEDULED_TRANSFERS,
)
from mocksites.sites.bank.values import day_in

_OPEN = (CARDS, CHECKS, LOANS, PAYEES, PAYMENT_HISTORY, SCHEDULED_PAYMENTS, SCHEDULED_TRANSFERS)
_TABLES = {table.name: table for table in _OPEN}


@action(agent=False)
def put_transaction(
    world: Writer,
    account_id: str,
    cents: int,
    description: str,
    category: str = "Other",
    day: Day | None = None,
    fields: dict[str, Any] | None = None,
) -> Record:
    """Add a line to an account or a card, with these further `fields`. The balances since move with it."""
    when = datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC) if day else None
    return post(world, find_account(world, account_id), cents, description, category, when, **fields or {})


@action(agent=False)
def put_record(world: Writer, table: str, record: dict[str, Any]) -> Record:
    """Add a card, a check, a loan, a payee, a past payment or a scheduled item, or change the one that has its id."""
    if table not in _TABLES:
        raise Invalid(unknown("table", table, _TABLES), "args.table")
    if not isinstance(key := record.get("id"), str):
        raise Invalid("A record needs text as its id.", "args.record.id")
    rows: Any = world[_TABLES[table]]
    stored: Record = rows.update(key, **record) if key in rows else rows.add(record)
    if stored.get("is_automatic") and (day := day_in(stored, "next_date")):
        put_on_the_clock(world, day)
    return stored
