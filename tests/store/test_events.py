import time

import pytest

from mocksites.kit import Invalid
from mocksites.world.events import describe_events
from mocksites.world.values import encode
from tests.store.pantry import advance, data, do, make, reset, stamps


def stamp(name, when, text=None, **rest):
    return {"id": name, "when": when, "do": {"action": "pantry.stamp", "args": {"text": text or name}}, **rest}


def statuses(world):
    return {event["id"]: event["status"] for event in describe_events(world.head)}


def visit(world, path):
    world.change(lambda turn: turn.visit("pantry", path, "", "page"))


@pytest.fixture
def wall(monkeypatch):
    """The host's clock, moved by hand."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def test_events_fire_by_due_time_then_by_order_each_at_its_own_time(store):
    world = make(store, events=[stamp("c", {"after": "1m"}), stamp("a", {"after": 5}), stamp("b", {"after": "5s"})])
    do(world, "ferment", seconds=30)
    advance(world, 59)
    assert statuses(world)["c"] == "pending"
    advance(world, 500)
    assert stamps(world) == [("a", "00:05"), ("b", "00:05"), ("fermented", "00:30"), ("c", "01:00")]


def test_a_repeating_event_counts_its_runs(store):
    world = make(store, events=[stamp("tick", {"after": 5, "every": 10, "times": 3}, {"ref": "repeat"})])
    advance(world, 3600)
    assert stamps(world) == [(1, "00:05"), (2, "00:15"), (3, "00:25")]


def test_an_action_trigger_sees_the_result_and_fires_as_often_as_allowed(store):
    when = {"action": "pantry.add", "where": {"food": {"contains": "RYE"}}, "times": 2}
    world = make(store, events=[stamp("echo", when, {"ref": "trigger.food"}, delay=2)])
    for food in ("oat", "dark rye", "light rye", "more rye"):
        do(world, "add", jar={"food": food})
    advance(world, 10)
    assert stamps(world) == [("dark rye", "00:02"), ("light rye", "00:02")]


def test_visits_other_events_and_the_baseline_feed_events(store):
    seen = stamp("seen", {"visit": {"site": "pantry", "path": {"matches": "^/jars/"}}}, {"ref": "trigger.path"})
    after = stamp("after", {"event": "seen"}, {"ref": "baseline.pantry.jars[?@.id == 2].food"}, delay="1m")
    world = make(store, events=[after, seen])
    do(world, "remove", key=2)
    visit(world, "/")
    assert stamps(world) == []
    visit(world, "/jars/1")
    advance(world, 60)
    assert stamps(world) == [("/jars/1", "00:00"), ("food 2", "01:00")]


@pytest.mark.parametrize(("visited", "expected"), [(True, "00:00"), (False, "00:30")])
def test_any_fires_once_for_whichever_comes_first(store, visited, expected):
    world = make(store, events=[stamp("one", {"any": [{"after": 30}, {"visit": "pantry"}]})])
    if visited:
        visit(world, "/")
    advance(world, 60)
    visit(world, "/")
    assert stamps(world) == [("one", expected)]


def test_unless_skips_an_event_once_the_other_has_fired(store):
    nag = stamp("nag", {"every": 10, "unless": "done"})
    late = stamp("late", {"after": 100, "unless": "done"})
    world = make(store, events=[nag, late, stamp("done", {"after": 25})])
    advance(world, 1000)
    assert [text for text, _ in stamps(world)] == ["nag", "nag", "done"]
    assert statuses(world) == {"nag": "fired", "late": "skipped", "done": "fired"}


def test_a_refused_event_is_skipped_and_only_a_crash_fails(store):
    spill = [{"action": "pantry.spill", "args": {"crash": crash}} for crash in (False, True)]
    missing = stamp("missing", {"action": "pantry.add"}, {"ref": "trigger.absent"})
    world = make(
        store, events=[{"id": n, "when": {"after": 1}, "do": do} for n, do in zip("ab", spill, strict=True)] + [missing]
    )
    do(world, "add", jar={"id": "x"})
    advance(world, 1)
    assert statuses(world) == {"a": "skipped", "b": "failed", "missing": "skipped"}
    assert [jar["id"] for jar in data(world)["jars"]] == [1, 2, 3, "x"]


def test_reset_and_fork_carry_the_clock_and_what_is_pending(store):
    world = make(store, events=[stamp("a", {"after": 10}), stamp("b", {"after": 20})])
    advance(world, 15)
    fork = store.fork(world, None, 1)[0]
    reset(world)
    advance(world, 5)
    advance(fork, 5)
    assert stamps(world) == []
    assert stamps(fork) == [("a", "00:10"), ("b", "00:20")]


def test_the_same_scenario_and_actions_give_the_same_bytes(store, open_store):
    def play(world):
        do(world, "stamp")
        do(world, "bottle", text="jam")
        advance(world, 12)
        return encode(world.entries()), world.export()

    scenario = {"events": [stamp("a", {"every": 5})]}
    assert play(make(store, **scenario)) == play(make(open_store(), **scenario))


def test_a_real_clock_waits_for_the_agent_also_after_a_reset_or_fork(store, wall):
    world = make(store, clock={"speed": 10}, events=[stamp("a", {"after": 100})])
    wall[0] += 1000
    visit(world, "/")
    wall[0] += 9
    fork = store.fork(world, None, 1)[0]
    assert stamps(store.open(world.id)) == []
    wall[0] += 50
    world = store.open(world.id)
    assert stamps(world) == [("a", "01:40")]
    reset(world)
    wall[0] += 1000
    assert stamps(store.open(world.id)) == stamps(store.open(fork.id)) == []
    visit(fork, "/")
    wall[0] += 1.5
    assert stamps(store.open(fork.id)) == [("a", "01:40")]
    assert [entry.kind for entry in fork.entries()].count("visit") == 1


def test_two_processes_that_both_see_an_event_due_fire_it_once(open_store, wall):
    one, other = open_store(), open_store()
    world = make(one, clock={}, events=[stamp("a", {"after": 1})])
    visit(world, "/")
    twin = other.open(world.id)
    wall[0] += 2
    world.catch_up()
    twin.catch_up()
    assert stamps(twin) == stamps(world) == [("a", "00:01")]


@pytest.mark.parametrize(
    ("events", "path", "says"),
    [
        ([{"when": {"after": 1}, "do": {"action": "pantry.stomp"}}], "events[0].do.action", "'pantry.stamp'"),
        ([{"when": {"after": 1}, "do": {"action": "pantry.ferment"}}], "events[0].do.args.seconds", "required"),
        (
            [{"when": {"after": 1}, "do": {"action": "pantry.bottle", "args": {"text": 1}}}],
            "events[0].do.args.text",
            "str",
        ),
        ([stamp("a", {"aftr": 1})], "events[0].when.aftr", "'after'"),
        ([stamp("a", {"after": "soon"})], "events[0].when.after", "90s"),
        ([stamp("a", {"after": -1})], "events[0].when.after", "90s"),
        ([stamp("a", {})], "events[0].when", "exactly one"),
        ([stamp("a", {"event": "b"})], "events[0].when.event", "Unknown event"),
        ([stamp("a", {"after": 1, "unless": "b"})], "events[0].when.unless", "Unknown event"),
        ([stamp("a", {"after": 1}), stamp("a", {"after": 2})], "events[1].id", "already"),
        ([stamp("a", {"event": "b"}), stamp("b", {"event": "a"})], "events[0].when", "cycle"),
        ([stamp("a", {"after": 1}, {"ref": "trigger.id"})], "events[0].do.args.text", "no `trigger`"),
        ([stamp("a", {"after": 1}, {"ref": "baselin.pantry"})], "events[0].do.args.text", "'baseline'"),
        ([stamp("a", {"after": 1}, {"ref": "baseline.larder.jars"})], "events[0].do.args.text", "Unknown site"),
    ],
)
def test_a_wrong_event_is_refused_with_its_place(store, events, path, says):
    with pytest.raises(Invalid) as refused:
        make(store, events=events)
    assert refused.value.path == path
    assert says in refused.value.message
    assert store.count() == 0
