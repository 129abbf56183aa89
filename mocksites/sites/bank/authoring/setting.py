"""The half of `story.bank` that reads the company's seed and adds to it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from mocksites.kit import Record
from mocksites.sites.bank.authoring.handles import TODAY, Account, Holding, Loan, Payee, Scheduled, Transaction
from mocksites.sites.bank.values import cents_in, dollars, months_on
from mocksites.sites.bank.wording import LOAN_TYPES
from mocksites.tasks import Stage, seeded


class Setting(Stage):
    """`transactions`, `balance` and `upcoming` see the seed and what has been set up so far. The rest see the seed."""

    @property
    def _data(self) -> Record:
        return seeded(self.site, self.story.variant, "company").data

    def _stored(self, key: str) -> Record:
        held: list[Record] = [*self._data["accounts"], *self._data["credit_cards"]]
        return next(one for one in held if one["id"] == key)

    def _account(self, key: str) -> Account:
        stored = self._stored(key)
        last4, limit = stored.get("card_number") or stored["account_number"], cents_in(stored, "credit_limit")
        return Account(key, stored["nickname"], last4, "card_number" in stored, stored.get("interest_rate", 0), limit)

    def _steps(self, action: str) -> list[Record]:
        return [step["args"] for step in self.story.scenario["setup"] if step["action"] == f"{self.site}.{action}"]

    def _new_id(self, prefix: str) -> str:
        return f"{prefix}_{(self.story.new_id() + self.story.new_id())[:12]}"

    def _digits(self, count: int) -> str:
        return str(self.story.between(10 ** (count - 1), 10**count - 1))

    @property
    def operating(self) -> Account:
        return self._account("acct_operating")

    @property
    def reserve(self) -> Account:
        return self._account("acct_reserve")

    @property
    def checking(self) -> Account:
        return self._account("acct_checking")

    @property
    def savings(self) -> Account:
        return self._account("acct_savings")

    @property
    def certificate(self) -> Account:
        return self._account("acct_cd")

    @property
    def company_card(self) -> Account:
        return self._account("card_company")

    @property
    def personal_card(self) -> Account:
        return self._account("card_personal")

    @property
    def loans(self) -> list[Loan]:
        stored = self._data["loans"]
        return [
            Loan(one["id"], LOAN_TYPES[one["type"]], cents_in(one, "current_balance"), one["interest_rate"])
            for one in stored
        ]

    @property
    def holdings(self) -> list[Holding]:
        """Those of the brokerage account, whose first is an index fund."""
        prices = ("average_cost", "current_price")
        return [
            Holding(one["symbol"], one["name"], one["quantity"], *(cents_in(one, field) for field in prices))
            for one in self._data["investments"]["brokerage"]["holdings"]
        ]

    def payee(self, name: str) -> Payee:
        """Each of the company's suppliers is one."""
        for one in self._data["bill_pay"]["payees"]:
            if one["name"] == name:
                return Payee(one["id"], name, one["account_number"])
        raise LookupError(f"The bank has no payee called {name!r}.")

    def transactions(self, account: Account) -> list[Transaction]:
        """Newest first."""
        added = [
            {**step, **step["fields"], "date": step["day"] or TODAY.isoformat(), "amount": dollars(step["cents"])}
            for step in self._steps("put_transaction")
            if step["account_id"] == account.id
        ]
        found = [
            Transaction(
                one["id"],
                account,
                date.fromisoformat(one["date"]),
                cents_in(one),
                one["description"],
                one["category"],
                one.get("reference", ""),
            )
            for one in (*reversed(added), *self._stored(account.id)["transactions"])
        ]
        return sorted(found, key=lambda one: one.day, reverse=True)

    def balance(self, account: Account) -> int:
        """What an account holds, or what is owed on a card."""
        added = sum(step["cents"] for step in self._steps("put_transaction") if step["account_id"] == account.id)
        return cents_in(self._stored(account.id), "current_balance") + (-added if account.is_card else added)

    def upcoming(self, account: Account) -> list[Scheduled]:
        """What is scheduled to leave an account, soonest first."""
        added = [step["record"] for step in self._steps("put_record") if step["table"].startswith("scheduled")]
        stored = [*self._data["bill_pay"]["scheduled_payments"], *self._data["transfers"]["scheduled"], *added]
        found = [self._scheduled(one) for one in stored if one.get("from_account_id") == account.id]
        return sorted(found, key=lambda one: one.day)

    def _scheduled(self, one: Record) -> Scheduled:
        kind, to = ("payment", one["payee_id"]) if "payee_id" in one else ("transfer", one["to_account_id"])
        source, day = self._account(one["from_account_id"]), date.fromisoformat(one["next_date"])
        return Scheduled(one["id"], kind, source, to, cents_in(one), day, one["frequency"], one["memo"])

    def posts(
        self,
        account: Account,
        cents: int,
        description: str,
        day: date | None = None,
        category: str = "Other",
        **fields: Any,
    ) -> Transaction:
        """A line, dated now unless `day` is given. `fields` are stored ones, such as `reference`."""
        key, merchant = self._new_id("txn"), {"merchant": description} if account.is_card else {}
        line = {"cents": cents, "description": description, "category": category, "day": day and day.isoformat()}
        self.do("put_transaction", by=None, account_id=account.id, **line, fields={"id": key, **merchant, **fields})
        return Transaction(key, account, day or TODAY, cents, description, category, fields.get("reference", ""))

    def has_payee(self, name: str, number: str = "", **fields: str) -> Payee:
        payee = Payee(self._new_id("payee"), name, number or self._digits(10))
        stored = {"id": payee.id, "name": name, "account_number": payee.number, "address": "", **fields}
        self.do("put_record", table="payees", record=stored)
        return payee

    def has_paid(self, payee: Payee, cents: int, day: date, source: Account, memo: str = "") -> Transaction:
        """A past payment, with its line."""
        made = {"date": f"{day}T06:00:00", "status": "completed", "frequency": "once"}
        self.do("put_record", table="payment_history", record=self._payment(payee, cents, source, memo) | made)
        return self.posts(source, -cents, f"Payment to {payee}", day, "Bills", reference=memo)

    def has_scheduled(
        self, payee: Payee, cents: int, day: date, source: Account, memo: str = "", frequency: str = "once"
    ) -> Scheduled:
        """A payment that is made on its day."""
        days = dict.fromkeys(["date", "scheduled_date", "next_date"], day.isoformat())
        plan = {"status": "active", "frequency": frequency, "is_automatic": True}
        stored = self._payment(payee, cents, source, memo) | days | plan
        self.do("put_record", table="scheduled_payments", record=stored)
        return self._scheduled(stored)

    def _payment(self, payee: Payee, cents: int, source: Account, memo: str) -> dict[str, Any]:
        names = {"id": self._new_id("payment"), "reference_number": f"PMT{self._digits(9)}"}
        parties = {"from_account_id": source.id, "payee_id": payee.id, "payee_name": payee.name}
        return {**names, **parties, "amount": dollars(cents), "memo": memo}

    def has_paid_check(self, payee: str, cents: int, day: date, *, taken: int | None = None) -> Transaction:
        """The firm's next check, written for `cents`. `taken` is what left the account, if that was another amount."""
        earlier = [step for step in self._steps("put_record") if step["table"] == "checks"]
        number = max(one["number"] for one in self._data["checks"]) + len(earlier) + 1
        line = self.posts(self.operating, -(taken or cents), f"Check {number}", day, "Checks")
        dated = date.fromordinal(day.toordinal() - self.story.between(2, 5)).isoformat()
        face = {"id": line.id, "number": number, "date": dated, "payee": payee, "amount": dollars(cents), "memo": ""}
        self.do("put_record", table="checks", record=face)
        return line

    def has_loan(self, cents: int, rate: float) -> Loan:
        """A further personal loan, which has some ten months to run."""
        loan = Loan(self._new_id("loan")[:15], LOAN_TYPES["personal"], cents, rate)
        stored = {"id": loan.id, "type": "personal", "loan_number": self._digits(10), "status": "active"}
        amounts = {"current_balance": dollars(cents), "original_amount": cents // 50_000 * 1000 + 1000}
        terms = {"interest_rate": rate, "monthly_payment": dollars(cents // 9), "due_date": str(TODAY.replace(day=22))}
        self.do("put_record", table="loans", record={**stored, **amounts, **terms})
        return loan

    def set_rate(self, debt: Account | Loan, rate: float) -> None:
        """Give a credit card or a loan another rate of interest."""
        table = "loans" if isinstance(debt, Loan) else "credit_cards"
        self.do("put_record", table=table, record={"id": debt.id, "interest_rate": rate})

    def set_price(self, holding: Holding, cents: int, closes: Sequence[int] = ()) -> Mapping[date, int]:
        """Move a price. `closes` replace those of the chart, ending with February's, and come back by month."""
        months = {months_on(TODAY, back, 1): close for back, close in enumerate(closes, -len(closes))}
        history = {"closes": {f"{month:%Y-%m}": close for month, close in months.items()}} if closes else {}
        self.do("set_price", by=None, symbol=holding.symbol, cents=cents, **history)
        return months

    def freeze(self, card: Account, frozen: bool = True) -> None:
        self.do("freeze_card", card_id=card.id, frozen=frozen)
