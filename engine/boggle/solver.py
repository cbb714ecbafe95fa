"""Finds every word on a board."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any

from engine.boggle.board import SIZES, Board, neighbours
from engine.boggle.points import word_points
from engine.words.graph import BITS, END, WordGraph
from engine.words.lexicon import Lexicon

_PATHS_PER_STEP = 400
# With this many tiles alike, a word has so many paths that it is quicker to trace each word once.
_MANY_ALIKE = 8
_PLAIN_POINTS = [word_points("a" * length) for length in range(2 * max(SIZES) ** 2 + 1)]

# A step onto a tile: its first letter as a bit and its cell as a bit, which rule most steps out, and then
# the bits of earlier letters, its text, the u of Qu, the letters that touch it, and its cell.
# Named tuples would unpack more slowly.
_Move = tuple[int, int, tuple[int, str, str, int, int]]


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
        word: word_points(word, red=True) if cells & red else _PLAIN_POINTS[len(word)]
        for word, cells in cells_by_word.items()
        if word not in banned
    }


def search_in_steps(board: Board, graph: WordGraph, cells_by_word: dict[str, int]) -> Iterator[None]:
    """Fill in each word's cells, as a bit set over all of its paths, pausing after each slice of work."""
    slots, shortest = graph.slots, board.shortest_word
    bits, pickers = [BITS[tile[0]] for tile in board.tiles], _neighbour_pickers(board.size)
    moves: Sequence[_Move] = [
        (bit, 1 << cell, (bit - 1, tile, tile[1:], sum(set(around(bits))), cell))
        for cell, (tile, bit, around) in enumerate(zip(board.tiles, bits, pickers, strict=True))
    ]
    onward = [around(moves) for around in pickers]

    # The hot loop: WordGraph.follow is inlined, and a stack that ends in None takes the place of recursion.
    paths: list[tuple[int, int, int, str, Sequence[_Move]] | None]
    paths = [None, (graph.root + 1, slots[graph.root], 0, "", moves)]
    push, take = paths.append, iter(paths.pop, None)
    while paths:
        for first_slot, mask, used, prefix, choices in islice(take, _PATHS_PER_STEP):
            for bit, cell_bit, details in choices:
                if mask & bit and not used & cell_bit:
                    earlier, tile, second, touching, cell = details
                    node = slots[first_slot + (mask & earlier).bit_count()]
                    if second:
                        if (after_second := graph.follow(node, second)) is None:
                            continue
                        node = after_second
                    next_mask = slots[node]
                    if next_mask >= END and len(word := prefix + tile) >= shortest:
                        cells_by_word[word] = cells_by_word.get(word, 0) | used | cell_bit
                    if next_mask & touching:
                        push((node + 1, next_mask, used | cell_bit, prefix + tile, onward[cell]))
        yield


@cache
def _neighbour_pickers(size: int) -> list[Callable[[Sequence[Any]], Sequence[Any]]]:
    """For each cell, a function that picks its neighbours' items from a list by cell."""
    return [itemgetter(*near) for near in neighbours(size)]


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
