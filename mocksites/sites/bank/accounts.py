"""Accounts and credit cards, and their lines, read in one way."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from mocksites.kit import Reader, Record, Refusal
from mocksites.sites.bank.state import ACCOUNTS, CARDS, PROFILE
from mocksites.sites.bank.values import cents_in, day_in, records_in, text_in
from mocksites.sites.bank.wording import ACCOUNT_TYPES, FORMATS

#: The category of money that moves between the user's own accounts, cards and loans.
OWN = "Transfers"


@dataclass(frozen=True)
class Entry:
    """A transaction. `cents` is below zero for money that leaves, on a card too."""

    key: str
    account: Account
    record: Record
    day: str
    cents: int

    @property
    def description(self) -> str:
        return text_in(self.record, "description", "merchant_name", "merchant") or "Transaction"

    @property
    def merchant(self) -> str:
        return text_in(self.record, "merchant_name", "merchant")

    @property
    def category(self) -> str:
        return text_in(self.record, "category") or "Other"

    @property
    def reference(self) -> str:
        return text_in(self.record, "reference")

    @property
    def is_pending(self) -> bool:
        return self.record.get("type") == "pending"

    @property
    def balance(self) -> int | None:
        return cents_in(self.record, "running_balance") if text_in(self.record, "running_balance") else None

    @property
    def original(self) -> str:
        """What the merchant charged, if that was in another currency than the account's."""
        currency = text_in(self.record, "transaction_currency")
        if currency in ("", text_in(self.record, "billing_currency") or "USD"):
            return ""
        return f"{currency} {FORMATS.number(abs(cents_in(self.record, 'transaction_amount')) / 100, '#,##0.00')}"


def signed_cents(transaction: Record) -> int:
    """The sign of a given amount cannot be trusted, so its type decides wherever it has one."""
    cents, kind = cents_in(transaction), transaction.get("type")
    return abs(cents) if kind == "credit" else -abs(cents) if kind in ("debit", "pending") else cents


@dataclass(frozen=True, eq=False)
class Account:
    """An account or a credit card. `key` is its `id`, unless a card shares that with an account."""

    key: str
    id: str
    record: Record
    is_card: bool

    @property
    def kind(self) -> str:
        return "Credit card" if self.is_card else ACCOUNT_TYPES.get(text_in(self.record, "type"), "Account")

    @property
    def name(self) -> str:
        return text_in(self.record, "nickname") or self.kind

    @property
    def last4(self) -> str:
        return text_in(self.record, "card_number" if self.is_card else "account_number")[-4:]

    @property
    def label(self) -> str:
        return f"{self.name} …{self.last4}" if self.last4 else self.name

    @property
    def holder(self) -> str:
        return text_in(self.record, "holder")

    @property
    def status(self) -> str:
        return text_in(self.record, "status") or "active"

    @property
    def balance(self) -> int:
        """What an account holds, or what is owed on a card."""
        return cents_in(self.record, "current_balance")

    @property
    def available(self) -> int:
        if text_in(self.record, field := "available_credit" if self.is_card else "available_balance"):
            return cents_in(self.record, field)
        return cents_in(self.record, "credit_limit") - self.balance if self.is_card else self.balance

    @property
    def has_card(self) -> bool:
        has_debit_card = self.record.get("type") == "checking" or text_in(self.record, "debit_card_number")
        return self.status != "closed" and bool(self.is_card or has_debit_card or self.is_frozen)

    @property
    def card_last4(self) -> str:
        return text_in(self.record, "debit_card_number")[-4:] or self.last4

    @property
    def is_frozen(self) -> bool:
        """Whether its card is."""
        return self.record.get("card_frozen") is True

    @cached_property
    def entries(self) -> list[Entry]:
        """Newest first. One without an id of its own is known by its place from the oldest."""
        stored = records_in(self.record, "transactions")
        ids = Counter(text_in(one, "id") for one in stored)
        entries = []
        for position, one in enumerate(stored):
            key = text_in(one, "id")
            key = key if key and ids[key] == 1 and "/" not in key else f"line-{len(stored) - position}"
            entries.append(Entry(key, self, one, day_in(one, "date", "post_date"), signed_cents(one)))
        return sorted(entries, key=lambda entry: entry.day, reverse=True)

    def entry(self, key: str) -> Entry:
        if found := next((entry for entry in self.entries if entry.key == key), None):
            return found
        raise Refusal(f"{self.label} has no such transaction.", status=404)

    def obstacle(self, today: str) -> str:
        """Why no money can move in or out, or ""."""
        if self.status in ("frozen", "closed"):
            return f"{self.label} is {self.status}."
        if (matures := day_in(self.record, "maturity_date")) > today:
            return f"{self.label} is locked until it matures on {FORMATS.day(matures)}."
        return ""


def deposit_accounts(world: Reader) -> list[Account]:
    return [Account(key, key, record, False) for key, record in world[ACCOUNTS].items()]


def credit_cards(world: Reader) -> list[Account]:
    stored = world[CARDS].items()
    return [Account(f"card-{key}" if key in world[ACCOUNTS] else key, key, record, True) for key, record in stored]


def all_accounts(world: Reader) -> list[Account]:
    return deposit_accounts(world) + credit_cards(world)


def find_account(world: Reader, key: str) -> Account:
    """An account or a card."""
    if found := next((one for one in all_accounts(world) if one.key == key), None):
        return found
    raise Refusal(f"There is no account {key!r}.", status=404)


def find_deposit_account(world: Reader, key: str) -> Account:
    return Account(key, key, world[ACCOUNTS].require(key, f"There is no account {key!r}."), False)


def find_card(world: Reader, key: str) -> Account:
    if found := next((one for one in credit_cards(world) if key in (one.key, one.id)), None):
        return found
    raise Refusal(f"There is no credit card {key!r}.", status=404)


def today(world: Reader) -> str:
    return world.now.date().isoformat()


def customer_name(world: Reader) -> str:
    profile = world[PROFILE].get()
    return f"{text_in(profile, 'first_name')} {text_in(profile, 'last_name')}".strip() or "Customer"
