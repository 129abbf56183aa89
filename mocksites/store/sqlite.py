"""SQLite, shared by the workers of one machine.

SQLite's own busy wait would freeze every connection of a gevent worker. So it is turned off: writers take turns by a
file lock, and whoever must wait does so in `time.sleep`, which yields.
"""

from __future__ import annotations

import fcntl
import hashlib
import os
import secrets
import socket
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Insert, NullPool, Table, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from mocksites.store.database import Database
from mocksites.store.migrations import upgrade
from mocksites.world.errors import Outage

# The first with RETURNING.
_OLDEST_VERSION = (3, 35)
_PATIENCE = 20.0
_HELD = nullcontext()
# A checkpoint waits for the disk twice, so the log may grow to 16 MB between two.
_SETTINGS = ("synchronous=NORMAL", "foreign_keys=ON", "wal_autocheckpoint=4000", "journal_size_limit=16777216")


class SQLite(Database):
    def __init__(self, path: str) -> None:
        super().__init__()
        if sqlite3.sqlite_version_info < _OLDEST_VERSION:
            found, oldest = (".".join(map(str, one)) for one in (sqlite3.sqlite_version_info, _OLDEST_VERSION))
            raise Outage(
                f"This Python has SQLite {found}, and mocksites needs {oldest} or later. "
                "Use a Python with a newer one, or give --database a PostgreSQL address."
            )
        self.dialect = sqlite.dialect(paramstyle="named")
        self._path = Path(path).expanduser().resolve()
        self._in_use = threading.RLock()
        self._writing = threading.Lock()
        self._writer: int | None = None
        self._connection: sqlite3.Connection | None = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._lock_file = os.open(f"{self._path}-lock", os.O_CREAT | os.O_RDWR, 0o600)
        except OSError as error:
            raise Outage(f"The database at {self._path} cannot be opened: {error.strerror}.") from error
        self._doorbells = _Doorbells(self._path)

    def migrate(self) -> None:
        engine = create_engine(URL.create("sqlite", database=str(self._path)), poolclass=NullPool)
        try:
            with self._turn_to_write(), engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA auto_vacuum=INCREMENTAL")
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                # Python's driver would commit each CREATE by itself, and a killed start would leave half a schema.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                upgrade(connection)
                connection.commit()
        except DBAPIError as error:
            raise Outage(f"The database at {self._path} cannot be used: {error.orig}.") from error

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        with self._writing:
            deadline = time.monotonic() + _PATIENCE
            while True:
                try:
                    fcntl.flock(self._lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    if time.monotonic() > deadline:
                        raise Outage(f"Another process has kept {self._path} locked for too long.") from None
                    time.sleep(0.0002)
            try:
                yield
            finally:
                fcntl.flock(self._lock_file, fcntl.LOCK_UN)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._writer == threading.get_ident():
            yield
            return
        with self._turn_to_write(), self._in_use:
            self._writer = threading.get_ident()
            try:
                self._execute("BEGIN IMMEDIATE", [{}])
                yield
                self._execute("COMMIT", [{}])
            finally:
                self._writer = None
                if self._connection and self._connection.in_transaction:
                    self._connection.rollback()

    def _execute(self, sql: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        # The writer holds the connection already, and under gevent taking the lock again costs as much as a statement.
        holding, deadline = _HELD if self._writer == threading.get_ident() else self._in_use, None
        while True:
            try:
                with holding:
                    connection = self._connection or self._connect()
                    cursor = connection.execute(sql, rows[0]) if len(rows) == 1 else connection.executemany(sql, rows)
                    return cursor.fetchall()
            except sqlite3.OperationalError as error:
                deadline = deadline or time.monotonic() + _PATIENCE
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise Outage(f"The database cannot be used: {error}.") from error
                time.sleep(0.001)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")
        self._connection = connection
        return connection

    def _insert_or_ignore(self, table: Table) -> Insert:
        return sqlite.insert(table).on_conflict_do_nothing()

    def lock_blobs(self, *, sweeping: bool) -> None:
        """There is one writer at a time anyway."""

    def lock_name(self, name: str) -> None:
        """There is one writer at a time anyway."""

    def give_back_space(self) -> None:
        with self._turn_to_write(), self._in_use:
            try:
                # Run as a statement, the vacuum would stop after its first page.
                (self._connection or self._connect()).executescript("PRAGMA incremental_vacuum")
            except sqlite3.OperationalError as error:
                raise Outage(f"The database cannot be used: {error}.") from error
            self._execute("PRAGMA wal_checkpoint(TRUNCATE)", [{}])

    def announce(self, world: int) -> None:
        self._wake(world)
        self._doorbells.ring(world)

    def _listen(self) -> None:
        if listener := self._doorbells.install():
            threading.Thread(target=self._answer, args=(listener,), daemon=True).start()

    def _answer(self, listener: socket.socket) -> None:
        with suppress(OSError, ValueError):
            while True:
                self._wake(int(listener.recv(32)))

    def close(self) -> None:
        self._doorbells.close()
        if self._connection:
            self._connection.close()
            self._connection = None
        os.close(self._lock_file)


class _Doorbells:
    """A folder of datagram sockets, one for each process that has someone waiting."""

    def __init__(self, database: Path) -> None:
        # Not beside the database: a socket's path has room for only about a hundred bytes.
        name = hashlib.sha256(os.fsencode(database)).hexdigest()[:12]
        self._folder = os.path.join(tempfile.gettempdir(), f"mocksites-{os.getuid()}-{name}")
        self._own = os.path.join(self._folder, secrets.token_hex(4))
        self._listener: socket.socket | None = None
        self._sender = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._sender.setblocking(False)

    def install(self) -> socket.socket | None:
        if self._listener:
            return None
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        try:
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            self._listener.bind(self._own)
        except OSError:
            return None
        return self._listener

    def ring(self, world: int) -> None:
        try:
            # There is no folder until somebody waits, and asking is quicker than failing.
            names = os.listdir(self._folder) if os.access(self._folder, os.F_OK) else ()
        except OSError:
            return
        for name in names:
            if (path := os.path.join(self._folder, name)) != self._own:
                self._send(b"%d" % world, path)

    def _send(self, message: bytes, path: str) -> None:
        # Linux queues only a few datagrams for a busy listener, so a full queue gets a moment to drain.
        for _ in range(20):
            try:
                self._sender.sendto(message, path)
            except BlockingIOError:
                time.sleep(0.001)
                continue
            except OSError as error:
                if isinstance(error, ConnectionRefusedError):
                    with suppress(OSError):
                        os.unlink(path)
            return

    def close(self) -> None:
        if self._listener:
            with suppress(OSError):
                self._sender.sendto(b"", self._own)
                os.unlink(self._own)
                os.rmdir(self._folder)
            self._listener.close()
        self._sender.close()
