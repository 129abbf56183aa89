"""Documents and blobs in the database, and the seeds that make some of them."""

from __future__ import annotations

import re
import time
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from isal import isal_zlib
from sqlalchemy import bindparam, select

from mocksites.release.digests import package_digest
from mocksites.store.cache import GrowingCache
from mocksites.store.database import Database
from mocksites.store.schema import blobs, holds, recipes
from mocksites.world.documents import Document
from mocksites.world.errors import Missing
from mocksites.world.journal import Entry
from mocksites.world.library import Library, Staging
from mocksites.world.limits import Limits
from mocksites.world.recipes import RECIPE, run_recipe
from mocksites.world.sites import SiteRules
from mocksites.world.values import digest, encode

_CONTENT = select(blobs.c.content, blobs.c.is_packed).where(blobs.c.digest == bindparam("digest"))
_EXISTS = select(blobs.c.digest).where(blobs.c.digest == bindparam("digest"))
_MADE = select(recipes.c.digest).where(recipes.c.name == bindparam("name")).order_by(recipes.c.position)
_HELD = select(holds.c.name).where(holds.c.world == bindparam("world"))
# Without its prefix, which a site need not keep.
_HEX_DIGEST = re.compile(rb"[0-9a-f]{64}")
# A zlib stream is a deflate stream between a header and a checksum.
_WITHIN_ZLIB = slice(2, -4)


class _Kept(NamedTuple):
    """A document or a blob in memory. Of a seed's document, `made` has the digests of all that its `recipe` made."""

    content: Document
    recipe: str = ""
    made: Sequence[str] = ()


class Gathered(NamedTuple):
    """What an `Archive` takes of the same names."""

    blobs: dict[str, bytes]
    recipes: dict[str, list[str]]
    deflated: dict[str, bytes]


