"""Forms bound to actions: the signature says which fields there are, how each is read, and which control it gets."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from flask import request
from jinja2 import Undefined

from mocksites.kit.answering import FORM_FIELD, attempt, refusal_of
from mocksites.kit.serving import act_on_json, save_upload, these_globals, toast
from mocksites.world.actions import Action
from mocksites.world.errors import Invalid, unknown
from mocksites.world.field_types import FieldType, wrong_fields
from mocksites.world.values import Record

R = TypeVar("R")
_PLAIN = FieldType()
_CONTROLS = {
    "text": "textarea",
    "password": "password",
    "email": "email",
    "phone": "tel",
    "url": "url",
    "day": "date",
    "time": "time",
    "whole": "number",
    "tick": "checkbox",
    "file": "file",
}


def ticked(name: str) -> bool:
    """Whether the posted form has this box ticked."""
    return any(text not in ("", "0", "false") for text in request.form.getlist(name))


def read_field(type: Any, text: str) -> Any:
    """What an argument of a field type would be given for `text`, for fields that are data. Raises `Invalid`."""
    kind = FieldType.of(type)
    return kind.clean(kind.read(text))


@dataclass(frozen=True)
class Field:
    """A field as a macro draws it. It holds what was typed if its form was refused, and else `saved`."""

    name: str
    saved: Any = None
    form: str = ""
    #: The action's name for it, under which a refusal speaks of it.
    argument: str = ""
    type: FieldType = _PLAIN
    required: bool = False

    @property
    def id(self) -> str:
        return f"{self.form or 'field'}-{self.name}".replace(" ", "-")

    @property
    def control(self) -> str:
        return _CONTROLS.get(self.type.kind, "text")

    @property
    def several(self) -> bool:
        return self.type.holder is list or isinstance(self.saved, list | tuple | set)

    @property
    def _was_typed(self) -> bool:
        return refusal_of(self.form) is not None and self.name in request.form

    @property
    def texts(self) -> list[str]:
        if self._was_typed:
            return request.form.getlist(self.name)
        return [self.type.write(one) for one in ((self.saved or ()) if self.several else [self.saved])]

    @property
    def text(self) -> str:
        return next(iter(self.texts), "")

    @property
    def checked(self) -> bool:
        return ticked(self.name) if self._was_typed else bool(self.saved)

    @property
    def error(self) -> str:
        if (found := refusal_of(self.form)) is None:
            return ""
        for name in (self.name, self.argument):
            if name in found.refusal.fields:
                found.shown_fields.add(name)
                return str(found.refusal.fields[name])
        return ""

    def options(self, choices: Iterable[Any] | None = None) -> list[tuple[str, Any, Any, bool]]:
        """Each choice's value, label and detail, and whether it is chosen.

        Choices are a mapping of labels, or values, pairs or triples. They are the field's own unless given.
        """
        choices, chosen = self.type.choices or () if choices is None else choices, self.texts
        rows = choices.items() if isinstance(choices, Mapping) else choices
        spread = [(*row, None)[:3] if isinstance(row, list | tuple) else (row, row, None) for row in rows]
        return [(text := self.type.write(value), label, detail, text in chosen) for value, label, detail in spread]


def field_of(source: Field | str, value: Any = None, form: str | None = None) -> Field:
    """For macros, which take a `Form`'s field or a bare name. `value` stands in for the saved one.

    A bare name belongs to the form called `form`, or else to the one whose body is being rendered.
    """
    value = None if isinstance(value, Undefined) else value
    if isinstance(source, Undefined):
        source._fail_with_undefined_error()
    if not isinstance(source, Field):
        return Field(source, value, these_globals().get("mocksites_form", "") if form is None else form)
    return source if value is None else replace(source, saved=value)


def within_form(name: str, body: Callable[[], str]) -> str:
    """Render a form's body, whose bare names are then fields of the form called `name`."""
    kept = these_globals()
    kept.mocksites_form = name
    try:
        return body()
    finally:
        kept.mocksites_form = ""


