"""Making commits without a git client: editing files, cherry-picking and reverting.

Each action answers with the new commit, as the API describes one, plus `branch` and the `paths` that it changed.
"""

from __future__ import annotations

import base64
import binascii
from collections.abc import Callable
from typing import Literal

import msgspec

from mocksites.kit import Record, Refusal, Writer, action
from mocksites.sites.gitlab.access import require_actor
from mocksites.sites.gitlab.actions.notes import create_note
from mocksites.sites.gitlab.actions.refs import fetch_commit, push_branch, save_objects
from mocksites.sites.gitlab.git import Commit, Entry, Repository, Signature, merges
from mocksites.sites.gitlab.git.changes import changed_paths
from mocksites.sites.gitlab.git.names import split_path
from mocksites.sites.gitlab.git.objects import BLOB, EXECUTABLE, FILE, RawObject
from mocksites.sites.gitlab.positions import position_in
from mocksites.sites.gitlab.protection import push_obstacle
from mocksites.sites.gitlab.records import Id, forbidden, given, invalid
from mocksites.sites.gitlab.repositories import (
    branch_head,
    commit_record,
    find_code,
    find_commit,
    is_empty,
    open_repository,
    resolve,
    signature,
)

Encoding = Literal["text", "base64"]


class FileChange(msgspec.Struct):
    """One step of a commit. With `last_commit_id`, it is refused if the file has changed since that commit."""

    action: Literal["create", "update", "delete", "move", "chmod"]
    file_path: str
    previous_path: str | None = None
    content: str | None = None
    encoding: Encoding = "text"
    last_commit_id: str | None = None
    execute_filemode: bool | None = None


class _Workspace:
    """A commit's files as a series of changes leaves them."""

    def __init__(self, repository: Repository, parent: str | None) -> None:
        self.repository, self.parent = repository, parent
        self.changed: dict[str, Entry | None] = {}

    def apply(self, change: FileChange) -> None:
        path = "/".join(split_path(change.file_path.removeprefix("/")))
        if change.action == "move" and not change.previous_path:
            raise invalid("previous_path", "is needed to move a file")
        source = (change.previous_path or "").removeprefix("/") if change.action == "move" else path
        old = self._file(source)
        if change.action != "create" and old is None:
            raise Refusal("A file with this name doesn't exist")
        if (change.action == "create" or source != path) and self._file(path):
            raise Refusal("A file with this name already exists")
        if change.last_commit_id and self._changed_since(change.last_commit_id, source):
            raise Refusal("You are attempting to update a file that has changed since you started editing it.")
        self.changed[source] = None
        if change.action != "delete":
            self.changed[path] = self._entry(change, old)

    def _file(self, path: str) -> Entry | None:
        entry = self.changed[path] if path in self.changed else self.repository.entry(self.parent, path)
        return None if entry is None or entry.is_folder else entry

    def _changed_since(self, sha: str, path: str) -> bool:
        known = sha in self.repository
        return not known or self.repository.entry(sha, path) != self.repository.entry(self.parent, path)

    def _entry(self, change: FileChange, old: Entry | None) -> Entry:
        mode = old.mode if old else FILE
        if old and (change.content is None or change.action == "chmod"):
            sha = old.sha
        else:
            sha = self.repository.add(RawObject(BLOB, _decoded(change.content or "", change.encoding)), old)
            mode = mode if old and old.is_regular else FILE
        if change.execute_filemode is not None and mode in (FILE, EXECUTABLE):
            mode = EXECUTABLE if change.execute_filemode else FILE
        return Entry(mode, sha)


def _decoded(content: str, encoding: Encoding) -> bytes:
    try:
        return base64.b64decode(content) if encoding == "base64" else content.encode()
    except (binascii.Error, ValueError):
        raise invalid("content", f"is not valid {encoding}") from None


def _pusher(world: Writer, project: Record, branch: str) -> Record:
    user = require_actor(world)
    if obstacle := push_obstacle(world, user, project, branch):
        raise forbidden(obstacle)
    return user


