"""Answering a posted form: going on with a message, or showing why it was refused."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from types import TracebackType
from typing import Any

from flask import after_this_request, g, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from mocksites.kit.links import local_url
from mocksites.kit.serving import these_globals, toast
from mocksites.world.errors import Invalid, Refusal
from mocksites.world.field_types import CORRECT_FIELDS, sentences_of

#: The field in which a form names itself, where its page has others with the same fields.
FORM_FIELD = "_form"
View = Callable[..., ResponseReturnValue]


@dataclass
class Refused:
    """This request's refusal, and how much of it the page has shown so far."""

    refusal: Refusal
    is_announced: bool = False
    shown_fields: set[str] = field(default_factory=set)

    @property
    def is_about_fields(self) -> bool:
        return self.refusal.message.startswith(CORRECT_FIELDS)


def refusal_of(form: str | None = None) -> Refused | None:
    """The refusal that this page answers, if any, and if it is of the form of that name."""
    found: Refused | None = these_globals().get("mocksites_refused")
    return found if found and form in (None, request.form.get(FORM_FIELD, "")) else None


def refused(form: str | None = None) -> str:
    """Why the form was refused, for the page to show, or "" if it was not. `form` asks about one named form alone."""
    if (found := refusal_of(form)) is None:
        return ""
    found.is_announced = True
    return CORRECT_FIELDS if found.is_about_fields else found.refusal.message


def unshown_refusal() -> str:
    """What the page has left out of its refusal, so that none is silent."""
    if (found := refusal_of()) is None:
        return ""
    refusal = found.refusal
    left_out = {name: message for name, message in refusal.fields.items() if name not in found.shown_fields}
    if found.is_about_fields:
        return sentences_of(left_out)
    if found.is_announced or (found.shown_fields and not left_out):
        return ""
    return refusal.message


def _answer_refusal(response: Any) -> Any:
    refusal = g.mocksites_refused.refusal
    if 300 <= response.status_code < 400:
        toast(refusal.message.removeprefix(CORRECT_FIELDS).strip() or refusal.message, "error")
    elif response.status_code == 200:
        response.status_code = refusal.status
    return response


class attempt:  # In lower case, as `contextlib.suppress` is.
    """A `with` block whose `Refusal` or `Invalid` is shown to the user, and whose success is toasted as `done`.

    After a refusal the view carries on below the block. If it then renders a page, that page has the refusal's status,
    and its fields hold what was typed, beside what is wrong. If it redirects, the reason is a toast.
    """

    def __init__(self, done: str | None = None) -> None:
        self._done = done
        #: What the block met, once it has ended.
        self.refusal: Refusal | None = None

    def __enter__(self) -> attempt:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> bool:
        if error is None and self._done:
            toast(self._done)
        if not isinstance(error, Refusal | Invalid):
            return False
        if isinstance(error, Invalid):
            name = error.path.removeprefix("args.")
            error = Refusal(
                sentences_of({name: error.message}), status=422, fields={name: error.message} if name else {}
            )
        if refusal_of() is None:
            after_this_request(_answer_refusal)
        self.refusal, g.mocksites_refused = error, Refused(error)
        return True


def or_show(page: View) -> Callable[[View], View]:
    """Make a whole view an `attempt`. If it is refused, `page` answers, with the same arguments.

    A refusal with status 401 passes, since the visitor must sign in first.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def attempted(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except (Refusal, Invalid) as error:
                if error.status == 401:
                    raise
                with attempt():
                    raise
                return page(**arguments)

        return attempted

    return decorate


def go(address: str, done: str | None = None) -> Response:
    """Answer a form by going to `address`, where `done` is a toast."""
    if done:
        toast(done)
    return redirect(address, 303)


def go_back(done: str | None = None, fallback: str | None = None) -> Response:
    """`go` to the page that the form was on, or if that is not known to `fallback`, which is the home page."""
    return go(local_url(request.referrer, fallback or f"{request.script_root}/"), done)
