"""Digests of installed code, the same in a checkout and in a wheel."""

from __future__ import annotations

import hashlib
import os
from functools import cache
from importlib import import_module
from pathlib import Path


@cache
def package_digest(module: str) -> str:
    """A digest of every file in the top-level package that holds `module`."""
    top = import_module(module.partition(".")[0])
    files: dict[str, Path] = {}
    for root in getattr(top, "__path__", ()):
        for folder, folders, names in os.walk(root, followlinks=True):
            folders[:] = [name for name in folders if name != "__pycache__" and not name.startswith(".")]
            paths = (Path(folder, name) for name in names if not name.startswith("."))
            files |= {path.relative_to(root).as_posix(): path for path in paths}
    if not files and top.__file__:
        files[top.__name__] = Path(top.__file__)
    total = hashlib.sha256()
    for name, path in sorted(files.items()):
        total.update(name.encode() + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return f"sha256:{total.hexdigest()}"
