"""Who is acting, what they can see, and what their role lets them do. Actions and pages ask the same questions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from mocksites.kit import Accounts, Reader, Record, Refusal, Roles
from mocksites.sites.gitlab.namespaces import (
    OPENNESS,
    groups_above,
    is_project,
    lookup_namespace,
    lookup_user,
    place_of,
    project_at,
    projects_below,
    subtree,
)
from mocksites.sites.gitlab.records import Id, Source, as_number, forbidden, found, not_found, today
from mocksites.sites.gitlab.remembering import remembered
from mocksites.sites.gitlab.state import (
    MEMBER_DEFAULTS,
    MEMBERS,
    NAMESPACES,
    PASSWORDS,
    PROJECTS,
    SESSION,
    SHARES,
    USERS,
)
from mocksites.sites.gitlab.state.people import User
from mocksites.sites.gitlab.state.projects import Namespace, Project

# The `world.user` of a request that has no credentials and must not borrow the world's session.
ANONYMOUS = "-"

ANYONE, SIGNED_IN = 0, 1
GUEST, REPORTER, DEVELOPER, MAINTAINER, OWNER = 10, 20, 30, 40, 50
ROLES = {GUEST: "Guest", REPORTER: "Reporter", DEVELOPER: "Developer", MAINTAINER: "Maintainer", OWNER: "Owner"}

# Each ability with the least role that has it, and how a refusal words it.
ABILITIES = {
    "read_code": (ANYONE, "read the repository"),
    "read_issue": (ANYONE, "read issues"),
    "read_merge_request": (ANYONE, "read merge requests"),
    "read_wiki": (ANYONE, "read the wiki"),
    "read_confidential": (REPORTER, "read confidential issues and internal notes"),
    "fork": (SIGNED_IN, "fork"),
    "comment": (SIGNED_IN, "comment"),
    "create_issue": (SIGNED_IN, "create issues"),
    "create_merge_request": (SIGNED_IN, "create merge requests"),
    "admin_issue": (REPORTER, "manage issues"),
    "admin_label": (REPORTER, "manage labels"),
    "admin_milestone": (REPORTER, "manage milestones"),
    "admin_board": (REPORTER, "manage boards"),
    "create_snippet": (REPORTER, "create snippets"),
    "push": (DEVELOPER, "push"),
    "admin_merge_request": (DEVELOPER, "manage merge requests"),
    "release": (DEVELOPER, "manage releases"),
    "write_wiki": (DEVELOPER, "edit the wiki"),
    "create_project": (DEVELOPER, "create projects"),
    "create_subgroup": (MAINTAINER, "create subgroups"),
    "admin_note": (MAINTAINER, "change other people's comments"),
    "admin_member": (MAINTAINER, "manage members"),
    "admin_project": (MAINTAINER, "change settings"),
    "admin_group": (OWNER, "manage the group"),
    "own_project": (OWNER, "archive, transfer, delete or change the visibility of the project"),
    "delete_pipeline": (OWNER, "delete pipelines"),
    "delete_issuable": (OWNER, "delete issues and merge requests"),
}
# Guests of a private project see its issues and wiki, but not its code.
NEED_CODE = {"read_code", "read_merge_request", "create_merge_request", "fork"}
WHILE_ARCHIVED = {"fork", "admin_member", "admin_project", "own_project"}
FEATURES = {
    "issues_enabled": {"read_issue", "create_issue", "admin_issue"},
    "merge_requests_enabled": {"read_merge_request", "create_merge_request", "admin_merge_request"},
    "wiki_enabled": {"read_wiki", "write_wiki"},
}
_FEATURE_OF = {ability: feature for feature, abilities in FEATURES.items() for ability in abilities}


def _named(world: Reader, name: Id) -> User | None:
    if (user := lookup_user(world, name)) is None and name != ANONYMOUS:
        raise Refusal(f"There is no user {name!r} to act as.", status=401)
    return user


ACCOUNTS: Accounts[Any] = Accounts(
    USERS,
    SESSION,
    PASSWORDS,
    logins=["username", "email"],
    signed_out="You need to sign in before continuing.",
    mismatch="Invalid login or password.",
    barred=lambda user: None if user["state"] == "active" else f"Your account has been {user['state']}.",
    named=_named,
)
actor: Callable[[Reader], Record | None] = remembered(ACCOUNTS.user)
require_actor: Callable[[Reader], Record] = ACCOUNTS.require
LADDER = Roles(ROLES, ABILITIES)


def require_admin(world: Reader) -> Record:
    if not (user := require_actor(world))["is_admin"]:
        raise forbidden("Only an administrator can do that.")
    return user


def _in_force(world: Reader, grant: Record) -> bool:
    return not grant["expires_at"] or grant["expires_at"] > today(world)


def direct_members(world: Reader, source: Record) -> list[Record]:
    """A project's or group's own memberships. The owner of a personal project has one that is not stored (id 0)."""
    place = place_of(source)
    members: list[Record] = [member for member in world[MEMBERS].where(**place) if _in_force(world, member)]
    home = world[NAMESPACES].get(source["namespace_id"]) if is_project(source) else None
    if home is None or home["kind"] != "user":
        return members
    owner = {"id": 0, **place, "user_id": home["owner_id"], "access_level": OWNER, "created_at": source["created_at"]}
    return [{**MEMBER_DEFAULTS, **owner}, *(member for member in members if member["user_id"] != home["owner_id"])]


def _shares(world: Reader, source: Record) -> Iterator[Record]:
    """The invitations of groups that reach `source`, each with its `group`."""
    for place in (source, *groups_above(world, source)):
        for share in world[SHARES].where(**place_of(place)):
            if _in_force(world, share) and (group := world[NAMESPACES].get(share["group_id"])):
                yield {**share, "group": group}


def _inherited_members(world: Reader, source: Record) -> list[Record]:
    return [member for place in (source, *groups_above(world, source)) for member in direct_members(world, place)]


def _grants(world: Reader, source: Record) -> Iterator[Record]:
    yield from _inherited_members(world, source)
    for share in _shares(world, source):
        for member in _inherited_members(world, share["group"]):
            yield {**member, "access_level": min(member["access_level"], share["access_level"])}


def all_members(world: Reader, source: Record) -> list[Record]:
    """Each member's strongest membership: direct, inherited from a group above, or through an invited group."""
    best: dict[int, Record] = {}
    for member in _grants(world, source):
        if member["user_id"] not in best or member["access_level"] > best[member["user_id"]]["access_level"]:
            best[member["user_id"]] = member
    return list(best.values())


