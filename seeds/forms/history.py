"""What the user and her colleagues have already sent. Every answer goes through the form's own checks."""

import random
import unicodedata
from datetime import datetime, timedelta
from typing import Any

from faker import Faker

from mocksites.kit import SEED_TIME, digest, format_time
from mocksites.kit.pdf import Facts, Grid, write_pdf
from mocksites.sites.forms.answers import Sheet
from mocksites.sites.forms.definition import Form, read_form

USER = {"name": "Mira Okafor", "email": "mira@larkfield.example"}
_TEAMS = ("Design", "Design", "Engineering", "Engineering", "Finance", "Operations", "People", "Sales")
# Each item's usual price range, and why people ask for it.
_EQUIPMENT = {
    "Monitor": (180, 620, ["Mine flickers after an hour.", "I compare layouts side by side all day."]),
    "Keyboard": (45, 160, ["The space bar sticks.", "My physiotherapist suggested a split keyboard."]),
    "Headset": (60, 280, ["Clients cannot hear me over the room.", "The left ear has stopped working."]),
    "Chair": (240, 780, ["The gas lift has failed and it sinks.", "I have had back pain since moving desks."]),
    "Standing desk": (390, 850, ["Recommended in my workstation assessment.", "I cannot sit for long after surgery."]),
    "Drawing tablet": (210, 690, ["We share one between three people.", "The next project is all illustration."]),
}
OFFSITE_NOTES = (
    "I need to leave by 15:00 on Friday.",
    "Severe nut allergy.",
    "Happy to give two people a lift.",
    "A ground-floor room, please.",
    "Can we bring the dog?",
    "I get travel sick, so a seat at the front would help.",
)
# Days ago, cost centre, purpose, and each line's category, merchant and price range.
_CLAIMS = (
    (81, "OPS-130", "First aid at work, refresher course", [("Rail and air", "Coastline Rail", 38, 70)]),
    (62, "OPS-110", "Keys and signs for the new store room", [("Office supplies", "Marlow Hardware", 28, 90)]),
    (
        40,
        "OPS-120",
        "Visit to the print supplier in Eastmoor",
        [
            ("Rail and air", "Coastline Rail", 60, 120),
            ("Hotel", "The Weavers Inn", 130, 200),
            ("Meals", "Pomona", 14, 24),
        ],
    ),
    (19, "OPS-110", "Taxi to let the locksmith in at night", [("Taxi", "Harbour Cabs", 16, 24)]),
    (4, "OPS-120", "Samples couriered to the furniture maker", [("Other", "Swiftline Couriers", 30, 60)]),
)


