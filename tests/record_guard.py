"""Fails a test in which a shipped site's action, in any process, wrote what its record types do not describe, or in
which a remembered macro gave a text that was out of date."""

import pytest

from mocksites.world.record_faults import VARIABLE


@pytest.fixture(scope="session", autouse=True)
def record_faults(tmp_path_factory):
    log = tmp_path_factory.mktemp("records") / "faults.txt"
    log.touch()
    with pytest.MonkeyPatch.context() as patch, log.open(encoding="utf-8") as unread:
        patch.setenv(VARIABLE, str(log))
        yield unread


@pytest.fixture(autouse=True)
def records_fit_their_types(record_faults):
    yield
    if faults := sorted(set(record_faults.readlines())):
        pytest.fail(f"Correct the action, the record type or the macro:\n{''.join(faults[:20])}", pytrace=False)
