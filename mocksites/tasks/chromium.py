"""Finding Chromium."""

from __future__ import annotations

import os
import shutil
from typing import Any


def launch_options() -> dict[str, Any]:
    """For Playwright's `launch`: `MOCKSITES_CHROMIUM`, else a Chromium on PATH, else Playwright's own."""
    on_path = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    executable = os.environ.get("MOCKSITES_CHROMIUM") or next(filter(None, on_path), None)
    return {"executable_path": executable} if executable else {}
