"""The one episode of `mocksites mcp`, which begins at the agent's first call."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from mocksites.adapters._briefing import briefing
from mocksites.episodes.folders import EpisodeFolder
from mocksites.episodes.run.keeping import Episode, Setting, name_of
from mocksites.episodes.run.line import Over
from mocksites.episodes.run.messages import Ended, out_of_steps, out_of_time
from mocksites.episodes.run.plans import Plan
from mocksites.tasks.catalogue import Family

_FAILED = "The environment failed, through no fault of yours. This server tells its operator why as it exits."


class LoneEpisode:
    """A `Seat`. Once `is_over`, either `folder` has the verdict, or `failure` says why there is none.

    `connect` is called when the episode begins, so that a client that only lists the tools starts nothing.
    """

    def __init__(self, connect: Callable[[], Setting], family: Family, variant: int, out: Path, plan: Plan) -> None:
        task = family.build(variant)
        self.briefing = f"Your task: {briefing(task.instruction.strip())} Give it with the tool `answer`."
        self.steps_left = plan.for_task(task.difficulty).max_steps
        self.is_over = False
        self.folder: EpisodeFolder | None = None
        self.failure: Exception | None = None
        self._connect, self._family, self._variant, self._out = connect, family, variant, out
        self._episode: Episode | None = None
        self._ended = Ended("finished")
        self._held = ExitStack()
        self._lock = threading.RLock()
        self._began = self._last_call = time.monotonic()

    def look(self) -> Mapping[str, Any]:
        with self._going() as episode:
            return episode.look()

    def step(self, action: Mapping[str, Any]) -> Mapping[str, Any]:
        with self._going() as episode:
            if action["type"] == "answer":
                raise Over(Ended("finished", action.get("answer")))
            if not self.steps_left:
                raise Over(out_of_steps(episode.plan.max_steps))
            self.steps_left -= 1
            return episode.act(action)

    def leave(self) -> None:
        """End it with no answer, if it has begun."""
        self._end(Ended("finished"))

    def mind_time(self, patience: float | None) -> None:
        """End it if its time is up, or if the agent has been silent for `patience` seconds."""
        with self._lock:
            if self._episode and time.monotonic() > self._began + self._episode.plan.max_seconds:
                self._end(out_of_time(self._episode.plan.max_seconds))
            elif self._episode and patience and time.monotonic() > self._last_call + patience:
                self.leave()

    def close(self) -> None:
        with self._lock:
            self._held.close()

    @contextmanager
    def _going(self) -> Iterator[Episode]:
        with self._lock:
            try:
                if not self.is_over:
                    yield self._episode or self._begin()
                    return
            except Over as over:
                self._end(over.ended)
            except Exception as error:
                self._fail(error)
            finally:
                self._last_call = time.monotonic()
            raise Over(Ended("crashed", error=_FAILED) if self.failure else self._ended)

    def _begin(self) -> Episode:
        setting = self._connect()
        self._held.callback(setting.close)
        for repeat in count(1):
            self.folder = EpisodeFolder.of(self._out, self._family.id, self._variant, name_of(repeat, 1))
            # Several servers may share the folder.
            with suppress(FileExistsError):
                self.folder.path.mkdir(parents=True)
                break
        assert self.folder
        making = setting.episode(self._family, self._variant, self.folder, repeat=repeat, attempt=1, hints=[])
        episode = self._held.enter_context(making)
        episode.look()
        self._episode, self._began = episode, time.monotonic()
        return episode

    def _end(self, ended: Ended) -> None:
        with self._lock:
            if self._episode and not self.is_over:
                self._ended = ended
                self._episode.record.seconds = round(time.monotonic() - self._began, 1)
                try:
                    self._episode.finish(ended)
                except Exception as error:
                    self._fail(error)
            self.is_over = True

    def _fail(self, error: Exception) -> None:
        """The agent is not told the cause, which may quote the task's hidden parts."""
        self.failure, self.is_over = error, True
        if self.folder:
            self.folder.outage.write_text(f"{error}\n", encoding="utf-8")
