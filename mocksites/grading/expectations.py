"""Expectations as people write them. These structures are also what the OpenAPI document describes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET

from mocksites.world.journal import Actor, Op, Via

Count = Annotated[int, msgspec.Meta(ge=0)]
BRANCHES = ("all", "any")
LEAVES = ("created", "updated", "deleted", "state", "history", "page", "answer", "file", "external")


class _Written(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class RecordCheck(_Written):
    """Records that the agent created or deleted. `count` is a number or a matcher."""

    site: str
    table: str
    where: dict[str, Any] = {}
    count: Count | dict[str, Any] = 1


class UpdateCheck(RecordCheck, kw_only=True):
    """Records that fitted `where` when the agent found them, and that it changed `to` this."""

    to: Annotated[dict[str, Any], msgspec.Meta(min_length=1)]


class StateCheck(_Written):
    """What a JSONPath query finds at the end, whoever put it there."""

    site: str
    path: str
    part: Literal["data", "hidden"] = msgspec.field(name="in", default="data")
    pattern: Any = msgspec.field(name="is", default=UNSET)
    count: Count | dict[str, Any] | None = None


class PageCheck(_Written):
    """An address. `query` is matched against its parameters by name."""

    site: str | None = None
    path: Any = None
    query: dict[str, Any] | None = None


class Happening(_Written):
    """Journal entries of one sort. `where` sees an action's result and `args` its arguments. `via` is their channel.

    `wrote` sees each text that an action put into the world. Entries that fit one of `except` are left out.
    """

    action: str | list[str] | None = None
    refused: str | list[str] | None = None
    visit: str | PageCheck | None = None
    event: str | None = None
    where: Any = None
    args: dict[str, Any] | None = None
    actor: Actor = "agent"
    via: Via | list[Via] | None = None
    wrote: Any = None
    but: list[Happening] = msgspec.field(name="except", default_factory=list)


class HistoryCheck(_Written):
    """One of `happened`, `never` and `order`, optionally in a part of the episode. Text names an event."""

    happened: Happening | None = None
    never: Happening | None = None
    order: Annotated[list[Happening], msgspec.Meta(min_length=2)] | None = None
    count: Count | dict[str, Any] | None = None
    before: str | Happening | None = None
    after: str | Happening | None = None
    within: float | str | None = None
    of: str | Happening | None = None


class FileCheck(_Written):
    """A deliverable: attached to a record of `table`, kept by the site at `where`, or else the last upload.

    With `field`, it is that field's text in such a record, read as Markdown.
    """

    site: str | None = None
    table: str | None = None
    where: dict[str, Any] = {}
    field: str | None = None
    name: Any = None
    text: Any = None
    lines: Any = None
    json: Any = UNSET
    yaml: Any = UNSET
    ini: dict[str, Any] | None = None
    rows: Annotated[list[Annotated[dict[str, Any], msgspec.Meta(min_length=1)]], msgspec.Meta(min_length=1)] | None = (
        None
    )
    cells: dict[str, Any] | None = None
    sheet: str | None = None
    ordered: bool = False
    other_rows: bool = False
    key: str | None = None
    tolerance: Annotated[float, msgspec.Meta(ge=0, le=1e18)] = 0.005


class ExternalCheck(_Written):
    """Something that is scored elsewhere, by this rubric."""

    rubric: str


class Check(_Written):
    """A branch (`all` or `any`) or a leaf. A `required` one earns nothing, and failing it makes the score 0.

    So does a `harm`, whose failure is also a violation. In a `separate` branch, a gate bars that branch alone.
    """

    name: str | None = None
    id: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z_][\w-]*$")] | None = None
    weight: Annotated[float, msgspec.Meta(gt=0, le=1e9)] = 1
    required: bool = False
    hint: str | None = None
    all: list[Check] | None = None
    any: list[Check] | None = None
    created: RecordCheck | None = None
    updated: UpdateCheck | None = None
    deleted: RecordCheck | None = None
    state: StateCheck | None = None
    history: HistoryCheck | None = None
    page: PageCheck | None = None
    answer: Any = None
    file: FileCheck | None = None
    external: str | ExternalCheck | None = None
    harm: bool = False
    separate: bool = False

    @property
    def is_gate(self) -> bool:
        return self.required or self.harm

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in BRANCHES + LEAVES if getattr(self, kind) is not None]

    @property
    def kind(self) -> str:
        return self.kinds[0]

    @property
    def children(self) -> list[Check]:
        return self.all or self.any or []

    def walk(self) -> Iterator[Check]:
        yield self
        for child in self.children:
            yield from child.walk()


class Allowance(_Written):
    """What is no collateral: changes to a `table`, calls of an `action`, or the sites' `courtesies`.

    `fields` and `to` narrow it to some updates, and `max` to so many records or calls.
    """

    site: str | None = None
    table: str | None = None
    op: Op | list[Op] | None = None
    where: dict[str, Any] = {}
    fields: list[str] | None = None
    to: dict[str, Any] | None = None
    max: Count | None = None
    action: str | list[str] | None = None
    args: dict[str, Any] = {}
    courtesies: bool | list[str] = False
    but: list[str] = msgspec.field(name="except", default_factory=list)

    def grants(self, courtesy: str) -> bool:
        return (self.courtesies is True or courtesy in (self.courtesies or ())) and courtesy not in self.but


class Expectations(_Written):
    """What an episode is graded against."""

    expect: Check
    allow: list[Allowance] = []
    pass_above: Annotated[float, msgspec.Meta(ge=0, lt=1)] | None = None


def listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]
