"""Words that speakers make from other words. These rules propose, and use decides."""

import re
from collections.abc import Iterator
from itertools import permutations

from wordlists.spanish.stress import extend, unaccented

_PREFIXES = (
    "aero agro anti archi astro auto bio ciber cardio co contra cripto des eco electro etno euro ex extra "
    "foto geo hidro hiper hipo in infra inter intra macro mega meta micro mini mono multi nano narco neo "
    "neuro pluri poli pos post pre pseudo psico radio re semi sobre socio sub super tele termo trans ultra "
    "vice video"
)
_BEFORE_FRONT_VOWEL = {"c": "qu", "g": "gu", "z": "c", "gu": "gü"}
_LEARNED = re.compile(
    "[a-zñáéíóú]{4,}(ismo|ista|ización|ificación|bilidad|logía|patía|terapia|plastia|tomía|itis|emia|osis)"
    "|[a-zñ]+[áéíóú][a-zñ]{1,3}(ico|ago|ogo|ero|ilo|ido|eno)"
    "|[a-zñ]{4,}(ina|asa|eno|ol|oide|ativo)"
)
# Letters that sound alike, or are silent, and so get mixed up.
_CONFUSIONS = "b:v c:s c:sc c:cc s:z c:z s:x g:j ll:y ns:s n:m r:rr e:ee n:ñ :h"


def plural(word: str) -> str:
    if word[-1] in "aeiouáéó":
        return word + "s"
    if word[-1] in "sx" and not re.search("(^[^aeiou]*[aeiou]+|[áéíóú])[sx]$", word):
        return word
    if word[-1] == "z":
        return extend(word, "ces", drop=1)
    return extend(word, "es") if word[-1] in "dljnrsxyíú" else word + "s"


def inflections(word: str) -> list[str]:
    """The plural, and the feminines of a word that looks like an adjective or names a person."""
    if word.endswith(("s", "iste")):  # fuistes is no plural
        return []
    forms = [plural(word)]
    if word.endswith(("ico", "ivo", "oso", "ario", "ero", "ano", "eño", "ogo", "ito")):
        forms += [word[:-1] + "a", word[:-1] + "as"]
    elif word.endswith("dor"):
        forms += [word + "a", word + "as"]
    return forms


def looks_learned(word: str) -> bool:
    return bool(_LEARNED.fullmatch(word))


def homophones(word: str) -> Iterator[str]:
    """The spellings that are one confusion of letters away: exhuberante gives exuberante."""
    for pair in _CONFUSIONS.split():
        for written, meant in permutations(pair.split(":")):
            for match in re.finditer(written, word):
                yield word[: match.start()] + meant + word[match.end() :]


def diminutives(word: str, suffix: str) -> Iterator[str]:
    """In the singular, with it or ill: perrito, vocecita, cafecito, panecillo."""
    plain = unaccented(word)
    if word[-1] in "ao":
        stems = [_front_stem(word), _front_stem(word) + "ec"]
        genders = word[-1]
    else:
        stems = [_front_stem(word), plain + "c" if word[-1] in "eélnr" else _front_stem(word) + "ec"]
        if word[-1] in "lnr" and len(word) <= 4:
            stems.append(plain + "ec")
        genders = "oa"
    for stem in stems:
        yield from (stem.removesuffix("i") + suffix + gender for gender in genders)


def intensives(word: str) -> Iterator[str]:
    """Superlatives and augmentatives, in the singular: buenísimo, amabilísimo, golazo, grandote."""
    stem = word[:-3] + "bil" if word.endswith("ble") else _front_stem(word).removesuffix("i")
    for gender in word[-1] if word[-1] in "ao" else "oa":
        yield unaccented(stem) + "ísim" + gender
    yield _bare_stem(word) + "azo"
    yield _bare_stem(word) + ("ota" if word[-1] == "a" else "ote")


def adverb(adjective: str) -> str:
    return re.sub("o$", "a", adjective) + "mente"


def suffixed(word: str) -> Iterator[str]:
    """Nouns and adjectives from the productive endings, in the singular."""
    if word.endswith("ar"):
        yield from (word[:-1] + ending for ending in ("ción", "dor", "dora", "ble", "miento", "nte"))
    elif word.endswith("ble"):
        yield word[:-3] + "bilidad"
    elif word.endswith(("al", "ivo", "ico", "ano")):
        yield from (_bare_stem(word) + ending for ending in ("ismo", "ista", "idad"))
    elif word.endswith("ismo"):
        yield word[:-2] + "ta"
    elif word.endswith("ción"):
        yield from (unaccented(word) + ending for ending in ("al", "ista", "ismo"))
    elif word.endswith(("logía", "grafía")):
        stem = word[:-5] + ("lógic" if word.endswith("logía") else "ráfic")
        yield from (stem + "o", stem + "a")


def unprefixed(word: str) -> Iterator[str]:
    """What is left of a word without a productive prefix. Short remainders match by chance."""
    for prefix in _PREFIXES.split():
        if word.startswith(prefix):
            rest = word.removeprefix(prefix)
            if prefix[-1] in "aeiou" and rest.startswith("r"):
                # After a vowel the r is doubled: antirrobo.
                rest = rest[1:] if rest.startswith("rr") else ""
            is_misspelt = prefix[-1] == "n" and rest.startswith(("b", "p", "l", "r"))
            if len(rest) >= (5 if len(prefix) < 4 else 4) and not is_misspelt:
                yield rest


def _bare_stem(word: str) -> str:
    return unaccented(word[:-1] if word[-1] in "aeo" else word)


def _front_stem(word: str) -> str:
    """The stem as it is spelled before e or i: poco gives poqu."""
    stem = _bare_stem(word)
    if word[-1] == "e":
        return stem
    return re.sub("(gu|[cgz])$", lambda match: _BEFORE_FRONT_VOWEL[match[0]], stem)
