"""The model of a firm: pure, whole in any variant, and a different story from one to the next."""

import os
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from mocksites.kit import SEED_TIME, Invalid, digest
from mocksites.seeds.company import material
from mocksites.seeds.company.words import Words
from mocksites.seeds.mail.company import threads
from mocksites.seeds.shop.catalogue import fill_shelves
from mocksites.tasks import Company, company, seeded
from tests.test_docs import ROOT, first_example

VARIANTS = [*range(60), *Random(1).sample(range(2**31), 60), 2**31 - 1]


def test_each_run_of_variants_has_every_trade_and_no_remainder_tells_which():
    count = len(material.trades())
    trades = [company(variant).trade for variant in range(20 * count)]
    assert count >= 6
    assert all(sorted(trades[n : n + count]) == list(material.trades()) for n in range(0, len(trades), count))
    assert set(trades[::count]) == set(material.trades())


def test_variants_of_one_trade_differ_in_their_user_projects_and_progress():
    firms = [firm for firm in map(company, range(90)) if firm.trade == "coffee"]
    assert len({firm.user.name for firm in firms}) == len(firms)
    assert len({firm.user.title for firm in firms}) > 1
    assert len({tuple((one.key, one.is_mended) for one in firm.projects) for firm in firms}) > len(firms) * 0.7


def test_any_variant_is_a_whole_firm():
    for firm in map(Company, VARIANTS):
        for field in ("role", "name", "email", "username"):
            assert Counter(getattr(one, field) for one in firm.people).most_common(1)[0][1] == 1, (firm, field)
        assert all(one.email.isascii() and one.email.endswith(".example") for one in firm.people)
        assert [one.role for one in firm.staff if one.manager not in firm.staff] == ["boss"]
        assert len({one.number for one in firm.staff}) == len(firm.staff)
        assert all((b.start - a.start).total_seconds() >= 60 * a.minutes for a, b in pairwise(firm.diary))
        assert all(one.start.weekday() < 5 and one.invited < min(one.start, SEED_TIME) for one in firm.diary)
        assert all(a.placed.date() > b.placed.date() and a.number > b.number for a, b in pairwise(firm.orders))
        assert all(one.paid is None or one.issued < one.paid for one in (*firm.bills, *firm.invoices))
        assert len({one.number for one in (*firm.bills, *firm.invoices)}) == len(firm.bills) + len(firm.invoices)
        assert all(one.submitted < one.approved < one.paid for one in firm.claims[:-1])
        assert firm.ledger[-1].time < SEED_TIME


def test_a_further_colleague_and_supplier_move_nothing_else(monkeypatch):
    parts = ("staff", "suppliers", "customers", "projects", "diary", "orders", "bills", "invoices", "claims", "ledger")
    office, befores = material.office(), [Company(variant) for variant in range(6)]
    expected = [{part: set(getattr(firm, part)) for part in parts} for firm in befores]
    posts = {**office.posts, "cook": material.Post("Cook", "Operations", "me")}
    suppliers = {"florist": material.Party("Stem Florists", "Owner", "Flowers", 40, 60), **office.suppliers}
    monkeypatch.setattr(material, "office", lambda: replace(office, posts=posts, suppliers=suppliers))
    compared = 0
    for variant, (before, held) in enumerate(zip(befores, expected, strict=True)):
        after = Company(variant)
        added = {name for role in ("cook", "florist") for name in after.person(role).name.split()}
        # Somebody whose name a newcomer has drawn first draws again, which is the one way to be moved.
        if not added & {name for person in before.people for name in person.name.split()}:
            assert [part for part in parts if not held[part] <= set(getattr(after, part))] == []
            assert len(after.bills) == len(before.bills) + 3
            compared += 1
    assert compared


@pytest.mark.parametrize("trade", material.trades())
def test_all_that_is_written_can_be_filled_in(trade):
    """A variant uses only some of the material, so building variants would leave the rest untried."""
    written, office, seen = material.trade(trade), material.office(), set()
    for firm in (firm for firm in map(company, range(60)) if firm.trade == trade):
        stories = [(Words(firm), office.threads), (Words(firm), written.threads)]
        stories += [(Words(firm, one), written.projects[one.key].threads) for one in firm.projects]
        seen |= {one.key for one in firm.projects}
        for words, text in stories:
            assert "{" not in text.format_map(words)
            for thread in threads.parse(text).values():
                roles = {*(message.role for message in thread.messages), *thread.marked("to"), *thread.marked("cc")}
                assert len({words.person(role) for role in {"me", *roles}}) > 1
    assert seen == set(written.projects)
    assert {len(threads.parse(one.threads)) for one in written.projects.values()} == {4}
    assert not {*written.facts, *written.suppliers, *written.customers} & {
        *office.facts,
        *office.posts,
        *office.suppliers,
    }


def test_the_goods_are_what_the_shop_would_call_them():
    kinds = {kind["name"]: kind for kind in fill_shelves(Random(0), 1).kinds.values()}
    for good in material.goods().values():
        kind = kinds[good.shelf]
        assert kind["title"].format_map(good.specs) == good.title
        assert all(value in kind["specs"][name] for name, value in good.specs.items())


@pytest.mark.parametrize("variant", [-1, 1.5, "3", None])
def test_a_variant_is_a_whole_number(variant):
    with pytest.raises(Invalid, match="whole number from 0"):
        company(variant)


def test_an_unknown_role_is_answered_with_the_roles():
    with pytest.raises(Invalid, match=r"'treasurer'.*finance"):
        company(0).person("treasurer")


@pytest.mark.slow
def test_the_seeds_have_the_same_bytes_under_any_hash_seed():
    sites = ("mail", "shop", "forms", "gitlab", "calendar", "tickets", "bank")
    program = (
        "from mocksites.tasks import seeded; from mocksites.kit import digest\n"
        f"for site in {sites}: print(digest(repr(seeded(site, 3, 'company')).encode()))"
    )
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    there = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": other})
    here = [digest(repr(seeded(site, 3, "company")).encode()) for site in sites]
    assert there.decode().split() == here


def test_the_manual_names_every_part_role_and_trade_and_its_example_runs(server, monkeypatch):
    page, firm = (ROOT / "docs/reference/company.md").read_text(), company(0)
    names = [name for name in dir(firm) if not name.startswith("_") and name != "person"]
    names += [*material.trades(), *material.office().posts, *material.office().suppliers]
    assert [name for name in names if f"`{name}`" not in page] == []
    monkeypatch.setenv("MOCKSITES_URL", server.url)
    monkeypatch.setenv("MOCKSITES_TOKEN", server.token)
    exec(first_example("docs/reference/company.md", "python"), {})