@remembered
def member_role(world: Reader, user: Record | None, source: Record) -> int:
    """The role that membership gives in a project or group, or 0."""
    if user is None:
        return 0
    level = _inherited_role(world, user, source)
    for share in _shares(world, source) if len(world[SHARES]) else ():
        level = max(level, min(share["access_level"], _inherited_role(world, user, share["group"])))
    return level


def _by_user_and_place(members: Iterable[Record]) -> dict[tuple[int, str, int], Record]:
    return {(member["user_id"], member["source_type"], member["source_id"]): member for member in members}


def _inherited_role(world: Reader, user: Record, source: Record) -> int:
    """Every list asks this for every row, so it looks up one user rather than walking all the members."""
    memberships, level = world[MEMBERS].cached(_by_user_and_place), 0
    for place in (source, *groups_above(world, source)):
        if place.get("owner_id") == user["id"]:
            return OWNER
        member = memberships.get((user["id"], "project" if is_project(place) else "group", place["id"]))
        if member and _in_force(world, member):
            level = max(level, member["access_level"])
    return level


def role(world: Reader, user: Record | None, source: Record) -> int:
    """As `member_role`, but administrators own everything."""
    return OWNER if user and user["is_admin"] else member_role(world, user, source)


def _open_to(user: Record | None, source: Record) -> bool:
    needed = "internal" if user and not user["external"] else "public"
    return OPENNESS[source["visibility"]] >= OPENNESS[needed]


@remembered
def can_see(world: Reader, user: Record | None, source: Record) -> bool:
    """Whether a project or group exists for this user. A private group shows to the members of anything in it."""
    if _open_to(user, source) or role(world, user, source):
        return True
    if is_project(source) or user is None:
        return False
    return any(member_role(world, user, each) for each in (*subtree(world, source), *projects_below(world, source)))


