"""Listing, opening, reading and editing merge requests."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Record, act, current_world, download, go, or_show, paginate, served_as
from mocksites.sites.gitlab import mergeability
from mocksites.sites.gitlab.access import actor, can, can_see, require, require_actor
from mocksites.sites.gitlab.actions.merge_requests import (
    comment_on_line,
    create_merge_request,
    delete_merge_request,
    update_merge_request,
)
from mocksites.sites.gitlab.commanding import save_obeying, unopened
from mocksites.sites.gitlab.git import Commit, history
from mocksites.sites.gitlab.git import diffs as differences
from mocksites.sites.gitlab.git.transfer import copy_history
from mocksites.sites.gitlab.planning import can_edit, find_issuable, notes_on
from mocksites.sites.gitlab.positions import current_anchor
from mocksites.sites.gitlab.protection import can_push
from mocksites.sites.gitlab.records import as_number
from mocksites.sites.gitlab.repositories import branch_head, open_repository
from mocksites.sites.gitlab.state import MERGE_REQUESTS, PROJECTS
from mocksites.sites.gitlab.views.diff_layout import diff_query, line_arguments, show_diff
from mocksites.sites.gitlab.views.forms import issuable_form, task_change, texts, ticks
from mocksites.sites.gitlab.views.listing import Issuables
from mocksites.sites.gitlab.views.notes import comment_first, remark
from mocksites.sites.gitlab.views.revisions import code_pages
from mocksites.sites.gitlab.views.routing import back, link_to

pages = code_pages("merge_requests", "read_merge_request")
OPTIONS = ("squash", "remove_source_branch", "allow_collaboration")


def _sources(project: Record) -> list[Record]:
    """The project and its forks, as far as the viewer may push to them."""
    world = current_world()
    candidates = [project, *world[PROJECTS].where(forked_from_id=project["id"])]
    return [each for each in candidates if can(world, actor(world), "push", each)]


@pages.get("/merge_requests")
def index(project: Record) -> ResponseReturnValue:
    world = current_world()
    return render_template(
        "gitlab/merge_requests/index.html",
        project=project,
        list=Issuables("MergeRequest", [project]),
        sources=_sources(project),
        approvals=lambda item: len(mergeability.reviews_of(world, item, "approved")),
        head_pipeline=lambda item: mergeability.head_pipeline(world, item),
        conflicts=lambda item: mergeability.conflicts_of(world, item),
    )


def _asked(name: str) -> str:
    return request.args.get(f"merge_request[{name}]") or request.args.get(name, "")


def _targets(project: Record) -> list[Record]:
    """Where a merge request from this project may go. A fork's goes to the original unless told otherwise."""
    world = current_world()
    candidates = filter(None, [world[PROJECTS].get(project["forked_from_id"]), project])
    return [each for each in candidates if can(world, actor(world), "create_merge_request", each)]


def _target(project: Record) -> Record:
    targets, wanted = _targets(project) or [project], as_number(_asked("target_project_id"))
    return next((each for each in targets if each["id"] == wanted), targets[0])


@pages.get("/merge_requests/new")
def new(project: Record) -> ResponseReturnValue:
    world = current_world()
    require_actor(world)
    if (sources := _sources(project)) and sources[0] != project:
        return redirect(url_for("merge_requests.new", project=sources[0]))
    require(world, "push", project)
    target = _target(project)
    source_branch, target_branch = _asked("source_branch"), _asked("target_branch") or target["default_branch"]
    head, start = branch_head(world, project["id"], source_branch), branch_head(world, target["id"], target_branch)
    context = {"project": project, "target": target, "source_branch": source_branch, "target_branch": target_branch}
    same = (project["id"], source_branch) == (target["id"], target_branch)
    if head is None or start is None or same or "change_branches" in request.args:
        problem = "You must select different branches." if same else "Select two branches that exist."
        problem = problem if source_branch and "change_branches" not in request.args else ""
        return render_template(
            "gitlab/merge_requests/branches.html", targets=_targets(project), problem=problem, **context
        )
    repository = open_repository(world, project)
    copy_history(open_repository(world, target), repository, start)
    commits = history.commits_between(repository, start, head)
    ends = {"source_project_id": project["id"], "source_branch": source_branch, "target_branch": target_branch}
    return render_template(
        "gitlab/merge_requests/form.html",
        item=_suggestion(project, source_branch, commits),
        existing=world[MERGE_REQUESTS].first(project_id=target["id"], state="opened", **ends),
        commits=commits,
        head=head,
        shown=show_diff(repository, differences.diff(repository, history.merge_base(repository, start, head), head)),
        **context,
    )


def _suggestion(project: Record, branch: str, commits: Sequence[Commit]) -> Record:
    """The form's first values: a lone commit's message, or else the branch's name."""
    words = re.sub(r"[-_]+", " ", branch)
    title, description = (
        (commits[0].title, commits[0].description) if len(commits) == 1 else (words[:1].upper() + words[1:], "")
    )
    return {
        "title": _asked("title") or title,
        "description": _asked("description") or description,
        "force_remove_source_branch": project["remove_source_branch_after_merge"],
    }


@pages.post("/merge_requests/new")
@or_show(new)
def create(project: Record) -> ResponseReturnValue:
    fields, target = issuable_form() | ticks(*OPTIONS), _target(project)
    fields["title"] = title = fields.get("title", "")
    if ticks("draft").get("draft") and title.strip():
        fields["title"] = f"Draft: {mergeability.without_draft(title)}"
    fields |= {"project_id": project["id"], "source_branch": _asked("source_branch")}
    fields |= {"target_project_id": target["id"], "target_branch": _asked("target_branch") or target["default_branch"]}
    return go(link_to(save_obeying(unopened("MergeRequest", target), create_merge_request, **fields)))


