"""Making, changing and deleting records of any kind."""

from typing import Any

from mocksites.kit import Record, Refusal, Writer, action
from mocksites.sites.crm import editing
from mocksites.sites.crm.items import referring, require
from mocksites.sites.crm.kinds import ACCOUNTS, ACTIVITIES, KINDS, KindName
from mocksites.sites.crm.wording import FORMATS


@action()
def create(world: Writer, kind: KindName, fields: dict[str, Any], verbatim: bool = False) -> Record:
    """Add a record. With `verbatim`, choices and links are stored unchecked, as OSWorld's routes do."""
    return editing.add(world, KINDS[kind], fields, verbatim=verbatim)


@action()
def edit(world: Writer, kind: KindName, id: str, fields: dict[str, Any], verbatim: bool = False) -> Record:
    """Set some of a record's fields. A new stage brings its probability, unless that is given or with `verbatim`."""
    return editing.change(world, require(world, KINDS[kind], id), fields, verbatim=verbatim)


@action()
def edit_many(world: Writer, kind: KindName, ids: list[str], fields: dict[str, Any]) -> list[Record]:
    """Give several records the same values: all of them, or none."""
    if not (ids and fields):
        raise Refusal("Choose a new value for at least one field." if ids else f"Tick some {kind} first.", status=422)
    return [editing.change(world, require(world, KINDS[kind], key), fields) for key in dict.fromkeys(ids)]


@action()
def delete(world: Writer, kind: KindName, ids: list[str], verbatim: bool = False) -> int:
    """Remove these records and no others. An account must have no contacts, deals or cases, unless with `verbatim`."""
    if not ids:
        raise Refusal(f"Tick some {kind} first.", status=422)
    for item in [require(world, KINDS[kind], key) for key in dict.fromkeys(ids)]:
        editing.check_unlocked(world, item)
        others = referring(item) if item.kind is ACCOUNTS and not verbatim else []
        if held := [other for other, _ in others if other.kind is not ACTIVITIES]:
            count = FORMATS.plural(len(held), "record")
            raise Refusal(
                f"“{item.name}” still has {count}, such as the {held[0].kind.noun} “{held[0].name}”, so nothing was "
                "deleted. Move them first, or merge the account into another.",
                status=409,
            )
        world[item.kind.table].delete(item.key)
    return len(set(ids))
