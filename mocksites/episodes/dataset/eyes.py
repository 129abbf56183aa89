"""Playwright's objects as a solution knows them, through which it can only look. Subclasses add the ways to act."""

from __future__ import annotations

from typing import Any, ClassVar

from mocksites.episodes.dataset.player import Player, Unplayable, look

#: How the names begin of what leads to a control, and of what reads one.
FINDING = ("get_by_", "locator", "filter", "first", "last", "nth", "and_", "or_", "frame", "content_frame", "describe")
READING = ("get_attribute", "is_", "all", "count", "inner_", "text_", "input_value", "bounding_box", "aria_snapshot")


class Eye:
    """One of Playwright's async objects as a sync one. `allowed` are its own members that may be used, if not all."""

    allowed: ClassVar[tuple[str, ...]] = ("",)
    _kinds: ClassVar[dict[type, type[Eye]]] = {}

    def __init_subclass__(cls, *, of: tuple[type, ...] = ()) -> None:
        Eye._kinds |= dict.fromkeys(of, cls)

    def __init__(self, thing: Any, player: Player) -> None:
        self._thing = thing
        self._player = player

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Eye) and self._thing is other._thing

    def __hash__(self) -> int:
        return id(self._thing)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(type(self._thing), name):
            raise AttributeError(f"{type(self._thing).__name__!r} object has no attribute {name!r}")
        if not name.startswith(self.allowed):
            raise Unplayable(f"{type(self._thing).__name__}.{name} has no counterpart in mouse and keyboard.")
        if not callable(found := look(getattr, self._thing, name)):
            return self._wrapped(found)

        def call(*args: Any, **kwargs: Any) -> Any:
            self._before(name)
            return self._wrapped(look(found, *map(bare, args), **{key: bare(one) for key, one in kwargs.items()}))

        return call

    def __enter__(self) -> Any:
        return self._wrapped(look(self._thing.__aenter__))

    def __exit__(self, *exception: object) -> None:
        self._player.catch_up()
        look(self._thing.__aexit__, *exception)

    def _before(self, name: str) -> None:
        """Take the steps that a person would need before knowing what `name` tells."""

    def _wrapped(self, value: Any) -> Any:
        return eye_on(value, self._player)


def eye_on(value: Any, player: Player) -> Any:
    if isinstance(value, list):
        return [eye_on(item, player) for item in value]
    if type(value).__module__.startswith("playwright."):
        return Eye._kinds.get(type(value), Eye)(value, player)
    return value


def bare(value: Any) -> Any:
    return value._thing if isinstance(value, Eye) else value
