"""The solvers that ours is measured against. Each is given its dictionary ready built."""

# mypy: disable-error-code="import-not-found, import-untyped"

from collections.abc import Callable, Iterable
from typing import Any

from boggler import boggler_utils
from bogglesolver import load_english_dictionary, solve_boggle
from pyggle import Boggle

from engine.boggle.board import Board, neighbours

Solver = Callable[[Board], Iterable[str]]
Trie = dict[str, Any]


def build_trie(words: Iterable[str]) -> Trie:
    """Nested dicts, with each word under the empty key of its last node."""
    root: Trie = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root


def trie_solver(words: list[str]) -> Solver:
    root = build_trie(words)

    def solve(board: Board) -> set[str]:
        tiles, near, found = board.tiles, neighbours(board.size), set()

        def visit(cell: int, node: Trie, used: int) -> None:
            if "" in node:
                found.add(node[""])
            for other in near[cell]:
                if tiles[other] in node and not used >> other & 1:
                    visit(other, node[tiles[other]], used | 1 << other)

        for cell, tile in enumerate(tiles):
            if tile in root:
                visit(cell, root[tile], 1 << cell)
        return found

    return solve


def pyggle_solver(words: list[str]) -> Solver:
    game = Boggle([["a"]], words)

    def solve(board: Board) -> Iterable[str]:
        game.board = _rows(board)
        return list(game.solve())

    return solve


def bogglesolver_solver(words: list[str]) -> Solver:
    game = solve_boggle.SolveBoggle(use_test_words=True)
    game.edict = load_english_dictionary.Edict()
    for word in words:
        game.edict.add_word(word)

    def solve(board: Board) -> Iterable[str]:
        game.set_board(board.size, board.size, list(board.tiles))
        return list(game.solve())

    return solve


def boggler_solver(words: list[str]) -> Solver:
    """boggler builds its trees again for each board, in 16 processes. Here it is spared both."""
    tree, node = boggler_utils.WordTree, boggler_utils.WordNode
    alphabet = sorted(set("".join(words)))
    trees = {
        letter: tree(alphabet, node(letter), [word for word in words if word[0] == letter])
        for letter in alphabet
    }

    def solve(board: Board) -> set[str]:
        grid, found = boggler_utils.BoggleBoard(_rows(board), len(board.tiles)), set[str]()
        for cell in grid.board.values():
            dictionary = trees[cell.letters]
            dictionary.active_node = dictionary.root
            paths = tree(alphabet, node(cell.letters, False, board_pos=cell.pos))
            found.update(word for word, _ in dictionary.build_boggle_tree(grid, cell, paths).word_paths)
        return found

    return solve


# Each rival, with how many times as fast as it we must be.
RIVALS = {
    "the trie": (trie_solver, 1),
    "bogglesolver": (bogglesolver_solver, 2),
    "pyggle": (pyggle_solver, 2),
    "boggler": (boggler_solver, 2),
}


def _rows(board: Board) -> list[list[str]]:
    return [list(board.tiles[start : start + board.size]) for start in range(0, len(board.tiles), board.size)]
