"""Builds Boggle's services and adds its commands to the bot."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.boggle.appeals import Appeals
from bot.boggle.daily.days import Days
from bot.boggle.daily.tries import Tries
from bot.boggle.data import BoggleData
from bot.boggle.inbox import Inbox
from bot.boggle.referee import Referee
from bot.boggle.round import GAME
from bot.boggle.rounds import Rounds
from bot.client import Sobremesa
from bot.delivery.dm_channels import DmChannels
from bot.i18n import Translator, later
from cogs.boggle.appeals import AppealCommands, DiscordAppealScreen
from cogs.boggle.closed_dms import ClosedDms
from cogs.boggle.daily_cards import streak_line
from cogs.boggle.daily_commands import DailyCommands
from cogs.boggle.daily_screen import DailyScreen
from cogs.boggle.dictionary import DictionaryCog
from cogs.boggle.dms import DiscordDmScreen, DmCog
from cogs.boggle.round_cards import TRAY_YELLOW
from cogs.boggle.round_commands import RoundCommands
from cogs.boggle.screen import DiscordRoundScreen
from cogs.games import GameInfo


@app_commands.guild_only()
class BoggleCog(
    DailyCommands,
    AppealCommands,
    RoundCommands,
    commands.GroupCog,
    group_name="boggle",
    group_description="Find words in a grid of letters",
):
    """One group in Discord, put together from a module for each feature."""

    def __init__(self, bot: Sobremesa) -> None:
        core, messenger = bot.core, bot.messenger
        channels = DmChannels(core, messenger)
        daily_screen = DailyScreen(bot, channels)
        self._jobs = core.jobs
        self._referee = Referee(core, DiscordRoundScreen(messenger, daily_screen))
        self.inbox = Inbox(core, DiscordDmScreen(messenger), channels)
        self.rounds = Rounds(core, self._referee, self.inbox.intake)
        self.closed_dms = ClosedDms(core)
        self.appeals = Appeals(core, self._referee, DiscordAppealScreen(messenger))
        self.days = Days(core, daily_screen)
        self.tries = Tries(core, self._referee, self.days)
        core.database.after_doubtful_commit.append(self._resume)

    @commands.Cog.listener()
    async def on_shard_connect(self, _shard_id: int) -> None:
        self._resume()

    def _resume(self) -> None:
        self._jobs.schedule("resuming boggle rounds", self._referee.resume)
        self._jobs.schedule("resuming boggle appeals", self.appeals.resume)
        self._jobs.schedule("resuming daily boards", self.days.resume)

    async def daily_streak(self, t: Translator, guild_id: int, user_id: int) -> list[str]:
        return [streak_line(t, await self.tries.streak(guild_id, user_id))]


async def add_boggle(bot: Sobremesa) -> GameInfo:
    bot.core.games[GAME] = BoggleData()
    boggle = BoggleCog(bot)
    for cog in (boggle, DmCog(bot, boggle.inbox), DictionaryCog(bot)):
        await bot.add_cog(cog)
    return GameInfo(GAME, later("Boggle"), "🎲", TRAY_YELLOW, _help, boggle.daily_streak)


def _help(t: Translator) -> discord.Embed:
    rules = t(
        "1. `/boggle play` shows everyone a grid.\n"
        "2. DM me the words that you see before the bell. Each letter touches the one before, "
        "diagonals too, and no tile is used twice.\n"
        "3. A word on two lists is struck from both. The highest score wins."
    )
    points = t(
        "3–4 letters: **1** · 5: **2** · 6: **3** · 7: **5** · 8 or more: **11**\n"
        "The red tile doubles a word, and Qu is two letters. "
        "Plurals and tenses count, names don't, and accents don't matter."
    )
    more = t(
        "`/boggle daily` today's board, on your own\n"
        "`/boggle submit` if your DMs are closed\n"
        "`/boggle check` and `appeal` for a doubtful word\n"
        "`/leaderboard` and `/stats`"
    )
    embed = discord.Embed(description=rules).add_field(name=t("Points"), value=points, inline=False)
    return embed.add_field(name=t("More"), value=more, inline=False)
