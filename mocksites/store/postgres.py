"""PostgreSQL, shared by any number of servers. Under gevent, import this only after patching."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from sqlalchemy import URL, Insert, Table, create_engine, text
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import DBAPIError, TimeoutError

from mocksites.store.database import Database
from mocksites.store.migrations import upgrade
from mocksites.world.errors import Outage

_CHANNEL = "mocksites_worlds"
# Numbers for advisory locks; any would do.
_MIGRATION_LOCK, _BLOB_LOCK = 0x6D6F636B01, 0x6D6F636B02
_PASSING = (psycopg.OperationalError, psycopg.InterfaceError, psycopg.errors.ReadOnlySqlTransaction)


class PostgreSQL(Database):
    def __init__(self, url: URL) -> None:
        super().__init__()
        url = url.set(drivername="postgresql+psycopg").update_query_dict({"connect_timeout": "5", **url.query})
        self._engine = create_engine(url, isolation_level="AUTOCOMMIT", pool_size=8, max_overflow=0, pool_timeout=20)
        self.dialect = self._engine.dialect
        self._transactions: dict[int, psycopg.Connection[Any]] = {}
        self._listening = self._closed = False

    def migrate(self) -> None:
        try:
            with self._engine.connect().execution_options(isolation_level="READ COMMITTED") as connection:
                connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
                upgrade(connection)
                connection.commit()
        except DBAPIError as error:
            raise Outage(f"The database cannot be used: {error.orig}") from error

    @contextmanager
    def _borrow(self) -> Iterator[psycopg.Connection[Any]]:
        try:
            pooled = self._engine.raw_connection()
        except (DBAPIError, TimeoutError, psycopg.Error) as error:
            raise Outage("The database cannot be reached.") from error
        connection: Any = pooled.driver_connection
        try:
            yield connection
        except _PASSING as error:
            raise Outage(f"The database cannot be used: {str(error).splitlines()[0]}") from error
        finally:
            if connection.broken:
                # The server went away, so the pool's other connections are dead too.
                pooled.invalidate()
                self._engine.dispose()
            pooled.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if (caller := threading.get_ident()) in self._transactions:
            yield
            return
        with self._borrow() as connection, connection.transaction():
            self._transactions[caller] = connection
            try:
                yield
            finally:
                del self._transactions[caller]

    def _execute(self, sql: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        if connection := self._transactions.get(threading.get_ident()):
            try:
                return _run(connection, sql, rows)
            except _PASSING as error:
                raise Outage(f"The database cannot be used: {str(error).splitlines()[0]}") from error
        # Outside a transaction there are only reads, so one that met a dead connection can be tried again.
        with suppress(Outage), self._borrow() as connection:
            return _run(connection, sql, rows)
        with self._borrow() as connection:
            return _run(connection, sql, rows)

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
        _, arguments = self.dialect.create_connect_args(self._engine.url)
        while not self._closed:
            try:
                with psycopg.connect(autocommit=True, **arguments) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    self.wake_all()
                    while not self._closed:
                        for notice in connection.notifies(timeout=2):
                            self._wake(int(notice.payload))
            except psycopg.Error:
                time.sleep(0.5)

    def close(self) -> None:
        self._closed = True
        self._engine.dispose()


def _run(connection: psycopg.Connection[Any], sql: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
    with connection.cursor(binary=True) as cursor:
        if len(rows) > 1:
            cursor.executemany(sql, rows)
            return []
        return cursor.fetchall() if cursor.execute(sql, rows[0]).description else []
