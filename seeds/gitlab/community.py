"""People and their groups."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from mocksites.kit import SEED_TIME
from mocksites.seeds.gitlab.content import Community, Group
from mocksites.seeds.gitlab.forge import Forge, Row
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.access import OWNER, ROLES
from mocksites.sites.gitlab.namespaces import slug

LEVELS = {name.lower(): level for level, name in ROLES.items()}
# Only the signed-in user's password is published. The others' differ by variant and stay in hidden state.
PASSWORD = "harbour-lantern-42"


def with_root(forge: Forge) -> Forge:
    forge.calendar.now = SEED_TIME - timedelta(days=3650)
    add_user(forge, "root", "Administrator", "admin@branchyard.example", is_admin=True)
    return forge


def add_community(forge: Forge, community: Community) -> None:
    random = forge.random
    for number, (username, name, location, job_title, organization) in enumerate(community.people):
        forge.calendar.now = SEED_TIME - timedelta(days=3500 - 10 * number, seconds=random.randrange(800_000))
        emoji, message = random.choice(community.statuses)
        email = f"{username}@{slug(organization)}.example" if number else "mira@larkfield.example"
        profile: Row = {"location": location, "job_title": job_title, "organization": organization}
        profile["bio"] = random.choice(community.bios)
        if number and forge.chance(0.2):
            profile["status"] = {"emoji": emoji, "message": message, "availability": "not_set"}
        if number and forge.chance(0.3):
            profile |= {"website_url": f"https://{slug(name)}.example", "public_email": email}
        add_password(forge, add_user(forge, username, name, email, **profile))
    add_groups_and_follows(forge, community.groups)


def add_password(forge: Forge, user: Row) -> None:
    password = PASSWORD if user is forge.me else forge.digits(16)
    forge.rows(state.PASSWORDS).append({"id": user["id"], "password": password})


def add_groups_and_follows(forge: Forge, groups: list[Group]) -> None:
    random = forge.random
    for group in groups:
        forge.calendar.now += timedelta(days=random.randint(2, 9))
        _add_group(forge, group)
    people = forge.people
    for position, user in enumerate(people):
        others = people[:position] + people[position + 1 :]
        for other in random.sample(others, random.randint(2, 6)):
            forge.add(state.FOLLOWS, user_id=user["id"], followed_id=other["id"])


def add_user(forge: Forge, username: str, name: str, email: str, **profile: Any) -> Row:
    identity = {"username": username, "name": name, "email": email, "feed_token": f"feed-{forge.digits(20)}"}
    user = forge.users[username] = forge.add(state.USERS, state.USER_DEFAULTS, **identity, **profile)
    _add_namespace(forge, username, kind="user", name=name, owner_id=user["id"])
    forge.roles[username] = {username: OWNER}
    return user


def add_members(forge: Forge, source_type: str, source: Row, members: dict[str, str]) -> dict[str, int]:
    """Store the memberships, and return each member's access level."""
    levels = {username: LEVELS[role] for username, role in members.items()}
    for username, level in levels.items():
        member = {"user_id": forge.users[username]["id"], "access_level": level}
        forge.add(state.MEMBERS, state.MEMBER_DEFAULTS, source_type=source_type, source_id=source["id"], **member)
    return levels


def strongest(inherited: dict[str, int], direct: dict[str, int]) -> dict[str, int]:
    return {name: max(inherited.get(name, 0), direct.get(name, 0)) for name in inherited | direct}


def _add_group(forge: Forge, group: Group) -> None:
    above = group.path.rpartition("/")[0]
    parent_id = forge.namespaces[above]["id"] if above else None
    about = {"name": group.name, "description": group.description, "visibility": group.visibility}
    row = _add_namespace(forge, group.path, kind="group", parent_id=parent_id, **about)
    forge.roles[group.path] = strongest(forge.roles.get(above, {}), add_members(forge, "group", row, group.members))


def _add_namespace(forge: Forge, full_path: str, **fields: Any) -> Row:
    path = full_path.rpartition("/")[2]
    row = forge.add(state.NAMESPACES, state.NAMESPACE_DEFAULTS, path=path, full_path=full_path, **fields)
    forge.namespaces[full_path] = row
    return row
