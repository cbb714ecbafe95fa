"""What a game talks to: a screen redrawn in place on a terminal, and a running transcript elsewhere."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.segment import SegmentLines
from rich.text import Text

from bot.terminal.keyboard import END_OF_INPUT, ReadKeys, single_keys, whole_lines
from bot.terminal.output import open_console

_ERASERS = {"\b": r".\Z", "\x7f": r".\Z", "\x17": r"\S*\s*\Z", "\x15": r".+"}  # Backspace, Ctrl-W, Ctrl-U


@dataclass
class Screen:
    """Keys and time are handed in. `live` is the display to redraw, if there is one."""

    console: Console
    read_keys: ReadKeys
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep
    live: Live | None = None
    half_typed: str = field(default="", init=False)
    _unread: str = field(default="", init=False)
    _picture: RenderableType = field(default="", init=False)

    def draw(self, picture: RenderableType) -> None:
        """Replace what a live screen shows."""
        self._picture = picture
        self._refresh()

    def tell(self, news: RenderableType) -> None:
        """Add to a transcript."""
        if not self.live:
            self.console.print(news)

    def read_line(self, until: float) -> str | None:
        """The next line, or None if a moment comes first. Raises EOFError at the end of the input."""
        while (left := until - self.now()) > 0:
            self._unread = self._unread or self.read_keys(left).replace("\r\n", "\n")
            if (line := self._edit()) is not None:
                return line
            self._refresh()
        return None

    def _edit(self) -> str | None:
        for position, key in enumerate(self._unread):
            if key == END_OF_INPUT and not self.half_typed:
                raise EOFError
            if key in ("\r", "\n", END_OF_INPUT):
                # The end of the input first ends the line, and stays to be read again.
                self._unread = self._unread[position + (key != END_OF_INPUT) :]
                line, self.half_typed = self.half_typed, ""
                return line
            if key in _ERASERS:
                self.half_typed = re.sub(_ERASERS[key], "", self.half_typed)
            elif key.isspace() or key.isprintable():
                self.half_typed += " " if key.isspace() else key
        self._unread = ""
        return None

    def _refresh(self) -> None:
        if self.live:
            # In a small window the picture is cut short, never the line being typed.
            lines = self.console.render_lines(self._picture)[: self.console.height - 1]
            typed = self.half_typed[4 - self.console.width :]
            prompt = Text.assemble(("> ", "bold yellow"), typed, (" ", "reverse"))
            self.live.update(Group(SegmentLines(lines, new_lines=True), prompt), refresh=True)


@contextmanager
def open_screen() -> Iterator[Screen]:
    """On a terminal this is the alternate screen, which leaves nothing to scroll back to."""
    console = open_console()
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or console.is_dumb_terminal:
        yield Screen(console, whole_lines())
        return
    with single_keys() as read_keys, Live(console=console, screen=True, auto_refresh=False) as live:
        yield Screen(console, read_keys, live=live)
