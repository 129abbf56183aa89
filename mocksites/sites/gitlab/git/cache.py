"""A cache for values that depend only on their key, such as a pack's digest or a commit's SHA."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

V = TypeVar("V")


class BoundedCache(Generic[V]):
    """Keeps the most recently used values whose weights add up to `capacity` at most, and always the newest.

    A capacity is for a few large repositories. Small ones of variants that are long gone would fill it in the end, so
    it also keeps no more than `most` values.
    """

    def __init__(self, capacity: int, weigh: Callable[[V], int] = lambda _: 1, most: int = 512) -> None:
        self._least_weight = capacity // most
        self._capacity = capacity
        self._weigh = weigh
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], V]) -> V:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return self._entries[key][0]
        value = compute()
        weight = max(self._weigh(value) + 1, self._least_weight)
        with self._lock:
            if key not in self._entries:
                self._entries[key] = (value, weight)
                self._weight += weight
            while self._weight > self._capacity and len(self._entries) > 1:
                self._weight -= self._entries.popitem(last=False)[1][1]
        return value
