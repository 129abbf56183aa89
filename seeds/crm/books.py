"""A firm's year of selling: its accounts and their people, deals, cases, leads and what is planned."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from mocksites.kit import Seeded, format_time
from mocksites.seeds.company.chance import TODAY, at_work, stream, workday
from mocksites.seeds.company.material import domain_of, office
from mocksites.seeds.crm import shelves
from mocksites.seeds.crm.material import Sector, material
from mocksites.sites.crm.duplicates import plain
from mocksites.sites.crm.fields import midnight
from mocksites.sites.crm.kinds import ADDRESS, KINDS
from mocksites.sites.crm.wording import OPEN_STAGES, SOURCES, STAGES

Fields = dict[str, Any]
_SELLERS = ("sales", "accounts", "accounts", "me", "head")
_ACCOUNTS, _LEADS, _CASES, _ACTIVITIES = 20, 46, 14, 30
_TABLES = (*KINDS, "chatterPosts", "files", "dashboards", "reports", "fieldHistory")
_BLANKS = {name: {field.name: field.default or field.blank for field in kind.editable} for name, kind in KINDS.items()}


class Colleague(NamedTuple):
    first: str
    last: str
    title: str
    department: str
    email: str
    phone: str


def address(prefix: str, *parts: str) -> dict[str, Any]:
    """The fields of a street, a city, a state and a zip code."""
    names = [f"{prefix}{part}" if prefix else part.lower() for part in ADDRESS]
    return dict(zip(names, (*parts, "United States"), strict=True))


def _website(name: str) -> str:
    """A firm's domain, in which an accented letter keeps its place: "Elm Café" has elmcafe.example."""
    return domain_of(" ".join(map(plain, name.split())))


