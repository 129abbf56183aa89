"""The rules for making and changing a record, which every action that does so shares."""

from __future__ import annotations

import re
from typing import Any

from mocksites.kit import Invalid, Record, Refusal, Writer, format_time, moment_of, text_of, unknown
from mocksites.sites.crm.fields import Field, Value
from mocksites.sites.crm.items import Item, choices_of, find, is_active, my_id, name_of, people
from mocksites.sites.crm.kinds import ACTIVITIES, CASES, OPPORTUNITIES, RELATED, Kind
from mocksites.sites.crm.state import HISTORY
from mocksites.sites.crm.wording import STAGES


def add(world: Writer, kind: Kind, given: Record, *, verbatim: bool = False) -> Record:
    """A new record, which is the acting user's unless it is given an owner."""
    usual: dict[str, Any] = {field.name: field.default for field in kind.editable} | {kind.owner.name: my_id(world)}
    if kind is ACTIVITIES and given.get("type") == "event":
        usual["status"] = "Scheduled"
    values = cleaned(world, kind, {**usual, **given}, verbatim=verbatim)
    if kind is OPPORTUNITIES and given.get("probability") in (None, ""):
        values["probability"] = STAGES.get(str(values["stage"]), 0)
    return store(world, kind, values | _consequences(world, kind, values))


def store(world: Writer, kind: Kind, values: Record, prefix: str = "") -> Record:
    """Add a record as it is given, with an id, stamps and whatever it lacks."""
    record: dict[str, Any] = {kind.key: f"{prefix or kind.noun}_{world.new_id(32)}"}
    record |= {field.name: field.default or field.blank for field in kind.editable}
    record |= {name: format_time(world.now) for name in ("createdDate", "modifiedDate") if name in kind.fields}
    if kind is CASES:
        record["caseNumber"] = _case_number(world)
    made: Record = world[kind.table].add({**record, kind.owner.name: my_id(world), **values})
    return made


def change(world: Writer, item: Item, given: Record, *, verbatim: bool = False) -> Record:
    """Set the fields that differ from what the record's form shows. The others keep their stored spelling."""
    fields, record = item.kind.fields, item.record
    touched = {
        name: value
        for name, value in given.items()
        if name not in fields or str(value).replace("\r\n", "\n") != fields[name].typed(record.get(name))
    }
    values = cleaned(world, item.kind, touched, record, verbatim=verbatim)
    values = {name: one for name, one in values.items() if one != record.get(name, fields[name].blank)}
    if not values:
        return record
    check_unlocked(world, item)
    if item.kind is OPPORTUNITIES and values.get("stage") in STAGES and "probability" not in values and not verbatim:
        values["probability"] = STAGES[str(values["stage"])]
    return write(world, item, values | _consequences(world, item.kind, values, record))


def write(world: Writer, item: Item, values: Record) -> Record:
    """Store values that have been checked, with a line of history for each."""
    for name, value in values.items():
        if name in item.kind.fields and not item.kind.fields[name].fixed and value != item.record.get(name):
            note(world, item.key, name, item.record.get(name), value)
    stamp = {"modifiedDate": format_time(world.now)} if "modifiedDate" in item.kind.fields else {}
    written: Record = world[item.kind.table].update(item.key, **{**values, **stamp})
    return written


def note(world: Writer, key: str, field: str, before: object, after: object) -> None:
    line = {"changeId": world.new_id(), "recordId": key, "field": field, "before": before, "after": after}
    world[HISTORY].add({**line, "userId": my_id(world), "date": format_time(world.now)})


def check_unlocked(world: Writer, item: Item) -> None:
    if item.lock and world.actor == "agent":
        raise Refusal(f"“{item.name}” is locked, so nothing was changed. {item.lock}", status=403)


def cleaned(
    world: Writer, kind: Kind, given: Record, record: Record | None = None, *, verbatim: bool = False
) -> dict[str, Value]:
    """`given` as it would be stored in `record`, or a refusal with a message for each field that is wrong."""
    values: dict[str, Value] = {}
    wrong: dict[str, str] = {}
    for name, value in given.items():
        if (field := kind.fields.get(name)) is None or field.fixed:
            raise Invalid(unknown("field", name, [one.name for one in kind.editable]), f"fields.{name}")
        try:
            values[name] = field.clean(value)
            if values[name] and not (verbatim and field.type != "user"):
                _check_known(world, kind, field, str(values[name]))
        except Invalid as error:
            wrong[name] = error.message
    whole = {**(record or {}), **values}
    start, end = moment_of(whole.get("startDateTime")), moment_of(whole.get("endDateTime"))
    if start and end and end < start and values.keys() & {"startDateTime", "endDateTime"}:
        wrong["endDateTime"] = "It cannot end before it starts."
    if values.get("reportsToId") and _is_above(world, text_of(whole.get(kind.key)), values["reportsToId"]):
        wrong["reportsToId"] = "A contact cannot report to themselves, or to somebody who reports to them."
    if wrong:
        reasons = " ".join(f"{kind.fields[name].label}: {message}" for name, message in wrong.items())
        raise Refusal(reasons, status=422, fields=wrong)
    return values


def related(world: Writer, key: str) -> dict[str, str]:
    """The two fields by which an activity, a post or a file is on a record."""
    if (target := find(world, key, RELATED.targets)) is None:
        raise Refusal("The record that this belongs to is no longer there.", status=404)
    return {"relatedToType": target.kind.noun, "relatedToId": key}


def _check_known(world: Writer, kind: Kind, field: Field, value: str) -> None:
    is_unusual = field.type == "choice" and value not in field.choices
    if is_unusual and value not in (choices := choices_of(world, kind, field)):
        raise Invalid(f"Choose one of {', '.join(choices)}.")
    if field.type == "link" and find(world, value, field.targets) is None:
        raise Invalid("There is no such record. It may have been deleted.")
    if field.type == "user":
        if (user := people(world).get(value)) is None:
            raise Invalid("There is no such user.")
        if not is_active(user):
            raise Invalid(f"{name_of(user)} has been deactivated, and cannot be given records.")


def _is_above(world: Writer, key: str, manager: object) -> bool:
    """Whether the contact `key` is `manager`, or somebody to whom they report in the end."""
    seen = set()
    while (found := find(world, manager, ["contacts"])) and found.key not in seen:
        seen.add(found.key)
        manager = found.record.get("reportsToId")
    return key in seen


def _consequences(world: Writer, kind: Kind, values: Record, record: Record | None = None) -> dict[str, Value]:
    if kind is ACTIVITIES and "relatedToId" in values:
        target = find(world, values["relatedToId"], RELATED.targets)
        return {"relatedToType": target.kind.noun if target else ""}
    if kind is CASES and values.get("status") == "Closed":
        return {"closedDate": format_time(world.now)}
    return {"closedDate": ""} if "status" in values and record and record.get("closedDate") else {}


def _case_number(world: Writer) -> str:
    """The new count, unless a deletion has left that number in use."""
    cases = world[CASES.table]
    taken = (re.fullmatch(r"CASE-([0-9]{1,9})", text_of(case.get("caseNumber"))) for case in cases)
    return f"CASE-{max([len(cases), *(int(found[1]) for found in taken if found)]) + 1:04}"
