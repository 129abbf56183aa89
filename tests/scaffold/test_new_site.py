import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

import mocksites.kit
from mocksites import LocalServer
from mocksites.cli import main
from tests.crawl.audit import Audit
from tests.release.checkout import ROOT, Checkout


def run(*arguments, **options):
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def add_the_guides_feature(source):
    guide = (ROOT / "docs/guides/writing-a-site.md").read_text()
    for name, piece in re.findall(r"^```\w+\n\{?# (\S+).*?\n(.*?)^```", guide, re.DOTALL | re.MULTILINE):
        with (source / name).open("a") as file:
            file.write(f"\n\n{piece}")
    name, new, old = re.search(r"In\s`(.+?)`,\swrite\s`(.+?)`\safter\s`(.+?)`", guide).groups()
    template = source / "mocksites_help_desk" / name
    template.write_text(template.read_text().replace(old, old + new))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A new site with the guide's feature, and the folder into which pip installed it, outside the repository."""
    outside = tmp_path_factory.mktemp("outside")
    run("mocksites", "new-site", "help-desk", cwd=outside)
    source, installed = outside / "mocksites-help-desk", outside / "installed"
    add_the_guides_feature(source)
    run("pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--target", installed, source)
    return source, {"PYTHONPATH": str(installed)}


@pytest.mark.slow
def test_a_site_installed_from_outside_is_served(project, page):
    with LocalServer(env=project[1]) as server:
        world = server.client.create({"sites": {"help-desk": {"variant": 3}}})
        assert "Help Desk" in httpx.get(server.url, trust_env=False).text
        assert Audit(page).open(world.url("help-desk")) == []
        page.get_by_role("button", name="New ticket").click()
        page.get_by_label("Title").fill("No coffee")
        page.get_by_role("button", name="Open ticket").click()
        page.get_by_text("Ticket 107 opened.").wait_for()
        assert world.query("help-desk", "$.tickets[0].title") == ["No coffee"]
        assert Audit(page).open(world.url("help-desk", "/tickets/107")) == []


@pytest.mark.browser
@pytest.mark.slow
def test_a_new_sites_own_tests_pass_and_certify_its_task(project):
    source, environment = project
    assert "5 passed" in run("pytest", "-q", cwd=source, env=os.environ | environment)


@pytest.mark.slow
def test_a_site_added_to_a_checkout_is_clean_and_found_by_its_tests_docs_and_benchmarks(tmp_path):
    root = Checkout.copied(tmp_path / "copy").path
    for part in ("tests", "docs", "benchmarks"):
        shutil.copytree(ROOT / part, root / part)
    shutil.copy(ROOT / "README.md", root)
    result = CliRunner().invoke(main, ["new-site", "help-desk", "--shipped", "--into", str(root)])
    written = re.findall(r"wrote (.*\.py)$", result.output, re.MULTILINE)
    assert len(written) > 8, result.output
    run("ruff", "check", *written, cwd=root)
    run("ruff", "format", "--check", *written, cwd=root)
    # What installing again would record of the entry points.
    sites = tomllib.loads((root / "pyproject.toml").read_text())["project"]["entry-points"]["mocksites.sites"]
    (record := root / "added-1.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: added\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[mocksites.sites]\nhelp-desk = {sites['help-desk']}\n")
    tests = ("tests/help_desk", "tests/test_every_site.py", "tests/test_docs.py::test_the_readme_lists_every_page")
    said = run("pytest", "-v", *tests, cwd=root, env=os.environ | {"PYTHONPATH": str(root)})
    assert "stored_set[help-desk] PASSED" in said


@pytest.mark.parametrize(("name", "words"), [("kit", "in the way"), ("class", "cannot import"), ("desk", "no list")])
def test_a_checkout_is_left_alone_if_the_site_cannot_be_added(tmp_path, name, words):
    arguments = ["new-site", name, "--shipped", "--into", str(tmp_path)]
    assert "no checkout" in CliRunner().invoke(main, arguments).output
    for folder in ("mocksites/sites", "seeds", "tests/kit"):
        (tmp_path / folder).mkdir(parents=True)
    for file in ("pyproject.toml", "README.md"):
        (tmp_path / file).touch()
    before = sorted(tmp_path.rglob("*"))
    assert words in CliRunner().invoke(main, arguments).output
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("name", "words"),
    [("Desk", "lower-case"), ("../up", "lower-case"), ("desk-", "inner hyphens"), ("mailhub", "mail already answers")],
)
def test_a_name_that_cannot_work_is_refused(tmp_path, name, words):
    result = CliRunner().invoke(main, ["new-site", name, "--into", str(tmp_path)])
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert words in result.output


def test_existing_work_is_never_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    assert "in the way" in CliRunner().invoke(main, ["new-site", "desk", "--into", str(tmp_path)]).output
    assert (tmp_path / "README.md").read_text() == "Mine"


def test_the_manual_lists_every_public_name_of_the_kit():
    pages = ("guides/writing-a-site.md", "reference/kit.md", "reference/forms-and-listings.md")
    manual = "".join((Path(__file__).parents[2] / "docs" / page).read_text() for page in pages).replace("`with ", "`")
    assert set(mocksites.kit.__all__) - set(re.findall(r"[`=]@?(\w+)", manual)) == set()
