"""Connections and transactions, alike on SQLite and PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import Executable, Table, event, make_url, text
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.errors import StorageError

Connection = AsyncConnection

_SQLITE_PRAGMAS = ("busy_timeout=2000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")


class Database:
    """`path` is the SQLite file, or None on PostgreSQL. Nothing connects until it is used."""

    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        # SQLite has one writer at a time. Queueing here is fairer and cheaper than its busy handler.
        self._writer: AbstractAsyncContextManager[None] = asyncio.Lock() if self.path else nullcontext()
        if self.path:
            self.engine = create_async_engine(
                self.url.set(drivername="sqlite+aiosqlite"),
                hide_parameters=True,
                pool_size=3,
                max_overflow=0,
                pool_reset_on_return=None,
                connect_args={"isolation_level": "IMMEDIATE"},
            )
            event.listen(self.engine.sync_engine, "connect", _prepare_sqlite)
        else:
            self.engine = create_async_engine(
                "postgresql+asyncpg://",
                async_creator=self.connect_postgres,
                hide_parameters=True,
                pool_pre_ping=True,
            )

    async def connect_postgres(self) -> Any:
        """A bare asyncpg connection. asyncpg reads the address itself, so `?sslmode=` works as in libpq."""
        address = self.url.set(drivername="postgresql").render_as_string(hide_password=False)
        asyncpg = import_module("asyncpg")
        try:
            return await asyncpg.connect(address, timeout=5, command_timeout=60)
        except (asyncpg.PostgresError, asyncpg.InterfaceError, OSError) as error:
            raise StorageError(str(error) or "no answer") from error

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        try:
            async with self.engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise StorageError(str(error.orig)) from error
        except (PoolTimeoutError, OSError) as error:
            raise StorageError(str(error) or "no answer") from error

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Connection]:
        """A transaction, committed on leaving. On PostgreSQL, lock the rows that you read and then change."""
        async with self._writer, self.reading() as connection, connection.begin():
            yield connection

    async def ping(self) -> None:
        async with self.reading() as connection:
            await connection.execute(text("SELECT 1 FROM facts LIMIT 1"))

    async def close(self) -> None:
        await self.engine.dispose()


def _prepare_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


async def upsert(
    connection: Connection, table: Table, rows: list[dict[str, Any]], *, keep: bool = False
) -> None:
    """Insert whole rows. One whose key exists replaces the old row, or with `keep` is dropped."""
    if rows:
        await connection.execute(_upsert(connection.dialect.name, table, keep), rows)


@cache
def _upsert(dialect: str, table: Table, keep: bool) -> Executable:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    values = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    statement: Executable = (
        insert.on_conflict_do_nothing()
        if keep
        else insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)
    )
    return statement
