"""Importing a file: first taking it in, then running it with a field for each column."""

from collections import defaultdict
from dataclasses import replace
from typing import Annotated, Any, Literal

from mocksites.kit import Invalid, Refusal, Upload, Writer, action, asking, format_time, unknown
from mocksites.sites.crm import editing, importing
from mocksites.sites.crm.items import items, require
from mocksites.sites.crm.kinds import KINDS, Kind, KindName
from mocksites.sites.crm.records import Import, RefusedRow
from mocksites.sites.crm.state import IMPORTS

Existing = Literal["refuse", "update", "add"]
_LONGEST_CELL = 10_000


@action()
def start_import(world: Writer, kind: KindName, file: Annotated[Upload, asking("Choose a file.")]) -> Import:
    """Take in one of the world's files, if it holds a table. No record changes yet."""
    table = importing.open_table(world, KINDS[kind], file)
    stored = world.files.get(file) or {}
    started = {"importId": f"import_{world.new_id()}", "kind": kind, "name": stored["name"], "filename": file}
    return world[IMPORTS].add({**started, "headings": table.headings, "createdDate": format_time(world.now)})


@action()
def run_import(
    world: Writer,
    import_id: str,
    mapping: list[str] | None = None,
    existing: Existing = "refuse",
    date_order: Literal["dmy", "mdy"] | None = None,
    decimal_mark: Literal[".", ","] | None = None,
) -> Import:
    """Make a record of each good row, and list the others with their reasons.

    `mapping` has a field or "" for each column, and is by default guessed from the headings. `existing` says what
    becomes of a row whose record is there already.
    """
    job = world[IMPORTS].require(import_id, "There is no such import.")
    if job.get("isDone"):
        raise Refusal("This import has been run already.", status=409)
    kind = KINDS[job["kind"]]
    table = importing.open_table(world, kind, job["filename"])
    table = replace(table, date_order=date_order, decimal_mark=decimal_mark)
    mapping = importing.guessed_mapping(kind, table) if mapping is None else mapping
    _check_mapping(kind, mapping, table.headings, existing)
    rows, batch = importing.Rows(world, kind, table, mapping), _Batch(world, kind, existing)
    refused: list[RefusedRow] = []
    for number, row in table.rows.items():
        try:
            batch.take(number, rows.fields(number))
        except (Invalid, Refusal) as error:
            cells = [text[:_LONGEST_CELL] for text in importing.texts_of(row[: 2 * importing.MOST_COLUMNS])]
            refused.append({"row": number, "reason": error.message, "cells": cells})
    return world[IMPORTS].update(import_id, isDone=True, created=batch.created, updated=batch.updated, refused=refused)


def _check_mapping(kind: Kind, mapping: list[str], headings: list[str], existing: Existing) -> None:
    targets = importing.targets(kind)
    if len(mapping) != len(headings):
        raise Invalid(f"The file has {len(headings)} columns, and each needs a field or none.", "mapping")
    if strays := [name for name in mapping if name and name not in targets]:
        raise Invalid(unknown("field", strays[0], targets), "mapping")
    filled = [one for name in mapping if name for one in (kind.named_by if name == "fullName" else [name])]
    if twice := [name for name in filled if filled.count(name) > 1]:
        raise Refusal(f"Two columns would fill {targets[twice[0]].label}. Leave one of them out.", status=422)
    needed = [field.name for field in kind.editable if field.required and not field.default and field is not kind.owner]
    if existing == "update" and kind.identity:
        needed = [kind.identity]
    if lacking := [targets[name].label for name in needed if name not in filled]:
        raise Refusal(f"Choose a column for {' and for '.join(lacking)}.", status=422)


class _Batch:
    """The records of one import, as they are added or changed."""

    def __init__(self, world: Writer, kind: Kind, existing: Existing) -> None:
        self.created: list[str] = []
        self.updated: list[str] = []
        self._world, self._kind, self._existing = world, kind, existing
        self._rows: dict[str, int] = {}
        self._known = defaultdict(list)
        for item in items(world, kind) if kind.identity else ():
            self._known[_mark(item.value(kind.identity))].append(item.key)

    def take(self, number: int, fields: dict[str, Any]) -> None:
        kind = self._kind
        mark = _mark(fields.get(kind.identity)) if self._existing != "add" else ""
        found = self._known[mark] if mark else []
        if mark in self._rows:
            raise Invalid(f"Row {self._rows[mark]} has the same {kind.identity}.")
        if len(found) > 1:
            raise Invalid(f"{len(found)} {kind.name} have this {kind.identity} already.")
        if not found:
            self.created.append(editing.add(self._world, kind, fields)[kind.key])
        elif self._existing == "refuse":
            name = require(self._world, kind, found[0]).name
            raise Invalid(f"The {kind.noun} “{name}” has this {kind.identity} already.")
        else:
            del fields[kind.identity]
            editing.change(self._world, require(self._world, kind, found[0]), fields)
            self.updated.append(found[0])
        if mark:
            self._rows[mark] = number


def _mark(value: object) -> str:
    return " ".join(str(value or "").casefold().split())
