"""The routes of every kind of plain record, and the few extra ones that some kinds have."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import Response

from mocksites.kit import Reader, Record, current_world
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.access import can, require_admin, visible_projects
from mocksites.sites.gitlab.actions import resources as actions
from mocksites.sites.gitlab.api.authentication import caller, viewer
from mocksites.sites.gitlab.api.entities import Json, avatar_url, basic_project, full_user
from mocksites.sites.gitlab.api.parameters import avatar_change, expected_by, perform, take
from mocksites.sites.gitlab.api.responses import having, paged, pick, searched
from mocksites.sites.gitlab.api.routing import route
from mocksites.sites.gitlab.namespaces import full_path, groups_above, is_project, place_of
from mocksites.sites.gitlab.records import found, not_found, stamp
from mocksites.sites.gitlab.resources import KINDS, Holder, KindName

_INTERNAL = ("source_type", "source_id", "token", "avatar", "key_id", "masked_and_hidden")


def _plain(record: Record) -> Json:
    return {name: value for name, value in record.items() if name not in _INTERNAL}


@dataclass
class _Resource:
    """Serves a kind as a collection: list and create at its path, and get, update and delete below it."""

    kind: KindName
    show: Callable[[Record], Json] = _plain
    search_in: str = ""

    def serve(self, segment: str, methods: str = "POST PUT", instance: str = "") -> None:
        """`instance` is where the server's own records are, if it has any."""
        prefixes = {
            "user": ["/user", "/users/<user>"],
            "project": ["/projects/<project>"],
            "group": ["/groups/<group>"],
        }
        paths = [f"{prefix}/{segment}" for holder in KINDS[self.kind].holders for prefix in prefixes.get(holder, ())]
        members = [f"{path}/<key>" for path in paths]
        if instance:
            paths, members = [*paths, instance], [*members, f"{instance}/<key>"]
        route("GET", *paths)(self.list)
        route("GET", *members)(self.get)
        route("DELETE", *members)(self.delete)
        if "POST" in methods:
            route("POST", *paths)(self.create)
        if "PUT" in methods:
            route("PUT", *members)(self.update)

    def holder(self, source: Record | None, user: Record | None) -> dict[str, Any]:
        if source:
            return place_of(source)
        if "user" in KINDS[self.kind].holders:
            return {"source_type": "user", "source_id": (user or caller())["id"]}
        return {"source_type": "instance", "source_id": 0}

    def readable(self, world: Reader, source: Record | None, user: Record | None) -> tuple[Holder, Record]:
        holder, holder_id = self.holder(source, user).values()
        return holder, KINDS[self.kind].find_holder(world, holder, holder_id, writing=False)

    def fields(self, partial: bool) -> Json:
        expected = expected_by(KINDS[self.kind].fields)
        fields = take(
            each._replace(required=each.required and not partial) for each in expected if each.name != "avatar"
        )
        if any(each.name == "avatar" for each in expected) and (avatar := avatar_change()) is not None:
            fields["avatar"] = avatar
        return fields

    def list(
        self, world: Reader, source: Record | None = None, user: Record | None = None, *, search: str | None = None
    ) -> Response:
        records = KINDS[self.kind].held_by(world, *self.readable(world, source, user))
        return paged(searched(records, search if self.search_in else None, self.search_in), self.show)

    def get(
        self,
        world: Reader,
        key: str,
        source: Record | None = None,
        user: Record | None = None,
        *,
        filter: dict[str, str] | None = None,
    ) -> Json:
        return self.show(KINDS[self.kind].find(world, *self.readable(world, source, user), key, _scope(filter)))

    def create(self, source: Record | None = None, user: Record | None = None) -> Json:
        return self.add(source, user, self.fields(partial=False))

    def add(self, source: Record | None, user: Record | None, fields: Json) -> Json:
        record = perform(actions.create_record, kind=self.kind, **self.holder(source, user), fields=fields)
        # A secret that the server made is shown this once.
        return self.show(record) | (pick(record, "token") if "token" in record and self.kind != "hook" else {})

    def update(
        self,
        key: str,
        source: Record | None = None,
        user: Record | None = None,
        *,
        filter: dict[str, str] | None = None,
    ) -> Json:
        place = {"kind": self.kind, **self.holder(source, user), "key": key, "where": _scope(filter)}
        return self.show(perform(actions.update_record, **place, fields=self.fields(partial=True)))

    def delete(
        self,
        key: str,
        source: Record | None = None,
        user: Record | None = None,
        *,
        filter: dict[str, str] | None = None,
    ) -> None:
        perform(actions.delete_record, kind=self.kind, **self.holder(source, user), key=key, where=_scope(filter))


def _scope(wanted: Record | None) -> Json | None:
    return pick(wanted, "environment_scope") if wanted and "environment_scope" in wanted else None


def _rendered(urls: Record, source: Record) -> Json:
    """A badge's addresses, and the same with their placeholders filled in."""
    values = {"project_path": full_path(source), "project_id": source["id"], "project_name": source["path"]}
    values |= {"project_title": source["name"], "default_branch": source.get("default_branch")}
    shown = pick(urls, "link_url image_url")
    for field, text in list(shown.items()):
        for name, value in values.items() if is_project(source) else ():
            text = text.replace(f"%{{{name}}}", str(value))
        shown[f"rendered_{field}"] = text
    return shown


def _badge(badge: Record, source: Record | None = None) -> Json:
    table = state.PROJECTS if badge["source_type"] == "project" else state.NAMESPACES
    source = source or current_world()[table].require(badge["source_id"])
    return pick(badge, "id name") | _rendered(badge, source) | {"kind": badge["source_type"]}


