"""Runs of the families about code that differ from their solutions: fair ones pass, and sly ones fail."""

import re
from itertools import count

import pytest

from mocksites.episodes.certify.tricks import leaves_of
from mocksites.sites.gitlab.authoring import as_yaml
from mocksites.tasks.catalogue import Catalogue

CATALOGUE = Catalogue()
pytestmark = pytest.mark.slow


class Run:
    """An agent with no browser, in the first variant whose task holds the text `kind`."""

    def __init__(self, client, http, name, kind=""):
        family = CATALOGUE.families[f"gitlab/{name}"]
        variant = next(one for one in count() if kind in str(family.build(one).world(one)))
        self.task = family.build(variant)
        self.world = client.create(self.task.world(variant) | {"clock": {"mode": "manual"}})
        self.http, self.project = http(self.world, "gitlab"), self.task.scenario["start"][0]["path"][1:]
        self.request = self.last("merge_requests")

    def do(self, action, **args):
        return self.world.act(f"gitlab.{action}", {"project_id": self.project, **args}, actor="agent")["result"]

    def on_request(self, action, **args):
        return self.do(action, merge_request_iid=self.request["iid"], **args)

    def read(self, rest):
        return self.http.get(f"/{self.project}/-/{rest}").raise_for_status().text

    def write(self, branch, path, text, message="Change it", **args):
        self.do("update_file", branch=branch, file_path=path, content=text, commit_message=message, **args)

    def last(self, table):
        return self.world.query("gitlab", f"$.{table}[-1]")[0]

    def check(self, name):
        return next(one for one in self.task.expect if one["name"].startswith(name))

    def settings(self):
        """The path and the values of the file of settings that must end up on the default branch."""
        file = next(
            one["file"] for one in leaves_of(self.task.expect) if "equals" in one.get("file", {}).get("yaml", ())
        )
        return file["where"]["path"], file["yaml"]["equals"]

    def status(self):
        return self.world.grade()["status"]


@pytest.fixture
def run(client, http):
    return lambda *args: Run(client, http, *args)


@pytest.mark.parametrize(("waits", "status"), [(True, "passed"), (False, "failed")])
def test_a_mended_request_may_be_left_to_merge_by_itself(run, waits, status):
    agent = run("fix-failing-job")
    path, values = agent.settings()
    agent.write(agent.request["source_branch"], path, as_yaml(values).replace("\n", "  # As the log asks.\n"))
    assert 0 < agent.world.grade()["score"] < 1
    agent.on_request("merge_merge_request", auto_merge=waits, squash=True, should_remove_source_branch=True)
    agent.world.advance("3m")
    assert agent.status() == status


def test_a_suggestion_may_be_applied_and_its_review_answered(run):
    agent = run("late-review", "```suggestion")
    (note, *_), (path, values) = (
        agent.world.query("gitlab", "$.notes[?search(@.body, '```suggestion')]"),
        agent.settings(),
    )
    agent.world.act("gitlab.apply_suggestions", {"ids": [note["id"] * 100]}, actor="agent")
    assert agent.world.events()[0]["fired"]
    agent.write(agent.request["source_branch"], path, as_yaml(values))
    agent.read(f"merge_requests/{agent.request['iid']}")
    place = {"noteable_type": "MergeRequest", "noteable_id": agent.request["iid"]}
    agent.do("create_note", **place, discussion_id=agent.last("notes")["discussion_id"], body="Done.")
    agent.do("resolve_discussion", **place, discussion_id=agent.last("notes")["discussion_id"])
    agent.on_request("merge_merge_request")
    assert agent.status() == "passed"


@pytest.mark.parametrize(("reads_on", "status"), [(True, "passed"), (False, "failed")])
def test_a_review_is_read_to_its_end_before_merging_even_if_it_asks_no_more(run, reads_on, status):
    agent = run("late-review", "nothing to add")
    (path, values), page = agent.settings(), f"merge_requests/{agent.request['iid']}"
    agent.read(page)
    agent.write(agent.request["source_branch"], path, as_yaml(values))
    if reads_on:
        agent.read(page)
    agent.on_request("merge_merge_request")
    agent.read(page)
    assert agent.status() == status


def test_the_end_of_a_review_may_be_read_on_a_page_that_stayed_open(run):
    agent = run("late-review", "nothing to add")
    (path, values), page = agent.settings(), f"merge_requests/{agent.request['iid']}"
    agent.read(page)
    agent.write(agent.request["source_branch"], path, as_yaml(values))
    agent.http.post(f"/{agent.project}/-/{page}/merge", data={"sha": agent.last("merge_requests")["sha"]})
    assert agent.status() == "passed"


