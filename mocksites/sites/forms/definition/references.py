"""Checks that conditions and formulas name real fields, and test them in ways that can succeed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, time

from mocksites.kit import Invalid, unknown

from . import formulas
from .schema import ADDRESS_PARTS, Condition, Field, Form

TODAY = Field(id="today", label="Today", type="date")
_LISTED = ("choice", "checkboxes", "dropdown", "slot", "ranking")


@contextmanager
def at(path: str) -> Iterator[None]:
    """Report any fault inside the block as lying under `path`."""
    try:
        yield
    except Invalid as fault:
        raise fault.under(path) from None


@dataclass(frozen=True)
class Known:
    """The fields that may be named at some place in a form. Naming only earlier ones rules out cycles."""

    earlier: Mapping[str, Field]
    everywhere: frozenset[str] = frozenset()

    @classmethod
    def whole(cls, form: Form) -> "Known":
        return cls({field.id: field for field in form.fields})

    def plus(self, *fields: Field) -> "Known":
        return replace(self, earlier={**self.earlier, **{field.id: field for field in fields}})

    def resolve(self, reference: str) -> Field:
        head, dot, part = reference.partition(".")
        field = TODAY if head == "today" else self.earlier.get(head)
        if field is None and head in self.everywhere:
            raise Invalid(f"The field {head!r} must come before the place that uses it.")
        if field is None or field.type == "note":
            raise Invalid(unknown("field", head, (key for key, f in self.earlier.items() if f.type != "note")))
        if not dot:
            return field
        parts = {inner.id: inner for inner in field.fields}
        parts |= {row.value: Field(row.value, row.text, "choice", options=field.options) for row in field.rows}
        if field.type == "address":
            parts = {key: Field(key, label) for key, label in ADDRESS_PARTS.items()}
        if part not in parts:
            raise Invalid(unknown(f"part of {head!r} named", part, parts))
        return parts[part]

    def check_formula(self, formula: str) -> None:
        for reference, types in formulas.references(formula):
            if (found := self.resolve(reference).type) not in types:
                raise Invalid(f"{reference!r} is a {found} field; here the formula needs one of: {', '.join(types)}.")

    def check_condition(self, condition: Condition) -> None:
        with at(_subject(condition)):
            if condition.not_ is not None:
                self.check_condition(condition.not_)
            for index, part in enumerate(condition.all or condition.any or ()):
                with at(f"[{index}]"):
                    self.check_condition(part)
            if not condition.operators:
                return
            if condition.formula is not None:
                self.check_formula(condition.formula)
            field = Field("formula", "", "number") if condition.field is None else self.resolve(condition.field)
        (operator,) = condition.operators
        with at(operator):
            self._check_operand(field, operator, getattr(condition, operator))

    def _check_operand(self, field: Field, operator: str, operand: object) -> None:
        if isinstance(operand, Condition):
            if field.type != "group":
                raise Invalid(f"any_row needs a repeating group, and {field.id!r} is a {field.type} field.")
            self.plus(*field.fields).check_condition(operand)
        elif isinstance(operand, Mapping) and set(operand) == {"field"}:
            self.resolve(str(operand["field"]))
        elif operator not in ("answered", "contains"):
            for value in operand if operator == "one_of" and isinstance(operand, list) else [operand]:
                _check_value(field, value)


def _subject(condition: Condition) -> str:
    joins = {"all": condition.all, "any": condition.any, "not": condition.not_}
    subjects = {"field": condition.field, "formula": condition.formula, **joins}
    given = [key for key, value in subjects.items() if value is not None]
    if len(given) != 1 or len(condition.operators) != (0 if given[0] in joins else 1):
        raise Invalid("A condition is a field or formula with one operator, or one of all, any and not.")
    return given[0]


def _check_value(field: Field, value: object) -> None:
    if field.type == "consent":
        if not isinstance(value, bool):
            raise Invalid(f"{field.id!r} is a tick box: compare it with true or false.")
    elif isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Invalid("Expected text, a number or {field: ID}. Put words such as Yes and No in quotes.")
    elif field.type in _LISTED and str(value) not in (values := [option.value for option in field.every_option]):
        raise Invalid(unknown(f"option of {field.id!r} named", str(value), values))
    elif field.type in formulas.NUMERIC_TYPES and isinstance(value, str):
        raise Invalid(f"{field.id!r} holds a number: compare it with a number, not with {value!r}.")
    elif field.type in ("date", "time"):
        check_moment(field.type, value)
    elif field.type in ("group", "file", "signature", "address", "grid"):
        raise Invalid(f"A {field.type} field has no single value. Use answered, or name one of its parts.")


def check_moment(kind: str, value: object) -> None:
    """Dates and times are compared as text, so only one spelling will do."""
    try:
        text = str(value)
        spelt = date.fromisoformat(text).isoformat() if kind == "date" else time.fromisoformat(text).strftime("%H:%M")
    except ValueError:
        spelt = None
    if spelt != value:
        example = "2026-03-02" if kind == "date" else "'09:30'"
        raise Invalid(f"Expected a {kind} like {example}, found {value!r}.")
