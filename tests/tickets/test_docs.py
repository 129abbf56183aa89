import re
from pathlib import Path

import yaml

from mocksites.sites.tickets import site
from mocksites.sites.tickets.authoring import TicketsDriver, TicketsStage
from mocksites.tasks.catalogue import Catalogue

PAGE = (Path(__file__).parents[2] / "docs/sites/tickets.md").read_text(encoding="utf-8")


def test_the_example_is_met_by_catching_the_batch(client):
    world = client.create(yaml.safe_load(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]))
    world.advance("1m")
    world.act("tickets.hold_seats", {"concert_id": "gig", "seat_ids": ["orch_c_A3", "orch_c_A1"]}, actor="agent")
    world.act("tickets.place_order", {"card_id": "1", "terms": True}, actor="agent")
    assert world.grade()["status"] == "passed"


def test_every_action_step_and_task_is_listed():
    assert set(re.findall(r"`tickets\.(\w+)`", PAGE)) == set(site.actions)
    parts = (TicketsStage, TicketsStage.__base__, TicketsDriver)
    steps = [name for part in parts for name in vars(part) if not name.startswith("_")]
    assert [name for name in steps if not re.search(rf"`\*?{name}[(`]", PAGE)] == []
    assert set(re.findall(r"`(tickets/[\w-]+)`", PAGE)) == {family.id for family in Catalogue().select(["tickets/"])}
