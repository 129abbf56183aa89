"""What only a scenario can do."""

from typing import Any, Literal

from mocksites.kit import Record, Table, Writer, action, convert
from mocksites.sites.crm import editing, state
from mocksites.sites.crm.kinds import KINDS, KindName

_OTHERS: dict[str, Table[Any]] = {
    table.name: table
    for table in (state.USERS, state.POSTS, state.FILES, state.DASHBOARDS, state.REPORTS, state.HISTORY)
}
TableName = Literal[KindName, "users", "chatterPosts", "files", "dashboards", "reports", "fieldHistory"]


@action(agent=False)
def put(world: Writer, table: TableName, record: dict[str, Any]) -> Record:
    """Store these fields as they are, with no rules and no history: in the record of that id, or else in a new one."""
    spec = KINDS[table].table if table in KINDS else _OTHERS[table]
    convert(record, spec.record or dict, "record")
    if (key := record.get(spec.key or "")) in world[spec]:
        stored: Record = world[spec].update(str(key), **record)
    elif table in KINDS:
        stored = editing.store(world, KINDS[table], record)
    else:
        stored = world[spec].add({spec.key or "": world.new_id(), **record}, front=spec is state.POSTS)
    return stored