class Form(Generic[R]):
    """A form whose fields are an action's arguments. A template reaches them as `form.email`.

    `saved` is the record whose values it opens with. `names` gives a control another name than its argument's. `only`
    lists the arguments that it may set, if not all. `named` tells it from a form on its page that has the same fields.

    A `list` is read from all the controls of its name, and a `dict` from those named `<name>.<key>`. An argument whose
    control the form did not send keeps its default.
    """

    #: What the action returned, once `submit` has succeeded.
    result: R

    def __init__(
        self,
        action: Action[..., R],
        saved: Record | None = None,
        *,
        names: Mapping[str, str] | None = None,
        only: Collection[str] | None = None,
        named: str = "",
    ) -> None:
        self._action, self._saved, self._names, self.named = action, saved or {}, names or {}, named
        for argument in (*self._names, *(only or ())):
            if argument not in action.field_types:
                raise LookupError(unknown("argument", argument, action.field_types))
        self._types = {key: kind for key, kind in action.field_types.items() if only is None or key in only}

    def __getitem__(self, argument: str) -> Field:
        kind, defaults = self._types[argument], self._action.defaults
        may_be_blank = kind.optional or kind.kind in ("plain", "tick") or (kind.nullable and not kind.is_text)
        required = not (may_be_blank or kind.holder) or (kind.kind == "plain" and argument not in defaults)
        saved = self._saved.get(argument, defaults.get(argument))
        return Field(self._names.get(argument, argument), saved, self.named, argument, kind, required)

    def submit(self, done: str | Callable[[R], str] | None = None, /, **given: Any) -> bool:
        """If this request posts the form, run the action as an `attempt`. Returns whether it ran and succeeded.

        `given` are arguments that the view fixes, and that no field can change. `done` is the toast for success, or
        makes it from the result.
        """
        if request.method != "POST" or request.form.get(FORM_FIELD, "") != self.named:
            return False
        with attempt():
            self.result = act_on_json(self._action, self.arguments(**given))
            if done:
                toast(done(self.result) if callable(done) else done)
            return True
        return False

    def arguments(self, **given: Any) -> dict[str, Any]:
        """The action's arguments, as JSON. If a field cannot be read, a `Refusal` names it and all that are wrong."""
        values, unreadable, uploads = dict(self._action.to_json((), given)), {}, []
        for argument, kind in self._types.items():
            name = self._names.get(argument, argument)
            if argument in values or (argument in self._action.defaults and not _was_sent(name, kind)):
                continue
            if kind.kind == "file":
                uploads.append((argument, name, kind))
                continue
            try:
                values[argument] = _read(name, kind)
            except Invalid as error:
                unreadable[argument] = error.message
        if unreadable or (uploads and self._wrong(values)):
            wrong = self._wrong(values) | unreadable
            raise wrong_fields(
                {argument: wrong[argument] for argument in self._action.field_types if argument in wrong}
            )
        # Last, so that a form that is refused at once leaves no file behind.
        for argument, name, kind in uploads:
            kept = [save_upload(file)["filename"] for file in request.files.getlist(name) if file.filename]
            values[argument] = kept if kind.holder else next(iter(kept), "")
        return values

    def _wrong(self, values: Record) -> dict[str, str]:
        wrong = {}
        for argument, kind in self._types.items():
            try:
                if kind.is_declared:
                    kind.clean(values.get(argument))
            except Invalid as error:
                wrong[argument] = error.message
        return wrong


def _was_sent(name: str, kind: FieldType) -> bool:
    if kind.kind == "file":
        return any(file.filename for file in request.files.getlist(name))
    return any(key.startswith(f"{name}.") for key in request.form) if kind.holder is dict else name in request.form


def _read(name: str, kind: FieldType) -> Any:
    if kind.holder is dict:
        sent = ((key, text) for key, text in request.form.items() if key.startswith(f"{name}."))
        skips_blanks = (kind.optional or kind.nullable) and not kind.is_text
        return {key[len(name) + 1 :]: kind.read(text) for key, text in sent if text.strip() or not skips_blanks}
    if kind.holder is list:
        return [kind.read(text) for text in request.form.getlist(name) if text]
    return ticked(name) if kind.kind == "tick" else kind.read(request.form.get(name, ""))
