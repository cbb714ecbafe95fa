from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine.levels import Level
from engine.worms import opponents, rules
from engine.worms.state import Colour, Ending, Happening, Pace, Player, Variant
from engine.worms.view import View


def computers(levels, variant, pace, rng):
    players = [Player(seat, f"c{seat}", level) for seat, level in enumerate(levels)]
    return rules.begin(players, variant, pace, 0, rng)


def states(game, rng):
    """The game at each of its deadlines, to the end."""
    now = 0
    while (deadline := opponents.next_deadline(game)) is not None:
        assert now <= deadline < 3600
        now, before = deadline, game
        game = opponents.play_on(game, now, rng)
        assert game != before
        yield game


@pytest.mark.parametrize(("variant", "pace", "players"), list(product(Variant, Pace, (2, 3, 4))))
def test_computers_finish_any_game_and_remember_only_what_was_shown(variant, pace, players):
    rng, shown = Random(players), set()
    for game in states(computers([*Level, Level.HARD][:players], variant, pace, rng), rng):
        shown |= View.of(game).lifted.items()
        assert game.ending or set(game.sightings) <= shown
        assert game.last_move.happening is not Happening.DOZED
    assert (game.ending, game.counts) == (Ending.CARDS_COVERED, False)


@pytest.mark.parametrize("level", Level)
def test_a_choice_does_not_depend_on_hidden_tails(level):
    for seed in range(10):
        rng = Random(seed)
        game = next(states(computers([level, level], Variant.SAME, Pace.RELAXED, rng), rng))
        rearranged = replace(game, apple=rng.sample(game.apple, len(game.apple)))
        now = opponents.next_deadline(game)
        one, other = (opponents.play_on(g, now, Random(seed)).last_move.hole for g in (game, rearranged))
        assert one == other is not None


def test_a_good_memory_goes_back_to_a_match_that_a_poor_one_has_forgotten():
    view = View.of(computers([Level.EASY, Level.HARD], Variant.SAME, Pace.TIMED, Random(1)))
    own = view.seats[0].cards[0]
    other = next(colour for colour in Colour if colour is not own)
    sightings = [(1, own), *((hole, other) for hole in range(2, 12))]

    def choices(level):
        return {opponents.choose_hole(view, 0, sightings, level, Random(seed)) for seed in range(200)}

    assert choices(Level.HARD) == {1}
    assert choices(Level.EASY) == set(range(1, 21)) - {11}


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize(("weaker", "stronger"), [(Level.EASY, Level.MEDIUM), (Level.MEDIUM, Level.HARD)])
def test_harder_levels_win_more(weaker, stronger, pace):
    winners = []
    for seed in range(120):
        rng, levels = Random(seed), [weaker, stronger] if seed % 2 else [stronger, weaker]
        *_, game = states(computers(levels, Variant.SAME, pace, rng), rng)
        winners.append(levels[game.winner])
    assert winners.count(stronger) > winners.count(weaker)


def test_a_computer_waits_for_a_person_to_take_their_turn():
    players = [Player(1, "person"), Player(2, "computer", Level.HARD)]
    game = rules.begin(players, Variant.SAME, Pace.TIMED, 0, Random(1))
    assert opponents.play_on(game, 59, Random(1)) == game
    assert opponents.next_deadline(game) == rules.next_deadline(game)
