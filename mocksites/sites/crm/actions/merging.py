"""Merging duplicates into one record."""

from typing import Any

from mocksites.kit import Invalid, Reader, Record, Refusal, Table, Writer, action, text_of, unknown
from mocksites.sites.crm import editing
from mocksites.sites.crm.items import Item, referring, require
from mocksites.sites.crm.kinds import KINDS, Kind, KindName
from mocksites.sites.crm.state import FILES, HISTORY, LEADS, POSTS

MOST = 4
#: What else names a record, beside the links among the kinds' own fields.
_MENTIONS: list[tuple[Table[Any], str]] = [
    (POSTS, "relatedToId"),
    (FILES, "relatedToId"),
    (LEADS, "convertedAccountId"),
    (LEADS, "convertedContactId"),
]


def mergeable(world: Reader, kind: Kind, keys: list[str]) -> list[Item]:
    """These records, or a refusal that says why they cannot be merged."""
    if not kind.merges:
        raise Refusal("Only leads, accounts and contacts can be merged.", status=422)
    if not 2 <= len(set(keys)) <= MOST:
        raise Refusal(f"Choose from 2 to {MOST} {kind.name} to merge.", status=422)
    found = [require(world, kind, key) for key in dict.fromkeys(keys)]
    for item in found:
        if item.is_converted:
            raise Refusal(f"{item.name} has been converted, and so cannot be merged.", status=409)
    return found


@action(irreversible=True)
def merge(world: Writer, kind: KindName, keep: str, others: list[str], take: dict[str, str] | None = None) -> Record:
    """Delete `others`, and give all that was on them to the record `keep`.

    `take` says for a field whose value stays. Any other keeps its own, or if blank gets the first that there is.
    """
    kept, *gone = found = mergeable(world, KINDS[kind], [keep, *others])
    by_key, names = {item.key: item for item in found}, [field.name for field in kept.kind.editable]
    for item in found:
        editing.check_unlocked(world, item)
    for name, key in (take or {}).items():
        if name not in names:
            raise Invalid(unknown("field", name, names), f"take.{name}")
        if key not in by_key:
            raise Invalid("That is not one of the records being merged.", f"take.{name}")
    # Fields that only a given state knows are not lost either.
    values = {name: one for item in reversed(gone) for name, one in item.record.items() if name not in kept.record}
    for field in kept.kind.editable:
        first = next((item for item in found if item.value(field.name) is not None), kept)
        source = by_key[(take or {}).get(field.name, first.key)]
        values.pop(field.name, None)
        if source.value(field.name) != kept.value(field.name):
            values[field.name] = source.record.get(field.name, field.blank)
    if text_of(values.get("reportsToId", kept.record.get("reportsToId"))) in by_key:
        values["reportsToId"] = ""
    for item in gone:
        _hand_over(world, item, kept, by_key)
        editing.note(world, kept.key, "merged", item.name, "")
        world[item.kind.table].delete(item.key)
    return editing.write(world, kept, values)


def _hand_over(world: Writer, item: Item, kept: Item, merged: dict[str, Item]) -> None:
    for other, field in referring(item):
        if other.kind is not item.kind or other.key not in merged:
            world[other.kind.table].update(other.key, **{field.name: kept.key})
    for table, name in _MENTIONS:
        for key in [key for key, record in world[table].items() if record.get(name) == item.key]:
            world[table].update(key, **{name: kept.key})
    for line in world[HISTORY].where(recordId=item.key):
        world[HISTORY].update(line["changeId"], recordId=kept.key)
