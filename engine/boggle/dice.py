"""The dice of each language and size, and a shake of them."""

import json
import random
from functools import cache
from importlib.resources import files

from engine.boggle.board import SIZES, Board
from engine.errors import Code, RuleError
from engine.words.spelling import LANGUAGES


@cache
def load_dice(language: str, size: int) -> tuple[str, ...]:
    """Each die as its six letters, with q for Qu."""
    if language not in LANGUAGES:
        raise RuleError(Code.UNKNOWN_LANGUAGE, language=language)
    if size not in SIZES:
        raise RuleError(Code.BOARD_SHAPE, tiles=str(size * size))
    sets = json.loads((files("engine.words") / "data" / "dice.json").read_bytes())
    return tuple(sets[language][str(size)].split())


def shake(dice: tuple[str, ...], rng: random.Random, showing: str) -> Board:
    """Roll the dice into the grid, with one of them set to show a given letter."""
    faces = [rng.choice(die) for die in dice]
    if showing not in faces:
        faces[rng.choice([index for index, die in enumerate(dice) if showing in die])] = showing
    rng.shuffle(faces)
    return Board(tuple("qu" if face == "q" else face for face in faces))
