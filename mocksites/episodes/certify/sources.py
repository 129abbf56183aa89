"""Digests of what a task is made from, which tell whether a certificate is still about it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from mocksites.kit.installed import installed_sites
from mocksites.release.digests import combined, package_digest, package_hashes
from mocksites.tasks.catalogue import Family
from mocksites.world.values import digest, encode


@cache
def program_digest() -> str:
    """Of mocksites without its shipped tasks, so that mending one of them leaves the others certified."""
    hashes = package_hashes("mocksites")
    return combined({name: value for name, value in hashes.items() if not name.startswith("fixtures/tasks/")})


def source_digest(family: Family) -> str:
    """Of the family's file and those that it imports from its folder of tasks, which hold its solution too."""
    contents: dict[Path, bytes] = {}
    waiting = [family.path]
    while waiting:
        if (path := waiting.pop()) not in contents and path.is_relative_to(family.root) and path.is_file():
            contents[path] = path.read_bytes()
            waiting += _imported(path, contents[path]) if path.suffix == ".py" else ()
    named = sorted((path.relative_to(family.root).as_posix(), digest(content)) for path, content in contents.items())
    return digest(encode(named))


def _imported(path: Path, source: bytes) -> Iterator[Path]:
    """The files that a module's package and its relative imports could stand for."""
    yield from (folder / "__init__.py" for folder in path.parents)
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # Certifying reports it, with its line.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and 0 < node.level <= len(path.parents):
            module = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            # A pool finds the errands in its package by itself, so no import names them.
            yield from module.glob("*.py") if node.module and module.name.startswith("_") else ()
            for one in (module, *(module / alias.name for alias in node.names)):
                yield from (Path(f"{one}.py"), one / "__init__.py")


def task_digest(family: Family, variant: int, source: str) -> str:
    """Of a family's `source`, the world that the variant builds, and the packages of a user's sites in it."""
    task = family.build(variant)
    modules = [installed_sites()[name].import_name for name in task.sites]
    sites = [package_digest(module) for module in modules if not module.startswith("mocksites.")]
    return digest(encode([source, task.world(variant), sites]))
