"""Applying for a loan."""

from typing import Annotated

from mocksites.kit import Writer, action, between, one_of
from mocksites.sites.bank.loans import LONGEST_TERM, RATES, monthly_payment
from mocksites.sites.bank.records import Loan
from mocksites.sites.bank.state import LOANS
from mocksites.sites.bank.values import Amount, dollars, months_on
from mocksites.sites.bank.wording import LOAN_TYPES


@action(irreversible=True)
def apply_for_loan(
    world: Writer,
    kind: Annotated[str, one_of(LOAN_TYPES, "Choose a kind of loan.")],
    cents: Amount,
    months: Annotated[int, between(12, LONGEST_TERM)],
) -> Loan:
    """Add a loan that is `in_application`. No money moves."""
    start = world.now.date()
    world.note("Bank: loan applied for")
    return world[LOANS].add(
        {
            "id": f"loan_{world.new_id(10)}",
            "type": kind,
            "loan_number": str(world.random().randrange(10**9, 10**10)),
            "original_amount": dollars(cents),
            "current_balance": dollars(cents),
            "interest_rate": float(RATES[kind]),
            "monthly_payment": dollars(monthly_payment(cents, RATES[kind], months)),
            "due_date": months_on(start, 1).isoformat(),
            "start_date": start.isoformat(),
            "maturity_date": months_on(start, months).isoformat(),
            "status": "in_application",
            "payment_schedule": [],
            "payment_history": [],
        }
    )
