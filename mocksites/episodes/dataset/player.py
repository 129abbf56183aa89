"""Taking steps in an `Env` as a person would, by what shows on its screen."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from playwright.async_api import ElementHandle, Locator, Page, TimeoutError

from mocksites.episodes.env.blocking import Env, _wait
from mocksites.episodes.env.frame import HEIGHT

MOST_STEPS = 3_000
#: A minute of the world's time, in which a page may come to show what is wanted of it.
_PATIENCE_STEPS = 12
_MOST_TURNS = 60
_LOOKS_IN_A_STEP = 500
_SIGHT = Path(__file__).with_name("sight.js").read_text(encoding="utf-8").strip().removesuffix(";")

Box = tuple[int, int, int, int]
Point = tuple[float, float]


class Unplayable(Exception):
    """A run cannot be made with mouse and keyboard."""


class Move(NamedTuple):
    """An action, the box of the screenshot that it aims at, and the address at which it was taken."""

    action: dict[str, Any]
    box: Box | None
    url: str


class Sight(msgspec.Struct, rename="camel"):
    """What `sight.js` gives."""

    x: float | None = None
    y: float | None = None
    dx: int = 0
    dy: int = 0
    box: tuple[float, float, float, float] | None = None
    is_faint: bool = False
    is_framed: bool = False
    is_hidden: bool = False
    is_under_popup: bool = False

    @property
    def point(self) -> Point:
        assert self.x is not None and self.y is not None
        return self.x, self.y


def look(call: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """What a call of Playwright's async API gives. It is made in the thread that the environments' browser has."""

    async def made() -> Any:
        result = call(*args, **kwargs)
        return await result if inspect.isawaitable(result) else result

    return _wait(made())


class Player:
    """The mouse and keyboard of an episode that has begun. Points are the page's, and `moves` the screenshot's.

    `pointer` is where the mouse is, and `held` are the modifiers that are down. `owed` is a move of the mouse that
    has been put off, since it may turn out to begin a drag.
    """

    def __init__(self, env: Env) -> None:
        self.window = env._awaited._current().window
        self.size = env._awaited._settings.size
        self.moves: list[Move] = []
        self.pointer: Point = (0, 0)
        self.held: list[str] = []
        self.owed: Callable[[], None] | None = None
        self.mice: dict[Page, Any] = {}
        self._env = env
        self._looks = 0

    def do(self, kind: str, box: Sequence[float] | None = None, **fields: Any) -> None:
        self.catch_up()
        self._looks = 0
        if "x" in fields:
            self.pointer = fields["x"], fields["y"]
        for name in fields.keys() & {"x", "y", "to_x", "to_y"}:
            fields[name] = round(fields[name]) + HEIGHT * name.endswith("y")
        if len(self.moves) >= MOST_STEPS:
            raise Unplayable(f"It takes more than {MOST_STEPS:,} steps.")
        shown = (round(box[0]), round(box[1]) + HEIGHT, round(box[2]), round(box[3]) + HEIGHT) if box else None
        self.moves.append(Move({"type": kind, **fields}, shown, self.window.url))
        if error := self._env.step(self.moves[-1].action)[0]["error"]:
            raise Unplayable(f"The action `{kind}` was refused: {error}")

    def catch_up(self) -> None:
        owed, self.owed = self.owed, None
        if owed:
            owed()

    def click_frame(self, part: str, index: int = 0) -> None:
        """Click a tab, or a part of the toolbar."""
        left, top, right, bottom = look(self.window.frame, self.size[0]).box_of(part, index)
        box = left, top - HEIGHT, right, bottom - HEIGHT
        # Left of the middle, to keep clear of a narrow tab's cross.
        self.do("click", box, x=left + 0.4 * (right - left), y=(box[1] + box[3]) / 2)

    def face(self, page: Page) -> None:
        """Bring a tab to the front. Only that one is seen, and only that one is up to date."""
        self.catch_up()
        # Time passes only with steps, so a solution that polls in a loop of its own would never end.
        self._looks += 1
        if self._looks > _LOOKS_IN_A_STEP:
            self.do("wait")
        if page is not self.window.front.page:
            if page.is_closed():
                raise Unplayable("It uses a tab that has been closed.")
            self.click_frame("tab", [tab.page for tab in self.window.tabs.open].index(page))

    def wait_until(self, holds: Callable[[], object], what: str) -> None:
        """Raises Playwright's own error, which a solution may be ready for."""
        for _ in range(_PATIENCE_STEPS):
            if holds():
                return
            self.do("wait")
        if not holds():
            raise TimeoutError(f"After {_PATIENCE_STEPS} steps of waiting, it is not so that {what}.")

    def await_control(self, control: Locator) -> None:
        self.face(control.page)
        self.wait_until(lambda: look(control.count), f"the page has {name_of(control)}")

    def find(self, control: Locator, *, at: Point | None = None) -> Sight:
        """Scroll, wait or close a list until the control can be clicked, or the point `at` from its corner."""
        waits = 0
        for _ in range(_MOST_TURNS):
            self.await_control(control)
            if (sight := self.see(control, at=at)).box:
                return sight
            if sight.dx or sight.dy:
                self._turn(sight)
            elif (waits := waits + 1) > _PATIENCE_STEPS:
                break
            elif sight.is_under_popup:
                self.do("key", keys="Escape")
            else:
                self.do("wait")
        raise TimeoutError(f"{name_of(control)} is {'hidden' if sight.is_hidden else 'covered, or out of reach'}.")

    def glance(self, control: Locator, *, whole: bool = False, to_end: bool = False) -> None:
        """Scroll to something that is only read, and perhaps on to its end, as far as that can be done."""
        self._scroll_to(control, part=True, whole=whole)
        if to_end and (box := look(control.bounding_box)) and box["height"] > 1:
            self._scroll_to(control, at=(box["width"] / 2, box["height"] - 2))

    def see(self, control: Locator | ElementHandle, *, at: Point | None = None, **wanted: bool) -> Sight:
        asked = {"at": at and {"x": at[0], "y": at[1]}, **wanted}
        sight = msgspec.convert(look(control.evaluate, _SIGHT, asked), Sight)
        if not sight.is_framed:
            return sight
        element = look(control.element_handle) if isinstance(control, Locator) else control
        outer = self.see(look(look(element.owner_frame).frame_element), at=sight.point)
        if not outer.box:
            return outer
        across, down = outer.point[0] - sight.point[0], outer.point[1] - sight.point[1]
        if box := sight.box:
            sight.box = box[0] + across, box[1] + down, box[2] + across, box[3] + down
        sight.x, sight.y = outer.point
        return sight

    def _scroll_to(self, control: Locator, *, at: Point | None = None, **wanted: bool) -> None:
        for _ in range(_MOST_TURNS):
            if look(control.count) != 1 or not ((sight := self.see(control, at=at, **wanted)).dx or sight.dy):
                return
            self._turn(sight)

    def _turn(self, sight: Sight) -> None:
        turn = {name: by for name, by in (("dx", sight.dx), ("dy", sight.dy)) if by}
        self.do("scroll", None, x=sight.x, y=sight.y, **turn)


def name_of(control: Locator) -> str:
    return repr(control).rpartition("selector=")[2][1:-2].replace("internal:", "")
