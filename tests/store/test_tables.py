import pytest

from mocksites.kit import Invalid, Reader, Refusal
from mocksites.world.errors import Forbidden
from mocksites.world.state import write_state
from tests.store.pantry import JARS, SECRETS, SITE, advance, data, do, make, reset


def reader(world):
    return Reader(world.library, world.head, SITE, world.head.time)


def summary(world):
    return [(c.id, c.op, c.actor, c.fields) for c in world.episode().changes()]


def test_records_without_a_usable_key_get_one_that_is_never_written(store):
    jars = [{"food": "a"}, {"id": "~0"}, {"id": "x", "food": "b"}, {"id": "x", "food": "c"}, {"id": None}]
    world = make(store, {"jars": jars})
    keys = [key for key, _ in reader(world)[JARS].items()]
    assert len(set(keys)) == 5
    do(world, "update", key=keys[0], fields={"food": "z"})
    do(world, "remove", key=keys[3])
    assert data(world)["jars"] == [{"food": "z"}, jars[1], jars[2], jars[4]]


def test_nested_maps_and_single_records_are_made_when_first_written(store):
    world = make(store, {"room": {"colour": "green"}})
    do(world, "shelve", name="top", shelf={"height": 2})
    assert data(world) == {"room": {"colour": "green", "shelves": {"top": {"height": 2}}}, "cook": {"last": "top"}}


@pytest.mark.parametrize(
    ("document", "path"),
    [
        ({"jars": "x"}, "jars"),
        ({"jars": [{}, 3]}, "jars[1]"),
        ({"room": []}, "room"),
        ({"room": {"shelves": {"top": 1}}}, "room.shelves.top"),
        ({"cook": []}, "cook"),
    ],
)
def test_a_table_of_the_wrong_shape_is_refused_with_its_path(store, document, path):
    with pytest.raises(Invalid) as refused:
        make(store, document)
    assert refused.value.path == f"sites.pantry.data.{path}"


def test_pages_cannot_read_hidden_tables(store):
    with pytest.raises(PermissionError):
        reader(make(store))[SECRETS]


def test_a_refusal_is_journalled_and_writes_nothing(store):
    world = make(store, {"jars": []})
    with pytest.raises(Refusal):
        do(world, "spill", actor="evaluator")
    world = store.open(world.id)
    assert data(world) == {"jars": []}
    assert (world.entries()[-1].kind, world.entries()[-1].error) == ("refusal", "Too slippery.")


def test_the_agent_cannot_call_what_is_not_for_it(store):
    with pytest.raises(Forbidden):
        do(make(store), "spill")


def test_each_field_belongs_to_whoever_last_changed_it(store):
    world = make(store)
    do(world, "update", key=1, fields={"food": "oat", "size": 2, "lid": "red"})
    do(world, "update", actor="event", key=1, fields={"size": 3, "lid": "red"})
    assert summary(world) == [(1, "updated", "agent", ("food", "lid")), (1, "updated", "event", ("size",))]


def test_what_an_actor_undoes_is_no_change(store):
    world = make(store)
    do(world, "update", key=1, fields={"food": "oat"})
    do(world, "update", key=1, fields={"food": "food 1"})
    do(world, "add", jar={"id": "new"})
    do(world, "remove", key="new")
    assert summary(world) == []


def test_what_the_agent_does_to_an_events_record_is_its_own_change(store):
    events = [{"when": {"after": 1}, "do": {"action": "pantry.add", "args": {"jar": {"id": n}}}} for n in "ab"]
    world = make(store, events=events)
    advance(world, 1)
    do(world, "update", key="a", fields={"lid": "red"})
    do(world, "remove", key="b")
    agents = [change for change in summary(world) if change[2] == "agent"]
    assert agents == [("a", "updated", "agent", ("lid",)), ("b", "deleted", "agent", ())]


def test_replacing_a_document_after_the_agent_began_shows_as_the_evaluators_changes(store):
    world = make(store, {"jars": [{"id": 1}, {"id": 2}]})
    do(world, "update", key=1, fields={"lid": "red"})
    replaced = {"data": {"jars": [{"id": 1, "lid": "red"}, {"id": 3}]}}
    world.change(lambda turn: write_state(turn, "pantry", replaced, patch=False, via="control"))
    assert summary(world) == [
        (1, "updated", "agent", ("lid",)),
        (2, "deleted", "evaluator", ()),
        (3, "created", "evaluator", ("id",)),
    ]


def test_the_evaluators_actions_join_the_baseline_once_the_agent_arrives(store):
    world = make(store, {"jars": []})
    do(world, "add", actor="evaluator", jar={"id": "tried"})
    reset(world)
    assert data(world) == {"jars": []}

    do(world, "add", actor="evaluator", jar={"id": "prepared"})
    for _ in range(2):
        do(world, "add", jar={"id": "own"})
        assert summary(world) == [("own", "created", "agent", ("id",))]
        reset(world)
        reset(world)
        assert data(world) == {"jars": [{"id": "prepared"}]}
