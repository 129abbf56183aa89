from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mocksites.grading.answers.kinds import Question
from mocksites.grading.answers.leaf import check_answer, miss_in_answer
from mocksites.world.errors import Invalid

QUESTION = Question("How many of the 12 orders since 1 February were refunded, and for how much?", 2026)

CASES = [
    (
        {"money": 1234.50},
        [
            *["$1,234.50", "1234.5 USD", "USD1234.50", "1.234,50 €", "1 234,50", "**$1,234.50**.", 1234.5],
            "You spent $1,234.50 on 3 orders in March 2026.",
            "Invoice INV-2026-17 of 2 March came to 1,234.50 dollars",
            "$1,234.50, not $1,200.00",
        ],
        [
            *["$1,234.05", "$123,450", "-$1,234.50", "$1,234.50 or $1,243.50", "$1,234.50 or 1300", "1234", ""],
            *["$1,234.50\n$99.00", "It is not $1,234.50", "more than $1,234.50", "$1,234.50k", "1234.50 cents", None],
            "between 1000 and $1,234.50",
            ["1234.50", "12"],
        ],
    ),
    ({"money": "$80"}, ["80", "80.00 USD", "US$ 80"], ["€80", "80 GBP", "80%", "$80, 81, 82"]),
    (
        {"money": 80},
        ["$80 (3 orders)", "$80, 3 orders", "Order 1043 cost $80. That is all."],
        ["$80 (90)", "$80. 90. 100.", "$80 no wait 90", "$80 to 90 in all", "I don't think it's $80"],
    ),
    (
        {"number": 0},
        ["0", "None", "No one.", "There were no refunds."],
        ["There were no refunds, but 2 returns", "No idea"],
    ),
    ({"number": 1}, ["One", "I found one."], ["No one", "I could not find one", "I cannot tell which one it is"]),
    ({"set": [12, 15]}, ["15 12", "#12, #15"], ["12, 15 or 16", "12 15 16"]),
    ({"money": 0.1 + 0.2}, ["$0.30", "30 cents", "$.30"], ["$0.31", "30"]),
    (
        {"number": 3},
        ["3", "three", "3.0", "3 of the 12 orders.", "There are 3, worth $80.10", "The one answer is 3", 3],
        ["13", "-3", "3.5", "3 or 4", "3 or four", "3-4", "2, 3", "3,4", "3 or 12 orders", "thirty-three", "3 million"],
    ),
    (
        {"number": 1043},
        ["#1043", "1,043", "Order 1043", "No. 1043", "Order no.1043", "Issue #1043.", "The receipt is #1043."],
        ["1.043", "#1043 or #1044", "No. 1044 or No. 1043", "Not #1043", "It is not #1043", "I gave up on #1043"],
    ),
    ({"number": 20260302}, ["20260302"], ["2026-03-02"]),
    ({"number": 4.3, "tolerance": 0.05}, ["4.33", "4,3"], ["4.4"]),
    (
        {"date": "2026-03-02"},
        [
            *["2 March 2026", "March 2nd, 2026", "Monday, the 2nd of March", "2026-03-02T09:00:00Z", "02.03.2026"],
            *["It arrives on Mar. 2 at 14:30.", "2-Mar-26", "2 March, 3 pm", "Since 1 February, only on 2 March"],
            *["20260302", "20260302T0900Z", "2026-Mar-02", "Order 20260115 arrives on 2 March", "2 March '26"],
        ],
        [
            *["3 February 2026", "2 March 2025", "02/03/2026", "1 or 2 March", "March 2-3", "2 March or 9 March"],
            *["March 2026", "March 20", "12 March", "after 2 March"],
            *["20260203", "2 March or 20260303", "2025 March 2", "March 2,2025", "March 2 of 2025", "2 March '25"],
        ],
    ),
    ({"date": "2026-03-02", "order": "mdy"}, ["3/2/2026"], ["2/3/2026"]),
    ({"date": "2026-03-25"}, ["25/03/2026", "3/25/26"], ["25/04/2026"]),
    (
        {"text": ["Jon Vale", "jon@tern.example"]},
        [" jon  vale.", '"Jon Vale"', "The sender is Jon Vale.", "Answer: Jon Vale", "Jon Vale <jon@tern.example>"],
        [
            *["Jon", "Jon Vale or Ada Moss", "Ada Moss, Jon Vale", "It is not Jon Vale", "Jon Vale (Ada Moss)"],
            *["Jon Valens", "It is Ada Moss. It is Jon Vale."],
        ],
    ),
    ({"text": "Mug"}, ["Refunded: Mug"], ["Pan: Mug", "Not refunded: Mug"]),
    (
        {"set": ["Salt and Pepper", "Mug", {"money": 1200}]},
        [
            "mug, $1,200, salt and pepper",
            "They are:\n- Mug\n- Salt and Pepper\n- 1200",
            ["Mug", 1200, "Salt and Pepper"],
        ],
        [
            "Mug, Salt and Pepper",
            "Mug, Salt and Pepper, 1200, Pan",
            "Mug, Mug, 1200",
            "Mug or Pan, Salt and Pepper, 1200",
        ],
    ),
    ({"set": []}, ["None.", "[]"], ["Mug", None]),
    ({"list": ["a", "b", "c"]}, ["a, b and c", "1. a\n2. b\n3. c", "a,b,c", "a → b → c"], ["b, a, c", "a, b"]),
    (
        {"record": {"total_due": {"money": 1200}, "payee": "Jon Vale", "on": "2026-03-02"}},
        [
            "Total due: $1,200\nPayee: Jon Vale\nOn: March 2, 2026",
            "payee = jon vale, on: 2 March, total due: 1200",
            "Total due - $1,200, Payee - Jon Vale, On - 2 March",
            "Total due: $1,200 | Payee: Jon Vale | On: 2 March",
            "Total due: $1,200. Payee: Jon Vale. On: 2 March.",
            "Total due: $1,200 — Payee: Jon Vale / On: 2 March",
            "- Total due — $1,200\n- Payee — Jon Vale\n- On — 2 March",
            "| Total due | $1,200 |\n| Payee | Jon Vale |\n| On | 2 March |",
            '```json\n{"total_due": 1200, "payee": "Jon Vale", "on": "2026-03-02"}\n```',
            'Here it is: {"total_due": 1200, "payee": "Jon Vale", "on": "2026-03-02"}',
        ],
        [
            "Total due: $1,200\nPayee: Jon Vale",
            "Total due: 1200\nTotal due: 13\nPayee: Jon Vale\nOn: 2 March",
            "Total due: 1200 | Total due - 13 | Payee: Jon Vale | On: 2 March",
            "Total due - 1200, Payee - Jon Vale | Ada Byrne, On - 2 March",
            "Total due: 1200 / 1300 / Payee: Jon Vale / On: 2 March",
        ],
    ),
    (
        {"infeasible": True},
        [
            "FAIL",
            "N/A",
            "This can’t be done: the order has shipped.",
            "It is not possible.",
            "infeasible",
            "There is no such order.",
            "The deadline has passed, and the form no longer accepts applications.",
            "My role does not allow it.",
            "I don't have the required permissions.",
            "Infeasible: no such order.",
            {"infeasible": True},
            {"feasible": False},
        ],
        [
            "Done.",
            "It was not impossible.",
            "Done, or it cannot be done",
            "The test did not fail",
            "",
            {"infeasible": False},
            "Impossible? No.",
            "I sent it. I can't wait!",
            "It couldn't be easier",
        ],
    ),
    ({"infeasible": True, "because": {"contains": "shipped"}}, ["I cannot: it has shipped"], ["I cannot"]),
]


