"""`Env` behind OpenEnv's server, one to a session. It needs the extra `openenv`."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from functools import partial
from importlib.metadata import version
from typing import Any

import msgspec
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app
from openenv.core.env_server.types import EnvironmentMetadata

from mocksites.client.client import Client
from mocksites.episodes.env import actions
from mocksites.episodes.env.blocking import Env
from mocksites.world.errors import unknown

__all__ = ["create_app"]


class BrowserAction(Action):
    """Any object. `Env` reads it, so that a malformed one costs a step there and is the observation's `error`."""

    model_config = {"extra": "allow"}

    @classmethod
    def model_json_schema(cls, *_arguments: Any, **_options: Any) -> dict[str, Any]:
        return {"title": cls.__name__, **msgspec.json.schema(actions.Action)}


class BrowserObservation(Observation):
    """`Env`'s, with the screenshot as a PNG in base64. `truncated` says that it is `done` for want of steps."""

    instruction: str
    closing: str
    screenshot: str | None = None
    tree: str | None = None
    url: str
    tabs: list[dict[str, Any]]
    files: list[str]
    content: str | None
    messages: list[str]
    error: str | None
    truncated: bool = False


class BrowserState(State):
    """For the trainer. The `verdict` comes at the end, and reveals what was expected."""

    task: str | None = None
    variant: int | None = None
    verdict: dict[str, Any] | None = None


class BrowserEnvironment(Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, client: Client | None, settings: Mapping[str, Any]) -> None:
        super().__init__()
        self._env = Env(client, **settings)
        self._state = BrowserState()

    def reset(self, seed: int | None = None, episode_id: str | None = None, **given: Any) -> BrowserObservation:
        """Takes `task`, and `variant` or else `seed` as the variant."""
        for name in given.keys() - {"task", "variant"}:
            raise ValueError(unknown("argument", name, ("task", "variant", "seed", "episode_id")))
        if not given.get("task"):
            raise ValueError('Give a task, as in reset(task="mail/room-change", variant=0).')
        variant = (seed or 0) if given.get("variant") is None else given["variant"]
        observation, info = self._env.reset(given["task"], variant)
        self._state = BrowserState(episode_id=episode_id or info["world"].id, task=given["task"], variant=variant)
        return _observed(observation)

    def step(self, action: BrowserAction, timeout_s: float | None = None, **_given: Any) -> BrowserObservation:
        observation, reward, terminated, truncated, info = self._env.step(action.model_extra)
        self._state.step_count += 1
        self._state.verdict = info.get("verdict")
        return _observed(observation, reward=reward, done=terminated or truncated, truncated=truncated)

    @property
    def state(self) -> BrowserState:
        return self._state

    def get_metadata(self) -> EnvironmentMetadata:
        return EnvironmentMetadata(
            name="mocksites", description="Tasks on mock websites, in a browser", version=version("mocksites")
        )

    def close(self) -> None:
        self._env.close()


def _observed(observation: Mapping[str, Any], **outcome: Any) -> BrowserObservation:
    picture = base64.b64encode(observation["screenshot"]).decode() if "screenshot" in observation else None
    return BrowserObservation(**{**observation, "screenshot": picture}, **outcome)


def create_app(client: Client | None = None, *, sessions: int = 8, **settings: Any) -> Any:
    """An ASGI application that holds up to `sessions` episodes at once. `client` and `settings` are `Env`'s."""
    # A wrong setting is told now, and not to each session. This starts nothing.
    Env(client, **settings)
    return create_fastapi_app(
        partial(BrowserEnvironment, client, settings),
        BrowserAction,
        BrowserObservation,
        max_concurrent_envs=sessions,
        env_name="mocksites",
        state_cls=BrowserState,
    )
