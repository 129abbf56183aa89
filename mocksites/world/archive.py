"""The export format: one zip file that holds a world's whole journal and everything that it names.

    manifest.json   {"format": "mocksites-world", "version": 2, "labels": {...}, "recipes": {name: [digest, ...]},
                     "unopened": [name, ...]}
    journal.jsonl   one entry a line, from seq 1
    blobs/<hex>     contents by SHA-256

A recipe's digests are those of its data, its hidden state, and then its other blobs. An `unopened` recipe is only
named, and whoever wants its documents runs it: a released seed keeps its bytes. Version 1 has no `unopened`.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import msgspec
from isal import isal_zlib
from msgspec.structs import replace

from mocksites.world.documents import Document
from mocksites.world.episode import Episode
from mocksites.world.errors import Invalid, Missing, WorldError
from mocksites.world.journal import Entry, decode_entry
from mocksites.world.library import Library
from mocksites.world.limits import Limits
from mocksites.world.recipes import run_recipe, unopened_recipes
from mocksites.world.sites import SiteRules
from mocksites.world.snapshot import Snapshot
from mocksites.world.tables import Part
from mocksites.world.values import convert, decode, digest, encode

FORMAT = "mocksites-world"
VERSION = 2
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError, ValueError, OSError)


class _Manifest(msgspec.Struct):
    format: str
    version: int
    labels: dict[str, str] = {}
    recipes: dict[str, Annotated[list[str], msgspec.Meta(min_length=2)]] = {}
    unopened: list[str] = []


class _Member(NamedTuple):
    name: str
    content: bytes
    deflated: bytes | None = None


@dataclass(frozen=True)
class Archive:
    """`deflated` has raw deflate streams of those `blobs` for which one is at hand."""

    entries: list[Entry]
    blobs: Mapping[str, bytes]
    recipes: dict[str, list[str]]
    labels: dict[str, str]
    unopened: Sequence[str] = ()
    deflated: Mapping[str, bytes] = field(default_factory=dict)

    def pack(self) -> bytes:
        """The file. The same stored world always gives the same bytes."""
        manifest = _Manifest(FORMAT, VERSION, self.labels, dict(sorted(self.recipes.items())), list(self.unopened))
        members = [
            _Member("manifest.json", encode(manifest)),
            _Member("journal.jsonl", b"".join(encode(entry) + b"\n" for entry in self.entries)),
        ]
        for name in sorted(self.blobs):
            members.append(_Member(f"blobs/{name.removeprefix('sha256:')}", self.blobs[name], self.deflated.get(name)))
        return _zipped(members)

    @classmethod
    def unpack(cls, content: bytes, limits: Limits) -> Archive:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as file:
                unpacked = sum(member.file_size for member in file.infolist())
                limits.enforce("import_bytes", unpacked, "The export unpacks to too many bytes")
                manifest = _read_manifest(_read(file, "manifest.json"), limits)
                lines = _read(file, "journal.jsonl").splitlines()
                names = [name for name in file.namelist() if name.startswith("blobs/") and name != "blobs/"]
                blobs = {f"sha256:{name.removeprefix('blobs/')}": _read(file, name) for name in names}
        except _DAMAGE as error:
            raise Invalid(f"This is not an exported world, or it is damaged: {error}") from None
        limits.enforce("journal_entries", len(lines) - limits.events, "The export's journal has too many entries")
        for name, blob in blobs.items():
            if digest(blob) != name:
                raise Invalid("The content does not match its digest.", f"blobs/{name.removeprefix('sha256:')}")
        for name, digests in manifest.recipes.items():
            if missing := [one for one in digests if one not in blobs]:
                raise Invalid(f"The export lacks {missing[0]}, which is part of {name}.", "manifest.json")
        journal = _read_journal(lines)
        if stray := sorted({*manifest.unopened} - (unopened_recipes(journal) - manifest.recipes.keys())):
            raise Invalid(f"{stray[0]!r} is listed as unopened, and is no seed of an unopened site.", "manifest.json")
        return cls(journal, blobs, manifest.recipes, manifest.labels, manifest.unopened)

    def without_recipes(self) -> Archive:
        """The same world with the documents that it holds named by digest, so that none stands in for a seed's."""
        digests = {f"{name}#data": made[0] for name, made in self.recipes.items()}
        digests |= {f"{name}#hidden": made[1] for name, made in self.recipes.items()}
        entries = []
        for entry in self.entries:
            if entry.effects and entry.effects.documents:
                documents = {
                    site: {part: digests.get(name, name) for part, name in names.items()}
                    for site, names in entry.effects.documents.items()
                }
                entry = replace(entry, effects=replace(entry.effects, documents=documents))
            entries.append(entry)
        return Archive(entries, self.blobs, {}, self.labels, self.unopened)

    def episode(self, sites: Mapping[str, SiteRules], limits: Limits) -> Episode:
        """The world, after making sure that its whole journal replays."""
        library = _ArchiveLibrary(self, sites, limits)
        parents = {entry.parent for entry in self.entries if entry.parent != entry.seq - 1}
        kept: dict[int | None, Snapshot] = {None: Snapshot()}
        snapshot = kept[None]
        for entry in self.entries:
            try:
                snapshot = (snapshot if entry.parent == entry.seq - 1 else kept[entry.parent]).after(entry, library)
                library.check(entry, snapshot)
            except (WorldError, LookupError, TypeError, AssertionError, AttributeError) as error:
                cause = error.message if isinstance(error, WorldError) else repr(error)
                raise Invalid(f"The entry cannot be replayed. {cause}", f"journal.jsonl:{entry.seq}") from None
            if entry.seq in parents:
                kept[entry.seq] = snapshot
        return Episode(library, self.entries)


