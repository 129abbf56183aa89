"""What programs may rely on. `python -m tests.release.promises` writes it to promises.txt."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import click

from mocksites.cli import main
from mocksites.kit.installed import installed_sites
from mocksites.server import live, osworld
from mocksites.server.bare_app import bare_app
from mocksites.server.settings import Settings
from mocksites.server.site_app import site_app
from mocksites.sites.gitlab.api import load_routes
from mocksites.sites.gitlab.api.routing import ROUTES
from mocksites.world.limits import Limits

FILE = Path(__file__).with_name("promises.txt")
ROOT = FILE.parents[2]
MODULES = ("mocksites", "mocksites.kit", "mocksites.kit.pdf", "mocksites.tasks")
# The docs use these words, but not for these members.
INTERNAL = {"Action.takes", "Invalid.under", "Site.check", "Task.ids", "Task.sites", "Task.world"}


def offered(is_documented=lambda member: True):
    """Of an exported class's members, only those that the docs name are promised."""
    return {*python_names(is_documented), *commands(main, "mocksites"), *routes(), *site_names()}


def python_names(is_documented):
    for module in map(import_module, MODULES):
        for name in module.__all__:
            yield f"python {module.__name__}.{name}"
            for member in members(getattr(module, name)):
                if not member.startswith("_") and is_documented(member) and f"{name}.{member}" not in INTERNAL:
                    yield f"python {module.__name__}.{name}.{member}"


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
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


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
        yield from (f"action {name}.{action}" for action in site.actions)
        yield from (f"table {name}.{table}" for table in site.tables)
        yield from (f"seed {name}.{seed}" for seed in site.seeds)
        yield from (f"host {host}" for host in (name, *site.aliases))


def ours():
    return {name: site for name, site in installed_sites().items() if site.import_name.startswith("mocksites.")}


if __name__ == "__main__":
    docs = "\n".join(page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    words = set(re.findall(r"[.`](\w+)", docs)) | set(re.findall(r"(\w+)=", docs))
    FILE.write_text("".join(f"{line}\n" for line in sorted(offered(words.__contains__))))
