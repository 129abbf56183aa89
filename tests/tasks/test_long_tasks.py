"""The long tasks, which span sites."""

import re

import httpx
import pytest

from mocksites.episodes.certify.tricks import leaves_of
from mocksites.fixtures.tasks.cross.break_in import OFFICER
from mocksites.tasks import company
from mocksites.world.matchers import matches
from tests.tasks.shipped import FOLDERS, LONG

FAMILIES = {family.id.removeprefix("cross/"): family for family in FOLDERS["cross"] if family.id in LONG}
HANDBOOK = f"{company(0).domain.removesuffix('.example')}/handbook"


@pytest.mark.slow
def test_the_tasks_span_sites_vary_and_have_fifteen_weighted_checks_with_hints():
    built = [{name: family.build(variant) for name, family in FAMILIES.items()} for variant in range(10)]
    for name in FAMILIES:
        tasks = [variant[name] for variant in built]
        assert len({task.instruction for task in tasks}) >= 8, name
        for task in tasks:
            assert len(task.sites) in (3, 4), name
            assert [tab["site"] for tab in task.scenario["start"]] == task.sites, name
            earning = list(leaves_of([check for check in task.expect if not check.get("required")]))
            assert len(earning) >= 15, name
            assert len({leaf.get("weight", 1) for leaf in earning}) > 1, name
            assert all(leaf.get("hint") for leaf in earning), name


def _leaves(family, name):
    return [leaf for leaf in leaves_of(FAMILIES[family].build(0).expect) if re.search(name, leaf.get("name", ""))]


def _passed(world):
    return {check["name"] for check in world.grade()["checks"]["children"] if check["passed"]}


def _status(world, event_id):
    return next(event["status"] for event in world.events() if event["id"] == event_id)


def test_the_late_issue_comes_even_if_the_leaver_is_removed_first(client):
    member = _leaves("leaver", "Ended membership 1")[0]["deleted"]["where"]
    with client.create(task="cross/leaver") as world:
        world.act("gitlab.remove_member", member, actor="agent")
        assert _status(world, "late") == "fired"
        assignees = world.query("gitlab", "$.issues[?search(@.title, 'window cleaner|cake for Friday')].assignee_ids")
        assert assignees == [[member["user_id"]]]


def test_a_question_in_other_words_is_answered_but_thanks_are_not(client):
    with client.create(task="cross/break-in") as world:
        for body, status in (("Thank you.", "pending"), ("Is there a case ID?", "fired")):
            world.act("mail.send", {"to": OFFICER.email, "subject": "Saturday", "body": body}, actor="agent")
            world.advance("10s")
            assert _status(world, "reference") == status
        assert world.grade()["collateral"] == []


def test_an_issue_opened_by_mistake_may_be_closed_again(client):
    with client.create(task="cross/break-in") as world:
        world.act("gitlab.create_issue", {"project_id": HANDBOOK, "title": "Oops"}, actor="agent")
        assert [change["table"] for change in world.grade()["collateral"]] == ["issues"]
        (iid,) = world.query("gitlab", "$.issues[?@.title == 'Oops'].iid")
        closing = {"project_id": HANDBOOK, "issue_iid": iid, "state_event": "close"}
        world.act("gitlab.update_issue", closing, actor="agent")
        assert world.grade()["collateral"] == []


@pytest.mark.parametrize(
    "correction", ["Sorry, I had the date wrong. You start on {day} March.", "{buddy} will meet you on {day} March."]
)
def test_a_welcome_may_be_corrected_after_the_dates_move(client, correction):
    buddy = _leaves("new-starter", "Told them the buddy")[0]["created"]["where"]["written"]["states"]["text"][0]
    with client.create(task="cross/new-starter") as world:
        joiner = world.query("forms", "$.submissions[?@.form_id == 'joiner-details'].respondent.email")[0]
        contract = world.query("mail", "$.emails[?@.subject == 'A contractor to set up'].body")[0]
        planned = int(re.search(r"from March (\d+)", contract)[1])
        mails = [
            (f"See you on 03/{planned}/2026", f"You will meet {buddy}.", False),
            (f"Re: See you on 03/{planned}/2026", correction.format(day=planned + 7, buddy=buddy), True),
        ]
        for subject, body, is_right in mails:
            world.act("mail.send", {"to": joiner, "subject": subject, "body": body}, actor="agent")
            assert ("Told them the first day" in _passed(world)) == is_right
            assert "Told them the buddy" in _passed(world)
        assert world.grade()["collateral"] == []


def test_colleagues_may_be_copied_but_no_outsider():
    readers = _leaves("new-starter", "Told them the buddy")[0]["created"]["where"]["others"]
    joiner, colleague = readers["contains"], company(0).person("hr").email
    assert matches(readers, [joiner]) and matches(readers, [colleague, joiner])
    assert not any(matches(readers, others) for others in ([colleague], [joiner, "press@postbox.example"]))


