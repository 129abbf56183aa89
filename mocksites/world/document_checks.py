"""Checking a given state document against its site's tables."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from mocksites.world.errors import Invalid
from mocksites.world.layouts import listed
from mocksites.world.record_types import check_given
from mocksites.world.records import usable_key
from mocksites.world.tables import TableSpec

_KINDS = {dict: "an object", list: "an array", str: "text", bool: "a boolean", int: "a number", float: "a number"}


def check_shape(document: Any, tables: Iterable[TableSpec], place: str) -> None:
    """Refuse a document in which a table could not be read, or a record is not of its table's type.

    An absent or null table is an empty one.
    """
    _expect(document, dict, place)
    for table in tables:
        value, path = document, place
        for step in table.path:
            if value is not None:
                _expect(value, dict, path)
                value, path = value.get(step), f"{path}.{step}"
        if value is None:
            continue
        _expect(value, list if table.shape == "list" and not table.grouped_by else dict, path)
        if table.grouped_by:
            for group, records in value.items():
                _expect(records, list, f"{path}.{group}")
                _check_list(table, records, f"{path}.{group}", group)
        elif table.shape == "list":
            _check_list(table, value, path)
        else:
            for key, record in value.items() if table.shape == "map" else ():
                _expect(record, dict, f"{path}.{key}")
            if table.given_type is not None:
                _check_records(table, value, path)


def _check_list(table: TableSpec, items: list[Any], path: str, group: str = "") -> None:
    for position, item in enumerate(items):
        if not isinstance(item, dict) and not (table.bare_keys and usable_key(item)):
            _expect(item, dict, f"{path}[{position}]")
    if table.given_type is not None:
        _check_records(table, listed(table, {group: items} if table.grouped_by else items), path)


def _check_records(table: TableSpec, value: Any, path: str) -> None:
    kind = table.given_type
    if table.shape == "map":
        # One by one, because msgspec does not say under which key a fault lies.
        for key, record in value.items():
            check_given(record, kind, f"{path}.{key}")
    else:
        check_given(value, list[kind] if table.shape == "list" else kind, path)  # type: ignore[valid-type]


def _expect(value: object, kind: type, path: str) -> None:
    if not isinstance(value, kind):
        found = next((name for other, name in _KINDS.items() if isinstance(value, other)), "null")
        raise Invalid(f"Expected {_KINDS[kind]}, got {found}.", path)
