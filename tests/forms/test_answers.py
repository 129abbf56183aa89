from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mocksites.kit import SEED_TIME
from mocksites.seeds.forms import default
from mocksites.sites.forms.answers import Sheet, wording
from mocksites.sites.forms.definition import read_form

AB = {"options": ["a", "b", "c"]}
FORMS = [read_form(form) for form in default(0).data["forms"]]


def sheet(fields, **typed):
    fields = [{"label": field["id"], **field} for field in fields]
    return Sheet(read_form({"id": "f", "title": "T", "pages": [{"id": "p", "fields": fields}]}), typed, SEED_TIME)


@pytest.mark.parametrize(
    ("kind", "keys", "typed", "stored"),
    [
        ("text", {}, "  Zoë   O'Neil ", "Zoë O'Neil"),
        ("long_text", {}, "one\r\ntwo\r\n", "one\ntwo"),
        ("number", {"unit": "km"}, "1,200.50 km", 1200.5),
        ("number", {"decimals": 0.0, "help": None}, "0", 0),
        ("money", {}, "$1,250.5", "1250.50"),
        ("money", {"currency": "EUR"}, "12 eur", "12.00"),
        ("date", {"min": "today"}, "2 March 2026", "2026-03-02"),
        ("time", {}, "2:30 pm", "14:30"),
        ("choice", {"options": [1, 2]}, 2, "2"),
        ("checkboxes", AB, ["c", "a", "c"], ["a", "c"]),
        ("ranking", AB, ["c", "a", "b"], ["c", "a", "b"]),
        ("scale", {"min": 0, "max": 10}, "0", 0),
        ("grid", {"rows": ["r", "s"], **AB}, {"s": "b", "other": "a"}, {"s": "b"}),
        ("consent", {}, None, False),
        ("signature", {}, {"typed": "Mira"}, {"typed": "Mira"}),
    ],
)
def test_what_people_type_is_stored_in_one_form(kind, keys, typed, stored):
    judged = sheet([{"id": "x", "type": kind, **keys}], x=typed)
    assert (judged.errors(), judged.answers) == ({}, {"x": stored})


@pytest.mark.parametrize(
    ("kind", "keys", "typed", "message"),
    [
        ("text", {"required": True}, "  ", "needs an answer"),
        ("text", {"pattern": r"\d\d", "pattern_message": "Two digits."}, "123", "Two digits."),
        ("email", {}, "mira@larkfield", "email address"),
        ("phone", {}, "12345", "7 to 15 digits"),
        ("money", {}, "12,50", "Use a point"),
        ("money", {}, "0,125", "Use a point"),
        ("money", {}, "1.005", "at most 2 decimal"),
        ("money", {}, "€5", "an amount"),
        ("money", {}, "-5", "$0.00 or more"),
        ("number", {"decimals": 0}, "1.5", "whole number"),
        ("number", {}, "9" * 400, "too large"),
        ("number", {}, "NaN", "a number"),
        ("date", {}, "03/04/2026", "real date"),
        ("date", {}, "2026-02-30", "real date"),
        ("date", {"max": "today"}, "2026-03-03", "on or before 2 March 2026"),
        ("time", {"min": "09:00"}, "08:59", "09:00 or later"),
        ("choice", AB, "d", "options shown"),
        ("checkboxes", {**AB, "max": 1}, ["a", "b"], "at most 1"),
        ("ranking", AB, ["a", "a", "b"], "once each"),
        ("grid", {"rows": ["r", "s"], "required": True, **AB}, {"r": "a"}, "Missing: s"),
        ("address", {}, {"line1": "1 Quay St", "city": "Tern"}, "postcode, country"),
        ("signature", {}, {"drawn": "M10 10L12 12"}, "too small"),
        ("signature", {"drawn_only": True}, {"typed": "Mira"}, "Draw"),
        ("signature", {}, {"drawn": 'M1 1"/>'}, "could not be read"),
    ],
)
def test_a_wrong_answer_is_explained_and_not_stored(kind, keys, typed, message):
    judged = sheet([{"id": "x", "type": kind, **keys}], x=typed)
    assert message in judged.errors()["x"]
    assert judged.answers == {}


