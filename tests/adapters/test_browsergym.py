"""The adapter with the real BrowserGym, whose pin of Playwright needs an environment of its own."""

import os
import shlex
import sys
from pathlib import Path

import pytest

from mocksites.episodes.browser.launching import launch_options
from tests.adapters.environments import ROOT, programs_of, run

HERE = Path(__file__).parent


@pytest.mark.skipif(sys.platform != "linux", reason="The wrapper's place is that of Playwright on Linux.")
@pytest.mark.skipif(sys.version_info >= (3, 13), reason="Playwright 1.44 pins a greenlet that ends at Python 3.12.")
@pytest.mark.browser
@pytest.mark.slow
def test_browsergym_scores_an_agent_and_cheats_by_the_solution(tmp_path, office):
    if not (chromium := launch_options().get("executable_path")):
        pytest.skip("There is no Chromium on PATH.")
    wrapper = tmp_path / "browsers/chromium-1117/chrome-linux/chrome"
    wrapper.parent.mkdir(parents=True)
    wrapper.write_text(f'#!/bin/sh\nexec {shlex.quote(chromium)} --disable-gpu "$@"\n')
    wrapper.chmod(0o755)

    said = run(
        programs_of("browsergym") / "python",
        "-P",
        HERE / "gym_episodes.py",
        PLAYWRIGHT_BROWSERS_PATH=str(tmp_path / "browsers"),
        MOCKSITES_TASKS=f"{ROOT}/tests/runs/tasks{os.pathsep}{office}",
        # So it starts its own server, on the older gevent and gunicorn of that environment.
        MOCKSITES_URL="",
    )
    assert "as they should" in said
