"""The `file` leaf: finding the agent's deliverable, and checking what it holds."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from configparser import ConfigParser
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from msgspec import UNSET

from mocksites.grading.evidence import Claim, Evidence, Finding, mismatch
from mocksites.grading.expectations import FileCheck
from mocksites.grading.records import Candidate, candidates
from mocksites.grading.sheets import mismatch_in_cells, mismatch_in_rows, sheets_of
from mocksites.grading.sources import read_ini, read_lines, read_prose, read_tables, read_yaml
from mocksites.world.changes import NetChange
from mocksites.world.episode import Episode
from mocksites.world.file_contents import Unreadable, is_workbook, read_json, read_text
from mocksites.world.library import Library
from mocksites.world.matchers import matches
from mocksites.world.values import Record

# The matchers that take a value, and not a further pattern.
_TAKE_VALUES = ("equals", "approx", "tolerance", "gte", "lte", "says", "states")


class File(NamedTuple):
    name: str
    content: bytes


def check_file(leaf: FileCheck, evidence: Evidence) -> Finding:
    files, claims, absence = _search(leaf, evidence)
    named = [file for file in files if _is_named(leaf, file.name)]
    if not named:
        if files:
            absence = f"no file has the expected name, among {', '.join(file.name for file in files[:10])}"
        return Finding(f"No deliverable was left: {absence}.", [])
    found = [{"name": file.name, "size": len(file.content)} for file in named]
    # Every candidate must be right, or several files would be a list of guesses.
    for file in dict.fromkeys(named):
        if reason := mismatch_in_file(leaf, evidence.shown(file), evidence.episode.now.year):
            # A file can spell half a surrogate pair, which no JSON encoder would then let into the verdict.
            reason = reason.encode(errors="replace").decode()
            return Finding(f"{file.name}: {reason}", found, claims=claims)
    return Finding(None, found, found[0], claims)


def deliverables(leaf: FileCheck, evidence: Evidence) -> list[File]:
    return [file for file in _search(leaf, evidence)[0] if _is_named(leaf, file.name)]


def _search(leaf: FileCheck, evidence: Evidence) -> tuple[list[File], list[Claim], str]:
    """The files in the leaf's place, what they claim, and words for there being none."""
    if leaf.field:
        return _texts(leaf, evidence)
    return (_attachments if leaf.table else _kept_by_site if leaf.where else _uploads)(leaf, evidence)


def mismatch_in_file(leaf: FileCheck, file: File, year: int) -> str | None:
    try:
        return next(filter(None, _mismatches(leaf, file, year)), None)
    except Unreadable as error:
        return str(error)
    except RecursionError:
        return "It is nested too deeply."


def _is_named(leaf: FileCheck, name: str) -> bool:
    return leaf.name is None or matches(leaf.name, name)


def _mismatches(leaf: FileCheck, file: File, year: int) -> Iterator[str | None]:
    content, tolerance = file.content, Decimal(repr(leaf.tolerance))
    if leaf.text is not None:
        text = read_text(content)
        if isinstance(leaf.text, str):
            yield mismatch("Its text", leaf.text.strip(), text.strip())
        else:
            yield mismatch("Its text", leaf.text, text)
    if leaf.json is not UNSET:
        yield mismatch("Its JSON", _tolerant(leaf.json, leaf.tolerance), read_json(content))
    if leaf.lines is not None:
        yield mismatch("Its lines", leaf.lines, read_lines(file.name, content))
    if leaf.yaml is not UNSET:
        yield mismatch("Its YAML", _tolerant(leaf.yaml, leaf.tolerance), read_yaml(content))
    if leaf.ini is not None:
        yield mismatch("Its settings", _as_settings(leaf.ini), read_ini(content))
    if leaf.cells:
        yield mismatch_in_cells(content, leaf.cells, sheet=leaf.sheet, tolerance=tolerance, year=year)
    if leaf.rows:
        yield mismatch_in_rows(
            read_tables(content) if leaf.field else sheets_of(content, leaf.sheet),
            leaf.rows,
            key=leaf.key,
            ordered=leaf.ordered,
            other_rows=leaf.other_rows,
            tolerance=tolerance,
            year=year,
            prose=read_prose(content) if leaf.field else (),
        )
    if leaf.cells or leaf.rows:
        yield _misnamed(file)


def _misnamed(file: File) -> str | None:
    """A spreadsheet program goes by the name, so its reader could not open such a file."""
    if file.name.lower().endswith(".csv" if is_workbook(file.content) else ".xlsx"):
        return f"It is {'a' if is_workbook(file.content) else 'not a'} workbook, though its name says otherwise."
    return None


def _tolerant(pattern: Any, tolerance: float) -> Any:
    """`pattern` with its bare fractions made approximate."""
    if isinstance(pattern, float):
        return {"approx": pattern, "tolerance": tolerance}
    if isinstance(pattern, list):
        return [_tolerant(item, tolerance) for item in pattern]
    if isinstance(pattern, dict):
        return {key: item if key in _TAKE_VALUES else _tolerant(item, tolerance) for key, item in pattern.items()}
    return pattern


