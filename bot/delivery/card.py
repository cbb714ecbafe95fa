"""A message, apart from how it is sent."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord


@dataclass(frozen=True, slots=True)
class Button:
    custom_id: str
    label: str
    emoji: str | None = None
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    alt_text: str | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """As an edit, a card replaces the whole message, unless it `keeps_attachment`."""

    text: str | None = None
    embed: discord.Embed | None = None
    rows: Sequence[Sequence[Button]] = ()
    attachment: Attachment | None = None
    keeps_attachment: bool = False

    @property
    def marker(self) -> str:
        """The id of the first button, by which a message is recognised in a channel's history."""
        return self.rows[0][0].custom_id

    def as_new(self) -> dict[str, Any]:
        parts = {"content": self.text, "embed": self.embed, "view": self._view(), "file": self._file()}
        return {name: part for name, part in parts.items() if part is not None}

    def as_edit(self) -> dict[str, Any]:
        attachments = (
            {} if self.keeps_attachment else {"attachments": [self._file()] if self.attachment else []}
        )
        return {"content": self.text, "embed": self.embed, "view": self._view(), **attachments}

    def _file(self) -> discord.File | None:
        if self.attachment is None:
            return None
        data = io.BytesIO(self.attachment.data)
        return discord.File(data, self.attachment.name, description=self.attachment.alt_text)

    def _view(self) -> discord.ui.View | None:
        if not any(self.rows):
            return None
        view = discord.ui.View(timeout=None)
        for row, buttons in enumerate(self.rows):
            for b in buttons:
                view.add_item(
                    discord.ui.Button(
                        custom_id=b.custom_id,
                        label=b.label,
                        emoji=b.emoji,
                        style=b.style,
                        disabled=b.disabled,
                        row=row,
                    )
                )
        # Clicks are routed by their ids. discord.py sends a stopped view, but doesn't keep it.
        view.stop()
        return view
