"""What pyproject.toml declares. As a program, it pins the `core` or the `extras` to their floors."""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
#: The extras that fit in one environment. Each harness has one of its own, in tests/adapters/pins.
TOGETHER = ("anthropic", "dataset", "gymnasium", "mcp", "openai", "postgres", "ray")


def declared(*extras):
    """The dependencies of mocksites with these extras, by name."""
    return {canonicalize_name(one.name): one for one in map(Requirement, PROJECT["dependencies"])} | added_by(*extras)


def added_by(*extras):
    lines = (line for extra in extras for line in PROJECT["optional-dependencies"][extra])
    return {canonicalize_name(one.name): one for one in map(Requirement, lines)}


def floor(requirement):
    return next((one.version for one in requirement.specifier if one.operator in (">=", "==")), None)


if __name__ == "__main__":
    for requirement in {"core": declared("postgres"), "extras": added_by(*TOGETHER)}[sys.argv[1]].values():
        requirement.specifier = SpecifierSet(f"=={floor(requirement)}")
        print(requirement)
