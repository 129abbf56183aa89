"""Writing and finding issues, with their labels, milestones and board."""

import csv
import io

import pytest

from mocksites import ClientError

OPEN = "studio/apps/open.js"
ISSUES = f"/{OPEN}/-/issues"


@pytest.fixture
def tracker(forge):
    milestone = forge.do("owner", "create_milestone", group_id="studio", title="Spring 26")
    for name in ("bug", "🔥 urgent"):
        forge.do("owner", "create_label", project_id=OPEN, name=name)
    for author, title, fields in [
        (
            "guest",
            "Apple crash",
            {"labels": ["bug", "🔥 urgent"], "assignee_ids": ["developer"], "due_date": "2026-05-01"},
        ),
        ("reporter", "Cherry docs", {"labels": ["docs"], "milestone_id": milestone["id"], "due_date": "2026-04-01"}),
        ("guest", "Banana crash", {"labels": ["bug"], "description": "After an apple update"}),
    ]:
        forge.world.advance("1h")
        forge.do(author, "create_issue", project_id=OPEN, title=title, **fields)
    forge.world.advance("1h")
    forge.do("owner", "update_issue", project_id=OPEN, issue_iid=1, state_event="close")
    return forge


def test_filters_and_sorts_follow_the_address(tracker):
    surfer = tracker.as_user("guest")
    expected = {
        "": "BCA",
        "state=closed": "F",
        "state=all&label_name[]=None": "F",
        "label_name[]=bug&label_name[]=🔥 urgent": "A",
        "or[label_name][]=docs&or[label_name][]=🔥 urgent": "CA",
        "not[label_name][]=bug": "C",
        "author_username=guest&assignee_id=None": "B",
        "assignee_username[]=developer": "A",
        "assignee_username=nobody": "",
        "milestone_title=Spring 26": "C",
        "search=APPLE crash": "BA",
        'search="apple crash"': "A",
        "search=%233": "C",
        "sort=created_asc": "ACB",
        "sort=due_date": "CAB",
        "sort=title_asc": "ABC",
        "state=all&sort=updated_desc": "FBCA",
        "state=nonsense&sort=nonsense&page=99": "BCA",
    }
    found = {query: "".join(title[0] for title in surfer.get(f"{ISSUES}?{query}").titles) for query in expected}
    assert found == expected
    assert surfer.get("/dashboard/issues?author_username=owner").titles == ["First in Vault", "First in Inner"]


def test_a_long_list_is_paged_and_keeps_its_filter(forge):
    for number in range(21):
        forge.do("guest", "create_issue", project_id=OPEN, title=f"Copy {number}")
    surfer = forge.as_user("guest").get(f"{ISSUES}?search=copy")
    assert len(surfer.titles) == 20
    assert surfer.follow("Next").titles == ["Copy 0"]


def test_a_new_issue_lands_on_its_page(tracker):
    surfer = tracker.as_user("reporter").get(f"{ISSUES}/new")
    fields = {"assignee_ids": ["Otto", "Rene"], "labels": ["docs"], "milestone_id": "Spring", "description": "Words"}
    surfer.press("Create issue", title="<i>New</i>", due_date="soon", **fields)
    assert "Due date is not a date" in surfer.text
    surfer.press("Create issue", due_date="2026-12-31")
    assert (surfer.path, surfer.page.all("h1")[0].text) == (f"{ISSUES}/5", "<i>New</i>")
    issue = tracker.one("issues", iid=5)
    assert set(issue["assignee_ids"]) == {tracker.id_of("outsider"), tracker.id_of("reporter")}
    assert [issue[field] for field in ("labels", "milestone_id", "description")] == [["docs"], 1, "Words"]


def test_only_those_who_can_see_the_project_are_assigned(forge):
    with pytest.raises(ClientError, match="Otto Sider does not"):
        forge.do("owner", "update_issue", project_id="studio/apps/vault", issue_iid=1, assignee_ids=["outsider"])


def test_the_sidebar_changes_one_thing_and_says_so(tracker):
    surfer = tracker.as_user("reporter").get(f"{ISSUES}/2")
    surfer.press("Apply", within="edit-assignee_ids", assignee_ids=[]).press("assign yourself")
    surfer.press("Apply", within="edit-labels", labels=["docs"]).press("Remove due date")
    surfer.press("Apply", within="edit-time", estimate="1d 2h", spent="90m")
    issue = tracker.one("issues", title="Apple crash")
    assert (issue["assignee_ids"], issue["labels"], issue["due_date"]) == ([tracker.id_of("reporter")], ["docs"], None)
    for words in ("unassigned @developer", "assigned to @reporter", "removed 🔥 urgent label", "Spent 1h 30m of 1d 2h"):
        assert words in surfer.text


