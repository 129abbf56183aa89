"""The steps for people, projects and issues that a story has on the forge."""

import re
from datetime import date
from pathlib import Path

import pytest

from mocksites.kit import Invalid, matches
from mocksites.sites.gitlab.authoring import GitlabDriver, markdown_table
from mocksites.sites.gitlab.authoring.tracker_driver import TrackerDriver
from mocksites.sites.gitlab.authoring.tracker_setup import TrackerSetUp
from mocksites.sites.gitlab.authoring.tracker_stage import TrackerStage
from mocksites.tasks import Story, just, states
from mocksites.tasks.story import task_of

MAY = date(2026, 5, 4)


class Office:
    """A story about a project, an account and issues that the seed does not have."""

    def __init__(self):
        self.story = story = Story(0, ["gitlab"])
        self.forge = forge = story.gitlab
        self.boss, self.buyer, self.clerk = story.cast("boss", "buyer", "assistant")
        self.project, self.temp = forge.new_project("Front office"), forge.new_account("ivy.t", "Ivy Tarn")
        forge.grant(self.project, "Guest", self.boss, self.buyer, self.temp)
        forge.grant(self.project, "Developer", self.boss, self.temp)
        forge.new_labels(self.project, "keys", "post")
        self.milestone = forge.new_milestone(self.project, "Spring", due_date=MAY)
        self.page = forge.new_page(self.project, "Key register", markdown_table(["Key", "Who"], ["A|1", "Ivy"]))
        self.old = forge.new_issue(self.project, self.boss, "Lost key", milestone=self.milestone)
        forge.change(self.old, state="closed")
        self.issue = forge.new_issue(self.project, self.temp, "Cut a key", labels=["keys"], assignees=[self.boss])
        story.ask("Work.")

    def world(self, client):
        return client.create(task_of(self.story).world(0) | {"clock": {"mode": "manual"}})


def outcome(world):
    verdict = world.grade()
    return [check["name"] for check in verdict["checks"]["children"] if not check["passed"]], verdict["collateral"]


def test_handles_name_what_the_set_up_and_a_moment_make(client):
    office = Office()
    story, forge, handbook = office.story, office.forge, office.forge.project("handbook")
    later = story.when(forge.on_commenting(office.issue, body={"contains": "cut"})).gitlab
    late = later.new_issue(handbook, office.boss, "Where do keys go?")
    story.expect("Said so", forge.commented(office.issue, body=states("cut")))
    story.expect("Answered", forge.commented(late))
    story.expect("Closed", forge.changed(late, state="closed", assignees=[office.boss, office.temp]))
    story.allow(forge.may_change(office.old, state="opened"), forge.may_comment(office.old, most=1))
    acts = [
        forge.commenting(office.issue, "It is cut."),
        forge.commenting(late, "In the safe."),
        forge.commenting(office.old, "Found."),
        forge.changing(late, state="closed", assignees=[office.boss]),
        forge.changing(office.old, state="opened"),
    ]
    with office.world(client) as world:
        for act in acts:
            world.act(act["action"], act["args"], actor="agent")
        assert outcome(world)[0] == ["Closed"]
        both = {"project_id": handbook.path, "issue_iid": late.iid, "assignee_ids": ["ivy.t", office.boss.username]}
        world.act("gitlab.update_issue", both, actor="agent")
        assert outcome(world) == ([], [])
    with pytest.raises(Invalid, match="before those of any moment"):
        forge.new_issue(handbook, office.boss, "Too late")


def test_a_page_of_the_set_up_shows_when_it_was_written(client, http):
    office = Office()
    office.forge.new_page(office.project, "Old rules", "None.", hours_ago=170)
    office.story.when(office.forge.on_commenting(office.issue)).gitlab.new_page(office.project, "News", "None.")
    office.story.expect("Said so", office.forge.commented(office.issue))
    with office.world(client) as world:
        act = office.forge.commenting(office.issue, "It is cut.")
        world.act(act["action"], act["args"], actor="agent")

        def times(page):
            html = http(world, "gitlab").get(f"/{office.project.path}/-/{page}").text
            return re.findall(r">([^<]*)</time>", html)

        assert times("wikis/Key-register") == ["2 days ago"] and times("wikis/News") == ["just now"]
        assert times("wikis/Old-rules") == times("wikis/Old-rules/history") == ["1 week ago"]
        assert world.query("gitlab", "$.events[?@.target_title == 'Old rules'].created_at") == ["2026-02-23T07:00:00Z"]


