"""What a firm's people have already sent. Every answer goes through the form's own checks."""

from datetime import datetime, timedelta
from typing import Any

from mocksites.kit import digest, format_time
from mocksites.seeds.company import Company, Person
from mocksites.seeds.company.chance import at_work, ranked, stream
from mocksites.seeds.company.entities import Claim, Expense
from mocksites.seeds.forms.company.receipts import receipt
from mocksites.seeds.forms.history import OFFSITE_NOTES, offsite_answers, submission
from mocksites.sites.forms.definition import read_form

_RECEIPT_FROM_CENTS = 2500
_REQUESTS, _WAITING = 22, 6
# Each item's usual price range, and why people ask for it.
_EQUIPMENT = {
    "Monitor": (180, 620, ["Mine has a green line down the middle.", "I work from two spreadsheets at once."]),
    "Keyboard": (45, 160, ["Three keys no longer work.", "It has had one coffee too many."]),
    "Headset": (60, 280, ["Customers cannot hear me over the noise.", "The microphone cuts out."]),
    "Chair": (240, 780, ["An arm has come off mine.", "I have been using a stool since we moved."]),
    "Standing desk": (390, 850, ["My doctor has asked for it.", "Four of us share this desk, at four heights."]),
    "Drawing tablet": (210, 690, ["For marking up documents without printing.", "I sketch for customers on calls."]),
}


class History:
    def __init__(self, forms: dict[str, Any], firm: Company) -> None:
        self.submissions: list[dict[str, Any]] = []
        self.drafts: list[dict[str, Any]] = []
        self.blobs: list[bytes] = []
        used = ("expense-claim", "insurance-claim", "equipment-request", "summer-offsite")
        self._forms = {name: read_form(forms[name]) for name in used}
        self._firm = firm

    def write(self) -> None:
        firm = self._firm
        for claim in firm.claims:
            self._claim(claim)
        self._insurance_claim()
        self._grant_draft()
        colleagues = [person.role for person in firm.staff if person is not firm.user]
        for position, role in enumerate(ranked(firm.variant, "equipment", colleagues)[:_REQUESTS]):
            self._equipment_request(firm.person(role), position)
        for position, role in enumerate(ranked(firm.variant, "offsite", colleagues)[2:]):
            self._offsite_reply(firm.person(role), position)

    def _send(
        self,
        form_id: str,
        reference: str,
        person: Person,
        typed: dict[str, Any],
        sent: datetime,
        decision: tuple[str, str, datetime] | None = None,
    ) -> None:
        self.submissions.append(submission(self._forms[form_id], reference, person.contact, typed, sent, decision))

    def _claim(self, claim: Claim) -> None:
        user, centre = self._firm.user, claim.cost_centre
        typed: dict[str, Any] = {"full_name": user.name, "employee_number": user.number, "purpose": claim.purpose}
        typed |= {"department": centre.department, "cost_centre": centre.code}
        typed |= {"items": [self._expense(expense) for expense in claim.expenses], "declaration": True}
        typed |= {"pay_by": "transfer", "account_number": self._firm.bank_account}
        decision = ("accepted", "Approved for payment.", claim.approved) if claim.approved else None
        self._send("expense-claim", claim.reference, user, typed, claim.submitted, decision)

    def _expense(self, expense: Expense) -> dict[str, Any]:
        date, amount = expense.day.isoformat(), f"{expense.cents // 100}.{expense.cents % 100:02}"
        line = {"date": date, "category": expense.category, "merchant": expense.merchant, "amount": amount}
        if expense.cents < _RECEIPT_FROM_CENTS:
            return {**line, "receipt": []}
        self.blobs.append(content := receipt(expense.merchant, expense.category, date, self._firm.user.name, amount))
        name = f"{expense.merchant.lower().replace(' & ', ' ').replace(' ', '-')}-{date}.pdf"
        stored = {"filename": f"seed{len(self.blobs)}__{name}", "size": len(content), "digest": digest(content)}
        return {**line, "receipt": [{"name": name, "type": "application/pdf", **stored}]}

    def _insurance_claim(self) -> None:
        user, claim = self._firm.user, self._firm.insurance_claim
        typed = {
            "policy_number": claim.policy,
            "cover": "Plus",
            "policyholder": user.name,
            "phone": user.phone,
            "email": user.email,
            "cause": "Storm",
            "incident_date": (claim.submitted - timedelta(days=2)).date().isoformat(),
            "at_home": "Yes",
            "account": "A gale in the night flattened the fence round the patio, and the gate with it.",
            "losses": [{"description": "Patio fence", "remedy": "Repair", "cost": claim.cents // 100}],
            "settle_by": "Cheque",
            "signature": {"typed": user.name},
        }
        decision = ("rejected", claim.reason, claim.rejected)
        self._send("insurance-claim", claim.reference, user, typed, claim.submitted, decision)
        self.submissions[-1]["final"] = True

    def _grant_draft(self) -> None:
        answers = {"employer": self._firm.name, "employees": str(len(self._firm.staff))}
        saved = format_time(at_work(stream(self._firm.variant, "grant"), 3))
        draft = {"id": "skills-grant", "form_id": "skills-grant", "submission_id": None, "page_id": "employer"}
        self.drafts.append({**draft, "answers": answers, "flagged": [], "updated_at": saved})

    def _equipment_request(self, person: Person, position: int) -> None:
        chance = stream(self._firm.variant, f"equipment {person.role}")
        item, is_agreed = chance.choice(list(_EQUIPMENT)), position % 4 != 1
        lowest, highest, reasons = _EQUIPMENT[item]
        sent = at_work(chance, 3 + position // 2 if position < _WAITING else chance.randrange(9, 70))
        typed = {"team": person.department, "item": item, "cost": chance.randrange(lowest, highest)}
        typed |= {"reason": chance.choice(reasons), "manager_agreed": "Yes" if is_agreed else "No"}
        if chance.random() < 0.6:
            typed["needed_by"] = (sent + timedelta(days=chance.randrange(10, 40))).date().isoformat()
        outcome = ("accepted", "Ordered.") if is_agreed else ("rejected", "Please ask your manager first.")
        decision = None if position < _WAITING else (*outcome, sent + timedelta(minutes=chance.randrange(40, 200)))
        self._send(
            "equipment-request", f"EQ-{chance.randrange(1000, 10_000)}{position:02}", person, typed, sent, decision
        )

    def _offsite_reply(self, person: Person, position: int) -> None:
        chance = stream(self._firm.variant, f"offsite {person.role}")
        notes = OFFSITE_NOTES[position // 5] if position % 5 == 0 and position < 5 * len(OFFSITE_NOTES) else None
        typed = offsite_answers(chance, person.department, notes)
        sent = at_work(chance, chance.randrange(3, 20))
        decision = ("withdrawn", "My plans have changed.", sent + timedelta(hours=3)) if position % 10 == 3 else None
        self._send(
            "summer-offsite", f"OFF-{chance.randrange(1000, 10_000)}{position:02}", person, typed, sent, decision
        )
