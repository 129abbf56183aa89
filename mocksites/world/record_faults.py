"""For the project's own tests: noticing that a shipped site writes what its record types do not describe.

A remembered macro whose text is not what it would write now is noted in the same file.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from mocksites.world.actions import Action
from mocksites.world.errors import join_path
from mocksites.world.journal import Change
from mocksites.world.library import Library
from mocksites.world.schemas import Schema
from mocksites.world.sites import SiteRules
from mocksites.world.snapshot import Snapshot
from mocksites.world.tables import TableSpec
from mocksites.world.values import Record, encode

#: Names a file to which faults are added. An exception would go unseen in an event, or where a test expects a 500.
VARIABLE = "_MOCKSITES_RECORD_FAULTS"
_TYPES = {
    dict: "object",
    list: "array",
    tuple: "array",
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
}


class Fault(NamedTuple):
    """`subject` is the value, after its key if it is the key that is wrong. It stays the same when that is copied."""

    path: str
    problem: str
    subject: bytes


def faults_in(table: TableSpec, record: Record, *, whole: bool = True) -> Iterator[Fault]:
    """Where a record departs from its table's `fields`. Unless it is `whole`, it may lack required ones."""
    if (fields := table.fields) is not None:
        yield from _faults(record, fields if whole else {**fields, "required": ()}, fields, table.name)


def _faults(value: Any, schema: Schema, root: Schema, path: str) -> Iterator[Fault]:
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    found = next((name for kind, name in _TYPES.items() if isinstance(value, kind)), "null")
    is_of_type = schema.get("type", found) in (found, "number" if found == "integer" else found)
    if "anyOf" in schema:
        outcomes = [list(_faults(value, choice, root, path)) for choice in schema["anyOf"]]
        yield from min(outcomes, key=lambda faults: (any(fault.path == path for fault in faults), len(faults)))
    elif not is_of_type or value not in schema.get("enum", (value,)):
        yield Fault(path, f"cannot be {encode(value).decode()[:80]}", encode(value))
    elif found == "array":
        for position, item in enumerate(value):
            yield from _faults(item, schema.get("items", {}), root, f"{path}[{position}]")
    elif found == "object":
        for key in schema.get("required", ()):
            if key not in value:
                yield Fault(join_path(path, key), "is missing", key.encode())
        further = schema.get("additionalProperties", None if "properties" in schema else {})
        for key, item in value.items():
            field = schema.get("properties", {}).get(key, further)
            if field is None or field.get("readOnly"):
                yield Fault(join_path(path, key), "is not in the record type", encode([key, item]))
            else:
                yield from _faults(item, field, root, join_path(path, key))


def note_faults(
    library: Library, before: Snapshot, site: SiteRules, action: Action[..., Any], args: Record, changes: list[Change]
) -> None:
    """If `VARIABLE` is set, note what an action wrote amiss, unless its caller or a given state brought it."""
    if not (log := os.environ.get(VARIABLE)) or not action.function.__module__.startswith("mocksites."):
        return
    faults = [
        fault
        for change in changes
        for fault in faults_in(site.tables[change.table], change.after or {}, whole=change.op == "created")
    ]
    for brought in (_from_caller(action, args), _from_state(library, before, site)):
        subjects = set(brought) if faults else ()
        faults = [fault for fault in faults if fault.subject not in subjects]
    if faults:
        write(log, [f"{site.name}.{action.name}: {fault.path} {fault.problem}" for fault in faults])


def write(log: str, faults: Iterable[str]) -> None:
    with open(log, "a", encoding="utf-8") as file:
        file.writelines(f"{fault}\n" for fault in faults)


def _from_caller(action: Action[..., Any], args: Record) -> Iterator[bytes]:
    """The members of objects among the arguments and, if the action takes `**extra`, whatever it was given."""
    schema = action.schema()
    for key, value in args.items():
        if key not in schema["properties"]:
            yield encode([key, value])
        yield from _subjects(value, is_free=schema.get("additionalProperties", True))


def _subjects(value: Any, *, is_free: bool) -> Iterator[bytes]:
    if is_free:
        yield encode(value)
    if isinstance(value, dict):
        for key, item in value.items():
            yield encode([key, item])
            yield from _subjects(item, is_free=True)
    elif isinstance(value, list):
        for item in value:
            yield from _subjects(item, is_free=is_free)


def _from_state(library: Library, snapshot: Snapshot, site: SiteRules) -> Iterable[bytes]:
    """The faults that were there already. Seeds have none, and an action's own were noted when it made them."""
    state = snapshot.site(site.name)
    for table in site.tables.values():
        records = library.document(state.document(table.part)).records(table).records
        overlay = state.overlays.get(table.name)
        for record in (overlay.merged(records) if overlay else records).values():
            yield from (fault.subject for fault in faults_in(table, record))
