"""Where a Spanish word is stressed, and when that takes a written accent."""

import re

_PLAIN, _ACCENTED = "aeiou", "áéíóú"
_ADD, _DROP = str.maketrans(_PLAIN, _ACCENTED), str.maketrans(_ACCENTED, _PLAIN)
# The vowels of one syllable. The one that can bear stress is captured: the open one, or else the last.
_NUCLEUS = re.compile(r"[iuü]*([aeo])(?:[iu](?![aeo]))?|[iuü]*([iu])")


def unaccented(word: str) -> str:
    return word.translate(_DROP)


def stressed_vowel(word: str) -> int:
    """The index of the stressed vowel."""
    if accent := re.search(f"[{_ACCENTED}]", word):
        return accent.start()
    vowels = [max(nucleus.start(1), nucleus.start(2)) for nucleus in _NUCLEUS.finditer(word)]
    return vowels[-2] if len(vowels) > 1 and word[-1] in "aeiouns" else vowels[-1]


def extend(word: str, ending: str, *, drop: int = 0) -> str:
    """Add syllables, in place of the last `drop` letters, and keep the stress where it was."""
    stress = stressed_vowel(word)
    longer = unaccented(word[: len(word) - drop]) + ending
    if stressed_vowel(longer) == stress:
        return longer
    return longer[:stress] + longer[stress].translate(_ADD) + longer[stress + 1 :]
