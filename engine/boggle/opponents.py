"""Computer players, and the words worth showing to people who missed them."""

import random
from collections.abc import Mapping

from engine.boggle.scoring import best_first
from engine.levels import Level
from engine.words.lexicon import Lexicon

_WORDS_A_MINUTE = {Level.EASY: 3, Level.MEDIUM: 6, Level.HARD: 11}
# How much each further letter hides a word, on the Zipf scale of commonness.
_COST_OF_A_LETTER = {Level.EASY: 1.2, Level.MEDIUM: 0.8, Level.HARD: 0.4}


def computer_words(
    solution: Mapping[str, int], lexicon: Lexicon, level: Level, seconds: float, rng: random.Random
) -> list[str]:
    """What a computer finds in the time, in order: common, short words first, as people do."""

    def plainness(word: str) -> float:
        return lexicon.commonness(word) - _COST_OF_A_LETTER[level] * len(word) + rng.gauss(0, 0.9)

    known = sorted(word for word in solution if lexicon.is_common(word))
    count = round(_WORDS_A_MINUTE[level] * seconds / 60 * rng.uniform(0.8, 1.2))
    return sorted(known, key=plainness, reverse=True)[: max(count, 1)]


def missed_words(
    solution: Mapping[str, int], found: Mapping[str, int], lexicon: Lexicon, count: int = 5
) -> dict[str, int]:
    """The best common words that nobody found, and only one of each family."""
    missed: dict[str, int] = {}
    for word, points in best_first(solution).items():
        if word not in found and lexicon.is_common(word) and all(word[:4] != other[:4] for other in missed):
            missed[word] = points
            if len(missed) == count:
                break
    return missed