class History:
    def __init__(self, forms: dict[str, Any], chance: random.Random, variant: int) -> None:
        self.submissions: list[dict[str, Any]] = []
        self.drafts: list[dict[str, Any]] = []
        self.blobs: list[bytes] = []
        self._forms = {name: read_form(form) for name, form in forms.items()}
        self._chance = chance
        self._numbers = chance.sample(range(100_000, 1_000_000), 200)
        faker = Faker("en_US")
        faker.seed_instance(variant)
        names = dict.fromkeys(f"{faker.first_name()} {faker.last_name()}" for _ in range(46))
        self._staff = [(_colleague(name), chance.choice(_TEAMS)) for name in names]

    def write(self) -> None:
        self._claims()
        self._personal()
        self._equipment_requests()
        self._offsite_replies()

    def _send(
        self,
        form_id: str,
        days_ago: int,
        typed: dict[str, Any],
        status: str = "submitted",
        message: str = "",
        person: dict[str, str] = USER,
    ) -> None:
        form = self._forms[form_id]
        sent = SEED_TIME - timedelta(days=days_ago, minutes=-self._chance.randrange(480))
        decision = None
        if status != "submitted":
            decision = (status, message, sent + timedelta(minutes=self._chance.randrange(40, 900)))
        reference = f"{form.reference_prefix}-{self._numbers.pop()}"
        self.submissions.append(submission(form, reference, person, typed, sent, decision))

    def _claims(self) -> None:
        claimant = {"full_name": USER["name"], "employee_number": f"LS-{self._chance.randrange(1000, 5000)}"}
        for days_ago, cost_centre, purpose, lines in _CLAIMS:
            items = []
            for category, merchant, low, high in lines:
                amount = "{}.{:02d}".format(*divmod(self._chance.randrange(low * 100, high * 100), 100))
                date = _day(-days_ago - 2)
                receipt = [self._receipt(merchant, date, category, amount)] if low >= 25 else []
                items.append(
                    {"date": date, "category": category, "merchant": merchant, "amount": amount, "receipt": receipt}
                )
            typed = {**claimant, "department": "Operations", "cost_centre": cost_centre, "purpose": purpose}
            typed |= {"items": items, "pay_by": "payroll", "declaration": True}  # type: ignore[dict-item]
            decision = ("accepted", "Approved for payment.") if days_ago > 7 else ("submitted", "")
            self._send("expense-claim", days_ago, typed, *decision)

    def _receipt(self, merchant: str, date: str, item: str, amount: str) -> dict[str, Any]:
        lines = Grid(["Item", "Amount"], [[item, f"${amount}"], ["Paid by card", f"${amount}"]], right=[1], totals=1)
        content = write_pdf("Receipt", [Facts({"Date": date, "Customer": USER["name"]}), lines], issuer=merchant)
        self.blobs.append(content)
        name = f"{merchant.lower().replace(' ', '-')}-{date}.pdf"
        stored = {"filename": f"seed{len(self.blobs)}__{name}", "size": len(content), "digest": digest(content)}
        return {"name": name, "type": "application/pdf", **stored}

    def _personal(self) -> None:
        patient = {"full_name": USER["name"], "birth_date": "1988-07-19", "phone": "+1 202 555 0148"}
        visit = {"service": "Doctor", "clinic": "Riverside", "reminders": ["Text message"], **patient}
        diary = self._forms["appointment"].field("slot")
        assert diary is not None
        visit["slot"] = diary.options_by["Riverside"][-1].value
        self._send("appointment", 11, visit, "withdrawn", "Feeling better, thank you.")

        policy = {"policy_number": f"HM-{self._chance.randrange(10**6, 10**7)}", "cover": "Plus"}
        claim: dict[str, Any] = {
            **policy,
            "policyholder": USER["name"],
            "phone": patient["phone"],
            "email": USER["email"],
            "cause": "Storm",
            "incident_date": _day(-104),
            "at_home": "Yes",
            "account": "High winds overnight brought down two panels of the back fence.",
            "losses": [{"description": "Garden fence", "remedy": "Repair", "cost": self._chance.randrange(280, 480)}],
            "settle_by": "Cheque",
            "signature": {"typed": USER["name"]},
        }
        self._send("insurance-claim", 102, claim, "rejected", "Fences and gates are not covered for storm damage.")
        self.submissions[-1]["final"] = True

        grant = {"employer": "Larkfield Studio", "employees": str(len(self._staff) + 1)}
        saved = format_time(SEED_TIME - timedelta(days=3, minutes=-self._chance.randrange(480)))
        draft = {"id": "skills-grant", "form_id": "skills-grant", "submission_id": None, "page_id": "employer"}
        self.drafts.append({**draft, "answers": grant, "flagged": [], "updated_at": saved})

    def _equipment_requests(self) -> None:
        chance = self._chance
        for number, (person, team) in enumerate(chance.sample(self._staff, 22)):
            item = chance.choice(list(_EQUIPMENT))
            low, high, reasons = _EQUIPMENT[item]
            days_ago = 2 + number // 2 if number < 6 else chance.randrange(9, 70)
            typed = {"team": team, "item": item, "cost": chance.randrange(low, high), "reason": chance.choice(reasons)}
            typed["manager_agreed"] = "No" if number % 4 == 1 else "Yes"
            if chance.random() < 0.6:
                typed["needed_by"] = _day(chance.randrange(10, 40) - days_ago)
            decision = ("accepted", "Ordered.")
            if number < 6:
                decision = ("submitted", "")
            elif typed["manager_agreed"] == "No":
                decision = ("rejected", "Please ask your manager first.")
            self._send("equipment-request", days_ago, typed, *decision, person)

    def _offsite_replies(self) -> None:
        chance = self._chance
        notes = list(OFFSITE_NOTES)
        for number, (person, team) in enumerate(chance.sample(self._staff, 38)):
            typed = offsite_answers(chance, team, notes.pop() if notes and number % 5 == 0 else None)
            decision = ("withdrawn", "My plans have changed.") if number % 10 == 3 else ("submitted", "")
            self._send("summer-offsite", chance.randrange(2, 20), typed, *decision, person)


def offsite_answers(chance: random.Random, team: str, notes: str | None) -> dict[str, Any]:
    activities = ["Kayaking", "Hill walk", "Pottery", "Cooking class"]
    return {
        "team": team,
        "attending": "No" if chance.random() < 0.18 else "Yes",
        "guests": chance.choice([0, 0, 0, 1, 1, 2, 3]),
        "travel": chance.choice(["Coach", "Coach", "Coach", "Own car", "Train"]),
        "meal": chance.choice(["Meat", "Meat", "Fish", "Vegetarian", "Vegetarian", "Vegan"]),
        "activities": sorted(activities, key=lambda name: activities.index(name) + chance.randrange(5)),
        "last_year": chance.choice([None, 2, 3, 4, 4, 4, 5, 5]),
        "notes": notes,
    }


def submission(
    form: Form,
    reference: str,
    respondent: dict[str, str],
    typed: dict[str, Any],
    sent: datetime,
    decision: tuple[str, str, datetime] | None,
) -> dict[str, Any]:
    """The record of what was `typed`. A `decision` is its status, message and time."""
    sheet = Sheet(form, typed, sent)
    if errors := sheet.errors():
        raise ValueError(f"The seed's answers to {form.id} are wrong: {errors}")
    history = [{"time": format_time(sent), "status": "submitted", "message": ""}]
    if decision:
        history.append({"time": format_time(decision[2]), "status": decision[0], "message": decision[1]})
    return {
        "id": reference,
        "form_id": form.id,
        "respondent": respondent,
        "status": history[-1]["status"],
        "answers": sheet.answers,
        "submitted_at": history[0]["time"],
        "updated_at": history[-1]["time"],
        "revision": 1,
        "message": history[-1]["message"],
        "fields": [],
        "final": history[-1]["status"] == "accepted",
        "history": history,
    }


def _colleague(name: str) -> dict[str, str]:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return {"name": name, "email": f"{plain.lower().replace(' ', '.')}@larkfield.example"}


def _day(ahead: int) -> str:
    return (SEED_TIME + timedelta(days=ahead)).date().isoformat()
