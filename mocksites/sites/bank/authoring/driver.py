"""`desk.bank`: what a person does at Northmere, as Playwright steps."""

from __future__ import annotations

import re
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from mocksites.sites.bank.authoring.handles import Account, Holding, Loan, Payee, Scheduled, Transaction, money
from mocksites.sites.bank.wording import FORMATS, REASONS
from mocksites.tasks import Driver

if TYPE_CHECKING:
    from playwright.sync_api import Locator

_FILTERS = {"since": "From", "until": "To", "least": "Min amount", "most": "Max amount"}


class BankDriver(Driver):
    """A step that needs a code fetches it from the mailbox, in a tab of its own."""

    def go(self, section: str, tab: str = "") -> str:
        """Open a part of the main menu, and perhaps one of its tabs. Gives the page's text."""
        self.click(self.page.get_by_role("navigation", name="Main").get_by_role("link", name=section, exact=True))
        if tab:
            self.follow(tab)
        return self.page.get_by_role("main").inner_text()

    def follow(self, link: str) -> None:
        self.click(self.page.get_by_role("main").get_by_role("link", name=link, exact=True).first)

    def open(self, thing: Account | Loan | Holding | Transaction) -> str:
        """Open its page, and give the text."""
        if isinstance(thing, Transaction):
            self.search(thing.account, money(abs(thing.cents)))
        elif isinstance(thing, Holding):
            self.go("Investments")
        else:
            self.go("Accounts")
        self.click(self._link(f"/{thing.symbol if isinstance(thing, Holding) else thing.id}"))
        return self.page.get_by_role("main").inner_text()

    def search(
        self, account: Account | None, words: str = "", *, category: str = "", direction: str = "", **ranges: date | int
    ) -> list[str]:
        """Narrow an account's transactions, or everybody's, and give the rows on the first page.

        `ranges` are the days `since` and `until`, and the cents `least` and `most`. `direction` is `in` or `out`.
        """
        if account:
            self.open(account)
        else:
            self.go("Transactions")
        form = self.page.get_by_role("search", name="Search transactions")
        for label, value in {"Category": category, "Direction": direction}.items():
            if value:
                with self.page.expect_navigation():
                    form.get_by_label(label).select_option(value)
        form.get_by_role("searchbox").fill(words)
        for name, end in ranges.items():
            form.get_by_label(_FILTERS[name], exact=True).fill(money(end) if isinstance(end, int) else str(end))
        self.click(form.get_by_role("button", name="Search"))
        return self.page.get_by_role("row").all_inner_texts()[1:]

    def export(self, kind: str = "csv") -> Path:
        """Download what the last search found, as `csv` or `xlsx`."""
        return self.agent.download(
            self.page.get_by_role("link", name="Export CSV" if kind == "csv" else "Export Excel")
        )

    def statement(self, account: Account, month: date) -> Path:
        self.go("Statements", f"{account.name} …{account.last4}")
        name = f"Download PDF for {FORMATS.day(month, 'MMMM y')}"
        return self.agent.download(self.page.get_by_role("link", name=name))

    def pay(
        self,
        to: Payee | Account | Loan | None,
        cents: int,
        source: Account,
        memo: str = "",
        day: date | None = None,
        frequency: str = "once",
    ) -> str | None:
        """Pay now or on `day`. None is the payee who has just been added. Gives a receipt's confirmation number."""
        if isinstance(to, Loan):
            self.open(to)
        elif to:
            self.go("Cards" if isinstance(to, Account) else "Pay & transfer")
            self.click(self._link(f"/{to.id}/pay"))
        return self._send("Send payment", source, cents, memo, day, frequency)

    def transfer(
        self,
        source: Account,
        target: Account,
        cents: int,
        memo: str = "",
        day: date | None = None,
        frequency: str = "once",
    ) -> str | None:
        self.go("Pay & transfer", "Between my accounts")
        self._field("To").select_option(target.id)
        return self._send("Send transfer", source, cents, memo, day, frequency)

    def send_out(self, source: Account, name: str, routing: str, number: str, cents: int, memo: str = "") -> str | None:
        """Transfer money to a checking account at another bank."""
        self.go("Pay & transfer", "To another bank")
        for label, text in {"Recipient’s name": name, "Routing number": routing, "Account number": number}.items():
            self._field(label).fill(text)
        return self._send("Send transfer", source, cents, memo, None, "once")

    def confirmations(self, words: str) -> list[str]:
        """The confirmation numbers of the payments and transfers that a search for `words` finds, newest first."""
        self.go("Pay & transfer", "Activity")
        self.page.get_by_role("searchbox", name="Search activity").fill(words)
        self._press("Search")
        return self._numbers()

    def add_payee(self, name: str, number: str, address: str = "") -> None:
        self.go("Pay & transfer", "Add a payee")
        for label, text in {"Name": name, "Account number": number, "Address": address}.items():
            self._field(label).fill(text)
        self._submit("Save payee")

    def change(self, item: Scheduled, cents: int | None = None, day: date | None = None) -> None:
        self.click(self._row(item).get_by_role("link", name="Edit"))
        if cents:
            self._field("Amount").fill(money(cents))
        if day:
            self._field("Next on").fill(day.isoformat())
        self._submit("Save changes")

    def stop(self, item: Scheduled) -> None:
        self._row(item).get_by_role("button", name="Stop").click()
        self.click(self.page.get_by_role("button", name="Confirm"))

    def freeze(self, card: Account, frozen: bool = True) -> None:
        self.go("Cards")
        button = re.compile("^Freeze" if frozen else "^Unfreeze")
        self.click(self.page.locator(f"#card-{card.id}").get_by_role("button", name=button))

    def dispute(self, line: Transaction, reason: str, right_cents: int | None = None) -> None:
        self.open(line)
        self.follow("Dispute this charge")
        self.page.get_by_label(REASONS[reason]).check()
        if right_cents is not None:
            self._field("Correct amount").fill(money(right_cents))
        self._press("Open dispute")

    def deposit(self, account: Account, cents: int, front: Path, back: Path) -> None:
        self.go("Deposits")
        self._field("Deposit to").select_option(account.id)
        self._field("Amount").fill(money(cents))
        self.agent.upload(self._field("Front of the check"), front)
        self.agent.upload(self._field("Back of the check"), back)
        self._press("Deposit check")

    def trade(self, side: str, holding: Holding, shares: int) -> None:
        """Give an order to `buy` or `sell` in the brokerage account."""
        self.go("Investments")
        self.page.get_by_role("radio", name=side.capitalize()).check()
        self._field("Security").select_option(holding.symbol)
        self._field("Shares").fill(str(shares))
        self._press("Place order")

    def _send(
        self, button: str, source: Account, cents: int, memo: str, day: date | None, frequency: str
    ) -> str | None:
        self._field("From").select_option(source.id)
        self._field("Amount").fill(money(cents))
        if memo:
            self._field("Memo").fill(memo)
        if day:
            self._field("Send on").fill(day.isoformat())
        if frequency != "once":
            self._field("Repeat").select_option(frequency)
        self._submit(button)
        return self._numbers()[0] if self.page.get_by_role("region", name="Receipt").count() else None

    def _submit(self, button: str) -> None:
        self._press(button)
        if self._field("Security code").count():
            mailbox = self.agent.open("mail")
            newest = mailbox.get_by_role("listitem").filter(has_text="Your code is").first.inner_text()
            mailbox.close()
            self.page.bring_to_front()
            self._field("Security code").fill(re.findall(r"Your code is (\d+)", newest)[0])
            self._press(button)

    def _numbers(self) -> list[str]:
        return re.findall(r"(?:PMT|TXF)\d{9}", self.page.get_by_role("main").inner_text())

    def _row(self, item: Scheduled) -> Locator:
        self.go("Pay & transfer", "Scheduled")
        return self.page.locator(f"#{item.kind}-{item.id}")

    def _field(self, label: str) -> Locator:
        return self.page.get_by_label(re.compile(rf"^{re.escape(label)}( \(optional\))?$"))

    def _link(self, ending: str) -> Locator:
        return self.page.get_by_role("main").locator(f'a[href$="{ending}"]').first

    def _press(self, button: str) -> None:
        self.click(self.page.get_by_role("button", name=button, exact=True))
