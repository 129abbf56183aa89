"""Comments, Markdown, and whom they notify."""

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mocksites import ClientError
from mocksites.sites.gitlab.markdown import task_progress, with_task
from mocksites.sites.gitlab.planning import duration, seconds_in

OPEN = "studio/apps/open.js"
ISSUE = f"/{OPEN}/-/issues/1"


def comment(forge, user, body, **more):
    return forge.do(user, "create_note", project_id=OPEN, noteable_type="Issue", noteable_id=1, body=body, **more)


def shown(forge, body, reader="outsider"):
    note = comment(forge, "owner", body)
    return forge.as_user(reader).get(ISSUE).part(f"note_{note['id']}").all("div", css="markdown")[-1]


def test_markdown_carries_no_script_form_or_page_style(forge):
    body = shown(
        forge,
        "<script>alert(1)</script><img src=x onerror=alert(1)><form action=/x><input name=a type=text></form>\n\n"
        '[a](javascript:alert(1)) <a href="javascript:alert(1)" class="btn" data-copy="x">b</a>\n'
        '<span style="position: fixed; color: red">c</span>\n\n# Content',
    )
    assert [node.tag for node in body] == ["img", "input", "p", "a", "span", "h1"]
    attributes = {(name, value) for node in body for name, value in node.attributes.items() if value}
    assert attributes == {
        ("src", "x"),
        ("type", "checkbox"),
        ("aria-label", "Task"),
        ("rel", "noopener noreferrer"),
        ("style", "color:red"),
        ("id", "user-content-content"),
    }


def test_references_become_links_only_where_the_reader_may_follow(forge):
    forge.do("owner", "create_label", project_id=OPEN, name="good first")
    forge.do("owner", "create_milestone", project_id=OPEN, title="v1.0")
    sha = forge.one("branches", project_id=1)["sha"]
    body = shown(forge, f'@guest, #1 inner#1 vault#1 #9 ~"good first" %v1.0 {sha} :tada: `@owner #1` a@guest.example')
    links = [link.attributes["href"].partition("/gitlab")[2] for link in body.all("a")]
    assert links == [
        "/guest",
        ISSUE,
        "/studio/apps/inner/-/issues/1",
        f"/{OPEN}/-/issues?label_name[]=good%20first",
        f"/{OPEN}/-/milestones/1",
        f"/{OPEN}/-/commit/{sha}",
    ]
    assert "🎉" in body.text


def test_a_thread_is_replied_to_resolved_and_edited(forge):
    surfer = forge.as_user("guest").get(ISSUE).press("Start thread", body="Why?")
    surfer.press("Add reply", body="Oh, I see").press("Resolve thread").press("Save comment", body="Why so?")
    first, reply = forge.rows("notes")
    assert (first["body"], first["discussion_id"], reply["resolved"]) == ("Why so?", reply["discussion_id"], True)
    assert "Resolved by Gus Tan" in surfer.text
    assert not forge.as_user("outsider").get(ISSUE).offers("Reopen thread")
    with pytest.raises(ClientError, match="other people's comments"):
        forge.do("developer", "delete_note", project_id=OPEN, note_id=reply["id"])


def test_a_comment_refused_meanwhile_is_handed_back(forge):
    surfer = forge.as_user("outsider").get(ISSUE)
    forge.do("owner", "update_issue", project_id=OPEN, issue_iid=1, discussion_locked=True)
    surfer.press("Comment", body="A long & careful reply")
    assert (surfer.status, surfer.part("unsaved").text) == (403, "A long & careful reply")


def test_a_reaction_toggles(forge):
    surfer = forge.as_user("guest").get(ISSUE).press("thumbsup: 0")
    assert forge.one("award_emoji")["name"] == "thumbsup"
    surfer.press("thumbsup: 1")
    assert forge.rows("award_emoji") == []


