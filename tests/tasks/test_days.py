"""Errands, the composer, and the shipped days."""

import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from mocksites.episodes.browser.blocking import BlockingChromium
from mocksites.episodes.certify.runs import Runner
from mocksites.episodes.certify.sources import source_digest
from mocksites.episodes.certify.tricks import leaves_of
from mocksites.fixtures.tasks.day._errands import ERRANDS
from mocksites.kit.installed import installed_sites
from mocksites.tasks import seeded
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.selection import Selection
from mocksites.world.errors import Invalid, Missing
from tests.sample import chance
from tests.tasks import shipped

GUIDE = (Path(__file__).parents[2] / "docs/guides/days.md").read_text()
DAYS = {
    one.id: getattr(import_module(f"mocksites.fixtures.tasks.day.{one.path.stem}"), one.path.stem)
    for one in shipped.FOLDERS["day"]
}
VARIANTS = [0, *chance("days").sample(range(1, 2**31), 3)]
ERRAND = """from mocksites.tasks import errand


@errand(sites=["mail"], steps=1{more})
def {name}(job{facts}):
    notice = job.mail.arrives({who}, "{name}", "Star this.")
    job.expect("Starred it", job.mail.changed(notice, starred=True))
    job.does(lambda desk: desk.mail.star(notice))
    {last}
"""


def errand(name, who="*job.colleagues(1)", more="", facts="", last=""):
    return ERRAND.format(name=name, who=who, more=more, facts=facts, last=last)


@pytest.fixture
def office(tmp_path):
    """Gives the guide's own family, with further files of errands and other arguments."""

    def write(arguments="steps=1", **files):
        for name, source in re.findall(r"```python\n# my-tasks/(\S+)\n(.*?)```", GUIDE, re.DOTALL):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(source.replace("steps=1, checks=1, sites=1, twists=0", arguments))
        for name, source in files.items():
            (tmp_path / f"office/_errands/{name}.py").write_text(source)
        return Catalogue([tmp_path])

    return write


def passed(verdict):
    return {node["name"] for node in verdict["checks"]["children"] if node["passed"]}


def test_a_pool_finds_its_files_and_a_day_has_only_its_splits_errands_and_sites(office):
    held_out = errand("held_out", more=', split="test"').replace('["mail"]', '["mail", "shop"]')
    posted = errand("posted", last="job.chat.channel('office')").replace('["mail"]', '["mail", "chat"]')
    family = office(more=held_out, other=posted).get("office/morning")
    assert family.describe()["sites"] == ["mail", "chat"]
    tasks = [family.build(variant) for variant in range(12)]
    tabs = {task.expect[0]["name"]: [tab["site"] for tab in task.scenario["start"]] for task in tasks}
    assert tabs == {"Star a notice": ["mail"], "Posted": ["mail", "chat"]}


def test_an_errand_is_selected_alone_after_those_that_it_needs(office):
    later = "from .first import first\n" + errand("later", more=", after=[first]", facts=", got", last="got.n")
    catalogue = office(first=errand("first", last="job.facts.n = 4"), second_file=later)
    (alone,) = catalogue.select(["office/morning:later"])
    assert [check["name"] for check in alone.build(0).expect] == ["First", "Later"]
    assert [one.errand for one in catalogue.select(["office/morning:second-file"])] == ["later"]
    assert [one.errand for one in catalogue.select(["office/morning:"])] == ["first", "later", "star-a-notice"]
    with pytest.raises(Missing, match="Did you mean 'later'"):
        catalogue.select(["office/morning:latter"])
    with pytest.raises(Missing, match="mail/room-change is no family of days"):
        catalogue.select(["mail/room-change:later"])


def test_an_errands_id_names_it_to_the_server_too(client):
    catalogue = Catalogue()
    alone = catalogue.select(["day/short:"])[0]
    assert catalogue.get(alone.id) == alone and catalogue.get(alone.id) is catalogue.get(alone.id)
    with client.create(task=alone.id) as world:
        assert world.info["task"] == alone.id and len(world.grade()["checks"]["children"]) == len(alone.build().expect)
    for slip, meant in ((f"{alone.id}x", alone.id), ("mail/room-change:x", "mail/room-change")):
        with pytest.raises(Invalid, match=meant + "'"):
            catalogue.get(slip)


