"""Running statements, and waking whoever waits for a world to change."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import ClauseElement, Dialect, Insert, Table, make_url
from sqlalchemy.exc import ArgumentError

from mocksites.world.errors import Invalid
from mocksites.world.limits import Limits


class Database(ABC):
    """Statements are built with SQLAlchemy Core, compiled once, and run on the driver's own connection.

    That skips most of the cost of a small statement. Faults of the database come out as `Outage`.
    """

    dialect: Dialect

    def __init__(self) -> None:
        self._compiled: dict[ClauseElement, tuple[str, dict[str, Any]]] = {}
        self._inserts: dict[Table, Insert] = {}
        self._waiters: dict[int, set[threading.Event]] = {}

    @abstractmethod
    def migrate(self) -> None: ...

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]:
        """Everything inside is stored together or not at all. A transaction inside another joins it."""

    @abstractmethod
    def lock_blobs(self, *, sweeping: bool) -> None:
        """Keep a sweep and a transaction that holds blobs apart."""

    @abstractmethod
    def lock_name(self, name: str) -> None:
        """Keep other transactions that lock the same name waiting until this one ends."""

    @abstractmethod
    def announce(self, world: int) -> None:
        """Wake every process's waiters for `world`. Call it after the transaction."""

    @abstractmethod
    def give_back_space(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _execute(self, sql: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]: ...

    @abstractmethod
    def _insert_or_ignore(self, table: Table) -> Insert: ...

    @abstractmethod
    def _listen(self) -> None:
        """Start passing other processes' announcements to `_wake`, unless that has begun."""

    def run(self, statement: ClauseElement, /, **parameters: Any) -> list[Any]:
        """Run a statement that is kept for good, such as a module's constant, and return its rows."""
        sql, constants = self._prepared(statement)
        return self._execute(sql, [constants | parameters])

    def run_once(self, statement: ClauseElement) -> list[Any]:
        """Run a statement that was built for this one use."""
        sql, constants = self._compile(statement)
        return self._execute(sql, [constants])

    def add(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        """Insert whole rows, leaving alone those whose key is there already."""
        if rows:
            if table not in self._inserts:
                self._inserts[table] = self._insert_or_ignore(table)
            self._execute(self._prepared(self._inserts[table])[0], rows)

    def _prepared(self, statement: ClauseElement) -> tuple[str, dict[str, Any]]:
        if statement not in self._compiled:
            self._compiled[statement] = self._compile(statement)
        return self._compiled[statement]

    def _compile(self, statement: ClauseElement) -> tuple[str, dict[str, Any]]:
        compiled = statement.compile(dialect=self.dialect)
        return str(compiled), dict(compiled.params or {})

    @contextmanager
    def waking(self, world: int, event: threading.Event) -> Iterator[None]:
        """Set `event` whenever `world` changes. A wake-up can be lost, so wait with a timeout."""
        self._listen()
        self._waiters.setdefault(world, set()).add(event)
        try:
            yield
        finally:
            self._waiters[world].discard(event)
            if not self._waiters[world]:
                del self._waiters[world]

    def wake_all(self) -> None:
        for world in list(self._waiters):
            self._wake(world)

    def _wake(self, world: int) -> None:
        for event in tuple(self._waiters.get(world, ())):
            event.set()


def open_database(url: str, limits: Limits | None = None) -> Database:
    place = "MOCKSITES_DATABASE_URL"
    expected = "Expected sqlite:///PATH or postgresql://USER@HOST/NAME."
    try:
        parsed = make_url(url.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        raise Invalid(expected, place) from None
    if parsed.get_backend_name() == "sqlite":
        if parsed.database in (None, "", ":memory:"):
            raise Invalid("Workers share SQLite through a file, so name one: sqlite:///PATH.", place)
        from mocksites.store.sqlite import SQLite

        return SQLite(str(parsed.database))
    if parsed.get_backend_name() != "postgresql":
        raise Invalid(expected, place)
    try:
        from mocksites.store.postgres import PostgreSQL
    except ImportError:
        raise Invalid("PostgreSQL needs psycopg: install mocksites with the extra `postgres`.", place) from None
    return PostgreSQL(parsed, (limits or Limits()).database_seconds)
