"""`Env` in Chromium. Agents here go by the screenshot's pixels unless a test is about the tree."""

import asyncio
import io
import re
from pathlib import Path

import pytest
from PIL import Image

from mocksites import AsyncEnv, ClientError, Env, EnvError
from mocksites.episodes.dataset.playing import play as play_by_hand
from mocksites.episodes.env.blocking import _wait
from mocksites.episodes.folders import EpisodeFolder
from mocksites.tasks.catalogue import Catalogue
from tests.awaiting import finish

pytestmark = pytest.mark.slow

NOTICE = {
    "id": "n1",
    "from": "jon@tern.example",
    "subject": "Room",
    "attachments": [{"name": "a.txt", "text": "Plover"}],
}
STARRED = {"site": "mail", "table": "emails", "where": {"id": "n1"}, "to": {"starred": True}}
DESK = {
    "sites": {"mail": {"seed": "empty"}},
    "setup": [{"action": "mail.deliver", "args": NOTICE}],
    "expect": [{"updated": STARRED}, {"answer": {"text": "Jon"}}],
    "allow": [{"courtesies": True}],
}
BACK, NEW_TAB, ADDRESS, DOWNLOAD, FIRST_TAB = (24, 58), (262, 20), (600, 58), (1150, 58), (100, 20)


class Player:
    """Has the last observation's keys, and the rewards so far, as attributes."""

    def __init__(self, env, scenario=None, **options):
        self.env, self.rewards = env, []
        if scenario:
            self.seen, self.info = env.reset(scenario=scenario, **options)

    def __getattr__(self, key):
        return self.seen[key]

    def do(self, type, *, error=None, **fields):
        self.seen, reward, self.terminated, self.truncated, self.info = self.env.step({"type": type, **fields})
        self.rewards.append(reward)
        assert (error in self.error) if error else self.error is None, self.error

    def ref(self, pattern):
        return re.search(rf"{pattern}[^\n]*?\[ref=(\w+)", self.tree)[1]

    def click(self, where, **fields):
        """At a point, or at the pixel where the screenshot shows a control."""
        if isinstance(where, str):
            page = self.env._awaited._episode.window.front.page
            box = _wait(page.locator(f"aria-ref={self.ref(where)}").bounding_box())
            where = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 80
        self.do("click", x=where[0], y=where[1], **fields)


@pytest.fixture(scope="module")
def env(client, chromium):
    with Env(client, observe=["screenshot", "tree"]) as env:
        yield env


def test_mouse_and_keyboard_send_a_given_file_and_the_user_is_heard(env, plan, tmp_path):
    agent = Player(env, plan, keep=tmp_path)
    assert (agent.files, agent.messages, Image.open(io.BytesIO(agent.screenshot)).size) == (
        ["plan.csv"],
        [],
        (1280, 800),
    )
    env.note("I must ask.")
    agent.do("ask_user", text="Which room?")
    agent.click('link "Compose')
    agent.do("type", text="jon@tern.example\n")
    assert agent.messages == ["We are in room 2."]
    agent.click('textbox "Message body')
    assert agent.messages[1:] == ["Sorry, we have moved to room 4."]
    agent.do("type", text="We are in room 4.")
    agent.click('generic "Attach files')
    # These letters are the mail's shortcuts, were it to hear them.
    agent.do("type", text="crap\n")
    assert "There is no file called “crap”" in agent.tree
    agent.click('checkbox "plan.csv', count=2)
    assert "Choose files" not in agent.tree
    agent.click('button "Send"')
    agent.do("answer")
    assert (agent.terminated, agent.info["verdict"]["status"]) == (True, "passed"), agent.info["verdict"]
    assert [reward for reward in agent.rewards if reward] == [0.5, 0.5]

    kept = EpisodeFolder(tmp_path)
    record = kept.record()
    assert (record.step_count, record.steps[1].note, kept.verdict()) == (9, "I must ask.", agent.info["verdict"])
    assert (tmp_path / record.steps[-1].screenshot).read_bytes() == agent.screenshot
    with pytest.raises(RuntimeError, match="has ended"):
        agent.do("wait")


