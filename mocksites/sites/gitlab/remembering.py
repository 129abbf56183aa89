"""Answers that are kept while the forge's tables stay the same. Most pages of an episode follow no write."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from mocksites.kit import Reader, current_world

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_MOST_EDITIONS, _MOST_ANSWERS = 128, 2_048
#: By the id of an edition: that edition, and its answers. Whatever a key names by id is held, so that no id is reused.
_KEPT: OrderedDict[int, tuple[object, dict[tuple[Any, ...], Any]]] = OrderedDict()


def remembered(derive: Callable[[Reader, *Ts], T]) -> Callable[[Reader, *Ts], T]:
    """`derive(world, *args)`, worked out once for an edition of the tables, an acting user and a day.

    It must read nothing else: not the request, nor the time of day. Arguments are told apart by identity, which suits
    records. Neither they nor the result may be changed. Actions always get a fresh answer.
    """

    @wraps(derive)
    def recall(world: Reader, /, *args: *Ts) -> T:
        if (edition := world.edition) is None:
            return derive(world, *args)
        _, answers = _KEPT.get(id(edition)) or _begin(edition)
        key = (derive, world.user, world.now.date(), *map(id, args))
        if (kept := answers.get(key)) is None:
            if len(answers) >= _MOST_ANSWERS:
                answers.clear()
            kept = answers[key] = (derive(world, *args), args)
        answer: T = kept[0]
        return answer

    return recall


def of_this_world(derive: Callable[[Reader, *Ts], T]) -> Callable[[*Ts], T]:
    """`remembered`, for views and templates, which leave out the world."""
    recall = remembered(derive)

    @wraps(derive)
    def ask(*args: *Ts) -> T:
        return recall(current_world(), *args)

    return ask


def _begin(edition: object) -> tuple[object, dict[tuple[Any, ...], Any]]:
    kept = _KEPT[id(edition)] = (edition, {})
    if len(_KEPT) > _MOST_EDITIONS:
        _KEPT.popitem(last=False)
    return kept
