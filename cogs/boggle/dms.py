"""DMs: those that players send, and the answers that they get."""

import discord
from discord.ext import commands

from bot.boggle.inbox import Inbox
from bot.boggle.intake import Note
from bot.boggle.sheets import Sheet
from bot.clock import moment_of
from bot.delivery.card import Card
from bot.delivery.messenger import Messenger
from bot.delivery.outbox import Priority
from cogs.boggle.notes import has_file_to_read, note_of, note_with_files
from cogs.boggle.sheet_cards import hint_card, sheet_card

_DM_SHARD = 0


class DiscordDmScreen:
    def __init__(self, messenger: Messenger) -> None:
        self._messenger = messenger

    async def show_sheet(self, channel_id: int, sheet: Sheet) -> None:
        def card() -> Card:
            return sheet_card(sheet.seat, sheet.take_page(), sheet.picture_url)

        priority = Priority.FEEDBACK if sheet.picture_url or sheet.time_is_up else Priority.GRID
        message = await self._messenger.post(channel_id, card, priority, sheet.nonce)
        if message.attachments:
            sheet.picture_url = message.attachments[0].url

    async def show_hint(self, channel_id: int, nonce: str, *, in_lobby: bool) -> None:
        await self._messenger.post(channel_id, hint_card(in_lobby=in_lobby), Priority.FEEDBACK, nonce)

    async def read(self, channel_id: int, since: float, until: float) -> list[Note]:
        notes = []
        async for page in self._messenger.history(channel_id, since):
            notes += [await note_with_files(m, seen_before=True) for m in page if not m.author.bot]
            if page and moment_of(page[-1].id) >= until:
                break
        return notes


class DmCog(commands.Cog):
    """Each listener hands its event over before it awaits anything, so the inbox gets them in order."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        self._take(message, edited=False)
        self._inbox.heard(moment_of(message.id))

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:
            self._take(event.message, edited=True)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        if shard_id == _DM_SHARD:
            self._inbox.connected()

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        if shard_id == _DM_SHARD:
            self._inbox.resumed()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        if shard_id == _DM_SHARD:
            self._inbox.disconnected()

    def _take(self, message: discord.Message, *, edited: bool) -> None:
        if message.author.bot or message.guild or message.is_system():
            return
        if has_file_to_read(message):
            self._inbox.receive_later(
                message.author.id, message.id, lambda: note_with_files(message, seen_before=edited)
            )
        else:
            self._inbox.receive(note_of(message, seen_before=edited))
