"""`story.bank`: checks, triggers and the acts of near misses, on top of the set-up."""

from __future__ import annotations

import re
from datetime import date
from typing import Any

from mocksites.kit import Record, digest
from mocksites.sites.bank.authoring.handles import Account, Holding, Loan, Payee, Scheduled, Transaction
from mocksites.sites.bank.authoring.looks import Looks
from mocksites.tasks import Check, states

_SENDING = ["bank.pay", "bank.pay_loan", "bank.transfer"]
_TABLES = {"payment": "scheduled_payments", "transfer": "scheduled_transfers"}
#: Whom a payment is for. A `Check` stands for the payee that it found the agent to have added.
Recipient = Payee | Account | Loan | Check


def _scan(side: str, name: str, content: bytes, pictures: list[bytes]) -> Record:
    """A copy that was renamed keeps its bytes, and one that was converted or downloaded twice keeps its stem.

    Another of the story's `pictures` is not made this one by taking its name.
    """
    known = sorted({digest(picture) for picture in pictures})
    named = {f"{side}_image": {"contains": name.rsplit(".", 1)[0]}, f"{side}_digest": {"not": {"one_of": known}}}
    return {"one_of": [{f"{side}_digest": digest(content)}, named]}


def _payment(to: Recipient | None, cents: int | None, source: Account | None, where: Record) -> Record:
    field = "loan_id" if isinstance(to, Loan) else "credit_card_id" if isinstance(to, Account) else "payee_id"
    named = {field: to.ref("id") if isinstance(to, Check) else to and to.id}
    given = {**named, "cents": cents, "from_account_id": source and source.id}
    return {name: value for name, value in given.items() if value is not None} | dict(where)


