"""The lists of dependencies. `scripts/test-installs` tries the floors and browser-use for real."""

import ast
import sys
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name

from tests.adapters.environments import EXTRAS
from tests.installs.dependencies import PROJECT, ROOT, TOGETHER, declared, floor

#: The modules that only an extra's user loads, with that extra.
OPTIONAL = {
    "store/connections.py": "postgres",
    "store/postgres.py": "postgres",
    "adapters/browsergym.py": "browsergym",
    "adapters/anthropic/loop.py": "anthropic",
    "adapters/openai/loop.py": "openai",
    "adapters/mcp/tools.py": "mcp",
    "adapters/mcp/transports.py": "mcp",
    "adapters/gymnasium.py": "gymnasium",
    "adapters/inspect_ai/task.py": "inspect",
    "adapters/inspect_ai/tools.py": "inspect",
    "adapters/openenv.py": "openenv",
    "adapters/verifiers.py": "verifiers",
    "episodes/dataset/parquet.py": "dataset",
    "episodes/cluster/spreading.py": "ray",
    "adapters/pytest_plugin.py": "dev",
}
#: browsergym-core is not installed here, so its module cannot be looked up.
PROVIDERS = {**packages_distributions(), "browsergym": ["browsergym-core"]}
PINS = dict(line.split("==") for line in (ROOT / "constraints.txt").read_text().splitlines() if "==" in line)
#: What the first and the last browser-use 0.13 pin, of the libraries that it shares with mocksites.
BROWSER_USE = {
    "click": ("8.3.1", "8.3.3"),
    "httpx": ("0.28.1",),
    "pillow": ("12.2.0", "12.3.0"),
    "pypdf": ("6.10.2", "6.16.2"),
    "reportlab": ("4.4.9",),
    "rich": ("14.3.1", "14.3.3"),
    "typing-extensions": ("4.15.0",),
    "websockets": ("15.0.1",),
}


def distributions_imported_by(file):
    modules = set()
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            modules |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, "mocksites"}
    return {canonicalize_name(name) for module in modules for name in PROVIDERS.get(module, [module])}


@pytest.fixture(scope="module")
def imports():
    files = (file for folder in ("mocksites", "seeds", "fixtures") for file in (ROOT / folder).rglob("*.py"))
    return {file.relative_to(ROOT).as_posix(): distributions_imported_by(file) for file in files}


def test_all_that_is_imported_is_declared(imports):
    allowed = {f"mocksites/{file}": declared(extra) for file, extra in OPTIONAL.items()}
    required = declared()
    undeclared = {file: names - allowed.get(file, required).keys() for file, names in imports.items()}
    assert {file: names for file, names in undeclared.items() if names} == {}


def test_all_that_is_declared_is_imported(imports):
    assert declared("postgres", "browsergym").keys() - set().union(*imports.values()) == set()


def test_each_dependency_has_a_floor_and_a_pin_within_its_range():
    for name, requirement in declared(*TOGETHER).items():
        assert floor(requirement), f"{name} has no floor"
        assert requirement.specifier.contains(PINS[name]), name


def test_every_extra_for_users_is_installed_by_some_test():
    harnesses = {extra for extras in EXTRAS.values() for extra in extras}
    assert PROJECT["optional-dependencies"].keys() - {*TOGETHER, *harnesses} == {"benchmark", "dev"}


def test_the_floors_have_what_pages_need():
    assert "0.3.6" not in declared()["nh3"].specifier, "It lacks id_prefix"
    assert floor(declared()["lucide"]) == PINS["lucide"], "An older one lacks icons"


def test_the_ranges_admit_what_browser_use_pins():
    ours = declared()
    assert [(name, pin) for name, pins in BROWSER_USE.items() for pin in pins if pin not in ours[name].specifier] == []
