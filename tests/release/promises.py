"""What programs may rely on. `python -m tests.release.promises` writes it to promises.txt."""

import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import get_args, get_type_hints

import click

from mocksites.cli import main
from mocksites.kit.installed import installed_sites
from mocksites.server.bare_app import bare_app
from mocksites.server.hosting import live, osworld
from mocksites.server.hosting.site_app import site_app
from mocksites.server.settings import Settings
from mocksites.sites.gitlab.api import load_routes
from mocksites.sites.gitlab.api.routing import ROUTES
from mocksites.world.limits import Limits
from tests.release.adapters import adapter_names

FILE = Path(__file__).with_name("promises.txt")
ROOT = FILE.parents[2]
MODULES = ("mocksites", "mocksites.kit", "mocksites.kit.pdf", "mocksites.tasks")
# The docs use these words, but not for these members.
INTERNAL = {"Action.takes", "Invalid.under", "Site.check", "Task.ids", "Task.sites", "Task.world"}
INTERNAL |= {"Facet.read", "Misfit.under", "Single.bare_keys", "Single.grouped_by"}
INTERNAL |= {"Pool.errands", "Pool.kind", "Pool.named", "Pool.package", "Pool.sites"}
# Programs are given these, and never make one.
HANDED_OUT = {"Action", "Agent", "Assignment", "Reader", "Rows", "World", "WritableRows", "Writer"}
HANDED_OUT |= {"AsyncAssignment", "AsyncScreen", "AsyncWorld", "Screen"}
HANDED_OUT |= {"Check", "Company", "Day", "Desk", "Driver", "Errand", "Moment", "Person", "Stage", "Step", "Story"}
#: The one kind of line that may go and must not come: a further required argument breaks every caller.
NEEDS = "needs"


def offered(*, only_documented=False):
    return {*python_names(only_documented), *commands(main, "mocksites"), *routes(), *site_names(), *fields()}


def python_names(only_documented):
    yield from adapter_names()
    for module in map(import_module, (*MODULES, *(f"mocksites.sites.{name}.authoring" for name in ours()))):
        for name in module.__all__:
            exported = getattr(module, name)
            yield from signature(f"{module.__name__}.{name}", exported)
            for member in promised_members(name, exported) if only_documented else members(exported):
                yield from signature(f"{module.__name__}.{name}.{member}", getattr(exported, member, None))


def promised_members(name, exported):
    """Of an exported class's members, only those that the docs name are promised."""
    named = (member for member in members(exported) if member in documented_words())
    return [member for member in named if not member.startswith("_") and f"{name}.{member}" not in INTERNAL]


@cache
def documented_words():
    texts = (page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")))
    docs = "\n".join(text for text in texts if not text.startswith("<!-- Written "))
    return set(re.findall(r"[.`](\w+)", docs)) | set(re.findall(r"(\w+)=", docs))


def signature(name, value):
    """A name, with the keywords and positions by which it takes arguments."""
    yield f"python {name}"
    is_ours = getattr(value, "__module__", "").startswith("mocksites")
    if (
        not is_ours
        or name.rpartition(".")[2] in HANDED_OUT
        or not (inspect.isfunction(value) or inspect.isclass(value))
        or is_plain_error(value)
    ):
        return
    parameters = [one for one in inspect.signature(value).parameters.values() if one.name != "self"]
    for position, one in enumerate(parameters):
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY):
            yield f"parameter {name} {one.name}"
        if one.kind is one.VAR_KEYWORD and "Unpack" in str(one.annotation):
            (keywords,) = get_args(get_type_hints(value.__init__ if inspect.isclass(value) else value)[one.name])
            yield from (f"parameter {name} {keyword}" for keyword in keywords.__annotations__)
        if one.kind is one.POSITIONAL_OR_KEYWORD:
            yield f"parameter {name} {one.name} at {position}"
        if one.default is one.empty and one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{NEEDS} {name} {one.name}"


def is_plain_error(value):
    """An error with no arguments of its own has no signature."""
    return inspect.isclass(value) and issubclass(value, Exception) and not inspect.isfunction(value.__init__)


