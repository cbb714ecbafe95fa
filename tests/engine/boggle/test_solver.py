import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.boggle.board import Board
from engine.boggle.points import word_points
from engine.boggle.solver import solve
from engine.words.lexicon import Lexicon, load_lexicon

TILES = ["a", "e", "s", "u", "ñ", "qu"]


def naive_solve(board: Board, words: set[str]) -> dict[str, int]:
    """Try every path of every word."""
    size, found = board.size, dict[str, int]()

    def walk(word: str, spelled: str, path: list[int]) -> None:
        if spelled == word:
            found[word] = max(found.get(word, 0), word_points(word, red=bool(board.red & set(path))))
        for cell, tile in enumerate(board.tiles):
            if cell not in path and word.startswith(spelled + tile):
                last = path[-1] if path else cell
                if abs(cell // size - last // size) < 2 and abs(cell % size - last % size) < 2:
                    walk(word, spelled + tile, [*path, cell])

    for word in words:
        if len(word) >= size - 1:
            walk(word, "", [])
    return found


@st.composite
def boards(draw: st.DrawFn) -> Board:
    cells = draw(st.sampled_from([16, 25]))
    # An even spread of tiles or a lopsided one, as the solver treats them differently.
    even = st.permutations((TILES * 5)[:cells])
    tiles = draw(even | st.lists(st.sampled_from(TILES), min_size=cells, max_size=cells))
    return Board(tuple(tiles), draw(st.frozensets(st.integers(0, cells - 1), max_size=2)))


def word_sets(fewest: int) -> st.SearchStrategy[set[str]]:
    words = st.lists(st.sampled_from([*TILES, "q"]), min_size=2, max_size=5).map("".join)
    return st.sets(words, min_size=fewest, max_size=20)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(boards(), word_sets(10), word_sets(0))
def test_agrees_with_a_naive_search(board: Board, words: set[str], added: set[str]) -> None:
    lexicon, banned = Lexicon.from_words(words), set(sorted(words | added)[::3])
    assert solve(board, lexicon) == naive_solve(board, words)
    amended = lexicon.amended({word: word for word in added}, banned)
    assert solve(board, amended) == naive_solve(board, (words | added) - banned)


def test_a_word_doubles_if_any_of_its_paths_crosses_the_red_tile() -> None:
    board = Board.parse("S O L X / X X L* X / M A R Y / B C D L")
    assert solve(board, Lexicon.from_words(["sol", "mar", "mal"])) == {"sol": 2, "mar": 1, "mal": 2}


def test_qu_is_one_tile_and_two_letters() -> None:
    board = Board.parse("Qu E S O / A T B C / D F G H / I J K L")
    assert solve(board, Lexicon.from_words(["que", "queso", "qat"])) == {"que": 1, "queso": 2}


def test_five_by_five_needs_four_letters() -> None:
    board = Board.parse("PARTE BCDFG HIJKL MNOSU VWXYZ")
    assert solve(board, Lexicon.from_words(["par", "arte", "parte"])) == {"arte": 1, "parte": 2}


@pytest.mark.parametrize("cells", [16, 25])
def test_a_board_of_one_letter_does_not_try_every_path(cells: int) -> None:
    lexicon = Lexicon.from_words(["a" * cells, "a" * (cells + 1), "a" * (cells - 1) + "b"])
    assert solve(Board(("a",) * cells), lexicon) == {"a" * cells: 11}


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_word_found_in_a_real_dictionary_can_be_traced(language: str) -> None:
    board, lexicon = Board.parse("P E R S / L A T* Qu / S I N E / O D A S"), load_lexicon(language)
    found = solve(board, lexicon)
    assert len(found) > 300
    for word, points in found.items():
        path = board.trace(word)
        assert path
        assert word in lexicon
        assert points == word_points(word, red=not board.red.isdisjoint(path))
