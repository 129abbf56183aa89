"""The one way in which a balance changes: by a line of the same amount."""

from datetime import datetime
from typing import Any

from mocksites.kit import Record, Refusal, Writer, digest, list_of
from mocksites.sites.bank.accounts import Account, find_account, today
from mocksites.sites.bank.state import ACCOUNTS, CARDS
from mocksites.sites.bank.values import cents_in, day_in, dollars, text_in
from mocksites.sites.bank.wording import FORMATS


def post(
    world: Writer,
    account: Account,
    cents: int,
    description: str,
    category: str,
    when: datetime | None = None,
    /,
    **fields: Any,
) -> Record:
    """Add money, or with `cents` below zero take it. A line from an earlier day goes in its place."""
    account, when = find_account(world, account.key), when or world.now
    stored, day = list_of(account.record.get("transactions")), when.date().isoformat()
    place = next((n for n, one in enumerate(stored) if not _is_later(one, day)), len(stored))
    # Not from the world's ids, or a purchase would change the ids that other sites give out after it.
    name = digest(f"{account.key} {len(stored)} {when} {description}".encode())[-12:]
    line = {"id": f"txn_{name}", **_particulars(account, cents, description, category, when), **fields}
    if account.is_card:
        balances = {"current_balance": account.balance - cents, "available_credit": account.available + cents}
    else:
        balances = {"current_balance": account.balance + cents, "available_balance": account.available + cents}
        later = Account(account.key, account.id, {"transactions": stored[:place]}, False).entries
        since = sum(entry.cents for entry in later if not entry.is_pending)
        line["running_balance"] = dollars(account.balance - since + cents)
        stored[:place] = [_moved_by(one, cents) for one in stored[:place]]
    stored.insert(place, line)
    changes = {field: dollars(value) for field, value in balances.items()}
    world[CARDS if account.is_card else ACCOUNTS].update(account.id, **changes, transactions=stored)
    return line


def _is_later(line: object, day: str) -> bool:
    return isinstance(line, dict) and day_in(line, "date", "post_date") > day


def _moved_by(line: Record, cents: int) -> Record:
    if not text_in(line, "running_balance"):
        return line
    return {**line, "running_balance": dollars(cents_in(line, "running_balance") + cents)}


def _particulars(account: Account, cents: int, description: str, category: str, when: datetime) -> Record:
    day, currency = when.date().isoformat(), text_in(account.record, "currency") or "USD"
    return {
        "date": day,
        "post_date": day,
        "transaction_time": f"{when:%H:%M:%S}",
        "description": description,
        "amount": dollars(cents),
        "type": "credit" if cents > 0 else "debit",
        "category": category,
        "merchant_name": description,
        "transaction_amount": dollars(cents),
        "transaction_currency": currency,
        "billing_amount": dollars(cents),
        "billing_currency": currency,
        "card_number": account.card_last4,
    }


def require_open(world: Writer, account: Account, field: str) -> None:
    if reason := account.obstacle(today(world)):
        raise Refusal(reason, status=409, fields={field: reason})


def require_funds(world: Writer, account: Account, cents: int) -> None:
    require_open(world, account, "from_id")
    if cents > account.available:
        short = f"{account.label} has {FORMATS.cents(account.available)} available."
        raise Refusal("Insufficient funds.", fields={"cents": short})


def reference_number(world: Writer, prefix: str) -> str:
    return f"{prefix}{world.random().randrange(10**8, 10**9)}"
