"""What an agent can do in one step, and reading it from plain data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

import msgspec

from mocksites.world.errors import Invalid, unknown
from mocksites.world.user import Speech
from mocksites.world.values import convert

Pixels = Annotated[float, msgspec.Meta(ge=-1_000_000, le=1_000_000)]
Ref = Annotated[str, msgspec.Meta(max_length=40)]
Name = Annotated[str, msgspec.Meta(max_length=1_000)]
Index = Annotated[int, msgspec.Meta(ge=0)]
_LONGEST_FILE = 5_000_000


class _Action(msgspec.Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass


class Place(_Action, kw_only=True):
    """A point of the screenshot, or a `ref` from the tree."""

    needs_place: ClassVar[bool] = True
    x: Pixels | None = None
    y: Pixels | None = None
    ref: Ref | None = None

    def __post_init__(self) -> None:
        given = (self.x is not None, self.y is not None, self.ref is not None)
        if given not in ((True, True, False), (False, False, True)) and (self.needs_place or any(given)):
            raise ValueError("Give both `x` and `y`, or else `ref`.")

    @property
    def is_placed(self) -> bool:
        return self.x is not None or self.ref is not None


class Click(Place, tag="click"):
    """Click at a point or on a control, `count` times, with `modifiers` such as `shift` held."""

    button: Literal["left", "middle", "right"] = "left"
    count: Annotated[int, msgspec.Meta(ge=1, le=3)] = 1
    modifiers: Annotated[list[Name], msgspec.Meta(max_length=4)] = []


class Move(Place, tag="move"):
    """Move the pointer, as to open what shows on hovering."""


class Drag(Place, tag="drag"):
    """Press at one place, and let go at `to_x` and `to_y`, or on `to_ref`."""

    to_x: Pixels | None = None
    to_y: Pixels | None = None
    to_ref: Ref | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.to_x is None, self.to_y is None) != (self.to_ref is not None,) * 2:
            raise ValueError("Give both `to_x` and `to_y`, or else `to_ref`.")

    @property
    def end(self) -> Place:
        return Move(x=self.to_x, y=self.to_y, ref=self.to_ref)


class Scroll(Place, tag="scroll"):
    """Turn the wheel by `dx` pixels to the right and `dy` down, at a place or else in the middle of the page."""

    needs_place: ClassVar[bool] = False
    dx: Pixels = 0
    dy: Pixels = 0


class Type(_Action, tag="type"):
    """Type into whatever has the focus. A line break is Enter, and a tab is Tab."""

    text: Annotated[str, msgspec.Meta(max_length=20_000)]


class Key(_Action, tag="key"):
    """Press keys: `Enter`, `ctrl+a`, or several in turn as in `Down Down Return`. A list is pressed together."""

    keys: Name | Annotated[list[Name], msgspec.Meta(max_length=5)]


class Goto(_Action, tag="goto"):
    """Open an address in this tab. A path on this site, or a site's name such as `mail`, will do."""

    url: Annotated[str, msgspec.Meta(max_length=4_000)]


class Back(_Action, tag="back"):
    """Go back in this tab's history."""


class Forward(_Action, tag="forward"):
    """Go forward in this tab's history."""


class NewTab(_Action, tag="new_tab"):
    """Open a tab, on `url` or else on a page that lists the sites and the files."""

    url: Annotated[str, msgspec.Meta(max_length=4_000)] | None = None


class SwitchTab(_Action, tag="switch_tab"):
    """Bring a tab to the front. The first has the `index` 0."""

    index: Index


class CloseTab(_Action, tag="close_tab"):
    """Close a tab, by default the one in front."""

    index: Index | None = None


class Upload(Place, tag="upload"):
    """Give `files` of the folder to the open file chooser, or to the one that a click at a place opens."""

    needs_place: ClassVar[bool] = False
    files: Annotated[list[Name], msgspec.Meta(min_length=1, max_length=100)]


class ReadFile(_Action, tag="read_file"):
    """Read a text, PDF or spreadsheet in the folder. Its text is the next observation's `content`."""

    name: Name


class WriteFile(_Action, tag="write_file"):
    """Put a file in the folder, from `text` or from `content` in base64. Text for an `.xlsx` is read as CSV."""

    name: Name
    text: Annotated[str, msgspec.Meta(max_length=_LONGEST_FILE)] | None = None
    content: Annotated[bytes, msgspec.Meta(max_length=_LONGEST_FILE)] | None = None

    def __post_init__(self) -> None:
        if (self.text is None) == (self.content is None):
            raise ValueError("Give exactly one of `text` and `content`.")


class Wait(_Action, tag="wait"):
    """Let time pass in the world, at once. No step takes less than a tick."""

    seconds: Annotated[float, msgspec.Meta(ge=0, le=31 * 86_400)] = 0


class AskUser(_Action, tag="ask_user"):
    """Put one question to the person who gave the task. The reply joins `messages`."""

    text: Speech


class Answer(_Action, tag="answer"):
    """End the episode, with the final answer if there is one."""

    answer: Any = None


InBrowser = Click | Move | Drag | Scroll | Type | Key | Goto | Back | Forward | NewTab | SwitchTab | CloseTab | Upload
Action = InBrowser | ReadFile | WriteFile | Wait | AskUser | Answer
#: Each kind of action by its `type`.
ACTIONS: dict[str, type[Action]] = {kind.__struct_config__.tag: kind for kind in get_args(Action)}


def read_action(given: object) -> Action:
    """From an object or its JSON text. Raises Invalid. As models write them, `"640"` is a number and null is absent."""
    try:
        # Through JSON, so that what is kept is a copy, and holds nothing that could not be sent on.
        plain = msgspec.json.decode(given if isinstance(given, str) else msgspec.json.encode(given, enc_hook=_plain))
    except (TypeError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Invalid(f"An action is a JSON object with a `type`, and this is not JSON: {error}") from None
    if not isinstance(plain, dict) or not isinstance(name := plain.get("type"), str):
        raise Invalid(f"An action is an object with a `type`: {', '.join(ACTIONS)}.")
    if name not in ACTIONS:
        raise Invalid(f"{unknown('action', name[:100], ACTIONS)} The types are {', '.join(ACTIONS)}.")
    return convert({key: value for key, value in plain.items() if value is not None}, ACTIONS[name], name, strict=False)


def _plain(value: Any) -> Any:
    """A policy's numbers are often NumPy's."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"It holds a {type(value).__name__}.")


def as_data(action: Action) -> dict[str, Any]:
    """As `step` takes it."""
    fields: dict[str, Any] = msgspec.to_builtins(action)
    return fields


def describe(action: Action) -> str:
    """As a kept episode names the step."""
    fields = as_data(action)
    words = [fields.pop("type")]
    for key, value in fields.items():
        words.append(f"{key}={value:g}" if isinstance(value, float) else f"{key}={value!r}"[:200])
    return " ".join(words)