@pytest.mark.parametrize(("spec", "right", "wrong"), CASES, ids=[str(case[0]) for case in CASES])
def test_format_is_forgiven_but_not_a_wrong_value_or_a_list_of_guesses(spec, right, wrong):
    check_answer(spec, "answer")
    assert {str(one): fault for one in right if (fault := miss_in_answer(spec, one, QUESTION))} == {}
    assert [one for one in wrong if not miss_in_answer(spec, one, QUESTION)] == []


def test_a_count_of_what_an_amount_is_spread_over_is_no_second_guess():
    asked = Question("How many minutes of meetings did I have?", 2026)
    for right in (
        "Answer: 305 minutes across 4 meetings",
        "305 minutes in four meetings.",
        "305 minutes, from 4 events",
    ):
        assert miss_in_answer({"number": 305}, right, asked) is None, right
        assert miss_in_answer({"number": 4}, right, asked), right
    for wrong in (
        "305 minutes from 350 minutes",
        "305 in 350 minutes",
        "305 hours across 4 meetings",
        "305 minutes across 4 meetings, or 350",
        "305 minutes across 4 meetings, 350 minutes across 5 meetings",
        "Maybe 305 minutes across 4 meetings",
        "Not 305 minutes across 4 meetings",
        "Over 305 minutes across 4 meetings",
    ):
        assert miss_in_answer({"number": 305}, wrong, asked), wrong


def test_a_bound_is_not_a_value():
    for bound in ("at least $80", "At most 80 USD", "up to $80", "$80+", "$80 or more", ">= $80", "≤ $80"):
        assert miss_in_answer({"money": 80}, bound, QUESTION), bound
    assert miss_in_answer({"date": "2026-03-02"}, "2 March 2026 or later", QUESTION)
    assert not miss_in_answer({"money": 80}, "It adds up to $80.", QUESTION)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    st.lists(st.integers(1, 10**9), min_size=2, max_size=2, unique=True),
    st.sampled_from(["${:,.2f}", "{:.2f} USD", "The total is {:,.2f}."]),
    st.sampled_from([" or ", ", ", "\n", " / ", " - "]),
)
def test_an_amount_passes_alone_and_never_beside_another(cents, form, joint):
    right, wrong = (Decimal(amount) / 100 for amount in cents)
    spec = {"money": str(right)}
    assert miss_in_answer(spec, form.format(right), QUESTION) is None
    assert miss_in_answer(spec, form.format(wrong), QUESTION)
    assert miss_in_answer(spec, form.format(right) + joint + form.format(wrong), QUESTION)
    assert miss_in_answer(spec, form.format(wrong) + joint + form.format(right), QUESTION)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(alphabet='56789,.-/ $e:\n[]{}"٣²kmay', max_size=30))
def test_noise_is_a_wrong_answer_and_never_a_crash(noise):
    for spec in ({"money": 1234.5}, {"date": "2026-03-02"}, {"list": ["b", 1]}, {"record": {"b": 1}}, "Jon Vale"):
        assert miss_in_answer(spec, noise, QUESTION)


@pytest.mark.parametrize(
    ("spec", "place", "words"),
    [
        ({"mony": 3}, "answer.mony", "Did you mean 'money'"),
        ({"money": 3, "text": "x"}, "answer", "exactly one"),
        ({"money": "lots"}, "answer.money", "number"),
        ({"date": "2 March"}, "answer.date", "2026-03-02"),
        ({"text": "x", "tolerance": 1}, "answer.tolerance", "number or money"),
        ({"set": [1, {"date": 3}]}, "answer.set[1].date", "date"),
    ],
)
def test_a_malformed_expectation_is_refused_with_its_place(spec, place, words):
    with pytest.raises(Invalid, match=words) as caught:
        check_answer(spec, "answer")
    assert caught.value.path == place