def _as_settings(pattern: Any) -> Any:
    """`pattern` for an INI file, whose values are all text: 30 fits "30", and true fits "yes" and "on"."""
    if isinstance(pattern, bool):
        words = [word for word, meaning in ConfigParser.BOOLEAN_STATES.items() if meaning is pattern]
        return {"matches": f"(?i)^({'|'.join(words)})$"}
    if isinstance(pattern, int | float):
        return {"approx": pattern, "tolerance": 0}
    if isinstance(pattern, list):
        return list(map(_as_settings, pattern))
    if isinstance(pattern, dict):
        return {key: item if key in _TAKE_VALUES else _as_settings(item) for key, item in pattern.items()}
    return pattern


def _uploads(leaf: FileCheck, evidence: Evidence) -> tuple[list[File], list[Claim], str]:
    episode = evidence.episode
    records = [
        record
        for record in sorted(episode.head.files.values(), key=lambda record: record["order"])
        if record["actor"] == "agent" and leaf.site in (None, record["site"])
    ]
    chosen = [record for record in records if _is_named(leaf, record["name"])][-1:] or records[-10:]
    files = [File(record["name"], episode.library.blob(record["digest"])) for record in chosen]
    return files, [], "the agent uploaded no file"


def _holders(leaf: FileCheck, changes: list[NetChange], evidence: Evidence) -> list[Candidate]:
    return [one for one in candidates(changes, leaf.where, evidence.series) if one.fits(leaf.where)]


def _attachments(leaf: FileCheck, evidence: Evidence) -> tuple[list[File], list[Claim], str]:
    assert leaf.site and leaf.table
    changes = [change for change in evidence.changes_in(leaf.site, leaf.table) if change.after]
    holders = _holders(leaf, changes, evidence)
    files: list[File] = []
    claims: list[Claim] = []
    for holder in holders:
        # Of a record and its corrections, the last that has such a file counts.
        for change in reversed(holder.members):
            added = _added_files(change, evidence.episode)
            if fields := {field for field, file in added if _is_named(leaf, file.name)}:
                break
        files += [file for _, file in added]
        if fields and not claims:
            claims = [Claim(one, frozenset(fields) if one.op == "updated" else None) for one in holder.excused]
    absence = "nothing is attached" if holders else f"the agent made no such record in {leaf.table}"
    return files, claims, absence


def _texts(leaf: FileCheck, evidence: Evidence) -> tuple[list[File], list[Claim], str]:
    assert leaf.site and leaf.table
    field, changes = leaf.field or "", evidence.changes_in(leaf.site, leaf.table)
    written = [one for one in changes if one.after and (one.op == "created" or field in one.fields)]
    files: list[File] = []
    claims: list[Claim] = []
    for holder in _holders(leaf, written, evidence):
        texts = [str((change.after or {}).get(field) or "") for change in reversed(holder.members)]
        # A further comment that has no table leaves the one before it standing.
        text = next((one for one in texts if "|" in one), texts[0]) if leaf.rows else texts[0]
        files.append(File(f"{field}.md", text.encode(errors="replace")))
        claims = claims or [Claim(one, frozenset([field]) if one.op == "updated" else None) for one in holder.excused]
    return files, claims, f"the agent wrote no such {field} in {leaf.table}"


def _added_files(change: NetChange, episode: Episode) -> list[tuple[str, File]]:
    """The files that a change put into its record, each with its field."""
    earlier, record = set(_files_in(change.before, episode)), change.after or {}
    fields = record if change.op == "created" else change.fields
    return [(field, file) for field in fields for file in _files_in(record.get(field), episode) if file not in earlier]


def _files_in(value: Any, episode: Episode) -> Iterator[File]:
    if isinstance(value, list):
        for item in value:
            yield from _files_in(item, episode)
    elif isinstance(value, dict):
        address = value.get("url") or value.get("filename")
        if isinstance(address, str) and (file := file_at(address, episode.head.files, episode.library)):
            yield File(str(value.get("name") or file.name), file.content)
        else:
            yield from _files_in(list(value.values()), episode)
    elif isinstance(value, str) and (file := file_at(value, episode.head.files, episode.library)):
        yield file


def file_at(address: str, files: Record, library: Library) -> File | None:
    """The file that a `data:` URL holds, or the one among the world's `files` that an address or a filename names."""
    if address.startswith("data:") and "," in address:
        header, _, body = address.partition(",")
        with suppress(ValueError):
            content = unquote_to_bytes(body)
            return File("file", base64.b64decode(content) if header.endswith(";base64") else content)
    filename = address.removeprefix("/api/files/")
    record = files.get(filename) or files.get(unquote(filename))
    return File(record["name"], library.blob(record["digest"])) if record else None


def _kept_by_site(leaf: FileCheck, evidence: Evidence) -> tuple[list[File], list[Claim], str]:
    assert leaf.site
    site = evidence.episode.library.site(leaf.site)
    assert site.read_file
    found = site.read_file(evidence.episode.reader(site.name), leaf.where)
    claims = [
        Claim(change)
        for change in evidence.changes
        if change.site == site.name and change.table not in site.tables and matches(leaf.where, change.after)
    ]
    return [File(*found)] if found else [], claims, "there is no such file"