def can_see_profile(user: Record | None, owner: Record) -> bool:
    """Whether `user` may see what `owner` has done, starred and followed."""
    return not owner["private_profile"] or bool(user and (user["id"] == owner["id"] or user["is_admin"]))


def _obstacle(world: Reader, user: Record | None, ability: str, source: Record) -> str | None:
    needed, doing = ABILITIES[ability]
    if is_project(source):
        if ability in _FEATURE_OF and not source[_FEATURE_OF[ability]]:
            return f"You cannot {doing}: that feature is turned off in this project."
        if source["archived"] and not ability.startswith("read_") and ability not in WHILE_ARCHIVED:
            return "This project is archived, so it is read-only."
    elif ability == "admin_member":
        needed = OWNER
    if needed >= SIGNED_IN and user is None:
        return f"You need to sign in to {doing}."
    if needed <= SIGNED_IN:
        if _open_to(user, source):
            return None
        needed = REPORTER if ability in NEED_CODE else GUEST
    # A state document may give a level between two roles, which counts as the lower.
    return LADDER.obstacle(min(role(world, user, source), OWNER) // 10 * 10, ability, least=needed)


@remembered
def can(world: Reader, user: Record | None, ability: str, source: Record) -> bool:
    """Whether `user` has one of the `ABILITIES` in a project or group."""
    return _obstacle(world, user, ability, source) is None


def check(world: Reader, ability: str, source: Record) -> None:
    """Refuse with 403 unless the actor, who may be anonymous, has the ability."""
    if obstacle := _obstacle(world, actor(world), ability, source):
        raise forbidden(obstacle)


def require(world: Reader, ability: str, source: Record) -> Record:
    """The acting user, once known to be signed in (else 401) and to have the ability (else 403)."""
    user = require_actor(world)
    check(world, ability, source)
    return user


def can_read(world: Reader, user: Record | None, kind: str, issuable: Record) -> bool:
    """Whether `user` may read an issue, a merge request or a commit."""
    project = world[PROJECTS].get(issuable["project_id"])
    right = "read_issue" if kind == "Issue" else "read_code" if kind == "Commit" else "read_merge_request"
    if project is None or not can(world, user, right, project):
        return False
    if not issuable.get("confidential") or can(world, user, "read_confidential", project):
        return True
    return user is not None and user["id"] in (issuable["author_id"], *issuable["assignee_ids"])


def find_user(world: Reader, user_id: Id) -> User:
    return found(lookup_user(world, user_id), "User")


def find_project(world: Reader, project_id: Id) -> Project:
    """The project with this id or full path. One that is hidden from the actor is as absent as any other."""
    number = as_number(project_id)
    project = project_at(world, str(project_id)) if number is None else world[PROJECTS].get(number)
    if project is None or not can_see(world, actor(world), project):
        raise not_found("Project")
    return project


def find_group(world: Reader, group_id: Id) -> Namespace:
    group = lookup_namespace(world, group_id)
    if group is None or group["kind"] != "group" or not can_see(world, actor(world), group):
        raise not_found("Group")
    return group


def find_source(world: Reader, kind: Source, source_id: Id) -> Record:
    return find_project(world, source_id) if kind == "project" else find_group(world, source_id)


def find_owner(world: Reader, project_id: Id | None, group_id: Id | None) -> Record:
    """The project or group that holds a label, milestone or board."""
    if project_id is not None and group_id is None:
        return find_project(world, project_id)
    if group_id is not None and project_id is None:
        return find_group(world, group_id)
    raise Refusal("Give either project_id or group_id.")


def visible_projects(world: Reader, user: Record | None) -> list[Record]:
    return [project for project in world[PROJECTS] if can_see(world, user, project)]


def visible_groups(world: Reader, user: Record | None) -> list[Record]:
    return [group for group in world[NAMESPACES].where(kind="group") if can_see(world, user, group)]


def can_create_in(world: Reader, user: Record, namespace: Record) -> bool:
    """Whether `user` may make a project in a namespace."""
    if namespace["kind"] == "user":
        return bool(user["is_admin"] or namespace["owner_id"] == user["id"])
    return can(world, user, "create_project", namespace)
