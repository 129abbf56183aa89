"""Finding Chromium."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from typing import Any

_UNWANTED_FEATURES = (
    # A full Chromium, even headless, draws these for every new context, at about a second of processor time each.
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess", "WebUIReloadButton"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"),
    # Our flag replaces Playwright's own, so it repeats what Playwright needs turned off.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("ThirdPartyStoragePartitioning", "Translate"),
)
# A page loads sooner without the hops between processes. The second feature is Playwright's, whose flag ours replaces.
_FEWER_PROCESSES = ("--in-process-gpu", "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface")


def launch_options(*, headless: bool = True, without: Iterable[str] = ()) -> dict[str, Any]:
    """For Playwright's `launch`: `MOCKSITES_CHROMIUM`, else a Chromium on PATH, else Playwright's own.

    `without` names more of Chromium's features to turn off, which Playwright's own keeps all the same.
    """
    # The headless shell is the same engine without the browser around it, at half the processor time.
    names = ["chromium-headless-shell"] * headless + ["chromium", "chromium-browser", "google-chrome"]
    on_path = map(shutil.which, names)
    executable = os.environ.get("MOCKSITES_CHROMIUM") or next(filter(None, on_path), None)
    if not executable:
        return {}
    unwanted = ",".join([*_UNWANTED_FEATURES, *without])
    lean = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={unwanted}"]
    return {"executable_path": executable, "args": [*lean, *_FEWER_PROCESSES]}
