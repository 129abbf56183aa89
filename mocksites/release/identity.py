"""What a server says that it is."""

from __future__ import annotations

from collections.abc import Iterable

from mocksites.release.digests import package_digest
from mocksites.shapes import Release


def current_release(sites: Iterable[str]) -> Release:
    """No release has been tagged, so the digest of the installed files is the only pin."""
    return {"tag": None, "digest": package_digest("mocksites"), "modified": True, "sites": sorted(sites)}
