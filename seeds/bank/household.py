"""One person's own money: accounts, a card, loans and investments, and three months of living."""

from datetime import timedelta
from decimal import Decimal

from mocksites.kit import SEED_TIME
from mocksites.seeds.bank.books import START, Books, Stored, monthly, written
from mocksites.seeds.company.chance import TODAY
from mocksites.sites.bank.accounts import OWN
from mocksites.sites.bank.loans import Loan, monthly_payment
from mocksites.sites.bank.portfolios import Holding, Portfolio
from mocksites.sites.bank.values import dollars, months_on, rounded, stamp

CHECKING, SAVINGS, CERTIFICATE, CARD = "acct_checking", "acct_savings", "acct_cd", "card_personal"
_EURO = Decimal("1.084")


def open_accounts(books: Books, last4: str, card: Stored) -> None:
    """`card` has its number, its holder's name and its expiry."""
    debit = {"account_number": last4, "debit_card_number": books.digits(4)}
    books.open_account(CHECKING, "checking", "Everyday Checking", books.cents(2100, 3400), **debit)
    books.open_account(SAVINGS, "savings", "Rainy Day Savings", books.cents(9000, 19_000), interest_rate=3.1)
    matures = months_on(TODAY, books.chance.randint(4, 9), 15).isoformat()
    held = 100_000 * books.chance.randint(6, 12)
    books.open_account(CERTIFICATE, "cd", "18-Month Certificate", held, interest_rate=4.05, maturity_date=matures)
    books.issue_card(CARD, "Vela Rewards", CHECKING, 24_000, interest_rate=19.9, **card)


def live(books: Books, employer: str, town: str, *, standing_orders: bool) -> None:
    habits, salary = written(), books.cents(4700, 5600)
    for when in monthly(25):
        books.post(CHECKING, when, salary, employer, "Income", reference=f"Salary for {when:%B}")
    for when in monthly(28):
        books.post(SAVINGS, when, books.cents(24, 46), "Interest paid", "Interest")
    landlord = books.add_payee("Linden Court Apartments", f"14 Linden Court, {town}", "Home rent")
    water = books.add_payee("Three Rivers Water", f"PO Box 410, {town}", "Home water")
    rent, saved = 2500 * books.chance.randint(58, 74), 5000 * books.chance.randint(5, 9)
    if standing_orders:
        books.every_month(CHECKING, 1, rent, landlord, "Rent")
        books.every_month(CHECKING, 26, saved, SAVINGS, "Monthly saving")
    else:
        for when in monthly(1):
            books.pay(CHECKING, when, rent, landlord, "Rent")
        for when in monthly(26):
            books.move(CHECKING, when, saved, SAVINGS, "Monthly saving")
    for when in monthly(12):
        books.pay(CHECKING, when, books.cents(38, 64), water, f"Water for {months_on(when.date(), -1):%B}")
    books.spend(CHECKING, habits["debit"])
    books.spend(CARD, habits["personal card"], habits["subscriptions"]["personal card"])
    _travel(books)
    _borrow(books, "auto", 1000 * books.chance.randint(16, 24), Decimal("4.5"), 60, day=8)
    _borrow(books, "personal", 1000 * books.chance.randint(7, 10), Decimal("7.5"), 48, day=19)


def _travel(books: Books) -> None:
    for merchant, category, town, country, lowest, highest in written()["abroad"]:
        euros = books.cents(lowest, highest)
        abroad = {"transaction_amount": dollars(-euros), "transaction_currency": "EUR", "billing_currency": "USD"}
        abroad |= {"merchant": merchant, "area_district": town, "country_region": country}
        books.post(CARD, START + timedelta(27, hours=12), -rounded(euros * _EURO), merchant, category, **abroad)


def _borrow(books: Books, kind: str, principal: int, rate: Decimal, term: int, day: int) -> None:
    start, payment = months_on(TODAY, -books.chance.randint(11, 20), day), monthly_payment(100 * principal, rate, term)
    stored: Stored = {"id": f"loan_{kind}", "type": kind, "loan_number": books.digits(10), "status": "active"}
    stored |= {"original_amount": principal, "current_balance": principal, "interest_rate": float(rate)}
    stored |= {"monthly_payment": dollars(payment), "due_date": months_on(start, 1).isoformat()}
    stored |= {"start_date": start.isoformat(), "maturity_date": months_on(start, term).isoformat()}
    loan, history = Loan(stored["id"], stored), []
    past = [one for one in loan.installments() if one.day < TODAY.isoformat()]
    for when in monthly(day):
        books.post(CHECKING, when, -payment, f"Payment to {loan.label}", OWN)
        history.append({"id": books.new_id("loanpay"), "date": stamp(when), "amount": dollars(payment)})
    standing = {"current_balance": dollars(past[-1].remaining), "due_date": TODAY.replace(day=day).isoformat()}
    books.loans.append(stored | standing | {"payment_schedule": [], "payment_history": history[::-1]})


def investments(books: Books) -> Stored:
    """The keys `quotes` and `investments`."""
    chance, months = books.chance, [f"{months_on(TODAY, back):%Y-%m}" for back in range(-12, 0)]
    quotes: dict[str, Stored] = {}
    for symbol, (name, usual) in written()["securities"].items():
        closes = [chance.randint(90 * usual, 110 * usual)]
        for _ in months:
            closes.append(closes[-1] * chance.randint(930, 1075) // 1000)
        quotes[symbol] = {"symbol": symbol, "name": name, "price": dollars(closes[-1])}
        quotes[symbol]["closes"] = dict(zip(months, map(dollars, closes), strict=False))
    funds, shares = list(quotes.values())[:2], list(quotes.values())[2:]
    retirement = _portfolio(books, funds, 40) | {"account_type": "roth_ira"}
    accounts = {"brokerage": _portfolio(books, [funds[0], *chance.sample(shares, 5)], 5), "retirement": [retirement]}
    return {"quotes": list(quotes.values()), "investments": accounts}


def _portfolio(books: Books, quotes: list[Stored], lot: int) -> Stored:
    """Each holding was bought at once, before the months that charts show, so no trade gives a chart's figure away."""
    holdings, trades = [], []
    for position, quote in enumerate(quotes):
        price, shares = round(100 * quote["price"]), lot * books.chance.randint(3, 14)
        cost = price * books.chance.randint(720, 1240) // 1000
        holdings.append(
            Holding(quote["symbol"], quote["name"], Decimal(shares), Decimal(cost), Decimal(price)).stored()
        )
        bought = {"id": books.new_id("trade"), "symbol": quote["symbol"], "type": "buy", "quantity": shares}
        when = SEED_TIME - timedelta(420 + 49 * position)
        trades.append(bought | {"price": dollars(cost), "total": dollars(cost * shares), "date": stamp(when)})
    stored = {"account_number": books.digits(8), "cash_balance": dollars(books.cents(900, 2600)), "holdings": holdings}
    return stored | {"total_value": dollars(Portfolio("", stored).value), "trades": trades}


def profile(first: str, last: str, email: str, phone: str, address: dict[str, str]) -> Stored:
    devices = {3: "Laptop, Chromium", 4: "Phone app", 10: "Laptop, Chromium"}
    place = f"{address['city']}, {address['state']}"
    logins = [
        {"date": stamp(SEED_TIME - timedelta(days)), "device": device, "location": place}
        for days, device in devices.items()
    ]
    return {
        "first_name": first,
        "last_name": last,
        "email": email,
        "phone": phone,
        "address": address,
        "communication_preferences": {"paperless": True, "email_notifications": True, "sms_notifications": False},
        "security": {"recent_logins": logins},
    }
