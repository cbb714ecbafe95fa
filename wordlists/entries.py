"""The last steps for either language: one entry for each folded word, with how common it is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fnmatch import translate

from engine.words.compiled import Entry
from engine.words.spelling import ALPHABETS, fold
from wordlists.own_lists import read_forms
from wordlists.usage import Usage

UNCOMMON_ZIPF = 2.5  # where a word is put when its frequency belongs to something else

_RAREST_KEPT_ZIPF = 2.0  # finer figures would only make the file larger
_SHORTEST, _LONGEST = 3, 25


def own_frequency(spelling: str, plurals: Iterable[str], usage: Usage) -> float:
    """A word's frequency apart from any name like it. A plural vouches for it: leones for león."""
    if not usage.is_mostly_a_name(spelling):
        return usage.zipf(spelling)
    vouched = [usage.zipf(plural) for plural in plurals if usage.attests(plural)]
    return min(usage.zipf(spelling), max([UNCOMMON_ZIPF, *vouched]))


def make_entries(
    language: str,
    spellings: Iterable[str],
    frequency: Callable[[str], float],
    families: Mapping[str, Iterable[str]],
) -> dict[str, Entry]:
    """Apply our lists to some spellings. `families` has the forms that share a headword's offence."""
    playable = re.compile(f"[{ALPHABETS[language]}]{{{_SHORTEST},{_LONGEST}}}")
    removed, uncommon = read_forms(language, "removed"), read_forms(language, "uncommon")
    by_word = defaultdict(list)
    for spelling in spellings:
        # Without a tile of its own, ñ is an n with an accent: jalapeño.
        word = fold(spelling) if "ñ" in ALPHABETS[language] else fold(spelling).replace("ñ", "n")
        if spelling not in removed and len(word) == len(spelling) and playable.fullmatch(word):
            by_word[word].append(spelling)

    is_offensive = _offence_test(read_forms(language, "offensive"), families)

    entries = {}
    for word, rivals in by_word.items():
        # On a tie the spelling without accents wins, as it sorts first.
        spelling = max(sorted(rivals), key=frequency)
        zipf = min(frequency(spelling), UNCOMMON_ZIPF) if spelling in uncommon else frequency(spelling)
        tenths = round(zipf * 100) // 10 if zipf >= _RAREST_KEPT_ZIPF else 0
        entries[word] = Entry(spelling, tenths / 10, is_offensive(word))
    return entries


def _offence_test(patterns: set[str], families: Mapping[str, Iterable[str]]) -> Callable[[str], bool]:
    listed = {fold(form) for pattern in patterns for form in (pattern, *families.get(pattern, ()))}
    wildcards = re.compile("|".join(translate(pattern) for pattern in sorted(patterns) if "*" in pattern))
    return lambda word: (word in listed or bool(wildcards.match(word))) and f"!{word}" not in patterns