def _parent(world: Writer, project: Record, branch: str, start: str | None, origin: Record, force: bool) -> str | None:
    """The commit that a new one on `branch` follows. `start` names a place in `origin` from which to begin it."""
    head = branch_head(world, project["id"], branch)
    if is_empty(world, origin):
        return head
    if not start or (start == branch and origin["id"] == project["id"]):
        if head is None:
            raise Refusal("You can only create or edit files when you are on a branch")
        return head
    if head and not force:
        raise Refusal(f"A branch called '{branch}' already exists. Switch to that branch in order to make changes")
    if (commit := resolve(world, origin, start)) is None:
        raise Refusal(f"Invalid reference name: {start}")
    fetch_commit(world, origin, project, commit.sha)
    return commit.sha


def _publish(world: Writer, user: Record, project: Record, branch: str, repository: Repository, sha: str) -> Record:
    save_objects(world, project, repository)
    push_branch(world, user, project, branch, sha)
    commit = repository.commit(sha)
    changes = changed_paths(repository, repository.root(commit.first_parent), commit.tree)
    return {**commit_record(project, commit), "branch": branch, "paths": [change.new_path for change in changes]}


@action()
def create_commit(
    world: Writer,
    project_id: Id,
    branch: str,
    commit_message: str,
    actions: list[FileChange],
    start_branch: str | None = None,
    start_sha: str | None = None,
    start_project: Id | None = None,
    author_name: str | None = None,
    author_email: str | None = None,
    force: bool = False,
) -> Record:
    """Commit several changes at once. `start_branch` or `start_sha` makes `branch` as a new branch from there."""
    project = find_code(world, project_id)
    user = _pusher(world, project, branch)
    if not commit_message.strip():
        raise invalid("commit_message", "can't be blank")
    origin = find_code(world, start_project) if start_project else project
    parent = _parent(world, project, branch, start_sha or start_branch, origin, force)
    repository = open_repository(world, project)
    workspace = _Workspace(repository, parent)
    for change in actions:
        workspace.apply(change)
    author = Signature(author_name or user["name"], author_email or user["email"], world.now)
    message, committer = commit_message.replace("\r\n", "\n"), signature(world, user)
    sha = repository.commit_files(parent, workspace.changed, message=message, author=author, committer=committer)
    return _publish(world, user, project, branch, repository, sha)


@action()
def create_file(
    world: Writer,
    project_id: Id,
    file_path: str,
    branch: str,
    content: str,
    commit_message: str,
    encoding: Encoding = "text",
    start_branch: str | None = None,
    author_name: str | None = None,
    author_email: str | None = None,
    execute_filemode: bool | None = None,
) -> Record:
    """Commit a new file. In an empty repository this makes the default branch."""
    change = FileChange("create", file_path, None, content, encoding, None, execute_filemode)
    author = given(author_name=author_name, author_email=author_email)
    return create_commit(world, project_id, branch, commit_message, [change], start_branch, **author)


@action()
def update_file(
    world: Writer,
    project_id: Id,
    file_path: str,
    branch: str,
    content: str,
    commit_message: str,
    encoding: Encoding = "text",
    previous_path: str | None = None,
    start_branch: str | None = None,
    author_name: str | None = None,
    author_email: str | None = None,
    last_commit_id: str | None = None,
    execute_filemode: bool | None = None,
) -> Record:
    """Commit a file's new content, and with `previous_path` its new name."""
    step: Literal["move", "update"] = "move" if previous_path else "update"
    change = FileChange(step, file_path, previous_path, content, encoding, last_commit_id, execute_filemode)
    author = given(author_name=author_name, author_email=author_email)
    return create_commit(world, project_id, branch, commit_message, [change], start_branch, **author)


@action()
def delete_file(
    world: Writer,
    project_id: Id,
    file_path: str,
    branch: str,
    commit_message: str,
    start_branch: str | None = None,
    author_name: str | None = None,
    author_email: str | None = None,
    last_commit_id: str | None = None,
) -> Record:
    """Commit a file's deletion."""
    change = FileChange("delete", file_path, last_commit_id=last_commit_id)
    author = given(author_name=author_name, author_email=author_email)
    return create_commit(world, project_id, branch, commit_message, [change], start_branch, **author)