def test_quick_actions_are_obeyed_and_left_out(forge):
    forge.do("owner", "create_label", project_id=OPEN, name="good first")
    surfer = forge.as_user("reporter").get(ISSUE)
    surfer.press(
        "Comment", body='Mine\r\n/assign me @guest\r\n/label ~"good first"\r\n/due tomorrow\r\n```\r\n/close\r\n```'
    )
    issue = forge.one("issues", id=1)
    assert (len(issue["assignee_ids"]), issue["labels"], issue["due_date"]) == (2, ["good first"], "2026-03-03")
    assert (issue["state"], forge.one("notes")["body"]) == ("opened", "Mine\n```\n/close\n```")
    assert "Commands applied." in surfer.press("Comment", body="/unassign @guest\n/close").text
    assert forge.one("issues", id=1)["assignee_ids"] == [forge.id_of("reporter")]
    assert "/assign could not find nobody." in surfer.press("Comment", body="/assign @nobody").text
    assert forge.as_user("guest").get(ISSUE).press("Comment", body="/reopen").status == 403


def test_mentions_and_assignments_make_todos_and_mail_the_mailbox_owner(forge):
    note = comment(forge, "owner", "Could @developer and @guest look? Not `@reporter`.")
    forge.do("owner", "update_note", project_id=OPEN, note_id=note["id"], body="Could @developer look now?")
    forge.do("owner", "update_issue", project_id=OPEN, issue_iid=1, assignee_ids=["developer"])
    developer, guest = forge.id_of("developer"), forge.id_of("guest")
    todos = [(todo["user_id"], todo["action_name"]) for todo in forge.rows("todos")]
    assert todos == [(developer, "mentioned"), (guest, "mentioned"), (developer, "assigned")]
    bodies = sorted(forge.world.query("mail", "$.emails[*].body"))
    assert [body.partition(" issue")[0] for body in bodies] == [
        "Olga Owen assigned you to",
        "Olga Owen mentioned you on",
    ]
    assert f"https://gitlab.sites.example{ISSUE}#note_{note['id']}" in bodies[1]


def test_a_subscriber_is_mailed_other_peoples_comments(forge):
    forge.as_user("developer").get(ISSUE).press("Subscribe").press("Comment", body="My own")
    comment(forge, "guest", "Someone else's")
    (body,) = forge.world.query("mail", "$.emails[*].body")
    assert "Someone else's" in body


def test_a_participant_is_mailed_until_they_unsubscribe(forge):
    comment(forge, "guest", "Before")
    surfer = forge.as_user("developer").get(ISSUE).press("Comment", body="My own")
    comment(forge, "guest", "During")
    comment(forge, "guest", "Once, @developer")
    surfer.press("Unsubscribe")
    comment(forge, "guest", "After")
    bodies = forge.world.query("mail", "$.emails[*].body")
    assert sorted(body.split("\n\n")[1] for body in bodies) == ["During", "Once, @developer"]


def test_comments_on_a_commit_make_todos_and_mail_for_those_who_may_read_it(forge):
    vault = forge.one("projects", name="Vault")
    sha = forge.one("branches", project_id=vault["id"])["sha"]
    commit = {"project_id": vault["id"], "sha": sha}
    forge.do("owner", "comment_on_commit", **commit, body="Before")
    note = forge.do("owner", "comment_on_commit", **commit, body="Why, @developer and @guest?")
    assert forge.one("todos")["user_id"] == forge.id_of("developer")
    address = f"/studio/apps/vault/-/commit/{sha}#note_{note['id']}"
    (body,) = forge.world.query("mail", "$.emails[*].body")
    assert f"mentioned you on commit studio/apps/vault@{sha[:8]}: Initial commit" in body
    assert body.endswith(address)
    forge.world.put_state("gitlab", forge.world.state("gitlab")["data"])

    todos = forge.world.direct_url("gitlab", "/api/v4/todos?type=Commit&sudo=developer")
    (todo,) = httpx.get(todos, headers={"PRIVATE-TOKEN": forge.world.client.token}, trust_env=False).json()
    assert (todo["target"]["id"], todo["target_url"].endswith(address)) == (sha, True)
    surfer = forge.as_user("developer").get("/dashboard/todos?type=Commit")
    assert f"studio/apps/vault@{sha[:8]}" in surfer.text
    assert "Why, " in surfer.follow("Initial commit").text

    forge.do("developer", "comment_on_commit", **commit, body="Because")
    assert forge.one("todos")["state"] == "done"
    forge.do("owner", "comment_on_commit", **commit, body="Thanks")
    assert len(forge.world.query("mail", "$.emails[?search(@.body, 'commented on commit')]")) == 1


