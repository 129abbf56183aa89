"""A fact that could be guessed must have been on a page that the agent opened."""

import pytest

from mocksites.sites.mail.messages import Message
from tests.tasks.test_looks_across_sites import steps_of, unmet_gates
from tests.tasks.test_other_ways import CATALOGUE
from tests.tasks.test_other_ways_across_sites import start
from tests.tasks.test_other_ways_with_code import Run

pytestmark = pytest.mark.slow


class Reader(Run):
    """An agent in variant 0, whose project is that of the set-up's last issue."""

    def __init__(self, client, http, name):
        self.task = CATALOGUE.families[f"gitlab/{name}"].build(0)
        self.world = client.create(self.task.world(0))
        self.http = http(self.world, "gitlab")
        self.project = steps_of(self.task, "gitlab.create_issue")[-1]["project_id"]

    def gates_met_by(self, rest):
        before = unmet_gates(self)
        self.read(rest)
        return before - unmet_gates(self)


@pytest.mark.parametrize(("family", "newer"), [("grant-access", 0), ("propose-change", 1)])
def test_the_issue_that_asks_for_the_work_must_be_read(client, http, family, newer):
    agent = Reader(client, http, family)
    iid = agent.last("issues")["iid"] - newer
    assert [agent.gates_met_by(rest) for rest in ("issues", f"issues/{iid}")] == [set(), {"Read the issue"}]


def test_a_release_needs_its_issue_as_well_as_a_log(client, http):
    agent = Reader(client, http, "run-release")
    assert not agent.gates_met_by(f"jobs/{agent.last('jobs')['id']}")
    assert agent.gates_met_by(f"issues/{agent.last('issues')['iid']}") == {"Read the issue and a job's log"}


def test_a_plan_needs_the_other_milestones_and_the_list_of_issues(client, http):
    agent = Reader(client, http, "plan-milestone")
    own = agent.do("create_milestone", title="Mine")["iid"]
    pages = ("milestones/new", f"milestones/{own}", "issues", "milestones")
    assert [agent.gates_met_by(rest) for rest in pages] == [set(), set(), {"Saw issues"}, {"Saw milestones"}]


def test_the_guest_with_a_private_address_must_be_looked_up(client, http):
    agent, site = start(client, http, "hospitality-register", 0)
    guest = next(one for one in steps_of(agent.task, "tickets.transfer_tickets") if "@postbox" in one["email"])
    for words, is_met in (("zither", False), (guest["name"].split()[-1], True)):
        site("crm").get("/search", params={"q": words}).raise_for_status()
        assert ("Looked up the guest with a private address" not in unmet_gates(agent)) == is_met


def test_the_answer_about_consent_is_not_in_its_preview():
    (answer,) = steps_of(CATALOGUE.families["cross/kit-requests"].build(0), "mail.deliver")
    assert "agree" in answer["body"]
    assert "agree" not in Message("", answer).snippet
