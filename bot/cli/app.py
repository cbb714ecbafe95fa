"""Gathers the commands."""

import typer

from bot.cli import host_commands, play_command, word_commands

app = typer.Typer(
    help="Boggle and Squiggly Worms for Discord, in Spanish and English.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (host_commands, play_command, word_commands):
    app.add_typer(commands.app)