def test_a_commits_author_is_mailed_comments_on_it(forge):
    change = {"branch": "topic", "start_branch": "main", "file_path": "a", "content": "1", "commit_message": "Add a"}
    commit = forge.do("developer", "create_file", project_id=OPEN, **change)
    forge.do("owner", "comment_on_commit", project_id=OPEN, sha=commit["id"], body="Neat")
    assert forge.world.query("mail", "$.emails[*].subject") == [f"Open.js | Add a ({commit['short_id']})"]


def test_todos_are_done_by_hand_or_by_answering(forge):
    comment(forge, "owner", "@guest one")
    forge.do("owner", "update_issue", project_id="studio/apps/inner", issue_iid=1, assignee_ids=["guest"])
    surfer = forge.as_user("guest").get("/dashboard/todos?action=assigned").press("Mark all as done")
    assert surfer.get("/dashboard/todos").titles == ["First in Open.js"]
    surfer.follow("First in Open.js").press("Comment", body="Done")
    assert surfer.get("/dashboard/todos").titles == []
    surfer.get("/dashboard/todos?state=done").press("Add back")
    assert surfer.get("/dashboard/todos").titles == ["First in Inner"]
    with pytest.raises(ClientError, match="Todo Not Found"):
        forge.do("owner", "mark_todos", todo_ids=[1])


def test_an_attachment_is_served_to_the_projects_readers(forge):
    surfer = forge.as_user("guest")
    upload = surfer.session.post("/studio/apps/vault/-/uploads", files={"file": ("a [b].txt", b"notes")}).json()
    surfer.get("/studio/apps/vault/-/issues/1").press("Comment", body=upload["markdown"])
    (address,) = [link.attributes["href"] for link in surfer.page.all("a") if link.text == "a [b].txt"]
    assert surfer.session.get(address).content == b"notes"
    assert forge.as_user("outsider").session.get(address).status_code == 404


LINES = st.sampled_from(["- [ ] a", "- [x] b [ ]", "  - [ ] c", "1. [X] d", "> - [ ] e", "```", "", "[ ] f", "- g"])


@given(st.lists(LINES, max_size=10).map("\n".join), st.integers(0, 9))
def test_ticking_a_task_changes_that_box_alone(text, index):
    total = task_progress(text)[1]
    ticked, cleared = with_task(text, index, True), with_task(text, index, False)
    assert task_progress(ticked) == (task_progress(cleared)[0] + (index < total), total)
    assert sum(old != new for old, new in zip(text, ticked, strict=True)) <= 1


@given(st.integers(0, 10**8))
def test_a_duration_reads_back(seconds):
    assert seconds_in("spent", duration(seconds)) == seconds


def test_a_branch_name_stays_text_in_a_system_note(forge):
    project, odd = "studio/apps/open.js", "a`<b>x</b>"
    for branch in ("topic", odd):
        forge.do("owner", "create_branch", project_id=project, branch=branch, ref="main")
    forge.do(
        "owner", "create_merge_request", project_id=project, source_branch="topic", target_branch="main", title="T"
    )
    forge.do("owner", "update_merge_request", project_id=project, merge_request_iid=1, target_branch=odd)
    (note,) = forge.as_user("owner").get(f"/{project}/-/merge_requests/1").page.all("li", css="system-note")
    assert [each.text for each in note.all("code", "b")] == ["main", odd]


def test_a_task_is_ticked_in_a_merge_requests_description(forge):
    project, ends = "studio/apps/open.js", {"source_branch": "topic", "target_branch": "main"}
    forge.do("owner", "create_branch", project_id=project, branch="topic", ref="main")
    forge.do("owner", "create_merge_request", project_id=project, **ends, title="T", description="- [ ] A\n- [ ] B")
    assert forge.as_user("guest").get(f"/{project}/-/merge_requests/1").part("description").tag == "div"
    owner = forge.as_user("owner").get(f"/{project}/-/merge_requests/1")
    owner.session.post(owner.path, data={"task": 1, "done": 1})
    assert owner.part("description").tag == "form"
    assert forge.one("merge_requests")["description"] == "- [ ] A\n- [x] B"
