"""Parts of pages are remembered. Each test opens a page, changes one thing that it reads, and opens it again."""

OPEN, VAULT = "studio/apps/open.js", "studio/apps/vault"
ISSUES = f"/{OPEN}/-/issues"


def counts(surfer):
    (bar,) = surfer.page.all(css="top-bar")
    return [each.text for each in bar.all(css="count")]


def test_a_row_and_the_top_bar_follow_other_tables(forge):
    surfer = forge.as_user("developer")
    assert counts(surfer.get(ISSUES)) == ["0", "0", "0", "0", "0"]
    forge.do("owner", "update_issue", project_id=OPEN, issue_iid=1, assignee_ids=["developer"], labels=["bug"])
    assert counts(surfer.get(ISSUES)) == ["1", "0", "0", "0", "1"]
    label = forge.one("labels", name="bug")
    forge.do("owner", "update_label", project_id=OPEN, label_id=label["id"], description="Broken")
    assert surfer.get(ISSUES).page.all(css="label", title="Broken")


def test_a_row_counts_only_the_comments_that_its_reader_may_see(forge):
    note = {"noteable_type": "Issue", "noteable_id": 1, "body": "Psst", "internal": True}
    forge.do("owner", "create_note", project_id=OPEN, **note)
    for user, count in (("owner", 1), ("guest", 0), (None, 0), ("reporter", 1)):
        assert forge.as_user(user).get(ISSUES).page.all(title="Comments")[0].text == f"{count} comments"


def test_a_day_that_passes_with_no_write_ends_a_membership_and_makes_an_issue_overdue(forge):
    place = {"source_type": "project", "source_id": VAULT}
    forge.do("owner", "add_member", **place, user_id="outsider", access_level=20, expires_at="2026-03-04")
    forge.do("owner", "update_issue", project_id=OPEN, issue_iid=1, due_date="2026-03-03")
    surfer = forge.as_user("outsider")
    assert "Vault" in surfer.get("/explore").text
    assert "overdue" not in surfer.get(ISSUES).text
    forge.world.advance(3 * 86_400)
    assert "Vault" not in surfer.get("/explore").text
    assert "(overdue)" in surfer.get(ISSUES).text
    assert "created 3 days ago" in surfer.text


def test_the_same_markdown_links_only_to_what_its_reader_may_see(forge):
    forge.do("owner", "update_issue", project_id=OPEN, issue_iid=1, description=f"See {VAULT}#1")

    def links(user):
        return [each.text for each in forge.as_user(user).get(f"{ISSUES}/1").part("description").all("a")]

    assert links("guest") == [f"{VAULT}#1"]
    assert links("outsider") == []
    forge.do("owner", "update_issue", project_id=VAULT, issue_iid=1, state_event="close")
    assert links("guest") == [f"{VAULT}#1 (closed)"]
