"""On the forge and in the chat, a page that does not show the evidence is no look at it."""

import re

import pytest

from mocksites.tasks import Story
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.story import task_of

CATALOGUE = Catalogue()


@pytest.fixture
def begin(client):
    def begun(task):
        return client.create(task.world(0) | {"clock": {"mode": "manual"}})

    return begun


@pytest.fixture
def tell(begin):
    def told(stage):
        stage.story.ask("Look.")
        stage.story.expect("Answered", {"answer": {"infeasible": False}})
        return begin(task_of(stage.story))

    return told


@pytest.fixture
def compare(http):
    """Holds a check against whether the pattern `evidence` is in each page, opened afresh."""

    def run(world, site, check, evidence, pages):
        outcomes = set()
        for page in pages:
            world.reset()
            is_shown = bool(re.search(evidence, http(world, site).get(page).raise_for_status().text))
            assert (world.grade(expect=check)["score"] == 1) == is_shown, page
            outcomes.add(is_shown)
        assert outcomes == {True, False}

    return run


def test_a_project_is_seen_only_in_the_lists_that_hold_it(tell, compare):
    forge = Story(0, ["gitlab"]).gitlab
    project = forge.project("handbook")
    forge.new_project("Handbook Drafts")
    forge.do("update_project", by="root", project_id=project.path, description="Cost code 4821")
    pages = ["/", "/dashboard/projects/personal", f"/users/{forge.story.user.username}/projects", f"/{forge.group}"]
    pages += [f"/explore?name={words}" for words in ("hand", "handbook+drafts")]
    pages += ["/explore?topic=zeppelins", "/explore?filter=drafts", "/explore?page=2"]
    pages += [f"/search?search={words}" for words in ("cost+code", "handbook&scope=projects", "handbook&scope=issues")]
    compare(tell(forge), "gitlab", forge.saw(project), f'id="project_{project.id}"', pages)


def test_a_change_is_not_seen_in_another_commit_or_an_empty_comparison(tell, compare):
    story = Story(0, ["gitlab"])
    forge, project = story.gitlab, story.gitlab.project("handbook")
    forge.commit(project, story.user, "Add the rate", {"rate.txt": "Plover\n"})
    forge.commit(project, story.user, "Branch off", {"other.txt": "Osprey\n"}, "side")
    request = forge.new_request(project, story.user, "Change the rate", "rate", {"rate.txt": "Dunlin\n"})
    check = forge.saw_changes(request)
    world, old = tell(forge), forge.commits(project)[0]["id"]
    sha = world.query("gitlab", "$.merge_requests[-1].sha")[0]
    pages = ["compare", "compare?from=main&to=side", "compare?from=main&to=rate", "compare/main...side"]
    pages += ["compare/main...rate", f"commit/{old}", f"commit/{sha}", "blob/side/rate.txt", "raw/rate/rate.txt"]
    others = (f"$.branches[?@.id == '{project.id}:{name}'].sha" for name in ("main", "side"))
    pages += [f"commit/{world.query('gitlab', one)[0]}" for one in others]
    compare(world, "gitlab", check, "Dunlin", [f"/{project.path}/-/{one}" for one in pages])


def test_a_list_of_commits_does_not_show_who_changed_a_line(tell, compare):
    story = Story(0, ["gitlab"])
    forge, project = story.gitlab, story.gitlab.project("handbook")
    forge.commit(project, story.user, "Add the rate", {"rate.txt": "Plover\n"})
    forge.commit(project, story.user, "Branch off", {"other.txt": "Osprey\n"}, "side")
    check = forge.saw_history(project, "rate.txt")
    world, old = tell(forge), forge.commits(project)[0]["id"]
    (side,) = world.query("gitlab", f"$.branches[?@.id == '{project.id}:side'].sha")
    (sha,) = world.query("gitlab", f"$.branches[?@.id == '{project.id}:main'].sha")
    pages = ["commits", "commits/main/rate.txt", "blame/main/README.md", "blame/main/rate.txt", f"commit/{old}"]
    pages += [f"commit/{sha}", f"raw/{sha}/rate.txt", f"compare/{old}...main", f"commit/{side}"]
    compare(world, "gitlab", check, "Plover", [f"/{project.path}/-/{one}" for one in pages])


@pytest.mark.parametrize(
    ("looks", "status"),
    [
        (["own", "retry"], "passed"),
        (["failures", "retry"], "passed"),
        (["lint", "other", "retry"], "failed"),
        (["other", "retry", "own"], "failed"),
    ],
)
def test_a_job_is_retried_only_after_a_look_at_its_own_log(begin, http, looks, status):
    world = begin(CATALOGUE.families["gitlab/retry-flaky-job"].build(0))
    world.advance("1m")
    (job,) = world.query("gitlab", "$.jobs[?search(@.trace, 'No tests were run')]")
    lint = world.query("gitlab", f"$.jobs[?@.pipeline_id == {job['pipeline_id']} && @.name == 'lint'].id")[0]
    other = read_the_real_failures(world, http)[0]
    (path,) = world.query("gitlab", f"$.projects[?@.id == {job['project_id']}].path_with_namespace")
    pages = {name: f"jobs/{key}" for name, key in (("own", job["id"]), ("lint", lint), ("other", other))}
    pages["failures"] = f"pipelines/{job['pipeline_id']}/failures"
    for look in looks:
        if look == "retry":
            world.act("gitlab.retry_job", {"project_id": path, "job_id": job["id"]}, actor="agent")
        else:
            http(world, "gitlab").get(f"/{path}/-/{pages[look]}").raise_for_status()
    world.advance("1m")
    assert world.grade()["status"] == status


