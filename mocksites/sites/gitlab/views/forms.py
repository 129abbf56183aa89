"""Reading forms, and showing one again, as it was typed, when the site's rules refuse it."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, make_response, request
from flask.typing import ResponseReturnValue

from mocksites.kit import Invalid, Record, Refusal, save_upload
from mocksites.sites.gitlab.markdown import with_task
from mocksites.sites.gitlab.namespaces import is_project
from mocksites.sites.gitlab.records import as_number, invalid

View = Callable[..., ResponseReturnValue]


def or_else(page: View) -> Callable[[View], View]:
    """If the decorated view is refused, answer with `page`, which gets the same arguments.

    The layout then shows the reason, and the field macros what was typed.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def attempt(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except (Refusal, Invalid) as refusal:
                if refusal.status == 401:
                    raise
                return show_refused(refusal, page, **arguments)

        return attempt

    return decorate


def show_refused(refusal: Refusal | Invalid, page: View, /, **arguments: Any) -> ResponseReturnValue:
    g.refusal = refusal
    return make_response(page(**arguments), refusal.status)


def was_refused(form: str = "") -> bool:
    """Whether this page answers a refused form. Where a page has several, each names itself in the field `_form`."""
    return "refusal" in g and request.form.get("_form", "") == form


def typed(name: str, default: Any = "", form: str = "") -> Any:
    """What a control should hold: what was typed into it if its form was refused, else `default`."""
    if not was_refused(form):
        return default
    if isinstance(default, bool):
        return ticked(name)
    return request.form.getlist(name) if isinstance(default, list | tuple) else request.form.get(name, "")


def problem_with(name: str, form: str = "") -> str:
    return str(getattr(g.refusal, "fields", {}).get(name, "")) if was_refused(form) else ""


def texts(*names: str) -> dict[str, Any]:
    """Those of these fields that the form sent."""
    return {name: request.form[name] for name in names if name in request.form}


def ticked(name: str) -> bool:
    return request.form.get(name, "") not in ("", "0", "false")


def ticks(*names: str) -> dict[str, Any]:
    """Those of these tick boxes that the form has. The macro sends an empty value for one that is clear."""
    return {name: any(request.form.getlist(name)) for name in names if name in request.form}


def number(name: str) -> int:
    """A whole number from the form, or 0 if the field is empty."""
    if (value := as_number(request.form.get(name, "").strip() or 0)) is None:
        raise invalid(name, "must be a whole number")
    return value


def chosen(name: str) -> list[Any]:
    return [value for value in request.form.getlist(name) if value]


def picture() -> dict[str, Any]:
    """The `avatar` argument, if the form uploads or removes one."""
    if (upload := request.files.get("avatar")) and upload.filename:
        return {"avatar": save_upload(upload)["filename"]}
    return {"avatar": ""} if ticked("remove_avatar") else {}


def issuable_form() -> dict[str, Any]:
    """The arguments that a form or sidebar section of an issue or merge request sent, named as actions name them."""
    fields = texts("title", "description", "due_date", "issue_type") | ticks("confidential", "discussion_locked")
    fields |= {name: chosen(name) for name in ("assignee_ids", "reviewer_ids", "labels") if name in request.form}
    if "milestone_id" in request.form:
        fields["milestone_id"] = number("milestone_id")
    if request.form.get("state_event"):
        fields["state_event"] = request.form["state_event"]
    return fields


def task_change(issuable: Record) -> dict[str, Any]:
    """The `description` argument, if the form ticks or clears one of its tasks."""
    if "task" not in request.form:
        return {}
    return {"description": with_task(issuable["description"], number("task"), ticked("done"))}


def held_by(owner: Record) -> dict[str, Any]:
    """The argument that tells a label, milestone or board action whose it is."""
    return {"project_id" if is_project(owner) else "group_id": owner["id"]}
