"""Making rows of the episodes that `run`, `check` or an `Env` kept. They are taken as they are, and not replayed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image

from mocksites.episodes.dataset.rows import Label, Row, Step
from mocksites.episodes.dataset.shelf import Shelf, id_of
from mocksites.episodes.folders import EpisodeFolder, EpisodeRecord
from mocksites.episodes.run.plans import Plan
from mocksites.release.tags import label
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import Invalid
from mocksites.world.values import digest, encode


class Kept:
    """The episodes under a folder. Raises Invalid if there are none."""

    def __init__(self, folder: Path) -> None:
        self.episodes = list(EpisodeFolder.find(folder))
        if not self.episodes:
            raise Invalid("It holds no episodes. Give the --out of `mocksites run` or `check`.", str(folder))
        self._plan = Plan.read(folder)

    def shelve(self, episode: EpisodeFolder, shelf: Shelf, catalogue: Catalogue) -> str | None:
        """Keep an episode's row, or else give why it is left out."""
        record, verdict = episode.record(), episode.verdict()
        if verdict["status"] not in ("passed", "failed"):
            return f"Its verdict is {verdict['status']}."
        if record.role == "near-miss" and _acted_unseen(record, catalogue):
            return "It acts with no browser, so no screenshot would show its mistake."
        steps = list(_steps_of(record, verdict["reward"]))
        pictures = {n: episode.path / step.screenshot for n, step in enumerate(steps) if step.screenshot}
        for picture in pictures.values():
            if not (picture.is_file() and picture.resolve().is_relative_to(episode.path.resolve())):
                return f"Its screenshot {picture} is missing."
        agent = self._plan.agent if self._plan else None
        # Runs name their episodes alike, and one episode may be given twice. Its export tells which it is.
        mark = digest(episode.export.read_bytes() if episode.export.exists() else encode(verdict))[-12:]
        made_by = verdict.get("provenance", {}).get("made_by")
        row = Row(
            id=id_of(record.task, record.variant, f"{record.name[:80]} {mark}"),
            task=record.task,
            variant=record.variant,
            instruction=record.instruction,
            release=label(made_by) if made_by else "unknown",
            role=record.role,
            name=record.name,
            replayed=False,
            agent=agent,
            split=record.split or _split_of(record, catalogue),
            difficulty=record.difficulty,
            tags=record.tags,
            sites=record.sites,
            viewport=next(map(_size_of, pictures.values()), None),
            ending=record.ending,
            verdict=Label.of(verdict),
            steps=steps,
        )
        if not shelf.folder(row.id).resolve().is_relative_to(shelf.folder("").resolve()):
            raise Invalid(f"{record.task!r} is not the id of a task.", str(episode.path))
        # It may have been graded again since it was taken.
        if not (taken := shelf.row(row.id)) or taken.verdict != row.verdict:
            shelf.put(row, pictures)
        return None


def _steps_of(record: EpisodeRecord, reward: float) -> Iterator[Step]:
    """A kept step has the screen after it, and a row's the screen before. All of the reward comes with the last."""
    for before, step in pairwise(record.steps):
        if step.action not in ("end", "error"):
            action = step.taken or {"type": "described", "text": step.action}
            yield Step(action=action, screenshot=before.screenshot, url=before.url, note=step.note, error=step.error)
    ending: dict[str, Any] = {"type": "answer"} if record.ending == "finished" else {"type": "stopped"}
    ending |= {} if record.answer is None else {"answer": record.answer}
    final = Step(action=ending, screenshot=None, reward=reward, error=record.error)
    for last in record.steps[-1:]:
        final.screenshot, final.url, final.note = last.screenshot, last.url, last.note * (last.action == "end")
    yield final


def _split_of(record: EpisodeRecord, catalogue: Catalogue) -> str | None:
    """The first release kept none, and a task for testing must not be trained on."""
    return catalogue.families[record.task].describe()["split"] if record.task in catalogue.families else None


def _acted_unseen(record: EpisodeRecord, catalogue: Catalogue) -> bool:
    with suppress(Invalid):
        misses = catalogue.get(record.task).build(record.variant).near_misses
        return any(miss.acts for miss in misses if record.name == f"near miss: {miss.name}")
    return False


def _size_of(picture: Path) -> tuple[int, int]:
    with Image.open(picture) as image:
        return image.size
