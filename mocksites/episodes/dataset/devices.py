"""A page's `mouse` and `keyboard`, whose many small calls become whole clicks, drags and keys."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from playwright.async_api import FloatRect, Locator, Page

from mocksites.episodes.dataset.player import Player, Point, Unplayable, look

_MODIFIERS = ("Shift", "Control", "ControlOrMeta", "Meta", "Alt")
_STILL_PIXELS = 2


class Mouse:
    """A solution reckons its points from a box that it has measured, so they move with that when it is scrolled."""

    def __init__(self, page: Page, player: Player) -> None:
        self._page, self._player = page, player
        self._measured: tuple[Locator, FloatRect] | None = None
        self._shift: Point = (0, 0)
        self._stroke: list[Point] = []
        self._at: Point | None = None

    @classmethod
    def of(cls, page: Page, player: Player) -> Mouse:
        mouse: Mouse = player.mice.setdefault(page, cls(page, player))
        return mouse

    @property
    def is_down(self) -> bool:
        return bool(self._stroke)

    @property
    def _resting(self) -> Point:
        """Where the pointer is, as the solution would reckon it."""
        return self._player.pointer[0] - self._shift[0], self._player.pointer[1] - self._shift[1]

    def measure(self, control: Locator) -> FloatRect | None:
        box: FloatRect | None = look(control.bounding_box)
        self._measured, self._shift = box and (control, box), (0, 0)
        return box

    def move(self, x: float, y: float, **_options: Any) -> None:
        self._at = x, y
        if self._stroke:
            self._stroke.append(self._at)
        else:
            self._player.owed = self._hover

    def down(self, **_options: Any) -> None:
        self._stroke = [self._at if self._player.owed and self._at else self._resting]
        self._player.owed = None

    def up(self, button: str = "left", **_options: Any) -> None:
        stroke, self._stroke = self._stroke or [self._resting], []
        if all(math.dist(stroke[0], point) <= _STILL_PIXELS for point in stroke):
            self.click(*stroke[0], button=button)
            return
        # A drag is straight, so a stroke that comes back to its start would leave no mark.
        is_closed = math.dist(stroke[0], stroke[-1]) <= _STILL_PIXELS
        last = max(stroke, key=lambda point: math.dist(stroke[0], point)) if is_closed else stroke[-1]
        (x, y), (to_x, to_y) = self._in_view(stroke[0], last)
        self._player.do("drag", self._box_at(x, y), x=x, y=y, to_x=to_x, to_y=to_y)

    def click(self, x: float, y: float, **options: Any) -> None:
        self._player.owed = None
        [(x, y)] = self._in_view((x, y))
        self._player.do("click", self._box_at(x, y), x=x, y=y, **manner(self._player, **options))

    def dblclick(self, x: float, y: float, **options: Any) -> None:
        self.click(x, y, click_count=2, **options)

    def wheel(self, delta_x: float, delta_y: float) -> None:
        self._player.face(self._page)
        self._player.do("scroll", x=self._player.pointer[0], y=self._player.pointer[1], dx=delta_x, dy=delta_y)

    def _hover(self) -> None:
        assert self._at
        [(x, y)] = self._in_view(self._at)
        self._player.do("move", self._box_at(x, y), x=x, y=y)

    def _in_view(self, *points: Point) -> list[Point]:
        """The points, after any scrolling that it takes to have them all on the screen."""
        player = self._player
        player.face(self._page)
        if self._measured and not self._stands(*self._measured):
            self._measured, self._shift = None, (0, 0)
        if self._measured:
            control, box = self._measured
            inside = [(x - box["x"], y - box["y"]) for x, y in points]
            if 0 <= inside[-1][0] <= box["width"] and 0 <= inside[-1][1] <= box["height"]:
                bring_together(player, [(control, point) for point in inside])
                now = look(control.bounding_box)
                self._shift = now["x"] - box["x"], now["y"] - box["y"]
        return [(x + self._shift[0], y + self._shift[1]) for x, y in points]

    def _stands(self, control: Locator, box: FloatRect) -> bool:
        """Whether nothing but our own scrolling has moved it since it was measured."""
        now = look(control.count) == 1 and look(control.bounding_box)
        was = box["x"] + self._shift[0], box["y"] + self._shift[1]
        return bool(now) and math.dist((now["x"], now["y"]), was) <= _STILL_PIXELS

    def _box_at(self, x: float, y: float) -> Sequence[float] | None:
        """Of the innermost element there, as far as it is on the screen."""
        script = """([x, y]) => {
          const box = document.elementFromPoint(x, y)?.getBoundingClientRect();
          return box && [Math.max(box.left, 0), Math.max(box.top, 0),
                         Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)];
        }"""
        box: Sequence[float] | None = look(self._page.evaluate, script, [x, y])
        return box


def bring_together(player: Player, places: Sequence[tuple[Locator, Point | None]]) -> None:
    """Scroll until the ends of a drag both show. A place is a control, or a point from its corner."""

    def is_shown(control: Locator, at: Point | None) -> bool:
        return player.see(control, at=at).box is not None

    for control, at in reversed(places):
        player.find(control, at=at)
    if all(is_shown(*place) for place in places):
        return
    # Each was brought to the middle in turn, and half the way back has the most room for both.
    control, at = places[-1]
    if (turn := player.see(control, at=at)).dx or turn.dy:
        for _ in range(4):
            player.do("scroll", x=turn.x, y=turn.y, dx=turn.dx // 4, dy=turn.dy // 4)
            if all(is_shown(*place) for place in places):
                return
    raise Unplayable("The two ends of its drag are never on the screen together.")


def manner(
    player: Player, button: str = "left", click_count: int = 1, modifiers: Sequence[str] = (), **_options: Any
) -> dict[str, Any]:
    """The fields of a click that are not the usual ones."""
    given = {"button": button, "count": click_count, "modifiers": [*player.held, *modifiers]}
    return {name: value for name, value in given.items() if value not in ("left", 1, [])}


def chord(player: Player, key: str) -> str:
    return "+".join([*player.held, "Space" if key == " " else key])


class Keyboard:
    def __init__(self, page: Page, player: Player) -> None:
        self._page, self._player = page, player

    def press(self, key: str, **_options: Any) -> None:
        self._player.face(self._page)
        self._player.do("key", keys=chord(self._player, key))

    def type(self, text: str, **_options: Any) -> None:
        self._player.face(self._page)
        self._player.do("type", text=text)

    insert_text = type

    def down(self, key: str) -> None:
        if key in _MODIFIERS:
            self._player.held.append(key)
        else:
            self.press(key)

    def up(self, key: str) -> None:
        if key in self._player.held:
            self._player.held.remove(key)
