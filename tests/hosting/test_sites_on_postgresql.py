"""The sites' own tests run on SQLite, and a shared server runs on PostgreSQL."""

import pytest

from mocksites import LocalServer
from mocksites.world.datafiles import read_data_file
from tests.release import storing
from tests.sites import SHIPPED_SITES


@pytest.mark.slow
def test_work_on_every_site_outlasts_a_fork_an_export_and_an_import(postgres, http):
    with LocalServer("--database", postgres.new_database()) as server:
        world = server.client.create(read_data_file(storing.HERE / "sources" / "scenario.yaml").value)
        storing.play(world)
        assert {change["site"] for change in world.changes()} == set(SHIPPED_SITES)
        copy = server.client.import_world(world.fork()[0].export())
        for site, (path, text) in storing.PAGES.items():
            kept, found = world.state(site), copy.state(site)
            assert (found["data"], found["hidden"]) == (kept["data"], kept["hidden"]), site
            assert text in http(copy, site).get(path).raise_for_status().text
