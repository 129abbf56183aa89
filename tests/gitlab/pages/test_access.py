"""Roles and visibility hold in actions and on every page."""

import pytest

from mocksites import ClientError

OPEN, INNER, VAULT = "studio/apps/open.js", "studio/apps/inner", "studio/apps/vault"
LADDER = ["outsider", "guest", "reporter", "developer", "maintainer", "owner"]


@pytest.mark.parametrize(
    ("least", "action", "args"),
    [
        ("outsider", "create_issue", {"title": "Hello"}),
        ("guest", "create_issue", {"title": "Hello", "assignee_ids": ["owner"]}),
        ("reporter", "update_issue", {"issue_iid": 1, "state_event": "close"}),
        ("reporter", "create_label", {"name": "bug"}),
        ("reporter", "create_milestone", {"title": "v1"}),
        ("reporter", "create_board", {}),
        ("reporter", "create_note", {"noteable_type": "Issue", "noteable_id": 1, "body": "Psst", "internal": True}),
        ("developer", "create_wiki_page", {"title": "Home", "content": "Hello"}),
        ("maintainer", "update_project", {"description": "New"}),
        ("owner", "update_project", {"visibility": "private"}),
        ("owner", "delete_issue", {"issue_iid": 1}),
        ("owner", "archive_project", {}),
        ("owner", "delete_project", {}),
    ],
)
def test_an_action_needs_exactly_its_role(forge, least, action, args):
    for user in LADDER[: LADDER.index(least)]:
        with pytest.raises(ClientError) as refusal:
            forge.do(user, action, project_id=OPEN, **args)
        assert refusal.value.status == 403
    assert forge.do(least, action, project_id=OPEN, **args)["id"]


@pytest.mark.parametrize(
    ("user", "seen"),
    [(None, ["Open.js"]), ("outsider", ["Inner", "Open.js"]), ("guest", ["Inner", "Open.js", "Vault"])],
)
def test_no_page_names_a_project_that_is_hidden(forge, user, seen):
    for path in (OPEN, INNER, VAULT):
        forge.do("owner", "star_project", project_id=path)
        forge.do("owner", "create_milestone", project_id=path, title=f"First in {path.split('/')[-1].title()}")
    surfer = forge.as_user(user)
    lists = ["/explore", "/studio", "/users/owner/starred", "/users/owner/contributed", "/users/owner/activity"]
    lists += [f"/groups/studio/-/{page}" for page in ("issues", "activity", "milestones", "boards")]
    lists += ["/search?search=first&scope=issues", "/search?search=studio&scope=projects"]
    for address in lists:
        text = surfer.get(address).response.text
        assert [name for name in ("Inner", "Open.js", "Vault") if name in text] == seen, address


@pytest.mark.parametrize("rest", ["", "/edit", "/-/issues", "/-/issues/1", "/-/project_members", "/-/wikis/home"])
def test_a_hidden_project_looks_like_one_that_is_not_there(forge, rest):
    assert forge.as_user("outsider").get(f"/{VAULT}{rest}").status == 404
    assert forge.as_user("outsider").get(f"/studio/apps/nothing{rest}").status == 404
    assert forge.as_user(None).get(f"/{VAULT}{rest}").path == "/users/sign_in"
    assert forge.as_user(None).get(f"/studio/apps/nothing{rest}").path == "/users/sign_in"


def test_a_guest_of_a_private_project_reads_issues_but_not_code(forge):
    guest = forge.as_user("guest")
    assert guest.get(f"/{VAULT}/-/issues").titles == ["First in Vault"]
    assert guest.get(f"/{VAULT}/-/tree/main").status == 403
    assert "Vault" not in guest.get("/search?search=README&scope=blobs").page.all("ul", css="rows")[0].text
    assert guest.get(f"/{VAULT}/-/forks/new").status == 403


def test_pages_offer_only_what_the_role_allows(forge):
    controls = {"Edit assignees": "/-/issues/1", "Invite members": "/-/project_members", "Delete project": "/edit"}
    offered = {
        user: [name for name, page in controls.items() if forge.as_user(user).get(f"/{OPEN}{page}").offers(name)]
        for user in ("guest", "reporter", "maintainer", "owner")
    }
    assert offered == {"guest": [], "reporter": [*controls][:1], "maintainer": [*controls][:2], "owner": [*controls]}


def test_confidential_issues_and_internal_notes_stay_with_reporters(forge):
    forge.do("reporter", "create_issue", project_id=OPEN, title="Secret hole", confidential=True)
    note = {"project_id": OPEN, "noteable_type": "Issue", "noteable_id": 1}
    forge.do("reporter", "create_note", **note, body="Secret aside, @guest", internal=True)
    forge.do("reporter", "create_note", **note, body="See #2")
    pages = [f"/{OPEN}/-/issues", f"/{OPEN}/-/issues/1", f"/{OPEN}/activity", "/reporter"]
    pages += ["/search?search=secre&scope=issues", "/search?search=aside&scope=notes"]
    for user, knows in (("guest", False), ("reporter", True)):
        surfer = forge.as_user(user)
        assert [("Secret" in surfer.get(page).response.text) for page in pages] == [knows] * len(pages)
    assert forge.as_user("guest").get(f"/{OPEN}/-/issues/2").status == 404
    assert forge.rows("todos") == []


