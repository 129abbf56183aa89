"""The loop in docs/guides/reinforcement-learning.md."""

import asyncio
import itertools
import re
import sys
import types

import pytest

from mocksites import ClientError, EnvError, LocalServer
from tests.adapters.environments import ROOT
from tests.awaiting import finish


@pytest.fixture
def guide(monkeypatch):
    page = (ROOT / "docs/guides/reinforcement-learning.md").read_text()
    monkeypatch.setitem(sys.modules, "guide", module := types.ModuleType("guide"))
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), vars(module))
    return module


class Guesser:
    """It stars the message, then names a sender. It tries each in turn, until it has learnt which pays."""

    def __init__(self):
        self.version, self.groups = 0, []
        self.worth = {"Ada": 0, "Jon Vale": 0}
        self._turns = itertools.count()

    async def act(self, steps, observation):
        if not steps:
            return {"type": "click", "ref": re.search(r'"Add star".*?\[ref=(\w+)', observation["tree"])[1]}
        best = [name for name, worth in self.worth.items() if worth == max(self.worth.values())]
        return {"type": "answer", "answer": best[next(self._turns) % len(best)]}

    async def learn(self, groups):
        for group in groups:
            for steps, advantage in zip(group.members, group.advantages, strict=True):
                self.worth[steps[-1][1]["answer"]] += advantage
        self.groups += groups
        self.version += 1


@pytest.mark.slow
def test_a_policy_learns_from_groups_forked_at_one_step(guide, chromium, monkeypatch):
    monkeypatch.setenv("MOCKSITES_TASKS", str(ROOT / "tests/runs/tasks"))
    policy, settings = Guesser(), {"size": 2, "observe": ["tree"]}
    with LocalServer() as server:
        # The second job's episode is over before its fork.
        finish(guide.train(server.client, policy, [("desk/star", 0, 1), ("desk/star", 1, 5)], samplers=1, **settings))
        [group] = policy.groups
        assert [reward for _, _, reward in group.lead] == [0.75]
        assert sorted([reward for _, _, reward in steps] for steps in group.members) == [[0], [0.25]]
        assert policy.worth == {"Ada": -0.125, "Jon Vale": 0.125}

        # Now every member passes, in two groups at once, and there is nothing more to learn.
        finish(guide.train(server.client, policy, [("desk/star", 2, 0), ("desk/star", 3, 0)], **settings))
        assert policy.version == 1 and next(policy._turns) == 2 + 1 + 4
        assert not list(server.client.worlds())


def test_sampling_goes_on_during_an_update_and_stale_or_broken_groups_are_dropped(guide, caplog):
    learnt, is_learning, has_sampled = [], asyncio.Event(), asyncio.Event()

    async def sample_group(_client, policy, task, _variant, _fork_at):
        version = policy.version
        if task == "broken":
            raise EnvError("The browser failed.")
        if task == "overtaken":
            await is_learning.wait()
            has_sampled.set()
        while task == "fresh" and not (version := policy.version):
            await asyncio.sleep(0)
        return guide.Group(version, [task], [], [])

    async def learn(groups):
        is_learning.set()
        await asyncio.wait_for(has_sampled.wait(), 10)
        learnt.extend(group.lead[0] for group in groups)
        policy.version += 1

    guide.sample_group, policy = sample_group, types.SimpleNamespace(version=0, learn=learn)
    jobs = [(task, 0, 0) for task in ("first", "overtaken", "broken", "fresh")]
    finish(guide.train(None, policy, jobs, samplers=2, batch=1, most_stale=0))
    assert learnt == ["first", "fresh"] and "The browser failed." in caplog.text


def test_a_task_takes_a_clocks_mode_but_keeps_its_dates(client):
    world = client.create({"clock": {"mode": "manual"}}, task="mail/room-change")
    assert world.clock()["mode"] == "manual"
    with pytest.raises(ClientError, match="clock"):
        client.create({"clock": {"mode": "manual", "start": "2030-01-01"}}, task="mail/room-change")