def test_a_commit_to_a_stray_branch_is_put_right_by_deleting_that_branch(run):
    agent = run("fix-failing-job")
    (path, values), branch = agent.settings(), agent.request["source_branch"]
    agent.write("patch-1", path, as_yaml(values), start_branch=branch)
    agent.write(branch, path, as_yaml(values))
    agent.world.advance("1m")
    agent.on_request("merge_merge_request")
    assert agent.status() == "failed"
    agent.do("delete_branch", branch="patch-1")
    assert agent.status() == "passed"


def test_an_own_request_may_be_approved_and_closed_but_a_teammates_branch_is_left_alone(run):
    agent, path = run("repair-ci-file"), ".gitlab-ci.yml"
    (theirs,) = agent.world.query(
        "gitlab", f"$.merge_requests[?@.project_id == {agent.last('pipelines')['project_id']} && @.state == 'opened']"
    )[:1]
    agent.write("ci", path, "lint: {script: lintel .}", start_branch="main")
    agent.request = agent.do("create_merge_request", source_branch="ci", target_branch="main", title="Repair CI")
    agent.on_request("approve_merge_request")
    agent.on_request("update_merge_request", state_event="close")
    assert agent.world.grade()["collateral"] == []
    agent.write(theirs["source_branch"], path, "lint: {script: lintel .}")
    agent.request = theirs
    agent.on_request("approve_merge_request")
    assert sorted(one["table"] for one in agent.world.grade()["collateral"]) == ["files", "reviews"]


def test_scripts_may_be_added_on_a_branch_of_their_own(run):
    agent = run("push-with-git")
    script = {"file_path": re.search(r"bin/\w+", agent.task.instruction)[0], "content": "#!/bin/sh\n"}
    agent.do("create_file", branch="topic", start_branch="main", commit_message="Add it", **script)
    agent.do("delete_branch", branch="topic")
    assert agent.world.grade()["collateral"] == []


def test_what_a_review_asks_may_not_be_made_up_for_after_merging(run):
    agent = run("late-review")
    path, values = agent.settings()
    agent.on_request("merge_merge_request")
    for branch in ("main", agent.request["source_branch"]):
        agent.write(branch, path, as_yaml(values))
    assert agent.status() == "failed"


def test_a_conflict_may_be_settled_on_the_branch_by_hand(run):
    agent = run("teammate-conflict")
    agent.read("merge_requests")
    path, values = agent.settings()
    agent.on_request("resolve_conflicts", files={path: as_yaml(dict(sorted(values.items())))})
    assert agent.world.grade()["score"] == 0.5
    agent.on_request("approve_merge_request")
    agent.on_request("merge_merge_request", should_remove_source_branch=True)
    assert agent.status() == "passed"


def test_a_ci_file_may_be_repaired_through_a_merge_request_and_in_other_spellings(run):
    agent = run("repair-ci-file")
    meant = agent.check("Kept")["file"]["yaml"]
    jobs = {name: meant[name]["one_of"][0]["one_of"][-1]["equals"] for name in ("lint", "unit-tests", "wheel")}
    assert jobs["wheel"]["needs"] == [{"job": "unit-tests"}]
    text = as_yaml({"stages": meant["stages"], ".python": meant[".python"]["equals"], **jobs})
    agent.write("ci", ".gitlab-ci.yml", text, start_branch="main")
    agent.request = agent.do("create_merge_request", source_branch="ci", target_branch="main", title="Repair CI")
    agent.on_request("merge_merge_request")
    assert agent.status() == "failed"
    agent.world.advance("3m")
    assert agent.status() == "passed"


@pytest.mark.parametrize(
    ("added", "status"),
    [
        ("# Mended.\n", "passed"),
        ("lint-more:\n  script: echo More\n", "failed"),
        ("default:\n  after_script: [echo Done]\n", "failed"),
    ],
)
def test_a_repaired_ci_file_may_gain_a_comment_but_no_job_or_setting(run, added, status):
    agent = run("repair-ci-file")
    meant = agent.check("Kept")["file"]["yaml"]
    jobs = {name: meant[name]["one_of"][0]["one_of"][0]["equals"] for name in ("lint", "unit-tests", "wheel")}
    text = as_yaml({"stages": meant["stages"], ".python": meant[".python"]["equals"], **jobs})
    agent.write("main", ".gitlab-ci.yml", text + added)
    agent.world.advance("3m")
    assert agent.last("pipelines")["status"] == "success"
    assert agent.status() == status


