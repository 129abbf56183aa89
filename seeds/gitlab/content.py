"""The written content: what the YAML files hold, and how to read them."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from mocksites.seeds.company import material

_FOLDER = Path(__file__).parent

# What a commit does to each file: text to append, or the old and new text of a replacement.
Edits = dict[str, str | tuple[str, str]]


class Talk(Struct):
    """An issue's or merge request's text. Each reply says whether the author made it, or else a maintainer."""

    title: str
    description: str = ""
    labels: list[str] = []
    replies: list[tuple[bool, str]] = []
    closed: bool = False
    confidential: bool = False


class Pins(Struct, forbid_unknown_fields=True):
    """A file of dependencies whose versions rise over the years. Without `line` it is a package.json."""

    file: str
    names: list[str]
    line: str = ""
    head: str = ""


class Series(Struct, forbid_unknown_fields=True):
    """A file that grows a line at a time. The texts are formatted with a row; with `issue`, each row is asked for."""

    file: str
    head: str
    line: str
    commit: str
    rows: list[list[str | int | float]]
    issue: str = ""
    report: str = ""
    answer: str = ""
    labels: list[str] = []


class Proposal(Struct, forbid_unknown_fields=True):
    """A merge request that was not merged. One made `before` a commit of the history is left behind by it."""

    branch: str
    edit: Edits
    talk: str
    author: str = ""
    assignee: str = ""
    review: str = ""
    before: str = ""


class Outline(Struct, forbid_unknown_fields=True):
    """A project. It began `years` ago, and `pace` multiplies its routine commits.

    Its `history` comes before its issues, which may speak of that code. `later` commits come among them.
    """

    path: str
    name: str
    description: str
    visibility: str
    readme: str
    years: int
    history: dict[str, Edits]
    issues: str
    ended: int = 0
    pace: int = 1
    stars: int = 0
    branch: str = "main"
    archived: bool = False
    licence: bool = False
    topics: list[str] = []
    forks: list[str] = []
    members: dict[str, str] = {}
    pins: Pins | None = None
    series: Series | None = None
    proposals: list[Proposal] = []
    later: dict[str, Edits] = {}
    wiki: dict[str, str] = {}


class Group(Struct, forbid_unknown_fields=True):
    path: str
    name: str
    visibility: str
    description: str
    members: dict[str, str]


class Automation(Struct):
    """A project's CI file, with whatever else it needs from the first commit on, and the rules for its jobs."""

    files: dict[str, str]
    rules: list[dict[str, object]]


class Community(Struct, forbid_unknown_fields=True):
    people: list[tuple[str, str, str, str, str]]
    bios: list[str]
    statuses: list[tuple[str, str]]
    groups: list[Group]
    labels: dict[str, tuple[str, str]]
    remarks: dict[str, list[str]]
    licence: str
    chores: dict[str, Edits]


@cache
def read_community() -> Community:
    return msgspec.convert(material.read(_FOLDER / "community.yaml"), Community)


@cache
def read_projects() -> list[Outline]:
    return [msgspec.convert(material.read(file), Outline) for file in sorted(_FOLDER.glob("projects/*.yaml"))]


@cache
def read_pipelines() -> dict[str, Automation]:
    return msgspec.convert(material.read(_FOLDER / "pipelines.yaml"), dict[str, Automation])


def parse_talks(text: str) -> list[Talk]:
    """Read conversations written like this:

    # Title | open or closed | label, label | confidential
    The description.
    > A maintainer's reply. A further line with the same mark continues it.
    < The author's reply.
    """
    talks: list[Talk] = []
    for line in text.splitlines():
        mark, rest = line[:2], line[2:]
        if mark == "# ":
            title, state, labels, *flags = (part.strip() for part in rest.split("|"))
            names = labels.split(", ") if labels else []
            talks.append(Talk(title, labels=names, closed=state == "closed", confidential="confidential" in flags))
        elif mark in ("> ", "< "):
            replies, by_author = talks[-1].replies, mark == "< "
            if replies and replies[-1][0] == by_author:
                rest = f"{replies.pop()[1]}\n{rest}"
            replies.append((by_author, rest))
        else:
            talks[-1].description = f"{talks[-1].description}\n{line}".strip()
    return talks
