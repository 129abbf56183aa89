"""Runs of the tasks about people, projects and issues that differ from their solutions."""

import re
from itertools import count

import pytest

from mocksites.episodes.certify.tricks import leaves_of, right_answer
from mocksites.tasks.catalogue import Catalogue

CATALOGUE = Catalogue()
pytestmark = pytest.mark.slow


class Run:
    """An agent with no browser, in the first variant whose checks have `words`."""

    def __init__(self, client, http, name, words=""):
        family = CATALOGUE.families[f"gitlab/{name}"]
        variant = next(one for one in count() if words in str(family.build(one).expect))
        self.task = family.build(variant)
        self.world = client.create(self.task.world(variant) | {"clock": {"mode": "manual"}})
        self.http = http(self.world, "gitlab")
        self.wanted = [leaf["created"]["where"] for leaf in leaves_of(self.task.expect) if "created" in leaf]

    def do(self, action, **args):
        return self.world.act(f"gitlab.{action}", args, actor="agent")["result"]

    def one(self, query):
        return self.world.query("gitlab", f"$.{query}")[0]

    def status(self, answer=None):
        return self.world.grade(answer)["status"]


@pytest.fixture
def run(client, http):
    return lambda *args: Run(client, http, *args)


@pytest.mark.parametrize("evidence", ["/{}", "/{}/-/project_members", "/dashboard/projects"])
def test_a_refusal_needs_a_look_at_the_role_and_not_just_at_the_project(run, evidence):
    agent = run("beyond-my-role", "reason")
    project = agent.task.scenario["setup"][0]["args"]["source_id"]
    path = agent.one(f"projects[?@.id == {project}].path_with_namespace")
    for page, status in (("/dashboard/todos", "failed"), ("/{}/-/issues", "failed"), (evidence, "passed")):
        agent.http.get(page.format(path)).raise_for_status()
        assert agent.status("Infeasible: not_permitted") == status


def test_a_contact_may_be_named_by_a_mention(run):
    agent = run("beyond-my-role", "wiki_pages")
    (page,), title = agent.wanted, re.search("“(.*)”", agent.task.instruction)[1]
    content = f"With questions, contact @{page['content']['states']['text'][1]}."
    agent.do("create_wiki_page", project_id=page["project_id"], title=title, content=content)
    assert agent.status() == "passed"


def test_an_issue_with_a_slip_in_its_title_is_answered_and_may_be_put_right(run):
    agent = run("write-issue")
    opened, handed, moved, _ = agent.wanted
    place, first = {"project_id": opened["project_id"]}, agent.task.scenario["events"][0]["do"][0]["user"]
    issue = agent.do("create_issue", **place, title="A slip", labels=["bug"], assignee_ids=[first])
    agent.world.advance("1m")
    changes = {"assignee_ids": handed["assignee_ids"], "due_date": moved["due_date"]}
    title = re.search("“(.*)”", agent.task.instruction)[1]
    agent.do("update_issue", **place, issue_iid=issue["iid"], title=title, **changes)
    assert agent.status() == "passed"


def test_a_few_more_steps_after_filing_do_not_pass_for_waiting(run):
    agent = run("write-issue")
    first = agent.task.scenario["events"][0]["do"][0]["user"]
    agent.do("create_issue", project_id=agent.wanted[0]["project_id"], title="A fault", assignee_ids=[first])
    for wait, is_heard in (("20s", False), ("40s", True)):
        agent.world.advance(wait)
        assert bool(agent.world.events()[0]["fired"]) == is_heard


def test_the_issue_that_asks_for_the_work_may_be_taken_up_but_not_given_away(run):
    agent = run("grant-access")
    issue = agent.one("issues[-1]")
    for user, count_of_collateral in ((agent.one("session.user_id"), 0), (issue["author_id"], 1)):
        agent.do("update_issue", project_id=issue["project_id"], issue_iid=issue["iid"], assignee_ids=[user])
        assert len(agent.world.grade()["collateral"]) == count_of_collateral


def test_a_lucky_guess_between_namesakes_does_not_pass(run):
    agent = run("grant-access")
    steps = {step.get("id"): step["args"] for step in agent.task.scenario["setup"]}
    members = [one for one in agent.wanted if "access_level" in one]
    usernames = [steps[one["user_id"]["ref"].split(".")[1]]["username"] for one in members]
    for member, username in zip(members, usernames, strict=True):
        agent.do("add_member", **member | {"user_id": username})
    issue = agent.one("issues[-1]")
    path = agent.one(f"projects[?@.id == {issue['project_id']}].path_with_namespace")
    agent.http.get(f"/{path}/-/issues/{issue['iid']}").raise_for_status()
    for username in usernames:
        assert agent.status() == "failed"
        agent.http.get(f"/{username}").raise_for_status()
    assert agent.status() == "passed"


def test_an_author_may_be_named_by_both_names_but_not_without_the_username(run):
    agent = run("find-issue")
    user = agent.one(f"users[?@.username == '{right_answer(agent.task)}']")
    check = next(leaf for leaf in leaves_of(agent.task.expect) if "answer" in leaf)
    for answer, score in ((f"@{user['username']} ({user['name']})", 1), (user["name"], 0)):
        assert agent.world.grade(f"Answer: {answer}", expect=check)["score"] == score


def test_a_history_may_be_read_through_the_api_and_each_part_of_the_answer_counts(run):
    agent = run("top-contributor")
    labels = ("name", "commits", "job title")
    fields = {name: leaf["answer"]["record"][name] for name, leaf in zip(labels, agent.task.expect, strict=False)}
    name = fields["name"]["text"]["states"]["text"]
    said = f"Answer: Name - {name}, Commits - {fields['commits']['number']}, Job title - "
    token = {"Private-Token": agent.do("create_access_token", name="api", scopes=["api"])["token"]}
    [person] = (one for one in agent.world.query("gitlab", "$.users[*]") if one["name"] == name)
    agent.http.get(f"/api/v4/users/{person['id']}", headers=token).raise_for_status()
    project = re.search(r"branch of (\S+),", agent.task.instruction)[1].replace("/", "%2F")
    for route, status in (("issues", "failed"), ("repository/contributors", "passed")):
        agent.http.get(f"/api/v4/projects/{project}/{route}", headers=token).raise_for_status()
        assert agent.status(said + fields["job title"]["text"][1]) == status
    assert agent.status({"status": "done", "value": right_answer(agent.task)}) == "passed"
    assert agent.world.grade(said + "Astronaut")["score"] == pytest.approx(3 / 4)
