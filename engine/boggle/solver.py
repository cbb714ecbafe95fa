"""Finds every word on a board."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from engine.boggle.board import Board, neighbours
from engine.boggle.points import word_points
from engine.words.graph import BITS, END, WordGraph
from engine.words.lexicon import Lexicon

_PATHS_PER_STEP = 400
# With this many tiles alike, a word has so many paths that it is quicker to trace each word once.
_MANY_ALIKE = 8

# A step onto a tile: its first letter as a bit, the bits below that one, its cell as a bit, its text, the u
# of Qu, the letters that touch it, and its cell. A named tuple would unpack more slowly.
_Move = tuple[int, int, int, str, str, int, int]


def solve(board: Board, lexicon: Lexicon) -> dict[str, int]:
    """Every folded word on the board, with its points."""
    graph, red = lexicon.compiled.graph, sum(1 << cell for cell in board.red)
    cells_by_word: dict[str, int] = {}
    to_trace = list(lexicon.added)
    if max(Counter(board.tiles).values()) >= _MANY_ALIKE:
        to_trace += _plausible_words(board, graph)
    else:
        for _ in search_in_steps(board, graph, cells_by_word):
            pass
    for word in to_trace:
        if len(word) >= board.shortest_word and (path := board.trace(word)):
            cells_by_word[word] = sum(1 << cell for cell in path)
    banned = lexicon.banned
    return {
        word: word_points(word, red=cells & red != 0)
        for word, cells in cells_by_word.items()
        if word not in banned
    }


def search_in_steps(board: Board, graph: WordGraph, cells_by_word: dict[str, int]) -> Iterator[None]:
    """Fill in each word's cells, as a bit set over all of its paths, pausing after each slice of work."""
    slots, shortest = graph.slots, board.shortest_word
    bits = [BITS[tile[0]] for tile in board.tiles]
    moves: list[_Move] = []
    for cell, (tile, bit, near) in enumerate(zip(board.tiles, bits, neighbours(board.size), strict=True)):
        touching = sum({bits[other] for other in near})
        moves.append((bit, bit - 1, 1 << cell, tile, tile[1:], touching, cell))
    onward = [[moves[other] for other in near] for near in neighbours(board.size)]

    # The hot loop: WordGraph.follow is inlined, and a stack that ends in None takes the place of recursion.
    paths: list[tuple[int, int, int, str, list[_Move]] | None]
    paths = [None, (graph.root + 1, slots[graph.root], 0, "", moves)]
    push, take = paths.append, iter(paths.pop, None)
    while paths:
        for first_slot, mask, used, prefix, choices in islice(take, _PATHS_PER_STEP):
            for bit, below, cell_bit, tile, second, touching, cell in choices:
                if mask & bit and not used & cell_bit:
                    node = slots[first_slot + (mask & below).bit_count()]
                    if second:
                        if (after_second := graph.follow(node, second)) is None:
                            continue
                        node = after_second
                    next_mask = slots[node]
                    if next_mask >= END:
                        word = prefix + tile
                        if len(word) >= shortest:
                            cells_by_word[word] = cells_by_word.get(word, 0) | used | cell_bit
                    if next_mask & touching:
                        push((node + 1, next_mask, used | cell_bit, prefix + tile, onward[cell]))
        yield


def _plausible_words(board: Board, graph: WordGraph) -> Iterator[str]:
    """The words whose letters touch in order and are there in sufficient number, whatever the path."""
    near, supply = neighbours(board.size), Counter("".join(board.tiles))
    pending = [(graph.root, "", set(range(len(board.tiles))))]
    while pending:
        node, prefix, reachable = pending.pop()
        if graph.number_at(node) is not None:
            yield prefix
        for tile in sorted({board.tiles[cell] for cell in reachable}):
            child = graph.follow(node, tile)
            if child is not None and prefix.count(tile) < supply[tile[0]]:
                beyond = {other for cell in reachable if board.tiles[cell] == tile for other in near[cell]}
                pending.append((child, prefix + tile, beyond))
