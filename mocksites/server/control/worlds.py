"""Making, listing, copying and deleting worlds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec
from flask import Response

from mocksites.client import shapes
from mocksites.grading.answers.marks import ANSWER_SCHEMA, CLOSING
from mocksites.grading.expectations import Allowance, Check
from mocksites.grading.validation import check_brief
from mocksites.kit import download
from mocksites.server.bodies import read_body
from mocksites.server.control.routing import Seq, route
from mocksites.server.service import service
from mocksites.store.world import StoredWorld
from mocksites.store.worlds import Filter
from mocksites.tasks.catalogue import Family
from mocksites.tasks.task import DISTURBANCES
from mocksites.world.clock import format_time
from mocksites.world.errors import Gone, Invalid
from mocksites.world.openings import Opening
from mocksites.world.pacing import paced
from mocksites.world.scenario import Channels, Scenario, Variant
from mocksites.world.turn import Turn
from mocksites.world.values import convert, digest, encode


class Brief(msgspec.Struct, omit_defaults=True):
    """What is kept with a world for grading it."""

    instruction: str | None = None
    expect: dict[str, Any] | list[Any] | None = None
    allow: list[Any] | None = None
    pass_above: float | None = None


class NewWorld(Scenario):
    """A scenario, optionally with an instruction and expectations; or a `task` and its `variant`."""

    task: str | None = None
    instruction: str | None = None
    expect: Check | list[Check] | None = None
    allow: list[Allowance] | None = None
    pass_above: float | None = None
    labels: dict[str, str | int] | list[str] = []


class Labelled(msgspec.Struct, forbid_unknown_fields=True):
    """Each `label` is `name=value`, or `name` for any value. A world must have them all."""

    label: list[str] = []


class Listing(Labelled):
    limit: Annotated[int, msgspec.Meta(ge=1, le=1_000)] = 100
    cursor: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)] | None = None


class Forking(msgspec.Struct, forbid_unknown_fields=True):
    at: Seq | None = None
    count: Annotated[int, msgspec.Meta(ge=1)] = 1


def describe(world: StoredWorld, labels: dict[str, str] | None = None) -> shapes.WorldInfo:
    shared, facts = service(), world.head.facts
    brief, last = facts.get("brief", {}), facts.get("url")
    tabs = facts["start"] or [{"site": site, "path": "/"} for site in world.head.sites]
    return {
        "id": world.id,
        "seq": world.head.seq,
        "baseline": world.head.baseline,
        "release": shared.release,
        "urls": {site: shared.opening_url(world.id, site) for site in world.head.sites},
        "start_urls": [shared.opening_url(world.id, tab["site"], tab["path"]) for tab in tabs],
        "resume_url": shared.opening_url(world.id, last["site"], last["address"]) if last else None,
        "instruction": brief.get("instruction"),
        "closing": CLOSING,
        "answer_schema": ANSWER_SCHEMA,
        "folder": [file["name"] for file in facts.get("folder", ())],
        "task": brief.get("task"),
        "labels": world.labels() if labels is None else labels,
        "created_at": format_time(datetime.fromtimestamp(world.row.created, UTC)),
    }


def _filters(labels: Iterable[str], path: str) -> list[Filter]:
    filters = []
    for label in labels:
        name, equals, value = label.partition("=")
        if not name or len(label) > 500 or not label.isprintable():
            raise Invalid("A label is `name` or `name=value`, in at most 500 printable characters.", path)
        filters.append(Filter(name, value if equals else None))
    if len(filters) > 50:
        raise Invalid("At most 50 labels.", path)
    return filters


class _Labels(msgspec.Struct):
    labels: dict[str, str | int] | list[str] = []


class _Pace(msgspec.Struct, forbid_unknown_fields=True):
    """A task's dates are fixed, so only the way in which its time passes may be chosen."""

    mode: Literal["real", "manual"]


class _FromTask(msgspec.Struct):
    task: str
    variant: Variant = 0
    clock: _Pace | None = None
    channels: Channels | None = None


_WITH_TASK = ("variant", "clock", "channels", *DISTURBANCES)