class StoredLibrary(Library):
    """A seed runs when one of its documents is first wanted, so a world pays nothing for sites that it never opens.

    A recipe's name ends in a digest of the seed's code. What it made is stored under that name, so a world keeps its
    starting state when the code changes.
    """

    def __init__(self, database: Database, sites: Mapping[str, SiteRules], limits: Limits) -> None:
        self.sites = sites
        self.limits = limits
        self._database = database
        # The other quarter is for snapshots, lines and recent bodies.
        self._kept = GrowingCache[_Kept](limits.cache_bytes * 3 // 4, lambda kept: kept.content.weight())

    def recipe(self, site: str, seed: str, variant: int) -> str:
        recipe = self.site(site).seeds[seed]
        code = package_digest(recipe.partition(":")[0] if isinstance(recipe, str) else recipe.__module__)
        return f"seed:{site}/{seed}/{variant}@{code[-12:]}"

    def document(self, name: str) -> Document:
        if kept := self._kept.get(name):
            return kept.content
        recipe, _, part = name.partition("#")
        if not part:
            return self._kept.add(name, _Kept(Document(self._read(name)))).content
        made = self.made(recipe)
        if not (kept := self._kept.get(name)):
            kept = _Kept(Document(self._read(made[part == "hidden"], recipe)).lean(), recipe, made)
        return self._kept.add(name, kept).content

    def known(self, document: Document) -> Document:
        twin = self._kept.get(document.digest)
        return twin.content if twin else document

    def blob(self, digest: str) -> bytes:
        # A document costs only its bytes until it is parsed, so one can stand for any blob.
        return (self._kept.get(digest) or self._kept.add(digest, _Kept(Document(self._read(digest))))).content.raw

    def _read(self, digest: str, recipe: str = "") -> bytes:
        if not (found := self._contents([digest])):
            # Its recipe may have been swept away while this process had the documents in memory.
            if recipe := recipe or next((kept.recipe for kept in self._kept if digest in kept.made), ""):
                self.made(recipe)
            if not (found := self._contents([digest])):
                raise Missing(f"This server does not have the content {digest}, which the state names.")
        return found[digest]

    def made(self, recipe: str) -> list[str]:
        """The digests of a recipe's data, hidden state and other blobs. The seed runs if it has not yet."""
        return [row[0] for row in self._database.run(_MADE, name=recipe)] or self._run_seed(recipe)

    def _run_seed(self, recipe: str) -> list[str]:
        data, hidden, others = run_recipe(recipe, self.sites)
        contents = [data.raw, hidden.raw, *others]
        digests, now = [digest(content) for content in contents], time.time()
        with self._database.transaction():
            self._add_blobs(dict(zip(digests, contents, strict=True)), packing=digests)
            rows = [{"name": recipe, "position": n, "digest": one, "made": now} for n, one in enumerate(digests)]
            self._database.add(recipes, rows)
            stored = [row[0] for row in self._database.run(_MADE, name=recipe)]
        # Another process may have been first, and a seed that is left to chance has then made something else.
        if stored == digests:
            self._kept.add(f"{recipe}#data", _Kept(data.lean(), recipe, stored))
            self._kept.add(f"{recipe}#hidden", _Kept(hidden.lean(), recipe, stored))
        return stored

    def _add_blobs(self, contents: Mapping[str, bytes], *, packing: Container[str]) -> None:
        self._database.lock_blobs(sweeping=False)
        # One at a time, because a statement has only so long, and an import can bring many large ones.
        for name in sorted(contents):
            if not self._database.run(_EXISTS, digest=name):
                content = isal_zlib.compress(contents[name], 1) if name in packing else contents[name]
                self._database.add(blobs, [{"digest": name, "content": content, "is_packed": name in packing}])

    def keep(self, world: int, staged: Staging) -> None:
        """Store what a turn added, inside the transaction that stores its entries."""
        names = {*staged.blobs, *staged.recipes}
        if staged.blobs:
            self._add_blobs(staged.blobs, packing=staged.documents)
        for name, document in staged.documents.items():
            # A document copied from another world may name that world's blobs.
            names |= document.named_blobs
            self._kept.add(name, _Kept(document))
        self._database.add(holds, [{"world": world, "name": name} for name in names])
        for recipe in staged.recipes:
            # What was swept away must be stored again once it is shown, or the world would lose it in an upgrade.
            if self._kept.get(f"{recipe}#data") and not self._database.run(_MADE, name=recipe):
                self._kept.drop(f"{recipe}#data")

    def gather(self, world: int, ancestors: Iterable[int], journal: Sequence[Entry], unopened: set[str]) -> Gathered:
        """The blobs and recipes of a world: all that it holds, and those of its ancestors that its journal leads to.

        An ancestor also holds what it was given after the fork, and the database does not say when that was. The
        recipes in `unopened` are left out, and do not run.
        """
        names = self._held([world])
        inherited = self._held(ancestors) - names
        names |= inherited & {name.partition("#")[0] for name in _documents_of(journal)}
        names -= unopened
        made = {name: self.made(name) for name in names if RECIPE.fullmatch(name)}
        deflated: dict[str, bytes] = {}
        found = self._contents((names - made.keys()).union(*made.values()), deflated)
        unreached = {name for name in inherited - found.keys() if not RECIPE.fullmatch(name)}
        unread = [encode(journal), *found.values()] if unreached else []
        while unread and unreached:
            reached = unreached & {f"sha256:{one.decode()}" for one in _HEX_DIGEST.findall(unread.pop(0))}
            unreached -= reached
            found |= (contents := self._contents(reached, deflated))
            unread += contents.values()
        return Gathered(found, made, deflated)

    def _held(self, worlds: Iterable[int]) -> set[str]:
        return {row[0] for world in worlds for row in self._database.run(_HELD, world=world)}

    def _contents(self, names: Iterable[str], deflated: dict[str, bytes] | None = None) -> dict[str, bytes]:
        """The blobs that are stored. Those that are stored packed are also noted in `deflated`."""
        found = {}
        for name in names:
            for content, is_packed in self._database.run(_CONTENT, digest=name):
                found[name] = isal_zlib.decompress(content) if is_packed else bytes(content)
                if is_packed and deflated is not None:
                    deflated[name] = bytes(content[_WITHIN_ZLIB])
        return found


def _documents_of(journal: Iterable[Entry]) -> Iterator[str]:
    for entry in journal:
        for parts in entry.effects.documents.values() if entry.effects else ():
            yield from parts.values()
