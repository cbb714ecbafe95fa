import unicodedata
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.boggle.board import SIZES, Board
from engine.errors import Code, RuleError

NOTATION = "C Ñ C D / R A O I / P S R* T / N N E Qu"
TILES = [*"abcdefghijklmnñoprstuvwxyz", "qu"]


@st.composite
def boards(draw, tiles=TILES):
    cells = draw(st.sampled_from(SIZES)) ** 2
    faces = draw(st.lists(st.sampled_from(tiles), min_size=cells, max_size=cells))
    return Board(tuple(faces), draw(st.frozensets(st.integers(0, cells - 1), max_size=2)))


def touch(board, one, other):
    (row, column), (other_row, other_column) = divmod(one, board.size), divmod(other, board.size)
    return max(abs(row - other_row), abs(column - other_column)) == 1


@given(boards())
def test_a_board_survives_being_written_and_read(board):
    assert Board.parse(str(board)) == board


@given(boards(["qu", "u", "a"]), st.sampled_from([" ", ",", ", ", "\t"]), st.sampled_from(["/", "\r\n", " "]))
def test_qu_is_never_confused_with_a_u_beside_it(board, between_tiles, between_rows):
    typed = between_rows.join(between_tiles.join(row.split()) for row in str(board).split("/"))
    assert Board.parse(typed) == board
    assert Board.parse(typed.replace("Qu", "q")) == board


@pytest.mark.parametrize(
    "typed",
    [
        "cñcdraoipsr*tnneq",
        "CÑCDRAOIPSR*TNNEQU",
        "cñcd raoi psr*t nnequ",
        "cñcd\nráoí\npsr*t\nnneq\n",
        "c,ñ,c,d,r,a,o,i,p,s,r*,t,n,n,e,qu",
        "`cñcd|raoi|psr *t|nneq`",
        NOTATION.replace(" ", "\N{NO-BREAK SPACE}"),
        unicodedata.normalize("NFD", NOTATION),
    ],
)
def test_reading_is_lenient(typed):
    assert str(Board.parse(typed)) == NOTATION


def test_sixteen_letters_with_q_and_u_side_by_side_are_sixteen_tiles():
    assert Board.parse("quabcdefghijklmn").tiles[:2] == ("qu", "u")


@pytest.mark.parametrize(
    ("typed", "code", "details"),
    [
        ("", Code.BOARD_SHAPE, {"tiles": "0"}),
        ("abcdefghijklmno", Code.BOARD_SHAPE, {"tiles": "15"}),
        ("abcde/fgh/ijkl/mnop", Code.BOARD_SHAPE, {"tiles": "5+3+4+4"}),
        ("abcd/efgh/ijkl/mn0p", Code.BOARD_CHARACTER, {"character": "0"}),
        ("abcd/efgh/ijkl/mn🙂p", Code.BOARD_CHARACTER, {"character": "🙂"}),
    ],
)
def test_an_unreadable_board_is_refused_with_the_cause(typed, code, details):
    with pytest.raises(RuleError) as refusal:
        Board.parse(typed)
    assert (refusal.value.code, refusal.value.details) == (code, details)


@given(
    boards(["a", "b", "c", "d", "qu"]), st.lists(st.sampled_from(["a", "b", "qu"]), min_size=1, max_size=4)
)
def test_tracing_agrees_with_trying_every_choice_of_cells(board, tiles):
    choices = product(*([cell for cell, face in enumerate(board.tiles) if face == tile] for tile in tiles))
    paths = [p for p in choices if len(set(p)) == len(p) and all(touch(board, *step) for step in pairwise(p))]
    red_paths = [path for path in paths if board.red.intersection(path)]
    assert board.trace("".join(tiles)) in (red_paths or paths or [None])


@pytest.mark.parametrize("word", ["", "teq", "ute", "dr", "ara"])
def test_no_path_splits_qu_wraps_around_or_reuses_a_die(word):
    assert Board.parse(NOTATION).trace(word) is None


def test_a_board_of_one_letter_cannot_keep_tracing_busy():
    board = Board.parse("baaaa/aaaaa/aaaaa/aaaaa/aaaac*")
    assert board.trace("a" * 20 + "bc") is None
    assert board.trace("a" * 20) is not None
