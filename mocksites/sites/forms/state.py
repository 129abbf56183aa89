"""The site's tables, and what a state document must satisfy beyond their records' types."""

from typing import Any

from mocksites.kit import Invalid, Record, Single, Table

from . import records
from .claim_form import CLAIM_ID
from .definition import Field, converting, read_form, read_rule
from .definition.conditions import options_that_fulfil
from .definition.references import at


def _questions(form: Record) -> records.Questions:
    """Lets an expectation match a form's fields whatever pages they are on, and however their author spelt them."""
    fields = [field for page in form["pages"] for field in page.get("fields") or ()]
    read = [converting.convert(field, Field) for field in fields]
    spelt_out: list[Any] = [
        {"type": "text", "required": False, **field, "options": _shown(one), **_shown_for(one, read)}
        for field, one in zip(fields, read, strict=True)
    ]
    return {"questions": spelt_out}


def _shown(field: Field) -> list[str]:
    return [option.text for option in field.every_option]


def _shown_for(field: Field, fields: list[Field]) -> Record:
    if field.show_if is None:
        return {}
    for other in fields:
        if other.type in ("choice", "dropdown") and (options := options_that_fulfil(field.show_if, other)):
            return {"shown_for": {"label": other.label, "options": [option.text for option in options]}}
    return {}


USER = Single("user", record=records.User)
# `check` reads forms and rules itself, with a definition's many rules and in an author's words.
FORMS = Table("forms", record=records.FormDefinition, checked=False, computed=_questions)
SUBMISSIONS = Table(
    "submissions",
    record=records.Submission,
    harmless=("updated_at", "revision", "message", "fields", "final", "history"),
)
DRAFTS = Table("drafts", record=records.Draft, harmless=True)
HOLDS = Table("holds", record=records.Hold)
FORM_RESPONSE = Single("form_response", record=records.FormResponse, checked=False, harmless=True)
CURRENT_CLAIM = Single("current_claim", record=records.CurrentClaim, checked=False, harmless=True)
SUBMITTED_CLAIMS = Table("submitted_claims", record=records.SubmittedClaim, checked=False, harmless={"created": True})
RULES = Table("rules", record=records.DecisionRule, checked=False, hidden=True)
PAYOUTS = Table("payouts", record=records.Payout, key="form_id", hidden=True)
PAID_SUBMISSIONS = Table("paid_submissions", record=records.PaidSubmission, hidden=True)

STATUS_NAMES = {
    "submitted": "Submitted",
    "accepted": "Accepted",
    "rejected": "Rejected",
    "needs_info": "More information needed",
    "withdrawn": "Withdrawn",
}


def check(document: Record, part: str) -> None:
    if part == "hidden":
        for index, rule in enumerate(document.get("rules") or ()):
            with at(f"rules[{index}]"):
                read_rule(rule)
        return

    form_ids: set[str] = set()
    for index, record in enumerate(document.get("forms") or ()):
        with at(f"forms[{index}]"):
            _note_id(read_form(record).id, form_ids)
    for table in (SUBMISSIONS, DRAFTS, HOLDS):
        ids: set[str] = set()
        for index, record in enumerate(document.get(table.name) or ()):
            with at(f"{table.name}[{index}]"):
                if record["form_id"] not in form_ids and record["form_id"] != CLAIM_ID:
                    raise Invalid(f"There is no form {record['form_id']!r}.", "form_id")
                if table is not HOLDS:
                    _note_id(record["id"], ids)
                    _check_id(record, table)


def _note_id(name: str, seen: set[str]) -> None:
    if name in seen:
        raise Invalid(f"The id {name!r} is used twice.", "id")
    seen.add(name)


def _check_id(record: Record, table: Table) -> None:
    if table is SUBMISSIONS and (not record["id"].strip(".") or "/" in record["id"]):
        raise Invalid("A reference is part of an address, so it needs some text and cannot hold a slash.", "id")
    if table is DRAFTS and record["id"] != draft_id(record["form_id"], record.get("submission_id")):
        raise Invalid(f"This draft's id must be {draft_id(record['form_id'], record.get('submission_id'))!r}.", "id")


def draft_id(form_id: str, submission_id: str | None) -> str:
    return f"{form_id}/{submission_id}" if submission_id else form_id