def find_request(project: Record, iid: int) -> Record:
    return find_issuable(current_world(), "MergeRequest", project, iid)


def render_tab(template: str, project: Record, item: Record, **context: Any) -> str:
    """One of a merge request's pages, under the heading and tabs that they share."""
    world, me = current_world(), actor(current_world())
    source = mergeability.source_project(world, item)
    return render_template(
        f"gitlab/merge_requests/{template}.html",
        project=project,
        item=item,
        source=source if source and can_see(world, me, source) and can(world, me, "read_code", source) else None,
        source_exists=mergeability.source_head(world, item) is not None,
        target_exists=mergeability.target_head(world, item) is not None,
        commits=mergeability.commits_of(world, item),
        changes=mergeability.changes_of(world, item),
        unresolved=mergeability.unresolved_threads(world, item),
        reviews={review["user_id"]: review["state"] for review in mergeability.reviews_of(world, item)},
        can_approve=mergeability.can_approve(world, me, item),
        can_push_source=source is not None and can_push(world, me, source, item["source_branch"]),
        **context,
    )


@pages.get("/merge_requests/<int:iid>")
def show(project: Record, iid: int) -> ResponseReturnValue:
    world, me, item = current_world(), actor(current_world()), find_request(project, iid)
    repository = open_repository(world, project)
    return render_tab(
        "show",
        project,
        item,
        blockers=mergeability.blockers(world, item),
        reasons=mergeability.BLOCKERS,
        conflicts=mergeability.conflicts_of(world, item),
        behind=mergeability.commits_behind(world, item),
        approvals_left=mergeability.approvals_left(world, item),
        pipeline=mergeability.head_pipeline(world, item),
        closes=mergeability.closes_issues(world, me, item),
        merge_message=mergeability.merge_message(world, me, item),
        can_merge=mergeability.can_merge(world, me, item),
        can_remove_source=mergeability.can_remove_source(world, me, item),
        is_current=lambda position: current_anchor(repository, position, item["diff_refs"]) is not None,
    )


@pages.get("/merge_requests/<int:iid>/commits")
def commits(project: Record, iid: int) -> ResponseReturnValue:
    item = find_request(project, iid)
    return render_tab("commits", project, item, page=paginate(mergeability.commits_of(current_world(), item), 100))


@pages.get("/merge_requests/<int:iid>/diffs")
def diffs(project: Record, iid: int) -> ResponseReturnValue:
    world, item = current_world(), find_request(project, iid)
    versions, wanted = mergeability.versions_of(world, item), as_number(request.args.get("diff_id"))
    version = next((each for each in versions[1:] if each["id"] == wanted), item["diff_refs"])
    notes = notes_on(world, actor(world), project, "MergeRequest", item["id"])
    shown = show_diff(open_repository(world, project), mergeability.changes_of(world, item, version), version, notes)
    return render_tab("diffs", project, item, shown=shown, versions=versions, version=version)


@pages.get("/merge_requests/<int:iid>.diff")
@served_as("api")
def plain(project: Record, iid: int) -> ResponseReturnValue:
    patch = mergeability.patch_of(current_world(), find_request(project, iid))
    return download(f"{iid}.diff", patch, "text/plain", inline=True)


@pages.post("/merge_requests/<int:iid>/diffs")
@or_show(diffs)
def comment(project: Record, iid: int) -> ResponseReturnValue:
    kept = diff_query()
    if (body := remark(find_request(project, iid))) is not None:
        line: dict[str, Any] = line_arguments() | {"body": body, "sha": request.form.get("sha") or None}
        kept["_anchor"] = f"note_{act(comment_on_line, project['id'], iid, **line)['id']}"
    return go(url_for("merge_requests.diffs", project=project, iid=iid, **kept))


@pages.get("/merge_requests/<int:iid>/edit")
def edit(project: Record, iid: int) -> ResponseReturnValue:
    world, item = current_world(), find_request(project, iid)
    if not can_edit(world, require_actor(world), item):
        require(world, "admin_merge_request", project)
    return render_template("gitlab/merge_requests/form.html", project=project, target=project, item=item)


@pages.post("/merge_requests/<int:iid>/edit")
@or_show(edit)
def save(project: Record, iid: int) -> ResponseReturnValue:
    fields = issuable_form() | ticks(*OPTIONS) | texts("target_branch")
    # The title says whether it is a draft, unless the box was changed.
    if (draft := ticks("draft").get("draft")) != mergeability.is_draft(find_request(project, iid)):
        fields["draft"] = draft
    fields |= {"project_id": project["id"], "merge_request_iid": iid}
    return go(link_to(save_obeying(find_request(project, iid), update_merge_request, **fields)))


@pages.post("/merge_requests/<int:iid>")
@or_show(show)
def update(project: Record, iid: int) -> ResponseReturnValue:
    item = find_request(project, iid)
    comment_first(project, "MergeRequest", iid)
    act(update_merge_request, project["id"], iid, **issuable_form() | ticks("draft") | task_change(item))
    return back(link_to(item))


@pages.post("/merge_requests/<int:iid>/delete")
def delete(project: Record, iid: int) -> ResponseReturnValue:
    act(delete_merge_request, project["id"], iid)
    return go(url_for("merge_requests.index", project=project), f"Deleted merge request !{iid}.")
