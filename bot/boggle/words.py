"""The words that players wrote, as they are stored."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, select

from bot.storage.database import Connection, upsert
from bot.storage.schema import boggle_words

_OF_ROUND = select(boggle_words).where(boggle_words.c.round_id == bindparam("round_id"))
_OF_PLAYERS = select(*boggle_words.c["round_id", "user_id", "word", "verdict", "points"]).where(
    boggle_words.c.round_id.in_(bindparam("rounds")), boggle_words.c.user_id.in_(bindparam("users"))
)


class Entry(NamedTuple):
    """`word` is folded. `written` is the proper spelling of a word that counts, or else what was typed."""

    round_id: int
    user_id: int
    word: str
    written: str
    verdict: str
    points: int
    message_id: int
    sent_at: float


async def of_round(connection: Connection, round_id: int) -> list[Entry]:
    return [Entry(*row) for row in await connection.execute(_OF_ROUND, {"round_id": round_id})]


async def of_players(
    connection: Connection, seats: Collection[tuple[int, int]]
) -> dict[tuple[int, int], list[tuple[str, str, int]]]:
    """For each (round, player): every word with its verdict and points."""
    lists = defaultdict(list)
    wanted = {"rounds": list({seat[0] for seat in seats}), "users": list({seat[1] for seat in seats})}
    for round_id, user_id, word, verdict, points in await connection.execute(_OF_PLAYERS, wanted):
        lists[round_id, user_id].append((word, verdict, points))
    return lists


async def save(connection: Connection, entries: Collection[Entry]) -> None:
    await upsert(connection, boggle_words, [entry._asdict() for entry in entries])
