import re
from pathlib import Path

import yaml

from mocksites.sites.crm import site
from mocksites.sites.crm.authoring import CrmDriver, CrmStage
from mocksites.tasks.catalogue import Catalogue

PAGE = (Path(__file__).parents[2] / "docs/sites/crm.md").read_text(encoding="utf-8")


def test_the_example_is_met_by_a_bulk_edit(client):
    world = client.create(yaml.safe_load(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]))
    world.act("crm.edit_many", {"kind": "leads", "ids": ["jon"], "fields": {"status": "Working"}}, actor="agent")
    assert world.grade()["status"] == "passed"


def test_every_action_courtesy_step_and_task_is_listed():
    assert set(re.findall(r"`crm\.(\w+)`", PAGE)) == {*site.actions, *(one.name for one in site.courtesies)}
    steps = [name for part in (CrmStage, CrmDriver) for name in vars(part) if not name.startswith("_")]
    assert [name for name in steps if not re.search(rf"`{name}[(`]", PAGE)] == []
    assert set(re.findall(r"`(crm/[\w-]+)`", PAGE)) == {family.id for family in Catalogue().select(["crm/"])}
