"""The form in which words are compared."""

import unicodedata

ALPHABETS = {"es": "abcdefghijklmnñopqrstuvwxyz", "en": "abcdefghijklmnopqrstuvwxyz"}
LANGUAGES = tuple(ALPHABETS)


def fold(word: str) -> str:
    """Drop case, accents and invisible characters. Ñ is a letter of its own and stays."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", word).casefold().replace("n\u0303", "ñ")
    return "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
