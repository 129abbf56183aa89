"""A cache bounded by bytes."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")
#: One request may need this many items at once, however large, without loading each of them again and again.
_ALWAYS_KEPT = 8


class Cache(Generic[T]):
    """Forgets what was used longest ago."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._items: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self.size = 0

    def get(self, key: Hashable) -> T | None:
        try:
            self._items.move_to_end(key)
            return self._items[key][0]
        except KeyError:
            return None

    def put(self, key: Hashable, value: T, size: int) -> T:
        self.drop(key)
        self._items[key] = (value, size)
        self.size += size
        while self.size > self._capacity and len(self._items) > _ALWAYS_KEPT:
            self.size -= self._items.popitem(last=False)[1][1]
        return value

    def drop(self, key: Hashable) -> None:
        if item := self._items.pop(key, None):
            self.size -= item[1]
