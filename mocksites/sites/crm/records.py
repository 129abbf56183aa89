"""The CRM's records. Fields that OSWorld's `cloudcrm` has keep its spelling."""

from typing import Annotated, Any, TypedDict

from mocksites.kit import about

_Dollars = Annotated[float, about("In dollars")]
_Day = Annotated[str, about("Midnight of that day, as `2026-03-31T00:00:00.000Z`")]


class User(TypedDict, total=False):
    userId: str
    firstName: str
    lastName: str
    email: str
    phone: str
    title: str
    department: str
    role: str
    avatar: str
    timezone: str
    locale: str
    theme: str
    isActive: Annotated[bool, about("False for somebody who can be given no records")]


class _Lockable(TypedDict, total=False):
    description: str
    createdDate: str
    lockReason: Annotated[str, about("If there is one, the agent cannot change, merge or delete the record")]


class _Owned(_Lockable, total=False):
    ownerId: str
    modifiedDate: str


class _Person(_Owned, total=False):
    firstName: str
    lastName: str
    title: str
    email: str
    phone: str
    mobile: str


class Lead(_Person, total=False):
    """Somebody who may buy, and is not yet a contact."""

    leadId: str
    company: str
    status: Annotated[str, about("`New`, `Working`, `Qualified` or `Unqualified`")]
    source: str
    rating: Annotated[str, about("`Hot`, `Warm` or `Cold`")]
    campaign: str
    street: str
    city: str
    state: str
    zip: str
    country: str
    industry: str
    employees: int
    revenue: _Dollars
    website: str
    isConverted: bool
    convertedDate: str
    convertedAccountId: str
    convertedContactId: str
    convertedOpportunityId: str


class Account(_Owned, total=False):
    accountId: str
    name: str
    phone: str
    website: str
    type: str
    industry: str
    revenue: _Dollars
    employees: int
    billingStreet: str
    billingCity: str
    billingState: str
    billingZip: str
    billingCountry: str
    shippingStreet: str
    shippingCity: str
    shippingState: str
    shippingZip: str
    shippingCountry: str


class Contact(_Person, total=False):
    contactId: str
    accountId: str
    department: str
    reportsToId: str
    mailingStreet: str
    mailingCity: str
    mailingState: str
    mailingZip: str
    mailingCountry: str


class Opportunity(_Owned, total=False):
    opportunityId: str
    name: str
    accountId: str
    amount: _Dollars
    closeDate: _Day
    stage: str
    probability: Annotated[int, about("In percent")]
    type: str
    leadSource: str
    nextStep: str


class Case(_Owned, total=False):
    caseId: str
    caseNumber: str
    subject: str
    status: Annotated[str, about("`New`, `Working`, `Escalated` or `Closed`")]
    priority: Annotated[str, about("`Low`, `Medium`, `High` or `Critical`")]
    origin: str
    accountId: str
    contactId: str
    closedDate: str


class _Related(TypedDict, total=False):
    relatedToType: Annotated[str, about("`lead`, `account`, `contact`, `opportunity`, `case`, or empty")]
    relatedToId: str


class Activity(_Related, _Lockable, total=False):
    activityId: str
    type: Annotated[str, about("`task` or `event`")]
    subject: str
    status: str
    priority: str
    assignedToId: str
    dueDate: _Day
    startDateTime: str
    endDateTime: str
    location: str


class _Said(TypedDict, total=False):
    userId: str
    content: str
    createdDate: str
    likeCount: int
    likes: Annotated[list[str], about("Users' ids")]


class Comment(_Said, total=False):
    commentId: str


class Post(_Said, _Related, total=False):
    postId: str
    commentCount: int
    comments: list[Comment]
    isPinned: bool


class File(_Related, total=False):
    fileId: str
    name: str
    type: str
    size: Annotated[int, about("In bytes")]
    url: str
    ownerId: str
    uploadDate: str


class Dashboard(TypedDict, total=False):
    dashboardId: str
    name: str
    description: str
    chartType: Annotated[str, about("How it draws the pipeline while it has no reports")]
    createdDate: str
    createdBy: str
    reportIds: list[str]


class Followed(TypedDict):
    userId: str


class Report(TypedDict, total=False):
    reportId: str
    name: str
    description: str
    kind: Annotated[str, about("The table that it sums up")]
    filters: Annotated[dict[str, list[str]], about("By the parameters of that table's list")]
    groupBy: Annotated[str, about("A field. Days are grouped by month.")]
    splitBy: Annotated[str, about("A second field, or empty")]
    measure: Annotated[str, about("`count`, or such as `total:amount` and `average:amount`")]
    chartType: Annotated[str, about("`bar`, `column`, `line` or `donut`")]
    series: Annotated[dict[str, dict[str, float]], about("A snapshot's own numbers, which are shown only as a chart")]
    isMoney: Annotated[bool, about("Whether `series` is in dollars")]
    createdDate: str
    createdBy: str


class ListView(TypedDict, total=False):
    viewId: str
    kind: str
    name: str
    query: Annotated[dict[str, list[str]], about("The list's parameters")]


class FieldChange(TypedDict, total=False):
    """A line of a record's history."""

    changeId: str
    recordId: str
    field: Annotated[str, about("Or `merged`, for which `before` is the name of the record that was taken in")]
    before: Any
    after: Any
    userId: str
    date: str


class RefusedRow(TypedDict):
    row: Annotated[int, about("As a spreadsheet numbers it")]
    reason: str
    cells: list[str]


class Import(TypedDict, total=False):
    importId: str
    kind: str
    name: str
    filename: Annotated[str, about("Among the world's files")]
    createdDate: str
    isDone: bool
    headings: list[str]
    created: Annotated[list[str], about("The records' ids")]
    updated: list[str]
    refused: list[RefusedRow]
