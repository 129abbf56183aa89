"""PostgreSQL, shared by any number of servers. Under gevent, import this only after patching."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg
from sqlalchemy import URL, Insert, NullPool, Table, create_engine, text
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import DBAPIError

from mocksites.store.connections import Connection, Connections
from mocksites.store.database import Database
from mocksites.store.migrations import upgrade
from mocksites.world.errors import Outage

_CHANNEL = "mocksites_worlds"
# Numbers for advisory locks; any would do.
_MIGRATION_LOCK, _BLOB_LOCK = 0x6D6F636B01, 0x6D6F636B02
# Each statement has only so long, however large the import that it is part of.
_ROWS_AT_ONCE = 1_000


class PostgreSQL(Database):
    def __init__(self, url: URL, patience: float) -> None:
        super().__init__()
        url = url.set(drivername="postgresql+psycopg")
        self._engine = create_engine(url, creator=lambda: self._connections.connect(), poolclass=NullPool)
        self.dialect = self._engine.dialect
        self._connections: Connections = Connections(self.dialect.create_connect_args(url)[1], patience)
        self._transactions: dict[int, Connection] = {}
        self._listening = False

    def migrate(self) -> None:
        try:
            with self._engine.connect().execution_options(isolation_level="READ COMMITTED") as connection:
                # A migration takes as long as it must.
                connection.execute(text("SET idle_in_transaction_session_timeout = 0"))
                connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
                upgrade(connection)
                connection.commit()
        except DBAPIError as error:
            raise Outage(f"The database cannot be used: {error.orig}") from error
        except Outage as outage:
            # Only the operator reads this, so it may name hosts and users, as an answer to a request may not.
            raise Outage(f"{outage} {outage.__cause__ or ''}".strip()) from outage

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if (caller := threading.get_ident()) in self._transactions:
            yield
            return
        with self._connections.borrow() as connection:
            self._transactions[caller] = connection
            try:
                with self._connections.awaiting(connection):
                    connection.execute("BEGIN")
                yield
                with self._connections.awaiting(connection):
                    connection.commit()
            except Exception:
                with suppress(Outage), self._connections.awaiting(connection):
                    connection.rollback()
                raise
            finally:
                del self._transactions[caller]

    def _execute(self, sql: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        if connection := self._transactions.get(threading.get_ident()):
            return self._run(connection, sql, rows)
        # Outside a transaction there are only reads, so one that met a dead connection can be tried again.
        with suppress(Outage), self._connections.borrow() as connection:
            return self._run(connection, sql, rows)
        with self._connections.borrow() as connection:
            return self._run(connection, sql, rows)

    def _run(self, connection: Connection, sql: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        if len(rows) == 1:
            with self._connections.awaiting(connection), connection.cursor(binary=True) as cursor:
                return cursor.fetchall() if cursor.execute(sql, rows[0]).description else []
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            with self._connections.awaiting(connection), connection.cursor(binary=True) as cursor:
                cursor.executemany(sql, rows[first : first + _ROWS_AT_ONCE])
        return []

    def _insert_or_ignore(self, table: Table) -> Insert:
        return postgresql.insert(table).on_conflict_do_nothing()

    def lock_blobs(self, *, sweeping: bool) -> None:
        self._execute(f"SELECT pg_advisory_xact_lock{'' if sweeping else '_shared'}({_BLOB_LOCK})", [{}])

    def lock_name(self, name: str) -> None:
        self._execute("SELECT pg_advisory_xact_lock(1, hashtext(%(name)s))", [{"name": name}])

    def give_back_space(self) -> None:
        """Autovacuum does."""

    def announce(self, world: int) -> None:
        self._wake(world)
        # The write is stored by now. If this is lost, waiters find it at their next poll.
        with suppress(Outage):
            self._execute(f"SELECT pg_notify('{_CHANNEL}', %(world)s)", [{"world": str(world)}])

    def _listen(self) -> None:
        if not self._listening:
            self._listening = True
            threading.Thread(target=self._answer, daemon=True).start()

    def _answer(self) -> None:
        while not self._connections.closed.is_set():
            try:
                with closing(self._connections.connect()) as connection:
                    self._run(connection, f"LISTEN {_CHANNEL}", [{}])
                    self.wake_all()
                    while not self._connections.closed.is_set():
                        for notice in connection.notifies(timeout=5):
                            self._wake(int(notice.payload))
                        # A quiet channel and a dead connection sound the same.
                        self._run(connection, "SELECT 1", [{}])
            except (Outage, psycopg.Error):
                time.sleep(0.5)

    def close(self) -> None:
        self._connections.close()
