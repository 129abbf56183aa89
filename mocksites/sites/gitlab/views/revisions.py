"""What the pages about code share: finding the revision in an address, and showing commits and refs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from flask import Blueprint, request

from mocksites.kit import Reader, Record, current_world, decode_text
from mocksites.sites.gitlab import mergeability, protection, suggestions
from mocksites.sites.gitlab.access import actor, check
from mocksites.sites.gitlab.git import Commit, Entry, Repository, Signature
from mocksites.sites.gitlab.positions import excerpt
from mocksites.sites.gitlab.records import not_found
from mocksites.sites.gitlab.remembering import of_this_world
from mocksites.sites.gitlab.repositories import (
    account_with,
    branch_head,
    branches_of,
    latest_pipeline,
    open_repository,
    split_ref,
    tag_ref,
    tags_of,
)
from mocksites.sites.gitlab.views.diff_layout import file_id, page_showing
from mocksites.sites.gitlab.views.routing import project_pages
from mocksites.sites.gitlab.views.summaries import brief

pages = Blueprint("revisions", __name__)


def code_pages(name: str, ability: str = "read_code") -> Blueprint:
    """A project's pages that only those with the ability may open."""
    guarded = project_pages(name)
    guarded.before_request(lambda: check(current_world(), ability, (request.view_args or {})["project"]))
    return guarded


@dataclass(frozen=True)
class Spot:
    """A path in a revision, as an address such as `/-/blob/main/src/app.py` names it."""

    project: Record
    repository: Repository
    ref: str
    commit: Commit
    path: str
    entry: Entry

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path if self.entry.is_folder else self.path.rpartition("/")[0]

    @property
    def is_branch(self) -> bool:
        return branch_head(current_world(), self.project["id"], self.ref) is not None

    def at(self, path: str | None = None) -> str:
        """The `ref_path` of an address: for this path, or for another in the same revision."""
        return f"{self.ref}/{self.path if path is None else path}".rstrip("/")


def locate(project: Record, ref_path: str) -> Spot:
    world = current_world()
    repository, (ref, commit, path) = open_repository(world, project), split_ref(world, project, ref_path)
    if (entry := repository.entry(commit.sha, path)) is None:
        raise not_found("File")
    return Spot(project, repository, ref, commit, path, entry)


def account_of(person: Signature) -> Record | None:
    account = account_with(current_world(), person.email)
    return account and brief(account)


def by_day(commits: Iterable[Commit]) -> list[tuple[Any, list[Commit]]]:
    return [(day, list(group)) for day, group in groupby(commits, lambda commit: commit.committer.time.date())]


@of_this_world
def ref_names(world: Reader, project: Record) -> tuple[list[str], list[str]]:
    """The names of a project's branches, the default first, and of its tags."""
    branches = sorted((each["name"] for each in branches_of(world, project)), key=project["default_branch"].__ne__)
    return branches, [each["name"] for each in tags_of(world, project)]


GLOBALS: dict[str, Any] = {
    **{each.__name__: each for each in (account_of, by_day, decode_text, ref_names, mergeability.is_draft)},
    **{each.__name__: each for each in (file_id, page_showing)},
    "pipeline_of": of_this_world(lambda world, project, *place: latest_pipeline(world, project["id"], *place)),
    "lines_at": lambda project, position: excerpt(open_repository(current_world(), project), position),
    "parts_of": lambda note: suggestions.parts_of(current_world(), note),
    "may_apply": lambda request: suggestions.can_apply(current_world(), actor(current_world()), request),
    "tag_ref": lambda project, name: tag_ref(current_world(), project, name),
    "is_protected": lambda project, name: bool(protection.branch_rules(current_world(), project, name)),
    "may_push": lambda project, name: protection.can_push(current_world(), actor(current_world()), project, name),
}
pages.record_once(lambda setup: setup.app.jinja_env.globals.update(GLOBALS))
