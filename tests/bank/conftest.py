"""The company's bank, and ways to reach it."""

import re

import pytest

from mocksites.sites.bank.values import cents_in


@pytest.fixture
def make_world(client):
    return lambda **more: client.create({"clock": {"mode": "manual"}, "seed": "company", **more})


@pytest.fixture
def world(make_world):
    return make_world(sites={"mail": {"seed": "empty"}})


@pytest.fixture
def site(http, world):
    return http(world, "bank")


@pytest.fixture
def do(world):
    """Run one of the bank's actions as the agent, and give its result."""
    return lambda action, /, **args: world.act(f"bank.{action}", args, actor="agent")["result"]


@pytest.fixture
def stored(world):
    """The account, the card or the loan with this id."""
    return lambda key, of=world: of.query("bank", f"$['accounts', 'credit_cards', 'loans'][?@.id == '{key}']")[0]


@pytest.fixture
def balance(stored):
    return lambda *where: cents_in(stored(*where), "current_balance")


@pytest.fixture
def payee(world):
    """One that has nothing scheduled."""
    return world.query("bank", "$.bill_pay.payees[1].id")[0]


@pytest.fixture
def mailed_code(world):
    return lambda: re.search(r"Your code is (\d{6})", world.query("mail", "$.emails[0].body")[0])[1]
