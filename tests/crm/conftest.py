"""An empty CRM with its users, and ways to reach it."""

import pytest


@pytest.fixture
def world(client):
    return client.create({"clock": {"mode": "manual"}, "sites": {"crm": {"seed": "empty"}}})


@pytest.fixture
def site(http, world):
    return http(world, "crm")


@pytest.fixture
def do(world):
    """Run one of the CRM's actions as the agent, and give its result."""
    return lambda action, /, **args: world.act(f"crm.{action}", args, actor="agent")["result"]


@pytest.fixture
def add(do):
    """Make a record, with whatever it needs, and give its id."""
    person = {"firstName": "Jon", "lastName": "Vale"}
    needs = {"leads": {**person, "company": "Tern"}, "contacts": person}
    needs |= {kind: {"subject": "Leak"} for kind in ("cases", "activities")}

    def make(kind, /, **fields):
        record = do("create", kind=kind, fields={**needs.get(kind, {"name": "Tern"}), **fields})
        return record[{"opportunities": "opportunityId", "activities": "activityId"}.get(kind, f"{kind[:-1]}Id")]

    return make


@pytest.fixture
def table(world):
    return lambda name: world.query("crm", f"$.{name}[*]")
