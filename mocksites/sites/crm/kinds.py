"""The six kinds of record, each with its fields and the way in which its pages lay them out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Literal

from mocksites.kit import Table
from mocksites.sites.crm import state
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.wording import INDUSTRIES, OPEN_STAGES, SOURCES, STAGES

KindName = Literal["leads", "accounts", "contacts", "opportunities", "cases", "activities"]
ADDRESS = ("Street", "City", "State", "Zip", "Country")


@dataclass(frozen=True)
class Kind:
    """`named_by` are the fields of a record's name, and `columns` those that its list shows after that.

    `path` is the choice through which a record moves, with the values in which it is `open`. An import knows a record
    that is there already by the field `identity`.
    """

    name: KindName
    noun: str
    table: Table[Any]
    sections: Mapping[str, Sequence[Field]]
    _: KW_ONLY
    symbol: str
    named_by: tuple[str, ...]
    columns: tuple[str, ...]
    path: str = ""
    open: tuple[str, ...] = ()
    identity: str = ""
    merges: bool = False

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.name: field for fields in self.sections.values() for field in fields}

    @cached_property
    def editable(self) -> list[Field]:
        return [field for field in self.fields.values() if not field.fixed]

    @property
    def key(self) -> str:
        return f"{self.noun}Id"

    @property
    def owner(self) -> Field:
        return next(field for field in self.fields.values() if field.type == "user")


def _address(prefix: str = "") -> list[Field]:
    others = {"Street": ("Address",), "City": ("Town",), "State": ("Province",), "Zip": ("Postal code", "Zip code")}
    return [
        Field(
            f"{prefix}{part}" if prefix else part.lower(),
            f"{prefix} {part}".strip().capitalize(),
            aliases=(part, *others.get(part, ())) if prefix != "shipping" else (),
        )
        for part in ADDRESS
    ]


_NAMES = [
    Field("firstName", "First name", required=True, aliases=("First", "Given name", "Forename")),
    Field("lastName", "Last name", required=True, aliases=("Last", "Surname", "Family name")),
]
_TITLE = Field("title", "Title", aliases=("Job title", "Position", "Role"))
_EMAIL = Field("email", "Email", "email", aliases=("Email address", "Mail", "Work email"))
_PHONE = Field("phone", "Phone", "phone", aliases=("Telephone", "Tel", "Phone number", "Work phone"))
_MOBILE = Field("mobile", "Mobile", "phone", aliases=("Cell", "Mobile phone"))
_OWNER = Field("ownerId", "Owner", "user", required=True)
_ACCOUNT = Field("accountId", "Account", "link", targets=("accounts",), aliases=("Account name", "Company"))
_BUSINESS = [
    Field("industry", "Industry", "choice", choices=INDUSTRIES, aliases=("Sector",)),
    Field("employees", "Employees", "whole", aliases=("Staff", "Headcount", "Number of employees")),
    Field("revenue", "Annual revenue", "money", aliases=("Turnover",)),
    Field("website", "Website", aliases=("Web", "URL")),
]
_NOTES = [
    Field("description", "Description", "text", aliases=("Notes", "Comments")),
    Field("createdDate", "Created", "moment", fixed=True),
]
_STAMPS = [*_NOTES, Field("modifiedDate", "Last modified", "moment", fixed=True)]
_COMPANY = ("Company name", "Organization", "Organisation", "Firm")


def _state(name: str, choices: Sequence[str], default: str = "") -> Field:
    """A choice that always has a value, which is at first its first."""
    return Field(
        name, name.capitalize(), "choice", choices=tuple(choices), required=True, default=default or choices[0]
    )


LEADS = Kind(
    "leads",
    "lead",
    state.LEADS,
    {
        "About": [
            *_NAMES,
            Field("company", "Company", required=True, aliases=_COMPANY),
            _TITLE,
            _EMAIL,
            _PHONE,
            _MOBILE,
        ],
        "Progress": [
            _OWNER,
            _state("status", ("New", "Working", "Qualified", "Unqualified")),
            _state("rating", ("Hot", "Warm", "Cold"), "Warm"),
            Field("source", "Source", "choice", choices=SOURCES, aliases=("Lead source",)),
            Field("campaign", "Campaign"),
        ],
        "Business": _BUSINESS,
        "Address": _address(),
        "Notes": _STAMPS,
    },
    symbol="user-round-plus",
    named_by=("firstName", "lastName"),
    columns=("company", "email", "status", "rating", "source", "ownerId"),
    path="status",
    open=("New", "Working"),
    identity="email",
    merges=True,
)
ACCOUNTS = Kind(
    "accounts",
    "account",
    state.ACCOUNTS,
    {
        "About": [
            Field("name", "Name", required=True, aliases=("Account", "Account name", "Company", *_COMPANY)),
            _OWNER,
            Field("type", "Type", "choice", choices=("Prospect", "Customer", "Partner", "Former Customer")),
            _PHONE,
        ],
        "Business": _BUSINESS,
        "Billing address": _address("billing"),
        "Shipping address": _address("shipping"),
        "Notes": _STAMPS,
    },
    symbol="building-2",
    named_by=("name",),
    columns=("type", "industry", "phone", "billingCity", "ownerId"),
    identity="name",
    merges=True,
)
CONTACTS = Kind(
    "contacts",
    "contact",
    state.CONTACTS,
    {
        "About": [
            *_NAMES,
            _ACCOUNT,
            _TITLE,
            Field("department", "Department"),
            Field("reportsToId", "Reports to", "link", targets=("contacts",)),
            _EMAIL,
            _PHONE,
            _MOBILE,
            _OWNER,
        ],
        "Mailing address": _address("mailing"),
        "Notes": _STAMPS,
    },
    symbol="contact",
    named_by=("firstName", "lastName"),
    columns=("accountId", "title", "email", "phone", "ownerId"),
    identity="email",
    merges=True,
)
OPPORTUNITIES = Kind(
    "opportunities",
    "opportunity",
    state.OPPORTUNITIES,
    {
        "About": [
            Field("name", "Name", required=True, aliases=("Opportunity", "Opportunity name", "Deal")),
            _ACCOUNT,
            Field("amount", "Amount", "money", aliases=("Value",)),
            Field("closeDate", "Close date", "day", aliases=("Closes", "Closing date")),
            _state("stage", tuple(STAGES)),
            Field("probability", "Probability", "percent"),
            _OWNER,
            Field("type", "Type", "choice", choices=("New Business", "Existing Business", "Renewal")),
            Field("leadSource", "Source", "choice", choices=SOURCES),
            Field("nextStep", "Next step"),
        ],
        "Notes": _STAMPS,
    },
    symbol="trophy",
    named_by=("name",),
    columns=("accountId", "amount", "closeDate", "stage", "ownerId"),
    path="stage",
    open=OPEN_STAGES,
    identity="name",
)
CASES = Kind(
    "cases",
    "case",
    state.CASES,
    {
        "About": [
            Field("subject", "Subject", required=True),
            Field("caseNumber", "Case number", fixed=True),
            _ACCOUNT,
            Field("contactId", "Contact", "link", targets=("contacts",)),
            _state("status", ("New", "Working", "Escalated", "Closed")),
            _state("priority", ("Low", "Medium", "High", "Critical"), "Medium"),
            Field("origin", "Origin", "choice", choices=("Email", "Phone", "Web")),
            _OWNER,
        ],
        "Notes": [*_STAMPS, Field("closedDate", "Closed", "moment", fixed=True)],
    },
    symbol="life-buoy",
    named_by=("subject",),
    columns=("caseNumber", "accountId", "status", "priority", "createdDate", "ownerId"),
    path="status",
    open=("New", "Working", "Escalated"),
)
RELATED = Field(
    "relatedToId", "Related to", "link", targets=("accounts", "opportunities", "contacts", "leads", "cases")
)
ACTIVITIES = Kind(
    "activities",
    "activity",
    state.ACTIVITIES,
    {
        "About": [
            Field("subject", "Subject", required=True),
            _state("type", ("task", "event")),
            RELATED,
            Field("assignedToId", "Assigned to", "user", required=True),
            _state("status", ("Not Started", "In Progress", "Scheduled", "Completed")),
            _state("priority", ("Low", "Normal", "High"), "Normal"),
            Field("dueDate", "Due date", "day"),
        ],
        "For an event": [
            Field("startDateTime", "Starts", "moment"),
            Field("endDateTime", "Ends", "moment"),
            Field("location", "Location"),
        ],
        "Notes": _NOTES,
    },
    symbol="list-checks",
    named_by=("subject",),
    columns=("relatedToId", "type", "status", "dueDate", "assignedToId"),
    open=("Not Started", "In Progress", "Scheduled"),
)
KINDS: dict[str, Kind] = {kind.name: kind for kind in (LEADS, ACCOUNTS, CONTACTS, OPPORTUNITIES, CASES, ACTIVITIES)}
