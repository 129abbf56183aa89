"""Right ways through the buying and selling errands that their solutions do not take."""

import pytest

from mocksites.fixtures.tasks.day._errands import ERRANDS
from mocksites.fixtures.tasks.day.long import long


@pytest.fixture
def start(client):
    """Gives an errand as it was told, and a world of it alone."""
    worlds = []

    def begin(name, variant):
        family = long.alone(ERRANDS.errands[name])
        worlds.append(client.create(family(variant).world(variant)))
        return family.compose(variant).errands[-1], worlds[-1]

    yield begin
    for world in worlds:
        world.delete()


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