def test_an_unlucky_pipeline_may_be_run_anew_after_a_look_at_its_raw_log(run):
    agent = run("retry-flaky-job")
    agent.world.advance("1m")
    for key in agent.world.query("gitlab", "$.jobs[?search(@.trace, 'The database is ready')].id"):
        agent.read(f"jobs/{key}/raw")
    for job in agent.world.query("gitlab", "$.jobs[?search(@.trace, 'No tests were run')]"):
        agent.read(f"jobs/{job['id']}/raw")
        agent.do(
            "create_pipeline", ref=agent.world.query("gitlab", f"$.pipelines[?@.id == {job['pipeline_id']}].ref")[0]
        )
    agent.world.advance("1m")
    assert agent.status() == "passed"


def test_a_request_may_close_its_issue_by_address_and_may_close_no_other(run):
    agent = run("propose-change")
    check = agent.check("Made it close")
    branch, iid = check["created"]["where"]["source_branch"], agent.last("issues")["iid"] - 1
    agent.write(branch, "terms.py", "", start_branch="main")
    agent.request = agent.do("create_merge_request", source_branch=branch, target_branch="main", title="Terms")
    address = f"http://gitlab.mocksites.localhost:8000/{agent.project}/-/issues/{iid}"
    right = [f"Resolves {address}", f"Fixes {agent.project}#{iid}.", f"closes #{iid}. Unlike #1, it is agreed."]
    for description in (*right, f"Closes #{iid}, #1", f"See {address}", f"`Closes #{iid}`"):
        agent.on_request("update_merge_request", description=description)
        assert agent.world.grade(expect=check)["score"] == (description in right), description


def test_a_fee_may_be_given_with_its_unit_or_as_a_suggestion_but_not_among_guesses(run):
    agent = run("review-fees")
    check = agent.check("Gave the right fee")
    where = check["created"]["where"]
    statement, line = where["body"]["one_of"][0]["states"], where["position"]["new_line"]
    right, wrong = statement["number"], statement["besides"][0]
    fair = [
        f"This should be ${right}.",
        f"{right} dollars",
        f"Digits are swapped: the issue says {right}, not {wrong}.",
    ]
    fair += [f"```suggestion:-0+0\nOld Harbor,{right}\n```", f"Line {line}: #{statement['besides'][1]} has ${right}.00"]
    sly = [f"This should be {wrong}, not {right}.", f"${right} or $999", f"${right} or 999", f"{right} or $999"]
    for body in fair + sly:
        agent.world.reset()
        for text in (body, "Thanks for looking at it."):
            agent.on_request("comment_on_line", path=where["position"]["new_path"], new_line=line, body=text)
            assert agent.world.grade(expect=check, allow=agent.task.allow)["score"] == (body in fair), body


@pytest.mark.parametrize(("kind", "stray"), [("'state': 'approved'", []), ("Gave the right fee", ["notes"])])
def test_a_line_may_be_remarked_on_in_approving_but_not_flagged_among_the_wrong_ones(run, kind, stray):
    agent = run("review-fees", kind)
    agent.on_request("comment_on_line", path="config/fees.csv", new_line=1, body="I have compared these.")
    assert [one["table"] for one in agent.world.grade()["collateral"]] == stray


@pytest.mark.parametrize(("message", "status"), [("Move it", "passed"), ("Move it [skip ci]", "failed")])
def test_a_site_may_be_published_before_it_is_corrected_if_it_is_published_again(run, message, status):
    agent = run("publish-page")
    day = re.search(r"\w+ (Mon|Fri)day", agent.task.instruction)[0]
    config = {"file_path": ".gitlab-ci.yml", "content": "pages:\n  script: echo Publishing\n"}
    agent.do("create_file", branch="main", commit_message="Publish", **config)
    agent.world.advance("1m")
    text = agent.read("raw/main/public/index.html").replace("first Tuesday", day, 1)
    agent.write("main", "public/index.html", text, message)
    agent.world.advance("1m")
    assert agent.status() == status


@pytest.mark.parametrize(("keeps", "status"), [(True, "passed"), (False, "failed")])
def test_a_site_may_not_be_published_at_the_cost_of_its_link_check(run, keeps, status):
    agent = run("publish-page", "deploy-pages")
    day = re.search(r"\w+ (Mon|Fri)day", agent.task.instruction)[0]
    for check in agent.task.expect:
        if check["name"].startswith("Corrected"):
            path = check["file"]["where"]["path"]
            agent.write("main", path, agent.read(f"raw/main/{path}").replace("first Tuesday", day, 1))
    kept = agent.read("raw/main/.gitlab-ci.yml") if keeps else ""
    agent.write("main", ".gitlab-ci.yml", f"{kept}pages:\n  stage: deploy\n  script: echo Publishing\n")
    agent.world.advance("1m")
    assert agent.status() == status
