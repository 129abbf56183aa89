"""Loans, and what is still to be paid on them."""

from dataclasses import dataclass
from datetime import date
from decimal import ROUND_CEILING, Decimal
from typing import NamedTuple

from mocksites.kit import Reader, Record
from mocksites.sites.bank.state import LOANS
from mocksites.sites.bank.values import cents_in, day_in, months_on, number_in, records_in, rounded, text_in
from mocksites.sites.bank.wording import LOAN_TYPES

RATES = {"auto": Decimal("4.5"), "mortgage": Decimal("6.25"), "personal": Decimal("7.5")}
LONGEST_TERM = 360


class Installment(NamedTuple):
    day: str
    cents: int
    principal: int
    interest: int
    remaining: int


def monthly_payment(cents: int, rate: Decimal, months: int) -> int:
    """Rounded up, so that the loan ends within its term."""
    monthly = rate / 1200
    return int((cents * monthly / (1 - (1 + monthly) ** -months)).to_integral_value(ROUND_CEILING))


@dataclass(frozen=True)
class Loan:
    key: str
    record: Record

    @property
    def name(self) -> str:
        return LOAN_TYPES.get(text_in(self.record, "type"), "Loan")

    @property
    def label(self) -> str:
        return f"{self.name} …{last4}" if (last4 := text_in(self.record, "loan_number")[-4:]) else self.name

    @property
    def balance(self) -> int:
        return cents_in(self.record, "current_balance")

    @property
    def rate(self) -> Decimal:
        return number_in(self.record, "interest_rate")

    @property
    def status(self) -> str:
        return text_in(self.record, "status") or "active"

    @property
    def can_be_paid(self) -> bool:
        return self.status not in ("in_application", "paid_off", "closed")

    def installments(self) -> list[Installment]:
        """Those that the state gives, or else those that would clear the balance."""
        amounts = ("amount", "principal", "interest", "remaining_balance")
        if given := records_in(self.record, "payment_schedule"):
            return [Installment(day_in(one, "date"), *(cents_in(one, name) for name in amounts)) for one in given]
        owed, usual = self.balance, cents_in(self.record, "monthly_payment")
        first = day_in(self.record, "due_date")
        found: list[Installment] = []
        while owed > 0 and "" < first < "9000" and len(found) < LONGEST_TERM:
            interest = rounded(owed * self.rate / 1200)
            if (principal := min(usual - interest, owed)) <= 0:
                break
            owed -= principal
            day = months_on(date.fromisoformat(first), len(found))
            found.append(Installment(day.isoformat(), principal + interest, principal, interest, owed))
        return found


def all_loans(world: Reader) -> list[Loan]:
    return [Loan(key, record) for key, record in world[LOANS].items()]


def find_loan(world: Reader, key: str) -> Loan:
    return Loan(key, world[LOANS].require(key, "There is no such loan."))
