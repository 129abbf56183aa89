"""Docs that have gone stale fail here."""

import dataclasses
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup, SoupStrainer

from mocksites.cli.serve import command as serve
from mocksites.server.control.routing import operations
from mocksites.world.datafiles import read_data
from mocksites.world.limits import Limits, variable
from tests import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
ONLY_P, LOOSE = SoupStrainer("p"), re.compile(r"^(\|-|- |```)", re.MULTILINE)


def by_hand(site):
    return [*site.glob("*/index.html"), *site.glob("*/*/index.html")]


def first_example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


@pytest.mark.parametrize("page", ["docs/guides/quick-start.md", "docs/reference/control-api.md"])
def test_the_python_example_runs(page, server, monkeypatch):
    monkeypatch.setenv("MOCKSITES_URL", server.url)
    monkeypatch.setenv("MOCKSITES_TOKEN", server.token)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    exec(next(example for example in examples if "assert " in example), {})


def test_the_example_scenario_does_what_it_says(client):
    world = client.create(
        read_data(first_example("docs/reference/scenarios.md", "yaml").encode(), Path("example.yaml")).value
    )
    sent = world.act("mail.send", {"to": "jon@tern.example", "body": "What is the budget?"}, actor="agent")["result"]
    world.advance("2m")
    assert world.query("mail", "$.emails[:2].subject") == ["Room change", "Budget"]
    assert world.query("mail", "$.emails[1].threadId") == [sent["threadId"]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", prose):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    # The folders that are written from the code have an index of their own.
    listed = [page for page in PAGES[2:] if page.parent.parent != reference.FOLDER or page.name == "README.md"]
    assert [page.name for page in listed if f"({page.relative_to(ROOT)})" not in readme] == []


@pytest.mark.slow
def test_the_reference_is_what_the_code_says():
    # In a process of its own, since a command remembers its help option from the first time that it is run.
    script = "import json; from tests import reference; print(json.dumps(reference.pages()))"
    written, current = (
        reference.written(),
        json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT)),
    )
    stale = sorted(name for name in {*written, *current} if written.get(name) != current.get(name))
    assert stale == [], "Run `python -m tests.reference`."


@pytest.mark.slow
def test_the_manual_builds_strictly_into_a_site_that_can_be_searched(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert "gitlab.create_project" in (tmp_path / "search/search_index.json").read_text(encoding="utf-8")
    # What GitHub reads as a table or a list must be one here too, and not a paragraph of bars or dashes.
    pages = {page: BeautifulSoup(page.read_bytes(), "html.parser", parse_only=ONLY_P) for page in by_hand(tmp_path)}
    assert [(page, one.text) for page, soup in pages.items() for one in soup if LOOSE.search(one.text)] == []


def test_every_flag_and_limit_is_documented():
    names = [option.opts[0] for option in serve.params] + [variable(field.name) for field in dataclasses.fields(Limits)]
    page = (ROOT / "docs/reference/settings.md").read_text()
    assert [name for name in names if f"`{name}`" not in page] == []


def test_every_control_route_is_documented():
    page = (ROOT / "docs/reference/control-api.md").read_text()
    paths = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", operation.rule) for operation in operations}
    assert [path for path in sorted(paths) if not re.search(rf" {re.escape(path)}[`?]", page)] == []
