"""Tasks and verdicts."""

from __future__ import annotations

from typing import Any, cast

from mocksites.client import shapes
from mocksites.grading.steps import judge_step
from mocksites.grading.verdicts import GradeOptions, GradeRequest, grade, read_terms
from mocksites.release.identity import current_release
from mocksites.server.control.routing import After, route
from mocksites.server.control.user import news_after
from mocksites.server.service import service
from mocksites.store.world import StoredWorld
from mocksites.world.clock import parse_duration


class Stepping(GradeOptions):
    """The options of a grade. `advance` is seconds or a duration such as `5m`, and `after` is a tick's."""

    advance: float | str = 0
    after: After = 0


@route("GET", "/tasks")
def list_tasks() -> shapes.Tasks:
    """The tasks that a world can be made from. The first call builds each that is no story, which runs its seeds."""
    return {"tasks": [family.describe() for family in service().tasks.families.values()]}


@route("POST", "/worlds/<id>/grade", body=GradeRequest)
def grade_world(world: StoredWorld, body: dict[str, Any]) -> shapes.Verdict:
    """The verdict on the episode so far, or as of `at`. Grading never alters it."""
    return cast(shapes.Verdict, grade(world.episode(), body, service().release))


@route("POST", "/worlds/<id>/step", shortcut=True)
def step_world(world: StoredWorld, body: Stepping) -> shapes.Step:
    """A tick and then a grade. If the grade's options are refused, the clock has not moved."""
    terms = read_terms(body, world.head, world.library.sites)
    if seconds := parse_duration(body.advance, "advance"):
        world.change(lambda turn: turn.advance(seconds))
    episode = world.episode()
    verdict = cast(shapes.Verdict, judge_step(episode, body, terms, current_release(())))
    return {**news_after(body.after, world.head.seq, episode.entries), "verdict": verdict}
