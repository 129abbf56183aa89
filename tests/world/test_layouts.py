from random import Random

import pytest

from mocksites.kit import Invalid, Table
from mocksites.world.document_checks import check_shape
from mocksites.world.documents import Document
from mocksites.world.records import NO_WRITES
from mocksites.world.rows import WritableRows

POSTS, TAGS = Table("posts", grouped_by="room"), Table("tags", bare_keys=True)


def written(table, stored):
    document = Document.of({table.name: stored})
    rows = WritableRows(table, document.records(table), NO_WRITES, "site", [])
    return rows, lambda: document.under({table: rows._overlay})[table.name]


@pytest.mark.parametrize("seed", range(10))
def test_a_grouped_table_is_written_back_as_its_groups(seed):
    chance = Random(seed)
    model = {"a": [{"id": 1}, {"id": 2, "room": "its own"}], "empty": [], "b": [{"id": 3}]}
    rows, stored = written(POSTS, model)
    for number in range(4, 40):
        room = chance.choice("abc")
        if not model.get(room) or chance.random() < 0.4:
            rows.add({"id": number, "room": room})
            model.setdefault(room, []).append({"id": number})
        elif (record := chance.choice(model[room])) and chance.random() < 0.5:
            assert rows.update(record["id"], text=number)["room"] == room
            record["text"] = number
        else:
            rows.delete(record["id"])
            model[room].remove(record)
        assert stored() == {room: records for room, records in model.items() if records or room != "c"}


def test_a_record_stays_in_its_group():
    rows, _ = written(POSTS, {"a": [{"id": 1}]})
    with pytest.raises(ValueError, match="cannot change"):
        rows.update(1, room="b")
    with pytest.raises(ValueError, match="needs text"):
        rows.add({"id": 2})


def test_bare_keys_stay_bare_and_objects_stay_objects():
    rows, stored = written(TAGS, ["a", {"id": "b"}, 7])
    rows.delete("a")
    rows.add({"id": "c"})
    rows.add({"id": "d", "note": 1})
    assert stored() == [{"id": "b"}, 7, "c", {"id": "d", "note": 1}]


@pytest.mark.parametrize(
    ("document", "place"),
    [({"posts": []}, "data.posts"), ({"posts": {"a": [1]}}, "data.posts.a[0]"), ({"tags": [None]}, "data.tags[0]")],
)
def test_another_form_is_refused_at_its_place(document, place):
    with pytest.raises(Invalid) as caught:
        check_shape(document, [POSTS, TAGS], "data")
    assert caught.value.path == place
