from io import BytesIO

import pytest
from PIL import Image

from bot.pictures.chart import MOST_GAMES, form_png
from bot.pictures.paint import BLUE, CREAM, RIM


def chart(games):
    """The picture, without its frame."""
    picture = Image.open(BytesIO(form_png(games)), formats=["PNG"]).convert("RGBA").convert("RGB")
    return picture.crop((12, 12, picture.width - 12, picture.height - 12))


def area(picture, *colours):
    return sum(count for count, colour in picture.getcolors() if colour in colours)


def test_bars_grow_with_the_points():
    low, high = (area(chart([(points, False), (40, True)]), RIM) for points in (20, 40))
    assert high == pytest.approx(2 * low, rel=0.05)


def test_a_win_differs_in_shape_as_well_as_colour():
    won, lost = chart([(10, True)]), chart([(10, False)])
    assert area(lost, BLUE) == 0
    assert area(won, BLUE) > area(lost, RIM) + 200


def test_only_the_latest_games_are_charted():
    games = [(points, points % 3 == 0) for points in range(MOST_GAMES + 5)]
    assert form_png(games) == form_png(games[5:]) != form_png(games[6:])


@pytest.mark.parametrize("games", [[], [(0, False)], [(4400, True)] * MOST_GAMES])
def test_any_record_is_drawn_on_a_background_of_its_own(games):
    picture = chart(games)
    assert max(picture.getcolors())[1] == CREAM
