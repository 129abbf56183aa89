"""Merge requests follow their branches, are blocked for the right reasons, and merge as git would."""

import re

import pytest

from mocksites import ClientError
from tests.gitlab.workshop import DEVELOPED, FORK, MAINTAINED, PUBLIC, Project, clone

POEM = "".join(f"line {number}\n" for number in range(1, 21))
TEAMMATE = "sofia.marquez"


def reword(number, word="verse", text=POEM):
    return text.replace(f"line {number}\n", f"{word} {number}\n")


@pytest.fixture
def project(client):
    project = Project(client.create({"clock": {"mode": "manual"}}), MAINTAINED)
    project.commit(project.default, {"poem.txt": POEM})
    return project


@pytest.fixture
def site(http, project):
    return http(project.world, "gitlab")


def address(request, rest=""):
    return f"/{MAINTAINED}/-/merge_requests/{request['iid']}{rest}"


def merge(project, request, **options):
    return project.act("merge_merge_request", merge_request_iid=request["iid"], **options)


@pytest.mark.parametrize(
    ("method", "squash", "shape"),
    [("merge", False, [2, 1, 1]), ("merge", True, [2, 1]), ("rebase_merge", False, [2, 1, 1]), ("ff", False, [1, 1])],
)
def test_each_merge_method_gives_the_tree_that_git_does(project, tmp_path, method, squash, shape):
    project.act("update_project", merge_method=method)
    request = project.propose("topic", {"poem.txt": reword(2)})
    project.commit("topic", {"poem.txt": None, "ode.txt": reword(2)})
    target = project.commit(project.default, {"poem.txt": reword(18)}, user=TEAMMATE)["id"]
    git = clone(project, tmp_path)
    expected = git("merge-tree", "--write-tree", "HEAD", "origin/topic")
    if method != "merge":
        with pytest.raises(ClientError, match="must be rebased"):
            merge(project, request)
        project.act("rebase_merge_request", merge_request_iid=request["iid"])

    assert merge(project, request, squash=squash, should_remove_source_branch=True)["state"] == "merged"
    git("pull", "-q", "--ff-only")
    git("fsck", "--strict")
    assert git("rev-parse", "HEAD^{tree}") == expected
    assert [len(line.split()) for line in git("log", "--topo-order", "--format=%P", f"{target}..").split("\n")] == shape
    assert project.head("topic") is None


def test_closing_keywords_close_issues_on_merging_into_the_default_branch(project):
    named, listed, quoted, mentioned, committed = (project.act("create_issue", title=str(n))["iid"] for n in range(5))
    text = f"Fixes #{named} and #{listed}. Write `closes #{quoted}` for that. See #{mentioned}."
    request = project.propose("topic", {"a": "1"}, description=text)
    project.commit("topic", {"a": "2"}, f"Resolve #{committed}")
    project.act("create_branch", branch="side", ref=project.default)
    merge(project, project.act("create_merge_request", source_branch="topic", target_branch="side", title=text))
    ours = {named, listed, quoted, mentioned, committed}
    assert not ours & {issue["iid"] for issue in project.rows("issues", state="closed")}
    merge(project, request)
    assert ours & {issue["iid"] for issue in project.rows("issues", state="closed")} == {named, listed, committed}


def test_each_blocker_holds_until_it_is_dealt_with(project, site):
    project.act("update_project", approvals_before_merge=1, only_allow_merge_if_all_discussions_are_resolved=True)
    request = project.propose("topic", {"poem.txt": reword(2)}, title="Draft: Reword")
    iid = {"merge_request_iid": request["iid"]}
    note = project.act("comment_on_line", TEAMMATE, path="poem.txt", new_line=2, body="Why?", **iid)
    project.act("review_merge_request", "ytanaka", state="requested_changes", body="Not yet", **iid)
    with pytest.raises(ClientError, match="your own"):
        project.act("approve_merge_request", **iid)
    thread = {"noteable_type": "MergeRequest", "noteable_id": request["iid"], "discussion_id": note["discussion_id"]}
    for reason, remedy in [
        ("must not be a draft", lambda: site.post(address(request), data={"draft": ""})),
        ("required approvals", lambda: project.act("approve_merge_request", TEAMMATE, **iid)),
        ("requested changes.", lambda: project.act("approve_merge_request", "ytanaka", **iid)),
        ("Unresolved threads", lambda: project.act("resolve_discussion", **thread)),
    ]:
        refused = site.post(address(request, "/merge"))
        assert (refused.status_code, reason in refused.text) == (405, True)
        remedy()
    assert site.post(address(request, "/merge"), data={"sha": "0" * 40}).status_code == 409
    assert "Merged by" in site.post(address(request, "/merge"), data={"sha": request["sha"]}).text
    assert project.request(request["iid"])["title"] == "Reword"
    mails = project.world.query("mail", "$.emails[?search(@.subject, 'Reword')].body")
    assert ["requested changes to merge request" in body for body in mails if "Not yet" in body] == [True]


def test_a_developer_cannot_merge_into_a_protected_branch(project):
    billing = Project(project.world, DEVELOPED)
    request = billing.propose("topic", {"a": "1"})
    with pytest.raises(ClientError, match="not allowed to merge"):
        merge(billing, request)
    billing.act("update_protected_branch", "dchen", name=billing.default, merge_access_level=30)
    assert merge(billing, request)["merge_commit_sha"] == billing.head()


