"""A bank's records as they are written up. Every balance is worked out from the lines, so the two always agree."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mocksites.kit import SEED_TIME
from mocksites.seeds.company import material
from mocksites.seeds.company.chance import TODAY, stream
from mocksites.sites.bank.accounts import OWN
from mocksites.sites.bank.values import dollars, months_on, stamp

#: Accounts show their lines from this moment on. Cards go back to the oldest order.
START = SEED_TIME.replace(year=2025, month=12, day=1, hour=0)
ROUTING = "000417203"
Stored = dict[str, Any]


@cache
def written() -> Any:
    return material.read(Path(__file__).with_name("habits.yaml"))


def monthly(day: int, since: datetime = START) -> Iterator[datetime]:
    """That day of each month, up to the present."""
    months = 0
    while (when := _morning(months_on(since.date(), months, day))) < SEED_TIME:
        yield when
        months += 1


def _morning(day: date) -> datetime:
    return START.replace(day.year, day.month, day.day, 6)


class Line(NamedTuple):
    when: datetime
    cents: int
    stored: Stored


class Books:
    def __init__(self, variant: int) -> None:
        self.chance = stream(variant, "bank")
        self.payees: list[Stored] = []
        self.checks: list[Stored] = []
        self.loans: list[Stored] = []
        self._accounts: dict[str, Stored] = {}
        self._lines: dict[str, list[Line]] = {}
        self._floors: dict[str, int] = {}
        self._payers: dict[str, str] = {}
        self._made: dict[str, list[Stored]] = {"payment": [], "transfer": []}
        self._scheduled: dict[str, list[Stored]] = {"payment": [], "transfer": []}

    def new_id(self, prefix: str) -> str:
        return f"{prefix}_{self.chance.getrandbits(48):012x}"

    def digits(self, count: int) -> str:
        return str(self.chance.randrange(10 ** (count - 1), 10**count))

    def cents(self, lowest: int, highest: int) -> int:
        """An amount between these, which are dollars."""
        return self.chance.randint(100 * lowest, 100 * highest)

    def moment(self) -> datetime:
        """Some time of day in the months that accounts show."""
        return START + timedelta(self.chance.randrange((SEED_TIME - START).days), hours=12)

    def open_account(self, key: str, kind: str, nickname: str, floor: int, **fields: Any) -> None:
        """`floor` is the lowest that its balance has been, in cents."""
        opened = TODAY - timedelta(self.chance.randint(200, 340) if kind == "cd" else self.chance.randint(700, 3000))
        stored = {"id": key, "type": kind, "nickname": nickname, "account_number": self.digits(4)}
        stored |= {"routing_number": ROUTING, "currency": "USD", "opened_date": opened.isoformat(), "status": "active"}
        self._accounts[key], self._lines[key], self._floors[key] = {**stored, "card_frozen": False, **fields}, [], floor

    def issue_card(self, key: str, nickname: str, payer: str, limit: int, **fields: Any) -> None:
        """On the tenth of each month, the account `payer` pays what was owed on the first."""
        stored = {"id": key, "nickname": nickname, "credit_limit": limit, "status": "active", "card_frozen": False}
        self._accounts[key], self._lines[key], self._payers[key] = stored | fields, [], payer

    def post(self, key: str, when: datetime, cents: int, description: str, category: str, /, **fields: Any) -> str:
        stored = {"id": (line := self.new_id("txn")), "date": when.date().isoformat(), "description": description}
        kind = {"amount": dollars(cents), "type": "credit" if cents > 0 else "debit", "category": category}
        self._lines[key].append(Line(when, cents, {**stored, **kind, **fields}))
        return line

    def spend(self, key: str, habits: Sequence[Sequence[Any]], subscriptions: Sequence[Sequence[Any]] = ()) -> None:
        for merchant, category, lowest, highest, times in habits:
            for _ in range(times):
                self.post(key, self.moment(), -self.cents(lowest, highest), merchant, category, merchant=merchant)
        for merchant, category, cents, day in subscriptions:
            for when in monthly(day):
                self.post(key, when, -cents, merchant, category, merchant=merchant)

    def add_payee(self, name: str, address: str, nickname: str = "") -> Stored:
        payee = {"id": self.new_id("payee"), "name": name, "account_number": self.digits(10), "address": address}
        self.payees.append(payee | ({"nickname": nickname} if nickname else {}))
        return payee

    def pay(self, source: str, when: datetime, cents: int, payee: Stored, memo: str) -> None:
        self.post(source, when, -cents, f"Payment to {payee['name']}", "Bills", reference=memo)
        self._made["payment"].append(self._movement("payment", source, when, cents, memo) | _to_payee(payee))

    def move(self, source: str, when: datetime, cents: int, target: str, memo: str) -> None:
        self.post(source, when, -cents, f"Transfer to {self._accounts[target]['nickname']}", OWN, reference=memo)
        self.post(target, when, cents, f"Transfer from {self._accounts[source]['nickname']}", OWN, reference=memo)
        self._made["transfer"].append(self._movement("transfer", source, when, cents, memo) | _to_account(target))

    def every_month(self, source: str, day: int, cents: int, to: Stored | str, memo: str) -> None:
        """A standing order to a payee or an account: those that have been made, and the next."""
        for when in (past := list(monthly(day))):
            if isinstance(to, str):
                self.move(source, when, cents, to, memo)
            else:
                self.pay(source, when, cents, to, memo)
        kind, status = ("transfer", "pending") if isinstance(to, str) else ("payment", "active")
        following = months_on(past[-1].date(), 1, day).isoformat()
        plan = {"date": following, "scheduled_date": following, "next_date": following, "is_automatic": True}
        plan |= {
            "status": status,
            "frequency": "monthly",
            **(_to_account(to) if isinstance(to, str) else _to_payee(to)),
        }
        self._scheduled[kind].append(self._movement(kind, source, past[-1], cents, memo) | plan)

    def _movement(self, kind: str, source: str, when: datetime, cents: int, memo: str) -> Stored:
        stored = {"id": self.new_id(kind), "from_account_id": source, "amount": dollars(cents), "date": stamp(when)}
        number = ("PMT" if kind == "payment" else "TXF") + self.digits(9)
        return {**stored, "status": "completed", "frequency": "once", "memo": memo, "reference_number": number}

    def document(self) -> Stored:
        """Ask once, when everything has been written."""
        cards = [self._card(key) for key in self._payers]
        payments, transfers = (sorted(self._made[kind], key=lambda one: one["date"]) for kind in self._made)
        return {
            "accounts": [self._account(key) for key in self._floors],
            "credit_cards": cards,
            "loans": self.loans,
            "bill_pay": {
                "payees": self.payees,
                "scheduled_payments": self._scheduled["payment"],
                "payment_history": payments,
            },
            "transfers": {"history": transfers, "scheduled": self._scheduled["transfer"]},
            "mobile_deposits": [],
            "disputes": [],
            "checks": self.checks,
        }

    def _in_order(self, key: str) -> list[Line]:
        return sorted(self._lines[key], key=lambda line: line.when)

    def _account(self, key: str) -> Stored:
        lines, sums = self._in_order(key), [0]
        for line in lines:
            sums.append(sums[-1] + line.cents)
        opening = self._floors[key] - min(sums)
        for line, total in zip(lines, sums[1:], strict=True):
            line.stored["running_balance"] = dollars(opening + total)
        balances = dict.fromkeys(["current_balance", "available_balance"], dollars(opening + sums[-1]))
        history = {"transactions": [line.stored for line in reversed(lines)], "statements": []}
        return self._accounts[key] | balances | history

    def _card(self, key: str) -> Stored:
        card, payer = self._accounts[key], self._payers[key]
        for when in monthly(10, min((line.when for line in self._lines[key]), default=SEED_TIME)):
            first = when.replace(day=1, hour=0)
            if (due := -sum(line.cents for line in self._lines[key] if line.when < first)) <= 0:
                continue
            self.post(key, when, due, f"Payment from {self._accounts[payer]['nickname']}", OWN)
            if when > START:
                self.post(payer, when, -due, f"Payment to {card['nickname']} …{card['card_number']}", OWN)
                paid = {"credit_card_id": key, "card_number": card["card_number"]}
                self._made["payment"].append(self._movement("payment", payer, when, due, "") | paid)
        owed = -sum(line.cents for line in self._lines[key])
        return card | {
            "current_balance": dollars(owed),
            "available_credit": dollars(100 * card["credit_limit"] - owed),
            "payment_due_date": TODAY.replace(day=10).isoformat(),
            "minimum_payment": dollars(max(min(owed, 3500), 0)),
            "transactions": [line.stored for line in reversed(self._in_order(key))],
            "statements": [],
        }


def _to_payee(payee: Stored) -> Stored:
    return {"payee_id": payee["id"], "payee_name": payee["name"]}


def _to_account(key: str) -> Stored:
    return {"type": "internal", "to_account_id": key}
