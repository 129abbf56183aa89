"""The kinds of record that share one mechanism."""

import base64

import pytest


def ssh_key(seed):
    return "ssh-ed25519 " + base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + seed * 32).decode()


GPG_KEY = "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nAAAA\n-----END PGP PUBLIC KEY BLOCK-----"
BADGE = {"link_url": "https://ci.example/%{project_path}", "image_url": "https://ci.example/badge.svg"}
KINDS = [
    ("project group", "badges", BADGE, {"name": "Build"}),
    ("project group gl", "hooks", {"url": "https://hooks.example/a"}, {"push_events": False}),
    ("project group gl", "variables", {"key": "PORT", "value": "80"}, {"value": "81"}),
    ("project group", "deploytokens", {"name": "Deploy", "scopes": ["read_repository"]}, None),
    ("project", "keys", {"title": "Deploy", "key": ssh_key(b"a")}, {"can_push": True}),
    ("user", "keys", {"title": "Laptop", "key": ssh_key(b"a")}, None),
    ("user", "gpgkeys", {"key": GPG_KEY}, None),
    ("user", "emails", {"email": "other@tern.example"}, None),
    ("gl", "topics", {"name": "boats", "title": "Boats"}, {"description": "Afloat"}),
]


@pytest.fixture
def user(gl):
    return gl.users.get(1)


@pytest.mark.parametrize(
    ("holder", "kind", "fields", "change"), [(holder, *rest) for holders, *rest in KINDS for holder in holders.split()]
)
def test_a_record_is_kept_for_those_who_manage_its_holder(
    request, holder, kind, fields, change, api_for, person, refused
):
    records = getattr(request.getfixturevalue(holder), kind)
    key = records.create(fields).get_id()
    if change and hasattr(records, "update"):
        records.update(key, {**fields, **change})
        fields = {**fields, **change}
    assert [each.get_id() for each in records.list()] == [key]
    assert fields.items() <= records.get(key).attributes.items()
    developer = person("ana", request.getfixturevalue("group"))
    with refused(403):
        developer.http_delete(f"{records.path}/{key}")
    with refused(400, "is missing"):
        records.gitlab.http_post(records.path)
    records.delete(key)
    with refused(404):
        records.get(key)


def test_bad_values_are_refused_by_field(project, user, refused):
    for records, fields, field in (
        (project.hooks, {"url": "javascript:alert(1)"}, "url"),
        (project.variables, {"key": "A B", "value": "x"}, "key"),
        (project.variables, {"key": "A", "value": "short", "masked": True}, "value"),
        (user.keys, {"title": "x", "key": "ssh-rsa é"}, "key"),
        (user.emails, {"email": "admin@branchyard.example"}, "email"),
    ):
        with refused(400, f"'{field}':"):
            records.create(fields)


def test_secrets_are_shown_once_or_never(project, person, refused):
    token = project.deploytokens.create({"name": "Deploy", "scopes": ["read_repository"]})
    assert token.token.startswith("gldt-")
    assert "token" not in project.deploytokens.get(token.id).attributes
    assert "token" not in project.hooks.create({"url": "https://hooks.example", "token": "secret"}).attributes
    hidden = project.variables.create({"key": "KEY", "value": "long-secret", "masked_and_hidden": True})
    assert (hidden.value, hidden.hidden, hidden.masked) == (None, True, True)
    with refused(403):
        person("ana", project).projects.get(project.id).variables.list()


def test_variables_of_one_name_are_told_apart_by_environment(project, refused):
    for scope in ("*", "staging"):
        project.variables.create({"key": "PORT", "value": scope, "environment_scope": scope})
    with refused(400, "already been taken"):
        project.variables.create({"key": "PORT", "value": "x"})
    with refused(404):
        project.manager.gitlab.http_delete(
            f"{project.variables.path}/PORT", post_data={"filter": {"environment_scope": 1}}
        )
    with refused(409):
        project.variables.get("PORT")
    assert project.variables.get("PORT", filter={"environment_scope": "staging"}).value == "staging"


def test_a_project_shows_its_groups_badges_filled_in(group, project):
    group.badges.create(BADGE)
    assert [(each.kind, each.rendered_link_url) for each in project.badges.list()] == [
        ("group", "https://ci.example/tern/ferry")
    ]
    assert project.badges.render(**BADGE)["rendered_link_url"] == "https://ci.example/tern/ferry"


def test_keys_are_shared_and_found_by_fingerprint(gl, project, person, refused):
    key = project.keys.create({"title": "Deploy", "key": ssh_key(b"a")})
    other = gl.projects.create({"name": "Other"})
    other.keys.enable(key.id)
    assert [each.id for each in other.keys.list()] == [each.id for each in gl.deploykeys.list()] == [key.id]
    assert len(gl.keys.get(fingerprint=key.fingerprint_sha256).deploy_keys_projects) == 2
    ana = person("ana")
    with refused(404):
        ana.projects.create({"name": "Hers"}).keys.enable(key.id)
    ana.auth()
    own = ana.user.keys.create({"title": "Laptop", "key": ssh_key(b"b")})
    assert gl.keys.get(own.id).user["username"] == "ana"
    gl.users.delete(ana.id)
    with refused(404):
        gl.keys.get(own.id)


def test_custom_attributes_filter_lists(gl, project, group, user):
    gl.projects.create({"name": "Other"})
    for owner, everything in ((project, gl.projects), (group, gl.groups), (user, gl.users)):
        owner.customattributes.set("episode", "6")
        owner.customattributes.set("episode", "7")
        assert [each.id for each in everything.list(custom_attributes={"episode": "7"})] == [owner.id]
        owner.customattributes.delete("episode")
        assert everything.list(custom_attributes={"episode": "7"}) == []


def test_topics_follow_the_projects_that_use_them(gl, project):
    gl.projects.update(project.id, {"topics": ["boat", "boats", "sea"]})
    boat, boats, sea = gl.topics.list()
    assert gl.topics.merge(boat.id, boats.id)["total_projects_count"] == 1
    gl.topics.update(boats.id, {"name": "ships"})
    sea.delete()
    assert gl.projects.get(project.id).topics == ["ships"]
