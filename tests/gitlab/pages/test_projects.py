"""Making, finding, moving and deleting projects and groups."""

import pytest

from mocksites import ClientError

OPEN = "studio/apps/open.js"


def test_a_project_from_a_template_has_its_files_and_description(forge):
    surfer = forge.as_user("developer").get("/projects/new")
    surfer.press("Create project", name="Café API", namespace_id="studio/apps", template_name="NodeJS Express")
    assert surfer.path == "/studio/apps/cafe-api"
    assert "package.json" in surfer.text
    assert "Your role: Maintainer" in surfer.text
    assert "Express" in forge.one("projects", name="Café API")["description"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"name": "Open.js"}, "Name has already been taken."),
        ({"name": "Other", "path": "OPEN.JS"}, "Path has already been taken."),
        ({"name": "Other", "path": "a/b"}, "Path can contain only"),
        ({"name": "Other", "path": "other.git"}, "Path can contain only"),
        ({"name": "日本語"}, "Path can't be blank."),
        ({"name": " "}, "Name can't be blank."),
    ],
)
def test_a_refused_project_keeps_what_was_typed(forge, typed, reason):
    surfer = forge.as_user("owner").get("/projects/new")
    surfer.press("Create project", namespace_id="studio/apps", description="\nKeep me", visibility="internal", **typed)
    assert (surfer.status, reason in surfer.text) == (400, True)
    assert [surfer.value(name) for name in ("description", "visibility")] == [["\nKeep me"], ["internal"]]


def test_nothing_is_more_open_than_its_group(forge):
    forge.do("owner", "create_group", name="Closed")
    with pytest.raises(ClientError, match="cannot be public in Closed"):
        forge.do("owner", "create_project", name="Leak", namespace_id="closed", visibility="public")
    with pytest.raises(ClientError, match="cannot be private while Apps is public"):
        forge.do("owner", "update_group", group_id="studio", visibility="private")
    assert forge.do("owner", "transfer_project", project_id=OPEN, namespace="closed")["visibility"] == "private"


def test_a_group_cannot_take_the_address_of_a_page_or_a_user(forge):
    surfer = forge.as_user("guest").get("/groups/new")
    assert "is a reserved name" in surfer.press("Create group", name="Explore").text
    assert "has already been taken" in surfer.press("Create group", name="Owner").text
    assert "Your role: Owner" in surfer.press("Create group", name="Night Shift").text
    assert surfer.path == "/night-shift"


def test_addresses_forgive_case_a_last_slash_and_the_missing_dash(forge):
    surfer = forge.as_user("guest")
    for address in ("/Studio/Apps/Open.JS/-/issues/", f"/{OPEN}/issues", f"/{OPEN}/-/issues/?state=opened"):
        assert surfer.get(address).titles == ["First in Open.js"]
    assert surfer.get(f"/{OPEN}.git").path == f"/{OPEN}"
    assert "Group ID" in surfer.get("/groups/studio/apps/").text


def test_a_new_group_path_moves_everything_below(forge):
    surfer = forge.as_user("owner").get("/groups/studio/-/edit").press("Change path", path="atelier")
    assert surfer.get("/atelier/apps/open.js/-/issues").titles == ["First in Open.js"]
    assert surfer.get(f"/{OPEN}").status == 404
    with pytest.raises(ClientError, match="into itself"):
        forge.do("owner", "transfer_group", group_id="atelier", parent_id="atelier/apps")
    assert surfer.get("/groups/atelier/apps/-/edit").press("Transfer group", parent_id="None").path == "/apps"
    assert forge.one("projects", name="Vault")["path_with_namespace"] == "apps/vault"


def test_forks_and_stars_show_in_lists(forge):
    surfer = forge.as_user("outsider").get("/studio/apps/inner").press("Star").follow("Fork").press("Fork project")
    assert (surfer.path, "Forked from Studio / Apps / Inner" in surfer.text) == ("/outsider/inner", True)
    assert "README.md" in surfer.text
    assert surfer.get("/explore?sort=stars_desc").titles[0] == "Studio / Apps / Inner"
    assert surfer.get("/users/outsider/starred").titles == ["Studio / Apps / Inner"]
    assert surfer.get("/studio/apps/inner/-/forks").titles == ["Otto Sider / Inner"]
    assert surfer.get("/studio/apps/inner/-/forks/new").press("Fork project").status == 409
    assert "cannot be public" in surfer.press("Fork project", name="Two", path="two", visibility="public").text


