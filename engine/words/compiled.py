"""A word list with its spellings and frequencies, and the file that holds one."""

import struct
import sys
from array import array
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.words.graph import WordGraph

_MAGIC = b"SOBREMESA LEX 1\0"
_HEADER = struct.Struct("<16sIII")  # magic, words, root, bytes of accent patterns
# A word's number in the graph: tenths of a Zipf unit, the offensive flag, then which accent pattern.
_TENTHS, _OFFENSIVE, _PATTERN_SHIFT = 0x7F, 0x80, 8


class Entry(NamedTuple):
    """What is known about one folded word."""

    spelling: str
    commonness: float = 0.0
    offensive: bool = False


@dataclass(frozen=True, slots=True)
class CompiledWords:
    """Entries packed into a word graph."""

    graph: WordGraph
    accent_patterns: tuple[str, ...]

    @classmethod
    def build(cls, entries: Mapping[str, Entry]) -> "CompiledWords":
        """Compile entries by folded word. A spelling has as many characters as its word."""
        patterns = {"": 0}
        numbers = {}
        for word in sorted(entries):
            spelling, commonness, offensive = entries[word]
            pattern = patterns.setdefault(_accent_pattern(word, spelling), len(patterns))
            numbers[word] = pattern << _PATTERN_SHIFT | _OFFENSIVE * offensive | round(commonness * 10)
        return cls(WordGraph.build(numbers), tuple(patterns))

    @classmethod
    def from_bytes(cls, content: bytes) -> "CompiledWords":
        magic, word_count, root, pattern_bytes = _HEADER.unpack_from(content)
        if magic != _MAGIC:
            raise ValueError("not a dictionary in the format of this release")
        graph_start = _HEADER.size + pattern_bytes
        slots = array("I")
        slots.frombytes(memoryview(content)[graph_start:])
        if sys.byteorder == "big":
            slots.byteswap()
        patterns = content[_HEADER.size : graph_start].decode().split("\n")
        return cls(WordGraph(slots, root, word_count), tuple(patterns))

    def to_bytes(self) -> bytes:
        graph, patterns = self.graph, "\n".join(self.accent_patterns).encode()
        header = _HEADER.pack(_MAGIC, graph.word_count, graph.root, len(patterns))
        return header + patterns + struct.pack(f"<{len(graph.slots)}I", *graph.slots)

    def get(self, word: str) -> Entry | None:
        number = self.graph.get(word)
        if number is None:
            return None
        spelling = _with_accents(word, self.accent_patterns[number >> _PATTERN_SHIFT])
        return Entry(spelling, (number & _TENTHS) / 10, bool(number & _OFFENSIVE))


def _accent_pattern(word: str, spelling: str) -> str:
    """The accents, counted from the end so that words with one ending share them: lápices is á....."""
    if spelling == word:
        return ""
    return "".join("." if a == b else b for a, b in zip(word, spelling, strict=True)).lstrip(".")


def _with_accents(word: str, pattern: str) -> str:
    if not pattern:
        return word
    return "".join(a if b == "." else b for a, b in zip(word, pattern.rjust(len(word), "."), strict=True))
