import pytest

from mocksites.world import jsonpath
from mocksites.world.errors import Invalid, OverLimit

STATE = {"emails": [{"id": "e1", "subject": "Room 2"}, {"id": "e2", "subject": "Lunch"}]}


def test_matches_come_with_their_normalised_paths():
    assert jsonpath.find("$.emails[?search(@.subject, 'Room')].id", STATE) == [("$['emails'][0]['id']", "e1")]
    assert jsonpath.find("$.emails[?match(@.subject, 'Room')]", STATE) == []
    assert [value for _, value in jsonpath.find("$..id", STATE)] == ["e1", "e2"]


@pytest.mark.parametrize("path", ["emails", "", "$.emails[", "$[?nothing(@)]", "$[?" + "(" * 1500 + "@]"])
def test_a_malformed_query_is_refused_with_its_place(path):
    with pytest.raises(Invalid) as caught:
        jsonpath.check_jsonpath(path, "expect.state.path")
    assert caught.value.path == "expect.state.path"


@pytest.mark.parametrize(
    ("path", "document"),
    [
        ("$[?count($[?count($[?count($[*]) > 0]) > 0]) < 0]", list(range(300))),
        ("$" + "[0,0,0,0,0,0,0,0,0,0]" * 9 + ".absent", [[[[[[[[[1]]]]]]]]]),
        ("$[?match(@, '(a|aa)+')]", ["a" * 80 + "b"]),
    ],
)
def test_a_query_that_would_run_for_minutes_is_stopped(path, document, monkeypatch):
    monkeypatch.setattr(jsonpath, "QUERY_SECONDS", 0.05)
    with pytest.raises(OverLimit, match="limit"):
        jsonpath.find(path, document)
