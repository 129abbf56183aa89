"""Who may push to, merge into, rewrite or delete a branch, and who may make a tag."""

from __future__ import annotations

from collections.abc import Iterable

from mocksites.kit import Reader, Record
from mocksites.sites.gitlab.access import DEVELOPER, MAINTAINER, can, role
from mocksites.sites.gitlab.repositories import is_empty
from mocksites.sites.gitlab.state import MERGE_REQUESTS, PROJECTS, PROTECTED_BRANCHES, PROTECTED_TAGS

NO_ONE, ADMINISTRATORS = 0, 60
ACCESS_LEVELS = {
    MAINTAINER: "Maintainers",
    DEVELOPER: "Developers + Maintainers",
    ADMINISTRATORS: "Administrators",
    NO_ONE: "No one",
}


def matches(pattern: str, name: str) -> bool:
    """Whether a rule's name, in which `*` stands for any text, covers a branch or tag."""
    first, *rest = pattern.split("*")
    if not rest or not name.startswith(first):
        return pattern == name
    position = len(first)
    for part in rest[:-1]:
        if (position := name.find(part, position)) < 0:
            return False
        position += len(part)
    return name[position:].endswith(rest[-1])


def branch_rules(world: Reader, project: Record, branch: str) -> list[Record]:
    """The rules that protect a branch. Where several do, the most permissive counts."""
    return [rule for rule in world[PROTECTED_BRANCHES].where(project_id=project["id"]) if matches(rule["name"], branch)]


def tag_rules(world: Reader, project: Record, tag: str) -> list[Record]:
    return [rule for rule in world[PROTECTED_TAGS].where(project_id=project["id"]) if matches(rule["name"], tag)]


def reaches(world: Reader, user: Record | None, project: Record, levels: Iterable[int]) -> bool:
    """Whether the user has one of these access levels."""
    held = ADMINISTRATORS if user and user["is_admin"] else role(world, user, project)
    return any(NO_ONE < level <= held for level in levels)


def can_push(world: Reader, user: Record | None, project: Record, branch: str) -> bool:
    return push_obstacle(world, user, project, branch) is None


def can_push_somewhere(world: Reader, user: Record | None, project: Record) -> bool:
    offered = world[MERGE_REQUESTS].where(source_project_id=project["id"], state="opened")
    return can(world, user, "push", project) or any(
        can_push(world, user, project, request["source_branch"]) for request in offered
    )


def push_obstacle(world: Reader, user: Record | None, project: Record, branch: str) -> str | None:
    """Why the user may not add commits to a branch, if so."""
    if project["archived"]:
        return "This project is archived, so it is read-only."
    if not can(world, user, "push", project) and not _collaborates(world, user, project, branch):
        return "You are not allowed to push code to this project."
    if is_empty(world, project) and role(world, user, project) < MAINTAINER:
        return "The repository is empty. Ask a Maintainer to create its default branch."
    rules = branch_rules(world, project, branch)
    if rules and not reaches(world, user, project, (rule["push_access_level"] for rule in rules)):
        return "You are not allowed to push code to protected branches on this project."
    return None


def can_merge_into(world: Reader, user: Record | None, project: Record, branch: str) -> bool:
    levels = [
        rule[f"{kind}_access_level"] for rule in branch_rules(world, project, branch) for kind in ("merge", "push")
    ]
    return can(world, user, "admin_merge_request", project) and reaches(world, user, project, levels or [DEVELOPER])


def can_force_push(world: Reader, project: Record, branch: str) -> bool:
    rules = branch_rules(world, project, branch)
    return not rules or any(rule["allow_force_push"] for rule in rules)


def delete_obstacle(world: Reader, user: Record | None, project: Record, branch: str) -> str | None:
    """Why the user may not delete a branch, if so."""
    if not can(world, user, "push", project):
        return "You are not allowed to delete branches in this project."
    if branch == project["default_branch"]:
        return "The default branch of a project cannot be deleted."
    if branch_rules(world, project, branch) and role(world, user, project) < MAINTAINER:
        return "Only Maintainers can delete protected branches."
    return None


def tag_obstacle(world: Reader, user: Record | None, project: Record, tag: str, *, exists: bool) -> str | None:
    """Why the user may not create a tag or, if it `exists`, remove it."""
    if not can(world, user, "push", project):
        return "You are not allowed to change tags in this project."
    rules = tag_rules(world, project, tag)
    if rules and exists and role(world, user, project) < MAINTAINER:
        return "Only Maintainers can delete protected tags."
    if rules and not exists and not reaches(world, user, project, (rule["create_access_level"] for rule in rules)):
        return "You are not allowed to create this tag as it is protected."
    return None


def _collaborates(world: Reader, user: Record | None, fork: Record, branch: str) -> bool:
    """Whether an open merge request from this branch lets the target's developers push to it."""
    requests = world[MERGE_REQUESTS].where(source_project_id=fork["id"], source_branch=branch, state="opened")
    targets = (world[PROJECTS].require(each["project_id"]) for each in requests if each["allow_collaboration"])
    return any(can(world, user, "push", target) for target in targets)
