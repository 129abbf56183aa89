"""Monthly statements. Each is made from the account's lines when it is asked for, unless the state gives its file."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

from mocksites.kit import Attachment, Reader, Refusal
from mocksites.sites.bank.accounts import Account, customer_name, today
from mocksites.sites.bank.values import months_on, records_in, text_in
from mocksites.sites.bank.wording import ACCENT, BRAND, FORMATS

DISPUTE_DAYS = 60


@dataclass(frozen=True)
class Statement:
    """`key` is its month, as `2026-02`, unless it has only a given `file` whose period cannot be read."""

    account: Account
    key: str
    title: str
    file: Attachment | None = None

    @property
    def filename(self) -> str:
        return f"statement-{self.account.last4 or 'account'}-{self.key}.pdf"


def statements_of(world: Reader, account: Account) -> list[Statement]:
    """Newest first: those that the state lists, and one for each other month that is over and has a line."""
    months = {entry.day[:7] for entry in account.entries if "1900" < entry.day[:7] < today(world)[:7]}
    found = {month: Statement(account, month, _title(month)) for month in months}
    for number, given in enumerate(records_in(account.record, "statements"), start=1):
        period, file = text_in(given, "period"), Attachment({"name": "statement.pdf", "url": text_in(given, "url")})
        month, is_held = _month(period), file.content(world) is not None
        if month or is_held:
            key = month or f"file-{number}"
            found[key] = Statement(account, key, _title(month) if month else period or key, file if is_held else None)
    return sorted(found.values(), key=lambda statement: statement.key, reverse=True)


def find_statement(world: Reader, account: Account, key: str) -> Statement:
    if found := next((one for one in statements_of(world, account) if one.key == key), None):
        return found
    raise Refusal(f"{account.label} has no statement for that month.", status=404)


def _month(period: str) -> str:
    for text, pattern in ((period[:7], "%Y-%m"), (period, "%B %Y"), (period, "%b %Y"), (period, "%m/%Y")):
        try:
            month = datetime.strptime(text, pattern).replace(tzinfo=UTC)
        except ValueError:
            continue
        return f"{month:%Y-%m}" if 1900 <= month.year < 9000 else ""
    return ""


def _title(month: str) -> str:
    return FORMATS.day(f"{month}-01", "MMMM y")


def write_statement(world: Reader, statement: Statement) -> bytes:
    # Imported late, since it would add to every start.
    from mocksites.kit.pdf import Facts, Grid, Heading, write_pdf

    if statement.file and (content := statement.file.content(world)) is not None:
        return content
    account, first = statement.account, date.fromisoformat(f"{statement.key}-01")
    last, sign = months_on(first, 0, usual=31), -1 if account.is_card else 1
    posted = [entry for entry in reversed(account.entries) if not entry.is_pending and entry.day[:7] >= statement.key]
    entries = [entry for entry in posted if entry.day[:7] == statement.key]
    opening = balance = account.balance - sign * sum(entry.cents for entry in posted)
    rows = []
    for entry in entries:
        balance += sign * entry.cents
        words = " · ".join(filter(None, [entry.description, entry.reference, entry.original]))
        rows.append([FORMATS.day(entry.day, "MMM d"), words, FORMATS.cents(entry.cents), FORMATS.cents(balance)])
    owed = " owed" if account.is_card else ""
    summary = {
        "Account": account.label,
        "Holder": account.holder or customer_name(world),
        "Period": f"{FORMATS.day(first)} to {FORMATS.day(last)}",
        f"Opening balance{owed}": FORMATS.cents(opening),
        "Money in": FORMATS.cents(sum(entry.cents for entry in entries if entry.cents > 0)),
        "Money out": FORMATS.cents(-sum(entry.cents for entry in entries if entry.cents < 0)),
        f"Closing balance{owed}": FORMATS.cents(balance),
    }
    lines = Grid(["Date", "Description", "Amount", f"Balance{owed}"], rows, [2, 3]) if rows else "There were none."
    advice = f"Please check this statement. You can dispute a charge for {DISPUTE_DAYS} days from its date."
    blocks = Facts(summary), Heading("Transactions"), lines, advice
    return write_pdf(f"Statement for {statement.title}", blocks, issuer=BRAND, footer=account.label, accent=ACCENT)
