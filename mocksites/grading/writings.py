"""The texts that an action put into the world, for a `history` that looks for one wherever it went."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from mocksites.grading.files import file_at
from mocksites.world.episode import Episode
from mocksites.world.file_contents import Unreadable, read_text
from mocksites.world.journal import Entry
from mocksites.world.values import Record


def texts_written(entry: Entry, episode: Episode) -> Iterator[str]:
    """Each text in its arguments and in the fields that it set, and that of each file which these name or hold."""
    none: Record = {}
    # Not the files as they are now, since one may have been deleted after it was sent.
    files = episode.entries.tally("files ever held", none, _add_files)
    for text in dict.fromkeys(_strings([entry.args, *(change.after for change in entry.changes)])):
        if (file := file_at(text, files, episode.library)) is None:
            yield text
            continue
        with suppress(Unreadable):
            yield read_text(file.content)
    if entry.site and entry.name and (read_texts := episode.library.site(entry.site).read_texts):
        yield from read_texts(episode.reader(entry.site), entry.name, entry.args)


def _add_files(files: Record, entries: Sequence[Entry]) -> Record:
    effects = (entry.effects for entry in entries if entry.effects)
    return {**files, **{name: record for one in effects for name, record in one.files.items() if record}}


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from _strings(item)
