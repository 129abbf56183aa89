"""What an agent of actions is given in place of a page: an `Env`, without what only a trainer may know."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from mocksites.episodes.env.actions import Answer, read_action
from mocksites.episodes.env.settings import VIEWS
from mocksites.world.errors import Invalid, unknown

if TYPE_CHECKING:
    from mocksites.episodes.run.line import Line

Agent = TypeVar("Agent", bound=Callable[..., Any])


def observes(*views: str) -> Callable[[Agent], Agent]:
    """Mark an agent that takes a `Screen` in place of a page, and sees its `screenshot`, its `tree` or both."""
    for view in views or [None]:
        if view not in VIEWS:
            raise Invalid(unknown("view", str(view), VIEWS), "observes")

    def mark(agent: Agent) -> Agent:
        vars(agent)["observes"] = list(views)
        return agent

    return mark


class _Shown:
    def __init__(self, line: Line) -> None:
        #: Which of `screenshot` and `tree` its observations have.
        self.views = line.start.observe
        self._line = line

    @property
    def observation(self) -> dict[str, Any]:
        """As of the latest step. Looking is no step."""
        return self._line.act(None)

    def _step(self, action: Mapping[str, Any]) -> dict[str, Any]:
        with suppress(Invalid):  # The observation will tell of it.
            if isinstance(read := read_action(action), Answer):
                raise self._line.answer(read.answer)
            action = msgspec.to_builtins(read)
        self._line.count_step()
        return self._line.act(action or {})


class Screen(_Shown):
    """The episode as observations and actions, which are those of `Env`."""

    def step(self, action: Mapping[str, Any]) -> dict[str, Any]:
        """Take an action, and give the next observation. `answer` ends the agent's turn, as returning does."""
        return self._step(action)


class AsyncScreen(_Shown):
    """A `Screen` whose `step` is awaited."""

    async def step(self, action: Mapping[str, Any]) -> dict[str, Any]:
        return await asyncio.to_thread(self._step, action)
