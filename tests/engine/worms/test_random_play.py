"""What holds after every move, legal or not, at every kind of table."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import RuleError
from engine.worms import rules
from engine.worms.state import HOLES, Colour, Ending, Pace, Player, Variant
from engine.worms.view import View

every_table = pytest.mark.parametrize(("variant", "pace", "players"), list(product(Variant, Pace, (2, 3, 4))))


def random_move(game, now, rng):
    player = game.turn if rng.random() < 0.7 else rng.randrange(len(game.seats) + 1)
    move = rng.choices(["lift", "slide", "wait", "resume", "leave"], [60, 25, 10, 3, 1])[0]
    if move == "lift":
        return rules.lift(game, player, rng.randint(0, HOLES + 1), now)
    if move == "slide":
        return rules.slide_lever(game, player, now, rng)
    if move == "leave":
        return rules.leave(game, player, now)
    return rules.pass_time(game, now) if move == "wait" else rules.resume(game, now)


def skilful_move(game, rng):
    """The game one move later, when whoever has the turn can see through the apple."""
    seat = game.seats[game.turn]
    now = max(game.last_move.at + rules.LIFT_SECONDS, game.idle_at - rules.IDLE_SECONDS[game.pace])
    if not game.running:
        return rules.slide_lever(game, game.turn, now, rng)
    if game.lever_stops_at and now >= game.lever_stops_at:
        return rules.pass_time(game, now)
    wanted = seat.cards[seat.covered.index(False)]
    return rules.lift(game, game.turn, game.apple.index(wanted) + 1, now)


def check_pieces(game, dealt):
    on_cards = [
        card for seat in game.seats for card, done in zip(seat.cards, seat.covered, strict=True) if done
    ]
    assert Counter([*filter(None, game.apple), *on_cards]) == dict.fromkeys(Colour, 5)
    assert all(worm in (None, first) for worm, first in zip(game.apple, dealt.apple, strict=True))
    assert [seat.cards for seat in game.seats] == [seat.cards for seat in dealt.seats]
    if game.variant is Variant.ORDERED:
        assert all(seat.covered == sorted(seat.covered, reverse=True) for seat in game.seats)
    finished = [number for number, seat in enumerate(game.seats) if all(seat.covered)]
    assert finished == ([game.winner] if game.ending is Ending.CARDS_COVERED else [])
    assert game.ending or game.running or not game.seats[game.turn].out


def check_view(game, dealt, lifted_holes):
    view = View.of(game)
    assert set(view.lifted) <= lifted_holes
    assert all(dealt.apple[hole - 1] is tail for hole, tail in view.lifted.items())
    repainted = [worm and Colour.RED for worm in game.apple]
    assert View.of(replace(game, apple=repainted, sightings=[])) == view


def deal(variant, pace, players, rng):
    return rules.begin([Player(seat, f"p{seat}") for seat in range(players)], variant, pace, 0, rng)


@every_table
@settings(derandomize=True, max_examples=4, deadline=None)
@given(seed=st.integers())
def test_random_play_keeps_the_rules_and_can_always_be_won(variant, pace, players, seed):
    rng, now, lifted_holes = Random(f"{seed} {variant} {pace} {players}"), 0, set()
    game = dealt = deal(variant, pace, players, rng)
    for _ in range(150):
        now += rng.choices([0, 0.7, 2, 70, 400], [20, 40, 40, 2, 1])[0]
        try:
            game = random_move(game, now, rng)
        except RuleError:
            continue
        lifted_holes.add(game.last_move.hole)
        check_pieces(game, dealt)
        check_view(game, dealt, lifted_holes)
    if not game.ending:
        game = rules.resume(game, now)
        game.last_move = replace(game.last_move, at=now)
        for _ in range(100):
            game = game if game.ending else skilful_move(game, rng)
            check_pieces(game, dealt)
        assert game.counts


@every_table
def test_no_move_changes_the_game_it_is_given(variant, pace, players):
    rng = Random(players)
    game = deal(variant, pace, players, rng)
    for now in range(40):
        given_game, before = game, deepcopy(game)
        with suppress(RuleError):
            game = random_move(game, now, rng)
        assert given_game == before


@every_table
def test_a_tail_is_hidden_again_once_play_has_moved_on(variant, pace, players):
    rng = Random(players)
    game = deal(variant, pace, players, rng)
    game = rules.lift(rules.slide_lever(game, game.turn, 0, rng), game.turn, 1, 0)
    assert list(View.of(rules.lift(game, game.turn, 2, rules.LIFT_SECONDS)).lifted) == [2]