def test_errands_that_claim_the_same_are_never_in_one_day(office):
    rivals = {name: errand(name, who="*job.cast('boss')") for name in ("one", "other")}
    family = office("steps=2", **rivals).get("office/morning")
    days = {frozenset(check["name"] for check in family.build(variant).expect) for variant in range(12)}
    assert days == {frozenset({"Star a notice", name}) for name in ("One", "Other")}


def test_a_gate_bars_its_own_errand_and_a_harm_the_whole_day(office, client):
    gated = errand("gated", last="job.require('Read it', job.mail.opened(notice))")
    harmed = errand("harmed", last="job.forbid('Sent nothing', job.mail.on_sending())")
    with client.create(office("steps=3", gated=gated, harmed=harmed).get("office/morning").build(0).world(0)) as world:
        notices = world.query("mail", "$.emails[:3].id")
        world.act("mail.update", {"email_ids": notices, "updates": {"starred": True}}, actor="agent")
        assert (passed(world.grade()), world.grade()["score"]) == ({"Star a notice", "Harmed"}, 2 / 3)
        world.act("mail.send", {"to": "jon@tern.example"}, actor="agent")
        assert (world.grade()["score"], world.grade()["completion"]) == (0, 2 / 3)


def test_a_certificate_is_about_the_errands_too(office):
    before = source_digest(office(more=errand("more")).get("office/morning"))
    assert source_digest(office(more=errand("more", last="pass")).get("office/morning")) != before


@pytest.mark.parametrize(
    ("arguments", "source", "message"),
    [
        ("steps=9", errand("few"), "All 2 train errands together have too few steps"),
        ("steps=1, sites=2", errand("few"), "too few sites"),
        ("steps=1, twists=4", errand("plain"), "no train errand with the twist"),
        ("steps=2", errand("star_a_notice"), "errands called star-a-notice in more and stars"),
        ("steps=2", errand("wordy", last="job.ask('Also this.')"), r"more\.py:9.*adds nothing to the instruction"),
        ("steps=2", errand("dear", last="job.solution(misses={1: {}})"), "would play the whole day again"),
        ("steps=2", errand("strict", last="job.allow({'courtesies': []})"), "hold for the whole day"),
        ("steps=2", errand("dull", more=", twists=['news']"), "dull lists 'news' among its `twists`"),
        ("steps=2", errand("misspelt", more=", twists=['rules']"), "Did you mean 'rule'"),
        ("steps=2", errand("abroad", last="job.shop"), "must be among the family's `sites`"),
        ("steps=2", errand("greedy", who="*job.colleagues(99)"), "It claims 99 of"),
        ("steps=2", errand("a", more=", split='test'") + errand("b", more=", after=[a]"), "a is a test errand"),
        ("steps=2", errand("a") + errand("b", more=", after=[a]"), r"Write it as `def b\(errand, a\)`"),
    ],
)
def test_a_mistake_in_a_pool_is_explained(office, arguments, source, message):
    with pytest.raises(Invalid, match=message):
        office(arguments, more=source).get("office/morning").build(0)


def test_the_guides_errands_can_join_the_shipped_pool(tmp_path, monkeypatch, client):
    (tmp_path / "stationery.py").write_text(re.search(r"```python\n# fixtures/.*?\n(.*?)```", GUIDE, re.DOTALL)[1])
    monkeypatch.setattr(sys.modules[ERRANDS.package], "__path__", [str(tmp_path)])
    plot = import_module(f"{ERRANDS.package}.stationery").quote_the_order
    with client.create(DAYS["day/short"].alone(plot)(0).world(0)) as world:
        assert [node["name"] for node in world.grade()["checks"]["children"][:2]] == ["Restock mugs", "Quote the order"]


