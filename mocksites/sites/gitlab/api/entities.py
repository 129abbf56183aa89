"""How users, groups and projects read in JSON. Most other answers embed them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from flask import request

from mocksites.kit import Record, current_world
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.access import can_see, direct_members, member_role
from mocksites.sites.gitlab.api.authentication import viewer, viewer_is_admin
from mocksites.sites.gitlab.api.parameters import parameters
from mocksites.sites.gitlab.api.responses import PREFIX, open_url, pick, web_url
from mocksites.sites.gitlab.namespaces import full_name, personal_namespace, place_of, user_or_ghost

Json = dict[str, Any]

_PROJECT_SETTINGS = """archived creator_id issues_enabled merge_requests_enabled wiki_enabled merge_method import_status
    import_error only_allow_merge_if_pipeline_succeeds only_allow_merge_if_all_discussions_are_resolved
    remove_source_branch_after_merge approvals_before_merge"""


def avatar_url(record: Record) -> str | None:
    return open_url(f"/uploads/-/system/avatar/{record['avatar']}") if record.get("avatar") else None


def person(user_id: int | None) -> Json | None:
    """A user by id, as other things embed one. A deleted user is a ghost."""
    return None if user_id is None else basic_user(user_or_ghost(current_world(), user_id))


def basic_user(user: Record) -> Json:
    links = {"avatar_url": avatar_url(user), "web_url": web_url(f"/{user['username']}")}
    return pick(user, "id username name state public_email") | {"locked": False} | links


def full_user(user: Record) -> Json:
    """A profile, with the account's details for its owner and for administrators."""
    world, me = current_world(), viewer()
    shown = basic_user(user) | pick(user, "created_at bio location organization job_title pronouns website_url bot")
    shown["followers"] = len(world[state.FOLLOWS].where(followed_id=user["id"]))
    shown["following"] = len(world[state.FOLLOWS].where(user_id=user["id"]))
    if me and (me["is_admin"] or me["id"] == user["id"]):
        held = world[state.IDENTITIES].where(source_id=user["id"])
        identities = [pick(each, "provider extern_uid") for each in held]
        shown |= pick(user, "email external private_profile can_create_group")
        shown |= {"commit_email": user["email"], "confirmed_at": user["created_at"], "identities": identities}
        shown |= {"can_create_project": True, "two_factor_enabled": False}
    if me and me["is_admin"]:
        shown |= {"is_admin": user["is_admin"], "namespace_id": personal_namespace(world, user)["id"]}
    return shown | _custom_attributes("user", user)


def basic_namespace(namespace: Record) -> Json:
    prefix = "/groups" if namespace["kind"] == "group" else ""
    links = {"avatar_url": avatar_url(namespace), "web_url": web_url(f"{prefix}/{namespace['full_path']}")}
    return pick(namespace, "id name path kind full_path parent_id") | links


def full_group(group: Record) -> Json:
    shown = basic_namespace(group) | pick(group, "description visibility created_at")
    shown |= {"full_name": full_name(current_world(), group), "marked_for_deletion_on": None}
    return shown | {"shared_with_groups": _shares(group)} | _custom_attributes("group", group)


def basic_project(project: Record) -> Json:
    world, path = current_world(), project["path_with_namespace"]
    fields = "id name path path_with_namespace default_branch topics visibility created_at last_activity_at"
    return pick(project, fields) | {
        "description": project["description"] or None,
        "name_with_namespace": full_name(world, project),
        "tag_list": project["topics"],
        "web_url": web_url(f"/{path}"),
        "http_url_to_repo": open_url(f"/{path}.git"),
        "ssh_url_to_repo": f"git@{urlsplit(request.host_url).hostname}:{path}.git",
        "avatar_url": avatar_url(project),
        "star_count": len(world[state.STARS].where(project_id=project["id"])),
        "forks_count": len(world[state.PROJECTS].where(forked_from_id=project["id"])),
        "namespace": basic_namespace(world[state.NAMESPACES].require(project["namespace_id"])),
    }


def full_project(project: Record) -> Json:
    world, me = current_world(), viewer()
    namespace = world[state.NAMESPACES].require(project["namespace_id"])
    address = web_url(f"{PREFIX}/projects/{project['id']}")
    parts = ("issues", "merge_requests", "labels", "events", "members")
    own = next((each for each in direct_members(world, project) if me and each["user_id"] == me["id"]), None)
    inherited = member_role(world, me, namespace) if namespace["kind"] == "group" else 0
    shown = basic_project(project) | pick(project, _PROJECT_SETTINGS)
    shown |= {
        "_links": {"self": address, **{part: f"{address}/{part}" for part in parts}},
        "updated_at": project["last_activity_at"],
        "empty_repo": not world[state.BRANCHES].where(project_id=project["id"]),
        "open_issues_count": len(world[state.ISSUES].where(project_id=project["id"], state="opened")),
        "snippets_enabled": True,
        "marked_for_deletion_on": None,
        "shared_with_groups": _shares(project),
        "permissions": {
            "project_access": pick(own, "access_level") if own else None,
            "group_access": {"access_level": inherited} if inherited else None,
        },
    }
    for feature in ("issues", "merge_requests", "wiki"):
        shown[f"{feature}_access_level"] = "enabled" if project[f"{feature}_enabled"] else "disabled"
    if namespace["kind"] == "user":
        shown["owner"] = person(namespace["owner_id"])
    if (origin := world[state.PROJECTS].get(project["forked_from_id"])) and can_see(world, me, origin):
        shown["forked_from_project"] = basic_project(origin)
    return shown | _custom_attributes("project", project)


def _shares(source: Record) -> list[Json]:
    world = current_world()
    shares = [
        (each, world[state.NAMESPACES].require(each["group_id"]))
        for each in world[state.SHARES].where(**place_of(source))
    ]
    return [
        {
            "group_id": group["id"],
            "group_name": group["name"],
            "group_full_path": group["full_path"],
            "group_access_level": share["access_level"],
            "expires_at": share["expires_at"],
        }
        for share, group in shares
        if can_see(world, viewer(), group)
    ]


def _attributes_of(holder: str, source: Record) -> dict[str, str]:
    records = current_world()[state.CUSTOM_ATTRIBUTES].where(source_type=holder, source_id=source["id"])
    return {record["key"]: record["value"] for record in records}


def _custom_attributes(holder: str, source: Record) -> Json:
    if str(parameters().get("with_custom_attributes")).lower() not in ("true", "1") or not viewer_is_admin():
        return {}
    return {
        "custom_attributes": [{"key": key, "value": value} for key, value in _attributes_of(holder, source).items()]
    }


def with_attributes(holder: str, rows: Iterable[Record]) -> list[Record]:
    """Apply the filter `custom_attributes[key]=value`, which only administrators have."""
    wanted = parameters().get("custom_attributes")
    if not isinstance(wanted, dict) or not viewer_is_admin():
        return list(rows)
    return [row for row in rows if all(_attributes_of(holder, row).get(key) == is_ for key, is_ in wanted.items())]
