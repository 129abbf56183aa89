"""Programs written for a release keep working."""

import re
from typing import TypedDict

import pytest

from mocksites.cli.pinning.survey import seed_digest
from mocksites.kit import Table, Writer, action
from mocksites.kit.installed import installed_sites
from mocksites.release.manifests import known_tags, manifest_of
from tests.release.promises import FILE, NEEDS, ROOT, fields, offered, python_names, site_names

PROMISED = set(FILE.read_text().splitlines())


def broken(now, promised=PROMISED):
    """What has gone, and what an old call would now lack."""
    callables = {line.split()[1] for line in promised if line.startswith(("action ", "python "))}
    gone = [line for line in promised - now if not line.startswith(NEEDS)]
    return sorted(gone + [line for line in now - promised if line.startswith(NEEDS) and line.split()[1] in callables])


def test_nothing_that_was_promised_has_gone():
    kinds = {"python", "parameter", "command", "route", "action", "argument", "table", "field"}
    assert {line.split()[0] for line in PROMISED} >= kinds
    assert broken(offered()) == []


def test_every_name_that_the_docs_import_or_give_as_an_agent_is_promised():
    docs = "\n".join(page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")))
    imports = re.findall(r"^ *from (mocksites[\w.]*) import ([\w, ]+)", docs, re.MULTILINE)
    named = {f"{module}.{name.strip()}" for module, names in imports for name in names.split(",")}
    named |= {".".join(agent) for agent in re.findall(r"\b(mocksites\.[\w.]+):(agent)\b", docs)}
    assert {"mocksites.adapters.openenv.create_app", "mocksites.example_agent.agent"} <= named
    assert {f"python {name}" for name in named} - set(python_names(only_documented=True)) == set()


def test_renaming_an_argument_of_an_action_breaks_a_promise(monkeypatch):
    @action(name="create_label")
    def renamed(world: Writer, title: str, color: str = "") -> None: ...

    before = set(site_names())
    monkeypatch.setitem(installed_sites()["mail"].actions, "create_label", renamed)
    lost = broken(set(site_names()), before & PROMISED)
    assert {"argument mail.create_label name", "needs mail.create_label title"} <= set(lost)


def test_renaming_a_field_of_a_record_breaks_a_promise(monkeypatch):
    class File(TypedDict):
        name: str
        content: str

    class Snippet(TypedDict):
        heading: str
        files: list[File]

    before = set(fields())
    # No seed has a snippet, so only its type can promise its fields.
    monkeypatch.setitem(installed_sites()["gitlab"].tables, "snippets", Table("snippets", record=Snippet))
    lost = broken(set(fields()), before & PROMISED)
    assert {"field gitlab.snippets title", "field gitlab.snippets files.path"} <= set(lost)
    assert "field gitlab.snippets files.content" not in lost


@pytest.mark.parametrize("tag", known_tags())
def test_a_released_seed_keeps_its_bytes(tag):
    for name, digests in manifest_of(tag).seeds.items():
        site, _, seed = name.partition("/")
        assert seed_digest(installed_sites()[site], seed, 0) == digests[0], name
