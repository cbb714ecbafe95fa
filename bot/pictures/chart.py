"""A player's recent form, as a bar for each game."""

from cmath import pi, rect
from collections.abc import Sequence
from itertools import count

from bot.pictures.paint import BLUE, CREAM, INK, RIM, SHADE, Sketch, png, round_corners

MOST_GAMES = 20

_WIDTH, _HEIGHT = 600, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 76, 580, 50, 228
_WIDEST_SLOT = 72
_MOST_INTERVALS = 4


def form_png(games: Sequence[tuple[int, bool]]) -> bytes:
    """Chart the latest games, given oldest first as points and whether they were won. A win has a star."""
    games = games[-MOST_GAMES:]
    ticks = _ticks(max((points for points, _ in games), default=0))
    pixels_a_point = (_BOTTOM - _TOP) / ticks[-1]
    # The chart brings its own background, so that it reads alike on dark and light themes.
    sketch = Sketch(_WIDTH, _HEIGHT, RIM)
    sketch.box((4, 4, _WIDTH - 4, _HEIGHT - 4), 16, CREAM)
    for tick in ticks:
        y = round(_BOTTOM - tick * pixels_a_point)
        sketch.box((_LEFT, y, _RIGHT, y + 2), 0, SHADE)
        sketch.text(_LEFT / 2 + 2, y, str(tick), 24, INK)
    slot = min((_RIGHT - _LEFT) / max(len(games), 1), _WIDEST_SLOT)
    for number, (points, won) in enumerate(games):
        x, top = _LEFT + (number + 0.5) * slot, _BOTTOM - points * pixels_a_point - 2
        sketch.box((x - slot * 0.36, top, x + slot * 0.36, _BOTTOM + 2), 2, BLUE if won else RIM)
        if won:
            radius = min(slot * 0.52, 18)
            sketch.polygon(_star(complex(x, top - radius - 2), radius), BLUE)
    return png(round_corners(sketch.finished(), 20))


def _ticks(highest: int) -> range:
    """Round numbers from zero to the highest score or just beyond."""
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_numbers if step * _MOST_INTERVALS >= highest)
    return range(0, max(highest, 1) + step, step)


def _star(centre: complex, radius: float) -> list[complex]:
    return [
        centre + rect(radius * (0.45 if corner % 2 else 1), pi * (corner / 5 - 0.5)) for corner in range(10)
    ]
