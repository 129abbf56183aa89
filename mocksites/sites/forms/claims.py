"""Copies of the claim form's draft and submissions, where OSWorld's `insurance-claim` keeps its own."""

import re
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from mocksites.kit import Invalid, Reader, Record, Writer, format_time, unknown

from .answers import Sheet
from .claim_form import claim_form
from .definition import Field, Form, read_form
from .state import CURRENT_CLAIM, SUBMITTED_CLAIMS

FILES = "documents"
#: Keys of `formData` that follow from others, or that nothing here uses.
_UNASKED = ("incident", "common-total", "outpatient-total", "claimSignature")
#: Upstream's hidden lists are sent too, and so always have their first value at least.
_ALWAYS = {"id-type": "national-id", "common-severity": "minor", "account-relationship": "self"}


def _ids() -> dict[str, str]:
    """By upstream's keys."""
    fields = read_form(claim_form()).fields
    return {field.id.replace("_", "-"): field.id for field in fields if field.type not in ("file", "computed")}


def answers_of(form_data: Record, path: str) -> dict[str, Any]:
    """Upstream's `formData` by field id. A key that it cannot have is refused."""
    ids = _ids()
    if stray := [key for key in form_data if key not in ids and key not in _UNASKED]:
        raise Invalid(unknown("key", stray[0], ids), f"{path}.{stray[0]}")
    return {ids[key]: value for key, value in form_data.items() if key in ids}


def given_draft(world: Reader) -> dict[str, Any]:
    """The answers of a `current_claim` that came with the state, as far as they can be read."""
    claim, ids = world[CURRENT_CLAIM].get(), _ids()
    typed: object = claim.get("formData")
    files: object = claim.get("uploadedFiles")
    answers = {ids[key]: value for key, value in typed.items() if key in ids} if isinstance(typed, Mapping) else {}
    readable = (
        [one for one in files if isinstance(one, Mapping) and "filename" in one] if isinstance(files, list) else []
    )
    return answers | ({FILES: readable} if readable else {})


def _text(field: Field, typed: object, judged: object) -> str:
    text = str(typed).strip() if type(typed) in (str, int, float) else ""
    if field.id == "bank_card" and re.fullmatch(r"[0-9 -]+", text):
        return " ".join(re.findall(r"[0-9]{1,4}", re.sub(r"[ -]", "", text)))
    # Upstream's amounts are plain numbers as they were typed.
    if judged is None or (field.type == "money" and re.fullmatch(r"[0-9]+(\.[0-9]+)?", text)):
        return text
    return str(judged)


def _copy(sheet: Sheet, typed: Record) -> dict[str, Any]:
    form_data: dict[str, Any] = dict(_ALWAYS)
    for field in sheet.form.fields:
        key, judged = field.id.replace("_", "-"), sheet.answers.get(field.id)
        if field.type == "consent":
            form_data[key] = bool(judged)
        elif field.type != "file" and (text := _text(field, typed.get(field.id), judged)):
            form_data[key] = text
    if situation := form_data.get("accident-situation"):
        form_data["incident"] = situation
    files = [
        {"id": str(file["filename"]).partition("__")[0], "originalName": file.get("name", "")}
        | {key: file[key] for key in ("name", "size", "type", "url", "filename") if key in file}
        for field in sheet.form.fields
        if field.type == "file"
        for file in sheet.answers.get(field.id, ())
    ]
    return {"formData": form_data, "uploadedFiles": files}


def copy_draft(world: Writer, form: Form, draft: Record) -> None:
    pages = [page.id for page in form.pages]
    step = pages.index(draft["page_id"]) + 1 if draft.get("page_id") in pages else 1
    copy = _copy(Sheet(form, draft["answers"], world.now), draft["answers"])
    world[CURRENT_CLAIM].replace({**copy, "currentStep": step, "updatedAt": draft["updated_at"]})


def copy_submission(world: Writer, sheet: Sheet, typed: Record) -> None:
    key, now = f"claim-{UUID(world.new_id(32), version=4)}", format_time(world.now)
    world[SUBMITTED_CLAIMS].add({"id": key, **_copy(sheet, typed), "timestamp": now, "submittedAt": now})
    # Only a record that is there leaves null behind.
    world[CURRENT_CLAIM].update(updatedAt=now)
    world[CURRENT_CLAIM].delete()
