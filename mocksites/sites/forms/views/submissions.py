"""The user's own submissions: their list, receipts and files."""

from collections.abc import Iterable, Iterator, Mapping

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug.wrappers import Response

from mocksites.kit import (
    Facet,
    Listing,
    Record,
    act,
    attempt,
    current_world,
    download,
    go,
    served_as,
)

from .. import printouts, rights
from ..actions import submissions
from ..answers.wording import is_rows
from ..definition import Field, Form
from ..state import DRAFTS, STATUS_NAMES, SUBMISSIONS, draft_id
from .directory import card_of, forms_by_id, unsent

pages = Blueprint("submissions", __name__, url_prefix="/submissions")
BY_STATUS = Facet("status", "Status", rights.status_of, choices=STATUS_NAMES)


@pages.get("")
def index() -> str:
    world = current_world()
    mine = sorted(rights.my_submissions(world), key=lambda one: one.get("submitted_at") or "")[::-1]
    found = Listing(mine, filters=[BY_STATUS])
    forms = forms_by_id(world)
    rows = [(s["id"], card_of(forms[s["form_id"]]), s.get("submitted_at"), rights.status_of(s)) for s in found]
    return render_template("forms/submissions.html", submissions=found, rows=rows, drafts=unsent(world))


@pages.get("/<submission_id>")
def show(submission_id: str) -> str:
    world = current_world()
    submission = rights.my_submission(world, submission_id)
    form = rights.find_form(world, submission["form_id"])
    return render_template(
        "forms/receipt.html",
        form=form,
        submission=submission,
        why_not_amend=rights.why_not_amend(world, form, submission),
        why_not_withdraw=rights.why_not_withdraw(form, submission),
        amending=draft_id(form.id, submission_id) in world[DRAFTS],
    )


@pages.post("/<submission_id>/withdraw")
def withdraw(submission_id: str) -> Response:
    with attempt():
        act(submissions.withdraw, submission_id, request.form.get("reason", ""))
    return go(url_for(".show", submission_id=submission_id))


@pages.get("/<submission_id>/receipt.pdf")
@served_as("api")
def receipt(submission_id: str) -> Response:
    form, submission = _readable(submission_id)
    return download(f"{submission_id}.pdf", printouts.receipt(current_world(), form, submission))


@pages.get("/<submission_id>/files/<path:filename>")
@served_as("api")
def file(submission_id: str, filename: str) -> Response:
    form, submission = _readable(submission_id)
    return send_answer_file(form, submission["answers"], filename)


def _readable(submission_id: str) -> tuple[Form, Record]:
    """A submission that the user made, or that was made to one of the user's forms."""
    world = current_world()
    submission = world[SUBMISSIONS].get(submission_id) or abort(404)
    form = rights.find_form(world, submission["form_id"])
    if not rights.is_mine(world, submission) and not rights.owns(world, form):
        abort(404)
    return form, submission


def send_answer_file(form: Form, answers: Record, filename: str) -> Response:
    world = current_world()
    found = next((file for file in _files(form.fields, answers) if file.get("filename") == filename), None)
    if found is None:
        abort(404)
    # A seed's files are blobs that the world's file list does not have.
    content = world.blobs.get(str(found["digest"])) if "digest" in found else world.files.read(filename)
    return download(str(found.get("name", filename)), content)


def _files(fields: Iterable[Field], answers: Record) -> Iterator[Record]:
    for field in fields:
        value = answers.get(field.id)
        if field.type == "file" and isinstance(value, list):
            yield from (file for file in value if isinstance(file, Mapping))
        elif is_rows(field, value):
            yield from (file for row in answers[field.id] for file in _files(field.fields, row))
