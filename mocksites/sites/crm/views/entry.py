"""Reading the forms whose fields are a kind's own, and not an action's arguments."""

from flask import request

from mocksites.kit import act, attempt
from mocksites.sites.crm.actions import records
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.kinds import Kind

#: The parameter that opens one field of one record for editing where it is shown, as `<field>.<id>`.
INLINE = "edit"


def typed(kind: Kind) -> dict[str, str]:
    return {field.name: request.form[field.name] for field in kind.editable if field.name in request.form}


def inline(kind: Kind) -> tuple[Field | None, str]:
    """The field that the address opens, and its record's id."""
    name, _, key = request.args.get(INLINE, "").partition(".")
    field = kind.fields.get(name)
    return (field, key) if field and not field.fixed else (None, "")


def saved_inline(kind: Kind) -> bool:
    """If this request posts the open field, save it. Returns whether it did."""
    field, key = inline(kind)
    if request.method != "POST" or request.form.get("_form") != "inline" or field is None:
        return False
    with attempt("Saved.") as tried:
        act(records.edit, kind.name, key, typed(kind))
    return tried.refusal is None
