"""Runs of single errands that differ from their solutions."""

import pytest

from mocksites.fixtures.tasks.day._errands import ERRANDS
from mocksites.fixtures.tasks.day.long import long


@pytest.fixture
def start(client):
    """Gives an errand as it was told, and a world of it alone."""
    worlds = []

    def begin(name, variant=17):
        family = long.alone(ERRANDS.errands[name])
        worlds.append(client.create(family(variant).world(variant)))
        return family.compose(variant).errands[-1], worlds[-1]

    yield begin
    for world in worlds:
        world.delete()


def reply(world, job, text):
    for act in job._request.replying(text):
        world.act(act["action"], act["args"], actor="agent")


def failed(world):
    checks = world.grade()["checks"]["children"][0]["children"]
    return {one["name"].partition(": ")[2] for one in checks if not one["passed"]} - {"Closed its issue"}


@pytest.mark.parametrize(
    ("name", "guess", "site", "idle", "evidence"),
    [
        ("count-the-walkers", "8", "chat", "/threads", "/channel/charity-walk/thread/7f69c1ac"),
        ("minutes-to-bill", "150", "calendar", "/week/2026-03-02", "/search?q=Northgate"),
        (
            "who-got-the-check",
            "Wickerby Gutters",
            "bank",
            "/transactions?q=876.12",
            "/accounts/acct_operating/transactions/txn_ecec45f2d777",
        ),
    ],
)
def test_a_lucky_guess_counts_only_after_a_look(start, http, name, guess, site, idle, evidence):
    job, world = start(name)
    http(world, site).get(idle)
    reply(world, job, guess)
    assert world.grade()["score"] == 0
    http(world, site).get(evidence)
    assert not failed(world)


def test_another_payee_of_the_bank_is_a_second_guess(start):
    job, world = start("who-got-the-check")
    reply(world, job, "It went to Wickerby Gutters or Harrow Mutual.")
    assert "Gave the answer" in failed(world)


def test_any_colleague_is_a_second_guess_but_a_greeting_is_none(start):
    job, world = start("who-sits-there")
    desk = next(one for one in job._people[:6] if _is_accepted(world, job, one.name))
    stranger = next(one for one in job.company.staff if one not in (job.user, *job._people))
    assert _is_accepted(world, job, f"Hi {job.asker.name},\n\nIt is {desk.name}'s desk.\n\n{job.user.name}")
    assert not _is_accepted(world, job, f"It is {desk.name} or {stranger.name}.")


def _is_accepted(world, job, text):
    world.reset()
    reply(world, job, text)
    return "Gave the answer" not in failed(world)


def test_a_word_to_whoever_wants_petty_cash_is_no_collateral(start):
    _, world = start("vet-petty-cash")
    assert "$45" in world.ask("Up to what amount do you approve requests?")
    sorry = {"conversation_id": "petty-cash", "thread_id": "ad8ab0aa", "content": "Sorry, that is over my limit."}
    world.act("chat.post", sorry, actor="agent")
    assert world.grade()["collateral"] == []


def do(world, act):
    world.act(act["action"], act["args"], actor="agent")


def passes(world, name, answer=None):
    checks = [one for errand in world.grade(answer)["checks"]["children"] for one in errand.get("children", ())]
    (check,) = (one for one in checks if one["name"].endswith(f": {name}"))
    return check["passed"]


def test_a_reason_may_be_spelt_with_a_space(start):
    job, world = start("cancel-the-order", 21)
    assert passes(world, "Reported it", f"Answer: {job.asker.name}, too late")
    assert passes(world, "Reported it", f"Answer: {job.asker.name}, too_late (already shipped)")
    assert not passes(world, "Reported it", f"Answer: {job.asker.name}, too_late (it is that or not_found)")
    assert not passes(world, "Reported it", f"Answer: {job.asker.name}, not found")


@pytest.mark.parametrize(("copied", "is_kept"), [("aria.ibarra", True), ("hiro.vance", False)])
def test_the_asker_alone_may_be_copied_beyond_the_rule(start, copied, is_kept):
    job, world = start("bill-the-deposit", 88)
    cc = f"ximena.sandoval@copperdrum.example, {copied}@copperdrum.example"
    to = "milo.rosen@stonebridgecollege.example"
    do(world, job.mail.sending(to, "It is USD 780.00.", cc=cc, subject="Your 20% deposit: $780"))
    assert passes(world, "Asked for the deposit")
    assert passes(world, "Kept my rule") == is_kept


@pytest.mark.parametrize(("at", "is_added"), [("rosalind.lovelace", True), ("rosalind-lovelace", False)])
def test_a_lead_may_lack_an_accent_but_not_misspell_its_address(start, at, is_added):
    job, world = start("enter-the-inquiry", 88)
    names = {"firstName": "Rosalind", "lastName": "Lovelace", "company": "Tarnley Cafe"}
    do(world, job.crm.making("leads", **names, email=f"{at}@TarnleyCafe.example"))
    assert passes(world, "Added the lead") == is_added


def test_a_phone_number_may_be_punctuated_in_another_way(start):
    job, world = start("merge-the-double", 21)
    (old,) = job.crm.find("accounts", name="Goldley Books")
    do(world, job.crm.changing(old, phone="970-555-0227"))
    assert passes(world, "Took the newer phone")


def test_a_forgotten_copy_may_follow(start):
    job, world = start("bill-the-deposit", 88)
    for cc in ("", "ximena.sandoval@copperdrum.example"):
        do(world, job.mail.sending("milo.rosen@stonebridgecollege.example", "It is $780.", cc=cc, subject="Deposit"))
    assert passes(world, "Asked for the deposit")
    assert passes(world, "Kept my rule")
