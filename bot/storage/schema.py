"""Every table. Ids are snowflakes, moments are Unix seconds, and days are ISO dates.

A change here needs a new migration; a test compares the two.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Select,
    Table,
    Text,
    select,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def _key(name: str, kind: Any = BigInteger, *parent: ForeignKey) -> Column[Any]:
    return Column(name, kind, *parent, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, *parent: ForeignKey) -> Column[Any]:
    return Column(name, kind, *parent, nullable=False)


def _part_of(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


facts = Table("facts", metadata, _key("name", Text), _required("value", Text))

guilds = Table(
    "guilds",
    metadata,
    _key("guild_id"),
    Column("language", Text),
    _required("seconds", Integer),
    _required("zone", Text),
    _required("channels", JSON),
    Column("daily_channel_id", BigInteger),
    Column("removed_at", Double),
)

dm_channels = Table("dm_channels", metadata, _key("user_id"), _required("channel_id", BigInteger))

results = Table(
    "results",
    metadata,
    _key("game_id"),
    _key("user_id"),
    _required("guild_id", BigInteger, _part_of("guilds.guild_id")),
    _required("game", Text),
    _required("finished_at", Double),
    _required("name", Text),
    _required("points", Integer),
    _required("won", Boolean),
    _required("place", Integer),
    Column("best_word", Text),
    _required("best_word_points", Integer),
    # For each period that the game falls in, the player's [mu, sigma] before it.
    _required("priors", JSON),
    Index("results_in_order", "guild_id", "game", "finished_at"),
    Index("results_of_user", "user_id", "guild_id", "game", "finished_at"),
)

totals = Table(
    "totals",
    metadata,
    _key("guild_id", BigInteger, _part_of("guilds.guild_id")),
    _key("game", Text),
    _key("period", Text),
    _key("user_id"),
    _required("name", Text),
    _required("games", Integer),
    _required("wins", Integer),
    _required("points", BigInteger),
    _required("mu", Double),
    _required("sigma", Double),
    _required("rating", Double),
    Index("totals_by_wins", "guild_id", "game", "period", "wins", "points", "user_id"),
    Index("totals_of_user", "user_id"),
    Index("totals_by_rating", "guild_id", "game", "period", "rating", "user_id"),
)

boggle_rounds = Table(
    "boggle_rounds",
    metadata,
    _key("id"),
    _required("guild_id", BigInteger, _part_of("guilds.guild_id")),
    _required("channel_id", BigInteger),
    # Set until the round is scored, so that the database itself allows one round a channel.
    Column("held_channel_id", BigInteger, unique=True),
    _required("host_id", BigInteger),
    _required("kind", Text),
    _required("phase", Text),
    _required("language", Text),
    _required("size", Integer),
    _required("seconds", Integer),
    _required("countdown", Integer),
    _required("starts_at", Double),
    _required("board", Text),
    _required("opened_at", Double),
    _required("bell_at", Double),
    Column("announced_at", Double),
    Column("message_id", BigInteger),
    Column("results_id", BigInteger),
    _required("voided", Boolean),
    _required("match_id", BigInteger),
    _required("match_round", Integer),
    _required("match_length", Integer),
    Index("boggle_rounds_by_phase", "phase"),
    Index("boggle_rounds_of_guild", "guild_id", "phase"),
    Index("boggle_rounds_of_channel", "channel_id", "id"),
    Index("boggle_rounds_of_match", "match_id"),
)

boggle_players = Table(
    "boggle_players",
    metadata,
    _key("round_id", BigInteger, _part_of("boggle_rounds.id")),
    _key("user_id"),
    _required("name", Text),
    _required("language", Text),
    _required("joined_at", Double),
    _required("seated_at", Double),
    Column("left_at", Double),
    Column("level", Text),
    Column("points", Integer),
    Index("boggle_players_by_user", "user_id", "seated_at"),
)

boggle_words = Table(
    "boggle_words",
    metadata,
    _key("round_id", BigInteger, _part_of("boggle_rounds.id")),
    _key("user_id"),
    _key("word", Text),
    _required("written", Text),
    _required("verdict", Text),
    _required("points", Integer),
    _required("message_id", BigInteger),
    _required("sent_at", Double),
    sqlite_with_rowid=False,
)

boggle_appeals = Table(
    "boggle_appeals",
    metadata,
    _key("id"),
    _required("round_id", BigInteger, _part_of("boggle_rounds.id")),
    _required("user_id", BigInteger),
    _required("word", Text),
    _required("written", Text),
    _required("closes_at", Double),
    Column("carried", Boolean),
    _required("by_moderator", Boolean),
    Column("message_id", BigInteger),
    _required("finished", Boolean),
    Index("boggle_appeals_of_round", "round_id", "word", unique=True),
)

boggle_votes = Table(
    "boggle_votes",
    metadata,
    _key("appeal_id", BigInteger, _part_of("boggle_appeals.id")),
    _key("user_id"),
    _required("in_favour", Boolean),
)

guild_words = Table(
    "guild_words",
    metadata,
    _key("guild_id", BigInteger, _part_of("guilds.guild_id")),
    _key("language", Text),
    _key("word", Text),
    _required("written", Text),
    _required("banned", Boolean),
)

daily_boards = Table(
    "daily_boards",
    metadata,
    _key("day", Text),
    _key("language", Text),
    _required("board", Text),
    _required("revealed", Boolean),
    # Hashes of those who played it and then erased their data, for as long as it can be played.
    _required("spent", JSON),
)

daily_days = Table(
    "daily_days",
    metadata,
    _key("guild_id", BigInteger, _part_of("guilds.guild_id")),
    _key("day", Text),
    _required("opens_at", Double),
    _required("closes_at", Double),
    _required("finished", Boolean),
)

daily_entries = Table(
    "daily_entries",
    metadata,
    _key("guild_id", BigInteger, _part_of("guilds.guild_id")),
    _key("day", Text),
    _key("language", Text),
    _key("user_id"),
    _required("round_id", BigInteger, _part_of("boggle_rounds.id")),
    _required("name", Text),
    Index("daily_entries_of_user", "user_id", "day"),
    Index("daily_entries_of_round", "round_id"),
)

worms_tables = Table(
    "worms_tables",
    metadata,
    _key("id"),
    _required("guild_id", BigInteger, _part_of("guilds.guild_id")),
    _required("channel_id", BigInteger),
    Column("held_channel_id", BigInteger, unique=True),
    Column("message_id", BigInteger),
    _required("state", JSON),
    Index("worms_tables_of_guild", "guild_id"),
)


def rounds_of(user_id: int) -> Select[int]:
    return select(boggle_players.c.round_id).where(boggle_players.c.user_id == user_id)


def rows_about(table: Table, user_id: int) -> ColumnElement[bool]:
    """Words are too many to index by person, so they are found through the person's rounds."""
    theirs = table.c.user_id == user_id
    return theirs & table.c.round_id.in_(rounds_of(user_id)) if table is boggle_words else theirs
