"""Evidence of how a language is written: how often each word occurs, and how often with a capital."""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import exp

import msgpack  # type: ignore[import-not-found, import-untyped, unused-ignore]

from wordlists.sources import WORDFREQ, spacy_table

# Ordinary words that often open a sentence or a title go down to about a quarter in lower case.
_NAME_SHARE = 0.22
_WELL_KNOWN_ZIPF = 3.3


@dataclass(frozen=True)
class Usage:
    """Zipf frequencies by spelling, and the share of each spelling's occurrences that is in lower case."""

    frequencies: Mapping[str, float]
    lower_case_shares: Mapping[str, float]

    def zipf(self, spelling: str) -> float:
        return self.frequencies.get(spelling, 0.0)

    def is_mostly_a_name(self, spelling: str) -> bool:
        return self.lower_case_shares.get(spelling, 1.0) < _NAME_SHARE

    def is_a_well_known_name(self, spelling: str) -> bool:
        return self.is_mostly_a_name(spelling) and self.zipf(spelling) >= _WELL_KNOWN_ZIPF

    def attests(self, spelling: str, zipf: float = 1.0) -> bool:
        """Whether people write it at least this often, and as an ordinary word."""
        return self.zipf(spelling) >= zipf and self.lower_case_shares.get(spelling, 1.0) >= 0.5

    def is_at_home(self, spelling: str, neighbours: Iterable[str]) -> bool:
        """Not ten times as frequent in any of these languages."""
        foreign = max(load_frequencies(language).get(spelling, 0.0) for language in neighbours)
        return foreign < self.zipf(spelling) + 1


@cache
def load_usage(language: str) -> Usage:
    return Usage(load_frequencies(language), _lower_case_shares(language))


@cache
def load_frequencies(language: str) -> dict[str, float]:
    packed = WORDFREQ.read(f"wordfreq/data/large_{language}.msgpack.gz")
    # After the header come lists of words, each a hundredth of a Zipf unit rarer than the last.
    _, *bands = msgpack.unpackb(gzip.decompress(packed))
    return {word: (900 - index) / 100 for index, band in enumerate(bands) for word in band}


def _lower_case_shares(language: str) -> dict[str, float]:
    logarithms: dict[str, float] = spacy_table(f"{language}_lexeme_prob")
    totals: defaultdict[str, float] = defaultdict(float)
    for token, logarithm in logarithms.items():
        if token.isalpha():
            totals[token.lower()] += exp(logarithm)
    # Rounded, so that the last bit of a platform's exp() can't tip a word over a threshold.
    return {
        word: round(exp(logarithms[word]) / total, 4) if word in logarithms else 0.0
        for word, total in totals.items()
    }
