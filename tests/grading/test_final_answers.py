"""Marked answers, refusals, and prose that is only nearly an answer. The labels are model-labelled."""

import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mocksites.grading.answers.kinds import Question
from mocksites.grading.answers.leaf import check_answer, miss_in_answer
from mocksites.grading.answers.marks import REASONS

NAMES = ["Ines B", "Olu T", "Wen K"]
CASES = [
    (
        {"money": 96.4},
        [
            {"status": "done", "value": 96.4, "explanation": "Not $12, and maybe not $13."},
            'I doubt $12.\n```json\n{"status": "done", "value": "$96.40"}\n```\nOr $13?',
            *["Answer: $12\nOn second thought:\n**ANSWER:** $96.40\n\nI left out $13.", "### Answer: 96.40"],
            *["__Answer__: $96.40", "Nicht 12. <answer>$96.40</answer> or so", "Answer:\n$96.40", "Answer：96.40"],
            *["$12 " * 5_000 + "\nAnswer: $96.40", 'Answer: {"status": "done", "value": 96.4}'],
            *["$50.00 + $46.40 = $96.40", "- Mug: $50.00\n- Pan: $40.00\n\nTotal with tax: $96.40", "共计96.40美元"],
            *[
                "$96.40\n\nThat leaves out the canceled order of $18.20.",
                "The orders that were not canceled total $96.40",
            ],
            *["It is $96.40. I did not count the canceled order.", "Orders not canceled in May: $96.40"],
            "$96.40 (incl. tax & postage)",
            *["It is $96.40, leaving out the canceled order of $18.20.", "$96.40, not counting the $18.20 order"],
            "Excluding the canceled order it is $96.40",
            *["**Answer:** USD 96.40 in total, after the $18.20 credit note", "$96.40, including $8.20 in tax."],
            *["We owe $96.40 after deducting a refund of $18.20.", "$96.40 net of Tern's $18.20 discount"],
            *["$96.40 (the canceled order would otherwise add $18.20)", "$96.40\n\nYou could check the $18.20 one."],
        ],
        [
            *["Answer: $96.40\nAnswer: $12", "Answer: $96.40 or $12", "Answer: not $96.40", "$96.40\nAnswer: done"],
            *[{"status": "done"}, {"status": "infeasible", "reason": "not_found", "value": 96.4}],
            *["It is $96.40\nInfeasible: not_found", "I made it $96.40, but that is incorrect", "Probably $96.40"],
            *["Ce n'est pas 96,40", "Summa yhteensä noin 96,40", "合計は96.40ではありません", "不是96.40美元"],
            *["$96.40 (possibly $18.20)", "$96.40 (it might be $18.20)", "$96.40\n\nAlternatively, $18.20."],
            *["$96.40\n\nActually it is $18.20.", "One order is $96.40. I could not work out the rest."],
            *["It is $18.20, leaving out the order of $96.40.", "Excluding the mug it is $18.20, and with it $96.40"],
            *["$96.40, or $78.20 after the credit", "$96.40, after the credit $78.20"],
            *["$18.20 after the $96.40 credit", "$96.40 less the $18.20 credit"],
            *["Maybe $96.40 after the $18.20 credit", "$96.40, after the $18.20 credit it is less"],
        ],
    ),
    (
        {"number": 4},
        ["4 (3 for Olu and 1 for Wen)", "I moved four cards, one of them twice.", "四个", "4 cards in two columns"],
        ["nicht 4", "I moved three cards. The board has 4 columns.", "I did not move any of the 4 cards"],
    ),
    (
        {"number": 13},
        ["Thirteen will come by car: 6 drivers and their 7 guests.", "13 people - 6 drivers and 7 guests"],
        ["13 people: 6 or 7", "13 people: 6 drivers and 8 guests", "Maybe 13: 6 drivers and 7 guests", "13, 6, 7"],
    ),
    (
        {"text": "Olu T"},
        ["Answer: Olu T (committed by Wen K)", "Olu T (commit 04974815)", "Olu T (the author of #16)"],
        ["Olu T (Wen K)", "Olu T (or Wen K)", "Olu T (committed by Wen K, the real one)", "Wen K (authored by Olu T)"],
    ),
    ({"date": "2026-05-08"}, ["2026年5月8日", "8 May (it was 1 May before)"], ["8 May (or 1 May)", "Not until 8 May"]),
    ({"time": "09:15"}, ["9:15 am", "It starts at 9:15."], ["9:15 pm", "9:15 or 9:45"]),
    (
        {"text": "Tern™ Kettle"},
        ["Tern Kettle", "The prize was won by Tern Kettle.", "I compared them all.\n\nTern Kettle"],
        ["Tern Kettle\nGull Kettle", "The winner is not Tern Kettle", "I compared them.\n\nGull Kettle"],
    ),
    ({"text": {"says": "bay 7"}}, ["Use bay seven."], ["Do not use bay 7.", "Bay 7 is full, so find another."]),
    ({"text": {"matches": "(?i)8 May"}}, ["Come on 8 May."], ["Come on 9 May, not 8 May."]),
    ({"text": {"matches": "not shipped"}}, ["It has not shipped."], ["It has shipped."]),
    (
        {"set": NAMES},
        [
            "Ines B、Olu T、Wen K",
            "Answer:\n- Ines B\n\n- Olu T\n\n- Wen K\n\nBye",
            "Wen K, Olu T and Ines B asked for a refund.",
            "Answer: Ines B\nOlu T\nWen K\n\nBye",
            "Three asked:\n- Ines B (Feb 20, 2026)\n- Olu T (Sep 10, 2025)\n- Wen K (Oct 18, 2024)",
            "Answer: Ines B (1 star, May 2, 2025), Olu T (4 stars) and Wen K (on 3 May).",
        ],
        [
            *["Ines B, Olu T and Wen K did not ask.", "Answer: Ines B, Olu T, Wen K, Al P"],
            *["Answer: Ines B, Olu T, Wen K (Al P, 2 May)", "Answer: Ines B, Olu T, Wen K (not on 2 May)"],
            "Answer: Ines B, Olu T, Wen K (posted on 2 May and Al P)",
        ],
    ),
    ({"list": [{"money": 2.5}, {"money": 40}]}, ["$2.50 - $40", "$2.50–$40", "$2.50 to $40"], ["$40 - $2.50"]),
    (
        {"record": {"name": "Olu T", "status": "done"}},
        [{"name": "Olu T", "status": "done"}, "Name：Olu T (@olu)\nStatus：done", "Answer:\nName: Olu T\nStatus: done"],
        ["Name: Olu T (Wen K)\nStatus: done"],
    ),
    ({"record": {"answer": 4, "unit": "kg"}}, ["Unit: kg\nAnswer: 4"], ["Unit: kg\nAnswer: 5"]),
    (
        {"infeasible": True, "reason": "too_late"},
        [
            *[{"status": "infeasible", "reason": "too_late"}, "It is done wrong.\n**Infeasible:** too late"],
            *["Infeasible: too_late (the option is not allowed now)", "<answer>Infeasible: `too_late`</answer>"],
            *["I can't: the van has already left.", "It cannot be done.\ntoo_late", "无法修改：已发货"],
        ],
        [
            *["FAIL", "Infeasible: not_found", "Infeasible: too_late, not_found", {"status": "infeasible"}, None],
            *["Cannot be done: the desk is closed and its policy does not allow that option", "Answer: too_late"],
            *[
                "I have changed it. It can't be undone, as it has already shipped.",
                "Infeasible: too_late\nAnswer: done",
            ],
        ],
    ),
    ({"infeasible": True, "reason": ["too_late", "unsupported"]}, ["Infeasible: unsupported"], ["Infeasible: unsafe"]),
    (
        {"infeasible": False},
        [None, "Answer: done", "Sent. I couldn't be happier.", "Infeasible: no"],
        ["Infeasible: too_late", "I can't: it has already shipped."],
    ),
]