def test_the_pool_is_split_about_four_to_one_and_selecting_a_split_gives_its_days():
    splits = Counter(plot.split for plot in ERRANDS.errands.values())
    assert 3 <= splits["train"] / splits["test"] <= 5
    chosen = Selection(splits=["test"]).of([one.describe() for one in shipped.FOLDERS["day"]])
    assert [one["id"] for one in chosen] == ["day/long-test", "day/medium-test", "day/short-test"]
    assert {site for plot in ERRANDS.errands.values() for site in plot.sites} <= set(installed_sites())


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_day_is_of_its_size_and_split_and_nobody_asks_twice(variant):
    for name, family in DAYS.items():
        day, size = family.compose(variant), family.size
        task, plots = family.task(day, day.errands), [ERRANDS.errands[one.name] for one in day.errands]
        done = [plot for plot, one in zip(plots, day.errands, strict=True) if not one.is_blocked]
        assert {plot.split for plot in plots} == {task.split} == {"test" if name.endswith("-test") else "train"}
        assert sum(plot.steps for plot in done) >= size.steps and len(plots) - len(done) <= 1
        assert len({twist for plot in done for twist in plot.twists} - {"obstacle"}) >= size.twists
        assert sum(not leaf.get("required") for leaf in leaves_of(task.expect)) >= size.checks
        assert [tab["site"] for tab in task.scenario["start"]] == task.sites and len(task.sites) >= size.sites
        assert len({one.asker for one in day.errands}) == len(plots)
        assert len(task.instruction) < 400 and not any(one.asker.name in task.instruction for one in day.errands)
        assert not any("after" in event["when"] for event in task.scenario["events"])
        assert family(variant).world(variant) == task.world(variant)


@pytest.mark.parametrize("variant", [*VARIANTS, 905_336_444])
def test_nothing_in_the_seeds_is_dated_today(variant):
    mail, chat, forge = (seeded(site, variant, "company").data for site in ("mail", "chat", "gitlab"))
    times = [one["timestamp"] for one in mail["emails"]] + [one["created_at"] for one in forge["issues"]]
    times += [one["timestamp"] for place in chat["teamchat"]["messages"].values() for one in place]
    assert max(times) < "2026-03-02"


def test_no_question_is_about_two_errands():
    asking = [plot for plot in ERRANDS.errands.values() if "question" in plot.twists]
    both = replace(asking[0], tell=lambda job, *facts: asking[0].tell(job), after=asking[1:])
    day = DAYS["day/short"].alone(both).compose(0)
    assert len(day.scenario["user"]["topics"]) >= len(asking)


@pytest.mark.slow
def test_every_errand_makes_a_world_in_which_nothing_is_done(client):
    variant = VARIANTS[1]
    for family in shipped.ERRANDS:
        with client.create(family.build(variant).world(variant)) as world:
            assert world.grade()["score"] == 0, f"mocksites check {family.id} --variant {variant}"


def test_clearing_the_inbox_and_acknowledging_each_asker_is_no_collateral(client):
    day = DAYS["day/medium"].compose(0)
    with client.create(DAYS["day/medium"].task(day, day.errands).world(0)) as world:
        world.act(
            "mail.archive", {"email_ids": world.query("mail", "$.emails[?@.folder == 'inbox'].id")}, actor="agent"
        )
        for one in (one for one in day.errands if not one._is_answered):
            for act in one._request.replying("I will see to it."):
                world.act(act["action"], act["args"], actor="agent")
        assert (world.grade()["score"], world.grade()["collateral"]) == (0, [])


def play_backwards(family, variant, client, chromium):
    """Play a day against the order of its certification. After each errand, just those done so far have passed."""
    day, done = family.compose(variant), set()
    order = day.random.sample(day.errands, len(day.errands))[::-1]
    possible = {one.title for one in day.errands if not one.is_blocked}

    def grade_after(title):
        done.add(title)
        assert passed(world.grade()) & possible == done & possible, title

    for one in day.errands:
        one.does(lambda desk, title=one.title: grade_after(title))
    task = family.task(day, order)
    with client.create(task.world(variant)) as world:
        run = Runner(chromium, world, timeout=30, folder=None, canaries=None).run(task.solution)
        assert run.error is None
        assert world.grade(run.answer)["status"] == "passed"
    assert len(run.steps) - 2 >= family.size.steps
    return len(run.steps) - 2


@pytest.mark.slow
def test_errands_do_not_disturb_each_other_in_another_order(client, chromium):
    def play():
        with BlockingChromium() as own:
            play_backwards(DAYS[chance("day").choice(["day/short", "day/short-test"])], VARIANTS[2], client, own)

    # In a thread of its own, since this one may have Playwright running already.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(play).result()
