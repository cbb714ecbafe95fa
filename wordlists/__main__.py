"""`python -m wordlists` rebuilds the dictionaries and dice. With --check it only compares them."""

import argparse
import json
import sys
from pathlib import Path

from engine.boggle.board import SIZES
from engine.words.compiled import CompiledWords
from engine.words.lexicon import Lexicon
from engine.words.spelling import ALPHABETS
from wordlists.dice import ENGLISH_1987, derive_dice
from wordlists.english import build_english
from wordlists.sources import SourceError
from wordlists.spanish.build import build_spanish

DATA = Path(__file__).parent.parent / "engine" / "words" / "data"
_LONGEST_USUAL_FIND = 8


def build_files() -> dict[str, bytes]:
    """The content of every file in engine/words/data, by name."""
    files, dice = {}, {}
    for language, build in (("es", build_spanish), ("en", build_english)):
        entries = build()
        lexicon = Lexicon(CompiledWords.build(entries))
        files[f"{language}.lex"] = lexicon.compiled.to_bytes()
        common = [word for word, entry in entries.items() if entry.commonness and lexicon.is_common(word)]
        print(f"{language}: {len(lexicon):,} words, {len(common):,} of them common")
        findable = [word for word in common if len(word) <= _LONGEST_USUAL_FIND]
        dice[language] = {size: " ".join(derive_dice(findable, ALPHABETS[language], size)) for size in SIZES}
    dice["en"][4] = ENGLISH_1987
    files["dice.json"] = (json.dumps(dice, ensure_ascii=False, indent=2) + "\n").encode()
    return files


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m wordlists", description="Rebuild engine/words/data.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    only_check = parser.parse_args().check
    try:
        files = build_files()
    except SourceError as error:
        sys.exit(str(error))
    stale = [
        name for name in files if not (DATA / name).exists() or (DATA / name).read_bytes() != files[name]
    ]
    if only_check and stale:
        sys.exit(f"Out of date: {', '.join(stale)}. Run python -m wordlists and commit the result.")
    for name in stale:
        (DATA / name).write_bytes(files[name])
    print(f"Wrote {', '.join(stale)}." if stale else "Every file is up to date.")


if __name__ == "__main__":
    main()
