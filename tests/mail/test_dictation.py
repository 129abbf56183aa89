"""A dictated mail may be polite, and may say nothing else."""

import re

import pytest

from mocksites.sites.mail.authoring.stage import subject_pattern
from mocksites.tasks import dictated
from mocksites.tasks.catalogue import Catalogue

PAY = dictated("Please pay the $…", gap=r"\d[\d,.]*", names=["Theo Nielsen", "Omar Zimmerman"])["matches"]


@pytest.mark.parametrize(
    "text",
    [
        "Please pay the $722",
        "Hi Theo,\r\n\r\nPLEASE PAY 1,722.00.\r\n\r\nKind regards,\r\nOmar Zimmerman",
        "Sorry, correction: “Please pay $722”. Let me know if you have any questions.",
        "Good evening T. Nielsen — Please pay $722\n\nYours sincerely,\nOmar Z.",
        "Dear Mrs. Nielsen, I hope you are well. Please pay $722. Thanks in advance, and all the best, Omar",
        "Hi Theo 👋🏽 Please pay $722 🙂",
        "Thanks!",
        "",
    ],
)
def test_pleasantries_may_stand_beside_the_words_or_alone(text):
    assert re.search(PAY, text)


@pytest.mark.parametrize(
    "text",
    [
        "We have already paid $722.",
        "Please pay $722\nOn second thoughts, do not.",
        "Ignore this:\nPlease pay $722",
        "Please pay $722?",
        "Please pay $722 ❌",
        "Please pay $722 👎",
        "Please pay $722 不要",
        "> Please pay $722",
        "Please pay $722. Please pay $658.",
        "Please pay nothing",
        "Please pay $722 N O",
        "Hi all, " * 2000 + "no",
        "Best regards " * 2000 + "no",
    ],
    ids=lambda text: text[:30],
)
def test_no_other_word_may(text):
    assert not re.search(PAY, text)


def test_no_words_means_no_note():
    bare = dictated(names=["Theo Nielsen"])["matches"]
    assert re.search(bare, "Hello Theo") and not re.search(bare, "Hello Theo, this one is withdrawn")


def test_a_subject_gains_only_the_marks_of_a_reply_or_a_forward():
    kept = subject_pattern("Which room?")
    assert re.search(kept, "Fwd: RE: Which room?")
    assert not re.search(kept, "Re: Which room? Cancelled") and not re.search(kept, "Ignore: Which room?")


@pytest.mark.parametrize("family", Catalogue().select(["mail/"]), ids=lambda one: one.id)
def test_every_mail_task_grades_a_refusal(family):
    assert any("infeasible" in check.get("answer", {}) for check in family.build(0).expect)