def _zipped(members: Sequence[_Member]) -> bytes:
    """An ordinary zip file. `ZipFile` writes only its directory, since it cannot take what is deflated already."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, content, given in members:
            # What ISA-L writes at levels 1 and 2 depends, once in a thousand times, on where its stack happens to lie.
            member, deflated = zipfile.ZipInfo(name), given or isal_zlib.compress(content, 3, wbits=-15)
            member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o600 << 16
            member.file_size, member.compress_size = len(content), len(deflated)
            member.header_offset, member.CRC = buffer.tell(), isal_zlib.crc32(content)
            buffer.writelines([member.FileHeader(), deflated])
            file.filelist.append(member)
        file.start_dir = buffer.tell()
    return buffer.getvalue()


def _read(file: zipfile.ZipFile, name: str) -> bytes:
    # Asking for the declared size keeps a member that lies about it from being unpacked whole.
    with file.open(name) as member:
        return member.read(file.getinfo(name).file_size)


def _read_manifest(raw: bytes, limits: Limits) -> _Manifest:
    value = decode(raw, limits, "manifest.json")
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise Invalid("This is not an exported world.", "manifest.json")
    if (version := value.get("version")) not in range(1, VERSION + 1):
        message = f"The export has format version {version!r}, and this mocksites reads up to {VERSION}. Upgrade."
        raise Invalid(message, "manifest.json")
    return convert(value, _Manifest, "manifest.json")


def _read_journal(lines: list[bytes]) -> list[Entry]:
    entries = []
    for number, line in enumerate(lines, start=1):
        try:
            entry = decode_entry(line)
        except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
            raise Invalid(f"Not a journal entry: {error}", f"journal.jsonl:{number}") from None
        follows = entry.parent is None if number == 1 else 0 < (entry.parent or 0) < number
        if entry.seq != number or not follows or entry.time.tzinfo is None:
            raise Invalid("The entry is out of order.", f"journal.jsonl:{number}")
        entries.append(entry)
    if not entries:
        raise Invalid("The journal is empty.", "journal.jsonl")
    return entries


class _ArchiveLibrary(Library):
    def __init__(self, archive: Archive, sites: Mapping[str, SiteRules], limits: Limits) -> None:
        self.sites = sites
        self.limits = limits
        self._archive = archive
        self._blobs = dict(archive.blobs)
        self._documents: dict[str, Document] = {}

    def document(self, name: str) -> Document:
        if name not in self._documents:
            recipe, _, part = name.partition("#")
            if recipe in self._archive.unopened:
                self._run(recipe)
                return self._documents[name]
            found = self._archive.recipes[recipe][part == "hidden"] if part else name
            self._documents[name] = Document(self.blob(found))
        return self._documents[name]

    def _run(self, recipe: str) -> None:
        data, hidden, blobs = run_recipe(recipe, self.sites)
        self._documents |= {f"{recipe}#data": data, f"{recipe}#hidden": hidden}
        self._blobs |= {digest(blob): blob for blob in blobs}

    def blob(self, digest: str) -> bytes:
        if digest not in self._blobs:
            raise Missing(f"The export lacks {digest}.")
        return self._blobs[digest]

    def recipe(self, site: str, seed: str, variant: int) -> str:
        raise Missing("An export cannot be given another seed. Import it into a server first.")

    def check(self, entry: Entry, snapshot: Snapshot) -> None:
        """Make sure that what the entry names is there."""
        if not (0 < snapshot.baseline <= snapshot.facts["prepared"] <= entry.seq and snapshot.facts["salt"]):
            raise Invalid("It leaves the world without a baseline.")
        if entry.effects is None:
            return
        parts: tuple[Part, ...] = ("data", "hidden")
        for site in entry.effects.documents:
            for part in parts:
                name = snapshot.site(site).document(part)
                if name not in (f"{recipe}#{part}" for recipe in self._archive.unopened):
                    self.document(name)
        for record in filter(None, [*entry.effects.files.values(), *entry.effects.facts.get("folder", ())]):
            self.blob(record["digest"])
