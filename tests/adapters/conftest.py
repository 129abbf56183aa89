import os

import pytest

from tests.adapters.environments import ROOT


@pytest.fixture(scope="session")
def reaching(server, office, chromium):
    """The variables by which a harness's process finds the server and the tests' tasks."""
    tasks = f"{ROOT}/tests/runs/tasks{os.pathsep}{office}"
    return {"MOCKSITES_URL": server.url, "MOCKSITES_TOKEN": server.token, "MOCKSITES_TASKS": tasks}
