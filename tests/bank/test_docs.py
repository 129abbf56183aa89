import re
from pathlib import Path

import yaml

from mocksites.sites.bank import site
from mocksites.sites.bank.authoring import BankDriver, BankStage
from mocksites.tasks.catalogue import Catalogue

PAGE = (Path(__file__).parents[2] / "docs/sites/bank.md").read_text(encoding="utf-8")


def test_the_example_is_met_by_one_payment_and_not_by_two(client):
    world = client.create(yaml.safe_load(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]))
    for status in ("passed", "failed"):
        world.act("bank.pay", {"from_id": "acct_checking", "payee_id": "gas", "cents": 8420}, actor="agent")
        assert world.grade()["status"] == status


def test_every_action_courtesy_step_and_task_is_listed():
    assert set(re.findall(r"`bank\.(\w+)`", PAGE)) == {*site.actions, *(one.name for one in site.courtesies)}
    parts = (BankStage, BankStage.__base__, BankDriver)
    steps = [name for part in parts for name in vars(part) if not name.startswith("_")]
    assert [name for name in steps if not re.search(rf"`{name}[(`]", PAGE)] == []
    assert set(re.findall(r"`(bank/[\w-]+)`", PAGE)) == {family.id for family in Catalogue().select(["bank/"])}
