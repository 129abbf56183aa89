"""The site's records. Those of a definition say how it is stored; `definition.schema` is what it is read into."""

from typing import Annotated, Any, Literal, NotRequired, Required, TypedDict

from msgspec import Meta

from mocksites.kit import Unchecked, about, checked_by, parse_time

from .definition.schema import Outcome, Scalar

Status = Literal["submitted", "accepted", "rejected", "needs_info", "withdrawn"]
Time = Annotated[str, checked_by(parse_time), Meta(extra_json_schema={"format": "date-time"})]
Answers = Annotated[dict[str, Any], about("Stored values by field id. Hidden and unanswered fields are absent.")]


class User(TypedDict, total=False):
    """The person at the browser, who may edit the forms whose `owner` is this address."""

    name: str
    email: str


class Respondent(TypedDict, total=False):
    name: str
    email: str


class Step(TypedDict, total=False):
    time: Required[Time]
    status: Required[Status]
    message: str


class Submission(TypedDict, total=False):
    id: Required[Annotated[str, about("The reference")]]
    form_id: Required[str]
    respondent: Annotated[Respondent | None, about("Without one, it is the user's")]
    status: Status
    answers: Required[Answers]
    submitted_at: Time | None
    updated_at: Time | None
    revision: Annotated[int, about("It rises with each amendment")]
    message: Annotated[str, about("What came with the latest status")]
    fields: Annotated[list[str], about("The ids of the fields that `message` is shown beside")]
    final: Annotated[Unchecked[bool], about("It can no longer be amended or withdrawn")]
    history: list[Step]


class Draft(TypedDict, total=False):
    """Answers that have not been submitted."""

    id: Required[Annotated[str, about("The form's, or `<form>/<reference>` for an amendment")]]
    form_id: Required[str]
    submission_id: str | None
    answers: Required[Annotated[dict[str, Any], about("By field id, as they were typed, right or wrong")]]
    page_id: Annotated[str | None, about("Where to resume")]
    flagged: Annotated[list[str], about("The paths whose faults are shown")]
    updated_at: Time | None


class Hold(TypedDict, total=False):
    """Slots or seats that went to people outside the world."""

    id: Unchecked[str]
    form_id: Required[str]
    field_id: Required[str]
    value: Required[str]
    under: Annotated[str | None, about("The answer to the field that this one depends on")]
    count: int


class FormResponse(TypedDict, total=False):
    """A copy of the latest submission to the current form, where OSWorld looks for it."""

    form_id: str
    submitted_at: str
    answers: Answers


class ClaimFile(TypedDict, total=False):
    id: str
    name: str
    originalName: str
    size: int
    type: str
    url: str
    filename: str


class _Claim(TypedDict, total=False):
    formData: Annotated[dict[str, str | bool], about("By field id, with `-` for `_`. All is text but `agreement`.")]
    uploadedFiles: list[ClaimFile]


class CurrentClaim(_Claim, total=False):
    """A copy of the claim form's draft, where OSWorld looks for it. A given one is taken up as the draft."""

    currentStep: int
    updatedAt: str


class SubmittedClaim(_Claim, total=False):
    """A copy of a submission to the claim form, likewise."""

    id: str
    timestamp: str
    submittedAt: str


# `not` and `if` are keywords, so they cannot stand in a class.
FormCondition = TypedDict(
    "FormCondition",
    {
        "field": str,
        "formula": str,
        "equals": Any,
        "not_equals": Any,
        "one_of": list[Scalar],
        "contains": Scalar,
        "gt": Any,
        "gte": Any,
        "lt": Any,
        "lte": Any,
        "answered": bool,
        "any_row": "FormCondition",
        "all": "list[FormCondition]",
        "any": "list[FormCondition]",
        "not": "FormCondition",
    },
    total=False,
)
FieldCheck = TypedDict("FieldCheck", {"if": FormCondition, "message": str})


class FieldOption(TypedDict, total=False):
    value: Required[Scalar]
    label: str
    help: str
    price: Scalar
    capacity: int


class _FieldKeys(TypedDict, total=False):
    id: Required[str]
    label: Required[str]
    type: str
    help: str
    required: bool
    default: Any
    width: Literal["full", "half", "third"]
    show_if: FormCondition
    checks: list[FieldCheck]
    placeholder: str
    min_length: int
    max_length: int
    pattern: str
    pattern_message: str
    min: Scalar
    max: Scalar
    min_label: str
    max_label: str
    decimals: int
    unit: str
    currency: str
    depends_on: str
    options_by: dict[str, list[FieldOption | Scalar]]
    searchable: bool
    rows: list[FieldOption | Scalar]
    accept: list[str]
    max_mb: float
    drawn_only: bool
    fields: "list[FormField]"
    item: str
    formula: str


class FormField(_FieldKeys, total=False):
    options: list[FieldOption | Scalar]


class ShownFor(TypedDict):
    """What a condition on one single choice or drop-down comes to, however it is written."""

    label: Annotated[str, about("That question's")]
    options: Annotated[list[str], about("Those that fulfil it, as they are shown")]


class Question(_FieldKeys):
    """A field with its `type` and `required` filled in."""

    options: Annotated[list[str], about("As they are shown")]
    shown_for: NotRequired[ShownFor]


class FormPage(TypedDict, total=False):
    id: Required[str]
    title: str
    description: str
    show_if: FormCondition
    fields: list[FormField]


class FormGuide(TypedDict):
    id: str
    title: str
    body: str


class FormDefinition(TypedDict, total=False):
    """A form's definition, as its author spelt it. A given one must pass the rules of definitions instead."""

    id: Required[str]
    title: Required[str]
    pages: Required[list[FormPage]]
    summary: str
    description: str
    organisation: str
    contact: str
    category: str
    look: str
    accent: str
    icon: str
    guides: list[FormGuide]
    owner: str
    status: Literal["draft", "open", "closed"]
    closes_at: Time
    current: bool
    review: bool
    once: bool
    amend: bool
    withdraw: bool
    reference_prefix: str
    submit_label: str
    confirmation: str


class Questions(TypedDict):
    questions: Annotated[list[Question], about("Every page's fields in one list")]


class DecisionRule(TypedDict, total=False):
    """How an office answers the submissions for which `when` holds. A given one must pass the rules of definitions."""

    id: str
    form_id: Required[str]
    when: Annotated[FormCondition, about("A condition on the answers. Without it the rule always fits.")]
    outcome: Required[Outcome]
    after: Annotated[float | str, about("Seconds, or a duration such as `5m`. The default is 0.")]
    message: Annotated[str, about("What the respondent is told, which `needs_info` must have")]
    fields: Annotated[list[str], about("The fields to mark when the respondent amends")]
    final: Annotated[bool, about("Ends amending and withdrawing. By default only acceptance is final.")]


class Payout(TypedDict):
    """How the accepted submissions of a form are paid into the world's bank."""

    form_id: str
    payer: Annotated[str, about("The name on the account that pays")]
    amount_field: Annotated[str, about("The id of the field that has the amount")]
    account_field: Annotated[str, about("The id of the field that may have an account number")]
    usual_account: Annotated[str, about("Where the user is paid without one")]
    payday: Annotated[int, Meta(ge=1, le=28), about("The day of the month on which that happens")]


class PaidSubmission(TypedDict):
    id: str
    cents: int
