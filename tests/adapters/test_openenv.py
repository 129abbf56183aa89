"""The adapter with the real OpenEnv."""

from pathlib import Path

import pytest

from tests.adapters.environments import ROOT, programs_of, run


@pytest.mark.slow
def test_sessions_step_at_once_and_share_nothing(chromium):
    script = Path(__file__).with_name("openenv_sessions.py")
    said = run(programs_of("openenv") / "python", "-P", script, MOCKSITES_TASKS=str(ROOT / "tests/runs/tasks"))
    assert "as they should" in said