def _deploy_key(key: Record) -> Json:
    return _plain(key) | {"id": key["key_id"]}


def _deploy_token(token: Record) -> Json:
    expired = bool(token["expires_at"] and token["expires_at"] <= stamp(current_world()))
    return _plain(token) | {"revoked": False, "expired": expired}


def _hook(hook: Record) -> Json:
    return _plain(hook) | (
        {} if hook["source_type"] == "instance" else {f"{hook['source_type']}_id": hook["source_id"]}
    )


def _topic(topic: Record) -> Json:
    count = sum(topic["name"] in project["topics"] for project in visible_projects(current_world(), viewer()))
    return _plain(topic) | {"total_projects_count": count, "avatar_url": avatar_url(topic)}


def _variable(variable: Record) -> Json:
    hidden = variable["masked_and_hidden"]
    shown = pick(variable, "key variable_type protected masked raw environment_scope description")
    return shown | {"hidden": hidden, "value": None if hidden else variable["value"]}


# Routes are tried in the order of their registration, so these two come before the general ones that they refine.
@route("GET", "/projects/<project>/badges")
def list_badges(world: Reader, project: Record, *, name: str | None = None) -> Response:
    """A project also shows the badges of its groups."""
    places = [project, *having(groups_above(world, project), kind="group")]
    badges = [badge for place in places for badge in world[state.BADGES].where(**place_of(place))]
    return paged(having(badges, name=name), lambda badge: _badge(badge, project))


@route("GET", "/deploy_keys")
def list_deploy_keys(world: Reader, *, public: bool = False) -> Response:
    require_admin(world)
    keys = world[state.DEPLOY_KEYS]

    def show(key: Record) -> Json:
        writers = keys.where(key_id=key["key_id"], source_type="project", can_push=True)
        projects = [basic_project(world[state.PROJECTS].require(each["source_id"])) for each in writers]
        return _deploy_key(key) | {"projects_with_write_access": projects}

    return paged(
        {key["key_id"]: key for key in having(keys, source_type="instance" if public else None)}.values(), show
    )


_ATTRIBUTES = _Resource("custom_attribute", lambda attribute: pick(attribute, "key value"))
_DEPLOY_KEYS = _Resource("deploy_key", _deploy_key)
_ATTRIBUTES.serve("custom_attributes", methods="")
_DEPLOY_KEYS.serve("deploy_keys", instance="/deploy_keys")
_Resource("badge", _badge).serve("badges")
_Resource("deploy_token", _deploy_token).serve("deploy_tokens", methods="POST")
_Resource("email", lambda email: _plain(email) | {"confirmed_at": email["created_at"]}).serve("emails", methods="POST")
_Resource("gpg_key").serve("gpg_keys", methods="POST")
_Resource("hook", _hook).serve("hooks", instance="/hooks")
_Resource("ssh_key").serve("keys", methods="POST")
_Resource("topic", _topic, search_in="name").serve("topics", instance="/topics")
_Resource("variable", _variable).serve("variables", instance="/admin/ci/variables")


@route("PUT", "/<source>/custom_attributes/<key>", "/users/<user>/custom_attributes/<key>")
def set_attribute(key: str, source: Record | None = None, user: Record | None = None, *, value: str) -> Json:
    holder, fields = _ATTRIBUTES.holder(source, user), {"key": key, "value": value}
    return _ATTRIBUTES.show(perform(actions.set_record, kind="custom_attribute", **holder, fields=fields))


@route("GET", "/<source>/badges/render")
def render_badge(source: Record, *, link_url: str, image_url: str) -> Json:
    return _rendered({"link_url": link_url, "image_url": image_url}, source)


@route("POST", "/projects/<project>/deploy_keys/<int:key>/enable")
def enable_deploy_key(world: Reader, project: Record, key: int) -> Json:
    """Share a key of the server's, or of another project that the caller maintains."""
    user = caller()
    for use in world[state.DEPLOY_KEYS].where(key_id=key):
        if use["source_type"] == "instance" or can(
            world, user, "admin_project", world[state.PROJECTS].require(use["source_id"])
        ):
            if world[state.DEPLOY_KEYS].first(key_id=key, **place_of(project)):
                return _DEPLOY_KEYS.get(world, str(key), project)
            return _DEPLOY_KEYS.add(project, None, pick(use, "title key expires_at"))
    raise not_found("Deploy Key")


@route("GET", "/deploy_tokens")
def list_deploy_tokens(world: Reader) -> Response:
    require_admin(world)
    return paged(world[state.DEPLOY_TOKENS], _deploy_token)


@route("POST", "/topics/merge")
def merge_topics() -> Json:
    return _topic(perform(actions.merge_topics))


@route("GET", "/keys", "/keys/<int:key>")
def find_key(world: Reader, key: int | None = None, *, fingerprint: str = "") -> Json:
    """A user's key by id or fingerprint, or a deploy key by fingerprint."""
    require_admin(world)
    field = "fingerprint_sha256" if fingerprint.startswith("SHA256:") else "fingerprint"
    if own := world[state.SSH_KEYS].get(key) or world[state.SSH_KEYS].first(**{field: fingerprint}):
        return _plain(own) | {"user": full_user(world[state.USERS].require(own["source_id"]))}
    uses = world[state.DEPLOY_KEYS].where(**{field: fingerprint})
    first = found(uses[0] if uses else None, "Key")
    projects = [
        pick(use, "id can_push created_at") | {"deploy_key_id": use["key_id"], "project_id": use["source_id"]}
        for use in having(uses, source_type="project")
    ]
    creator = world[state.USERS].get(first["creator_id"])
    return _deploy_key(first) | {"user": creator and full_user(creator), "deploy_keys_projects": projects}