@action(agent=False)
def replace_in_file(
    world: Writer,
    project_id: Id,
    file_path: str,
    branch: str,
    old: str,
    new: str,
    commit_message: str,
    start_branch: str | None = None,
) -> Record:
    """Commit a change to one passage of a file, keeping whatever else the agent has done to it by then."""
    project = find_code(world, project_id)
    commit = find_commit(world, project, start_branch or branch, "Branch")
    content = open_repository(world, project).read(commit.sha, file_path) or b""
    if (count := content.count(old.encode())) != 1:
        raise Refusal(f"{file_path} must hold the text to replace exactly once, but holds it {count} times.")
    encoded = base64.b64encode(content.replace(old.encode(), new.encode())).decode()
    return update_file(world, project_id, file_path, branch, encoded, commit_message, "base64", None, start_branch)


def _replay(
    world: Writer,
    project: Record,
    commit: Commit,
    branch: str,
    start_branch: str | None,
    *,
    verb: str,
    apply: Callable[[Repository, Commit, str], str],
    message: str,
    dry_run: bool,
) -> Record:
    user = _pusher(world, project, branch)
    if (onto := _parent(world, project, branch, start_branch, project, False)) is None:
        raise Refusal("The repository is empty.")
    repository = open_repository(world, project)
    sorry = f"Sorry, we cannot {verb} this commit automatically."
    try:
        tree = apply(repository, commit, onto)
    except merges.MergeConflict as conflict:
        raise Refusal(f"{sorry} {conflict.message}.") from None
    if tree == repository.root(onto):
        raise Refusal(f"{sorry} It would change nothing on {branch}, so it may have been done already.")
    if dry_run:
        return {"dry_run": "success"}
    committer = signature(world, user)
    author = commit.author if verb == "cherry-pick" else committer
    sha = repository.write_commit(tree, [onto], message=message, author=author, committer=committer)
    return _publish(world, user, project, branch, repository, sha)


@action()
def cherry_pick(
    world: Writer,
    project_id: Id,
    sha: str,
    branch: str,
    message: str | None = None,
    start_branch: str | None = None,
    dry_run: bool = False,
) -> Record:
    """Apply a commit's changes to a branch. A merge commit counts against its first parent."""
    project = find_code(world, project_id)
    commit = find_commit(world, project, sha)
    message = message or f"{commit.message.rstrip()}\n\n(cherry picked from commit {commit.sha})"
    how = {"verb": "cherry-pick", "message": message}
    return _replay(world, project, commit, branch, start_branch, apply=merges.cherry_pick, dry_run=dry_run, **how)


@action()
def revert_commit(
    world: Writer, project_id: Id, sha: str, branch: str, start_branch: str | None = None, dry_run: bool = False
) -> Record:
    """Undo a commit's changes with a new commit on a branch."""
    project = find_code(world, project_id)
    commit = find_commit(world, project, sha)
    how = {"verb": "revert", "message": f'Revert "{commit.title}"\n\nThis reverts commit {commit.sha}'}
    return _replay(world, project, commit, branch, start_branch, apply=merges.revert, dry_run=dry_run, **how)


@action()
def comment_on_commit(
    world: Writer,
    project_id: Id,
    sha: str,
    body: str,
    path: str | None = None,
    new_line: int | None = None,
    old_line: int | None = None,
) -> Record:
    """Comment on a commit or, with `path` and a line number, on one line of its diff. Answers with the note."""
    project = find_code(world, project_id)
    commit, position = find_commit(world, project, sha), None
    if path:
        repository, parent = open_repository(world, project), commit.first_parent
        refs = {"base_sha": parent, "start_sha": parent, "head_sha": commit.sha}
        position = position_in(repository, refs, path, old_line, new_line)
    return create_note(world, project_id, "Commit", commit.sha, body, position=position)
