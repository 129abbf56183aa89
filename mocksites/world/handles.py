"""What a site's code is handed: a `Reader` for pages, a `Writer` for actions."""

from __future__ import annotations

import hashlib
import mimetypes
import random
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, overload

from mocksites.world.clock import format_time, parse_duration
from mocksites.world.errors import Refusal
from mocksites.world.facts import Counter
from mocksites.world.journal import Actor, Call, Change, Effects, Job, Key
from mocksites.world.library import Library, Staging
from mocksites.world.records import NO_WRITES, BaseRecords, Overlay
from mocksites.world.rows import Row, Rows, WritableRow, WritableRows
from mocksites.world.sites import SiteRules
from mocksites.world.snapshot import Snapshot
from mocksites.world.tables import R, Single, Table, TableSpec
from mocksites.world.values import Record, freeze

# Not the module's own functions: those also read the host's tables, which differ between machines.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".ics": "text/calendar",
    ".js": "text/javascript",
    ".md": "text/markdown",
    ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    ".webp": "image/webp",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def media_type(name: str) -> str:
    """A file's type, going by its extension."""
    return _TYPES.get("." + name.rpartition(".")[2].lower(), "application/octet-stream")


class Blobs:
    """Contents by digest. Only a digest kept in the state may be asked for, never one that a request gave."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def get(self, digest: str) -> bytes:
        return self._library.blob(digest)


class WritableBlobs(Blobs):
    _library: Staging

    def put(self, content: bytes) -> str:
        return self._library.add_blob(content)


class Files:
    """The world's files, as records `{id, name, filename, url, type, size, digest, site, actor, time, order}`."""

    def __init__(self, world: Reader, added: dict[str, dict[str, Any] | None]) -> None:
        self._world = world
        self._added = added

    def get(self, filename: str) -> Record | None:
        """The file of this `filename`, or at this `url`."""
        filename = filename.removeprefix("/api/files/")
        return self._added.get(filename) or self._world._snapshot.files.get(filename)

    def read(self, filename: str) -> bytes:
        if (record := self.get(filename)) is None:
            raise Refusal(f"There is no file {filename!r}.", status=404)
        return self._world.blobs.get(record["digest"])

    def __iter__(self) -> Iterator[Record]:
        records = [*self._world._snapshot.files.values(), *filter(None, self._added.values())]
        return iter(sorted(records, key=lambda record: record["order"]))


class WritableFiles(Files):
    _world: Writer

    def add(self, name: str, content: bytes, type: str | None = None) -> Record:
        world = self._world
        name = re.sub(r"[\x00-\x1f\x7f]", "", re.split(r"[/\\]", name)[-1]).strip()[-255:] or "file"
        file_id = world.new_id(world._site.file_id_length)
        filename = f"{file_id}__{name}"
        record: dict[str, Any] = freeze(
            {
                "id": file_id,
                "name": name,
                "filename": filename,
                "url": f"/api/files/{filename}",
                "type": type or media_type(name),
                "size": len(content),
                "digest": world.blobs.put(content),
                "site": world._site.name,
                "actor": world.actor,
                "time": format_time(world.now),
                "order": world._effects.facts["ids"],
            }
        )
        self._added[filename] = record
        return record


class Reader:
    """One site of one world at one moment: `world[TABLE]`, `now`, `files` and `blobs`.

    `user` is whom the caller named as acting, if anyone.
    `shared` is true of a standing world that many people use at once, each signed in by their own browser.
    `edition` is the same object for all pages until the site's tables change. In actions and checks it is None.
    """

    def __init__(
        self,
        library: Library,
        snapshot: Snapshot,
        site: SiteRules,
        now: datetime,
        *,
        sees_hidden: bool = False,
        user: Key | None = None,
    ) -> None:
        self._library = library
        self._snapshot = snapshot
        self._site = site
        self._state = snapshot.site(site.name)
        self._sees_hidden = sees_hidden
        self._rows: dict[TableSpec, Any] = {}
        self.now = now
        self.user = user
        self.edition: object | None = None if sees_hidden else self._state
        self.shared = bool(snapshot.facts.get("shared"))

    @property
    def blobs(self) -> Blobs:
        return Blobs(self._library)

    @property
    def files(self) -> Files:
        return Files(self, {})

    @overload
    def __getitem__(self, table: Table[R]) -> Rows[R]: ...
    @overload
    def __getitem__(self, table: Single[R]) -> Row[R]: ...
    def __getitem__(self, table: TableSpec) -> Rows | Row:
        if table not in self._rows:
            rows = Rows(table, *self._layers(table))
            self._rows[table] = Row(rows, table.name) if table.shape == "single" else rows
        found: Rows | Row = self._rows[table]
        return found

    def _layers(self, table: TableSpec) -> tuple[BaseRecords, Overlay]:
        if self._site.tables.get(table.name) is not table:
            raise LookupError(f"{table!r} is not one of the tables of {self._site.name}.")
        if table.hidden and not self._sees_hidden:
            raise PermissionError(f"{table!r} is hidden: only actions can read it.")
        base = self._library.document(self._state.document(table.part)).records(table)
        return base, self._state.overlays.get(table.name, NO_WRITES)


