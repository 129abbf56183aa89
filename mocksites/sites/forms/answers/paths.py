"""Finding an answer by its path: `full_name`, or `items.0.amount` in a group's first row."""

import copy
from collections.abc import Mapping
from typing import Any

from ..definition import Field, Form


def overlaid(form: Form, typed: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of `typed` with `changes`, which are by path. Files and the number of rows cannot be set this way."""
    result = copy.deepcopy(dict(typed))
    for path, value in changes.items():
        # A page may be older than the form, so a path that leads nowhere now is no fault.
        if (place := locate(form, result, path)) and place[0].type not in ("file", "group", "computed", "note"):
            place[1][place[0].id] = value
    return result


def rows_of(group: Field, typed: dict[str, Any]) -> list[dict[str, Any]]:
    """The group's rows as the page shows them, placed in `typed` so that changes to them are kept."""
    given = typed.get(group.id, group.default)
    rows = [dict(row) for row in given if isinstance(row, Mapping)] if isinstance(given, list) else []
    rows += [{} for _ in range(group.fewest_rows - len(rows))]
    typed[group.id] = rows
    return rows


def locate(form: Form, typed: dict[str, Any], path: str) -> tuple[Field, dict[str, Any]] | None:
    """The field at `path`, and the mapping in `typed` that holds its answer."""
    head, *rest = path.split(".")
    field = form.field(head)
    if field is None or not rest:
        return None if field is None else (field, typed)
    inner = next((inner for inner in field.fields if rest[1:] == [inner.id]), None)
    rows = {str(index): row for index, row in enumerate(rows_of(field, typed))} if inner else {}
    return (inner, rows[rest[0]]) if inner and rest[0] in rows else None