def test_a_hidden_answer_is_not_required_stored_counted_or_tested():
    fields = [
        {"id": "more", "type": "consent"},
        {"id": "extra", "type": "money", "required": True, "show_if": {"field": "more", "equals": True}},
        {"id": "why", "required": True, "show_if": {"field": "extra", "gt": 9}},
        {"id": "total", "type": "computed", "formula": "1 + extra", "currency": "USD"},
    ]
    hidden, shown = sheet(fields, extra="10"), sheet(fields, more=True, extra="10")
    assert (hidden.errors(), hidden.answers) == ({}, {"more": False, "total": "1.00"})
    assert (list(shown.errors()), shown.answers["total"]) == (["why"], "11.00")


def test_a_dependent_list_forgets_a_choice_from_another_parent():
    fields = [
        {"id": "land", "type": "dropdown", "options": ["FR", "ES"]},
        {"id": "city", "type": "dropdown", "depends_on": "land", "options_by": {"FR": ["Lyon"], "ES": ["Vigo"]}},
    ]
    assert sheet(fields, land="FR", city="Lyon").answers == {"land": "FR", "city": "Lyon"}
    assert sheet(fields, land="ES", city="Lyon").answers == {"land": "ES"}


def test_conditions_in_a_group_see_their_own_row():
    columns = [{"id": "kind", "label": "K"}, {"id": "cost", "label": "C", "type": "money"}]
    both = {"all": [{"field": "kind", "equals": "meal"}, {"field": "cost", "gt": 75}]}
    columns[1]["checks"] = [{"if": both, "message": "Too dear."}]
    fields = [{"id": "rows", "type": "group", "fields": columns}]
    fields.append({"id": "flag", "type": "consent", "show_if": {"field": "rows", "any_row": both}})
    fine = [{"kind": "meal", "cost": "9"}, {"kind": "hotel", "cost": "100"}]
    assert (sheet(fields, rows=fine).errors(), "flag" in sheet(fields, rows=fine).answers) == ({}, False)
    dear = sheet(fields, rows=[*fine, {"kind": "Meal", "cost": "75.01"}])
    assert (dear.errors(), "flag" in dear.answers) == ({"rows.2.cost": "Too dear."}, True)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("years(born, today)", 17),
        ("days(today, born) / 0", None),
        ("round(2.675, 2)", 2.68),
        ("days(gone, today)", None),
    ],
)
def test_formulas_round_half_up_and_leave_no_value_when_they_cannot_know(formula, value):
    dates = [{"id": "born", "type": "date"}, {"id": "gone", "type": "date"}]
    assert (
        sheet([*dates, {"id": "x", "type": "computed", "formula": formula}], born="2008-03-03").answers.get("x")
        == value
    )


@given(st.lists(st.integers(0, 10**10), min_size=1, max_size=20))
def test_totals_are_exact(cents):
    fields = [
        {"id": "rows", "type": "group", "fields": [{"id": "cost", "label": "C", "type": "money"}]},
        {"id": "total", "type": "computed", "formula": "sum(rows.cost)", "currency": "USD"},
    ]
    total = sheet(fields, rows=[{"cost": f"${Decimal(amount) / 100:,}"} for amount in cents]).answers["total"]
    assert Decimal(total) * 100 == sum(cents)


KEYS = st.sampled_from(["amount", "date", "typed", "line1", "size"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8)
    | st.sampled_from(["2026-03-01", "12.5", "Yes", "Business", "09:30", "0001-01-01"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=5,
)  # fmt: skip


@settings(max_examples=60)
@given(st.data())
def test_anything_can_be_judged_and_worded_and_stored_answers_read_back_as_themselves(data):
    form = data.draw(st.sampled_from(FORMS))
    typed = {field.id: data.draw(JSON) for field in form.fields}
    assert all(isinstance(wording(field, typed[field.id]), str) for field in form.fields)
    answers = Sheet(form, typed, SEED_TIME).answers
    again = Sheet(form, answers, SEED_TIME).answers
    assert {key: again[key] for key in answers} == answers