def test_a_teammates_push_causes_a_conflict_that_the_page_resolves(project, site):
    request = project.propose("topic", {"poem.txt": reword(2, text=reword(10, text=reword(19)))})
    assert "Ready to merge" in site.get(address(request)).text
    target = project.commit(project.default, {"poem.txt": reword(2, "row", reword(10, "row"))}, user=TEAMMATE)["id"]
    assert "Merge conflicts must be resolved" in site.get(address(request)).text
    with pytest.raises(ClientError, match="conflicts in poem"):
        project.act("rebase_merge_request", merge_request_iid=request["iid"])

    first, second = dict.fromkeys(re.findall(r'name="(side:[^"]+)"', site.get(address(request, "/conflicts")).text))
    heads = {"sha": request["sha"], "target_sha": target}

    def resolve(**fields):
        return site.post(address(request, "/conflicts"), data=heads | fields)

    assert "Choose a side for every conflict" in resolve(**{first: "ours"}).text
    unfinished = resolve(**{"mode:poem.txt": "edit", "content:poem.txt": "mine\r\n>>>>>>> main\r\n"})
    assert "Conflict markers remain" in unfinished.text and "\nmine\r\n" in unfinished.text
    assert resolve(target_sha=request["sha"], **{first: "ours", second: "theirs"}).status_code == 409
    assert "Ready to merge" in resolve(**{first: "ours", second: "theirs"}).text
    merge(project, request)
    assert project.read("poem.txt") == reword(2, text=reword(10, "row", reword(19)))


def test_a_line_comment_follows_its_line_until_that_changes(project, site):
    request = project.propose("topic", {"poem.txt": reword(10)})

    def line_above_the_thread():
        before, found, _ = site.get(address(request, "/diffs")).text.partition('<tr class="talk"')
        return found and re.findall(r'name="line" value="([^"]+)"', before)[-1]

    site.post(address(request, "/diffs"), data={"line": "new:10:poem.txt", "body": "Why verse?"})
    assert line_above_the_thread() == "new:10:poem.txt"
    project.commit("topic", {"poem.txt": "Title\n\n" + reword(10)})
    assert line_above_the_thread() == "new:12:poem.txt"
    project.commit("topic", {"poem.txt": reword(10, "row")})
    assert not line_above_the_thread()
    overview = site.get(address(request)).text
    assert "Outdated" in overview and "verse 10" in overview and "Why verse?" in overview

    missed = site.post(address(request, "/diffs"), data={"_form": "line", "line": "new:99:poem.txt", "body": "Kept"})
    assert (missed.status_code, "no new line 99" in missed.text, "\nKept</textarea>" in missed.text) == (
        400,
        True,
        True,
    )


def test_merge_requests_follow_what_happens_to_their_branches(project, tmp_path):
    lower, dropped, by_hand = (project.propose(name, {name: "1"}) for name in ("lower", "dropped", "by-hand"))
    project.act("create_branch", branch="upper", ref="lower")
    upper = project.propose("upper", {"upper": "1"}, target_branch="lower")
    with pytest.raises(ClientError, match="Another open merge request"):
        project.act("create_merge_request", source_branch="lower", target_branch=project.default, title="Again")

    merge(project, lower, should_remove_source_branch=True)
    assert project.request(upper["iid"])["target_branch"] == project.default
    project.act("delete_branch", branch="dropped")
    assert project.request(dropped["iid"])["state"] == "closed"
    with pytest.raises(ClientError, match="does not exist"):
        project.act("update_merge_request", merge_request_iid=dropped["iid"], state_event="reopen")
    git = clone(project, tmp_path)
    git("merge", "-q", "--no-edit", "origin/by-hand")
    git("push")
    assert project.request(by_hand["iid"])["state"] == "merged"


def test_a_fork_proposes_to_its_original_and_shares_only_that_branch(project, site):
    fork, original = Project(project.world, FORK), Project(project.world, PUBLIC)
    unshared = fork.commit("unshared", {"notes": "mine"})["id"]
    fork.commit("topic", {"NEWS": "Soon\n"})
    form = f"/{FORK}/-/merge_requests/new?merge_request[source_branch]=topic"
    page = site.post(form, data={"title": "Add news", "allow_collaboration": "1", "remove_source_branch": "1"})
    (request,) = original.rows("merge_requests", title="Add news")
    assert page.url.path.endswith(f"/{PUBLIC}/-/merge_requests/{request['iid']}")
    assert "You cannot merge" in page.text
    assert site.get(f"/{PUBLIC}/-/commit/{unshared}").status_code == 404

    fork.commit("topic", {"NEWS": "Now\n"}, user="jonas_w")
    with pytest.raises(ClientError, match="not allowed to push"):
        fork.commit("unshared", {"NEWS": "Now\n"}, user="jonas_w")
    merge(original, request, user="ingrid")
    assert (original.read("NEWS"), fork.head("topic")) == ("Now\n", None)


def test_a_merge_request_outlives_its_fork(project, site):
    original = Project(project.world, PUBLIC)
    (request,) = original.rows("merge_requests", source_branch="exact-feet")
    Project(project.world, FORK).act("delete_project")
    assert original.request(request["iid"])["state"] == "closed"
    assert "3.28084" in site.get(f"/{PUBLIC}/-/merge_requests/{request['iid']}/diffs").text
