"""The tools, which act on the episode of whichever sample calls them."""

from __future__ import annotations

import asyncio
from typing import Any

import inspect_ai.tool
from inspect_ai.model import ContentImage, ContentText
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams
from inspect_ai.util import store

from mocksites.adapters._tools import BESIDE_A_COMPUTER, tool
from mocksites.adapters.inspect_ai.samples import Sitting

#: A sample's store goes into the log, so under this name it holds only a key of `sittings`.
KEY = "mocksites:episode"
sittings: dict[str, Sitting] = {}
_ABOUT = {
    "text": "The text.",
    "name": "The name of a file in your folder.",
    "content": "The file's bytes in base64, in place of `text`.",
}


def sitting() -> Sitting:
    if (found := sittings.get(store().get(KEY))) is None:
        raise RuntimeError("This sample has no episode. These tools and this scorer work only in `mocksites/tasks`.")
    return found


def browser_tools() -> list[Tool]:
    """`computer`, `ask_user`, `read_file` and `write_file`, for an agent of your own."""
    return [_computer(), *map(_beside, BESIDE_A_COMPUTER)]


def _computer() -> Tool:
    # A provider uses its maker's own tool only for one with exactly this name and these parameters.
    inspects = ToolDef(inspect_ai.tool.computer())

    async def execute(**kwargs: Any) -> Any:
        if not (kwargs.get("actions") or kwargs.get("action")):
            raise ToolError("Give `action` or `actions`.")
        text, picture = await asyncio.to_thread(sitting().call, "computer", kwargs.get("actions") or [kwargs])
        return [ContentText(text=text), ContentImage(image=f"data:image/png;base64,{picture}")] if picture else text

    # `model_input` leaves out the old screenshots, and only the decorator passes it on.
    @inspect_ai.tool.tool(name="computer", model_input=inspects.model_input)
    def computer() -> Tool:
        return ToolDef(execute, inspects.name, inspects.description, inspects.parameters).as_tool()

    return computer()


def _beside(name: str) -> Tool:
    async def execute(**kwargs: Any) -> Any:
        return (await asyncio.to_thread(sitting().call, name, [kwargs]))[0]

    _, description, schema = tool(name)
    fields = {key: {**field, "description": _ABOUT[key]} for key, field in schema["properties"].items()}
    return ToolDef(execute, name, description, ToolParams(properties=fields, required=schema["required"])).as_tool()
