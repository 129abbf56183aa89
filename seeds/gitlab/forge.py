"""The state being built."""

from __future__ import annotations

from random import Random
from typing import Any

from mocksites.kit import SEED_TIME, Seeded, Table
from mocksites.seeds.gitlab.calendar import Calendar
from mocksites.sites.gitlab import state

Row = dict[str, Any]
# Tables that number their records in one sequence.
_SAME_IDS: dict[Table, Table] = {state.NOTES: state.SYSTEM_NOTES, state.SYSTEM_NOTES: state.NOTES}


class Forge:
    def __init__(self, variant: int, username: str = "mokafor") -> None:
        self._username = username
        self.random = Random(f"gitlab:{variant}")
        self.calendar = Calendar(self.random)
        self.blobs: list[bytes] = []
        self.users: dict[str, Row] = {}
        self.namespaces: dict[str, Row] = {}
        # The roles that each namespace gives, by its path and then by username.
        self.roles: dict[str, dict[str, int]] = {}
        tables = (getattr(state, name) for name in sorted(state.__all__))
        self._tables = [table for table in tables if isinstance(table, Table)]
        self._rows: dict[str, list[Row]] = {table.name: [] for table in self._tables}

    @property
    def me(self) -> Row:
        """The user who is signed in."""
        return self.users[self._username]

    @property
    def people(self) -> list[Row]:
        return [user for user in self.users.values() if not user["is_admin"]]

    def rows(self, table: Table) -> list[Row]:
        return self._rows[table.name]

    def add(self, table: Table, defaults: Row | None = None, /, **fields: Any) -> Row:
        """Add a record, created now, with the table's next id."""
        rows, twin = self._rows[table.name], _SAME_IDS.get(table)
        number = 1 + len(rows) + (len(self.rows(twin)) if twin else 0)
        row = {"id": number, **(defaults or {}), **fields, "created_at": self.calendar.stamp()}
        rows.append(row)
        return row

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def digits(self, length: int) -> str:
        return f"{self.random.getrandbits(4 * length):0{length}x}"

    def is_recent(self, days: int) -> bool:
        return (SEED_TIME - self.calendar.now).days < days

    def seeded(self, signed_in: Row | None) -> Seeded:
        user_id = signed_in["id"] if signed_in else None
        data: Row = {table.name: self.rows(table) for table in self._tables if not table.hidden}
        hidden = {table.name: self.rows(table) for table in self._tables if table.hidden}
        data[state.SESSION.name] = {"user_id": user_id, "mailbox_user_id": user_id}
        return Seeded(data=data, hidden=hidden, blobs=self.blobs)
