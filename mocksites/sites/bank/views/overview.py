"""The front page, and charts of where the money goes."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from flask import request

from mocksites.kit import Reader, current_world
from mocksites.sites.bank.accounts import OWN, Account, Entry, all_accounts
from mocksites.sites.bank.loans import all_loans
from mocksites.sites.bank.movements import upcoming
from mocksites.sites.bank.portfolios import all_portfolios
from mocksites.sites.bank.values import months_on
from mocksites.sites.bank.views.frame import blueprint, render_page
from mocksites.sites.bank.wording import FORMATS

pages = blueprint("overview")
_MONTHS, _SLICES = 6, 7


@pages.get("/")
def home() -> str:
    world = current_world()
    groups: dict[str, list[Account]] = {}
    for account in all_accounts(world):
        groups.setdefault(account.holder or "Personal", []).append(account)
    others = {"loans": all_loans(world), "portfolios": all_portfolios(world)}
    return render_page("home", groups=groups, upcoming=upcoming(world), **others)


@pages.get("/spending")
def spending() -> str:
    world = current_world()
    accounts = all_accounts(world)
    chosen = next((one for one in accounts if one.key == request.args.get("account")), None)
    entries = [entry for one in ([chosen] if chosen else accounts) for entry in one.entries if entry.category != OWN]
    months = {f"{first:%Y-%m}": FORMATS.day(first, "MMM y") for first in _months(world, entries)}
    month = asked if (asked := request.args.get("month", "")) in months else list(months)[-2:][0]
    flows = {name: dict.fromkeys(months.values(), 0) for name in ("Money in", "Money out")}
    spent: Counter[str] = Counter()
    for entry in entries:
        if label := months.get(entry.day[:7]):
            flows["Money in" if entry.cents > 0 else "Money out"][label] += abs(entry.cents)
        if entry.day[:7] == month and entry.cents < 0:
            spent[entry.category] -= entry.cents
    slices = dict(spent.most_common(_SLICES if len(spent) <= _SLICES else _SLICES - 1))
    if rest := spent.total() - sum(slices.values()):
        slices["All the rest"] = rest
    labels = {one.key: one.label for one in accounts}
    return render_page("spending", labels=labels, chosen=chosen, months=months, month=month, flows=flows, slices=slices)


def _months(world: Reader, entries: Sequence[Entry]) -> list[date]:
    """The first days of the last months that have passed or begun, ending with the newest that has a line."""
    now = world.now.date()
    days = [day for entry in entries if entry.day and (day := date.fromisoformat(entry.day)).year > 1900 and day <= now]
    firsts = [months_on(max(days, default=now), -back, usual=1) for back in reversed(range(_MONTHS))]
    return [first for first in firsts if first >= min(days, default=now).replace(day=1)]
