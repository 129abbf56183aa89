"""Repository files as evaluators see them: by project, branch and path, as if they were a table called `files`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated, TypedDict

from mocksites.kit import Change, Derived, Invalid, Reader, Record, Table, about, decode_text
from mocksites.sites.gitlab.git import Entry, Repository, history
from mocksites.sites.gitlab.git.changes import changed_paths
from mocksites.sites.gitlab.git.objects import TREE, is_binary
from mocksites.sites.gitlab.git.repository import load_pack
from mocksites.sites.gitlab.namespaces import project_at
from mocksites.sites.gitlab.repositories import branch_head, open_repository, resolve
from mocksites.sites.gitlab.state import BRANCHES, PROJECTS

MAX_TEXT_BYTES = 256 * 1024
_KEYS = ("project", "project_id", "ref", "path")


class File(TypedDict):
    """A file on a branch. Its id in changes is `<project_id>:<ref>:<path>`."""

    project: Annotated[str, about("The project's full path")]
    project_id: int
    ref: Annotated[str, about("The branch")]
    path: str
    mode: Annotated[str, about("Such as `100644`, or `100755` for an executable")]
    sha: Annotated[str, about("The blob's")]
    text: Annotated[str | None, about("The content, or null if it is binary or over 256 KB")]


FILES = Table("files", record=File)


def changed_files(before: Reader, after: Reader, changes: Sequence[Change]) -> Iterator[Derived]:
    """What an entry did to the files of each branch that it moved.

    A new branch is compared with the point at which it leaves the others. The files that a new project or
    fork starts with are part of its creation, and those of a deleted branch part of its deletion.
    """
    for key in dict.fromkeys(change.id for change in changes if change.table == BRANCHES.name):
        branch = after[BRANCHES].get(key)
        if branch is None or branch["project_id"] not in before[PROJECTS]:
            continue
        project = after[PROJECTS].require(branch["project_id"])
        repository = open_repository(after, project)
        start = branch_head(before, project["id"], branch["name"]) or _fork_point(before, repository, branch)
        place = {"project": project["path_with_namespace"], "project_id": project["id"], "ref": branch["name"]}
        for change in changed_paths(repository, repository.root(start), repository.root(branch["sha"])):
            old, new = (_describe(repository, {**place, "path": change.new_path}, each) for each in change[2:])
            yield Derived(FILES.name, f"{key}:{change.new_path}", old, new)


def _fork_point(before: Reader, repository: Repository, branch: Record) -> str | None:
    """The newest commit of a new branch that some branch already had."""
    heads = [other["sha"] for other in before[BRANCHES].where(project_id=branch["project_id"])]
    return next(iter(history.merge_bases(repository, heads, branch["sha"])), None)


def _describe(repository: Repository, place: Record, entry: Entry | None) -> Record | None:
    if entry is None:
        return None
    content = repository.content(entry)
    text = None if len(content) > MAX_TEXT_BYTES or is_binary(content) else decode_text(content)
    return {**place, "mode": f"{entry.mode:o}", "sha": entry.sha, "text": text}


def read_file(world: Reader, where: Record) -> tuple[str, bytes] | None:
    """The file at `{project or project_id, path, ref}`. Without `ref`, that is on the default branch."""
    names_project = "project" in where or "project_id" in where
    plain = all(isinstance(value, int if key == "project_id" else str) for key, value in where.items())
    if not (names_project and plain and "path" in where and where.keys() <= set(_KEYS)):
        raise Invalid("Name a repository's file by plain values for `project`, `path` and, if need be, `ref`.")
    project = project_at(world, where["project"]) if "project" in where else world[PROJECTS].get(where["project_id"])
    if project is None or (commit := resolve(world, project, where.get("ref"))) is None:
        return None
    content = open_repository(world, project).read(commit.sha, where["path"])
    return None if content is None else (where["path"], content)


def pushed_texts(world: Reader, action: str, args: Record) -> Iterator[str]:
    """The files, messages and names in a push, which stay in the history even if a later commit removes them."""
    if action != "gitlab.push" or not args.get("pack"):
        return
    for kind, body in load_pack(args["pack"], world.blobs.get).objects.values():
        if kind == TREE or not is_binary(body):
            yield body.decode(errors="replace")