def members(exported):
    for base in getattr(exported, "__mro__", ()):
        if base.__module__.startswith("mocksites"):
            yield from (*vars(base), *inspect.get_annotations(base))
            # A site's and a table's attributes are the core's to read.
            if exported.__name__ not in ("Action", "Single", "Site", "Table"):
                yield from re.findall(r"\bself\.(\w+)", inspect.getsource(base))


def commands(command, path):
    yield f"command {path}"
    for option in command.params:
        if isinstance(option, click.Option) and not option.hidden:
            yield from (f"command {path} {flag}" for flag in (*option.opts, *option.secondary_opts))
    for name, inner in subcommands(command).items():
        yield from commands(inner, f"{path} {name}")


def subcommands(command):
    """`mocksites tasks` has some, though it is no group."""
    if not isinstance(command, click.Group):
        return getattr(command, "commands", {})
    context = click.Context(command)
    return {name: command.get_command(context, name) for name in command.list_commands(context)}


def routes():
    """The APIs and the sites' pages. What starts with `/_` is the kit's own, and the inspector is for people."""
    service = SimpleNamespace(settings=Settings(database="", token=""), limits=Limits())
    maps = {name: site_app(site, service, (osworld.routes, live.routes)).url_map for name, site in ours().items()}
    for host, rules in (maps | {"bare": bare_app(service).url_map}).items():
        for rule in rules.iter_rules():
            if not re.match(r"/(_|api/v4|inspector)", rule.rule):
                yield from lines(host, rule)
    load_routes()
    for rule in ROUTES.iter_rules():
        yield from lines("gitlab", rule, "/api/v4")


def lines(host, rule, prefix=""):
    """A placeholder's name is nobody's concern, but each word of a choice is a route."""
    paths = [prefix]
    for piece in re.split(r"(<[^>]*>)", rule.rule):
        choice = re.match(r"<any\((.*)\)", piece)
        words = re.findall(r"[^\s,'\"]+", choice[1]) if choice else ["{}" if piece.startswith("<") else piece]
        paths = [path + word for path in paths for word in words]
    return [f"route {host} {path} {method}" for path in paths for method in rule.methods - {"HEAD", "OPTIONS"}]


def site_names():
    for name, site in ours().items():
        for action in site.actions.values():
            schema = action.schema()
            yield f"action {name}.{action.name}"
            yield from (f"argument {name}.{action.name} {path}" for path in paths(schema, schema))
            yield from (f"{NEEDS} {name}.{action.name} {key}" for key in schema.get("required", ()))
        yield from (f"table {name}.{table}" for table in site.tables)
        yield from (f"seed {name}.{seed}" for seed in site.seeds)
        yield from (f"host {host}" for host in (name, *site.aliases))


def paths(schema, root, path="", inside=()):
    """Each key that a JSON Schema names, as `a.b`, and each of a key's choices, as `a=word`."""
    if (reference := schema.get("$ref")) and reference not in inside:
        yield from paths(root["$defs"][reference.rpartition("/")[2]], root, path, (*inside, reference))
    yield from (f"{path}={choice}" for choice in schema.get("enum", ()))
    for key, part in schema.get("properties", {}).items():
        yield (place := f"{path}.{key}" if path else key)
        yield from paths(part, root, place, inside)
    for part in (*schema.get("anyOf", ()), schema.get("items")):
        if isinstance(part, dict):
            yield from paths(part, root, path, inside)


def fields():
    """The fields of each table's records, with nested and computed ones."""
    for name, site in ours().items():
        for table in (*site.tables.values(), *site.derived.values()):
            named = paths(table.fields or {}, table.fields)
            yield from (f"field {name}.{table.name} {path}" for path in named if "=" not in path)


def ours():
    return {name: site for name, site in installed_sites().items() if site.import_name.startswith("mocksites.")}


if __name__ == "__main__":
    FILE.write_text("".join(f"{line}\n" for line in sorted(offered(only_documented=True))))
