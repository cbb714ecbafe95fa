"""The dictionaries: which words count, how they are spelled and how common they are."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from engine.errors import Code, RuleError
from engine.words.compiled import CompiledWords, Entry
from engine.words.graph import LETTERS
from engine.words.spelling import LANGUAGES, fold

COMMON_ZIPF = 3.0  # once in a million words of running text

_ONLY_LETTERS = re.compile(f"[{LETTERS}]+")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Lexicon:
    """A compiled word list, with one server's own words on top. Methods take folded words."""

    compiled: CompiledWords
    added: Mapping[str, str] = field(default_factory=dict)
    banned: frozenset[str] = frozenset()

    @classmethod
    def from_words(cls, words: Iterable[str]) -> "Lexicon":
        """Compile raw words, in lower case. Of two spellings of one word, the first is kept."""
        entries: dict[str, Entry] = {}
        for raw in words:
            spelling = unicodedata.normalize("NFC", raw.strip().lower())
            word = fold(spelling)
            if word not in entries and _ONLY_LETTERS.fullmatch(word):
                # A ligature or an invisible character is no part of a proper spelling.
                is_proper = len(spelling) == len(word) and spelling.isalpha()
                entries[word] = Entry(spelling if is_proper else word)
        return cls(CompiledWords.build(entries))

    def amended(self, added: Mapping[str, str], banned: Collection[str]) -> "Lexicon":
        """A view with some words added, each with its spelling, and some banned. A ban prevails."""
        now_banned = self.banned.difference(added).union(banned)
        now_added = {word: text for word, text in {**self.added, **added}.items() if word not in now_banned}
        return Lexicon(self.compiled, now_added, now_banned)

    def __contains__(self, word: str) -> bool:
        return word in self.added or (word not in self.banned and self._is_compiled(word))

    def __len__(self) -> int:
        gained = sum(not self._is_compiled(word) for word in self.added)
        return self.compiled.graph.word_count + gained - sum(map(self._is_compiled, self.banned))

    def __iter__(self) -> Iterator[str]:
        yield from (word for word in self.compiled.graph if word not in self.banned)
        yield from (word for word in self.added if not self._is_compiled(word))

    def spelling(self, word: str) -> str:
        """The word with its accents: the most usual spelling, or the word itself if unknown."""
        return self.added.get(word) or self._entry(word).spelling

    def commonness(self, word: str) -> float:
        """On the Zipf scale: 3 is once in a million words, 6 once in a thousand, 0 unknown."""
        return self._entry(word).commonness

    def is_common(self, word: str) -> bool:
        """Whether most players know the word and the bot may volunteer it."""
        entry = self._entry(word)
        return entry.commonness >= COMMON_ZIPF and not entry.offensive

    def is_offensive(self, word: str) -> bool:
        """Whether the bot must never volunteer the word. A ban doesn't make it any less so."""
        entry = self.compiled.get(word)
        return entry is not None and entry.offensive

    def _is_compiled(self, word: str) -> bool:
        return self.compiled.graph.get(word) is not None

    def _entry(self, word: str) -> Entry:
        return (word not in self.banned and self.compiled.get(word)) or Entry(word)


@cache
def load_lexicon(language: str) -> Lexicon:
    """The dictionary that ships for a language."""
    if language not in LANGUAGES:
        raise RuleError(Code.UNKNOWN_LANGUAGE, language=language)
    return Lexicon(
        CompiledWords.from_bytes((files("engine.words") / "data" / f"{language}.lex").read_bytes())
    )
