"""A sample's episode, and the calls of Inspect's tools as our actions."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from typing import Any

from mocksites.adapters._tools import NOTHING_YET, news
from mocksites.adapters.anthropic.computer import Action, Block, Computer
from mocksites.adapters.mcp.lone import LoneEpisode
from mocksites.episodes.env.episode import EnvError
from mocksites.episodes.run.line import Over
from mocksites.world.errors import Invalid

#: Inspect's providers tell their models that the screen has this size, whatever the tool shows.
SCREEN = 1366, 768
_NO_STEPS = "You have no steps left. Give your final answer now."


class _Computer(Computer):
    """Inspect's actions are Anthropic's, and a few more that stand for other makers'."""

    def actions(self, name: str, given: Mapping[str, Any]) -> list[Action]:
        match given.get("action") if name == "computer" else None:
            case "back_click":
                return [{"type": "back"}]
            case "forward_click":
                return [{"type": "forward"}]
            case "navigate":
                return [{"type": "goto", "url": given.get("text")}]
            case "open_web_browser":
                return []
            case "type":
                return self._typing(given)
        return super().actions(name, given)

    def _typing(self, given: Mapping[str, Any]) -> list[Action]:
        actions, clears = super().actions("computer", given), given.get("clear_before_typing")
        if clears and not given.get("coordinate"):
            raise Invalid("`clear_before_typing` needs `coordinate`.")
        if clears and not given["text"]:
            actions = [{"type": "key", "keys": "BackSpace"}]
        if place := given.get("coordinate"):
            actions[:0] = super().actions("triple_click" if clears else "left_click", {"coordinate": place})
        return [*actions, *([{"type": "key", "keys": "Return"}] if given.get("press_enter") else [])]


class Sitting:
    """One sample at its episode, which `held` closes. Each method blocks.

    A tool's result tells the news, unless the solver has set `tells_news` to do so in messages of its own.
    """

    def __init__(self, episode: LoneEpisode, held: AsyncExitStack) -> None:
        self.episode, self.held = episode, held
        self.tells_news = False
        self._told = NOTHING_YET
        self._one_at_a_time = threading.Lock()

    def begin(self) -> None:
        try:
            self._seen = self.episode.look()
        except Over:
            raise self._failure() from self.episode.failure
        self._computer = _Computer(self._seen)

    def news(self) -> list[str]:
        """What has come since this was last asked."""
        lines, self._told = news(self._told, self._seen), self._seen
        return [*lines, *([] if self.episode.steps_left else [_NO_STEPS])]

    def call(self, name: str, inputs: Sequence[Mapping[str, Any]]) -> tuple[str, str | None]:
        """Make the calls until one fails. Gives what to say, and the last picture as a PNG in base64."""
        calls = [{"type": "tool_use", "id": "", "name": name, "input": given} for given in inputs]
        with self._one_at_a_time:
            try:
                blocks = self._computer.respond(calls, self._step)
            except Over as over:
                if self.episode.failure:
                    raise self._failure() from self.episode.failure
                return str(over), None
            lines: list[str] = []
            parts: list[Block] = []
            for result in blocks[: len(calls)]:
                parts += result["content"]
                said = [part["text"] for part in result["content"] if part["type"] == "text"]
                if result.get("is_error"):
                    lines.append(f"That failed: {said[0]}")
                    break
                lines += said
            if name == "ask_user" or not self.tells_news:
                lines += self.news()
        pictures = [part["source"]["data"] for part in (*parts, blocks[-1]) if part["type"] == "image"]
        return "\n".join(lines) or "OK", pictures[-1]

    def _step(self, action: Action) -> Mapping[str, Any]:
        self._seen = self.episode.step(action)
        return self._seen

    def _failure(self) -> EnvError:
        return EnvError(f"The episode is not scored. {self.episode.failure}")
