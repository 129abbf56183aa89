"""Certifying a variant needs a browser. That each one makes a world that is not yet solved does not."""

import pytest


@pytest.mark.parametrize("variant", [2, 3, 4])
def test_every_forms_task_makes_a_world_whose_set_up_succeeds(client, variant):
    tasks = [task["id"] for task in client.tasks() if task["id"].startswith("forms/")]
    assert len(tasks) == 12
    assert {client.create(task=task, variant=variant).grade()["score"] for task in tasks} == {0}
