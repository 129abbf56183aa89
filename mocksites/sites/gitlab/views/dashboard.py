"""The signed-in user's own work, and Explore."""

from __future__ import annotations

from collections.abc import Sequence

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Reader, Record, act, current_world, paginate, ticked, toast
from mocksites.sites.gitlab.access import (
    actor,
    can_see_profile,
    member_role,
    require_actor,
    visible_groups,
    visible_projects,
)
from mocksites.sites.gitlab.actions.todos import mark_todos
from mocksites.sites.gitlab.activity import events_in
from mocksites.sites.gitlab.namespaces import full_name, personal_namespace, starred_by, user_or_ghost
from mocksites.sites.gitlab.planning import milestones_of
from mocksites.sites.gitlab.remembering import of_this_world
from mocksites.sites.gitlab.state import EVENTS, FOLLOWS, NAMESPACES, PROJECTS, USERS
from mocksites.sites.gitlab.views.directory import feed, group_list, project_list
from mocksites.sites.gitlab.views.forms import number
from mocksites.sites.gitlab.views.listing import PER_PAGE, Issuables, my_todos
from mocksites.sites.gitlab.views.milestones import milestone_list
from mocksites.sites.gitlab.views.routing import back, site_pages

pages = site_pages("dashboard")
explore = site_pages("explore", "/explore")

TODO_ACTIONS = {
    "assigned": "Assigned",
    "review_requested": "Review requested",
    "mentioned": "Mentioned",
    "marked": "Added by you",
    "build_failed": "Pipeline failed",
}


@of_this_world
def _my_projects(world: Reader) -> list[Record]:
    me = require_actor(world)
    return [project for project in world[PROJECTS] if member_role(world, me, project)]


@pages.get("/")
def home() -> ResponseReturnValue:
    return projects() if actor(current_world()) else redirect(url_for("sessions.new"))


@pages.get("/dashboard")
@pages.get("/dashboard/projects")
def projects() -> str:
    return _project_tab("personal" if request.args.get("personal") == "true" else "yours")


@pages.get("/dashboard/projects/<any(starred, personal):tab>")
def project_tab(tab: str) -> str:
    return _project_tab(tab)


def _project_tab(tab: str) -> str:
    world = current_world()
    me = require_actor(world)
    lists: dict[str, Sequence[Record]] = {
        "yours": _my_projects(),
        "starred": starred_by(world, me),
        "personal": world[PROJECTS].where(namespace_id=personal_namespace(world, me)["id"]),
    }
    return render_template("gitlab/dashboard/projects.html", tab=tab, **project_list(lists[tab]))


@pages.get("/dashboard/groups")
def groups() -> str:
    world = current_world()
    me = require_actor(world)
    mine = [group for group in world[NAMESPACES].where(kind="group") if member_role(world, me, group)]
    return render_template("gitlab/dashboard/groups.html", section="groups", groups=group_list(mine))


@pages.get("/dashboard/issues")
def issues() -> str:
    return _issuables("Issue", "issues")


@pages.get("/dashboard/merge_requests")
def merge_requests() -> str:
    return _issuables("MergeRequest", "merge_requests")


def _issuables(kind: str, section: str) -> str:
    world = current_world()
    found = Issuables(kind, visible_projects(world, require_actor(world)))
    return render_template("gitlab/dashboard/issuables.html", section=section, list=found)


@of_this_world
def _todo_choices(world: Reader) -> dict[str, list[tuple[str, str]]]:
    """The projects and authors by which the viewer's to-dos can be filtered."""
    every = [todo for state in ("pending", "done") for todo, _ in my_todos(state)]
    names = {
        "projects": {
            todo["project_id"]: full_name(world, world[PROJECTS].require(todo["project_id"])) for todo in every
        },
        "authors": {todo["author_id"]: user_or_ghost(world, todo["author_id"])["name"] for todo in every},
    }
    return {
        facet: sorted(((str(key), name) for key, name in found.items()), key=lambda choice: choice[1].lower())
        for facet, found in names.items()
    }


@pages.get("/dashboard/todos")
def todos() -> str:
    state = "done" if request.args.get("state") == "done" else "pending"
    both = {each: my_todos(each) for each in ("pending", "done")}
    asked = {name: value for name in ("project_id", "author_id", "type", "action") if (value := request.args.get(name))}

    def wanted(todo: Record) -> bool:
        facts = {
            "project_id": str(todo["project_id"]),
            "author_id": str(todo["author_id"]),
            "type": todo["target_type"],
            "action": todo["action_name"].replace("directly_addressed", "mentioned"),
        }
        return asked.items() <= facts.items()

    shown = {each: [(todo, target) for todo, target in pairs if wanted(todo)] for each, pairs in both.items()}
    return render_template(
        "gitlab/dashboard/todos.html",
        state=state,
        counts={each: len(pairs) for each, pairs in shown.items()},
        todos=paginate(shown[state], PER_PAGE),
        todo_ids=[todo["id"] for todo, _ in shown[state]],
        **_todo_choices(),
        actions=TODO_ACTIONS,
    )


@pages.post("/dashboard/todos")
def mark() -> ResponseReturnValue:
    todo_ids = [number("todo_id")] if "todo_id" in request.form else request.form.getlist("todo_ids", type=int)
    act(mark_todos, todo_ids=todo_ids, done=ticked("done"))
    toast("Marked as done." if ticked("done") else "Put back on your To-Do List.")
    return back(url_for(".todos"))


@pages.get("/dashboard/milestones")
def milestones() -> str:
    mine = {each["id"]: each for project in _my_projects() for each in milestones_of(current_world(), project)}
    return render_template("gitlab/planning/milestones.html", owner=None, **milestone_list(mine.values()))


@pages.get("/dashboard/activity")
def activity() -> str:
    world = current_world()
    me, whose = require_actor(world), request.args.get("filter")
    if whose == "followed":
        followed = [world[USERS].require(follow["followed_id"]) for follow in world[FOLLOWS].where(user_id=me["id"])]
        open_ones = (user for user in followed if can_see_profile(me, user))
        events: list[Record] = [event for user in open_ones for event in world[EVENTS].where(author_id=user["id"])]
    else:
        events = events_in(world, starred_by(world, me) if whose == "starred" else _my_projects())
    return render_template("gitlab/dashboard/activity.html", whose=whose, **feed(events))


@explore.get("/projects", endpoint="projects_in_full")
@explore.get("", endpoint="projects")
def all_projects() -> str:
    return render_template("gitlab/dashboard/projects.html", tab="all", **project_list(current_world()[PROJECTS]))


@explore.get("/projects/starred")
def most_starred() -> str:
    found = project_list(current_world()[PROJECTS], "stars_desc")
    return render_template("gitlab/dashboard/projects.html", tab="most_starred", **found)


@explore.get("/groups", endpoint="groups")
def all_groups() -> str:
    groups = group_list(visible_groups(current_world(), actor(current_world())))
    return render_template("gitlab/dashboard/groups.html", section="explore_groups", groups=groups)
