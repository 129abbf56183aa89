"""The report as one HTML file, which loads nothing else."""

from __future__ import annotations

import base64
import hashlib
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mocksites.episodes.reports.causes import CAUSES
from mocksites.episodes.reports.charts import charts
from mocksites.episodes.reports.comparisons import Comparison, cautions
from mocksites.episodes.reports.episodes import Kept, Run
from mocksites.episodes.reports.filmstrips import Pictures
from mocksites.episodes.reports.results import Result
from mocksites.episodes.reports.summaries import Summary
from mocksites.episodes.reports.tables import names_in, tables
from mocksites.grading.verdicts import incidents
from mocksites.world.journal import Entry

_TEMPLATES = Path(__file__).parent / "templates"
_MOST_ENTRIES = 400


@dataclass(frozen=True)
class _Shown:
    """An episode on the page. `frames` gives the picture of a step, and `entries` come with theirs."""

    anchor: str
    run: int
    result: Result
    kept: Kept
    frames: dict[int, int]
    entries: list[tuple[int, Entry]]
    hidden_entries: int


def render(
    runs: Sequence[Run], summaries: Sequence[Summary], comparisons: Sequence[Comparison], most_frames: int
) -> str:
    pictures = Pictures(
        file for run in runs for kept in run.episodes for file in kept.screenshots(most_frames).values()
    )
    shown = []
    for number, (run, summary) in enumerate(zip(runs, summaries, strict=True)):
        for kept, result in zip(run.episodes, summary.episodes, strict=True):
            files = kept.screenshots(most_frames).items()
            frames = {step: pictures.numbers[file] for step, file in files if file in pictures.numbers}
            entries = _by_step(kept)
            hidden = max(len(entries) - _MOST_ENTRIES, 0)
            shown.append(
                _Shown(f"run{number + 1}/{kept.place}", number, result, kept, frames, entries[hidden:], hidden)
            )
    shown.sort(key=lambda one: (one.result.task, one.result.variant, one.run))
    grid: dict[str, list[list[_Shown]]] = {}
    for one in shown:
        grid.setdefault(one.result.task, [[] for _ in runs])[one.run].append(one)
    script = (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    return (
        _environment()
        .get_template("report.html")
        .render(
            runs=summaries,
            releases=[sorted(run.releases().values()) for run in runs],
            episodes=shown,
            grid=grid,
            cautions=cautions(summaries),
            tables=tables(summaries, comparisons),
            drawings=charts(summaries),
            pictures=pictures.addresses,
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def _by_step(kept: Kept) -> list[tuple[int, Entry]]:
    ends = [step.seq or 0 for step in kept.record.steps]
    entries = [entry for entry in kept.journal() if entry.kind != "clock"]
    return [(min(bisect_left(ends, entry.seq), len(ends) - 1), entry) for entry in entries]


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"CAUSES": CAUSES, "incidents": incidents, "names_in": names_in}
    environment.filters |= {"percent": "{:.0%}".format, "share": "{:.2f}".format, "brief": _brief}
    environment.filters |= {"in_words": _in_words, "unquote": unquote_plus}
    return environment


def _in_words(action: str) -> str:
    """`click role=link[name="Reply"s] >> nth=0` reads as `click link “Reply”`."""
    action = re.sub(r'role=(\w+)\[name="(.*?)"[is]\]', r"\1 “\2”", action)
    action = re.sub(r'\b(?:label|text|has-text)="(.*?)"[is]\b', r"“\1”", action)
    return re.sub(r"\brole=| >> nth=0\b", "", action).replace(" >> ", " › ")


def _brief(value: Any, width: int = 300) -> str:
    text = value if isinstance(value, str) else msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    return text if len(text) <= width else f"{text[: width - 1]}…"
