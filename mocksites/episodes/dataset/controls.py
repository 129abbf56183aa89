"""A locator whose ways of acting are mouse and keyboard."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from playwright.async_api import FloatRect, Locator

from mocksites.episodes.dataset.devices import Mouse, bring_together, chord, manner
from mocksites.episodes.dataset.eyes import FINDING, READING, Eye, bare
from mocksites.episodes.dataset.player import Player, Point, Sight, Unplayable, look, name_of

#: By a field's type: how Playwright is given its value, and the keys for that under an American locale.
_SEGMENTS = {
    "date": ("{}", "%m%d%Y"),
    "time": ("2000-01-01T{}", "%I%M%p"),
    "datetime-local": ("{}", "%m%d%Y\t%I%M%p"),
    "month": ("{}-01", "%B\t%Y"),
}
_FIELD = """(given) => {
  const field = given.control ?? given;
  return {
    type: field.type ?? "", value: field.value ?? field.innerText.trim(), isFocused: field.matches(":focus"),
    sendsOnEnter: field.matches("textarea[data-enter-sends]"),
    min: Number(field.min || 0), max: Number(field.max || 100), step: Number(field.step) || 1,
  };
}"""
_OPTIONS = """(given) => {
  const select = given.control ?? given;
  const options = [...select.options].filter((one) => !one.hidden);
  return {
    isMultiple: select.multiple, isOpen: !select.multiple && select.size > 1, isNative: "native" in select.dataset,
    options: options.map(({ value, label, selected, index }) => ({ value, label, selected, index })),
  };
}"""
#: In a longer list, a person types the start of a choice rather than scrolling to it.
_SHORT_LIST = 20
_MOST_KEYS = 100
_NEEDS_NO_CONTROL = ("count", "all", "is_visible", "is_hidden")

Position = Mapping[str, float]


class Control(Eye, of=(Locator,)):
    allowed = (*FINDING, *READING, "page")
    _thing: Locator

    def wait_for(self, state: str = "visible", **_options: Any) -> None:
        control, is_wanted = self._thing, state in ("attached", "visible")
        check = control.count if state.endswith("tached") else control.first.is_visible
        self._player.face(control.page)
        self._player.wait_until(lambda: bool(look(check)) == is_wanted, f"{name_of(control)} is {state}")
        if state == "visible":
            self._player.glance(control.first)

    def scroll_into_view_if_needed(self, **_options: Any) -> None:
        self._player.await_control(self._thing)
        self._player.glance(self._thing, whole=True)

    def bounding_box(self, **_options: Any) -> FloatRect | None:
        self._player.await_control(self._thing)
        return self._mouse.measure(self._thing)

    def hover(self, position: Position | None = None, **_options: Any) -> None:
        if not self._mouse.is_down:
            sight = self._player.find(self._thing, at=_point(position))
            self._player.do("move", sight.box, x=sight.x, y=sight.y)
        elif box := self.bounding_box():
            x, y = _point(position) or (box["width"] / 2, box["height"] / 2)
            self._mouse.move(box["x"] + x, box["y"] + y)

    def click(self, position: Position | None = None, **options: Any) -> None:
        sight = self._reach(_point(position))
        if not options.get("trial"):
            self._player.do("click", sight.box, x=sight.x, y=sight.y, **manner(self._player, **options))

    tap = click

    def dblclick(self, **options: Any) -> None:
        self.click(click_count=2, **options)

    def set_checked(self, checked: bool, **options: Any) -> None:
        if self.is_checked() != checked:
            self.click(**options)

    def check(self, **options: Any) -> None:
        self.set_checked(True, **options)

    def uncheck(self, **options: Any) -> None:
        self.set_checked(False, **options)

    def drag_to(
        self,
        target: Control,
        source_position: Position | None = None,
        target_position: Position | None = None,
        **_options: Any,
    ) -> None:
        places = [(self._thing, _point(source_position)), (bare(target), _point(target_position))]
        bring_together(self._player, places)
        start, end = (self._player.see(control, at=at) for control, at in places)
        self._player.do("drag", start.box, x=start.x, y=start.y, to_x=end.x, to_y=end.y)

    def focus(self, **_options: Any) -> None:
        if not self._field()["isFocused"]:
            self.click()

    def blur(self, **_options: Any) -> None:
        if self._field()["isFocused"]:
            self._key("Tab")

    def press(self, key: str, **_options: Any) -> None:
        # The click that would give a button the focus presses it too.
        if key in ("Enter", "Space", " ") and not self._field()["isFocused"] and self._is_pressed_by_click():
            self.click()
            return
        self.focus()
        self._key(chord(self._player, key))

    def press_sequentially(self, text: str, **_options: Any) -> None:
        self.focus()
        self._type(text)

    type = press_sequentially

    def clear(self, **_options: Any) -> None:
        self.fill("")

    def fill(self, value: str, **_options: Any) -> None:
        field = self._field()
        if field["type"] == "range":
            self._slide(float(value), field)
        elif field["type"] in _SEGMENTS:
            self._fill_segments(value, field["type"])
        elif field["type"] in ("color", "week") or "\t" in value:
            raise Unplayable(f"{value[:40]!r} cannot be typed into {name_of(self._thing)}.")
        else:
            self.focus()
            if field["value"]:
                self._key("ctrl+a" if value else "ctrl+a BackSpace")
            if field["type"] != "textarea" and field["type"]:
                value = value.replace("\n", " ")
            for number, line in enumerate(value.split("\n") if field["sendsOnEnter"] else [value]):
                if number:
                    self._key("shift+Enter")
                self._type(line)

    def select_option(self, value: Any = None, *, index: Any = None, label: Any = None, **_options: Any) -> list[str]:
        values, indices, labels = map(listed, (value, index, label))

        def wanted_in(select: dict[str, Any]) -> list[dict[str, Any]]:
            fitting = [
                one
                for one in select["options"]
                if one["value"] in values or one["label"] in (*values, *labels) or one["index"] in indices
            ]
            return fitting if select["isMultiple"] else fitting[:1]

        self._player.await_control(self._thing)
        if values or indices or labels:
            has = f"{name_of(self._thing)} has the option {(*values, *indices, *labels)[0]!r}"
            self._player.wait_until(lambda: wanted_in(look(self._thing.evaluate, _OPTIONS)), has)
        wanted = wanted_in(select := look(self._thing.evaluate, _OPTIONS))
        due = [one for one in select["options"] if one["selected"] != (one in wanted)]
        if due := due if select["isMultiple"] else [one for one in due if one in wanted]:
            self._choose(due, select)
        return [one["value"] for one in wanted]

    def set_input_files(self, files: Any, **_options: Any) -> None:
        self.click()
        choose_files(self._player, listed(files))

    @property
    def _mouse(self) -> Mouse:
        return Mouse.of(self._thing.page, self._player)

    def _before(self, name: str) -> None:
        if name.startswith(_NEEDS_NO_CONTROL):
            self._player.face(self._thing.page)
        elif name.startswith(READING):
            self._player.await_control(self._thing)
        if name in ("inner_text", "text_content"):
            self._player.glance(self._thing, to_end=True)
        elif name in ("all_inner_texts", "all_text_contents"):
            self._player.glance(self._thing.first)
            self._player.glance(self._thing.last, to_end=True)

    def _reach(self, at: Point | None) -> Sight:
        player, control = self._player, self._thing
        player.await_control(control)
        player.wait_until(lambda: look(control.is_enabled), f"{name_of(control)} is enabled")
        sight = player.find(control, at=at)
        # Some controls show only under the pointer.
        if sight.is_faint and player.pointer != sight.point and not look(control.evaluate, "one => !!one.labels?.[0]"):
            player.do("move", x=sight.x, y=sight.y)
            sight = player.find(control, at=at)
        return sight

    def _field(self) -> dict[str, Any]:
        self._player.await_control(self._thing)
        field: dict[str, Any] = look(self._thing.evaluate, _FIELD)
        return field

    def _is_pressed_by_click(self) -> bool:
        return bool(look(self._thing.evaluate, "one => one.matches('a, button, summary, [type=checkbox]')"))

    def _key(self, keys: str) -> None:
        self._player.do("key", self._focused_box(), keys=keys)

    def _type(self, text: str) -> None:
        if text:
            self._player.do("type", self._focused_box(), text=text)

    def _focused_box(self) -> Sequence[float] | None:
        """Its own locator may no longer find it alone, now that a click has opened a list or a picker."""
        focused = self._thing.page.locator(":focus").last
        return self._player.see(focused, part=True).box if look(focused.count) else None

    def _fill_segments(self, value: str, kind: str) -> None:
        given, keys = _SEGMENTS[kind]
        self.click()
        if value:
            self._type(datetime.fromisoformat(given.format(value)).strftime(keys))
        else:
            self._key(" Tab ".join(["BackSpace"] * keys.count("%")))
        if look(self._thing.page.locator(".kit-calendar").count):
            self._player.do("key", keys="Escape")

    def _slide(self, value: float, field: dict[str, Any]) -> None:
        """Click about there, and make up the rest with the arrows."""
        box = look(self._thing.bounding_box)
        share = min(max((value - field["min"]) / (field["max"] - field["min"]), 0.02), 0.98)
        self.click(position={"x": share * box["width"], "y": box["height"] / 2})
        short = round((value - float(self._field()["value"])) / field["step"])
        for done in range(0, abs(short), _MOST_KEYS):
            self._key(" ".join(["Right" if short > 0 else "Left"] * min(abs(short) - done, _MOST_KEYS)))

    def _choose(self, due: list[dict[str, Any]], select: dict[str, Any]) -> None:
        if select["isOpen"]:
            self.locator("option").nth(due[0]["index"]).click()
            return
        self.click()
        if select["isNative"]:
            self._player.do("type", text=f"{due[0]['label']}\n")
            return
        choices = self.page.get_by_role("listbox", name="Choices")
        for option in due:
            if len(select["options"]) > _SHORT_LIST and not select["isMultiple"] and option["label"].strip():
                self._player.do("type", text=option["label"].split()[0])
            # A filter may have taken rows away, so they are counted only among those of one label.
            namesakes = [one for one in select["options"] if one["label"] == option["label"]]
            label = re.compile(rf"^\s*{re.escape(option['label'])}\s*$".replace("/", r"\/"))
            rows = choices.get_by_role("option").filter(has=self.page.locator("span", has_text=label))
            rows.nth(namesakes.index(option)).click()
        if choices.count():
            self._player.do("key", keys="Escape")


def choose_files(player: Player, files: Sequence[Any]) -> None:
    """Answer the file chooser that is open."""
    folder, page = player.window.folder, player.window.front.page
    dialog = Control(page.get_by_role("dialog", name="Choose").filter(has_text="File name"), player)
    for file in files:
        if not isinstance(file, str | Path) or Path(file).parent != folder.path:
            raise Unplayable("It uploads a file that it was neither given nor has downloaded.")
        dialog.get_by_text(Path(file).name, exact=True).click()
    dialog.get_by_role("button", name="Open" if files else "Cancel", exact=True).click()


def _point(position: Position | None) -> Point | None:
    return (position["x"], position["y"]) if position else None


def listed(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]