def test_an_archived_project_is_read_only(forge):
    owner = forge.as_user("owner").get(f"/{OPEN}/edit").press("Archive project")
    assert "This project is archived" in owner.text
    assert not owner.get(f"/{OPEN}/-/issues/1").offers("Comment")
    with pytest.raises(ClientError, match="archived"):
        forge.do("owner", "create_issue", project_id=OPEN, title="Late")
    assert "Open.js" not in owner.get("/explore").text
    assert "Open.js" in owner.get("/explore?archived=only").text


def test_access_ends_on_its_expiry_date(forge):
    place = {"source_type": "project", "source_id": VAULT}
    forge.do("owner", "add_member", **place, user_id="outsider", access_level=20, expires_at="2026-03-04")
    outsider = forge.as_user("outsider")
    assert outsider.get(f"/{VAULT}").status == 200
    forge.world.advance("2d")
    assert outsider.get(f"/{VAULT}").status == 404
    assert forge.do("owner", "add_member", **place, user_id="outsider", access_level=10)["expires_at"] is None


def test_an_invited_group_gets_the_lower_of_the_two_roles(forge):
    forge.do("outsider", "create_group", name="Friends", visibility="public")
    owner = forge.as_user("owner").get(f"/{VAULT}/-/project_members")
    owner.press("Invite", within="invite-group", group_id="friends", access_level="Reporter")
    assert "Reporter" in owner.get(f"/{VAULT}/-/project_members").part(f"member_{forge.id_of('outsider')}").text
    assert "Your role: Reporter" in forge.as_user("outsider").get(f"/{VAULT}").text
    forge.as_user("owner").get(f"/{VAULT}/-/project_members?tab=groups").press("Remove group")
    assert forge.as_user("outsider").get(f"/{VAULT}").status == 404


def test_several_people_are_invited_at_once_or_not_at_all(forge):
    surfer = forge.as_user("maintainer").get(f"/{OPEN}/-/project_members")
    surfer.press("Invite", within="invite-members", invitees=["Otto", "Devi"], access_level="Reporter")
    assert "must be at least Developer, which Devi Rao inherits from Apps" in surfer.text
    assert len([each for each in surfer.value("invitees") if each]) == 2
    assert forge.rows("members", source_type="project") == []
    surfer.press("Invite", within="invite-members", access_level="Maintainer", emails="new@studio.example")
    assert [each["access_level"] for each in forge.rows("members", source_type="project")] == [40, 40]
    newcomer = forge.do("root", "create_user", username="new", name="New", email="New@studio.example")
    assert forge.one("members", user_id=newcomer["id"])["access_level"] == 40
    assert forge.rows("invitations") == []


def test_only_owners_make_owners_and_the_last_one_stays(forge):
    with pytest.raises(ClientError, match="Only an Owner"):
        forge.do("maintainer", "add_member", source_type="project", source_id=OPEN, user_id="guest", access_level=50)
    owner = forge.as_user("owner").get("/groups/studio/-/group_members")
    assert "A group needs an Owner" in owner.press("Leave").text
    forge.do("owner", "update_member", source_type="group", source_id="studio", user_id="guest", access_level=50)
    assert "You left Studio" in owner.press("Leave").text
    assert forge.rows("members", source_id=forge.one("namespaces", path="studio")["id"], access_level=50) != []


def test_a_trace_of_another_issue_shows_only_to_those_who_may_read_it(forge):
    forge.do("owner", "create_note", project_id=VAULT, noteable_type="Issue", noteable_id=1, body=f"See {OPEN}#1")
    forge.do("owner", "link_issues", project_id=OPEN, issue_iid=1, target_project_id=VAULT, target_issue_iid=1)
    forge.do("owner", "move_issue", project_id=OPEN, issue_iid=1, to_project_id=VAULT)
    for user, knows in (("outsider", False), ("guest", True)):
        text = forge.as_user(user).get(f"/{OPEN}/-/issues/1").text
        traces = [
            f"{words} studio/apps/vault#" in text.lower() for words in ("mentioned in issue", "related to", "moved to")
        ]
        assert traces == [knows] * 3


def test_a_comment_needs_a_commit_or_snippet_that_its_author_can_read(forge):
    files = [{"file_path": "a", "content": "1"}]
    snippet = forge.do("owner", "create_snippet", project_id=OPEN, title="Keys", files=files, visibility="private")
    outsider = forge.as_user("outsider")
    for kind, key in (("Snippet", snippet["id"]), ("Commit", "f" * 40)):
        assert outsider.post(f"/{OPEN}/-/notes", noteable_type=kind, noteable_id=key, body="Hello").status == 404
    assert forge.rows("notes") == []


def test_a_fork_never_becomes_more_open_than_its_original(forge):
    fork = forge.do("reporter", "fork_project", project_id=VAULT)
    with pytest.raises(ClientError, match="fork of a private project"):
        forge.do("reporter", "update_project", project_id=fork["id"], visibility="public")


def test_following_does_not_open_a_private_profile(forge):
    forge.do("guest", "follow_user", user_id="owner")
    guest = forge.as_user("guest")
    assert "First in Vault" in guest.get("/dashboard/activity?filter=followed").text
    forge.do("owner", "update_user", private_profile=True)
    assert "No activity found" in guest.get("/dashboard/activity?filter=followed").text