def test_a_look_counts_on_whatever_shows_the_thing_and_on_nothing_else(client, http):
    office = Office()
    forge, handbook = office.forge, office.forge.project("handbook")
    issue, path = forge.issues(handbook)[0], f"/{handbook.path}"
    looks = [
        (forge.opened(issue), [f"{path}/-/issues/1", "/search?search=library&scope=notes"], f"{path}/-/issues/2"),
        (forge.opened(office.page), [f"/{office.project.path}/-/wikis/Key-register"], f"{path}/-/wikis/home"),
        (forge.saw(handbook), [path, "/", "/explore", f"/{forge.group}", "/search?search=hand"], f"{path}/-/issues"),
        (forge.saw_profile(office.temp), ["/ivy.t", "/users/ivy.t/activity"], "/-/profile"),
        (forge.saw_profile(office.story.user), ["/-/profile"], f"/{office.boss.username}"),
    ]
    office.story.expect("Any", looks[0][0])
    with office.world(client) as world:
        for check, pages, other in looks:
            for page in pages:
                world.reset()
                site = http(world, "gitlab")
                site.get(other).raise_for_status()
                assert world.grade(expect=check)["score"] == 0, other
                site.get(page).raise_for_status()
                assert world.grade(expect=check)["score"] == 1, page


def test_the_driver_does_what_the_checks_ask_for(client, page):
    office = Office()
    story, forge, project = office.story, office.forge, office.project
    terms = {"labels": ["post", "keys"], "assignees": [office.temp], "due_date": MAY, "confidential": True}
    story.expect("Filed", forge.filed(project, description="Two.", milestone=office.milestone, **terms))
    story.expect("Commented", forge.commented(office.issue, body="Done."))
    story.expect("Closed", forge.changed(office.issue, state="closed", milestone=office.milestone))
    story.expect("Rewrote", forge.rewrote(office.page, {"contains": "Ida"}))
    story.expect("Added", forge.added(project, office.clerk, "Reporter", expires_at=MAY))
    story.expect("Removed", forge.removed(project, office.buyer))
    with office.world(client) as world:
        page.goto(world.url("gitlab"))
        driver = GitlabDriver(page, None)
        assert driver.file(project, "Stamps", "Two.", milestone="Spring", **terms) == 3
        assert "Lost key" in driver.read(office.old)
        driver.open(project, "Issues")
        driver.move_to_milestone("Spring", [office.issue])
        driver.read(office.issue)
        driver.comment("Done.", close=True)
        assert "A|1" in driver.read(office.page)
        driver.edit_page(office.page, lambda text: text.replace("Ivy", "Ida"))
        driver.invite(project, office.clerk, "Reporter", MAY)
        driver.remove(project, office.buyer)
        assert outcome(world) == ([], [])


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda forge: forge.project("hand-book"), "handbook"),
        (lambda forge: forge.account(forge.story.company.person("sibling")), "Only the staff"),
        (lambda forge: forge.grant("a11y-gild", "Guest", forge.story.user), "a11y-guild"),
        (lambda forge: forge.grant(forge.group, "Reportr", forge.story.user), "Reporter"),
    ],
)
def test_an_unknown_name_is_refused_with_what_would_do(step, words):
    with pytest.raises((LookupError, Invalid), match=words):
        step(Story(0, ["gitlab"]).gitlab)


def test_a_field_may_differ_in_case_and_punctuation_but_not_in_words():
    typed = ["“bug-sweep”.", "Bug sweep 2", "No bug sweep", "Bug"]
    assert [matches(just("Bug sweep"), text) for text in typed] == [True, False, False, False]


def test_every_step_is_documented():
    text = (Path(__file__).parents[2] / "docs/sites/gitlab-stories.md").read_text()
    names = [name for kind in (TrackerSetUp, TrackerStage, TrackerDriver) for name in vars(kind) if name[0] != "_"]
    assert [name for name in names if not re.search(rf"`\*?{name}[(`]", text)] == []
