"""SQLAlchemy Core, awaited.

`sqlalchemy.ext.asyncio` does the same over the same bridge, but it imports the whole ORM, which would be
a tenth of the bot's memory.
"""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import sqlalchemy
from sqlalchemy import CursorResult, Engine, Executable, ScalarResult
from sqlalchemy.util import greenlet_spawn

T = TypeVar("T")
Parameters = dict[str, Any] | list[dict[str, Any]] | None


def create_engine(url: str, connect: Callable[[], Awaitable[Any]], **options: Any) -> Engine:
    """An engine for an async driver. Use it only through `Connection` and `greenlet_spawn`."""

    def creator() -> Any:
        return engine.dialect.loaded_dbapi.connect(async_creator_fn=connect)

    engine = sqlalchemy.create_engine(url, creator=creator, hide_parameters=True, **options)
    return engine


class Connection:
    def __init__(self, plain: sqlalchemy.Connection) -> None:
        self._plain = plain
        self.dialect = plain.dialect

    async def execute(
        self, statement: Executable, parameters: Parameters = None
    ) -> CursorResult[*tuple[Any, ...]]:
        """The rows are fetched before this returns."""
        return await greenlet_spawn(self._plain.execute, statement, parameters)

    async def scalar(self, statement: Executable, parameters: Parameters = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def scalars(self, statement: Executable, parameters: Parameters = None) -> ScalarResult[Any]:
        return (await self.execute(statement, parameters)).scalars()

    async def run_sync(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call code that is written for a plain connection."""
        return await greenlet_spawn(function, self._plain, *arguments)
