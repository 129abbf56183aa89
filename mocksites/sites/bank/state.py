"""The bank's tables, where OSWorld's documents have them. Of a given state, only the balances are checked."""

from mocksites.kit import Record, Single, Table
from mocksites.sites.bank import records
from mocksites.sites.bank.values import cents_in


def _in_cents(record: Record) -> records.InCents:
    return {"cents": cents_in(record)}


# Balances and lines follow from a transfer, a payment, a trade or a deposit, which is judged in their place.
ACCOUNTS = Table(
    "accounts",
    record=records.Account,
    checked=["current_balance", "available_balance"],
    harmless=["current_balance", "available_balance", "transactions"],
)
CARDS = Table(
    "credit_cards",
    record=records.CreditCard,
    checked=["current_balance", "available_credit"],
    harmless=["current_balance", "available_credit", "minimum_payment", "transactions"],
)
LOANS = Table(
    "loans", record=records.Loan, checked=["current_balance"], harmless=["current_balance", "payment_history", "status"]
)
BROKERAGE = Single(
    "brokerage", record=records.Portfolio, checked=["cash_balance"], path="investments.brokerage", harmless=True
)
RETIREMENT = Table(
    "retirement",
    record=records.Portfolio,
    checked=["cash_balance"],
    path="investments.retirement",
    key="account_type",
    harmless=True,
)
QUOTES = Table("quotes", record=records.Quote, checked=False, key="symbol")
CHECKS = Table("checks", record=records.PaidCheck, checked=False)
PAYEES = Table("payees", record=records.Payee, checked=False, path="bill_pay.payees")
# It also holds a copy of each scheduled bill, so the derived table `payments` is judged in its place.
PAYMENT_HISTORY = Table(
    "payment_history", record=records.Payment, checked=False, path="bill_pay.payment_history", harmless=True
)
SCHEDULED_PAYMENTS = Table(
    "scheduled_payments",
    record=records.Payment,
    checked=False,
    path="bill_pay.scheduled_payments",
    harmless=["date", "scheduled_date", "is_automatic", "from_account_name"],
    computed=_in_cents,
)
TRANSFERS = Table("transfers", record=records.Transfer, checked=False, path="transfers.history", computed=_in_cents)
SCHEDULED_TRANSFERS = Table(
    "scheduled_transfers",
    record=records.Transfer,
    checked=False,
    path="transfers.scheduled",
    harmless=["date", "scheduled_date", "is_automatic"],
    computed=_in_cents,
)
DEPOSITS = Table("mobile_deposits", record=records.Deposit, checked=False, computed=_in_cents)
DISPUTES = Table("disputes", record=records.Dispute, checked=False, computed=_in_cents)
PROFILE = Single("user_profile", record=records.Profile, checked=False)
CODE_RULES = Single("code_rules", record=records.CodeRules)
TIMETABLE = Single("timetable", record=records.Timetable, harmless=True)
CODES = Table("codes", record=records.Code, hidden=True, harmless=True)
CONNECTED_CARDS = Table("connected_cards", record=records.ConnectedCard, key="last4", hidden=True)
CONNECTED_ACCOUNTS = Table("connected_accounts", record=records.ConnectedAccount, key="number", hidden=True)
