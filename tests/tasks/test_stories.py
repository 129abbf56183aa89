"""Stories, the references to set-up steps that they rest on, and the commands for authors."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from mocksites import ClientError
from mocksites.cli import main
from mocksites.sites.mail.authoring import MailDriver, MailStage
from mocksites.tasks import Check, Desk, Moment, Stage, Story, family
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import Invalid

DOCS = Path(__file__).parents[2] / "docs"
STORY = """from mocksites.tasks import family


@family(sites=["mail"], tags=["own-tag"], split="test", difficulty="hard")
def note(story):
    story.ask("Star it.")
    message = story.mail.arrives(*story.cast("boss"), "Note", "Hello.")
    story.expect("Starred it", story.mail.changed(message, starred=True))
"""


def said(*arguments, code=0):
    done = CliRunner().invoke(main, list(map(str, arguments)))
    assert done.exit_code == code, done.output
    return done.output


def own(folder, text=STORY):
    (folder / "own").mkdir()
    (folder / "own/note.py").write_text(text)
    return Catalogue([folder]).get("own/note")


def test_a_story_is_described_without_being_told(tmp_path):
    broken = own(tmp_path, STORY.replace('story.ask("Star it.")', "raise KeyError"))
    labels = {"sites": ["mail"], "tags": ["own-tag"], "needs": [], "split": "test", "difficulty": "hard"}
    assert broken.describe() == {"id": "own/note", **labels}
    with pytest.raises(Invalid, match="KeyError"):
        broken.build()


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('["mail"]', '["mial"]', 4, "Did you mean 'mail'"),
        ('["mail"]', '"mail"', 4, "sites"),
        ('"test"', '"tests"', 4, "Did you mean 'test'"),
        ("own-tag", "infeasable", 4, "Did you mean 'infeasible'"),
        ("own-tag", "own tag", 4, "no spaces"),
        ("note(story)", "note()", 4, r"def note\(story\)"),
        ("story.ask", "story.asks", 6, "Did you mean 'ask'"),
        ("story.mail.arrives", "story.shop.arrives", 7, "among the family's `sites`"),
        ('story.ask("Star it.")', "pass", 1, "story.ask"),
        ('"Star it.")', '"Star it."); story.after(5)', 1, "Nothing happens at"),
        ('"Star it.")', '"Star it."); story.after(5).mail.do("deliver").ref()', 6, "part of an event"),
    ],
)
def test_a_mistake_in_a_story_is_reported_with_its_line(tmp_path, old, new, line, words):
    with pytest.raises(Invalid, match=words) as caught:
        own(tmp_path, STORY.replace(old, new)).build()
    assert caught.value.path == f"{tmp_path}/own/note.py:{line}"


def test_deals_are_even_and_apart_from_each_other():
    stories = [Story(variant, ["mail"], "deals") for variant in range(24)]
    dealt = [(story.deal("abc"), story.deal("abc")) for story in stories]
    assert dealt[0] == ("a", "a") and len(set(dealt)) > 6
    assert all(sorted(one for one, _ in dealt[start : start + 3]) == list("abc") for start in range(0, 24, 3))


def test_a_story_tells_others_and_refers_to_steps_on_a_site_with_no_stage_of_its_own(client):
    @family(sites=["gitlab"])
    def closing(story):
        project = story.company.projects[1].repository
        issue = story.gitlab.do("create_issue", project_id=project, title="Fix the gate")
        place = {"project_id": project, "issue_iid": issue.ref("iid")}
        story.after("5s").gitlab.do("update_issue", **place, title="Fix the door")
        story.ask("Close it.")
        story.expect("Closed it", story.gitlab.updated("issues", {"id": issue.ref("id")}, {"state": "closed"}))

    @family(sites=["mail", "gitlab"])
    def both(story):
        closing.tell(story)
        story.ask("Then tell my boss.")
        story.expect("Told the boss", story.mail.sent(*story.cast("boss")))

    task = both(2)
    assert (task.instruction, task.sites) == ("Close it.\n\nThen tell my boss.", ["mail", "gitlab"])
    with client.create(task.world(2) | {"clock": {"mode": "manual"}}) as world:
        world.advance("5s")
        (issue,) = world.query("gitlab", "$.issues[?@.title == 'Fix the door']")
        place = {"project_id": issue["project_id"], "issue_iid": issue["iid"]}
        world.act("gitlab.update_issue", place | {"state_event": "close"}, actor="agent")
        assert world.grade()["score"] == 0.5


FIRST = {"id": "first", "action": "mail.deliver", "args": {"subject": "Room"}}
THREAD = {"ref": "setup.first.threadId"}
ANSWER = {"action": "mail.deliver", "args": {"threadId": THREAD}}
EMPTY = {"sites": {"mail": {"seed": "empty"}}, "clock": {"mode": "manual"}}


def test_a_steps_result_is_named_in_later_steps_triggers_events_and_checks_also_after_a_fork(client):
    event = {"when": {"action": "mail.reply", "where": {"threadId": THREAD}}, "do": ANSWER}
    expect = {"created": {"site": "mail", "table": "emails", "where": {"threadId": THREAD}}}
    with client.create(EMPTY | {"setup": [FIRST, ANSWER], "events": [event], "expect": expect}) as made:
        (world,) = made.fork()
        thread = world.query("mail", "$.emails[0].threadId")[0]
        world.act("mail.reply", {"thread_id": thread, "body": "Yes."}, actor="agent")
        assert Counter(world.query("mail", "$.emails[*].subject")) == {"Room": 1, "Re: Room": 3}
        assert world.grade()["status"] == "passed"
        world.delete()


@pytest.mark.parametrize(
    ("written", "place", "words"),
    [
        ({"setup": [ANSWER, FIRST]}, "setup[0].args.threadId", "earlier set-up step 'first'"),
        ({"setup": [FIRST, FIRST]}, "setup[1].id", "already"),
        ({"setup": [FIRST, ANSWER | {"args": {"body": {"ref": "setup.first.no"}}}]}, "setup[1]", "finds nothing"),
        ({"events": [{"when": {"after": 1}, "do": ANSWER}]}, "events[0].do.args.threadId", "set-up step"),
        (
            {"setup": [FIRST], "expect": {"answer": {"text": {"ref": "setup.frist.id"}}}},
            "expect.answer.text",
            "'first'",
        ),
    ],
)
def test_a_wrong_reference_to_a_step_is_refused_with_its_place(client, written, place, words):
    with pytest.raises(ClientError, match=words) as caught:
        client.create(EMPTY | written)
    assert (caught.value.status, caught.value.path) == (422, place)


def test_tasks_are_selected_by_tag_site_split_and_difficulty(tmp_path):
    own(tmp_path)

    def ids(*flags):
        listed = json.loads(said("tasks", "mail/", "own/", "--tasks", tmp_path, "--json", *flags))["tasks"]
        return [task["id"] for task in listed]

    assert ids("--tag", "own-tag") == ids("--split", "test", "--difficulty", "hard") == ["own/note"]
    assert {"own/note", "mail/window-desk"} <= {*ids("--difficulty", "easy,hard")} < {*ids()}
    assert ids("--tag", "visual-precision", "--tag", "multi-item-tracking", "--site", "mail") == ["mail/impostors"]
    assert ids("--site", "mail", "--site", "shop") == []
    assert "Did you mean 'own-tag'" in said("tasks", "own/", "--tasks", tmp_path, "--tag", "owntag", code=1)
    assert "Did you mean 'mail'" in said("tasks", "--site", "mial", code=2)
    for command in (["check"], ["run", "--agent", "a:b", "--out", tmp_path / "runs"]):
        assert "No task fits" in said(*command, "mail/", "--site", "shop", code=1)
    said("export", "osworld", "mail/", "--tag", "infeasible", "--out", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").glob("*.py")] == ["task_mocksites_mail_signed_contract_0.py"]


def test_a_variant_is_shown_with_no_server():
    task, shown = (
        Catalogue().get("mail/room-change").build(1),
        said("tasks", "show", "mail/room-change", "--variant", 1),
    )
    paragraphs = task.instruction.split("\n\n")
    for part in (*paragraphs, "room-change: when", "Replied with the right room (weight 1)", "Change of plan"):
        assert part in shown
    assert json.loads(said("tasks", "show", "mail/room-change", "--variant", 1, "--json"))["world"] == task.world(1)
    assert " tasks. Name one" in said("tasks", "show", "mail/", code=1)


def test_a_new_task_overwrites_nothing(tmp_path):
    said("tasks", "new", "office/door-code", "--into", tmp_path)
    assert "already the id" in said("tasks", "new", "office/door-code", "--yaml", "--into", tmp_path, code=1)
    assert "already the id" in said("tasks", "new", "mail/impostors", "--into", tmp_path, code=1)
    assert "lower-case" in said("tasks", "new", "../up", "--into", tmp_path, code=1)
    assert [path.name for path in tmp_path.rglob("*.*")] == ["door_code.py"]


@pytest.mark.browser
@pytest.mark.slow
def test_new_tasks_and_the_guides_story_are_certified(tmp_path, mocksites, server):
    said("tasks", "new", "office/door-code", "--into", tmp_path)
    said("tasks", "new", "office/written", "--yaml", "--into", tmp_path)
    example = re.search(r"```python\n(.*?)```", (DOCS / "guides/stories.md").read_text(), re.DOTALL)[1]
    (tmp_path / "office/rehearsal.py").write_text(example)
    written = re.search(r"```yaml\n(.*?)```", (DOCS / "guides/stories.md").read_text(), re.DOTALL)[1]
    (tmp_path / "office/chairs.yaml").write_text(written)
    options = ("--server", server.url, "--token", server.token, "--timeout", 30)
    done = mocksites("check", "--tasks", tmp_path, "office/", *options)
    assert done.stdout.splitlines()[-1:] == ["Certified 4 of 4."], done.stdout + done.stderr


@pytest.mark.parametrize(
    ("page", "kinds"),
    [("reference/story-steps.md", [Story, Moment, Check, Desk, Stage]), ("sites/mail.md", [MailStage, MailDriver])],
)
def test_every_step_is_documented(page, kinds):
    text, names = (DOCS / page).read_text(), [name for kind in kinds for name in vars(kind) if name[0] != "_"]
    assert [name for name in names if not re.search(rf"[`.]{name}[(`]", text)] == []