class Books:
    """`data` is the state so far, and `ids` are the users' by their roles."""

    def __init__(self, variant: int, firm: str, trade: str, staff: Mapping[str, Colleague]) -> None:
        self.chance = stream(variant, "crm")
        self.firm, self.trade = firm, material().trades[trade]
        self.ids = {role: self.new_id("user") for role in staff}
        self.data: dict[str, Any] = {name: [] for name in _TABLES}
        users = {role: self._user(role, one) for role, one in staff.items()}
        self.data |= {
            "user": users["me"],
            "users": list(users.values()),
            "following": [self.ids["sales"], self.ids["boss"]],
        }
        self._firsts, self._lasts = material().first_names.split(), material().last_names.split()
        self._stems = [start + end for start in material().beginnings.split() for end in material().endings.split()]
        self.chance.shuffle(self._lasts)
        self.chance.shuffle(self._stems)
        self._towns = self.chance.sample(office().towns, 6)

    def seeded(self) -> Seeded:
        return Seeded(self.data)

    def new_id(self, noun: str) -> str:
        return f"{noun}_{self.chance.getrandbits(32):08x}"

    def past(self, fewest: int, most: int) -> str:
        """A time at work, between so many days ago."""
        return format_time(at_work(self.chance, self.chance.randint(fewest, most)))

    def industry_of(self, role: str) -> str:
        return self.trade.customers[role]

    def _user(self, role: str, one: Colleague) -> Fields:
        user = {"userId": self.ids[role], "firstName": one.first, "lastName": one.last, "email": one.email}
        user |= {"phone": one.phone, "title": one.title, "department": one.department}
        user |= {"role": "Manager" if role in ("boss", "sales", "me") else "Member", "avatar": ""}
        return user | {"timezone": "UTC", "locale": "en-US", "theme": "light"}

    def _add(self, name: str, created: str, *layers: Fields) -> Fields:
        kind = KINDS[name]
        record = {kind.key: self.new_id(kind.noun), **_BLANKS[name], "createdDate": created}
        record |= {"modifiedDate": created} if "modifiedDate" in kind.fields else {}
        for layer in layers:
            record |= layer
        self.data[name].append(record)
        return record

    def _seller(self) -> str:
        return self.ids[self.chance.choice(_SELLERS)]

    def _phone(self, area: object) -> str:
        return f"({area}) 555-01{self.chance.randint(10, 99)}"

    def _place(self, *prefixes: str) -> Fields:
        """An address under each prefix, and a phone there."""
        town = self.chance.choice(self._towns)
        street = f"{self.chance.randint(100, 4999)} {self.chance.choice(office().streets)}"
        fields = {"phone": self._phone(town.area_code)}
        for prefix in prefixes:
            fields |= address(prefix, street, town.city, town.state, town.zip)
        return fields

    def _size(self) -> Fields:
        employees = int(4 * 1.6 ** (9 * self.chance.random()))
        return {"employees": employees, "revenue": employees * self.chance.randint(7, 19) * 10_000}

    def _stranger(self, title: str, website: str) -> Fields:
        first, last = self.chance.choice(self._firsts), self._lasts.pop()
        return {
            "firstName": first,
            "lastName": last,
            "title": title,
            "email": f"{plain(first)}.{plain(last)}@{website}",
        }

    def _business(self) -> tuple[str, Sector]:
        sector = self.chance.choice(self.trade.sectors)
        return f"{self._stems.pop()} {sector.ending}", sector

    def account(self, name: str, industry: str, **fields: Any) -> Fields:
        own = {"name": name, "industry": industry, "website": _website(name), "ownerId": self._seller()}
        return self._add("accounts", self.past(380, 900), own, self._size(), self._place("billing", "shipping"), fields)

    def contact(self, account: Fields, **fields: Any) -> Fields:
        own = {name: account[name] for name in ("accountId", "ownerId")}
        own |= {f"mailing{part}": account[f"billing{part}"] for part in ADDRESS}
        return self._add("contacts", self.past(120, 370), own, {"phone": self._phone(account["phone"][1:4])}, fields)

    def deal(self, account: Fields, stage: str, close: date, **fields: Any) -> Fields:
        offering, age = self.chance.choice(self.trade.offerings), max((TODAY - close).days, 0)
        own = {name: account[name] for name in ("accountId", "ownerId")}
        own |= {"name": f"{account['name']} - {offering.name}", "stage": stage, "probability": STAGES[stage]}
        own |= {"amount": self.chance.randrange(offering.lowest, offering.highest, 50), "closeDate": midnight(close)}
        own["type"] = "New Business" if account["type"] == "Prospect" else "Existing Business"
        own["leadSource"] = self.chance.choice(SOURCES)
        own["nextStep"] = self.chance.choice(self.trade.steps) if stage in OPEN_STAGES else ""
        own["modifiedDate"] = self.past(max(age, 1), age + 1 if age else 14)
        return self._add("opportunities", self.past(age + 21, age + 80), own, fields)

    def activity(self, noun: str, record: Fields, subject: str, **fields: Any) -> Fields:
        own = {"subject": subject, "relatedToType": noun, "relatedToId": record[f"{noun}Id"]}
        return self._add("activities", self.past(15, 20), own, {"assignedToId": record["ownerId"]}, fields)

    def fill(self) -> None:
        for place in range(_ACCOUNTS):
            self._customer("Prospect" if place % 3 == 0 else "Partner" if place == 1 else "Customer", place)
        for _ in range(_LEADS):
            self._lead()
        self._cases()
        self._plans()
        self._slips()
        shelves.fill(self)

    def _customer(self, standing: str, place: int) -> None:
        name, sector = self._business()
        account, first = self.account(name, sector.industry, type=standing), ""
        for title in sector.titles[: self.chance.randint(1, 3)]:
            contact = self.contact(account, **self._stranger(title, account["website"]), reportsToId=first)
            first = first or contact["contactId"]
        stages = [OPEN_STAGES[place % len(OPEN_STAGES)], *["Closed Won"] * (standing == "Customer")]
        stages += self.chance.choice([[], [], ["Closed Lost"], [self.chance.choice(OPEN_STAGES)]])
        for stage, offering in zip(stages, self.chance.sample(self.trade.offerings, len(stages)), strict=True):
            days = self.chance.randint(4, 100) if stage in OPEN_STAGES else -self.chance.randint(4, 190)
            amount = self.chance.randrange(offering.lowest, offering.highest, 50)
            self.deal(account, stage, workday(days), name=f"{name} - {offering.name}", amount=amount)

    def _lead(self) -> None:
        (name, sector), chance = self._business(), self.chance
        source, website = chance.choice(SOURCES), _website(name)
        own = {"company": name, "industry": sector.industry, "website": website, "source": source}
        own["status"] = chance.choice(["New", "New", "Working", "Working", "Qualified", "Unqualified"])
        own["rating"] = chance.choice(["Hot", "Warm", "Warm", "Cold"])
        own["campaign"] = chance.choice(self.trade.campaigns) if source == "Trade Show" else ""
        own["ownerId"] = self.ids["marketing"] if own["status"] == "New" and source == "Website" else self._seller()
        own["description"] = chance.choice(self.trade.inquiries)
        person = self._stranger(chance.choice(sector.titles), website)
        self._add(
            "leads", self.past(1, 30 if own["status"] == "New" else 150), person, own, self._size(), self._place("")
        )

    def _cases(self) -> None:
        customers = {one["accountId"] for one in self.data["accounts"] if one["type"] == "Customer"}
        callers = [one for one in self.data["contacts"] if one["accountId"] in customers]
        callers = self.chance.sample(callers, _CASES)
        troubles = list(self.trade.troubles.items())
        for place, caller in enumerate(callers):
            subject, description = troubles[place % len(troubles)]
            age = 4 * (len(callers) - place)
            own = {"caseNumber": f"CASE-{place + 1:04}", "subject": subject, "description": description}
            own |= {name: caller[name] for name in ("accountId", "contactId")}
            own["status"] = "Closed" if age > 24 else self.chance.choice(["New", "Working", "Working", "Escalated"])
            own["priority"] = self.chance.choice(["Low", "Medium", "Medium", "High", "Critical"])
            own["origin"] = self.chance.choice(["Email", "Phone", "Web"])
            own["ownerId"] = self.ids[self.chance.choice(["supervisor", "me", "accounts"])]
            closed = dict.fromkeys(["closedDate", "modifiedDate"], self.past(age - 9, age - 4)) if age > 24 else {}
            self._add("cases", self.past(age, age), own, closed)

    def _plans(self) -> None:
        live = [("opportunity", one) for one in self.data["opportunities"] if one["stage"] in OPEN_STAGES]
        live += [("lead", one) for one in self.data["leads"] if one["status"] == "Working"]
        for place, (noun, record) in enumerate(self.chance.sample(live, min(len(live), _ACTIVITIES))):
            day = workday(self.chance.randint(-12, 24))
            own: Fields = {"status": "Completed"} if day < TODAY else {}
            own |= {"assignedToId": self.ids["me"]} if place < 4 else {}
            if place % 3:
                self.activity(noun, record, self.chance.choice(material().tasks), dueDate=midnight(day), **own)
                continue
            start = at_work(self.chance, (TODAY - day).days, 10, 16).replace(minute=0, second=0)
            times = {"startDateTime": format_time(start), "endDateTime": format_time(start + timedelta(hours=1))}
            self.activity(
                noun,
                record,
                self.chance.choice(material().events),
                **{"status": "Scheduled", **own},
                **times,
                type="event",
            )

    def _slips(self) -> None:
        """Two people who were entered twice, and a deal that waits for approval."""
        for name, key in (("leads", "leadId"), ("contacts", "contactId")):
            twin = {field: value for field, value in self.data[name][-1].items() if field != key}
            again = self.past(1, 1)
            self._add(
                name,
                again,
                twin,
                {"title": "", "phone": self._phone(twin["phone"][1:4])},
                dict.fromkeys(["createdDate", "modifiedDate"], again),
            )
        deal = next(one for one in self.data["opportunities"] if one["stage"] == "Negotiation")
        deal["lockReason"] = "Its discount is waiting for the Managing Director's approval."
