"""State documents as they were given, shared by every world that starts from the same bytes."""

from __future__ import annotations

import gc
import re
from collections import OrderedDict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import msgspec

from mocksites.world.layouts import laid_out
from mocksites.world.records import BaseRecords, Overlay
from mocksites.world.tables import TableSpec
from mocksites.world.values import FrozenDict, FrozenList, Record, digest, encode

_DIGEST = re.compile(rb"sha256:[0-9a-f]{64}")
#: Parsed, a document takes about this many times its size as JSON.
_PARSED = 3.5
_NO_ITEMS = FrozenList()
_NESTING = frozenset({dict, list})


class Document:
    """The bytes of a JSON object. They are parsed only when a table is first needed."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self._size = len(raw)
        #: The sites whose shape this document is known to have, so that the same bytes are checked once.
        self.fits: set[str] = set()
        #: What `Snapshot.query` has found lately.
        self.answers: OrderedDict[tuple[str, str, int], tuple[object, list[Any]]] = OrderedDict()
        self._tables: dict[TableSpec, BaseRecords] = {}

    @classmethod
    def of(cls, value: Record) -> Document:
        return cls(encode(value))

    @classmethod
    def of_plain(cls, value: Record) -> Document:
        """As `of`, for a value made of JSON's own types alone. It need not be parsed, and so shares its strings."""
        document = cls(encode(value))
        document.value = _frozen_copy(value)
        return document

    @cached_property
    def raw(self) -> bytes:
        """Only a document that was made `lean` comes here."""
        return encode(self.value)

    def lean(self) -> Document:
        """A copy that holds only the parsed value. It is for bytes that `encode` wrote, and so can write again."""
        copy = Document(b"")
        copy.value, copy._size = self.value, self._size
        del copy.raw
        return copy

    @cached_property
    def digest(self) -> str:
        return digest(self.raw)

    @cached_property
    def named_blobs(self) -> set[str]:
        """The digests that it holds as text, such as those of a repository's packs."""
        return {found.decode() for found in _DIGEST.findall(self.raw)}

    @cached_property
    def value(self) -> Record:
        value: Record = _frozen_array([msgspec.json.decode(self.raw)])[0]
        return value

    def weight(self) -> int:
        """About how many bytes of memory it holds by now, with what has been worked out from its tables."""
        tables = list(self._tables.values())
        is_encoded = any("encoded" in vars(table) for table in tables)
        copies = ("raw" in vars(self)) + is_encoded + _PARSED * ("value" in vars(self))
        return 2_000 * (1 + len(self.answers)) + int(self._size * copies) + sum(table.weight() for table in tables)

    def records(self, table: TableSpec) -> BaseRecords:
        if (records := self._tables.get(table)) is None:
            records = self._tables[table] = BaseRecords(table, self._stored(table))
        return records

    def _stored(self, table: TableSpec) -> Any:
        value: Any = self.value
        for step in table.path:
            value = value.get(step) if isinstance(value, dict) else None
        return value

    def under(self, overlays: Mapping[TableSpec, Overlay], *, to_encode: bool = False) -> Record:
        """The document with a world's writes. Order and unknown keys are kept.

        With `to_encode`, records that were not written to may stand as their JSON.
        """
        value = self.value
        for table, overlay in overlays.items():
            base = self.records(table)
            if table.grouped_by or table.bare_keys:
                member = laid_out(table, overlay.merged(base.records), self._stored(table), list(base.records))
                value = _with(value, table.path, member)
                continue
            records = overlay.merged(base.encoded if to_encode else base.records)
            shaped = {"list": list(records.values()), "map": records, "single": records.get(table.name)}
            value = _with(value, table.path, shaped[table.shape])
        return value


def _frozen_object(decoded: dict[str, Any]) -> FrozenDict:
    """What `freeze` gives, at a third of its cost, for a value that is fresh from JSON and may be used up."""
    # The collector leaves an object alone only if it holds no other, as is so for most records.
    if gc.is_tracked(decoded):
        for key, item in decoded.items():
            if (kind := type(item)) is dict:
                decoded[key] = _frozen_object(item)
            elif kind is list:
                decoded[key] = _frozen_array(item)
    return FrozenDict(decoded)


def _frozen_array(decoded: list[Any]) -> FrozenList:
    if not decoded:
        return _NO_ITEMS
    for position, item in enumerate(decoded):
        if (kind := type(item)) is dict:
            decoded[position] = _frozen_object(item)
        elif kind is list:
            decoded[position] = _frozen_array(item)
    return FrozenList(decoded)


def _frozen_copy(plain: Any) -> Any:
    """The same for an object or array that others may hold parts of, and that must therefore stay as it is."""
    if type(plain) is list:
        items = [_frozen_copy(item) if type(item) in _NESTING else item for item in plain]
        return FrozenList(items) if items else _NO_ITEMS
    copy = FrozenDict(plain)
    if gc.is_tracked(plain):
        for key, item in plain.items():
            if type(item) in _NESTING:
                dict.__setitem__(copy, key, _frozen_copy(item))
    return copy


def _with(value: Any, path: tuple[str, ...], member: Any) -> Any:
    if not path:
        return member
    holder = value if isinstance(value, dict) else {}
    return {**holder, path[0]: _with(holder.get(path[0]), path[1:], member)}
