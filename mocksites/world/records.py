"""A table's records: those of a shared document, under the few that one world has changed."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from itertools import filterfalse
from typing import Any, NamedTuple, TypeAlias

import msgspec
from rpds import HashTrieMap, HashTrieSet

from mocksites.world.journal import Change, Key
from mocksites.world.layouts import listed
from mocksites.world.tables import TableSpec
from mocksites.world.values import FrozenDict, Record, encode, freeze

#: A world's own rows are searched one by one until there are more than this.
_FEW_ROWS = 64
#: By a field's value, the keys of the rows that have it.
_Index: TypeAlias = "HashTrieMap[Any, HashTrieSet[str]]"
_NO_KEYS: HashTrieSet[str] = HashTrieSet()


def usable_key(value: object) -> bool:
    return type(value) is int or (type(value) is str and value != "")


def _number(key: str) -> int:
    return int(key) if key.isascii() and key.isdigit() and len(key) < 19 else 0


class BaseRecords:
    """One table of one document, by key and in order. Every world made from the document shares it."""

    def __init__(self, table: TableSpec, value: Any) -> None:
        self.records: dict[str, Record] = {}
        self.memos: OrderedDict[tuple[Hashable, ...], tuple[Overlay, Any]] = OrderedDict()
        self._indexes: dict[str, dict[Any, list[str]]] = {}
        if value is None:
            return
        if table.shape == "list":
            self._key_list(listed(table, value), table.key or "id")
        else:
            self.records = dict(value) if table.shape == "map" else {table.name: value}

    def _key_list(self, items: list[Record], field: str) -> None:
        keys = [str(key) if usable_key(key := item.get(field)) else None for item in items]
        taken = set(keys)
        for position, (key, item) in enumerate(zip(keys, items, strict=True)):
            if key is None or key in self.records:
                key = f"~{position}"
                while key in taken:
                    key += "~"
            self.records[key] = item

    @cached_property
    def positions(self) -> dict[str, int]:
        return {key: position for position, key in enumerate(self.records)}

    @cached_property
    def encoded(self) -> dict[str, Any]:
        """Each record as JSON, so that writing a table out costs little more than copying it."""
        return {key: msgspec.Raw(encode(record)) for key, record in self.records.items()}

    @cached_property
    def top(self) -> int:
        return max(map(_number, self.records), default=0)

    def weight(self) -> int:
        """A guess at the bytes of its indexes and memos. Memos that differ only in their arguments count as one."""
        memos = {key[:2] for key in list(self.memos)}
        return 1_000 + len(self.records) * (100 * (1 + len(self._indexes)) + 500 * len(memos))

    @property
    def searched_fields(self) -> list[str]:
        """Those by which any world has looked for records."""
        return list(self._indexes)

    def index(self, field: str) -> dict[Any, list[str]]:
        if (index := self._indexes.get(field)) is None:
            index = {}
            for key, record in self.records.items():
                if not isinstance(value := record.get(field), dict | list):
                    index.setdefault(value, []).append(key)
            self._indexes[field] = index
        return index


class Overlay(NamedTuple):
    """One world's writes to a table. Adding one shares the rest, so it costs the same at any size.

    Each key maps to a place and a record, which is None once deleted. Place 0 is wherever the base has
    that key; negative places come before the base's records and positive ones after.
    """

    rows: HashTrieMap[str, tuple[int, Record | None]] = HashTrieMap()
    placed: int = 0
    growth: int = 0
    top: int = 0
    #: By field. Each covers all of `rows`, and a search by a field that has none reads them all.
    indexes: Mapping[str, _Index] = {}

    def find(self, base: BaseRecords, key: Key) -> Record | None:
        text = str(key)
        row = self.rows.get(text) if self is not NO_WRITES else None
        return base.records.get(text) if row is None else row[1]

    def after(self, base: BaseRecords, change: Change) -> Overlay:
        key, placed, growth, top = str(change.id), self.placed, self.growth, self.top
        if change.op == "created":
            placed, growth, top = placed + 1, growth + 1, max(top, _number(key))
            place, record = -placed if change.front else placed, freeze(change.after)
        elif change.op == "deleted":
            place, record, growth = 0, None, growth - 1
        else:
            place, old = self.rows.get(key) or (0, base.records[key])
            assert old is not None
            record = updated(old, change)
        indexes = self._indexes_after(base, key, record) if len(self.rows) >= _FEW_ROWS else self.indexes
        return Overlay(self.rows.insert(key, (place, record)), placed, growth, top, indexes)

    def _indexes_after(self, base: BaseRecords, key: str, record: Record | None) -> dict[str, _Index]:
        indexes = dict(self.indexes)
        for field in base.searched_fields:
            if field not in indexes:
                indexes[field] = HashTrieMap()
                for other, (_, held) in self.rows.items():
                    indexes[field] = _moved(indexes[field], field, other, None, held)
        _, old = self.rows.get(key) or (0, None)
        return {field: _moved(index, field, key, old, record) for field, index in indexes.items()}

    def merged(self, records: dict[str, Record]) -> dict[str, Record]:
        """A base's `records` with these writes, in order. The result may be shared, so it must not be changed."""
        if not self.rows:
            return records
        middle = dict(records)
        added: list[tuple[int, str, Record]] = []
        for key, (place, record) in self.rows.items():
            if place or record is None:
                middle.pop(key, None)
            if record is not None and place:
                added.append((place, key, record))
            elif record is not None:
                middle[key] = record
        added.sort()
        middle.update((key, record) for place, key, record in added if place > 0)
        front = {key: record for place, key, record in added if place < 0}
        return front | middle if front else middle

    def matching(self, base: BaseRecords, wanted: dict[str, Any]) -> list[Record]:
        """The records whose fields equal `wanted`, in order, without reading the rest of the base."""
        indexed = [base.index(f).get(value, ()) for f, value in wanted.items() if not isinstance(value, dict | list)]
        keys = min(indexed, key=len) if indexed else list(base.records)
        if len(wanted) > 1 or not indexed:
            keys = [key for key in keys if _holds(base.records[key], wanted)]
        if not self.rows:
            return [base.records[key] for key in keys]
        kept = list(filterfalse(self.rows.__contains__, keys))
        found = [
            (place, 0 if place else base.positions[key], record)
            for key, (place, record) in self._likely_rows(wanted)
            if record is not None and _holds(record, wanted)
        ]
        if not found:
            return [base.records[key] for key in kept]
        found += [(0, base.positions[key], base.records[key]) for key in kept]
        return [record for _, _, record in sorted(found)]

    def _likely_rows(self, wanted: dict[str, Any]) -> Iterable[tuple[str, tuple[int, Record | None]]]:
        indexed = [
            self.indexes[field].get(value) or _NO_KEYS
            for field, value in wanted.items()
            if field in self.indexes and not isinstance(value, dict | list)
        ]
        return [(key, self.rows[key]) for key in min(indexed, key=len)] if indexed else self.rows.items()


NO_WRITES = Overlay()


def _moved(index: _Index, field: str, key: str, old: Record | None, new: Record | None) -> _Index:
    """`index` once the row `key` holds `new` in place of `old`."""
    if old is not None and new is not None and old.get(field) is new.get(field):
        return index
    if old is not None and not isinstance(value := old.get(field), dict | list):
        others = index[value].discard(key)
        index = index.insert(value, others) if others else index.remove(value)
    if new is not None and not isinstance(value := new.get(field), dict | list):
        index = index.insert(value, (index.get(value) or _NO_KEYS).insert(key))
    return index


def _holds(record: Record, wanted: dict[str, Any]) -> bool:
    return [*map(record.get, wanted)] == [*wanted.values()]


def updated(record: Record, change: Change) -> Record:
    """`record` after an update, with its keys in their old order."""
    fields = {**record, **freeze(change.after)}
    for name in change.before:
        if name not in change.after:
            del fields[name]
    return FrozenDict(fields)
