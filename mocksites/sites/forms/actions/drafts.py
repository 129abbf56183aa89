"""Saving answers before they are submitted. Only a file is ever refused here; the rest is judged later."""

import copy
from collections.abc import Mapping
from typing import Any

from mocksites.kit import Record, Refusal, Writer, action, format_time

from ..answers.paths import locate, overlaid, rows_of
from ..claims import copy_draft
from ..definition import Field, Form
from ..definition.values import Unacceptable, refuse_file
from ..filling import Filling
from ..records import Draft
from ..state import CURRENT_CLAIM, DRAFTS

FILE_KEYS = ("name", "filename", "url", "type", "size", "digest")


@action()
def save_draft(
    world: Writer,
    form_id: str,
    answers: dict[str, Any],
    submission_id: str | None = None,
    page_id: str | None = None,
    flagged: list[str] | None = None,
    attempt: int | None = None,
) -> Record:
    """Keep answers as they were typed, by path: `full_name`, or `items.0.amount` in a group's first row.

    `page_id` is where to resume, and `flagged` the paths whose faults are shown. With `submission_id` the draft is an
    amendment. Nothing is saved for an `attempt` that has already been submitted. Returns the draft.
    """
    filling = Filling(world, form_id, submission_id)
    if filling.already_sent(attempt):
        return filling.draft
    typed = overlaid(filling.form, filling.typed, answers)
    changes = {"page_id": page_id, "flagged": flagged}
    return _store(world, filling, typed, **{key: value for key, value in changes.items() if value is not None})


@action()
def replace_draft(world: Writer, form_id: str, answers: dict[str, Any], page_id: str | None = None) -> Draft:
    """Keep these answers in place of all that the draft had. A file field takes a list of `filename`s."""
    filling = Filling(world, form_id)
    typed = overlaid(filling.form, {}, answers)
    for field in filling.form.fields:
        if field.type == "file" and isinstance(names := answers.get(field.id), list):
            typed[field.id] = [stored_file(world, str(name)) for name in names]
    return _store(world, filling, typed, page_id=page_id, flagged=[])


@action()
def add_row(world: Writer, form_id: str, field_id: str, submission_id: str | None = None) -> Draft:
    """Add an empty row to a repeating group."""
    filling = Filling(world, form_id, submission_id)
    typed = copy.deepcopy(dict(filling.typed))
    group = _group(filling.form, field_id)
    rows = rows_of(group, typed)
    if len(rows) >= group.span[1]:
        raise Refusal(f"{group.label} can have at most {group.span[1]}.", status=409)
    rows.append({})
    return _store(world, filling, typed)


@action()
def remove_row(world: Writer, form_id: str, field_id: str, index: int, submission_id: str | None = None) -> Draft:
    """Remove a row, counted from 0, from a repeating group."""
    filling = Filling(world, form_id, submission_id)
    typed = copy.deepcopy(dict(filling.typed))
    rows = rows_of(_group(filling.form, field_id), typed)
    if not 0 <= index < len(rows):
        raise Refusal("That row has already been removed.", status=409)
    del rows[index]
    flagged = [path for path in filling.draft.get("flagged", ()) if not path.startswith(f"{field_id}.")]
    return _store(world, filling, typed, flagged=flagged)


@action()
def attach(world: Writer, form_id: str, path: str, filename: str, submission_id: str | None = None) -> Draft:
    """Put one of the world's files into a file field. In a field for one file, it replaces the last."""
    filling = Filling(world, form_id, submission_id)
    typed = copy.deepcopy(dict(filling.typed))
    field, holder, files = _files(filling.form, typed, path)
    file = stored_file(world, filename)
    files = [] if field.span[1] == 1 else [kept for kept in files if kept.get("name") != file["name"]]
    try:
        refuse_file(field, file["name"], file["size"])
        if len(files) >= field.span[1]:
            raise Unacceptable(f"You can upload at most {field.span[1]} files here, so {file['name']} was left out.")
    except Unacceptable as fault:
        raise Refusal(str(fault), status=422, fields={path: str(fault)}) from None
    holder[field.id] = [*files, file]
    return _store(world, filling, typed)


@action()
def detach(world: Writer, form_id: str, path: str, filename: str, submission_id: str | None = None) -> Draft:
    """Take a file out of a file field."""
    filling = Filling(world, form_id, submission_id)
    typed = copy.deepcopy(dict(filling.typed))
    field, holder, files = _files(filling.form, typed, path)
    holder[field.id] = [file for file in files if file.get("filename") != filename]
    return _store(world, filling, typed)


@action()
def discard_draft(world: Writer, form_id: str, submission_id: str | None = None) -> None:
    """Throw away unsent answers, if there are any."""
    filling = Filling(world, form_id, submission_id)
    if filling.draft:
        world[DRAFTS].delete(filling.draft_id)
        world.note("Forms: draft discarded")
    if filling.is_claim:
        world[CURRENT_CLAIM].delete()


def stored_file(world: Writer, filename: str) -> dict[str, Any]:
    file = world.files.get(filename)
    if file is None:
        raise Refusal(f"There is no file {filename!r}. Upload it first.", status=422)
    return {key: file[key] for key in FILE_KEYS}


def _store(world: Writer, filling: Filling, typed: dict[str, Any], **changes: Any) -> Draft:
    world.note("Forms: draft saved")
    changes |= {"answers": typed, "updated_at": format_time(world.now)}
    if filling.draft:
        draft = world[DRAFTS].update(filling.draft_id, **changes)
    else:
        blank = {"id": filling.draft_id, "form_id": filling.form.id, "submission_id": filling.submission_id}
        draft = world[DRAFTS].add({**blank, "page_id": None, "flagged": [], **changes})
    if filling.is_claim:
        copy_draft(world, filling.form, draft)
    return draft


def _group(form: Form, field_id: str) -> Field:
    field = form.field(field_id)
    if field is None or field.type != "group":
        raise Refusal(f"This form has no repeating group {field_id!r}.", status=404)
    return field


def _files(form: Form, typed: dict[str, Any], path: str) -> tuple[Field, dict[str, Any], list[Record]]:
    place = locate(form, typed, path)
    if place is None or place[0].type != "file":
        raise Refusal(f"This form has no file field {path!r}.", status=404)
    field, holder = place
    given = holder.get(field.id)
    return field, holder, [file for file in given if isinstance(file, Mapping)] if isinstance(given, list) else []
