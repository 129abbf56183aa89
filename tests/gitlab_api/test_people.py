"""Users, their tokens, groups, namespaces and members."""

import httpx

PICTURE = b"\x89PNG\r\n\x1a\n picture"


def test_an_administrator_manages_users(gl, refused):
    details = {"username": "ana", "name": "Ana Vale", "email": "ana@tern.example", "password": "long-enough"}
    user = gl.users.create({**details, "provider": "sso", "extern_uid": "7", "avatar": PICTURE})
    assert httpx.get(user.avatar_url, trust_env=False).content == PICTURE
    assert user.identities == [{"provider": "sso", "extern_uid": "7"}]
    user.identityproviders.delete("sso")
    user.bio, user.avatar = "Rows boats", ""
    user.save()
    (found,) = gl.users.list(username="ANA")
    assert (found.bio, found.avatar_url, found.identities) == ("Rows boats", None, [])
    assert [each.username for each in gl.users.list(search="vale")] == ["ana"]
    with refused(409, "already been taken"):
        gl.users.create(details)
    with refused(400, "password"):
        gl.users.create({"username": "bo", "name": "Bo", "email": "bo@tern.example"})
    user.delete()
    assert [each.username for each in gl.users.list()] == ["root"]


def test_ordinary_users_neither_see_private_addresses_nor_manage_others(gl, person, refused):
    ana, bo = person("ana"), person("bo")
    assert "email" not in ana.users.get(bo.id).attributes
    assert ana.users.list(search="bo@tern") == []
    with refused(403):
        ana.users.update(bo.id, {"name": "x"})
    with refused(403):
        ana.users.get(bo.id).block()


def test_blocking_says_whether_anything_changed_and_stops_the_token(gl, person, refused):
    ana = person("ana")
    user = gl.users.get(ana.id)
    assert (user.block(), user.block()) == (True, None)
    assert [each.username for each in gl.users.list(blocked=True)] == ["ana"]
    with refused(403, "blocked"):
        ana.auth()
    assert (user.unblock(), user.unblock()) == (True, False)
    assert user.ban() is True
    with refused(403):
        user.unblock()
    assert (user.unban(), user.deactivate(), user.activate()) == (True, True, True)
    ana.auth()


def test_statuses_and_following(gl, person, refused):
    ana = person("ana")
    ana.auth()
    ana.user.status.update(None, {"message": "Out *rowing*", "emoji": "coffee"})
    assert gl.users.get(ana.id).status.get().message == "Out *rowing*"
    ana.users.get(1).follow()
    with refused(304):
        ana.users.get(1).follow()
    assert [each.username for each in gl.users.get(1).followers_users.list()] == ["ana"]
    ana.users.get(1).unfollow()
    assert gl.users.get(ana.id).following_users.list() == []


def test_tokens_are_rotated_revoked_and_expire(gl, person, api_for, world, refused):
    ana, bo = person("ana"), person("bo")
    own = ana.personal_access_tokens.get("self")
    assert [each.id for each in ana.personal_access_tokens.list()] == [own.id]
    assert "token" not in own.attributes
    with refused(404):
        bo.personal_access_tokens.delete(own.id)
    fresh = api_for(ana.personal_access_tokens.rotate(own.id)["token"])
    fresh.auth()
    with refused(401):
        ana.auth()
    user = gl.users.get(ana.id)
    borrowed = user.impersonationtokens.create({"name": "check", "scopes": ["api"]})
    assert api_for(borrowed.token).http_get("/user")["username"] == "ana"
    borrowed.delete()
    assert [each.id for each in user.impersonationtokens.list(state="inactive")] == [borrowed.id]
    world.advance(366 * 86_400)
    with refused(401):
        fresh.auth()


def test_a_project_token_has_its_role_there_only(gl, project, person, api_for, refused):
    other = gl.projects.create({"name": "Other"})
    token = project.access_tokens.create({"name": "ci", "scopes": ["api"], "access_level": 20})
    bot = api_for(token.token)
    assert [each.id for each in bot.projects.list()] == [project.id]
    assert other.access_tokens.list() == []
    with refused(403):
        bot.projects.get(project.id).branches.create({"branch": "x", "ref": "main"})
    maintainer = person("ana", project, 40).projects.get(project.id)
    with refused(403):
        maintainer.access_tokens.create({"name": "more", "scopes": ["api"], "access_level": 50})
    maintainer.access_tokens.delete(token.id)
    assert project.access_tokens.get(token.id).revoked
    with refused(401):
        bot.auth()


def test_groups_nest_move_and_go(gl, group, project, person):
    inner = gl.groups.create({"name": "Inner", "path": "inner", "parent_id": group.id})
    gl.groups.create({"name": "Core", "path": "core", "parent_id": inner.id})
    assert [each.full_path for each in group.subgroups.list()] == ["tern/inner"]
    assert [each.full_name for each in group.descendant_groups.list()] == ["Tern / Inner / Core", "Tern / Inner"]
    assert [each.name for each in gl.groups.list(top_level_only=True)] == ["Tern"]
    assert [each.name for each in project.groups.list()] == ["Tern"]
    assert [each["name"] for each in gl.groups.get("tern").attributes["projects"]] == ["Ferry"]
    assert person("ana").groups.list(all_available=True) == []
    inner.transfer()
    inner.description = "Moved out"
    inner.save()
    assert gl.groups.get("inner").description == "Moved out"
    assert gl.namespaces.get("inner/core").kind == "group"
    assert gl.namespaces.exists("inner").suggests == ["inner1"]
    group.delete()
    assert gl.projects.list() == []
    assert [each.full_path for each in gl.namespaces.list(search="inner")] == ["inner", "inner/core"]


def test_members_are_direct_or_inherited(gl, group, project, person, refused):
    ana, bo = person("ana", group, 20), person("bo", project, 30)
    assert [each.username for each in project.members.list()] == ["bo"]
    assert {each.username: each.access_level for each in project.members_all.list()} == {
        "root": 50,
        "ana": 20,
        "bo": 30,
    }
    assert project.members_all.get(ana.id).access_level == 20
    assert [each.username for each in project.users.list(search="ana")] == ["ana"]
    with refused(404):
        project.members.get(ana.id)
    with refused(409, "already exists"):
        project.members.create({"username": "bo", "access_level": 40})
    with refused(403):
        bo.projects.get(project.id).members.update(bo.id, {"access_level": 50})
    project.members.update(bo.id, {"access_level": 40, "expires_at": "2027-01-01T10:00:00Z"})
    assert (project.members.get(bo.id).access_level, project.members.get(bo.id).expires_at) == (40, "2027-01-01")
    assert [each.source_name for each in gl.users.get(bo.id).memberships.list()] == ["Ferry"]
    project.members.delete(bo.id)
    assert bo.projects.list() == []


def test_invitations_and_sharing(gl, project, person):
    project.invitations.create({"email": "new@tern.example,gone@tern.example", "access_level": 20})
    project.invitations.delete("gone@tern.example")
    assert [each.invite_email for each in project.invitations.list()] == ["new@tern.example"]
    guests = gl.groups.create({"name": "Guests", "path": "guests"})
    ana = person("ana", guests)
    project.share(guests.id, 20)
    assert ana.projects.get(project.id).shared_with_groups[0]["group_access_level"] == 20
    assert [each.name for each in guests.shared_projects.list()] == ["Ferry"]
    project.unshare(guests.id)
    assert ana.projects.list() == []
