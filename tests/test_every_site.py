"""A site that ships has all of its parts. Each failure says what to add."""

import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest

from benchmarks import lists
from mocksites.kit.installed import installed_sites
from mocksites.world.documents import Document
from mocksites.world.recipes import Made
from tests.release import storing
from tests.sites import SHIPPED_SITES
from tests.tasks.shipped import FOLDERS, further_variants

ROOT = Path(__file__).parent.parent


def test_every_folder_of_a_site_has_its_entry_point():
    folders = sorted(path.parent.name for path in ROOT.glob("mocksites/sites/*/__init__.py"))
    advice = 'List it under [project.entry-points."mocksites.sites"] in pyproject.toml, and install again.'
    assert folders == sorted(site.replace("-", "_") for site in SHIPPED_SITES), advice


@pytest.mark.parametrize("site", SHIPPED_SITES)
def test_a_site_has_seeds_tasks_a_page_a_benchmark_and_a_place_in_the_stored_set(site):
    package, readme = site.replace("-", "_"), (ROOT / "README.md").read_text()
    has = {
        f"its seeds, in seeds/{package}/": (ROOT / "seeds" / package / "__init__.py").exists(),
        f"a task, in fixtures/tasks/{package}/": site in FOLDERS,
        f"docs/sites/{site}.md, and its row in README.md": f"(docs/sites/{site}.md)" in readme,
        f"GROWING and LIST_PAGES, in tests/{package}/sample.py": site in lists.GROWING and site in lists.PAGES,
        f"WORK and SHOWN, in tests/{package}/sample.py": site in storing.PAGES,
    }
    assert all(has.values()), "\n".join(f"For {site}, add {part}." for part, is_there in has.items() if not is_there)


def parts(value):
    """Every value within `value`, and every key, with its type."""
    yield type(value), None if isinstance(value, dict | list) else value
    for part in chain(*value.items()) if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts(part)


@pytest.mark.parametrize("site", SHIPPED_SITES)
def test_a_shipped_seed_needs_neither_the_check_nor_the_trip_through_json_that_a_server_spares_it(site):
    rules = installed_sites()[site]
    for seed in rules.seeds:
        made = Made.by(rules.recipe(seed), further_variants()[-1])
        for part, document in (("data", made.data), ("hidden", made.hidden)):
            assert list(parts(document.value)) == list(parts(Document(document.raw).value)), (seed, part)
            rules.check(document.value, part)


def test_no_site_loads_a_slow_library_before_it_has_a_use_for_it():
    script = "import sys; from mocksites.kit.installed import installed_sites; installed_sites(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "mocksites.sites.tickets.letters" in loaded
    assert {"icalendar", "openpyxl", "pypdfium2", "reportlab"}.intersection(loaded) == set()
