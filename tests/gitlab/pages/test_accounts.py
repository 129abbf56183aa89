"""Signing in, profiles, following and tokens."""

from xml.etree import ElementTree

import pytest

from mocksites import ClientError
from tests.gitlab.pages.conftest import PASSWORD

PICTURE = b"GIF89a\x01\x00\x01\x00\x00\x00\x00;"


def credentials(login, password=PASSWORD):
    return {"user[login]": login, "user[password]": password}


def test_signing_in_returns_to_the_page_that_asked(forge):
    surfer = forge.as_user(None).get("/dashboard/issues?assignee_username=guest")
    surfer.press("Sign in", **credentials("guest", "wrong"))
    assert "Invalid login or password." in surfer.text
    assert surfer.value("user[login]") == ["guest"]
    surfer.press("Sign in", **credentials("Guest@studio.example"))
    assert (surfer.path, surfer.response.url.query) == ("/dashboard/issues", b"assignee_username=guest")
    assert surfer.press("Sign out").get("/").path == "/users/sign_in"


def test_signing_in_never_leads_off_the_site(forge):
    surfer = forge.as_user(None).get("/users/sign_in?redirect_to=//elsewhere.example")
    assert surfer.press("Sign in", **credentials("guest")).path == "/"


def test_a_blocked_user_is_signed_out_and_kept_out(forge):
    surfer = forge.as_user("guest")
    forge.do("root", "set_user_state", user_id="guest", state="blocked")
    assert "has been blocked" in surfer.get("/").press("Sign in", **credentials("guest")).text


def test_the_profile_shows_status_website_and_picture(forge):
    surfer = forge.as_user("guest").get("/-/profile")
    surfer.press("Update profile settings", website_url="javascript:alert(1)", message="Out <b>cruising</b>")
    assert "Website URL is not a valid URL." in surfer.text
    assert surfer.value("message") == ["Out <b>cruising</b>"]
    surfer.press("Update profile settings", website_url="gus.example", files={"avatar": ("me.gif", PICTURE)})
    assert "Out <b>cruising</b>" in surfer.get("/guest").text
    assert surfer.page.all("a", href="https://gus.example")
    assert surfer.session.get(surfer.page.all("img", css="avatar")[0].attributes["src"]).content == PICTURE
    surfer.get("/-/profile").press("Clear status")
    assert forge.one("users", username="guest")["status"] is None


def test_saving_an_untouched_profile_changes_nothing(forge):
    surfer, start = forge.as_user("guest"), forge.world.seq
    surfer.get("/-/profile").press("Update profile settings")
    assert forge.world.changes(since=start) == []


def test_nobody_makes_themselves_an_administrator(forge):
    for args in ({"admin": True}, {"user_id": "owner", "name": "Mine"}, {"password": "no-old-password"}):
        with pytest.raises(ClientError, match="Only an administrator"):
            forge.do("guest", "update_user", **args)


def test_following_shows_on_both_profiles(forge):
    surfer = forge.as_user("guest").get("/owner").press("Follow")
    assert "1 follower" in surfer.text
    assert "@owner" in surfer.get("/users/guest/following").text
    assert "0 followers" in surfer.get("/owner").press("Unfollow").text


def test_a_token_is_shown_once_and_works_until_revoked(forge):
    surfer = forge.as_user("guest").get("/-/profile/personal_access_tokens")
    assert "Scopes can't be blank" in surfer.press("Create personal access token", name="laptop").text
    secret = surfer.press("Create personal access token", scopes=["api"]).part("new-token").attributes["value"]
    assert secret not in surfer.get("/-/profile/personal_access_tokens").response.text
    assert secret not in str(forge.world.state("gitlab")["data"])
    assert surfer.session.get("/api/v4/user", headers={"Private-Token": secret}).json()["username"] == "guest"
    surfer.press("Revoke laptop")
    assert surfer.session.get("/api/v4/user", headers={"Private-Token": secret}).status_code == 401


def test_changing_the_password_needs_the_old_one(forge):
    surfer, new = forge.as_user("guest").get("/-/profile/password/edit"), "another-password"
    twice = {"password": new, "password_confirmation": new}
    assert "Current password is incorrect" in surfer.press("Save password", current_password="no", **twice).text
    surfer.press("Save password", current_password=PASSWORD, **twice).press("Sign out")
    assert surfer.press("Sign in", **credentials("guest")).status == 401
    assert surfer.press("Sign in", **credentials("guest", new)).path == "/"


def test_the_feed_token_opens_the_feed_until_it_is_reset(forge):
    surfer = forge.as_user("guest").get("/-/profile/personal_access_tokens")
    address = f"/dashboard/projects.atom?feed_token={surfer.part('feed-token').attributes['value']}"
    feed = ElementTree.fromstring(surfer.session.get(address).content)
    assert feed.find("{*}entry/{*}title").text == "Olga Owen opened First in Vault at Studio / Apps / Vault"
    surfer.press("Reset feed token")
    assert surfer.session.get(address).status_code == 401


def test_what_a_deleted_user_wrote_stays_as_a_ghosts(forge):
    project = {"project_id": "studio/apps/open.js"}
    forge.do("reporter", "create_issue", **project, title="Left behind", assignee_ids=["reporter", "guest"])
    forge.do("reporter", "create_project", name="Mine")
    forge.do("root", "delete_user", user_id="reporter")
    assert "by Ghost User" in forge.as_user("guest").get("/studio/apps/open.js/-/issues/2").text
    assert forge.one("issues", title="Left behind")["assignee_ids"] == [forge.id_of("guest")]
    assert forge.rows("projects", name="Mine") == []
    with pytest.raises(ClientError, match="sole-owner"):
        forge.do("root", "delete_user", user_id="owner")
