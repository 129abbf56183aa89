"""History: lists of commits, single commits, comparisons and contributors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from email.utils import format_datetime
from typing import Any
from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Record, act, current_world, download, go, or_show, paginate, served_as, ticked, toast
from mocksites.sites.gitlab.access import actor, can
from mocksites.sites.gitlab.actions.commits import cherry_pick, comment_on_commit, revert_commit
from mocksites.sites.gitlab.git import Commit, diffs
from mocksites.sites.gitlab.git import history as graph
from mocksites.sites.gitlab.planning import notes_on
from mocksites.sites.gitlab.records import checked_date
from mocksites.sites.gitlab.repositories import (
    branches_of,
    find_commit,
    is_empty,
    open_repository,
    resolve,
    split_ref,
    tags_of,
)
from mocksites.sites.gitlab.state import MERGE_REQUESTS
from mocksites.sites.gitlab.views.committing import propose
from mocksites.sites.gitlab.views.diff_layout import diff_query, line_arguments, show_diff
from mocksites.sites.gitlab.views.revisions import account_of, code_pages

pages = code_pages("commits")
PER_PAGE, CHART_MONTHS = 40, 120


@pages.get("/commits", defaults={"ref_path": ""})
@pages.get("/commits/<path:ref_path>")
def history(project: Record, ref_path: str) -> ResponseReturnValue:
    world = current_world()
    if is_empty(world, project):
        return render_template("gitlab/code/empty.html", project=project, section="commits")
    ref, head, path = split_ref(world, project, ref_path)
    commits = graph.log(open_repository(world, project), head.sha, path=path)
    authors = sorted({commit.author.name for commit in commits}, key=str.casefold)
    page = paginate(_filtered(commits), PER_PAGE)
    return render_template(
        "gitlab/commits/history.html", project=project, ref=ref, path=path, page=page, authors=authors
    )


def _filtered(commits: Sequence[Commit]) -> Sequence[Commit]:
    if author := request.args.get("author", "").strip().casefold():
        # A name picked from the list must not also find the people whose names contain it.
        exact = [each for each in commits if author in _names_of(each)]
        commits = exact or [each for each in commits if any(author in name for name in _names_of(each))]
    if words := request.args.get("search", "").strip().casefold():
        commits = [each for each in commits if words in each.message.casefold() or each.sha.startswith(words)]
    first = checked_date("committed_after", request.args.get("committed_after")) or ""
    last = checked_date("committed_before", request.args.get("committed_before")) or "9999-99"
    return [each for each in commits if first <= each.committer.time.date().isoformat() <= last]


def _names_of(commit: Commit) -> list[str]:
    account = account_of(commit.author)
    return [
        name.casefold() for name in (commit.author.name, commit.author.email, account and account["username"]) if name
    ]


@pages.get("/commit/<sha>")
def show(project: Record, sha: str) -> ResponseReturnValue:
    world = current_world()
    repository, commit = open_repository(world, project), find_commit(world, project, sha)
    refs = {"base_sha": commit.first_parent, "head_sha": commit.sha}
    notes = notes_on(world, actor(world), project, "Commit", commit.sha)

    def containing(named: Iterable[Record]) -> list[str]:
        return [ref["name"] for ref in named if graph.is_ancestor(repository, commit.sha, ref["sha"])]

    requests = world[MERGE_REQUESTS].where(project_id=project["id"])
    related = [
        each for each in requests if commit.sha in (each["sha"], each["merge_commit_sha"], each["squash_commit_sha"])
    ]
    return render_template(
        "gitlab/commits/show.html",
        project=project,
        commit=commit,
        shown=show_diff(repository, diffs.commit_diff(repository, commit), refs, notes),
        notes=notes,
        query=diff_query(),
        branches=sorted(containing(branches_of(world, project)), key=project["default_branch"].__ne__),
        tags=containing(tags_of(world, project)),
        requests=related if can(world, actor(world), "read_merge_request", project) else [],
    )


@pages.get("/commit/<sha>.<any(diff, patch):format>")
@served_as("api")
def plain(project: Record, sha: str, format: str) -> ResponseReturnValue:
    world = current_world()
    commit = find_commit(world, project, sha)
    repository = open_repository(world, project)
    content = diffs.patch(repository, diffs.commit_diff(repository, commit))
    if format == "patch":
        headers = [
            f"From {commit.sha} Mon Sep 17 00:00:00 2001",
            f"From: {commit.author.name} <{commit.author.email}>",
            f"Date: {format_datetime(commit.author.time)}",
            f"Subject: [PATCH] {commit.title}",
        ]
        content = "\n".join([*headers, "", commit.description, "---", "", ""]).encode() + content
    return download(f"{commit.short_sha}.{format}", content, "text/plain", inline=True)


@pages.get("/commit/<sha>/<any(comment, cherry_pick, revert):verb>")
def after_refusal(project: Record, sha: str, verb: str) -> ResponseReturnValue:
    """A refused form shows the commit at the form's own address, and that page's links lead here."""
    address = url_for("commits.show", project=project, sha=sha)
    return redirect(f"{address}?{urlencode(list(request.args.items(multi=True)))}".rstrip("?"))


@pages.post("/commit/<sha>/comment")
@or_show(show)
def comment(project: Record, sha: str) -> ResponseReturnValue:
    note = act(comment_on_commit, project["id"], sha, **line_arguments())
    return go(url_for("commits.show", project=project, sha=sha, **diff_query(), _anchor=f"note_{note['id']}"))


@pages.post("/commit/<sha>/<any(cherry_pick, revert):verb>")
@or_show(lambda project, sha, verb: show(project, sha))
def replay(project: Record, sha: str, verb: str) -> ResponseReturnValue:
    target = request.form.get("branch", "")
    place: dict[str, Any] = {"branch": target}
    if ticked("create_merge_request"):
        short_sha = find_commit(current_world(), project, sha).short_sha
        place = {"branch": f"{verb.replace('_', '-')}-{short_sha}", "start_branch": target}
    made = (
        act(cherry_pick, project["id"], sha, **place)
        if verb == "cherry_pick"
        else act(revert_commit, project["id"], sha, **place)
    )
    toast(f"The commit has been {'cherry-picked' if verb == 'cherry_pick' else 'reverted'} on {made['branch']}.")
    if made["branch"] == target:
        return go(url_for("commits.history", project=project, ref_path=target))
    return propose(project, made["branch"], target)


@pages.get("/compare")
@pages.get("/compare/<path:span>")
def compare(project: Record, span: str = "") -> ResponseReturnValue:
    """`a...b` shows what `b` adds since it left `a`; `a..b` or `straight=true` the plain difference."""
    world, straight = current_world(), request.args.get("straight") == "true" or ("..." not in span and ".." in span)
    start, _, end = span.partition("..." if "..." in span else "..")
    start, end = request.args.get("from", start).strip(), request.args.get("to", end).strip()
    context = {"project": project, "start": start or project["default_branch"], "end": end, "straight": straight}
    if not start or not end:
        return render_template("gitlab/commits/compare.html", **context)
    old, new = resolve(world, project, start), resolve(world, project, end)
    if old is None or new is None:
        return render_template("gitlab/commits/compare.html", unknown=end if old else start, **context), 404
    repository = open_repository(world, project)
    base = old.sha if straight else graph.merge_base(repository, old.sha, new.sha)
    commits = graph.commits_between(repository, old.sha, new.sha)
    shown = show_diff(repository, diffs.diff(repository, base, new.sha))
    return render_template("gitlab/commits/compare.html", commits=commits, shown=shown, head=new.sha, **context)


@pages.get("/graphs", defaults={"ref_path": ""})
@pages.get("/graphs/<path:ref_path>")
def graphs(project: Record, ref_path: str) -> ResponseReturnValue:
    world = current_world()
    if is_empty(world, project):
        return render_template("gitlab/code/empty.html", project=project, section="graphs")
    ref, head, _ = split_ref(world, project, ref_path)
    people = graph.contributors(graph.log(open_repository(world, project), head.sha))
    overall = _by_month(commit for person in people for commit in person.commits)
    months = range(max(min(overall), max(overall) - CHART_MONTHS + 1), max(overall) + 1)
    page = paginate(people, 50)
    return render_template(
        "gitlab/commits/graphs.html",
        project=project,
        ref=ref,
        months=months,
        overall=overall,
        page=page,
        monthly=[_by_month(person.commits) for person in page],
    )


def _by_month(commits: Iterable[Commit]) -> Counter[int]:
    """Commits by month, counted from January of the year 0."""
    return Counter(commit.author.time.year * 12 + commit.author.time.month - 1 for commit in commits)