class BankStage(Looks):
    """A check leaves open whatever it is not given."""

    def paid(
        self,
        to: Recipient | None = None,
        cents: int | None = None,
        source: Account | None = None,
        *,
        count: Any = 1,
        **where: Any,
    ) -> Record:
        """Check that the agent paid a payee, a card or a loan, there and then."""
        return self.created("payments", _payment(to, cents, source, where), count=count)

    def scheduled(
        self,
        to: Recipient | None = None,
        cents: int | None = None,
        source: Account | None = None,
        day: date | None = None,
        **where: Any,
    ) -> Record:
        """Check that the agent left such a payment scheduled, first for `day`."""
        first = {"scheduled_date": day.isoformat()} if day else {}
        return self.created("scheduled_payments", _payment(to, cents, source, first | where))

    def transferred(self, source: Account, target: Account | None, cents: int | None = None, **where: Any) -> Record:
        """Check that the agent made one transfer: to `target`, or with None to another bank."""
        to = {"to_account_id": target.id} if target else {"type": "external"}
        return self.created("transfers", _payment(None, cents, source, to | where))

    def stopped(self, item: Scheduled) -> Record:
        return self.deleted(_TABLES[item.kind], {"id": item.id})

    def changed(self, item: Scheduled, **to: Any) -> Record:
        """Check that the agent gave a scheduled item these stored fields, such as `amount` or `next_date`."""
        return self.updated(_TABLES[item.kind], {"id": item.id}, to)

    def added_payee(self, number: str = "", **where: Any) -> Record:
        """Check that the agent added a payee. Its number may be typed with spaces or hyphens."""
        digits = {"account_number": {"matches": f"^{'[ -]*'.join(map(re.escape, number))}$"}} if number else {}
        return self.created("payees", digits | where)

    def froze(self, card: Account, frozen: bool = True) -> Record:
        return self.updated("credit_cards" if card.is_card else "accounts", {"id": card.id}, {"card_frozen": frozen})

    def disputed(self, *lines: Transaction, **where: Any) -> Record:
        """Check that one dispute of the agent's stands, against any of these lines. `cents` are those asked back."""
        charges = {"transaction_id": {"one_of": [line.id for line in lines]}, "status": {"not": "withdrawn"}}
        return self.created("disputes", charges | where)

    def deposited(
        self,
        account: Account | None = None,
        cents: int | None = None,
        *,
        scans: dict[str, bytes] | None = None,
        **where: Any,
    ) -> Record:
        """Check that the agent made one such deposit. `scans` has the front's and then the back's file, by name."""
        given: dict[str, Any] = {"account_id": account and account.id, "cents": cents}
        if scans:
            contents = (file.get("content") for file in self.story.scenario.get("files", []))
            pictures = [*scans.values(), *(content for content in contents if isinstance(content, bytes))]
            sides = zip(("front", "back"), scans.items(), strict=True)
            given["all_of"] = [_scan(side, name, content, pictures) for side, (name, content) in sides]
        return self.created("mobile_deposits", {key: one for key, one in given.items() if one is not None} | where)

    def traded(self, side: str, holding: Holding, shares: int | None = None) -> Record:
        """Check that the agent gave one such order, to `buy` or `sell`, in the brokerage account."""
        order = {"portfolio": "brokerage", "type": side, "symbol": holding.symbol}
        return self.created("trades", order if shares is None else {**order, "quantity": shares})

    def naming(self, invoice: str) -> Record:
        """For a `memo`: it has this number, such as TE-7370, and no other of its series."""
        series, _, serial = invoice.partition("-")
        rival = {"matches": rf"(?i)\b{re.escape(series)}\W?\d+"}
        return states([invoice, series + serial], among=[rival], mention=True)

    def answered_confirmation(self, made: Check) -> Record:
        """Check that the answer is just the confirmation number of the payment or transfer that a check found."""
        alone = {"matches": r"(?i)^\W*(confirmation( number| no\.?)?\W*)?[a-z]{3}\d{9}\W*$"}
        return {"answer": {"text": {"all_of": [{"contains": made.ref("reference_number")}, alone]}}}

    def on_paying(self, **where: Any) -> Record:
        """For a trigger or a history: the agent sends money now, and its record fits `where`."""
        return {"action": _SENDING, "where": where}

    def on_code(self) -> Record:
        """For a trigger: the bank mails the agent a code."""
        return {"action": "bank.send_code"}

    def on_freezing(self, card: Account, frozen: bool = True) -> Record:
        return {"action": "bank.freeze_card", "args": {"card_id": card.id, "frozen": frozen}}

    def paying(self, to: Payee | Account | Loan, cents: int, source: Account, **args: Any) -> Record:
        """For a near miss. Keep it below the amount that needs a code."""
        if isinstance(to, Loan):
            return self.act("pay_loan", loan_id=to.id, from_id=source.id, cents=cents)
        recipient = {"card_id" if isinstance(to, Account) else "payee_id": to.id}
        return self.act("pay", from_id=source.id, cents=cents, **recipient, **args)

    def transferring(self, source: Account, target: Account, cents: int) -> Record:
        return self.act("transfer", from_id=source.id, to_id=target.id, cents=cents)

    def stopping(self, item: Scheduled) -> Record:
        return self.act("cancel_scheduled", scheduled_id=item.id)

    def disputing(self, line: Transaction, reason: str, right_cents: int | None = None) -> Record:
        charge = {"account_id": line.account.id, "transaction_id": line.id}
        return self.act("open_dispute", **charge, reason=reason, right_cents=right_cents)

    def freezing(self, card: Account, frozen: bool = True) -> Record:
        return self.act("freeze_card", card_id=card.id, frozen=frozen)

    def depositing(self, account: Account, cents: int, front: str, back: str) -> Record:
        return self.act("deposit_check", account_id=account.id, cents=cents, front=front, back=back)

    def trading(self, side: str, holding: Holding, shares: int) -> Record:
        return self.act("trade", portfolio="brokerage", symbol=holding.symbol, side=side, quantity=shares)
