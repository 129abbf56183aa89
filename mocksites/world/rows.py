"""Reading and writing one table."""

from __future__ import annotations

from collections.abc import Callable, Hashable, ItemsView, Iterator
from typing import Any, Generic, TypeVar, cast

from mocksites.world.errors import Refusal
from mocksites.world.journal import Change, Key
from mocksites.world.records import BaseRecords, Overlay, usable_key
from mocksites.world.tables import R, TableSpec
from mocksites.world.values import NOTHING, FrozenDict, Record, freeze, same

T = TypeVar("T")
_MEMOS_PER_TABLE = 64


class Rows(Generic[R]):
    """A table's records, in the document's order. Keys compare as text, so `7` finds `"7"`."""

    def __init__(self, table: TableSpec[R], base: BaseRecords, overlay: Overlay) -> None:
        self._table = table
        self._base = base
        self._overlay = overlay
        self._merged: dict[str, R] | None = None

    def get(self, key: Key | None) -> R | None:
        return None if key is None else self._overlay.find(self._base, key)  # type: ignore[return-value]

    def require(self, key: Key | None, message: str | None = None) -> R:
        """The record, or a refusal with status 404."""
        if (record := self.get(key)) is None:
            raise Refusal(message or f"There is no {key!r} in {self._table.name}.", status=404)
        return record

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str | int) and self.get(key) is not None

    def __len__(self) -> int:
        return len(self._base.records) + self._overlay.growth

    def __iter__(self) -> Iterator[R]:
        return iter(self._all().values())

    def items(self) -> ItemsView[str, R]:
        """Keys with their records. A record without a key of its own, or with a repeated one, has a stand-in here."""
        return self._all().items()

    def where(self, /, **fields: Any) -> list[R]:
        """The records whose fields equal these, found through an index. A missing field equals None."""
        return cast("list[R]", self._overlay.matching(self._base, fields))

    def first(self, /, **fields: Any) -> R | None:
        return next(iter(self.where(**fields)), None)

    def addition(self, key: Key) -> int:
        """When an action added the record, at either end: 1 for the first, and so on. 0 if it came with the state."""
        return abs(self._overlay.rows.get(str(key), (0, None))[0])

    def cached(self, derive: Callable[..., T], *args: Hashable) -> T:
        """`derive(rows, *args)`, computed once while the table stays the same, in however many worlds.

        `derive` must be a module-level function that reads nothing else, and its result must not be changed.
        """
        memos, key = self._base.memos, (id(self._overlay), derive, args)
        # The memo holds the overlay, so that its id cannot pass to another.
        memo = memos.pop(key, None) or (self._overlay, derive(self, *args))
        memos[key] = memo
        if len(memos) > _MEMOS_PER_TABLE:
            memos.popitem(last=False)
        value: T = memo[1]
        return value

    def _all(self) -> dict[str, R]:
        if self._merged is None:
            self._merged = cast("dict[str, R]", self._overlay.merged(self._base.records))
        return self._merged


class WritableRows(Rows[R]):
    """A table as an action sees it. Its own writes show at once; each costs the same at any table size."""

    def __init__(self, table: TableSpec[R], base: BaseRecords, overlay: Overlay, site: str, log: list[Change]) -> None:
        super().__init__(table, base, overlay)
        self._site = site
        self._log = log

    def next_id(self) -> int:
        """A number above every numeric key that the table has held."""
        return max(self._base.top, self._overlay.top) + 1

    def add(self, record: Record, *, front: bool = False, key: Key | None = None) -> R:
        """Add a record at the end, or at the `front`. `key` is for maps whose records do not hold their own."""
        frozen: R = freeze(record)
        if key is None or self._table.shape == "list":
            key = frozen.get(self._table.key or "")
        if key is None or not usable_key(key):
            raise ValueError(f"A record for {self._table.name} needs text or a whole number as {self._table.key!r}.")
        if (group := self._table.grouped_by) and not isinstance(frozen.get(group), str):
            raise ValueError(f"A record for {self._table.name} needs text as {group!r}.")
        if key in self:
            raise Refusal(f"There is already a {key!r} in {self._table.name}.", status=409)
        self._write(Change(self._site, self._table.name, key, "created", after=frozen, front=front))
        return frozen

    def update(self, key: Key, /, **fields: Any) -> R:
        """Set some fields of a record, and return it."""
        return self.replace(key, {**self.require(key), **fields})

    def replace(self, key: Key, record: Record) -> R:
        """Give a record exactly these fields, keeping its place."""
        old, new = self.require(key), freeze(record)
        after = FrozenDict(
            {name: value for name, value in new.items() if name not in old or not same(old[name], value)}
        )
        before = FrozenDict({name: value for name, value in old.items() if name in after or name not in new})
        for fixed in (self._table.key, self._table.grouped_by) if self._table.shape == "list" else ():
            if fixed in after or fixed in before:
                raise ValueError(f"The {fixed!r} of a record in {self._table.name} cannot change.")
        if before or after:
            self._write(Change(self._site, self._table.name, own_key(self._table, key, old), "updated", before, after))
        return self.require(key)

    def delete(self, key: Key) -> R:
        """Remove a record, and return it."""
        old = self.require(key)
        self._write(Change(self._site, self._table.name, own_key(self._table, key, old), "deleted", before=old))
        return old

    def _write(self, change: Change) -> None:
        self._overlay = self._overlay.after(self._base, change)
        self._merged = None
        self._log.append(change)


def own_key(table: TableSpec, key: Key, record: Record) -> Key:
    """The key as the record spells it, so that a numeric id is reported as a number."""
    own = record.get(table.key or "")
    return own if type(own) is int and str(own) == str(key) else str(key)


class Row(Generic[R]):
    """The one record of a `Single`."""

    def __init__(self, rows: Rows[R], name: str) -> None:
        self._rows = rows
        self._name = name

    def get(self) -> R:
        """The record, which is empty if the state has none."""
        return self._rows.get(self._name) or cast("R", NOTHING)


class WritableRow(Row[R]):
    _rows: WritableRows[R]

    def update(self, /, **fields: Any) -> R:
        return self.replace({**self.get(), **fields})

    def replace(self, record: Record) -> R:
        if self._name in self._rows:
            return self._rows.replace(self._name, record)
        return self._rows.add(record, key=self._name)

    def delete(self) -> None:
        """Leave null in the record's place."""
        if self._name in self._rows:
            self._rows.delete(self._name)
