"""Turns a DM into a note: its text, any text file that came with it, and when it was last written."""

import discord

from bot.boggle.intake import Note
from bot.clock import moment_of
from bot.delivery.messenger import sorting_failures
from bot.errors import UndeliverableError
from bot.textfiles import decode_text

MOST_FILE_KB = 64
FILE_TOO_BIG = "file too big"
UNREADABLE = "unreadable"
NO_WORDS = "no words"


def has_file_to_read(message: discord.Message) -> bool:
    return any(_problem_with(attachment) is None for attachment in message.attachments)


def note_of(
    message: discord.Message, *, seen_before: bool, text: str = "", problem: str | None = None
) -> Note:
    """Without reading its files. An edited message is dated by its edit."""
    sent_at = message.edited_at.timestamp() if message.edited_at else moment_of(message.id)
    whole = "\n".join([message.content, *(forward.content for forward in message.message_snapshots), text])
    problems = [problem, *map(_problem_with, message.attachments), message.stickers and UNREADABLE]
    found = next((each for each in problems if isinstance(each, str)), None)
    if not found and not any(map(str.isalpha, whole)):
        found = NO_WORDS
    return Note(message.author.id, message.id, sent_at, whole, seen_before, None if seen_before else found)


async def note_with_files(message: discord.Message, *, seen_before: bool) -> Note:
    texts, problem = [], None
    for attachment in message.attachments:
        try:
            if _problem_with(attachment) is None:
                async with sorting_failures():
                    data = await attachment.read()
                texts.append(decode_text(data))
        except (UndeliverableError, ValueError):
            problem = UNREADABLE
    return note_of(message, seen_before=seen_before, text="\n".join(texts), problem=problem)


def _problem_with(attachment: discord.Attachment) -> str | None:
    is_text = (attachment.content_type or "").startswith("text/plain")
    if not is_text and not attachment.filename.lower().endswith((".txt", ".csv", ".md")):
        return UNREADABLE
    return FILE_TOO_BIG if attachment.size > MOST_FILE_KB * 1024 else None