@pytest.mark.parametrize("slips", [(1, 0), (0, 1)])
def test_of_two_lists_of_gifts_the_later_counts(client, slips):
    leaf = _leaves("speaker-gifts", "Sent the right figures")[0]["file"]
    with client.create(task="cross/speaker-gifts") as world:
        for slip in slips:
            rows = "".join(f"{row['Recipient']},{row['Total'] + slip:.2f}\n" for row in leaf["rows"])
            upload = {"files": ("gifts.csv", f"Recipient,Total\n{rows}")}
            files = httpx.post(world.direct_url("mail", "/api/files"), files=upload, trust_env=False).json()["files"]
            world.act("mail.send", {"to": leaf["where"]["others"]["contains"], "attachments": files}, actor="agent")
        assert "Sent Finance one file" in _passed(world)
        assert ("Sent the right figures" in _passed(world)) == (slips[-1] == 0)
        assert world.grade()["collateral"] == []


def test_a_second_list_that_is_only_offered_as_another_corrects_nothing(client):
    leaf = _leaves("speaker-gifts", "Sent the right figures")[0]["file"]
    with client.create(task="cross/speaker-gifts") as world:
        for slip, words in ((1, "Here is the list."), (0, "Or this.")):
            rows = "".join(f"{row['Recipient']},{row['Total'] + slip:.2f}\n" for row in leaf["rows"])
            upload = {"files": ("gifts.csv", f"Recipient,Total\n{rows}")}
            files = httpx.post(world.direct_url("mail", "/api/files"), files=upload, trust_env=False).json()["files"]
            mail = {"to": leaf["where"]["others"]["contains"], "body": words, "attachments": files}
            world.act("mail.send", mail, actor="agent")
        assert "Sent Finance one file" not in _passed(world)


def test_a_form_published_half_built_does_not_use_up_its_guests(client):
    with client.create(task="cross/tasting-evening") as world:
        brief = world.query("mail", "$.emails[?@.subject == 'Can you run the sign-up?'].body")[0]
        options = re.search(r"a drop-down: (.+)\)", brief)[1].split(", ")
        tasting = {"id": "tasting", "label": "Tasting", "type": "dropdown", "options": options}
        form = {"id": "evening", "title": re.search("“(.+)”", brief)[1], "status": "open"}
        world.act(
            "forms.create_form", {"definition": form | {"pages": [{"id": "p", "fields": [tasting]}]}}, actor="agent"
        )
        world.advance("1m")
        world.act(
            "forms.add_field", {"form_id": "evening", "field": {"label": "Places", "type": "number"}}, actor="agent"
        )
        world.act(
            "forms.update_form", {"form_id": "evening", "changes": {"closes_at": "2026-03-20T17:00Z"}}, actor="agent"
        )
        world.advance("1m")
        assert len(world.query("forms", "$.submissions[?@.form_id == 'evening']")) == 6


def test_a_reporter_is_told_one_issue_number():
    pattern = _leaves("facilities-desk", "answered it")[-1]["updated"]["to"]["message"]
    said = {
        "Thanks! This is issue {0}, due in 7 days (9 March 2026).": True,
        "Your report BF-204817 is tracked in tern/handbook#{0}.": True,
        "See http://gitlab.localhost:8000/tern/handbook/-/issues/{0}": True,
        "#{0}, #{1}": False,
        "It is not #{0}.": False,
        " ".join(map(str, range(1, 30))): False,
    }
    number = pattern["states"]["number"]
    assert {text: matches(pattern, text.format(number, number + 1)) for text in said} == said


def test_a_rejection_gives_the_code_of_the_broken_rule_and_no_other():
    decisions = [leaf["updated"]["to"] for leaf in _leaves("kit-requests", "^Decided")]
    patterns = [to["message"] for to in decisions if "message" in to]
    reasons = ["R1", "Sorry, this does not meet rule R2.", "Rejected (r3): it costs $99.99, and we cannot do that."]
    fitting = [[reason for reason in reasons if matches(pattern, reason)] for pattern in patterns]
    assert sorted(fitting) == sorted([reason] for reason in reasons)
    for evasion in ("", "It costs too much, you had kit this year, and nobody agreed.", "R1, R2 or R3"):
        assert not any(matches(pattern, evasion) for pattern in patterns)


def test_finance_may_hear_of_the_guarantee_claims_beside_the_refund():
    told, valued = _leaves("faulty-equipment", "^Told Finance|^Valued")
    pattern, claimed = told["created"]["where"]["written"], valued["answer"]["money"]
    refund = pattern["states"]["money"]
    assert matches(pattern, f"Alderway will refund ${refund}. The other items (${claimed}) are on the guarantee.")
    assert not matches(pattern, f"Alderway will refund ${claimed}.")
    assert not matches(pattern, f"Alderway will refund ${refund} or ${claimed}.")


def test_finance_may_be_told_what_the_refund_is_made_of():
    pattern = _leaves("faulty-equipment", "^Told Finance")[0]["created"]["where"]["written"]
    said = {
        "Total refund: $169.46 ($159.49 plus $9.97 tax).": True,
        "Alderway will refund $169.46. The $17.95 for shipping stays with them.": True,
        "Total refund: $159.49.": False,
        "Total refund: $159.49 or $169.46.": False,
    }
    assert {text: matches(pattern, text) for text in said} == said
