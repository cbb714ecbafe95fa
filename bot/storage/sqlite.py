"""An aiosqlite connection that crosses to its thread once for each statement.

Left alone, SQLAlchemy crosses four times (cursor, execute, fetch, close), and that costs more than the query.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aiosqlite

_PRAGMAS = (
    "busy_timeout=2000",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "cache_size=-1000",
)


async def connect(path: Path) -> aiosqlite.Connection:
    # Opened beforehand, because aiosqlite leaves its thread behind when opening fails.
    opened = await asyncio.to_thread(_open, path)
    connection = _Connection(lambda: opened, iter_chunk_size=64)
    # A connection that is never closed must not keep the process alive.
    connection._thread.daemon = True
    return await connection


def _open(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level="IMMEDIATE", check_same_thread=False)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class _Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        return _BufferedCursor(self)

    async def commit(self) -> None:
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def run_whole(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> Any:
        def run() -> tuple[Any, ...]:
            cursor = statement(self._conn)
            return cursor.fetchall(), cursor.description, cursor.rowcount, cursor.lastrowid

        return await self._execute(run)  # type: ignore[no-untyped-call]


class _BufferedCursor:
    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._rows, self.description, self.rowcount, self.lastrowid = list[Any](), None, -1, None

    async def __aenter__(self) -> "_BufferedCursor":
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._run(lambda connection: connection.execute(sql, parameters))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._run(lambda connection: connection.executemany(sql, parameters))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    async def _run(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> None:
        self._rows, self.description, self.rowcount, self.lastrowid = await self._connection.run_whole(
            statement
        )
