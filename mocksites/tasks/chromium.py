"""Finding Chromium."""

from __future__ import annotations

import os
import shutil
from typing import Any


def launch_options(*, headless: bool = True) -> dict[str, Any]:
    """For Playwright's `launch`: `MOCKSITES_CHROMIUM`, else a Chromium on PATH, else Playwright's own."""
    # The headless shell is the same engine without the browser around it, at a third of the processor time.
    names = ["chromium-headless-shell"] * headless + ["chromium", "chromium-browser", "google-chrome"]
    on_path = map(shutil.which, names)
    executable = os.environ.get("MOCKSITES_CHROMIUM") or next(filter(None, on_path), None)
    return {"executable_path": executable} if executable else {}
