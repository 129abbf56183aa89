"""The lists of worlds and tasks, and starting a world from them."""

from __future__ import annotations

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.client.shapes import TaskInfo
from mocksites.kit import paginate, toast
from mocksites.server.control.worlds import Listing, create_world, list_worlds
from mocksites.server.inspector.access import pages
from mocksites.server.service import service
from mocksites.world.errors import Invalid, WorldError
from mocksites.world.scenario import Variant
from mocksites.world.values import convert

# Showing a task's instruction means building it, which runs its seeds.
_TASKS_PER_PAGE = 10


@pages.get("/")
def worlds() -> str:
    labels = request.args.get("label", "").split()
    asked = convert({"label": labels, "limit": 50, "cursor": request.args.get("cursor")}, Listing, strict=False)
    return render_template("inspector/worlds.html", **list_worlds(asked))


@pages.get("/tasks")
def tasks() -> str:
    words = request.args.get("q", "").lower().split()
    described = [family.describe() for family in service().tasks.families.values()]
    found = [task for task in described if all(word in " ".join([task["id"], *task["tags"]]) for word in words)]
    page = paginate(found, _TASKS_PER_PAGE)
    return render_template("inspector/tasks.html", page=page, tasks=[_with_instruction(task) for task in page])


def _with_instruction(task: TaskInfo) -> dict[str, object]:
    if "error" in task:
        return dict(task)
    try:
        return {**task, "instruction": service().tasks.get(task["id"]).unsolved().instruction}
    except Invalid as error:
        # A story is described without being built, so its mistakes show only now.
        return {**task, "error": str(error)}


@pages.post("/worlds")
def start() -> ResponseReturnValue:
    task = request.form.get("task")
    try:
        variant: int = convert(request.form.get("variant") or 0, Variant, "variant", strict=False)
        made = create_world({"task": task, "variant": variant, "labels": ["inspector"]})
    except WorldError as error:
        toast(str(error), "error")
        return redirect(url_for(".tasks" if task else ".worlds"), 303)
    return redirect(url_for(".show", world_id=made["id"]), 303)
