"""The checks of `story.bank` that the agent has looked at something."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date

from mocksites.kit import Record
from mocksites.sites.bank.authoring.handles import TODAY, Account, Holding, Payee, Transaction, money
from mocksites.sites.bank.authoring.setting import Setting
from mocksites.tasks import finding

_SIZES = (25, 100)
_COUNTED = ("from", "direction")


def _not_given(name: str) -> Record:
    return {"not": {name: {"matches": "."}}}


def _direction(line: Transaction) -> str:
    return "in" if line.cents > 0 else "out"


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _search_for(words: str, lines: Sequence[Transaction]) -> Record:
    """By the lines' words, references or amounts. With no line to go by, any number may be the one."""
    amounts = [money(abs(line.cents)) for line in lines]
    further = [*amounts, *(one.replace(",", "") for one in amounts), *(line.reference for line in lines)]
    return finding(words, *further, operators=[] if lines else [r"\d++"])


def _above(days: Sequence[date], day: date) -> tuple[int, int]:
    """How many rows of a list, newest first, come before the first and the last of that day."""
    later = sum(one > day for one in days)
    return later, later + max(days.count(day) - 1, 0)


class Looks(Setting):
    def opened(self, line: Transaction) -> Record:
        """Check that the agent opened a transaction's own page, which is where a check's picture is."""
        return self.visited(f"^/accounts/{line.account.id}/transactions/{line.id}/?$")

    def saw_lines(self, account: Account, words: str, payee: Payee | None = None, since: date = TODAY) -> Record:
        """Check that the agent read a page or file with this account's lines, or with the memos of what `payee` got.

        The lines are those that `words` describe. A list's search and filters must let them through, and its dates and
        page, like a statement's month, must take in the day `since`. Unless that is given, it is the newest line's.
        The list of payees does not count, since the menu leads through it to what is scheduled.
        """
        described = [line for line in self.transactions(account) if _words(line.description) <= _words(words)]
        day = described[0].day if described and since == TODAY else since
        lines = [line for line in described if line.day >= day] or described
        pages = ["/api/vaultbank/dashboard", f"/statements/{account.id}/{day:%Y-%m}"]
        pages += [f"/accounts/{account.id}/transactions/{line.id}" for line in lines if line.day == day]
        ways = [self.visited(f"^({'|'.join(pages)})"), *self._saw_listed(account, words, lines, day)]
        return {"any": [*ways, *(self._saw_paid(payee, f"{words} {account}", lines, day) if payee else [])]}

    def _saw_listed(self, account: Account, words: str, lines: Sequence[Transaction], day: date) -> list[Record]:
        filters: dict[str, Record | str] = {"q": _search_for(words, lines)}
        ranges: dict[tuple[str, str], Sequence[str | float]] = {("from", "to"): [day.isoformat()]}
        directions = sorted(set(map(_direction, lines))) or ["in", "out"]
        filters["direction"] = {"one_of": directions}
        if lines:
            filters["category"] = {"one_of": sorted({line.category for line in lines})}
            ranges["min", "max"] = [abs(line.cents) / 100 for line in lines]
        held = [self._account(one["id"]) for one in (*self._data["accounts"], *self._data["credit_cards"])]
        own, among_all = f"/accounts/{account.id}", {**filters, "account": account.id}

        def paged(accounts: Sequence[Account]) -> Record:
            # A direction takes off few rows, so the page is worked out both with it and without.
            rows = [line for one in accounts for line in self.transactions(one)]
            lists = [(_not_given("direction"), rows)]
            lists += [({"direction": way}, [one for one in rows if _direction(one) == way]) for way in directions]
            queries = []
            for chosen, found in lists:
                above = _above([one.day for one in found], day)
                query = self._showing(filters, ranges, above=above, total=len(found), sizes=_SIZES, counted=_COUNTED)
                queries.append({"all_of": [chosen, query]})
            return {"one_of": queries}

        return [
            self.visited(rf"^{own}/transactions\.", self._showing(filters, ranges)),
            self.visited(r"^/transactions\.", self._showing(among_all, ranges)),
            self.visited(f"^{own}$", paged([account])),
            self.visited("^/transactions$", {**paged([account]), "account": account.id}),
            self.visited("^/transactions$", {**paged(held), **_not_given("account")}),
        ]

    def _saw_paid(self, payee: Payee, words: str, lines: Sequence[Transaction], day: date) -> list[Record]:
        added = [step["record"] for step in self._steps("put_record") if step["table"] == "payment_history"]
        made = [*self._data["bill_pay"]["payment_history"], *self._data["transfers"]["history"], *added]
        made = [one for one in made if one["status"] == "completed"]
        theirs = [one for one in made if one.get("payee_id") == payee.id and one["date"] >= day.isoformat()]
        pages = [f"/payees/{payee.id}/pay", *(f"/activity/payment/{one['id']}" for one in theirs)]
        above = _above([date.fromisoformat(one["date"][:10]) for one in made], day)
        query = self._showing({"q": _search_for(words, lines), "kind": "payment"}, above=above, total=len(made))
        return [self.visited(f"^({'|'.join(pages)})$"), self.visited("^/activity$", query)]

    def saw_chart(self, holding: Holding) -> Record:
        return self.visited(f"^/markets/{holding.symbol}/?$")
