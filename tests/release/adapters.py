"""The adapters' names that the guides give, read from the source, since most harnesses cannot be installed here."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
_COMPUTER = ("Computer", "Computer.actions", "Computer.opening", "Computer.respond", "Computer.tools", "agent")
ADAPTERS = {
    "mocksites.adapters.anthropic": (*_COMPUTER, "Computer.betas"),
    "mocksites.adapters.browsergym": ("ENVIRONMENTS", "needs_of"),
    "mocksites.adapters.gymnasium": ("GymEnv", "GymEnv.world"),
    "mocksites.adapters.inspect_ai": ("browser_tools", "tasks"),
    "mocksites.adapters.openai": _COMPUTER,
    "mocksites.adapters.openenv": ("create_app",),
    "mocksites.adapters.pytest_plugin": ("mocksites_client", "mocksites_world"),
    "mocksites.example_agent": ("agent",),
}


def adapter_names():
    """As the lines of promises.txt. A name that has gone gives none."""
    for module, names in ADAPTERS.items():
        for name in names:
            outer, _, member = name.partition(".")
            found = definition(module, outer)
            if found and member:
                found = members(found).get(member)
            if found:
                yield f"python {module}.{name}"
                yield from parameters(f"{module}.{name}", found)


def definition(module, name):
    path = ROOT / module.replace(".", "/")
    source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]:
            return definition(node.module, name)
        if name in [getattr(node, "name", None), *(getattr(one, "id", None) for one in getattr(node, "targets", ()))]:
            return node
    return None


def members(kind):
    assigned = [node for node in ast.walk(kind) if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)]
    methods = {node.name: node for node in kind.body if isinstance(node, ast.FunctionDef)}
    return {node.attr: node for node in assigned} | methods


def parameters(name, node):
    node = members(node).get("__init__") if isinstance(node, ast.ClassDef) else node
    # A fixture's are for pytest to give.
    if not isinstance(node, ast.FunctionDef) or ".pytest_plugin." in name:
        return
    given = node.args
    listed = [one.arg for one in given.args if one.arg != "self"]
    named = {one.arg: default for one, default in zip(given.kwonlyargs, given.kw_defaults, strict=True)}
    needed = [*listed[: len(listed) - len(given.defaults)], *(key for key, default in named.items() if not default)]
    yield from (f"parameter {name} {one}" for one in (*listed, *named))
    yield from (f"parameter {name} {one} at {position}" for position, one in enumerate(listed))
    yield from (f"needs {name} {one}" for one in needed)
