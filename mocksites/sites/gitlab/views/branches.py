"""The list of branches, and making and deleting them."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Record, act, current_world, paginate, toast
from mocksites.sites.gitlab.access import actor, can, require
from mocksites.sites.gitlab.actions.branches import create_branch, delete_branch, delete_merged_branches
from mocksites.sites.gitlab.git import history
from mocksites.sites.gitlab.protection import delete_obstacle
from mocksites.sites.gitlab.repositories import branch_head, branches_of, open_repository
from mocksites.sites.gitlab.state import MERGE_REQUESTS
from mocksites.sites.gitlab.views.chrome import plural
from mocksites.sites.gitlab.views.forms import or_else
from mocksites.sites.gitlab.views.revisions import code_pages
from mocksites.sites.gitlab.views.routing import back

pages = code_pages("branches")
STALE_AFTER = timedelta(days=90)
SORTS = {"updated_desc": "Recently updated", "updated_asc": "Least recently updated", "name_asc": "Name"}


def sorted_refs(project: Record, refs: list[Record]) -> tuple[list[dict[str, Any]], str]:
    """Branches or tags with their commits, searched and sorted as the address asks, and the order used."""
    repository, search = open_repository(current_world(), project), request.args.get("search", "").strip().casefold()
    sort = request.args.get("sort", "") if request.args.get("sort") in SORTS else "updated_desc"
    found = [{**ref, "commit": repository.commit(ref["sha"])} for ref in refs if search in ref["name"].casefold()]
    if sort != "name_asc":
        found.sort(key=lambda ref: ref["commit"].committer.time, reverse=sort == "updated_desc")
    return found, sort


@pages.get("/branches", defaults={"state": "all"})
@pages.get("/branches/<any(all, active, stale):state>", endpoint="by_state")
def index(project: Record, state: str) -> ResponseReturnValue:
    world, me = current_world(), actor(current_world())
    branches, sort = sorted_refs(project, branches_of(world, project))
    branches.sort(key=lambda branch: branch["name"] != project["default_branch"])
    stale = [branch for branch in branches if world.now - branch["commit"].committer.time > STALE_AFTER]
    states = {"all": branches, "active": [branch for branch in branches if branch not in stale], "stale": stale}
    page, repository = paginate(states[state], 20), open_repository(world, project)
    default = branch_head(world, project["id"], project["default_branch"])
    for branch in page:
        branch["behind"], branch["ahead"] = history.divergence(repository, default or branch["sha"], branch["sha"])
        branch["deletable"] = delete_obstacle(world, me, project, branch["name"]) is None
        if can(world, me, "read_merge_request", project):
            source = {"project_id": project["id"], "source_project_id": project["id"], "source_branch": branch["name"]}
            branch["request"] = world[MERGE_REQUESTS].first(**source, state="opened")
    return render_template(
        "gitlab/refs/branches.html", project=project, page=page, state=state, states=states, sort=sort, sorts=SORTS
    )


@pages.get("/branches/new")
def new(project: Record) -> ResponseReturnValue:
    require(current_world(), "push", project)
    return render_template("gitlab/refs/new.html", project=project, noun="branch")


@pages.post("/branches/new")
@or_else(new)
def create(project: Record) -> ResponseReturnValue:
    name, ref = request.form.get("branch_name", "").strip(), request.form.get("ref", "").strip()
    act(create_branch, project["id"], name, ref or project["default_branch"])
    toast(f"Created the branch {name}.")
    return redirect(url_for("code.tree", project=project, ref_path=name), 303)


@pages.post("/branches/delete")
def delete(project: Record) -> ResponseReturnValue:
    branch = act(delete_branch, project["id"], request.form.get("branch", ""))
    toast(f"Deleted the branch {branch['name']}.")
    return back(url_for("branches.index", project=project))


@pages.post("/branches/delete_merged")
def delete_merged(project: Record) -> ResponseReturnValue:
    deleted = act(delete_merged_branches, project["id"])
    toast(f"Deleted {plural(len(deleted), 'merged branch', 'merged branches')}.")
    return back(url_for("branches.index", project=project))
