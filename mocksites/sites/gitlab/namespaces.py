"""Where things live: the tree of groups, and the paths of users, groups and projects."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from mocksites.kit import Reader, Record
from mocksites.sites.gitlab.records import Id, as_number, found, invalid
from mocksites.sites.gitlab.remembering import remembered
from mocksites.sites.gitlab.state import NAMESPACES, PROJECTS, SHARES, STARS, USER_DEFAULTS, USERS
from mocksites.sites.gitlab.state.people import User
from mocksites.sites.gitlab.state.projects import Namespace, Project

# The first segments of the site's own pages.
RESERVED = {"admin", "api", "dashboard", "explore", "groups", "health", "help", "projects", "search", "snippets"}
RESERVED |= {"favicon.ico", "robots.txt", "static", "uploads", "users"}

OPENNESS = {"private": 0, "internal": 1, "public": 2}

GHOST: Record = {**USER_DEFAULTS, "id": 0, "username": "ghost", "name": "Ghost User", "email": "", "state": "deleted"}


def _by_username(users: Iterable[User]) -> dict[str, User]:
    return {user["username"].lower(): user for user in users}


def _by_full_path(namespaces: Iterable[Namespace]) -> dict[str, Namespace]:
    return {namespace["full_path"].lower(): namespace for namespace in namespaces}


def _by_project_path(projects: Iterable[Project]) -> dict[str, Project]:
    return {project["path_with_namespace"].lower(): project for project in projects}


def user_named(world: Reader, username: str) -> User | None:
    return world[USERS].cached(_by_username).get(username.lower())


def lookup_user(world: Reader, user_id: Id) -> User | None:
    number = as_number(user_id)
    return (number is not None and world[USERS].get(number)) or user_named(world, str(user_id))


def user_or_ghost(world: Reader, user_id: int | None) -> Record:
    """The user, or a stand-in if the account was deleted: what people wrote outlives them."""
    return (user_id is not None and world[USERS].get(user_id)) or GHOST


def lookup_namespace(world: Reader, namespace_id: Id) -> Namespace | None:
    number = as_number(namespace_id)
    by_number = number is not None and world[NAMESPACES].get(number)
    return by_number or namespace_at(world, str(namespace_id))


def namespace_at(world: Reader, full_path: str) -> Namespace | None:
    return world[NAMESPACES].cached(_by_full_path).get(full_path.lower())


def project_at(world: Reader, full_path: str) -> Project | None:
    return world[PROJECTS].cached(_by_project_path).get(full_path.lower())


def personal_namespace(world: Reader, user: Record) -> Record:
    return found(world[NAMESPACES].first(kind="user", owner_id=user["id"]), "Namespace")


def lineage(world: Reader, namespace_id: int | None) -> list[Record]:
    """The namespace and the groups above it, nearest first."""
    chain: list[Record] = []
    while namespace_id is not None and (namespace := world[NAMESPACES].get(namespace_id)) and namespace not in chain:
        chain.append(namespace)
        namespace_id = namespace["parent_id"]
    return chain


def subtree(world: Reader, namespace: Record) -> list[Record]:
    """The namespace and every group below it, parents first."""
    tree = [namespace]
    for parent in tree:
        tree.extend(world[NAMESPACES].where(parent_id=parent["id"]))
    return tree


def projects_below(world: Reader, namespace: Record) -> list[Record]:
    return [project for each in subtree(world, namespace) for project in world[PROJECTS].where(namespace_id=each["id"])]


def projects_in(world: Reader, source: Record) -> list[Record]:
    """A project itself, or every project below a group."""
    return [source] if is_project(source) else projects_below(world, source)


def is_project(source: Record) -> bool:
    return "path_with_namespace" in source


def place_of(source: Record) -> dict[str, Any]:
    """The fields by which a membership names its project or group."""
    return {"source_type": "project" if is_project(source) else "group", "source_id": source["id"]}


def full_path(source: Record) -> str:
    return str(source["path_with_namespace" if is_project(source) else "full_path"])


@remembered
def groups_above(world: Reader, source: Record) -> list[Record]:
    """The namespaces that hold a project or a group, nearest first."""
    return lineage(world, source["namespace_id" if is_project(source) else "parent_id"])


@remembered
def full_name(world: Reader, source: Record) -> str:
    """A project's or group's name after those of its namespaces: `Platform / Tools / Deployer`."""
    return " / ".join(each["name"] for each in [*reversed(groups_above(world, source)), source])


def slug(name: str) -> str:
    """The path suggested for a name."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9_.]+", "-", plain.lower()).strip("-.")


def checked_path(world: Reader, parent: Record | None, path: str, field: str = "path", own: str = "") -> str:
    """The full path of a new or moved user, group or project, once it is well formed and free.

    `own` is the full path that the thing holds now.
    """
    if not path:
        raise invalid(field, "can't be blank")
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,254}", path) or path.endswith((".", ".git", ".atom")):
        rule = "can contain only letters, digits, '_', '-' and '.', cannot start with '-' or '.', or end in '.'"
        raise invalid(field, f"{rule}, '.git' or '.atom'")
    if parent is None and (path.lower() in RESERVED or path.startswith("_")):
        raise invalid(field, "is a reserved name")
    whole = f"{parent['full_path']}/{path}" if parent else path
    if whole.lower() != own.lower() and (namespace_at(world, whole) or project_at(world, whole)):
        raise invalid(field, "has already been taken")
    return whole


def check_visibility(parent: Record | None, visibility: str) -> None:
    """Nothing is more open than the group that holds it."""
    if parent and OPENNESS[visibility] > OPENNESS[parent["visibility"]]:
        raise invalid("visibility", f"cannot be {visibility} in {parent['name']}, which is {parent['visibility']}")


def starred_by(world: Reader, user: Record) -> list[Record]:
    return [world[PROJECTS].require(star["project_id"]) for star in world[STARS].where(user_id=user["id"])]


def shared_with(world: Reader, group: Record) -> list[Record]:
    shares = world[SHARES].where(source_type="project", group_id=group["id"])
    return [world[PROJECTS].require(share["source_id"]) for share in shares]
