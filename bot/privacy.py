"""A person's own data: a copy of it, or its erasure."""

import secrets
from typing import Any

from sqlalchemy import delete, select, update

from bot.boggle.daily import spent
from bot.boggle.round import FINISHED
from bot.core import Core
from bot.storage import schema
from bot.storage.connection import Connection
from engine.boggle.judging import Verdict
from engine.errors import Code, RuleError

_PERSONAL = [table for table in schema.metadata.sorted_tables if "user_id" in table.c]
_DELETED = (schema.dm_channels, schema.daily_entries, schema.boggle_appeals)


class Privacy:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def export(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        """Every row about a person, by table. Ids are text, because many JSON readers round them."""
        copy = {}
        async with self._core.database.reading() as connection:
            for table in _PERSONAL:
                rows = await connection.execute(select(table).where(*_theirs(table, user_id)))
                copy[table.name] = [
                    {name: str(value) if name.endswith("_id") else value for name, value in row.items()}
                    for row in rows.mappings()
                ]
        return copy

    async def erase(self, user_id: int) -> None:
        """What other people's scores rest on stays, under a random id and without a name. The rest goes."""
        nobody = -(1 << 32) - secrets.randbits(60)
        words, rounds = schema.boggle_words, schema.boggle_rounds
        async with self._core.database.writing() as connection:
            if await _is_playing(connection, user_id):
                raise RuleError(Code.STILL_PLAYING)
            await spent.note_tries(connection, user_id, self._core.clock.now())
            await connection.execute(
                delete(words).where(*_theirs(words, user_id), words.c.verdict != Verdict.COUNTS)
            )
            hosted = rounds.c.id.in_(_rounds_of(user_id)) & (rounds.c.host_id == user_id)
            await connection.execute(update(rounds).where(hosted).values(host_id=nobody))
            # Players come last, because their rows are how the others are found.
            for table in sorted(_PERSONAL, key=lambda table: table is schema.boggle_players):
                blanks = {"user_id": nobody, "name": "", "message_id": 0}
                kept = {name: blank for name, blank in blanks.items() if name in table.c}
                change = delete(table) if table in _DELETED else update(table).values(kept)
                await connection.execute(change.where(*_theirs(table, user_id)))


def _rounds_of(user_id: int) -> Any:
    return select(schema.boggle_players.c.round_id).where(schema.boggle_players.c.user_id == user_id)


def _theirs(table: Any, user_id: int) -> list[Any]:
    by_index = [table.c.round_id.in_(_rounds_of(user_id))] if table is schema.boggle_words else []
    return [table.c.user_id == user_id, *by_index]


async def _is_playing(connection: Connection, user_id: int) -> bool:
    rounds, appeals = schema.boggle_rounds, schema.boggle_appeals
    unfinished = (
        select(rounds.c.id).where(rounds.c.id.in_(_rounds_of(user_id)), rounds.c.phase.not_in(FINISHED)),
        select(appeals.c.id).where(appeals.c.user_id == user_id, ~appeals.c.finished),
    )
    if any([await connection.scalar(query.limit(1)) for query in unfinished]):
        return True
    tables = await connection.scalars(select(schema.worms_tables.c.state))
    return any(player["id"] == user_id for state in tables for player in state["players"])