def test_an_author_edits_and_closes_but_does_not_triage(tracker):
    surfer = tracker.as_user("guest").get(f"{ISSUES}/2").follow("Edit").press("Save changes", title="Apple *crash*")
    surfer.press("Close issue", within="new-comment", body="Fixed by itself")
    assert "changed title from Apple crash to Apple *crash*" in surfer.text
    issue = tracker.one("issues", title="Apple *crash*")
    assert (issue["state"], issue["labels"], tracker.one("notes")["body"]) == (
        "closed",
        ["bug", "🔥 urgent"],
        "Fixed by itself",
    )
    with pytest.raises(ClientError, match="Reporter role"):
        tracker.do("guest", "update_issue", project_id=OPEN, issue_iid=2, labels=[])


def test_a_number_is_never_given_twice(forge):
    forge.do("owner", "delete_issue", project_id=OPEN, issue_iid=1)
    assert forge.do("owner", "create_issue", project_id=OPEN, title="Next")["iid"] == 2


def test_bulk_edit_touches_only_the_ticked_issues(tracker):
    tracker.as_user("reporter").post(f"{ISSUES}/bulk_update", issue_iids=[2, 3], remove_labels="bug", milestone_id="")
    assert [each["labels"] for each in tracker.rows("issues", project_id=1)] == [[], ["🔥 urgent"], ["docs"], ["bug"]]
    assert tracker.one("issues", title="Cherry docs")["milestone_id"] == 1


def test_a_moved_issue_takes_its_comments_along(forge):
    forge.do("guest", "create_note", project_id=OPEN, noteable_type="Issue", noteable_id=1, body="Wrong place")
    surfer = forge.as_user("reporter").get(f"{ISSUES}/1").press("Move", to_project_id="studio/apps/inner")
    assert (surfer.path, "Wrong place" in surfer.text) == ("/studio/apps/inner/-/issues/2", True)
    assert "Closed (moved)" in surfer.get(f"{ISSUES}/1").text


def test_a_link_reads_rightly_from_both_ends(tracker):
    surfer = tracker.as_user("reporter").get(f"{ISSUES}/2")
    assert "must be the number or address" in surfer.press("Add link", issue="#99").text
    assert surfer.press("Comment", body="Which one?").path == f"{ISSUES}/2"
    surfer.press("Add link", issue=f"https://gitlab.example{ISSUES}/3", link_type="is blocked by")
    assert "Is blocked byCherry docs" in surfer.part("links").text
    assert "BlocksApple crash" in surfer.follow("Cherry docs").part("links").text
    surfer.press("Remove link to #2")
    assert tracker.rows("issue_links") == []


def test_renaming_or_deleting_a_label_reaches_its_issues(tracker):
    surfer = tracker.as_user("reporter").get(f"/{OPEN}/-/labels").follow("Edit bug")
    assert "Name has already been taken" in surfer.press("Save changes", name="docs").text
    assert "valid color" in surfer.press("Save changes", name="defect", color="red; x: y").text
    surfer.press("Save changes", color="#f00").press("Delete 🔥 urgent")
    assert tracker.one("issues", title="Apple crash")["labels"] == ["defect"]


def test_a_milestone_is_made_followed_and_deleted(forge):
    surfer = forge.as_user("reporter").get(f"/{OPEN}/-/milestones/new")
    surfer.press("Create milestone", title="Launch", start_date="2026-04-02", due_date="2026-04-01")
    assert "must not be before the start date" in surfer.text
    surfer.press("Create milestone", due_date="2026-04-30")
    assert (surfer.path, "Apr 2, 2026 – Apr 30, 2026" in surfer.text) == (f"/{OPEN}/-/milestones/1", True)
    surfer.follow("New issue in this milestone").press("Create issue", title="Pack")
    surfer.press("Close issue").follow("Launch")
    assert "100% complete" in surfer.text
    surfer.press("Delete")
    assert forge.one("issues", title="Pack")["milestone_id"] is None


def test_moving_a_card_trades_labels(tracker):
    surfer = tracker.as_user("reporter").get(f"/{OPEN}/-/boards")
    surfer.press("Add to board", label_id="bug").press("Add to board", label_id="docs")
    bug, docs = (tracker.one("labels", name=name)["id"] for name in ("bug", "docs"))
    card = {"project_id": 1, "iid": 2}
    surfer.post(f"/{OPEN}/-/boards/move", **card, to=docs, **{"from": bug})
    assert [each.text for each in surfer.part(f"list_{docs}").all(css="row-title")] == ["Cherry docs", "Apple crash"]
    surfer.post(f"/{OPEN}/-/boards/move", **card, to="closed", **{"from": docs})
    issue = tracker.one("issues", title="Apple crash")
    assert (issue["state"], issue["labels"]) == ("closed", ["🔥 urgent"])


def test_the_export_follows_the_filter_and_holds_no_formula(tracker):
    tracker.do("guest", "create_issue", project_id=OPEN, title="=1+1", labels=["docs"])
    exported = tracker.as_user("guest").session.get(f"{ISSUES}/export_csv?label_name[]=docs")
    assert [row["Title"] for row in csv.DictReader(io.StringIO(exported.text))] == ["'=1+1", "Cherry docs"]
