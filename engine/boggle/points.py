"""What a word is worth."""

_BY_LENGTH = (0, 0, 0, 1, 1, 2, 3, 5, 11)


def word_points(word: str, *, red: bool = False) -> int:
    """The points of a folded word, doubled if it crosses a red tile."""
    return _BY_LENGTH[min(len(word), 8)] * (2 if red else 1)