def test_the_frame_takes_clicks_and_shortcuts_and_shows_a_download(env):
    agent = Player(env, DESK)
    agent.click(BACK, error="no page to go back")
    agent.click('link "[^"]*Room')
    message = agent.url
    for _ in range(2):
        agent.click('link "Download a.txt')
    assert agent.files == ["a (1).txt", "a.txt"]
    agent.click(DOWNLOAD)
    assert "Plover" in agent.tree and [tab["active"] for tab in agent.tabs] == [False, True]
    agent.do("key", keys="ctrl+w")
    agent.click(NEW_TAB)
    agent.do("type", text="mail\n")
    assert [tab["title"].split()[0] for tab in agent.tabs] == ["Room", "Inbox"]
    agent.click(ADDRESS)
    agent.do("type", text="nowhere.example\n", error="cannot be reached")
    assert "only these sites" in agent.tree
    agent.click(FIRST_TAB)
    agent.do("key", keys="ctrl+l ctrl+c ctrl+2 ctrl+l ctrl+v Return")
    assert [tab["url"] for tab in agent.tabs] == [message, message]
    agent.click(FIRST_TAB, button="middle")
    agent.do("key", keys="alt+Left", error="cannot be reached")
    agent.click(BACK)
    assert [tab["title"].split()[0] for tab in agent.tabs] == ["Inbox"]


def test_an_impossible_action_is_an_error_and_the_episode_goes_on(env):
    agent = Player(env, DESK | {"overlays": [{"kind": "modal", "site": "mail", "when": {"after": "8s"}}]})
    star = agent.ref('button "Add star')
    agent.do("click", x=1280, y=3, error="outside the screen, which is 1280 by 800")
    agent.do("click", ref="e1 >> a", error="Nothing in this tab's latest tree")
    agent.do("click", ref=star, error="is covered by")
    agent.do("upload", files=["a.txt"], error="The folder is empty")
    agent.do("switch_tab", index=1, error="no tab with the index 1")
    with pytest.raises(ClientError, match="Unknown task"):
        env.reset("mail/nothing")
    agent.do("hover", error="Unknown action")
    agent.do("key", keys="Escape")
    for _ in range(3):
        agent.do("click", ref=agent.ref('button "(?:Add|Remove) star'))
    agent.do("answer", answer="Answer: Jon")
    assert (agent.rewards[-4:], agent.info["verdict"]["status"]) == ([0.5, -0.5, 0.5, 0.5], "passed")


def test_a_fork_has_the_typing_and_the_files_and_goes_its_own_way(env):
    agent = Player(env, DESK)
    agent.do("click", ref=agent.ref('button "Add star'))
    agent.do("write_file", name="b.txt", text="Dunlin")
    agent.do("click", ref=agent.ref('searchbox "Search mail'))
    agent.do("type", text="half a thou")
    [forked] = env.fork()
    with forked:
        other = Player(forked)
        for one in (agent, other):
            one.do("read_file", name="b.txt")
        assert other.seen == agent.seen and other.content == "Dunlin" and "half a thou" in other.tree
        other.do("answer", answer="Jon")
        assert (sum(other.rewards), other.info["verdict"]["reward"]) == (0.5, 1)
    agent.info["world"].act("mail.deliver", {"subject": "From outside"})
    with pytest.raises(EnvError, match="changed from outside"):
        env.fork()
    with pytest.raises(ValueError, match="out-of-time"):
        env.stop("out of time")
    assert env.stop()[1:4] == (0, False, True)


def test_a_new_tab_shows_each_site_by_its_title(env):
    agent = Player(env, DESK)
    agent.do("new_tab")
    assert 'link "Branchyard gitlab"' in agent.tree
    agent.click('link "Wrenmail mail"')
    assert "//mail." in agent.url