@route("POST", "/worlds", status=201, body=NewWorld)
def create_world(body: dict[str, Any]) -> shapes.WorldInfo:
    """Make a world from a scenario, which is checked whole, or from a task."""
    given = convert(body, _Labels).labels
    listed = [f"{name}={value}" for name, value in given.items()] if isinstance(given, dict) else given
    labels = {name: value or "" for name, value in _filters(listed, "labels")}
    written = {key: value for key, value in body.items() if key not in ("labels", "task")}
    if body.get("task") is None:
        return describe(_create(written, {}, labels), labels)
    wanted = convert(body, _FromTask)
    if others := written.keys() - set(_WITH_TASK):
        message = f"A `task` brings its own scenario and checks, so it takes only: {', '.join(_WITH_TASK)}."
        raise Invalid(message, min(others))
    return describe(_create_for(service().tasks.get(wanted.task), wanted.variant, written, labels), labels)


def _create_for(family: Family, variant: int, harness: dict[str, Any], labels: dict[str, str]) -> StoredWorld:
    openings, key = service().openings, (family.id, variant, digest(encode(harness)))
    if opening := openings.get(key):
        return service().worlds.create(opening.replay, labels=labels)

    def keep(turn: Turn) -> None:
        # A user's task may set up a site whose seed or actions are left to chance.
        if family.is_shipped:
            opening = Opening.of(turn)
            openings.put(key, opening, opening.weight())

    task = family.unsolved(variant)
    written = task.world(variant, harness)
    try:
        return _create(written, {"task": family.id}, labels, keep)
    except Invalid as error:
        if task.is_laid_over(error.path):
            raise
        raise family.locate_refusal(error) from None


def _create(
    written: dict[str, Any], origin: dict[str, str], labels: dict[str, str], then: Callable[[Turn], None] | None = None
) -> StoredWorld:
    brief = msgspec.to_builtins(convert(written, Brief))
    scenario = {key: value for key, value in written.items() if key not in Brief.__struct_fields__}

    def check(turn: Turn) -> None:
        check_brief(brief, service().sites, set(turn.head.events), turn.head.facts.get("setup", ()))
        if then:
            then(turn)

    return service().create_world(scenario, {"brief": brief | origin}, labels=labels, then=check)


@route("GET", "/worlds")
def list_worlds(query: Listing) -> shapes.WorldPage:
    """List live worlds, newest first. Being listed does not count as use."""
    worlds, filters = service().worlds, _filters(query.label, "label")
    rows = worlds.find(filters, query.cursor, query.limit + 1)
    described = []
    for row in paced(rows[: query.limit]):
        with suppress(Gone):
            described.append(describe(StoredWorld(worlds, row)))
    following = rows[-2].number if len(rows) > query.limit else None
    return {"worlds": described, "total": worlds.count(filters), "next": following}


@route("DELETE", "/worlds")
def delete_worlds(query: Labelled) -> shapes.Deleted:
    """Delete the worlds that have every given label."""
    if not query.label:
        raise Invalid("Name at least one label, so that a slip cannot delete every world.", "label")
    rows = service().worlds.find(_filters(query.label, "label"), None, None)
    service().worlds.delete(rows)
    return {"deleted": len(rows)}


@route("GET", "/worlds/<id>")
def get_world(world: StoredWorld) -> shapes.WorldInfo:
    """Describe a world."""
    return describe(world)


@route("DELETE", "/worlds/<id>", status=204)
def delete_world(world: StoredWorld) -> None:
    """Delete a world. Its forks live on, and its id answers 410 from now on."""
    service().worlds.delete([world.row])


@route("POST", "/worlds/<id>/fork", status=201)
def fork_world(world: StoredWorld, body: Forking) -> shapes.Forks:
    """Make worlds that carry on from this one's head, or from `at`. They take its labels."""
    labels = world.labels()
    return {"worlds": [describe(fork, labels) for fork in paced(service().worlds.fork(world, body.at, body.count))]}


@route("GET", "/worlds/<id>/export", gives="application/zip")
def export_world(world: StoredWorld) -> Response:
    """The whole world as one file."""
    return download(f"{world.id}.world.zip", world.export())


@route("POST", "/worlds/import", status=201, takes="application/octet-stream")
def import_world() -> shapes.WorldInfo:
    """Make a new world from an export."""
    return describe(service().worlds.restore(read_body("import_bytes")))
