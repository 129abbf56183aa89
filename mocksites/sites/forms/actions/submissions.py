"""Submitting, amending and withdrawing."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from mocksites.kit import Record, Refusal, Writer, action, format_time, parse_time, unknown

from ..answers import Sheet
from ..claims import copy_submission
from ..definition import Field, Form
from ..filling import Filling, places_taken
from ..letters import write_to_respondent
from ..records import Respondent, Submission
from ..rights import current_form, find_form, me, my_submission, why_closed, why_not_withdraw
from ..starter import STARTER_FORM
from ..state import DRAFTS, FORM_RESPONSE, FORMS, SUBMISSIONS
from .decisions import move_to, schedule_decision
from .drafts import stored_file

_REFERENCE = re.compile(r"[A-Za-z0-9-]{1,40}")


@action(irreversible=True)
def submit(
    world: Writer,
    form_id: str,
    answers: dict[str, Any] | None = None,
    submission_id: str | None = None,
    attempt: int | None = None,
) -> Submission:
    """Submit the user's draft, or else `answers` by field id, in which a file is given by its `filename`.

    With `submission_id` it amends that submission, which keeps its reference and is decided again. Repeating an
    `attempt` returns what it made the first time. Faulty answers are refused by path. Returns the submission.
    """
    filling = Filling(world, form_id, submission_id)
    if sent := filling.already_sent(attempt):
        return sent
    if reason := filling.obstacle:
        raise Refusal(reason, status=409)
    form = filling.form
    sheet = filling.sheet if answers is None else filling.judge(_with_files(world, list(form.fields), answers))
    _refuse_faults(sheet)

    if filling.submission is None:
        submission = _record(world, form, sheet, me(world), world.now)
    else:
        submission = move_to(world, filling.submission, "submitted", answers=sheet.answers, revision=filling.attempt)
    if filling.draft:
        world[DRAFTS].delete(filling.draft_id)
    if filling.is_claim:
        copy_submission(world, sheet, filling.typed if answers is None else answers)
    if (current := current_form(world)) and current["id"] == form.id:
        world[FORM_RESPONSE].update(form_id=form.id, submitted_at=format_time(world.now), answers=sheet.answers)
    world.note("Forms: submitted")
    write_to_respondent(world, form, submission)
    schedule_decision(world, form, submission, sheet)
    return submission


@action(irreversible=True)
def submit_current(world: Writer, answers: dict[str, Any], submitted_at: str | None = None) -> Submission:
    """Submit to the current form as OSWorld's route does. `submitted_at` is kept in `form_response` as given."""
    form = current_form(world) or world[FORMS].add(STARTER_FORM)
    submission = submit(world, form["id"], answers)
    if submitted_at is not None:
        world[FORM_RESPONSE].update(submitted_at=submitted_at)
    return submission


@action(agent=False)
def receive(
    world: Writer,
    form_id: str,
    respondent: Respondent,
    answers: dict[str, Any],
    reference: str | None = None,
    submitted_at: str | None = None,
) -> Submission:
    """Record someone else's submission. It is judged and decided like the user's, and takes its slots.

    An answer may go by its question's label, in any case, since nobody knows the ids of a form that the agent builds.
    `reference` takes the place of one by chance. With `submitted_at` it is judged and dated as of that earlier time.
    """
    form = find_form(world, form_id)
    sent = world.now if submitted_at is None else parse_time(submitted_at)
    if sent > world.now:
        raise Refusal(f"`submitted_at` must not be after the world's time, {format_time(world.now)}.", status=422)
    if reference is not None and not _REFERENCE.fullmatch(reference):
        raise Refusal("A `reference` has 1 to 40 letters, digits and dashes.", status=422)
    if reference is not None and reference in world[SUBMISSIONS]:
        raise Refusal(f"There is already a submission {reference!r}.", status=409)
    ids = {field.label.strip().casefold(): field.id for field in form.fields}
    answers = {key if form.field(key) else ids.get(key.casefold(), key): value for key, value in answers.items()}
    if reason := why_closed(form, sent):
        raise Refusal(reason, status=409)
    sheet = Sheet(form, _with_files(world, list(form.fields), answers), sent, places_taken(world, form))
    _refuse_faults(sheet)
    submission = _record(world, form, sheet, {"name": "", "email": "", **respondent}, sent, reference)
    world.note("Forms: response received")
    schedule_decision(world, form, submission, sheet)
    return submission


@action(irreversible=True)
def withdraw(world: Writer, submission_id: str, reason: str = "") -> Submission:
    """Withdraw one of the user's submissions. Its slot or seat is freed, and any decision under way is dropped."""
    submission = my_submission(world, submission_id)
    form = find_form(world, submission["form_id"])
    if refusal := why_not_withdraw(form, submission):
        raise Refusal(refusal, status=409)
    submission = move_to(world, submission, "withdrawn", reason.strip())
    for draft in world[DRAFTS].where(submission_id=submission_id):
        world[DRAFTS].delete(draft["id"])
    world.note("Forms: submission withdrawn")
    write_to_respondent(world, form, submission)
    return submission


def _refuse_faults(sheet: Sheet) -> None:
    if errors := sheet.errors():
        listed = " ".join(f"{path}: {message}" for path, message in errors.items())
        raise Refusal(f"Some answers need attention. {listed}", status=422, fields=errors)


def _record(
    world: Writer, form: Form, sheet: Sheet, respondent: Record, sent: datetime, reference: str | None = None
) -> Submission:
    chance = world.random()
    while reference is None or reference in world[SUBMISSIONS]:
        reference = f"{form.reference_prefix}-{chance.randrange(100_000, 1_000_000)}"
    now = format_time(sent)
    return world[SUBMISSIONS].add(
        {
            "id": reference,
            "form_id": form.id,
            "respondent": respondent,
            "status": "submitted",
            "answers": sheet.answers,
            "submitted_at": now,
            "updated_at": now,
            "revision": 1,
            "message": "",
            "fields": [],
            "final": False,
            "history": [{"time": now, "status": "submitted", "message": ""}],
        }
    )


def _with_files(world: Writer, fields: Sequence[Field], answers: Mapping[str, Any]) -> dict[str, Any]:
    """`answers` with each file looked up in the world, since a caller's word on its size or contents is worthless."""
    by_id = {field.id: field for field in fields}
    resolved = dict(answers)
    for key, value in answers.items():
        if key not in by_id:
            raise Refusal(unknown("field", key, by_id), status=422)
        if by_id[key].type == "file" and value:
            given = value if isinstance(value, list) else [value]
            names = [file.get("filename") if isinstance(file, Mapping) else file for file in given]
            resolved[key] = [stored_file(world, str(name)) for name in names]
        elif by_id[key].type == "group" and isinstance(value, list):
            inner = by_id[key].fields
            resolved[key] = [_with_files(world, inner, row) if isinstance(row, Mapping) else row for row in value]
    return resolved
