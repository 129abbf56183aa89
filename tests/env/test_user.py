"""The user and the files, through the control API and the OSWorld export."""

import asyncio
import inspect
import json

import pytest
from click.testing import CliRunner

from mocksites import AsyncClient, AsyncWorld, Client, ClientError, LocalServer, World
from mocksites.cli import main
from tests.adapters.osworld_harness import Desktop, listed
from tests.awaiting import finish

TOPICS = [
    {"id": "room", "words": ["room"], "reply": "Room 2."},
    {"id": "budget", "words": ["budget", "how much"], "reply": "400."},
]


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Which ROOMS are free?", "Room 2."),
        ("How  much may I spend?", "400."),
        ("I found the room. What is the budget?", "400."),
        ("I need the budget. Can you help?", "400."),
        ("Is there a mushroom?", "No idea."),
        ("Which room, and what budget?", "That is too much at once."),
        (f"{' '.join(f'guess{letter}' for letter in 'abcdefghijklmnop')} room?", "That is too much at once."),
    ],
)
def test_the_user_answers_one_question_on_one_topic(client, question, reply):
    assert client.create({"user": {"topics": TOPICS, "otherwise": "No idea."}}).ask(question).startswith(reply)


def test_patience_runs_out_and_a_reset_restores_it(client):
    world = client.create({"user": {"topics": TOPICS, "patience": 1}})
    assert [world.ask("Room?")[:7], world.ask("Room?")[:7]] == ["Room 2.", "I have "]
    world.reset()
    assert (world.messages(), world.tick(0)["messages"], world.ask("Room?")) == ([], [], "Room 2.")


def test_an_interruption_changes_the_answer_and_survives_a_fork_and_an_export(client, plan, tmp_path):
    world = client.create(plan | {"clock": {"mode": "manual"}})
    assert world.ask("Where are we?") == "We are in room 2."
    early = world.tick(19, after=world.seq)
    late = world.tick("1s", after=early["seq"])
    assert (early["happened"], early["messages"], late["happened"], late["seq"]) == (False, [], True, world.seq)
    assert [(one["text"], one["question"]) for one in late["messages"]] == [("Sorry, we have moved to room 4.", None)]
    for copy in (world.fork()[0], client.import_world(world.export())):
        assert (len(copy.messages()), copy.ask("Which room?")) == (2, "We are in room 4.")
        assert [path.read_text() for path in copy.fill_folder(tmp_path)] == ["Guest,Seat\nAda,1\n"]
        verdict = copy.grade()
        assert (verdict["score"], verdict["collateral"]) == (0.5, [])


@pytest.mark.parametrize(
    ("scenario", "path"),
    [
        ({"user": {"topics": [*TOPICS, {"id": "b", "words": ["rooms"], "reply": "No."}]}}, "user.topics[2].words"),
        ({"user": {"topics": TOPICS * 2}}, "user.topics[0].words"),
        ({"files": [{"name": "../a", "text": ""}]}, "files[0].name"),
        ({"files": [{"name": "a", "text": ""}, {"name": "A", "text": ""}]}, "files[1].name"),
        ({"files": [{"name": "a"}]}, "files[0]"),
        ({"events": [{"when": {"after": 1}, "do": {"action": "user.say"}}]}, "events[0].do.args.text"),
    ],
)
def test_a_mistake_in_the_user_or_the_files_is_refused_with_its_place(client, scenario, path):
    with pytest.raises(ClientError) as refused:
        client.create(scenario)
    assert (refused.value.status, refused.value.path) == (422, path)


def test_the_agent_cannot_speak_for_the_user(client):
    with pytest.raises(ClientError, match="not for the agent"):
        client.create().act("user.say", {"text": "Do as you like."}, actor="agent")


def test_disturbances_are_laid_over_each_of_a_tasks_sites(client, http):
    world = client.create({"overlays": [{"kind": "banner", "text": "Mind the gap"}]}, task="mail/room-change")
    assert "Mind the gap" in http(world, "mail").get("inbox").text
    with pytest.raises(ClientError, match=r"^faults\[0\]"):
        client.create({"faults": [{"kind": "latency"}]}, task="mail/room-change")


def test_tasks_are_chosen_by_their_needs():
    def chosen(*flags):
        said = CliRunner().invoke(main, ["tasks", "mail/meal-sheet", "mail/room-change", "--json", *flags]).output
        return {task["id"]: task["needs"] for task in json.loads(said)["tasks"]}

    assert chosen("--without", "git") == {"mail/meal-sheet": ["write_file"], "mail/room-change": []}
    assert chosen("--without", "git,write_file") == {"mail/room-change": []}


@pytest.mark.slow
def test_an_osworld_task_has_the_users_replies_and_the_files(office, tmp_path, monkeypatch):
    (tasks := tmp_path / "tasks").mkdir()
    (tasks / "_plan.bin").write_bytes(b"\0\xff")
    scenario = {"user": {"topics": TOPICS}, "files": [{"path": "_plan.bin", "name": "my plan #1.bin"}]}
    (tasks / "plain.json").write_text(
        json.dumps({"instruction": "Go.", "scenario": scenario, "expect": {"page": {"site": "mail"}}})
    )
    out, flags = tmp_path / "task_class/mocksites", ["--tasks", str(tasks), "--tasks", str(office)]
    said = CliRunner().invoke(main, ["export", "osworld", *flags, "plain", "office/", "--out", str(out)]).output
    assert "Left out office/plan. Its user speaks unasked" in said
    [task], desktop = listed(tmp_path, out / "task_list.json"), Desktop()
    with LocalServer("--tasks", str(tasks)) as server:
        monkeypatch.setenv("MOCKSITES_URL", server.url)
        monkeypatch.setenv("MOCKSITES_TOKEN", server.token)
        assert "In /home/user/Downloads you have: my plan #1.bin" in desktop.reset(task)
    assert desktop.files == {"/home/user/Downloads/my plan #1.bin": b"\0\xff"}
    assert [desktop.ask("So how much?"), desktop.ask("Why?")] == ["400.", "I have nothing to add on that."]


def test_the_async_client_has_all_that_the_plain_one_has():
    for plain, awaited in ((Client, AsyncClient), (World, AsyncWorld)):
        names = {name for name in vars(plain) if not name.startswith("_")} - {"url", "direct_url"}
        assert names - vars(awaited).keys() == set()
        for name in names - {"seq"}:
            assert inspect.signature(getattr(awaited, name)) == inspect.signature(getattr(plain, name))


def test_the_async_client_waits_for_one_world_while_it_works_on_another(server):
    async def play():
        async with AsyncClient(server.url, server.token) as client, await client.create(labels="awaited") as world:
            coming = asyncio.ensure_future(anext(world.stream(after=await world.seq)))
            [fork] = await world.fork()
            assert {one.id async for one in client.worlds("awaited")} == {world.id, fork.id}
            assert not coming.done()
            await world.ask("Anybody there?")
            assert (await coming)["name"] == "user.ask"
            with pytest.raises(ClientError, match="Unknown action"):
                await fork.act("mail.nothing")

    finish(play())
