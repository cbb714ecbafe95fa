"""Each person's DM channel, opened once and then remembered."""

from cachetools import TTLCache

from bot.core import Core
from bot.delivery.messenger import Messenger
from bot.storage.database import upsert
from bot.storage.schema import dm_channels

_KEPT_SECONDS = 20 * 60


class DmChannels:
    def __init__(self, core: Core, messenger: Messenger) -> None:
        self._core = core
        self._messenger = messenger
        self._known: TTLCache[int, int] = TTLCache(100_000, _KEPT_SECONDS, core.clock.now)
        self._unsaved: dict[int, int] = {}

    def learn(self, user_id: int, channel_id: int | None) -> None:
        if channel_id is not None:
            self._known[user_id] = channel_id

    def knows(self, user_id: int) -> bool:
        return user_id in self._known

    async def of(self, user_id: int) -> int:
        if (channel_id := self._known.get(user_id)) is None:
            channel_id = self._known[user_id] = self._unsaved[user_id] = await self._messenger.open_dm(
                user_id
            )
            self._core.jobs.schedule("DM channels", self._save, at=self._core.clock.now() + 1)
        return channel_id

    async def _save(self) -> None:
        rows = [{"user_id": user, "channel_id": channel} for user, channel in self._unsaved.items()]
        async with self._core.database.writing() as connection:
            await upsert(connection, dm_channels, rows)
        for row in rows:
            del self._unsaved[row["user_id"]]
