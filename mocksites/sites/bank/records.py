"""The types of the bank's records. Amounts are in dollars, except in a field called `cents`."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from mocksites.kit import about

Balance = Annotated[float, Meta(gt=-1e12, lt=1e12)]
Last4 = Annotated[str, about("The last four digits")]
Frequency = Literal["once", "weekly", "monthly"]
Reason = Literal["unrecognized", "duplicate", "wrong_amount", "not_received", "canceled"]


class Transaction(TypedDict, total=False):
    """A line of an account or a card, kept newest first."""

    id: str
    date: str
    post_date: str
    transaction_time: str
    description: str
    amount: Annotated[float, about("Written below zero for a debit, but read by `type` alone")]
    type: Literal["debit", "credit", "pending"]
    category: str
    running_balance: Annotated[float, about("Cards have none")]
    reference: Annotated[str, about("An order's or an invoice's number, or a payment's memo")]
    merchant: str
    merchant_name: str
    transaction_amount: Annotated[float, about("In the merchant's currency")]
    transaction_currency: str
    billing_amount: float
    billing_currency: str
    area_district: str
    country_region: str
    card_number: Last4


class Statement(TypedDict, total=False):
    period: str
    url: str


class Account(TypedDict, total=False):
    id: str
    type: Literal["checking", "savings", "cd", "money_market"]
    nickname: str
    holder: Annotated[str, about("Whose it is, if not the user's")]
    account_number: Last4
    routing_number: str
    current_balance: Balance | None
    available_balance: Balance | None
    currency: str
    interest_rate: Annotated[float, about("Per cent a year")]
    opened_date: str
    maturity_date: Annotated[str, about("No money moves in or out before this day")]
    status: Literal["active", "frozen", "closed"]
    debit_card_number: Last4
    card_frozen: bool
    transactions: list[Transaction]
    statements: list[Statement]


class CreditCard(TypedDict, total=False):
    id: str
    nickname: str
    holder: Annotated[str, about("Who pays it off, if not the user")]
    card_number: Last4
    cardholder_name: str
    expiration_date: Annotated[str, about("`MM/YY`")]
    current_balance: Annotated[Balance | None, about("What is owed")]
    available_credit: Balance | None
    credit_limit: float
    interest_rate: float
    payment_due_date: str
    minimum_payment: float
    status: Literal["active", "frozen", "closed"]
    card_frozen: bool
    transactions: list[Transaction]
    statements: list[Statement]


class PaidCheck(TypedDict, total=False):
    """What is written on a check that an account has paid. Pages show it only as a picture."""

    id: Annotated[str, about("Its transaction's")]
    number: int
    date: str
    payee: str
    amount: float
    memo: str


class Installment(TypedDict, total=False):
    date: str
    amount: float
    principal: float
    interest: float
    remaining_balance: float
    status: str


class Repayment(TypedDict, total=False):
    id: str
    date: str
    amount: float


class Loan(TypedDict, total=False):
    id: str
    type: Literal["auto", "mortgage", "personal"]
    loan_number: str
    original_amount: float
    current_balance: Balance | None
    interest_rate: Annotated[float, about("Per cent a year")]
    monthly_payment: float
    due_date: str
    start_date: str
    maturity_date: str
    status: Literal["active", "in_application", "paid_off"]
    payment_schedule: Annotated[list[Installment], about("If it is empty, pages work it out")]
    payment_history: list[Repayment]


class Holding(TypedDict, total=False):
    symbol: str
    name: str
    quantity: float
    average_cost: float
    current_price: float
    current_value: float
    gain_loss: float
    gain_loss_percent: float


class Trade(TypedDict, total=False):
    id: str
    symbol: str
    type: Literal["buy", "sell"]
    quantity: float
    price: float
    total: float
    date: str


class MadeTrade(Trade, total=False):
    """A trade that was made in this world."""

    portfolio: Annotated[str, about("`brokerage`, or a retirement account's `account_type`")]


class Portfolio(TypedDict, total=False):
    account_type: Annotated[str, about("Retirement accounts are known by it")]
    account_number: str
    cash_balance: Balance | None
    total_value: float
    holdings: list[Holding]
    trades: list[Trade]


class Quote(TypedDict, total=False):
    """A security that can be bought."""

    symbol: str
    name: str
    price: float
    closes: Annotated[dict[str, float], about("By month, as `2026-02`. Pages show them only as a picture.")]


class Payee(TypedDict, total=False):
    id: str
    name: str
    account_number: str
    address: str
    nickname: str


class ExternalAccount(TypedDict, total=False):
    name: str
    account_number: Last4
    routing_number: str
    account_type: str


class _Movement(TypedDict, total=False):
    id: str
    from_account_id: str
    amount: float
    date: str
    status: Annotated[
        Literal["completed", "pending", "active", "failed"],
        about("A transfer that waits is `pending`, and a payment `active`"),
    ]
    frequency: Frequency
    memo: str
    reference_number: str
    scheduled_date: Annotated[str, about("The day that a schedule counts from")]
    next_date: str
    is_automatic: Annotated[bool, about("Only then does a scheduled one run")]
    scheduled_id: Annotated[str, about("The schedule that it came of")]


class Transfer(_Movement, total=False):
    type: Literal["internal", "external"]
    to_account_id: str
    external_account: ExternalAccount


class Payment(_Movement, total=False):
    """Money for a payee, a credit card or a loan."""

    from_account_name: str
    payee_id: str
    payee_name: str
    credit_card_id: str
    card_number: Last4
    loan_id: str


class InCents(TypedDict):
    cents: Annotated[int, about("`amount`, in whole cents")]


class MadePayment(Payment, InCents):
    """A payment whose money has left, in this world."""


class Deposit(TypedDict, total=False):
    id: str
    account_id: str
    amount: float
    front_image: Annotated[str, about("The file's name")]
    back_image: str
    front_digest: Annotated[str, about("By which the same check is known again")]
    back_digest: str
    date: str
    status: Literal["completed"]
    reference_number: str


class Dispute(TypedDict, total=False):
    id: str
    account_id: str
    transaction_id: str
    reason: Reason
    amount: Annotated[float, about("What is asked back")]
    details: str
    date: str
    status: Literal["open", "withdrawn", "upheld", "denied"]
    reference_number: str


class Address(TypedDict, total=False):
    street: str
    city: str
    state: str
    zip: str


class Preferences(TypedDict, total=False):
    paperless: bool
    email_notifications: bool
    sms_notifications: bool


class Login(TypedDict, total=False):
    date: str
    device: str
    location: str


class Security(TypedDict, total=False):
    recent_logins: list[Login]


class Profile(TypedDict, total=False):
    first_name: str
    last_name: str
    email: str
    phone: str
    address: Address
    communication_preferences: Preferences
    security: Security


class CodeRules(TypedDict, total=False):
    """Without this record, no code is ever asked for."""

    large_amount: Annotated[float, about("A bill payment of this much or more needs a code")]


class Timetable(TypedDict, total=False):
    is_waiting: Annotated[bool, about("The scheduled items that came with the state are not yet on the clock")]


class Code(TypedDict):
    """A code that has been mailed and not yet used."""

    id: Annotated[str, about("What it allows, in the mail's words")]
    code: str
    expires_at: str


class ConnectedCard(TypedDict):
    """A credit card that other sites can charge."""

    last4: str
    card_id: str


class ConnectedAccount(TypedDict):
    """An account that other sites can pay into by its number, and out of by its holder."""

    number: str
    holder: str
    account_id: str
