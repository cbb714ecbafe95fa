"""Shakes the dice until the board is worth playing."""

import random
from collections.abc import Generator, Iterator

from engine.boggle.board import Board
from engine.boggle.dice import load_dice, shake
from engine.boggle.solver import search_in_steps
from engine.words.lexicon import Lexicon, load_lexicon
from engine.words.spelling import ALPHABETS

FEWEST_WORDS = 100
FEWEST_COMMON_WORDS = 50
LONG_WORD = 7

_LOOKUPS_PER_STEP = 100


def deal(language: str, rng: random.Random, size: int = 4) -> Board:
    """A board that meets the standard. Half of them have a red tile."""
    return next(board for board in deal_in_steps(language, rng, size) if board is not None)


def deal_in_steps(language: str, rng: random.Random, size: int = 4) -> Iterator[Board | None]:
    """Deal in slices of about a millisecond: None after each, and the board last."""
    dice, lexicon = load_dice(language, size), load_lexicon(language)
    # Rolling again weeds out awkward letters, so each deal holds on to one letter drawn from the alphabet.
    letter = rng.choice(ALPHABETS[language])
    while True:
        board = shake(dice, rng, showing=letter)
        if (yield from _meets_standard(board, lexicon)):
            break
    red = [rng.randrange(len(dice))] if rng.random() < 0.5 else []
    yield Board(board.tiles, frozenset(red))


def _meets_standard(board: Board, lexicon: Lexicon) -> Generator[None, None, bool]:
    """Judge a board by the words that the bot could show, so that none relies on an obscenity."""
    cells_by_word: dict[str, int] = {}
    yield from search_in_steps(board, lexicon.compiled.graph, cells_by_word)
    if len(cells_by_word) < FEWEST_WORDS:
        return False
    idle = (1 << len(board.tiles)) - 1
    words = common = longest = 0
    for looked_up, (word, cells) in enumerate(cells_by_word.items(), 1):
        if looked_up % _LOOKUPS_PER_STEP == 0:
            yield
        adds_nothing = words >= FEWEST_WORDS and common >= FEWEST_COMMON_WORDS and not cells & idle
        if (adds_nothing and len(word) <= longest) or lexicon.is_offensive(word):
            continue
        words += 1
        common += lexicon.is_common(word)
        longest = max(longest, len(word))
        idle &= ~cells
    yield
    return words >= FEWEST_WORDS and common >= FEWEST_COMMON_WORDS and longest >= LONG_WORD and not idle
