"""Reads our own lists in wordlists/lists: words between spaces, with # before a comment."""

from pathlib import Path

_FOLDER = Path(__file__).parent / "lists"


def read_list(language: str, name: str) -> list[str]:
    lines = (_FOLDER / f"{language}-{name}.txt").read_text(encoding="utf-8").splitlines()
    return [word for line in lines for word in line.partition("#")[0].split()]


def read_forms(language: str, name: str) -> set[str]:
    """A list in which endings follow a word after commas: vlog,s,ged is vlog, vlogs and vlogged."""
    entries = (entry.split(",") for entry in read_list(language, name))
    return {word + ending for word, *endings in entries for ending in ("", *endings)}
