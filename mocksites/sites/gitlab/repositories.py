"""Reading a project's repository: its objects, its refs, and the commit that a name stands for."""

from __future__ import annotations

import re
from collections.abc import Iterable

from mocksites.kit import Reader, Record
from mocksites.sites.gitlab.access import check, find_project
from mocksites.sites.gitlab.git import Commit, Repository, Signature
from mocksites.sites.gitlab.git.objects import COMMIT
from mocksites.sites.gitlab.git.repository import load_pack
from mocksites.sites.gitlab.records import Id, found, iso, not_found
from mocksites.sites.gitlab.state import BRANCHES, MERGE_REQUESTS, PIPELINES, REPOSITORIES, TAGS, USERS, ref_id

HEADS, TAG_REFS = "refs/heads/", "refs/tags/"


def open_repository(world: Reader, project: Record) -> Repository:
    """The project's objects in this world. Whether the actor may read them is the caller's concern."""
    record = world[REPOSITORIES].get(project["id"])
    return Repository(load_pack(digest, world.blobs.get) for digest in (record["packs"] if record else ()))


def find_code(world: Reader, project_id: Id) -> Record:
    """The project, if the actor may read its repository."""
    project = find_project(world, project_id)
    check(world, "read_code", project)
    return project


def branches_of(world: Reader, project: Record) -> list[Record]:
    return sorted(world[BRANCHES].where(project_id=project["id"]), key=lambda branch: branch["name"])


def tags_of(world: Reader, project: Record) -> list[Record]:
    return sorted(world[TAGS].where(project_id=project["id"]), key=lambda tag: tag["name"])


def is_empty(world: Reader, project: Record) -> bool:
    return world[BRANCHES].first(project_id=project["id"]) is None


def branch_head(world: Reader, project_id: int, name: str) -> str | None:
    """The SHA that a branch points at, if there is such a branch."""
    branch = world[BRANCHES].get(ref_id(project_id, name))
    return branch["sha"] if branch else None


def find_branch(world: Reader, project: Record, name: str) -> Record:
    return found(world[BRANCHES].get(ref_id(project["id"], name)), "Branch")


def find_tag(world: Reader, project: Record, name: str) -> Record:
    return found(world[TAGS].get(ref_id(project["id"], name)), "Tag")


def tag_ref(world: Reader, project: Record, name: str) -> str:
    """The ref that `resolve` takes for this tag: its name, unless a branch has that too."""
    return TAG_REFS + name if branch_head(world, project["id"], name) else name


def all_refs(world: Reader, project: Record) -> dict[str, str]:
    """What git sees, by full name: branches, tags, and the head of each merge request."""
    refs = {HEADS + branch["name"]: branch["sha"] for branch in branches_of(world, project)}
    refs |= {TAG_REFS + tag["name"]: tag["target"] for tag in tags_of(world, project)}
    for request in world[MERGE_REQUESTS].where(project_id=project["id"]):
        refs[f"refs/merge-requests/{request['iid']}/head"] = request["sha"]
    return refs


def resolve(world: Reader, project: Record, ref: str | None) -> Commit | None:
    """The commit that a branch, tag or (short) SHA names, with any `~2` or `^`. No name is the default branch."""
    name, steps = _split_steps(ref or "HEAD")
    repository = open_repository(world, project)
    if (sha := _named(world, project, repository, name)) is None:
        return None
    commit = repository.commit(sha)
    for operator, count in re.findall(r"([~^])([0-9]*)", steps):
        number = int(count or 1)
        for index in [0] * number if operator == "~" else [number - 1] if number else []:
            if index >= len(commit.parents):
                return None
            commit = repository.commit(commit.parents[index])
    return commit


def find_commit(world: Reader, project: Record, ref: str | None, what: str = "Commit") -> Commit:
    if (commit := resolve(world, project, ref)) is None:
        raise not_found(what)
    return commit


def split_ref(world: Reader, project: Record, text: str) -> tuple[str, Commit, str]:
    """Read `feature/login/src/app.py` as a ref, its commit and a path. The longest ref wins."""
    parts = (text.strip("/") or project["default_branch"]).split("/")
    for length in range(min(len(parts), 128), 0, -1):
        ref = "/".join(parts[:length])
        if commit := resolve(world, project, ref):
            return ref, commit, "/".join(parts[length:])
    raise not_found("Branch, Tag or Commit")


def latest_pipeline(world: Reader, project_id: int, sha: str, ref: str | None = None) -> Record | None:
    """A commit's newest pipeline: on any ref, or on one. The same commit may pass on one and fail on another."""
    pipelines = (each for each in world[PIPELINES].where(project_id=project_id, sha=sha) if ref in (None, each["ref"]))
    return max(pipelines, key=lambda each: each["id"], default=None)


def signature(world: Reader, user: Record) -> Signature:
    return Signature(user["name"], user["email"], world.now)


def _by_email(users: Iterable[Record]) -> dict[str, Record]:
    return {email.lower(): user for user in users for email in (user["public_email"], user["email"]) if email}


def account_with(world: Reader, email: str) -> Record | None:
    """The user whose address a commit carries."""
    return world[USERS].cached(_by_email).get(email.lower())


def commit_record(project: Record, commit: Commit) -> Record:
    """A commit as actions answer with it, under the API's field names."""
    return {
        "id": commit.sha,
        "short_id": commit.short_sha,
        "project_id": project["id"],
        "title": commit.title,
        "message": commit.message,
        "parent_ids": list(commit.parents),
        "author_name": commit.author.name,
        "author_email": commit.author.email,
        "authored_date": iso(commit.author.time),
        "committer_name": commit.committer.name,
        "committer_email": commit.committer.email,
        "committed_date": iso(commit.committer.time),
        "created_at": iso(commit.committer.time),
    }


def _split_steps(ref: str) -> tuple[str, str]:
    match = re.fullmatch(r"([^~^]+)((?:[~^][0-9]{0,4}){1,20})", ref)
    return (match[1], match[2]) if match else (ref, "")


def _named(world: Reader, project: Record, repository: Repository, name: str) -> str | None:
    if name.startswith("refs/"):
        sha = all_refs(world, project).get(name)
        return repository.peel(sha) if sha else None
    key = ref_id(project["id"], project["default_branch"] if name == "HEAD" else name)
    if ref := world[BRANCHES].get(key) or world[TAGS].get(key):
        return str(ref["sha"])
    if not re.fullmatch("[0-9a-f]{4,40}", name := name.lower()):
        return None
    candidates = [name] if len(name) == 40 else repository.complete(name)
    commits = [sha for sha in map(repository.peel, candidates) if repository.kind(sha) == COMMIT]
    return commits[0] if len(commits) == 1 else None
