"""The members of projects and groups, invitations, and sharing with groups."""

from __future__ import annotations

from flask import Response

from mocksites.kit import Reader, Record, Refusal, current_world
from mocksites.sites.gitlab.access import all_members, direct_members, require
from mocksites.sites.gitlab.actions import members as actions
from mocksites.sites.gitlab.api.entities import Json, basic_user, full_group, person
from mocksites.sites.gitlab.api.parameters import BadParameter, perform
from mocksites.sites.gitlab.api.responses import paged, pick, searched
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.api.users import find_users
from mocksites.sites.gitlab.namespaces import is_project, place_of
from mocksites.sites.gitlab.records import Id, as_number, found
from mocksites.sites.gitlab.state import INVITATIONS, USERS


def _shown(member: Record) -> Json:
    user = basic_user(current_world()[USERS].require(member["user_id"]))
    terms = pick(member, "access_level created_at expires_at")
    return user | terms | {"created_by": person(member["created_by_id"]), "membership_state": "active"}


def _members(world: Reader, source: Record, inherited: str | None) -> list[Record]:
    return all_members(world, source) if inherited else direct_members(world, source)


@route("GET", "/<source>/members", "/<source>/members/<any(all):inherited>")
def list_members(
    world: Reader,
    source: Record,
    inherited: str | None = None,
    *,
    query: str | None = None,
    user_ids: list[int] | None = None,
    skip_users: list[int] | None = None,
) -> Response:
    members = {member["user_id"]: member for member in _members(world, source, inherited)}
    ids = [each for each in members if each in (user_ids or members) and each not in (skip_users or ())]
    users = find_users([world[USERS].require(each) for each in ids], query)
    return paged([members[user["id"]] for user in users], _shown)


@route("GET", "/<source>/members/<user>", "/<source>/members/<any(all):inherited>/<user>")
def show_member(world: Reader, source: Record, user: Record, inherited: str | None = None) -> Json:
    member = next((each for each in _members(world, source, inherited) if each["user_id"] == user["id"]), None)
    return _shown(found(member, "Member"))


@route("POST", "/<source>/members")
def add_members(source: Record, *, user_id: list[Id] | None = None, username: list[str] | None = None) -> Json:
    people = [*(user_id or ()), *(username or ())]
    if not people:
        raise BadParameter("user_id, username are missing, exactly one parameter must be provided")
    if len(people) == 1:
        return _shown(perform(actions.add_member, **place_of(source), user_id=people[0]))
    perform(actions.invite_members, **place_of(source), invitees=people)
    return {"status": "success"}


@route("PUT", "/<source>/members/<user>")
def update_member(source: Record, user: Record) -> Json:
    return _shown(perform(actions.update_member, **place_of(source), user_id=user["id"]))


@route("DELETE", "/<source>/members/<user>")
def remove_member(source: Record, user: Record) -> None:
    perform(actions.remove_member, **place_of(source), user_id=user["id"])


@route("GET", "/projects/<project>/users")
def list_project_users(world: Reader, project: Record, *, search: str | None = None) -> Response:
    users = [world[USERS].require(member["user_id"]) for member in all_members(world, project)]
    return paged(find_users(users, search), basic_user)


@route("GET", "/<source>/invitations")
def list_invitations(world: Reader, source: Record, *, query: str | None = None) -> Response:
    require(world, "admin_member", source)
    invitations = searched(world[INVITATIONS].where(**place_of(source)), query, "invite_email")
    return paged(pick(each, "id invite_email access_level created_at expires_at") for each in invitations)


@route("POST", "/<source>/invitations")
def invite(source: Record, *, email: list[str] | None = None, user_id: list[Id] | None = None) -> Json:
    invitees = [*(email or ()), *(user_id or ())]
    try:
        perform(actions.invite_members, **place_of(source), invitees=invitees)
    except Refusal as refusal:
        if refusal.status != 409:
            raise
        return {"status": "error", "message": {",".join(map(str, invitees)): refusal.message}}
    return {"status": "success"}


@route("DELETE", "/<source>/invitations/<email>")
def revoke_invitation(source: Record, email: str) -> None:
    perform(actions.revoke_invitation, **place_of(source), email=email)


@route("POST", "/<source>/share")
def share(source: Record) -> Json:
    link = perform(actions.share_with_group, **place_of(source))
    if not is_project(source):
        return full_group(source)
    return pick(link, "id group_id expires_at") | {"project_id": source["id"], "group_access": link["access_level"]}


@route("DELETE", "/<source>/share/<key>")
def unshare(source: Record, key: str) -> None:
    perform(actions.unshare_with_group, **place_of(source), group_id=as_number(key) or 0)
