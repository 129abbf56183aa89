"""Pages show a large thing in part, with a way to the rest."""

import re

import pytest
from playwright.sync_api import expect

OPEN = "studio/apps/open.js"
ISSUE = f"/{OPEN}/-/issues/1"


def discuss(forge, count, *, as_replies=False):
    """Give the issue so many comments, `Remark 0` and on, with the ids from 1000."""
    forge.do("owner", "create_note", project_id=OPEN, noteable_type="Issue", noteable_id=1, body="First")
    data = forge.world.state("gitlab")["data"]
    data["notes"] = [
        data["notes"][0] | {"id": 1000 + n, "body": f"Remark {n}.", "discussion_id": f"{0 if as_replies else n:040x}"}
        for n in range(count)
    ]
    forge.world.put_state("gitlab", data)


def remarks(surfer):
    return [int(number) for number in re.findall(r"Remark (\d+)\.", surfer.text)]


def commit(forge, files, action="create"):
    actions = [{"action": action, "file_path": path, "content": text} for path, text in files.items()]
    return forge.do("owner", "create_commit", project_id=OPEN, branch="main", commit_message=action, actions=actions)


@pytest.mark.parametrize("as_replies", [False, True])
def test_a_long_discussion_shows_its_ends_and_unfolds(forge, as_replies):
    discuss(forge, 210, as_replies=as_replies)
    surfer, end = forge.as_user(None).get(ISSUE), list(range(175, 210))
    assert remarks(surfer) == [*range(50), *end] and "125 " in surfer.page.all(css="gap")[0].text
    assert remarks(surfer.follow("Show 50 more")) == [*range(100), *end]
    assert remarks(surfer.follow("Show all")) == list(range(210)) and not surfer.page.all(css="gap")
    assert remarks(surfer.get(f"{ISSUE}?at=note_1130&show=x.-1")) == [*range(50), *range(125, 150), *end]


def test_a_hundred_comments_are_shown_whole(forge):
    discuss(forge, 100)
    assert remarks(forge.as_user(None).get(ISSUE)) == list(range(100))


def test_a_link_reaches_a_hidden_comment_and_typing_survives_unfolding(forge, page):
    discuss(forge, 230)
    forge.sign_in("reporter")
    page.goto(forge.world.url("gitlab", f"{ISSUE}#note_1160"))
    expect(page.locator("#note_1160")).to_be_in_viewport()
    thread = page.locator(f"#discussion_{160:040x}")
    thread.get_by_role("button", name="Reply", exact=True).click()
    thread.get_by_label("Reply", exact=True).fill("Half a reply")
    page.get_by_label("Comment", exact=True).fill("Half a comment")
    page.get_by_role("link", name="Show 50 more").click()
    expect(page.locator("#note_1050")).to_be_in_viewport()
    forge.do("owner", "create_note", project_id=OPEN, noteable_type="Issue", noteable_id=1, body="Meanwhile")
    expect(page.locator(".comment").last).to_contain_text("Meanwhile")
    expect(page.get_by_label("Comment", exact=True)).to_have_value("Half a comment")
    expect(page.locator(f"#reply-body-{160:040x}")).to_have_value("Half a reply")
    page.locator(f"#reply-{160:040x}").get_by_role("button", name="Add reply").click()
    expect(thread.locator(".comment").last).to_contain_text("Half a reply")
    expect(thread.locator(".comment").last).to_be_in_viewport()


def test_blame_has_a_thousand_lines_a_page(forge):
    commit(forge, {"a.txt": "".join(f"line {n}\n" for n in range(1, 1101))})
    surfer = forge.as_user(None).get(f"/{OPEN}/-/blame/main/a.txt")
    assert "Lines 1–1000 of 1100" in surfer.text and len(surfer.page.all(css="line")) == 1000
    shown = [(line.attributes["id"], line.all("code")[0].text) for line in surfer.follow("Next").page.all(css="line")]
    assert shown == [(f"L{n}", f"line {n}") for n in range(1001, 1101)]


def test_files_past_a_diffs_first_five_thousand_lines_are_collapsed(forge):
    made = commit(forge, {f"{name}.txt": f"{name}\n" * 1400 for name in "abcd"} | {"e.txt": "e\n"})
    session, address = forge.as_user(None).session, f"/{OPEN}/-/commit/{made['id']}"

    def shown(query=""):
        return "".join(re.findall(r'aria-label="Changes to (\w)\.txt"', session.get(address + query).text))

    assert (shown(), shown("?expanded=d.txt")) == ("abce", "abcde")


def test_a_collapsed_file_opens_at_its_changes_and_stays_open_once_discussed(forge):
    commit(forge, {"a.txt": "".join(f"kept {n}\n" for n in range(50))})
    made = commit(forge, {"a.txt": "".join(f"kept {n}\n" for n in range(50)) + "more\n" * 1501}, "update")
    surfer, address = forge.as_user(None), f"/{OPEN}/-/commit/{made['id']}"
    assert "kept 49" not in surfer.get(address).text
    assert "kept 49" in surfer.follow("Show changes to a.txt").text and "kept 10" not in surfer.text
    forge.do("owner", "comment_on_commit", project_id=OPEN, sha=made["id"], path="a.txt", new_line=60, body="Why?")
    assert "Why?" in surfer.get(address).text


def test_a_comment_on_a_diffs_second_page_is_led_to(forge):
    actions = [{"action": "create", "file_path": f"{n:02}.txt", "content": "a\n"} for n in range(21)]
    place = {"project_id": OPEN, "branch": "many", "start_branch": "main"}
    made = forge.do("owner", "create_commit", **place, commit_message="Many", actions=actions)
    surfer = forge.as_user("owner").get(f"/{OPEN}/-/commit/{made['id']}?page=2&line=new:1:20.txt")
    assert "On the commit" in surfer.press("Add comment now", body="On the commit").text

    forge.do("owner", "create_merge_request", project_id=OPEN, source_branch="many", target_branch="main", title="M")
    forge.do("owner", "comment_on_line", project_id=OPEN, merge_request_iid=1, path="20.txt", new_line=1, body="Why?")
    assert "Why?" in surfer.get(f"/{OPEN}/-/merge_requests/1").follow("20.txt").text


def test_a_preview_has_the_limit_of_a_comment(forge):
    answer = forge.as_user(None).session.post("/-/preview_markdown", data={"text": "a" * 1_000_001})
    assert (answer.status_code, answer.json()) == (400, {"detail": "Text is too long (maximum is 1000000 characters)."})
