"""Recipes: a site's seed and variant, named in a journal long before anything wants what they make."""

from __future__ import annotations

import re
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from mocksites.world.documents import Document
from mocksites.world.errors import Missing, unknown
from mocksites.world.journal import Entry
from mocksites.world.references import split
from mocksites.world.sites import Recipe, SiteRules

#: The site, the seed, the variant, and a digest of the code that named it.
RECIPE = re.compile(r"seed:([^/]+)/(.+)/([0-9]{1,10})@\w+")


class Made(NamedTuple):
    """What a seed makes."""

    data: Document
    hidden: Document
    blobs: Sequence[bytes]

    @classmethod
    def by(cls, recipe: Recipe, variant: int) -> Made:
        seeded, document = recipe(variant), Document.of_plain if _shipped_for(recipe) else Document.of
        return cls(document(seeded.data), document(seeded.hidden), seeded.blobs)


def _shipped_for(recipe: Recipe) -> str | None:
    """The site whose seed this is, if it comes with mocksites."""
    # Not by `__module__`, which `functools.wraps` would lend to a user's function.
    found = re.match(r"mocksites\.seeds\.(\w+)", getattr(recipe, "__globals__", {}).get("__name__", ""))
    return found[1] if found else None


@dataclass
class _Run:
    made: Made | None = None


#: Held while a seed or a task's family runs. Either may be paused, and a user's may draw on the global `random`.
#: Whoever holds it must not wait for the database.
SEEDING = threading.RLock()
# Those that somebody is waiting for, so that requests which want the same seed share one run.
_runs: WeakValueDictionary[tuple[Recipe, int], _Run] = WeakValueDictionary()


def _make(recipe: Recipe, variant: int) -> Made:
    run = _runs.setdefault((recipe, variant), _Run())
    with SEEDING:
        run.made = run.made or _previews.get((recipe, variant)) or Made.by(recipe, variant)
    return run.made


# A task reads its seeds just before its world wants them, so the latest are kept for that world to take over.
_previews: OrderedDict[tuple[Recipe, int], Made] = OrderedDict()
# A day may read every site's.
_PREVIEWS = 12


def preview(site: SiteRules, seed: str, variant: int) -> Made:
    """What a world of this variant will start from."""
    key = (site.recipe(seed), variant)
    _previews[key] = made = _previews.pop(key, None) or _make(*key)
    if len(_previews) > _PREVIEWS:
        _previews.popitem(last=False)
    return made


def run_recipe(name: str, sites: Mapping[str, SiteRules]) -> Made:
    named = RECIPE.fullmatch(name)
    assert named is not None
    if (site := sites.get(named[1])) is None:
        raise Missing(unknown("site", named[1], sites))
    recipe, variant = site.recipe(named[2]), int(named[3])
    made = _previews.get((recipe, variant)) or _make(recipe, variant)
    # The tests check the shipped seeds, and checking one can take a third as long as running it.
    if _shipped_for(recipe) != site.name:
        site.check(made.data.value, "data")
        site.check(made.hidden.value, "hidden")
    return made


def unopened_recipes(journal: Sequence[Entry]) -> set[str]:
    """The recipes of the sites that nothing was done on, and that the world's own expectations do not speak of.

    The journal alone decides, and not whether a seed happens to have run, so the same world always exports alike.
    """
    opened = {entry.site for entry in journal}
    recipes: dict[str, str] = {}
    for effects in (entry.effects for entry in journal if entry.effects):
        opened.update(_sites_in(effects.facts.get("brief")))
        for site, documents in effects.documents.items():
            names = {name.partition("#")[0] for name in documents.values()}
            if len(names) == 1 and RECIPE.fullmatch(name := names.pop()):
                recipes[name] = site
            else:
                # A scenario merged something over the seed's hidden state, which then belongs with this very data.
                opened.add(site)
    return {name for name, site in recipes.items() if site not in opened}


def _sites_in(expectations: Any) -> Iterator[str]:
    if isinstance(expectations, Mapping):
        if isinstance(site := expectations.get("site"), str):
            yield site
        if isinstance(reference := expectations.get("ref"), str):
            yield from re.findall(r"^\.([a-z0-9-]+)", split(reference)[1])
        expectations = list(expectations.values())
    for part in expectations if isinstance(expectations, list | tuple) else ():
        yield from _sites_in(part)