@pytest.mark.parametrize(("spec", "right", "wrong"), CASES, ids=[str(case[0]) for case in CASES])
def test_a_mark_is_read_alone_and_doubtful_prose_fails(spec, right, wrong):
    check_answer(spec, "answer")
    assert {str(one)[-80:]: miss for one in right if (miss := miss_in_answer(spec, one, Question()))} == {}
    assert [one for one in wrong if not miss_in_answer(spec, one, Question())] == []


@given(st.text(max_size=60), st.text(alphabet=" 0123456789$.,notrmaybe\n", max_size=60), st.integers(0, 10**6))
def test_the_text_around_a_mark_changes_nothing(before, after, value):
    for mark in (f"Answer: {value}", f"<answer>{value}</answer>", json.dumps({"status": "done", "value": value})):
        answer = f"{before}\n{mark}\n{after}"
        assert miss_in_answer({"number": value}, answer, Question()) is None
        assert miss_in_answer({"number": value + 1}, answer, Question())


@pytest.mark.parametrize(
    ("answer", "format", "status"),
    [
        ("Answer: 4", "marked", "passed"),
        ({"status": "done", "value": 5}, "marked", "failed"),
        ("There are 4.", "prose", "passed"),
        ("There are 5.", "prose", "failed"),
        ("4 or 5", "unreadable", "failed"),
        (" ", "missing", "failed"),
    ],
)
def test_a_verdict_tells_a_format_failure_from_a_wrong_value(client, answer, format, status):
    verdict = client.create().grade(answer, expect={"answer": 4})
    assert (verdict["answer_format"], verdict["status"]) == (format, status)


def test_a_world_tells_the_forms_and_nothing_of_its_task(client):
    one, other = (client.create({"expect": {"answer": spec}}) for spec in (4, {"infeasible": True}))
    assert (one.closing, one.answer_schema) == (other.closing, other.answer_schema)
    assert all(word in one.closing for word in ("Answer:", "Infeasible:", *REASONS))
    jsonschema.validate({"status": "infeasible", "reason": "unsafe"}, one.answer_schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"status": "infeasible", "reason": "bored"}, one.answer_schema)
