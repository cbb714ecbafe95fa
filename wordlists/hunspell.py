"""Expands a Hunspell dictionary into every form of every stem."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spylls.hunspell import Dictionary  # type: ignore[import-not-found, import-untyped, unused-ignore]


@dataclass(frozen=True)
class Stem:
    """A headword, with the forms that each of its suffix flags gives."""

    text: str
    forms_by_flag: dict[str, list[str]]

    def forms(self) -> set[str]:
        return {self.text}.union(*self.forms_by_flag.values())


def read_stems(affixes: bytes, words: bytes) -> Iterator[Stem]:
    """Every stem. One that takes a prefix also appears with it, as a stem of its own."""
    with TemporaryDirectory() as folder:
        Path(folder, "words.aff").write_bytes(affixes)
        Path(folder, "words.dic").write_bytes(words)
        dictionary = Dictionary.from_files(str(Path(folder, "words")))
    rules = dictionary.aff
    for word in dictionary.dic.words:
        text, flags = word.stem.strip(), sorted(word.flags)
        forms = {flag: list(_suffixed(text, flag, rules)) for flag in flags if flag in rules.SFX}
        yield Stem(text, forms)
        for prefix in (prefix for flag in flags for prefix in rules.PFX.get(flag, ())):
            if prefix.cond_regexp.search(text):
                cut = len(prefix.strip)
                prefixed = {flag: [prefix.add + form[cut:] for form in forms[flag]] for flag in forms}
                yield Stem(prefix.add + text[cut:], prefixed)


def _suffixed(text: str, flag: str, rules: Any) -> Iterator[str]:
    for suffix in rules.SFX.get(flag, ()):
        if text.endswith(suffix.strip) and suffix.cond_regexp.search(text):
            form = text.removesuffix(suffix.strip) + suffix.add
            yield form
            for further in sorted(suffix.flags):
                yield from _suffixed(form, further, rules)
