"""Accounts and cards, and finding and exporting their transactions."""

from flask import Response, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import (
    Column,
    Day,
    Facet,
    Form,
    Listing,
    Money,
    Refusal,
    Sort,
    act,
    at_least,
    at_most,
    attempt,
    current_world,
    download,
    go,
    go_back,
    served_as,
    ticked,
)
from mocksites.sites.bank import pictures
from mocksites.sites.bank.accounts import Account, Entry, all_accounts, customer_name, find_account
from mocksites.sites.bank.actions import customer, disputes
from mocksites.sites.bank.state import CHECKS
from mocksites.sites.bank.values import cents_in, day_in, text_in
from mocksites.sites.bank.views.frame import blueprint, render_page

pages = blueprint("accounts")
_DIRECTIONS = {"in": "Money in", "out": "Money out"}


def _size(entry: Entry) -> int:
    return abs(entry.cents)


def _spellings(entry: Entry) -> list[str]:
    whole, part = divmod(abs(entry.cents), 100)
    return [f"${whole}.{part:02}", f"${whole:,}.{part:02}"]


def _transactions(only: Account | None = None) -> Listing[Entry]:
    accounts = [only] if only else all_accounts(current_world())
    labels = {one.key: one.label for one in accounts}
    return Listing(
        [entry for account in accounts for entry in account.entries],
        search=["description", "merchant", "reference", "category", _spellings],
        filters=[
            *([] if only else [Facet("account", "Account", lambda entry: entry.account.key, choices=labels)]),
            Facet("category", "Category"),
            Facet("direction", "Direction", lambda entry: "in" if entry.cents > 0 else "out", choices=_DIRECTIONS),
            at_least("from", "From", "day", Day),
            at_most("to", "To", "day", Day),
            at_least("min", "Min amount", _size, Money),
            at_most("max", "Max amount", _size, Money),
        ],
        sorts=[Sort("date", "Date", "day", descending=True)],
        columns=[
            Column("Date", "day", "day", sort="date"),
            Column("Description", "description", sort="description"),
            Column("Reference", "reference", shown=False),
            Column("Account", lambda entry: entry.account.label, shown=not only),
            Column("Category", "category"),
            Column("Amount", "cents", "money", sort="amount"),
            Column("Balance", "balance", "money", shown=bool(only and not only.is_card)),
            Column("Original amount", "original", shown=False),
            Column("Status", lambda entry: "Pending" if entry.is_pending else "Posted", shown=False),
        ],
        sizes=(25, 100),
        key=lambda entry: f"{entry.account.key}-{entry.key}",
    )


@pages.get("/transactions")
def transactions() -> str:
    return render_page("transactions", listing=_transactions())


@pages.get("/transactions.<any(csv, xlsx):kind>")
@pages.get("/accounts/<key>/transactions.<any(csv, xlsx):kind>")
@served_as("api")
def export(kind: str, key: str | None = None) -> Response:
    only = None if key is None else find_account(current_world(), key)
    return _transactions(only).export(f"transactions{f'-{only.last4}' if only and only.last4 else ''}.{kind}")


@pages.route("/accounts/<key>", methods=["GET", "POST"])
def account(key: str) -> ResponseReturnValue:
    found = find_account(current_world(), key)
    form = Form(customer.rename_account, {"nickname": found.name}, named="rename")
    if form.submit("The name has been changed.", account_id=key):
        return go(url_for(".account", key=key))
    return render_page("account", account=found, listing=_transactions(found), form=form)


@pages.get("/accounts/<key>/transactions/<line>")
def transaction(key: str, line: str) -> str:
    world = current_world()
    entry = find_account(world, key).entry(line)
    dispute, obstacle = disputes.dispute_of(world, entry), disputes.obstacle(world, entry)
    size = pictures.CHECK_SIZE if line in world[CHECKS] else None
    return render_page("transaction", entry=entry, dispute=dispute, obstacle=obstacle, check_size=size)


@pages.get("/accounts/<key>/transactions/<line>/check.png")
@served_as("asset")
def check(key: str, line: str) -> Response:
    world = current_world()
    drawer = find_account(world, key).entry(line).account.holder or customer_name(world)
    if (paid := world[CHECKS].get(line)) is None:
        raise Refusal("That transaction is no check.", status=404)
    payee, number, memo = (text_in(paid, field) for field in ("payee", "number", "memo"))
    picture = pictures.check_front(
        drawer, payee, abs(cents_in(paid)), day_in(paid, "date"), number, memo, customer_name(world)
    )
    return download("check.png", picture, inline=True)


@pages.get("/cards")
def cards() -> str:
    held = [one for one in all_accounts(current_world()) if one.has_card]
    return render_page("cards", cards=sorted(held, key=lambda one: not one.is_card))


@pages.post("/cards/<key>/freeze")
def freeze(key: str) -> ResponseReturnValue:
    last4, frozen = find_account(current_world(), key).card_last4, ticked("frozen")
    with attempt(f"The card{f' ending in {last4}' if last4 else ''} is {'frozen' if frozen else 'no longer frozen'}."):
        act(customer.freeze_card, key, frozen)
    return go_back(fallback=url_for(".cards"))
