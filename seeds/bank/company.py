"""The `company` seed: the firm's accounts, which the user may work, beside the user's own."""

from datetime import timedelta

from mocksites.kit import SEED_TIME, Seeded
from mocksites.seeds.bank import household
from mocksites.seeds.bank.books import START, Books, Stored, monthly, written
from mocksites.seeds.company import Company, company
from mocksites.seeds.company.entities import Card
from mocksites.sites.bank.values import dollars

OPERATING, RESERVE, CARD = "acct_operating", "acct_reserve", "card_company"
_LARGE_DOLLARS = 5000


def seed(variant: int) -> Seeded:
    """Every line of the firm's ledger is here, among wages, rent and the rest of three months' business."""
    firm, books = company(variant), Books(variant)
    user, home, (own_card, firms_card, *_) = firm.user, firm.home, firm.cards
    number = books.digits(10)
    held = {"holder": firm.name, "account_number": number[-4:], "debit_card_number": books.digits(4)}
    books.open_account(OPERATING, "checking", "Operating", books.cents(58_000, 84_000), **held)
    floor = books.cents(120_000, 210_000)
    books.open_account(RESERVE, "money_market", "Reserve", floor, holder=firm.name, interest_rate=3.6)
    printed = _printed(firms_card, user.name)
    books.issue_card(CARD, "Monarch Business", OPERATING, 60_000, holder=firm.name, interest_rate=17.4, **printed)
    household.open_accounts(books, firm.bank_account[-4:], _printed(own_card, user.name))
    payees = {one.name: books.add_payee(one.name, str(one.address), one.business) for one in firm.suppliers}
    _copy_ledger(books, firm, payees)
    _trade(books, firm, payees)
    household.live(books, firm.name, f"{home.city}, {home.state}", standing_orders=True)
    address = {"street": f"{home.street}, {home.unit}", "city": home.city, "state": home.state, "zip": home.zip}
    data = household.investments(books) | {
        "user_profile": household.profile(user.first, user.last, user.email, user.phone, address),
        "code_rules": {"large_amount": _LARGE_DOLLARS},
        "timetable": {"is_waiting": True},
    }
    hidden = {
        "connected_cards": [
            {"last4": own_card.last4, "card_id": household.CARD},
            {"last4": firms_card.last4, "card_id": CARD},
        ],
        "connected_accounts": [
            {"number": number, "holder": firm.name, "account_id": OPERATING},
            {"number": firm.bank_account, "holder": user.name, "account_id": household.CHECKING},
        ],
    }
    return Seeded(books.document() | data, hidden)


def _printed(card: Card, name: str) -> Stored:
    return {"card_number": card.last4, "cardholder_name": name, "expiration_date": f"{card.month:02}/{card.year % 100}"}


def _copy_ledger(books: Books, firm: Company, payees: dict[str, Stored]) -> None:
    for line in firm.ledger:
        when, party, cents, noted = line.time, line.counterparty, line.cents, {"reference": line.reference}
        card = CARD if line.account == firm.cards[1].last4 else household.CARD
        match line.kind:
            case "order":
                books.post(card, when, cents, party, "Shopping", merchant=party, **noted)
            case "refund":
                books.post(card, when, cents, f"{party} refund", "Refunds", merchant=party, **noted)
            case "bill":
                books.pay(OPERATING, when, -cents, payees[party], line.reference)
            case "invoice":
                books.post(OPERATING, when, cents, party, "Income", **noted)
            case "claim":
                books.post(OPERATING, when, cents, f"Payment to {party}", "Expenses", **noted)
                books.post(household.CHECKING, when, -cents, firm.name, "Income", **noted)


def _trade(books: Books, firm: Company, payees: dict[str, Stored]) -> None:
    """What the ledger leaves out."""
    chance, own = books.chance, written()["trades"][firm.trade]
    wages = 4100 * len(firm.staff)
    for when in monthly(25):
        books.post(OPERATING, when, -books.cents(wages, wages + 4000), "Payroll", "Wages", reference=f"{when:%B} wages")
    for week in range((SEED_TIME - START).days // 7):
        taken = books.cents(wages // 5, wages * 3 // 10)
        books.post(OPERATING, START + timedelta(7 * week + 3, hours=15), taken, own["receipts"], "Income")
    for when in monthly(28):
        books.post(OPERATING, when, -3500, "Account fee", "Fees")
        books.post(RESERVE, when, books.cents(380, 610), "Interest paid", "Interest")
    landlord, broker = (payees[firm.person(role).employer] for role in ("landlord", "broker"))
    books.every_month(OPERATING, 1, 5000 * chance.randint(72, 94), landlord, "Rent")
    books.every_month(OPERATING, 15, books.cents(780, 1340), broker, "Premium")
    books.every_month(OPERATING, 27, 50_000 * chance.randint(4, 9), RESERVE, "Set aside for tax")
    first = chance.randint(1100, 4800)
    for position, (payee, memo) in enumerate(chance.sample(own["checks"], len(own["checks"]))):
        when, cents = START + timedelta(7 + 14 * position + chance.randrange(5), hours=10), books.cents(180, 1900)
        line = books.post(OPERATING, when, -cents, f"Check {first + position}", "Checks")
        face = {"number": first + position, "payee": payee, "amount": dollars(cents), "memo": memo}
        books.checks.append({"id": line, "date": (when - timedelta(5)).date().isoformat(), **face})
    books.spend(CARD, [*written()["company card"], *own["card"]], written()["subscriptions"]["company card"])