def test_environments_step_together_and_meet_the_same_episode_however_slow(client, chromium):
    news = {"when": {"after": "25s"}, "do": {"action": "mail.deliver", "args": {"subject": "News"}}}

    async def play(pause):
        options = {"frame": False, "viewport": (640, 400), "tick": 10, "max_steps": 3, "rewards": "final"}
        async with AsyncEnv(client, **options) as env:
            seen = [await env.reset(scenario=DESK | {"events": [news]})]
            await seen[0][1]["world"].act(
                "mail.update", {"email_ids": ["n1"], "updates": {"starred": True}}, actor="agent"
            )
            for _ in range(3):
                await asyncio.sleep(pause)
                seen.append(await env.step({"type": "wait"}))
            return [(one[0], *one[1:-1]) for one in seen], env._episode.window.front.page.context.browser, seen[0][1]

    async def both():
        return await asyncio.gather(play(0), play(0.4))

    (quick, browser, info), (slow, other_browser, _) = finish(both())
    assert quick == slow and browser is other_browser
    assert [one[1:] for one in quick[1:]] == [(0, False, False), (0, False, False), (0.5, False, True)]
    assert [one[0]["tabs"][0]["title"][:9] for one in quick[2:]] == ["Inbox (1)", "Inbox (2)"]
    assert Image.open(io.BytesIO(quick[0][0]["screenshot"])).size == (640, 400)
    with pytest.raises(ClientError, match="deleted"):
        client.world(info["world"].id)


def test_a_shipped_task_with_a_refused_form_is_done_by_mouse_and_keyboard(client, env):
    with Env(client, observe=[], rewards="final") as blind:
        task = Catalogue().get("shop/review-purchase").build(0)
        play_by_hand(blind, task.world(0), task.solution)
        assert blind._awaited._episode.verdict["status"] == "passed"
        assert [step.url for step in blind._awaited._episode.record.steps if "_sent" in step.url] == []


def test_the_first_of_a_tasks_tabs_is_in_front_and_no_episode_inherits_the_last_ones(env):
    agent = Player(env, DESK | {"start": [{"site": "mail", "path": path} for path in ("/sent", "/inbox")]})
    assert agent.url.endswith("/sent") and [tab["active"] for tab in agent.tabs] == [True, False]
    _wait(env._awaited._episode.window.front.page.evaluate("localStorage.left = 1"))
    assert len(Player(env, DESK).tabs) == 1
    assert _wait(env._awaited._episode.window.front.page.evaluate("localStorage.length")) == 0


def test_a_fault_raises_and_reset_carries_on(env):
    agent = Player(env, DESK)
    _wait(env._awaited._episode.window.front.page.context.browser.close())
    with pytest.raises(EnvError, match="The browser failed"):
        agent.do("wait")
    with pytest.raises(RuntimeError, match="cut short"):
        agent.do("answer")
    agent = Player(env, DESK)
    agent.info["world"].delete()
    with pytest.raises(ClientError):
        agent.do("wait")


def test_the_guides_example_runs(env, server, monkeypatch):
    monkeypatch.setenv("MOCKSITES_URL", server.url)
    monkeypatch.setenv("MOCKSITES_TOKEN", server.token)
    guide = (Path(__file__).parents[2] / "docs/guides/env.md").read_text()
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], {})


def test_the_gymnasium_wrapper_passes_its_check(env, client):
    import gymnasium
    from gymnasium.utils.env_checker import check_env

    import mocksites.adapters.gymnasium  # noqa: F401

    # A client cannot be copied, as the arguments of a registered environment are.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOCKSITES_URL", client.url)
        patch.setenv("MOCKSITES_TOKEN", client.token)
        with gymnasium.make("mocksites/Task-v0", task=DESK, variants=[0], viewport=(320, 320)) as made:
            check_env(made.unwrapped, skip_close_check=True)
