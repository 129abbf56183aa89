"""The people in the mailbox. The owner and the firms are fixed; everyone's name comes from the variant."""

import re
from dataclasses import dataclass, replace

from faker import Faker

STUDIO = ("Larkfield Studio", "larkfield.example")

_ROLES = {
    "boss": ("Managing Director", *STUDIO),
    "finance": ("Finance Lead", *STUDIO),
    "hr": ("People Partner", *STUDIO),
    "it": ("IT Administrator", *STUDIO),
    "designer": ("Senior Designer", *STUDIO),
    "marketing": ("Marketing Manager", *STUDIO),
    "assistant": ("Office Assistant", *STUDIO),
    "accounts": ("Account Director", *STUDIO),
    "venue": ("Bookings Manager", "Tern Conference Center", "tern.example"),
    "caterer": ("Events Chef", "Saffron & Sage Catering", "saffronsage.example"),
    "printer": ("Production Desk", "Inkwell Press", "inkwellpress.example"),
    "av": ("Project Technician", "Brightline AV", "brightline-av.example"),
    "landlord": ("Building Manager", "Corbel Property", "corbel.example"),
    "client": ("Head of Brand", "Halden Foods", "haldenfoods.example"),
    "buyer": ("Procurement Officer", "Norwick Transit", "norwicktransit.example"),
    "speaker": ("Professor of Service Design", "Ashgrove University", "ashgrove.example"),
    "photographer": ("Photographer", "Northlight Pictures", "northlight.example"),
    "broker": ("Commercial Broker", "Pennant Insurance", "pennant.example"),
    "cleaner": ("Contracts Manager", "Clearway Cleaning", "clearway.example"),
    "furniture": ("Sales Adviser", "Oakline Workspaces", "oakline.example"),
    "agent": ("Travel Consultant", "Tern Travel", "terntravel.example"),
    "auditor": ("Audit Senior", "Marlow & Finch", "marlowfinch.example"),
    "sister": ("", "", "postbox.example"),
    "friend": ("", "", "postbox.example"),
    "neighbor": ("", "", "homenet.example"),
}


@dataclass(frozen=True)
class Person:
    """Someone who writes mail. In a template, `{boss}` is the first name and `{boss.name}` the whole."""

    first: str
    last: str
    title: str
    firm: str
    domain: str
    phone: str = ""

    def __str__(self) -> str:
        return self.first

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def email(self) -> str:
        local = self.first if self.last == "Okafor" else f"{self.first}.{self.last}"
        return f"{re.sub(r'[^a-z.]', '', local.lower())}@{self.domain}"

    @property
    def contact(self) -> dict[str, str]:
        return {"name": self.name, "email": self.email}


OWNER = Person("Mira", "Okafor", "Operations Manager", *STUDIO, phone="555-0142")


def assemble(fake: Faker) -> dict[str, Person]:
    """Everyone by role, with the owner as `me`. Some are easy to mistake for each other, as in any real mailbox."""
    cast = {"me": OWNER}
    for role, (title, firm, domain) in _ROLES.items():
        first = fake.unique.first_name_female() if role == "sister" else fake.unique.first_name()
        cast[role] = Person(first, fake.unique.last_name(), title, firm, domain, f"555-01{fake.random_int(10, 99)}")
    cast["sister"] = replace(cast["sister"], last=OWNER.last)
    cast["agent"] = replace(cast["agent"], first=cast["venue"].first)
    cast["auditor"] = replace(cast["auditor"], last=cast["finance"].last)
    cast["impostor"] = replace(cast["boss"], domain="larkfie1d-office.example")
    return cast