class Writer(Reader):
    """A site as an action sees it, hidden tables included.

    `actor` is `agent`, `event` or `evaluator`.
    """

    def __init__(
        self, library: Staging, snapshot: Snapshot, site: SiteRules, now: datetime, actor: Actor, user: Key | None
    ) -> None:
        super().__init__(library, snapshot, site, now, sees_hidden=True, user=user)
        self.actor = actor
        self._staging = library
        self._changes: list[Change] = []
        self._effects = Effects()

    @property
    def blobs(self) -> WritableBlobs:
        return WritableBlobs(self._staging)

    @property
    def files(self) -> WritableFiles:
        return WritableFiles(self, self._effects.files)

    @overload
    def __getitem__(self, table: Table[R]) -> WritableRows[R]: ...
    @overload
    def __getitem__(self, table: Single[R]) -> WritableRow[R]: ...
    def __getitem__(self, table: TableSpec) -> WritableRows | WritableRow:
        if table not in self._rows:
            rows = WritableRows(table, *self._layers(table), self._site.name, self._changes)
            self._rows[table] = WritableRow(rows, table.name) if table.shape == "single" else rows
        found: WritableRows | WritableRow = self._rows[table]
        return found

    def new_id(self, length: int = 8) -> str:
        """Lower-case hex digits. With eight or more, the world never gives the same ones twice."""
        count = count_up(self._snapshot, self._effects, "ids")
        salt = self._snapshot.facts["salt"].encode()
        # A Feistel network shuffles the counter without ever making two values alike.
        left, right = divmod(count, 1 << 16)
        for step in range(4):
            mixed = hashlib.blake2b(b"%s %d %d" % (salt, step, right), digest_size=2).digest()
            left, right = right, left ^ int.from_bytes(mixed)
        return (f"{left:04x}{right:04x}" + hashlib.shake_128(b"%s %d" % (salt, count)).hexdigest(length))[:length]

    def random(self) -> random.Random:
        """A new source of chance, which gives the same values whenever the same history leads here."""
        return random.Random(self.new_id(32))

    def note(self, text: str) -> None:
        """Say what was done, for the `note` of `/api/state`."""
        self._effects.note = text

    def schedule(self, action: str, args: Record | None = None, *, after: float | str, user: Key | None = None) -> None:
        """Have an action of any site run, with actor `event`, when the world's clock has moved on by `after`."""
        due = self.now + timedelta(seconds=parse_duration(after))
        call = Call(action, freeze(args or {}), user)
        self._effects.enqueue.append(Job(due, count_up(self._snapshot, self._effects, "jobs"), call=call))

    def notify(self, action: str, args: Record | None = None) -> None:
        """Have another site's action run right after this one. Nothing happens if that site is not installed."""
        if action.partition(".")[0] in self._snapshot.sites:
            self.schedule(action, args, after=0)

    def ask(self, action: str, args: Record | None = None) -> Any:
        """What another site's read-only action answers now, or None if the world has no such site or action."""
        name, _, own_name = action.partition(".")
        site = self._library.sites.get(name) if name in self._snapshot.sites else None
        if site is None or (question := site.actions.get(own_name)) is None:
            return None
        if not question.read_only:
            raise ValueError(f"{action} may write, so it cannot be asked. Use notify.")
        other = Writer(self._staging, self._snapshot, site, self.now, "event", None)
        return question(other, **question.bind(args or {}))


def count_up(snapshot: Snapshot, effects: Effects, counter: Counter) -> int:
    value = effects.facts.get(counter, snapshot.facts.get(counter, 0)) + 1
    effects.facts[counter] = value
    return value
