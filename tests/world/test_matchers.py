import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mocksites.world import matchers
from mocksites.world.errors import Invalid, OverLimit
from mocksites.world.matchers import check_pattern, matches

TO = [{"name": "Jon Vale", "email": "jon@tern.example"}, {"name": "Ada Moss", "email": "ada@tern.example"}]


@pytest.mark.parametrize(
    ("pattern", "fits", "misfits"),
    [
        ("sent", ["sent"], ["Sent", None, ["sent"]]),
        ("Jon@tern.example", ["jon@tern.example", "JON@Tern.Example"], ["jan@tern.example", None]),
        ({"equals": "jon@tern.example"}, ["jon@tern.example"], ["Jon@tern.example"]),
        ("Ask jon@tern.example", ["Ask jon@tern.example"], ["ask jon@tern.example"]),
        (1, [1, 1.0], [True, "1"]),
        (False, [False], [0, None]),
        ({"a": 1}, [{"a": 1, "b": 2}], [{"b": 2}, "a", None]),
        ({"a": None}, [{"a": None}], [{}]),
        ([1, {"gte": 2}], [[1, 3]], [[3, 1], [1, 3, 4]]),
        ({"equals": {"a": [1]}}, [{"a": [1]}], [{"a": [1], "b": 2}, {"a": [True]}]),
        ({"contains": "room 4"}, ["In ROOM\n 4.", "room\u00a041"], ["room 5", 4, None]),
        ({"contains": "it's"}, ["It’s here"], ["its"]),
        ({"contains": {"email": "jon@tern.example"}}, [TO], [TO[1:], [], "jon@tern.example"]),
        ({"says": "room 4"}, ["Room 4.", "(room 4)"], ["room 41", "ballroom 4", "room 4.5", "room 4b"]),
        ({"says": 400}, ["$400, at most"], ["1,400", "4000", "400.50"]),
        ({"all_of": [{"contains": "a"}, {"contains": "b"}]}, ["ba"], ["aa"]),
        ({"one_of": ["a", {"gte": 3}]}, ["a", 4], ["b", 2]),
        ({"exactly": [{"contains": "a"}, "ab"]}, [["ab", "ac"]], [["ab"], ["ab", "c"], ["ab", "a", "a"]]),
        ({"matches": r"^INV-\d+$"}, ["INV-12"], ["inv-12", 12]),
        ({"a": {"not": 1}}, [{"a": 2}], [{"a": 1}, {}]),
        ({"not": {"a": 1}, "b": 2}, [{"b": 2}], [{"a": 1, "b": 2}]),
        ({"approx": 0.3}, [0.1 + 0.2, "0.30"], [0.31, "about 0.3", float("nan")]),
        ({"approx": 10, "tolerance": 1}, [9, 11], [11.01, True]),
        ({"gte": 2, "lte": "10.00"}, [2, "9.50"], [1, "10.01", None, "5 apples"]),
        ({"gte": "2026-03-02T09:00:00Z"}, ["2026-03-02T09:00:00.000Z"], ["2026-03-02T09:30:00+01:00", "soon"]),
        ({"lte": "14:00"}, ["09:30"], ["14:30", ""]),
    ],
)
def test_a_pattern_accepts_what_it_describes_and_nothing_else(pattern, fits, misfits):
    check_pattern(pattern, "where")
    assert [value for value in fits if not matches(pattern, value)] == []
    assert [value for value in misfits if matches(pattern, value)] == []


@pytest.mark.parametrize(
    ("pattern", "place", "words"),
    [
        ({"body": {"contain": "x"}}, "where.body.contain", "Did you mean 'contains'"),
        ({"one_of": "x"}, "where.one_of", "list"),
        ({"one_of": []}, "where.one_of", "at least one"),
        ({"all_of": [1, {"matches": "("}]}, "where.all_of[1].matches", "Not a regular expression"),
        ({"matches": "((a{1000}){1000}){1000}"}, "where.matches", "limit"),
        ({"approx": "many"}, "where.approx", "numbers"),
        ({"gte": [1]}, "where.gte", "number"),
    ],
)
def test_a_misused_matcher_is_refused_with_its_place(pattern, place, words):
    with pytest.raises(Invalid, match=words) as caught:
        check_pattern(pattern, "where")
    assert caught.value.path == place


def test_references_may_stand_for_any_argument():
    for name in matchers.MATCHER_NAMES:
        assert check_pattern({name: {"ref": "trigger.id"}}, "where") is None


def test_a_runaway_regular_expression_is_stopped(monkeypatch):
    monkeypatch.setattr(matchers, "REGEX_SECONDS", 0.05)
    with pytest.raises(OverLimit, match="limit"):
        matches({"matches": "^(a|aa)+$"}, "a" * 80 + "b")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(VALUES, max_size=4), VALUES)
def test_values_match_themselves_and_no_matcher_trips_on_a_strange_value(values, other):
    assert matches(values, values)
    assert matches({"exactly": values[::-1]}, values)
    for name in matchers.MATCHER_NAMES - {"matches"}:
        assert matches({name: other}, values) != matches({"not": {name: other}}, values)