def test_deleting_a_fork_closes_its_merge_requests(forge):
    fork = forge.do("outsider", "fork_project", project_id=OPEN)
    forge.do("outsider", "create_branch", project_id=fork["id"], branch="idea", ref="main")
    branches = {"source_branch": "idea", "target_branch": "main", "target_project_id": fork["forked_from_id"]}
    forge.do("outsider", "create_merge_request", project_id=fork["id"], title="Idea", **branches)
    forge.do("outsider", "delete_project", project_id=fork["id"])
    assert forge.one("merge_requests")["state"] == "closed"
    assert forge.as_user("owner").get(f"/{OPEN}/-/merge_requests/1").status == 200


def test_deleting_a_group_leaves_nothing_of_it(forge):
    forge.do("owner", "create_label", group_id="studio", name="bug")
    forge.do("owner", "update_issue", project_id=OPEN, issue_iid=1, assignee_ids=["guest"], labels=["bug", "new"])
    forge.do(
        "owner", "link_issues", project_id=OPEN, issue_iid=1, target_project_id="studio/apps/vault", target_issue_iid=1
    )
    forge.do("guest", "star_project", project_id=OPEN)
    surfer = forge.as_user("owner").get("/groups/studio/-/edit")
    assert "Confirmation must be studio." in surfer.press("Delete group", confirmation="Studio!").text
    surfer.press("Delete group", confirmation="studio")
    left = {table for table, records in forge.world.state("gitlab")["data"].items() if records}
    assert left - {"counters", "session"} == {"users", "namespaces"}
    assert forge.do("owner", "create_project", name="Next")["id"] == 4


def test_each_settings_form_changes_only_its_own_fields(forge):
    surfer, start = forge.as_user("maintainer"), forge.world.seq
    surfer.get(f"/{OPEN}/edit").press("Save changes", topics="maps, tides, maps")
    surfer.press("Save visibility and features", wiki_enabled="").press("Save merge settings")
    (change,) = [each for each in forge.world.changes(since=start) if each["table"] == "projects"]
    assert {field: change["after"][field] for field in change["fields"]} == {
        "topics": ["maps", "tides"],
        "wiki_enabled": False,
    }
    assert surfer.get(f"/{OPEN}/-/wikis/home").status == 403
    assert surfer.get("/explore?topic=tides").titles == ["Studio / Apps / Open.js"]


def test_the_wiki_keeps_its_history_through_a_rename(forge):
    surfer = forge.as_user("developer").get(f"/{OPEN}/-/wikis").follow("Create your first page")
    surfer.press("Create page", content="See [setup](guides/Set-up).")
    surfer.follow("New page").press("Create page", title="guides/Set up", content="Old words")
    assert surfer.get(f"/{OPEN}/-/wikis/home").follow("setup").path == f"/{OPEN}/-/wikis/guides/Set-up"
    surfer.follow("Edit").press("Save changes", title="Install", content="New words")
    assert (surfer.path, "New words" in surfer.text) == (f"/{OPEN}/-/wikis/guides/Install", True)
    assert "Old words" in surfer.follow("Page history").follow("Version 1").text
    assert surfer.get("/search?search=new+words").titles == ["Install"]
    assert surfer.follow("Install").follow("Edit").press("Delete page").titles == ["home"]


@pytest.mark.parametrize(
    ("action", "args", "home"),
    [
        ("transfer_project", {"project_id": "studio/apps/open.js", "namespace": "owner"}, "/owner/open.js"),
        ("transfer_group", {"group_id": "studio/apps"}, "/apps/open.js"),
    ],
)
def test_a_project_that_moves_keeps_the_labels_of_the_groups_that_it_left(forge, action, args, home):
    label = forge.do("owner", "create_label", group_id="studio", name="doing", color="red")
    forge.do("owner", "update_issue", project_id="studio/apps/open.js", issue_iid=1, labels=["doing"])
    forge.do("owner", "create_board_list", project_id="studio/apps/open.js", label_id=label["id"])
    forge.do("owner", action, **args)
    forge.do("owner", "delete_group", group_id="studio")
    owner, copy = forge.as_user("owner"), forge.one("labels", name="doing", color=label["color"])
    assert owner.get(f"{home}/-/issues/1").part("detail-labels").all("a")[0].text == "doing"
    assert "First in Open.js" in owner.get(f"{home}/-/boards").part(f"list_{copy['id']}").text


def test_an_address_without_the_dash_keeps_its_filters(forge):
    surfer = forge.as_user("guest").get("/studio/apps/open.js/issues?state=closed")
    assert (surfer.path, surfer.titles) == ("/studio/apps/open.js/-/issues", [])