def read_the_real_failures(world, http):
    jobs = world.query("gitlab", "$.jobs[?search(@.trace, 'The database is ready')]")
    (path,) = world.query("gitlab", f"$.projects[?@.id == {jobs[0]['project_id']}].path_with_namespace")
    for job in jobs:
        http(world, "gitlab").get(f"/{path}/-/jobs/{job['id']}").raise_for_status()
    return [job["id"] for job in jobs]


def test_the_second_job_may_be_read_after_the_first_was_retried(client, http):
    family = CATALOGUE.families["gitlab/retry-flaky-job"]
    variant = next(one for one in range(10) if "Got pipeline 2" in str(family.build(one).expect))
    world = client.create(family.build(variant).world(variant) | {"clock": {"mode": "manual"}})
    world.advance("1m")
    read_the_real_failures(world, http)
    for job in world.query("gitlab", "$.jobs[?search(@.trace, 'No tests were run')]"):
        assert world.grade()["score"] in (0, 0.5)
        (path,) = world.query("gitlab", f"$.projects[?@.id == {job['project_id']}].path_with_namespace")
        http(world, "gitlab").get(f"/{path}/-/jobs/{job['id']}").raise_for_status()
        world.act("gitlab.retry_pipeline", {"project_id": path, "pipeline_id": job["pipeline_id"]}, actor="agent")
        world.advance("1m")
    assert world.grade()["status"] == "passed"


def test_an_issue_that_was_opened_by_its_number_was_not_compared(begin, http):
    task = CATALOGUE.families["gitlab/find-issue"].build(0)
    world, ended, compared = begin(task), task.expect[0]["page"]["path"]["matches"], task.expect[2]
    iid = re.search(r"issues/(\d+)", ended)[1]
    paths = world.query("gitlab", "$.projects[*].path_with_namespace")
    path = next(one for one in paths if re.search(ended, f"/{one}/-/issues/{iid}"))
    for page, is_met in ((f"issues/{iid}", False), ("issues?state=all", True)):
        http(world, "gitlab").get(f"/{path}/-/{page}").raise_for_status()
        checks = {one["name"]: one["passed"] for one in world.grade()["checks"]["children"]}
        assert checks[compared["name"]] == is_met


def test_a_search_for_marks_finds_only_a_message_that_has_them(tell, compare):
    story = Story(0, ["chat"])
    chat, (boss,) = story.chat, story.cast("boss")
    first = chat.says(boss, chat.channel("office"), "Larkspur, at https://park.example", 2, reactions={"eyes": [boss]})
    reply = chat.says(boss, first, "Tamarack it is.", 1)
    chat.do("save", message_id=first.id)
    pages = [f"/search?q={one}" for one in ("is:saved", "has:link", "has:reaction", "has::eyes:", "tama")]
    world = tell(chat)
    for message in (first, reply):
        compare(world, "chat", chat.saw(message), message.text[:8], pages)


def test_a_search_finds_a_message_only_within_its_days(tell, compare):
    story = Story(0, ["chat"])
    message = story.chat.says(story.user, story.chat.channel("office"), "Larkspur it is.", 24 * 30)
    days = ["2025-12-31", "2026-01-30", "2026/01/31", "2026-02-01", "2027-01-01", "today"]
    terms = [f"{side}:{day}" for side in ("before", "on", "after") for day in days] + ["-on:2026-02-01"]
    compare(tell(story.chat), "chat", story.chat.saw(message), "it is", [f"/search?q=lark+{one}" for one in terms])


def test_a_status_is_not_seen_in_a_search_for_somebody_else(tell, compare):
    story = Story(0, ["chat"])
    chat, (boss, buyer) = story.chat, story.cast("boss", "buyer")
    chat.has_status(buyer, "Gone birding")
    pages = ["/people", *(f"/people?q={one}" for one in (boss.name, buyer.first, buyer.title, buyer.department))]
    compare(tell(chat), "chat", chat.saw_status(buyer), "Gone birding", pages)


@pytest.mark.parametrize("name", ["answer-my-mentions", "correct-my-notice"])
def test_thanks_are_no_courtesy_where_nothing_is_to_be_written(begin, name):
    world = begin(CATALOGUE.families[f"chat/{name}"].build(0))
    world.act("chat.post", {"conversation_id": "office", "content": "Thanks!"}, actor="agent")
    assert [one["table"] for one in world.grade()["collateral"]] == ["messages"]
